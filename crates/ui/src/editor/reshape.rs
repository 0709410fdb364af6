//! What pulling a grip does to what it holds.

use glam::{BVec2, DAffine2, DVec2};
use silverpoint_geometry::Rect;
use silverpoint_scene::{ElementId, Scene, SceneError, backend};

use super::frame::scaling_about;
use super::grips::{GRIP_REACH, Grip, point_on};
use super::item::Role;
use super::placing::{is_sized, resize, stretch};
use super::pose::{carry, pin};
use super::{Snapping, connector, vertices};
use crate::input::Modifiers;
use crate::routing::Ui;

/// An axis whose slope is less than this is upright, and only rounding says otherwise.
const UPRIGHT: f64 = 1e-9;

/// What the handles allow.
#[derive(Clone, Copy, Debug)]
pub(super) struct Rules {
    pub(super) angle_step: f64,
    pub(super) keeps_aspect: bool,
    pub(super) can_turn: bool,
    /// In the units of the gesture's space.
    pub(super) least: DVec2,
    pub(super) most: DVec2,
}

/// A grip that is held, and its items as they were.
#[derive(Clone, Debug)]
pub(super) struct Pull {
    pub(super) grip: Grip,
    pub(super) items: Vec<ElementId>,
    pub(super) canvas: ElementId,
    /// What the gesture counts in: the parent of one item, or the canvas of several.
    pub(super) space: ElementId,
    /// Where the grip was taken there.
    pub(super) anchor: DVec2,
    pub(super) frame: Rect,
    pub(super) to_space: DAffine2,
}

