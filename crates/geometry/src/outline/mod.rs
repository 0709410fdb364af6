//! Flattened interiors: rings, the index of their edges, booleans, and the tracing of pixels.

pub(crate) mod boolean;
pub(crate) mod compass;
pub(crate) mod effort;
pub(crate) mod hierarchy;
pub(crate) mod normalize;
pub(crate) mod patch;
pub(crate) mod placed;
pub(crate) mod raster;
pub(crate) mod rings;
pub(crate) mod search;
mod sketch;
pub(crate) mod trace;
pub(crate) mod window;

use std::sync::OnceLock;

use glam::{DAffine2, DVec2};

use self::compass::Compass;
use self::hierarchy::Hierarchy;
use self::placed::Placed;
use self::rings::{Rings, convex_hull, signed_area};
use self::sketch::Sketch;
use crate::plane::limit::Limit;
use crate::plane::rect::Rect;

/// The true boundary of an area, as polygons.
///
/// Rings do not cross, though they may touch at points. Outer rings run clockwise on screen and holes the other
/// way, so the inside is always towards `(end - start).perp()` of an edge, and both fill rules agree.
#[derive(Debug, Default)]
pub struct Outline {
    pub(crate) rings: Rings,
    bounds: Option<Rect>,
    /// The largest magnitude of a coordinate.
    pub(crate) magnitude: f64,
    tolerance: f64,
    /// The limit that made it approximate.
    pub(crate) limit: Option<Limit>,
    // Drawing needs none of these, so each waits for the first query that does.
    sketch: OnceLock<Sketch>,
    hierarchy: OnceLock<Hierarchy>,
    hull: OnceLock<Box<[DVec2]>>,
    compass: OnceLock<Compass>,
}

impl Outline {
    pub(crate) fn new(mut rings: Rings, tolerance: f64) -> Self {
        rings.shrink_to_fit();
        let bounds = rings.bounds();
        let magnitude = bounds.map_or(0.0, |bounds| bounds.magnitude().max_element());
        Self { rings, bounds, magnitude, tolerance, ..Self::default() }
    }

    pub(crate) fn past(self, limit: Option<Limit>) -> Self {
        Self { limit: self.limit.or(limit), ..self }
    }

    /// This outline under `transform`, ready for exact tests.
    #[inline]
    pub fn placed(&self, transform: DAffine2) -> Placed<'_> {
        Placed { outline: self, transform }
    }

    /// Each ring; its first point is not repeated at its end.
    pub fn rings(&self) -> impl ExactSizeIterator<Item = &[DVec2]> + Clone {
        self.rings.iter()
    }

    /// Whether there is no area.
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.bounds.is_none()
    }

    /// The number of edges in all rings.
    #[inline]
    pub fn edge_count(&self) -> usize {
        self.rings.edge_count()
    }

    /// How far the rings may be from the curves that they stand for; 0 if there were none.
    #[inline]
    pub fn tolerance(&self) -> f64 {
        self.tolerance
    }

    /// The tight box.
    #[inline]
    pub fn bounds(&self) -> Option<Rect> {
        self.bounds
    }

    /// The tight box after `transform`.
    #[inline]
    pub fn bounds_under(&self, transform: DAffine2) -> Option<Rect> {
        self.placed(transform).bounds()
    }

    /// The area.
    pub fn area(&self) -> f64 {
        self.rings().map(signed_area).sum::<f64>().abs()
    }

    /// Whether `point` is inside or on the edge.
    pub fn contains(&self, point: DVec2) -> bool {
        self.placed(DAffine2::IDENTITY).contains_point(point)
    }

    /// Whether the outline is one convex ring.
    pub fn is_convex(&self) -> bool {
        self.sketch().convex
    }

    #[inline]
    pub(crate) fn sketch(&self) -> &Sketch {
        self.sketch.get_or_init(|| Sketch::new(&self.rings))
    }

    #[inline]
    pub(crate) fn hierarchy(&self) -> &Hierarchy {
        self.hierarchy.get_or_init(|| Hierarchy::new(&self.rings))
    }

    /// `ring` is its only one if it is convex, and otherwise its hull.
    #[inline]
    fn compass(&self, ring: &[DVec2]) -> &Compass {
        self.compass.get_or_init(|| Compass::new(ring))
    }

    pub(crate) fn hull(&self) -> &[DVec2] {
        self.hull.get_or_init(|| convex_hull(self.rings.points().to_vec()).into())
    }
}
