//! Rectangles, ellipses and lines.

use glam::{DAffine2, DVec2};

use super::builder::GeometryBuilder;
use crate::plane::rect::Rect;
use crate::plane::segment::{ArcSize, SweepDirection};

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

    /// A builder that holds its figure.
    pub(crate) fn traced(self) -> GeometryBuilder {
        let mut builder = GeometryBuilder::default();
        match self {
            Self::Rect { rect, radii } => {
                let rect = Rect::from_corners(rect.min, rect.max);
                let radii = radii.abs().min(rect.size() / 2.0);
                if radii.cmpgt(DVec2::ZERO).all() {
                    trace_rounded(&mut builder, rect, radii).close()
                } else {
                    builder.trace(rect.corners()).close()
                }
            }
            Self::Ellipse { center, radii } => {
                let radii = radii.abs();
                builder.move_to(center + DVec2::X * radii);
                for side in [DVec2::Y, DVec2::NEG_X, DVec2::NEG_Y, DVec2::X] {
                    quarter_to(&mut builder, radii, center + side * radii);
                }
                builder.close()
            }
            Self::Line { start, end } => builder.trace([start, end]),
        };
        builder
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
