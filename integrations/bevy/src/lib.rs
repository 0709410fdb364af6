//! A silverpoint application over Bevy's primary window, drawn on Bevy's own wgpu device.
//!
//! ```no_run
//! use bevy::prelude::{App, DefaultPlugins};
//! use silverpoint::{Color, Element, Ui};
//! use silverpoint_bevy::{Overlay, OverlayPlugin};
//!
//! # fn main() -> silverpoint::Result {
//! let mut ui = Ui::new("Dot", (200.0, 100.0));
//! ui.set_background(Color::TRANSPARENT);
//! ui.add(Element::ellipse(50.0, 50.0).fill(Color::RED))?;
//! App::new()
//!     .add_plugins((DefaultPlugins, OverlayPlugin::<()>::default()))
//!     .insert_non_send(Overlay::new(silverpoint::App::new(ui, ())))
//!     .run();
//! # Ok(())
//! # }
//! ```

mod host;
mod overlay;
mod picture;
mod plugin;

pub use overlay::Overlay;
pub use picture::OverlayPicture;
pub use plugin::{OverlayPlugin, OverlaySystems};
