//! The filter and the options that every query of the whole scene takes.

use std::cell::Cell;

use silverpoint_scene::{ElementId, Layers};

use crate::site::Site;
use crate::space::Space;
use crate::walk::Walk;
use crate::{Bodies, ProbeMode, Stage, Touches};

/// A question to a [`Stage`] in the making: say where to look, then ask.
///
/// Each filter prunes the search, so what is left out costs no time. A query is `Copy`, and can be asked many times.
///
/// ```
/// # use silverpoint_hit::Stage;
/// # use silverpoint_scene::{Color, Element, Layers};
/// let mut stage = Stage::new();
/// let wire = stage.add(Element::line((0.0, 0.0), (100.0, 0.0)).stroke(Color::BLACK).stroke_thickness(0.1))?;
/// assert_eq!(stage.topmost_at((50.0, 3.0)), None);
/// assert_eq!(stage.query().layers(Layers::POINTER).radius(4.0).topmost_at((50.0, 3.0)), Some(wire));
/// # Ok::<(), silverpoint_scene::SceneError>(())
/// ```
#[derive(Clone, Copy)]
#[must_use = "a query does nothing until it is asked"]
pub struct Query<'a> {
    stage: &'a Stage,
    space: Option<ElementId>,
    subtree: Option<ElementId>,
    layers: Layers,
    predicate: Option<&'a dyn Fn(ElementId) -> bool>,
    visits: Option<&'a Cell<u64>>,
    pub(crate) radius: Option<f64>,
    pub(crate) mode: ProbeMode,
    pub(crate) bodies: Bodies,
    pub(crate) touches: Touches,
    pub(crate) lists_bodies: bool,
}

impl<'a> Query<'a> {
    #[inline]
    pub(crate) fn new(stage: &'a Stage) -> Self {
        let (space, subtree, predicate, visits, radius, mode, bodies, touches, lists_bodies) = Default::default();
        Self {
            stage,
            space,
            subtree,
            layers: Layers::ALL,
            predicate,
            visits,
            radius,
            mode,
            bodies,
            touches,
            lists_bodies,
        }
    }

    /// Looks only at this element and its descendants, with every point, length and result in its own coordinates.
    ///
    /// Its transform and the transforms, clips and flags above it then change no answer, not by a bit: a world under a
    /// camera gives what it gives on a server. Lists of pairs are in the order of painting. Only a pen in host units
    /// still follows the zoom.
    ///
    /// ```
    /// # use silverpoint_hit::Stage;
    /// # use silverpoint_scene::{Color, Element};
    /// let mut stage = Stage::new();
    /// let world = stage.add(Element::canvas().scale((3.0, 3.0)).position((-70.0, 12.0)))?;
    /// stage.add_to(world, Element::rectangle(10.0, 10.0).position((50.0, 0.0)).fill(Color::GRAY))?;
    /// let impact = stage.query().in_space(world).cast_ray((0.0, 5.0), (100.0, 5.0)).unwrap();
    /// assert_eq!(impact.point, (50.0, 5.0).into());
    /// # Ok::<(), silverpoint_scene::SceneError>(())
    /// ```
    #[inline]
    #[doc(alias = "world")]
    pub fn in_space(self, canvas: ElementId) -> Self {
        Self { space: Some(canvas), ..self }
    }

    /// Looks only at this element and its descendants. Coordinates stay the host's, and the transforms, clips and
    /// flags of its ancestors still apply.
    #[inline]
    pub fn within(self, subtree: ElementId) -> Self {
        Self { subtree: Some(subtree), ..self }
    }

    /// Looks only at the own areas of elements that are on one of `layers`.
    #[inline]
    pub fn layers(self, layers: Layers) -> Self {
        Self { layers, ..self }
    }

    /// Leaves out each element for which `keep` is false, and its subtree with it.
    ///
    /// It is asked about groups too, only about elements near the probe, and perhaps more than once.
    #[inline]
    #[doc(alias = "HitTestFilterCallback")]
    pub fn filter(self, keep: &'a dyn Fn(ElementId) -> bool) -> Self {
        Self { predicate: Some(keep), ..self }
    }

    /// Makes a query at a point find all that is within this many host units of it, and bounds
    /// [`nearest`](Self::nearest). A radius that is negative or not finite finds nothing.
    #[inline]
    pub fn radius(self, radius: f64) -> Self {
        Self { radius: Some(radius), ..self }
    }

    /// Chooses what [`elements_in`](Self::elements_in) asks of an element.
    #[inline]
    pub fn mode(self, mode: ProbeMode) -> Self {
        Self { mode, ..self }
    }

    /// Chooses what counts as one thing in [`pairs`](Self::pairs), [`overlapping`](Self::overlapping) and an
    /// [`Impact`](crate::Impact).
    #[inline]
    pub fn bodies(self, bodies: Bodies) -> Self {
        Self { bodies, ..self }
    }

