//! The tree: ids, links, names and the journal of changes.

mod journal;
mod links;
mod names;
mod nodes;

use std::sync::Arc;

pub(crate) use journal::Journal;
pub(crate) use links::Place;
use names::Names;
pub(crate) use nodes::{Difference, Node};
use nodes::{Nodes, Usage};

use crate::element::{Dirty, Settings, SharedSettings};
use crate::value::{ElementId, Kind, Palette, SceneError};

pub(crate) struct Tree {
    pub(crate) nodes: Nodes,
    pub(crate) root: ElementId,
    pub(crate) revision: u64,
    pub(crate) journal: Journal,
    pub(crate) palette: Palette,
    /// Shared with snapshots.
    names: Arc<Names>,
    shared_settings: SharedSettings,
}

/// All of a tree but its nodes.
#[derive(Clone)]
pub(crate) struct TreeState {
    root: ElementId,
    usage: Usage,
    names: Arc<Names>,
}

/// The copy has no readers yet.
impl Clone for Tree {
    fn clone(&self) -> Self {
        let (nodes, names, mut journal) = (self.nodes.clone(), self.names.clone(), Journal::default());
        journal.keep = nodes.len();
        Self { nodes, names, journal, shared_settings: self.shared_settings.clone(), ..*self }
    }
}

impl Tree {
    pub(crate) fn new() -> Self {
        let mut nodes = Nodes::new();
        let root = nodes.insert(Settings::new(Kind::Canvas));
        let (journal, names, shared_settings) = Default::default();
        Self { nodes, root, revision: 0, journal, palette: Palette::LIGHT, names, shared_settings }
    }

    #[inline]
    pub(crate) fn contains(&self, id: ElementId) -> bool {
        self.nodes.get(id).is_some()
    }

    #[inline]
    pub(crate) fn node(&self, id: ElementId) -> Result<&Node, SceneError> {
        match self.nodes.get(id) {
            Some(node) => Ok(node),
            None => Err(SceneError::Removed(id)),
        }
    }

    /// The id as this scene gave it out, if the element is there. One made from a number does not know its scene.
    #[inline]
    pub(crate) fn own(&self, id: ElementId) -> Option<ElementId> {
        self.nodes.get(id).map(|_| id.local().in_scene(self.nodes.scene_id()))
    }

    #[inline]
    pub(crate) fn parent_of(&self, node: &Node) -> Option<ElementId> {
        self.nodes.id(node.parent)
    }

    #[inline]
    pub(crate) fn parent(&self, id: ElementId) -> Option<ElementId> {
        self.parent_of(self.nodes.get(id)?)
    }

    #[inline]
    pub(crate) fn parent_kind(&self, id: ElementId) -> Option<Kind> {
        self.parent(id).map(|parent| self.nodes[parent].settings.kind)
    }

    #[inline]
    pub(crate) fn first_child(&self, id: ElementId) -> Option<ElementId> {
        self.nodes.id(self.nodes.get(id)?.first_child)
    }

    #[inline]
    fn next_sibling(&self, id: ElementId) -> Option<ElementId> {
        self.nodes.id(self.nodes[id].next)
    }

    #[inline]
    pub(crate) fn children(&self, id: ElementId) -> impl Iterator<Item = ElementId> + Clone + use<'_> {
        std::iter::successors(self.first_child(id), |&child| self.next_sibling(child))
    }

    #[inline]
    pub(crate) fn ancestry(&self, id: ElementId) -> impl Iterator<Item = ElementId> + Clone + use<'_> {
        std::iter::successors(self.own(id), |&id| self.parent_of(&self.nodes[id]))
    }

    #[inline]
    pub(crate) fn subtree(&self, top: ElementId) -> impl Iterator<Item = ElementId> + Clone + use<'_> {
        std::iter::successors(self.own(top), move |&current| self.next_in_subtree(current, top))
    }

    /// What follows `current` in a walk of the subtree of `top`.
    #[inline]
    pub(crate) fn next_in_subtree(&self, current: ElementId, top: ElementId) -> Option<ElementId> {
        let after = || self.ancestry(current).take_while(|&id| id != top).find_map(|id| self.next_sibling(id));
        self.nodes.id(self.nodes[current].first_child).or_else(after)
    }

    /// Tells the readers of a change.
    #[inline]
    pub(crate) fn log(&mut self, id: ElementId, dirty: Dirty) {
        self.revision += 1;
        self.journal.log(id, self.nodes.logged_at(id), dirty.for_readers());
    }

    pub(crate) fn state(&self) -> TreeState {
        TreeState { root: self.root, usage: self.nodes.usage, names: self.names.clone() }
    }

    /// Takes on the state that its nodes have been put into, and tells whether the root is another.
    pub(crate) fn resume(&mut self, state: &TreeState) -> bool {
        (self.nodes.usage, self.names) = (state.usage, state.names.clone());
        self.journal.keep = self.nodes.len();
        self.revision += 1;
        std::mem::replace(&mut self.root, state.root) != state.root
    }
}
