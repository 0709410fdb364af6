//! Following which items of a canvas have changed.

use rustc_hash::FxHashMap;
use silverpoint_scene::backend::{ChangeCursor, Dirty};
use silverpoint_scene::{ElementId, Scene};

use super::item::{Role, item_of};

/// Tells which children of a canvas have changed, at a cost that follows the change and not their number.
///
/// Ask it on [`On::Edited`](crate::On::Edited) to keep connectors, a minimap or a property sheet in line with the
/// document, whether a drag, an undo or a timer changed it.
///
/// ```
/// # use silverpoint_scene::{Element, Scene};
/// # use silverpoint_ui::Changes;
/// let mut scene = Scene::new();
/// let (moved, still) = (scene.add(Element::rectangle(9.0, 9.0))?, scene.add(Element::ellipse(9.0, 9.0))?);
/// let mut changes = Changes::new(scene.root());
/// assert_eq!(changes.take(&scene), [moved, still]);
///
/// scene.edit(moved)?.move_by((5.0, 0.0))?;
/// assert_eq!(changes.take(&scene), [moved]);
/// assert_eq!(changes.take(&scene), []);
/// # Ok::<(), silverpoint_ui::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Changes {
    canvas: ElementId,
    cursor: ChangeCursor,
    /// The item that each element was in at the last call, as the scene forgets the parent of one that it has lost.
    known: FxHashMap<ElementId, ElementId>,
}

impl Changes {
    /// Follows the children of `canvas` and of its [layers](super::layer), other than [transient](silverpoint_scene::Element::transient) ones.
    pub fn new(canvas: ElementId) -> Self {
        Self { canvas, cursor: ChangeCursor::default(), known: FxHashMap::default() }
    }

    /// The children that came, went, or changed anywhere in their subtree since the last call, each once.
    ///
    /// The first call gives them all, and so may one that comes after very many edits.
    pub fn take(&mut self, scene: &Scene) -> Vec<ElementId> {
        let mut edited = Vec::new();
        match self.cursor.catch_up(scene) {
            // What is below an element that changed its parent is not listed.
            Some(entries) => entries.for_each(|(id, dirty)| {
                edited.push(id);
                if dirty.any(Dirty::PARENT) || (dirty.any(Dirty::PLACE | Dirty::FLAGS) && Role::Layer.is(scene, id)) {
                    edited.extend(scene.subtree(id));
                }
            }),
            None => edited.extend(self.known.keys().copied().chain(scene.subtree(self.canvas))),
        }
        let mut changed = Vec::new();
        for id in edited {
            let item = item_of(scene, self.canvas, id);
            let before = if let Some(item) = item { self.known.insert(id, item) } else { self.known.remove(&id) };
            changed.extend(before.into_iter().chain(item));
        }
        changed.sort_unstable();
        changed.dedup();
        changed
    }
}
