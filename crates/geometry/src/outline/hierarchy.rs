//! A tree of oriented boxes over the edges of an outline.
//!
//! The top of the tree sorts whole rings by place; below that, a node is a run of consecutive edges. Boxes turn
//! with their edges, so long diagonal teeth and spikes do not all cover the same spot.

use std::ops::Range;

use glam::DVec2;

use super::rings::Rings;
use crate::plane::edge::closest_on_segment;
use crate::plane::oriented::OrientedBox;
use crate::plane::rect::Rect;
use crate::plane::transform::direction;
use crate::plane::visits::count_visits;

/// The most edges in a leaf.
pub(crate) const LEAF_EDGES: usize = 8;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Node {
    pub(crate) bounds: OrientedBox,
    start: u32,
    end: u32,
    /// The second child, or 0 in a leaf. The first child is the next node.
    second: u32,
}

impl Node {
    /// The run of edges, which is empty in a node of several rings.
    #[inline]
    pub(crate) fn edges(&self) -> Range<usize> {
        self.start as usize..self.end as usize
    }
}

/// The root is node 0; there are no nodes if there are no rings.
#[derive(Debug)]
pub(crate) struct Hierarchy {
    pub(crate) nodes: Vec<Node>,
}

impl Hierarchy {
    pub(crate) fn new(rings: &Rings) -> Self {
        let middles = rings.iter().filter_map(|ring| Rect::from_points(ring.iter().copied())).map(Rect::center);
        let mut places: Vec<_> = middles.enumerate().collect();
        let mut hierarchy = Self { nodes: Vec::new() };
        if !places.is_empty() {
            hierarchy.add_rings(rings, &mut places);
        }
        hierarchy.nodes.shrink_to_fit();
        hierarchy
    }

    fn add_rings(&mut self, rings: &Rings, places: &mut [(usize, DVec2)]) -> OrientedBox {
        if let [(ring, _)] = *places {
            return self.add_run(rings.points(), rings.edges(ring));
        }
        let spread = Rect::from_points(places.iter().map(|place| place.1)).unwrap_or_default().size();
        let (axis, middle) = (usize::from(spread.y > spread.x), places.len() / 2);
        places.select_nth_unstable_by(middle, |a, b| a.1[axis].total_cmp(&b.1[axis]));
        let index = self.reserve(0..0);
        let first = self.add_rings(rings, &mut places[..middle]);
        self.nodes[index].second = self.nodes.len() as u32;
        let second = self.add_rings(rings, &mut places[middle..]);
        let corners = [first.corners(), second.corners()];
        let axes = [DVec2::X, OrientedBox::longer_axis(first, second)];
        self.nodes[index].bounds = OrientedBox::around(corners.as_flattened(), axes);
        self.nodes[index].bounds
    }

    fn add_run(&mut self, points: &[DVec2], edges: Range<usize>) -> OrientedBox {
        let index = self.reserve(edges.clone());
        let run = &points[edges.start..=edges.end];
        let grain = if edges.len() <= LEAF_EDGES {
            let vectors = run.windows(2).map(|edge| edge[1] - edge[0]);
            let longest = vectors.max_by(|a, b| a.length_squared().total_cmp(&b.length_squared()));
            longest.map_or(DVec2::X, direction)
        } else {
            let middle = edges.start.midpoint(edges.end);
            let first = self.add_run(points, edges.start..middle);
            self.nodes[index].second = self.nodes.len() as u32;
            OrientedBox::longer_axis(first, self.add_run(points, middle..edges.end))
        };
        self.nodes[index].bounds = OrientedBox::around(run, [direction(run[edges.len()] - run[0]), grain]);
        self.nodes[index].bounds
    }

    fn reserve(&mut self, edges: Range<usize>) -> usize {
        let bounds = OrientedBox { center: DVec2::ZERO, axis: DVec2::X, half: DVec2::ZERO };
        self.nodes.push(Node { bounds, start: edges.start as u32, end: edges.end as u32, second: 0 });
        self.nodes.len() - 1
    }

