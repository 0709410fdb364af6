//! Characters that run to and fro and jump, with the same orders for both.

use rapier2d_f64::control::{CharacterLength, KinematicCharacterController};
use rapier2d_f64::math::{Pose, Vector};
use rapier2d_f64::pipeline::PhysicsWorld;
use rapier2d_f64::prelude::{ColliderBuilder, SharedShape};
use silverpoint_geometry::{DVec2, Geometry, Rect};
use silverpoint_hit::{Character, Stage};
use silverpoint_scene::{Color, Element, Layers, TileSet};
use turns::{Result, cpu_ns};

const SOLID: Layers = Layers::layer(1);
const TILE: f64 = 16.0;
const HALF_SIZE: DVec2 = DVec2::new(6.0, 11.0);
const SLOPES: [[(f64, f64); 3]; 2] =
    [[(0.0, TILE), (TILE, 0.0), (TILE, TILE)], [(0.0, 0.0), (TILE, TILE), (0.0, TILE)]];
const CHARACTERS: usize = 50;
const STEPS: usize = 400;
const SECONDS: f64 = 1.0 / 60.0;
const GRAVITY: f64 = 900.0;
const STEEPEST_DEGREES: f64 = 50.0;

struct Level {
    ours: Element,
    theirs: PhysicsWorld,
}

pub fn vector(point: impl Into<DVec2>) -> Vector {
    let point = point.into();
    Vector::new(point.x, point.y)
}

/// 200 × 100 cells, solid below a skyline of flats and slopes.
fn tile_level() -> Result<Level> {
    let (mut rng, mut top, mut theirs) = (fastrand::Rng::with_seed(1), 30, PhysicsWorld::new());
    let mut rows = vec![vec![None; 200]; 100];
    for column in 0..200 {
        let slope = rng.usize(..5);
        top -= usize::from(slope == 0);
        for (row, cells) in rows.iter_mut().enumerate().skip(top) {
            let (number, corner) =
                (if row == top { slope.min(2) } else { 2 }, DVec2::new(column as f64, row as f64) * TILE);
            let collider = match SLOPES.get(number) {
                Some(&[a, b, c]) => {
                    ColliderBuilder::triangle(vector(a), vector(b), vector(c)).translation(vector(corner))
                }
                None => ColliderBuilder::cuboid(TILE / 2.0, TILE / 2.0).translation(vector(corner + TILE / 2.0)),
            };
            theirs.insert_collider(collider, None);
            cells[column] = Some(number);
        }
        top += usize::from(slope == 1);
    }
    let tiles = SLOPES.map(Element::polygon).into_iter().chain([Element::rectangle(TILE, TILE)]);
    Ok(Level { ours: TileSet::new((TILE, TILE), tiles.map(|tile| tile.fill(Color::GRAY)))?.map(rows)?, theirs })
}

/// Hills of cubic curves. Rapier gets the polyline that follows them as closely as silverpoint does.
fn curved_level() -> Level {
    let (mut rng, mut hills, mut last) = (fastrand::Rng::with_seed(1), Geometry::builder(), DVec2::new(0.0, 480.0));
    hills.move_to((0.0, 900.0)).line_to(last);
    for _ in 0..16 {
        let next = DVec2::new(last.x + 200.0, 430.0 + 100.0 * rng.f64());
        hills.cubic_to(last + DVec2::X * 90.0, next - DVec2::X * 90.0, next);
        last = next;
    }
    let (hills, mut theirs) = (hills.line_to((last.x, 900.0)).close().build(), PhysicsWorld::new());
    let outline = hills.outline_within(silverpoint_geometry::backend::HOST_TOLERANCE);
    for ring in outline.rings() {
        theirs.insert_collider(
            ColliderBuilder::polyline(ring.iter().chain(ring.first()).copied().map(vector).collect(), None),
            None,
        );
    }
    Level { ours: Element::path(hills).fill(Color::GRAY), theirs }
}

fn start(number: usize) -> DVec2 {
    DVec2::new(400.0 + 48.0 * number as f64, 200.0)
}

