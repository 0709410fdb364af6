//! Connected runs of segments.

use glam::{DAffine2, DVec2};

use crate::plane::arc::Arc;
use crate::plane::curve::Curve;
use crate::plane::rect::Rect;
use crate::plane::segment::Segment;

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

    /// The segments, and one more link that ends the figure.
    pub(crate) fn link_count(&self) -> usize {
        self.segments.len() + 1
    }

    /// Where a link starts.
    #[inline]
    pub(crate) fn point_before(&self, link: usize) -> DVec2 {
        link.checked_sub(1).map_or(self.start, |before| self.segments[before].end())
    }

    /// A segment, or after the last the line that closes the figure. That has no length in an open one.
    #[inline]
    pub(crate) fn link(&self, link: usize) -> Curve {
        let start = self.point_before(link);
        match self.segments.get(link) {
            Some(&segment) => Curve::new(start, segment),
            None => Curve::Line(start, if self.closed { self.start } else { start }),
        }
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

pub(crate) fn figure_bounds(figures: &[Figure], transform: DAffine2) -> Option<Rect> {
    let curves = figures.iter().flat_map(Figure::curves).map(|curve| curve.transformed(transform).bounds());
    let starts = Rect::from_points(figures.iter().map(|figure| transform.transform_point2(figure.start)));
    curves.chain(starts).reduce(Rect::union)
}
