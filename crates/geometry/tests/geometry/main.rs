//! Tests of the geometry crate: worked cases, and seeded properties against brute force.

mod brute_force;
mod fuzz;
mod motion;
mod outlines;
mod path_syntax;
mod pieces;
mod queries;
mod random;
mod shapes;
mod strokes;
mod work;

use silverpoint_geometry::{Geometry, Rect};

fn path(data: &str) -> Geometry {
    data.parse().unwrap()
}

fn block(x: f64, y: f64, width: f64, height: f64) -> Geometry {
    Geometry::rect(Rect::new(x, y, width, height))
}

#[track_caller]
fn assert_near(found: f64, expected: f64, tolerance: f64) {
    assert!((found - expected).abs() <= tolerance, "{found} is not within {tolerance} of {expected}");
}

#[track_caller]
fn assert_box(found: Option<Rect>, expected: [f64; 4], tolerance: f64) {
    let Rect { min, max } = found.expect("there are no bounds");
    let worst = [min.x, min.y, max.x, max.y].iter().zip(expected).map(|(a, b)| (a - b).abs()).fold(0.0, f64::max);
    assert!(worst <= tolerance, "{min} to {max} is not within {tolerance} of {expected:?}");
}
