//! An application: its state and its interface, driven by input and time.

use glam::DVec2;

use crate::error::Result;
use crate::input::{Event, Input, On};
use crate::routing::{Lift, Ui};

impl<S: 'static> Ui<S> {
    /// An empty canvas for a window of that title and size, in logical pixels. A size that is not positive and finite
    /// gives 800 × 600.
    pub fn new(title: impl Into<String>, size: impl Into<DVec2>) -> Self {
        let ui = Self::bare(title.into(), size.into()).with_accessibility();
        #[cfg(feature = "controls")]
        let ui = ui.with_controls();
        ui
    }
}

/// A [`Ui`] together with the state that its handlers work on.
///
/// [`run`](Self::run) it in a window, wrap it in a [`Harness`](crate::Harness), or drive it from an event loop of your
/// own with [`input`](Self::input) and [`advance`](Self::advance).
#[non_exhaustive]
pub struct App<S = ()> {
    /// The scene and its handlers.
    pub ui: Ui<S>,
    /// The application's own state.
    pub state: S,
}

impl<S: 'static> App<S> {
    /// Joins the two.
    pub fn new(ui: Ui<S>, state: S) -> Self {
        Self { ui, state }
    }

    /// Sends the events that follow from one piece of input.
    ///
    /// # Errors
    /// The first error of a handler. The others have run all the same, and the application can go on. Every error also
    /// goes to the `log` crate; without a logger, those after the first go to standard error.
    pub fn input(&mut self, input: Input) -> Result {
        let Self { ui, state } = self;
        ui.settle(state);
        match input {
            Input::PointerMoved(point) | Input::Wheel(point) | Input::Touch(_, point) | Input::Resized(point)
                if !point.is_finite() => {}
            Input::PointerMoved(position) => ui.move_pointer(state, position),
            Input::PointerLeft => ui.leave_window(),
            Input::ButtonDown(button) => ui.press(state, button),
            Input::ButtonUp(button) => ui.release(state, button, Lift::ByUser),
            Input::Wheel(delta) => ui.send_from_pointer(state, On::Wheel, |event| event.delta = delta),
            Input::Touch(finger, position) => ui.touch(state, finger, position),
            Input::TouchEnded(finger) => ui.lift_finger(state, finger, Lift::ByUser),
            Input::TouchCancelled(finger) => ui.lift_finger(state, finger, Lift::Cancelled),
            Input::Pinch(scale) if scale.is_finite() && scale > 0.0 => {
                ui.send_from_pointer(state, On::Pinch, |event| event.scale = scale)
            }
            Input::Pinch(_) => {}
            Input::KeyDown(key) => ui.press_key(state, key),
            Input::KeyUp(key) => ui.key_up(state, key),
            Input::Modifiers(modifiers) => ui.keyboard.modifiers = modifiers,
            Input::Text(_) if std::mem::take(&mut ui.keyboard.is_text_spent) => {}
            Input::Text(text) => _ = ui.send(state, Event { text, ..ui.keyboard_event(On::Text) }),
            Input::Preedit(text, selection) => {
                let selection = selection.filter(|bytes| text.get(bytes.clone()).is_some());
                ui.send(state, Event { text, selection, ..ui.keyboard_event(On::Preedit) });
            }
            Input::Resized(size) => {
                ui.set_host_size(size)?;
                ui.announce_size(state);
            }
            Input::Deactivated => {
                ui.cancel_presses(state);
                ui.release_keys(state);
                ui.close_popup();
                (ui.pointer.fingers, ui.pointer.is_pinching) = (Vec::new(), false);
            }
            Input::Accessibility(request) => ui.perform(state, request)?,
            Input::CloseRequested => {
                if !ui.send(state, ui.event(On::Close, ui.root())) {
                    ui.exit();
                }
            }
        }
        self.finish()
    }

    /// Lets time pass as one frame: runs other threads' jobs, animations, timers, fixed updates and frame callbacks, in
    /// that order. A time that is negative or not finite counts as 0.
    ///
    /// # Errors
    /// As [`input`](Self::input).
    pub fn advance(&mut self, seconds: f64) -> Result {
        let Self { ui, state } = self;
        ui.settle(state);
        ui.run_remote_jobs(state);
        let seconds = if seconds.is_finite() { seconds.max(0.0) } else { 0.0 };
        ui.pass_time(state, seconds);
        ui.settle(state);
        let inspected = ui.update_inspector(seconds);
        ui.note(inspected);
        self.finish()
    }

    pub(crate) fn finish(&mut self) -> Result {
        self.ui.settle(&mut self.state);
        self.ui.sweep_handlers();
        self.ui.failures.take().map_or(Ok(()), Err)
    }
}

impl<S> std::fmt::Debug for App<S> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("App").field("ui", &self.ui).finish_non_exhaustive()
    }
}