    /// Makes [`elements_at`](Self::elements_at) and [`elements_in`](Self::elements_in) list each
    /// [body](Self::bodies) that they find, without its parts or its ancestors.
    #[inline]
    pub fn only_bodies(self) -> Self {
        Self { lists_bodies: true, ..self }
    }

    /// Chooses which touches end a sweep.
    #[inline]
    pub fn touches(self, touches: Touches) -> Self {
        Self { touches, ..self }
    }

    /// Adds to `visits` the number of index nodes and elements that each query looks at.
    #[inline]
    pub fn count_visits(self, visits: &'a Cell<u64>) -> Self {
        Self { visits: Some(visits), ..self }
    }

    #[inline]
    pub(crate) fn walk(&self) -> Walk<'a> {
        let index = self.stage.index();
        let (space, layers) = match self.space.map(|canvas| index.slot_of(canvas)) {
            None => (Space::host(index), self.layers),
            Some(Some(canvas)) => (Space::inside(index, canvas), self.layers),
            Some(None) => (Space::host(index), Layers::NONE),
        };
        Walk { layers: layers.bits(), predicate: self.predicate, visits: self.visits, ..Walk::new(space) }
    }

    /// Asks about two elements in the query's space, whatever its filters are.
    #[inline]
    pub(crate) fn with_sites<T>(
        &self,
        a: ElementId,
        b: ElementId,
        ask: impl FnOnce(&Walk<'_>, &Site<'_>, &Site<'_>) -> Option<T>,
    ) -> Option<T> {
        let index = self.stage.index();
        let space = match self.space {
            None => Space::host(index),
            Some(canvas) => Space::inside(index, index.slot_of(canvas)?),
        };
        ask(&Walk::new(space), &space.site(a)?, &space.site(b)?)
    }

    /// Where `walk` starts; `None` if there is nothing to find.
    #[inline(always)]
    pub(crate) fn top(&self, walk: &Walk<'a>) -> Option<Site<'a>> {
        let site = match self.subtree {
            Some(subtree) => walk.index.site(subtree)?,
            None => walk.index.root_site(),
        };
        (site.entry.is_open && walk.admits(site.slot)).then_some(site)
    }

    /// The site of an element that asks about the others, a walk that leaves it out, and where that starts.
    pub(crate) fn around(&self, id: ElementId) -> Option<(Site<'a>, Walk<'a>, Site<'a>)> {
        let walk = self.walk();
        let (own, top) = (walk.index.site(id)?, self.top(&walk)?);
        let is_own = walk.index.ancestry(top.slot).any(|slot| slot == own.slot);
        (!is_own).then_some((own, Walk { skipped: Some(own.slot), ..walk }, top))
    }
}

impl std::fmt::Debug for Query<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Query")
            .field("in_space", &self.space)
            .field("within", &self.subtree)
            .field("layers", &self.layers)
            .field("radius", &self.radius)
            .field("mode", &self.mode)
            .field("bodies", &self.bodies)
            .finish_non_exhaustive()
    }
}

/// Gives each query of the whole scene a short form on the stage.
macro_rules! unfiltered {
    ($($(#[$meta:meta])* fn $name:ident($($argument:ident: $type:ty),*) -> $answer:ty;)*) => {
        impl Stage {$(
            $(#[$meta])*
            #[doc = concat!("\n\nThis is [`Query::", stringify!($name), "`] without a filter.")]
            #[inline]
            pub fn $name(&self, $($argument: $type),*) -> $answer {
                self.query().$name($($argument),*)
            }
        )*}
    };
}

unfiltered! {
    /// The elements under `point`, front to back, each ancestor after its descendants.
    #[doc(alias = "FindElementsInHostCoordinates")]
    fn elements_at(point: impl Into<glam::DVec2>) -> Vec<ElementId>;
    /// The frontmost element whose own area is under `point`.
    #[doc(alias = "InputHitTest")]
    fn topmost_at(point: impl Into<glam::DVec2>) -> Option<ElementId>;
    /// The elements that share a point with a rectangle or a geometry, front to back, each ancestor after its
    /// descendants.
    #[doc(alias = "FindElementsInHostCoordinates")]
    fn elements_in(probe: impl Into<crate::Probe>) -> Vec<ElementId>;
    /// The element whose own area is nearest to `point`.
    fn nearest(point: impl Into<glam::DVec2>) -> Option<crate::Pick>;
    /// The bodies that overlap the element, front to back.
    fn overlapping(id: ElementId) -> Vec<ElementId>;
    /// Each overlapping pair of a body on one of the `first` layers and a body on one of the `second`, once.
    fn pairs(first: Layers, second: Layers) -> Vec<(ElementId, ElementId)>;
    /// Each pair of the children of `group` whose regions overlap, once.
    fn pairs_among(group: ElementId) -> Vec<(ElementId, ElementId)>;
    /// Where the segment from `from` to `to` first meets an own area.
    fn cast_ray(from: impl Into<glam::DVec2>, to: impl Into<glam::DVec2>) -> Option<crate::Impact>;
}
