//! Sending input and time to handlers: routes, capture, focus, popups and timers.

mod aim;
mod classes;
mod clock;
mod composition;
mod extensions;
mod failures;
mod focus;
mod handlers;
mod inspector;
mod interpolation;
mod keyboard;
mod overlay;
mod platform;
mod pointer;
mod popup;
mod remote;
mod tasks;
mod touch;
mod ui;

#[cfg(feature = "window")]
pub(crate) use failures::{complain, has_logger};
pub use handlers::Hook;
pub(crate) use pointer::Lift;
pub use popup::Placement;
pub use remote::Remote;
pub use ui::Ui;
#[cfg(feature = "controls")]
pub(crate) use {pointer::TOUCH_SLOP, popup::Owner, popup::beside};
