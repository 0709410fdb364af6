use std::sync::Arc;

use silverpoint_geometry::backend::{Outline, Placed, covers, gap, intersection, overlaps, union};
use silverpoint_geometry::{DAffine2, DVec2, Geometry, Rect, StrokeStyle};

use crate::brute_force::{crossing, distance_between, distance_to_area, edges, ring_edges};
use crate::random::{Random, for_seeds};
use crate::{assert_box, assert_near, block, path};

/// An outline that owns its place.
#[derive(Clone)]
pub(crate) struct Part(pub(crate) Arc<Outline>, pub(crate) DAffine2);

impl Part {
    pub(crate) fn new(geometry: Geometry) -> Self {
        Self(geometry.outline(1.0), DAffine2::IDENTITY)
    }

    pub(crate) fn random(random: &mut Random, reach: f64) -> Self {
        let part = Self(random.shape().outline(1.0), random.transform(reach));
        if part.0.is_empty() { Self::random(random, reach) } else { part }
    }

    pub(crate) fn then(&self, transform: DAffine2) -> Self {
        Self(self.0.clone(), transform * self.1)
    }

    pub(crate) fn placed(&self) -> Placed<'_> {
        self.0.placed(self.1)
    }
}

pub(crate) fn body(parts: &[Part]) -> Vec<Placed<'_>> {
    parts.iter().map(Part::placed).collect()
}

#[test]
fn points_boxes_and_rays_agree_with_brute_force() {
    for_seeds(400, |random| {
        let part = Part::random(random, 10.0);
        let (placed, edges) = (part.placed(), edges(&part.placed()));
        let Rect { min, max } = Rect::from_points(edges.iter().map(|edge| edge[0])).unwrap();
        assert_box(placed.bounds(), [min.x, min.y, max.x, max.y], 1e-9);
        for _ in 0..12 {
            let (point, other) = (random.point(45.0), random.point(45.0));
            let distance = distance_to_area(&edges, point);
            assert_eq!(placed.contains_point(point), distance == 0.0);
            assert_near(placed.closest_point(point, f64::INFINITY).unwrap().distance(point), distance, 1e-9);
            assert_eq!(placed.closest_point(point, 5.0).is_some(), distance <= 5.0);

            let rect = Rect::from_corners(point, point.lerp(other, random.pick(&[0.05, 0.3, 2.0])));
            let sides: Vec<_> = ring_edges(&rect.corners()).collect();
            assert_eq!(placed.intersects_rect(rect), distance_between(&edges, &sides) == 0.0);
            let has_edge = |&edge: &[DVec2; 2]| distance_between(&[edge], &sides) == 0.0;
            assert_eq!(placed.holds_rect(rect), distance == 0.0 && !edges.iter().any(has_edge));
            assert_eq!(placed.is_inside_rect(rect), rect.contains(min) && rect.contains(max));

            let crossings = edges.iter().filter_map(|&edge| crossing([point, other], edge));
            let first = crossings.chain((distance == 0.0).then_some(0.0)).reduce(f64::min);
            let impact = placed.cast_ray(point, other);
            assert_near(impact.map_or(2.0, |impact| impact.t), first.unwrap_or(2.0), 1e-9);
            if let Some(impact) = impact.filter(|impact| impact.t > 0.0) {
                assert_near(impact.point.distance(point.lerp(other, impact.t)), 0.0, 1e-9);
                assert_near(distance_to_area(&edges, impact.point + impact.normal * 1e-6), 1e-6, 1e-9);
            }
        }
    });
}

#[test]
fn every_point_of_the_boundary_is_hit() {
    for_seeds(200, |random| {
        let reach = random.pick(&[10.0, 1e9]);
        let part = Part::random(random, reach);
        for [start, end] in edges(&part.placed()) {
            for point in [start, start + (end - start) * 0.3] {
                assert!(part.placed().contains_point(point));
                assert!(part.placed().intersects_rect(Rect::from_corners(point, point + random.point(3.0))));
                assert!(part.placed().cast_ray(point + random.point(30.0), point).is_some());
            }
        }
    });
}

#[test]
fn overlap_distance_and_containment_agree_with_brute_force() {
    for_seeds(2500, |random| {
        let (a, b) = (Part::random(random, 25.0), Part::random(random, 25.0));
        let (a, b) = (a.placed(), b.placed());
        let distance = distance_between(&edges(&a), &edges(&b));
        assert_eq!([a.overlaps(&b), b.overlaps(&a)], [distance == 0.0; 2]);
        let found = gap(&[a], &[b], f64::INFINITY).unwrap();
        assert_near(found.distance, distance, 1e-9);
        assert_near(found.on_a.distance(found.on_b), distance, 1e-9);
        assert!(a.contains_point(found.on_a) && b.contains_point(found.on_b));
        assert_eq!(gap(&[a], &[b], 3.0).is_some(), distance <= 3.0);
        let (shared, own) = (intersection(&[a], &[b]).area(), union(&[b]).area());
        assert_eq!((shared > 0.0, covers(&[a], &[b])), (distance == 0.0, shared > own - 1e-9));
    });
}

#[test]
fn closing_the_gap_ends_in_touch_and_stopping_short_does_not() {
    for_seeds(1000, |random| {
        let (a, b) = (Part::random(random, 40.0), Part::random(random, 40.0));
        let found = gap(&[a.placed()], &[b.placed()], f64::INFINITY).unwrap();
        if let Some(heading) = (found.on_b - found.on_a).try_normalize() {
            assert!(a.placed().moved(heading * found.distance).overlaps(&b.placed()));
            assert!(!a.placed().moved(heading * (found.distance - 1e-7)).overlaps(&b.placed()));
        }
    });
}

