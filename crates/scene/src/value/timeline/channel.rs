//! What of an element can be animated.

/// Something about an element that can be animated.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[doc(alias = "TargetProperty")]
#[non_exhaustive]
pub enum Channel {
    /// Its position, a point.
    Position,
    /// The x of its position.
    Left,
    /// The y of its position.
    Top,
    /// Its rotation, in degrees.
    Rotation,
    /// Its scale, a factor for each axis.
    Scale,
    /// Its width. One that is unset starts from the actual width.
    Width,
    /// Its height. One that is unset starts from the actual height.
    Height,
    /// Its opacity.
    Opacity,
    /// Its visibility: collapsed at 0 and below, and visible above.
    Visibility,
    /// Its z-index, rounded.
    ZIndex,
    /// Its stroke's thickness.
    StrokeThickness,
    /// Its dash offset.
    DashOffset,
    /// Its font size.
    FontSize,
    /// The x radius of its corners.
    RadiusX,
    /// The y radius of its corners.
    RadiusY,
    /// Its transform origin, a point.
    TransformOrigin,
    /// Its scroll offset, a point.
    ScrollOffset,
    /// Its whole transform.
    Transform,
    /// A field of one of its parts.
    Part(Part, Field),
    /// The top left corner of its source rectangle, a point. A [`SpriteSheet`](crate::SpriteSheet) animates this.
    SourceCorner,
}

/// One of an element's brushes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum BrushSlot {
    /// Its fill, background or foreground.
    Fill,
    /// Its stroke or frame.
    Stroke,
    /// Its opacity mask.
    OpacityMask,
}

/// A value inside an element that has fields of its own, and in XAML may have a name.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Part {
    /// Its transform, or one inside it, reached by an index into each [`Transform::Group`](crate::Transform::Group) in turn.
    Transform(Vec<usize>),
    /// A brush.
    Brush(BrushSlot),
    /// The gradient stop of that index.
    Stop(BrushSlot, usize),
    /// Its geometry, which has fields if it is a rectangle, an ellipse or a line.
    Geometry,
    /// Its clip, likewise.
    Clip,
    /// Its effect.
    Effect,
}

/// A field of a [`Part`], named as in XAML.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Field {
    /// The x of a translation or of a shadow's offset.
    X,
    /// The y of a translation or of a shadow's offset.
    Y,
    /// The angle of a rotation, in degrees.
    Angle,
    /// The x angle of a skew.
    AngleX,
    /// The y angle of a skew.
    AngleY,
    /// The x factor of a scale.
    ScaleX,
    /// The y factor of a scale.
    ScaleY,
    /// The centre of a transform, a radial gradient or an ellipse.
    Center,
    /// The x of that centre.
    CenterX,
    /// The y of that centre.
    CenterY,
    /// The whole of a matrix transform.
    Matrix,
    /// The colour of a solid brush, a stop or a shadow.
    Color,
    /// The opacity of a brush or a shadow.
    Opacity,
    /// The offset of a stop.
    Offset,
    /// The start of a line or a linear gradient.
    StartPoint,
    /// The end of a line or a linear gradient.
    EndPoint,
    /// The origin of a radial gradient.
    GradientOrigin,
    /// The x radius of an ellipse, a rounded rectangle or a radial gradient.
    RadiusX,
    /// The y radius of the same.
    RadiusY,
    /// The radius of a blur or a shadow.
    Radius,
}

impl Channel {
    /// The colour of a solid fill.
    pub const FILL_COLOR: Self = Self::Part(Part::Brush(BrushSlot::Fill), Field::Color);
    /// The colour of a solid stroke.
    pub const STROKE_COLOR: Self = Self::Part(Part::Brush(BrushSlot::Stroke), Field::Color);
}
