//! The texture that the scene is drawn to, and that egui shows.

use egui::TextureId;
use egui_wgpu::{RenderState, wgpu};
use silverpoint::wgpu_30::Renderer;
use silverpoint::{DAffine2, DVec2, Redraw, Result, Ui, View};

pub(crate) struct Canvas {
    graphics: RenderState,
    renderer: Renderer,
    texture: Option<(wgpu::TextureView, TextureId)>,
}

impl Canvas {
    pub(crate) fn new(graphics: &RenderState) -> Self {
        Self { renderer: Renderer::new(&graphics.device, &graphics.queue), graphics: graphics.clone(), texture: None }
    }

    pub(crate) fn is_settled(&self) -> bool {
        self.renderer.is_settled()
    }

    /// Draws what has changed, with `scale` pixels for each host unit, or as many as a texture can have.
    pub(crate) fn draw<S: 'static>(&mut self, ui: &Ui<S>, size: DVec2, scale: f64) -> Result<TextureId> {
        let largest = f64::from(self.graphics.device.limits().max_texture_dimension_2d);
        let scale = scale.min(largest / size.max_element());
        let pixels = (size * scale).round().max(DVec2::ONE).as_uvec2();
        let extent = wgpu::Extent3d { width: pixels.x, height: pixels.y, depth_or_array_layers: 1 };
        let (target, id) = match &self.texture {
            Some(texture) if texture.0.texture().size() == extent => texture.clone(),
            _ => self.replace_texture(extent),
        };
        let view = View::new(pixels.x, pixels.y).transform(DAffine2::from_scale(DVec2::splat(scale)));
        self.renderer.render(ui, &target, &view.background(ui.background()).redraw(Redraw::ChangesInPlace))?;
        Ok(id)
    }

    fn replace_texture(&mut self, size: wgpu::Extent3d) -> (wgpu::TextureView, TextureId) {
        self.free_texture();
        let RenderState { device, renderer, .. } = &self.graphics;
        let texture = device.create_texture(&wgpu::TextureDescriptor {
            label: Some("silverpoint"),
            size,
            mip_level_count: 1,
            sample_count: 1,
            dimension: wgpu::TextureDimension::D2,
            format: wgpu::TextureFormat::Rgba8Unorm,
            usage: wgpu::TextureUsages::RENDER_ATTACHMENT
                | wgpu::TextureUsages::TEXTURE_BINDING
                | wgpu::TextureUsages::COPY_SRC,
            view_formats: &[],
        });
        let target = texture.create_view(&wgpu::TextureViewDescriptor::default());
        let id = renderer.write().register_native_texture(device, &target, wgpu::FilterMode::Linear);
        self.texture.insert((target, id)).clone()
    }

    fn free_texture(&mut self) {
        if let Some((_, id)) = self.texture.take() {
            self.graphics.renderer.write().free_texture(&id);
        }
    }
}

impl Drop for Canvas {
    fn drop(&mut self) {
        self.free_texture();
    }
}
