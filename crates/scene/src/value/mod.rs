//! Plain data that knows no tree: colours, brushes, bitmaps, transforms, layers, timelines, ids and errors.

mod binding;
mod bitmap;
mod brush;
mod choices;
#[cfg(feature = "images")]
mod codec;
mod color;
mod drawing;
mod error;
#[cfg(feature = "images")]
mod file;
mod id;
mod layers;
mod palette;
mod timeline;
mod track;
mod transform;
mod variant;

pub use self::binding::{Binding, BindingMode, BindingSource};
pub use self::bitmap::{Bitmap, BitmapError, WeakBitmap};
pub use self::brush::{
    Brush, Gradient, GradientShape, Mapping, OutsideOrigin, Spread, TileBrush, TileMode, TilePlacement, TileSource,
};
pub(crate) use self::choices::choices;
pub use self::choices::{
    Align, Artwork, BlendMode, CornerRadius, Cursor, DashGaps, Dock, EdgeMode, Effect, HitParts, Kind, MaskMode,
    Orientation, Sampling, ScrollAxes, Stretch, StretchDirection, StrokeUnits, TextAnchor, Thickness, Visibility,
};
pub use self::color::{Color, ColorError};
pub use self::drawing::Drawing;
pub use self::error::{MAX_DEPTH, SceneError};
#[cfg(feature = "images")]
pub use self::file::replace_file;
pub(crate) use self::id::unique_number;
pub use self::id::{ElementId, LocalId, SceneId};
pub use self::layers::Layers;
pub use self::palette::{Palette, ThemeColor};
pub use self::timeline::{
    Animation, BrushSlot, Channel, Curve, Easing, Field, FillBehavior, KeyFrame, Part, Repeat, Storyboard, Target,
    Timing, Value,
};
pub(crate) use self::timeline::{Moment, VALID_STORYBOARD};
pub use self::track::{Track, TrackLength};
pub(crate) use self::transform::rotation;
pub use self::transform::{Transform, invert};
pub use self::variant::{FromVariant, Template, Variant};
