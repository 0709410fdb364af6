//! Where an image element draws its bitmap.

use glam::DVec2;
use silverpoint_geometry::Rect;

use crate::element::Settings;
use crate::value::{Bitmap, Stretch};

/// A bitmap placed in an image's box.
pub(crate) struct Picture<'a> {
    pub(crate) bitmap: &'a Bitmap,
    /// In pixels.
    pub(crate) source: Rect,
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
}

/// The size that an image asks for when it is offered `space`.
pub(crate) fn content_size(settings: &Settings, space: DVec2) -> DVec2 {
    Picture::new(settings, space).map_or(DVec2::ZERO, |picture| picture.drawn.size().min(space))
}
