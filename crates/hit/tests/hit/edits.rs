//! The index against brute force, through random edits.

use std::collections::BTreeSet;

use glam::{DAffine2, DVec2};
use silverpoint_geometry::backend::{covers, gap, overlaps, sweep};
use silverpoint_hit::{ProbeMode, Query, Relation, Stage};
use silverpoint_scene::{ElementId, Layers, Rect, Scene};

use crate::brute_force::{BruteForce, Own};
use crate::world::{World, seeds};
use crate::{Outcome, block};

/// Far below what is promised, and above what clipping in another order can change.
const ROUNDING: f64 = 1e-5;

#[track_caller]
fn assert_same(actual: Option<f64>, expected: Option<f64>, what: &str) {
    let is_same = actual.zip(expected).map_or(actual == expected, |(a, b)| (a - b).abs() < ROUNDING);
    assert!(is_same, "{what}: {actual:?} is not {expected:?}");
}

fn least(values: impl Iterator<Item = f64>) -> Option<f64> {
    values.reduce(f64::min)
}

fn check_picks(
    dice: &mut World,
    query: Query<'_>,
    all: &BruteForce<'_>,
    top: &dyn Fn(Vec<ElementId>) -> Vec<ElementId>,
) {
    for _ in 0..8 {
        // Most random points hit nothing, so some are taken from an area.
        let on_area = dice.rng.choice(&all.areas).and_then(|own| own.placed().bounds()).map(Rect::center);
        let point = on_area.unwrap_or(dice.point()) + dice.offset(5.0);
        let expected = top(all.hits(|area| area.contains_point(point)));
        assert_eq!(query.topmost_at(point), expected.first().copied());
        assert_eq!(query.elements_at(point), expected);
    }
    let (point, radius, rect, end) = (dice.point(), dice.between(0.0, 40.0), dice.rect(), dice.point());
    assert_eq!(
        query.radius(radius).elements_at(point),
        top(all.hits(|area| area.closest_point(point, radius).is_some()))
    );
    assert_eq!(query.elements_in(rect), top(all.hits(|area| area.intersects_rect(rect))));
    assert_eq!(query.mode(ProbeMode::Contains).elements_in(rect), top(all.enclosed(|area| area.is_inside_rect(rect))));

    let lasso = dice.star(dice.side).transformed(DAffine2::from_translation(point));
    let outline = lasso.outline(1.0);
    let probe = outline.placed(DAffine2::IDENTITY);
    assert_eq!(query.elements_in(&lasso), top(all.hits(|area| area.overlaps(&probe))));
    assert_eq!(
        query.mode(ProbeMode::Contains).elements_in(&lasso),
        top(all.enclosed(|area| covers(&[probe], &[*area])))
    );

    let distances =
        all.areas.iter().filter_map(|own| Some(own.placed().closest_point(point, f64::MAX)?.distance(point)));
    assert_same(query.nearest(point).map(|pick| pick.distance), least(distances), "nearest");
    let crossed = || all.areas.iter().filter_map(|own| Some((own.id, own.placed().cast_ray(point, end)?.t)));
    let impacts = query.cast_ray_all(point, end);
    assert_same(query.cast_ray(point, end).map(|impact| impact.t), least(crossed().map(|(_, t)| t)), "ray");
    assert_eq!(query.cast_ray(point, end), impacts.first().copied());
    assert!(impacts.is_sorted_by_key(|impact| impact.t));
    assert_eq!(sorted(impacts.iter().map(|impact| impact.element)), distinct(crossed().map(|(id, _)| id)));
}

fn sorted<T: Ord>(items: impl IntoIterator<Item = T>) -> Vec<T> {
    let mut items: Vec<_> = items.into_iter().collect();
    items.sort();
    items
}

fn distinct<T: Ord>(items: impl IntoIterator<Item = T>) -> Vec<T> {
    BTreeSet::from_iter(items).into_iter().collect()
}

fn body_of(scene: &Scene, own: &Own) -> ElementId {
    let sets_layers = |&id: &ElementId| id != scene.root() && scene.get(id).unwrap().layers().is_some();
    scene.ancestry(own.id).find(sets_layers).unwrap_or(own.id)
}

