//! The kinds of element on which each property has an effect.

use super::Property;
use crate::value::Kind;

impl Property {
    /// Whether setting it on an element of that kind can change anything.
    pub fn applies_to(self, kind: Kind) -> bool {
        use Property::*;
        match self {
            Geometry => kind.shows_geometry(),
            Fill => !matches!(kind, Kind::Image | Kind::Viewbox | Kind::UserControl),
            Stroke => kind.is_shape() || kind == Kind::Border,
            HitStrokeThickness | DashGaps | StrokeThickness | StrokeUnits | StartCap | EndCap | DashCap | LineJoin
            | MiterLimit | DashOffset | Dashes | HitParts => kind.is_shape(),
            Padding => matches!(kind, Kind::Border | Kind::ScrollViewer | Kind::TextBlock),
            Stretch => kind.is_shape() || matches!(kind, Kind::Image | Kind::Viewbox),
            StretchDirection => kind == Kind::Viewbox,
            CornerRadius => matches!(kind, Kind::Rectangle | Kind::Border),
            BorderThickness => kind == Kind::Border,
            Text | FontFamily | FontSize | FontWeight | FontStyle | TextDecoration | TextWrapping | TextAlignment
            | LineHeight | TextAnchor | TextTrimming | TextBackground => kind == Kind::TextBlock,
            Bitmap | SourceRect | Sampling | AlphaThreshold | Tint => kind == Kind::Image,
            Rows | Columns => kind == Kind::Grid,
            Orientation => matches!(kind, Kind::StackPanel | Kind::WrapPanel),
            Spacing => matches!(kind, Kind::StackPanel | Kind::WrapPanel | Kind::UniformGrid),
            LastChildFill => kind == Kind::DockPanel,
            ItemWidth | ItemHeight => kind == Kind::WrapPanel,
            ColumnCount | RowCount => kind == Kind::UniformGrid,
            Dock | LayoutTransform | Style | Layer | Standing | Dresser | Bindings | Triggers => true,
            ScrollAxes | ScrollOffset => kind == Kind::ScrollViewer,
            Panel => kind == Kind::Panel,
            Position | Rotation | Scale | ZIndex | Width | Height | MinWidth | MinHeight | MaxWidth | MaxHeight
            | Margin | HorizontalAlignment | VerticalAlignment | TransformOrigin | ClipToBounds | Opacity
            | MaskMode | Effect | Visibility | HitTestable | Enabled | Layers | Row | Column | RowSpan | ColumnSpan
            | Cursor | Focusable | TabIndex | NameScope | Name | Transform | Clip | OpacityMask | HitShape
            | Storyboards | Attributes | PartNames | BlendMode | Isolated | EdgeMode | Rasterizer | Pivot | Artwork => {
                true
            }
        }
    }
}
