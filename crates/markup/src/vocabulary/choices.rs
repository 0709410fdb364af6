//! Values that are one of a few words, in any letter case.

use silverpoint_geometry::{ArcSize, Combine, FillRule, LineCap, LineJoin, SweepDirection};
use silverpoint_scene::{
    Align, BlendMode, Cursor, DashGaps, Dock, EdgeMode, FillBehavior, FontStyle, HitParts, Kind, Mapping, MaskMode,
    Orientation, OutsideOrigin, Sampling, ScrollAxes, Spread, Stretch, StretchDirection, StrokeUnits, TextAlignment,
    TextDecoration, TextTrimming, TextWrapping, TileMode, Variant, Visibility,
};

use super::literal::{Advice, Literal};

/// The element that stands for each kind.
pub(crate) const KINDS: &[(&str, Kind)] = &[
    ("Path", Kind::Path),
    ("Canvas", Kind::Canvas),
    ("Rectangle", Kind::Rectangle),
    ("Ellipse", Kind::Ellipse),
    ("Line", Kind::Line),
    ("Polyline", Kind::Polyline),
    ("Polygon", Kind::Polygon),
    ("TextBlock", Kind::TextBlock),
    ("Image", Kind::Image),
    ("Grid", Kind::Grid),
    ("StackPanel", Kind::StackPanel),
    ("DockPanel", Kind::DockPanel),
    ("WrapPanel", Kind::WrapPanel),
    ("UniformGrid", Kind::UniformGrid),
    ("Border", Kind::Border),
    ("Viewbox", Kind::Viewbox),
    ("UserControl", Kind::UserControl),
    ("ScrollViewer", Kind::ScrollViewer),
];

/// The kind of a control's root, where a saved file does not say.
pub(crate) fn default_root(class: &str) -> Kind {
    if class == "Label" { Kind::TextBlock } else { Kind::Border }
}

fn choose<T: Copy>(text: &str, choices: &[(&str, T)]) -> Result<T, Advice> {
    let chosen = choices.iter().find(|(word, _)| word.eq_ignore_ascii_case(text));
    chosen
        .map(|&(_, value)| value)
        .ok_or_else(|| format!("write one of {}", choices.iter().map(|&(word, _)| word).collect::<Vec<_>>().join(", ")))
}

