//! Walks over the edges of one outline, or the pairs of edges of two, that skip what cannot matter.
//!
//! A walk is given a `cost` for boxes that is never above that of an edge inside. It enters a box only while
//! that is at most `limit`, the cheaper box first, and the visitor lowers the limit as it finds things.

use glam::DVec2;

use super::hierarchy::LEAF_EDGES;
use super::patch::Patch;
use super::placed::{MIN_SLOP, Placed};
use crate::plane::edge::Edge;
use crate::plane::guide::STOP;
use crate::plane::rect::Rect;
use crate::plane::visits::count_visits;

#[derive(Clone, Copy)]
struct Branch {
    node: usize,
    patch: Patch,
}

/// The two with their costs, the cheaper first.
#[inline]
fn by_cost([first, second]: [Branch; 2], cost: impl Fn(&Patch) -> f64) -> [(Branch, f64); 2] {
    let (first, second) = ((first, cost(&first.patch)), (second, cost(&second.patch)));
    if second.1 < first.1 { [second, first] } else { [first, second] }
}

impl Placed<'_> {
    #[inline]
    fn branch(&self, node: usize) -> Branch {
        count_visits(1);
        Branch { node, patch: Patch::new(&self.outline.hierarchy().nodes[node].bounds, &self.transform) }
    }

    #[inline]
    fn children(&self, branch: &Branch) -> Option<[Branch; 2]> {
        self.outline.hierarchy().children(branch.node).map(|[first, second]| [self.branch(first), self.branch(second)])
    }

    /// How many of a branch's children are worth a look. Where rounding has squashed it to a point, one stands for both.
    #[inline]
    fn telling_children(&self, branch: &Branch) -> usize {
        let is_shrunk = self.rough_scale() < 1.0 && branch.patch.size() < MIN_SLOP / 16.0;
        let is_rounded_away = branch.patch.size() < self.transform.translation.abs().max_element() * f64::EPSILON;
        if is_shrunk || is_rounded_away { 1 } else { 2 }
    }

    #[inline]
    fn is_leaf(&self, branch: &Branch) -> bool {
        self.outline.hierarchy().children(branch.node).is_none()
    }

    #[inline]
    fn leaf<'a>(&self, branch: &Branch, buffer: &'a mut [Edge; LEAF_EDGES]) -> &'a [Edge] {
        let run = self.outline.hierarchy().nodes[branch.node].edges();
        buffer.iter_mut().zip(self.edges(run.clone())).for_each(|(slot, edge)| *slot = edge);
        &buffer[..run.len()]
    }

    /// Visits edges. The outline must not be empty, here and below.
    pub(crate) fn search(&self, limit: &mut f64, cost: impl Fn(&Patch) -> f64, mut visit: impl FnMut(&Edge, &mut f64)) {
        let root = self.branch(0);
        if cost(&root.patch) <= *limit {
            self.search_below(&root, limit, &cost, &mut visit);
        }
    }

    /// As [`search`](Self::search), if no edge outside a box of the host can matter.
    pub(crate) fn search_in(
        &self,
        window: Rect,
        limit: &mut f64,
        cost: impl Fn(&Patch) -> f64,
        mut visit: impl FnMut(&Edge, &mut f64),
    ) {
        let mut visit = |edge: &Edge, limit: &mut f64| {
            if edge.bounds().intersects(window) {
                visit(edge, limit);
            }
        };
        self.nodes_in(window, |node| {
            // The boxes of a leaf's edges tell as much as its patch, for less.
            if self.outline.hierarchy().children(node).is_none() {
                return self.visit_leaf(node, limit, &mut visit);
            }
            let branch = self.branch(node);
            if cost(&branch.patch) <= *limit {
                self.search_below(&branch, limit, &cost, &mut visit);
            }
        });
    }

    #[inline]
    fn visit_leaf(&self, node: usize, limit: &mut f64, visit: &mut impl FnMut(&Edge, &mut f64)) {
        let run = self.outline.hierarchy().nodes[node].edges();
        count_visits(run.len());
        self.edges(run).for_each(|edge| visit(&edge, limit));
    }

    /// Visits nodes that have all the edges in a box of the host. Down to its size, the way through a far larger outline
    /// is found in that one's own coordinates, for a fraction of what patches cost.
    fn nodes_in(&self, window: Rect, mut visit: impl FnMut(usize)) {
        /// Under a transform that squashes by more than this, the box is not placed exactly enough.
        const FLATTEST: f64 = 1e-6;
        let (size, scale) = (window.size().max_element(), self.rough_scale());
        let is_far_larger = self.outline.edge_count() > 4 * LEAF_EDGES
            && self.outline.bounds().is_some_and(|all| all.size().max_element() * scale > 4.0 * size);
        let is_exact = || {
            self.transform.matrix2.determinant().abs() > FLATTEST * scale * scale && self.magnitude() * FLATTEST < size
        };
        if !(is_far_larger && is_exact()) {
            return visit(0);
        }
        let own = window.inflated(size / 128.0).transformed(self.transform.inverse());
        self.outline.hierarchy().nodes_in([own.center(), own.size() / 2.0], visit);
    }

    fn search_below(
        &self,
        branch: &Branch,
        limit: &mut f64,
        cost: &impl Fn(&Patch) -> f64,
        visit: &mut impl FnMut(&Edge, &mut f64),
    ) {
        let Some(children) = self.children(branch) else { return self.visit_leaf(branch.node, limit, visit) };
        for (child, least) in by_cost(children, cost) {
            if least <= *limit {
                self.search_below(&child, limit, cost, visit);
            }
        }
    }

    /// Visits pairs of an edge of this outline and one of `other`.
    pub(crate) fn search_pairs(
        &self,
        other: &Placed<'_>,
        limit: &mut f64,
        cost: impl Fn(&Patch, &Patch) -> f64,
        visit: impl FnMut(&Edge, &Edge, &mut f64),
    ) {
        self.search_leaves(other, limit, cost, EachPair(visit));
    }

    /// Visits pairs of an edge of this outline and one of `other` that may be within `limit`, which is small.
    pub(crate) fn search_near_pairs(
        &self,
        other: &Placed<'_>,
        limit: &mut f64,
        mut visit: impl FnMut(&Edge, &Edge, &mut f64),
    ) {
        let [my_box, their_box] = [self, other].map(|part| part.outer_bounds().inflated(*limit));
        let visit = |mine: &[Edge], theirs: &[Edge], limit: &mut f64| {
            let reach = mine.iter().map(Edge::bounds).fold(mine[0].bounds(), Rect::union).inflated(limit.max(0.0));
            for theirs in theirs.iter().filter(|theirs| theirs.bounds().intersects(reach)) {
                mine.iter().for_each(|mine| visit(mine, theirs, limit));
            }
        };
        let mut search = PairSearch { a: self, b: other, limit, cost: Patch::gap, visit };
        let mut try_pair = |mine: &Branch, theirs: &Branch| {
            if mine.patch.gap(&theirs.patch) <= *search.limit {
                search.below(mine, theirs);
            }
        };
        if my_box.size().max_element() < their_box.size().max_element() {
            let mine = self.branch(0);
            other.nodes_in(my_box, |theirs| try_pair(&mine, &other.branch(theirs)));
        } else {
            let theirs = other.branch(0);
            self.nodes_in(their_box, |mine| try_pair(&self.branch(mine), &theirs));
        }
    }

    /// As [`search_pairs`](Self::search_pairs), with the edges of a leaf of each at once.
    pub(crate) fn search_leaves(
        &self,
        other: &Placed<'_>,
        limit: &mut f64,
        cost: impl Fn(&Patch, &Patch) -> f64,
        visit: impl LeafVisitor,
    ) {
        let (mine, theirs) = (self.branch(0), other.branch(0));
        if cost(&mine.patch, &theirs.patch) <= *limit {
            PairSearch { a: self, b: other, limit, cost, visit }.below(&mine, &theirs);
        }
    }

    /// Whether `test` holds for each pair of this outline's edges that may be within `margin`.
    pub(crate) fn all_own_pairs(&self, margin: f64, mut test: impl FnMut(&Edge, &Edge) -> bool) -> bool {
        let visit = |a: &Edge, b: &Edge, limit: &mut f64| *limit = if test(a, b) { *limit } else { STOP };
        let mut limit = margin;
        PairSearch { a: self, b: self, limit: &mut limit, cost: Patch::gap, visit: EachPair(visit) }
            .within(&self.branch(0));
        limit != STOP
    }

    /// A vertex for which `test` holds, trying one of each ring that comes within `margin` of the box of `other`.
    pub(crate) fn find_ring(&self, other: &Placed<'_>, margin: f64, test: impl Fn(DVec2) -> bool) -> Option<DVec2> {
        self.find_ring_below(&self.branch(0), &other.branch(0).patch, margin, &test)
    }

    fn find_ring_below(
        &self,
        branch: &Branch,
        near: &Patch,
        margin: f64,
        test: &impl Fn(DVec2) -> bool,
    ) -> Option<DVec2> {
        let run = self.outline.hierarchy().nodes[branch.node].edges();
        if branch.patch.gap(near) > margin {
            None
        } else if run.is_empty() {
            self.children(branch)?.iter().find_map(|child| self.find_ring_below(child, near, margin, test))
        } else {
            Some(self.to_host(self.outline.rings.points()[run.start])).filter(|&point| test(point))
        }
    }
}

