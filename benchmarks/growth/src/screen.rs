//! A texture to draw into.

use silverpoint_render::{Gpu, Renderer, View, wgpu};
use silverpoint_scene::{Color, Scene};
use turns::{Result, cpu_ns};

const SIZE: (u32, u32) = (1920, 1080);

pub struct Screen {
    gpu: Gpu,
    renderer: Renderer,
    target: wgpu::TextureView,
}

impl Screen {
    pub fn new() -> Result<Self> {
        let gpu = Gpu::new()?;
        let texture = gpu.device().create_texture(&wgpu::TextureDescriptor {
            label: None,
            size: wgpu::Extent3d { width: SIZE.0, height: SIZE.1, depth_or_array_layers: 1 },
            mip_level_count: 1,
            sample_count: 1,
            dimension: wgpu::TextureDimension::D2,
            format: wgpu::TextureFormat::Rgba8Unorm,
            usage: wgpu::TextureUsages::RENDER_ATTACHMENT,
            view_formats: &[],
            texture_binding_view_dimension: None,
        });
        Ok(Self { renderer: gpu.renderer(), target: texture.create_view(&Default::default()), gpu })
    }

    fn view() -> View {
        View::new(SIZE.0, SIZE.1).background(Color::WHITE)
    }

    /// Draws a frame, and returns this thread's milliseconds until it was submitted.
    pub fn draw(&mut self, scene: &Scene) -> Result<f64> {
        let start = cpu_ns();
        self.renderer.render(scene, &self.target, &Self::view())?;
        let spent = cpu_ns() - start;
        self.gpu.device().poll(wgpu::PollType::wait_indefinitely())?;
        Ok(spent / 1e6)
    }

    /// Whether each pixel is mostly inked.
    pub fn inked(&mut self, scene: &Scene) -> Result<impl Fn(u32, u32) -> bool + use<>> {
        let picture = self.renderer.picture(scene, &Self::view())?;
        Ok(move |x, y| picture.pixel(x, y).is_some_and(|color| color.r < 128))
    }
}
