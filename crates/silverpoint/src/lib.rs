//! A retained-mode scene-graph UI toolkit with exact hit testing: what you see is what you hit.
//!
//! ```
//! use silverpoint::prelude::*;
//!
//! let mut stage = Stage::new();
//! let ring = stage.add(Element::ellipse(100.0, 100.0).stroke(Color::SILVER).stroke_thickness(10.0))?;
//! let coin = stage.add(Element::ellipse(20.0, 20.0).position((40.0, 40.0)).fill(Color::ORANGE))?;
//! assert_eq!(stage.topmost_at((30.0, 50.0)), None); // in the ring's hole
//! assert!(!stage.overlaps(ring, coin));
//!
//! stage.edit(coin)?.move_by((32.0, 0.0))?;
//! assert!(stage.overlaps(ring, coin));
//! # Ok::<(), silverpoint::Error>(())
//! ```
//!
//! # Where to look
//!
//! Three types build on each other, and each has all the methods of the one before:
//!
//! | type | adds |
//! |---|---|
//! | [`Scene`] | the tree: [`add`](Scene::add) an [`Element`], [`edit`](Scene::edit) it, [`get`](Scene::get) it; layout, [animation](Scene::animate) and [undo](Scene::enable_undo) |
//! | [`Stage`] | picking and collision, and with a filter, [`Query`] |
//! | [`Ui`] | [events](Ui::on), focus and timers; an [`App`] runs it in a window, and a [`Harness`] in a test |
//!
//! [`Document`] loads XAML and SVG, [`save`] writes XAML, and `Export` SVG and PDF. [`Camera`], [`Selection`], [`Drag`], [`Handles`] and
//! [`Snapping`] are the parts of an editor. Silverlight's names, such as `FindElementsInHostCoordinates`,
//! `TransformToVisual` and `FindName`, find ours in the search box.
//!
//! # Features
//!
//! | feature | default | brings |
//! |---|---|---|
//! | `window` | yes | `App::run`, on winit or in a web page; needs `gpu` |
//! | `gpu` | yes | `Renderer` and pictures, on wgpu |
//! | `text` | yes | shaped text and the `controls`; without it text has an estimated box and is not drawn |
//! | `svg` | yes | SVG in and out, and pictures on the CPU |
//! | `pdf` | yes | PDF out |
//! | `cli` | yes | the `silverpoint` program; needs all of the above |
//! | `wgpu-29`, `wgpu-30` | no | `wgpu_29::Renderer` and `wgpu_30::Renderer`, for an engine on an older wgpu |
//! | `gamepad` | no | `Gamepads`, on gilrs, which on Linux is built with libudev's headers |
//! | `rayon` | no | the search for overlapping pairs on every core |

pub use glam::{self, DAffine2, DVec2};
pub use silverpoint_geometry::*;
pub use silverpoint_hit::*;
pub use silverpoint_markup::*;
#[cfg(feature = "gpu")]
pub use silverpoint_render::*;
pub use silverpoint_scene::*;
pub use silverpoint_ui::*;
#[cfg(all(feature = "window", not(target_family = "wasm")))]
pub use winit;

// Shadows the modules of that name, which are for silverpoint's own crates.
#[expect(hidden_glob_reexports)]
mod backend {}

/// What most programs use: `use silverpoint::prelude::*;`.
pub mod prelude {
    #[cfg(feature = "text")]
    pub use crate::controls::{self, ControlOptions, Theme};
    pub use crate::{
        Align, Animation, App, Channel, Color, Cursor, DAffine2, DVec2, Document, Easing, Element, ElementId, Event,
        Geometry, Gradient, Harness, Key, Layers, LineCap, LineJoin, Modifiers, On, PointerButton, Rect, Result, Scene,
        Stage, Track, Ui, Visibility,
    };
}
