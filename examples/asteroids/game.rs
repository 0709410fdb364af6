//! The rules. Positions live in the scene, and each moving element keeps its own [`Drift`].

use std::f64::consts::TAU;

use fastrand::Rng;
use silverpoint::Storyboard;
use silverpoint::prelude::*;

use crate::Game;
use crate::art::{self, ROCKS};

pub(crate) const FIELD: DVec2 = DVec2::new(960.0, 640.0);
/// Each rock splits into two of the next size: radius and score.
pub(crate) const SIZES: [(f64, u32); 3] = [(58.0, 20), (32.0, 50), (16.0, 100)];
/// A bullet passes a small rock's whole width in one step.
pub(crate) const BULLET_SPEED: f64 = 2400.0;
const BULLET_SECONDS: f64 = 0.5;
const RELOAD_SECONDS: f64 = 0.16;
pub(crate) const SHIELD_SECONDS: f64 = 2.5;
const TURN_DEGREES: f64 = 250.0;
const THRUST: f64 = 420.0;
const DRAG: f64 = 0.7;

#[derive(Clone, Copy, Default)]
pub(crate) struct Drift {
    velocity: DVec2,
    spin_degrees: f64,
    /// How far off the field it goes before it comes in on the other side.
    radius: f64,
}

/// An index into [`SIZES`].
#[derive(Clone, Copy)]
struct RockSize(usize);

pub(crate) struct World {
    pub(crate) rocks: ElementId,
    pub(crate) ship: ElementId,
    bullets: ElementId,
    sparks: ElementId,
    exhaust: ElementId,
    pub(crate) score: u32,
    pub(crate) lives: u32,
    pub(crate) wave: u32,
    shield: f64,
    reload: f64,
    rng: Rng,
}

impl World {
    /// A field of drifting rocks, with no ship until [`start`](Self::start).
    pub(crate) fn new(stage: &mut Stage, field: ElementId, mut rng: Rng) -> Result<Self> {
        stage.add_to(field, art::stars(FIELD, &mut rng))?;
        let mut layer = || stage.add_to(field, Element::canvas());
        let (rocks, bullets, sparks, ship) = (layer()?, layer()?, layer()?, layer()?);
        let exhaust = stage.add_to(ship, art::exhaust())?;
        stage.add_to(ship, art::hull())?;
        stage.edit(ship)?.visibility(Visibility::Collapsed)?;
        Ok(Self { rocks, ship, bullets, sparks, exhaust, score: 0, lives: 0, wave: 2, shield: 0.0, reload: 0.0, rng })
    }

    pub(crate) fn start(&mut self, stage: &mut Stage) -> Result {
        (self.score, self.lives, self.wave) = (0, 3, 0);
        stage.clear(self.rocks)?;
        self.launch(stage)
    }

    fn launch(&mut self, stage: &mut Stage) -> Result {
        self.shield = SHIELD_SECONDS;
        let ship = stage.edit(self.ship)?.data(Drift { radius: 20.0, ..Drift::default() });
        let visibility = if self.lives > 0 { Visibility::Visible } else { Visibility::Collapsed };
        ship.position(FIELD / 2.0)?.rotation_degrees(-90.0)?.visibility(visibility)?;
        Ok(())
    }

    pub(crate) fn step(&mut self, ui: &mut Ui<Game>, seconds: f64) -> Result {
        if ui.children(self.rocks).next().is_none() {
            self.next_wave(ui)?;
        }
        for rock in ui.children(self.rocks).collect::<Vec<_>>() {
            drift(ui, rock, seconds)?;
        }
        if self.lives > 0 {
            self.fly(ui, seconds)?;
        }
        for bullet in ui.children(self.bullets).collect::<Vec<_>>() {
            // A sweep looks along the whole step, so no speed can take a bullet through a rock.
            let step = drift_of(ui, bullet).velocity * seconds;
            match ui.query().layers(ROCKS).sweep(bullet, step) {
                Some(impact) => {
                    ui.remove(bullet)?;
                    self.shatter(ui, impact.body, impact.point)?;
                }
                None => _ = ui.edit(bullet)?.move_by(step)?,
            }
        }
        Ok(())
    }

