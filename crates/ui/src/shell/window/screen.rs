//! A window's surface, and getting frames onto it whatever becomes of the surface or the device.

use std::sync::Arc;

use glam::UVec2;
use silverpoint_render::{Gpu, Redraw, Renderer};
use wgpu::CurrentSurfaceTexture;
use winit::event_loop::OwnedDisplayHandle;
use winit::window::Window;

use crate::error::Result;
use crate::routing::Ui;

/// What came of an attempt to draw.
#[derive(PartialEq)]
pub(super) enum Drawn {
    /// The frame is shown, or nobody could see it.
    Done,
    /// The frame is shown, and the next would be sharper.
    Unsettled,
    /// The surface was not ready.
    TryAgain,
    /// The surface or the device must be made anew.
    Lost,
}

pub(super) struct Screen {
    surface: wgpu::Surface<'static>,
    configuration: wgpu::SurfaceConfiguration,
    is_configured: bool,
    gpu: Gpu,
    renderer: Renderer,
}

impl Screen {
    pub(super) fn new(window: &Arc<Window>, display: OwnedDisplayHandle) -> Result<Self> {
        let instance = Gpu::instance(Some(Box::new(display)));
        let surface = instance.create_surface(Arc::clone(window)).map_err(|cause| {
            format!("nothing can draw to the window ({cause}); on Debian, mesa-vulkan-drivers provides a driver")
        })?;
        let gpu = pollster::block_on(Gpu::request(&instance, Some(&surface)))?;
        let mut configuration =
            surface.get_default_config(gpu.adapter(), 1, 1).ok_or("the adapter cannot draw to the window")?;
        // Colours blend in sRGB, which a format that converts would need another pass for.
        let plain = [wgpu::TextureFormat::Bgra8Unorm, wgpu::TextureFormat::Rgba8Unorm];
        let formats = surface.get_capabilities(gpu.adapter()).formats;
        configuration.format =
            formats.into_iter().find(|format| plain.contains(format)).unwrap_or(configuration.format);
        configuration.present_mode = wgpu::PresentMode::AutoVsync;
        Ok(Self { surface, configuration, is_configured: false, renderer: gpu.renderer(), gpu })
    }

    pub(super) fn draw<S: 'static>(&mut self, window: &Window, ui: &Ui<S>) -> Result<Drawn> {
        let largest = self.gpu.device().limits().max_texture_dimension_2d;
        let size = UVec2::new(window.inner_size().width, window.inner_size().height).min(UVec2::splat(largest));
        if size.min_element() == 0 {
            return Ok(Drawn::Done);
        }
        if self.gpu.is_lost() {
            return Ok(Drawn::Lost);
        }
        if !self.is_configured || size != UVec2::new(self.configuration.width, self.configuration.height) {
            (self.configuration.width, self.configuration.height, self.is_configured) = (size.x, size.y, true);
            self.surface.configure(self.gpu.device(), &self.configuration);
        }
        let frame = match self.surface.get_current_texture() {
            CurrentSurfaceTexture::Success(frame) => frame,
            CurrentSurfaceTexture::Suboptimal(frame) => {
                self.is_configured = false;
                frame
            }
            CurrentSurfaceTexture::Occluded => return Ok(Drawn::Done),
            CurrentSurfaceTexture::Timeout | CurrentSurfaceTexture::Outdated => {
                self.is_configured = false;
                return Ok(Drawn::TryAgain);
            }
            CurrentSurfaceTexture::Lost | CurrentSurfaceTexture::Validation => return Ok(Drawn::Lost),
        };
        let target = frame.texture.create_view(&wgpu::TextureViewDescriptor::default());
        match self.renderer.render(ui, &target, &ui.view(size, window.scale_factor()).redraw(Redraw::Changes)) {
            Err(_) if self.gpu.is_lost() => return Ok(Drawn::Lost),
            drawn => drawn?,
        };
        window.pre_present_notify();
        self.gpu.queue().present(frame);
        Ok(if self.renderer.is_settled() { Drawn::Done } else { Drawn::Unsettled })
    }
}
