//! An element's box and its transform, from its properties and what layout found.

use glam::{DAffine2, DMat2, DVec2};
use silverpoint_geometry::Rect;

use super::{Placed, picture};
use crate::element::Settings;
use crate::value::{Kind, rotation};

/// An axis that leans by less than this share is upright but for rounding.
const SLANT: f64 = 1e-9;

pub(crate) fn layout_box(settings: &Settings, placed: Option<&Placed>) -> Rect {
    Rect::from_size(placed.map_or_else(|| size_in_canvas(settings), |placed| placed.size))
}

fn size_in_canvas(settings: &Settings) -> DVec2 {
    match settings.kind {
        Kind::Image => settings.limit(picture::content_size(settings, settings.limit(DVec2::INFINITY))),
        _ => settings.limit(DVec2::ZERO),
    }
}

pub(crate) fn actual_size(settings: &Settings, placed: Option<&Placed>) -> DVec2 {
    match placed {
        Some(placed) if settings.kind == Kind::TextBlock => placed.content,
        Some(placed) => placed.size,
        None => size_in_canvas(settings),
    }
}

#[inline(always)]
pub(crate) fn local_to_parent(settings: &Settings, placed: Option<&Placed>) -> DAffine2 {
    let turn = rotation(settings.rotation_degrees);
    let linear = DMat2::from_cols(turn.x_axis * settings.scale.x, turn.y_axis * settings.scale.y);
    // Joining the two ways number by number keeps the first in registers.
    let [xx, xy, yx, yy, x, y] = match placed.is_none() && settings.has_plain_place {
        true => DAffine2::from_mat2_translation(linear, settings.position).to_cols_array(),
        false => with_layout_and_pivot(settings, placed, DAffine2::from_mat2(linear)).to_cols_array(),
    };
    DAffine2::from_cols_array(&[xx, xy, yx, yy, x, y])
}

#[inline(never)]
fn with_layout_and_pivot(settings: &Settings, placed: Option<&Placed>, mut matrix: DAffine2) -> DAffine2 {
    if let Some(pivot) = settings.pivot() {
        matrix.translation = pivot - matrix.matrix2 * pivot;
    }
    if let Some(transform) = settings.transform() {
        matrix *= transform.matrix();
    }
    if settings.transform_origin() != DVec2::ZERO && settings.pivot().is_none() {
        let pivot = settings.transform_origin() * actual_size(settings, placed);
        matrix.translation += pivot - matrix.matrix2 * pivot;
    }
    if let Some(turn) = settings.layout_transform().map(|turn| DAffine2::from_mat2(turn.matrix().matrix2)) {
        matrix = DAffine2::from_translation(-layout_box(settings, placed).transformed(turn).min) * turn * matrix;
    }
    let (offset, scale) = layout_offset_and_scale(settings, placed);
    matrix.translation += offset;
    DAffine2::from_scale(scale) * matrix
}

pub(crate) fn layout_offset_and_scale(settings: &Settings, placed: Option<&Placed>) -> (DVec2, DVec2) {
    match placed {
        None => (settings.position + settings.margin().top_left(), DVec2::ONE),
        Some(placed) if placed.is_in_canvas => (settings.position + placed.offset, DVec2::ONE),
        Some(placed) => (placed.offset, placed.scale),
    }
}

/// The room that a box of `size` takes under the element's layout transform.
#[inline]
pub(super) fn size_after_turn(settings: &Settings, size: DVec2) -> DVec2 {
    settings.layout_transform().map_or(size, |turn| turn.matrix().matrix2.abs() * size)
}

/// The box that fills `room` under the element's layout transform; without bounds if that leaves it at a slant.
#[inline]
pub(super) fn room_before_turn(settings: &Settings, room: DVec2) -> DVec2 {
    let Some(turn) = settings.layout_transform() else { return room };
    let DMat2 { x_axis, y_axis } = turn.matrix().matrix2.abs();
    let along = |axis: DVec2| match (axis.x > axis.y * SLANT, axis.y > axis.x * SLANT) {
        (true, false) => room.x / axis.x,
        (false, true) => room.y / axis.y,
        _ => f64::INFINITY,
    };
    DVec2::new(along(x_axis), along(y_axis))
}

/// What two cuts leave together: a rectangle without area if they are apart.
pub(crate) fn cut_both(first: Rect, second: Rect) -> Rect {
    first.intersection(second).unwrap_or(Rect::from_size(DVec2::ZERO))
}
