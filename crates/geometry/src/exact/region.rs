//! Tests and results that are about whole areas: containment, intersection and union.

use glam::DVec2;

use super::overlap::outer_bounds;
use crate::outline::Outline;
use crate::outline::boolean::{Combine, is_sliver, overlay};
use crate::outline::normalize::{combine, normalize, normalize_simple};
use crate::outline::placed::{Placed, body_slop, parts, slop};
use crate::outline::rings::Rings;
use crate::path::fill_rule::FillRule;
use crate::plane::limit::Limit;
use crate::plane::rect::Rect;
use crate::plane::transform::max_scale;
use crate::stroke::boundary::grown;

/// Only the part that matters is taken of an outline with more edges than this.
const MANY_EDGES: usize = 2048;

/// Whether `inner` is not empty and every point of it is in `outer`.
///
/// Edges may be flush. Where curves were flattened, `inner` may stick out by as much as that can have moved them.
pub fn covers(outer: &[Placed<'_>], inner: &[Placed<'_>]) -> bool {
    let slop = body_slop(outer, inner);
    parts(inner).next().is_some() && parts(inner).all(|part| covers_part(outer, part, slop))
}

impl Placed<'_> {
    /// A few vertices in the host, to try in the hope that one settles a question cheaply.
    pub(crate) fn some_vertices(&self) -> impl Iterator<Item = DVec2> {
        const TRIED_VERTICES: usize = 32;
        let vertices = self.outline.rings.points();
        vertices.iter().step_by(vertices.len().div_ceil(TRIED_VERTICES).max(1)).map(|&at| self.to_host(at))
    }
}

fn covers_part(outer: &[Placed<'_>], inner: &Placed<'_>, slop: f64) -> bool {
    let reach = inner.outer_bounds().inflated(slop);
    let near = parts(outer).filter(|part| part.outer_bounds().intersects(reach));
    // Both were flattened towards the same side of a shared curve, so their errors do not add up.
    let allowance = 4.0 * slop + near.clone().chain([inner]).map(host_tolerance).fold(0.0, f64::max);
    let is_covered = |point| near.clone().any(|part| part.closest_point(point, allowance).is_some());
    if !inner.some_vertices().all(is_covered) {
        return false;
    }
    let holds_clear_of_its_edge = |part: &Placed<'_>| {
        inner.outline.rings().all(|ring| part.holds(inner.to_host(ring[0]), slop))
            && part.find_ring(inner, slop, |point| inner.holds(point, slop)).is_none()
            && part.shared_boundary_point(inner, slop).is_none()
    };
    if near.clone().any(holds_clear_of_its_edge) {
        return true;
    }
    // Growing the cover closes its seams, and leaves nothing of a flush edge but what truly sticks out.
    let cover = grown(&pooled_near(near, reach.inflated(2.0 * allowance)), allowance);
    overlay(&pooled([inner]), &cover, Combine::Exclude, FillRule::Nonzero).len() == 0
}

/// The area that two bodies share, in the host. It is empty where they only touch.
pub fn intersection(a: &[Placed<'_>], b: &[Placed<'_>]) -> Outline {
    let Some(shared) = outer_bounds(a).zip(outer_bounds(b)).and_then(|(a, b)| a.intersection(b)) else {
        return Outline::default();
    };
    let [first, second] = [a, b].map(|body| pooled_near(parts(body), shared));
    let tolerance = parts(a).chain(parts(b)).map(host_tolerance).fold(0.0, f64::max);
    let mut rings = Rings::default();
    // Touching that rounding turned into a sliver is still only touching.
    let error = DVec2::splat(body_slop(a, b));
    let (overlap, limit) = combine(&first, &second, Combine::Intersect);
    let solid = overlap.iter().filter(|ring| !is_sliver(ring, error));
    solid.for_each(|ring| rings.add_clean(ring.iter().copied()));
    Outline::new(rings, tolerance).past(limit).past(limit_of(a)).past(limit_of(b))
}

/// The whole area of a body as one outline, in the host.
pub fn union(body: &[Placed<'_>]) -> Outline {
    let (rings, limit) = match normalize_simple(pooled(parts(body)), FillRule::Nonzero) {
        Ok(rings) => (rings, None),
        Err(rings) => combine(&rings, &Rings::default(), Combine::Union),
    };
    Outline::new(rings, parts(body).map(host_tolerance).fold(0.0, f64::max)).past(limit).past(limit_of(body))
}

fn limit_of(body: &[Placed<'_>]) -> Option<Limit> {
    body.iter().find_map(|part| part.outline.limit)
}

/// Rings that wind as all `parts` do in a window of the host, and may do anything well away from it.
fn pooled_near<'a, 'b: 'a>(parts: impl Iterator<Item = &'a Placed<'b>>, window: Rect) -> Rings {
    let mut rings = Rings::default();
    for part in parts.filter(|part| part.outer_bounds().intersects(window)) {
        let wider = window.inflated(window.size().max_element() / 16.0 + slop(part.magnitude()));
        let local = Some(wider.transformed(part.transform.inverse())).filter(|local| local.is_finite());
        match local.filter(|&local| {
            part.outline.edge_count() > MANY_EDGES && !part.outline.bounds().is_some_and(|all| local.contains_rect(all))
        }) {
            Some(local) => rings.add_transformed(
                &normalize(part.outline.rings_near(local).cut_to(local), FillRule::Nonzero),
                part.transform,
            ),
            None => rings.add_transformed(&part.outline.rings, part.transform),
        }
    }
    rings
}

fn host_tolerance(part: &Placed<'_>) -> f64 {
    part.outline.tolerance() * max_scale(part.transform)
}

/// The rings of all `parts` in the host.
pub(super) fn pooled<'a, 'b: 'a>(parts: impl IntoIterator<Item = &'a Placed<'b>>) -> Rings {
    let mut rings = Rings::default();
    parts.into_iter().for_each(|part| rings.add_transformed(&part.outline.rings, part.transform));
    rings
}
