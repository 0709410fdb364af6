//! Moving one body against another. The first touch is always a vertex of one on an edge of the other.

use std::cell::Cell;

use glam::DVec2;

use super::contact::penetration;
use super::front::Front;
use super::overlap::{outer_bounds, overlaps};
use crate::outline::compass::ConvexPlaced;
use crate::outline::hierarchy::LEAF_EDGES;
use crate::outline::patch::Patch;
use crate::outline::placed::{Placed, body_slop, parts};
use crate::plane::edge::Edge;
use crate::plane::precision::COORDINATE_ERROR;
use crate::plane::rect::Rect;
use crate::plane::transform::{direction, length};

/// How many slops deep a body may lie in another and still rest on it. This is more than [`penetration`] leaves.
const SKIN_SLOPS: f64 = 16.0;

/// Where a ray or a moving body first meets something.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Impact {
    /// The share of the way, from 0 to 1.
    pub t: f64,
    /// Where they touch.
    pub point: DVec2,
    /// The unit normal there, from what was hit towards what moved.
    pub normal: DVec2,
    /// The index of the part that was hit.
    pub part: usize,
}

/// Where `a`, moving by `by`, first touches `b`. If it already does, `t` is 0 and the normal is the way out.
pub fn sweep(a: &[Placed<'_>], by: DVec2, b: &[Placed<'_>]) -> Option<Impact> {
    if !by.is_finite() {
        return None;
    }
    if let Some(contact) = penetration(a, b) {
        let part = b.iter().position(|part| overlaps(a, std::slice::from_ref(part)))?;
        return Some(Impact { t: 0.0, point: contact.point, normal: contact.normal, part });
    }
    first_touch(a, by, b)
}

/// Where `a`, moving by `by`, first touches `b`, given that it does not yet.
pub(crate) fn first_touch(a: &[Placed<'_>], by: DVec2, b: &[Placed<'_>]) -> Option<Impact> {
    first_meeting(a, by, b, body_slop(a, b), |meeting| meeting.closing > 0.0 && meeting.distance >= 0.0)
}

/// Where `b` first stops `a` from moving by `by`: the first touch after which going on would take it into `b`.
///
/// Touches that the move slides along, leaves or grazes do not count, so the seams between flush parts of `b` do
/// not either. Nor does an overlap that is already there: take `a` out of that first.
pub fn obstruction(a: &[Placed<'_>], by: DVec2, b: &[Placed<'_>]) -> Option<Impact> {
    let (slop, travel) = (body_slop(a, b), length(by));
    let skin = SKIN_SLOPS * slop;
    first_meeting(a, by, b, skin, |meeting| {
        meeting.closing * travel > slop
            && meeting.distance < travel
            && meeting.is_tangent(skin)
            && !meeting.slips_past(travel, skin)
    })
}

