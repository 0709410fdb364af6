//! Rays, sweeps, contacts and move-and-slide.

use glam::DVec2;
use silverpoint_hit::{Motion, Slide, Stage};
use silverpoint_scene::{Color, Element, ElementId, Layers};

use crate::{Outcome, assert_near, block, disc};

const UP: DVec2 = DVec2::NEG_Y;

/// Tiles whose top is at y = 0, from x = -10 to 390.
fn tiled_floor(stage: &mut Stage) {
    for (x, y) in (-1..39).flat_map(|x| [(x, 0), (x, 1)]) {
        stage.add(block(f64::from(x) * 10.0, f64::from(y) * 10.0, 10.0, 10.0)).unwrap();
    }
}

fn ramp(foot: f64, run: f64, rise: f64) -> Element {
    Element::polygon([(foot, 0.0), (foot + run, -rise), (foot + run, 0.0)]).fill(Color::GRAY)
}

fn position(stage: &Stage, id: ElementId) -> DVec2 {
    stage.element(id).unwrap().position()
}

fn walk(stage: &mut Stage, id: ElementId, by: (f64, f64)) -> Slide {
    stage.move_and_slide(id, Motion::new(by).floor(UP, 50.0).snap(4.0), Layers::ALL).unwrap()
}

#[test]
fn a_ray_meets_things_in_order_and_starts_at_zero_inside_one() -> Outcome {
    let mut stage = Stage::new();
    let [far, near, home] =
        [disc(80.0, 0.0, 5.0), block(40.0, -5.0, 1.0, 10.0), disc(0.0, 0.0, 5.0)].map(|it| stage.add(it).unwrap());
    let impacts = stage.query().cast_ray_all((0.0, 0.0), (100.0, 0.0));
    assert_eq!(impacts.iter().map(|impact| impact.element).collect::<Vec<_>>(), [home, near, far]);
    assert_eq!((impacts[0].t, impacts[1].t), (0.0, 0.4));
    assert_near(impacts[2].point, (75.0, 0.0));
    assert_eq!(stage.query().filter(&|id| id != home).cast_ray((0.0, 0.0), (39.0, 0.0)), None);
    Ok(())
}

#[test]
fn no_speed_tunnels_through_a_hairline() -> Outcome {
    let mut stage = Stage::new();
    let wall = stage.add(block(100.0, -50.0, 1e-3, 100.0))?;
    let bullet = stage.add(block(-1.0, 0.0, 1.0, 1.0))?;
    for speed in [100.0, 1e6, 1e15, 1e300] {
        let impact = stage.query().sweep(bullet, (speed, 0.0)).unwrap();
        assert_eq!((impact.element, impact.normal), (wall, DVec2::NEG_X));
        assert_near((impact.t * speed, impact.point.x), (100.0, 100.0));
        assert_near(stage.query().slide(bullet, (speed, 0.0)).offset(), (100.0, 0.0));
    }
    Ok(())
}

#[test]
fn landing_on_a_seam_or_sinking_into_one_gives_the_normal_of_the_floor() -> Outcome {
    let mut stage = Stage::new();
    let floor = stage.add(Element::canvas())?;
    for x in -20..20 {
        stage.add_to(floor, block(f64::from(x) * 10.0, 0.0, 10.0, 30.0))?;
    }
    let chest = stage.add(block(0.0, -20.0, 10.0, 10.0))?;
    let impact = stage.sweep(chest, (20.0, 20.0), floor).unwrap();
    assert_near(impact.normal * impact.t * 20.0, UP * 10.0);
    stage.edit(chest)?.position((9.5, 3.0))?;
    let contact = stage.contact(chest, floor).unwrap();
    assert_near(contact.normal * contact.depth, (0.0, -13.0));
    assert_near(stage.sweep(chest, (5.0, 0.0), floor).unwrap().normal, UP);
    Ok(())
}

#[test]
fn a_slide_neither_snags_on_seams_nor_sinks() -> Outcome {
    for (body, turn) in
        [(block(0.0, -8.0, 8.0, 8.0), 0.0), (disc(4.0, -4.0, 4.0), 0.0), (block(0.0, -8.0, 8.0, 8.0), 17.0)]
    {
        let mut stage = Stage::new();
        tiled_floor(&mut stage);
        let (hero, root) = (stage.add(body)?, stage.root());
        stage.edit(root)?.rotation_degrees(turn)?;
        let by = stage.local_to_host(root)?.transform_vector2((1.0, 0.7).into());
        for step in 1..=350 {
            stage.move_and_slide(hero, by, Layers::ALL)?;
            assert_near(position(&stage, hero), (step.into(), -8.0));
        }
    }
    Ok(())
}

