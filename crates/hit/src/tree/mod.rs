//! A hierarchy of boxes over numbered items, sixteen to a node. It knows nothing of scenes.
//!
//! It is built from the top, and edited as an R-tree is, so its height stays logarithmic. An edit of a few items
//! repairs their paths, and an edit of many refits all nodes at once. The tree counts how far edits have worn it, and
//! its owner builds it again when that pays.

mod build;
mod edit;
mod extent;
mod link;
mod node;
mod search;

pub(crate) use self::extent::{EVERYWHERE, Extent};
pub(crate) use self::link::{Link, MOST_PIECES, PIECEWISE_ITEMS, Spot, Spots};
pub(crate) use self::node::Lane;
use self::node::Node;
pub(crate) use self::search::Sides;

/// Node 0 is the root. The methods that move items note where in `spots`.
#[derive(Debug, Default)]
pub(crate) struct Tree {
    nodes: Vec<Node>,
    unused_nodes: Vec<u32>,
    len: usize,
    /// Edits that have changed its structure or grown a box since it was built.
    wear: usize,
    /// Items moved since it was last settled.
    moves: usize,
}

impl Tree {
    #[inline]
    pub(crate) fn len(&self) -> usize {
        self.len
    }

    /// The box and the layers of all items.
    pub(crate) fn summary(&self) -> Option<Lane> {
        (self.len > 0).then(|| self.nodes[0].summary(0))
    }

    /// An item in pieces comes once for each.
    pub(crate) fn items(&self) -> impl Iterator<Item = u32> {
        let links = self.nodes.iter().flat_map(|node| &node.links[..node.len as usize]);
        links.filter(|link| link.node().is_none()).map(|link| link.item())
    }

    /// Puts `lane` in its place, and tells what it leads to.
    #[inline]
    fn put(&mut self, spot: Spot, lane: Lane, spots: &mut Spots) {
        self.nodes[spot.node()].set(spot.lane(), lane);
        match lane.link.node() {
            Some(node) => self.nodes[node].above = spot,
            None => spots.set(lane.link, spot),
        }
    }

    /// Makes `lanes` the whole of a node, and returns the lane that stands for it.
    fn fill(&mut self, node: usize, lanes: &[Lane], spots: &mut Spots) -> Lane {
        self.nodes[node] = Node { len: lanes.len() as u32, above: self.nodes[node].above, ..Node::EMPTY };
        lanes.iter().enumerate().for_each(|(index, &lane)| self.put(Spot::new(node, index), lane, spots));
        let summary = self.nodes[node].summary(node);
        self.nodes[node].first_size = summary.extent.size();
        summary
    }

    fn new_node(&mut self) -> usize {
        self.unused_nodes.pop().map(|node| node as usize).unwrap_or_else(|| {
            self.nodes.push(Node::EMPTY);
            self.nodes.len() - 1
        })
    }
}
