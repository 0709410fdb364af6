//! A value whose type is known only at run time.

use std::any::Any;
use std::collections::BTreeMap;
use std::fmt;
use std::sync::Arc;

use glam::DVec2;

use super::{Brush, Color, ThemeColor, Thickness};

/// The value of a property that is named at run time, or a piece of the data that bindings read. Copies are cheap.
///
/// ```
/// # use silverpoint_scene::Variant;
/// let tank = Variant::record([("name", "T-101".into()), ("level", 0.72.into())]);
/// assert_eq!(tank.at("level").and_then(Variant::to), Some(0.72));
/// assert_eq!(Variant::from("12").to::<f64>(), Some(12.0));
/// ```
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub enum Variant {
    /// No value.
    #[default]
    Null,
    /// True or false.
    Flag(bool),
    /// A number.
    Number(f64),
    /// A text, or one of a few words such as `Center`.
    Text(Arc<str>),
    /// A point, or a factor for each axis.
    Point(DVec2),
    /// A length for each side.
    Thickness(Thickness),
    /// A colour or any other brush.
    Brush(Brush),
    /// Elements to make copies of.
    Template(Template),
    /// Values in order.
    List(Arc<[Variant]>),
    /// Values by name.
    Record(Arc<BTreeMap<String, Variant>>),
}

/// Elements that a control copies: for its parts, or for each of its items. Clones share them, and are equal.
#[derive(Clone)]
#[doc(alias = "ControlTemplate", alias = "DataTemplate")]
pub struct Template(pub(crate) Arc<dyn Any + Send + Sync>);

impl PartialEq for Template {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}

impl fmt::Debug for Template {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Template")
    }
}

impl Variant {
    /// A record of these fields.
    pub fn record<'a>(fields: impl IntoIterator<Item = (&'a str, Variant)>) -> Self {
        Self::Record(Arc::new(fields.into_iter().map(|(name, value)| (name.to_owned(), value)).collect()))
    }

    /// The value as a `T`, if it is one or is a text that spells one.
    pub fn to<T: FromVariant>(&self) -> Option<T> {
        T::from_variant(self)
    }

    /// What a path such as `pumps[0].name` leads to. The empty path and `.` lead to the value itself.
    pub fn at(&self, path: &str) -> Option<&Self> {
        steps(path).try_fold(self, |value, step| match value {
            Self::List(items) => items.get(step.parse::<usize>().ok()?),
            Self::Record(fields) => fields.get(step),
            _ => None,
        })
    }

    /// As [`at`](Self::at), to change. Other copies keep what they had.
    pub fn at_mut(&mut self, path: &str) -> Option<&mut Self> {
        steps(path).try_fold(self, |value, step| match value {
            Self::List(items) => Arc::make_mut(items).get_mut(step.parse::<usize>().ok()?),
            Self::Record(fields) => Arc::make_mut(fields).get_mut(step),
            _ => None,
        })
    }
}

fn steps(path: &str) -> impl Iterator<Item = &str> {
    path.split(['.', '[', ']']).map(str::trim).filter(|step| !step.is_empty())
}

impl PartialEq for Variant {
    fn eq(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Null, Self::Null) => true,
            (Self::Flag(a), Self::Flag(b)) => a == b,
            // A value that differed from itself would count as changed for ever.
            (Self::Number(a), Self::Number(b)) => a == b || (a.is_nan() && b.is_nan()),
            (Self::Text(a), Self::Text(b)) => a == b,
            (Self::Point(a), Self::Point(b)) => a == b || (a.is_nan() && b.is_nan()),
            (Self::Thickness(a), Self::Thickness(b)) => a == b,
            (Self::Brush(a), Self::Brush(b)) => a == b,
            (Self::Template(a), Self::Template(b)) => a == b,
            (Self::List(a), Self::List(b)) => Arc::ptr_eq(a, b) || a == b,
            (Self::Record(a), Self::Record(b)) => Arc::ptr_eq(a, b) || a == b,
            _ => false,
        }
    }
}

impl fmt::Display for Variant {
    /// Writes it as a person would read it, and what has no text as nothing.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let list = |f: &mut fmt::Formatter<'_>, items: &mut dyn Iterator<Item = &Variant>| {
            items.enumerate().try_for_each(|(index, item)| write!(f, "{}{item}", if index == 0 { "" } else { ", " }))
        };
        match self {
            Self::Null | Self::Template(_) => Ok(()),
            Self::Flag(flag) => flag.fmt(f),
            Self::Number(number) => number.fmt(f),
            Self::Text(text) => text.fmt(f),
            Self::Point(point) => write!(f, "{},{}", point.x, point.y),
            Self::Thickness(sides) => write!(f, "{},{},{},{}", sides.left, sides.top, sides.right, sides.bottom),
            Self::Brush(_) => self.to::<Color>().map_or(Ok(()), |color| color.fmt(f)),
            Self::List(items) => list(f, &mut items.iter()),
            Self::Record(fields) => list(f, &mut fields.values()),
        }
    }
}

