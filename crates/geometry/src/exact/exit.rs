//! The shortest move that takes a convex polygon out of any body.
//!
//! The moves that leave it touching lie on *rails*: one for each edge of the body, along which a vertex of the polygon
//! slides, and a few for each convex corner, round which the polygon's sides slide. The shortest move ends at the foot
//! of a rail or where two cross, so those places are tried, the nearest first.

use std::ops::Range;

use glam::DVec2;
use smallvec::SmallVec;

use super::convex::Convex;
use super::overlap::outer_bounds;
use crate::outline::patch::Patch;
use crate::outline::placed::{Placed, parts};
use crate::plane::edge::Edge;
use crate::plane::guide::STOP;
use crate::plane::precision::clamp_box;
use crate::plane::rect::Rect;
use crate::plane::transform::{direction, length};
use crate::plane::visits::count_visits;

/// With more edges of the body in reach than this, their pairs cost more than a search in many directions does.
const MOST_EDGES: usize = 400;

/// An edge of a convex part, whose rails do not cross each other, counts for this much less.
const CONVEX_DISCOUNT: usize = 4;
/// So many features in a row have a box of their own, which spares most of their pairs.
const ROW: usize = 16;
/// A body of so few edges is taken whole.
const FEW_EDGES: usize = 32;

/// The rails of one edge or one corner.
struct Feature {
    rails: Range<usize>,
    bounds: Rect,
    /// Where the edge starts and ends, or the corner twice.
    ends: [DVec2; 2],
    is_corner: bool,
    /// The part that it is of, if that is convex.
    convex_part: Option<usize>,
}

struct Exits<'a> {
    polygon: &'a Convex,
    body: &'a [Placed<'a>],
    slop: f64,
    /// The body's edges in reach, each with the end of the edge after it, and with its part if that is convex.
    edges: Vec<(Edge, DVec2, Option<usize>)>,
}