fn check_pairs(dice: &mut World, stage: &Stage, all: &BruteForce<'_>, id: ElementId) {
    let (touching, first, second) = (all.overlapping_areas(), dice.layers(), dice.layers());
    let unordered = |(a, b): (ElementId, ElementId)| (a.min(b), a.max(b));
    for group in [stage.root(), stage.parent(id).unwrap_or(id)] {
        let child = |own: &Own| stage.ancestry(own.id).find(|&id| stage.parent(id) == Some(group));
        let expected = touching.iter().filter_map(|(a, b)| child(a).zip(child(b))).filter(|(a, b)| a < b);
        assert_eq!(sorted(stage.pairs_among(group).into_iter().map(unordered)), distinct(expected));
    }

    let across = touching.iter().filter(|(a, b)| a.layers.intersects(first) && b.layers.intersects(second));
    let across = distinct(across.map(|(a, b)| (body_of(stage, a), body_of(stage, b))).filter(|(a, b)| a != b));
    let pairs = stage.pairs(first, second);
    assert!(pairs.iter().all(|pair| across.binary_search(pair).is_ok()), "the first of a pair is on the first layers");
    assert_eq!(sorted(pairs.into_iter().map(unordered)), distinct(across.into_iter().map(unordered)));

    let others =
        touching.iter().filter(|(a, b)| all.is_in(a.id, id) && !all.is_in(b.id, id) && b.layers.intersects(first));
    assert_eq!(sorted(stage.query().layers(first).overlapping(id)), distinct(others.map(|(_, b)| body_of(stage, b))));
}

fn check_measures(stage: &Stage, all: &BruteForce<'_>, [a, b]: [ElementId; 2], by: DVec2) {
    let (first, second) = (all.body(a), all.body(b));
    assert_eq!(stage.overlaps(a, b), overlaps(&first, &second));
    let expected = match () {
        () if !overlaps(&first, &second) => Relation::Disjoint,
        () if covers(&first, &second) => Relation::Contains,
        () if covers(&second, &first) => Relation::Inside,
        () => Relation::Intersects,
    };
    assert_eq!(stage.relation(a, b), expected);
    let distance = gap(&first, &second, f64::INFINITY).map(|gap| gap.distance);
    assert_same(stage.distance(a, b).map(|gap| gap.distance), distance, "distance");
    let bounds = first.iter().filter_map(|area| area.bounds()).reduce(Rect::union);
    for side in [|all: Rect| all.min.x, |all: Rect| all.min.y, |all: Rect| all.max.x, |all: Rect| all.max.y] {
        assert_same(stage.region_bounds(a, None).map(side), bounds.map(side), "bounds");
    }
    let others: Vec<_> = all.areas.iter().filter(|own| !all.is_in(own.id, a)).map(Own::placed).collect();
    if !overlaps(&first, &others) {
        let t = sweep(&first, by, &others).map(|impact| impact.t);
        assert_same(stage.query().sweep(a, by).map(|impact| impact.t), t, "sweep");
    }
}

fn check(world: &mut World) {
    let (a, b, by, layers) = (world.any_element(), world.any_element(), world.point(), world.layers());
    let (stage, dice) = (&world.stage, &mut World::new(world.rng.u64(..), world.side));
    let mut all = BruteForce::new(stage);
    check_picks(dice, stage.query(), &all, &|hits| hits);
    check_pairs(dice, stage, &all, a);
    check_measures(stage, &all, [a, b], by);

    let top = if dice.rng.bool() { stage.parent(a).unwrap_or(a) } else { stage.root() };
    let is_below = |id, top| stage.ancestry(id).any(|id| id == top);
    let is_kept = |id| id != b || is_below(top, b);
    all.retain(|own| own.layers.intersects(layers) && is_below(own.id, top) && stage.ancestry(own.id).all(is_kept));
    let from_top = |hits: Vec<ElementId>| hits.into_iter().filter(|&id| is_below(id, top)).collect();
    check_picks(dice, stage.query().within(top).layers(layers).filter(&is_kept), &all, &from_top);
}

/// Says which seed failed.
struct Seed(u64);

impl Drop for Seed {
    fn drop(&mut self) {
        if std::thread::panicking() {
            eprintln!("with seed {}", self.0);
        }
    }
}

#[test]
fn every_query_equals_brute_force_through_edits_of_every_kind() {
    for seed in seeds(30) {
        let _report = Seed(seed);
        let mut world = World::new(seed, 120.0);
        (0..25).for_each(|_| _ = world.add());
        let root = world.stage.root();
        world.stage.enable_undo(root).unwrap();
        for _ in 0..25 {
            check(&mut world);
            for _ in 0..world.rng.u32(1..12) {
                world.edit();
                world.stage.end_undo_step();
            }
        }
    }
}

