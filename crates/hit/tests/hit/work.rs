//! Each hard case stays in its class, by the count of nodes visited.

use std::cell::Cell;

use glam::DVec2;
use silverpoint_geometry::backend::visits;
use silverpoint_hit::{ProbeMode, Query, Stage};
use silverpoint_scene::{Element, Layers, Rect};

use crate::hard_scenes::{Churn, all_sizes, coastline, connectors, field, interlocking, scatter};
use crate::{Outcome, block, disc};

/// The mean number of visits of `ask` over points in a square.
fn mean_visits(stage: &Stage, side: f64, ask: impl Fn(Query<'_>, DVec2)) -> u64 {
    let count = Cell::new(0);
    scatter(200, side).into_iter().for_each(|point| ask(stage.query().count_visits(&count), point));
    assert!(count.get() > 0);
    count.get() / 200
}

fn pick_visits(stage: &Stage, side: f64) -> u64 {
    mean_visits(stage, side, |query, point| drop(query.elements_at(point)))
}

#[test]
fn fifty_times_the_children_take_less_than_three_times_the_visits_under_any_pan_and_zoom() -> Outcome {
    let [few, many] = [1000, 50_000].map(|count| {
        let (mut stage, side) = field(count);
        let (root, still) = (stage.root(), pick_visits(&stage, side));
        stage.edit(root).and_then(|edit| edit.scale((1e-3, 1e-3))).unwrap();
        assert_eq!(pick_visits(&stage, side * 1e-3), still);
        stage.edit(root).and_then(|edit| edit.scale((1.0, 1.0))).unwrap();
        let nearest = mean_visits(&stage, side, |query, point| assert!(query.nearest(point).is_some()));
        [still, nearest, mean_visits(&stage, side, |query, point| _ = query.cast_ray(point, DVec2::ZERO))]
    });
    assert!(few.iter().zip(many).all(|(few, many)| many < 3 * few), "{few:?} {many:?}");
    Ok(())
}

#[test]
fn a_field_far_from_its_origin_and_with_a_stray_is_searched_as_fast_as_one_near_it() -> Outcome {
    let (mut stage, side) = field(5000);
    let near = pick_visits(&stage, side);
    for id in stage.children(stage.root()).collect::<Vec<_>>() {
        stage.edit(id)?.move_by((1e12, 0.0))?;
    }
    stage.add(block(-1e15, 0.0, 1.0, 1.0))?;
    let far = mean_visits(&stage, side, |query, point| drop(query.elements_at(point + DVec2::new(1e12, 0.0))));
    assert!(far <= 2 * near, "{near} {far}");
    Ok(())
}

#[test]
fn a_pick_in_a_huge_outline_scans_few_of_its_edges() {
    let (stage, side) = coastline(100_000);
    stage.topmost_at((side / 2.0, side / 2.0));
    let (before, points) = (visits(), scatter(200, side));
    let hits = points.iter().filter(|&&point| stage.topmost_at(point).is_some()).count();
    assert!((50..190).contains(&hits) && (visits() - before) / 200 < 500, "{hits} {}", visits() - before);
}

#[test]
fn a_near_miss_of_interlocking_outlines_scans_few_pairs_of_edges() {
    let (stage, [a, b]) = interlocking(10_000);
    assert!(!stage.overlaps(a, b));
    let before = visits();
    assert!(!stage.overlaps(a, b));
    assert!((1..10_000 * 100).contains(&(visits() - before)), "{}", visits() - before);
    assert!(stage.distance(a, b).unwrap().distance < 1.0);
}

#[test]
fn mixed_sizes_cost_little_beyond_the_elements_that_are_there() {
    let (stage, side) = all_sizes(20_000);
    let boxes: Vec<_> = stage.children(stage.root()).filter_map(|id| stage.region_bounds(id, None)).collect();
    let there = scatter(200, side).iter().map(|&at| boxes.iter().filter(|it| it.contains(at)).count()).sum::<usize>();
    let (visits, there) = (pick_visits(&stage, side), there as u64 / 200);
    assert!(visits < 40 + 5 * there, "{visits} for {there}");
}

#[test]
fn a_pick_among_long_diagonals_looks_at_few_of_them() {
    let (stage, side) = connectors(4000);
    // One box for each would have 4000 / 9 over the mean point.
    assert!(pick_visits(&stage, side) < 100, "{}", pick_visits(&stage, side));
}

#[test]
fn picks_stay_cheap_while_elements_come_go_and_wander() -> Outcome {
    let mut churn = Churn::new(4000);
    let fresh = pick_visits(&churn.stage, churn.side);
    for round in 0..30 {
        (0..10).for_each(|_| _ = churn.frame(100));
        let stage = &mut churn.stage;
        let wanderers: Vec<_> = stage.children(stage.root()).step_by(if round % 2 == 0 { 1 } else { 50 }).collect();
        for (id, step) in wanderers.into_iter().zip(scatter(4000, 100.0)) {
            stage.edit(id)?.move_by(step - 50.0)?;
        }
        assert!(pick_visits(stage, churn.side) <= 2 * fresh, "round {round}");
    }
    Ok(())
}

#[test]
fn layers_and_subtrees_prune_the_search() -> Outcome {
    let (mut stage, side) = field(20_000);
    let rare = stage.add(block(9.0, 9.0, 9.0, 9.0).layers(Layers::layer(5)))?;
    let (everything, count) = (Rect::from_size((side, side)), Cell::new(0));
    let query = stage.query().count_visits(&count);
    assert_eq!(query.layers(Layers::layer(5)).elements_in(everything), [rare, stage.root()]);
    assert_eq!(query.within(rare).elements_in(everything), [rare]);
    assert_eq!(query.pairs(Layers::layer(5), Layers::layer(6)), []);
    assert_eq!(
        query.layers(Layers::layer(5)).mode(ProbeMode::Contains).elements_in(Rect::from_size((20.0, 20.0))).len(),
        2
    );
    assert!(count.get() < 40, "{}", count.get());
    Ok(())
}

#[test]
fn outlines_that_rounding_has_squashed_together_do_not_test_every_pair_of_edges() -> Outcome {
    let mut stage = Stage::new();
    let far = stage.add(Element::canvas().position((1e90, 1e90)).scale((1e4, 1e4)))?;
    let [a, b] = [0.0, 1.0].map(|x| stage.add_to(far, disc(x, 0.0, 50.0)).unwrap());
    let before = visits();
    // Each has over 20,000 edges at this scale, and all of them are at one point.
    assert!(stage.contact(a, b).is_some());
    assert!(visits() - before < 100_000_000, "{}", visits() - before);
    Ok(())
}