    fn fly(&mut self, ui: &mut Ui<Game>, seconds: f64) -> Result {
        let held = |arrow, letter| f64::from(ui.is_key_down(arrow) || ui.is_physical_key_down(letter));
        let (turn, thrust) = (held(Key::Right, 'd') - held(Key::Left, 'a'), held(Key::Up, 'w'));
        let heading = DVec2::from_angle(ui.element(self.ship)?.rotation_degrees().to_radians());
        if let Some(ship) = ui.data_mut::<Drift>(self.ship) {
            ship.spin_degrees = turn * TURN_DEGREES;
            ship.velocity += (heading * thrust * THRUST - ship.velocity * DRAG) * seconds;
        }
        drift(ui, self.ship, seconds)?;
        (self.shield, self.reload) = (self.shield - seconds, self.reload - seconds);
        ui.edit(self.exhaust)?.opacity(thrust * (0.7 + 0.3 * self.rng.f64()))?;
        ui.edit(self.ship)?.opacity(if self.shield % 0.25 > 0.125 { 0.35 } else { 1.0 })?;

        let position = ui.element(self.ship)?.position();
        if self.reload <= 0.0 && (ui.is_key_down(Key::Space) || ui.was_key_pressed(Key::Space)) {
            self.reload = RELOAD_SECONDS;
            let bullet =
                art::bullet().position(position + heading * 20.0).rotation_degrees(heading.to_angle().to_degrees());
            let bullet =
                ui.add_to(self.bullets, bullet.data(Drift { velocity: heading * BULLET_SPEED, ..Drift::default() }))?;
            // It may have hit something by then.
            ui.after(BULLET_SECONDS, move |_, ui| if ui.contains(bullet) { Ok(ui.remove(bullet)?) } else { Ok(()) });
        }
        if let Some(&rock) = ui.query().layers(ROCKS).overlapping(self.ship).first().filter(|_| self.shield <= 0.0) {
            self.lives -= 1;
            self.shatter(ui, rock, position)?;
            self.launch(ui)?;
        }
        Ok(())
    }

    fn next_wave(&mut self, stage: &mut Stage) -> Result {
        self.wave += 1;
        let ship = stage.element(self.ship)?.position();
        for _ in 0..3 + self.wave {
            // Half the field away on one axis, so never on top of the ship.
            let offset =
                if self.rng.bool() { DVec2::new(0.5, self.rng.f64()) } else { DVec2::new(self.rng.f64(), 0.5) };
            let velocity = self.direction() * (35.0 + 6.0 * f64::from(self.wave));
            self.add_rock(stage, 0, (ship + offset * FIELD).rem_euclid(FIELD), velocity)?;
        }
        Ok(())
    }

    pub(crate) fn add_rock(
        &mut self,
        stage: &mut Stage,
        size: usize,
        position: DVec2,
        velocity: DVec2,
    ) -> Result<ElementId> {
        let drift = Drift { velocity, spin_degrees: 70.0 * (self.rng.f64() - 0.5), radius: SIZES[size].0 };
        let rock = art::rock(drift.radius, &mut self.rng).position(position).data(drift).data(RockSize(size));
        Ok(stage.add_to(self.rocks, rock)?)
    }

    fn shatter(&mut self, ui: &mut Ui<Game>, rock: ElementId, at: DVec2) -> Result {
        let (element, velocity) = (ui.element(rock)?, drift_of(ui, rock).velocity);
        let (position, &RockSize(size)) = (element.position(), element.data().ok_or("that is no rock")?);
        ui.remove(rock)?;
        self.score += SIZES[size].1;
        if let Some(&(radius, _)) = SIZES.get(size + 1) {
            let apart = self.direction();
            for side in [apart, -apart] {
                self.add_rock(ui, size + 1, position + side * radius, velocity + side * 55.0)?;
            }
        }
        for _ in 0..14 {
            let spark = ui.add_to(self.sparks, art::spark().position(at))?;
            let fly =
                Animation::new(Channel::Position).by(self.direction() * (20.0 + 70.0 * self.rng.f64())).seconds(0.5);
            let burst =
                ui.animate(spark, Storyboard::new([fly, Animation::new(Channel::Opacity).to(0.0).seconds(0.5)]))?;
            ui.on_finished(burst, move |_, ui| Ok(ui.remove(spark)?));
        }
        Ok(())
    }

    fn direction(&mut self) -> DVec2 {
        DVec2::from_angle(self.rng.f64() * TAU)
    }
}

fn drift_of(scene: &Scene, id: ElementId) -> Drift {
    scene.get(id).and_then(|element| element.data().copied()).unwrap_or_default()
}

/// Moves and turns an element by one step, round the edges of the field.
fn drift(scene: &mut Scene, id: ElementId, seconds: f64) -> Result {
    let (Drift { velocity, spin_degrees, radius }, element) = (drift_of(scene, id), scene.element(id)?);
    let position = (element.position() + velocity * seconds + radius).rem_euclid(FIELD + 2.0 * radius) - radius;
    let rotation = element.rotation_degrees() + spin_degrees * seconds;
    scene.edit(id)?.position(position)?.rotation_degrees(rotation)?;
    Ok(())
}