#[test]
fn a_crowded_group_equals_brute_force_through_nudges_mass_moves_and_churn() {
    for seed in seeds(3) {
        let (_report, mut world) = (Seed(seed), World::new(seed, 900.0));
        (0..500).for_each(|_| _ = world.add());
        (0..40).for_each(|_| _ = world.add_connector());
        for round in 0..16 {
            check(&mut world);
            match round % 4 {
                0 => world.move_all(if round % 8 == 0 { 3.0 } else { 200.0 }),
                1 => (0..6).for_each(|_| _ = world.add_connector()),
                _ => (0..150).for_each(|_| {
                    world.edit();
                    world.stage.topmost_at((0.0, 0.0));
                }),
            }
        }
    }
}

#[test]
fn the_order_of_pairs_does_not_depend_on_when_the_index_caught_up() {
    let play = |is_asked_often: bool| {
        let mut world = World::new(7, 300.0);
        (0..200).for_each(|_| _ = world.add());
        for _ in 0..300 {
            world.edit();
            is_asked_often.then(|| world.stage.topmost_at((0.0, 0.0)));
        }
        (world.stage.pairs_among(world.stage.root()), world.stage.pairs(Layers::ALL, Layers::POINTER))
    };
    let often = play(true);
    assert!(often.0.len() > 20 && often.1.len() > 20);
    assert_eq!(often, play(false));
}

#[test]
fn an_index_that_has_fallen_far_behind_starts_again() -> Outcome {
    let mut stage = Stage::new();
    let mut id = stage.add(block(0.0, 0.0, 1.0, 1.0))?;
    assert_eq!(stage.topmost_at((0.5, 0.5)), Some(id));
    for x in 1..=5000 {
        stage.remove(id)?;
        id = stage.add(block(x.into(), 0.0, 1.0, 1.0))?;
    }
    assert_eq!(stage.elements_in(Rect::new(0.0, 0.0, 1e4, 1.0)), [id, stage.root()]);
    Ok(())
}

#[test]
fn a_stage_follows_a_scene_that_is_swapped_in_or_gets_a_new_root() -> Outcome {
    let (mut stage, mut other) = (Stage::new(), Scene::new());
    let (left, _) = (stage.add(block(0.0, 0.0, 5.0, 5.0))?, other.add(block(90.0, 0.0, 5.0, 5.0))?);
    let right = other.add(block(10.0, 0.0, 5.0, 5.0))?;
    let both = |stage: &Stage| [stage.topmost_at((1.0, 1.0)), stage.topmost_at((11.0, 1.0))];
    assert_eq!(both(&stage), [Some(left), None]);
    std::mem::swap(&mut *stage, &mut other);
    assert_eq!(both(&stage), [None, Some(right)]);
    let root = stage.set_root(block(0.0, 0.0, 20.0, 20.0))?;
    assert_eq!(both(&stage), [Some(root); 2]);
    assert_eq!(both(&Stage::from(stage.into_scene())), [Some(root); 2]);
    Ok(())
}

#[test]
fn many_threads_can_be_the_first_to_ask_after_an_edit() {
    let mut world = World::new(1, 200.0);
    for _ in 0..20 {
        (0..10).for_each(|_| _ = world.add());
        let (rect, stage) = (world.rect(), &world.stage);
        let expected = BruteForce::new(stage).hits(|area| area.intersects_rect(rect));
        std::thread::scope(|scope| {
            (0..4).for_each(|_| drop(scope.spawn(|| assert_eq!(stage.elements_in(rect), expected))))
        });
    }
}

#[test]
fn a_panel_that_is_reordered_and_emptied_between_two_queries_is_gone() -> crate::Outcome {
    let mut stage = silverpoint_hit::Stage::new();
    let panel = silverpoint_scene::Element::stack_panel().fill(silverpoint_scene::Color::RED);
    let panel = stage.add(panel.child(crate::block(0.0, 0.0, 9.0, 9.0)))?;
    stage.add(crate::block(50.0, 0.0, 9.0, 9.0))?;
    assert!(stage.topmost_at((5.0, 5.0)).is_some());
    stage.bring_to_front(panel)?;
    stage.clear(panel)?;
    assert_eq!(stage.topmost_at((5.0, 5.0)), None);
    Ok(())
}
