//! What pulling a grip does to its element.

use glam::{BVec2, DAffine2, DVec2};
use silverpoint_geometry::{Geometry, Rect};
use silverpoint_scene::{ElementRef, Kind, Scene, SceneError, Stretch, StrokeUnits, backend};

use super::Snapping;
use super::frame::fills_its_box;
use super::gesture::Gesture;
use super::grips::{GRIP_REACH, Grip, point_on};
use super::pose::{Pose, pin, transform_content};
use crate::input::Modifiers;
use crate::routing::Ui;

/// An axis whose slope is less than this is upright, and only rounding says otherwise.
const UPRIGHT: f64 = 1e-9;
/// A line that is pulled smaller than its pen keeps this share of its size, so that it can be pulled out again.
const LEAST_SHARE: f64 = 0.01;

/// A grip that is held, and its element as it was.
#[derive(Clone, Debug)]
pub(super) struct Hold {
    /// In the coordinates of the element's parent.
    pub(super) gesture: Gesture,
    pub(super) grip: Grip,
    pub(super) pose: Pose,
    pub(super) frame: Rect,
}

/// A hold while its element is as it was.
struct Pull<'a> {
    pose: &'a Pose,
    /// Where the grip was taken, in the coordinates of the element's parent.
    anchor: DVec2,
    frame: Rect,
}

impl Hold {
    /// Brings the grip to `pointer`. Shift turns in steps of `angle_step`.
    pub(super) fn pull<S: 'static>(
        &mut self,
        ui: &mut Ui<S>,
        pointer: DVec2,
        angle_step: f64,
        snapping: Option<&mut Snapping>,
    ) -> Result<(), SceneError> {
        let step = ui.modifiers().contains(Modifiers::SHIFT).then_some(angle_step);
        self.pose.redo(ui, |ui, pose| {
            let pull = Pull { pose, anchor: self.gesture.anchor, frame: self.frame };
            match self.grip {
                Grip::Rotate => pull.turn(ui, pointer, step),
                Grip::Resize(side) => pull.resize(ui, pointer, side, snapping),
            }
        })
    }
}

