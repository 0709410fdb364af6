//! Tests and results that are about whole areas: containment, intersection and union.

use glam::DVec2;

use super::overlap::outer_bounds;
use crate::outline::Outline;
use crate::outline::boolean::{Combine, is_sliver};
use crate::outline::normalize::{combine, normalize};
use crate::outline::placed::{Placed, body_slop, parts};
use crate::outline::rings::Rings;
use crate::path::fill_rule::FillRule;
use crate::plane::rect::Rect;
use crate::plane::transform::max_scale;
use crate::stroke::grown;

/// Whether `inner` is not empty and every point of it is in `outer`.
///
/// Edges may be flush. Where curves were flattened, `inner` may stick out by as much as that can have moved them.
pub fn covers(outer: &[Placed<'_>], inner: &[Placed<'_>]) -> bool {
    let slop = body_slop(outer, inner);
    parts(inner).next().is_some() && parts(inner).all(|part| covers_part(outer, part, slop))
}

fn covers_part(outer: &[Placed<'_>], inner: &Placed<'_>, slop: f64) -> bool {
    /// How many vertices are tried in the hope of finding one outside, which settles it cheaply.
    const TRIED_VERTICES: usize = 32;
    let reach = inner.outer_bounds().inflated(slop);
    let near = parts(outer).filter(|part| part.outer_bounds().intersects(reach));
    // Both were flattened towards the same side of a shared curve, so their errors do not add up.
    let allowance = 4.0 * slop + near.clone().chain([inner]).map(host_tolerance).fold(0.0, f64::max);
    let is_covered = |point| near.clone().any(|part| part.closest_point(point, allowance).is_some());
    let vertices = inner.outline.rings.points();
    if !vertices.iter().step_by(vertices.len().div_ceil(TRIED_VERTICES)).all(|&at| is_covered(inner.to_host(at))) {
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
    let cover = grown(&pooled(near), allowance);
    combine(&pooled([inner]), &cover, Combine::Exclude).len() == 0
}

/// The area that two bodies share, in the host. It is empty where they only touch.
pub fn intersection(a: &[Placed<'_>], b: &[Placed<'_>]) -> Outline {
    let Some(shared) = outer_bounds(a).zip(outer_bounds(b)).and_then(|(a, b)| a.intersection(b)) else {
        return Outline::default();
    };
    let [first, second] = [a, b].map(|body| pooled(parts_near(body, shared)));
    let tolerance = parts(a).chain(parts(b)).map(host_tolerance).fold(0.0, f64::max);
    let mut rings = Rings::default();
    // Touching that rounding turned into a sliver is still only touching.
    let error = DVec2::splat(body_slop(a, b));
    let overlap = combine(&first, &second, Combine::Intersect);
    let solid = overlap.iter().filter(|ring| !is_sliver(ring, error));
    solid.for_each(|ring| rings.add_clean(ring.iter().copied()));
    Outline::new(rings, tolerance)
}

/// The whole area of a body as one outline, in the host.
pub fn union(body: &[Placed<'_>]) -> Outline {
    let rings = normalize(pooled(parts(body)), FillRule::Nonzero);
    Outline::new(rings, parts(body).map(host_tolerance).fold(0.0, f64::max))
}

fn parts_near<'a, 'b>(body: &'a [Placed<'b>], bounds: Rect) -> impl Iterator<Item = &'a Placed<'b>> {
    parts(body).filter(move |part| part.outer_bounds().intersects(bounds))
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
