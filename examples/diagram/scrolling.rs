//! Scrolling while something is dragged past the edge of the view.

use silverpoint::prelude::*;

use crate::editor::Editor;

/// The edge is this far inside the viewport, since in a full-screen window the pointer cannot leave it.
const INSET: f64 = 8.0;
/// On screen and per second: the speed for each unit past the edge, and the most.
const GAIN: f64 = 20.0;
const TOP_SPEED: f64 = 1200.0;

impl Editor {
    /// Asks for frames only while it scrolls, so that the editor sleeps otherwise. The drag follows by itself.
    pub(crate) fn scroll_at_edge(&mut self, ui: &mut Ui<Self>) {
        let is_wanted = self.scroll_velocity(ui).is_some();
        if let Some(hook) = self.scrolling.take_if(|_| !is_wanted) {
            ui.cancel(hook);
        } else if is_wanted && self.scrolling.is_none() {
            self.scrolling = Some(ui.on_frame(|editor, ui, seconds| {
                let velocity = editor.scroll_velocity(ui).unwrap_or_default();
                Ok(editor.camera.pan_by(ui, velocity * seconds)?)
            }));
        }
    }

    fn scroll_velocity(&self, ui: &Ui<Self>) -> Option<DVec2> {
        let is_in_viewport = ui.ancestry(ui.captor()?).any(|id| id == self.viewport) && self.label_box.is_none();
        let is_editing = ui.is_button_down(PointerButton::Primary) && !ui.is_key_down(Key::Space);
        let (pointer, inside) = (ui.pointer()?, ui.layout_bounds(self.viewport, None)?.inflated(-INSET));
        let velocity = (pointer.clamp(inside.min, inside.max) - pointer) * GAIN;
        (is_in_viewport && is_editing && velocity != DVec2::ZERO).then(|| velocity.clamp_length_max(TOP_SPEED))
    }
}
