//! One outline against a point, a disc, a box or a ray.

use glam::DVec2;

use super::sweep::Impact;
use crate::outline::patch::Patch;
use crate::outline::placed::{Placed, slop};
use crate::plane::edge::Edge;
use crate::plane::guide::STOP;
use crate::plane::precision::clamp_box;
use crate::plane::rect::Rect;
use crate::plane::transform::{direction, length};

impl Placed<'_> {
    /// Whether `point` is inside or on the edge.
    #[inline]
    pub fn contains_point(&self, point: DVec2) -> bool {
        !self.is_empty() && self.holds(point, slop(self.magnitude()))
    }

    /// Whether `point` is inside or within about `slop` of the edge.
    #[inline]
    pub(super) fn holds(&self, point: DVec2, slop: f64) -> bool {
        let local = self.transform.matrix2.inverse() * (point - self.transform.translation);
        let slop = slop / self.rough_scale();
        self.outline.sketch().contains(local, slop).unwrap_or_else(|| self.holds_exactly(local, slop))
    }

    #[inline(never)]
    fn holds_exactly(&self, local: DVec2, slop: f64) -> bool {
        local.is_finite() && self.outline.hierarchy().winding(&self.outline.rings, local, slop, 0..0).0 != Some(0)
    }

    /// The point of the area that is nearest to `point`, if it is within `radius`, which may be infinite.
    /// That is `point` itself inside the area.
    pub fn closest_point(&self, point: DVec2, radius: f64) -> Option<DVec2> {
        if self.is_empty() || !point.is_finite() || radius.is_nan() || radius < 0.0 {
            return None;
        }
        if self.contains_point(point) {
            return Some(point);
        }
        let (probe, mut closest) = (Patch::from_point(point), None);
        let visit = |edge: &Edge, limit: &mut f64| {
            let candidate = edge.closest(point);
            let distance = length(candidate - point);
            if distance <= *limit {
                (closest, *limit) = (Some(candidate), distance);
            }
        };
        self.search(&mut (radius + slop(self.magnitude())), |patch| patch.far_gap(&probe), visit);
        closest
    }

    /// Whether the area shares a point with `rect`, which may be a segment or a point.
    #[inline]
    pub fn intersects_rect(&self, rect: Rect) -> bool {
        if self.is_empty() || !rect.is_finite() {
            return false;
        }
        let slop = slop(self.magnitude());
        let quick = self.outline.sketch().meets_rect(&self.transform, rect, slop);
        // Most outlines that a marquee meets lie wholly in it.
        let has_vertex_in = || rect.contains(self.to_host(self.outline.rings.points()[0]));
        quick.unwrap_or_else(|| has_vertex_in() || self.has_edge_in(rect.inflated(slop))) || self.holds(rect.min, slop)
    }

    /// Whether all of `rect` is in the area and clear of its edge.
    pub fn holds_rect(&self, rect: Rect) -> bool {
        let slop = slop(self.magnitude());
        rect.is_finite() && self.contains_point(rect.min) && !self.has_edge_in(rect.inflated(2.0 * slop))
    }

    #[inline(never)]
    fn has_edge_in(&self, rect: Rect) -> bool {
        let (probe, mut limit) = (Patch::from_rect(clamp_box(rect)), 0.0);
        let visit = |edge: &Edge, limit: &mut f64| *limit = if edge.meets_box(rect) { STOP } else { *limit };
        self.search(&mut limit, |patch| patch.gap(&probe), visit);
        limit == STOP
    }

    /// Whether the area is not empty, and all of it is in `rect`.
    pub fn is_inside_rect(&self, rect: Rect) -> bool {
        let rect = rect.inflated(slop(self.magnitude()));
        let holds = |bounds| rect.contains_rect(bounds);
        !self.is_empty() && rect.is_finite() && (holds(self.outer_bounds()) || self.bounds().is_some_and(holds))
    }

    /// Where the segment from `from` to `to` first meets the area. If it starts inside, `t` is 0 and the normal
    /// points back along the segment; if it starts on the edge, the normal is the edge's.
    pub fn cast_ray(&self, from: DVec2, to: DVec2) -> Option<Impact> {
        if self.is_empty() || !from.is_finite() || !to.is_finite() {
            return None;
        }
        let slop = slop(self.magnitude().max(from.abs().max_element()));
        // Distances along a unit vector do not overflow, however far away the end is.
        let (half_way, probe) = (to * 0.5 - from * 0.5, Patch::from_point(from));
        let (heading, half_length) = (direction(half_way), length(half_way));
        let inside = self.holds(from, slop);
        let mut limit = if inside { 0.0 } else { (2.0 * half_length).min(f64::MAX) };
        let mut first = inside.then_some((0.0, from, DVec2::ZERO - heading));
        let visit = |edge: &Edge, limit: &mut f64| {
            if let Some((distance, normal)) = edge.passage(from, heading, *limit, slop)
                && normal.dot(heading) < 0.0
            {
                *limit = distance.clamp(0.0, *limit);
                first = Some((*limit, edge.closest(from + heading * *limit), normal));
            }
        };
        self.search(&mut limit, |patch| probe.arrival(heading, patch, slop), visit);
        let (distance, point, normal) = first?;
        let (t, point) = if inside { (0.0, from) } else { ((distance / 2.0 / half_length).min(1.0), point) };
        Some(Impact { t, point, normal, part: 0 })
    }
}