impl Pull<'_> {
    fn turn(&self, scene: &mut Scene, pointer: DVec2, step: Option<f64>) -> Result<(), SceneError> {
        let (id, middle) = (self.pose.id, self.pose.to_parent.transform_point2(self.frame.center()));
        let turned = (pointer - middle).to_angle() - (self.anchor - middle).to_angle();
        let degrees = scene.element(id)?.rotation_degrees() + turned.to_degrees();
        let degrees = step.map_or(degrees, |step| (degrees / step).round() * step);
        scene.edit(id)?.rotation_degrees(degrees.rem_euclid(360.0))?;
        pin(scene, id, self.frame.center(), middle)
    }

    fn resize<S: 'static>(
        &self,
        ui: &mut Ui<S>,
        pointer: DVec2,
        side: DVec2,
        snapping: Option<&mut Snapping>,
    ) -> Result<(), SceneError> {
        let (id, old) = (self.pose.id, self.frame.size());
        let Some(from_parent) = backend::invert(self.pose.to_parent) else { return Ok(()) };
        let mut pulled = from_parent.transform_vector2(pointer - self.anchor);
        let keeps_shape = ui.modifiers().contains(Modifiers::SHIFT);
        match snapping {
            Some(snapping) if keeps_shape => snapping.hide_guides(ui)?,
            Some(snapping) => pulled += self.snap(ui, snapping, side, pulled)?,
            None => {}
        }

        let element = ui.element(id)?;
        let is_sized = fills_its_box(element) && element.kind() != Kind::Canvas;
        let own_least = DVec2::new(element.min_width(), element.min_height());
        let own_most =
            DVec2::from([element.max_width(), element.max_height()].map(|most| most.unwrap_or(f64::INFINITY)));
        let (own_least, most) = if is_sized { (own_least, own_most) } else { (DVec2::ZERO, DVec2::INFINITY) };
        // It is never turned inside out, or made so small that its grips cover each other.
        let to_host = ui.local_to_host(id)?.matrix2;
        let least = (GRIP_REACH / DVec2::new(to_host.x_axis.length(), to_host.y_axis.length())).min(old).max(own_least);

        // A line has no extent to scale across it.
        let share = |size: DVec2, without_extent| {
            DVec2::select(old.cmpgt(DVec2::ZERO), size / old, DVec2::splat(without_extent))
        };
        let mut factor = share(old + pulled * side, 1.0);
        if keeps_shape {
            let wanted = DVec2::select(side.cmpne(DVec2::ZERO), factor, DVec2::NEG_INFINITY).max_element();
            factor =
                DVec2::splat(wanted.min(share(most, f64::INFINITY).min_element()).max(share(least, 0.0).max_element()));
        } else {
            factor = factor.min(share(most, 1.0)).max(share(least, 1.0));
        }

        let still = point_on(self.frame, -side);
        if is_sized {
            let size = if keeps_shape { old * factor } else { (old + pulled * side).min(most).max(least) };
            // An image that kept its proportions would only slide about in its new box.
            if element.kind() == Kind::Image && element.stretch().is_none() && !keeps_shape {
                ui.edit(id)?.stretch(Stretch::Fill)?;
            }
            ui.edit(id)?.size(size)?;
            return pin(ui, id, point_on(Rect::from_size(size), -side), self.pose.to_parent.transform_point2(still));
        }
        if let Some(line) = resized_line(element, old * factor - old, side) {
            ui.edit(id)?.geometry(line)?;
            return pin(ui, id, still, self.pose.to_parent.transform_point2(still));
        }
        match (element.transform(), element.scale()) {
            (None, scale) => ui.edit(id)?.scale(scale * factor).map(drop)?,
            (Some(_), _) => transform_content(ui, id, DAffine2::from_scale(factor))?,
        }
        pin(ui, id, still, self.pose.to_parent.transform_point2(still))
    }

    /// What snapping adds to a pull, in the element's coordinates as they were.
    fn snap<S: 'static>(
        &self,
        ui: &mut Ui<S>,
        snapping: &mut Snapping,
        side: DVec2,
        pulled: DVec2,
    ) -> Result<DVec2, SceneError> {
        let Ok(to_canvas) = ui.transform_between(self.pose.id, snapping.canvas()) else { return Ok(DVec2::ZERO) };
        let along = |axis: DVec2, moves: f64| {
            let slope = axis.normalize().abs();
            (slope.min_element() < UPRIGHT).then_some(BVec2::splat(moves != 0.0) & slope.cmpgt(DVec2::splat(UPRIGHT)))
        };
        let axes = along(to_canvas.matrix2.x_axis, side.x).zip(along(to_canvas.matrix2.y_axis, side.y));
        let Some((across, down)) = axes else { return Ok(DVec2::ZERO) };
        let point = to_canvas.transform_point2(point_on(self.frame, side) + pulled * side.abs());
        let offset =
            snapping.snap_axes(ui, Rect { min: point, max: point }, across | down, &|id| id == self.pose.id)?;
        Ok(to_canvas.inverse().transform_vector2(offset))
    }
}

/// The line of an outlined shape, made larger by `growth` towards `side`; `None` if scaling the element serves.
fn resized_line(element: ElementRef<'_>, growth: DVec2, side: DVec2) -> Option<Geometry> {
    let has_pen = element.stroke().is_some() && element.stroke_units() == StrokeUnits::Local;
    // These would stay behind.
    let is_plain = element.clip().is_none() && element.hit_shape().is_none();
    let line = element.geometry().filter(|_| has_pen && is_plain)?;
    let bounds = line.bounds()?;
    let factor = DVec2::select(bounds.size().cmpgt(DVec2::ZERO), 1.0 + growth / bounds.size(), DVec2::ONE)
        .max(DVec2::splat(LEAST_SHARE));
    let still = point_on(bounds, -side);
    Some(line.transformed(DAffine2::from_scale_angle_translation(factor, 0.0, still - still * factor)))
}
