//! The rules. All their state is in a `Battle` and the scene, so a clone and a snapshot are a moment to go back to.

use silverpoint::prelude::*;
use silverpoint::{Character, Combine};

use crate::art;

pub(crate) const FIELD: Rect = Rect { min: DVec2::ZERO, max: DVec2::new(960.0, 540.0) };
pub(crate) const GROUND: Layers = Layers::layer(1);
pub(crate) const WALKERS: Layers = Layers::layer(2);
pub(crate) const PLAYER: Layers = Layers::layer(3);

const GRAVITY: f64 = 700.0;
const RELOAD_SECONDS: f64 = 0.3;
const SHELL_SPEED: f64 = 520.0;
const CRATER_RADIUS: f64 = 20.0;
const METEOR_RADIUS: f64 = 9.0;
const METEORS: u32 = 500;
const MOST_WALKERS: usize = 30;

/// What the player does in one step.
#[derive(Clone, Copy, Default)]
pub(crate) struct Orders {
    pub(crate) way: f64,
    pub(crate) jumps: bool,
    pub(crate) aim: Option<DVec2>,
    pub(crate) fires: bool,
    pub(crate) calls_meteors: bool,
}

#[derive(Clone)]
struct Shell {
    id: ElementId,
    velocity: DVec2,
    crater: f64,
}

#[derive(Clone)]
pub(crate) struct Battle {
    pub(crate) world: ElementId,
    pub(crate) actors: ElementId,
    ground: ElementId,
    pub(crate) player: Character,
    walkers: Vec<Character>,
    shells: Vec<Shell>,
    rng: fastrand::Rng,
    seconds: f64,
    next_shot: f64,
    next_walker: f64,
    meteors: u32,
    pub(crate) craters: u32,
    pub(crate) score: u32,
    pub(crate) is_lost: bool,
}

fn character(id: ElementId, world: ElementId) -> Character {
    Character::new(id, GROUND).world(world).gravity(GRAVITY).steepest_degrees(55.0).step_height(4.0)
}

impl Battle {
    pub(crate) fn new(stage: &mut Stage, world: ElementId) -> Result<Self> {
        let ground = stage.add_to(world, art::ground()?)?;
        stage.add_to(world, art::bedrock())?;
        let actors = stage.add_to(world, Element::canvas())?;
        let player = character(stage.add_to(actors, art::gunner().position((480.0, 340.0)))?, world);
        let (walkers, shells, seconds, next_shot, meteors, craters, score, is_lost) = Default::default();
        let (rng, next_walker) = (fastrand::Rng::with_seed(7), 1.0);
        Ok(Self {
            world,
            actors,
            ground,
            player,
            walkers,
            shells,
            rng,
            seconds,
            next_shot,
            next_walker,
            meteors,
            craters,
            score,
            is_lost,
        })
    }

    pub(crate) fn step(&mut self, stage: &mut Stage, orders: Orders, seconds: f64) -> Result {
        self.seconds += seconds;
        self.obey(stage, orders, seconds)?;
        self.move_walkers(stage, seconds)?;
        if self.meteors > 0 {
            self.meteors -= 1;
            let (from, velocity) =
                (DVec2::new(self.rng.f64() * FIELD.max.x, -20.0), DVec2::new(self.rng.f64() * 160.0 - 80.0, 300.0));
            self.launch(stage, from, velocity, METEOR_RADIUS)?;
        }
        self.move_shells(stage, seconds)?;
        self.is_lost = !stage.query().in_space(self.world).layers(WALKERS).overlapping(self.player.id()).is_empty();
        Ok(())
    }

    fn obey(&mut self, stage: &mut Stage, orders: Orders, seconds: f64) -> Result {
        self.player.walk(130.0 * orders.way);
        if orders.jumps && self.player.seconds_in_air() < 0.1 {
            self.player.jump(330.0);
        }
        self.player.step(stage, seconds)?;
        if orders.calls_meteors {
            self.meteors = METEORS;
        }
        let gun = stage.find("gun").ok_or("the gunner has no gun")?;
        let breech = stage.transform_between(gun, self.world)?.translation;
        let Some(heading) = orders.aim.and_then(|aim| (aim - breech).try_normalize()) else { return Ok(()) };
        stage.edit(gun)?.rotation_degrees(heading.to_angle().to_degrees())?;
        if orders.fires && self.seconds >= self.next_shot {
            self.next_shot = self.seconds + RELOAD_SECONDS;
            self.launch(stage, breech, heading * SHELL_SPEED, CRATER_RADIUS)?;
        }
        Ok(())
    }

    fn move_walkers(&mut self, stage: &mut Stage, seconds: f64) -> Result {
        if self.seconds >= self.next_walker && self.walkers.len() < MOST_WALKERS {
            self.next_walker = self.seconds + (2.2 - self.seconds / 35.0).max(0.5);
            let x = [20.0, 250.0, 705.0, 940.0][self.rng.usize(..4)];
            self.walkers.push(character(stage.add_to(self.actors, art::walker().position((x, -10.0)))?, self.world));
        }
        let prey = stage.element(self.player.id())?.position();
        for walker in &mut self.walkers {
            walker.walk(
                (prey.x - stage.element(walker.id())?.position().x).clamp(-1.0, 1.0) * (45.0 + self.seconds / 2.0),
            );
            if walker.floor().is_some() && walker.wall().is_some() {
                walker.jump(300.0);
            }
            walker.step(stage, seconds)?;
        }
        Ok(())
    }

    fn launch(&mut self, stage: &mut Stage, from: DVec2, velocity: DVec2, crater: f64) -> Result {
        let id = stage.add_to(self.actors, art::spark(crater / 6.0).position(from))?;
        self.shells.push(Shell { id, velocity, crater });
        Ok(())
    }

    fn move_shells(&mut self, stage: &mut Stage, seconds: f64) -> Result {
        for mut shell in std::mem::take(&mut self.shells) {
            shell.velocity.y += GRAVITY * seconds;
            let from = stage.element(shell.id)?.position();
            let to = from + shell.velocity * seconds;
            if let Some(impact) = stage.query().in_space(self.world).layers(GROUND | WALKERS).cast_ray(from, to) {
                stage.remove(shell.id)?;
                self.explode(stage, impact.point, shell.crater)?;
            } else {
                stage.edit(shell.id)?.position(to)?;
                self.shells.push(shell);
            }
        }
        let is_spent = |&id: &ElementId| stage.get(id).is_some_and(|flash| flash.opacity() == 0.0);
        let spent: Vec<_> = stage.children(self.actors).filter(is_spent).collect();
        Ok(spent.into_iter().try_for_each(|id| stage.remove(id))?)
    }

    fn explode(&mut self, stage: &mut Stage, center: DVec2, radius: f64) -> Result {
        let crater = Geometry::ellipse(center, (radius, radius));
        let land = stage.element(self.ground)?.geometry().ok_or("the ground has no outline")?;
        let land = Geometry::combine(land, &crater, Combine::Exclude);
        stage.edit(self.ground)?.geometry(land)?;
        self.craters += 1;
        for victim in stage.query().in_space(self.world).layers(WALKERS).only_bodies().elements_in(&crater) {
            self.walkers.retain(|walker| walker.id() != victim);
            self.score += 1;
            stage.remove(victim)?;
        }
        let flash = stage.add_to(self.actors, art::spark(radius * 1.2).position(center))?;
        stage.animate(flash, Animation::new(Channel::Opacity).to(0.0).seconds(0.3))?;
        Ok(())
    }
}
