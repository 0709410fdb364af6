//! Boxes to cull by: small, never too small, and free of special cases for nothing and everything.

use glam::{DAffine2, DVec2, DVec4, Vec2, Vec4, Vec4Swizzles};
use silverpoint_geometry::Rect;
use silverpoint_geometry::backend::is_invertible;

/// The box of nothing: it meets no box, and adds nothing to a union.
pub(crate) const EMPTY: Rect = Rect { min: DVec2::INFINITY, max: DVec2::NEG_INFINITY };
/// Stands for a box that overflows, which may still reach into view.
const EVERYWHERE: Rect = Rect { min: DVec2::MIN, max: DVec2::MAX };

#[inline]
pub(crate) fn is_empty(rect: Rect) -> bool {
    rect.min.x > rect.max.x
}

/// A box round `rect` after `transform`; empty if that flattens it.
#[inline(always)]
pub(crate) fn transformed(rect: Rect, transform: DAffine2) -> Rect {
    if is_empty(rect) || !is_invertible(transform) {
        return EMPTY;
    }
    // Not `Rect::transformed`, whose comparisons are branches that a turning element makes unpredictable.
    let (centre, reach) = (transform.transform_point2(rect.center()), transform.matrix2.abs() * (rect.size() / 2.0));
    let bounds = Rect { min: centre - reach, max: centre + reach };
    if bounds.is_finite() { bounds } else { EVERYWHERE }
}

pub(crate) fn whole_pixels(rect: Rect) -> Rect {
    Rect { min: rect.min.floor(), max: rect.max.ceil() }
}

pub(crate) fn translated(rect: Rect, by: DVec2) -> Rect {
    Rect { min: rect.min + by, max: rect.max + by }
}

/// A box in `f32`, rounded outwards. It holds its least corner and its greatest negated, so that a union is one `min`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Bounds(Vec4);

impl Default for Bounds {
    fn default() -> Self {
        Self::EMPTY
    }
}

impl Bounds {
    pub(crate) const EMPTY: Self = Self(Vec4::INFINITY);

    #[inline(always)]
    pub(crate) fn around(rect: Rect) -> Self {
        if is_empty(rect) {
            return Self::EMPTY;
        }
        let sides = DVec4::new(rect.min.x, rect.min.y, -rect.max.x, -rect.max.y).as_vec4().min(Vec4::MAX);
        Self(sides - (sides.abs() * f32::EPSILON + f32::MIN_POSITIVE))
    }

    #[inline]
    pub(crate) fn rect(self) -> Rect {
        Rect { min: self.0.xy().as_dvec2(), max: -self.0.zw().as_dvec2() }
    }

    #[inline]
    pub(crate) fn is_empty(self) -> bool {
        self.0.x == f32::INFINITY
    }

    #[inline]
    pub(crate) fn union(self, other: Self) -> Self {
        Self(self.0.min(other.0))
    }

    #[inline]
    pub(crate) fn intersects(self, other: Self) -> bool {
        self.0.cmplt(-other.0.zwxy()).all()
    }

    #[inline]
    pub(crate) fn contains(self, other: Self) -> bool {
        self.0.cmple(other.0).all()
    }

    /// Twice its centre.
    #[inline]
    pub(super) fn doubled_centre(self) -> Vec2 {
        self.0.xy() - self.0.zw()
    }
}