/// The speed, and whether to jump.
fn orders(number: usize, step: usize) -> (f64, bool) {
    (if (step + 7 * number) % 160 < 80 { 150.0 } else { -150.0 }, (step + 13 * number).is_multiple_of(150))
}

/// Nanoseconds a step, and the share of steps that end on a floor.
fn ours(level: &Element, radius: f64) -> Result<(f64, f64)> {
    let (mut stage, mut floors) = (Stage::new(), 0);
    stage.add(level.clone().layers(SOLID))?;
    let body = Geometry::rounded_rect(Rect::from_corners(-HALF_SIZE, HALF_SIZE), (radius, radius));
    let mut heroes = Vec::new();
    for number in 0..CHARACTERS {
        let id = stage.add(Element::path(body.clone()).position(start(number)).fill(Color::RED))?;
        heroes.push(Character::new(id, SOLID).gravity(GRAVITY).steepest_degrees(STEEPEST_DEGREES));
    }
    stage.topmost_at((0.0, 0.0));
    let began = cpu_ns();
    for step in 0..STEPS {
        for (number, hero) in heroes.iter_mut().enumerate() {
            let (speed, jumps) = orders(number, step);
            hero.walk(speed);
            if jumps && hero.floor().is_some() {
                hero.jump(300.0);
            }
            hero.step(&mut stage, SECONDS)?;
            floors += usize::from(hero.floor().is_some());
        }
    }
    let steps = (STEPS * CHARACTERS) as f64;
    Ok(((cpu_ns() - began) / steps, floors as f64 / steps))
}

fn theirs(world: &PhysicsWorld, radius: f64) -> (f64, f64) {
    let shape = match radius > 0.0 {
        true => SharedShape::capsule_y(HALF_SIZE.y - radius, radius),
        false => SharedShape::cuboid(HALF_SIZE.x, HALF_SIZE.y),
    };
    let controller = KinematicCharacterController {
        up: -Vector::Y,
        max_slope_climb_angle: STEEPEST_DEGREES.to_radians(),
        min_slope_slide_angle: STEEPEST_DEGREES.to_radians(),
        snap_to_ground: Some(CharacterLength::Absolute(3.0)),
        ..Default::default()
    };
    let mut heroes: Vec<_> = (0..CHARACTERS).map(|number| (vector(start(number)), 0.0, false)).collect();
    let (queries, began, mut floors) = (world.query_pipeline(), cpu_ns(), 0);
    for step in 0..STEPS {
        for (number, (place, fall, is_grounded)) in heroes.iter_mut().enumerate() {
            let (speed, jumps) = orders(number, step);
            *fall = if !*is_grounded {
                *fall
            } else if jumps {
                -300.0
            } else {
                0.0
            } + GRAVITY * SECONDS;
            let by = Vector::new(speed, *fall) * SECONDS;
            let moved = controller.move_shape(SECONDS, &queries, &*shape, &Pose::from_translation(*place), by, |_| {});
            (*place, *is_grounded) = (*place + moved.translation, moved.grounded);
            floors += usize::from(moved.grounded);
        }
    }
    let steps = (STEPS * CHARACTERS) as f64;
    ((cpu_ns() - began) / steps, floors as f64 / steps)
}

pub fn run() -> Result {
    for (name, mut level) in [("tiles", tile_level()?), ("curves", curved_level())] {
        level.theirs.step();
        for (body, radius) in [("box", 0.0), ("capsule", HALF_SIZE.x)] {
            crate::compare(&format!("a step of a {body} on {name}"), "Rapier", || {
                let (ours, theirs) = (ours(&level.ours, radius)?, theirs(&level.theirs, radius));
                if (ours.1 - theirs.1).abs() > 0.15 {
                    return Err(
                        format!("on a floor in {:.2} of the steps, and Rapier in {:.2}", ours.1, theirs.1).into()
                    );
                }
                Ok([ours.0, theirs.0])
            })?;
        }
    }
    Ok(())
}
