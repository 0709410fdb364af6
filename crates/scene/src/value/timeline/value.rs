//! The values that can be animated, and what lies between two of them.

use std::f64::consts::{PI, TAU};

use glam::{DAffine2, DVec2};

use crate::value::{Color, rotation};

/// A value of a [`Channel`](crate::Channel). Each kind converts into one.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Value {
    /// A number.
    Number(f64),
    /// A point, or a factor for each axis.
    Point(DVec2),
    /// A colour, which blends in sRGB.
    Color(Color),
    /// A transform, which blends by its move, its turn (the short way round), its scale and its skew.
    Transform(DAffine2),
}

impl Value {
    pub(crate) fn kind(self) -> &'static str {
        match self {
            Self::Number(_) => "a number",
            Self::Point(_) => "a point",
            Self::Color(_) => "a colour",
            Self::Transform(_) => "a transform",
        }
    }

    pub(crate) fn is_finite(self) -> bool {
        match self {
            Self::Number(number) => number.is_finite(),
            Self::Point(point) => point.is_finite(),
            Self::Color(_) => true,
            Self::Transform(matrix) => matrix.is_finite(),
        }
    }

    pub(crate) fn plus(self, other: Self) -> Self {
        match (self, other) {
            (Self::Number(a), Self::Number(b)) => Self::Number(a + b),
            (Self::Point(a), Self::Point(b)) => Self::Point(a + b),
            (Self::Color(a), Self::Color(b)) => {
                let add = u8::saturating_add;
                Self::Color(Color { r: add(a.r, b.r), g: add(a.g, b.g), b: add(a.b, b.b), a: add(a.a, b.a) })
            }
            (Self::Transform(a), Self::Transform(b)) => Self::Transform(b * a),
            _ => self,
        }
    }

    pub(crate) fn mix(self, other: Self, share: f64) -> Self {
        match (self, other) {
            _ if share == 0.0 => self,
            _ if share == 1.0 => other,
            (Self::Number(a), Self::Number(b)) => Self::Number(a + (b - a) * share),
            (Self::Point(a), Self::Point(b)) => Self::Point(a.lerp(b, share)),
            (Self::Color(a), Self::Color(b)) => Self::Color(a.mix(b, share)),
            (Self::Transform(a), Self::Transform(b)) => Self::Transform(mix_transforms(a, b, share)),
            _ => self,
        }
    }
}

fn mix_transforms(from: DAffine2, to: DAffine2, share: f64) -> DAffine2 {
    let split = |matrix: DAffine2| {
        let angle = libm::atan2(matrix.x_axis.y, matrix.x_axis.x);
        (angle, rotation(-angle.to_degrees()) * matrix.matrix2)
    };
    let ((start, first), (end, second)) = (split(from), split(to));
    let turn = (end - start + PI).rem_euclid(TAU) - PI;
    let linear = rotation((start + turn * share).to_degrees()) * (first + (second - first) * share);
    DAffine2::from_mat2_translation(linear, from.translation.lerp(to.translation, share))
}

macro_rules! value_from {
    ($($source:ty => $variant:ident),*) => {$(
        impl From<$source> for Value {
            fn from(source: $source) -> Self {
                Self::$variant(source.into())
            }
        }
    )*};
}

value_from!(f64 => Number, DVec2 => Point, (f64, f64) => Point, Color => Color, DAffine2 => Transform);
