//! Moving one body of regions against another.

use std::cell::Cell;

use glam::DVec2;

use super::Part;
use super::pairs::if_whole;
use super::placed::PlacedRegion;
use crate::exact::sweep::{Impact, first_touch, obstruction};
use crate::outline::placed::Placed;
use crate::plane::transform::length;

/// Where `a`, moving by `by`, first touches `b`, given that it does not yet.
pub fn first_touch_of(a: &[PlacedRegion<'_>], by: DVec2, b: &[PlacedRegion<'_>]) -> Option<Impact> {
    first_impact(a, by, b, first_touch)
}

/// The [`obstruction`] of regions.
pub fn obstruction_of(a: &[PlacedRegion<'_>], by: DVec2, b: &[PlacedRegion<'_>]) -> Option<Impact> {
    first_impact(a, by, b, obstruction)
}

fn first_impact(
    a: &[PlacedRegion<'_>],
    by: DVec2,
    b: &[PlacedRegion<'_>],
    test: fn(&[Placed<'_>], DVec2, &[Placed<'_>]) -> Option<Impact>,
) -> Option<Impact> {
    /// More than the slops within which either test counts two meetings as one.
    const MARGIN_SLOPS: f64 = 32.0;
    /// Once so many pieces are met at one moment, those that could only tie are left out, as a million dashes in a row are.
    const MOST_TIES: usize = 64;
    if let Some(impact) = if_whole(a, b, |a, b| test(a, by, b)) {
        return impact;
    }
    let margin = MARGIN_SLOPS * a.iter().chain(b).map(PlacedRegion::slop).fold(0.0, f64::max);
    let moment = margin / Some(length(by)).filter(|travel| travel.is_normal())?;
    let (limit, mut first) = (Cell::new(1.0), Vec::<(Impact, Part, Part)>::new());
    let nearness = Cell::new(margin);
    for (part, still) in b.iter().enumerate() {
        for moving in a {
            moving.search_pairs(
                still,
                &limit,
                &|mine, theirs| mine.arrival(by, theirs, nearness.get()),
                &mut |mine, theirs| {
                    if let Some(impact) =
                        test(&[mine.placed()], by, &[theirs.placed()]).filter(|impact| impact.t <= limit.get())
                    {
                        limit.set(limit.get().min(impact.t + moment));
                        first.retain(|(known, ..)| known.t <= limit.get());
                        first.push((Impact { part, ..impact }, mine.clone(), theirs));
                        nearness.set(if first.len() < MOST_TIES { margin } else { -4.0 * margin });
                    }
                },
            );
        }
    }
    if first.len() > 1 {
        // Together they give the normal of the surface that they make, and not that of a seam in it.
        let (mine, theirs): (Vec<_>, Vec<_>) =
            first.iter().map(|(_, mine, theirs)| (mine.placed(), theirs.placed())).unzip();
        if let Some(impact) = test(&mine, by, &theirs) {
            return Some(Impact { part: first[impact.part].0.part, ..impact });
        }
    }
    first.first().map(|(impact, ..)| *impact)
}