/// A type that a [`Variant`] can be read as.
pub trait FromVariant: Sized {
    /// What to write in place of a value that is refused, such as `"a number"`.
    const EXPECTED: &'static str;

    /// `None` if it is no such value.
    fn from_variant(variant: &Variant) -> Option<Self>;
}

macro_rules! conversions {
    ($($type:ty, $expected:literal, $make:expr, |$variant:ident| $read:expr;)*) => {$(
        impl From<$type> for Variant {
            fn from(value: $type) -> Self {
                $make(value)
            }
        }

        impl FromVariant for $type {
            const EXPECTED: &'static str = $expected;

            fn from_variant($variant: &Variant) -> Option<Self> {
                $read
            }
        }
    )*};
}

conversions! {
    bool, "True or False", Variant::Flag, |variant| match variant {
        Variant::Flag(flag) => Some(*flag),
        Variant::Text(text) => text.trim().to_ascii_lowercase().parse().ok(),
        _ => None,
    };
    f64, "a finite number", Variant::Number, |variant| match variant {
        Variant::Number(number) => Some(*number),
        Variant::Text(text) => text.trim().parse().ok(),
        _ => None,
    }.filter(|number| number.is_finite());
    i32, "a whole number", |number: i32| Variant::Number(number.into()),
        |variant| variant.to::<f64>().filter(|&number| f64::from(number as i32) == number).map(|number| number as i32);
    usize, "a whole number, 0 or more", |number: usize| Variant::Number(number as f64),
        |variant| variant.to::<f64>().filter(|&number| number >= 0.0 && number.fract() == 0.0).map(|number| number as usize);
    Arc<str>, "a text", Variant::Text, |variant| match variant {
        Variant::Text(text) => Some(text.clone()),
        Variant::Template(_) => None,
        other => Some(other.to_string().into()),
    };
    String, "a text", |text: String| Variant::Text(text.into()), |variant| variant.to::<Arc<str>>().map(|text| (*text).into());
    DVec2, "x,y", Variant::Point, |variant| if let Variant::Point(point) = variant { Some(*point) } else { None };
    Thickness, "a length for each side", Variant::Thickness, |variant| match variant {
        Variant::Thickness(sides) => Some(*sides),
        other => other.to::<f64>().map(Thickness::from),
    };
    Color, "a colour", |color: Color| Variant::Brush(color.into()), |variant| match variant {
        Variant::Brush(Brush::Solid { color, .. } | Brush::Themed { color, .. }) => Some(*color),
        Variant::Text(text) => text.trim().parse().ok(),
        _ => None,
    };
    Brush, "a colour or a brush", Variant::Brush, |variant| match variant {
        Variant::Brush(brush) => Some(brush.clone()).filter(Brush::is_finite),
        Variant::Text(text) => ThemeColor::from_key(text.trim()).map(Brush::from).or_else(|| variant.to::<Color>().map(Brush::from)),
        _ => None,
    };
    Template, "a template", Variant::Template, |variant| if let Variant::Template(template) = variant { Some(template.clone()) } else { None };
}

impl From<&str> for Variant {
    fn from(text: &str) -> Self {
        Self::Text(text.into())
    }
}

impl From<ThemeColor> for Variant {
    fn from(name: ThemeColor) -> Self {
        Self::Brush(name.into())
    }
}

impl<T: Into<Variant>> From<Option<T>> for Variant {
    fn from(value: Option<T>) -> Self {
        value.map_or(Self::Null, Into::into)
    }
}

impl<T: Into<Variant>> FromIterator<T> for Variant {
    fn from_iter<I: IntoIterator<Item = T>>(items: I) -> Self {
        Self::List(items.into_iter().map(Into::into).collect())
    }
}

impl FromVariant for Variant {
    const EXPECTED: &'static str = "any value";

    fn from_variant(variant: &Variant) -> Option<Self> {
        Some(variant.clone())
    }
}

impl<T: FromVariant> FromVariant for Option<T> {
    const EXPECTED: &'static str = T::EXPECTED;

    fn from_variant(variant: &Variant) -> Option<Self> {
        if *variant == Variant::Null { Some(None) } else { variant.to().map(Some) }
    }
}
