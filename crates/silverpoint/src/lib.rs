//! A retained-mode scene-graph UI toolkit with exact hit testing.

pub use glam::{self, DAffine2, DVec2};
pub use silverpoint_geometry::*;
pub use silverpoint_hit::*;
pub use silverpoint_markup::*;
#[cfg(feature = "gpu")]
pub use silverpoint_render::*;
pub use silverpoint_scene::*;
pub use silverpoint_ui::*;
#[cfg(feature = "window")]
pub use winit;

// Shadows the modules of that name, which are for silverpoint's own crates.
#[expect(hidden_glob_reexports)]
mod backend {}

/// What most programs use: `use silverpoint::prelude::*;`.
pub mod prelude {
    #[cfg(feature = "text")]
    pub use crate::controls::{self, ControlOptions, Theme};
    pub use crate::{
        Align, Animation, App, Channel, Color, Cursor, DAffine2, DVec2, Easing, Element, ElementId, Event, Geometry,
        Gradient, Harness, Key, Layers, LineCap, LineJoin, Modifiers, On, PointerButton, Rect, Result, Scene, Stage,
        Track, Ui, Visibility,
    };
}
