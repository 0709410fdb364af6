//! Moving elements with the pointer.

use glam::{BVec2, DVec2};
use rustc_hash::FxHashSet;
use silverpoint_geometry::Rect;
use silverpoint_scene::{ElementId, SceneError};

use super::adorner::reached;
use super::frame::frame_in;
use super::gesture::{Gesture, Progress};
use super::item::can_move;
use super::pose::{Pose, shift};
use super::{Snapping, connector};
use crate::error::Result;
use crate::input::{Event, Modifiers, PointerButton};
use crate::routing::Ui;

/// Moves elements with the primary button, keeping the point that was grabbed under the pointer whatever their parents'
/// transforms, and while those change.
///
/// One drag is one undo step, and Escape cancels it. Shift keeps it to one axis, and Alt turns snapping off. In a
/// canvas it changes an element's position, and in another panel its transform. What is hidden or locked stays.
///
/// ```
/// # use silverpoint_scene::{Color, Element};
/// # use silverpoint_ui::{App, Drag, Harness, Ui};
/// let mut ui = Ui::<Drag>::new("Puzzle", (400.0, 300.0));
/// let board = ui.add(Element::canvas().scale((2.0, 2.0)))?;
/// let piece = ui.add_to(board, Element::rectangle(20.0, 20.0).fill(Color::ORANGE))?;
/// ui.observe(None, move |drag, ui, event| drag.handle(ui, event, &[piece]));
///
/// let mut test = Harness::new(App::new(ui, Drag::new()))?;
/// test.drag((10.0, 10.0), (110.0, 50.0))?;
/// assert_eq!(test.ui.element(piece)?.position(), (50.0, 20.0).into());
/// # Ok::<(), silverpoint_ui::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Drag {
    snapping: Option<Snapping>,
    carrying: Option<(Gesture, Load)>,
}

#[derive(Clone, Debug)]
struct Load {
    /// The gesture's space: the snapping's canvas, or else the parent of what was grabbed.
    space: ElementId,
    poses: Vec<Pose>,
    /// Whatever moves, and so is nothing to snap to.
    ids: FxHashSet<ElementId>,
    bounds: Option<Rect>,
}

impl Drag {
    /// Dragging without snapping.
    pub fn new() -> Self {
        Self::default()
    }

    /// Snaps the box around all that is dragged.
    #[must_use]
    pub fn snapping(self, snapping: Snapping) -> Self {
        Self { snapping: Some(snapping), ..self }
    }

    /// Acts on an event of the scene. A press on one of `items`, or in its subtree, drags them all.
    ///
    /// Pass a [`Selection`](crate::Selection)'s items, or `&[event.source()]` to drag whatever is pressed.
    pub fn handle<S: 'static>(&mut self, ui: &mut Ui<S>, event: &mut Event, items: &[ElementId]) -> Result {
        let Some((gesture, load)) = &mut self.carrying else {
            self.carrying =
                Gesture::is_offered(event, PointerButton::Primary).then(|| self.grab(ui, event, items)).flatten();
            return Ok(());
        };
        match gesture.follow(ui, event) {
            Progress::Unchanged => return Ok(()),
            Progress::Moved(point) => return Ok(load.carry(ui, point - gesture.anchor, self.snapping.as_mut())?),
            Progress::Finished => ui.end_undo_step_as("Move"),
            Progress::Cancelled => Pose::cancel(ui, &load.poses)?,
        }
        self.carrying = None;
        if let Some(snapping) = &self.snapping {
            snapping.hide_guides(ui)?;
        }
        Ok(())
    }

    /// The elements that are being dragged; none while the press may still be a click.
    ///
    /// Read them before passing on an [`On::Release`](crate::On::Release) to know what is dropped.
    pub fn items(&self) -> impl Iterator<Item = ElementId> + use<'_> {
        let loads = self.carrying.iter().filter(|(gesture, _)| gesture.is_under_way());
        loads.flat_map(|(_, load)| &load.poses).map(|pose| pose.id)
    }

    fn grab<S: 'static>(&self, ui: &mut Ui<S>, press: &mut Event, items: &[ElementId]) -> Option<(Gesture, Load)> {
        let ids: FxHashSet<_> = items.iter().copied().filter(|&id| ui.parent(id).is_some()).collect();
        let pressed = reached(ui, press)?;
        let grabbed = ui.ancestry(pressed).filter(|id| ids.contains(id)).last()?;
        // A space that moved along with the load would run away from the pointer.
        let is_still = |&id: &ElementId| !ui.ancestry(id).any(|above| ids.contains(&above));
        let snapping_space = self.snapping.as_ref().map(Snapping::canvas).filter(is_still);
        let space = snapping_space.or(ui.parent(grabbed))?;
        let poses = items.iter().filter_map(|&id| Pose::of(ui, id));
        let poses: Vec<_> = poses
            .filter(|pose| is_still(&pose.parent) && can_move(ui, pose.id) && !connector::is_held(ui, pose.id))
            .collect();
        let bounds = poses.iter().filter_map(|pose| frame_in(ui, pose.id, snapping_space?)).reduce(Rect::union);
        let gesture = Gesture::begin(ui, press, space, grabbed)?;
        ui.end_undo_step();
        Some((gesture, Load { space, poses, ids, bounds }))
    }
}

impl Load {
    fn carry<S: 'static>(
        &mut self,
        ui: &mut Ui<S>,
        wanted: DVec2,
        snapping: Option<&mut Snapping>,
    ) -> Result<(), SceneError> {
        let is_level = wanted.x.abs() >= wanted.y.abs();
        let axes =
            if ui.modifiers().contains(Modifiers::SHIFT) { BVec2::new(is_level, !is_level) } else { BVec2::TRUE };
        let mut offset = DVec2::select(axes, wanted, DVec2::ZERO);
        if let (Some(snapping), Some(bounds)) = (snapping, self.bounds) {
            let moved = Rect { min: bounds.min + offset, max: bounds.max + offset };
            offset += snapping.snap_axes(ui, moved, axes, &|id| self.ids.contains(&id))?;
        }
        for pose in &mut self.poses {
            if let Some(to_parent) =
                ui.transform_between(self.space, pose.parent).ok().filter(|_| pose.holds(ui) && can_move(ui, pose.id))
            {
                let id = pose.id;
                Pose::redo(ui, std::slice::from_mut(pose), |ui| shift(ui, id, to_parent.transform_vector2(offset)))?;
            }
        }
        Ok(())
    }
}
