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

/// A body of so few edges is taken whole.
const FEW_EDGES: usize = 32;

/// The rails of one edge or one corner.
struct Feature {
    rails: Range<usize>,
    bounds: Rect,
    /// Where the edge starts and ends, or the corner twice.
    ends: [DVec2; 2],
    is_corner: bool,
}

struct Exits<'a> {
    polygon: &'a Convex,
    body: &'a [Placed<'a>],
    slop: f64,
    /// The body's edges in reach, each with the end of the edge after it.
    edges: Vec<(Edge, DVec2)>,
}

/// The length and the direction of the shortest move that leaves `polygon` at most touching `body`; `None` if it does
/// no more than touch already, or too many edges are near.
pub(super) fn shortest_exit(polygon: &Convex, body: &[Placed<'_>], slop: f64) -> Option<(f64, DVec2)> {
    let (size, all) = (polygon.bounds.size().max_element(), outer_bounds(body)?);
    let is_small = parts(body).map(|part| part.outline.edge_count()).sum::<usize>() <= FEW_EDGES;
    let mut exits = Exits { polygon, body, slop, edges: Vec::with_capacity(FEW_EDGES) };
    let mut reach = Some(if is_small { f64::MAX } else { size / 8.0 }).filter(|reach| reach.is_normal())?;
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

impl Exits<'_> {
    fn gather(&mut self, window: Rect) -> Option<()> {
        self.edges.clear();
        let probe = Patch::from_rect(clamp_box(window));
        for part in parts(self.body).filter(|part| part.outer_bounds().intersects(window)) {
            part.search(
                &mut 0.0,
                |patch| patch.gap(&probe),
                |edge, limit| {
                    if self.edges.len() > MOST_EDGES {
                        *limit = STOP;
                    } else if edge.bounds().intersects(window) {
                        self.edges.push((*edge, part.neighbours(edge)[1]));
                    }
                },
            );
        }
        (self.edges.len() <= MOST_EDGES).then_some(())
    }

    /// Whether the polygon, moved by `by`, is deeper than the slop in the body.
    fn is_blocked(&self, by: DVec2) -> bool {
        let enters =
            |(edge, _): &(Edge, DVec2)| self.polygon.is_entered_by(edge.start - by, edge.end - by, 2.0 * self.slop);
        parts(self.body).any(|part| part.holds(self.polygon.middle + by, 0.0)) || self.edges.iter().any(enters)
    }

    /// The feet and the crossings of rails that are within `reach`, the nearest first.
    fn candidates(&self, reach: f64) -> SmallVec<[DVec2; 64]> {
        let (mut rails, mut features) = (Vec::<Edge>::with_capacity(256), Vec::with_capacity(2 * self.edges.len()));
        let (corners, mut deepest) = (&self.polygon.corners, 0);
        let mut add = |rails: &[Edge], first: usize, ends: [DVec2; 2], is_corner| {
            let bounds = rails[first..].iter().map(Edge::bounds).reduce(Rect::union);
            if let Some(bounds) = bounds.filter(|bounds| DVec2::ZERO.clamp(bounds.min, bounds.max).length() <= reach) {
                features.push(Feature {
                    rails: first..rails.len(),
                    bounds: bounds.inflated(self.slop),
                    ends,
                    is_corner,
                });
            }
        };
        for &(edge, after) in &self.edges {
            deepest = self.polygon.furthest(edge.vector().perp(), deepest);
            rails.push(Edge { start: edge.start - corners[deepest], end: edge.end - corners[deepest], index: 0 });
            add(&rails, rails.len() - 1, [edge.start, edge.end], false);
            if edge.vector().perp_dot(after - edge.end) > 0.0 {
                let (first, last) = (rails.len(), self.polygon.furthest((after - edge.end).perp(), deepest));
                while deepest != last {
                    let next = self.polygon.after(deepest);
                    rails.push(Edge { start: edge.end - corners[deepest], end: edge.end - corners[next], index: 0 });
                    deepest = next;
                }
                add(&rails, first, [edge.end; 2], true);
            }
        }
        count_visits(rails.len());
        let mut places: SmallVec<[DVec2; 64]> = rails.iter().filter_map(|rail| foot(rail, self.slop)).collect();
        for (index, first) in features.iter().enumerate() {
            for second in features[..index].iter().filter(|second| second.bounds.intersects(first.bounds)) {
                // A corner's rails only go on from those of its own edges.
                if first.is_corner != second.is_corner && first.ends.iter().any(|end| second.ends.contains(end)) {
                    continue;
                }
                for mine in rails[first.rails.clone()].iter().filter(|rail| rail.bounds().intersects(second.bounds)) {
                    places.extend(
                        rails[second.rails.clone()].iter().filter_map(|theirs| meeting(mine, theirs, self.slop)),
                    );
                }
            }
        }
        places.retain(|place| place.length_squared() <= reach * reach);
        places.sort_by(|a, b| a.length_squared().total_cmp(&b.length_squared()));
        places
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
