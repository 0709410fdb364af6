//! The area that a pen covers.
//!
//! That area is what the pen's width sweeps as it follows each figure square to its direction, plus joins and
//! caps. Every piece of it is drawn clockwise, so the nonzero rule gives their union however they overlap.

mod dash;
mod pen;
pub(crate) mod spine;
pub(crate) mod style;

use std::f64::consts::{FRAC_PI_4, PI};

use glam::DVec2;

use self::pen::Pen;
use self::spine::{Precision, Spine};
use self::style::{LineCap, LineJoin, StrokeStyle};
use crate::outline::normalize::{allowance, approximate, try_normalize};
use crate::outline::rings::Rings;
use crate::path::fill_rule::FillRule;
use crate::plane::precision::clamp_point;

/// Past this effort, besides [`AT_ONCE_PER_EDGE`], it is cheaper to unite a stroke piece by piece.
const EFFORT_AT_ONCE: usize = 20_000;
const AT_ONCE_PER_EDGE: usize = 3;

/// How many edges, besides [`EARNING_PER_SEGMENT`], add to the effort that a stroke is worth. A huge dotted pen makes
/// millions of edges from a few bytes, and that must not buy a minute.
const EARNING_EDGES: usize = 20_000;
const EARNING_PER_SEGMENT: usize = 32;

/// The samples in a piece, and how many of them it shares with the next so that no seam opens between them.
const PIECE_SAMPLES: usize = 32;
const SHARED_SAMPLES: usize = 3;

/// The true boundary of what `style` covers along a line of so many `segments`, within `tolerance`; that is 0 if
/// nothing is curved.
pub(crate) fn stroke(
    segments: usize,
    add_spines: impl FnOnce(Precision, &mut Vec<Spine>),
    style: &StrokeStyle,
    tolerance: f64,
) -> Rings {
    let radius = clamp_point(DVec2::splat(style.thickness / 2.0)).x;
    let budget = curve_edge_budget(segments);
    // The turn of the pen over which its chord keeps within a tolerance, unless so many turns cannot afford that.
    let turn_within = |tolerance: f64, half_turns: usize| {
        (8.0 * tolerance / radius).sqrt().max(PI * half_turns as f64 / budget).min(FRAC_PI_4)
    };
    // The curve and the pen's turning each get half of the tolerance.
    let precision = Precision { distance: tolerance / 2.0, turn: turn_within(tolerance / 2.0, segments.max(1)) };
    let mut spines = Vec::new();
    add_spines(precision, &mut spines);
    let spines = dash::cut(&spines, style).unwrap_or(spines);

    let round_caps = if style.has_cap(LineCap::Round) { 2 * spines.len() } else { 0 };
    let round_joins = if style.join == LineJoin::Round { segments } else { 0 };
    let pen = Pen {
        radius,
        join: style.join,
        miter_limit: style.miter_limit.max(1.0),
        arc_step: turn_within(tolerance, 1 + round_caps + round_joins),
        slight_turn: ((tolerance / radius).sqrt() / 2.0).min(precision.turn / 4.0),
    };
    let mut rings = Rings::default();
    spines.iter().for_each(|spine| pen.draw(spine, &mut rings));
    let edges = rings.edge_count();
    let most = allowance(edges.min(EARNING_PER_SEGMENT * segments + EARNING_EDGES));
    try_normalize(rings, FillRule::Nonzero, &mut most.min(EFFORT_AT_ONCE + AT_ONCE_PER_EDGE * edges))
        .or_else(|rings| {
            let pieces: Vec<_> = spines.iter().flat_map(|spine| spine.pieces(PIECE_SAMPLES, SHARED_SAMPLES)).collect();
            unite(&pen, &pieces, &mut { most }).ok_or(rings)
        })
        // Where little is buried, as in a grid of lines, uniting only repeats the work.
        .or_else(|rings| try_normalize(rings, FillRule::Nonzero, &mut { most }))
        .unwrap_or_else(|rings| approximate(&rings, FillRule::Nonzero))
}

/// Rings that, by the nonzero rule, fill what `boundaries` do and a rim `distance` wide around that.
pub(crate) fn grown(boundaries: &Rings, distance: f64) -> Rings {
    let pen = Pen { radius: distance, join: LineJoin::Miter, miter_limit: 1.5, arc_step: FRAC_PI_4, slight_turn: 0.0 };
    let precision = Precision { distance, turn: FRAC_PI_4 };
    let mut rings = boundaries.clone();
    boundaries.iter().for_each(|ring| pen.draw(&Spine::along_ring(ring, 0.0, precision), &mut rings));
    rings
}

/// Unites halves, so that edges which a dense stroke buries are gone before they can cross many others.
fn unite(pen: &Pen, pieces: &[Spine], allowance: &mut usize) -> Option<Rings> {
    let mut rings = Rings::default();
    if let [_, _, ..] = pieces {
        let (first, second) = pieces.split_at(pieces.len() / 2);
        rings = unite(pen, first, allowance)?;
        rings.append(&unite(pen, second, allowance)?);
    } else {
        pieces.iter().for_each(|piece| pen.draw(piece, &mut rings));
    }
    try_normalize(rings, FillRule::Nonzero, allowance).ok()
}

/// About how many edges the curves of a geometry with so many segments may be flattened into.
pub(crate) fn curve_edge_budget(segments: usize) -> f64 {
    2e6 + 24.0 * segments as f64
}
