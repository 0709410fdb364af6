//! Where an image element draws its bitmap.

use glam::{DAffine2, DVec2};
use silverpoint_geometry::{Geometry, Rect};

use crate::settings::Settings;
use crate::shared_geometry::SharedGeometry;
use crate::{Bitmap, Stretch, TileBrush};

/// A bitmap placed in an image's box.
pub(crate) struct Picture<'a> {
    bitmap: &'a Bitmap,
    /// In pixels.
    source: Rect,
    /// In local coordinates; it may stick out of the box.
    pub(crate) drawn: Rect,
}

impl<'a> Picture<'a> {
    pub(crate) fn new(settings: &'a Settings, size: DVec2) -> Option<Self> {
        let bitmap = settings.bitmap()?;
        let whole = Rect::from_size(bitmap.size());
        let source = settings
            .source_rect()
            .unwrap_or(whole)
            .intersection(whole)
            .filter(|rect| rect.size().min_element() > 0.0)?;
        let stretch = settings.effective_stretch();
        let fitted = source.size() * stretch.scale(source.size(), size);
        let is_centred = stretch == Stretch::Uniform && size.is_finite();
        let corner = if is_centred { (size - fitted) / 2.0 } else { DVec2::ZERO };
        Some(Self { bitmap, source, drawn: Rect::from_corners(corner, corner + fitted) })
    }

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

/// The size that an image asks for when it is offered `space`.
pub(crate) fn content_size(settings: &Settings, space: DVec2) -> DVec2 {
    Picture::new(settings, space).map_or(DVec2::ZERO, |picture| picture.drawn.size().min(space))
}
