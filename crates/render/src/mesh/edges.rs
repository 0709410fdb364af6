//! Takes an outline's rings to a mesh's coordinates.

use glam::{DAffine2, DVec2};
use silverpoint_geometry::Rect;
use silverpoint_geometry::backend::{Outline, cut_ring};

use super::cells::Edge;

/// The area, in pixels, that leaving out points may add or take between two that are kept.
const NEGLIGIBLE_AREA: f64 = 0.03;
/// Points are left out only within this distance, so that the area above is never spread along a hairline.
const DETAIL: f64 = 1.5;
/// A point this near to the last is always left out, as are the steps that uniting a stroke leaves at its seams.
const SAME_POINT: f64 = 1e-3;
/// No window is this large. A ring that reaches further is what rounding left of one too distant for `f64` to place.
const MAX_COORDINATE: f64 = 1e6;

/// Adds the edges of `outline` after `transform`, cut to `window`, without the detail that is far smaller than a pixel.
pub(super) fn collect(outline: &Outline, transform: DAffine2, window: Option<Rect>, edges: &mut Vec<Edge>) {
    let (mut ring, mut spare) = (Vec::new(), Vec::new());
    for points in outline.rings() {
        ring.clear();
        ring.extend(points.iter().map(|point| transform.transform_point2(*point)));
        if let Some(window) = window {
            cut_ring(&mut ring, window, &mut spare);
        }
        if ring.len() >= 3 && ring.iter().all(|point| point.abs().cmplt(DVec2::splat(MAX_COORDINATE)).all()) {
            push_simplified(&ring, edges);
        }
    }
}

fn sides(ring: &[DVec2]) -> impl Iterator<Item = (DVec2, DVec2)> {
    ring.iter().copied().zip(ring.iter().copied().cycle().skip(1))
}

pub(super) fn push_simplified(ring: &[DVec2], edges: &mut Vec<Edge>) {
    let first = ring[0];
    let area = sides(ring).map(|(a, b)| (a - first).perp_dot(b - first)).sum::<f64>().abs() / 2.0;
    // A speck keeps its weight, since many of them make a tone.
    let negligible = NEGLIGIBLE_AREA.min(area / 32.0);
    let (mut kept, mut error) = (first, 0.0);
    for (point, next) in sides(ring).skip(1) {
        if kept.distance_squared(point) < SAME_POINT * SAME_POINT {
            continue;
        }
        error += (point - kept).perp_dot(next - kept) / 2.0;
        let reach = kept.distance_squared(next).max(kept.distance_squared(point));
        if error.abs() >= negligible || reach > DETAIL * DETAIL {
            edges.push([kept.as_vec2(), point.as_vec2()]);
            (kept, error) = (point, 0.0);
        }
    }
    edges.push([kept.as_vec2(), first.as_vec2()]);
}
