//! The quality of edges.

use glam::{DAffine2, DMat2, DVec2};
use silverpoint_geometry::{LineJoin, StrokeStyle};
use silverpoint_render::View;
use silverpoint_scene::{Color, Element, Geometry, Rect, StrokeUnits};

use crate::fixture::*;

/// The share of each pixel that `geometry` covers, from 16 lines across each row.
pub(crate) fn true_coverage(geometry: &Geometry, side: usize) -> Vec<f64> {
    let (outline, mut coverage) = (geometry.outline_within(0.002), vec![0.0; side * side]);
    for line in 0..side * 16 {
        let y = (line as f64 + 0.5) / 16.0;
        let edges = outline.rings().flat_map(|ring| ring.iter().zip(ring.iter().cycle().skip(1)));
        for (a, b) in edges.filter(|(a, b)| (a.y <= y) != (b.y <= y)) {
            let x = a.x + (b.x - a.x) * (y - a.y) / (b.y - a.y);
            for (column, pixel) in coverage[line / 16 * side..][..side].iter_mut().enumerate() {
                *pixel += (a.y - b.y).signum() * (column as f64 + 1.0 - x).clamp(0.0, 1.0) / 16.0;
            }
        }
    }
    coverage
}

#[test]
fn any_shape_under_any_transform_covers_each_pixel_by_its_share() {
    const SIDE: usize = 200;
    let mut random = fastrand::Rng::with_seed(1);
    let mut renderer = GPU.renderer();
    for case in 0..80 {
        let radius = 2.0 + 120.0 * random.f64().powi(2);
        let mut point = || (DVec2::new(random.f64(), random.f64()) * 2.0 - 1.0) * radius;
        let curve = Geometry::builder().move_to(point()).cubic_to(point(), point(), point()).line_to(point()).build();
        let geometry = match case % 5 {
            0 => rock(&mut random, radius),
            1 => curve,
            2 => curve.stroked(&StrokeStyle::from(0.1 + 12.0 * random.f64().powi(3)).with_join(LineJoin::Round)),
            3 => Geometry::rounded_rect(Rect::new(-radius, -radius / 2.0, 2.0 * radius, radius), (5.0, 5.0)),
            _ => Geometry::rect(Rect::new(-radius, -radius, radius, 1.5 * radius)).stroked(&StrokeStyle::from(1.5)),
        };
        let mut any = || random.f64() * 3.0 - 1.5;
        let linear = match case % 3 {
            0 => DMat2::from_diagonal(DVec2::new(any(), any())),
            1 => DMat2::from_angle(any() * 2.0) * (1.6 + any()),
            _ => DMat2::from_cols_array(&[any(), any(), any(), any()]),
        };
        let transform = DAffine2::from_mat2_translation(linear, DVec2::new(100.0 + any(), 100.0 + any()));
        let scene = scene_of([Element::path(geometry.clone()).fill(Color::BLACK.with_alpha(128)).transform(transform)]);
        let picture = renderer.picture(&scene, &View::new(SIDE as u32, SIDE as u32)).unwrap();

        let expected = true_coverage(&geometry.transformed(transform), SIDE);
        for (index, (pixel, expected)) in picture.rgba().chunks(4).zip(&expected).enumerate() {
            // Four samples would be off by up to a quarter. Deep inside and far outside nothing may be off at all: that
            // would be a crack, or a pixel blended twice.
            let error = (f64::from(pixel[3]) / 128.0 - expected).abs();
            assert!(error < 0.2, "case {case}, pixel {}, {}: off by {error}", index % SIDE, index / SIDE);
            assert!(pixel[3] <= 128, "case {case}: blended twice");
        }
        let (drawn, area) = (ink(&picture) * 255.0 / 128.0, expected.iter().sum::<f64>());
        assert!((drawn - area).abs() < 0.5 + 0.03 * area, "case {case}: {drawn} pixels drawn of {area}");
    }
}

#[test]
fn a_rectangle_on_whole_pixels_has_no_fringe() {
    let picture = draw_one(Element::rectangle(30.0, 20.0).position((10.0, 10.0)).fill(Color::RED));
    assert_eq!(ink(&picture), 600.0);
    assert_eq!(
        [alpha(&picture, 9, 10), alpha(&picture, 10, 10), alpha(&picture, 39, 29), alpha(&picture, 40, 29)],
        [0, 255, 255, 0]
    );
}

