//! A flattened interior.

use glam::{DAffine2, DVec2};

use crate::geometry::Geometry;
use crate::rect::Rect;
use crate::rings::{Rings, signed_area};

/// The true boundary of an area, as polygons.
///
/// Rings do not cross, though they may touch at points. Outer rings run clockwise on screen and holes the other
/// way, so the inside is always towards `(end - start).perp()` of an edge, and both fill rules agree.
#[derive(Debug, Default)]
pub struct Outline {
    pub(crate) rings: Rings,
    bounds: Option<Rect>,
    tolerance: f64,
}

impl Outline {
    pub(crate) fn new(mut rings: Rings, tolerance: f64) -> Self {
        rings.shrink_to_fit();
        Self { bounds: rings.bounds(), rings, tolerance }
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
    pub fn bounds_under(&self, transform: DAffine2) -> Option<Rect> {
        Rect::from_points(self.rings.points().iter().map(|&point| transform.transform_point2(point)))
    }

    /// The area.
    pub fn area(&self) -> f64 {
        self.rings().map(signed_area).sum::<f64>().abs()
    }

    /// Whether `point` is inside or on the edge.
    pub fn contains(&self, point: DVec2) -> bool {
        let edges = self.rings().flat_map(|ring| ring.iter().zip(ring.iter().cycle().skip(1)));
        let crosses = |&(&a, &b): &(&DVec2, &DVec2)| {
            (a.y <= point.y) != (b.y <= point.y) && ((b - a).perp_dot(point - a) > 0.0) == (b.y > a.y)
        };
        edges.filter(crosses).count() % 2 == 1
    }

    /// The rings as closed figures.
    pub fn to_geometry(&self) -> Geometry {
        let mut builder = Geometry::builder();
        self.rings().fold(&mut builder, |builder, ring| builder.trace(ring.iter().copied()).close()).build()
    }
}
