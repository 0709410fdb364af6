//! The path of a connector: a line, and then a figure for each head that starts at its tip.

use glam::DVec2;
use silverpoint_geometry::Geometry;

use super::ends::End;

/// What the corners of an elbow are rounded by.
const CORNER_RADIUS: f64 = 8.0;

/// The length of a head, for a line that thick.
pub(super) fn head_length(thickness: f64) -> f64 {
    5.0 + 2.5 * thickness
}

/// The path through `corners`, or without any a curve between the ends, and the point half way along it.
pub(super) fn path(ends: [End; 2], corners: Option<Vec<DVec2>>, heads: [bool; 2], thickness: f64) -> (Geometry, DVec2) {
    let backwards = match corners.as_deref() {
        Some(all @ &[first, second, ..]) => [second - first, all[all.len() - 2] - all[all.len() - 1]],
        _ => ends.map(|end| end.outwards * f64::MAX.sqrt().sqrt()),
    };
    let room = backwards
        .map(|way| way.clamp_length_max(head_length(thickness).min(ends[0].point.distance(ends[1].point) / 2.0)));
    let [start, end] = [0, 1].map(|end| ends[end].point + if heads[end] { room[end] } else { DVec2::ZERO });
    let mut path = Geometry::builder();
    path.move_to_unfilled(start);
    let middle = match corners {
        Some(corners) => {
            let all: Vec<_> = [start]
                .into_iter()
                .chain(corners.iter().copied().skip(1).take(corners.len().saturating_sub(2)))
                .chain([end])
                .collect();
            for &[before, corner, after] in all.array_windows() {
                let radius = CORNER_RADIUS.min(corner.distance(before).min(corner.distance(after)) / 2.0);
                path.line_to(corner.move_towards(before, radius)).quad_to(corner, corner.move_towards(after, radius));
            }
            path.line_to(end);
            half_way(&corners)
        }
        None => {
            let bend = |way: DVec2| way * ((end - start).dot(way).abs() * 0.55).max(start.distance(end) * 0.25);
            let controls = [start + bend(ends[0].outwards), end + bend(ends[1].outwards)];
            path.cubic_to(controls[0], controls[1], end);
            (start + end + 3.0 * (controls[0] + controls[1])) / 8.0
        }
    };
    for end in (0..2).filter(|&end| heads[end]) {
        let (tip, barb) = (ends[end].point, room[end].perp() * 0.4);
        path.move_to(tip).line_to(tip + room[end] + barb).line_to(tip + room[end] - barb).close();
    }
    (path.build(), middle)
}

fn half_way(corners: &[DVec2]) -> DVec2 {
    let mut left = corners.array_windows().map(|[a, b]| a.distance(*b)).sum::<f64>() / 2.0;
    for &[start, end] in corners.array_windows() {
        if left <= start.distance(end) {
            return start.move_towards(end, left);
        }
        left -= start.distance(end);
    }
    corners.last().copied().unwrap_or_default()
}

pub(super) fn tips(path: &Geometry, heads: [bool; 2]) -> Option<[DVec2; 2]> {
    let (line, tips) = path.figures().split_first()?;
    let start = if heads[0] { tips.first()?.start() } else { line.start() };
    Some([start, if heads[1] { tips.last()?.start() } else { line.segments().last()?.end() }])
}
