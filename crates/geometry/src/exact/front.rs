//! The front of a convex outline that moves. Only one of its vertices can touch an edge, and only one of its edges a
//! vertex, so a sweep searches the other outline alone.

use glam::DVec2;

use crate::outline::compass::ConvexPlaced;
use crate::outline::patch::Patch;
use crate::plane::edge::Edge;
use crate::plane::precision::COORDINATE_ERROR;

pub(super) struct Front<'a> {
    body: ConvexPlaced<'a>,
    /// A unit vector.
    heading: DVec2,
    pub(super) margin: f64,
    /// Its points that are furthest ahead, behind, and to each side.
    lead: DVec2,
    rear: DVec2,
    flanks: [DVec2; 2],
    /// The unit vector across the move along which the edges of the front follow each other.
    side: DVec2,
    first_edge: usize,
    edge_count: usize,
}

impl<'a> Front<'a> {
    #[inline]
    pub(super) fn new(body: ConvexPlaced<'a>, heading: DVec2, margin: f64) -> Self {
        let side = if body.placed.is_mirrored() { -heading.perp() } else { heading.perp() };
        let [first_edge, end] = [-side, side].map(|way| body.furthest(way));
        Self {
            body,
            heading,
            margin: 2.0 * margin + body.placed.magnitude() * COORDINATE_ERROR,
            lead: body.support(heading),
            rear: body.support(-heading),
            flanks: [first_edge, end].map(|vertex| body.vertex(vertex)),
            side,
            first_edge,
            edge_count: if end >= first_edge { end - first_edge } else { end + body.ring.len() - first_edge },
        }
    }

    /// At most how far it moves until it reaches `patch`; or infinity.
    #[inline]
    pub(super) fn arrival(&self, patch: &Patch) -> f64 {
        let gap = |from: DVec2, way: DVec2, reach: f64| (patch.center - from).dot(way) - reach - self.margin;
        let (across, along) = (patch.reach(self.side), patch.reach(self.heading));
        let aside = gap(self.flanks[0], -self.side, across).max(gap(self.flanks[1], self.side, across));
        if aside.max(gap(self.rear, -self.heading, along)) > 0.0 {
            return f64::INFINITY;
        }
        // Along an outline the boxes are flat, so their long side tells the most.
        let normal = patch.long_normal();
        let normal = if (patch.center - self.lead.midpoint(self.rear)).dot(normal) < 0.0 { -normal } else { normal };
        let (apart, speed) = (gap(self.body.support(normal), normal, patch.reach(normal)), self.heading.dot(normal));
        let ahead = gap(self.lead, self.heading, along).max(0.0);
        if apart > 0.0 { ahead.max(apart / speed.max(0.0).abs()) } else { ahead }
    }

    #[inline]
    fn edge(&self, index: usize) -> Edge {
        let index = if index >= self.body.ring.len() { index - self.body.ring.len() } else { index };
        self.body.placed.edge(index)
    }

    /// Visits its edges whose start may touch `other` within `limit`, with `true`, and those that the start of `other`
    /// may touch, with `false`.
    #[inline]
    pub(super) fn edges_against(&self, other: &Edge, limit: f64, mut visit: impl FnMut(&Edge, bool)) {
        let [start, end] = [other.start, other.end].map(|point| (point - self.flanks[0]).dot(self.side));
        let (width, margin) = ((self.flanks[1] - self.flanks[0]).dot(self.side), self.margin);
        if start.max(end) < -margin || start.min(end) > width + margin {
            return;
        }
        let inwards = other.vector().perp();
        let (nearest, room) = (self.body.furthest(inwards), margin * inwards.abs().element_sum());
        let (depth, closing) = ((self.body.vertex(nearest) - other.start).dot(inwards), self.heading.dot(inwards));
        if depth + closing.max(0.0) * limit < -room {
            return;
        }
        if closing > 0.0 && depth <= room {
            self.vertices_level_with(nearest, self.body.own_way(inwards), room, &mut visit);
        }
        let is_in_reach = (other.start - self.lead).dot(self.heading) <= limit + margin;
        if is_in_reach && (-margin..=width + margin).contains(&start) {
            self.edges_across(start, &mut visit);
        }
    }

    /// `way` is in the outline's own coordinates.
    #[inline]
    fn vertices_level_with(&self, top: usize, way: DVec2, room: f64, visit: &mut impl FnMut(&Edge, bool)) {
        let (ring, count) = (self.body.ring, self.body.ring.len());
        let wrapped = |vertex: usize| if vertex >= count { vertex - count } else { vertex };
        let is_level = |vertex: usize| (ring[top] - ring[wrapped(vertex)]).dot(way) <= room;
        let before = (1..count).take_while(|back| is_level(top + count - back)).count();
        let after = (1..count - before).take_while(|on| is_level(top + on)).count();
        // Under a mirror an edge starts at its later point.
        let first = wrapped(wrapped(top + count - before) + count - usize::from(self.body.placed.is_mirrored()));
        (first..=first + before + after).for_each(|edge| visit(&self.edge(edge), true));
    }

    /// Visits the edges of the front at this distance from its first flank.
    #[inline]
    fn edges_across(&self, across: f64, visit: &mut impl FnMut(&Edge, bool)) {
        let (ring, way) = (self.body.ring, self.body.own_way(self.side));
        let place = |step: usize| {
            let vertex = self.first_edge + step;
            (ring[if vertex >= ring.len() { vertex - ring.len() } else { vertex }] - ring[self.first_edge]).dot(way)
        };
        let (mut first, mut left) = (0, self.edge_count);
        while left > 1 {
            first += if place(first + left / 2) < across - self.margin { left / 2 } else { 0 };
            left -= left / 2;
        }
        let steps = (first..self.edge_count).take_while(|&step| place(step) <= across + self.margin);
        steps.for_each(|step| visit(&self.edge(self.first_edge + step), false));
    }
}
