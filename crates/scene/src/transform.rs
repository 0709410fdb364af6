//! Render transforms.

use glam::{DAffine2, DMat2, DVec2};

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
    // Quarter turns are exact, so that turned tiles still touch. Taking them out also leaves a small angle, whose sine
    // is quickest to find.
    let quarters = (degrees / 90.0 + 0.5f64.copysign(degrees)) as i32;
    let (sin, cos) = (degrees - f64::from(quarters) * 90.0).to_radians().sin_cos();
    const QUARTER_TURNS: [DVec2; 4] = [DVec2::X, DVec2::Y, DVec2::NEG_X, DVec2::NEG_Y];
    let DVec2 { x: cos, y: sin } = QUARTER_TURNS[quarters.rem_euclid(4) as usize].rotate(DVec2::new(cos, sin));
    DMat2::from_cols(DVec2::new(cos, sin), DVec2::new(-sin, cos))
}

fn skew(degrees: DVec2) -> DMat2 {
    DMat2::from_cols(DVec2::new(1.0, degrees.y.to_radians().tan()), DVec2::new(degrees.x.to_radians().tan(), 1.0))
}

fn about(center: DVec2, linear: DMat2) -> DAffine2 {
    DAffine2::from_mat2_translation(linear, center - linear * center)
}

/// A determinant this small beside its own two products is rounding error, as after a skew of 45° both ways.
const SINGULAR_SHARE: f64 = 1e-14;

/// The inverse of `matrix`; `None` if it flattens the plane or is not finite.
#[inline]
pub fn invert(matrix: DAffine2) -> Option<DAffine2> {
    let DMat2 { x_axis, y_axis } = matrix.matrix2;
    let (along, across) = (x_axis.x * y_axis.y, x_axis.y * y_axis.x);
    let is_regular = (along - across).abs() > SINGULAR_SHARE * along.abs().max(across.abs());
    is_regular.then(|| matrix.inverse()).filter(DAffine2::is_finite)
}
