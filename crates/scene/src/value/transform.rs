//! Render transforms.

use glam::{DAffine2, DMat2, DVec2};
use silverpoint_geometry::backend::is_invertible;

/// How an element is moved, turned, scaled or skewed after layout. Angles are degrees, clockwise on screen.
///
/// A [`DAffine2`] converts into one.
#[derive(Clone, Debug, PartialEq)]
#[doc(alias = "RenderTransform")]
#[non_exhaustive]
pub enum Transform {
    /// Moves by this much.
    #[doc(alias = "TranslateTransform")]
    Translate(DVec2),
    /// Turns about a point.
    #[doc(alias = "RotateTransform")]
    Rotate {
        /// The angle.
        degrees: f64,
        /// The point that stays.
        center: DVec2,
    },
    /// Scales about a point.
    #[doc(alias = "ScaleTransform")]
    Scale {
        /// The factor on each axis.
        scale: DVec2,
        /// The point that stays.
        center: DVec2,
    },
    /// Adds `y · tan(degrees.x)` to x and `x · tan(degrees.y)` to y, at once.
    #[doc(alias = "SkewTransform")]
    Skew {
        /// The two angles.
        degrees: DVec2,
        /// The point that stays.
        center: DVec2,
    },
    /// Any affine map.
    #[doc(alias = "MatrixTransform")]
    Matrix(DAffine2),
    /// Scales, skews and turns about one point, then moves.
    #[doc(alias = "CompositeTransform")]
    Composite {
        /// The factor on each axis.
        scale: DVec2,
        /// As in [`Skew`](Self::Skew).
        skew_degrees: DVec2,
        /// The angle.
        rotation_degrees: f64,
        /// The point that the first three leave in place.
        center: DVec2,
        /// The move.
        translation: DVec2,
    },
    /// Several, the first applied first.
    #[doc(alias = "TransformGroup")]
    Group(Vec<Transform>),
}

impl Transform {
    /// The transform as one matrix.
    pub fn matrix(&self) -> DAffine2 {
        match *self {
            Self::Translate(by) => DAffine2::from_translation(by),
            Self::Rotate { degrees, center } => about(center, rotation(degrees)),
            Self::Scale { scale, center } => about(center, DMat2::from_diagonal(scale)),
            Self::Skew { degrees, center } => about(center, skew(degrees)),
            Self::Matrix(matrix) => matrix,
            Self::Composite { scale, skew_degrees, rotation_degrees, center, translation } => {
                let linear = rotation(rotation_degrees) * skew(skew_degrees) * DMat2::from_diagonal(scale);
                DAffine2::from_translation(translation) * about(center, linear)
            }
            Self::Group(ref steps) => steps.iter().fold(DAffine2::IDENTITY, |so_far, step| step.matrix() * so_far),
        }
    }
}

impl From<DAffine2> for Transform {
    fn from(matrix: DAffine2) -> Self {
        Self::Matrix(matrix)
    }
}

#[inline]
pub(crate) fn rotation(degrees: f64) -> DMat2 {
    if degrees == 0.0 {
        return DMat2::IDENTITY;
    }
    let degrees = if degrees.abs() < 1e9 { degrees } else { degrees % 360.0 };
    // Quarter turns are exact, so that turned tiles still touch. Taking them out also leaves a small angle.
    let quarters = (degrees * (1.0 / 90.0) + 0.5f64.copysign(degrees)) as i32;
    let rest = direction((degrees - f64::from(quarters) * 90.0).to_radians());
    const QUARTER_TURNS: [DVec2; 4] = [DVec2::X, DVec2::Y, DVec2::NEG_X, DVec2::NEG_Y];
    let DVec2 { x: cos, y: sin } = QUARTER_TURNS[quarters.rem_euclid(4) as usize].rotate(rest);
    DMat2::from_cols(DVec2::new(cos, sin), DVec2::new(-sin, cos))
}

/// The cosine and sine of at most an eighth of a turn, from their power series. A game turns every element in every
/// frame, and the library's `sin_cos` takes three times as long.
#[inline]
fn direction(radians: f64) -> DVec2 {
    /// Of the powers 2, 4 … 16 in the cosine, and 3, 5 … 17 in the sine. The next are below what `f64` holds.
    const FACTORS: [DVec2; 8] = {
        let (mut factors, mut factor, mut index) = ([DVec2::ZERO; 8], 1.0, 0);
        while index < 8 {
            let power = 2.0 * (index + 1) as f64;
            factors[index] = DVec2::new(-factor / power, -factor / (power * (power + 1.0)));
            (factor, index) = (factors[index].y, index + 1);
        }
        factors
    };
    let ([a, b, c, d, e, f, g, h], square) = (FACTORS, radians * radians);
    // In pairs, so that the products need not wait for one another.
    let fourth = square * square;
    let (low, high) = (a + b * square + (c + d * square) * fourth, e + f * square + (g + h * square) * fourth);
    let first = DVec2::new(1.0, radians);
    first + first * square * (low + high * (fourth * fourth))
}

fn skew(degrees: DVec2) -> DMat2 {
    let slopes = degrees.map(|degrees| libm::tan(degrees.to_radians()));
    DMat2::from_cols(DVec2::new(1.0, slopes.y), DVec2::new(slopes.x, 1.0))
}

fn about(center: DVec2, linear: DMat2) -> DAffine2 {
    DAffine2::from_mat2_translation(linear, center - linear * center)
}

/// The inverse of `matrix`; `None` if it flattens the plane or is not finite.
#[inline]
pub fn invert(matrix: DAffine2) -> Option<DAffine2> {
    is_invertible(matrix).then(|| matrix.inverse()).filter(DAffine2::is_finite)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn rotations_agree_with_the_librarys_sines_and_quarter_turns_are_exact() {
        for degrees in (-4500..=4500).map(|hundredths| f64::from(hundredths) / 100.0) {
            let wanted = DVec2::from_angle(degrees.to_radians());
            assert!(
                (rotation(degrees).x_axis - wanted).abs().cmple(wanted.abs() * 2.0 * f64::EPSILON).all(),
                "{degrees}"
            );
            assert!(rotation(degrees + 810.0).x_axis.abs_diff_eq(wanted.perp(), 1e-14), "{degrees}");
        }
        assert_eq!(rotation(-270.0).x_axis, DVec2::Y);
        assert_eq!(rotation(360.0 * 2f64.powi(40) + 180.0).x_axis, DVec2::NEG_X);
        assert!((rotation(1e300).determinant() - 1.0).abs() < 1e-15);
    }

    #[test]
    fn a_skew_that_flattens_the_plane_has_no_inverse() {
        for degrees in [(45.0, 45.0), (30.0, 60.0), (1.0, 89.0), (-20.0, -70.0)] {
            assert_eq!(invert(DAffine2::from_mat2(skew(degrees.into()))), None, "{degrees:?}");
        }
    }
}
