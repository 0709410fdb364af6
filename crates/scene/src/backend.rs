//! What silverpoint's other crates build on. It is no part of the public API, and may change in any release.

#[cfg(feature = "text")]
pub use parley;

pub use crate::animation::Ending;
pub use crate::content::{Area, Content, HitContent, TextContent};
pub use crate::element::{
    Action, Attribute, Attributes, Cause, Dirty, Dresser, Layer, Property, Rules, Setting, SharedPanel,
    SharedRasterizer, Standing, Steering, Tier, Trigger, attribute_key, attribute_name,
};
pub use crate::layout::Lazy;
pub use crate::scene::{ChangeCursor, Rasterizer, content, hit_content, shape_bounds};
pub use crate::scene::{
    Dress, asides, authored_children, bindings, is_in_state, is_own, is_styled, palette, restyle, set_dresser,
    set_palette, set_states, standing, tier, touch, triggers,
};
pub use crate::scene::{REFERENCE, free_name};
#[cfg(feature = "text")]
pub use crate::scene::{shape_as_editor, with_fonts};
pub use crate::text::TextLayout;
#[cfg(feature = "text")]
pub use crate::text::{Passage, direction, font_family_list, locale, system_fonts};
#[cfg(feature = "images")]
pub use crate::value::replace_file;
pub use crate::value::{Artwork, LocalId, Palette, SceneId, TilePlacement, WeakBitmap, invert};
use crate::{ElementId, Playback, Scene};

/// The element's slot: dense, from 1, and reused after the element is removed.
#[inline]
pub fn slot(id: ElementId) -> usize {
    id.slot() as usize
}

/// A number that no other scene has, and that changes when the root is replaced.
pub fn epoch(scene: &Scene) -> u64 {
    scene.epoch
}

/// How many times an element has been measured, arranged or followed for its pen so far.
pub fn layout_work(scene: &Scene) -> u64 {
    scene.model.layout().work
}

/// What layout adds to an element's own transforms: an offset that includes its position and margin, and then a
/// viewbox's scale.
pub fn layout_offset_and_scale(element: crate::ElementRef<'_>) -> (glam::DVec2, glam::DVec2) {
    crate::layout::place::layout_offset_and_scale(&element.node.settings, element.placed())
}

/// Whether the element has been removed, and undo or redo can bring it back under its id.
pub fn is_restorable(scene: &Scene, id: ElementId) -> bool {
    scene.model.tree.nodes.is_detached(id)
}

/// Stops or resumes recording for undo, and tells whether it was stopped.
pub fn pause_undo(scene: &mut Scene, is_paused: bool) -> bool {
    scene.pause_undo(is_paused)
}

/// Has the end of a playback kept for [`take_endings`], whoever moves the time. False if it is not playing.
pub fn watch(scene: &mut Scene, playback: Playback) -> bool {
    scene.began(playback) && scene.animator.watch(playback)
}

/// Pauses, resumes, stops or moves a playback.
pub fn steer(scene: &mut Scene, playback: Playback, steering: Steering) {
    scene.steer(playback, steering);
}

/// The watched playbacks that have ended since the last call, in order.
pub fn take_endings(scene: &mut Scene) -> Vec<(Playback, Ending)> {
    std::mem::take(&mut scene.animator.endings)
}

/// Takes the playback out of the endings, and tells whether it was there as dropped.
pub fn take_drop(scene: &mut Scene, playback: Playback) -> bool {
    scene.animator.endings.extract_if(.., |ending| *ending == (playback, Ending::Dropped)).count() > 0
}

/// Shows a position and a rotation, over any animation and unknown to undo. They must be finite.
pub fn show_pose(scene: &mut Scene, id: ElementId, (position, degrees): (glam::DVec2, f64)) {
    if scene.contains(id) {
        scene.model.write(id, Setting::Position(position));
        scene.model.write(id, Setting::Rotation(degrees));
    }
}

/// Whether [`take_endings`] would give any.
pub fn has_endings(scene: &Scene) -> bool {
    !scene.animator.endings.is_empty()
}

/// How long it is until an animation shows or ends: 0 while one can be seen, and `None` for never.
pub fn animation_idle_seconds(scene: &Scene) -> Option<f64> {
    scene.animator.idle_seconds(&scene.model.tree)
}

/// Warns through `log`, in a debug build and once for each scene, of a call that can do nothing.
pub fn report_mistake(scene: &Scene, id: ElementId, mistake: impl FnOnce() -> String) {
    scene.report_mistake(id, mistake);
}

/// The error for a value that `property` cannot take.
pub fn invalid_value(property: &'static str, reason: &'static str) -> crate::SceneError {
    crate::SceneError::InvalidValue { property, reason, found: None }
}
