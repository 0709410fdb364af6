//! Moving an element along what is in its way.

use glam::DVec2;
use silverpoint_scene::backend::invalid_value;
use silverpoint_scene::{ElementId, Kind, Layers, Scene, SceneError};
use smallvec::SmallVec;

use super::floor::Floor;
use crate::{Impact, Query, Stage};

/// A move to [slide](Query::slide), in host units. A vector converts into one that has no floor, as in a game seen
/// from above.
#[derive(Clone, Copy, Debug, PartialEq)]
#[must_use]
pub struct Motion {
    pub(super) by: DVec2,
    pub(super) floor: Option<Floor>,
    pub(super) snap: f64,
}

impl Motion {
    /// A move by this vector.
    pub fn new(by: impl Into<DVec2>) -> Self {
        Self { by: by.into(), floor: None, snap: 0.0 }
    }

    /// Makes what faces `up`, to within an angle, a floor: the element stands on it without sliding down, and walks
    /// along it at full speed. It does not climb what is steeper. On screen, up is `(0.0, -1.0)`.
    pub fn floor(self, up: impl Into<DVec2>, steepest_degrees: f64) -> Self {
        Self { floor: Floor::new(up.into(), steepest_degrees), ..self }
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
    pub(super) offset: DVec2,
    pub(super) impacts: SmallVec<[Impact; 4]>,
    pub(super) floor: Option<Impact>,
    pub(super) rules: Option<Floor>,
    pub(super) is_crushed: bool,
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

    /// What the element stands on at the end, if the motion has a [floor](Motion::floor). In a notch between two
    /// steep sides, or on the edge of a step, its normal points straight up.
    pub fn floor(&self) -> Option<&Impact> {
        self.floor.as_ref()
    }

    /// Whether the element is squeezed so that the only way out leads through something. It has then not moved.
    pub fn is_crushed(&self) -> bool {
        self.is_crushed
    }

    /// `velocity` without what would take it into the things that were met, or up a slope that is too steep.
    pub fn deflect(&self, velocity: impl Into<DVec2>) -> DVec2 {
        let along = |velocity: DVec2, &Impact { normal, .. }: &Impact| match self.rules {
            Some(floor) if floor.is_climbing(velocity, normal) => floor.without_climbing(velocity, normal),
            _ => velocity - normal * velocity.dot(normal).min(0.0),
        };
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
        let (motion, parent) = (motion.into(), canvas_of(self, id)?);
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
    /// It first leaves anything that it is in, unless it is [crushed](Slide::is_crushed). It passes the seams
    /// between flush tiles, and ends touching what stops it.
    /// The filter chooses among the others: the element itself counts with its whole region. A move that is not
    /// finite goes nowhere.
    pub fn slide(&self, id: ElementId, motion: impl Into<Motion>) -> Slide {
        self.cast_element(id).slide(motion)
    }
}

/// The parent of an element that has a position.
pub(super) fn canvas_of(scene: &Scene, id: ElementId) -> Result<ElementId, SceneError> {
    let parent = scene.element(id)?.parent().ok_or(SceneError::Root)?;
    let is_canvas = scene.element(parent)?.kind() == Kind::Canvas;
    if is_canvas { Ok(parent) } else { Err(invalid_value("position", "moves only a child of a canvas")) }
}
