//! The questions that need a true boundary: depth, containment and booleans. Each resolves only the tiles near it.

use std::cell::Cell;

use glam::DAffine2;

use super::pairs::{if_whole, least_cost};
use super::placed::PlacedRegion;
use super::{Form, Grain, Part, Region};
use crate::exact::contact::{Penetration, penetration};
use crate::exact::overlap::outer_bounds;
use crate::exact::region::{covers, intersection, union};
use crate::outline::Outline;
use crate::outline::patch::Patch;
use crate::outline::placed::{MAX_SLOP, Placed};
use crate::plane::guide::{Guide, STOP};
use crate::plane::oriented::OrientedBox;
use crate::plane::precision::clamp_box;
use crate::plane::rect::Rect;
use crate::plane::transform::max_scale;

/// After this many edges, a region is asked whether its boundary is past the limit.
const MANY_TILE_EDGES: usize = 1_000_000;

/// Clips that are in pieces are resolved whole once this many cut one area, which bounds the depth of a search.
const DEEPEST_CUT: usize = 4;

/// Adds the tiles of `body` whose `distance` is within `margin`, and its whole parts.
fn gather(body: &[PlacedRegion<'_>], margin: f64, distance: &dyn Fn(&Patch) -> f64) -> Vec<Part> {
    let mut parts = Vec::new();
    for area in body {
        let (limit, first, mut edges) = (Cell::new((margin + area.slop()).min(f64::MAX)), parts.len(), 0);
        area.search(&limit, Grain::Tiles, distance, &mut |part| {
            edges += part.outline.edge_count();
            parts.push(part);
            if let Region::Pieces(pieces) = area.region
                && edges > MANY_TILE_EDGES
                && let Some(coarse) = pieces.coarse()
            {
                parts.truncate(first);
                parts.push(Part::new(coarse.clone()).then(area.transform));
                limit.set(STOP);
            }
        });
    }
    parts
}

fn gather_in(body: &[PlacedRegion<'_>], window: Rect) -> Vec<Part> {
    let window = Patch::from_rect(clamp_box(window));
    gather(body, 0.0, &|patch| patch.gap(&window))
}

fn all_placed(parts: &[Part]) -> Vec<Placed<'_>> {
    parts.iter().map(Part::placed).collect()
}

fn body_bounds(body: &[PlacedRegion<'_>]) -> Option<Rect> {
    body.iter().filter(|part| !part.is_empty()).map(PlacedRegion::outer_bounds).reduce(Rect::union)
}

/// Finds the way out among the parts that `gather` gives within a margin, and widens that until the way stays in it.
pub fn way_out<Parts>(
    gather: impl Fn(f64) -> Option<Parts>,
    count: impl Fn(&Parts) -> usize,
    find: impl Fn(&Parts) -> Option<Penetration>,
) -> Option<Penetration> {
    let (mut parts, mut margin) = (gather(0.0)?, 0.0);
    loop {
        let found = find(&parts)?;
        if found.depth <= margin {
            return Some(found);
        }
        margin = found.depth.max(2.0 * margin);
        match gather(margin) {
            Some(more) if count(&more) != count(&parts) => parts = more,
            _ => return Some(found),
        }
    }
}

/// The [`penetration`] of regions.
pub fn penetration_of(a: &[PlacedRegion<'_>], b: &[PlacedRegion<'_>]) -> Option<Penetration> {
    if let Some(found) = if_whole(a, b, penetration) {
        return found;
    }
    let near = |margin: f64| {
        let mine = gather_in(a, body_bounds(b)?.inflated(margin + MAX_SLOP));
        let theirs = gather_in(b, outer_bounds(&all_placed(&mine))?.inflated(margin + MAX_SLOP));
        Some([mine, theirs])
    };
    way_out(near, |[a, b]| a.len() + b.len(), |[a, b]| penetration(&all_placed(a), &all_placed(b)))
}

/// Whether `inner` is not empty and every point of it is in `outer`, as [`covers`] tells it.
pub fn covers_region(outer: &[PlacedRegion<'_>], inner: &PlacedRegion<'_>) -> bool {
    if let Some(is_covered) = if_whole(outer, &[*inner], covers) {
        return is_covered;
    }
    // More than `covers` lets a piece stick out by.
    let allowance =
        |area: &PlacedRegion<'_>| 2.0 * area.region.tolerance() * max_scale(area.transform) + 8.0 * area.slop();
    let (limit, margin) = (Cell::new(0.0), outer.iter().chain([inner]).map(allowance).fold(0.0, f64::max));
    let cost =
        |patch: &Patch| if outer.iter().any(|area| area.holds_rect(patch.to_rect())) { f64::INFINITY } else { 0.0 };
    inner.search(&limit, Grain::Any, &cost, &mut |part| {
        let piece = part.placed();
        let is_near = |point| outer.iter().any(|area| area.closest_point(point, margin).is_some());
        let near = || gather(outer, margin, &|patch| least_cost(piece, patch, 2.0 * margin, &|own| own.gap(patch)));
        if !(piece.some_vertices().all(is_near) && covers(&all_placed(&near()), &[piece])) {
            limit.set(STOP);
        }
    });
    limit.get() != STOP && !inner.is_empty()
}

/// The [`intersection`] of regions.
pub fn intersection_of(a: &[PlacedRegion<'_>], b: &[PlacedRegion<'_>]) -> Outline {
    let shared = body_bounds(a).zip(body_bounds(b)).and_then(|(a, b)| a.intersection(b));
    let Some([a, b]) = shared.map(|window| [a, b].map(|body| gather_in(body, window))) else {
        return Outline::default();
    };
    intersection(&all_placed(&a), &all_placed(&b))
}

/// The [`union`] of regions.
pub fn union_of(body: &[PlacedRegion<'_>]) -> Outline {
    union(&body.iter().map(|part| part.region.outline().placed(part.transform)).collect::<Vec<_>>())
}

impl PlacedRegion<'_> {
    /// What `clip` leaves of it, in the host. If either is in pieces, so is that.
    pub fn cut_by(&self, clip: &PlacedRegion<'_>) -> Region {
        if let Some((area, clip)) = self.whole().zip(clip.whole()) {
            return intersection(&[area], &[clip]).into();
        }
        if let Region::Pieces(pieces) = self.region
            && let Form::Cut([(area, area_to_own), (earlier, earlier_to_own)]) = &pieces.form
        {
            // The clips are joined, so that the area's own pieces pass through one search.
            let mut clips = earlier.placed(self.transform * *earlier_to_own).cut_by(clip);
            if cut_depth(&clips) >= DEEPEST_CUT {
                clips = Region::Whole(clips.outline().clone());
            }
            return area.placed(self.transform * *area_to_own).cut_by(&clips.placed(DAffine2::IDENTITY));
        }
        let Some(bounds) = self.outer_bounds().intersection(clip.outer_bounds()) else {
            return Outline::default().into();
        };
        let tolerance = [self, clip].map(|area| area.region.tolerance() * max_scale(area.transform));
        let both = [self, clip].map(|area| (area.region.clone(), area.transform));
        let form = Form::Cut(both.clone());
        let coarse = move || {
            let is_coarse =
                |(region, _): &(Region, _)| matches!(region, Region::Pieces(pieces) if pieces.coarse().is_some());
            let [a, b] = both.each_ref().map(|(region, transform)| [region.placed(*transform)]);
            both.iter().any(is_coarse).then(|| intersection_of(&a, &b))
        };
        Region::in_pieces(form, clamp_box(bounds), tolerance[0].max(tolerance[1]), Box::new(coarse))
    }
}

fn cut_depth(region: &Region) -> usize {
    match region {
        Region::Pieces(pieces) if let Form::Cut([_, (clips, _)]) = &pieces.form => 1 + cut_depth(clips),
        _ => 0,
    }
}

/// Visits the pieces of what two regions share.
pub(super) fn search_shared(
    [(area, area_to_own), (clip, clip_to_own)]: &[(Region, DAffine2); 2],
    guide: Guide<'_>,
    grain: Grain,
    visit: &mut dyn FnMut(Part),
) {
    let search = |region: &Region, transform, window: Rect, visit: &mut dyn FnMut(Part)| {
        let cost = |bounds: &OrientedBox| if bounds.meets(window) { (guide.cost)(bounds) } else { f64::INFINITY };
        region.search_under(transform, Guide { cost: &cost, ..guide }, grain, visit);
    };
    search(area, *area_to_own, clip.placed(*clip_to_own).outer_bounds(), &mut |piece| {
        let (bounds, mut is_visited) = (piece.placed().outer_bounds(), false);
        search(clip, *clip_to_own, bounds, &mut |cutter| {
            if is_visited {
            } else if cutter.placed().holds_rect(bounds) {
                is_visited = true;
                visit(piece.clone());
            } else if piece.placed().holds_rect(cutter.placed().outer_bounds()) {
                visit(cutter);
            } else if piece.placed().overlaps(&cutter.placed()) {
                let shared = intersection(&[piece.placed()], &[cutter.placed()]);
                if !shared.is_empty() {
                    visit(Part::new(shared.into()));
                }
            }
        });
    });
}
