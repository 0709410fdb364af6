//! The values that each property refuses.

use super::Setting;
use crate::text::is_font_size;
use crate::value::{Effect, SceneError, VALID_STORYBOARD};

const FINITE: &str = "must be finite";
const LENGTH: &str = "must be finite and not negative";
const FONT_SIZE: &str = "must be from 0 to 1e9";

fn is_length(value: f64) -> bool {
    value.is_finite() && value >= 0.0
}

/// The type of a property that every element holds inline, and that takes any finite value.
pub(crate) trait Inline: Copy + PartialEq {
    fn is_valid(self) -> bool;
}

impl Inline for glam::DVec2 {
    #[inline]
    fn is_valid(self) -> bool {
        self.is_finite()
    }
}

impl Inline for f64 {
    #[inline]
    fn is_valid(self) -> bool {
        self.is_finite()
    }
}

impl Inline for i32 {
    #[inline]
    fn is_valid(self) -> bool {
        true
    }
}

impl Setting {
    /// Whether an element would accept the value.
    ///
    /// # Errors
    /// [`SceneError::InvalidValue`] if not.
    #[inline]
    pub fn validate(&self) -> Result<(), SceneError> {
        if let Self::Style(Some(style)) = self {
            return style.invalid_setting().map_or(Ok(()), Self::validate);
        }
        let (is_valid, reason) = self.check();
        if is_valid { Ok(()) } else { Err(SceneError::invalid(self.property().name(), reason, self.value())) }
    }

    /// Whether the value is in the property's range, and what that is.
    fn check(&self) -> (bool, &'static str) {
        use Setting::*;
        match self {
            Position(point) | Scale(point) | TransformOrigin(point) | ScrollOffset(point) => {
                (point.is_finite(), FINITE)
            }
            Rotation(value) | Opacity(value) | DashOffset(value) | MiterLimit(value) => (value.is_finite(), FINITE),
            Width(Some(value)) | Height(Some(value)) | MaxWidth(Some(value)) | MaxHeight(Some(value)) => {
                (is_length(*value), LENGTH)
            }
            ItemWidth(Some(value)) | ItemHeight(Some(value)) => (is_length(*value), LENGTH),
            TextBackground(Some(brush)) => (brush.is_finite(), FINITE),
            MinWidth(value)
            | MinHeight(value)
            | StrokeThickness(value)
            | HitStrokeThickness(value)
            | Spacing(value) => (is_length(*value), LENGTH),
            FontSize(value) | LineHeight(Some(value)) => (is_font_size(*value), FONT_SIZE),
            Margin(sides) => (sides.sides().into_iter().all(f64::is_finite), FINITE),
            Padding(sides) | BorderThickness(sides) => (sides.sides().into_iter().all(is_length), LENGTH),
            CornerRadius(radius) => (radius.corners().iter().all(|r| is_length(r.x) && is_length(r.y)), LENGTH),
            Dashes(Some(lengths)) => (lengths.iter().copied().all(is_length), LENGTH),
            Geometry(Some(geometry)) | Clip(Some(geometry)) | HitShape(Some(geometry)) => {
                (geometry.is_finite(), FINITE)
            }
            Fill(Some(brush)) | Stroke(Some(brush)) | OpacityMask(Some(brush)) => (brush.is_finite(), FINITE),
            Transform(Some(transform)) | LayoutTransform(Some(transform)) => (transform.matrix().is_finite(), FINITE),
            Pivot(point) => (point.is_none_or(|point| point.is_finite()), FINITE),
            TextAnchor(anchor) => (anchor.is_none_or(|anchor| anchor.point().is_finite()), FINITE),
            Artwork(artwork) => {
                let opacities = artwork.map_or([None; 2], |artwork| [artwork.inherited_fill, artwork.inherited_stroke]);
                (
                    opacities.iter().flatten().all(|opacity| (0.0..=1.0).contains(opacity)),
                    "must have opacities from 0 to 1",
                )
            }
            SourceRect(Some(rect)) => (rect.is_finite(), FINITE),
            Effect(Some(self::Effect::Blur { radius })) => (is_length(*radius), LENGTH),
            Effect(Some(self::Effect::DropShadow { offset, radius, .. })) => {
                (offset.is_finite() && is_length(*radius), "must be finite, with a radius that is not negative")
            }
            Rows(Some(tracks)) | Columns(Some(tracks)) => {
                (tracks.iter().flat_map(|t| t.numbers()).all(is_length), LENGTH)
            }
            Text(Some(text)) => {
                (text.is_valid(), "must have at most 30,000 spans, finite brushes, and font sizes from 0 to 1e9")
            }
            Storyboards(Some(list)) => (list.iter().all(|s| s.is_valid()), VALID_STORYBOARD),
            // Any value of these types will do. There is no wildcard, so that a new property must be given a range.
            ZIndex(_)
            | HorizontalAlignment(_)
            | VerticalAlignment(_)
            | ClipToBounds(_)
            | MaskMode(_)
            | Visibility(_)
            | HitTestable(_)
            | Enabled(_)
            | Layers(_)
            | DashGaps(_)
            | StrokeUnits(_)
            | StartCap(_)
            | EndCap(_)
            | DashCap(_)
            | LineJoin(_)
            | Stretch(_)
            | StretchDirection(_)
            | FontWeight(_)
            | FontStyle(_)
            | TextDecoration(_)
            | TextWrapping(_)
            | TextAlignment(_)
            | Sampling(_)
            | AlphaThreshold(_)
            | Row(_)
            | Column(_)
            | RowSpan(_)
            | ColumnSpan(_)
            | Orientation(_)
            | ScrollAxes(_)
            | Cursor(_)
            | Focusable(_)
            | TabIndex(_)
            | NameScope(_)
            | Name(_)
            | FontFamily(_)
            | Bitmap(_)
            | Attributes(_)
            | PartNames(_)
            | BlendMode(_)
            | Isolated(_)
            | EdgeMode(_)
            | Tint(_)
            | HitParts(_)
            | Rasterizer(_)
            | Panel(_) => (true, ""),
            Dock(_) | LastChildFill(_) | ColumnCount(_) | RowCount(_) | TextTrimming(_) => (true, ""),
            Style(_) | Layer(_) | Standing(_) | Dresser(_) | Bindings(_) | Triggers(_) => (true, ""),
            ItemWidth(None) | ItemHeight(None) | LayoutTransform(None) | TextBackground(None) => (true, ""),
            Width(None) | Height(None) | MaxWidth(None) | MaxHeight(None) | LineHeight(None) | Dashes(None)
            | Geometry(None) | Clip(None) | HitShape(None) | Fill(None) | Stroke(None) | OpacityMask(None)
            | Transform(None) | SourceRect(None) | Effect(None) | Rows(None) | Columns(None) | Text(None)
            | Storyboards(None) => (true, ""),
        }
    }
}
