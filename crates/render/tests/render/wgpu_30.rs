//! The renderer on a device of the version of wgpu before ours.

use silverpoint_render::wgpu_30::{Renderer, wgpu};
use silverpoint_render::{Redraw, View};

use crate::fixture::*;

#[test]
fn it_draws_the_same_pixels_and_into_that_versions_textures() {
    let instance = wgpu::Instance::new(wgpu::InstanceDescriptor::new_without_display_handle());
    let adapter = pollster::block_on(instance.request_adapter(&Default::default())).unwrap();
    let (device, queue) = pollster::block_on(adapter.request_device(&Default::default())).unwrap();
    let (mut renderer, view) = (Renderer::new(&device, &queue), View::new(256, 256));
    let scene = crate::random::scene(&mut fastrand::Rng::with_seed(1));
    assert_alike(
        &pollster::block_on(renderer.picture_async(&scene, &view)).unwrap(),
        &draw(&scene, view),
        3,
        "wgpu 30",
    );

    let texture = device.create_texture(&wgpu::TextureDescriptor {
        label: None,
        size: wgpu::Extent3d { width: 256, height: 256, depth_or_array_layers: 1 },
        mip_level_count: 1,
        sample_count: 1,
        dimension: wgpu::TextureDimension::D2,
        format: wgpu::TextureFormat::Bgra8UnormSrgb,
        usage: wgpu::TextureUsages::RENDER_ATTACHMENT,
        view_formats: &[wgpu::TextureFormat::Bgra8Unorm],
    });
    let plain = wgpu::TextureViewDescriptor { format: Some(wgpu::TextureFormat::Bgra8Unorm), ..Default::default() };
    let view = view.format(silverpoint_render::wgpu::TextureFormat::Bgra8Unorm).redraw(Redraw::Changes);
    let drawn = [(); 2].map(|()| renderer.render(&scene, &texture.create_view(&plain), &view).unwrap().pixels_drawn);
    assert_eq!(drawn, [256 * 256, 0]);
}