    #[inline]
    pub(crate) fn children(&self, index: usize) -> Option<[usize; 2]> {
        let second = self.nodes[index].second as usize;
        (second != 0).then_some([index + 1, second])
    }

    /// Visits the nodes that meet the box with this middle and half size, and are leaves or no larger than it.
    pub(crate) fn nodes_in(&self, [middle, half]: [DVec2; 2], mut visit: impl FnMut(usize)) {
        let meets = |index: usize| {
            let own = &self.nodes[index].bounds;
            let (offset, along, across) = (middle - own.center, own.axis.abs(), own.axis.perp().abs());
            let is_level = own.axis.perp_dot(offset).abs() <= own.half.y + half.dot(across);
            offset.abs().cmple(half + along * own.half.x + across * own.half.y).all() & is_level
        };
        // Each level halves a count of rings or of edges, which are 32 bits wide.
        let (mut waiting, mut count) = ([0u32; 2 * u32::BITS as usize + 2], 1);
        while count > 0 {
            count -= 1;
            let index = waiting[count] as usize;
            let is_larger = self.nodes[index].bounds.half.cmpgt(DVec2::splat(half.max_element())).any();
            let Some([first, second]) = self.children(index).filter(|_| is_larger) else {
                visit(index);
                continue;
            };
            count_visits(2);
            // Which child meets it cannot be predicted, so this has no branch.
            for child in [second, first] {
                waiting[count] = child as u32;
                count += usize::from(meets(child));
            }
        }
    }

    /// How often the rings wind around `point`, or `None` if an edge is within `margin` of it, and how many nodes it
    /// took to tell. The ring with the edges `skipped` is left out.
    pub(crate) fn winding(
        &self,
        rings: &Rings,
        point: DVec2,
        margin: f64,
        skipped: Range<usize>,
    ) -> (Option<i32>, usize) {
        let mut search = Winding { hierarchy: self, points: rings.points(), point, margin, skipped, nodes: 0 };
        let winding = search.below(0);
        count_visits(search.nodes);
        (winding, search.nodes)
    }
}

struct Winding<'a> {
    hierarchy: &'a Hierarchy,
    points: &'a [DVec2],
    point: DVec2,
    margin: f64,
    skipped: Range<usize>,
    nodes: usize,
}

impl Winding<'_> {
    fn below(&mut self, index: usize) -> Option<i32> {
        self.nodes += 1;
        let node = &self.hierarchy.nodes[index];
        let edges = node.edges();
        if !edges.is_empty() && edges == self.skipped {
            Some(0)
        } else if !node.bounds.is_near(self.point, self.margin) {
            // The run and its chord enclose nothing outside the box, so they cross any ray from there alike.
            Some(crossing(self.points[edges.start], self.points[edges.end], self.point))
        } else if let Some([first, second]) = self.hierarchy.children(index) {
            Some(self.below(first)? + self.below(second)?)
        } else {
            run_winding(&self.points[edges.start..=edges.end], self.point, self.margin)
        }
    }
}

/// The share of the winding around `point` that the edges of `run` have, or `None` if one is within `margin`.
pub(crate) fn run_winding(run: &[DVec2], point: DVec2, margin: f64) -> Option<i32> {
    count_visits(run.len() - 1);
    let share = |edge: &[DVec2]| {
        let near = Rect::from_corners(edge[0], edge[1]).inflated(margin).contains(point)
            && closest_on_segment(edge[0], edge[1], point).distance_squared(point) <= margin * margin;
        (!near).then(|| crossing(edge[0], edge[1], point))
    };
    run.windows(2).map(share).sum()
}

/// How the edge crosses the ray from `point` to the right: 1 downwards, -1 upwards, or 0.
#[inline]
fn crossing(start: DVec2, end: DVec2, point: DVec2) -> i32 {
    // Half-open in y, so that a ray through a shared vertex crosses one edge and not two.
    let downwards = i32::from(start.y <= point.y) - i32::from(end.y <= point.y);
    if (end - start).perp_dot(point - start) * f64::from(downwards) > 0.0 { downwards } else { 0 }
}
