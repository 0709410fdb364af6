//! Convex polygons, and the shortest move that separates two.

use glam::DVec2;

use crate::outline::placed::Placed;
use crate::plane::rect::Rect;
use crate::plane::transform::direction;

/// A convex ring in the host.
pub(super) struct Convex {
    /// Clockwise on screen. No side is so short that its direction is mostly rounding.
    pub(super) corners: Vec<DVec2>,
    pub(super) bounds: Rect,
    /// A point inside.
    pub(super) middle: DVec2,
}

impl Convex {
    /// `ring` is clockwise on screen. Sides shorter than `slop` are left out, which may leave one corner.
    pub(super) fn new(ring: impl IntoIterator<Item = DVec2>, slop: f64) -> Option<Self> {
        let mut corners: Vec<DVec2> = ring.into_iter().collect();
        corners.dedup_by(|next, last| next.abs_diff_eq(*last, slop));
        while let [first, .., last] = corners[..]
            && last.abs_diff_eq(first, slop)
        {
            corners.pop();
        }
        let bounds = Rect::from_points(corners.iter().copied())?;
        let middle =
            corners[0] + corners.iter().map(|&corner| corner - corners[0]).sum::<DVec2>() / corners.len() as f64;
        Some(Self { corners, bounds, middle })
    }

    /// The body as a convex polygon, if it is one by itself.
    pub(super) fn of(body: &[Placed<'_>], slop: f64) -> Option<Self> {
        let [part] = body else { return None };
        let ring = part.outline.rings.iter().next().filter(|_| part.outline.is_convex())?;
        let ring = ring.iter().map(|&corner| part.to_host(corner));
        if part.is_mirrored() { Self::new(ring.rev(), slop) } else { Self::new(ring, slop) }
    }

    #[inline]
    pub(super) fn after(&self, corner: usize) -> usize {
        if corner + 1 == self.corners.len() { 0 } else { corner + 1 }
    }

    /// The side that starts at a corner.
    #[inline]
    fn side(&self, corner: usize) -> DVec2 {
        self.corners[self.after(corner)] - self.corners[corner]
    }

    /// The corner that is furthest along a vector, to within rounding. It is searched for both ways from `corner`.
    #[inline]
    pub(super) fn furthest(&self, along: DVec2, corner: usize) -> usize {
        let height = |corner: usize| (self.corners[corner] - self.middle).dot(along);
        let before = |corner: usize| corner.checked_sub(1).unwrap_or(self.corners.len() - 1);
        let mut best = self.furthest_onwards(along, corner);
        while height(before(best)) > height(best) {
            best = before(best);
        }
        best
    }

    /// As [`furthest`](Self::furthest), from a corner that is not just past it.
    #[inline]
    fn furthest_onwards(&self, along: DVec2, mut corner: usize) -> usize {
        let height = |corner: usize| (self.corners[corner] - self.middle).dot(along);
        let mut top = height(corner);
        // On the far half there may be no slope to follow, so that is passed whatever it does.
        for _ in 1..self.corners.len() {
            let next = self.after(corner);
            if top >= 0.0 && height(next) <= top {
                break;
            }
            (corner, top) = (next, height(next));
        }
        corner
    }

    /// Whether a segment reaches deeper into it than `margin`.
    pub(super) fn is_entered_by(&self, start: DVec2, end: DVec2, margin: f64) -> bool {
        if !self.bounds.intersects(Rect::from_corners(start, end)) {
            return false;
        }
        let (mut enters, mut leaves) = (0.0, 1.0);
        (0..self.corners.len()).all(|corner| {
            let side = self.side(corner);
            let depth = |point: DVec2| side.perp_dot(point - self.corners[corner]) - margin * side.abs().element_sum();
            match (depth(start), depth(end)) {
                (..=0.0, ..=0.0) => return false,
                (first @ ..=0.0, second) => enters = f64::max(enters, first / (first - second)),
                (first, second @ ..=0.0) => leaves = f64::min(leaves, first / (first - second)),
                _ => {}
            }
            enters < leaves
        })
    }

    /// The length and the direction of the shortest move that takes this polygon out of `other`.
    pub(super) fn way_out(&self, other: &Self) -> Option<(f64, DVec2)> {
        let mine = self.least_depth(other).map(|(depth, normal)| (depth, DVec2::ZERO - normal));
        [other.least_depth(self), mine].into_iter().flatten().min_by(|a, b| a.0.total_cmp(&b.0))
    }

    /// Of all sides, the least depth that `other` reaches behind one, and that one's outward normal.
    fn least_depth(&self, other: &Self) -> Option<(f64, DVec2)> {
        let last = self.corners.len().checked_sub(1).filter(|&last| last > 0)?;
        let mut deepest = other.furthest(self.side(last).perp(), 0);
        let (mut least, mut best) = (f64::INFINITY, 0);
        // As the sides turn, the deepest corner moves on the same way, so all of them take one lap.
        for corner in 0..=last {
            let side = self.side(corner);
            deepest = other.furthest_onwards(side.perp(), deepest);
            let reach = other.corners[deepest] - self.corners[corner];
            // Most sides are too deep to be worth a square root.
            if side.perp_dot(reach) > least.max(0.0) * side.abs().element_sum() {
                continue;
            }
            let depth = direction(side).perp_dot(reach);
            if depth < least {
                (least, best) = (depth, corner);
            }
        }
        Some((least, DVec2::ZERO - direction(self.side(best)).perp()))
    }
}
