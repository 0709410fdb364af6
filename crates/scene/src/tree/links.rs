//! Linking elements to their parents and siblings.

use super::Tree;
use super::nodes::link_to;
use crate::element::{Dirty, Marks, Settings, Standing};
use crate::value::{ElementId, MAX_DEPTH, SceneError};

/// Room left between neighbouring siblings' order numbers.
const ORDER_GAP: u64 = 1 << 24;
const FIRST_ORDER: u64 = 1 << 62;

/// A place in the tree.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Place {
    pub(crate) parent: ElementId,
    /// The sibling that follows; `None` at the end.
    pub(crate) before: Option<ElementId>,
}

impl Tree {
    /// Makes a node that is linked to nothing.
    #[inline]
    pub(crate) fn insert(&mut self, mut settings: Settings) -> ElementId {
        let (is_bare, palette) = (settings.is_bare(), &self.palette);
        if let Some(fill) = &mut settings.fill {
            palette.resolve(fill);
        }
        if is_bare {
            return self.nodes.insert(settings);
        }
        settings.follow_palette(palette);
        self.shared_settings.share(&mut settings, self.nodes.len());
        let (is_styled, is_aside) = (settings.layer().is_some(), settings.standing_flags().any(Standing::ASIDE));
        let id = self.nodes.insert(settings);
        self.nodes[id].mark(Marks::STYLED, is_styled);
        self.nodes[id].mark(Marks::ASIDE, is_aside);
        id
    }

    pub(crate) fn place_of(&self, id: ElementId) -> Result<Place, SceneError> {
        let parent = self.parent_of(self.node(id)?).ok_or(SceneError::Root)?;
        Ok(Place { parent, before: self.next_sibling(id) })
    }

    /// The levels in the subtree, counting its top.
    pub(crate) fn levels(&self, id: ElementId) -> usize {
        let (mut level, mut count) = (vec![id], 0);
        while !level.is_empty() {
            (level, count) = (level.iter().flat_map(|&id| self.children(id)).collect(), count + 1);
        }
        count
    }

    #[inline]
    pub(crate) fn check_room(&self, parent: ElementId, levels: usize, is_aside: bool) -> Result<(), SceneError> {
        let kind = self.node(parent)?.settings.kind;
        if !kind.is_container() && !is_aside {
            return Err(SceneError::NotAContainer(kind));
        }
        if self.ancestry(parent).count() + levels > MAX_DEPTH {
            return Err(SceneError::TooDeep);
        }
        Ok(())
    }

    pub(crate) fn link(&mut self, id: ElementId, Place { parent, before }: Place) {
        // Undo may name a sibling that has since gone elsewhere.
        let before = before.filter(|&sibling| self.parent(sibling) == Some(parent));
        let first = self.first_child(parent);
        let previous = before.or(first).and_then(|sibling| self.nodes.id(self.nodes[sibling].previous)).unwrap_or(id);
        let is_first = before == first;
        if is_first {
            self.nodes[parent].first_child = link_to(id);
        } else {
            self.nodes[previous].next = link_to(id);
        }
        if let Some(follower) = before.or(first) {
            self.nodes[follower].previous = link_to(id);
        }
        let node = &mut self.nodes[id];
        (node.parent, node.previous, node.next) = (link_to(parent), link_to(previous), link_to(before));
        self.number(id, (!is_first).then_some(previous));
    }

    pub(crate) fn unlink(&mut self, id: ElementId) {
        let (Ok(Place { parent, before: next }), previous) = (self.place_of(id), self.nodes[id].previous) else {
            return;
        };
        if self.first_child(parent) == Some(id) {
            self.nodes[parent].first_child = link_to(next);
        } else if let Some(previous) = self.nodes.id(previous) {
            self.nodes[previous].next = link_to(next);
        }
        if let Some(follower) = next.or(self.first_child(parent)) {
            self.nodes[follower].previous = previous;
        }
        (self.nodes[id].parent, self.nodes[id].next) = (None, None);
    }

    /// Gives a newly linked element an order number between its neighbours'.
    fn number(&mut self, id: ElementId, previous: Option<ElementId>) {
        let mut end = self.next_sibling(id);
        let Some(low) = previous.map(|previous| self.nodes[previous].order) else {
            self.nodes[id].order = end.map_or(FIRST_ORDER, |next| self.nodes[next].order.saturating_sub(ORDER_GAP));
            return;
        };
        // Where the gap is used up, spread the fewest followers that leave room, which costs O(log n) on average.
        let mut count = 1;
        while let Some(crowded) = end.filter(|&next| self.nodes[next].order - low <= count * count) {
            (end, count) = (self.next_sibling(crowded), count + 1);
        }
        let step = end.map_or(ORDER_GAP, |next| (self.nodes[next].order - low) / (count + 1));
        let mut current = id;
        for rank in 1..=count {
            self.nodes[current].order = low + rank * step;
            if rank > 1 {
                self.log(current, Dirty::ORDER);
            }
            current = self.next_sibling(current).unwrap_or(current);
        }
    }
}
