//! The hosts that an application runs in.

#[cfg(feature = "gamepad")]
mod gamepads;
mod harness;
#[cfg(feature = "window")]
mod window;

#[cfg(feature = "gamepad")]
pub use gamepads::{Gamepad, Gamepads, PadButton};
pub use harness::Harness;
#[cfg(feature = "window")]
pub use window::{NoDisplay, WinitInput};
