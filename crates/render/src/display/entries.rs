//! The entries of the elements that have been near the view, by node.

use std::ops::{Index, IndexMut};

use silverpoint_scene::ElementId;

use super::entry::Entry;
use crate::paint::Painter;
use crate::tree::NodeIndex;

const NONE: u32 = u32::MAX;

#[derive(Default)]
pub(super) struct Entries {
    /// A vacant one has the node [`NONE`].
    all: Vec<Entry>,
    vacant: Vec<u32>,
    by_node: Vec<u32>,
    /// The elements whose layers have been given up, for whoever has cached them to take.
    pub(super) dropped_layers: Vec<ElementId>,
}

impl Entries {
    #[inline(always)]
    pub(super) fn of(&self, node: NodeIndex) -> Option<u32> {
        self.by_node.get(node).copied().filter(|&index| index != NONE)
    }

    pub(super) fn len(&self) -> usize {
        self.all.len() - self.vacant.len()
    }

    /// Gives a node that has none an entry, which is yet to be made.
    pub(super) fn insert(&mut self, node: NodeIndex) -> u32 {
        let index = self.vacant.pop().unwrap_or_else(|| {
            self.all.push(Entry::default());
            self.all.len() as u32 - 1
        });
        if self.by_node.len() <= node {
            self.by_node.resize(node + 1, NONE);
        }
        (self[index].node, self.by_node[node]) = (node as u32, index);
        index
    }

    pub(super) fn remove(&mut self, painter: &mut Painter, index: u32) {
        let mut entry = std::mem::replace(&mut self[index], Entry { node: NONE, ..Entry::default() });
        if let Some(layer) = entry.layer() {
            self.dropped_layers.push(layer.id);
        }
        entry.release(painter);
        self.by_node[entry.node as NodeIndex] = NONE;
        self.vacant.push(index);
    }

    /// Removes those that the traversal at `tick` did not find.
    pub(super) fn sweep(&mut self, painter: &mut Painter, tick: u32) {
        for index in 0..self.all.len() as u32 {
            if self[index].visited != tick && self[index].node != NONE {
                self.remove(painter, index);
            }
        }
    }
}

impl Index<u32> for Entries {
    type Output = Entry;

    #[inline(always)]
    fn index(&self, index: u32) -> &Entry {
        &self.all[index as usize]
    }
}

impl IndexMut<u32> for Entries {
    #[inline(always)]
    fn index_mut(&mut self, index: u32) -> &mut Entry {
        &mut self.all[index as usize]
    }
}
