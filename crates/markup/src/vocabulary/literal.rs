//! Values that are written as text.

use std::fmt::Write;

use glam::{DAffine2, DVec2};
use silverpoint_geometry::{Geometry, Rect};
use silverpoint_scene::backend::Artwork;
use silverpoint_scene::{Color, CornerRadius, Layers, TextAnchor, Thickness, TrackLength, Variant};

/// What to write in place of a text that was refused.
pub(crate) type Advice = String;

/// A value that is written as text. What it spells parses back to the same value.
pub(crate) trait Literal: Sized {
    /// The numeric attributes of the value's element form, such as `<Point X="1" Y="2"/>`, with their defaults.
    const FIELDS: &[(&str, f64)] = &[];

    /// `text` has no blanks at its ends.
    fn parse(text: &str) -> Result<Self, Advice>;

    fn spell(&self) -> String;

    /// The value with its type, for those who read properties by name.
    fn variant(&self) -> Variant {
        let text = Variant::from(self.spell());
        text.to::<f64>().map_or(text, Variant::Number)
    }

    /// The words that it can be, if it is one of a few.
    fn choices() -> Vec<&'static str> {
        Vec::new()
    }

    fn from_fields(numbers: &[f64]) -> Result<Self, Advice> {
        Self::parse(&spell_numbers(numbers))
    }
}

const UNITS: [(&str, f64); 5] =
    [("px", 1.0), ("pt", 96.0 / 72.0), ("in", 96.0), ("cm", 96.0 / 2.54), ("mm", 96.0 / 25.4)];

fn number(text: &str) -> Option<f64> {
    let with_unit = || {
        let (digits, unit) = text.split_at_checked(text.len().checked_sub(2)?)?;
        let (_, factor) = UNITS.iter().find(|(name, _)| unit.eq_ignore_ascii_case(name))?;
        Some(digits.trim_end().parse::<f64>().ok()? * factor)
    };
    text.parse().ok().or_else(with_unit).filter(|number| number.is_finite())
}

fn numbers(text: &str) -> Option<Vec<f64>> {
    text.split(|c: char| c == ',' || c.is_whitespace()).flat_map(split_at_signs).map(number).collect()
}

/// A sign starts a new number, as in `20-40`, unless it is an exponent's.
fn split_at_signs(mut word: &str) -> impl Iterator<Item = &str> {
    std::iter::from_fn(move || {
        let is_break = |pair: &[u8]| matches!(pair, [b'0'..=b'9' | b'.', b'+' | b'-']);
        let first;
        (first, word) = word.split_at(word.as_bytes().windows(2).position(is_break).map_or(word.len(), |at| at + 1));
        (!first.is_empty()).then_some(first)
    })
}

fn exactly<const N: usize>(text: &str, advice: &str) -> Result<[f64; N], Advice> {
    numbers(text).and_then(|numbers| numbers.try_into().ok()).ok_or_else(|| advice.to_owned())
}

pub(crate) fn spell_numbers(numbers: &[f64]) -> String {
    let mut text = String::new();
    for &number in numbers {
        let comma = if text.is_empty() { "" } else { "," };
        // Adding zero turns -0 into 0, which the scene does not tell apart.
        let _ = if number == 0.0 || (1e-6..1e16).contains(&number.abs()) {
            write!(text, "{comma}{}", number + 0.0)
        } else {
            write!(text, "{comma}{number:e}")
        };
    }
    text
}

impl Literal for f64 {
    fn parse(text: &str) -> Result<Self, Advice> {
        number(text).ok_or_else(|| "write one finite number, with a dot for decimals".to_owned())
    }

    fn spell(&self) -> String {
        spell_numbers(&[*self])
    }
}

macro_rules! whole_numbers {
    ($($type:ty),*) => {$(
        impl Literal for $type {
            fn parse(text: &str) -> Result<Self, Advice> {
                let whole = text.parse().ok().filter(|&number: &f64| f64::from(number as Self) == number);
                whole.map(|number| number as Self).ok_or_else(|| format!("write a whole number from {} to {}", Self::MIN, Self::MAX))
            }

            fn spell(&self) -> String {
                self.to_string()
            }
        }
    )*};
}

whole_numbers!(u8, u16, u32, i32);

impl Literal for Layers {
    fn parse(text: &str) -> Result<Self, Advice> {
        u32::parse(text).map(Self::from_bits)
    }

    fn spell(&self) -> String {
        self.bits().spell()
    }
}

impl Literal for DVec2 {
    const FIELDS: &[(&str, f64)] = &[("X", 0.0), ("Y", 0.0)];

    fn variant(&self) -> Variant {
        (*self).into()
    }

    fn parse(text: &str) -> Result<Self, Advice> {
        exactly(text, "write two numbers, as x,y").map(Self::from)
    }

    fn spell(&self) -> String {
        spell_numbers(&self.to_array())
    }
}

impl Literal for Rect {
    const FIELDS: &[(&str, f64)] = &[("X", 0.0), ("Y", 0.0), ("Width", 0.0), ("Height", 0.0)];

