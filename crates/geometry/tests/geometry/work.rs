//! Large outlines are searched, not scanned.

use std::f64::consts::TAU;

use silverpoint_geometry::backend::{gap, visits};
use silverpoint_geometry::{DAffine2, DVec2, Geometry, Rect};

use crate::assert_near;
use crate::queries::Part;
use crate::random::for_seeds;

/// The visits that `query` takes once the outlines' hierarchies exist.
fn visits_of(query: impl Fn()) -> u64 {
    query();
    let before = visits();
    query();
    visits() - before
}

#[test]
fn a_probe_in_100_000_long_spikes_visits_a_few_hundred() {
    let spike =
        |index: i32| DVec2::from_angle(f64::from(index) * TAU / 1e5) * if index % 2 == 0 { 1000.0 } else { 700.0 };
    let star = Part::new(Geometry::polygon((0..100_000).map(spike)));
    assert_eq!(star.0.edge_count(), 100_000);
    for_seeds(50, |random| {
        let (star, point) = (star.placed(), DVec2::from_angle(random.between(0.0, TAU)) * random.between(710.0, 990.0));
        assert!((1..200).contains(&visits_of(|| _ = star.contains_point(point))));
        assert!(visits_of(|| assert!(star.closest_point(point, 5.0).is_some())) < 400);
        assert!(visits_of(|| assert!(star.intersects_rect(Rect::from_corners(point, point + 1.0)))) < 400);
    });
}

#[test]
fn a_pick_among_25_000_islands_visits_a_few_dozen() {
    let map = silverpoint_geometry::backend::trace(1000, 100, |x, y| x % 2 == 0 && y % 2 == 0).outline(1.0);
    assert!(visits_of(|| assert!(map.contains(DVec2::new(2.5, 50.5)))) < 100);
}

#[test]
fn a_near_miss_of_two_interlocking_combs_visits_only_neighbouring_teeth() {
    let tooth =
        |index: i32| [(0.0, 0.0), (0.0, 100.0), (1.0, 100.0), (1.0, 0.0)].map(|(x, y)| (x + 4.0 * f64::from(index), y));
    let comb = Geometry::polygon((0..2500).flat_map(tooth).chain([(9997.0, -5.0), (0.0, -5.0)]));
    let turn = DAffine2::from_angle(0.7);
    let facing = DAffine2::from_scale_angle_translation(DVec2::new(1.0, -1.0), 0.0, DVec2::new(2.0, 101.0));
    let (a, b) = (Part::new(comb.transformed(turn)), Part::new(comb).then(turn * facing));
    let all_pairs = 10_000 * 10_000;
    assert!(visits_of(|| assert!(!a.placed().overlaps(&b.placed()))) < all_pairs / 200);
    let distance = || assert_near(gap(&[a.placed()], &[b.placed()], f64::INFINITY).unwrap().distance, 1.0, 1e-9);
    assert!(visits_of(distance) < all_pairs / 200);
}