pub(crate) trait LeafVisitor {
    fn leaves(&mut self, mine: &[Edge], theirs: &[Edge], limit: &mut f64);
}

impl<Visit: FnMut(&[Edge], &[Edge], &mut f64)> LeafVisitor for Visit {
    #[inline]
    fn leaves(&mut self, mine: &[Edge], theirs: &[Edge], limit: &mut f64) {
        self(mine, theirs, limit);
    }
}

struct EachPair<Visit>(Visit);

impl<Visit: FnMut(&Edge, &Edge, &mut f64)> LeafVisitor for EachPair<Visit> {
    #[inline]
    fn leaves(&mut self, mine: &[Edge], theirs: &[Edge], limit: &mut f64) {
        for first in mine {
            theirs.iter().for_each(|second| self.0(first, second, limit));
        }
    }
}

struct PairSearch<'a, Cost, Visit> {
    a: &'a Placed<'a>,
    b: &'a Placed<'a>,
    limit: &'a mut f64,
    cost: Cost,
    visit: Visit,
}

impl<Cost: Fn(&Patch, &Patch) -> f64, Visit: LeafVisitor> PairSearch<'_, Cost, Visit> {
    fn below(&mut self, a: &Branch, b: &Branch) {
        let split_a = self.b.is_leaf(b) || a.patch.size() > b.patch.size();
        if split_a && let Some(children) = self.a.children(a) {
            for (child, least) in
                by_cost(children, |patch| (self.cost)(patch, &b.patch)).into_iter().take(self.a.telling_children(a))
            {
                if least <= *self.limit {
                    self.below(&child, b);
                }
            }
        } else if let Some(children) = self.b.children(b) {
            for (child, least) in
                by_cost(children, |patch| (self.cost)(&a.patch, patch)).into_iter().take(self.b.telling_children(b))
            {
                if least <= *self.limit {
                    self.below(a, &child);
                }
            }
        } else {
            let [first, second] = &mut [[Edge::default(); LEAF_EDGES]; 2];
            let (firsts, seconds) = (self.a.leaf(a, first), self.b.leaf(b, second));
            count_visits(firsts.len() * seconds.len());
            self.visit.leaves(firsts, seconds, self.limit);
        }
    }

    fn within(&mut self, branch: &Branch) {
        if *self.limit == STOP {
            return;
        }
        if let Some([first, second]) = self.a.children(branch) {
            self.within(&first);
            self.within(&second);
            if (self.cost)(&first.patch, &second.patch) <= *self.limit {
                self.below(&first, &second);
            }
        } else {
            let buffer = &mut [Edge::default(); LEAF_EDGES];
            let edges = self.a.leaf(branch, buffer);
            for next in 1..edges.len() {
                self.visit.leaves(&edges[next - 1..next], &edges[next..], self.limit);
            }
        }
    }
}
