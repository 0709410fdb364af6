//! The one table of XAML's names for the scene's properties.

use silverpoint_scene::backend::{Property, Setting};
use silverpoint_scene::{Kind, Variant};

use super::literal::Advice;
use super::{Across, Auto, Down, Literal, Maximum, Plain, Weight};

/// A row is the property, its name, and the kinds on which XAML has it; on the others it is in our own namespace.
/// A `simple` one is a single literal, and also names the type that spells it.
macro_rules! table {
    (
        simple { $($S:ident $simple_name:literal $simple_kinds:ident $Spelling:ident;)* }
        compound { $($C:ident $compound_name:literal $compound_kinds:ident;)* }
    ) => {
        fn row(property: Property) -> (&'static str, fn(Kind) -> bool) {
            match property {
                $(Property::$S => ($simple_name, $simple_kinds),)*
                $(Property::$C => ($compound_name, $compound_kinds),)*
            }
        }

        /// Patterns for all simple properties, so that a match must name each compound one.
        macro_rules! simple_setting {
            () => { $(Setting::$S(_))|* };
        }
        macro_rules! simple_property {
            () => { $(Property::$S)|* };
        }
        pub(crate) use {simple_property, simple_setting};

        fn property_in_table(name: &str) -> Option<Property> {
            match name {
                $($simple_name => Some(Property::$S),)*
                $($compound_name => Some(Property::$C),)*
                _ => None,
            }
        }

        /// How to read a simple property from its text; `None` for a compound one.
        pub(crate) fn parse_simple(property: Property) -> Option<fn(&str) -> Result<Setting, Advice>> {
            match property {
                $(Property::$S => Some(|text| $Spelling::parse(text).map(|value| Setting::$S(value.0))),)*
                $(Property::$C)|* => None,
            }
        }

        /// The value of a simple setting; `None` for a compound one.
        pub(crate) fn variant_of(setting: &Setting) -> Option<Variant> {
            match setting {
                $(Setting::$S(value) => Some($Spelling(*value).variant()),)*
                $(Setting::$C(_))|* => None,
            }
        }

        /// The words that a property can be, if it is one of a few.
        pub(crate) fn choices_of(property: Property) -> Vec<&'static str> {
            fn of<T: Literal>(_: T) -> Vec<&'static str> {
                T::choices()
            }
            match property.default_setting() {
                $(Setting::$S(value) => of($Spelling(value)),)*
                $(Setting::$C(_))|* => Vec::new(),
            }
        }

        /// The text of a simple setting; `None` for a compound one.
        pub(crate) fn spell_simple(setting: &Setting) -> Option<String> {
            match setting {
                $(Setting::$S(value) => Some($Spelling(*value).spell()),)*
                $(Setting::$C(_))|* => None,
            }
        }
    };
}

table! {
    simple {
        Rotation "Rotation" none Plain;
        Scale "Scale" none Plain;
        ZIndex "Canvas.ZIndex" any Plain;
        Width "Width" any Auto;
        Height "Height" any Auto;
        MinWidth "MinWidth" any Plain;
        MinHeight "MinHeight" any Plain;
        MaxWidth "MaxWidth" any Maximum;
        MaxHeight "MaxHeight" any Maximum;
        Margin "Margin" any Plain;
        Padding "Padding" padded Plain;
        HorizontalAlignment "HorizontalAlignment" any Across;
        VerticalAlignment "VerticalAlignment" any Down;
        TransformOrigin "RenderTransformOrigin" any Plain;
        ClipToBounds "ClipToBounds" any Plain;
        Opacity "Opacity" any Plain;
        MaskMode "MaskMode" none Plain;
        Visibility "Visibility" any Plain;
        HitTestable "IsHitTestVisible" any Plain;
        Enabled "IsEnabled" any Plain;
        Layers "Layers" none Plain;
        HitStrokeThickness "HitStrokeThickness" none Plain;
        DashGaps "DashGaps" none Plain;
        StrokeThickness "StrokeThickness" shape Plain;
        StrokeUnits "StrokeUnits" none Plain;
        StartCap "StrokeStartLineCap" shape Plain;
        EndCap "StrokeEndLineCap" shape Plain;
        DashCap "StrokeDashCap" shape Plain;
        LineJoin "StrokeLineJoin" shape Plain;
        MiterLimit "StrokeMiterLimit" shape Plain;
        DashOffset "StrokeDashOffset" shape Plain;
        Stretch "Stretch" stretched Plain;
        StretchDirection "StretchDirection" viewbox Plain;
        CornerRadius "CornerRadius" border Plain;
        BorderThickness "BorderThickness" border Plain;
        FontSize "FontSize" text Plain;
        FontWeight "FontWeight" text Weight;
        FontStyle "FontStyle" text Plain;
        TextDecoration "TextDecorations" text Plain;
        TextWrapping "TextWrapping" text Plain;
        TextAlignment "TextAlignment" text Plain;
        LineHeight "LineHeight" text Auto;
        SourceRect "SourceRect" none Plain;
        Sampling "RenderOptions.BitmapScalingMode" any Plain;
        AlphaThreshold "AlphaThreshold" none Plain;
        Row "Grid.Row" any Plain;
        Column "Grid.Column" any Plain;
        RowSpan "Grid.RowSpan" any Plain;
        ColumnSpan "Grid.ColumnSpan" any Plain;
        Orientation "Orientation" stack Plain;
        Spacing "Spacing" none Plain;
        ScrollAxes "ScrollAxes" none Plain;
        ScrollOffset "ScrollOffset" none Plain;
        Cursor "Cursor" any Plain;
        Focusable "Focusable" any Plain;
        TabIndex "KeyboardNavigation.TabIndex" any Plain;
        NameScope "NameScope" none Plain;
        HitParts "HitParts" none Plain;
        TextAnchor "TextAnchor" none Plain;
        Pivot "Pivot" none Plain;
        Artwork "Artwork" none Plain;
        BlendMode "BlendMode" none Plain;
        Isolated "Isolated" none Plain;
        EdgeMode "RenderOptions.EdgeMode" any Plain;
        Tint "Tint" none Plain;
        Dock "DockPanel.Dock" any Plain;
        LastChildFill "LastChildFill" dock Plain;
        ItemWidth "ItemWidth" wrap Auto;
        ItemHeight "ItemHeight" wrap Auto;
        ColumnCount "Columns" uniform Plain;
        RowCount "Rows" uniform Plain;
        TextTrimming "TextTrimming" text Plain;
    }
    compound {
        Position "Position" none;
        Geometry "Data" path;
        Fill "Fill" shape;
        Stroke "Stroke" shape;
        Effect "Effect" any;
        Name "Name" any;
        Transform "RenderTransform" any;
        Clip "Clip" any;
        OpacityMask "OpacityMask" any;
        HitShape "HitShape" none;
        Dashes "StrokeDashArray" shape;
        Text "Text" text;
        FontFamily "FontFamily" text;
        Bitmap "Source" image;
        Rows "RowDefinitions" grid;
        Columns "ColumnDefinitions" grid;
        LayoutTransform "LayoutTransform" any;
        TextBackground "TextBackground" none;
        Style "Style" any;
        Layer "Layer" none;
        Standing "Standing" none;
        Dresser "Dresser" none;
        Bindings "Bindings" none;
        Triggers "EventTriggers" none;
        Attributes "Attributes" none;
        Storyboards "Triggers" any;
        PartNames "PartNames" none;
        Panel "Panel" none;
        Rasterizer "Filter" none;
    }
}

