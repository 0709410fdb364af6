//! What assistive technology sees and does, through AccessKit.
//!
//! Everything is read from attributes, and every action is an event, so the application's own controls take part as
//! the built-in ones do.

mod actions;
mod role;
mod tree;

use accesskit::NodeId;
use silverpoint_scene::ElementId;
use slotmap::{Key, KeyData};

/// The version of an element's id is odd, which leaves the even ones for what is no element.
const VERSION_BIT: u64 = 1 << 32;
const WINDOW: NodeId = NodeId(0);

pub(crate) fn node_id(id: ElementId) -> NodeId {
    NodeId(id.data().as_ffi())
}

/// The node that holds the characters of a text field.
pub(crate) fn text_run_id(id: ElementId) -> NodeId {
    NodeId(node_id(id).0 & !VERSION_BIT)
}

fn element_id(node: NodeId) -> ElementId {
    KeyData::from_ffi(node.0).into()
}
