//! Devices, formats and sizes.

use silverpoint_render::wgpu::{self, TextureFormat, TextureUsages};
use silverpoint_render::{Gpu, RenderError, Renderer, View};
use silverpoint_scene::{Bitmap, Color, Effect, Element, Geometry, Gradient, Scene};

use crate::fixture::*;

fn half_black() -> Scene {
    scene_of([Element::rectangle(32.0, 64.0).fill(Color::BLACK.with_alpha(128))])
}

/// The bytes of the pixels in the top row of a texture that is 64 wide.
fn top_row(target: &wgpu::TextureView) -> Vec<Vec<u8>> {
    let (device, texture) = (GPU.device(), target.texture());
    let pixel = texture.format().block_copy_size(None).unwrap();
    let usage = wgpu::BufferUsages::COPY_DST | wgpu::BufferUsages::MAP_READ;
    let buffer =
        device.create_buffer(&wgpu::BufferDescriptor { label: None, size: 512, usage, mapped_at_creation: false });
    let mut encoder = device.create_command_encoder(&Default::default());
    let destination = wgpu::TexelCopyBufferInfo { buffer: &buffer, layout: Default::default() };
    encoder.copy_texture_to_buffer(
        texture.as_image_copy(),
        destination,
        wgpu::Extent3d { height: 1, ..texture.size() },
    );
    GPU.queue().submit([encoder.finish()]);
    let (sender, mapped) = std::sync::mpsc::channel();
    buffer.map_async(wgpu::MapMode::Read, .., move |result| sender.send(result).unwrap());
    device.poll(wgpu::PollType::wait_indefinitely()).unwrap();
    mapped.recv().unwrap().unwrap();
    buffer.get_mapped_range(..).unwrap().chunks(pixel as usize).map(Vec::from).collect()
}

#[test]
fn colours_blend_in_srgb_in_any_format_on_a_background_or_over_what_is_there() {
    use TextureFormat::{Bgra8Unorm, Bgra8UnormSrgb, Rgba8Unorm, Rgba8UnormSrgb};
    let on_white = View::new(64, 64).background(Color::WHITE);
    for format in [Rgba8Unorm, Rgba8UnormSrgb, Bgra8Unorm, Bgra8UnormSrgb] {
        for view in [on_white, View::new(64, 64)] {
            let target = texture(GPU.device(), (64, 64), format);
            GPU.renderer().render(&Scene::new(), &target, &on_white).unwrap();
            GPU.renderer().render(&half_black(), &target, &view).unwrap();
            let row = top_row(&target);
            assert!(row[10][1].abs_diff(127) <= 1 && row[50] == [255; 4], "{format:?}: {:?}, {:?}", row[10], row[50]);
        }
    }
}

#[test]
fn a_floating_point_target_gets_linear_light() {
    let target = texture(GPU.device(), (64, 64), TextureFormat::Rgba16Float);
    GPU.renderer().render(&half_black(), &target, &View::new(64, 64).background(Color::WHITE)).unwrap();
    // The high byte of 0.212, which is 127 in sRGB.
    assert_eq!(top_row(&target)[10][1], 0x32);
}

#[test]
fn a_multisampled_target_is_drawn_into() {
    let descriptor = describe((64, 64), TextureFormat::Rgba8Unorm, TextureUsages::RENDER_ATTACHMENT);
    let target = GPU.device().create_texture(&wgpu::TextureDescriptor { sample_count: 4, ..descriptor });
    let stats =
        GPU.renderer().render(&half_black(), &target.create_view(&Default::default()), &View::new(64, 64)).unwrap();
    assert_eq!(stats.draw_calls, 1);
    // Mesa can crash if the process ends while it is drawing.
    GPU.device().poll(wgpu::PollType::wait_indefinitely()).unwrap();
}