fn word_for<T: PartialEq>(value: &T, choices: &[(&'static str, T)]) -> Option<&'static str> {
    choices.iter().find(|(_, choice)| choice == value).map(|&(word, _)| word)
}

/// Of several words for one value, the first is the one that is saved.
macro_rules! choices {
    ($($type:ty { $($($word:literal)|+ => $value:expr),+ $(,)? })*) => {$(
        const _: () = {
            type T = $type;
            const CHOICES: &[(&str, T)] = &[$($(($word, $value),)+)+];

            impl Literal for T {
                fn parse(text: &str) -> Result<Self, Advice> {
                    choose(text, CHOICES)
                }

                fn spell(&self) -> String {
                    word_for(self, CHOICES).unwrap_or_default().to_owned()
                }

                fn variant(&self) -> Variant {
                    let word = Variant::from(self.spell());
                    word.to::<bool>().map_or(word, Variant::Flag)
                }

                fn choices() -> Vec<&'static str> {
                    CHOICES.iter().filter(|(word, value)| word_for(value, CHOICES) == Some(word)).map(|choice| choice.0).collect()
                }
            }
        };
    )*};
}

/// A horizontal alignment.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Across(pub(crate) Align);

/// A vertical alignment.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Down(pub(crate) Align);

/// The end of an animation at which an easing function's curve lies.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum EasingMode {
    In,
    Out,
    InOut,
}

choices! {
    bool { "True" => true, "False" => false }
    Across { "Left" => Across(Align::Start), "Center" => Across(Align::Center), "Right" => Across(Align::End), "Stretch" => Across(Align::Stretch) }
    Down { "Top" => Down(Align::Start), "Center" => Down(Align::Center), "Bottom" => Down(Align::End), "Stretch" => Down(Align::Stretch) }
    Visibility { "Visible" => T::Visible, "Collapsed" => T::Collapsed, "Hidden" => T::Hidden }
    Stretch { "None" => T::None, "Fill" => T::Fill, "Uniform" => T::Uniform, "UniformToFill" => T::UniformToFill }
    StretchDirection { "Both" => T::Both, "UpOnly" => T::UpOnly, "DownOnly" => T::DownOnly }
    Orientation { "Vertical" => T::Vertical, "Horizontal" => T::Horizontal }
    Dock { "Left" => T::Left, "Top" => T::Top, "Right" => T::Right, "Bottom" => T::Bottom }
    TextTrimming { "None" => T::None, "CharacterEllipsis" => T::Character, "WordEllipsis" => T::Word }
    ScrollAxes { "Vertical" => T::Vertical, "Horizontal" => T::Horizontal, "Both" => T::Both }
    MaskMode { "Alpha" => T::Alpha, "Luminance" => T::Luminance }
    StrokeUnits { "Local" => T::Local, "Host" => T::Host }
    HitParts { "Painted" => T::Painted, "Fill" => T::Fill, "Stroke" => T::Stroke, "Both" => T::Both }
    DashGaps { "Miss" => T::Miss, "Hit" => T::Hit }
    LineCap { "Flat" => T::Flat, "Square" => T::Square, "Round" => T::Round, "Triangle" => T::Triangle }
    LineJoin { "Miter" => T::Miter, "Bevel" => T::Bevel, "Round" => T::Round, "MiterOrBevel" => T::MiterOrBevel }
    FillRule { "EvenOdd" => T::EvenOdd, "Nonzero" => T::Nonzero }
    ArcSize { "True" => T::Large, "False" => T::Small }
    SweepDirection { "Clockwise" => T::Clockwise, "Counterclockwise" => T::Counterclockwise }
    Combine { "Union" => T::Union, "Intersect" => T::Intersect, "Xor" => T::Xor, "Exclude" => T::Exclude }
    Mapping { "RelativeToBoundingBox" => T::Relative, "Absolute" => T::Absolute }
    OutsideOrigin { "Surround" => T::Surround, "Cone" => T::Cone }
    Spread { "Pad" => T::Pad, "Reflect" => T::Reflect, "Repeat" => T::Repeat }
    TileMode { "None" => T::None, "Tile" => T::Tile, "FlipX" => T::FlipX, "FlipY" => T::FlipY, "FlipXY" => T::FlipXY }
    FontStyle { "Normal" => T::Normal, "Italic" | "Oblique" => T::Italic }
    TextDecoration { "None" => T::None, "Underline" | "Baseline" => T::Underline, "Strikethrough" => T::Strikethrough }
    TextWrapping { "NoWrap" => T::NoWrap, "Wrap" | "WrapWithOverflow" | "WrapWholeWords" => T::Wrap }
    FillBehavior { "HoldEnd" => T::HoldEnd, "Stop" => T::Stop, "Keep" => T::Keep }
    EasingMode { "EaseIn" => T::In, "EaseOut" => T::Out, "EaseInOut" => T::InOut }
    EdgeMode { "Unspecified" => T::Auto, "Antialiased" => T::Smooth, "Aliased" => T::Crisp }
    BlendMode {
        "Normal" => T::Normal, "Additive" => T::Additive, "Multiply" => T::Multiply, "Screen" => T::Screen,
        "Overlay" => T::Overlay, "Darken" => T::Darken, "Lighten" => T::Lighten, "ColorDodge" => T::ColorDodge,
        "ColorBurn" => T::ColorBurn, "HardLight" => T::HardLight, "SoftLight" => T::SoftLight,
        "Difference" => T::Difference, "Exclusion" => T::Exclusion, "Hue" => T::Hue, "Saturation" => T::Saturation,
        "Color" => T::Color, "Luminosity" => T::Luminosity,
    }
    Sampling {
        "Linear" | "Unspecified" | "LowQuality" | "HighQuality" | "Fant" => T::Smooth,
        "NearestNeighbor" => T::Pixelated,
    }
    TextAlignment {
        "Start" | "DetectFromContent" => T::Start, "Left" => T::Left, "Center" => T::Center,
        "Right" | "End" => T::Right, "Justify" => T::Justify,
    }
    Cursor {
        "Arrow" | "Default" | "Help" | "UpArrow" | "ArrowCD" => T::Arrow, "Hand" => T::Hand, "IBeam" => T::Text,
        "Cross" | "Pen" | "Stylus" | "Eraser" => T::Crosshair, "SizeAll" | "ScrollAll" => T::Move,
        "SizeWE" | "ScrollWE" => T::ResizeHorizontal, "SizeNS" | "ScrollNS" => T::ResizeVertical,
        "SizeNWSE" => T::ResizeFalling, "SizeNESW" => T::ResizeRising, "Wait" | "AppStarting" => T::Wait,
        "No" => T::NotAllowed, "None" => T::Hidden, "Grab" => T::Grab, "Grabbing" => T::Grabbing,
    }
}

/// A font's weight, as a word or a number.
pub(crate) struct Weight(pub(crate) u16);

#[rustfmt::skip]
const WEIGHTS: &[(&str, u16)] = &[
    ("Thin", 100), ("ExtraLight", 200), ("UltraLight", 200), ("Light", 300), ("SemiLight", 350), ("Normal", 400),
    ("Regular", 400), ("Medium", 500), ("SemiBold", 600), ("DemiBold", 600), ("Bold", 700), ("ExtraBold", 800),
    ("UltraBold", 800), ("Black", 900), ("Heavy", 900), ("ExtraBlack", 950), ("UltraBlack", 950),
];

impl Literal for Weight {
    fn parse(text: &str) -> Result<Self, Advice> {
        u16::parse(text).or_else(|_| choose(text, WEIGHTS)).map(Self)
    }

    fn spell(&self) -> String {
        word_for(&self.0, WEIGHTS).map_or_else(|| self.0.spell(), str::to_owned)
    }
}
