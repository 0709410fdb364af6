//! What silverpoint's other crates build on. It is no part of the public API, and may change in any release.

pub use crate::bitmap::WeakBitmap;
pub use crate::brush::TilePlacement;
pub use crate::content::{Area, Content, HitContent, TextContent, content, hit_content};
pub use crate::journal::{ChangeCursor, Dirty};
pub use crate::layout::SharedPanel;
pub use crate::lazy::Lazy;
pub use crate::property::{Property, Setting};
pub use crate::text::TextLayout;
#[cfg(feature = "text")]
pub use crate::text::{font_family_list, shape_as_editor, with_fonts};
pub use crate::transform::invert;
#[cfg(feature = "text")]
pub use parley;

use crate::{ElementId, Scene};

/// The element's slot: dense, from 1, and reused after the element is removed.
#[inline]
pub fn slot(id: ElementId) -> usize {
    id.to_bits() as u32 as usize
}

/// A number that no other scene has, and that changes when the root is replaced.
pub fn epoch(scene: &Scene) -> u64 {
    scene.epoch
}

/// How many times an element has been measured or arranged so far.
pub fn layout_work(scene: &Scene) -> u64 {
    scene.layout().work
}

/// What layout adds to an element's own transforms: an offset that includes its position and margin, and then a
/// viewbox's scale.
pub fn layout_offset_and_scale(element: crate::ElementRef<'_>) -> (glam::DVec2, glam::DVec2) {
    crate::element_ref::layout_offset_and_scale(&element.node.settings, element.placed())
}

/// The removed elements that undo or redo can bring back under their ids.
pub fn restorable(scene: &Scene) -> impl Iterator<Item = ElementId> {
    scene.restorable()
}

/// The error for a value that `property` cannot take.
pub fn invalid_value(property: &'static str, reason: &'static str) -> crate::SceneError {
    crate::SceneError::InvalidValue { property, reason, found: None }
}