#[test]
fn a_second_view_of_a_scene_fills_its_own_part_of_the_target() {
    let (mut scene, target) = (Scene::new(), texture(GPU.device(), (64, 64), TextureFormat::Rgba8Unorm));
    let square = scene.add(Element::rectangle(20.0, 20.0).fill(Color::RED)).unwrap();
    let mut views = [
        (GPU.renderer(), View::new(64, 64).background(Color::WHITE)),
        (GPU.renderer(), View::new(16, 16).origin(40, 0).transform(zoom(0.25)).background(Color::BLACK)),
    ];
    for color in [Color::RED, Color::BLUE] {
        scene.edit(square).unwrap().fill(color).unwrap();
        views.iter_mut().for_each(|(renderer, view)| _ = renderer.render(&scene, &target, view).unwrap());
        let (row, color) = (top_row(&target), [color.r, color.g, color.b, 255]);
        assert_eq!([10, 30, 42, 50, 60].map(|x| row[x].clone()), [color, [255; 4], color, [0, 0, 0, 255], [255; 4]]);
    }
}

#[test]
fn an_empty_view_draws_nothing_and_an_empty_or_huge_picture_is_refused() {
    let (mut renderer, target) = (GPU.renderer(), texture(GPU.device(), (64, 64), TextureFormat::Rgba8Unorm));
    assert_eq!(renderer.render(&half_black(), &target, &View::new(0, 64)).unwrap().draw_calls, 0);
    assert_eq!(renderer.picture(&half_black(), &View::new(0, 64)), Err(RenderError::EmptyPicture));
    let refusal = renderer.picture(&half_black(), &View::new(u32::MAX, u32::MAX)).unwrap_err();
    assert!(refusal.to_string().contains("limit of 268435456 pixels"), "{refusal}");
    renderer.set_picture_limit(99);
    assert!(matches!(
        renderer.picture(&half_black(), &View::new(10, 10)),
        Err(RenderError::PictureTooLarge { limit: 99, .. })
    ));
}

#[test]
fn a_view_that_is_singular_or_not_finite_shows_its_background_and_recovers() {
    let (scene, mut renderer) = (half_black(), GPU.renderer());
    for factor in [0.0, f64::NAN, f64::INFINITY] {
        assert_eq!(ink(&renderer.picture(&scene, &View::new(8, 8).transform(zoom(factor))).unwrap()), 0.0);
        assert_eq!(alpha(&renderer.picture(&scene, &View::new(8, 8)).unwrap(), 4, 4), 128);
    }
}

#[test]
fn an_unsuitable_target_is_an_error_and_the_renderer_goes_on() {
    let mut renderer = GPU.renderer();
    let mut draw_into = |format, usage, view: View| {
        let target = GPU.device().create_texture(&describe((64, 64), format, usage));
        renderer.render(&half_black(), &target.create_view(&Default::default()), &view)
    };
    let (attachment, view) = (TextureUsages::RENDER_ATTACHMENT, View::new(64, 64));
    assert!(matches!(draw_into(TextureFormat::Rgba8Uint, attachment, view), Err(RenderError::UnsuitableTarget(_))));
    assert!(matches!(
        draw_into(TextureFormat::Rgba8Unorm, TextureUsages::COPY_DST, view),
        Err(RenderError::UnsuitableTarget(_))
    ));
    let mistaken = view.format(TextureFormat::Bgra8Unorm);
    assert!(matches!(draw_into(TextureFormat::Rgba8Unorm, attachment, mistaken), Err(RenderError::Refused(_))));
    assert!(draw_into(TextureFormat::Rgba8Unorm, attachment, view).is_ok());
}

#[test]
fn a_lost_device_is_an_error() {
    let gpu = Gpu::new().unwrap();
    let (mut renderer, mut on_own_device) = (gpu.renderer(), Renderer::new(gpu.device(), gpu.queue()));
    renderer.picture(&half_black(), &View::new(8, 8)).unwrap();
    gpu.device().destroy();
    assert_eq!(renderer.picture(&half_black(), &View::new(8, 8)), Err(RenderError::DeviceLost));
    assert_eq!(on_own_device.picture(&half_black(), &View::new(8, 8)), Err(RenderError::DeviceLost));
    assert!(gpu.is_lost());
}