fn first_meeting(
    a: &[Placed<'_>],
    by: DVec2,
    b: &[Placed<'_>],
    margin: f64,
    counts: impl Fn(&Meeting<'_>) -> bool,
) -> Option<Impact> {
    let travel = Some(length(by)).filter(|travel| travel.is_normal())?;
    let mut first: Option<(f64, Rank, Impact)> = None;
    search_meetings(a, by / travel, b, margin, (&mut { travel }, Wanted::First), |meeting, limit| {
        if meeting.closing > 0.0 && counts(meeting) {
            let (distance, rank) = (meeting.distance.max(0.0), meeting.rank(margin));
            let earliest = first.map_or(distance, |(known, ..)| known.min(distance));
            let impact = match first {
                Some((known, known_rank, impact)) if distance >= known - margin && rank >= known_rank => {
                    (known_rank, impact)
                }
                _ => (rank, meeting.impact()),
            };
            first = Some((earliest, impact.0, Impact { t: (earliest / travel).min(1.0), ..impact.1 }));
            *limit = limit.min(earliest + margin);
        }
    });
    first.map(|(.., impact)| impact)
}

/// Of meetings at the same moment, the one with the lowest rank gives the normal.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Rank {
    /// On an edge, or side against side.
    Face,
    /// Corner to corner, by a normal of what stands still. At a seam that is the floor's.
    StillCorner,
    MovingCorner,
    /// By a normal that does not separate the two.
    Crossing,
}

/// A vertex of one body that passes through an edge of the other, or within a margin of its ends.
pub(super) struct Meeting<'a> {
    /// The outline with the vertex, and its edge that starts there.
    pointed: (&'a Placed<'a>, &'a Edge),
    flat: (&'a Placed<'a>, &'a Edge),
    /// Whether the vertex is the moving body's.
    vertex_moves: bool,
    /// The unit vector along which the vertex moves, as seen from the edge.
    heading: DVec2,
    /// The edge's outward normal.
    normal: DVec2,
    /// How far the body has moved by then. It is below 0 if the vertex starts just past the edge.
    pub(super) distance: f64,
    /// How fast the vertex enters the edge's inside; below 0 if it leaves.
    pub(super) closing: f64,
    part: usize,
}

impl Meeting<'_> {
    /// The unit normal from the still body towards the moving one.
    pub(super) fn separating_normal(&self) -> DVec2 {
        if self.vertex_moves { self.normal } else { DVec2::ZERO - self.normal }
    }

    /// Where the vertex is at the meeting, as seen from the edge.
    fn vertex(&self) -> DVec2 {
        self.pointed.1.start + self.heading * self.distance.max(0.0)
    }

    fn impact(&self) -> Impact {
        let point = if self.vertex_moves { self.flat.1.closest(self.vertex()) } else { self.pointed.1.start };
        Impact { t: 0.0, point, normal: self.separating_normal(), part: self.part }
    }

    fn pointed_corner(&self) -> Corner {
        Corner::at_start(self.pointed.0, self.pointed.1)
    }

    /// The corner of the edge's outline at which the vertex arrives, if it does arrive at an end of the edge.
    fn flat_corner(&self, margin: f64) -> Option<Corner> {
        let (outline, edge) = self.flat;
        let along = self.normal.perp();
        if (self.vertex() - edge.start).dot(along) <= margin {
            Some(Corner::at_start(outline, edge))
        } else if (edge.end - self.vertex()).dot(along) <= margin {
            Some(Corner { back: -edge.vector(), on: outline.neighbours(edge)[1] - edge.end })
        } else {
            None
        }
    }

    /// Whether the vertex's outline stays outside the edge there, so that the two only touch.
    pub(super) fn is_tangent(&self, margin: f64) -> bool {
        self.pointed_corner().lies_towards(self.normal, margin)
    }

    /// Whether two corners meet, and the move goes along or away from some other line that separates them.
    fn slips_past(&self, travel: f64, margin: f64) -> bool {
        let Some(flat) = self.flat_corner(margin) else { return false };
        let pointed = self.pointed_corner();
        flat.normals().into_iter().chain(pointed.normals().map(|normal| -normal)).any(|normal| {
            normal.dot(self.heading) * travel >= -margin
                && pointed.lies_towards(normal, margin)
                && flat.lies_towards(-normal, margin)
        })
    }

    pub(super) fn rank(&self, margin: f64) -> Rank {
        if !self.is_tangent(margin) {
            return Rank::Crossing;
        }
        let Some(flat) = self.flat_corner(margin) else { return Rank::Face };
        let pointed = self.pointed_corner();
        let lies_flat = |side: DVec2| side.dot(self.normal).abs() <= margin;
        let shares_a_side = [(pointed.back, flat.on), (pointed.on, flat.back)]
            .into_iter()
            .any(|(mine, theirs)| lies_flat(mine) && lies_flat(theirs) && mine.dot(theirs) > 0.0);
        if shares_a_side {
            Rank::Face
        } else if !flat.lies_towards(-self.normal, margin) {
            Rank::Crossing
        } else if self.vertex_moves {
            Rank::StillCorner
        } else {
            Rank::MovingCorner
        }
    }
}

/// The two sides at a vertex, as vectors from it.
struct Corner {
    back: DVec2,
    on: DVec2,
}

impl Corner {
    fn at_start(outline: &Placed<'_>, edge: &Edge) -> Self {
        Self { back: outline.neighbours(edge)[0] - edge.start, on: edge.vector() }
    }

    fn normals(&self) -> [DVec2; 2] {
        [direction(self.back).perp(), -direction(self.on).perp()]
    }

    /// Whether the inside, near the vertex, is all on the side of it that `normal` points to.
    fn lies_towards(&self, normal: DVec2, margin: f64) -> bool {
        // Both sides of a reflex corner can lie there while its inside does not; then its normals point there too.
        self.back.dot(normal).min(self.on.dot(normal)) >= -margin
            && (self.on.perp_dot(self.back) > 0.0 || self.normals().into_iter().sum::<DVec2>().dot(normal) < 0.0)
    }
}

/// The box of an edge along and across a move, with room for the rounding of that.
#[inline]
fn track(edge: &Edge, origin: DVec2, heading: DVec2) -> Rect {
    let [start, end] = [edge.start - origin, edge.end - origin];
    let rounding = (start.abs() + end.abs()).element_sum() * COORDINATE_ERROR;
    let [start, end] = [start, end].map(|point| DVec2::new(heading.dot(point), heading.perp_dot(point)));
    Rect { min: start.min(end), max: start.max(end) }.inflated(rounding)
}

/// Which meetings a search must not leave out.
#[derive(Clone, Copy)]
pub(super) enum Wanted<'a> {
    /// Those at which the two close in and only touch.
    First,
    /// All, until this much work is used up. Each pair of boxes takes one.
    All(&'a Cell<usize>),
}

/// Visits meetings as `a` moves along the unit vector `heading`, up to a distance of `limit`.
pub(super) fn search_meetings(
    a: &[Placed<'_>],
    heading: DVec2,
    b: &[Placed<'_>],
    margin: f64,
    (limit, wanted): (&mut f64, Wanted<'_>),
    mut visit: impl FnMut(&Meeting<'_>, &mut f64),
) {
    let may_go_on = || !matches!(wanted, Wanted::All(work) if work.replace(work.get().saturating_sub(1)) == 0);
    let arrival = |moving: &Patch, still: &Patch| {
        if may_go_on() { moving.arrival(heading, still, margin) } else { f64::INFINITY }
    };
    let Some(all_of_a) = outer_bounds(a) else { return };
    let way_of = |moving: Rect, limit: f64| {
        moving.union(Rect { min: moving.min + heading * limit, max: moving.max + heading * limit }).inflated(margin)
    };
    for (part, still) in b.iter().enumerate().filter(|(_, still)| !still.is_empty()) {
        let bounds = still.outer_bounds();
        if !way_of(all_of_a, *limit).intersects(bounds) {
            continue;
        }
        for moving in parts(a).take_while(|_| may_go_on()) {
            let way = way_of(moving.outer_bounds(), *limit);
            if !way.intersects(bounds) {
                continue;
            }
            let mut meet = |mine: &Edge, theirs: &Edge, vertex_moves: bool, limit: &mut f64| {
                let (pointed, flat, heading) = match vertex_moves {
                    true => ((moving, mine), (still, theirs), heading),
                    false => ((still, theirs), (moving, mine), -heading),
                };
                if let Some((distance, normal)) = flat.1.passage(pointed.1.start, heading, *limit, margin) {
                    let closing = -normal.dot(heading);
                    visit(&Meeting { pointed, flat, vertex_moves, heading, normal, distance, closing, part }, limit);
                }
            };
            if let Some(convex) = ConvexPlaced::of(moving).filter(|_| matches!(wanted, Wanted::First)) {
                let front = Front::new(convex, heading, margin);
                still.search_in(
                    way.inflated(front.margin),
                    limit,
                    |patch| front.arrival(patch),
                    |theirs, limit| {
                        front.edges_against(theirs, *limit, |mine, vertex_moves| {
                            meet(mine, theirs, vertex_moves, limit)
                        });
                    },
                );
                continue;
            }
            moving.search_leaves(still, limit, arrival, |mine: &[Edge], theirs: &[Edge], limit: &mut f64| {
                let (origin, mut tracks) = (mine[0].start, [Rect::default(); LEAF_EDGES]);
                tracks.iter_mut().zip(theirs).for_each(|(slot, edge)| *slot = track(edge, origin, heading));
                for mine in mine {
                    let mut swept = track(mine, origin, heading).inflated(2.0 * margin);
                    swept.max.x += *limit;
                    for (theirs, _) in theirs.iter().zip(&tracks).filter(|(_, track)| swept.intersects(**track)) {
                        meet(mine, theirs, true, limit);
                        meet(mine, theirs, false, limit);
                    }
                }
            });
        }
    }
}
