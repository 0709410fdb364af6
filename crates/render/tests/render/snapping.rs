//! Crisp edges, which leave no seams.

use glam::{DAffine2, DVec2};
use silverpoint_render::View;
use silverpoint_scene::{Bitmap, Color, EdgeMode, Element, Geometry, Sampling};

use crate::fixture::*;

/// Whether a wall of black tiles lets none of the background through, wherever the camera is.
fn is_seamless(tile: impl Fn(u32) -> Element, edge_mode: EdgeMode, turn: f64) -> bool {
    let place = |index: u32| tile(index).position(DVec2::new((index % 12).into(), (index / 12).into()) * 16.0 - 96.0);
    let scene = scene_of([Element::canvas().edge_mode(edge_mode).children((0..144).map(place))]);
    let mut random = fastrand::Rng::with_seed(7);
    let mut cameras = vec![(3.0, DVec2::splat(32.5)), (1.0, DVec2::splat(32.25))];
    cameras.extend((0..30).map(|_| (0.7 + 3.0 * random.f64(), DVec2::new(random.f64(), random.f64()) + 32.0)));
    cameras.into_iter().all(|(scale, offset)| {
        let camera = DAffine2::from_scale_angle_translation(DVec2::splat(scale), turn, offset);
        let picture = draw(&scene, View::new(64, 64).transform(camera).background(Color::WHITE));
        picture.rgba().chunks(4).all(|pixel| pixel[0] == 0)
    })
}

#[test]
fn pixelated_tiles_leave_no_seams_unless_they_are_to_be_smooth() {
    let black = Bitmap::from_rgba(16, 16, [0, 0, 0, 255].repeat(256)).unwrap();
    let tile = |index: u32| {
        let image = Element::image(black.clone()).sampling(Sampling::Pixelated).transform_origin((0.5, 0.5));
        image.rotation_degrees(f64::from(index % 4) * 90.0).scale(([1.0, -1.0, 1.0][index as usize % 3], 1.0))
    };
    assert!(is_seamless(tile, EdgeMode::Auto, 0.0));
    assert!(!is_seamless(tile, EdgeMode::Smooth, 0.0));
}

#[test]
fn crisp_rectangles_and_triangles_leave_no_seams_at_any_angle() {
    let rectangle = |_| Element::rectangle(16.0, 16.0).fill(Color::BLACK);
    let half = |corner| Element::path(Geometry::polygon([(0.0, 0.0), (16.0, 16.0), corner])).fill(Color::BLACK);
    let triangles = |_| Element::canvas().children([(16.0, 0.0), (0.0, 16.0)].map(half));
    for turn in [0.0, 0.4] {
        assert!(is_seamless(rectangle, EdgeMode::Crisp, turn) && is_seamless(triangles, EdgeMode::Crisp, turn));
    }
    assert!(!is_seamless(rectangle, EdgeMode::Auto, 0.0));
}

#[test]
fn crisp_edges_round_to_the_nearest_pixel_and_do_not_overlap() {
    let strip = |x: f64| Element::rectangle(3.0, 9.0).position((x, 0.0)).fill(Color::RED.with_alpha(100));
    for (start, first) in [(1.4, 1), (1.5, 2), (2.0, 2)] {
        let picture = draw_one(Element::canvas().edge_mode(EdgeMode::Crisp).children([start, start + 3.0].map(strip)));
        (0..10).for_each(|x| assert_eq!(alpha(&picture, x, 4), if (first..first + 6).contains(&x) { 100 } else { 0 }));
    }
}

#[test]
fn a_crisp_pixelated_image_has_only_its_own_colours() {
    let checks = Bitmap::from_rgba(4, 1, [[0, 0, 0, 255], [255; 4]].concat().repeat(2)).unwrap();
    let image = Element::image(checks).sampling(Sampling::Pixelated).edge_mode(EdgeMode::Crisp);
    let picture = draw_one(image.position((0.5, 0.5)).scale((3.0, 3.0)));
    let row: Vec<_> = (1..13).map(|x| picture.pixel(x, 2).unwrap().r).collect();
    assert_eq!(row, [0, 0, 0, 255, 255, 255].repeat(2));
}
