//! Undo and redo.

use super::Scene;
use crate::element::{Dirty, Marks};
use crate::history::{Direction, History, Undo, forget};
use crate::value::{ElementId, SceneError};

impl Scene {
    /// Starts an empty history of all edits to the descendants of `document`.
    ///
    /// Edits to `document` itself and outside it, such as a camera's or a selection frame's, are left out. Undoing a
    /// removal brings the elements back under their old ids. The latest 1,000 steps are kept, or
    /// [as many as you say](Self::set_undo_limit).
    ///
    /// ```
    /// # use silverpoint_scene::{Element, Scene};
    /// let mut scene = Scene::new();
    /// let node = scene.add(Element::rectangle(40.0, 20.0))?;
    /// scene.enable_undo(scene.root())?;
    /// for x in 1..100 {
    ///     scene.edit(node)?.position((f64::from(x), 0.0))?;
    /// }
    /// scene.end_undo_step();
    /// assert!(scene.undo());
    /// assert_eq!(scene.element(node)?.position().x, 0.0);
    /// # Ok::<(), silverpoint_scene::SceneError>(())
    /// ```
    ///
    /// # Errors
    /// If `document` has been removed.
    pub fn enable_undo(&mut self, document: ElementId) -> Result<(), SceneError> {
        self.element(document)?;
        self.disable_undo();
        self.history = Some(Box::new(History::begin(&mut self.model.tree, document)));
        Ok(())
    }

    /// Stops recording, and forgets the history.
    pub fn disable_undo(&mut self) {
        if let Some(history) = self.history.take() {
            history.end(&mut self.model);
        }
    }

    /// Makes the edits since the last step one step. Without any it does nothing.
    pub fn end_undo_step(&mut self) {
        if let Some(history) = &mut self.history {
            history.end_step(&mut self.model);
        }
    }

    /// Takes back all the edits since the last step, whoever made them, as if they had not been made.
    pub fn cancel_undo_step(&mut self) {
        let Some(history) = &mut self.history else { return };
        let edits = history.take_open(&mut self.model.tree);
        let redo = self.take_back(edits);
        forget(&mut self.model, redo);
    }

    /// Drops from the open step each property and attribute that has its old value again.
    ///
    /// To cancel a gesture and leave other edits be, put its values back and call this. If that empties the step, redo
    /// and [`undo_state`](Self::undo_state) are as they were before it.
    pub fn trim_undo_step(&mut self) {
        let Some(history) = &self.history else { return };
        let is_needed = |undo: &Undo| match undo {
            Undo::Set(id, old) if !old.property().invalidates().any(Dirty::NAMES) => {
                self.get(*id).is_none_or(|element| element.setting(old.property()) != old.clone().into_setting())
            }
            Undo::Attribute(id, key, old) => {
                self.get(*id).is_none_or(|element| element.own_attribute(key) != old.as_deref())
            }
            _ => true,
        };
        let is_needed = history.open().iter().map(is_needed).collect();
        if let Some(history) = &mut self.history {
            history.trim(&mut self.model.tree, is_needed);
        }
    }

    /// Takes back the latest step, after ending any that is open. False if there is none.
    pub fn undo(&mut self) -> bool {
        self.travel(Direction::Back)
    }

    /// Makes the latest undone step again. False if there is none, as after any new edit.
    pub fn redo(&mut self) -> bool {
        self.travel(Direction::Forward)
    }

    /// Whether [`undo`](Self::undo) would do anything.
    pub fn can_undo(&self) -> bool {
        self.history.as_deref().is_some_and(History::can_undo)
    }

    /// Whether [`redo`](Self::redo) would do anything.
    pub fn can_redo(&self) -> bool {
        self.history.as_deref().is_some_and(History::can_redo)
    }

    /// Stands for the document's present state: every recorded edit changes it, and undo and redo bring it back.
    ///
    /// Keep the one at which the document was saved to tell whether there are unsaved changes. A history starts at 0.
    pub fn undo_state(&self) -> u64 {
        self.history.as_deref().map_or(0, History::state)
    }

    /// Leaves the edits that `edit` makes out of the history, as for a highlight under the pointer.
    ///
    /// `Ui::unrecorded` does the same and lends the whole `Ui`.
    pub fn without_undo<R>(&mut self, edit: impl FnOnce(&mut Scene) -> R) -> R {
        let was_paused = self.pause_undo(true);
        let result = edit(self);
        self.pause_undo(was_paused);
        result
    }

    /// Stops or resumes recording, and tells whether it was stopped.
    pub(crate) fn pause_undo(&mut self, is_paused: bool) -> bool {
        self.history.as_mut().is_some_and(|history| std::mem::replace(&mut history.is_paused, is_paused))
    }

    /// Whether edits to the element are recorded.
    #[inline]
    pub(super) fn is_recording(&self, id: ElementId) -> bool {
        let is_in_document = self.model.tree.nodes.get(id).is_some_and(|node| node.is(Marks::RECORDED));
        is_in_document && self.history.as_ref().is_some_and(|history| !history.is_paused)
    }

    pub(super) fn record(&mut self, undo: Undo) {
        if let Some(history) = &mut self.history {
            history.record(undo);
        }
    }

    fn travel(&mut self, direction: Direction) -> bool {
        self.end_undo_step();
        let Some(mut step) = self.history.as_mut().and_then(|history| history.depart(direction)) else { return false };
        let way_back = self.take_back(step.take_edits());
        if let Some(history) = &mut self.history {
            history.arrive(direction, step, way_back);
        }
        true
    }

    /// Returns the edits that take these back in turn. What unrecorded edits have made impossible is passed over.
    fn take_back(&mut self, edits: Vec<Undo>) -> Vec<Undo> {
        let apply = |undo| match undo {
            Undo::Set(id, old) => {
                let now = self.get(id)?.setting(old.property());
                self.set_own(id, old.into_setting()).ok()?;
                // What was recorded may be what a style supplied then.
                if self.model.tree.nodes[id].is(Marks::STYLED) {
                    self.follow_styles(id);
                }
                Some(Undo::Set(id, now.into()))
            }
            Undo::Attribute(id, key, value) => {
                let settings = &self.model.tree.nodes.get(id)?.settings;
                let now = settings.own_attribute(&key).cloned().map(Box::new);
                self.set_own(id, settings.attributes_with(&key, value.map(|value| *value))).ok()?;
                Some(Undo::Attribute(id, key, now))
            }
            Undo::Owned(id, property, is_own) => {
                self.get(id)?;
                self.set_owned(id, property, is_own).then_some(Undo::Owned(id, property, !is_own))
            }
            Undo::Remove(id) => {
                let place = self.model.tree.place_of(id).ok()?;
                Some(Undo::Restore(self.take_out(id), place))
            }
            Undo::Restore(detached, place) => {
                let top = self.model.restore(detached, place)?;
                self.welcome(top);
                Some(Undo::Remove(top))
            }
            Undo::Command(kept) => Some(Undo::Command(kept)),
            Undo::Move(id, place) => Some(Undo::Move(id, self.move_to(id, place).ok()?)),
        };
        edits.into_iter().rev().filter_map(apply).collect()
    }
}
