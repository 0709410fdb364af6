//! Figures and their segments, as they were given.

use glam::{DAffine2, DVec2};

use crate::arc::Arc;
use crate::curve::Curve;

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

/// One step of a [`Figure`]. It starts where the one before it ended.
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

impl Segment {
    /// Where the segment ends.
    #[inline]
    pub fn end(&self) -> DVec2 {
        let (Self::Line { end } | Self::Quad { end, .. } | Self::Cubic { end, .. } | Self::Arc { end, .. }) = *self;
        end
    }

    fn is_finite(&self) -> bool {
        self.end().is_finite()
            && match *self {
                Self::Line { .. } => true,
                Self::Quad { control, .. } => control.is_finite(),
                Self::Cubic { control1, control2, .. } => control1.is_finite() && control2.is_finite(),
                Self::Arc { radii, rotation_degrees, .. } => radii.is_finite() && rotation_degrees.is_finite(),
            }
    }
}

/// A connected run of segments: one stroke of the pen.
#[derive(Clone, Debug, PartialEq)]
#[doc(alias = "PathFigure")]
pub struct Figure {
    pub(crate) start: DVec2,
    pub(crate) segments: Vec<Segment>,
    pub(crate) closed: bool,
    pub(crate) filled: bool,
}

impl Figure {
    /// Where the first segment starts.
    pub fn start(&self) -> DVec2 {
        self.start
    }

    /// The segments, without the line that closes the figure.
    pub fn segments(&self) -> &[Segment] {
        &self.segments
    }

    /// Whether the pen returns to the start.
    pub fn is_closed(&self) -> bool {
        self.closed
    }

    /// Whether the figure counts for fills and clips. It is stroked either way.
    pub fn is_filled(&self) -> bool {
        self.filled
    }

    pub(crate) fn end(&self) -> DVec2 {
        self.segments.last().map_or(self.start, Segment::end)
    }

    pub(crate) fn is_finite(&self) -> bool {
        self.start.is_finite() && self.segments.iter().all(Segment::is_finite)
    }

    /// Each segment with its start.
    fn steps(&self) -> impl Iterator<Item = (DVec2, Segment)> {
        self.segments.iter().scan(self.start, |at, segment| Some((std::mem::replace(at, segment.end()), *segment)))
    }

    pub(crate) fn curves(&self) -> impl Iterator<Item = Curve> {
        self.steps().map(|(start, segment)| Curve::new(start, segment))
    }

    pub(crate) fn transformed(&self, transform: DAffine2) -> Self {
        let map = |point| transform.transform_point2(point);
        let mut segments = Vec::with_capacity(self.segments.len());
        for (start, segment) in self.steps() {
            let end = map(segment.end());
            match segment {
                Segment::Line { .. } => segments.push(Segment::Line { end }),
                Segment::Quad { control, .. } => segments.push(Segment::Quad { control: map(control), end }),
                Segment::Cubic { control1, control2, .. } => {
                    segments.push(Segment::Cubic { control1: map(control1), control2: map(control2), end });
                }
                Segment::Arc { .. } => match Arc::new(start, segment) {
                    Some(arc) => arc.transformed(transform).push_segments(&mut segments),
                    None => segments.push(Segment::Line { end }),
                },
            }
        }
        Self { start: map(self.start), segments, ..*self }
    }
}
