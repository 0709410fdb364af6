//! The retained tree of silverpoint: elements, brushes, text, layout and animation.
//!
//! An [`Element`] describes a subtree, and a [`Scene`] holds the live one: [`Scene::add`] it, [`Scene::edit`] it, and
//! [`Scene::get`] it. Coordinates are `f64`, with x to the right and y down; angles are degrees, clockwise on screen.
//! The *host* is the space that the root is placed in, and an element's *local* coordinates are those of its own
//! geometry and of its children's positions.
//!
//! ```
//! use silverpoint_scene::{Color, Element, Scene};
//!
//! let mut scene = Scene::new();
//! let card = Element::border().fill(Color::WHITE).padding(8.0).child(Element::rectangle(40.0, 20.0).fill(Color::RED));
//! let card = scene.add(card)?;
//! scene.edit(card)?.position((100.0, 50.0))?;
//! assert_eq!(scene.element(card)?.actual_size(), (56.0, 36.0).into());
//! # Ok::<(), silverpoint_scene::SceneError>(())
//! ```

mod animation;
#[doc(hidden)]
pub mod backend;
mod bitmap;
mod brush;
#[cfg(feature = "images")]
mod codec;
mod color;
mod content;
mod drawing;
mod edit;
mod element;
mod element_ref;
mod error;
mod history;
mod journal;
mod layers;
mod layout;
mod lazy;
mod names;
mod picture;
mod property;
mod scene;
mod settings;
mod shape;
mod shared_geometry;
mod text;
mod transform;
mod tree;
mod validate;
mod values;

pub use crate::color::{Color, ColorError};
pub use animation::{
    Animation, BrushSlot, Channel, Curve, Easing, Field, FillBehavior, KeyFrame, Part, Playback, Repeat, Storyboard,
    Target, Timing, Value,
};
pub use bitmap::{Bitmap, BitmapError};
pub use brush::{Brush, Gradient, GradientShape, Mapping, OutsideOrigin, Spread, TileBrush, TileMode, TileSource};
pub use drawing::Drawing;
pub use edit::Edit;
pub use element::Element;
pub use element_ref::ElementRef;
pub use error::SceneError;
pub use layers::Layers;
pub use layout::{Panel, PanelChildren, Track, TrackLength};
pub use scene::{ElementId, MAX_DEPTH, Scene};
#[doc(no_inline)]
pub use silverpoint_geometry::{Geometry, Rect};
pub use text::{FontStyle, Span, Text, TextAlignment, TextDecoration, TextWrapping};
pub use transform::Transform;
pub use values::{
    Align, CornerRadius, Cursor, DashGaps, Effect, Kind, MaskMode, Orientation, Sampling, ScrollAxes, Stretch,
    StretchDirection, StrokeUnits, Thickness, Visibility,
};
