//! An outline in the host.

use std::ops::Range;

use glam::{DAffine2, DVec2};

use super::Outline;
use crate::plane::edge::Edge;
use crate::plane::precision::COORDINATE_ERROR;
use crate::plane::rect::Rect;
use crate::plane::transform::is_invertible;

/// Things this near in the host touch, however small their coordinates: 0.1 + 0.2 must reach 0.3, also after a
/// turn and after many small moves.
pub(crate) const MIN_SLOP: f64 = 1e-9;

/// Far enough below the promised 0.01 that a shape of size 10³⁰⁰ does not touch everything.
pub(crate) const MAX_SLOP: f64 = 5e-4;

/// How near two things count as touching where coordinates are as large as `magnitude`.
///
/// A box that is to reject what the exact tests reject must be this much larger on each side.
#[inline]
pub fn slop(magnitude: f64) -> f64 {
    let slop = MIN_SLOP + magnitude * COORDINATE_ERROR;
    if slop < MAX_SLOP { slop } else { MAX_SLOP }
}

/// The slop for a test among all the parts of two bodies.
pub(crate) fn body_slop(a: &[Placed<'_>], b: &[Placed<'_>]) -> f64 {
    slop(parts(a).chain(parts(b)).map(Placed::magnitude).fold(0.0, f64::max))
}

/// The parts of a body that have an area.
pub(crate) fn parts<'a, 'b>(body: &'a [Placed<'b>]) -> impl Iterator<Item = &'a Placed<'b>> + Clone {
    body.iter().filter(|part| !part.is_empty())
}

/// An outline with the transform that takes it to the host.
#[derive(Clone, Copy, Debug)]
pub struct Placed<'a> {
    /// The area, in its own coordinates.
    pub outline: &'a Outline,
    /// From those to the host's.
    pub transform: DAffine2,
}

impl Placed<'_> {
    /// Whether there is no area in the host.
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.outline.is_empty() || !is_invertible(self.transform)
    }

    /// The same outline, moved by `by` in the host.
    #[inline]
    #[must_use]
    pub fn moved(&self, by: DVec2) -> Self {
        Self { transform: DAffine2 { translation: self.transform.translation + by, ..self.transform }, ..*self }
    }

    /// The tight box in the host. A singular transform gives the box of what it leaves.
    pub fn bounds(&self) -> Option<Rect> {
        /// Up to here a pass over all points is faster than four searches.
        const FEW_EDGES: usize = 256;
        let local = self.outline.bounds()?;
        let [_, skew_y, skew_x, _] = self.transform.matrix2.to_cols_array();
        if skew_x == 0.0 && skew_y == 0.0 {
            Some(local.transformed(self.transform))
        } else if self.outline.edge_count() <= FEW_EDGES || self.is_empty() {
            Rect::from_points(self.outline.rings.points().iter().map(|&point| self.to_host(point)))
        } else {
            let [left, top, right, bottom] = [-DVec2::X, -DVec2::Y, DVec2::X, DVec2::Y].map(|way| self.support(way));
            Some(Rect { min: -DVec2::new(left, top), max: DVec2::new(right, bottom) })
        }
    }

    /// How far the outline reaches along a unit vector.
    fn support(&self, along: DVec2) -> f64 {
        let mut least = f64::MAX;
        self.search(
            &mut least,
            |patch| -patch.support(along),
            |edge, least| *least = least.min(-edge.start.dot(along)),
        );
        -least
    }

    /// A box that holds the outline, for less than the tight one costs.
    #[inline]
    pub(crate) fn outer_bounds(&self) -> Rect {
        self.outline.bounds().unwrap_or_default().transformed(self.transform)
    }

    /// About the largest factor by which the transform stretches, within a factor of two.
    #[inline]
    pub(crate) fn rough_scale(&self) -> f64 {
        (self.transform.matrix2.x_axis.abs() + self.transform.matrix2.y_axis.abs()).max_element()
    }

    /// The largest number that goes into a host coordinate.
    #[inline]
    pub(crate) fn magnitude(&self) -> f64 {
        self.transform.translation.abs().max_element() + self.rough_scale() * self.outline.magnitude
    }

    #[inline]
    pub(crate) fn to_host(self, point: DVec2) -> DVec2 {
        self.transform.transform_point2(point)
    }

    #[inline]
    pub(crate) fn is_mirrored(&self) -> bool {
        self.transform.matrix2.determinant() < 0.0
    }

    #[inline]
    pub(crate) fn edge(&self, index: usize) -> Edge {
        let [start, end] = [index, index + 1].map(|point| self.to_host(self.outline.rings.points()[point]));
        if self.is_mirrored() { Edge { start: end, end: start, index } } else { Edge { start, end, index } }
    }

    /// A run of edges, in the host.
    #[inline]
    pub(crate) fn edges(&self, run: Range<usize>) -> impl Iterator<Item = Edge> {
        let (points, mirrored) = (self.outline.rings.points(), self.is_mirrored());
        let mut at = self.to_host(points[run.start]);
        run.map(move |index| {
            let next = self.to_host(points[index + 1]);
            let from = std::mem::replace(&mut at, next);
            if mirrored { Edge { start: next, end: from, index } } else { Edge { start: from, end: next, index } }
        })
    }

    /// The vertex before the start of `edge` and the one after its end.
    pub(crate) fn neighbours(&self, edge: &Edge) -> [DVec2; 2] {
        let ring = self.outline.rings.ring_of(edge.index);
        let before = if edge.index == ring.start { ring.end - 1 } else { edge.index - 1 };
        let after = if edge.index + 1 == ring.end { ring.start + 1 } else { edge.index + 2 };
        let order = if self.is_mirrored() { [after, before] } else { [before, after] };
        order.map(|index| self.to_host(self.outline.rings.points()[index]))
    }
}
