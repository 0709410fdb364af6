//! The children of one node in paint order. Adding or removing one touches none of the others.

use silverpoint_scene::{ElementRef, Scene};

use super::{Node, NodeIndex};

/// Stands where a child has left.
const HOLE: u32 = u32::MAX;
/// Putting one child in its place among those that were found costs as much as renumbering this many.
const INSERTION_COST: usize = 32;

#[derive(Debug, Default)]
pub(crate) struct Children {
    /// Back to front up to `sorted`, and then as they came. Each child has its position here as its `rank`.
    list: Vec<u32>,
    sorted: u32,
    holes: u32,
}

/// The scene may renumber siblings without a word, keeping their order, so keys are read anew each time.
fn key(scene: &Scene, nodes: &[Node], child: u32) -> Option<(i32, u64)> {
    scene.get(nodes[child as NodeIndex].id()).map(ElementRef::order_key)
}

impl Children {
    #[inline]
    pub(crate) fn len(&self) -> usize {
        self.list.len() - self.holes as usize
    }

    /// In order of rank.
    #[inline]
    pub(crate) fn iter(&self) -> impl Iterator<Item = u32> {
        self.list.iter().copied().filter(|&child| child != HOLE)
    }

    /// Adds a child, once all that must leave have left, and returns its rank.
    pub(super) fn push(&mut self, scene: &Scene, nodes: &[Node], child: u32) -> u32 {
        let is_last = || self.list.last().is_none_or(|&last| key(scene, nodes, last) < key(scene, nodes, child));
        if self.sorted as usize == self.list.len() && is_last() {
            self.sorted += 1;
        }
        self.list.push(child);
        self.list.len() as u32 - 1
    }

    pub(super) fn remove(&mut self, nodes: &mut [Node], child: u32) {
        let Some(place) = self.list.get_mut(nodes[child as NodeIndex].rank as usize).filter(|place| **place == child)
        else {
            return;
        };
        (*place, self.holes) = (HOLE, self.holes + 1);
        while self.list.pop_if(|last| *last == HOLE).is_some() {
            self.holes -= 1;
        }
        self.sorted = self.sorted.min(self.list.len() as u32);
        if self.holes as usize > self.len() {
            self.close_holes();
            self.renumber(nodes);
        }
    }

    /// Puts children that are in order of rank into paint order.
    pub(super) fn sort(&mut self, scene: &Scene, nodes: &mut [Node], found: &mut [u32]) {
        if self.sorted as usize == self.list.len() {
            return;
        }
        let in_order = found.partition_point(|&child| nodes[child as NodeIndex].rank < self.sorted);
        if (found.len() - in_order) * INSERTION_COST < self.list.len() {
            return merge_tail(scene, nodes, found, in_order);
        }
        self.close_holes();
        merge_tail(scene, nodes, &mut self.list, self.sorted as usize);
        self.sorted = self.list.len() as u32;
        self.renumber(nodes);
        found.sort_unstable_by_key(|&child| nodes[child as NodeIndex].rank);
    }

    fn close_holes(&mut self) {
        self.sorted = self.list[..self.sorted as usize].iter().filter(|&&child| child != HOLE).count() as u32;
        self.list.retain(|&child| child != HOLE);
        self.holes = 0;
    }

    fn renumber(&self, nodes: &mut [Node]) {
        for (rank, &child) in (0..).zip(&self.list) {
            nodes[child as NodeIndex].rank = rank;
        }
    }
}

/// Sorts children of which the first `sorted` are in paint order already.
fn merge_tail(scene: &Scene, nodes: &[Node], children: &mut [u32], mut sorted: usize) {
    let mut tail: Vec<_> = children[sorted..].iter().map(|&child| (key(scene, nodes, child), child)).collect();
    tail.sort_unstable();
    while let Some((own, child)) = tail.pop() {
        let behind = children[..sorted].partition_point(|&other| key(scene, nodes, other) < own);
        children.copy_within(behind..sorted, behind + tail.len() + 1);
        (children[behind + tail.len()], sorted) = (child, behind);
    }
}
