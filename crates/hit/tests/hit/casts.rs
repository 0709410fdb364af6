//! Casts of shapes, sweeps that turn, and what can be seen.

use glam::{DAffine2, DVec2};
use silverpoint_hit::{ProbeMode, Stage, Sweep, Touches};
use silverpoint_scene::{Color, Element, Geometry, Layers, Rect};

use crate::world::{World, seeds};
use crate::{Outcome, assert_near, block, disc};

#[test]
fn a_shape_with_no_element_meets_what_an_element_of_that_shape_would() -> Outcome {
    for seed in seeds(6) {
        let mut world = World::new(seed, 300.0);
        (0..40).for_each(|_| _ = world.add());
        for _ in 0..15 {
            let (star, at, by) = (world.star(12.0), world.point(), world.offset(80.0));
            let stage = &mut world.stage;
            let cast = stage.query().cast_shape(&star, DAffine2::from_translation(at));
            let expected = (cast.overlapping(), cast.sweep(by), cast.slide(by));
            assert_eq!(cast.sweep_all(by).first().map(|it| it.t > 0.0), expected.1.map(|it| it.t > 0.0));
            drop(cast);
            let id = stage.add(Element::path(star).position(at).fill(Color::RED))?;
            assert_eq!((stage.overlapping(id), stage.query().sweep(id, by), stage.query().slide(id, by)), expected);
            stage.remove(id)?;
        }
    }
    Ok(())
}

#[test]
fn a_turning_sweep_finds_the_first_pose_that_overlaps() {
    for seed in seeds(6) {
        let mut world = World::new(seed, 300.0);
        (0..25).for_each(|_| _ = world.add());
        for _ in 0..10 {
            let (pivot, by, degrees) = (world.point(), world.offset(40.0), world.between(-200.0, 200.0));
            let (sword, query) = (Geometry::rect(Rect::new(pivot.x + 5.0, pivot.y, 40.0, 1.0)), world.stage.query());
            let pose = |t: f64| {
                let turn = DAffine2::from_angle_translation((degrees * t).to_radians(), pivot + by * t);
                turn * DAffine2::from_translation(-pivot)
            };
            let sampled = (0..=400)
                .map(|step| f64::from(step) / 400.0)
                .find(|&t| !query.cast_shape(&sword, pose(t)).overlapping().is_empty());
            let impact = query.cast_shape(&sword, DAffine2::IDENTITY).sweep(Sweep::new(by).turning(pivot, degrees));
            assert!(sampled.is_none_or(|t| impact.is_some_and(|impact| impact.t <= t)), "seed {seed}");
            if let Some(impact) = impact {
                let on_sword = pose(impact.t).inverse().transform_point2(impact.point);
                assert!(sword.bounds().unwrap().inflated(0.01).contains(on_sword), "seed {seed}");
                assert!(query.radius(0.01).topmost_at(impact.point).is_some(), "seed {seed}");
            }
        }
    }
}

#[test]
fn a_swing_meets_every_thin_enemy_in_its_arc_in_order() -> Outcome {
    let mut stage = Stage::new();
    let enemy = |number: i32| DVec2::from_angle((1.5 + 0.28 * f64::from(number)).to_radians()) * 70.0;
    let enemies: Vec<_> = (0..100).map(enemy).map(|at| stage.add(disc(at.x, at.y, 0.05))).collect::<Result<_, _>>()?;
    let sword = stage.add(block(0.0, -1.0, 80.0, 2.0))?;
    let met = stage.query().cast_element(sword).sweep_all(Sweep::default().turning((0.0, 0.0), 30.0));
    assert_eq!(met.iter().map(|impact| impact.element).collect::<Vec<_>>(), enemies);
    Ok(())
}

