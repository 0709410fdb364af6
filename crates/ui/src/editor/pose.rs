//! Where an element was when a gesture began, and putting it elsewhere whatever its transforms and its parent.

use glam::{DAffine2, DMat2, DVec2};
use silverpoint_scene::backend::{self, Property, Setting};
use silverpoint_scene::{ElementId, Kind, Scene, SceneError, Transform};

use super::item::{Role, role};
use crate::routing::Ui;

const PLACING: [Property; 10] = {
    use Property::*;
    [Position, Rotation, Scale, Transform, Width, Height, Stretch, Geometry, TextWrapping, Attributes]
};
/// What differs by less than this share is the same but for rounding.
const ROUNDING: f64 = 1e-12;

#[derive(Clone, Debug)]
pub(super) struct Pose {
    pub(super) id: ElementId,
    pub(super) parent: ElementId,
    /// What the gesture has changed: each value before, and the one that it left.
    changed: Vec<(Setting, Setting)>,
}

impl Pose {
    /// `None` for the root and for a removed element.
    pub(super) fn of(scene: &Scene, id: ElementId) -> Option<Self> {
        let element = scene.get(id)?;
        Some(Self { id, parent: element.parent()?, changed: Vec::new() })
    }

    /// Whether the element is still where the pose's coordinates apply.
    pub(super) fn holds(&self, scene: &Scene) -> bool {
        scene.parent(self.id) == Some(self.parent)
    }

    /// The poses of those elements, and of all that resizing them can change.
    pub(super) fn with_members(scene: &Scene, items: &[ElementId]) -> Vec<Self> {
        let is_whole = |id| matches!(role(scene, id), Some(Role::Group | Role::Ink));
        let all = items.iter().flat_map(|&id| scene.subtree(id).take(if is_whole(id) { usize::MAX } else { 1 }));
        all.filter_map(|id| Self::of(scene, id)).collect()
    }

    /// Takes back what the gesture did before, and does `change` in its place. Other edits to the elements stay.
    pub(super) fn redo<S: 'static>(
        ui: &mut Ui<S>,
        poses: &mut [Self],
        change: impl FnOnce(&mut Ui<S>) -> Result<(), SceneError>,
    ) -> Result<(), SceneError> {
        for pose in poses.iter_mut().filter(|pose| !pose.changed.is_empty()) {
            for (before, _) in std::mem::take(&mut pose.changed) {
                _ = ui.edit(pose.id).and_then(|edit| edit.with(before));
            }
        }
        let placing = |ui: &Ui<S>, id| {
            ui.get(id).map(|element| PLACING.map(|property| element.setting(property))).into_iter().flatten()
        };
        let before: Vec<_> = poses.iter().map(|pose| placing(ui, pose.id)).collect();
        let result = change(ui);
        for (pose, before) in poses.iter_mut().zip(before) {
            pose.changed = before.zip(placing(ui, pose.id)).filter(|(before, after)| before != after).collect();
        }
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

/// Gives an element that way to its parent: by its position, rotation and scale where they can, or else its transform.
pub(super) fn place(scene: &mut Scene, id: ElementId, to_parent: DAffine2) -> Result<(), SceneError> {
    let element = scene.element(id)?;
    let from_parent = backend::invert(element.local_to_parent()).ok_or(SceneError::Singular(id))?;
    let is_near = |a: DMat2, b: DMat2| {
        a.abs_diff_eq(b, ROUNDING * b.to_cols_array().into_iter().map(f64::abs).fold(0.0, f64::max))
    };
    let change = to_parent.matrix2 * from_parent.matrix2;
    let (degrees, scale, mirror) = (element.rotation_degrees(), element.scale(), change.determinant().signum());
    let is_similar = is_near(change, DMat2::from_cols(change.x_axis, change.x_axis.perp() * mirror));
    if is_similar && !is_near(change, DMat2::IDENTITY) {
        // Of the two ways to tell a mirror image, the one that is turned less.
        let across = change.x_axis * if mirror < 0.0 && change.x_axis.x < 0.0 { -1.0 } else { 1.0 };
        let flips = if across == change.x_axis { DVec2::new(1.0, mirror) } else { DVec2::new(-1.0, 1.0) };
        let degrees = tidy(across.to_angle().to_degrees() + mirror * degrees).rem_euclid(360.0);
        let factor = Some(across.length()).filter(|factor| (factor - 1.0).abs() > ROUNDING).unwrap_or(1.0);
        scene.edit(id)?.rotation_degrees(degrees)?.scale(scale * flips * factor)?;
    } else if !is_similar {
        transform_content(scene, id, DAffine2::from_mat2(from_parent.matrix2 * to_parent.matrix2))?;
    }
    pin(scene, id, DVec2::ZERO, to_parent.translation)
}

/// Moves an element as `change` moves the points of `space`.
pub(super) fn carry(scene: &mut Scene, id: ElementId, space: ElementId, change: DAffine2) -> Result<(), SceneError> {
    let to_parent = scene.transform_between(space, scene.parent(id).ok_or(SceneError::Root)?)?;
    if change.matrix2 == DMat2::IDENTITY {
        return shift(scene, id, to_parent.transform_vector2(change.translation));
    }
    place(scene, id, to_parent * change * scene.transform_between(id, space)?)
}

/// Drops what rounding has added to a number that a person may read.
pub(super) fn tidy(number: f64) -> f64 {
    Some((number * 1e9).round() / 1e9).filter(|tidy| tidy.is_finite()).unwrap_or(number) + 0.0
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
