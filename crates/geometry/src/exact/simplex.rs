//! Whether two convex outlines overlap, from a few of their furthest points (Gilbert, Johnson and Keerthi's way).
//!
//! They do just where the differences of their points surround the origin.

use glam::DVec2;

use crate::outline::compass::ConvexPlaced;
use crate::plane::precision::COORDINATE_ERROR;

/// Round shapes that all but touch would take more, and a search of their edges is then as quick.
const MOST_STEPS: usize = 12;

/// `None` if that is not plain, as where they are within about `slop` of just touching.
pub(super) fn plainly_overlap(a: &ConvexPlaced<'_>, b: &ConvexPlaced<'_>, slop: f64) -> Option<bool> {
    let size = |vector: DVec2| vector.abs().element_sum();
    let margin = 2.0 * slop + (a.placed.magnitude() + b.placed.magnitude()) * COORDINATE_ERROR;
    let furthest = |way: DVec2| a.support(way) - b.support(-way);
    let is_a_gap = |way: DVec2, point: DVec2| size(way) > margin && point.dot(way) < -margin * size(way);
    // Whether the turn about the origin from one to the other is clockwise, beyond any rounding.
    let turns = |from: DVec2, to: DVec2| from.perp_dot(to) > size(from) * size(to) * COORDINATE_ERROR;

    let way = b.placed.outer_bounds().center() - a.placed.outer_bounds().center();
    let first = furthest(way);
    if is_a_gap(way, first) {
        return Some(false);
    }
    let second = furthest(-first);
    if is_a_gap(-first, second) {
        return Some(false);
    }
    let (mut from, mut to) = if first.perp_dot(second) > 0.0 { (first, second) } else { (second, first) };
    for _ in 0..MOST_STEPS {
        // From the side between these two, towards the origin.
        let way = (to - from).perp();
        let third = furthest(way);
        if is_a_gap(way, third) {
            return Some(false);
        } else if third == from || third == to {
            return None;
        } else if third.perp_dot(to) > 0.0 {
            from = third;
        } else if from.perp_dot(third) > 0.0 {
            to = third;
        } else {
            return (turns(from, to) && turns(to, third) && turns(third, from)).then_some(true);
        }
    }
    None
}
