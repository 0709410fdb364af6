//! A world gives the same bits under any camera, and after a rollback.

use std::fmt::Write;

use glam::DVec2;
use silverpoint_hit::{Character, Stage};
use silverpoint_scene::{Animation, Channel, Easing, Element, ElementId, Geometry, Layers, Rect, SceneError};

use crate::world::{World, seeds};
use crate::{Outcome, block};

/// What many queries answer in a canvas, with its elements numbered in the order of the document.
fn answers(stage: &Stage, canvas: ElementId, seed: u64) -> String {
    let (mut random, mut text) = (World::new(seed, 300.0), String::new());
    let (all, query): (Vec<_>, _) = (stage.subtree(canvas).collect(), stage.query().in_space(canvas));
    let number = |id| all.iter().position(|&other| other == id);
    for pairs in [query.pairs(Layers::ALL, Layers::ALL), query.pairs_among(canvas)] {
        _ = writeln!(text, "{:?}", pairs.iter().map(|&(a, b)| (number(a), number(b))).collect::<Vec<_>>());
    }
    for _ in 0..12 {
        let (from, by, [a, b]) =
            (random.point(), random.offset(90.0), [(); 2].map(|()| all[random.rng.usize(..all.len())]));
        let impacts = [query.cast_ray(from, from + by), query.sweep(a, by)];
        let found = query.elements_in(Rect::from_corners(from, from + by));
        _ = writeln!(text, "{:?}", impacts.map(|it| it.map(|it| (number(it.element), it.t, it.point, it.normal))));
        _ = writeln!(text, "{:?} {:?}", found.into_iter().map(number).collect::<Vec<_>>(), query.slide(a, by).offset());
        _ = writeln!(
            text,
            "{:?} {:?} {:?}",
            query.distance(a, b),
            query.overlaps(a, b),
            query.nearest(from).map(|it| it.point)
        );
    }
    text
}

#[track_caller]
fn assert_same(a: &str, b: &str, place: &str) {
    assert_eq!(a.lines().zip(b.lines()).find(|(a, b)| a != b), None, "{place}");
}

#[test]
fn a_client_under_a_camera_gets_the_bits_and_the_order_that_a_server_does() -> Outcome {
    for seed in seeds(5) {
        let mut random = World::new(seed, 300.0);
        let mut level: Vec<_> = (0..40).map(|_| random.sprite().position(random.point())).collect();
        level.iter_mut().for_each(|it| *it = it.clone().layers(Layers::layer(1)));
        let (mut server, mut client) = (Stage::new(), Stage::new());
        let litter: Vec<_> = (0..200).map(|_| client.add(block(0.0, 0.0, 300.0, 300.0))).collect::<Result<_, _>>()?;
        litter.into_iter().skip(1).try_for_each(|id| client.remove(id))?;
        let camera = client.add(Element::canvas().clip(Geometry::ellipse((0.0, 0.0), (50.0, 50.0))))?;
        let world = Element::canvas().children(level).child(block(150.0, -30.0, 8.0, 12.0).corner_radius(3.0));
        let worlds = [server.add(world.clone())?, client.add_to(camera, world)?];
        let mut heroes = [(&server, worlds[0]), (&client, worlds[1])]
            .map(|(it, world)| Character::new(it.children(world).last().unwrap(), Layers::ALL));
        for step in 0..60 {
            client.edit(camera)?.position(random.offset(1e5))?.rotation_degrees(random.between(0.0, 360.0))?;
            client.edit(worlds[1])?.scale(DVec2::splat(random.between(0.01, 30.0)))?;
            let mut places = Vec::new();
            for (hero, stage) in heroes.iter_mut().zip([&mut server, &mut client]) {
                hero.walk(70.0);
                hero.step(stage, 0.02)?;
                places.push(stage.element(hero.id())?.position());
            }
            assert_eq!(places[0], places[1], "seed {seed}, step {step}");
        }
        assert_same(&answers(&server, worlds[0], seed), &answers(&client, worlds[1], seed), &format!("seed {seed}"));
        assert_eq!(client.query().in_space(worlds[1]).distance(camera, worlds[1]), None);
    }
    Ok(())
}

fn frame(world: &mut World, seed: u64) -> Result<(), SceneError> {
    world.rng = fastrand::Rng::with_seed(seed);
    (0..4).for_each(|_| world.edit());
    let id = world.any_element();
    world.stage.animate(id, Animation::new(Channel::Left).by(30.0).seconds(0.1).easing(Easing::SMOOTH))?;
    world.stage.advance(0.02);
    Ok(())
}

#[test]
fn rolling_back_and_replaying_gives_the_bits_and_ids_of_never_having_done_so() -> Outcome {
    for seed in seeds(5) {
        let [mut straight, mut rolled] = [(); 2].map(|()| World::new(seed, 300.0));
        for world in [&mut straight, &mut rolled] {
            (0..40).for_each(|_| _ = world.add());
        }
        for start in (0..40).step_by(8).map(|frame| 1000 * seed + frame) {
            let snapshot = rolled.stage.snapshot();
            for guess in 0..8 {
                frame(&mut rolled, u64::MAX - start - guess)?;
                rolled.stage.snapshot();
                rolled.stage.pairs(Layers::ALL, Layers::ALL);
            }
            rolled.stage.restore(&snapshot)?;
            let root = rolled.stage.root();
            assert_same(
                &answers(&rolled.stage, root, start),
                &answers(&straight.stage, straight.stage.root(), start),
                &format!("frame {start}"),
            );
            for world in [&mut straight, &mut rolled] {
                (start..start + 8).try_for_each(|seed| frame(world, seed))?;
            }
            assert!(rolled.stage.subtree(root).eq(straight.stage.subtree(straight.stage.root())), "frame {start}");
        }
    }
    Ok(())
}
