//! Opens a device, for those who do not bring their own.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use wgpu::wgt::WgpuHasDisplayHandle;

use super::Context;
use crate::{RenderError, Renderer};

/// An adapter with its device and queue. Clones share them.
///
/// The environment variables `WGPU_BACKEND` (`vulkan`, `gl`, `metal` or `dx12`) and `WGPU_POWER_PREF` (`low` or `high`)
/// steer the choice. If you have a device already, use [`Renderer::new`].
#[derive(Clone, Debug)]
pub struct Gpu {
    adapter: wgpu::Adapter,
    context: Arc<Context>,
}

impl Gpu {
    /// Opens a device that needs no window.
    ///
    /// # Errors
    /// [`RenderError::NoAdapter`] if there is no driver, not even one in software.
    #[cfg(not(target_family = "wasm"))]
    pub fn new() -> Result<Self, RenderError> {
        let open = |backends| {
            let instance = wgpu::Instance::new(wgpu::InstanceDescriptor { backends, ..Self::instance_options(None) });
            pollster::block_on(Self::request(&instance, None))
        };
        match wgpu::Backends::from_env() {
            Some(backends) => open(backends),
            // Loading an OpenGL driver takes longer than drawing most pictures, so it comes second.
            None => open(wgpu::Backends::PRIMARY).or_else(|_| open(wgpu::Backends::SECONDARY)),
        }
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
        let options = wgpu::RequestAdapterOptions {
            power_preference: wgpu::PowerPreference::from_env().unwrap_or_default(),
            compatible_surface: surface,
            ..Default::default()
        };
        let adapter =
            instance.request_adapter(&options).await.map_err(|why| RenderError::NoAdapter(why.to_string()))?;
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
        Ok(Self { adapter, context: Arc::new(Context::new(&device, &queue, lost)) })
    }

    /// A renderer for one view of one scene. All renderers of one `Gpu` share their compiled shaders.
    pub fn renderer(&self) -> Renderer {
        Renderer::with_context(self.context.clone())
    }

    /// The adapter, which knows its name and which formats a surface can have.
    pub fn adapter(&self) -> &wgpu::Adapter {
        &self.adapter
    }

    /// The device. It has WebGL 2's limits, but for the adapter's own largest texture.
    pub fn device(&self) -> &wgpu::Device {
        &self.context.device
    }

    /// The device's queue.
    pub fn queue(&self) -> &wgpu::Queue {
        &self.context.queue
    }

    /// Whether the device has stopped working, as after a driver reset. Nothing made from it can be used again.
    pub fn is_lost(&self) -> bool {
        self.context.is_lost()
    }
}
