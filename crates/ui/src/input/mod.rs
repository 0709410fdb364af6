//! Keys, pointers, touches and events, as plain data.

mod event;
mod file;
mod key;

use std::ops::Range;

use glam::DVec2;

pub use event::{Event, On};
pub use file::DroppedFile;
pub use key::{Key, Modifiers, PointerButton, PointerKind};

/// The system's light or dark setting.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ColorScheme {
    /// Dark on light, or no preference.
    #[default]
    Light,
    /// Light on dark.
    Dark,
}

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
    /// A touchpad scrolled: how far the content should move.
    Scroll(DVec2),
    /// The pointer input that follows comes from such a device, pressed this hard from 0 to 1 if it can tell.
    /// A pen moves and presses as a mouse does.
    PointerDevice(PointerKind, Option<f64>),
    /// The system took the pointer away, which ends its presses without a click.
    PointerCancelled,
    /// The key went down, or repeats, that has this meaning on a US keyboard. Its [`KeyDown`](Self::KeyDown) follows,
    /// if it has a meaning in the user's layout. Without this input, each key is taken to be where a US keyboard has it.
    PhysicalKeyDown(Key),
    /// That key came up.
    PhysicalKeyUp(Key),
    /// The system turned the input method on or off, which ends any composition.
    InputMethodReset,
    /// Files were dropped where the pointer is.
    Dropped(Vec<DroppedFile>),
    /// The system has this setting now.
    ColorScheme(ColorScheme),
    /// Whether the window fills the screen now.
    Fullscreen(bool),
}

impl Input {
    /// The distance that one notch of a wheel scrolls.
    pub const WHEEL_NOTCH: f64 = 48.0;
}
