//! An application: its state and its interface, driven by input and time.

use glam::DVec2;

use crate::error::Result;
use crate::host::Host;
use crate::input::{Input, On};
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
/// [`run`](Self::run) it in a window or a web page, wrap it in a [`Harness`](crate::Harness), or be its [`Host`] from
/// an event loop of your own. It knows no clock, thread or window itself.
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

    /// Makes `host` the one that the application runs on, in place of any before, and tells it what is wanted so far.
    pub fn attach(&mut self, host: impl Host + 'static) {
        self.ui.attach(Box::new(host));
    }

    /// Sends the events that follow from one piece of input.
    ///
    /// # Errors
    /// The first error of a handler. The others have run all the same, and the application can go on. Every error also
    /// goes to the `log` crate; without a logger, those after the first go to standard error.
    pub fn input(&mut self, input: Input) -> Result {
        let Self { ui, state } = self;
        ui.settle(state);
        ui.is_input_handled = false;
        let place = ui.keyboard.announced_place.take();
        match input {
            Input::PointerMoved(point)
            | Input::Wheel(point)
            | Input::Scroll(point)
            | Input::Touch(_, point)
            | Input::Resized(point)
                if !point.is_finite() => {}
            Input::PointerMoved(position) => ui.move_pointer(state, position),
            Input::PointerLeft => ui.leave_window(),
            Input::ButtonDown(button) => ui.press(state, button),
            Input::ButtonUp(button) => ui.release(state, button, Lift::ByUser),
            Input::Wheel(delta) => ui.send_from_pointer(state, On::Wheel, |event| event.delta = delta),
            Input::Scroll(delta) => {
                ui.send_from_pointer(state, On::Wheel, |event| (event.delta, event.is_pixel_scroll) = (delta, true))
            }
            Input::PointerDevice(kind, pressure) => ui.use_device(state, kind, pressure),
            Input::PointerCancelled => ui.cancel_presses(state),
            Input::Dropped(files) if files.is_empty() => {}
            Input::Dropped(files) => ui.send_from_pointer(state, On::Drop, |event| event.files = files),
            Input::Touch(finger, position) => ui.touch(state, finger, position),
            Input::TouchEnded(finger) => ui.lift_finger(state, finger, Lift::ByUser),
            Input::TouchCancelled(finger) => ui.lift_finger(state, finger, Lift::Cancelled),
            Input::Pinch(scale) if scale.is_finite() && scale > 0.0 => {
                ui.send_from_pointer(state, On::Pinch, |event| event.scale = scale)
            }
            Input::Pinch(_) => {}
            Input::PhysicalKeyDown(place) => {
                ui.keyboard.press_place(place);
                ui.keyboard.announced_place = Some(place);
            }
            Input::PhysicalKeyUp(place) => ui.keyboard.release_place(place),
            Input::KeyDown(key) => ui.press_key(state, key, place),
            Input::KeyUp(key) => ui.key_up(state, key),
            Input::Modifiers(modifiers) => ui.keyboard.modifiers = modifiers,
            Input::Text(text) => ui.type_text(state, text),
            Input::Preedit(text, selection) => ui.compose(state, text, selection),
            Input::InputMethodReset => ui.reset_input_method(state),
            Input::ColorScheme(scheme) => ui.hear_color_scheme(state, scheme),
            Input::Fullscreen(is_fullscreen) => ui.platform.hear_fullscreen(is_fullscreen),
            Input::Resized(size) => {
                ui.set_host_size(size)?;
                ui.announce_size(state);
            }
            Input::Deactivated => {
                ui.cancel_presses(state);
                ui.release_keys(state);
                ui.close_popups_above(None);
                (ui.pointer.fingers, ui.pointer.palm, ui.pointer.is_pinching) = (Vec::new(), Vec::new(), false);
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

    /// Whether the last input was a key, a button, a wheel or a drop that a handler or a shortcut dealt with, or that
    /// moved the focus by key. If not, the host may use it: to scroll the page, or to steer a game.
    pub fn is_input_handled(&self) -> bool {
        self.ui.is_input_handled
    }

    /// Lets time pass as one frame: runs other threads' jobs, animations, timers, fixed updates, frame callbacks and
    /// tasks, in that order. A time that is negative or not finite counts as 0.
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
        self.ui.run_tasks(&mut self.state);
        self.ui.sweep_handlers();
        self.ui.tell_host();
        self.ui.failures.take().map_or(Ok(()), Err)
    }
}

impl<S> std::fmt::Debug for App<S> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("App").field("ui", &self.ui).finish_non_exhaustive()
    }
}
