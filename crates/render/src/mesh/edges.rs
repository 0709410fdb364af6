//! Takes an outline's rings to a mesh's coordinates.

use glam::{DAffine2, DVec2};
use silverpoint_geometry::Rect;
use silverpoint_geometry::backend::Outline;

use super::cells::Edge;

/// The area, in pixels, that leaving out points may add or take between two that are kept.
const NEGLIGIBLE_AREA: f64 = 0.03;
/// Points are left out only within this distance, so that the area above is never spread along a hairline.
const DETAIL: f64 = 1.5;
/// No window is this large. A ring that reaches further is what rounding left of one too distant for `f64` to place.
const MAX_COORDINATE: f64 = 1e6;

/// The edges of `outline` after `transform`, cut to `window`, without the detail that is far smaller than a pixel.
pub(super) fn collect(outline: &Outline, transform: DAffine2, window: Option<Rect>, edges: &mut Vec<Edge>) {
    edges.clear();
    let mut ring = Vec::new();
    for points in outline.rings() {
        ring.clear();
        ring.extend(points.iter().map(|point| transform.transform_point2(*point)));
        if let Some(window) = window {
            for axis in 0..2 {
                ring = cut(&ring, axis, window.min[axis], 1.0);
                ring = cut(&ring, axis, window.max[axis], -1.0);
            }
        }
        if ring.len() >= 3 && ring.iter().all(|point| point.abs().cmplt(DVec2::splat(MAX_COORDINATE)).all()) {
            push_simplified(&ring, edges);
        }
    }
}

fn sides(ring: &[DVec2]) -> impl Iterator<Item = (DVec2, DVec2)> {
    ring.iter().copied().zip(ring.iter().copied().cycle().skip(1))
}

/// The part of `ring` on one `side` of the line where `axis` is `limit`.
fn cut(ring: &[DVec2], axis: usize, limit: f64, side: f64) -> Vec<DVec2> {
    let keeps = |point: DVec2| (point[axis] - limit) * side >= 0.0;
    let mut kept = Vec::new();
    for (a, b) in sides(ring) {
        if keeps(a) {
            kept.push(a);
        }
        if keeps(a) != keeps(b) {
            // From the nearer end, which has the more exact digits.
            let (near, far) = if (a[axis] - limit).abs() < (b[axis] - limit).abs() { (a, b) } else { (b, a) };
            let mut crossing = near + (far - near) * ((limit - near[axis]) / (far[axis] - near[axis]));
            crossing[axis] = limit;
            kept.push(crossing);
        }
    }
    kept
}

fn push_simplified(ring: &[DVec2], edges: &mut Vec<Edge>) {
    let first = ring[0];
    let area = sides(ring).map(|(a, b)| (a - first).perp_dot(b - first)).sum::<f64>().abs() / 2.0;
    // A speck keeps its weight, since many of them make a tone.
    let negligible = NEGLIGIBLE_AREA.min(area / 32.0);
    let (mut kept, mut error) = (first, 0.0);
    for (point, next) in sides(ring).skip(1) {
        error += (point - kept).perp_dot(next - kept) / 2.0;
        let reach = kept.distance_squared(next).max(kept.distance_squared(point));
        if error.abs() >= negligible || reach > DETAIL * DETAIL {
            edges.push([kept.as_vec2(), point.as_vec2()]);
            (kept, error) = (point, 0.0);
        }
    }
    edges.push([kept.as_vec2(), first.as_vec2()]);
}
