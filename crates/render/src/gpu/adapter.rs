//! Opens a device, for those who do not bring their own.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use wgpu::wgt::WgpuHasDisplayHandle;
use wgpu::{Backends, DeviceType, PowerPreference};

use super::{Context, v31};
use crate::{RenderError, Renderer};

/// An adapter with its device and queue. Clones share them.
///
/// An adapter in hardware is always preferred to one in software. The environment variables `WGPU_BACKEND` (`vulkan`, `gl`, `metal` or `dx12`) and `WGPU_POWER_PREF` (`low` or `high`)
/// steer the choice. If you have a device already, use [`Renderer::new`].
#[derive(Clone, Debug)]
pub struct Gpu {
    adapter: wgpu::Adapter,
    device: wgpu::Device,
    queue: wgpu::Queue,
    context: Arc<Context>,
}

impl Gpu {
    /// Opens a device that needs no window.
    ///
    /// # Errors
    /// [`RenderError::NoAdapter`] if there is no driver, not even one in software.
    #[cfg(not(target_family = "wasm"))]
    pub fn new() -> Result<Self, RenderError> {
        pollster::block_on(Self::new_async())
    }

    /// As [`new`](Self::new), without blocking. In a browser it takes WebGPU where there is one, and else WebGL 2.
    ///
    /// # Errors
    /// [`RenderError::NoAdapter`] if there is no driver, not even one in software.
    pub async fn new_async() -> Result<Self, RenderError> {
        let find = async |backends| {
            let instance = wgpu::Instance::new(wgpu::InstanceDescriptor { backends, ..Self::instance_options(None) });
            best_adapter(&instance, offscreen_surface(&instance, backends).as_ref()).await
        };
        let adapter = match Backends::from_env() {
            Some(backends) => find(backends).await?,
            // Loading an OpenGL driver takes longer than drawing most pictures, so it is tried only if it may win.
            None => match find(Backends::PRIMARY).await {
                Ok(first) if is_hardware(&first) => first,
                Ok(software) => find(Backends::SECONDARY).await.ok().filter(is_hardware).unwrap_or(software),
                Err(_) => find(Backends::SECONDARY).await?,
            },
        };
        Self::open(adapter).await
    }

    /// An instance to make a window's surface from. OpenGL needs the `display` that the window is on.
    pub fn instance(display: Option<Box<dyn WgpuHasDisplayHandle>>) -> wgpu::Instance {
        wgpu::Instance::new(Self::instance_options(display))
    }

    fn instance_options(display: Option<Box<dyn WgpuHasDisplayHandle>>) -> wgpu::InstanceDescriptor {
        // No indirect draws are made, so the pipelines that would check them need not be compiled at every start.
        let flags = wgpu::InstanceFlags::empty();
        wgpu::InstanceDescriptor { display, flags, ..wgpu::InstanceDescriptor::new_without_display_handle() }.with_env()
    }

    /// Opens a device of `instance` that can present to `surface`.
    ///
    /// # Errors
    /// [`RenderError::NoAdapter`] or [`RenderError::NoDevice`].
    pub async fn request(instance: &wgpu::Instance, surface: Option<&wgpu::Surface<'_>>) -> Result<Self, RenderError> {
        Self::open(best_adapter(instance, surface).await?).await
    }

    async fn open(adapter: wgpu::Adapter) -> Result<Self, RenderError> {
        let descriptor = wgpu::DeviceDescriptor {
            label: Some("silverpoint"),
            required_limits: wgpu::Limits::downlevel_webgl2_defaults().using_resolution(adapter.limits()),
            memory_hints: wgpu::MemoryHints::MemoryUsage,
            ..Default::default()
        };
        let opened = adapter.request_device(&descriptor).await;
        let (device, queue) = opened.map_err(|why| RenderError::NoDevice(why.to_string()))?;
        let lost = Arc::new(AtomicBool::new(false));
        let flag = lost.clone();
        device.set_device_lost_callback(move |_, _| flag.store(true, Ordering::Relaxed));
        Ok(Self { adapter, context: v31::context(&device, &queue, lost), device, queue })
    }

    /// A renderer for one view of one scene. All renderers of one `Gpu` share their compiled shaders.
    pub fn renderer(&self) -> Renderer {
        Renderer::with_context(self.context.clone(), self.device.features())
    }