#[test]
fn touching_and_flush_edges_survive_any_common_motion() {
    let square = Part::new(block(0.0, 0.0, 10.0, 10.0));
    let [side, corner, apart, flush, other_half] =
        [[10.0, 2.0, 5.0], [10.0, 10.0, 5.0], [10.001, 0.0, 5.0], [0.0, 0.0, 5.0], [5.0, 0.0, 5.0]]
            .map(|[x, y, width]| Part::new(block(x, y, width, 10.0)));
    for_seeds(200, |random| {
        let reach = random.pick(&[0.0, 1e3, 1e9]);
        let motion = random.transform(reach);
        let parts = [&square, &side, &corner, &apart, &flush, &other_half].map(|part| part.then(motion));
        let [square, side, corner, apart, flush, other_half] = parts.each_ref().map(Part::placed);
        assert_eq!([side, corner, apart].map(|other| square.overlaps(&other)), [true, true, false]);
        assert!(intersection(&[square], &[side]).is_empty());
        assert!(covers(&[square], &[square]) && covers(&[square], &[flush]) && covers(&[flush, other_half], &[square]));
        assert!(!covers(&[flush], &[square]) && !covers(&[square], &[side]) && !covers(&[square, apart], &[side]));
    });
}

#[test]
fn a_lid_over_a_hole_is_not_contained_and_a_peg_in_it_does_not_touch() {
    let ring = Part::new(path("M0,0 H100 V100 H0 Z M30,30 H70 V70 H30 Z"));
    let [lid, plug, peg] = [20.0, 30.0, 40.0].map(|at| Part::new(block(at, at, 100.0 - 2.0 * at, 100.0 - 2.0 * at)));
    let [ring, lid, plug, peg] = [&ring, &lid, &plug, &peg].map(Part::placed);
    assert!(!covers(&[ring], &[lid]) && !covers(&[ring], &[plug]) && covers(&[ring, plug], &[lid]));
    assert!(!overlaps(&[ring], &[peg]) && overlaps(&[ring], &[plug]));
}

#[test]
fn equal_curved_regions_contain_each_other_however_they_were_flattened() {
    let disc = |radius: f64| Geometry::ellipse((0.0, 0.0), (radius, radius));
    let (upright, larger) = (Part::new(disc(50.0)), Part::new(disc(50.02)));
    let turned =
        Part(disc(25.0).outline(2.0), DAffine2::from_scale_angle_translation(DVec2::splat(2.0), 0.3, DVec2::ZERO));
    let filled_ring = [Part::new(disc(45.0)), Part::new(disc(45.0).stroked(&StrokeStyle::new(10.0)))];
    assert!(covers(&[upright.placed()], &[turned.placed()]) && covers(&[turned.placed()], &[upright.placed()]));
    assert!(covers(&body(&filled_ring), &[turned.placed()]) && covers(&[turned.placed()], &body(&filled_ring)));
    assert!(!covers(&[upright.placed()], &[larger.placed()]));
}

#[test]
fn a_singular_transform_or_a_probe_that_is_not_finite_finds_nothing() {
    let square = Part::new(block(-5.0, -5.0, 10.0, 10.0));
    let (flat, whole) = (square.then(DAffine2::from_scale(DVec2::X)), square.placed());
    let flat = flat.placed();
    assert!(!flat.contains_point(DVec2::ZERO) && !flat.overlaps(&whole) && !covers(&[whole], &[flat]));
    assert!(gap(&[flat], &[whole], f64::INFINITY).is_none() && flat.cast_ray(-DVec2::Y, DVec2::Y).is_none());
    for bad in [DVec2::NAN, DVec2::INFINITY, DVec2::new(0.0, f64::NAN)] {
        assert!(!whole.contains_point(bad) && !whole.intersects_rect(Rect::from_corners(DVec2::ZERO, bad)));
        assert!(whole.closest_point(bad, 1.0).is_none() && whole.cast_ray(DVec2::ZERO, bad).is_none());
    }
}

#[test]
fn a_ray_along_an_edge_or_of_no_length_or_of_any_length_has_an_answer() {
    let square = Part::new(block(0.0, 0.0, 10.0, 10.0));
    let cast = |from: (f64, f64), to: (f64, f64)| {
        square.placed().cast_ray(from.into(), to.into()).map(|hit| (hit.t, hit.normal))
    };
    assert_eq!(cast((-10.0, 0.0), (30.0, 0.0)), Some((0.25, -DVec2::X)));
    assert_eq!(cast((5.0, 0.0), (6.0, 9.0)), Some((0.0, -DVec2::Y)));
    assert_eq!(cast((5.0, 5.0), (5.0, 9.0)), Some((0.0, -DVec2::Y)));
    assert!(cast((5.0, 5.0), (5.0, 5.0)).is_some() && cast((-1.0, 5.0), (-1.0, 5.0)).is_none());
    assert_eq!(cast((-1.0, 5.0), (1e300, 5.0)), Some((1e-300, -DVec2::X)));
}

#[test]
fn a_pinhole_in_one_of_two_equal_discs_is_noticed() {
    let disc = Geometry::ellipse((0.0, 0.0), (500.0, 500.0));
    let pierced = Geometry::group([disc.clone(), Geometry::ellipse((9.0, 9.0), (0.05, 0.05))], Default::default());
    let (whole, pierced) = (Part::new(disc).then(DAffine2::from_angle(0.3)), Part::new(pierced));
    assert!(covers(&[whole.placed()], &[pierced.placed()]) && !covers(&[pierced.placed()], &[whole.placed()]));
}
