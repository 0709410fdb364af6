//! Characters, and the floors of slides.

use glam::DVec2;
use silverpoint_hit::{Character, Motion, Stage};
use silverpoint_scene::{Color, Element, ElementId, Geometry, Layers, SceneError, TileSet};

use crate::world::seeds;
use crate::{Outcome, assert_near, block};

const SOLID: Layers = Layers::layer(1);
const LEDGES: Layers = Layers::layer(2);
const STEP: f64 = 1.0 / 60.0;

struct Game {
    stage: Stage,
    hero: Character,
}

/// Bodies 10 wide and 20 high, with the origin between their feet.
fn bodies() -> [Element; 2] {
    [0.0, 5.0].map(|radius| Element::canvas().child(block(-5.0, -20.0, 10.0, 20.0).corner_radius(radius)))
}

fn solid(corners: impl IntoIterator<Item = (f64, f64)>) -> Element {
    Element::polygon(corners).fill(Color::GRAY).layers(SOLID)
}

fn ground() -> Element {
    block(-2000.0, 0.0, 4000.0, 50.0).layers(SOLID)
}

/// A slope that rises to the right from x = 20.
fn slope(degrees: f64) -> Element {
    let top = DVec2::new(20.0, 0.0) + DVec2::from_angle(-degrees.to_radians()) * 3000.0;
    solid([(20.0, 0.0), top.into(), (top.x, 0.0)])
}

impl Game {
    fn new(body: Element, level: impl IntoIterator<Item = Element>) -> Result<Self, SceneError> {
        let mut stage = Stage::new();
        level.into_iter().try_for_each(|element| stage.add(element).map(drop))?;
        let hero = Character::new(stage.add(body)?, SOLID).one_way(LEDGES).gravity(900.0).steepest_degrees(50.0);
        Ok(Self { stage, hero })
    }

    fn feet(&self) -> DVec2 {
        self.stage.element(self.hero.id()).unwrap().position()
    }

    fn element(&self, index: usize) -> ElementId {
        self.stage.children(self.stage.root()).nth(index).unwrap()
    }

    /// Returns the greatest height on the way.
    fn walk(&mut self, speed: f64, steps: usize) -> Result<f64, SceneError> {
        (0..steps).try_fold(f64::MIN, |highest, _| {
            self.hero.walk(speed);
            self.hero.step(&mut self.stage, STEP)?;
            Ok(highest.max(-self.feet().y))
        })
    }
}

#[test]
fn a_steep_slope_is_not_climbed_by_walking_jumping_or_falling_and_holds_nobody() -> Outcome {
    for (body, degrees) in bodies().into_iter().flat_map(|body| [55.0, 65.0, 85.0].map(|it| (body.clone(), it))) {
        let mut game = Game::new(body, [ground(), slope(degrees)])?;
        game.hero = game.hero.step_height(4.0);
        assert!(game.walk(600.0, 60)? < 0.02 && game.hero.floor().is_some() && game.hero.wall().is_some(), "{degrees}");
        game.hero.jump(300.0);
        let highest = game.walk(600.0, 240)?;
        assert!((45.0..=50.0).contains(&highest) && game.feet().y > -0.02, "{degrees}: {highest}, {}", game.feet());
    }
    Ok(())
}

#[test]
fn the_speed_along_a_floor_is_the_same_uphill_and_down() -> Outcome {
    for body in bodies() {
        let mut game = Game::new(body.position((500.0, -500.0)), [slope(45.0)])?;
        game.walk(0.0, 60)?;
        for speed in [120.0, -120.0] {
            let before = game.feet();
            game.walk(speed, 30)?;
            assert!((game.feet().distance(before) - 60.0).abs() < 0.1 && game.hero.seconds_in_air() == 0.0);
            let motion = Motion::new((speed / 60.0, 0.25)).floor((0.0, -1.0), 50.0).snap(4.0);
            assert!((game.stage.query().slide(game.hero.id(), motion).offset().length() - 2.0).abs() < 0.02);
        }
    }
    Ok(())
}

