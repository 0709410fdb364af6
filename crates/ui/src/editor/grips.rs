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
}

/// From back to front.
fn grips() -> impl Iterator<Item = Grip> {
    let sides = [(0, -1), (1, 0), (0, 1), (-1, 0), (-1, -1), (1, -1), (-1, 1), (1, 1)];
    [Grip::Rotate].into_iter().chain(sides.map(|(x, y)| Grip::Resize(DVec2::new(x.into(), y.into()))))
}

impl Grip {
    fn element(self, color: Color) -> Element {
        let square = |radius: f64| Rect::default().inflated(radius);
        let rounding = if self == Self::Rotate { GRIP_RADIUS } else { 1.0 };
        let shape = Element::path(Geometry::rounded_rect(square(GRIP_RADIUS), DVec2::splat(rounding)));
        let look = shape.fill(Color::WHITE).stroke(color).stroke_thickness(1.5).cursor(Cursor::Grab);
        look.hit_shape(Geometry::rect(square(GRIP_REACH))).data(self)
    }
}

/// Puts the grips around a box whose transform is not flat.
pub(super) fn show_grips<S: 'static>(
    ui: &mut Ui<S>,
    adorner: &mut Adorner,
    frame: Rect,
    to_host: DAffine2,
    color: Color,
) -> Result<(), SceneError> {
    let lines = || Element::path(Geometry::default()).stroke(color).hit_testable(false);
    let parts = adorner.show(ui, || [lines()].into_iter().chain(grips().map(|grip| grip.element(color))))?;

    let (across, down) = (to_host.matrix2.x_axis, to_host.matrix2.y_axis);
    let top = to_host.transform_point2(point_on(frame, DVec2::NEG_Y));
    let knob = top - down.normalize() * STALK;
    let outline = Geometry::polygon(frame.corners().map(|corner| to_host.transform_point2(corner)));
    ui.edit(parts[0])?.geometry(Geometry::group([outline, Geometry::line(top, knob)], FillRule::Nonzero))?;

    let on_screen = frame.size() * DVec2::new(across.length(), down.length());
    for (&id, grip) in parts[1..].iter().zip(grips()) {
        let Grip::Resize(side) = grip else {
            ui.edit(id)?.position(knob)?;
            continue;
        };
        let is_crowded = (side.cmpeq(DVec2::ZERO) & on_screen.cmplt(DVec2::splat(CROWDED))).any();
        let visibility =
            if is_crowded && ui.captor() != Some(id) { Visibility::Collapsed } else { Visibility::Visible };
        let outwards = across.normalize() * side.x + down.normalize() * side.y;
        // Round a small item they move out, until they leave all of it to be dragged.
        let clearance = ((CROWDED - on_screen) / 2.0).clamp(DVec2::ZERO, DVec2::splat(GRIP_REACH)) * side;
        let clearance = across.normalize() * clearance.x + down.normalize() * clearance.y;
        let grip = ui
            .edit(id)?
            .position(to_host.transform_point2(point_on(frame, side)) + clearance)?
            .visibility(visibility)?;
        grip.rotation_degrees(across.to_angle().to_degrees())?.cursor(resize_cursor(outwards))?;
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
