//! Putting a model into a state that it has been in, and telling its layout and its readers what that changes.

use super::Model;
use super::host_pens::{HostPens, is_host_pen};
use crate::element::{Dirty, Marks};
use crate::tree::{Difference, TreeState};
use crate::value::{ElementId, Kind};

/// All of a model but its nodes and what follows from them.
#[derive(Clone)]
pub(crate) struct ModelState {
    tree: TreeState,
    host_pens: HostPens,
}

impl Model {
    pub(crate) fn state(&self) -> ModelState {
        ModelState { tree: self.tree.state(), host_pens: self.host_pens.clone() }
    }

    /// Swaps nodes with the model's, and lists the changes that [`resume`](Self::resume) has yet to follow.
    pub(crate) fn exchange(&mut self, nodes: &mut Difference, exchanged: &mut Vec<(ElementId, Dirty)>) {
        for (slot, old) in nodes {
            let [before, after] = self.tree.nodes.exchange(*slot, old);
            let kept = after.filter(|&id| before == after && self.tree.nodes[id].settings.kind == old.settings.kind);
            let dirty = kept.map_or(Dirty::ADDED, |id| self.tree.nodes[id].differences(old));
            if let Some(id) = before {
                if kept.is_none() {
                    self.tree.log(id, Dirty::REMOVED);
                }
                if old.is(Marks::LAID_OUT) && dirty.any(Dirty::ADDED | Dirty::PARENT) {
                    self.layout.make_stale().forget(id);
                }
                if is_host_pen(&old.settings) && kept.is_none_or(|id| !is_host_pen(&self.tree.nodes[id].settings)) {
                    self.layout.make_stale().pen_spaces.forget(id);
                }
            }
            if let Some(id) = after {
                self.tree.log(id, dirty);
                if kept.is_none() || self.tree.nodes[id].is(Marks::LAID_OUT | Marks::HOST_PENS) {
                    exchanged.push((id, dirty));
                }
            }
        }
    }

    /// Finishes an exchange of nodes, and tells whether the root is another.
    pub(crate) fn resume(&mut self, state: &ModelState, mut exchanged: Vec<(ElementId, Dirty)>) -> bool {
        let has_new_root = self.tree.resume(&state.tree);
        self.host_pens = state.host_pens.clone();
        let Self { tree, layout, .. } = self;
        layout.make_stale().pen_spaces.stale.retain(|&id| tree.contains(id));
        while let Some((id, dirty)) = exchanged.pop() {
            let Some(node) = self.tree.nodes.get(id) else { continue };
            if node.is(Marks::LAID_OUT) {
                let is_read_by_panel = dirty.any(Dirty::STATE) && self.tree.parent_kind(id) == Some(Kind::Panel);
                if dirty.any(Dirty::ADDED | Dirty::PARENT | Dirty::LAYOUT | Dirty::ARRANGE) || is_read_by_panel {
                    self.invalidate_layout(id, dirty);
                }
            }
            if dirty.any(Dirty::ADDED | Dirty::PARENT | Dirty::LINEAR) {
                self.invalidate_host_pens(id);
            }
            if dirty.any(Dirty::ADDED) {
                // A link names a slot, so it is the same where another parent has come to be in that slot.
                let moved = Dirty::PARENT | Dirty::ORDER | Dirty::BOX;
                for child in self.tree.children(id).collect::<Vec<_>>() {
                    self.tree.log(child, moved);
                    exchanged.push((child, moved));
                }
            }
        }
        has_new_root
    }
}

impl Clone for Model {
    fn clone(&self) -> Self {
        let (tree, fonts, host_pens) = (self.tree.clone(), self.fonts.clone(), self.host_pens.clone());
        let mut copy = Self { tree, fonts, host_pens, host_size: self.host_size, ..Self::new() };
        for id in self.tree.subtree(self.tree.root).filter(|&id| self.tree.nodes[id].is(Marks::LAID_OUT)) {
            copy.invalidate_layout(id, Dirty::LAYOUT);
        }
        copy.invalidate_host_pens(self.tree.root);
        copy
    }
}