#[test]
fn a_jump_that_is_flatter_than_the_slope_lands_on_it() -> Outcome {
    let mut game = Game::new(bodies()[0].clone(), [ground(), slope(45.0)])?;
    game.walk(0.0, 2)?;
    game.hero.jump(200.0);
    game.walk(600.0, 6)?;
    assert!(game.hero.floor().is_some() && game.hero.velocity().y == 0.0);
    Ok(())
}

#[test]
fn a_notch_between_two_steep_sides_or_a_side_and_a_wall_is_a_floor() -> Outcome {
    let side = solid([(-100.0, -173.0), (0.0, 0.0), (-100.0, 0.0)]);
    for other in [solid([(100.0, -173.0), (0.0, 0.0), (100.0, 0.0)]), block(0.0, -200.0, 20.0, 200.0).layers(SOLID)] {
        for body in bodies() {
            let mut game = Game::new(body.position((-20.0, -80.0)), [side.clone(), other.clone()])?;
            game.walk(0.0, 180)?;
            assert_eq!(game.hero.floor().map(|floor| floor.normal), Some(DVec2::NEG_Y));
        }
    }
    Ok(())
}

#[test]
fn steps_and_a_slope_of_pixels_are_walked_unless_they_are_too_high_or_too_steep() -> Outcome {
    for (run, rise, is_walked) in [(1.0, 1.0, true), (12.0, 3.5, true), (1.0, 3.0, false), (30.0, 7.0, false)] {
        for body in bodies() {
            let stair = |step: i32| [step, step + 1].map(|up| (20.0 + f64::from(step) * run, -f64::from(up) * rise));
            let stairs = solid((0..300).flat_map(stair).chain([(20.0 + 300.0 * run, 0.0)]));
            let mut game = Game::new(body, [ground(), stairs])?;
            game.hero = game.hero.step_height(4.0);
            let highest = game.walk(60.0, 120)?;
            assert!(if is_walked { highest > 20.0 } else { highest < 4.0 }, "{rise} in {run}: {highest}");
        }
    }
    Ok(())
}

#[test]
fn a_one_way_platform_is_jumped_through_stood_on_and_dropped_from() -> Outcome {
    for body in bodies() {
        let mut game = Game::new(body, [ground(), block(-50.0, -30.0, 100.0, 15.0).layers(LEDGES)])?;
        game.walk(30.0, 10)?;
        game.hero.jump(300.0);
        game.walk(0.0, 60)?;
        assert_near(game.feet(), (5.0, -30.0));
        game.hero.drop_through();
        game.walk(0.0, 60)?;
        assert_near(game.feet(), (5.0, 0.0));
    }
    Ok(())
}

#[test]
fn a_rising_one_way_platform_picks_up_a_falling_character() -> Outcome {
    let mut game =
        Game::new(bodies()[0].clone().position((0.0, -40.0)), [block(-50.0, 0.0, 100.0, 2.0).layers(LEDGES)])?;
    for _ in 0..30 {
        let lift = game.element(0);
        game.stage.edit(lift)?.move_by((0.0, -7.0))?;
        game.walk(0.0, 1)?;
    }
    assert_near(game.feet(), (0.0, -210.0));
    Ok(())
}

#[test]
fn a_platform_is_ridden_however_fast_it_moves_or_turns() -> Outcome {
    for (body, by) in bodies().into_iter().zip([(300.0, -500.0), (-40.0, 900.0)]) {
        let mut game = Game::new(
            body.position((20.0, 0.0)),
            [Element::canvas().child(block(-50.0, 0.0, 100.0, 2.0)).layers(SOLID)],
        )?;
        let lift = game.element(0);
        game.walk(0.0, 2)?;
        for degrees in [0.0, 0.0, 30.0, -30.0, 20.0, 0.0] {
            game.stage.edit(lift)?.move_by(by)?.rotation_degrees(degrees)?;
            game.walk(0.0, 1)?;
            let feet = game.stage.host_to_local(lift)?.transform_point2(game.feet());
            assert!(game.hero.floor().is_some() && (feet - DVec2::X * 20.0).length() < 6.0, "{degrees}: {feet}");
        }
    }
    Ok(())
}

