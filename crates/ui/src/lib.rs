//! Input, focus, controls, editor parts and the window of silverpoint.
//!
//! A [`Ui`] is a stage with handlers. An [`App`] joins it to the application's state, and turns [`Input`] and time
//! into routed [`Event`]s, using the same hit test as every query. Run an app in a window, or in a [`Harness`].

mod access;
mod app;
mod classes;
mod clock;
#[cfg(feature = "controls")]
pub mod controls;
mod editor;
mod error;
mod event;
mod focus;
mod handlers;
mod harness;
mod input;
mod inspector;
mod key;
mod keyboard;
mod overlay;
mod pointer;
mod popup;
mod remote;
mod touch;
mod ui;
#[cfg(feature = "window")]
mod window;

pub use accesskit;
pub use app::App;
pub use editor::{Band, Camera, Changes, Drag, Handles, Selection, Snapping};
pub use error::{Error, Result};
pub use event::{Event, On};
pub use handlers::Hook;
pub use harness::Harness;
pub use input::Input;
pub use key::{Key, Modifiers, PointerButton};
pub use popup::Placement;
pub use remote::Remote;
pub use ui::Ui;
#[cfg(feature = "window")]
pub use window::{NoDisplay, WinitInput};
