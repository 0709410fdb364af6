//! A body that walks, jumps and falls.

use glam::DVec2;
use silverpoint_scene::backend::invalid_value;
use silverpoint_scene::{ElementId, Layers, Scene, SceneError};

use super::escape::Buried;
use super::floor::{FOOTING, Floor};
use super::mover::Mover;
use super::riding::Underfoot;
use super::slide::{Motion, Slide, canvas_of};
use super::slider::Slider;
use crate::ray::Reporter;
use crate::walk::Walk;
use crate::{Impact, Stage};

/// A drop through one-way platforms lasts for this share of the body's size.
const DROP_SHARE: f64 = 0.25;

/// An element that walks, jumps and falls among the drawn shapes. Call [`step`](Self::step) at a fixed rate.
///
/// It keeps to a slope limit, has the same speed uphill and down, steps up and down, and rides what moves under it.
/// Its body is its own subtree without the parts that set other layers, such as a sword. All lengths are in its
/// [world](Self::world), so no camera above that changes a bit of them. It is a plain value: keep a clone with each
/// [snapshot](Scene::snapshot).
///
/// ```
/// # use silverpoint_hit::{Character, Stage};
/// # use silverpoint_scene::{Color, Element, Layers};
/// const SOLID: Layers = Layers::layer(1);
/// let mut stage = Stage::new();
/// stage.add(Element::rectangle(400.0, 20.0).position((0.0, 100.0)).fill(Color::GRAY).layers(SOLID))?;
/// let body = stage.add(Element::rectangle(10.0, 20.0).fill(Color::RED))?;
///
/// let mut hero = Character::new(body, SOLID).gravity(900.0);
/// for _ in 0..60 {
///     hero.walk(120.0);
///     hero.step(&mut stage, 1.0 / 60.0)?;
/// }
/// assert!(hero.floor().is_some() && stage.element(body)?.position().abs_diff_eq((120.0, 80.0).into(), 0.01));
/// # Ok::<(), silverpoint_scene::SceneError>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
#[doc(alias = "CharacterBody2D", alias = "KinematicCharacterController")]
pub struct Character {
    id: ElementId,
    world: Option<ElementId>,
    solid: Layers,
    one_way: Layers,
    up: DVec2,
    steepest_degrees: f64,
    step_height: f64,
    gravity: f64,
    velocity: DVec2,
    last: Slide,
    /// Where the last step left the element, to tell whether somebody has put it elsewhere.
    position: Option<DVec2>,
    underfoot: Underfoot,
    floor_velocity: DVec2,
    seconds_in_air: f64,
    /// How far it has yet to fall past one-way platforms; infinite until its size is known.
    dropping: f64,
}

impl Character {
    /// A character that moves `id`, a child of a canvas, along all that is on one of the `solid` layers.
    pub fn new(id: ElementId, solid: Layers) -> Self {
        Self {
            id,
            world: None,
            solid,
            one_way: Layers::NONE,
            up: DVec2::NEG_Y,
            steepest_degrees: 45.0,
            step_height: 0.0,
            gravity: 980.0,
            velocity: DVec2::ZERO,
            last: Slide::default(),
            position: None,
            underfoot: Underfoot::default(),
            floor_velocity: DVec2::ZERO,
            seconds_in_air: f64::INFINITY,
            dropping: 0.0,
        }
    }

    /// Sets the ancestor that holds the level, and whose coordinates count. By default that is the parent.
    #[must_use]
    pub fn world(self, canvas: ElementId) -> Self {
        Self { world: Some(canvas), ..self }
    }

    /// Sets the layers of platforms that can be stood on, and passed from below and from the side.
    #[must_use]
    pub fn one_way(self, one_way: Layers) -> Self {
        Self { one_way, ..self }
    }

    /// Sets the direction against gravity. The default is up on screen.
    #[must_use]
    pub fn up(self, up: impl Into<DVec2>) -> Self {
        Self { up: up.into(), ..self }
    }

    /// Sets the steepest slope that is a floor, from 0 to below 90. The default is 45.
    #[must_use]
    pub fn steepest_degrees(self, steepest_degrees: f64) -> Self {
        Self { steepest_degrees, ..self }
    }

    /// Sets the highest step that it walks up, where the steps together are no steeper than a floor. The default is 0.
    #[must_use]
    pub fn step_height(self, step_height: f64) -> Self {
        Self { step_height, ..self }
    }

    /// Sets the acceleration of a fall, in units a second squared. The default is 980.
    #[must_use]
    pub fn gravity(self, gravity: f64) -> Self {
        Self { gravity, ..self }
    }

