//! A node's box as it lies in the host: a parallelogram.

use glam::{DAffine2, DVec2};

use crate::hierarchy::{OrientedBox, direction};
use crate::rect::Rect;
use crate::rings::ROUNDING;
use crate::transform::length;

#[derive(Clone, Copy)]
pub(super) struct Patch {
    center: DVec2,
    /// Unit vectors along the sides.
    axes: [DVec2; 2],
    /// Half the length of each side.
    half: DVec2,
}

impl Patch {
    #[inline]
    pub(super) fn new(bounds: &OrientedBox, transform: &DAffine2) -> Self {
        let axes = [bounds.axis, bounds.axis.perp()].map(|axis| transform.matrix2 * axis);
        let lengths = DVec2::new(length(axes[0]), length(axes[1]));
        Self {
            center: transform.transform_point2(bounds.center),
            axes: [axes[0] / lengths.x, axes[1] / lengths.y],
            half: bounds.half * lengths,
        }
    }

    #[inline]
    pub(super) fn from_rect(rect: Rect) -> Self {
        Self { center: rect.center(), axes: DVec2::AXES, half: rect.size() / 2.0 + rect.magnitude() * ROUNDING }
    }

    #[inline]
    pub(super) fn from_point(point: DVec2) -> Self {
        Self { center: point, axes: DVec2::AXES, half: DVec2::ZERO }
    }

    #[inline]
    pub(super) fn size(&self) -> f64 {
        self.half.element_sum()
    }

    /// How far the patch reaches from its centre along a unit vector.
    #[inline]
    fn reach(&self, along: DVec2) -> f64 {
        self.axes[0].dot(along).abs() * self.half.x + self.axes[1].dot(along).abs() * self.half.y
    }

    /// No point of the patch is further than this along a unit vector.
    #[inline]
    pub(super) fn support(&self, along: DVec2) -> f64 {
        self.center.dot(along) + self.reach(along)
    }

    #[inline]
    fn normals(&self, other: &Self) -> [DVec2; 4] {
        [self.axes[0].perp(), self.axes[1].perp(), other.axes[0].perp(), other.axes[1].perp()]
    }

    #[inline]
    fn gap_along(&self, other: &Self, along: DVec2) -> f64 {
        (other.center - self.center).dot(along).abs() - self.reach(along) - other.reach(along)
    }

    /// At most the distance between the two, and 0 or less just where they meet.
    #[inline]
    pub(super) fn gap(&self, other: &Self) -> f64 {
        let [a, b, c, d] = self.normals(other).map(|normal| self.gap_along(other, normal));
        a.max(b).max(c.max(d))
    }

    /// Like [`gap`](Self::gap), but nearer to the true distance when that is large.
    #[inline]
    pub(super) fn far_gap(&self, other: &Self) -> f64 {
        self.gap(other).max(self.gap_along(other, direction(other.center - self.center)))
    }

    /// The first multiple of `by`, from 0 on, that moves this patch within `margin` of `other`; or infinity.
    #[inline]
    pub(super) fn arrival(&self, by: DVec2, other: &Self, margin: f64) -> f64 {
        let (mut enter, mut leave) = (0.0, f64::INFINITY);
        for normal in self.normals(other) {
            let (offset, speed) = ((other.center - self.center).dot(normal), by.dot(normal));
            let reach = self.reach(normal) + other.reach(normal) + margin;
            if speed != 0.0 {
                let (first, second) = ((offset - reach) / speed, (offset + reach) / speed);
                (enter, leave) = (first.min(second).max(enter), first.max(second).min(leave));
            } else if offset.abs() > reach {
                return f64::INFINITY;
            }
        }
        if enter <= leave { enter } else { f64::INFINITY }
    }
}