#[test]
fn two_moving_things_meet_where_their_ways_cross_at_one_time() -> Outcome {
    let mut stage = Stage::new();
    let (a, b) = (stage.add(block(-101.0, -1.0, 2.0, 2.0))?, stage.add(block(-1.0, -101.0, 2.0, 2.0))?);
    let cast = stage.query().cast_element(a);
    let impact = cast.sweep_against((200.0, 0.0), b, (0.0, 200.0)).unwrap();
    assert!((impact.t - 0.49).abs() < 1e-9);
    assert_near(impact.point, (-1.0, -1.0));
    assert_eq!(cast.sweep_against((200.0, 0.0), b, (0.0, 150.0)), None);
    let round = cast.sweep_against(Sweep::default(), b, Sweep::default().turning((0.0, 0.0), -180.0)).unwrap();
    assert!((0.49..0.5).contains(&round.t));
    Ok(())
}

#[test]
fn a_blocking_sweep_passes_over_what_it_leaves_or_runs_along() -> Outcome {
    let mut stage = Stage::new();
    let (floor, wall) = (stage.add(block(-50.0, 10.0, 200.0, 5.0))?, stage.add(block(60.0, -90.0, 5.0, 100.0))?);
    let hero = stage.add(block(0.0, 0.0, 10.0, 10.0))?;
    let met =
        |touches, sweep: Sweep| stage.query().touches(touches).cast_element(hero).sweep(sweep).map(|it| it.element);
    let roll = Sweep::default().turning((10.0, 10.0), 60.0);
    for (sweep, blocker) in
        [((100.0, 0.0).into(), Some(wall)), ((0.0, -9.0).into(), None), (roll, None), ((0.0, 1.0).into(), Some(floor))]
    {
        assert_eq!((met(Touches::All, sweep), met(Touches::Blocking, sweep)), (Some(floor), blocker));
    }
    Ok(())
}

#[test]
fn only_bodies_leaves_out_parts_and_ancestors() -> Outcome {
    let mut stage = Stage::new();
    let sprite = Element::canvas().layers(Layers::layer(1)).children([block(0.0, 0.0, 9.0, 9.0), disc(5.0, 5.0, 4.0)]);
    let level = stage.add(Element::canvas())?;
    let (sprite, plain) = (stage.add_to(level, sprite)?, stage.add_to(level, block(2.0, 2.0, 5.0, 5.0))?);
    let (query, all) = (stage.query().only_bodies(), Rect::new(-1.0, -1.0, 20.0, 20.0));
    for found in
        [query.elements_at((5.0, 5.0)), query.elements_in(all), query.mode(ProbeMode::Contains).elements_in(all)]
    {
        assert_eq!(found, [plain, sprite]);
    }
    Ok(())
}

#[test]
fn a_point_is_visible_exactly_if_a_ray_reaches_it() {
    let (bounds, mut seen, mut hidden) = (Rect::new(-380.0, -380.0, 760.0, 760.0), 0, 0);
    for seed in seeds(25) {
        let mut world = World::new(seed, 400.0);
        (0..5 + 3 * (seed % 25)).for_each(|_| _ = world.add());
        let eye = if seed % 2 == 0 { world.point() } else { (world.point() / 20.0).round() * 20.0 };
        (0..8).for_each(|x| _ = world.stage.add(block(f64::from(x) * 20.0, 300.0, 20.0, 20.0)));
        let lit = world.stage.query().visible_from(eye, bounds);
        let is_usable = bounds.inflated(-1e-6).contains(eye);
        for _ in 0..400 {
            let point = world.point();
            let around =
                [(0.0, 0.0), (0.05, 0.0), (-0.05, 0.0), (0.0, 0.05), (0.0, -0.05)].map(|by| point + DVec2::from(by));
            let reached = around.map(|at| is_usable && bounds.contains(at) && world.stage.cast_ray(eye, at).is_none());
            if reached.iter().all(|&it| it == reached[0]) {
                assert_eq!(lit.contains(point), reached[0], "seed {seed}, from {eye} to {point}");
                *(if reached[0] { &mut seen } else { &mut hidden }) += 1;
            }
        }
    }
    assert!(seen > 500 && hidden > 500, "{seen} seen and {hidden} hidden");
}
