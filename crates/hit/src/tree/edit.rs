//! Adding, moving and removing items.

use super::build::bisect;
use super::node::LANES;
use super::{Extent, Lane, Spot, Spots, Tree};

/// Once one item in this many has moved, refitting all nodes costs less than repairing each path.
const MASS_MOVE: usize = 32;

/// The tree is built again after this many edits for each item, which then costs little beside them.
const WEAR_PER_ITEM: usize = 2;
const LEAST_WEAR: usize = 64;

/// The tree is built again when its nodes have grown to this many times their first size, on average.
const MEAN_GROWTH: f32 = 1.25;

/// The most growth that is counted for one node, so that a few cannot decide for all.
const COUNTED_GROWTH: f32 = 4.0;

/// A leaf is stretched after an item up to this many times its first size. Beyond that the item finds another leaf.
const LEAF_GROWTH: f32 = 1.5;

/// The share of a branch's size that counts against it when an item chooses one, so that it prefers the smaller.
const SIZE_PENALTY: f32 = 0.01;

impl Tree {
    /// Whether it should be built again.
    #[inline]
    pub(crate) fn is_worn(&self) -> bool {
        self.wear > WEAR_PER_ITEM * self.len + LEAST_WEAR
    }

    #[inline]
    fn is_mass_move(&self) -> bool {
        self.moves > 1 + self.len / MASS_MOVE
    }

    #[inline]
    pub(crate) fn layers_at(&self, spot: Spot) -> u32 {
        self.nodes[spot.node()].layers[spot.lane()]
    }

    /// Gives an item a new box, unless it should rather be removed and added again.
    #[inline(always)]
    pub(crate) fn try_move(&mut self, spot: Spot, extent: Extent) -> bool {
        self.moves += 1;
        self.nodes[spot.node()].set_extent(spot.lane(), extent);
        self.is_mass_move() || spot.node() == 0 || self.try_stretch(spot.node(), extent)
    }

    fn try_stretch(&mut self, index: usize, extent: Extent) -> bool {
        let node = &self.nodes[index];
        if self.nodes[node.above.node()].extent(node.above.lane()).contains(extent) {
            return true;
        }
        let fits = node.summary(index).extent.size() <= LEAF_GROWTH * node.first_size;
        if fits {
            self.wear += 1;
            self.repair(index);
        }
        fits
    }

    /// Brings the boxes up to date after moves.
    #[inline]
    pub(crate) fn settle(&mut self) {
        if self.is_mass_move() && self.nodes.len() > 1 {
            let mut growth = 0.0;
            self.refit(0, &mut growth);
            if growth > f64::from(MEAN_GROWTH) * (self.nodes.len() - self.unused_nodes.len()) as f64 {
                self.wear = usize::MAX / 2;
            }
        }
        self.moves = 0;
    }

    fn refit(&mut self, index: usize, growth: &mut f64) -> Lane {
        for lane in 0..self.nodes[index].len as usize {
            if let Some(child) = self.nodes[index].links[lane].node() {
                let summary = self.refit(child, growth);
                self.nodes[index].set(lane, summary);
            }
        }
        let summary = self.nodes[index].summary(index);
        *growth += f64::from((summary.extent.size() / self.nodes[index].first_size).min(COUNTED_GROWTH));
        summary
    }

    /// Fits the boxes above a node to it.
    fn repair(&mut self, mut index: usize) {
        while index != 0 {
            let (summary, above) = (self.nodes[index].summary(index), self.nodes[index].above);
            let known = self.nodes[above.node()].lane(above.lane());
            if (known.extent, known.layers) == (summary.extent, summary.layers) {
                break;
            }
            self.nodes[above.node()].set(above.lane(), summary);
            index = above.node();
        }
    }

    /// Adds an item to a tree that has been built.
    pub(crate) fn insert(&mut self, item: Lane, spots: &mut Spots) {
        self.len += 1;
        self.wear += 1;
        let mut index = 0;
        while let Some(child) = self.best_branch(index, item.extent) {
            index = child;
        }
        self.add_lane(index, item, spots);
    }

    /// The child that grows least by taking `extent`; `None` if there is none, or that one is much smaller.
    fn best_branch(&self, index: usize, extent: Extent) -> Option<usize> {
        let cost = |lane: &Lane| lane.extent.union(extent).size() - (1.0 - SIZE_PENALTY) * lane.extent.size();
        let branches = self.nodes[index].lanes().filter(|lane| lane.link.node().is_some());
        let (_, best) = branches.map(|lane| (cost(&lane), lane)).reduce(|a, b| if b.0 < a.0 { b } else { a })?;
        best.link.node().filter(|_| extent.size() <= 2.0 * best.extent.size())
    }

    fn add_lane(&mut self, index: usize, lane: Lane, spots: &mut Spots) {
        let len = self.nodes[index].len as usize;
        if len < LANES {
            self.nodes[index].len += 1;
            self.put(Spot::new(index, len), lane, spots);
            return self.repair(index);
        }
        let mut lanes = [lane; LANES + 1];
        lanes.iter_mut().zip(self.nodes[index].lanes()).for_each(|(copy, lane)| *copy = lane);
        let (first, second) = bisect(&mut lanes, LANES / 2);
        let (first_node, second_node) = (if index == 0 { self.new_node() } else { index }, self.new_node());
        let (first, second) = (self.fill(first_node, first, spots), self.fill(second_node, second, spots));
        if index == 0 {
            self.fill(0, &[first, second], spots);
        } else {
            let above = self.nodes[index].above;
            self.put(above, first, spots);
            self.add_lane(above.node(), second, spots);
        }
    }

    /// Removes every piece of an item. A worn tree keeps them, as its owner is about to build it again.
    pub(crate) fn remove(&mut self, item: u32, spots: &mut Spots) {
        for piece in 0.. {
            let Some(spot) = spots.of_piece(item, piece).filter(|_| !self.is_worn()) else { break };
            self.remove_lane(spot, spots);
        }
    }

    fn remove_lane(&mut self, mut spot: Spot, spots: &mut Spots) {
        self.len -= 1;
        self.wear += 1;
        loop {
            let index = spot.node();
            let last = self.nodes[index].pop();
            if spot.lane() < self.nodes[index].len as usize {
                self.put(spot, last, spots);
            }
            if self.nodes[index].len > 0 || index == 0 {
                return self.repair(index);
            }
            self.unused_nodes.push(index as u32);
            spot = self.nodes[index].above;
        }
    }
}
