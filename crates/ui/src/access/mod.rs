//! What assistive technology sees and does, through AccessKit.
//!
//! Everything is read from attributes, and every action is an event, so the application's own controls take part as
//! the built-in ones do.

mod actions;
mod node;
mod role;
pub(crate) mod text;
mod tree;

use accesskit::{ActionRequest, Node, NodeId};
use silverpoint_scene::backend::{ChangeCursor, Dirty};
use silverpoint_scene::{ElementId, Scene, SceneError};

#[cfg(all(feature = "window", not(target_family = "wasm")))]
pub(crate) use self::tree::Tree;
use crate::routing::Ui;

const WINDOW: NodeId = NodeId(0);

/// What the controls add to the attributes and the events.
pub(crate) struct Provider<S> {
    pub(crate) describe: Describe,
    /// Gets the requests that no event stands for.
    pub(crate) perform: fn(&mut Ui<S>, &ActionRequest) -> Result<(), SceneError>,
}

type Describe = fn(&Scene, ElementId, &mut Node);

impl<S> Default for Provider<S> {
    fn default() -> Self {
        Self { describe: |_, _, _| (), perform: |_, _| Ok(()) }
    }
}

/// How far roles have been checked.
#[derive(Default)]
struct CheckedRoles(ChangeCursor);

impl<S: 'static> Ui<S> {
    pub(crate) fn with_accessibility(mut self) -> Self {
        // Whoever misspells a role has seldom a screen reader running.
        if cfg!(debug_assertions) {
            self.followers.push(|Ui { stage, extensions, .. }| {
                match extensions.get_mut::<CheckedRoles>().0.catch_up(stage) {
                    Some(changes) => changes
                        .filter(|(_, dirty)| dirty.any(Dirty::ADDED | Dirty::STATE))
                        .for_each(|(id, _)| role::check(stage, id)),
                    None => stage.subtree(stage.root()).for_each(|id| role::check(stage, id)),
                }
            });
        }
        self
    }
}

pub(crate) fn node_id(id: ElementId) -> NodeId {
    NodeId(id.to_bits())
}

/// A run of a text field. The upper half of an element's id is odd, which leaves the even numbers for its runs.
pub(crate) fn text_run_id(id: ElementId, index: usize) -> NodeId {
    NodeId((index as u64) << 33 | node_id(id).0 & u64::from(u32::MAX))
}

pub(crate) fn element_id(node: NodeId) -> ElementId {
    ElementId::from_bits(node.0)
}
