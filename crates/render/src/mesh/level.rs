//! The scale steps that meshes are made for.

use glam::{DMat2, DVec2};
use silverpoint_geometry::Geometry;

/// How far a space may zoom in or out before its items are placed again.
pub(crate) const MAX_ZOOM_DELTA: f64 = 1.19;
/// A mesh is made for the step below its scale, and kept until a little past the next, an octave up, so that an element
/// that pulses does not change meshes all the time.
const MAX_RESIDUAL_SCALE: f64 = 2.3;
/// What rounding may take from a scale of exactly one.
const UNIT_SCALE_ERROR: f64 = 1e-6;
/// Geometries change meshes at this many different points of an octave, so that a zoom remakes only some in one frame.
const PHASES: i32 = 4;
/// Shears are told apart to one part in this many.
const SHEAR_STEPS: f64 = 4.0;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Zoom {
    In,
    Out,
}

/// The scales and the shear of a transform, roughly, without its rotation.
///
/// What is left of the transform after these keeps the axes nearly square and scales each by one to two, so a square
/// of the mesh stands in well for a pixel.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Level {
    /// The scales, in [`PHASES`] to an octave.
    exponents: [i32; 2],
    shear: i32,
}

impl Level {
    pub(crate) fn of(to_pixels: DMat2, phase: i32) -> Self {
        let width = to_pixels.x_axis.length();
        let scales = [width, to_pixels.determinant().abs() / width];
        let octave =
            |scale: f64| ((scale * (1.0 + UNIT_SCALE_ERROR)).log2() - f64::from(phase) / f64::from(PHASES)).floor();
        let exponents = scales.map(|scale| i32::from(octave(scale) as i16) * PHASES + phase);
        let [x, y] = exponents.map(scale_of);
        let shear = to_pixels.x_axis.dot(to_pixels.y_axis) / (width * width) * x / y;
        Self { exponents, shear: (shear * SHEAR_STEPS).round() as i32 }
    }

    /// The one that follows it in an even zoom.
    pub(super) fn next(self, zoom: Zoom) -> Self {
        let octave = if zoom == Zoom::In { PHASES } else { -PHASES };
        Self { exponents: self.exponents.map(|exponent| exponent + octave), ..self }
    }

    /// Follows from the geometry's size, so that it is the same in every run. Plain boxes, which are quickly meshed,
    /// keep to powers of two, and so does a geometry whose size is changing.
    pub(crate) fn phase_of(geometry: &Geometry) -> i32 {
        if !geometry.is_curved() && geometry.segment_count() <= 8 || geometry.lineage().is_some() {
            return 0;
        }
        let size = geometry.outer_bounds().unwrap_or_default().size().element_sum() as f32;
        (size.to_bits().wrapping_mul(0x9E37_79B9) / (u32::MAX / PHASES as u32 + 1)) as i32
    }

    /// From a geometry's coordinates to the mesh's.
    pub(crate) fn matrix(self) -> DMat2 {
        let [x, y] = self.exponents.map(scale_of);
        DMat2::from_cols(DVec2::new(x, 0.0), DVec2::new(f64::from(self.shear) / SHEAR_STEPS * y, y))
    }

    /// Whether a mesh is right to be drawn with this matrix from its own coordinates to pixels.
    #[inline]
    pub(crate) fn suits(mesh_to_pixels: DMat2) -> bool {
        let DMat2 { x_axis, y_axis } = mesh_to_pixels;
        let (across, down) = (x_axis.length_squared(), y_axis.length_squared());
        across.min(down) >= 1.0 - 4.0 * UNIT_SCALE_ERROR
            && across.max(down) <= MAX_RESIDUAL_SCALE * MAX_RESIDUAL_SCALE
            && x_axis.dot(y_axis).abs() <= across * 0.6 / SHEAR_STEPS
    }
}

fn scale_of(exponent: i32) -> f64 {
    (f64::from(exponent) / f64::from(PHASES)).exp2()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_level_of_a_transform_suits_it_at_any_rotation() {
        let mut random = fastrand::Rng::with_seed(2);
        for phase in (0..PHASES).cycle().take(2000) {
            let mut any = || (random.f64() - 0.5) * 10f64.powf(random.f64() * 4.0 - 2.0);
            let matrix = DMat2::from_cols_array(&[any(), any(), any(), any()]);
            let residue = DMat2::from_angle(any()) * matrix * Level::of(matrix, phase).matrix().inverse();
            assert!(Level::suits(residue), "{matrix} leaves {residue}");
        }
    }
}