#[test]
fn what_is_at_rest_stays_exactly_where_it_is() -> Outcome {
    let mut stage = Stage::new();
    tiled_floor(&mut stage);
    stage.add(ramp(100.0, 50.0, 30.0))?;
    stage.add(ramp(300.0, 20.0, 60.0))?;
    stage.add(ramp(300.0, -20.0, 60.0))?;
    for body in [block(35.0, -50.0, 10.0, 10.0), block(120.0, -50.0, 8.0, 8.0), disc(303.0, -70.0, 6.0)] {
        let hero = stage.add(body)?;
        (0..60).for_each(|_| drop(walk(&mut stage, hero, (0.0, 3.0))));
        let rest = position(&stage, hero);
        for _ in 0..200 {
            walk(&mut stage, hero, (0.0, 3.0));
            assert!(position(&stage, hero).abs_diff_eq(rest, 1e-9), "{} left {rest}", position(&stage, hero));
        }
        assert!(stage.query().slide(hero, (0.0, -1.0)).impacts().is_empty());
    }
    Ok(())
}

#[test]
fn a_walker_keeps_its_feet_and_its_speed_over_a_slope_and_a_curved_hill() -> Outcome {
    for body in [block(0.0, -8.0, 8.0, 8.0), disc(4.0, -4.0, 4.0)] {
        let mut stage = Stage::new();
        tiled_floor(&mut stage);
        stage.add(ramp(30.0, 40.0, 30.0))?;
        stage.add(ramp(110.0, -40.0, 30.0))?;
        stage.add(disc(240.0, 80.0, 110.0))?;
        let hero = stage.add(body)?;
        for _ in 0..180 {
            let slide = walk(&mut stage, hero, (2.0, 0.3));
            assert!(slide.floor().is_some() && slide.offset().x > 1.3, "at {}: {slide:?}", position(&stage, hero));
        }
        // The slopes are 20 longer than they are wide, and the hill 15.
        assert!((position(&stage, hero).x - 325.0).abs() < 4.0, "{}", position(&stage, hero));
        assert_near((0.0, position(&stage, hero).y), (0.0, -8.0));
    }
    Ok(())
}

#[test]
fn a_walker_stops_at_a_wall_and_at_a_slope_that_is_too_steep() -> Outcome {
    for obstacle in [block(50.0, -40.0, 10.0, 40.0), ramp(50.0, 10.0, 40.0)] {
        let mut stage = Stage::new();
        tiled_floor(&mut stage);
        stage.add(obstacle)?;
        let hero = stage.add(block(0.0, -8.0, 8.0, 8.0))?;
        for _ in 0..40 {
            assert!(walk(&mut stage, hero, (3.0, 0.3)).floor().is_some());
        }
        assert_near(position(&stage, hero), (42.0, -8.0));
    }
    Ok(())
}

#[test]
fn a_jump_leaves_the_floor_and_a_ceiling_takes_its_upward_speed() -> Outcome {
    let mut stage = Stage::new();
    tiled_floor(&mut stage);
    stage.add(block(0.0, -30.0, 100.0, 10.0))?;
    let hero = stage.add(block(0.0, -8.0, 8.0, 8.0))?;
    assert_eq!(walk(&mut stage, hero, (1.0, -2.0)).floor(), None);
    let slide = walk(&mut stage, hero, (10.0, -20.0));
    assert_eq!((slide.offset(), slide.deflect((10.0, -20.0))), ((10.0, -10.0).into(), (10.0, 0.0).into()));
    Ok(())
}

#[test]
fn a_slide_first_leaves_what_it_is_in_and_moves_rightly_under_any_parent() -> Outcome {
    let mut stage = Stage::new();
    tiled_floor(&mut stage);
    let parent = stage.add(Element::canvas().rotation_degrees(90.0).scale((2.0, 2.0)).position((100.0, 0.0)))?;
    let hero = stage.add_to(parent, block(-3.0, 0.0, 4.0, 4.0))?;
    assert_near(stage.move_and_slide(hero, (30.0, 0.0), Layers::ALL)?.offset(), (30.0, -2.0));
    assert_near(stage.region_bounds(hero, None).unwrap().max, (130.0, 0.0));
    Ok(())
}

#[test]
fn moving_what_a_panel_places_is_an_error() -> Outcome {
    let mut stage = Stage::new();
    let grid = stage.add(Element::grid())?;
    let cell = stage.add_to(grid, block(0.0, 0.0, 4.0, 4.0))?;
    assert!(stage.move_and_slide(cell, (1.0, 0.0), Layers::ALL).unwrap_err().to_string().contains("canvas"));
    Ok(())
}