    fn parse(text: &str) -> Result<Self, Advice> {
        if text.eq_ignore_ascii_case("Empty") {
            return Ok(Self::default());
        }
        let [x, y, width, height] = exactly(text, "write four numbers, as x,y,width,height")?;
        Some(Self::new(x, y, width, height))
            .filter(|rect| rect.size().is_finite())
            .ok_or_else(|| "it is too large".to_owned())
    }

    fn spell(&self) -> String {
        // The shortest length that leads back to the far side, or to the nearest number that any length leads to.
        let length = |min: f64, max: f64| {
            let max = min + (max - min);
            let rounded = format!("{:.12e}", max - min).parse().ok();
            rounded.filter(|length: &f64| min + length == max).unwrap_or(max - min)
        };
        let Self { min, max } = Self::from_corners(self.min, self.max);
        spell_numbers(&[min.x, min.y, length(min.x, max.x), length(min.y, max.y)])
    }
}

impl Literal for DAffine2 {
    const FIELDS: &[(&str, f64)] =
        &[("M11", 1.0), ("M12", 0.0), ("M21", 0.0), ("M22", 1.0), ("OffsetX", 0.0), ("OffsetY", 0.0)];

    fn parse(text: &str) -> Result<Self, Advice> {
        if text.eq_ignore_ascii_case("Identity") {
            return Ok(Self::IDENTITY);
        }
        exactly(text, "write six numbers, as m11,m12,m21,m22,dx,dy").map(|numbers| Self::from_cols_array(&numbers))
    }

    fn spell(&self) -> String {
        spell_numbers(&self.to_cols_array())
    }
}

impl Literal for Thickness {
    fn variant(&self) -> Variant {
        (*self).into()
    }

    const FIELDS: &[(&str, f64)] = &[("Left", 0.0), ("Top", 0.0), ("Right", 0.0), ("Bottom", 0.0)];

    fn parse(text: &str) -> Result<Self, Advice> {
        match numbers(text).as_deref() {
            Some(&[all]) => Ok(all.into()),
            Some(&[horizontal, vertical]) => Ok((horizontal, vertical).into()),
            Some(&[left, top, right, bottom]) => Ok(Self { left, top, right, bottom }),
            _ => Err("write one number, horizontal,vertical or left,top,right,bottom".to_owned()),
        }
    }

    fn spell(&self) -> String {
        if *self == self.left.into() {
            self.left.spell()
        } else {
            spell_numbers(&[self.left, self.top, self.right, self.bottom])
        }
    }
}

impl Literal for CornerRadius {
    const FIELDS: &[(&str, f64)] = &[("TopLeft", 0.0), ("TopRight", 0.0), ("BottomRight", 0.0), ("BottomLeft", 0.0)];

    fn parse(text: &str) -> Result<Self, Advice> {
        match numbers(text).as_deref() {
            Some(&[all]) => Ok(all.into()),
            Some(&[a, b, c, d]) => Ok(Self::Each([a, b, c, d])),
            _ => Err("write one number, or four clockwise from the top left".to_owned()),
        }
    }

    /// Elliptical corners have no spelling as one value, and are saved as `RadiusX` and `RadiusY`.
    fn spell(&self) -> String {
        match self {
            Self::Each(radii) => spell_numbers(radii),
            Self::Uniform(radii) => radii.x.spell(),
            _ => String::new(),
        }
    }
}

impl Literal for Color {
    fn variant(&self) -> Variant {
        (*self).into()
    }

    const FIELDS: &[(&str, f64)] = &[("A", 255.0), ("R", 0.0), ("G", 0.0), ("B", 0.0)];

    fn parse(text: &str) -> Result<Self, Advice> {
        text.parse().map_err(|_| "write a colour's name, #RGB, #ARGB, #RRGGBB, #AARRGGBB or sc#a,r,g,b".to_owned())
    }

    fn spell(&self) -> String {
        self.to_string()
    }

    fn from_fields(numbers: &[f64]) -> Result<Self, Advice> {
        let channel = |index: usize| u8::parse(&numbers[index].spell());
        Ok(Self { a: channel(0)?, r: channel(1)?, g: channel(2)?, b: channel(3)? })
    }
}

impl Literal for TrackLength {
    fn parse(text: &str) -> Result<Self, Advice> {
        let length = match text.strip_suffix('*') {
            Some("") => Some(Self::Star(1.0)),
            Some(weight) => number(weight.trim_end()).map(Self::Star),
            None if text.eq_ignore_ascii_case("Auto") => Some(Self::Auto),
            None => number(text).map(Self::Fixed),
        };
        length.ok_or_else(|| "write a number, Auto, or a share such as * or 2*".to_owned())
    }

    fn spell(&self) -> String {
        match self {
            Self::Fixed(length) => length.spell(),
            Self::Star(weight) => weight.spell() + "*",
            _ => "Auto".to_owned(),
        }
    }
}

