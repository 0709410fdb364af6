//! Input, focus, controls, editor parts and the window of silverpoint.
//!
//! A [`Ui`] is a stage with handlers. An [`App`] joins it to the application's state, and turns [`Input`] and time
//! into routed [`Event`]s, using the same hit test as every query. Run an app in a window, or in a [`Harness`].

mod access;
mod app;
#[cfg(feature = "controls")]
pub mod controls;
mod editor;
mod error;
mod host;
mod input;
mod routing;
mod shell;

pub use accesskit;
pub use app::App;
pub use editor::{Band, Camera, Changes, Drag, Handles, Selection, Snapping};
pub use error::{Error, Result};
pub use input::{Event, Input, Key, Modifiers, On, PointerButton};
pub use routing::{Hook, Placement, Remote, Ui};
pub use shell::Harness;
#[cfg(feature = "gamepad")]
pub use shell::{Gamepad, Gamepads, PadButton};
#[cfg(feature = "window")]
pub use shell::{NoDisplay, WinitInput};
