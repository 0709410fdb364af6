//! Geometries from primitives, builders, outlines and pixels.

use glam::DVec2;

use super::Geometry;
use super::recipe::{Origin, Recipe};
use crate::outline::Outline;
use crate::outline::trace::trace_rings;
use crate::path::builder::GeometryBuilder;
use crate::path::fill_rule::FillRule;
use crate::path::primitive::Primitive;
use crate::path::shared::Path;
use crate::plane::rect::Rect;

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

impl From<Primitive> for Geometry {
    fn from(primitive: Primitive) -> Self {
        let (figures, fill_rule) = primitive.traced().finish();
        Self::new(Recipe::Path { path: Path::new(figures), origin: Some(Origin::Primitive(primitive)) }, fill_rule)
    }
}

impl From<Rect> for Geometry {
    fn from(rect: Rect) -> Self {
        Self::rect(rect)
    }
}

impl GeometryBuilder {
    /// The geometry made so far. This leaves the builder empty.
    pub fn build(&mut self) -> Geometry {
        let (lone_point, (figures, fill_rule)) = (self.lone_point(), self.finish());
        Geometry::new(Recipe::Path { path: Path::new(figures), origin: lone_point.map(Origin::Point) }, fill_rule)
    }
}

impl Outline {
    /// The rings as closed figures.
    pub fn to_geometry(&self) -> Geometry {
        let mut builder = Geometry::builder();
        self.rings().fold(&mut builder, |builder, ring| builder.trace(ring.iter().copied()).close());
        Geometry::from_figures(builder.finish().0, FillRule::default(), self.limit)
    }
}

/// The area of the pixels for which `opaque(x, y)` holds, one unit to a pixel, with its holes.
pub fn trace(width: u32, height: u32, opaque: impl Fn(u32, u32) -> bool) -> Geometry {
    let mut builder = Geometry::builder();
    trace_rings(width, height, opaque, |ring| _ = builder.trace(ring.iter().copied()).close());
    builder.build()
}
