//! What a transform does to lengths.

use glam::{DAffine2, DMat2, DVec2};

/// The largest factor by which `transform` stretches any length.
#[inline]
pub fn max_scale(transform: DAffine2) -> f64 {
    let (turning, mirroring) = split(transform.matrix2);
    length(turning) + length(mirroring)
}

/// The smallest and the largest factor by which `matrix` stretches a length.
#[inline]
pub(crate) fn scale_range(matrix: DMat2) -> (f64, f64) {
    let (turning, mirroring) = split(matrix);
    let (turning, mirroring) = (turning.length(), mirroring.length());
    ((turning - mirroring).abs(), turning + mirroring)
}

/// Whether `transform` is finite and leaves an area with some area.
#[inline]
pub fn is_invertible(transform: DAffine2) -> bool {
    /// A determinant this small beside its own terms is what rounding left of zero, as after a skew of 45° both ways.
    const CANCELLED: f64 = 1e-14;
    let DMat2 { x_axis, y_axis } = transform.matrix2;
    let (first, second) = (x_axis.x * y_axis.y, x_axis.y * y_axis.x);
    let determinant = first - second;
    determinant.is_normal() && determinant.abs() > CANCELLED * first.abs() && transform.translation.is_finite()
}

/// The radii, larger first, and the rotation in radians of the ellipse that `matrix` makes of the unit circle.
pub(crate) fn principal_axes(matrix: DMat2) -> (DVec2, f64) {
    let (turning, mirroring) = split(matrix);
    let major = length(turning) + length(mirroring);
    let minor = (matrix.x_axis / major).perp_dot(matrix.y_axis).abs();
    let rotation = if mirroring == DVec2::ZERO { 0.0 } else { (angle_of(turning) + angle_of(mirroring)) / 2.0 };
    (DVec2::new(major, minor), rotation)
}

/// Any matrix is a scaled rotation plus a scaled reflection; these are their first columns.
#[inline]
fn split(DMat2 { x_axis, y_axis }: DMat2) -> (DVec2, DVec2) {
    ((x_axis - y_axis.perp()) / 2.0, (x_axis + y_axis.perp()) / 2.0)
}

/// The length of `vector`, even where its square overflows or underflows.
#[inline]
pub fn length(vector: DVec2) -> f64 {
    let squared = vector.length_squared();
    if squared.is_normal() || vector == DVec2::ZERO { squared.sqrt() } else { libm::hypot(vector.x, vector.y) }
}

/// The unit vector along `vector`, or along x if it has no length.
#[inline]
pub(crate) fn direction(vector: DVec2) -> DVec2 {
    let length = length(vector);
    if length.is_normal() { vector / length } else { DVec2::X }
}

/// The unit vector at `angle`. Like all angles here it comes from `libm`, which has the same bits on every platform.
#[inline]
pub(crate) fn unit_vector(angle: f64) -> DVec2 {
    let (sine, cosine) = libm::sincos(angle);
    DVec2::new(cosine, sine)
}

/// The angle from the x axis to `vector`.
#[inline]
pub(crate) fn angle_of(vector: DVec2) -> f64 {
    libm::atan2(vector.y, vector.x)
}
