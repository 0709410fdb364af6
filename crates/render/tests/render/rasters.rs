//! Subtrees that something else draws, as for an SVG filter.

use std::sync::{Arc, Mutex};

use glam::{DAffine2, DVec2, UVec2};
use silverpoint_render::wgpu::TextureFormat;
use silverpoint_render::{Redraw, View};
use silverpoint_scene::backend::{Rasterizer, Setting, SharedRasterizer};
use silverpoint_scene::{Bitmap, Color, Element, ElementId, Rect, Scene};

use crate::fixture::*;

/// Paints stripes, one unit wide, over a large box, as red as the group has children. It notes each size asked for.
#[derive(Clone, Default)]
struct Stripes(Arc<Mutex<Vec<UVec2>>>);

impl Rasterizer for Stripes {
    fn bounds(&self, _: &Scene, _: ElementId) -> Option<Rect> {
        Some(Rect::new(-10.0, -10.0, 5000.0, 30.0))
    }

    fn rasterize(&self, scene: &Scene, id: ElementId, to_pixels: DAffine2, size: UVec2) -> Option<Bitmap> {
        self.0.lock().unwrap().push(size);
        let red = 100 * scene.children(id).count() as u8;
        let pixel = |x: u32| {
            let local = to_pixels.inverse().transform_point2(DVec2::new(f64::from(x) + 0.5, 0.0));
            [red, 0, 255 * (local.x.floor().rem_euclid(2.0) as u8), 255]
        };
        Bitmap::from_rgba(size.x, size.y, (0..size.y).flat_map(|_| (0..size.x).flat_map(pixel)).collect()).ok()
    }
}

fn striped() -> (Scene, ElementId, Stripes) {
    let (mut scene, stripes) = (Scene::new(), Stripes::default());
    let group = Element::canvas().position((20.0, 20.0)).child(Element::rectangle(99.0, 99.0).fill(Color::GREEN));
    let group = scene.add(group).unwrap();
    scene.edit(group).unwrap().with(Setting::Rasterizer(Some(SharedRasterizer::new(stripes.clone())))).unwrap();
    (scene, group, stripes)
}

#[test]
fn the_bitmap_stands_in_for_the_subtree_pixel_for_pixel_and_follows_its_changes() {
    let ((mut scene, group, stripes), mut renderer) = (striped(), GPU.renderer());
    let view = View::new(128, 128).transform(pan(0.3, 0.0) * zoom(2.0));
    let picture = renderer.picture(&scene, &view).unwrap();
    assert_eq!(
        [40, 41, 42, 43].map(|x| picture.pixel(x, 30).unwrap()),
        [0, 0, 255, 255].map(|b| Color::rgb(100, 0, b))
    );
    assert_eq!(alpha(&picture, 60, 100), 0);

    scene.edit(group).unwrap().opacity(0.5).unwrap();
    scene.add_to(group, Element::canvas()).unwrap();
    assert_pixel(&renderer.picture(&scene, &view).unwrap(), (40, 30), Color::rgb(200, 0, 0).with_alpha(128));
    scene.add(Element::rectangle(9.0, 9.0).position((20.0, 20.0)).fill(Color::BLACK)).unwrap();
    renderer.picture(&scene, &view).unwrap();
    let sizes = stripes.0.lock().unwrap().clone();
    assert!(sizes.len() == 2 && sizes[0].x < 160, "{sizes:?}");

    scene.edit(group).unwrap().with(Setting::Rasterizer(None)).unwrap();
    assert_pixel(&renderer.picture(&scene, &view).unwrap(), (60, 100), Color::GREEN.with_alpha(128));
}

#[test]
fn a_pan_makes_few_bitmaps_and_a_view_at_rest_is_exact() {
    let ((scene, _, stripes), mut renderer) = (striped(), GPU.renderer());
    let target = texture(GPU.device(), (128, 64), TextureFormat::Rgba8Unorm);
    let view = |step: u32| View::new(128, 64).transform(pan(-1.3 * f64::from(step), 0.0)).redraw(Redraw::Changes);
    for step in 0..=41 {
        renderer.render(&scene, &target, &view(step).background(Color::WHITE)).unwrap();
        assert_eq!(read_back(&target).pixel(127, 20).unwrap().r, 100, "step {step}");
    }
    assert!(stripes.0.lock().unwrap().len() <= 8 && !renderer.is_settled());
    let last = view(41).background(Color::WHITE);
    renderer.render(&scene, &target, &last).unwrap();
    assert_alike(&read_back(&target), &draw(&scene, last), 0, "at rest");
}
