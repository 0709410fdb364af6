//! The small values that properties take.

use glam::DVec2;

use super::Color;

/// What an element is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Kind {
    /// Puts each child at its position, and neither clips nor grows around them.
    Canvas,
    /// A rectangle that fills its box, with the stroke inside.
    Rectangle,
    /// An ellipse that fills its box, with the stroke inside.
    Ellipse,
    /// One straight stroke.
    Line,
    /// An open figure of straight lines.
    Polyline,
    /// A closed figure of straight lines.
    Polygon,
    /// Any geometry.
    Path,
    /// Text, which hits by its box.
    TextBlock,
    /// A bitmap.
    Image,
    /// Rows and columns.
    Grid,
    /// Children one after another.
    StackPanel,
    /// A frame and a background around a child.
    Border,
    /// Scales a child to fit.
    Viewbox,
    /// Gives a child its whole box, and has no area of its own.
    UserControl,
    /// Shows a part of a larger child.
    ScrollViewer,
    /// Laid out by the application's own [`Panel`](crate::Panel).
    Panel,
    /// Puts each child against one side of the room that the earlier ones have left.
    DockPanel,
    /// Puts its children in a line, and starts another where that is full.
    WrapPanel,
    /// Gives each child a cell of the same size, row by row.
    UniformGrid,
}

impl Kind {
    /// Whether it may have children.
    pub fn is_container(self) -> bool {
        !self.is_shape() && !matches!(self, Self::TextBlock | Self::Image)
    }

    /// Whether it is drawn by filling and stroking a geometry.
    pub fn is_shape(self) -> bool {
        self.shows_geometry() || matches!(self, Self::Rectangle | Self::Ellipse)
    }

    pub(crate) fn shows_geometry(self) -> bool {
        matches!(self, Self::Line | Self::Polyline | Self::Polygon | Self::Path)
    }
}

/// How content is scaled into a box.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Stretch {
    /// Not at all.
    None,
    /// To the box on each axis.
    Fill,
    /// Evenly, until it just fits.
    Uniform,
    /// Evenly, until it just covers the box.
    UniformToFill,
}

impl Stretch {
    /// The factors that fit `content` into `space`, of which either axis may be unbounded.
    pub(crate) fn scale(self, content: DVec2, space: DVec2) -> DVec2 {
        let factor =
            |axis: usize| (content[axis] > 0.0 && space[axis].is_finite()).then(|| space[axis] / content[axis]);
        let mode = if self != Self::None && content.min_element() <= 0.0 { Self::Fill } else { self };
        match (mode, factor(0), factor(1)) {
            (Self::None, ..) => DVec2::ONE,
            (Self::Fill, x, y) => DVec2::new(x.unwrap_or(1.0), y.unwrap_or(1.0)),
            (Self::Uniform, Some(x), Some(y)) => DVec2::splat(x.min(y)),
            (Self::UniformToFill, Some(x), Some(y)) => DVec2::splat(x.max(y)),
            (_, x, y) => DVec2::splat(x.or(y).unwrap_or(1.0)),
        }
    }
}

