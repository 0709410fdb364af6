//! Input, focus, controls, editor parts and the window of silverpoint.
//!
//! A [`Ui`] is a stage with handlers. An [`App`] joins it to the application's state, and turns [`Input`] and time
//! into routed [`Event`]s, using the same hit test as every query. Run an app in a window, a web page or a
//! [`Harness`], or be its [`Host`] yourself.

mod access;
mod app;
#[cfg(feature = "controls")]
pub mod controls;
pub mod editor;
mod error;
mod host;
mod input;
mod routing;
mod shell;

pub use accesskit;
pub use app::App;
pub use editor::{
    band::Band, camera::Camera, changes::Changes, drag::Drag, handles::Handles, selection::Selection,
    snapping::Snapping,
};
pub use error::{Error, Result};
pub use host::{Clipboard, Host};
pub use input::{ColorScheme, DroppedFile, Event, Input, Key, Modifiers, On, PointerButton, PointerKind};
pub use routing::{Hook, Placement, Remote, Ui};
pub use shell::Harness;
#[cfg(feature = "window")]
pub use shell::NoDisplay;
#[cfg(all(feature = "window", not(target_family = "wasm")))]
pub use shell::WinitInput;
#[cfg(feature = "gamepad")]
pub use shell::{Gamepad, Gamepads, PadButton};
