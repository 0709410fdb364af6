//! Moving an element along what is in its way.

use glam::DVec2;
use silverpoint_geometry::Rect;
use silverpoint_geometry::backend::{PlacedRegion, obstruction_of};
use silverpoint_scene::backend::invalid_value;
use silverpoint_scene::{ElementId, Kind, Layers, SceneError};
use smallvec::SmallVec;

use crate::ray::{Path, Reporter};
use crate::site::{Body, Site};
use crate::walk::Walk;
use crate::{Impact, Query, Stage};

/// The most straight stretches in one move. Along a curve each is one edge of its outline.
const MOST_STRETCHES: usize = 64;

/// A floor that is this near in host units is stood on: it is the precision of the outlines.
const FOOTING: f64 = 0.01;

/// Lets a slope of exactly the steepest angle count as floor.
const SLOPE_ROUNDING: f64 = 1e-9;

/// A move to [slide](Query::slide), in host units. A vector converts into one that has no floor, as in a game seen
/// from above.
#[derive(Clone, Copy, Debug, PartialEq)]
#[must_use]
pub struct Motion {
    by: DVec2,
    floor: Option<Floor>,
    snap: f64,
}

#[derive(Clone, Copy, Debug, PartialEq)]
struct Floor {
    up: DVec2,
    /// The cosine of the steepest slope.
    least_rise: f64,
}

impl Floor {
    fn bears(&self, impact: &Impact) -> bool {
        impact.normal.dot(self.up) >= self.least_rise - SLOPE_ROUNDING
    }
}

impl Motion {
    /// A move by this vector.
    pub fn new(by: impl Into<DVec2>) -> Self {
        Self { by: by.into(), floor: None, snap: 0.0 }
    }

    /// Makes what faces `up`, to within an angle, a floor: the element stands on it without sliding down, and walks
    /// along it at full speed. It does not climb what is steeper. On screen, up is `(0.0, -1.0)`.
    pub fn floor(self, up: impl Into<DVec2>, steepest_degrees: f64) -> Self {
        let least_rise = libm::cos(steepest_degrees.to_radians());
        Self { floor: up.into().try_normalize().map(|up| Floor { up, least_rise }), ..self }
    }

    /// Ends a move that does not go up on any [floor](Self::floor) within this distance below, so that walking down a
    /// slope does not hop.
    pub fn snap(self, distance: f64) -> Self {
        Self { snap: distance, ..self }
    }
}

impl<T: Into<DVec2>> From<T> for Motion {
    fn from(by: T) -> Self {
        Self::new(by)
    }
}

/// Where a [slide](Query::slide) ends, and what it met.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Slide {
    offset: DVec2,
    impacts: SmallVec<[Impact; 4]>,
    floor: Option<Impact>,
}

impl Slide {
    /// From the start to the end, in the host.
    pub fn offset(&self) -> DVec2 {
        self.offset
    }

    /// What turned or stopped the move, in order. Each `t` is a share of what was then left of the move.
    pub fn impacts(&self) -> &[Impact] {
        &self.impacts
    }

    /// What the element stands on at the end, if the motion has a [floor](Motion::floor).
    pub fn floor(&self) -> Option<&Impact> {
        self.floor.as_ref()
    }

    /// `velocity` without what would take it into the things that were met.
    pub fn deflect(&self, velocity: impl Into<DVec2>) -> DVec2 {
        let along = |velocity: DVec2, impact: &Impact| velocity - impact.normal * velocity.dot(impact.normal).min(0.0);
        self.impacts.iter().fold(velocity.into(), along)
    }
}

impl Stage {
    /// Moves the element as [`Query::slide`] says, along all that is on one of the `solid` layers.
    ///
    /// ```
    /// # use silverpoint_hit::Stage;
    /// # use silverpoint_scene::{Color, Element, Layers};
    /// let mut stage = Stage::new();
    /// for x in [0.0, 20.0, 40.0] {
    ///     stage.add(Element::rectangle(20.0, 20.0).position((x, 100.0)).fill(Color::GRAY))?;
    /// }
    /// let hero = stage.add(Element::rectangle(10.0, 10.0).position((0.0, 90.0)).fill(Color::RED))?;
    /// stage.move_and_slide(hero, (40.0, 5.0), Layers::ALL)?;
    /// assert_eq!(stage.element(hero)?.position(), (40.0, 90.0).into());
    /// # Ok::<(), silverpoint_scene::SceneError>(())
    /// ```
    ///
    /// # Errors
    /// If it has been removed or is not in a canvas, the move is not finite, or the transform of its parent flattens
    /// it.
    pub fn move_and_slide(
        &mut self,
        id: ElementId,
        motion: impl Into<Motion>,
        solid: Layers,
    ) -> Result<Slide, SceneError> {
        let (motion, parent) = (motion.into(), self.element(id)?.parent().ok_or(SceneError::Root)?);
        if self.element(parent)?.kind() != Kind::Canvas {
            return Err(invalid_value("position", "moves only a child of a canvas"));
        }
        if !motion.by.is_finite() {
            return Err(invalid_value("motion", "must be finite"));
        }
        let slide = self.query().layers(solid).slide(id, motion);
        let offset = self.host_to_local(parent)?.transform_vector2(slide.offset);
        self.edit(id)?.move_by(offset)?;
        Ok(slide)
    }
}

