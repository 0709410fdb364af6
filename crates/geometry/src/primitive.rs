//! Rectangles, ellipses, lines and polygons.

use glam::{DAffine2, DVec2};

use crate::builder::GeometryBuilder;
use crate::figure::{ArcSize, SweepDirection};
use crate::geometry::Geometry;
use crate::rect::Rect;

/// The numbers that a simple geometry was made from, so that it can be saved and animated as what it is.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Primitive {
    /// A rectangle, perhaps with round corners.
    Rect {
        /// Its box.
        rect: Rect,
        /// The radii of its corners, as they were given.
        radii: DVec2,
    },
    /// An axis-aligned ellipse.
    Ellipse {
        /// Its middle.
        center: DVec2,
        /// Half its width and half its height.
        radii: DVec2,
    },
    /// A straight line.
    Line {
        /// Where it starts.
        start: DVec2,
        /// Where it ends.
        end: DVec2,
    },
}

impl Primitive {
    /// The primitive that this one becomes, if it keeps its kind, its start and its direction.
    pub(crate) fn transformed(self, transform: DAffine2) -> Option<Self> {
        let map = |point| transform.transform_point2(point);
        let [scale_x, skew_y, skew_x, scale_y] = transform.matrix2.to_cols_array();
        let scale = DVec2::new(scale_x, scale_y);
        match self {
            Self::Line { start, end } => Some(Self::Line { start: map(start), end: map(end) }),
            _ if !(skew_x == 0.0 && skew_y == 0.0 && scale_x > 0.0 && scale_y > 0.0) => None,
            Self::Rect { rect, radii } => Some(Self::Rect { rect: rect.transformed(transform), radii: radii * scale }),
            Self::Ellipse { center, radii } => Some(Self::Ellipse { center: map(center), radii: radii * scale }),
        }
    }

    pub(crate) fn is_finite(self) -> bool {
        match self {
            Self::Rect { rect, radii } => rect.is_finite() && radii.is_finite(),
            Self::Ellipse { center: a, radii: b } | Self::Line { start: a, end: b } => a.is_finite() && b.is_finite(),
        }
    }
}

impl From<Primitive> for Geometry {
    fn from(primitive: Primitive) -> Self {
        let mut builder = Self::builder();
        match primitive {
            Primitive::Rect { rect, radii } => {
                let rect = Rect::from_corners(rect.min, rect.max);
                let radii = radii.abs().min(rect.size() / 2.0);
                if radii.cmpgt(DVec2::ZERO).all() {
                    trace_rounded(&mut builder, rect, radii).close()
                } else {
                    builder.trace(rect.corners()).close()
                }
            }
            Primitive::Ellipse { center, radii } => {
                let radii = radii.abs();
                builder.move_to(center + DVec2::X * radii);
                for side in [DVec2::Y, DVec2::NEG_X, DVec2::NEG_Y, DVec2::X] {
                    quarter_to(&mut builder, radii, center + side * radii);
                }
                builder.close()
            }
            Primitive::Line { start, end } => builder.trace([start, end]),
        }
        .build_as(Some(primitive))
    }
}

impl From<Rect> for Geometry {
    fn from(rect: Rect) -> Self {
        Self::rect(rect)
    }
}

fn trace_rounded(builder: &mut GeometryBuilder, rect: Rect, radii: DVec2) -> &mut GeometryBuilder {
    let [top_left, top_right, bottom_right, bottom_left] = rect.corners();
    builder.move_to(top_left + DVec2::X * radii);
    let sides = [(top_right, DVec2::X), (bottom_right, DVec2::Y), (bottom_left, -DVec2::X), (top_left, -DVec2::Y)];
    for (corner, heading) in sides {
        if (rect.size() - 2.0 * radii).dot(heading.abs()) > 0.0 {
            builder.line_to(corner - heading * radii);
        }
        quarter_to(builder, radii, corner + heading.perp() * radii);
    }
    builder
}

fn quarter_to(builder: &mut GeometryBuilder, radii: DVec2, end: DVec2) {
    builder.arc_to(radii, 0.0, ArcSize::Small, SweepDirection::Clockwise, end);
}

impl Geometry {
    /// A rectangle, clockwise from its top left corner.
    #[doc(alias = "RectangleGeometry")]
    pub fn rect(rect: Rect) -> Self {
        Self::rounded_rect(rect, DVec2::ZERO)
    }

    /// A rectangle with round corners, clockwise from the left end of its top side.
    ///
    /// Each radius counts as at most half its side; if either is 0 the corners are square.
    pub fn rounded_rect(rect: Rect, radii: impl Into<DVec2>) -> Self {
        Primitive::Rect { rect, radii: radii.into() }.into()
    }

    /// An ellipse, clockwise from its rightmost point.
    #[doc(alias = "EllipseGeometry", alias = "circle")]
    pub fn ellipse(center: impl Into<DVec2>, radii: impl Into<DVec2>) -> Self {
        Primitive::Ellipse { center: center.into(), radii: radii.into() }.into()
    }

    /// A straight line, which has no area until it is [stroked](Self::stroked).
    #[doc(alias = "LineGeometry")]
    pub fn line(start: impl Into<DVec2>, end: impl Into<DVec2>) -> Self {
        Primitive::Line { start: start.into(), end: end.into() }.into()
    }

    /// An open figure through `points`; empty under two points.
    pub fn polyline(points: impl IntoIterator<Item = impl Into<DVec2>>) -> Self {
        Self::builder().trace(points.into_iter().map(Into::into)).build()
    }

    /// A closed figure through `points`; empty under two points.
    pub fn polygon(points: impl IntoIterator<Item = impl Into<DVec2>>) -> Self {
        Self::builder().trace(points.into_iter().map(Into::into)).close_if_drawing().build()
    }
}
