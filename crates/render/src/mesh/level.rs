//! The scale steps that meshes are made for.

use glam::{DMat2, DVec2};

/// How far a space may zoom in or out before its items are placed again.
pub(crate) const DRIFT: f64 = 1.19;
/// A mesh is made for the power of two below its scale, and kept until a little past the next, so that an element
/// that pulses does not change meshes all the time.
const LARGEST_RESIDUE: f64 = 2.3;
/// What rounding may take from a scale of exactly one.
const ROUNDING: f64 = 1e-6;
/// Shears are told apart to one part in this many.
const SHEAR_STEPS: f64 = 4.0;

/// The scales and the shear of a transform, roughly, without its rotation.
///
/// What is left of the transform after these keeps the axes nearly square and scales each by one to two, so a square
/// of the mesh stands in well for a pixel.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Level {
    exponents: [i16; 2],
    shear: i32,
}

impl Level {
    pub(crate) fn of(to_pixels: DMat2) -> Self {
        let width = to_pixels.x_axis.length();
        let scales = [width, to_pixels.determinant().abs() / width];
        let exponents = scales.map(|scale| (scale * (1.0 + ROUNDING)).log2().floor() as i16);
        let [x, y] = exponents.map(|exponent| f64::from(exponent).exp2());
        let shear = to_pixels.x_axis.dot(to_pixels.y_axis) / (width * width) * x / y;
        Self { exponents, shear: (shear * SHEAR_STEPS).round() as i32 }
    }

    /// From a geometry's coordinates to the mesh's.
    pub(crate) fn matrix(self) -> DMat2 {
        let [x, y] = self.exponents.map(|exponent| f64::from(exponent).exp2());
        DMat2::from_cols(DVec2::new(x, 0.0), DVec2::new(f64::from(self.shear) / SHEAR_STEPS * y, y))
    }

    /// Whether a mesh is right to be drawn with this matrix from its own coordinates to pixels.
    #[inline]
    pub(crate) fn suits(mesh_to_pixels: DMat2) -> bool {
        let DMat2 { x_axis, y_axis } = mesh_to_pixels;
        let (across, down) = (x_axis.length_squared(), y_axis.length_squared());
        across.min(down) >= 1.0 - 4.0 * ROUNDING
            && across.max(down) <= LARGEST_RESIDUE * LARGEST_RESIDUE
            && x_axis.dot(y_axis).abs() <= across * 0.6 / SHEAR_STEPS
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_level_of_a_transform_suits_it_at_any_rotation() {
        let mut random = fastrand::Rng::with_seed(2);
        for _ in 0..2000 {
            let mut any = || (random.f64() - 0.5) * 10f64.powf(random.f64() * 4.0 - 2.0);
            let matrix = DMat2::from_cols_array(&[any(), any(), any(), any()]);
            let residue = DMat2::from_angle(any()) * matrix * Level::of(matrix).matrix().inverse();
            assert!(Level::suits(residue), "{matrix} leaves {residue}");
        }
    }
}
