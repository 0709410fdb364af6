//! Whether two regions meet and how far apart they are, from the pairs of their pieces that come near each other.

use std::cell::Cell;

use smallvec::SmallVec;

use super::placed::PlacedRegion;
use super::{Grain, Part};
use crate::exact::overlap::{Gap, gap};
use crate::outline::patch::Patch;
use crate::outline::placed::Placed;
use crate::plane::edge::Edge;
use crate::plane::guide::STOP;

/// Asks about the outlines of two bodies, if none of their parts is in pieces.
#[inline]
pub(super) fn if_whole<T>(
    a: &[PlacedRegion<'_>],
    b: &[PlacedRegion<'_>],
    ask: impl FnOnce(&[Placed<'_>], &[Placed<'_>]) -> T,
) -> Option<T> {
    let mut outlines = SmallVec::<[Placed<'_>; 16]>::new();
    for part in a.iter().chain(b) {
        outlines.push(part.whole()?);
    }
    let (a, b) = outlines.split_at(a.len());
    Some(ask(a, b))
}

/// The least cost of any box of one area against a box of another. Boxes are opened only while they are the larger.
struct Nearest<'a> {
    other: &'a Patch,
    cost: &'a dyn Fn(&Patch) -> f64,
    least: Cell<f64>,
}

impl Nearest<'_> {
    fn cost_of_opening(&self, patch: &Patch) -> f64 {
        let cost = (self.cost)(patch).max(0.0);
        if patch.size() <= self.other.size() {
            self.least.set(self.least.get().min(cost));
        }
        if cost < self.least.get() { cost } else { f64::INFINITY }
    }

    fn add(&self, area: Placed<'_>, limit: f64) {
        if self.least.get() == 0.0 || area.is_empty() {
            return;
        }
        let visit = |edge: &Edge, _: &mut f64| {
            self.least.set(self.least.get().min((self.cost)(&Patch::from_edge(edge)).max(0.0)))
        };
        area.search(&mut { limit }, |patch| self.cost_of_opening(patch), visit);
        if self.least.get() > 0.0 && area.contains_point(self.other.center) {
            self.least.set(0.0);
        }
    }
}

/// At most the least `cost` of any part of `area` against `other`, if that is within `limit`. It is 0 where they meet.
pub(super) fn least_cost(area: Placed<'_>, other: &Patch, limit: f64, cost: &dyn Fn(&Patch) -> f64) -> f64 {
    let nearest = Nearest { other, cost, least: f64::INFINITY.into() };
    nearest.add(area, limit.min(f64::MAX));
    nearest.least.get()
}

impl PlacedRegion<'_> {
    /// As [`least_cost`].
    fn least_cost(&self, other: &Patch, limit: f64, cost: &dyn Fn(&Patch) -> f64) -> f64 {
        let nearest = Nearest { other, cost, least: f64::INFINITY.into() };
        self.search(&limit.into(), Grain::Any, &|patch| nearest.cost_of_opening(patch), &mut |part| {
            nearest.add(part.placed(), limit)
        });
        nearest.least.get()
    }

    /// Visits pairs of a piece of this region and one of `other` whose cost may be within `limit`, which is finite.
    pub(super) fn search_pairs(
        &self,
        other: &PlacedRegion<'_>,
        limit: &Cell<f64>,
        cost: &dyn Fn(&Patch, &Patch) -> f64,
        visit: &mut dyn FnMut(&Part, Part),
    ) {
        let to_other = |mine: &Patch| other.least_cost(mine, limit.get(), &|theirs| cost(mine, theirs));
        self.search(limit, Grain::Any, &to_other, &mut |piece| {
            let to_piece = |theirs: &Patch| least_cost(piece.placed(), theirs, limit.get(), &|mine| cost(mine, theirs));
            other.search(limit, Grain::Any, &to_piece, &mut |theirs| visit(&piece, theirs));
        });
    }

    /// Whether the two areas share a point.
    #[inline]
    pub fn overlaps(&self, other: &PlacedRegion<'_>) -> bool {
        match (self.whole(), other.whole()) {
            (Some(mine), Some(theirs)) => mine.overlaps(&theirs),
            _ => self.overlaps_in_pieces(other),
        }
    }

    #[inline(never)]
    fn overlaps_in_pieces(&self, other: &PlacedRegion<'_>) -> bool {
        let limit = Cell::new(self.slop().max(other.slop()));
        self.search_pairs(other, &limit, &Patch::gap, &mut |mine, theirs| {
            if mine.placed().overlaps(&theirs.placed()) {
                limit.set(STOP);
            }
        });
        limit.get() == STOP
    }

    /// The shortest way to `other`, if neither is empty and it is no longer than `within`, which may be infinite.
    pub fn gap(&self, other: &PlacedRegion<'_>, within: f64) -> Option<Gap> {
        if let (Some(mine), Some(theirs)) = (self.whole(), other.whole()) {
            return gap(&[mine], &[theirs], within);
        }
        let slop = self.slop().max(other.slop());
        let (limit, mut shortest) = (Cell::new((within + slop).min(f64::MAX)), None::<Gap>);
        self.search_pairs(other, &limit, &Patch::far_gap, &mut |mine, theirs| {
            if let Some(found) =
                gap(&[mine.placed()], &[theirs.placed()], shortest.map_or(within, |known| known.distance))
            {
                shortest = Some(found);
                // Pieces that could only tie are left out, as a million dashes along a wall are.
                limit.set(if found.distance == 0.0 { STOP } else { (found.distance - 4.0 * slop).max(slop) });
            }
        });
        shortest
    }
}