    /// The element that it moves.
    pub fn id(&self) -> ElementId {
        self.id
    }

    /// In units a second, without what a platform adds. On a floor it is level, and is the speed along that floor.
    pub fn velocity(&self) -> DVec2 {
        self.velocity
    }

    /// Sets the velocity, as for a knock or a spring.
    pub fn set_velocity(&mut self, velocity: impl Into<DVec2>) {
        self.velocity = velocity.into();
    }

    /// Sets the speed to the right, or below 0 to the left, on a floor or in the air.
    pub fn walk(&mut self, speed: f64) {
        let up = self.up.normalize_or_zero();
        self.velocity = up * self.velocity.dot(up) + up.perp() * speed;
    }

    /// Leaves upwards at this speed, and faster from a floor that is rising. It needs no floor: ask
    /// [`seconds_in_air`](Self::seconds_in_air) first.
    pub fn jump(&mut self, speed: f64) {
        let up = self.up.normalize_or_zero();
        self.velocity += up * (speed + self.floor_velocity.dot(up).max(0.0) - self.velocity.dot(up));
        self.seconds_in_air = f64::INFINITY;
    }

    /// Falls through the one-way platforms that it stands on.
    pub fn drop_through(&mut self) {
        self.dropping = f64::INFINITY;
    }

    /// What it stands on.
    pub fn floor(&self) -> Option<&Impact> {
        self.last.floor()
    }

    /// What it ran into in the last step, that is neither floor nor ceiling.
    pub fn wall(&self) -> Option<&Impact> {
        let floor = self.last.rules?;
        self.impacts().iter().find(|impact| !floor.bears(impact.normal) && !floor.bears(-impact.normal))
    }

    /// What it met overhead in the last step, that upside down would be a floor.
    pub fn ceiling(&self) -> Option<&Impact> {
        let floor = self.last.rules?;
        self.impacts().iter().find(|impact| floor.bears(-impact.normal))
    }

    /// All that turned or stopped it in the last step, in order.
    pub fn impacts(&self) -> &[Impact] {
        self.last.impacts()
    }

    /// Whether it is squeezed so that the only way out leads through something. It then stays where it is.
    pub fn is_crushed(&self) -> bool {
        self.last.is_crushed()
    }

    /// How long ago it left a floor: 0 on one, and infinite after a jump. Allow a late jump by comparing with 0.1.
    pub fn seconds_in_air(&self) -> f64 {
        self.seconds_in_air
    }

    /// Lets time pass, and moves the element. Move the platforms first.
    ///
    /// # Errors
    /// If the element has been removed, is not a child of a canvas or is outside its world, or a number is out of
    /// range. Then nothing has changed.
    pub fn step(&mut self, stage: &mut Stage, seconds: f64) -> Result<(), SceneError> {
        self.step_among(stage, seconds, None)
    }

    /// As [`step`](Self::step), leaving out each element for which `keep` is false, and its subtree with it.
    ///
    /// # Errors
    /// As `step`.
    pub fn step_filtered(
        &mut self,
        stage: &mut Stage,
        seconds: f64,
        keep: &dyn Fn(&Scene, ElementId) -> bool,
    ) -> Result<(), SceneError> {
        self.step_among(stage, seconds, Some(keep))
    }

    fn rules(&self, seconds: f64) -> Result<Floor, SceneError> {
        let is_length = |number: f64| (0.0..=f64::MAX).contains(&number);
        let checks = [
            (is_length(seconds), "seconds", "must be finite and not negative"),
            (is_length(self.step_height), "step_height", "must be finite and not negative"),
            ((0.0..90.0).contains(&self.steepest_degrees), "steepest_degrees", "must be from 0 to below 90"),
            ((self.gravity * seconds * seconds).is_finite(), "gravity", "must be finite"),
            ((self.velocity * seconds.max(1.0)).is_finite(), "velocity", "must be finite"),
        ];
        match checks.into_iter().find(|check| !check.0) {
            Some((_, property, reason)) => Err(invalid_value(property, reason)),
            None => Floor::new(self.up, self.steepest_degrees).ok_or(invalid_value("up", "must be a direction")),
        }
    }

