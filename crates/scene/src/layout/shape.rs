//! The room that a shape and its pen take.

use glam::DVec2;
use silverpoint_geometry::{Rect, StrokeStyle};

use crate::element::Settings;
use crate::value::{Stretch, StrokeUnits};

pub(crate) fn stroke_style(settings: &Settings) -> StrokeStyle {
    let mut style = StrokeStyle::new(settings.stroke_thickness());
    (style.start_cap, style.end_cap, style.dash_cap) = (settings.start_cap(), settings.end_cap(), settings.dash_cap());
    (style.join, style.miter_limit) = (settings.line_join(), settings.miter_limit());
    (style.dashes, style.dash_offset) = (settings.dashes().unwrap_or_default().to_vec(), settings.dash_offset());
    style
}

/// The thickness that layout and stretching leave room for. A pen in host units gets none, so that a zoom moves nothing.
pub(crate) fn room_for_pen(settings: &Settings) -> f64 {
    let takes_room = settings.stroke().is_some() && settings.stroke_units() == StrokeUnits::Local;
    if takes_room { settings.stroke_thickness() } else { 0.0 }
}

/// The size that a line, polyline, polygon or path asks for when it is offered `space`.
pub(crate) fn content_size(settings: &Settings, space: DVec2) -> DVec2 {
    let Some((geometry, bounds)) = settings.geometry.as_ref().and_then(|geometry| Some((geometry, geometry.bounds()?)))
    else {
        return DVec2::ZERO;
    };
    if settings.effective_stretch() != Stretch::None {
        return fit(settings, bounds, space).1;
    }
    let stroke =
        (room_for_pen(settings) > 0.0).then(|| geometry.stroked(&stroke_style(settings).with_dashes([])).bounds());
    stroke.flatten().map_or(bounds, |stroke| stroke.union(bounds)).max.max(DVec2::ZERO)
}

/// The scale that fits `bounds` and the pen into `space`, and the size that they then take.
pub(crate) fn fit(settings: &Settings, bounds: Rect, space: DVec2) -> (DVec2, DVec2) {
    let pen = room_for_pen(settings);
    let scale = settings.effective_stretch().scale(bounds.size(), (space - pen).max(DVec2::ZERO));
    (scale, bounds.size() * scale + pen)
}
