//! The scene's texture, and laying it over the window.

use bevy::prelude::*;
use bevy::render::extract_resource::ExtractResource;
use bevy::render::renderer::{RenderContext, RenderDevice, RenderQueue};
use bevy::render::view::ExtractedWindows;
use bevy::window::{PrimaryWindow, RequestRedraw};
use silverpoint::wgpu_29::{Renderer, wgpu};
use silverpoint::{DAffine2, DVec2, Redraw, View};
use wgpu::util::{TextureBlitter, TextureBlitterBuilder};

use crate::overlay::{Overlay, report};

/// What the overlay last drew. It is in the render world too.
#[derive(Resource, ExtractResource, Clone, Debug, Default)]
pub struct OverlayPicture(Option<wgpu::TextureView>);

impl OverlayPicture {
    /// The window's size, in `Rgba8UnormSrgb` with premultiplied alpha. It can be sampled and copied.
    pub fn texture(&self) -> Option<&wgpu::Texture> {
        self.0.as_ref().map(wgpu::TextureView::texture)
    }
}

pub(crate) fn draw<S: 'static>(
    overlay: Option<NonSendMut<Overlay<S>>>,
    window: Single<&Window, With<PrimaryWindow>>,
    (device, queue): (If<Res<RenderDevice>>, If<Res<RenderQueue>>),
    mut picture: ResMut<OverlayPicture>,
    mut redraws: MessageWriter<RequestRedraw>,
) {
    let Some(overlay) = overlay.map(NonSendMut::into_inner) else {
        picture.0 = None;
        return;
    };
    // Bevy replaces a device that it has lost.
    if device.is_changed() {
        (overlay.renderer, picture.0) = (None, None);
    }
    let device = device.wgpu_device();
    let pixels = window.physical_size().clamp(UVec2::ONE, UVec2::splat(device.limits().max_texture_dimension_2d));
    let size = wgpu::Extent3d { width: pixels.x, height: pixels.y, depth_or_array_layers: 1 };
    let target = picture.0.clone().filter(|it| it.texture().size() == size);
    let target = target.unwrap_or_else(|| picture.0.insert(texture(device, size)).clone());
    let ui = &overlay.app.ui;
    let view = View::new(pixels.x, pixels.y)
        .transform(DAffine2::from_scale(DVec2::splat(window.scale_factor().into())))
        .background(ui.background())
        .redraw(Redraw::ChangesInPlace);
    let renderer = overlay.renderer.get_or_insert_with(|| Renderer::new(device, &queue));
    report(renderer.render(ui, &target, &view).map_err(Into::into));
    // For a Bevy that sleeps between inputs.
    if !renderer.is_settled() || ui.idle_seconds() == Some(0.0) {
        redraws.write(RequestRedraw);
    }
}

fn texture(device: &wgpu::Device, size: wgpu::Extent3d) -> wgpu::TextureView {
    use wgpu::TextureUsages as Usages;
    let texture = device.create_texture(&wgpu::TextureDescriptor {
        label: Some("silverpoint"),
        size,
        mip_level_count: 1,
        sample_count: 1,
        dimension: wgpu::TextureDimension::D2,
        format: wgpu::TextureFormat::Rgba8UnormSrgb,
        usage: Usages::RENDER_ATTACHMENT | Usages::TEXTURE_BINDING | Usages::COPY_SRC,
        view_formats: &[],
    });
    texture.create_view(&wgpu::TextureViewDescriptor::default())
}

pub(crate) fn lay_over_window(
    picture: If<Res<OverlayPicture>>,
    windows: Res<ExtractedWindows>,
    device: Res<RenderDevice>,
    mut blitter: Local<Option<(wgpu::TextureFormat, TextureBlitter)>>,
    mut context: RenderContext,
) {
    blitter.take_if(|_| device.is_changed());
    let OverlayPicture(Some(source)) = &**picture else { return };
    let Some(window) = windows.primary.and_then(|entity| windows.get(&entity)) else { return };
    let (Some(target), Some(format)) = (&window.swap_chain_texture_view, window.swap_chain_texture_view_format) else {
        return;
    };
    let device = device.wgpu_device();
    blitter.take_if(|(made_for, _)| *made_for != format);
    let (_, blitter) = blitter.get_or_insert_with(|| {
        let blend = wgpu::BlendState::PREMULTIPLIED_ALPHA_BLENDING;
        (format, TextureBlitterBuilder::new(device, format).blend_state(blend).build())
    });
    blitter.copy(device, context.command_encoder(), source, target);
}
