//! Following the changes to a scene.

use super::Scene;
use crate::element::Dirty;
use crate::value::ElementId;

/// How far one reader has followed a scene.
#[derive(Clone, Debug, Default)]
pub struct ChangeCursor {
    scene: u64,
    edits: u64,
    layout: u64,
}

impl ChangeCursor {
    /// What has changed since the last call; `None` if the reader must start again from the whole scene, because it
    /// is new, followed another scene, has fallen too far behind, or the root was replaced.
    ///
    /// The entries say where to look, and the scene has the present state. An element may be listed more than once,
    /// before its new parent, or though it has since been removed. A removed element comes before one that reuses its slot.
    #[inline]
    pub fn catch_up<'a>(
        &mut self,
        scene: &'a Scene,
    ) -> Option<impl Iterator<Item = (ElementId, Dirty)> + Clone + use<'a>> {
        let is_same_scene = std::mem::replace(&mut self.scene, scene.epoch) == scene.epoch;
        let (edits, layout) =
            (scene.model.tree.journal.read(&mut self.edits), scene.model.layout().journal.read(&mut self.layout));
        let scene_id = scene.model.tree.nodes.scene_id();
        is_same_scene.then_some(edits?.iter().chain(layout?).map(move |&(id, dirty)| (id.in_scene(scene_id), dirty)))
    }
}
