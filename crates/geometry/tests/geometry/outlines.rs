use std::sync::Arc;

use silverpoint_geometry::backend::Outline;
use silverpoint_geometry::{Combine, DAffine2, DVec2, FillRule, Geometry, StrokeStyle};

use crate::brute_force::{Edge, crossing, distance_to_edges, edges, ring_edges, winding};
use crate::random::{Random, for_seeds};
use crate::{assert_near, block, path};

/// No edges cross, and each has the area on its right and nothing on its left.
#[track_caller]
pub(crate) fn assert_true_boundary(outline: &Outline) {
    let edges = edges(&outline.placed(DAffine2::IDENTITY));
    for &[start, end] in edges.iter().step_by(edges.len() / 60 + 1).filter(|[start, end]| start.distance(*end) > 1e-4) {
        assert!(edges.iter().all(|&other| crossing([start, end], other).is_none()), "{start} {end} is crossed");
        let (middle, right) = (start.lerp(end, 0.4871), (end - start).perp().normalize() * 1e-10);
        assert_eq!([middle - right, middle + right].map(|point| winding(&edges, point)), [0, 1], "{start} {end}");
    }
}

fn check_against_winding(random: &mut Random, rings: Vec<Vec<DVec2>>) {
    let rule = random.pick(&[FillRule::EvenOdd, FillRule::Nonzero]);
    let drawn: Vec<Edge> = rings.iter().flat_map(|ring| ring_edges(ring)).collect();
    let outline = Geometry::group(rings.into_iter().map(Geometry::polygon), rule).outline(1.0);
    assert_true_boundary(&outline);
    for point in (0..60).map(|_| random.point(25.0)).filter(|&point| distance_to_edges(&drawn, point) > 1e-6) {
        let winding = winding(&drawn, point);
        assert_eq!(outline.contains(point), if rule == FillRule::EvenOdd { winding % 2 != 0 } else { winding != 0 });
    }
}

#[test]
fn tangled_rings_become_their_true_boundary() {
    for_seeds(400, |random| {
        let rings = random.lattice_rings();
        check_against_winding(random, rings);
    });
}

#[test]
fn nested_rings_that_never_meet_follow_the_fill_rule() {
    for_seeds(100, |random| {
        let ring = |level: u8| {
            let star = random.star(30, f64::from(level) * 5.0, f64::from(level) * 5.0 + 2.0);
            let mirror = DVec2::new(random.pick(&[-1.0, 1.0]), 1.0);
            star.outline(1.0).rings().flatten().map(|&point| point * mirror).collect()
        };
        let rings = (1..5).map(ring).collect();
        check_against_winding(random, rings);
    });
}

#[test]
fn what_has_no_area_is_empty() {
    for data in ["M0,0 H10", "M0,0 H10 V10 V0 Z", "M0,0 L0.1,0.3 0.2,0.6 0.7,2.1 Z", "M0,0 H5 V5 Z M0,0 H5 V5 Z"] {
        assert!(path(data).outline(1.0).is_empty(), "{data}");
    }
    assert_eq!(path("M0,0 H10 H30 H10 V10 H0 Z").outline(1.0).edge_count(), 4);
    assert!(!block(0.0, 0.0, 1e6, 1e-12).outline(1.0).is_empty());
}

#[test]
fn curves_are_exact_to_a_hundredth_at_any_zoom_and_place() {
    for (center, radius, zoom) in
        [(0.0, 100.0, 1.0), (0.1, 0.1, 1e4), (0.0, 500.0, 1e4), (1e9, 1.0, 1.0), (0.0, 1e-9, 1e12)]
    {
        let center = DVec2::splat(center);
        let disc = Geometry::ellipse(center, DVec2::splat(radius));
        let ring = disc.stroked(&StrokeStyle::new(radius));
        let twice = Geometry::combine(&disc, &disc, Combine::Intersect);
        for (geometry, radii) in [(disc, [1.0; 2]), (ring, [0.5, 1.5]), (twice, [1.0; 2])] {
            for [start, end] in geometry.outline(zoom).rings().flat_map(ring_edges) {
                let errors = radii.map(|share| (start.midpoint(end).distance(center) - share * radius).abs());
                assert_near(errors[0].min(errors[1]) * zoom, 0.0, 0.004);
            }
        }
    }
}

#[test]
fn outlines_are_shared_and_only_a_few_are_kept() {
    let (square, disc) = (block(0.0, 0.0, 5.0, 5.0), Geometry::ellipse((0.0, 0.0), (50.0, 50.0)));
    assert!(Arc::ptr_eq(&square.outline(1.0), &square.outline(1e6)));
    let held = disc.outline(1.0);
    assert!(Arc::ptr_eq(&held, &disc.clone().outline(0.9)));
    let others: Vec<_> = (1..10).map(|power| Arc::downgrade(&disc.outline(2f64.powi(power)))).collect();
    assert_eq!(others.iter().filter(|outline| outline.strong_count() > 0).count(), 4);
    assert!(Arc::ptr_eq(&held, &disc.outline(1.0)));
    drop(disc);
    assert!(others.iter().all(|outline| outline.strong_count() == 0));
}

#[test]
fn a_stroke_is_shared_while_it_is_held_and_no_longer() {
    let (square, style) = (block(0.0, 0.0, 5.0, 5.0), StrokeStyle::new(2.0));
    let held = square.stroked(&style);
    assert_eq!(square.stroked(&style).id(), held.id());
    assert_ne!(square.stroked(&style.with_join(silverpoint_geometry::LineJoin::Round)).id(), held.id());
    let weak = held.downgrade();
    drop(held);
    assert!(!weak.is_alive() && weak.upgrade().is_none());
}

#[test]
fn a_huge_rectangle_keeps_its_near_edges() {
    let strip = block(0.0, 0.0, 1e300, 10.0);
    assert!(strip.contains((5.0, 5.0)) && strip.contains((1e50, 10.0)));
    assert!(!strip.contains((-0.01, 5.0)) && !strip.contains((5.0, 10.01)));
    assert!(!block(0.0, 0.0, 1e20, 1e20).contains((-5.0, 5e19)));
}

#[test]
fn a_scribble_with_too_many_crossings_is_rounded_to_a_grid_and_says_so() {
    for_seeds(1, |random| {
        let points: Vec<DVec2> = (0..10_000).map(|_| random.point(100.0)).collect();
        let scribble = Geometry::polygon(points.clone()).with_fill_rule(FillRule::Nonzero);
        assert_eq!(scribble.exceeded_limit(1.0), Some(silverpoint_geometry::Limit::Crossings));
        let outline = scribble.outline(1.0);
        let (drawn, pixel): (Vec<Edge>, _) = (ring_edges(&points).collect(), 200.0 / 1024.0);
        let probes = (0..200).map(|_| random.point(110.0));
        let agreeing = probes.filter(|&point| outline.contains(point) == (winding(&drawn, point) != 0)).count();
        assert!(agreeing > 170, "{agreeing}");
        assert!(outline.rings().flat_map(ring_edges).all(|[start, end]| start.distance(end) > 0.9 * pixel));
    });
}
