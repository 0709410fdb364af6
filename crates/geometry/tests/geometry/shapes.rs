use std::f64::consts::PI;

use silverpoint_geometry::backend::trace;
use silverpoint_geometry::{Combine, DAffine2, DVec2, FillRule, Geometry, Primitive, Rect, StrokeStyle};

use crate::random::for_seeds;
use crate::{assert_box, assert_near, block, path};

#[test]
fn a_geometry_is_one_pointer_that_threads_can_share() {
    fn size_of_shareable<T: Send + Sync>() -> usize {
        size_of::<T>()
    }
    assert_eq!(size_of_shareable::<Option<Geometry>>(), size_of::<usize>());
}

#[test]
fn boxes_that_touch_intersect() {
    let left = Rect::new(10.0, 10.0, -10.0, -10.0);
    assert_eq!(left.intersection(Rect::new(10.0, 2.0, 5.0, 5.0)), Some(Rect::new(10.0, 2.0, 0.0, 5.0)));
    assert_eq!(left.intersection(Rect::new(10.1, 2.0, 5.0, 5.0)), None);
    assert_eq!(left.inflated(-7.0), Rect::new(5.0, 5.0, 0.0, 0.0));
    assert!(!Rect::new(0.0, 0.0, f64::NAN, 1.0).is_finite());
}

#[test]
fn bounds_are_those_of_the_curve_and_not_of_its_control_points() {
    assert_box(path("M0,0 C0,100 100,100 100,0").bounds(), [0.0, 0.0, 100.0, 75.0], 1e-12);
    assert_box(Geometry::line((1.0, 2.0), (5.0, 2.0)).bounds(), [1.0, 2.0, 5.0, 2.0], 0.0);
    let turned = Geometry::ellipse((0.0, 0.0), (50.0, 50.0)).bounds_under(DAffine2::from_angle(PI / 4.0));
    assert_box(turned, [-50.0, -50.0, 50.0, 50.0], 1e-12);
    assert_eq!(Geometry::polygon([(1.0, 1.0)]).bounds(), None);
}

#[test]
fn transforming_first_or_last_gives_the_same_bounds_and_area() {
    for_seeds(100, |random| {
        let (figure, transform) = (random.figure(4, |random| random.point(50.0)), random.transform(100.0));
        let Rect { min, max } = figure.bounds_under(transform).unwrap();
        let moved = figure.transformed(transform);
        assert_box(moved.bounds(), [min.x, min.y, max.x, max.y], 1e-3);
        let area = figure.area() * transform.matrix2.determinant().abs();
        assert_near(moved.area(), area, 0.01 + area * 1e-4);
    });
}

#[test]
fn an_ellipse_squashed_flat_keeps_its_length() {
    let squash = DAffine2::from_scale(DVec2::new(1.0, 0.0)) * DAffine2::from_angle(0.5);
    let flat = Geometry::ellipse((0.0, 0.0), (10.0, 10.0)).transformed(squash);
    assert_box(flat.bounds(), [-10.0, 0.0, 10.0, 0.0], 1e-12);
    assert_eq!(flat.area(), 0.0);
}

#[test]
fn corner_radii_are_capped_at_half_a_side() {
    let rect = Rect::new(0.0, 0.0, 40.0, 20.0);
    assert_near(Geometry::rounded_rect(rect, (5.0, 5.0)).area(), 800.0 - (4.0 - PI) * 25.0, 1e-3);
    assert_near(Geometry::rounded_rect(rect, (99.0, 99.0)).area(), PI * 200.0, 1e-3);
    assert_eq!(Geometry::rounded_rect(rect, (5.0, 0.0)).area(), 800.0);
}

#[test]
fn a_primitive_stays_one_while_it_stays_upright() {
    let ellipse = Geometry::ellipse((1.0, 1.0), (2.0, 3.0));
    let grown = ellipse.transformed(DAffine2::from_scale(DVec2::splat(2.0))).primitive();
    assert_eq!(grown, Some(Primitive::Ellipse { center: DVec2::splat(2.0), radii: DVec2::new(4.0, 6.0) }));
    assert_eq!(ellipse.transformed(DAffine2::from_angle(1.0)).primitive(), None);
}

