//! Keys, pointers, touches and events, as plain data.

mod event;
mod key;

use std::ops::Range;

use glam::DVec2;

pub use event::{Event, On};
pub use key::{Key, Modifiers, PointerButton};

/// Raw input for [`App::input`](crate::App::input), in host coordinates. What is not finite is ignored.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Input {
    /// The pointer is now here.
    PointerMoved(DVec2),
    /// The pointer has left the window.
    PointerLeft,
    /// A button went down.
    ButtonDown(PointerButton),
    /// A button came up.
    ButtonUp(PointerButton),
    /// The wheel turned: how far the content should move, so that turning it away from the user gives a positive y.
    Wheel(DVec2),
    /// The finger of that number came down here, or moved here.
    Touch(u64, DVec2),
    /// The finger of that number was lifted.
    TouchEnded(u64),
    /// The system took the finger of that number away, so that it makes no click.
    TouchCancelled(u64),
    /// A touchpad's pinch, as a factor.
    Pinch(f64),
    /// A key went down, or repeats.
    KeyDown(Key),
    /// A key came up.
    KeyUp(Key),
    /// These modifiers are now held.
    Modifiers(Modifiers),
    /// Text was typed, or committed by an input method.
    Text(String),
    /// An input method's unfinished text, and the bytes of it that are selected.
    Preedit(String, Option<Range<usize>>),
    /// The window has this size now.
    Resized(DVec2),
    /// The window lost the keyboard focus, which ends drags and releases keys.
    Deactivated,
    /// The user asked to close the window.
    CloseRequested,
    /// Assistive technology asks for an action on a node of the [tree](crate::Ui::accessibility_tree).
    Accessibility(accesskit::ActionRequest),
}

impl Input {
    /// The distance that one notch of a wheel scrolls.
    pub const WHEEL_NOTCH: f64 = 48.0;
}
