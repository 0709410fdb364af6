//! A surface, and getting frames onto it whatever becomes of the surface or the device.

use std::sync::{Arc, Mutex, PoisonError};

use glam::{DAffine2, DVec2, UVec2};
use silverpoint_render::{Gpu, Redraw, Renderer, View};
use wgpu::CurrentSurfaceTexture;

use super::program::Program;
use crate::error::{Error, Result};

/// The wait after a second failure in a row, which doubles up to the longest. A driver's reset takes seconds.
const FIRST_RETRY_SECONDS: f64 = 0.02;
const LONGEST_RETRY_SECONDS: f64 = 2.0;

/// What came of an attempt to draw.
#[derive(PartialEq)]
pub(super) enum Drawn {
    Shown,
    /// The frame is shown, and the next would be sharper.
    Unsettled,
    /// Nobody could see it.
    Hidden,
    /// The surface was not ready.
    TryAgain,
    /// The surface and the device must be made anew.
    Lost,
}

pub(super) struct Screen {
    surface: wgpu::Surface<'static>,
    configuration: wgpu::SurfaceConfiguration,
    is_configured: bool,
    /// What wgpu last complained of outside the renderer, where by default it would panic.
    refusal: Arc<Mutex<Option<String>>>,
    gpu: Gpu,
    renderer: Renderer,
}

impl Screen {
    pub(super) fn new(gpu: Gpu, surface: wgpu::Surface<'static>) -> Result<Self> {
        let refusal = Arc::<Mutex<Option<String>>>::default();
        let sink = Arc::clone(&refusal);
        gpu.device().on_uncaptured_error(Arc::new(move |error| {
            *sink.lock().unwrap_or_else(PoisonError::into_inner) = Some(error.to_string());
        }));
        let mut configuration =
            surface.get_default_config(gpu.adapter(), 1, 1).ok_or("the adapter cannot draw to the window")?;
        // Colours blend in sRGB, which a format that converts would need another pass for.
        let plain = [wgpu::TextureFormat::Bgra8Unorm, wgpu::TextureFormat::Rgba8Unorm];
        let formats = surface.get_capabilities(gpu.adapter()).formats;
        configuration.format =
            formats.into_iter().find(|format| plain.contains(format)).unwrap_or(configuration.format);
        configuration.present_mode = wgpu::PresentMode::AutoVsync;
        Ok(Self { surface, configuration, is_configured: false, refusal, renderer: gpu.renderer(), gpu })
    }

    pub(super) fn largest_side(&self) -> u32 {
        self.gpu.device().limits().max_texture_dimension_2d
    }

    pub(super) fn gpu(&self) -> &Gpu {
        &self.gpu
    }

    fn take_refusal(&self) -> Option<Error> {
        let refusal = self.refusal.lock().unwrap_or_else(PoisonError::into_inner).take();
        refusal.map(|refusal| format!("the graphics device refused to draw: {refusal}").into())
    }

    /// # Errors
    /// If this scene cannot be drawn, which another device would not mend.
    pub(super) fn draw(
        &mut self,
        program: &dyn Program,
        (pixels, scale_factor): (UVec2, f64),
        before_present: impl FnOnce(),
    ) -> Result<Drawn> {
        let size = pixels.min(UVec2::splat(self.largest_side()));
        if size.min_element() == 0 {
            return Ok(Drawn::Hidden);
        }
        if self.gpu.is_lost() {
            return Ok(Drawn::Lost);
        }
        let late_refusal = self.take_refusal();
        if !self.is_configured || size != UVec2::new(self.configuration.width, self.configuration.height) {
            (self.configuration.width, self.configuration.height, self.is_configured) = (size.x, size.y, true);
            self.surface.configure(self.gpu.device(), &self.configuration);
            if self.take_refusal().is_some() || self.gpu.is_lost() {
                return Ok(Drawn::Lost);
            }
        }
        let frame = match self.surface.get_current_texture() {
            CurrentSurfaceTexture::Success(frame) => frame,
            CurrentSurfaceTexture::Suboptimal(frame) => {
                self.is_configured = false;
                frame
            }
            CurrentSurfaceTexture::Occluded => return Ok(Drawn::Hidden),
            CurrentSurfaceTexture::Timeout | CurrentSurfaceTexture::Outdated => {
                self.is_configured = false;
                return Ok(Drawn::TryAgain);
            }
            CurrentSurfaceTexture::Lost | CurrentSurfaceTexture::Validation => return Ok(Drawn::Lost),
        };
        let target = frame.texture.create_view(&wgpu::TextureViewDescriptor::default());
        let view = View::new(size.x, size.y).transform(DAffine2::from_scale(DVec2::splat(scale_factor)));
        let view = view.background(program.background()).redraw(Redraw::Changes);
        match self.renderer.render(program.scene(), &target, &view) {
            Err(_) if self.gpu.is_lost() => return Ok(Drawn::Lost),
            drawn => drawn?,
        };
        before_present();
        self.gpu.queue().present(frame);
        late_refusal.map_or(Ok(if self.renderer.is_settled() { Drawn::Shown } else { Drawn::Unsettled }), Err)
    }
}

/// When to try again after frames that failed. It never gives up, since the application holds the user's work.
#[derive(Default)]
pub(super) struct Retry {
    wait: f64,
    pub(super) not_before: f64,
}

impl Retry {
    pub(super) fn fail(&mut self, now: f64) {
        self.not_before = now + self.wait;
        self.wait = (2.0 * self.wait).clamp(FIRST_RETRY_SECONDS, LONGEST_RETRY_SECONDS);
    }

    /// Whether it has failed for so long that the user should be told.
    pub(super) fn is_lasting(&self) -> bool {
        self.wait == LONGEST_RETRY_SECONDS
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_first_retry_is_at_once_and_later_ones_ever_rarer_but_they_never_end() {
        let (mut retry, mut tries) = (Retry::default(), Vec::new());
        while retry.not_before < 60.0 {
            tries.push(retry.not_before);
            retry.fail(retry.not_before);
        }
        assert_eq!(tries[..3], [0.0, 0.0, 0.02]);
        assert!((30..40).contains(&tries.len()) && retry.is_lasting(), "{tries:?}");
    }
}
