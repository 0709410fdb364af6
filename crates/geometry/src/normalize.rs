//! From rings as they were drawn to the true boundary of what they fill, by the cheapest way that is right.

use glam::{DAffine2, DVec2};

use crate::boolean::{self, Combine, is_sliver};
use crate::hierarchy::visits;
use crate::outline::Outline;
use crate::rings::{ROUNDING, Rings, is_convex, signed_area};
use crate::style::FillRule;

/// How many crossings are resolved exactly, besides [`CROSSINGS_PER_EDGE`]. A scribble of `n` edges has `n²`.
const CROSSINGS: usize = 500_000;
const CROSSINGS_PER_EDGE: usize = 4;

/// How many tests a look at the rings may take before it is left to the boolean pass, besides [`VISITS_PER_EDGE`].
const VISITS: u64 = 20_000_000;
const VISITS_PER_EDGE: u64 = 200;

/// The true boundary of what `rings` fill.
pub(crate) fn normalize(rings: Rings, fill_rule: FillRule) -> Rings {
    try_normalize(rings, fill_rule, CROSSINGS).unwrap_or_else(|rings| approximate(&rings, fill_rule))
}

/// The true boundary of a combination. Each side may be several boundaries, which count as their union.
pub(crate) fn combine(a: &Rings, b: &Rings, how: Combine) -> Rings {
    if !can_be_tangled(a.edge_count() + b.edge_count(), CROSSINGS) {
        return boolean::overlay(a, b, how, FillRule::Nonzero);
    }
    let mut both = a.clone();
    both.append(b);
    match survey(&Outline::new(both, 0.0), CROSSINGS) {
        Survey::Tangled => crate::raster::overlay(a, b, how, FillRule::Nonzero),
        _ => boolean::overlay(a, b, how, FillRule::Nonzero),
    }
}

/// The boundary of what `rings` fill, on a coarse grid.
pub(crate) fn approximate(rings: &Rings, fill_rule: FillRule) -> Rings {
    crate::raster::overlay(rings, &Rings::default(), Combine::Union, fill_rule)
}

/// The true boundary, or the same rings again if they have more than `crossings` and a few for each edge.
pub(crate) fn try_normalize(mut rings: Rings, fill_rule: FillRule, crossings: usize) -> Result<Rings, Rings> {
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
    let oriented = match survey(&drawn, crossings) {
        Survey::Tangled => return Err(drawn.rings),
        Survey::Apart => orient(&drawn, fill_rule),
        Survey::Meeting => None,
    };
    Ok(oriented.unwrap_or_else(|| boolean::overlay(&drawn.rings, &Rings::default(), Combine::Union, fill_rule)))
}

enum Survey {
    /// No two edges meet, but for neighbours.
    Apart,
    Meeting,
    Tangled,
}

fn can_be_tangled(edges: usize, crossings: usize) -> bool {
    edges.saturating_mul(edges) / 2 > crossings + CROSSINGS_PER_EDGE * edges
}

fn visit_deadline(drawn: &Outline) -> u64 {
    visits() + VISITS + VISITS_PER_EDGE * drawn.edge_count() as u64
}

fn survey(drawn: &Outline, crossings: usize) -> Survey {
    let counting = can_be_tangled(drawn.edge_count(), crossings);
    let mut allowed = crossings + CROSSINGS_PER_EDGE * drawn.edge_count();
    let (margin, deadline) = (drawn.magnitude * ROUNDING, visit_deadline(drawn));
    let mut found = Survey::Apart;
    drawn.placed(DAffine2::IDENTITY).search_within_itself(margin, |a, b| {
        if visits() > deadline {
            found = Survey::Meeting;
            return false;
        }
        if a.index.abs_diff(b.index) == 1 || !a.is_near(b, margin) {
            return true;
        }
        let (first, last) = (a.index.min(b.index), a.index.max(b.index));
        if (a.start == b.end || b.start == a.end) && drawn.rings.ring_of(first) == (first..last + 1) {
            return true;
        }
        allowed -= usize::from(a.crossing(b).is_some());
        found = if allowed == 0 { Survey::Tangled } else { Survey::Meeting };
        counting && allowed > 0
    });
    found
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
    !is_sliver(ring, ring.iter().fold(DVec2::ZERO, |largest, point| largest.max(point.abs())) * ROUNDING)
}