macro_rules! kinds {
    ($($name:ident: $pattern:pat,)*) => {$(
        fn $name(kind: Kind) -> bool {
            matches!(kind, $pattern)
        }
    )*};
}

kinds! {
    path: Kind::Path,
    text: Kind::TextBlock,
    image: Kind::Image,
    grid: Kind::Grid,
    stack: Kind::StackPanel | Kind::WrapPanel,
    dock: Kind::DockPanel,
    wrap: Kind::WrapPanel,
    uniform: Kind::UniformGrid,
    border: Kind::Border,
    viewbox: Kind::Viewbox,
    padded: Kind::Border | Kind::TextBlock | Kind::ScrollViewer,
}

fn any(_: Kind) -> bool {
    true
}

fn none(_: Kind) -> bool {
    false
}

fn shape(kind: Kind) -> bool {
    kind.is_shape()
}

fn stretched(kind: Kind) -> bool {
    kind.is_shape() || image(kind) || viewbox(kind)
}

/// The name of a property that XAML calls something else on this kind.
fn special_name(property: Property, kind: Kind) -> Option<&'static str> {
    match (property, kind) {
        (Property::Fill, Kind::TextBlock) => Some("Foreground"),
        (Property::TextBackground, Kind::TextBlock) => Some("Background"),
        (Property::Fill, _) if kind.is_container() && kind != Kind::Viewbox => Some("Background"),
        (Property::Stroke, Kind::Border) => Some("BorderBrush"),
        _ => None,
    }
}

pub(crate) fn xaml_name(property: Property, kind: Kind) -> &'static str {
    special_name(property, kind).unwrap_or(row(property).0)
}

/// Whether XAML itself has the property on that kind.
pub(crate) fn is_standard(property: Property, kind: Kind) -> bool {
    special_name(property, kind).is_some() || row(property).1(kind)
}

/// The property that has this name on that kind, in XAML or in our own namespace.
pub(crate) fn property_named(name: &str, kind: Kind) -> Option<Property> {
    let property = match name {
        "Background" if kind == Kind::TextBlock => Property::TextBackground,
        "Background" | "Foreground" => Property::Fill,
        "BorderBrush" => Property::Stroke,
        _ => property_in_table(name)?,
    };
    (xaml_name(property, kind) == name).then_some(property)
}

/// Whether every control has the property, to hand on to its parts.
pub(crate) fn applies_to_controls(property: Property) -> bool {
    use Property::*;
    matches!(property, FontFamily | FontSize | FontWeight | FontStyle | TextAlignment | LineHeight | Orientation)
}

/// The name of a property, with our prefix if XAML does not have it there.
pub(crate) fn spelled_name(name: &str, kind: Kind, is_control: bool) -> String {
    let name = name.strip_prefix("sp:").unwrap_or(name);
    let is_ours = |property| {
        !is_standard(property, kind) && !(is_control && (applies_to_controls(property) || property == Property::Text))
    };
    if property_named(name, kind).is_some_and(is_ours) { format!("sp:{name}") } else { name.to_owned() }
}
