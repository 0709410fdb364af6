//! Making a shape with the pointer.

use glam::{DAffine2, DVec2};
use silverpoint_geometry::{Geometry, Rect};
use silverpoint_scene::{Element, ElementId, Kind, SceneError};

use super::frame::frame_in;
use super::gesture::{Gesture, Progress};
use super::pose::{Pose, carry};
use super::{Placing, Snapping};
use crate::error::Result;
use crate::input::{Event, Modifiers};
use crate::routing::Ui;

/// Adds a copy of an element: in the box of a drag, or at its own size where it is clicked. A line runs from one end of
/// the drag to the other. Shift makes a square, or a line at a multiple of 45°, and Escape cancels.
#[derive(Clone, Debug)]
pub struct Placer {
    canvas: ElementId,
    snapping: Option<Snapping>,
    placing: Option<(Gesture, Pose)>,
}

impl Placer {
    /// One for `canvas`, without snapping.
    pub fn new(canvas: ElementId) -> Self {
        Self { canvas, snapping: None, placing: None }
    }

    /// Snaps the corners.
    #[must_use]
    pub fn snapping(self, snapping: Snapping) -> Self {
        Self { snapping: Some(snapping), ..self }
    }

    /// Acts on an event of the scene. It returns a copy of `shape` that it has just finished in `parent`, and leaves that
    /// step of undo for you to end.
    pub fn handle<S: 'static>(
        &mut self,
        ui: &mut Ui<S>,
        event: &mut Event,
        shape: &Element,
        parent: ElementId,
    ) -> Result<Option<ElementId>> {
        let Some((mut gesture, mut pose)) = self.placing.take() else {
            let Some(mut gesture) = Gesture::over(ui, event, self.canvas) else { return Ok(None) };
            let id = ui.add_to(parent, shape.clone())?;
            let own = frame_in(ui, id, self.canvas).unwrap_or_default();
            let grabbed =
                if shape.kind() == Kind::TextBlock { DVec2::new(own.min.x, own.center().y) } else { own.center() };
            let corner = self.snapped(ui, own.min + gesture.anchor - grabbed, id)?;
            carry(ui, id, self.canvas, DAffine2::from_translation(corner - own.min))?;
            gesture.anchor = self.snapped(ui, gesture.anchor, id)?;
            self.placing = Pose::of(ui, id).map(|pose| (gesture, pose));
            return Ok(None);
        };
        let (id, progress) =
            (pose.id, if pose.holds(ui) { gesture.follow_tool(ui, event) } else { Progress::Cancelled });
        if let Progress::Moved(point) = progress {
            let span = [gesture.anchor, self.snapped(ui, point, id)?];
            Pose::redo(ui, std::slice::from_mut(&mut pose), |ui| self.span(ui, id, span))?;
        }
        if matches!(progress, Progress::Moved(_) | Progress::Unchanged) {
            self.placing = Some((gesture, pose));
            return Ok(None);
        }
        self.snapping.as_ref().map_or(Ok(()), |snapping| snapping.hide_guides(ui))?;
        if progress == Progress::Cancelled {
            ui.cancel_undo_step();
            _ = ui.remove(id);
        }
        Ok(Some(id).filter(|_| progress == Progress::Finished))
    }

    fn snapped<S: 'static>(&mut self, ui: &mut Ui<S>, point: DVec2, id: ElementId) -> Result<DVec2, SceneError> {
        let offset = self.snapping.as_mut().map(|snapping| snapping.snap(ui, Rect { min: point, max: point }, &[id]));
        Ok(point + offset.transpose()?.unwrap_or_default())
    }

    fn span<S: 'static>(&self, ui: &mut Ui<S>, id: ElementId, [start, end]: [DVec2; 2]) -> Result<(), SceneError> {
        let (is_strict, mut way) = (ui.modifiers().contains(Modifiers::SHIFT), end - start);
        if ui.element(id)?.kind() == Kind::Line {
            let eighth = std::f64::consts::FRAC_PI_4;
            way = if is_strict {
                DVec2::from_angle((way.to_angle() / eighth).round() * eighth) * way.length()
            } else {
                way
            };
            let line = Geometry::line(start, start + way).transformed(ui.transform_between(self.canvas, id)?);
            return ui.edit(id)?.geometry(line).map(drop);
        }
        way = if is_strict { way.signum() * way.abs().max_element() } else { way };
        let Some(own) = Placing::of(ui, id, self.canvas) else { return Ok(()) };
        let (corner, size) = (start.min(start + way), way.abs().max(DVec2::ONE));
        Placing { x: corner.x, y: corner.y, width: size.x, height: size.y, ..own }.apply(ui, id, self.canvas)
    }
}
