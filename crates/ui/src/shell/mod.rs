//! The hosts that an application runs in.

mod harness;
#[cfg(feature = "window")]
mod window;

pub use harness::Harness;
#[cfg(feature = "window")]
pub use window::{NoDisplay, WinitInput};