#[test]
fn a_line_thinner_than_a_pixel_is_fainter_and_unbroken() {
    for thickness in [0.05, 0.2, 0.6] {
        let line = Element::line((-5.0, 20.3), (105.0, 31.9)).stroke(Color::BLACK).stroke_thickness(thickness);
        let picture = draw_one(line);
        for x in 0..100 {
            let column = (0..100).map(|y| f64::from(alpha(&picture, x, y)) / 255.0).sum::<f64>();
            assert!((column / thickness - 1.0).abs() < 0.12, "{column} of {thickness} in column {x}");
        }
    }
}

#[test]
fn a_translucent_stroke_is_no_darker_where_it_crosses_itself() {
    let knot = Element::polyline([(10.0, 10.0), (90.0, 90.0), (90.0, 10.0), (10.0, 90.0)]);
    let picture = draw_one(knot.stroke(Color::BLUE.with_alpha(100)).stroke_thickness(12.0));
    assert_eq!(alpha(&picture, 50, 50), 100);
    assert_eq!(picture.rgba().chunks(4).map(|pixel| pixel[3]).max(), Some(100));
}

#[test]
fn a_curve_has_no_facets_at_a_zoom_of_ten_thousand() {
    let scene = scene_of([Element::path(Geometry::ellipse((0.0, 0.0), (50.0, 50.0))).fill(Color::BLACK)]);
    for degrees in [0.3_f64, 17.0, 44.1, 200.0] {
        let on_edge = DVec2::from_angle(degrees.to_radians()) * 50.0 * 1e4;
        let picture = draw(&scene, View::new(100, 100).transform(pan(50.0 - on_edge.x, 50.0 - on_edge.y) * zoom(1e4)));
        // The edge runs through the middle, so it halves the picture; a tenth of a pixel off is 10 to 14 pixels.
        assert!((ink(&picture) - 5000.0).abs() < 14.0, "{} at {degrees} degrees", ink(&picture));
    }
}

#[test]
fn a_scene_far_from_the_origin_is_drawn_as_it_is_near_it() {
    let at = |far: f64| {
        let shapes = [
            Element::path(Geometry::ellipse((far + 2.0, far + 2.0), (1.5, 1.0))).fill(Color::RED),
            Element::rectangle(1.3, 2.1).position((far + 2.5, far + 2.25)).rotation_degrees(20.0).fill(Color::BLUE),
        ];
        let view = View::new(100, 100).background(Color::WHITE);
        draw(&scene_of(shapes), view.transform(zoom(20.0) * pan(-far, -far)))
    };
    assert!(difference(&at(0.0), &at(1e8)) <= 4);
}

#[test]
fn a_pen_in_host_units_keeps_its_width_under_zoom() {
    let line = Element::line((0.0, 1.0), (2.0, 1.0)).stroke(Color::BLACK).stroke_thickness(4.0);
    let picture = draw_one(Element::canvas().scale((50.0, 50.0)).child(line.stroke_units(StrokeUnits::Host)));
    assert!((ink(&picture) - 400.0).abs() < 1.0);
}

#[test]
fn numbers_of_any_size_draw_something_or_nothing() {
    for size in [1e-300, 1e-30, 1e20, 1e30, 1e150, 1e300] {
        let square = Geometry::rect(Rect::new(-size, -size, 2.0 * size, 2.0 * size));
        let shapes = [
            Element::ellipse(10.0, 10.0).scale((size, size)).fill(Color::RED).opacity(0.5).stroke(Color::BLUE),
            Element::ellipse(size, 10.0)
                .position((-size, 0.0))
                .rotation_degrees(1.0)
                .fill(Color::RED)
                .clip(square.clone()),
            Element::path(square).fill(Color::RED),
        ];
        let picture = draw(&scene_of(shapes), View::new(20, 20));
        if (1.0..1e100).contains(&size) {
            assert_eq!(ink(&picture), 400.0, "at {size:e}");
        }
    }
}
