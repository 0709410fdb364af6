//! One device for all tests, and ways to look at pictures.

use std::sync::LazyLock;

use glam::{DAffine2, DVec2};
use silverpoint_render::{Gpu, View, wgpu};
use silverpoint_scene::{Bitmap, Color, Element, Geometry, Scene};

pub(crate) static GPU: LazyLock<Gpu> = LazyLock::new(|| Gpu::new().unwrap());

pub(crate) fn scene_of(elements: impl IntoIterator<Item = Element>) -> Scene {
    let mut scene = Scene::new();
    for element in elements {
        scene.add(element).unwrap();
    }
    scene
}

pub(crate) fn draw(scene: &Scene, view: View) -> Bitmap {
    GPU.renderer().picture(scene, &view).unwrap()
}

/// One element on a transparent picture of 100 by 100.
pub(crate) fn draw_one(element: Element) -> Bitmap {
    draw(&scene_of([element]), View::new(100, 100))
}

pub(crate) fn zoom(factor: f64) -> DAffine2 {
    DAffine2::from_scale(DVec2::splat(factor))
}

pub(crate) fn pan(x: f64, y: f64) -> DAffine2 {
    DAffine2::from_translation(DVec2::new(x, y))
}

pub(crate) fn alpha(picture: &Bitmap, x: u32, y: u32) -> u8 {
    picture.pixel(x, y).unwrap().a
}

pub(crate) fn dimensions(picture: &Bitmap) -> (u32, u32) {
    (picture.width(), picture.height())
}

/// The area that is covered, in pixels.
pub(crate) fn ink(picture: &Bitmap) -> f64 {
    picture.rgba().chunks(4).map(|pixel| f64::from(pixel[3]) / 255.0).sum()
}

#[track_caller]
pub(crate) fn assert_pixel(picture: &Bitmap, (x, y): (u32, u32), expected: Color) {
    let found = picture.pixel(x, y).unwrap();
    let channels = |color: Color| [color.r, color.g, color.b, color.a];
    let is_near = channels(found).into_iter().zip(channels(expected)).all(|(a, b)| a.abs_diff(b) <= 3);
    assert!(is_near, "at {x}, {y}: {found:?} is not {expected:?}");
}

/// The greatest difference in any channel of any pixel.
pub(crate) fn difference(a: &Bitmap, b: &Bitmap) -> u8 {
    a.rgba().iter().zip(b.rgba()).map(|(a, b)| a.abs_diff(*b)).max().unwrap()
}

#[track_caller]
pub(crate) fn assert_alike(a: &Bitmap, b: &Bitmap, tolerance: u8, case: &str) {
    assert_eq!(dimensions(a), dimensions(b), "{case}");
    let mut wrong = (0..).zip(a.rgba().iter().zip(b.rgba())).filter(|(_, (a, b))| a.abs_diff(**b) > tolerance);
    if let Some((byte, _)) = wrong.next() {
        let (x, y, count) = (byte / 4 % a.width(), byte / 4 / a.width(), wrong.count() + 1);
        panic!("{case}: {count} channels are off by up to {}, from {x}, {y} on", difference(a, b));
    }
}

/// The bytes of a texture whose width is a multiple of 64.
pub(crate) fn read_back(target: &wgpu::TextureView) -> Bitmap {
    let (device, texture) = (GPU.device(), target.texture());
    let (stride, usage) = (4 * texture.width(), wgpu::BufferUsages::COPY_DST | wgpu::BufferUsages::MAP_READ);
    let size = (stride * texture.height()).into();
    let buffer = device.create_buffer(&wgpu::BufferDescriptor { label: None, size, usage, mapped_at_creation: false });
    let layout = wgpu::TexelCopyBufferLayout { bytes_per_row: Some(stride), ..Default::default() };
    let mut encoder = device.create_command_encoder(&Default::default());
    let destination = wgpu::TexelCopyBufferInfo { buffer: &buffer, layout };
    encoder.copy_texture_to_buffer(texture.as_image_copy(), destination, texture.size());
    GPU.queue().submit([encoder.finish()]);
    let (sender, mapped) = std::sync::mpsc::channel();
    buffer.map_async(wgpu::MapMode::Read, .., move |result| sender.send(result).unwrap());
    device.poll(wgpu::PollType::wait_indefinitely()).unwrap();
    mapped.recv().unwrap().unwrap();
    Bitmap::from_rgba(texture.width(), texture.height(), buffer.get_mapped_range(..).unwrap().to_vec()).unwrap()
}

/// A concave outline round the origin.
pub(crate) fn rock(random: &mut fastrand::Rng, radius: f64) -> Geometry {
    let count = random.u32(12..=24);
    Geometry::polygon((0..count).map(|corner| {
        let angle = (f64::from(corner) + 0.8 * random.f64()) / f64::from(count) * std::f64::consts::TAU;
        DVec2::from_angle(angle) * radius * (0.5 + 0.5 * random.f64())
    }))
}

pub(crate) fn texture(
    device: &wgpu::Device,
    (width, height): (u32, u32),
    format: wgpu::TextureFormat,
) -> wgpu::TextureView {
    let usage = wgpu::TextureUsages::RENDER_ATTACHMENT | wgpu::TextureUsages::COPY_SRC;
    device.create_texture(&describe((width, height), format, usage)).create_view(&Default::default())
}

pub(crate) fn describe(
    (width, height): (u32, u32),
    format: wgpu::TextureFormat,
    usage: wgpu::TextureUsages,
) -> wgpu::TextureDescriptor<'static> {
    wgpu::TextureDescriptor {
        label: None,
        size: wgpu::Extent3d { width, height, depth_or_array_layers: 1 },
        mip_level_count: 1,
        sample_count: 1,
        dimension: wgpu::TextureDimension::D2,
        format,
        usage,
        view_formats: &[],
        texture_binding_view_dimension: None,
    }
}