#[test]
fn a_piston_pushes_and_then_crushes_and_never_puts_anybody_through_a_wall() -> Outcome {
    for (body, speed) in bodies().into_iter().flat_map(|body| [1.0, 4.0].map(|it| (body.clone(), it))) {
        let walls = [block(-60.0, -400.0, 50.0, 400.0), block(30.0, -400.0, 2.0, 400.0)].map(|it| it.layers(SOLID));
        let mut game = Game::new(body, walls.into_iter().chain([ground()]))?;
        for _ in 0..(42.0 / speed) as usize {
            let piston = game.element(0);
            game.stage.edit(piston)?.move_by((speed, 0.0))?;
            game.walk(0.0, 1)?;
            assert!(game.feet().x <= 25.01 && game.feet().y.abs() < 0.01, "{}", game.feet());
        }
        assert!(game.hero.is_crushed() && game.feet().x > 20.0);
    }
    Ok(())
}

#[test]
fn a_lift_crushes_against_a_ceiling_at_any_speed() -> Outcome {
    for speed in [3.0, 500.0] {
        let mut game = Game::new(
            bodies()[0].clone(),
            [block(-9.0, 0.0, 18.0, 2.0), block(-900.0, -50.0, 1800.0, 2.0)].map(|it| it.layers(SOLID)),
        )?;
        game.walk(0.0, 2)?;
        while !game.hero.is_crushed() {
            let lift = game.element(0);
            assert!(game.stage.element(lift)?.position().y > -48.0, "it passed");
            game.stage.edit(lift)?.move_by((0.0, -speed))?;
            assert!(game.walk(0.0, 1)? <= 28.01);
        }
    }
    Ok(())
}

#[test]
fn a_sword_on_another_layer_and_what_a_filter_refuses_are_no_part_of_the_move() -> Outcome {
    let armed = bodies()[0].clone().child(block(0.0, -10.0, 3.0, 40.0).layers(Layers::layer(5)));
    let mut game = Game::new(armed, [ground(), block(20.0, -50.0, 5.0, 50.0).layers(SOLID).name("door")])?;
    for _ in 0..60 {
        game.hero.walk(60.0);
        game.hero.step_filtered(&mut game.stage, STEP, &|scene, id| scene.find("door") != Some(id))?;
    }
    assert_near(game.feet(), (60.0, 0.0));
    Ok(())
}

#[test]
fn a_bad_number_is_named_and_changes_nothing() -> Outcome {
    let mut game = Game::new(bodies()[0].clone(), [ground()])?;
    for (mut hero, seconds, cause) in [
        (game.hero.clone(), f64::NAN, "seconds"),
        (game.hero.clone().up((0.0, 0.0)), STEP, "up"),
        (game.hero.clone().gravity(f64::INFINITY), STEP, "gravity"),
        (game.hero.clone().steepest_degrees(90.0), STEP, "steepest_degrees"),
        (game.hero.clone().world(game.element(0)), STEP, "world"),
    ] {
        assert!(hero.step(&mut game.stage, seconds).unwrap_err().to_string().starts_with(cause));
        assert_eq!((game.feet(), hero.velocity()), (DVec2::ZERO, DVec2::ZERO));
    }
    Ok(())
}

