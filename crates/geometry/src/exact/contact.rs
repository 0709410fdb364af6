//! How deep two bodies are in each other, and the way out.

use std::cell::Cell;
use std::f64::consts::TAU;

use glam::{DAffine2, DVec2};

use super::convex::Convex;
use super::exit::shortest_exit;
use super::overlap::{common_point, find_near_parts, outer_bounds, overlaps};
use super::region::pooled;
use super::sweep::{Wanted, obstruction, search_meetings};
use crate::outline::Outline;
use crate::outline::placed::{Placed, body_slop, parts};
use crate::outline::rings::{Rings, convex_hull, corners};
use crate::plane::edge::Edge;
use crate::plane::guide::STOP;
use crate::plane::transform::{direction, unit_vector};

/// How many slops a body is shrunk by to tell touching from overlapping.
const SHRINK_SLOPS: f64 = 4.0;

/// How many normals of edges that meet are tried as the way out, and how many directions evenly around.
const TRIED_NORMALS: usize = 12;
const TRIED_AROUND: u32 = 16;

/// How often the best way out is improved by following the surface that it ends on.
const REFINEMENTS: usize = 12;

/// The edges and pairs of boxes that may be tried in all, which takes about a second. After that the best way out so far stands, at worst
/// that of the convex hulls.
const MAX_WORK: usize = 10_000_000;

/// More ways out in one direction than there would be time to try.
const MAX_EXITS: usize = 1 << 20;

/// Normals whose dot product is above this lead to the same way out.
const SAME_DIRECTION: f64 = 0.9999;

/// How two bodies overlap.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Penetration {
    /// How far the first must move along the normal to be at most touching. No shorter move that way is enough.
    pub depth: f64,
    /// A unit vector from the second body towards the first.
    pub normal: DVec2,
    /// A point of both.
    pub point: DVec2,
}

/// A move that just separates `a` from `b`, if they overlap or touch. It is the shortest if one is convex and
/// few edges of the other are near, and otherwise the shortest of many directions, never longer than that for their convex hulls.
pub fn penetration(a: &[Placed<'_>], b: &[Placed<'_>]) -> Option<Penetration> {
    let slop = overlaps(a, b).then(|| body_slop(a, b))?;
    let point = middle_of_contact(a, b, slop).or_else(|| common_point(a, b))?;
    let reversed = |(depth, normal): (f64, DVec2)| (depth, DVec2::ZERO - normal);
    let searched = || match edge_count(a) <= edge_count(b) {
        true => concave_way_out(a, b, slop),
        false => concave_way_out(b, a, slop).map(reversed),
    };
    let way_out = match (Convex::of(a, slop), Convex::of(b, slop)) {
        (Some(a), Some(b)) => a.way_out(&b),
        (Some(a), None) => shortest_exit(&a, b, slop).or_else(searched),
        (None, Some(b)) => shortest_exit(&b, a, slop).map(reversed).or_else(searched),
        (None, None) => searched(),
    };
    // Only bodies smaller than the slop have no direction.
    let (depth, normal) = way_out.filter(|(depth, _)| depth.is_finite()).unwrap_or((0.0, DVec2::NEG_Y));
    Some(Penetration { depth: if depth > slop { depth } else { 0.0 }, normal, point })
}

fn edge_count(body: &[Placed<'_>]) -> usize {
    parts(body).map(|part| part.outline.edge_count()).sum()
}

/// Visits the pairs of edges that touch or cross, up to a number.
fn for_each_touch(a: &[Placed<'_>], b: &[Placed<'_>], slop: f64, mut visit: impl FnMut(&Edge, &Edge)) {
    /// They only suggest a point and directions, and outlines squashed onto each other have billions.
    const MAX_TOUCHES: usize = 100_000;
    let mut touches = 0;
    find_near_parts(a, b, slop, |mine, theirs| {
        mine.search_near_pairs(theirs, &mut { slop }, |mine, theirs, limit| {
            if touches == MAX_TOUCHES {
                *limit = STOP;
            } else if mine.is_near(theirs, slop) {
                touches += 1;
                visit(mine, theirs);
            }
        });
        (touches == MAX_TOUCHES).then_some(())
    });
}

/// The middle of the places where the boundaries meet, if both bodies hold that.
fn middle_of_contact(a: &[Placed<'_>], b: &[Placed<'_>], slop: f64) -> Option<DVec2> {
    let (mut mean, mut count) = (DVec2::ZERO, 0.0);
    for_each_touch(a, b, slop, |mine, theirs| {
        count += 1.0;
        mean += (mine.closest_points(theirs)[0] - mean) / count;
    });
    let holds_mean = |body| parts(body).any(|part: &Placed<'_>| part.holds(mean, 2.0 * slop));
    (count > 0.0 && holds_mean(a) && holds_mean(b)).then_some(mean)
}

fn concave_way_out(a: &[Placed<'_>], b: &[Placed<'_>], slop: f64) -> Option<(f64, DVec2)> {
    let shrunk: Vec<Outline> = parts(a).map(|part| shrink(part, SHRINK_SLOPS * slop)).collect();
    let mut escape = Escape { a, b: b.to_vec(), shrunk: &shrunk, slop, work: Cell::new(MAX_WORK) };
    let mut headings: Vec<DVec2> = Vec::new();
    for_each_touch(a, b, slop, |mine, theirs| {
        for normal in [theirs.normal(), DVec2::ZERO - mine.normal()] {
            if headings.len() < TRIED_NORMALS && headings.iter().all(|known| known.dot(normal) < SAME_DIRECTION) {
                headings.push(normal);
            }
        }
    });
    if escape.is_free(DVec2::ZERO) {
        return Some((0.0, escape.resting_normal(&headings)?));
    }
    let hulls = [a, b].map(|body| {
        convex_hull(parts(body).flat_map(|part| part.outline.hull().iter().map(|&at| part.to_host(at))).collect())
    });
    let [first, second] = hulls.map(|hull| Convex::new(hull, slop));
    let (distance, heading) = first?.way_out(&second?)?;
    let mut best = Exit { distance, heading, surface: heading };
    best = escape.exit(heading, distance + slop).unwrap_or(best);
    for &heading in &headings {
        escape.forget_beyond(best.distance);
        best = escape.exit(heading, best.distance - slop).unwrap_or(best);
    }
    for heading in (0..TRIED_AROUND).map(|step| unit_vector(TAU * f64::from(step) / f64::from(TRIED_AROUND))) {
        // A guess is only worth a search if it leads into the open, or if there was nothing better to try.
        if headings.is_empty() || (escape.may_try() && escape.is_free(heading * best.distance)) {
            best = escape.exit(heading, best.distance - slop).unwrap_or(best);
        }
    }
    for _ in 0..REFINEMENTS {
        let Some(better) = escape.improve(best) else { break };
        best = better;
    }
    Some((best.distance, best.heading))
}

/// A part in the host, with each edge moved in by a tiny `inset`.
fn shrink(part: &Placed<'_>, inset: f64) -> Outline {
    /// Keeps the tip of a needle from moving back by more than about a hundred insets.
    const SHARPEST: f64 = 1e-4;
    let mut shrunk = Rings::default();
    for ring in pooled([part]).iter() {
        shrunk.add(corners(ring).map(|[before, point, after]| {
            let (arriving, leaving) = (direction(point - before), direction(after - point));
            point + (arriving + leaving).perp() * (inset / (1.0 + arriving.dot(leaving)).max(SHARPEST))
        }));
    }
    Outline::new(shrunk, 0.0)
}

/// Where a straight move first gets free.
#[derive(Clone, Copy)]
struct Exit {
    distance: f64,
    heading: DVec2,
    /// The normal of the last touch.
    surface: DVec2,
}

struct Escape<'a> {
    a: &'a [Placed<'a>],
    b: Vec<Placed<'a>>,
    shrunk: &'a [Outline],
    slop: f64,
    /// How much of [`MAX_WORK`] is left.
    work: Cell<usize>,
}