#[test]
fn a_frame_on_the_users_own_lost_device_is_an_error() {
    let (device, queue) = pollster::block_on(GPU.adapter().request_device(&Default::default())).unwrap();
    let (mut renderer, target) = (Renderer::new(&device, &queue), texture(&device, (8, 8), TextureFormat::Rgba8Unorm));
    renderer.render(&half_black(), &target, &View::new(8, 8)).unwrap();
    device.destroy();
    for mut renderer in [renderer, Renderer::new(&device, &queue)] {
        assert_eq!(renderer.render(&half_black(), &target, &View::new(8, 8)), Err(RenderError::DeviceLost));
    }
}

#[test]
fn without_an_adapter_the_error_names_a_package() {
    let none = wgpu::InstanceDescriptor {
        backends: wgpu::Backends::empty(),
        ..wgpu::InstanceDescriptor::new_without_display_handle()
    };
    let error = pollster::block_on(Gpu::request(&wgpu::Instance::new(none), None)).unwrap_err();
    assert!(error.to_string().contains("mesa-vulkan-drivers"), "{error}");
}

/// A strip, 5,000 wide, with a bit of everything.
fn frieze() -> Scene {
    let stripes = (0..5000).flat_map(|x| [(x / 20) as u8, 0, 200, 255]).collect();
    let motif = |index: u32| {
        let shine = Gradient::radial((0.5, 0.5), 0.5).stop(0.0, Color::WHITE).stop(1.0, Color::GREEN);
        let ball = Element::ellipse(90.0, 30.0).fill(shine).stroke(Color::BLACK).effect(Effect::Blur { radius: 4.0 });
        let motif = Element::canvas()
            .position((100.0 * f64::from(index), 5.0))
            .children([ball, Element::text_block("frieze").fill(Color::RED)]);
        motif.clip(Geometry::ellipse((45.0, 15.0), (50.0, 14.0)))
    };
    scene_of([Element::image(Bitmap::from_rgba(5000, 1, stripes).unwrap())].into_iter().chain((0..50).map(motif)))
}

fn smallest_device(backends: wgpu::Backends) -> Renderer {
    let instance = wgpu::Instance::new(wgpu::InstanceDescriptor {
        backends,
        ..wgpu::InstanceDescriptor::new_without_display_handle()
    });
    let adapter = pollster::block_on(instance.request_adapter(&Default::default())).unwrap();
    let limits =
        wgpu::DeviceDescriptor { required_limits: wgpu::Limits::downlevel_webgl2_defaults(), ..Default::default() };
    let (device, queue) = pollster::block_on(adapter.request_device(&limits)).unwrap();
    Renderer::new(&device, &queue)
}

#[test]
fn a_picture_and_an_image_larger_than_a_texture_are_drawn_without_seams() {
    let (scene, view) = (frieze(), View::new(5000, 40).background(Color::WHITE));
    let tiled = smallest_device(wgpu::Backends::all()).picture(&scene, &view).unwrap();
    assert_pixel(&tiled, (4010, 0), Color::rgb(200, 0, 200));
    assert!(difference(&tiled, &draw(&scene, view)) <= 3);
}

#[cfg(target_os = "linux")]
#[test]
fn opengl_draws_what_vulkan_does() {
    let (mut scene, view) = (frieze(), View::new(2000, 40).background(Color::WHITE));
    let mut renderers = [wgpu::Backends::GL, wgpu::Backends::VULKAN].map(smallest_device);
    let motifs: Vec<_> = scene.children(scene.root()).collect();
    for _ in 0..2 {
        let [gl, vulkan] = renderers.each_mut().map(|renderer| renderer.picture(&scene, &view).unwrap());
        assert!(difference(&gl, &vulkan) <= 3);
        motifs.iter().step_by(3).for_each(|motif| _ = scene.edit(*motif).unwrap().move_by((3.0, 1.0)).unwrap());
    }
}

#[cfg(target_os = "linux")]
#[test]
fn within_webgl_2s_limits_opengl_draws_everything_and_redraws_only_damage() {
    let mut random = fastrand::Rng::with_seed(3);
    let (mut scene, view) = (crate::random::scene(&mut random), View::new(256, 256).background(Color::WHITE));
    let mut gl = smallest_device(wgpu::Backends::GL);
    for step in 0..40 {
        crate::random::edit(&mut scene, &mut random);
        assert_alike(&gl.picture(&scene, &view).unwrap(), &draw(&scene, view), 4, &format!("step {step}"));
    }
}
