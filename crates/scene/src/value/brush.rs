//! What an area is painted with.

use std::sync::Arc;

use glam::{DAffine2, DVec2};
use silverpoint_geometry::Rect;

use super::{Bitmap, Color, Drawing, Sampling, Stretch, ThemeColor};

/// What an area is painted with. Any brush covers its area for hits, however transparent it is.
///
/// A [`Color`], a [`Gradient`] and a [`TileBrush`] each convert into one.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Brush {
    /// One colour.
    #[doc(alias = "SolidColorBrush")]
    Solid {
        /// The colour.
        color: Color,
        /// Multiplies the colour's alpha; 0 to 1.
        opacity: f32,
    },
    /// Colours that blend into each other.
    Gradient(Arc<Gradient>),
    /// A picture or a drawing.
    Tile(Arc<TileBrush>),
    /// One of the theme's colours, as a [`ThemeColor`] converts into.
    #[non_exhaustive]
    Themed {
        /// Which.
        name: ThemeColor,
        /// What it is in the theme of the scene that the brush is in.
        color: Color,
        /// Multiplies the colour's alpha; 0 to 1.
        opacity: f32,
    },
}

/// The units of a brush's coordinates.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[doc(alias = "BrushMappingMode")]
pub enum Mapping {
    /// Fractions of the painted box.
    #[default]
    Relative,
    /// The element's local coordinates.
    Absolute,
}

/// How a gradient goes on past its ends.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[doc(alias = "SpreadMethod")]
#[non_exhaustive]
pub enum Spread {
    /// In the colours of its ends.
    #[default]
    Pad,
    /// Back and forth.
    Reflect,
    /// From the start again.
    Repeat,
}

/// What a radial gradient shows when its origin lies outside its ellipse.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum OutsideOrigin {
    /// It runs from the origin to the far side of the ellipse, with its last colour all round, as in XAML.
    #[default]
    Surround,
    /// It runs to the near side, and paints only the cone that the ellipse fills as seen from the origin, as in SVG.
    Cone,
}

/// Where a gradient's offsets 0 and 1 lie.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum GradientShape {
    /// Along a line.
    Linear {
        /// Offset 0.
        start: DVec2,
        /// Offset 1.
        end: DVec2,
    },
    /// From a point out to an ellipse.
    Radial {
        /// The ellipse's centre.
        center: DVec2,
        /// The ellipse's radii; offset 1 is on it.
        radii: DVec2,
        /// Offset 0.
        origin: DVec2,
    },
}

/// Colours that blend into each other in sRGB.
///
/// ```
/// # use silverpoint_scene::{Color, Element, Gradient};
/// let sky = Gradient::linear((0.0, 0.0), (0.0, 1.0)).stop(0.0, Color::BLUE).stop(1.0, Color::WHITE);
/// let backdrop = Element::rectangle(640.0, 480.0).fill(sky);
/// ```
#[derive(Clone, Debug, PartialEq)]
#[doc(alias = "LinearGradientBrush", alias = "RadialGradientBrush")]
#[non_exhaustive]
pub struct Gradient {
    /// Where the offsets lie, in the units of `mapping`.
    pub shape: GradientShape,
    /// Offsets and their colours, in any order. Of two equal offsets the earlier is on the side of 0.
    pub stops: Vec<(f64, Color)>,
    /// What lies past the ends.
    pub spread: Spread,
    /// What a radial gradient shows if its origin lies outside its ellipse.
    pub outside_origin: OutsideOrigin,
    /// A radial gradient's offset 0 lies on an ellipse round its origin, with this share of its radii. SVG calls it `fr`.
    #[doc(alias = "fr", alias = "focal_radius")]
    pub origin_radius: f64,
    /// The units of `shape`.
    pub mapping: Mapping,
    /// Applied in fractions of the painted box, before `transform`.
    pub relative_transform: DAffine2,
    /// Applied last, in the element's local coordinates.
    pub transform: DAffine2,
    /// Multiplies every alpha; 0 to 1.
    pub opacity: f64,
}