/// Declares enums of plain choices, each with its first as the default.
macro_rules! choices {
    ($($(#[$meta:meta])* $name:ident { $(#[$first_meta:meta])* $first:ident, $($(#[$choice_meta:meta])* $choice:ident,)* })*) => {$(
        $(#[$meta])*
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
        #[non_exhaustive]
        pub enum $name {
            $(#[$first_meta])*
            #[default]
            $first,
            $($(#[$choice_meta])* $choice,)*
        }
    )*};
}

choices! {
    /// The side of a dock panel that a child lies against.
    Dock {
        /// The left.
        Left,
        /// The top.
        Top,
        /// The right.
        Right,
        /// The bottom.
        Bottom,
    }
    /// Which way a viewbox may scale.
    StretchDirection {
        /// Up or down.
        Both,
        /// Never below 1.
        UpOnly,
        /// Never above 1.
        DownOnly,
    }
    /// Whether an element and its subtree are drawn and hit.
    Visibility {
        /// They are.
        Visible,
        /// They are not, and take no room.
        Collapsed,
        /// They are not, but keep their room.
        Hidden,
    }
    /// Where an element lies, on one axis, in the room that its panel gives it.
    Align {
        /// It fills the room, or is centred if it has a size of its own.
        Stretch,
        /// At the left or top.
        Start,
        /// In the middle.
        Center,
        /// At the right or bottom.
        End,
    }
    /// The direction in which a stack panel's children follow each other.
    Orientation {
        /// Downwards.
        Vertical,
        /// To the right.
        Horizontal,
    }
    /// The axes on which a scroll viewer's content may be larger than the viewer.
    ScrollAxes {
        /// Only up and down.
        Vertical,
        /// Only sideways.
        Horizontal,
        /// Either way.
        Both,
    }
    /// How a bitmap's pixels are scaled.
    Sampling {
        /// Blended.
        Smooth,
        /// As sharp squares.
        Pixelated,
    }
    /// How an element's colours combine with those behind it: as CSS's `mix-blend-mode`, in sRGB.
    #[doc(alias = "mix-blend-mode")]
    BlendMode {
        /// They cover them.
        Normal,
        /// They are added, as light is. CSS calls it `plus-lighter`.
        Additive,
        /// They are multiplied, which darkens.
        Multiply,
        /// Their complements are multiplied, which lightens.
        Screen,
        /// Multiplies where the backdrop is dark, and screens where it is light.
        Overlay,
        /// The darker of the two, channel by channel.
        Darken,
        /// The lighter of the two, channel by channel.
        Lighten,
        /// Brightens the backdrop by the element's colour.
        ColorDodge,
        /// Darkens the backdrop by the element's colour.
        ColorBurn,
        /// Multiplies where the element is dark, and screens where it is light.
        HardLight,
        /// As `HardLight`, more gently.
        SoftLight,
        /// The darker is taken from the lighter.
        Difference,
        /// As `Difference`, with less contrast.
        Exclusion,
        /// The element's hue, with the backdrop's saturation and luminosity.
        Hue,
        /// The element's saturation, with the backdrop's hue and luminosity.
        Saturation,
        /// The element's hue and saturation, with the backdrop's luminosity.
        Color,
        /// The element's luminosity, with the backdrop's hue and saturation.
        Luminosity,
    }
    /// How the edges of fills, strokes and images meet the pixels. Text and clips are always smooth.
    #[doc(alias = "shape-rendering", alias = "SnapsToDevicePixels")]
    EdgeMode {
        /// As the parent's. Where none says otherwise they are smooth, but for those of
        /// [pixelated](Sampling::Pixelated) images that lie square to the pixels.
        Auto,
        /// A pixel gets the share of it that is covered. Shapes that abut inside a pixel leave a faint seam.
        Smooth,
        /// A pixel is painted if its centre is covered, so shapes that abut leave no seam.
        Crisp,
    }
    /// What of an opacity mask lets the element through.
    MaskMode {
        /// Its alpha.
        Alpha,
        /// Its brightness times its alpha.
        Luminance,
    }
    /// The units of a stroke's thickness, for drawing and hits alike.
    StrokeUnits {
        /// The element's own, so that the stroke grows with a zoom.
        Local,
        /// The host's, so that the stroke keeps its width on screen.
        Host,
    }
    /// Which areas of a shape hit.
    #[doc(alias = "pointer-events")]
    HitParts {
        /// Those that have a brush.
        Painted,
        /// The interior, with or without a brush.
        Fill,
        /// The stroke, with or without a brush.
        Stroke,
        /// The interior and the stroke, with or without a brush.
        Both,
    }
    /// Whether the gaps of a dashed stroke hit.
    DashGaps {
        /// They miss.
        Miss,
        /// The stroke hits as if it were solid.
        Hit,
    }
    /// The shape of the pointer.
    Cursor {
        /// The usual arrow.
        Arrow,
        /// A pointing hand, for what can be clicked.
        Hand,
        /// A beam, for text.
        Text,
        /// Cross hairs.
        Crosshair,
        /// Arrows in four directions.
        Move,
        /// An open hand.
        Grab,
        /// A closed hand.
        Grabbing,
        /// Arrows to the left and right.
        ResizeHorizontal,
        /// Arrows up and down.
        ResizeVertical,
        /// Arrows to the top left and bottom right.
        ResizeFalling,
        /// Arrows to the bottom left and top right.
        ResizeRising,
        /// The application is busy.
        Wait,
        /// The action is refused.
        NotAllowed,
        /// No pointer.
        Hidden,
    }
}

/// A length for each side of a box. One number converts into the same all round, two into `(horizontal, vertical)`,
/// and four into `(left, top, right, bottom)`.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Thickness {
    /// The left side.
    pub left: f64,
    /// The top side.
    pub top: f64,
    /// The right side.
    pub right: f64,
    /// The bottom side.
    pub bottom: f64,
}

impl Thickness {
    pub(crate) const ZERO: Self = Self { left: 0.0, top: 0.0, right: 0.0, bottom: 0.0 };

    pub(crate) fn top_left(self) -> DVec2 {
        DVec2::new(self.left, self.top)
    }

    pub(crate) fn total(self) -> DVec2 {
        DVec2::new(self.left + self.right, self.top + self.bottom)
    }

    pub(crate) fn sides(self) -> [f64; 4] {
        [self.left, self.top, self.right, self.bottom]
    }
}

impl From<f64> for Thickness {
    fn from(all: f64) -> Self {
        (all, all).into()
    }
}

impl From<(f64, f64)> for Thickness {
    fn from((horizontal, vertical): (f64, f64)) -> Self {
        (horizontal, vertical, horizontal, vertical).into()
    }
}

impl From<(f64, f64, f64, f64)> for Thickness {
    fn from((left, top, right, bottom): (f64, f64, f64, f64)) -> Self {
        Self { left, top, right, bottom }
    }
}

/// How the corners of a rectangle or a border are rounded. One number converts into the same circle at each.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum CornerRadius {
    /// The same ellipse at each corner, with these radii.
    Uniform(DVec2),
    /// A circle at each corner, clockwise from the top left.
    Each([f64; 4]),
}

impl CornerRadius {
    pub(crate) fn corners(self) -> [DVec2; 4] {
        match self {
            Self::Uniform(radii) => [radii; 4],
            Self::Each(radii) => radii.map(DVec2::splat),
        }
    }
}

impl From<f64> for CornerRadius {
    fn from(radius: f64) -> Self {
        Self::Uniform(DVec2::splat(radius))
    }
}

/// A filter over what an element and its subtree draw. It never affects hits.
///
/// A radius is in local units and is how far the blur reaches: three standard deviations.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Effect {
    /// Blurs it.
    #[doc(alias = "BlurEffect")]
    Blur {
        /// How far the blur reaches.
        radius: f64,
    },
    /// Puts a blurred silhouette behind it.
    #[doc(alias = "DropShadowEffect")]
    DropShadow {
        /// How far the shadow is moved, in local units.
        offset: DVec2,
        /// How far its blur reaches.
        radius: f64,
        /// Its colour where the element is opaque.
        color: Color,
    },
}

/// The point, in local coordinates, by which a text block is held, so that it stays there when its text changes.
///
/// Its [alignment](crate::Element::text_alignment) says whether that is its left side, its middle or its right side.
#[derive(Clone, Copy, Debug, PartialEq)]
#[doc(alias = "text-anchor")]
#[non_exhaustive]
pub enum TextAnchor {
    /// The first line's baseline goes through the point.
    Baseline(DVec2),
    /// The top of the text does.
    Top(DVec2),
    /// The middle of all its lines does.
    Middle(DVec2),
    /// The bottom of the text does.
    Bottom(DVec2),
}

impl TextAnchor {
    /// The point.
    pub fn point(self) -> DVec2 {
        let (Self::Baseline(point) | Self::Top(point) | Self::Middle(point) | Self::Bottom(point)) = self;
        point
    }
}

/// Marks a part of an imported picture. Such a part has no layout box, so a transform origin counts in the box of its
/// shapes, and a width or a height resizes a rectangle where it lies.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Artwork {
    /// A fill that its parent is given reaches it, with this opacity.
    pub inherited_fill: Option<f32>,
    /// The same for a stroke.
    pub inherited_stroke: Option<f32>,
}

pub(crate) use choices;