#[test]
fn a_group_pools_its_figures_under_its_own_rule() {
    let parts = [block(0.0, 0.0, 10.0, 10.0), block(5.0, 0.0, 10.0, 10.0)];
    assert_eq!(Geometry::group(parts.clone(), FillRule::EvenOdd).area(), 100.0);
    assert_eq!(Geometry::group(parts.clone(), FillRule::Nonzero).area(), 150.0);
    let both = Geometry::combine(&parts[0], &parts[1], Combine::Intersect);
    assert_eq!(Geometry::group([both, parts[0].clone()], FillRule::EvenOdd).area(), 50.0);
}

#[test]
fn a_figure_that_is_not_filled_is_still_stroked() {
    let corner = Geometry::builder().move_to_unfilled((0.0, 0.0)).line_to((9.0, 0.0)).line_to((9.0, 9.0)).build();
    assert_eq!(corner.area(), 0.0);
    assert_eq!(corner.stroked(&StrokeStyle::new(2.0)).area(), 36.0);
}

#[test]
fn each_combination_has_its_area() {
    let (a, b) = (block(0.0, 0.0, 10.0, 10.0), block(6.0, 0.0, 20.0, 10.0));
    let areas = [Combine::Union, Combine::Intersect, Combine::Xor, Combine::Exclude]
        .map(|how| Geometry::combine(&a, &b, how).area());
    assert_eq!(areas, [260.0, 40.0, 220.0, 60.0]);
    assert_box(Geometry::combine(&a, &b, Combine::Exclude).bounds(), [0.0, 0.0, 6.0, 10.0], 0.0);
}

#[test]
fn combinations_nest_to_any_depth() {
    let (mut row, mut doubled) = (Geometry::default(), block(0.0, 0.0, 1.0, 1.0));
    for index in 0..5000 {
        row = Geometry::combine(&row, &block(index.into(), 0.0, 1.0, 1.0), Combine::Union);
        doubled = Geometry::combine(&doubled, &doubled, Combine::Union);
    }
    assert_eq!((row.area(), doubled.area()), (5000.0, 1.0));
}

#[test]
fn what_is_not_finite_says_so_and_covers_nothing() {
    let square = block(0.0, 0.0, 1.0, 1.0);
    for geometry in [
        block(0.0, 0.0, f64::NAN, 1.0),
        Geometry::rounded_rect(Rect::new(0.0, 0.0, 1.0, 1.0), (f64::NAN, 1.0)),
        Geometry::ellipse((0.0, 0.0), (f64::INFINITY, 1.0)),
        square.stroked(&StrokeStyle::new(f64::NAN)),
        square.transformed(DAffine2::from_angle(f64::NAN)),
        Geometry::combine(&square, &Geometry::line((0.0, 0.0), DVec2::NAN), Combine::Union),
    ] {
        assert!(!geometry.is_finite(), "{geometry:?}");
        assert!(geometry.outline(1.0).is_empty() && geometry.bounds().is_none());
    }
}

#[test]
fn a_traced_sprite_covers_just_its_opaque_pixels() {
    for_seeds(50, |random| {
        let pixels: Vec<bool> = (0..13 * 9).map(|_| random.0.u8(..3) > 0).collect();
        let sprite = trace(13, 9, |x, y| pixels[(y * 13 + x) as usize]);
        assert_eq!(sprite.area(), pixels.iter().filter(|&&opaque| opaque).count() as f64);
        for (index, &opaque) in pixels.iter().enumerate() {
            assert_eq!(sprite.contains(((index % 13) as f64 + 0.5, (index / 13) as f64 + 0.5)), opaque);
        }
    });
    assert_eq!(trace(3, 2, |_, _| true).to_string(), "M3,0 L3,2 L0,2 L0,0 Z");
}

#[test]
fn a_group_keeps_its_lines_however_many_combinations_are_in_it() {
    let square = Geometry::combine(&block(0.0, 0.0, 1.0, 1.0), &Geometry::default(), Combine::Union);
    let parts = std::iter::repeat_n(square, 100).chain([Geometry::line((5.0, 5.0), (9.0, 5.0))]);
    let group = Geometry::group(parts, FillRule::Nonzero);
    assert_box(group.bounds(), [0.0, 0.0, 9.0, 5.0], 0.0);
    assert!(group.stroked(&StrokeStyle::new(1.0)).contains((7.0, 5.0)));
}