    fn step_among(&mut self, stage: &mut Stage, seconds: f64, keep: Option<Filter<'_>>) -> Result<(), SceneError> {
        let (floor, parent) = (self.rules(seconds)?, canvas_of(stage, self.id)?);
        let world = self.world.unwrap_or(parent);
        if !stage.ancestry(parent).any(|id| id == world) {
            return Err(invalid_value("world", "must be an ancestor of the character"));
        }
        let to_parent = (world != parent).then(|| stage.transform_between(world, parent)).transpose()?;
        let (start, before) = (stage.element(self.id)?.position(), self.clone());
        if self.position != Some(start) {
            (self.position, self.last, self.underfoot) = Default::default();
        }
        self.advance(stage, (world, floor), seconds, keep);
        let offset = to_parent.map_or(self.last.offset, |to_parent| to_parent.transform_vector2(self.last.offset));
        if let Err(error) = stage.edit(self.id).and_then(|edit| edit.move_by(offset)) {
            *self = before;
            return Err(error);
        }
        self.position = Some(stage.element(self.id)?.position());
        Ok(())
    }

    fn advance(&mut self, stage: &Stage, (world, floor): (ElementId, Floor), seconds: f64, keep: Option<Filter<'_>>) {
        let filter = |id| keep.is_none_or(|keep| keep(stage, id));
        let query = stage.query().in_space(world).layers(self.solid | self.one_way);
        let query = if keep.is_some() { query.filter(&filter) } else { query };
        self.velocity -= floor.up * self.gravity * seconds;
        let by = self.velocity * seconds;
        let has_body = query.around(self.id).and_then(|(own, walk, top)| {
            let index = walk.index;
            let is_body = |id| index.slot_of(id).is_some_and(|slot| index.entry(slot).layers == own.entry.layers);
            let mover = Mover::of_element(Walk { predicate: Some(&is_body), ..Walk::new(index) }, &own)?;
            let reporter = Reporter { index: index.whole, bodies: query.bodies, top: top.slot };
            self.travel(&mut Slider::new(walk, top, reporter, &mover, Some(floor)), by, floor, seconds);
            Some(())
        });
        if has_body.is_none() {
            self.last = Slide { offset: by, ..Slide::default() };
        }

        let has_landed = self.impacts().iter().any(|impact| floor.bears(impact.normal)) && by.dot(floor.up) <= 0.0;
        if self.is_crushed() {
            self.velocity = DVec2::ZERO;
        } else if self.floor().is_some() || has_landed {
            let is_stopped = self.impacts().iter().any(|it| {
                !floor.bears(it.normal) && it.normal.dot(self.velocity.reject_from_normalized(floor.up)) < 0.0
            });
            self.velocity = if is_stopped { DVec2::ZERO } else { self.velocity.reject_from_normalized(floor.up) };
        } else {
            // A jump into a wedge ends there, though neither side alone would stop it.
            let is_wedged = self.impacts().len() > 1 && self.last.offset.dot(floor.up) <= 0.0;
            let rise = if is_wedged { 0.0 } else { self.velocity.dot(floor.up).max(0.0) };
            self.velocity = self.last.deflect(self.velocity);
            self.velocity -= floor.up * (self.velocity.dot(floor.up) - rise).max(0.0);
        }
        self.seconds_in_air = if self.floor().is_some() { 0.0 } else { self.seconds_in_air + seconds };
    }

    fn travel(&mut self, slider: &mut Slider<'_>, by: DVec2, floor: Floor, seconds: f64) {
        self.dropping = self.dropping.min(DROP_SHARE * slider.size());
        slider.one_way = (self.one_way.bits(), self.dropping <= 0.0 && self.one_way != Layers::NONE);
        slider.step_height = self.step_height;
        let stood = self.last.floor;
        if let Some(stood) = stood {
            slider.ride(&self.underfoot, stood, floor);
        }
        self.floor_velocity = if seconds > 0.0 { slider.slide.offset / seconds } else { DVec2::ZERO };
        if slider.one_way.1 {
            slider.meet_rising_ledges(&self.underfoot, floor);
        }

        let standing = stood.filter(|_| self.dropping <= 0.0).map(|stood| stood.normal);
        let snap =
            standing.map_or(0.0, |_| by.dot(floor.forward()).abs() * floor.gradient() + self.step_height + FOOTING);
        slider.look_around(by.length() + snap);
        if !slider.slide.is_crushed {
            slider.leave_overlaps(if self.position.is_none() { Buried::DigOut } else { Buried::Crush });
        }
        if !slider.slide.is_crushed {
            slider.run(Motion { by, floor: Some(floor), snap }, standing);
        }
        let fallen = -slider.slide.offset.dot(floor.up);
        self.dropping =
            if slider.slide.floor.is_some() || fallen < 0.0 { 0.0 } else { (self.dropping - fallen).max(0.0) };
        slider.note_underfoot(floor, &mut self.underfoot);
        std::mem::swap(&mut self.last, &mut slider.slide);
    }
}

type Filter<'a> = &'a dyn Fn(&Scene, ElementId) -> bool;
