//! Where an element was when a gesture began, and putting it elsewhere whatever its transforms and its parent.

use glam::{DAffine2, DVec2};
use silverpoint_scene::backend::{self, Property, Setting};
use silverpoint_scene::{ElementId, Kind, Scene, SceneError, Transform};

const PLACING: [Property; 6] =
    [Property::Position, Property::Rotation, Property::Scale, Property::Transform, Property::Width, Property::Height];

#[derive(Clone, Debug)]
pub(super) struct Pose {
    pub(super) id: ElementId,
    pub(super) parent: ElementId,
    pub(super) to_parent: DAffine2,
    settings: [Setting; PLACING.len()],
}

impl Pose {
    /// `None` for the root and for a removed element.
    pub(super) fn of(scene: &Scene, id: ElementId) -> Option<Self> {
        let element = scene.get(id)?;
        let settings = PLACING.map(|property| element.setting(property));
        Some(Self { id, parent: element.parent()?, to_parent: element.local_to_parent(), settings })
    }

    /// Whether the element is still where the pose's coordinates apply.
    pub(super) fn holds(&self, scene: &Scene) -> bool {
        scene.parent(self.id) == Some(self.parent)
    }

    pub(super) fn restore(&self, scene: &mut Scene) -> Result<(), SceneError> {
        self.settings.iter().try_for_each(|setting| scene.edit(self.id)?.with(setting.clone()).map(drop))
    }

    /// Ends a gesture as if it had not been made, whether or not the scene records its elements.
    pub(super) fn cancel(scene: &mut Scene, poses: &[Self]) -> Result<(), SceneError> {
        scene.cancel_undo_step();
        scene.without_undo(|scene| {
            poses.iter().try_for_each(|pose| if pose.holds(scene) { pose.restore(scene) } else { Ok(()) })
        })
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
    let pivot = element.transform_origin() * element.actual_size();
    let about_pivot = DAffine2::from_translation(-pivot) * change * DAffine2::from_translation(pivot);
    let transform = element.transform().map_or(DAffine2::IDENTITY, Transform::matrix) * about_pivot;
    scene.edit(id)?.transform(transform).map(drop)
}
