//! The compact box that the tree keeps.

use glam::{DVec2, Vec4, Vec4Swizzles};
use silverpoint_geometry::Rect;

/// Coordinates are clamped to this, so that no sum or product of them overflows. Clamping keeps their order, so
/// boxes that meet still do.
const FAR: f64 = 1e18;

/// Two units in the last place of an `f32`: one for the conversion, and one for the addition that pads it.
const RELATIVE_PAD: f32 = 2.0 * f32::EPSILON;

/// Pads a coordinate of 0, and is far enough above the subnormal numbers to keep arithmetic fast.
const LEAST_PAD: f32 = 1e-18;

/// The box that stands for one whose coordinates overflow.
pub(crate) const EVERYWHERE: Rect = Rect { min: DVec2::NEG_INFINITY, max: DVec2::INFINITY };

/// A box in `f32`, relative to the origin of its tree, and never smaller than the box that it stands for.
///
/// It holds the left, the top, and the negated right and bottom, so that one instruction treats all sides alike.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Extent(pub(super) Vec4);

impl Extent {
    /// Meets nothing, and adds nothing to a union.
    pub(super) const EMPTY: Self = Self(Vec4::MAX);

    #[inline(always)]
    pub(crate) fn new(rect: Rect, origin: DVec2) -> Self {
        // Written so that a NaN ends up as far out as possible.
        let clamp = |side: f64| if side > -FAR { if side < FAR { side } else { FAR } } else { -FAR };
        let (min, max) = (rect.min - origin, origin - rect.max);
        let sides = Vec4::from_array([min.x, min.y, max.x, max.y].map(|side| clamp(side) as f32));
        Self(sides - (sides.abs() * RELATIVE_PAD + LEAST_PAD))
    }

    #[inline]
    pub(crate) fn to_rect(self, origin: DVec2) -> Rect {
        if self.0.abs().cmpge(Vec4::splat(0.5 * FAR as f32)).any() {
            return EVERYWHERE;
        }
        Rect { min: origin + self.0.xy().as_dvec2(), max: origin - self.0.zw().as_dvec2() }
    }

    #[inline]
    pub(super) fn union(self, other: Self) -> Self {
        Self(self.0.min(other.0))
    }

    #[inline]
    pub(super) fn contains(self, other: Self) -> bool {
        self.0.cmple(other.0).all()
    }

    #[inline]
    pub(super) fn inflated(self, amount: f32) -> Self {
        Self(self.0 - amount)
    }

    /// The width plus the height.
    #[inline]
    pub(super) fn size(self) -> f32 {
        -((self.0.x + self.0.z) + (self.0.y + self.0.w))
    }

    /// Twice the middle, as a box of no size.
    #[inline]
    pub(super) fn double_center(self) -> Self {
        Self(self.0 - self.0.zwxy())
    }

    #[inline]
    pub(super) fn is_wider_than_high(self) -> bool {
        self.0.x + self.0.z < self.0.y + self.0.w
    }
}
