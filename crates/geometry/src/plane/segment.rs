//! The segments of a figure, as they were given.

use glam::DVec2;

/// Which of the two arcs between two points of an ellipse is meant.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[doc(alias = "IsLargeArc")]
pub enum ArcSize {
    /// Half a turn or less.
    #[default]
    Small,
    /// Half a turn or more.
    Large,
}

/// The way an arc turns on screen.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum SweepDirection {
    /// Towards smaller angles; `0` in path syntax.
    #[default]
    Counterclockwise,
    /// Towards larger angles; `1` in path syntax.
    Clockwise,
}

/// One step of a [`Figure`](crate::Figure). It starts where the one before it ended.
#[derive(Clone, Copy, Debug, PartialEq)]
#[doc(alias = "PathSegment")]
#[non_exhaustive]
pub enum Segment {
    /// A straight line.
    Line {
        /// Where it ends.
        end: DVec2,
    },
    /// A quadratic Bézier curve.
    Quad {
        /// The control point.
        control: DVec2,
        /// Where it ends.
        end: DVec2,
    },
    /// A cubic Bézier curve.
    Cubic {
        /// The control point of the start.
        control1: DVec2,
        /// The control point of the end.
        control2: DVec2,
        /// Where it ends.
        end: DVec2,
    },
    /// A part of an ellipse.
    Arc {
        /// The ellipse's radii. They count as scaled up if they cannot span the ends.
        radii: DVec2,
        /// How far the ellipse is turned, clockwise.
        rotation_degrees: f64,
        /// Whether the arc is more than half the ellipse.
        size: ArcSize,
        /// The way it turns.
        sweep: SweepDirection,
        /// Where it ends.
        end: DVec2,
    },
}

/// A straight line to a point.
impl<T: Into<DVec2>> From<T> for Segment {
    fn from(end: T) -> Self {
        Self::Line { end: end.into() }
    }
}

impl Segment {
    /// Where the segment ends.
    #[inline]
    pub fn end(&self) -> DVec2 {
        let (Self::Line { end } | Self::Quad { end, .. } | Self::Cubic { end, .. } | Self::Arc { end, .. }) = *self;
        end
    }

    pub(crate) fn is_finite(&self) -> bool {
        self.end().is_finite()
            && match *self {
                Self::Line { .. } => true,
                Self::Quad { control, .. } => control.is_finite(),
                Self::Cubic { control1, control2, .. } => control1.is_finite() && control2.is_finite(),
                Self::Arc { radii, rotation_degrees, .. } => radii.is_finite() && rotation_degrees.is_finite(),
            }
    }
}
