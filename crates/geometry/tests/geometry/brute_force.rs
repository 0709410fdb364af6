//! Answers by the definitions, one edge at a time.

use silverpoint_geometry::DVec2;
use silverpoint_geometry::backend::Placed;

pub(crate) type Edge = [DVec2; 2];

pub(crate) fn ring_edges(ring: &[DVec2]) -> impl Iterator<Item = Edge> {
    (0..ring.len()).map(|index| [ring[index], ring[(index + 1) % ring.len()]])
}

pub(crate) fn edges(placed: &Placed<'_>) -> Vec<Edge> {
    placed
        .outline
        .rings()
        .flat_map(ring_edges)
        .map(|edge| edge.map(|at| placed.transform.transform_point2(at)))
        .collect()
}

pub(crate) fn winding(edges: &[Edge], point: DVec2) -> i32 {
    let angle = |&[start, end]: &Edge| (start - point).perp_dot(end - point).atan2((start - point).dot(end - point));
    (edges.iter().map(angle).sum::<f64>() / std::f64::consts::TAU).round() as i32
}

pub(crate) fn distance_to_edges(edges: &[Edge], point: DVec2) -> f64 {
    let distance = |&[start, end]: &Edge| {
        let share = (point - start).dot(end - start) / start.distance_squared(end).max(f64::MIN_POSITIVE);
        start.lerp(end, share.clamp(0.0, 1.0)).distance(point)
    };
    edges.iter().map(distance).fold(f64::INFINITY, f64::min)
}

pub(crate) fn distance_to_area(edges: &[Edge], point: DVec2) -> f64 {
    if winding(edges, point) == 0 { distance_to_edges(edges, point) } else { 0.0 }
}

/// How far along `a` the two cross, if they do so clear of their ends.
pub(crate) fn crossing([a, b]: Edge, [c, d]: Edge) -> Option<f64> {
    let turn = (b - a).perp_dot(d - c);
    let shares = [(c - a).perp_dot(d - c) / turn, (c - a).perp_dot(b - a) / turn];
    (turn.abs() > 1e-9 && shares.iter().all(|share| (1e-9..1.0 - 1e-9).contains(share))).then_some(shares[0])
}

pub(crate) fn distance_between(a: &[Edge], b: &[Edge]) -> f64 {
    if a.iter().any(|&mine| b.iter().any(|&theirs| crossing(mine, theirs).is_some())) {
        return 0.0;
    }
    let one_way =
        |from: &[Edge], to| from.iter().map(|edge| distance_to_area(to, edge[0])).fold(f64::INFINITY, f64::min);
    one_way(a, b).min(one_way(b, a))
}
