//! What ties the queries to each other, on random pairs of concave, curved, holed, clipped and grouped things.

use glam::{DAffine2, DVec2};
use silverpoint_hit::{Relation, Stage};
use silverpoint_scene::{Element, ElementId};

use crate::world::{World, seeds};

struct Two {
    world: World,
    seed: u64,
    both: ElementId,
    a: ElementId,
    b: ElementId,
}

fn cases() -> impl Iterator<Item = Two> {
    seeds(400).map(|seed| {
        let mut world = World::new(seed, 25.0);
        let both = world.stage.add(Element::canvas()).unwrap();
        let [a, b] = [(); 2].map(|()| {
            let sprite = world.sprite().position(world.point());
            world.stage.add_to(both, sprite).unwrap()
        });
        Two { world, seed, both, a, b }
    })
}

fn shift(stage: &mut Stage, id: ElementId, by: DVec2) {
    stage.edit(id).and_then(|edit| edit.move_by(by)).unwrap();
}

#[test]
fn distance_is_zero_exactly_where_two_overlap_and_its_ends_are_on_them() {
    let mut counts = [0; 2];
    for Two { world: World { stage, .. }, seed, a, b, .. } in cases() {
        let overlaps = stage.overlaps(a, b);
        assert_eq!((stage.contact(a, b).is_some(), stage.overlaps(b, a)), (overlaps, overlaps), "seed {seed}");
        assert_eq!(stage.relation(a, b) != Relation::Disjoint, overlaps, "seed {seed}");
        assert_eq!(stage.intersection(a, b).area() > 0.0, overlaps, "seed {seed}");
        let Some(gap) = stage.distance(a, b) else { continue };
        assert_eq!(gap.distance == 0.0, overlaps, "seed {seed}");
        assert!((gap.on_a.distance(gap.on_b) - gap.distance).abs() < 1e-9, "seed {seed}");
        for (id, end) in [(a, gap.on_a), (b, gap.on_b)] {
            assert!(stage.query().within(id).radius(1e-6).topmost_at(end).is_some(), "seed {seed}");
        }
        counts[usize::from(overlaps)] += 1;
    }
    assert!(counts.iter().all(|&count| count > 50), "{counts:?}");
}

#[test]
fn a_sweep_ends_in_touch_and_touches_nowhere_before() {
    let mut impacts = 0;
    for Two { mut world, seed, a, b, .. } in cases() {
        let by = world.offset(1.0).normalize() * 400.0;
        let stage = &mut world.stage;
        shift(stage, a, -by / 2.0);
        let impact = stage.sweep(a, by, b);
        assert_eq!(stage.query().sweep(a, by), impact, "seed {seed}");
        let way = by * impact.map_or(1.0, |impact| impact.t);
        for _ in 0..50 {
            assert!(!stage.overlaps(a, b) || way == DVec2::ZERO, "seed {seed}");
            shift(stage, a, way / 50.0);
        }
        if let Some(impact) = impact.filter(|impact| impact.t > 0.0) {
            assert!(stage.distance(a, b).unwrap().distance < 1e-5, "seed {seed}");
            assert!(stage.intersection(a, b).area() < 1e-4, "seed {seed}");
            assert!(impact.normal.is_normalized() && impact.normal.dot(by) < 0.0, "seed {seed}");
            assert!([a, b].iter().all(|&id| stage.query().within(id).radius(1e-4).topmost_at(impact.point).is_some()));
            impacts += 1;
        }
    }
    assert!(impacts > 150, "{impacts}");
}

#[test]
fn moving_by_the_depth_of_a_contact_separates_and_nine_tenths_of_it_does_not() {
    let mut contacts = 0;
    for Two { world: World { mut stage, .. }, seed, a, b, .. } in cases() {
        let Some(contact) = stage.contact(a, b) else { continue };
        shift(&mut stage, a, contact.normal * contact.depth * 0.9);
        assert!(stage.intersection(a, b).area() > 0.0, "seed {seed}");
        shift(&mut stage, a, contact.normal * contact.depth * 0.1);
        assert!(stage.intersection(a, b).area() < 1e-4, "seed {seed}");
        assert!(stage.distance(a, b).unwrap().distance < 1e-5, "seed {seed}");
        contacts += 1;
    }
    assert!(contacts > 80, "{contacts}");
}

#[test]
fn answers_are_the_same_after_both_are_moved_turned_or_mirrored_together() {
    for Two { mut world, seed, both, a, b } in cases() {
        let mirror = DVec2::new(if world.rng.bool() { -1.0 } else { 1.0 }, 1.0);
        let together = DAffine2::from_scale_angle_translation(mirror, world.between(0.0, 7.0), world.offset(1e6));
        let (by, stage) = (world.offset(80.0), &mut world.stage);
        let ask = |stage: &Stage, by| {
            let (distance, t) = (stage.distance(a, b).map(|gap| gap.distance), stage.sweep(a, by, b).map(|hit| hit.t));
            (stage.relation(a, b), [distance, t, Some(stage.intersection(a, b).area())])
        };
        let (relation, numbers) = ask(stage, by);
        stage.edit(both).and_then(|edit| edit.transform(together)).unwrap();
        let (new_relation, new_numbers) = ask(stage, together.transform_vector2(by));
        assert_eq!(relation, new_relation, "seed {seed}");
        for (old, new) in numbers.into_iter().zip(new_numbers) {
            assert!(
                old.zip(new).map_or(old == new, |(old, new)| (old - new).abs() < 0.01),
                "seed {seed}: {old:?} {new:?}"
            );
        }
    }
}

#[test]
fn a_slide_through_clutter_never_ends_inside_anything_or_goes_further_than_asked() {
    for seed in seeds(25) {
        let mut world = World::new(seed, 150.0);
        (0..40).for_each(|_| _ = world.add());
        let sprite = world.shape();
        let mover = world.stage.add(sprite).unwrap();
        while world.stage.move_and_slide(mover, DVec2::ZERO, silverpoint_scene::Layers::ALL).unwrap().is_crushed() {
            let elsewhere = world.point();
            world.stage.edit(mover).unwrap().position(elsewhere).unwrap();
        }
        for step in 0..20 {
            let by = world.offset(60.0) - world.stage.element(mover).unwrap().position() * 0.2;
            let stage = &mut world.stage;
            let slide = stage.move_and_slide(mover, by, silverpoint_scene::Layers::ALL).unwrap();
            assert!(slide.offset().length() <= by.length() + 1e-6, "seed {seed} step {step}");
            for other in stage.overlapping(mover) {
                assert!(stage.intersection(mover, other).area() < 1e-4, "seed {seed} step {step}");
            }
        }
    }
}
