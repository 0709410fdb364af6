//! Erasing with the pointer.

use glam::DVec2;
use silverpoint_geometry::{Geometry, LineCap, StrokeStyle};
use silverpoint_hit::Stage;
use silverpoint_scene::{ElementId, SceneError};

use super::frame::mean_scale;
use super::gesture::{Gesture, Progress};
use super::item::{Role, can_move, item_of};
use super::{Connectors, ink};
use crate::error::Result;
use crate::input::Event;
use crate::routing::Ui;

/// Removes the items that a drag touches, or cuts through ink. One drag is one undo step, and Escape undoes it.
#[derive(Clone, Debug)]
pub struct Eraser {
    /// On screen.
    pub radius: f64,
    /// Whether it takes away just the ink that it passes over, and leaves other items.
    pub cuts_ink: bool,
    canvas: ElementId,
    /// With where it was last.
    rubbing: Option<(Gesture, DVec2)>,
}

impl Eraser {
    /// One of radius 8 that removes whole items of `canvas`.
    pub fn new(canvas: ElementId) -> Self {
        Self { radius: 8.0, cuts_ink: false, canvas, rubbing: None }
    }

    /// Acts on an event of the scene. The connectors of an item go with it.
    pub fn handle<S: 'static>(&mut self, ui: &mut Ui<S>, event: &mut Event, connectors: &Connectors) -> Result {
        let Some((gesture, last)) = &mut self.rubbing else {
            let Some(gesture) = Gesture::over(ui, event, self.canvas) else { return Ok(()) };
            let start = gesture.anchor;
            self.rubbing = Some((gesture.at_once(), start));
            return Ok(self.rub(ui, [start; 2], connectors)?);
        };
        match gesture.follow_tool(ui, event) {
            Progress::Unchanged => return Ok(()),
            Progress::Moved(point) => {
                let swept = [std::mem::replace(last, point), point];
                return Ok(self.rub(ui, swept, connectors)?);
            }
            Progress::Finished => ui.end_undo_step_as("Erase"),
            Progress::Cancelled => ui.cancel_undo_step(),
        }
        self.rubbing = None;
        Ok(())
    }

    fn rub(&self, stage: &mut Stage, swept: [DVec2; 2], connectors: &Connectors) -> Result<(), SceneError> {
        let (canvas, radius) = (self.canvas, self.radius.max(0.5) * mean_scale(stage.host_to_local(self.canvas)?));
        let probe =
            Geometry::line(swept[0], swept[1]).stroked(&StrokeStyle::new(2.0 * radius).with_caps(LineCap::Round));
        let touched = stage.query().in_space(canvas).within(canvas).elements_in(&probe);
        if !self.cuts_ink {
            let items: Vec<_> = touched
                .into_iter()
                .filter(|&id| item_of(stage, canvas, id) == Some(id) && can_move(stage, id))
                .collect();
            return connectors.remove(stage, &items);
        }
        for stretch in touched {
            let Some(ink) = stage.parent(stretch).filter(|&ink| Role::Ink.is(stage, ink) && can_move(stage, ink))
            else {
                continue;
            };
            let (element, to_own) = (stage.element(stretch)?, stage.transform_between(canvas, stretch)?);
            let reach = radius * mean_scale(to_own) + element.stroke_thickness() / 2.0;
            match element
                .geometry()
                .and_then(|line| ink::cut(line, swept.map(|point| to_own.transform_point2(point)), reach))
            {
                Some(left) if left.segment_count() > 0 => _ = stage.edit(stretch)?.geometry(left)?,
                Some(_) if stage.children(ink).nth(1).is_some() => stage.remove(stretch)?,
                Some(_) => connectors.remove(stage, &[ink])?,
                None => {}
            }
        }
        Ok(())
    }
}
