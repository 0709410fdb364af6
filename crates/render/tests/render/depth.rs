//! Whatever nests, nests to the scene's greatest depth on the stack of Windows' main thread.

use silverpoint_render::{RenderError, View};
use silverpoint_scene::{Brush, Color, Drawing, Effect, Element, Geometry, MAX_DEPTH, Rect, TileBrush};

use crate::fixture::*;

fn on_a_small_stack(test: impl FnOnce() + Send + 'static) {
    std::thread::Builder::new().stack_size(1 << 20).spawn(test).unwrap().join().unwrap();
}

fn dot() -> Element {
    Element::rectangle(8.0, 8.0).fill(Color::RED)
}

/// Draws a tower of what `level` makes of a canvas, as it is moved and turned, and expects so many layers.
fn draws_tower(level: fn(Element, usize) -> Element, layers: usize) {
    on_a_small_stack(move || {
        let tower = (3..MAX_DEPTH).fold(dot(), |inner, depth| level(Element::canvas().children([dot(), inner]), depth));
        let (mut scene, mut renderer) = (scene_of([tower]), GPU.renderer());
        let top = scene.children(scene.root()).next().unwrap();
        for (x, degrees) in [(0, 0.0), (20, 0.0), (40, 1.0)] {
            scene.edit(top).unwrap().position((f64::from(x), 0.0)).unwrap().rotation_degrees(degrees).unwrap();
            assert_pixel(&renderer.picture(&scene, &View::new(64, 8)).unwrap(), (x + 4, 4), Color::RED);
            assert!(x > 0 || renderer.stats().layers == layers as u64, "{:?}", renderer.stats());
        }
    });
}

#[test]
fn canvases_and_rectangular_clips_nest() {
    draws_tower(|canvas, _| canvas, 0);
    draws_tower(|canvas, _| canvas.clip(Geometry::rect(Rect::new(0.0, 0.0, 9.0, 9.0))), 0);
}

#[test]
fn translucent_canvases_nest() {
    draws_tower(|canvas, _| canvas.opacity(0.9999), MAX_DEPTH - 3);
}

#[test]
fn masks_curved_clips_and_effects_nest() {
    let level = |canvas: Element, depth| match depth % 3 {
        0 => canvas.opacity_mask(Brush::from(Color::BLACK)),
        1 => canvas.clip(Geometry::ellipse((4.0, 4.0), (9.0, 9.0))),
        _ => canvas.effect(Effect::Blur { radius: 0.1 }),
    };
    draws_tower(level, MAX_DEPTH - 3);
}

fn brush_of(art: Element) -> TileBrush {
    TileBrush::new(Drawing::new(art, Rect::new(0.0, 0.0, 8.0, 8.0)).unwrap())
}

#[test]
fn drawings_nest_in_brushes_and_one_that_is_used_twice_is_rendered_once() {
    on_a_small_stack(|| {
        let art = (0..MAX_DEPTH).fold(dot(), |inner, _| {
            let shared = brush_of(inner);
            Element::canvas().children([dot().fill(shared.clone()), dot().fill(shared)])
        });
        let mut renderer = GPU.renderer();
        assert_pixel(&renderer.picture(&scene_of([art]), &View::new(8, 8)).unwrap(), (4, 4), Color::RED);
        assert_eq!(renderer.stats().draw_calls, MAX_DEPTH as u64 + 1);
    });
}

#[test]
fn nested_drawings_that_need_gigabytes_are_refused() {
    let large = |inner| Element::rectangle(4000.0, 4000.0).fill(brush_of(inner));
    let scene = scene_of([(0..40).fold(dot(), |inner, _| large(inner))]);
    let refusal = GPU.renderer().picture(&scene, &View::new(8, 8));
    assert!(matches!(refusal, Err(RenderError::TooMuchInView { .. })), "{refusal:?}");
}
