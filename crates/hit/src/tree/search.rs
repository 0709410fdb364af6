//! Finding items, and pairs of items, by their boxes. Each search returns how many nodes it visited.

use super::node::{LANES, Node};
use super::{Extent, Lane, Link, Tree};

/// The links that wait in a search. What does not fit is searched depth first.
const QUEUE: usize = 64;

/// The layers that the two items of a pair must have, either way round.
#[derive(Clone, Copy)]
pub(crate) struct Sides {
    pub(crate) first: u32,
    pub(crate) second: u32,
}

impl Sides {
    pub(crate) fn alike(layers: u32) -> Self {
        Self { first: layers, second: layers }
    }

    #[inline]
    pub(crate) fn either(self) -> u32 {
        self.first | self.second
    }

    #[inline]
    pub(crate) fn are_both_in(self, layers: u32) -> bool {
        layers & self.first != 0 && layers & self.second != 0
    }

    /// The layers that something on `layers` pairs with.
    #[inline]
    pub(crate) fn partners(self, layers: u32) -> u32 {
        let if_on = |side: u32, other: u32| if layers & side != 0 { other } else { 0 };
        if_on(self.first, self.second) | if_on(self.second, self.first)
    }
}

impl Tree {
    /// Visits the items that meet `extent` and have one of `layers`.
    #[inline]
    pub(crate) fn search(&self, extent: Extent, layers: u32, visit: &mut impl FnMut(u32)) -> u64 {
        // Level by level, the nodes of one level are fetched from memory together.
        let mut queue = [Link::ROOT; QUEUE];
        let (mut next, mut end, mut visits) = (0, usize::from(!self.nodes.is_empty()), 0);
        while next < end {
            let link = queue[next % QUEUE];
            next += 1;
            match link.node().map(|node| &self.nodes[node]) {
                None => visit(link.item()),
                Some(node) if end - next > QUEUE - LANES => visits += self.search_node(node, extent, layers, visit),
                Some(node) => {
                    // Fetches the links along with the boxes, and not only once those have been tested.
                    std::hint::black_box(node.links[LANES - 1]);
                    let mut meeting = node.meeting(extent, layers);
                    // Whether a point meets none, one or two lanes cannot be predicted, so those take no branch.
                    for _ in 0..2 {
                        let is_lane = !meeting.is_empty();
                        queue[end % QUEUE] = node.links[meeting.take_lowest()];
                        end += usize::from(is_lane);
                    }
                    for lane in meeting {
                        queue[end % QUEUE] = node.links[lane];
                        end += 1;
                    }
                    visits += 1;
                }
            }
        }
        visits
    }

    fn search_node(&self, node: &Node, extent: Extent, layers: u32, visit: &mut impl FnMut(u32)) -> u64 {
        let mut visits = 1;
        for lane in node.meeting(extent, layers) {
            let link = node.links[lane];
            match link.node() {
                Some(child) => visits += self.search_node(&self.nodes[child], extent, layers, visit),
                None => visit(link.item()),
            }
        }
        visits
    }

    /// The lanes of a node, for a search that chooses its own way.
    #[inline]
    pub(crate) fn lanes(&self, node: usize) -> impl Iterator<Item = Lane> {
        self.nodes.get(node).unwrap_or(&Node::EMPTY).lanes()
    }

    /// The number of nodes, some of which may be empty.
    pub(crate) fn node_count(&self) -> usize {
        self.nodes.len()
    }

    /// Visits the pairs of items within `margin` of each other that lie under different lanes of one node. Over all
    /// nodes that is each pair once.
    pub(crate) fn pairs_parting_at(&self, node: usize, margin: f32, sides: Sides, visit: impl FnMut(u32, u32)) -> u64 {
        let node = &self.nodes[node];
        let mut search = PairSearch { tree: self, margin, sides, visit, visits: 1 };
        for (index, first) in node.lanes().enumerate().filter(|(_, lane)| lane.layers & sides.either() != 0) {
            search.against(&first, node, Some(index));
        }
        search.visits
    }
}

struct PairSearch<'a, Visit> {
    tree: &'a Tree,
    margin: f32,
    sides: Sides,
    visit: Visit,
    visits: u64,
}

impl<Visit: FnMut(u32, u32)> PairSearch<'_, Visit> {
    /// Pairs what is under `first` with what is under the lanes of `node`, or just those after one.
    fn against(&mut self, first: &Lane, node: &Node, after: Option<usize>) {
        let Self { tree, margin, sides, .. } = *self;
        let (reach, layers) = (first.extent.inflated(margin), sides.partners(first.layers));
        let meeting = node.meeting(reach, layers);
        for lane in after.map_or(meeting, |lane| meeting.after(lane)) {
            let second = node.links[lane];
            match (first.link.node(), second.node()) {
                (None, None) => (self.visit)(first.link.item(), second.item()),
                (None, Some(child)) => {
                    let visit = &mut |item| (self.visit)(first.link.item(), item);
                    self.visits += tree.search_node(&tree.nodes[child], reach, layers, visit);
                }
                (Some(child), None) => {
                    let (reach, visit) =
                        (node.extent(lane).inflated(margin), &mut |item| (self.visit)(item, second.item()));
                    self.visits +=
                        tree.search_node(&tree.nodes[child], reach, sides.partners(node.layers[lane]), visit);
                }
                (Some(mine), Some(theirs)) => {
                    let (mine, theirs) = (&tree.nodes[mine], &tree.nodes[theirs]);
                    self.visits += 2;
                    for lane in mine.meeting(node.extent(lane).inflated(margin), sides.partners(node.layers[lane])) {
                        self.against(&mine.lane(lane), theirs, None);
                    }
                }
            }
        }
    }
}
