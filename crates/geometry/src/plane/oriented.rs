//! A box that turns with what it holds.

use glam::{DAffine2, DVec2};

use super::precision::{COORDINATE_ERROR, clamp_point};
use super::rect::Rect;
use super::transform::direction;

#[derive(Clone, Copy, Debug)]
pub(crate) struct OrientedBox {
    pub(crate) center: DVec2,
    /// A unit vector.
    pub(crate) axis: DVec2,
    /// Half the size along the axis and across it.
    pub(crate) half: DVec2,
}

impl OrientedBox {
    #[inline]
    pub(crate) fn from_rect(rect: Rect) -> Self {
        Self::along(rect.min, rect.max, DVec2::X)
    }

    /// The box along a unit vector that holds two points.
    #[inline]
    pub(crate) fn along(a: DVec2, b: DVec2, axis: DVec2) -> Self {
        let rounding = a.abs().max(b.abs()).max_element() * COORDINATE_ERROR;
        Self { center: (a + b) / 2.0, axis, half: in_frame(b - a, axis).abs() / 2.0 + rounding }
    }

    /// A box that holds all within `reach` of a line. That of a short one is upright, which takes no square root.
    #[inline]
    pub(crate) fn round_line(start: DVec2, end: DVec2, reach: f64) -> Self {
        let (start, end) = (clamp_point(start), clamp_point(end));
        let is_short = (end - start).abs().min_element() < reach;
        Self::along(start, end, if is_short { DVec2::X } else { direction(end - start) }).inflated(reach)
    }

    #[inline]
    pub(crate) fn inflated(&self, by: f64) -> Self {
        Self { half: self.half + by, ..*self }
    }

    /// A box that holds this one after `transform`.
    pub(crate) fn transformed(&self, transform: &DAffine2) -> Self {
        let (along, across) = (transform.matrix2 * self.axis, transform.matrix2 * self.axis.perp());
        let (center, axis) = (transform.transform_point2(self.center), direction(along));
        let half = in_frame(along, axis).abs() * self.half.x + in_frame(across, axis).abs() * self.half.y;
        Self { center, axis, half: half + center.abs().max_element() * COORDINATE_ERROR }
    }

    /// The upright box round it.
    #[inline]
    pub(crate) fn to_rect(self) -> Rect {
        let half = self.axis.abs() * self.half.x + self.axis.perp().abs() * self.half.y;
        Rect { min: self.center - half, max: self.center + half }
    }

    /// Whether it may share a point with `rect`.
    #[inline]
    pub(crate) fn meets(&self, rect: Rect) -> bool {
        if self.axis == DVec2::X {
            return Rect { min: self.center - self.half, max: self.center + self.half }.intersects(rect);
        }
        let reach = rect.size().dot(self.axis.perp().abs()) / 2.0 + rect.magnitude().max_element() * COORDINATE_ERROR;
        let is_beside = self.axis.perp_dot(rect.center() - self.center).abs() > self.half.y + reach;
        self.to_rect().intersects(rect) && !is_beside
    }

    /// The smaller of the boxes around `points` along two unit vectors.
    pub(crate) fn around(points: &[DVec2], axes: [DVec2; 2]) -> Self {
        let [first, second] = axes.map(|axis| {
            let (mut min, mut max) = (DVec2::ZERO, DVec2::ZERO);
            for &point in points {
                let along = in_frame(point - points[0], axis);
                (min, max) = (min.min(along), max.max(along));
            }
            let rounding = (points[0].abs() + max - min).element_sum() * COORDINATE_ERROR;
            Self { center: points[0] + axis.rotate((min + max) / 2.0), axis, half: (max - min) / 2.0 + rounding }
        });
        if first.half.element_product() <= second.half.element_product() { first } else { second }
    }

    pub(crate) fn corners(&self) -> [DVec2; 4] {
        Rect { min: -self.half, max: self.half }.corners().map(|corner| self.center + self.axis.rotate(corner))
    }

    #[inline]
    pub(crate) fn is_near(&self, point: DVec2, margin: f64) -> bool {
        in_frame(point - self.center, self.axis).abs().cmple(self.half + margin).all()
    }

    pub(crate) fn longer_axis(a: Self, b: Self) -> DVec2 {
        if a.half.max_element() >= b.half.max_element() { a.axis } else { b.axis }
    }
}

#[inline]
fn in_frame(vector: DVec2, axis: DVec2) -> DVec2 {
    DVec2::new(axis.dot(vector), axis.perp_dot(vector))
}
