//! The grips of the handles, and where they go.

use glam::{DAffine2, DVec2};
use silverpoint_geometry::{FillRule, Geometry, Rect};
use silverpoint_scene::{Color, Cursor, Element, SceneError, Visibility};

use super::adorner::Adorner;
use crate::routing::Ui;

/// In host units: half the side of a grip as drawn and as hit, and how far above the frame the one that turns is.
const GRIP_RADIUS: f64 = 4.0;
pub(super) const GRIP_REACH: f64 = 7.0;
const STALK: f64 = 26.0;
/// A side shorter than this many host units has no room for a grip in its middle.
const CROWDED: f64 = 5.0 * GRIP_REACH;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Grip {
    /// On each axis -1 moves the near side, 1 the far side and 0 neither.
    Resize(DVec2),
    Rotate,
    /// A point of a line, or an end of a connector, by its index.
    Point(usize),
}

/// What gets grips.
pub(super) struct Gripped {
    pub(super) frame: Rect,
    /// From the frame and the points. It is not flat.
    pub(super) to_host: DAffine2,
    pub(super) has_box: bool,
    pub(super) can_turn: bool,
    pub(super) points: Vec<DVec2>,
    /// Whether a point has the place that it shares with a grip of the box.
    pub(super) points_come_first: bool,
}

/// From back to front.
fn of_box() -> impl Iterator<Item = Grip> {
    let sides = [(0, -1), (1, 0), (0, 1), (-1, 0), (-1, -1), (1, -1), (-1, 1), (1, 1)];
    [Grip::Rotate].into_iter().chain(sides.map(|(x, y)| Grip::Resize(DVec2::new(x.into(), y.into()))))
}

impl Grip {
    fn element(self, color: Color) -> Element {
        let square = |radius: f64| Rect::default().inflated(radius);
        let rounding = if matches!(self, Self::Resize(_)) { 1.0 } else { GRIP_RADIUS };
        let shape = Element::path(Geometry::rounded_rect(square(GRIP_RADIUS), DVec2::splat(rounding)));
        let look = shape.fill(Color::WHITE).stroke(color).stroke_thickness(1.5).cursor(Cursor::Grab);
        look.hit_shape(Geometry::rect(square(GRIP_REACH))).data(self)
    }
}

pub(super) fn show_grips<S: 'static>(
    ui: &mut Ui<S>,
    adorner: &mut Adorner,
    held: &Gripped,
    color: Color,
) -> Result<(), SceneError> {
    let (frame, to_host) = (held.frame, held.to_host);
    let grips: Vec<_> = of_box().chain((0..held.points.len()).map(Grip::Point)).collect();
    if ui.children(adorner.id()).count() != grips.len() + 1
        && ui.captor().is_none_or(|captor| ui.parent(captor) != Some(adorner.id()))
    {
        adorner.hide(ui)?;
    }
    let lines = || Element::path(Geometry::default()).stroke(color).hit_testable(false);
    let parts = adorner.show(ui, || [lines()].into_iter().chain(grips.iter().map(|grip| grip.element(color))))?;
    let (across, down) = (to_host.matrix2.x_axis, to_host.matrix2.y_axis);
    let top = to_host.transform_point2(point_on(frame, DVec2::NEG_Y));
    let knob = top - down.normalize() * STALK;
    let outline = Geometry::polygon(frame.corners().map(|corner| to_host.transform_point2(corner)));
    let lines = [outline].into_iter().chain(held.can_turn.then(|| Geometry::line(top, knob))).filter(|_| held.has_box);
    ui.edit(parts[0])?.geometry(Geometry::group(lines, FillRule::Nonzero))?;

    let (on_screen, middle) =
        (frame.size() * DVec2::new(across.length(), down.length()), to_host.transform_point2(frame.center()));
    // Round a small item they move out, until they leave all of it to be dragged.
    let clearance = ((CROWDED - on_screen) / 2.0).clamp(DVec2::ZERO, DVec2::splat(GRIP_REACH));
    let outwards = |side: DVec2| across.normalize() * side.x + down.normalize() * side.y;
    let on_box = |side: DVec2| to_host.transform_point2(point_on(frame, side)) + outwards(clearance * side);
    let is_on_box = |point: DVec2| {
        of_box().any(|grip| matches!(grip, Grip::Resize(side) if on_box(side).distance(point) < 2.0 * GRIP_REACH))
    };
    for (&id, grip) in parts[1..].iter().zip(grips) {
        let (place, is_shown) = match grip {
            Grip::Rotate => (knob, held.has_box && held.can_turn),
            Grip::Resize(side) => {
                ui.edit(id)?.rotation_degrees(across.to_angle().to_degrees())?.cursor(resize_cursor(outwards(side)))?;
                (
                    on_box(side),
                    held.has_box && !(side.cmpeq(DVec2::ZERO) & on_screen.cmplt(DVec2::splat(CROWDED))).any(),
                )
            }
            Grip::Point(index) => {
                let point = to_host.transform_point2(held.points[index]);
                let has_room = on_screen.max_element() >= CROWDED && (held.points_come_first || !is_on_box(point));
                (point + (point - middle).normalize_or_zero() * clearance.min_element(), has_room || !held.has_box)
            }
        };
        let visibility = if is_shown || ui.captor() == Some(id) { Visibility::Visible } else { Visibility::Collapsed };
        ui.edit(id)?.position(place)?.visibility(visibility)?;
    }
    Ok(())
}

/// The corner, or the middle of the side, that lies towards `side`.
pub(super) fn point_on(rect: Rect, side: DVec2) -> DVec2 {
    rect.center() + rect.size() / 2.0 * side
}

fn resize_cursor(direction: DVec2) -> Cursor {
    let eighths = (direction.to_angle().to_degrees() / 45.0).round() as i32;
    [Cursor::ResizeHorizontal, Cursor::ResizeFalling, Cursor::ResizeVertical, Cursor::ResizeRising]
        [eighths.rem_euclid(4) as usize]
}