    /// The adapter, which knows its name and which formats a surface can have.
    pub fn adapter(&self) -> &wgpu::Adapter {
        &self.adapter
    }

    /// The device. It has WebGL 2's limits, but for the adapter's own largest texture.
    pub fn device(&self) -> &wgpu::Device {
        &self.device
    }

    /// The device's queue.
    pub fn queue(&self) -> &wgpu::Queue {
        &self.queue
    }

    /// Whether the device has stopped working, as after a driver reset. Nothing made from it can be used again.
    pub fn is_lost(&self) -> bool {
        self.context.device.is_lost()
    }
}

async fn best_adapter(
    instance: &wgpu::Instance,
    surface: Option<&wgpu::Surface<'_>>,
) -> Result<wgpu::Adapter, RenderError> {
    let power_preference = PowerPreference::from_env().unwrap_or_default();
    let options = wgpu::RequestAdapterOptions { power_preference, compatible_surface: surface, ..Default::default() };
    // A browser offers one adapter. Elsewhere, wgpu's own choice does not sort them unless there is a preference.
    let all =
        if cfg!(target_family = "wasm") { Vec::new() } else { instance.enumerate_adapters(Backends::all()).await };
    let usable = all.into_iter().filter(|adapter| surface.is_none_or(|surface| adapter.is_surface_supported(surface)));
    match usable.min_by_key(|adapter| rank(adapter.get_info().device_type, power_preference)) {
        Some(adapter) => Ok(adapter),
        None => instance.request_adapter(&options).await.map_err(|why| RenderError::NoAdapter(why.to_string())),
    }
}

/// The lower the better. Of equals the first wins, which is the system's own choice in the most native API.
fn rank(kind: DeviceType, preference: PowerPreference) -> u8 {
    match (kind, preference) {
        (DeviceType::DiscreteGpu, PowerPreference::LowPower)
        | (DeviceType::IntegratedGpu, PowerPreference::HighPerformance) => 1,
        (DeviceType::DiscreteGpu | DeviceType::IntegratedGpu, _) => 0,
        // OpenGL does not say what most GPUs are.
        (DeviceType::Other | DeviceType::VirtualGpu, _) => 2,
        (DeviceType::Cpu, _) => 3,
    }
}

fn is_hardware(adapter: &wgpu::Adapter) -> bool {
    adapter.get_info().device_type != DeviceType::Cpu
}

/// WebGL has no adapter without a canvas.
#[cfg(target_family = "wasm")]
fn offscreen_surface(instance: &wgpu::Instance, backends: Backends) -> Option<wgpu::Surface<'static>> {
    let canvas = backends.contains(Backends::GL).then(|| wgpu::web_sys::OffscreenCanvas::new(1, 1))?.ok()?;
    instance.create_surface(wgpu::SurfaceTarget::OffscreenCanvas(canvas)).ok()
}

#[cfg(not(target_family = "wasm"))]
fn offscreen_surface(_: &wgpu::Instance, _: Backends) -> Option<wgpu::Surface<'static>> {
    None
}

#[cfg(test)]
mod tests {
    use DeviceType::{Cpu, DiscreteGpu, IntegratedGpu, Other, VirtualGpu};
    use PowerPreference::{HighPerformance, LowPower};

    use super::*;

    fn best(kinds: &[DeviceType], preference: PowerPreference) -> DeviceType {
        kinds.iter().copied().min_by_key(|kind| rank(*kind, preference)).unwrap()
    }

    #[test]
    fn any_hardware_wins_over_software_that_is_listed_first() {
        for preference in [PowerPreference::None, LowPower, HighPerformance] {
            for hardware in [DiscreteGpu, IntegratedGpu, VirtualGpu, Other] {
                assert_eq!(best(&[Cpu, hardware], preference), hardware);
            }
        }
    }

    #[test]
    fn between_two_gpus_the_preference_decides_and_else_the_order() {
        assert_eq!(best(&[Other, IntegratedGpu, DiscreteGpu], HighPerformance), DiscreteGpu);
        assert_eq!(best(&[Other, DiscreteGpu, IntegratedGpu], LowPower), IntegratedGpu);
        assert_eq!(best(&[Other, IntegratedGpu, DiscreteGpu], PowerPreference::None), IntegratedGpu);
        assert_eq!(best(&[Other, DiscreteGpu, IntegratedGpu], PowerPreference::None), DiscreteGpu);
    }
}
