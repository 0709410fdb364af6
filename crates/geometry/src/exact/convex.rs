//! The shortest move that separates two convex polygons.

use glam::{DAffine2, DVec2};

use crate::outline::placed::Placed;
use crate::plane::edge::Edge;

/// Laps of the other polygon that the search for deepest vertices may take in all. One is enough, unless rounding or
/// overflow makes its vertices all alike, and then every edge would take a lap to no purpose.
const MAX_LAPS: usize = 64;
/// The vertices that each edge may still look at after that.
const LAST_STEPS: usize = 8;

/// A convex ring in the host.
#[derive(Clone, Copy)]
pub(super) struct Convex<'a> {
    ring: &'a [DVec2],
    transform: DAffine2,
}

impl<'a> Convex<'a> {
    /// `ring` is clockwise on screen, and in the host.
    pub(super) fn new(ring: &'a [DVec2]) -> Self {
        Self { ring, transform: DAffine2::IDENTITY }
    }

    /// The body as a convex polygon, if it is one by itself.
    pub(super) fn of(body: &[Placed<'a>]) -> Option<Self> {
        let [part] = body else { return None };
        let ring = part.outline.rings.iter().next().filter(|_| part.outline.is_convex())?;
        Some(Self { ring, transform: part.transform })
    }

    /// The vertices, clockwise in the host and round and round.
    fn vertex(&self, index: usize) -> DVec2 {
        let index = index % self.ring.len();
        let mirrored = self.transform.matrix2.determinant() < 0.0;
        self.transform.transform_point2(self.ring[if mirrored { self.ring.len() - 1 - index } else { index }])
    }

    /// The length and the direction of the shortest move that takes this polygon out of `other`.
    pub(super) fn way_out(&self, other: &Self, slop: f64) -> Option<(f64, DVec2)> {
        let mine = self.depths(other, slop).map(|(depth, normal)| (depth, DVec2::ZERO - normal));
        other.depths(self, slop).chain(mine).min_by(|a, b| a.0.total_cmp(&b.0))
    }

    /// For each edge, how deep `other` reaches behind it, and its outward normal.
    fn depths(&self, other: &Self, slop: f64) -> impl Iterator<Item = (f64, DVec2)> {
        let edges =
            (0..self.ring.len()).map(|index| Edge { start: self.vertex(index), end: self.vertex(index + 1), index });
        let (mut deepest, mut steps_left) = (None, MAX_LAPS * (self.ring.len() + other.ring.len()));
        // The direction of a shorter edge is mostly rounding.
        edges.filter(move |edge| edge.vector().abs().max_element() > slop).filter_map(move |edge| {
            let normal = edge.normal();
            let depth = |index: usize| (edge.start - other.vertex(index)).dot(normal);
            let count = other.ring.len();
            // As the edges turn, the deepest vertex moves on the same way, so all of them take one lap.
            let from = deepest.or_else(|| (0..count).max_by(|&a, &b| depth(a).total_cmp(&depth(b))))?;
            let mut best = (from, depth(from));
            for index in (from + 1..from + count).take(steps_left.max(LAST_STEPS)) {
                steps_left = steps_left.saturating_sub(1);
                match depth(index) {
                    next if next >= best.1 => best = (index, next),
                    next if next < best.1 - slop => break,
                    _ => {}
                }
            }
            deepest = Some(best.0);
            Some((best.1, normal))
        })
    }
}
