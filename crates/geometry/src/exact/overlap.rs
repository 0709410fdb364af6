//! Whether two areas meet, where, and how far apart they are.

use glam::DVec2;

use super::simplex::plainly_overlap;
use crate::outline::compass::ConvexPlaced;
use crate::outline::patch::Patch;
use crate::outline::placed::{MAX_SLOP, Placed, parts, slop};
use crate::plane::edge::Edge;
use crate::plane::guide::STOP;
use crate::plane::rect::Rect;
use crate::plane::transform::length;

/// The shortest way between two bodies.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Gap {
    /// Its length, which is 0 exactly where they overlap.
    pub distance: f64,
    /// Its end on the first body. Where they overlap, both ends are one point that they share.
    pub on_a: DVec2,
    /// Its end on the second body.
    pub on_b: DVec2,
}

impl Placed<'_> {
    /// Whether the two areas share a point.
    #[inline]
    pub fn overlaps(&self, other: &Placed<'_>) -> bool {
        !self.is_empty() && !other.is_empty() && self.meets(other, self.slop_with(other))
    }

    #[inline]
    pub(super) fn slop_with(&self, other: &Placed<'_>) -> f64 {
        slop(self.magnitude().max(other.magnitude()))
    }

    /// Whether the two areas come within `slop`. Neither may be empty, here and below.
    pub(super) fn meets(&self, other: &Placed<'_>, slop: f64) -> bool {
        let size = |part: &Placed<'_>| part.outline.sketch().radius * part.transform.matrix2.x_axis.length();
        let (large, small) = if size(self) >= size(other) { (self, other) } else { (other, self) };
        let quick = large.outline.sketch().overlaps(&large.transform, small.outline.sketch(), &small.transform, slop);
        quick.unwrap_or_else(|| self.meets_closely(other, slop))
    }

    #[inline(never)]
    fn meets_closely(&self, other: &Placed<'_>, slop: f64) -> bool {
        let of_hulls =
            ConvexPlaced::around(self).and_then(|it| plainly_overlap(&it, &ConvexPlaced::around(other)?, slop));
        let plain = of_hulls.filter(|&meet| !meet || (self.outline.is_convex() && other.outline.is_convex()));
        plain.unwrap_or_else(|| self.shared_point(other, slop).is_some())
    }

    /// Some point of both areas.
    #[inline(never)]
    fn shared_point(&self, other: &Placed<'_>, slop: f64) -> Option<DVec2> {
        // A ring that is inside costs less to find than a crossing, and if there is none a crossing decides.
        (self.find_ring(other, slop, |point| other.holds(point, slop)))
            .or_else(|| other.find_ring(self, slop, |point| self.holds(point, slop)))
            .or_else(|| self.shared_boundary_point(other, slop))
    }

    pub(super) fn shared_boundary_point(&self, other: &Placed<'_>, slop: f64) -> Option<DVec2> {
        let mut shared = None;
        self.search_near_pairs(other, &mut { slop }, |mine, theirs, limit| {
            if shared.is_none() && mine.is_near(theirs, slop) {
                (shared, *limit) = (Some(mine.closest_points(theirs)[0]), STOP);
            }
        });
        shared
    }
}

/// Calls `visit` with each pair of parts whose boxes are within `margin`, until it returns something.
pub(super) fn find_near_parts<T>(
    a: &[Placed<'_>],
    b: &[Placed<'_>],
    margin: f64,
    mut visit: impl FnMut(&Placed<'_>, &Placed<'_>) -> Option<T>,
) -> Option<T> {
    let reach = outer_bounds(b)?.inflated(margin);
    parts(a).filter(|mine| mine.outer_bounds().intersects(reach)).find_map(|mine| {
        let reach = mine.outer_bounds().inflated(margin);
        parts(b).filter(|theirs| theirs.outer_bounds().intersects(reach)).find_map(|theirs| visit(mine, theirs))
    })
}

pub(crate) fn outer_bounds(body: &[Placed<'_>]) -> Option<Rect> {
    parts(body).map(Placed::outer_bounds).reduce(Rect::union)
}

/// Whether two bodies share a point.
pub fn overlaps(a: &[Placed<'_>], b: &[Placed<'_>]) -> bool {
    find_near_parts(a, b, MAX_SLOP, |mine, theirs| mine.overlaps(theirs).then_some(())).is_some()
}

/// A point of both bodies, just when they overlap.
pub(super) fn common_point(a: &[Placed<'_>], b: &[Placed<'_>]) -> Option<DVec2> {
    find_near_parts(a, b, MAX_SLOP, |mine, theirs| {
        // Where rounding is coarser than the slop, the search can miss what the quick test saw.
        let roughly = || mine.outer_bounds().intersection(theirs.outer_bounds()).unwrap_or_default().center();
        mine.overlaps(theirs).then(|| mine.shared_point(theirs, mine.slop_with(theirs)).unwrap_or_else(roughly))
    })
}

/// The shortest way between two bodies, if neither is empty and it is no longer than `within`, which may be infinite.
pub fn gap(a: &[Placed<'_>], b: &[Placed<'_>], within: f64) -> Option<Gap> {
    if let Some(point) = common_point(a, b) {
        return (within >= 0.0).then_some(Gap { distance: 0.0, on_a: point, on_b: point });
    }
    let (mut shortest, mut limit) = (None, within);
    let mut visit = |mine: &Edge, theirs: &Edge, limit: &mut f64| {
        if box_gap(mine.bounds(), theirs.bounds()) <= *limit {
            // Near the largest numbers the products in that overflow.
            let closest = Some(mine.closest_points(theirs)).filter(|ends| ends.iter().all(|end| end.is_finite()));
            let [on_a, on_b] = closest.unwrap_or([mine.start, theirs.start]);
            // Far enough out, rounding can close a gap that the overlap test saw.
            let distance = length(on_a - on_b).max(f64::MIN_POSITIVE);
            if distance <= *limit {
                (shortest, *limit) = (Some(Gap { distance, on_a, on_b }), distance);
            }
        }
    };
    let all_of_b = outer_bounds(b)?;
    for mine in parts(a) {
        let bounds = mine.outer_bounds();
        if box_gap(bounds, all_of_b) > limit {
            continue;
        }
        for theirs in parts(b) {
            if box_gap(bounds, theirs.outer_bounds()) <= limit {
                mine.search_pairs(theirs, &mut limit, Patch::far_gap, &mut visit);
            }
        }
    }
    shortest
}

/// At most the distance between two boxes.
fn box_gap(a: Rect, b: Rect) -> f64 {
    (a.min - b.max).max(b.min - a.max).max_element()
}