impl Escape<'_> {
    /// Counts a pass over the edges of `a`, and says whether there is time for it.
    fn may_try(&self) -> bool {
        self.work.update(|work| work.saturating_sub(edge_count(self.a).max(64) + self.a.len() * self.b.len()));
        self.work.get() > 0
    }

    /// Whether `a`, moved by `by`, at most touches `b`.
    fn is_free(&self, by: DVec2) -> bool {
        self.shrunk.iter().all(|outline| {
            let moved = [outline.placed(DAffine2::from_translation(by))];
            find_near_parts(&moved, &self.b, self.slop, |mine, theirs| mine.meets(theirs, self.slop).then_some(()))
                .is_none()
        })
    }

    /// Drops the parts of `b` that no move of `distance` can reach.
    fn forget_beyond(&mut self, distance: f64) {
        if let Some(bounds) = outer_bounds(self.a) {
            let reach = bounds.inflated(distance + SHRINK_SLOPS * self.slop);
            self.b.retain(|part| part.outer_bounds().intersects(reach));
        }
    }

    /// Of bodies that only touch, the normal of the best touch that a push against one of `normals` finds.
    fn resting_normal(&self, normals: &[DVec2]) -> Option<DVec2> {
        let (margin, mut best) = (2.0 * SHRINK_SLOPS * self.slop, None);
        for &normal in normals.iter().take_while(|_| self.may_try()) {
            search_meetings(
                self.a,
                -normal,
                &self.b,
                margin,
                (&mut { margin }, Wanted::All(&self.work)),
                |meeting, _| {
                    let rank = meeting.rank(margin);
                    if meeting.closing > 0.0 && best.is_none_or(|(known, _)| rank < known) {
                        best = Some((rank, meeting.separating_normal()));
                    }
                },
            );
        }
        best.map(|(_, normal)| normal).or(normals.first().copied())
    }

    /// The first place within `limit` along `heading` at which `a` is free. There a vertex has just left an edge.
    fn exit(&self, heading: DVec2, limit: f64) -> Option<Exit> {
        let mut exits = self.may_try().then(Vec::new)?;
        search_meetings(
            self.a,
            heading,
            &self.b,
            self.slop,
            (&mut { limit }, Wanted::All(&self.work)),
            |meeting, search_limit| {
                if exits.len() == MAX_EXITS {
                    *search_limit = STOP;
                } else if meeting.closing < 0.0
                    && (0.0..limit).contains(&meeting.distance)
                    && meeting.is_tangent(self.slop)
                {
                    exits.push(Exit { distance: meeting.distance, heading, surface: meeting.separating_normal() });
                }
            },
        );
        exits.sort_by(|a, b| a.distance.total_cmp(&b.distance));
        exits.dedup_by(|later, earlier| later.distance - earlier.distance < self.slop);
        exits.into_iter().take_while(|_| self.may_try()).find(|exit| self.is_free(heading * exit.distance))
    }

    /// A shorter exit, found by sliding back along the surface that `best` ends on as far as nothing is in the way.
    fn improve(&self, best: Exit) -> Option<Exit> {
        let offset = self.may_try().then_some(best.heading * best.distance)?;
        let back = -offset.reject_from_normalized(best.surface);
        let moved: Vec<Placed<'_>> = self.a.iter().map(|part| part.moved(offset)).collect();
        let share = obstruction(&moved, back, &self.b).map_or(1.0, |impact| impact.t);
        self.exit((offset + back * share).try_normalize()?, best.distance - self.slop)
    }
}
