//! From rings as they were drawn to the true boundary of what they fill, by the cheapest way that is right.

use glam::{DAffine2, DVec2};

use super::Outline;
use super::boolean::{Combine, is_sliver, overlay};
use super::effort::effort;
use super::hierarchy::visits;
use super::raster::raster_overlay;
use super::rings::{Rings, is_convex, signed_area};
use crate::path::fill_rule::FillRule;
use crate::plane::edge::Edge;
use crate::plane::precision::COORDINATE_ERROR;

/// The most [`effort`] that one boolean pass may take, besides [`EFFORT_PER_EDGE`].
const EFFORT: usize = 2_000_000;
const EFFORT_PER_EDGE: usize = 6;

/// How many tests a look at the rings may take before it is left to the boolean pass, besides [`VISITS_PER_EDGE`].
const VISITS: u64 = 20_000_000;
const VISITS_PER_EDGE: u64 = 200;

/// The true boundary of what `rings` fill.
pub(crate) fn normalize(rings: Rings, fill_rule: FillRule) -> Rings {
    let mut allowance = allowance(rings.edge_count());
    try_normalize(rings, fill_rule, &mut allowance).unwrap_or_else(|rings| approximate(&rings, fill_rule))
}

/// The true boundary of a combination. Each side may be several boundaries, which count as their union.
pub(crate) fn combine(a: &Rings, b: &Rings, how: Combine) -> Rings {
    let affordable = effort(&[a, b]) <= allowance(a.edge_count() + b.edge_count());
    (if affordable { overlay } else { raster_overlay })(a, b, how, FillRule::Nonzero)
}

/// The effort that is worth spending on so many edges.
pub(crate) fn allowance(edges: usize) -> usize {
    EFFORT + EFFORT_PER_EDGE * edges
}

/// The boundary of what `rings` fill, on a coarse grid.
pub(crate) fn approximate(rings: &Rings, fill_rule: FillRule) -> Rings {
    raster_overlay(rings, &Rings::default(), Combine::Union, fill_rule)
}

/// The true boundary, or the same rings again if that takes more effort than is left in `allowance`.
pub(crate) fn try_normalize(mut rings: Rings, fill_rule: FillRule, allowance: &mut usize) -> Result<Rings, Rings> {
    if rings.len() == 0 {
        return Ok(rings);
    }
    if rings.len() == 1 && rings.iter().all(|ring| is_convex(ring) && has_area(ring)) {
        if rings.iter().all(|ring| signed_area(ring) < 0.0) {
            rings.reverse_only_ring();
        }
        return Ok(rings);
    }
    let drawn = Outline::new(rings, 0.0);
    if are_apart(&drawn)
        && let Some(boundary) = orient(&drawn, fill_rule)
    {
        return Ok(boundary);
    }
    let Some(left) = allowance.checked_sub(effort(&[&drawn.rings])) else { return Err(drawn.rings) };
    *allowance = left;
    Ok(overlay(&drawn.rings, &Rings::default(), Combine::Union, fill_rule))
}

fn visit_deadline(drawn: &Outline) -> u64 {
    visits() + VISITS + VISITS_PER_EDGE * drawn.edge_count() as u64
}

/// Whether it is certain that no two edges meet, but for neighbours at their shared vertex.
fn are_apart(drawn: &Outline) -> bool {
    let (margin, deadline) = (drawn.magnitude * COORDINATE_ERROR, visit_deadline(drawn));
    let are_neighbours = |a: &Edge, b: &Edge| {
        let (first, last) = (a.index.min(b.index), a.index.max(b.index));
        last - first == 1 || (a.start == b.end || b.start == a.end) && drawn.rings.ring_of(first) == (first..last + 1)
    };
    let placed = drawn.placed(DAffine2::IDENTITY);
    placed.all_own_pairs(margin, |a, b| (are_neighbours(a, b) || !a.is_near(b, margin)) && visits() <= deadline)
}

/// Of rings that do not meet, those with the inside on just one side, each turned to have it on the right.
fn orient(drawn: &Outline, fill_rule: FillRule) -> Option<Rings> {
    let deadline = visit_deadline(drawn);
    let mut boundary = Rings::default();
    for (index, ring) in drawn.rings().enumerate().filter(|(_, ring)| has_area(ring)) {
        let outside = drawn.hierarchy().winding(&drawn.rings, ring[0], 0.0, &drawn.rings.edges(index))?;
        let clockwise = signed_area(ring) > 0.0;
        let filled = fill_rule.fills(outside + if clockwise { 1 } else { -1 });
        match (filled != fill_rule.fills(outside), filled == clockwise) {
            (true, true) => boundary.add_clean(ring.iter().copied()),
            (true, false) => boundary.add_clean(ring.iter().rev().copied()),
            (false, _) => {}
        }
        if visits() > deadline {
            return None;
        }
    }
    Some(boundary)
}

fn has_area(ring: &[DVec2]) -> bool {
    !is_sliver(ring, ring.iter().fold(DVec2::ZERO, |largest, point| largest.max(point.abs())) * COORDINATE_ERROR)
}
