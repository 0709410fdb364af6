//! The queries, asked from outside.

mod allocation;
mod bounds;
mod brute_force;
mod casts;
mod characters;
mod degenerate;
mod edits;
#[path = "../../benches/shared/hard_scenes.rs"]
mod hard_scenes;
mod large_shapes;
mod motion;
mod pairs;
mod picking;
mod ties;
mod work;
mod world;
mod worlds;

use silverpoint_scene::{Color, Element};

type Outcome = Result<(), silverpoint_scene::SceneError>;

/// A filled rectangle.
fn block(x: f64, y: f64, width: f64, height: f64) -> Element {
    Element::rectangle(width, height).position((x, y)).fill(Color::GRAY)
}

/// A filled circle about a point.
fn disc(x: f64, y: f64, radius: f64) -> Element {
    Element::ellipse(2.0 * radius, 2.0 * radius).position((x - radius, y - radius)).fill(Color::GRAY)
}

/// Within what the queries promise.
#[track_caller]
fn assert_near(actual: impl Into<glam::DVec2>, expected: impl Into<glam::DVec2>) {
    let (actual, expected) = (actual.into(), expected.into());
    assert!(actual.abs_diff_eq(expected, 0.01), "{actual} is not {expected}");
}
