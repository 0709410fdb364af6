//! What assistive technology sees and does, through AccessKit.
//!
//! Everything is read from attributes, and every action is an event, so the application's own controls take part as
//! the built-in ones do.

mod actions;
mod role;
pub(crate) mod text;
mod tree;

use accesskit::NodeId;
use silverpoint_scene::ElementId;
use slotmap::{Key, KeyData};

const WINDOW: NodeId = NodeId(0);

pub(crate) fn node_id(id: ElementId) -> NodeId {
    NodeId(id.data().as_ffi())
}

/// A run of a text field. The upper half of an element's id is odd, which leaves the even numbers for its runs.
pub(crate) fn text_run_id(id: ElementId, index: usize) -> NodeId {
    NodeId((index as u64) << 33 | node_id(id).0 & u64::from(u32::MAX))
}

fn element_id(node: NodeId) -> ElementId {
    KeyData::from_ffi(node.0).into()
}
