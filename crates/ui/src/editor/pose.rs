//! Where an element was when a gesture began, and putting it elsewhere whatever its transforms and its parent.

use glam::{DAffine2, DVec2};
use silverpoint_scene::backend::{self, Property, Setting};
use silverpoint_scene::{ElementId, Kind, Scene, SceneError, Transform};

use crate::routing::Ui;

const PLACING: [Property; 8] = {
    use Property::*;
    [Position, Rotation, Scale, Transform, Width, Height, Stretch, Geometry]
};

#[derive(Clone, Debug)]
pub(super) struct Pose {
    pub(super) id: ElementId,
    pub(super) parent: ElementId,
    pub(super) to_parent: DAffine2,
    /// What the gesture has changed: each value before, and the one that it left.
    changed: Vec<(Setting, Setting)>,
}

impl Pose {
    /// `None` for the root and for a removed element.
    pub(super) fn of(scene: &Scene, id: ElementId) -> Option<Self> {
        let element = scene.get(id)?;
        Some(Self { id, parent: element.parent()?, to_parent: element.local_to_parent(), changed: Vec::new() })
    }

    /// Whether the element is still where the pose's coordinates apply.
    pub(super) fn holds(&self, scene: &Scene) -> bool {
        scene.parent(self.id) == Some(self.parent)
    }

    /// Takes back what the gesture did before, and does `change` in its place. Other edits to the element stay.
    pub(super) fn redo<S: 'static>(
        &mut self,
        ui: &mut Ui<S>,
        change: impl FnOnce(&mut Ui<S>, &Self) -> Result<(), SceneError>,
    ) -> Result<(), SceneError> {
        for (before, _) in std::mem::take(&mut self.changed) {
            ui.edit(self.id)?.with(before)?;
        }
        let placing = |ui: &Ui<S>| ui.element(self.id).map(|element| PLACING.map(|property| element.setting(property)));
        let (before, result) = (placing(ui)?, change(ui, self));
        self.changed = before.into_iter().zip(placing(ui)?).filter(|(before, after)| before != after).collect();
        result
    }

    /// Ends a gesture as if it had not been made. What anybody else has set meanwhile stays, and can be undone.
    pub(super) fn cancel<S: 'static>(ui: &mut Ui<S>, poses: &[Self]) -> Result<(), SceneError> {
        for pose in poses {
            for (before, left) in &pose.changed {
                if pose.holds(ui) && ui.element(pose.id)?.setting(left.property()) == *left {
                    ui.edit(pose.id)?.with(before.clone())?;
                }
            }
        }
        ui.trim_undo_step();
        // What follows the elements, such as a connector, goes back only once the application has heard of this.
        ui.after(0.0, |_, ui| {
            ui.trim_undo_step();
            Ok(())
        });
        Ok(())
    }
}

/// Moves an element by `offset` in its parent's coordinates: by its position in a canvas, and otherwise by its transform.
pub(super) fn shift(scene: &mut Scene, id: ElementId, offset: DVec2) -> Result<(), SceneError> {
    let element = scene.element(id)?;
    if element.parent().and_then(|parent| scene.get(parent)).is_some_and(|parent| parent.kind() == Kind::Canvas) {
        return scene.edit(id)?.move_by(offset).map(drop);
    }
    let from_parent = backend::invert(element.local_to_parent()).unwrap_or(DAffine2::ZERO);
    transform_content(scene, id, DAffine2::from_translation(from_parent.transform_vector2(offset)))
}

/// Shifts an element until a point of its own lies at a point of its parent's.
pub(super) fn pin(scene: &mut Scene, id: ElementId, own: DVec2, in_parent: DVec2) -> Result<(), SceneError> {
    let offset = in_parent - scene.element(id)?.local_to_parent().transform_point2(own);
    shift(scene, id, offset)
}

/// Changes an element's transform so that it looks as if `change` had been applied in its local coordinates.
pub(super) fn transform_content(scene: &mut Scene, id: ElementId, change: DAffine2) -> Result<(), SceneError> {
    let element = scene.element(id)?;
    let pivot =
        if element.pivot().is_some() { DVec2::ZERO } else { element.transform_origin() * element.actual_size() };
    let about_pivot = DAffine2::from_translation(-pivot) * change * DAffine2::from_translation(pivot);
    let transform = element.transform().map_or(DAffine2::IDENTITY, Transform::matrix) * about_pivot;
    scene.edit(id)?.transform(transform).map(drop)
}
