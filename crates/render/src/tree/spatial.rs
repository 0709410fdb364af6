//! Finds the children of one node that meet a box, at a cost that follows how many do.
//!
//! Children that stand still lie in *packed* trees of boxes, which are never edited: one that moves is only marked as
//! having left, and joins a *loose* list. That costs a game which moves everything next to nothing. Those that come
//! to rest are packed into a new tree, together with the older trees that are not much larger.

use std::ops::ControlFlow;

use glam::Vec2;

use super::{Bounds, Node, NodeIndex, Placement};

/// The `tier` of a child that has moved since the loose ones were last looked over.
pub(super) const MOVING: u8 = u8::MAX;
/// The `tier` of one that is loose and has not. Lower ones are indices of packed trees.
pub(super) const RESTING: u8 = u8::MAX - 1;
/// This few boxes are as quickly looked through one by one.
pub(super) const FEW: usize = 64;
/// Loose children are looked over once they have been searched this often, which costs about as much as packing them.
const SEARCHES_PER_PACKING: u32 = 8;
const LEAF_SIZE: usize = 16;

/// The tree's arrays, and the node whose children are meant.
pub(super) struct Family<'a> {
    pub(super) parent: u32,
    pub(super) nodes: &'a [Node],
    pub(super) boxes: &'a [Bounds],
    pub(super) placements: &'a mut [Placement],
}

impl Family<'_> {
    /// Where a child is now; `None` if it has gone. Entries are checked by this, and never removed.
    fn tier(&self, child: u32) -> Option<u8> {
        (self.nodes[child as NodeIndex].parent == self.parent).then(|| self.placements[child as NodeIndex].tier)
    }
}

#[derive(Debug, Default)]
pub(super) struct SpatialIndex {
    /// Largest first.
    packed: Vec<PackedTree>,
    pub(super) loose: Vec<u32>,
    searches: u32,
}

impl SpatialIndex {
    pub(super) fn new(family: &mut Family<'_>, children: impl Iterator<Item = u32>) -> Self {
        let mut index = Self::default();
        index.pack(family, children.collect());
        index
    }

    /// Adds the children that meet `area` to `found`, in any order and perhaps twice, and returns how many boxes it
    /// looked at. It may stop once `found` is longer than `enough`.
    pub(super) fn search(
        &mut self,
        family: &mut Family<'_>,
        area: Bounds,
        (found, enough): (&mut Vec<u32>, usize),
    ) -> usize {
        self.searches = self.searches.saturating_add(1);
        if self.loose.len() > FEW && self.searches >= SEARCHES_PER_PACKING {
            self.pack_resting(family);
        }
        let meets = |child: u32| family.boxes[child as NodeIndex].intersects(area);
        found.extend(self.loose.iter().filter(|&&child| meets(child) && family.tier(child) >= Some(RESTING)));
        let mut looked_at = self.loose.len();
        for (tier, tree) in (0..).zip(&self.packed) {
            _ = tree.search(1, &tree.items, (area, &mut looked_at), &mut |leaf| {
                found.extend(leaf.iter().filter(|&&child| meets(child) && family.tier(child) == Some(tier)));
                if found.len() > enough { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
            });
        }
        looked_at
    }

    fn pack_resting(&mut self, family: &mut Family<'_>) {
        self.loose.sort_unstable();
        self.loose.dedup();
        self.loose.retain(|&child| family.tier(child) >= Some(RESTING));
        let resting: Vec<_> = self.loose.extract_if(.., |&mut child| family.tier(child) == Some(RESTING)).collect();
        for &child in &self.loose {
            family.placements[child as NodeIndex].tier = RESTING;
        }
        self.searches = 0;
        if !resting.is_empty() {
            self.pack(family, resting);
        }
    }

    fn pack(&mut self, family: &mut Family<'_>, mut children: Vec<u32>) {
        while let Some(tree) = self.packed.pop_if(|tree| tree.items.len() <= 2 * children.len()) {
            let tier = self.packed.len() as u8;
            children.extend(tree.items.into_iter().filter(|&child| family.tier(child) == Some(tier)));
        }
        for &child in &children {
            family.placements[child as NodeIndex].tier = self.packed.len() as u8;
        }
        self.packed.push(PackedTree::new(children, family.boxes));
    }
}

/// A balanced binary tree. The node `n` has the children `2n` and `2n + 1`, which share its items by halves.
#[derive(Debug)]
struct PackedTree {
    items: Vec<u32>,
    boxes: Vec<Bounds>,
}

impl PackedTree {
    fn new(items: Vec<u32>, boxes: &[Bounds]) -> Self {
        let mut centres: Vec<_> = items.iter().map(|&item| (boxes[item as NodeIndex].doubled_centre(), item)).collect();
        let mut tree =
            Self { boxes: vec![Bounds::EMPTY; 2 * items.len().div_ceil(LEAF_SIZE).next_power_of_two()], items };
        tree.split(1, &mut centres, boxes);
        tree.items.iter_mut().zip(centres).for_each(|(item, (_, sorted))| *item = sorted);
        tree
    }

    fn split(&mut self, node: usize, items: &mut [(Vec2, u32)], boxes: &[Bounds]) -> Bounds {
        self.boxes[node] = if items.len() <= LEAF_SIZE {
            items.iter().fold(Bounds::EMPTY, |all, &(_, item)| all.union(boxes[item as NodeIndex]))
        } else {
            // An empty box has no centre, and is left out of the extent.
            let centres = items.iter().map(|item| item.0).filter(|centre| centre.is_finite());
            let (min, max) = centres.fold((Vec2::MAX, Vec2::MIN), |(min, max), at| (min.min(at), max.max(at)));
            let (axis, half) = (usize::from(max.y - min.y > max.x - min.x), items.len() / 2);
            items.select_nth_unstable_by(half, |a, b| a.0[axis].total_cmp(&b.0[axis]));
            let (first, second) = items.split_at_mut(half);
            self.split(2 * node, first, boxes).union(self.split(2 * node + 1, second, boxes))
        };
        self.boxes[node]
    }

    /// Visits the leaves that meet `area`, and counts the boxes that are looked at.
    fn search(
        &self,
        node: usize,
        items: &[u32],
        (area, count): (Bounds, &mut usize),
        visit: &mut impl FnMut(&[u32]) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        *count += 1;
        if !self.boxes[node].intersects(area) {
            return ControlFlow::Continue(());
        } else if items.len() <= LEAF_SIZE {
            *count += items.len();
            return visit(items);
        }
        let (first, second) = items.split_at(items.len() / 2);
        self.search(2 * node, first, (area, count), visit)?;
        self.search(2 * node + 1, second, (area, count), visit)
    }
}
