//! What a canvas editor needs, as parts that work separately, and a [`Board`] that joins them all.
//!
//! Each part is a plain value in the application's state. It is fed every event from one
//! [`observe`](crate::Ui::observe) handler, passes over those that are handled or are none of its business, and marks
//! those that it uses. [`Camera`](crate::Camera), [`Selection`](crate::Selection), [`Drag`](crate::Drag),
//! [`Handles`](crate::Handles), [`Snapping`] and [`Changes`] are at the top of the crate.
//!
//! The *items* of a canvas are its children, and those of its [`layer`]s. The functions here edit the scene and leave
//! ending the undo step to you.

mod adorner;
mod arrange;
pub(crate) mod band;
#[cfg(feature = "controls")]
mod board;
pub(crate) mod camera;
pub(crate) mod changes;
mod clipping;
#[cfg(feature = "controls")]
mod command;
mod connector;
pub(crate) mod drag;
mod eraser;
mod frame;
mod gesture;
mod grips;
pub(crate) mod handles;
mod highlight;
mod ink;
mod item;
mod minimap;
mod paper;
mod pen;
mod placer;
mod placing;
mod pose;
mod reshape;
pub(crate) mod selection;
pub(crate) mod snapping;
mod structure;
#[cfg(feature = "controls")]
mod typing;
mod vertices;

pub use arrange::{Side, Stacking, align, distribute, flip, restack};
#[cfg(feature = "controls")]
pub use board::{Board, Tool};
pub use clipping::Clipping;
#[cfg(feature = "controls")]
pub use command::Command;
pub use connector::{Anchor, Connector, Connectors, Heads, Route, Wire};
pub use eraser::Eraser;
pub use item::{Role, is_locked, layer, role, set_locked};
pub use minimap::Minimap;
pub use paper::Paper;
pub use pen::Pen;
pub use placer::Placer;
pub use placing::Placing;
pub use structure::{group, move_into, ungroup};
#[cfg(feature = "controls")]
pub use typing::Typing;

use self::{band::Band, changes::Changes, snapping::Snapping};
