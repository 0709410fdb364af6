//! The outline of a shape or a border, from its properties and its size.

use glam::{DAffine2, DVec2};
use silverpoint_geometry::{Geometry, Primitive, Rect};

use super::SharedGeometry;
use crate::element::Settings;
use crate::layout::shape::{fit, room_for_pen};
use crate::value::{Kind, Stretch};

/// A geometry stretched into the space that layout chose, or for `None`, as in a canvas.
pub(crate) fn stretched(
    settings: &Settings,
    geometry: &Geometry,
    fit_space: Option<DVec2>,
    shared: &SharedGeometry,
) -> Geometry {
    let stretch = settings.effective_stretch();
    let Some(bounds) = (stretch != Stretch::None).then(|| geometry.bounds()).flatten() else { return geometry.clone() };
    let space = fit_space.unwrap_or_else(|| settings.limit(DVec2::INFINITY));
    let (scale, size) = fit(settings, bounds, space);
    let mut corner = DVec2::splat(room_for_pen(settings) / 2.0);
    if fit_space.is_none() && stretch == Stretch::Uniform && bounds.size().min_element() > 0.0 {
        let is_set = [settings.width().is_some(), settings.height().is_some()];
        corner += DVec2::select(is_set.into(), (space - size) / 2.0, DVec2::ZERO);
    }
    shared.transformed(geometry, DAffine2::from_scale_angle_translation(scale, 0.0, corner - bounds.min * scale))
}

/// The rectangle of an imported picture, where it lies, with the width and the height that it has been given.
pub(crate) fn resized_artwork(settings: &Settings, shared: &SharedGeometry) -> Option<Geometry> {
    let geometry = settings.artwork().and(settings.geometry.as_ref()).filter(|_| settings.stretch().is_none())?;
    let Some(Primitive::Rect { rect, radii }) = geometry.primitive() else { return None };
    let size = settings.limit(rect.size());
    Some(if size == rect.size() {
        geometry.clone()
    } else {
        shared.rounded(Rect::from_corners(rect.min, rect.min + size), [radii; 4])
    })
}

/// The figure of a rectangle or an ellipse.
pub(crate) enum Boxed {
    /// The line that the pen follows and the fill reaches.
    Outline(Geometry),
    /// The pen is so thick that it covers all of this.
    AllStroke(Geometry),
}

pub(crate) fn boxed(settings: &Settings, size: DVec2, shared: &SharedGeometry) -> Option<Boxed> {
    let stretched = match settings.effective_stretch() {
        _ if size.min_element() <= 0.0 => return None,
        Stretch::None => return None,
        Stretch::Fill => size,
        Stretch::Uniform => DVec2::splat(size.min_element()),
        Stretch::UniformToFill => DVec2::splat(size.max_element()),
    };
    let (whole, half_pen, radii) =
        (Rect::from_size(stretched), room_for_pen(settings) / 2.0, settings.corner_radius().corners());
    let figure =
        |rect, radii| if settings.kind == Kind::Ellipse { shared.ellipse(rect) } else { shared.rounded(rect, radii) };
    Some(if 2.0 * half_pen >= stretched.min_element() {
        Boxed::AllStroke(figure(whole, radii.map(|radii| grown(radii, half_pen))))
    } else {
        Boxed::Outline(figure(whole.inflated(-half_pen), radii))
    })
}

/// A square corner stays square.
fn grown(radii: DVec2, by: f64) -> DVec2 {
    if radii.min_element() > 0.0 { radii + by } else { DVec2::ZERO }
}

/// What is inside a border's frame, and the frame.
pub(crate) fn border(
    settings: &Settings,
    size: DVec2,
    shared: &SharedGeometry,
) -> (Option<Geometry>, Option<Geometry>) {
    let sides = settings.border_thickness();
    let (radii, half_sides) = (settings.corner_radius().corners(), half_sides(settings));
    let inner_size = size - sides.total();
    let inner = (inner_size.min_element() > 0.0).then(|| {
        let rect = Rect::from_corners(sides.top_left(), sides.top_left() + inner_size);
        shared.rounded(rect, std::array::from_fn(|corner| radii[corner] - half_sides[corner]))
    });
    let has_frame = settings.stroke().is_some() && sides.total().max_element() > 0.0 && size.min_element() > 0.0;
    let frame = has_frame.then(|| {
        let outer = border_outside(settings, size, shared);
        inner.as_ref().map_or_else(|| outer.clone(), |inner| shared.ring(&outer, inner))
    });
    (inner, frame)
}

/// A border's inside and frame together.
pub(crate) fn border_outside(settings: &Settings, size: DVec2, shared: &SharedGeometry) -> Geometry {
    let (radii, half_sides) = (settings.corner_radius().corners(), half_sides(settings));
    shared.rounded(Rect::from_size(size), std::array::from_fn(|corner| grown(radii[corner], half_sides[corner])))
}

/// Half of the thicker side at each corner of a border.
fn half_sides(settings: &Settings) -> [f64; 4] {
    let [left, top, right, bottom] = settings.border_thickness().sides();
    [left.max(top), top.max(right), right.max(bottom), bottom.max(left)].map(|side| side / 2.0)
}