impl Gradient {
    /// A gradient of that shape, with no stops yet.
    pub fn new(shape: GradientShape) -> Self {
        Self {
            shape,
            stops: Vec::new(),
            spread: Spread::Pad,
            outside_origin: OutsideOrigin::Surround,
            origin_radius: 0.0,
            mapping: Mapping::Relative,
            relative_transform: DAffine2::IDENTITY,
            transform: DAffine2::IDENTITY,
            opacity: 1.0,
        }
    }

    /// Runs from `start` to `end`, in fractions of the painted box. Lines of one colour are square to that direction
    /// whatever the shape of the box.
    pub fn linear(start: impl Into<DVec2>, end: impl Into<DVec2>) -> Self {
        Self::new(GradientShape::Linear { start: start.into(), end: end.into() })
    }

    /// Runs outwards from `center`, in fractions of the painted box.
    pub fn radial(center: impl Into<DVec2>, radius: f64) -> Self {
        let center = center.into();
        Self::new(GradientShape::Radial { center, radii: DVec2::splat(radius), origin: center })
    }

    /// Adds a colour at `offset`.
    #[must_use]
    pub fn stop(mut self, offset: f64, color: Color) -> Self {
        self.stops.push((offset, color));
        self
    }

    /// Takes the coordinates of `shape` to those of an element that paints the box `painted`.
    pub fn to_local(&self, painted: Rect) -> DAffine2 {
        let mapping = match self.mapping {
            Mapping::Relative => unit_square_to(painted),
            Mapping::Absolute => DAffine2::IDENTITY,
        };
        self.transform * in_box(self.relative_transform, painted) * mapping
    }
}

/// What a [`TileBrush`] shows.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum TileSource {
    /// Pixels, one unit each.
    Bitmap(Bitmap),
    /// Vector art.
    Drawing(Drawing),
}

impl TileSource {
    /// The whole of the source, in its own coordinates.
    pub fn bounds(&self) -> Rect {
        match self {
            Self::Bitmap(bitmap) => Rect::from_size(bitmap.size()),
            Self::Drawing(drawing) => drawing.bounds(),
        }
    }
}

impl From<Bitmap> for TileSource {
    fn from(bitmap: Bitmap) -> Self {
        Self::Bitmap(bitmap)
    }
}

impl From<Drawing> for TileSource {
    fn from(drawing: Drawing) -> Self {
        Self::Drawing(drawing)
    }
}

/// How a [`TileBrush`] goes on outside its viewport.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum TileMode {
    /// It paints nothing there.
    #[default]
    None,
    /// It repeats.
    Tile,
    /// It repeats, with every other column mirrored.
    FlipX,
    /// It repeats, with every other row mirrored.
    FlipY,
    /// It repeats, mirrored both ways.
    FlipXY,
}

/// Paints with a picture or a drawing, once or repeated.
#[derive(Clone, Debug, PartialEq)]
#[doc(alias = "ImageBrush", alias = "DrawingBrush")]
#[non_exhaustive]
pub struct TileBrush {
    /// What is shown.
    pub source: TileSource,
    /// The part that is shown, in the source's coordinates; `None` for all of it.
    pub source_rect: Option<Rect>,
    /// Where the first tile lies, in the units of `mapping`.
    pub viewport: Rect,
    /// The units of `viewport`.
    pub mapping: Mapping,
    /// How the source is fitted into the tile.
    pub stretch: Stretch,
    /// Where the source lies in a tile of another size: 0 at the left or top, 1 at the right or bottom.
    pub alignment: DVec2,
    /// What lies outside the first tile.
    pub mode: TileMode,
    /// How pixels are scaled.
    pub sampling: Sampling,
    /// Applied in fractions of the painted box, before `transform`.
    pub relative_transform: DAffine2,
    /// Applied last, in the element's local coordinates.
    pub transform: DAffine2,
    /// Multiplies every alpha; 0 to 1.
    pub opacity: f64,
}

impl TileBrush {
    /// Stretches all of `source` over the painted box.
    pub fn new(source: impl Into<TileSource>) -> Self {
        Self {
            source: source.into(),
            source_rect: None,
            viewport: Rect::new(0.0, 0.0, 1.0, 1.0),
            mapping: Mapping::Relative,
            stretch: Stretch::Fill,
            alignment: DVec2::splat(0.5),
            mode: TileMode::None,
            sampling: Sampling::Smooth,
            relative_transform: DAffine2::IDENTITY,
            transform: DAffine2::IDENTITY,
            opacity: 1.0,
        }
    }
}

