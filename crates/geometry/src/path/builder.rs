//! Making a geometry one segment at a time.

use glam::DVec2;

use super::figure::Figure;
use super::fill_rule::FillRule;
use crate::plane::segment::{ArcSize, Segment, SweepDirection};

/// Makes a [`Geometry`](crate::Geometry) one segment at a time. The pen starts at the origin.
///
/// ```
/// use silverpoint_geometry::Geometry;
///
/// let leaf = Geometry::builder()
///     .move_to((0.0, 0.0))
///     .quad_to((20.0, -20.0), (40.0, 0.0))
///     .quad_to((20.0, 20.0), (0.0, 0.0))
///     .close()
///     .build();
/// assert!(leaf.contains((20.0, 5.0)));
/// ```
#[derive(Clone, Debug, Default)]
#[doc(alias = "PathGeometry", alias = "StreamGeometryContext")]
pub struct GeometryBuilder {
    figures: Vec<Figure>,
    /// Whether the next segment continues the last figure.
    drawing: bool,
    at: DVec2,
    /// Whether the pen has been put anywhere.
    is_placed: bool,
    unfilled: bool,
    fill_rule: FillRule,
}

impl GeometryBuilder {
    /// Sets the fill rule, which is [`FillRule::EvenOdd`] at first.
    pub fn fill_rule(&mut self, fill_rule: FillRule) -> &mut Self {
        self.fill_rule = fill_rule;
        self
    }

    /// Starts a figure at `point`. A figure that gets no segment and is not closed is dropped.
    pub fn move_to(&mut self, point: impl Into<DVec2>) -> &mut Self {
        (self.at, self.is_placed, self.drawing, self.unfilled) = (point.into(), true, false, false);
        self
    }

    /// Starts a figure at `point` that is stroked, but adds nothing to a fill or a clip.
    #[doc(alias = "IsFilled")]
    pub fn move_to_unfilled(&mut self, point: impl Into<DVec2>) -> &mut Self {
        self.move_to(point).unfilled = true;
        self
    }

    /// Adds a straight line.
    #[doc(alias = "LineSegment")]
    pub fn line_to(&mut self, end: impl Into<DVec2>) -> &mut Self {
        self.push(Segment::Line { end: end.into() })
    }

    /// Adds a quadratic Bézier curve.
    #[doc(alias = "QuadraticBezierSegment")]
    pub fn quad_to(&mut self, control: impl Into<DVec2>, end: impl Into<DVec2>) -> &mut Self {
        self.push(Segment::Quad { control: control.into(), end: end.into() })
    }

    /// Adds a cubic Bézier curve.
    #[doc(alias = "BezierSegment")]
    pub fn cubic_to(
        &mut self,
        control1: impl Into<DVec2>,
        control2: impl Into<DVec2>,
        end: impl Into<DVec2>,
    ) -> &mut Self {
        self.push(Segment::Cubic { control1: control1.into(), control2: control2.into(), end: end.into() })
    }

    /// Adds a part of an ellipse that is turned clockwise by `rotation_degrees`.
    ///
    /// Radii too small to span the ends are scaled up, a zero radius gives a line, and an arc to its own
    /// start is dropped.
    #[doc(alias = "ArcSegment")]
    pub fn arc_to(
        &mut self,
        radii: impl Into<DVec2>,
        rotation_degrees: f64,
        size: ArcSize,
        sweep: SweepDirection,
        end: impl Into<DVec2>,
    ) -> &mut Self {
        let (radii, end) = (radii.into().abs(), end.into());
        if end == self.at {
            self
        } else if radii.x == 0.0 || radii.y == 0.0 {
            self.line_to(end)
        } else {
            self.push(Segment::Arc { radii, rotation_degrees, size, sweep, end })
        }
    }

    /// Closes the figure with a straight line, and puts the pen back at its start.
    pub fn close(&mut self) -> &mut Self {
        let repeated = !self.drawing && self.figures.last().is_some_and(|last| last.closed && last.start == self.at);
        if !repeated {
            let figure = self.figure();
            figure.closed = true;
            (self.at, self.drawing) = (figure.start, false);
        }
        self
    }

    /// The figures made so far, and their fill rule. This leaves the builder empty.
    pub(crate) fn finish(&mut self) -> (Vec<Figure>, FillRule) {
        let Self { mut figures, fill_rule, .. } = std::mem::take(self);
        figures.iter_mut().for_each(|figure| figure.segments.shrink_to_fit());
        (figures, fill_rule)
    }

    /// Where the pen has been put, if it has drawn nothing.
    pub(crate) fn lone_point(&self) -> Option<DVec2> {
        (self.is_placed && self.figures.is_empty()).then_some(self.at)
    }

    /// Adds any segment, or puts the pen at its end if it is nowhere yet.
    pub(crate) fn add(&mut self, segment: Segment) -> &mut Self {
        match segment {
            _ if !self.is_placed => self.move_to(segment.end()),
            Segment::Arc { radii, rotation_degrees, size, sweep, end } => {
                self.arc_to(radii, rotation_degrees, size, sweep, end)
            }
            _ => self.push(segment),
        }
    }

    /// Where the pen is.
    pub(crate) fn at(&self) -> DVec2 {
        self.at
    }

    /// Adds an open figure through `points`.
    pub(crate) fn trace(&mut self, points: impl IntoIterator<Item = DVec2>) -> &mut Self {
        let mut points = points.into_iter();
        if let Some(first) = points.next() {
            self.move_to(first);
        }
        points.fold(self, Self::line_to)
    }

    /// Closes the figure if it has a segment.
    pub(crate) fn close_if_drawing(&mut self) -> &mut Self {
        if self.drawing { self.close() } else { self }
    }

    fn push(&mut self, segment: Segment) -> &mut Self {
        self.figure().segments.push(segment);
        self.at = segment.end();
        self
    }

    fn figure(&mut self) -> &mut Figure {
        if !std::mem::replace(&mut self.drawing, true) {
            self.figures.push(Figure { start: self.at, segments: Vec::new(), closed: false, filled: !self.unfilled });
        }
        let last = self.figures.len() - 1;
        &mut self.figures[last]
    }
}
