//! From rings as they were drawn to the true boundary of what they fill, by the cheapest way that is right.

use glam::{DAffine2, DVec2};

use super::Outline;
use super::boolean::{Combine, is_sliver, overlay};
use super::effort::effort;
use super::raster::raster_overlay;
use super::rings::{Rings, is_convex, signed_area};
use crate::path::fill_rule::FillRule;
use crate::plane::edge::Edge;
use crate::plane::limit::{CROSSINGS_PER_EDGE, Limit, MOST_CROSSINGS};
use crate::plane::precision::COORDINATE_ERROR;

/// How many tests a look at the rings may take before it is left to the boolean pass, besides [`TESTS_PER_EDGE`].
/// That chooses between two ways to the same boundary.
const TESTS: usize = 20_000_000;
const TESTS_PER_EDGE: usize = 200;

/// The true boundary of what `rings` fill, whatever it takes.
pub(crate) fn normalize(rings: Rings, fill_rule: FillRule) -> Rings {
    normalize_simple(rings, fill_rule).unwrap_or_else(|rings| resolve(&rings, fill_rule))
}

/// The true boundary, or the same rings again if that takes more [`effort`] than `most`.
pub(crate) fn try_normalize(rings: Rings, fill_rule: FillRule, most: usize) -> Result<Rings, Rings> {
    normalize_simple(rings, fill_rule)
        .or_else(|rings| if effort(&[&rings]) <= most { Ok(resolve(&rings, fill_rule)) } else { Err(rings) })
}

fn resolve(rings: &Rings, fill_rule: FillRule) -> Rings {
    overlay(rings, &Rings::default(), Combine::Union, fill_rule)
}

/// Whether two lists of rings together are past the limit on crossings.
pub(crate) fn are_tangled(a: &Rings, b: &Rings) -> bool {
    let edges = a.edge_count() + b.edge_count();
    may_be_tangled(edges) && effort(&[a, b]) > MOST_CROSSINGS + CROSSINGS_PER_EDGE * edges
}

/// Whether so many edges can cross often enough.
pub(crate) fn may_be_tangled(edges: usize) -> bool {
    edges.saturating_mul(edges) / 2 > MOST_CROSSINGS
}

/// A combination of two areas, each of which may be several boundaries that count as their union. Past the limit on
/// crossings it is rounded to a grid, and says so.
pub(crate) fn combine(a: &Rings, b: &Rings, how: Combine) -> (Rings, Option<Limit>) {
    if are_tangled(a, b) {
        (raster_overlay(a, b, how, FillRule::Nonzero), Some(Limit::Crossings))
    } else {
        (overlay(a, b, how, FillRule::Nonzero), None)
    }
}

/// The true boundary of rings that do not meet, or else the same rings again.
pub(crate) fn normalize_simple(mut rings: Rings, fill_rule: FillRule) -> Result<Rings, Rings> {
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
    let tests = TESTS + TESTS_PER_EDGE * drawn.edge_count();
    if are_apart(&drawn, tests)
        && let Some(boundary) = orient(&drawn, fill_rule, tests)
    {
        return Ok(boundary);
    }
    Err(drawn.rings)
}

/// Whether it is certain that no two edges meet, but for neighbours at their shared vertex.
fn are_apart(drawn: &Outline, mut tests: usize) -> bool {
    let margin = drawn.magnitude * COORDINATE_ERROR;
    let are_neighbours = |a: &Edge, b: &Edge| {
        let (first, last) = (a.index.min(b.index), a.index.max(b.index));
        last - first == 1 || (a.start == b.end || b.start == a.end) && drawn.rings.ring_of(first) == (first..last + 1)
    };
    let placed = drawn.placed(DAffine2::IDENTITY);
    placed.all_own_pairs(margin, |a, b| {
        tests = tests.saturating_sub(1);
        tests > 0 && (are_neighbours(a, b) || !a.is_near(b, margin))
    })
}

/// Of rings that do not meet, those with the inside on just one side, each turned to have it on the right.
fn orient(drawn: &Outline, fill_rule: FillRule, mut tests: usize) -> Option<Rings> {
    let mut boundary = Rings::default();
    for (index, ring) in drawn.rings().enumerate().filter(|(_, ring)| has_area(ring)) {
        let (outside, nodes) = drawn.hierarchy().winding(&drawn.rings, ring[0], 0.0, drawn.rings.edges(index));
        let outside = outside?;
        tests = tests.checked_sub(nodes)?;
        let clockwise = signed_area(ring) > 0.0;
        let filled = fill_rule.fills(outside + if clockwise { 1 } else { -1 });
        match (filled != fill_rule.fills(outside), filled == clockwise) {
            (true, true) => boundary.add_clean(ring.iter().copied()),
            (true, false) => boundary.add_clean(ring.iter().rev().copied()),
            (false, _) => {}
        }
    }
    Some(boundary)
}

pub(crate) fn has_area(ring: &[DVec2]) -> bool {
    !is_sliver(ring, ring.iter().fold(DVec2::ZERO, |largest, point| largest.max(point.abs())) * COORDINATE_ERROR)
}