impl Pull {
    /// Brings the grip to `pointer`, while the items are as they were.
    pub(super) fn apply<S: 'static>(
        &self,
        ui: &mut Ui<S>,
        pointer: DVec2,
        rules: Rules,
        snapping: Option<&mut Snapping>,
    ) -> Result<(), SceneError> {
        let is_strict = ui.modifiers().contains(Modifiers::SHIFT);
        match self.grip {
            Grip::Rotate => self.turn(ui, pointer, is_strict.then_some(rules.angle_step)),
            Grip::Resize(side) => self.resize(
                ui,
                pointer,
                side,
                Rules { keeps_aspect: is_strict || rules.keeps_aspect, ..rules },
                snapping,
            ),
            Grip::Point(index) => self.move_point(ui, pointer, index, snapping),
        }
    }

    fn single(&self) -> Option<ElementId> {
        if let [id] = self.items[..] { Some(id) } else { None }
    }

    fn turn(&self, scene: &mut Scene, pointer: DVec2, step: Option<f64>) -> Result<(), SceneError> {
        let middle = self.to_space.transform_point2(self.frame.center());
        let turned = ((pointer - middle).to_angle() - (self.anchor - middle).to_angle()).to_degrees();
        let on_step = |degrees: f64| step.map_or(degrees, |step| (degrees / step).round() * step);
        let Some(id) = self.single() else {
            let turn = DAffine2::from_angle_translation(on_step(turned).to_radians(), middle)
                * DAffine2::from_translation(-middle);
            return self.items.iter().try_for_each(|&id| carry(scene, id, self.space, turn));
        };
        let degrees = on_step(scene.element(id)?.rotation_degrees() + turned);
        scene.edit(id)?.rotation_degrees(degrees.rem_euclid(360.0))?;
        pin(scene, id, self.frame.center(), middle)
    }

    fn move_point<S: 'static>(
        &self,
        ui: &mut Ui<S>,
        pointer: DVec2,
        index: usize,
        snapping: Option<&mut Snapping>,
    ) -> Result<(), SceneError> {
        let (Some(id), Some(from_space)) = (self.single(), backend::invert(self.to_space)) else { return Ok(()) };
        if Role::Connector.is(ui, id) {
            let point = ui.transform_between(self.space, self.canvas)?.transform_point2(pointer);
            return connector::pull_end(ui, self.canvas, id, index, point, false);
        }
        let Some(from) = vertices::of(ui.element(id)?).and_then(|(points, _)| points.get(index).copied()) else {
            return Ok(());
        };
        let mut to = from + from_space.transform_vector2(pointer - self.anchor);
        if let Some((snapping, to_canvas)) =
            snapping.and_then(|it| Some(ui.transform_between(id, it.canvas()).ok()?).map(|way| (it, way)))
        {
            let point = to_canvas.transform_point2(to);
            to += to_canvas.inverse().transform_vector2(snapping.snap(
                ui,
                Rect { min: point, max: point },
                &self.items,
            )?);
        }
        let line = vertices::moved(ui.element(id)?, from, to);
        ui.edit(id)?.geometry(line).map(drop)
    }

    fn resize<S: 'static>(
        &self,
        ui: &mut Ui<S>,
        pointer: DVec2,
        side: DVec2,
        rules: Rules,
        snapping: Option<&mut Snapping>,
    ) -> Result<(), SceneError> {
        let (old, own) =
            (self.frame.size(), self.single().and_then(|id| ui.get(id)).filter(|&element| is_sized(element)));
        let Some(from_space) = backend::invert(self.to_space) else { return Ok(()) };
        let own_least = own.map_or(DVec2::ZERO, |own| DVec2::new(own.min_width(), own.min_height()));
        let own_most = own.map_or(DVec2::INFINITY, |own| {
            [own.max_width(), own.max_height()].map(|most| most.unwrap_or(f64::INFINITY)).into()
        });
        let mut pulled = from_space.transform_vector2(pointer - self.anchor);
        match snapping {
            Some(snapping) if rules.keeps_aspect => snapping.hide_guides(ui)?,
            Some(snapping) => pulled += self.snap(ui, snapping, side, pulled)?,
            None => {}
        }
        let lengths = |way: DAffine2| DVec2::new(way.matrix2.x_axis.length(), way.matrix2.y_axis.length());
        // It is never turned inside out, or made so small that its grips cover each other.
        let least = (GRIP_REACH / lengths(ui.local_to_host(self.space)? * self.to_space)).min(old);
        let (least, most) = (
            least.max(own_least).max(rules.least / lengths(self.to_space)),
            own_most.min(rules.most / lengths(self.to_space)),
        );
        // A line has no extent to scale across it.
        let share = |size: DVec2, without_extent| {
            DVec2::select(old.cmpgt(DVec2::ZERO), size / old, DVec2::splat(without_extent))
        };
        let mut size = DVec2::select(old.cmpgt(DVec2::ZERO), (old + pulled * side).min(most).max(least), old);
        if rules.keeps_aspect {
            let wanted = DVec2::select(side.cmpne(DVec2::ZERO), share(old + pulled * side, 1.0), DVec2::NEG_INFINITY)
                .max_element();
            size = old * wanted.min(share(most, f64::INFINITY).min_element()).max(share(least, 0.0).max_element());
        }
        match self.single() {
            Some(id) => resize(ui, id, self.frame, size, -side),
            None => self.items.iter().try_for_each(|&id| {
                stretch(ui, id, self.space, scaling_about(point_on(self.frame, -side), share(size, 1.0)))
            }),
        }
    }

    /// What snapping adds to a pull, in the coordinates of the frame.
    fn snap<S: 'static>(
        &self,
        ui: &mut Ui<S>,
        snapping: &mut Snapping,
        side: DVec2,
        pulled: DVec2,
    ) -> Result<DVec2, SceneError> {
        let Ok(to_canvas) = ui.transform_between(self.space, snapping.canvas()).map(|way| way * self.to_space) else {
            return Ok(DVec2::ZERO);
        };
        let along = |axis: DVec2, moves: f64| {
            let slope = axis.normalize().abs();
            (slope.min_element() < UPRIGHT).then_some(BVec2::splat(moves != 0.0) & slope.cmpgt(DVec2::splat(UPRIGHT)))
        };
        let axes = along(to_canvas.matrix2.x_axis, side.x).zip(along(to_canvas.matrix2.y_axis, side.y));
        let Some((across, down)) = axes else { return Ok(DVec2::ZERO) };
        let point = to_canvas.transform_point2(point_on(self.frame, side) + pulled * side.abs());
        let offset =
            snapping.snap_axes(ui, Rect { min: point, max: point }, across | down, &|id| self.items.contains(&id))?;
        Ok(to_canvas.inverse().transform_vector2(offset))
    }
}
