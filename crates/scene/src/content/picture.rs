//! What an image element paints, and the part of it that is opaque.

use glam::DAffine2;
use silverpoint_geometry::Geometry;

use super::SharedGeometry;
use crate::element::Settings;
use crate::layout::Picture;
use crate::value::TileBrush;

impl Picture<'_> {
    /// The brush that paints it over `drawn`.
    pub(crate) fn brush(&self, settings: &Settings) -> TileBrush {
        TileBrush {
            source_rect: Some(self.source),
            sampling: settings.sampling(),
            ..TileBrush::new(self.bitmap.clone())
        }
    }

    /// The outline of the pixels whose alpha is at least `threshold`, in local coordinates.
    pub(crate) fn opaque_part(&self, threshold: u8, shared: &SharedGeometry) -> Geometry {
        let (min, max) = (self.source.min.round(), self.source.max.round());
        let scale = self.drawn.size() / self.source.size();
        let to_local =
            DAffine2::from_scale_angle_translation(scale, 0.0, self.drawn.min + (min - self.source.min) * scale);
        shared.transformed(&self.bitmap.opaque_outline(min.as_uvec2(), max.as_uvec2(), threshold), to_local)
    }
}
