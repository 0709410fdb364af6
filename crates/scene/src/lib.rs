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
mod content;
mod element;
mod history;
mod layout;
mod scene;
mod sprites;
mod text;
mod tree;
mod value;

pub use animation::Playback;
pub use element::{Element, Panel, PanelChildren, State, Style};
pub use scene::{Edit, ElementRef, Scene, Snapshot};
#[doc(no_inline)]
pub use silverpoint_geometry::{Geometry, Rect};
pub use sprites::{SpriteSheet, TileSet};
pub use text::{FontStyle, Span, Text, TextAlignment, TextDecoration, TextTrimming, TextWrapping};
#[cfg(feature = "images")]
pub use value::replace_file;
pub use value::{
    Align, Animation, Binding, BindingMode, BindingSource, Bitmap, BitmapError, BlendMode, Brush, BrushSlot, Channel,
    Color, ColorError, CornerRadius, Cursor, Curve, DashGaps, Dock, Drawing, Easing, EdgeMode, Effect, ElementId,
    Field, FillBehavior, FromVariant, Gradient, GradientShape, HitParts, KeyFrame, Kind, Layers, MAX_DEPTH, Mapping,
    MaskMode, Orientation, OutsideOrigin, Part, Repeat, Sampling, SceneError, ScrollAxes, Spread, Storyboard, Stretch,
    StretchDirection, StrokeUnits, Target, Template, TextAnchor, ThemeColor, Thickness, TileBrush, TileMode,
    TileSource, Timing, Track, TrackLength, Transform, Value, Variant, Visibility,
};