/// A room of 320 × 192 with thin walls, full of tiles and curves.
fn random_level(rng: &mut fastrand::Rng) -> Result<Vec<Element>, SceneError> {
    let corners = [
        [(0.0, 16.0), (16.0, 0.0), (16.0, 16.0)],
        [(0.0, 0.0), (8.0, 16.0), (0.0, 16.0)],
        [(0.0, 0.0), (16.0, 0.0), (16.0, 16.0)],
    ];
    let slopes = corners.map(|corners| Element::polygon(corners).fill(Color::GRAY));
    let tiles = TileSet::new(
        (16.0, 16.0),
        slopes.into_iter().chain([block(0.0, 0.0, 16.0, 16.0), block(0.0, 13.0, 16.0, 3.0)]),
    )?;
    let mut cell = |row| (row > 3 && rng.u8(..7) == 0).then(|| rng.usize(..5));
    let rows: Vec<Vec<_>> = (0..12).map(|row| (0..20).map(|_| cell(row)).collect()).collect();
    let mut level = vec![
        tiles.map(rows)?.layers(SOLID),
        Element::rectangle(324.0, 400.0)
            .position((-2.0, -206.0))
            .stroke(Color::GRAY)
            .stroke_thickness(2.0)
            .layers(SOLID),
    ];
    for _ in 0..3 {
        let hill = Geometry::ellipse((rng.f64() * 320.0, 192.0), (10.0 + rng.f64() * 50.0, 10.0 + rng.f64() * 50.0));
        level.push(Element::path(hill).fill(Color::GRAY).layers(SOLID));
    }
    Ok(level)
}

#[test]
fn on_random_levels_a_character_stays_out_of_walls_below_its_jump_and_never_rests_without_a_floor() -> Outcome {
    for seed in seeds(24) {
        let mut rng = fastrand::Rng::with_seed(seed);
        let lift = block(0.0, 60.0, 40.0, 4.0).layers([SOLID, LEDGES][seed as usize / 2 % 2]);
        let level = [lift].into_iter().chain(random_level(&mut rng)?);
        let mut game = Game::new(bodies()[seed as usize % 2].clone().position((160.0, 30.0)), level)?;
        game.hero = game.hero.step_height(4.0);
        let (mut speed, mut ceiling, mut still) = (0.0, 30.0, 0);
        for step in 0..900 {
            let (lift, before) = (game.element(0), game.feet());
            game.stage.edit(lift)?.position((
                140.0 + 90.0 * (f64::from(step) * 0.02).sin(),
                60.0 + 12.0 * (f64::from(step) * 0.03).sin(),
            ))?;
            if rng.u8(..25) == 0 {
                speed = [0.0, 60.0, 200.0, 700.0][rng.usize(..4)] * if rng.bool() { 1.0 } else { -1.0 };
            }
            if game.hero.floor().is_some() && rng.u8(..20) == 0 {
                game.hero.jump(300.0);
            }
            game.walk(speed, 1)?;
            let (feet, place) = (game.feet(), format!("seed {seed}, step {step}, from {before} to {}", game.feet()));
            assert!((4.99..=315.01).contains(&feet.x) && feet.y < 192.01, "{place}");
            if game.hero.is_crushed() {
                assert!(game.stage.distance(game.hero.id(), lift).is_some_and(|gap| gap.distance == 0.0), "{place}");
                continue;
            }
            for other in game.stage.query().layers(SOLID).overlapping(game.hero.id()) {
                assert!(game.stage.contact(game.hero.id(), other).is_none_or(|it| it.depth < 0.01), "{place}");
            }
            // A walk over a crest leaves its floor a step's length higher, and a rising lift throws a little.
            if game.hero.floor().is_some()
                || game.hero.impacts().iter().any(|it| it.normal.y < -0.64 || it.element == lift)
            {
                ceiling = feet.y - 50.0 - 12.0;
            }
            assert!(feet.y >= ceiling, "{place}");
            still = if game.hero.floor().is_none() && feet.distance(before) < 1e-6 { still + 1 } else { 0 };
            assert!(still < 5, "{place}: {:?}", game.hero.impacts());
        }
    }
    Ok(())
}
