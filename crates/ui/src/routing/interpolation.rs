//! Drawing between the fixed steps of a game, so that motion is smooth at any frame rate.

use glam::DVec2;
use rustc_hash::FxHashMap;
use silverpoint_scene::{ElementId, Scene, backend};

use super::Ui;

/// A position and a rotation in degrees.
type Pose = (DVec2, f64);

#[derive(Default)]
pub(crate) struct Interpolation {
    canvases: Vec<ElementId>,
    /// The poses before the latest step.
    earlier: FxHashMap<ElementId, Pose>,
    /// Each element that is shown between two poses, with its true pose and the one shown.
    displaced: Vec<(ElementId, Pose, Pose)>,
}

fn pose_of(scene: &Scene, id: ElementId) -> Option<Pose> {
    scene.get(id).map(|element| (element.position(), element.rotation_degrees()))
}

impl Interpolation {
    pub(super) fn is_on(&self) -> bool {
        !self.canvases.is_empty()
    }

    /// Puts the true poses back. What has been placed elsewhere in the meantime stays there.
    pub(super) fn withdraw(&mut self, scene: &mut Scene) {
        for (id, own, shown) in self.displaced.drain(..) {
            let Some(now) = pose_of(scene, id) else { continue };
            let pose = (if now.0 == shown.0 { own.0 } else { now.0 }, if now.1 == shown.1 { own.1 } else { now.1 });
            backend::show_pose(scene, id, pose);
            if now != shown {
                self.earlier.remove(&id);
            }
        }
    }

    pub(super) fn begin_step(&mut self, scene: &Scene) {
        self.canvases.retain(|&canvas| scene.contains(canvas));
        self.earlier.clear();
        let children = self.canvases.iter().flat_map(|&canvas| scene.children(canvas));
        self.earlier.extend(children.filter_map(|id| Some((id, pose_of(scene, id)?))));
    }

    /// Shows the poses this share of the way from the earlier ones to the true ones.
    pub(super) fn show(&mut self, scene: &mut Scene, share: f64) {
        for (&id, &earlier) in &self.earlier {
            let Some(own) = pose_of(scene, id).filter(|&own| own != earlier) else { continue };
            let turn = (own.1 - earlier.1 + 180.0).rem_euclid(360.0) - 180.0;
            let shown = (earlier.0.lerp(own.0, share), own.1 - turn * (1.0 - share));
            if shown.0.is_finite() && shown.1.is_finite() {
                backend::show_pose(scene, id, shown);
                self.displaced.push((id, own, shown));
            }
        }
    }
}

impl<S: 'static> Ui<S> {
    /// Draws the children of `canvas` between their last two [fixed steps](Self::on_fixed_update), so that they move
    /// smoothly at any frame rate, one step late. Keep what never moves in a canvas of its own.
    ///
    /// Fixed updates see the true positions and rotations; frame callbacks and handlers see those that are drawn, which
    /// is what a camera should follow. Animations then move in whole steps of the oldest fixed update, and give the same
    /// bits at any frame rate.
    pub fn interpolate(&mut self, canvas: ElementId) {
        if !self.clock.interpolation.canvases.contains(&canvas) {
            self.clock.interpolation.canvases.push(canvas);
        }
    }

    /// In a fixed update, lets an element that has been put elsewhere jump there, where it would be drawn on its way.
    pub fn skip_interpolation(&mut self, id: ElementId) {
        self.clock.interpolation.earlier.remove(&id);
    }
}
