//! A node's box as it lies in the host: a parallelogram.

use glam::{DAffine2, DMat2, DVec2};

use crate::plane::edge::Edge;
use crate::plane::oriented::OrientedBox;
use crate::plane::precision::COORDINATE_ERROR;
use crate::plane::rect::Rect;
use crate::plane::transform::{direction, length};

#[derive(Clone, Copy)]
pub(crate) struct Patch {
    pub(crate) center: DVec2,
    /// Unit vectors along the sides.
    axes: [DVec2; 2],
    /// Half the length of each side.
    half: DVec2,
}

impl Patch {
    #[inline]
    pub(crate) fn new(bounds: &OrientedBox, transform: &DAffine2) -> Self {
        if transform.matrix2 == DMat2::IDENTITY {
            let center = bounds.center + transform.translation;
            return Self { center, axes: [bounds.axis, bounds.axis.perp()], half: bounds.half };
        }
        let axes = [transform.matrix2 * bounds.axis, transform.matrix2 * bounds.axis.perp()];
        let lengths = DVec2::new(length(axes[0]), length(axes[1]));
        Self {
            center: transform.transform_point2(bounds.center),
            axes: [axes[0] / lengths.x, axes[1] / lengths.y],
            half: bounds.half * lengths,
        }
    }

    #[inline]
    pub(crate) fn from_rect(rect: Rect) -> Self {
        Self { center: rect.center(), axes: DVec2::AXES, half: rect.size() / 2.0 + rect.magnitude() * COORDINATE_ERROR }
    }

    #[inline]
    pub(crate) fn from_point(point: DVec2) -> Self {
        Self { center: point, axes: DVec2::AXES, half: DVec2::ZERO }
    }

    #[inline]
    pub(crate) fn from_edge(edge: &Edge) -> Self {
        Self::new(&OrientedBox::along(edge.start, edge.end, direction(edge.vector())), &DAffine2::IDENTITY)
    }

    /// The upright box round it.
    pub(crate) fn to_rect(self) -> Rect {
        let half = DVec2::new(self.reach(DVec2::X), self.reach(DVec2::Y));
        Rect { min: self.center - half, max: self.center + half }
    }

    #[inline]
    pub(crate) fn size(&self) -> f64 {
        self.half.element_sum()
    }

    /// How far the patch reaches from its centre along a unit vector.
    #[inline]
    pub(crate) fn reach(&self, along: DVec2) -> f64 {
        self.axes[0].dot(along).abs() * self.half.x + self.axes[1].dot(along).abs() * self.half.y
    }

    /// A unit normal of its longer side.
    #[inline]
    pub(crate) fn long_normal(&self) -> DVec2 {
        self.axes[usize::from(self.half.y > self.half.x)].perp()
    }

    /// No point of the patch is further than this along a unit vector.
    #[inline]
    pub(crate) fn support(&self, along: DVec2) -> f64 {
        self.center.dot(along) + self.reach(along)
    }

    /// At most the distance between the two, and 0 or less just where they meet.
    #[inline]
    pub(crate) fn gap(&self, other: &Self) -> f64 {
        // Along a patch's own normal only its other side has any reach.
        let own = |this: &Self, other: &Self, side: usize| {
            let normal = this.axes[side].perp();
            let reach = this.axes[1 - side].dot(normal).abs() * this.half[1 - side];
            (other.center - this.center).dot(normal).abs() - reach - other.reach(normal)
        };
        own(self, other, 0).max(own(self, other, 1)).max(own(other, self, 0).max(own(other, self, 1)))
    }

    /// Like [`gap`](Self::gap), but nearer to the true distance when that is large.
    #[inline]
    pub(crate) fn far_gap(&self, other: &Self) -> f64 {
        let (offset, along) = (other.center - self.center, direction(other.center - self.center));
        self.gap(other).max(offset.dot(along) - self.reach(along) - other.reach(along))
    }

    /// The first multiple of `by`, from 0 on, that moves this patch within `margin` of `other`; or infinity.
    #[inline]
    pub(crate) fn arrival(&self, by: DVec2, other: &Self, margin: f64) -> f64 {
        let (mut enter, mut leave) = (0.0, f64::INFINITY);
        // The long sides first, as they part the most. Along a patch's own normal only its other side has any reach.
        for (owner, far, side) in [(self, other, 0), (other, self, 0), (self, other, 1), (other, self, 1)] {
            let normal = owner.axes[side].perp();
            let (offset, speed) = ((other.center - self.center).dot(normal), by.dot(normal));
            let reach = owner.axes[1 - side].dot(normal).abs() * owner.half[1 - side] + far.reach(normal) + margin;
            if speed != 0.0 {
                let ahead = reach.copysign(speed);
                let (first, last) = ((offset - ahead) / speed, (offset + ahead) / speed);
                (enter, leave) = (if first > enter { first } else { enter }, if last < leave { last } else { leave });
                if enter > leave {
                    return f64::INFINITY;
                }
            } else if offset.abs() > reach {
                return f64::INFINITY;
            }
        }
        enter
    }
}