/// The length and the direction of the shortest move that leaves `polygon` at most touching `body`; `None` if it does
/// no more than touch already, or too many edges are near.
pub(super) fn shortest_exit(polygon: &Convex, body: &[Placed<'_>], slop: f64) -> Option<(f64, DVec2)> {
    let (size, all) = (polygon.bounds.size().max_element(), outer_bounds(body)?);
    let is_small = parts(body).map(|part| part.outline.edge_count()).sum::<usize>() <= FEW_EDGES;
    let mut exits = Exits { polygon, body, slop, edges: Vec::with_capacity(FEW_EDGES) };
    let least = (!is_small).then(|| way_out_of_the_deepest(polygon, body, slop)).flatten();
    if let Some((depth, normal)) = least.filter(|&(depth, normal)| exits.leads_out(normal * depth)) {
        return Some((depth, normal + 0.0));
    }
    let first_reach = least.map_or(0.0, |(depth, _)| 1.5 * depth).max(size / 8.0);
    let mut reach = Some(if is_small { f64::MAX } else { first_reach }).filter(|reach| reach.is_normal())?;
    loop {
        let window = polygon.bounds.inflated(reach + slop);
        exits.gather(window)?;
        if !exits.is_blocked(DVec2::ZERO) {
            return None;
        }
        if let Some(exit) = exits.candidates(reach).into_iter().find(|&exit| !exits.is_blocked(exit)) {
            return Some((length(exit), direction(exit) + 0.0));
        }
        if reach > 2.0 * polygon.bounds.union(all).size().max_element() || !reach.is_finite() {
            return None;
        }
        reach *= 3.0;
    }
}

/// The way out of the convex part that `polygon` is deepest in. None out of the whole body is shorter.
fn way_out_of_the_deepest(polygon: &Convex, body: &[Placed<'_>], slop: f64) -> Option<(f64, DVec2)> {
    let is_near =
        |part: &&Placed<'_>| part.outer_bounds().intersects(polygon.bounds) && part.outline.edge_count() <= MOST_EDGES;
    let ways =
        parts(body).filter(is_near).filter_map(|part| polygon.way_out(&Convex::of(std::slice::from_ref(part), slop)?));
    ways.filter(|way| way.0 > 4.0 * slop).max_by(|a, b| a.0.total_cmp(&b.0))
}

impl Exits<'_> {
    fn leads_out(&mut self, by: DVec2) -> bool {
        let Rect { min, max } = self.polygon.bounds;
        self.gather(Rect { min: min + by, max: max + by }.inflated(self.slop)).is_some() && !self.is_blocked(by)
    }

    fn gather(&mut self, window: Rect) -> Option<()> {
        self.edges.clear();
        let (probe, mut weight) = (Patch::from_rect(clamp_box(window)), 0);
        let is_too_many = |weight: usize| weight > CONVEX_DISCOUNT * MOST_EDGES;
        for (number, part) in parts(self.body).enumerate().filter(|(_, part)| part.outer_bounds().intersects(window)) {
            let convex_part = part.outline.is_convex().then_some(number);
            let discount =
                if convex_part.is_some() && part.outline.edge_count() > FEW_EDGES { CONVEX_DISCOUNT } else { 1 };
            part.search(
                &mut 0.0,
                |patch| patch.gap(&probe).max(0.0),
                |edge, limit| {
                    if is_too_many(weight) {
                        *limit = STOP;
                    } else if edge.bounds().intersects(window) {
                        self.edges.push((*edge, part.neighbours(edge)[1], convex_part));
                        weight += CONVEX_DISCOUNT / discount;
                    }
                },
            );
        }
        (!is_too_many(weight)).then_some(())
    }

    /// Whether the polygon, moved by `by`, is deeper than the slop in the body.
    fn is_blocked(&self, by: DVec2) -> bool {
        let enters =
            |(edge, ..): &(Edge, _, _)| self.polygon.is_entered_by(edge.start - by, edge.end - by, 2.0 * self.slop);
        parts(self.body).any(|part| part.holds(self.polygon.middle + by, 0.0)) || self.edges.iter().any(enters)
    }

    /// The feet and the crossings of rails that are within `reach`, the nearest first.
    fn candidates(&self, reach: f64) -> SmallVec<[DVec2; 64]> {
        let (mut rails, mut features) = (Vec::<Edge>::with_capacity(256), Vec::with_capacity(2 * self.edges.len()));
        let (corners, mut deepest) = (&self.polygon.corners, 0);
        let mut add = |rails: &[Edge], first: usize, ends: [DVec2; 2], is_corner, convex_part| {
            let bounds = rails[first..].iter().map(Edge::bounds).reduce(Rect::union);
            if let Some(bounds) =
                bounds.filter(|bounds| DVec2::ZERO.clamp(bounds.min, bounds.max).length_squared() <= reach * reach)
            {
                features.push(Feature {
                    rails: first..rails.len(),
                    bounds: bounds.inflated(self.slop),
                    ends,
                    is_corner,
                    convex_part,
                });
            }
        };
        for &(edge, after, convex_part) in &self.edges {
            deepest = self.polygon.furthest(edge.vector().perp(), deepest);
            rails.push(Edge { start: edge.start - corners[deepest], end: edge.end - corners[deepest], index: 0 });
            add(&rails, rails.len() - 1, [edge.start, edge.end], false, convex_part);
            if edge.vector().perp_dot(after - edge.end) > 0.0 {
                let (first, last) = (rails.len(), self.polygon.furthest((after - edge.end).perp(), deepest));
                while deepest != last {
                    let next = self.polygon.after(deepest);
                    rails.push(Edge { start: edge.end - corners[deepest], end: edge.end - corners[next], index: 0 });
                    deepest = next;
                }
                add(&rails, first, [edge.end; 2], true, convex_part);
            }
        }
        count_visits(rails.len());
        let mut places: SmallVec<[DVec2; 64]> = rails.iter().filter_map(|rail| foot(rail, self.slop)).collect();
        for_each_near_pair(&features, |first, second| {
            for mine in rails[first.rails.clone()].iter().filter(|rail| rail.bounds().intersects(second.bounds)) {
                places.extend(rails[second.rails.clone()].iter().filter_map(|theirs| meeting(mine, theirs, self.slop)));
            }
        });
        places.retain(|place| place.length_squared() <= reach * reach);
        places.sort_by(|a, b| a.length_squared().total_cmp(&b.length_squared()));
        places
    }
}

/// Visits the pairs whose rails may cross.
fn for_each_near_pair(features: &[Feature], mut visit: impl FnMut(&Feature, &Feature)) {
    let are_of_one_convex_part = |a: &Feature, b: &Feature| a.convex_part.is_some() && a.convex_part == b.convex_part;
    let rows = features.chunk_by(|a, b| a.convex_part == b.convex_part).flat_map(|run| run.chunks(ROW));
    let with_box = |row: &[Feature]| row.iter().map(|feature| feature.bounds).fold(row[0].bounds, Rect::union);
    let rows: SmallVec<[_; 8]> = rows.map(|row| (row, with_box(row))).collect();
    for (index, &(row, bounds)) in rows.iter().enumerate() {
        for (other_index, &(other, other_bounds)) in rows[..=index].iter().enumerate() {
            if are_of_one_convex_part(&row[0], &other[0]) || !bounds.intersects(other_bounds) {
                continue;
            }
            for (place, first) in row.iter().enumerate().filter(|(_, first)| first.bounds.intersects(other_bounds)) {
                let earlier = if other_index == index { &other[..place] } else { other };
                for second in earlier.iter().filter(|second| second.bounds.intersects(first.bounds)) {
                    // A corner's rails only go on from those of its own edges.
                    if first.is_corner == second.is_corner || !first.ends.iter().any(|end| second.ends.contains(end)) {
                        visit(first, second);
                    }
                }
            }
        }
    }
}

/// The point of a rail that is nearest to the origin, if the origin is behind the rail and beside it.
fn foot(rail: &Edge, slop: f64) -> Option<DVec2> {
    let (vector, margin) = (rail.vector(), slop * rail.vector().abs().element_sum());
    let is_beside = vector.dot(rail.start) <= margin && vector.dot(rail.end) >= -margin;
    (is_beside && rail.start.perp_dot(vector) > 0.0).then(|| rail.normal() * rail.normal().dot(rail.start))
}

/// Where two rails cross or touch, unless they are parallel.
#[inline]
fn meeting(a: &Edge, b: &Edge, slop: f64) -> Option<DVec2> {
    let sides = |of: &Edge, other: &Edge| {
        let sides =
            DVec2::new(of.vector().perp_dot(other.start - of.start), of.vector().perp_dot(other.end - of.start));
        let margin = slop * of.vector().abs().element_sum();
        (sides.min_element() <= margin && sides.max_element() >= -margin && sides.x != sides.y).then_some(sides)
    };
    let (_, sides) = (sides(a, b)?, sides(b, a)?);
    Some(a.start + a.vector() * (sides.x / (sides.x - sides.y)).clamp(0.0, 1.0))
}
