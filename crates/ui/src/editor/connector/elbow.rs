//! Right-angled routes. It finds the best way past the obstacles that it knows, asks the stage what is in that way, and
//! tries again: so it costs what lies along the route, and not what the canvas holds.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use glam::DVec2;
use silverpoint_geometry::Rect;

use super::ends::{End, squared};

/// The room that a route leaves around an item.
pub(super) const CLEARANCE: f64 = 14.0;
/// The length that a route goes further to save a corner.
const CORNER_COST: f64 = 40.0;
/// With more in its way than this, a route goes through the rest.
const MOST_OBSTACLES: usize = 48;
/// Less than this inside an obstacle is on its edge.
const TOUCH: f64 = 1e-6;
const WAYS: [DVec2; 4] = [DVec2::X, DVec2::Y, DVec2::NEG_X, DVec2::NEG_Y];

/// The corners of the route from the first end to the last. `boxes_in` gives the boxes of the items in an area.
pub(super) fn route(ends: [End; 2], lead: f64, mut boxes_in: impl FnMut(Rect) -> Vec<Rect>) -> Vec<DVec2> {
    let ways = ends.map(|end| squared(end.outwards));
    let gap = ((ends[0].around.center() - ends[1].around.center()).abs()
        - (ends[0].around.size() + ends[1].around.size()) / 2.0)
        .max_element();
    let margin = lead.max(CLEARANCE).min(if gap > 0.0 { gap / 2.0 } else { f64::INFINITY });
    let own = ends.map(|end| end.around.inflated(margin));
    let stubs = [0, 1].map(|end| {
        DVec2::select(
            ways[end].cmpeq(DVec2::ZERO),
            ends[end].point,
            DVec2::select(ways[end].cmpgt(DVec2::ZERO), own[end].max, own[end].min),
        )
    });
    let is_passable = |rect: &Rect| stubs.iter().any(|&stub| holds(*rect, stub));
    let (mut obstacles, mut corners): (Vec<_>, Vec<_>) =
        (own.into_iter().filter(|rect| !is_passable(rect)).collect(), Vec::new());
    while let Some(found) = shortest(stubs, ways, &obstacles) {
        let (known, legs) =
            (obstacles.len(), found.array_windows().map(|&[a, b]| Rect::from_corners(a, b).inflated(CLEARANCE / 2.0)));
        for other in legs.flat_map(&mut boxes_in) {
            // One that is close to an end gets what room there is, and one that holds an end is a background.
            let rooms = [CLEARANCE, CLEARANCE / 4.0].map(|room| other.inflated(room));
            obstacles
                .extend(rooms.into_iter().find(|rect| !is_passable(rect)).filter(|rect| !obstacles.contains(rect)));
        }
        corners = found;
        if obstacles.len() == known || obstacles.len() > MOST_OBSTACLES {
            break;
        }
    }
    if corners.is_empty() {
        corners = vec![stubs[0], DVec2::new(stubs[1].x, stubs[0].y), stubs[1]];
    }
    straightened([ends[0].point].into_iter().chain(corners).chain([ends[1].point]))
}

fn holds(rect: Rect, point: DVec2) -> bool {
    point.cmpgt(rect.min + TOUCH).all() && point.cmplt(rect.max - TOUCH).all()
}

/// Without the points that lie in line with their neighbours.
fn straightened(points: impl Iterator<Item = DVec2>) -> Vec<DVec2> {
    let mut corners = Vec::<DVec2>::new();
    for point in points {
        if matches!(corners[..], [.., a, b] if (b - a).perp_dot(point - b).abs() <= TOUCH * a.distance(point)) {
            corners.pop();
        }
        corners.push(point);
    }
    corners
}

/// Dijkstra's search over the lines through the stubs, half way between them, and along the obstacles.
fn shortest(stubs: [DVec2; 2], ways: [DVec2; 2], obstacles: &[Rect]) -> Option<Vec<DVec2>> {
    let middle = stubs[0].midpoint(stubs[1]);
    let [xs, ys] = [0, 1].map(|axis| {
        let points = obstacles.iter().flat_map(|rect| [rect.min, rect.max]).chain(stubs).chain([middle]);
        let mut lines: Vec<_> = points.map(|point| point[axis]).collect();
        lines.sort_by(f64::total_cmp);
        lines.dedup();
        lines
    });
    let node =
        |point: DVec2| Some(xs.iter().position(|&x| x == point.x)? * ys.len() + ys.iter().position(|&y| y == point.y)?);
    let point = |node: usize| DVec2::new(xs[node / ys.len()], ys[node % ys.len()]);
    let way = |direction: DVec2| WAYS.iter().position(|&way| way == direction).unwrap_or(0);
    let (start, goal, mut came_from) =
        (4 * node(stubs[0])? + way(ways[0]), 4 * node(stubs[1])? + way(-ways[1]), vec![None; 4 * xs.len() * ys.len()]);
    // The bits of a number that is not negative sort as it does.
    let mut open = BinaryHeap::from([Reverse((0, start, start))]);
    while let Some(Reverse((cost, state, before))) = open.pop() {
        if came_from[state].is_some() {
            continue;
        }
        came_from[state] = Some(before);
        if state == goal {
            let states = std::iter::successors(Some(goal), |&state| came_from[state].filter(|_| state != start));
            return Some(straightened(states.map(|state| point(state / 4)).collect::<Vec<_>>().into_iter().rev()));
        }
        let (here, heading, cost) = (state / 4, state % 4, f64::from_bits(cost));
        // Of routes that are as long, the one that turns half way.
        let corner = CORNER_COST + f64::from(!point(here).cmpeq(middle).any());
        open.extend([1, 3].map(|turn| Reverse(((cost + corner).to_bits(), 4 * here + (heading + turn) % 4, state))));
        let [x, y] = [(here / ys.len(), 0), (here % ys.len(), 1)]
            .map(|(index, axis)| index.wrapping_add_signed(WAYS[heading][axis] as isize));
        let next = (x < xs.len() && y < ys.len()).then(|| x * ys.len() + y);
        if let Some(next) =
            next.filter(|&next| !obstacles.iter().any(|&rect| holds(rect, point(here).midpoint(point(next)))))
        {
            open.push(Reverse(((cost + point(here).distance(point(next))).to_bits(), 4 * next + heading, state)));
        }
    }
    None
}
