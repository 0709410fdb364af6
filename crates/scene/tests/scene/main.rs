//! The scene, used from outside.

mod animation;
mod content;
mod layout;
mod names;
mod random_edits;
mod snapshots;
mod sprites;
mod tree;
mod undo;

use silverpoint_scene::{Color, Element, ElementId, Rect, Scene};

fn block(width: f64, height: f64) -> Element {
    Element::rectangle(width, height).fill(Color::RED)
}

fn scene_of(element: Element) -> (Scene, ElementId) {
    let mut scene = Scene::new();
    let id = scene.add(element).unwrap();
    (scene, id)
}

/// The layout box of the element of that name, in host coordinates.
fn box_of(scene: &Scene, name: &str) -> Rect {
    let id = scene.find(name).unwrap();
    scene.element(id).unwrap().layout_box().transformed(scene.local_to_host(id).unwrap())
}

#[track_caller]
fn assert_near(actual: Rect, [x, y, width, height]: [f64; 4]) {
    let expected = Rect::new(x, y, width, height);
    assert!(actual.min.abs_diff_eq(expected.min, 0.01) && actual.max.abs_diff_eq(expected.max, 0.01), "{actual:?}");
}