impl Query<'_> {
    /// Where the element ends if it moves as far as it can and slides along what is in its way. Nothing is moved.
    ///
    /// It first leaves anything that it is in. It passes the seams between flush tiles, and ends touching what stops
    /// it. The filter chooses among the others: the element itself counts with its whole region. A move that is not
    /// finite goes nowhere.
    pub fn slide(&self, id: ElementId, motion: impl Into<Motion>) -> Slide {
        let motion = motion.into();
        if !motion.by.is_finite() {
            return Slide::default();
        }
        let slide = self.around(id).and_then(|(own, walk, top)| {
            let body = Walk::new(walk.index).silhouettes().body(&own);
            let reporter = Reporter { index: walk.index, bodies: self.bodies, top: top.slot };
            let slider = Slider { walk, top, reporter, start: body.bounds()?, body, slide: Slide::default() };
            Some(slider.run(motion))
        });
        slide.unwrap_or_else(|| Slide { offset: motion.by, ..Slide::default() })
    }
}

struct Slider<'a> {
    walk: Walk<'a>,
    top: Site<'a>,
    reporter: Reporter<'a>,
    body: Body<'a>,
    /// The body's box before it moved.
    start: Rect,
    slide: Slide,
}

impl Slider<'_> {
    fn run(mut self, motion: Motion) -> Slide {
        self.leave_overlaps();
        let last_floor = self.follow(motion);
        if let Some(floor) = motion.floor.filter(|floor| motion.by.dot(floor.up) <= 0.0) {
            let drop = -floor.up * Some(motion.snap).filter(|snap| snap.is_finite()).unwrap_or(0.0).max(FOOTING);
            if let Some(impact) = self.obstruction(drop) {
                if floor.bears(&impact) {
                    self.slide.offset += drop * impact.t;
                    self.slide.floor = Some(impact);
                } else if (drop * impact.t).length() <= FOOTING {
                    // At the foot of a steep slope, that may be found in place of the floor.
                    self.slide.floor = last_floor;
                }
            }
        }
        self.slide
    }

    fn placed(&self) -> SmallVec<[PlacedRegion<'_>; 8]> {
        self.body.0.iter().map(|part| part.placed().moved(self.slide.offset)).collect()
    }

    fn leave_overlaps(&mut self) {
        let escape = self.walk.escape(&self.body.placed(), self.start, &self.top, self.reporter);
        if let Some((depth, impact)) = escape.filter(|&(depth, _)| depth > 0.0) {
            self.slide.impacts.push(impact);
            self.slide.offset = impact.normal * depth;
        }
    }

    /// Moves stretch by stretch, and returns the last floor that was met.
    fn follow(&mut self, motion: Motion) -> Option<Impact> {
        let (mut rest, mut intent, mut last_floor) = (motion.by, motion.by, None);
        let mut last_normal = DVec2::ZERO;
        for _ in 0..MOST_STRETCHES {
            let Some(impact) = self.obstruction(rest) else {
                self.slide.offset += rest;
                break;
            };
            self.slide.offset += rest * impact.t;
            self.slide.impacts.push(impact);
            let (left, tangent) = (rest * (1.0 - impact.t), impact.normal.perp());
            rest = tangent * left.dot(tangent);
            match motion.floor.filter(|floor| motion.by.dot(floor.up) <= 0.0) {
                Some(floor) if floor.bears(&impact) => {
                    let forward = floor.up.perp();
                    let speed = if last_floor.is_some() {
                        left.length().copysign(intent.dot(forward))
                    } else {
                        left.dot(forward)
                    };
                    (rest, intent, last_floor) = (tangent * speed, forward * motion.by.dot(forward), Some(impact));
                }
                Some(floor) if rest.dot(floor.up) > 0.0 => {
                    let fall = if last_floor.is_some() { DVec2::ZERO } else { floor.up * left.dot(floor.up) };
                    (rest, intent) = (tangent * fall.dot(tangent), fall);
                }
                _ => {}
            }
            // Turning back, or into the other side of a corner, would only jitter.
            if rest.dot(intent) <= 0.0 || (impact.t == 0.0 && rest.dot(last_normal) < 0.0) {
                break;
            }
            last_normal = impact.normal;
        }
        last_floor
    }

    fn obstruction(&self, by: DVec2) -> Option<Impact> {
        let start = Rect { min: self.start.min + self.slide.offset, max: self.start.max + self.slide.offset };
        let (path, mut still) = (Path { start, half_way: by * 0.5 }, Body::default());
        self.walk.cheapest_first(&self.top, &mut 1.0, |bounds| path.arrival(bounds), |part, _| still.0.push(part));
        let still = still.tidied();
        let impact = obstruction_of(&self.placed(), by, &still.placed())?;
        Some(self.reporter.impact(&still.0[impact.part], impact))
    }
}
