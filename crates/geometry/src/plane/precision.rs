//! How far coordinates can be trusted.

use glam::DVec2;

use super::rect::Rect;

/// The largest coordinate of a ring, chosen so that the product of three does not overflow.
pub(crate) const MAX_COORDINATE: f64 = 1e100;

/// The error of a computed coordinate, as a share of its magnitude: sixteen roundings.
pub(crate) const COORDINATE_ERROR: f64 = 16.0 * f64::EPSILON;

#[inline]
pub(crate) fn clamp_point(point: DVec2) -> DVec2 {
    // This also turns the NaN of an overflow into a number.
    let point = DVec2::select(point.cmpgt(DVec2::splat(-MAX_COORDINATE)), point, DVec2::splat(-MAX_COORDINATE));
    DVec2::select(point.cmplt(DVec2::splat(MAX_COORDINATE)), point, DVec2::splat(MAX_COORDINATE))
}

#[inline]
pub(crate) fn clamp_box(rect: Rect) -> Rect {
    Rect { min: clamp_point(rect.min), max: clamp_point(rect.max) }
}

/// The exponent of the largest power of two that is at most `tolerance`.
#[inline]
pub fn tolerance_step(tolerance: f64) -> i32 {
    const BIAS: i32 = f64::MAX_EXP - 1;
    let exponent = (tolerance.abs().to_bits() >> (f64::MANTISSA_DIGITS - 1)) as i32;
    (exponent - BIAS).clamp(1 - BIAS, BIAS)
}