impl Literal for TextAnchor {
    fn parse(text: &str) -> Result<Self, Advice> {
        let advice = "write Baseline, Top, Middle or Bottom, and then x,y";
        let (word, point) = text.split_once(' ').ok_or(advice)?;
        let anchor = match word.to_ascii_lowercase().as_str() {
            "baseline" => Self::Baseline,
            "top" => Self::Top,
            "middle" => Self::Middle,
            "bottom" => Self::Bottom,
            _ => return Err(advice.to_owned()),
        };
        exactly(point, advice).map(|point| anchor(point.into()))
    }

    fn spell(&self) -> String {
        let word = match self {
            Self::Top(_) => "Top",
            Self::Middle(_) => "Middle",
            Self::Bottom(_) => "Bottom",
            _ => "Baseline",
        };
        format!("{word} {}", self.point().spell())
    }
}

impl Literal for Artwork {
    fn parse(text: &str) -> Result<Self, Advice> {
        let advice = "write two words, for the fill and the stroke: Own, or the opacity with which it is inherited";
        let paint = |word: &str| {
            if word.eq_ignore_ascii_case("Own") { Ok(None) } else { word.parse().map(Some).map_err(|_| advice) }
        };
        let (fill, stroke) = text.split_once([',', ' ']).ok_or(advice)?;
        Ok(Self { inherited_fill: paint(fill)?, inherited_stroke: paint(stroke.trim())? })
    }

    fn spell(&self) -> String {
        let paints = [self.inherited_fill, self.inherited_stroke];
        paints.map(|opacity| opacity.map_or("Own".to_owned(), |opacity| (opacity + 0.0).to_string())).join(",")
    }
}

/// Any count of numbers.
pub(crate) struct Numbers(pub(crate) Vec<f64>);

impl Literal for Numbers {
    fn parse(text: &str) -> Result<Self, Advice> {
        numbers(text).map(Self).ok_or_else(|| "write finite numbers, with commas or spaces between".to_owned())
    }

    fn spell(&self) -> String {
        spell_numbers(&self.0)
    }
}

/// Any count of points.
pub(crate) struct Points(pub(crate) Vec<DVec2>);

impl Literal for Points {
    fn parse(text: &str) -> Result<Self, Advice> {
        let numbers = numbers(text).filter(|numbers| numbers.len() % 2 == 0);
        let numbers = numbers.ok_or_else(|| "write pairs of finite numbers, as x,y x,y".to_owned())?;
        Ok(Self(numbers.chunks(2).map(DVec2::from_slice).collect()))
    }

    fn spell(&self) -> String {
        self.0.iter().map(DVec2::spell).collect::<Vec<_>>().join(" ")
    }
}

/// A length that may be left to layout.
pub(crate) struct Auto(pub(crate) Option<f64>);

impl Literal for Auto {
    fn variant(&self) -> Variant {
        self.0.into()
    }

    fn parse(text: &str) -> Result<Self, Advice> {
        let is_unset = ["Auto", "NaN"].iter().any(|word| text.eq_ignore_ascii_case(word));
        if is_unset { Ok(Self(None)) } else { Option::parse(text).map(Self) }
    }

    fn spell(&self) -> String {
        self.0.map_or_else(|| "Auto".to_owned(), |length| length.spell())
    }
}

/// A length that may be unbounded.
pub(crate) struct Maximum(pub(crate) Option<f64>);

impl Literal for Maximum {
    fn variant(&self) -> Variant {
        self.0.into()
    }

    fn parse(text: &str) -> Result<Self, Advice> {
        let is_unbounded = ["Infinity", "+Infinity", "∞"].iter().any(|word| text.eq_ignore_ascii_case(word));
        if is_unbounded { Ok(Self(None)) } else { Auto::parse(text).map(|length| Self(length.0)) }
    }

    fn spell(&self) -> String {
        self.0.map_or_else(|| "Infinity".to_owned(), |length| length.spell())
    }
}

/// A value in the spelling of its own type.
pub(crate) struct Plain<T>(pub(crate) T);

impl<T: Literal> Literal for Plain<T> {
    fn variant(&self) -> Variant {
        self.0.variant()
    }

    fn choices() -> Vec<&'static str> {
        T::choices()
    }

    fn parse(text: &str) -> Result<Self, Advice> {
        T::parse(text).map(Self)
    }

    fn spell(&self) -> String {
        self.0.spell()
    }
}

impl<T: Literal> Literal for Option<T> {
    fn variant(&self) -> Variant {
        self.as_ref().map(T::variant).unwrap_or_default()
    }

    fn choices() -> Vec<&'static str> {
        T::choices()
    }

    fn parse(text: &str) -> Result<Self, Advice> {
        T::parse(text).map(Some)
    }

    fn spell(&self) -> String {
        self.as_ref().map_or_else(|| "{x:Null}".to_owned(), T::spell)
    }
}

/// Whether a geometry is made of figures, and not of other geometries.
pub(crate) fn is_path(geometry: &Geometry) -> bool {
    geometry.as_group().is_none() && geometry.as_stroke().is_none() && geometry.as_combined().is_none()
}