/// A [`TileBrush`] worked out for one painted box.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct TilePlacement {
    /// The part of the source that is shown, in the source's coordinates.
    pub source: Rect,
    /// Takes the source's coordinates to the brush's. What falls outside `tile` is cut off.
    pub source_to_brush: DAffine2,
    /// The first tile, in the brush's coordinates.
    pub tile: Rect,
    /// Takes the brush's coordinates to the element's.
    pub brush_to_local: DAffine2,
}

impl TilePlacement {
    /// Where `brush` puts its source when it paints the box `painted`.
    pub fn new(brush: &TileBrush, painted: Rect) -> Self {
        let source = brush.source_rect.unwrap_or_else(|| brush.source.bounds());
        let tile = match brush.mapping {
            Mapping::Relative => brush.viewport.transformed(unit_square_to(painted)),
            Mapping::Absolute => brush.viewport,
        };
        let scale = brush.stretch.scale(source.size(), tile.size());
        let corner = tile.min + (tile.size() - source.size() * scale) * brush.alignment;
        Self {
            source,
            source_to_brush: DAffine2::from_scale_angle_translation(scale, 0.0, corner - source.min * scale),
            tile,
            brush_to_local: brush.transform * in_box(brush.relative_transform, painted),
        }
    }
}

fn unit_square_to(painted: Rect) -> DAffine2 {
    DAffine2::from_scale_angle_translation(painted.size(), 0.0, painted.min)
}

/// `relative`, which works on fractions of `painted`, as a transform of local coordinates.
fn in_box(relative: DAffine2, painted: Rect) -> DAffine2 {
    if relative == DAffine2::IDENTITY || painted.size().min_element() <= 0.0 {
        return DAffine2::IDENTITY;
    }
    unit_square_to(painted) * relative * unit_square_to(painted).inverse()
}

impl Brush {
    /// The brush with its opacity multiplied by `share`.
    pub(crate) fn faded(mut self, share: f32) -> Self {
        match &mut self {
            _ if share == 1.0 => {}
            Self::Solid { opacity, .. } | Self::Themed { opacity, .. } => *opacity *= share,
            Self::Gradient(gradient) => Arc::make_mut(gradient).opacity *= f64::from(share),
            Self::Tile(tile) => Arc::make_mut(tile).opacity *= f64::from(share),
        }
        self
    }

    pub(crate) fn is_finite(&self) -> bool {
        match self {
            Self::Solid { opacity, .. } | Self::Themed { opacity, .. } => opacity.is_finite(),
            Self::Gradient(gradient) => {
                let shape_is_finite = match gradient.shape {
                    GradientShape::Linear { start, end } => start.is_finite() && end.is_finite(),
                    GradientShape::Radial { center, radii, origin } => {
                        [center, radii, origin].iter().all(|p| p.is_finite())
                    }
                };
                shape_is_finite
                    && gradient.stops.iter().all(|(offset, _)| offset.is_finite())
                    && gradient.relative_transform.is_finite()
                    && gradient.transform.is_finite()
                    && gradient.opacity.is_finite()
                    && gradient.origin_radius.is_finite()
            }
            Self::Tile(tile) => {
                [tile.viewport, tile.source.bounds()].iter().chain(&tile.source_rect).all(|rect| rect.is_finite())
                    && tile.alignment.is_finite()
                    && tile.relative_transform.is_finite()
                    && tile.transform.is_finite()
                    && tile.opacity.is_finite()
            }
        }
    }
}

macro_rules! brush_from {
    ($($source:ty: $make:expr;)*) => {$(
        impl From<$source> for Brush {
            fn from(source: $source) -> Self {
                $make(source)
            }
        }

        impl From<$source> for Option<Brush> {
            fn from(source: $source) -> Self {
                Some(source.into())
            }
        }
    )*};
}

brush_from! {
    Color: |color| Brush::Solid { color, opacity: 1.0 };
    ThemeColor: |name: ThemeColor| name.faded(1.0);
    Gradient: |gradient| Brush::Gradient(Arc::new(gradient));
    TileBrush: |tile| Brush::Tile(Arc::new(tile));
}
