//! Adding, removing, reparenting and reordering elements.

use super::Scene;
use crate::element::{Dresser, Element, Standing};
use crate::history::Undo;
use crate::layout::Detached;
use crate::tree::Place;
use crate::value::{ElementId, SceneError, unique_number};

impl Scene {
    /// Adds an element and its children to the root, in front of the others.
    ///
    /// # Errors
    /// As [`add_to`](Self::add_to).
    pub fn add(&mut self, element: impl Into<Element>) -> Result<ElementId, SceneError> {
        self.add_to(self.root(), element)
    }

    /// Adds an element and its children to `parent`, in front of the others.
    ///
    /// # Errors
    /// If `parent` has been removed or cannot have children, a value is not finite or out of range, a name is taken, or
    /// the tree would be too deep. Then nothing is added.
    pub fn add_to(&mut self, parent: ElementId, element: impl Into<Element>) -> Result<ElementId, SceneError> {
        let element = checked(element.into())?;
        self.model.tree.check_room(parent, element.levels, element.settings.standing_flags().any(Standing::ASIDE))?;
        self.model.tree.check_new_names(Some(parent), &element)?;
        let id = self.model.add(element, Some(parent));
        self.check_relevance(id);
        let dresser = self.welcome(id);
        if self.is_recording(id) {
            self.record(Undo::Remove(id));
        }
        self.dress(id, dresser);
        Ok(id)
    }

    /// Replaces every element with `root` and its children, and forgets the undo history.
    ///
    /// # Errors
    /// If a value is not finite or out of range, or a name is used twice. Then nothing is replaced.
    pub fn set_root(&mut self, root: impl Into<Element>) -> Result<ElementId, SceneError> {
        let root = checked(root.into())?;
        self.model.tree.check_new_names(None, &root)?;
        self.disable_undo();
        let old = self.take_out(self.root());
        self.model.release(old);
        let root = self.model.add(root, None);
        self.epoch = unique_number();
        self.check_relevance(root);
        let dresser = self.welcome(root);
        self.dress(root, dresser);
        Ok(root)
    }

    /// Adds a deep copy of the element just in front of it. If it has names, the copy is a name scope of its own.
    ///
    /// # Errors
    /// If it has been removed or is the root.
    pub fn duplicate(&mut self, id: ElementId) -> Result<ElementId, SceneError> {
        let place = self.model.tree.place_of(id)?;
        let mut copy = self.element(id)?.to_element();
        if self.subtree(id).any(|id| self.model.tree.nodes[id].settings.names().next().is_some()) {
            copy = copy.name_scope(true);
        }
        let copy = self.add_to(place.parent, copy)?;
        self.move_and_record(copy, place)?;
        Ok(copy)
    }

    /// Removes the element and its subtree, and frees their names.
    ///
    /// # Errors
    /// If it has been removed already, or is the root.
    pub fn remove(&mut self, id: ElementId) -> Result<(), SceneError> {
        let place = self.model.tree.place_of(id)?;
        let is_recorded = self.is_recording(id);
        let detached = self.take_out(id);
        if is_recorded {
            self.record(Undo::Restore(detached, place));
        } else {
            self.model.release(detached);
        }
        Ok(())
    }

    /// Removes all of the element's children. Its context menu is none of them.
    ///
    /// # Errors
    /// If it has been removed.
    pub fn clear(&mut self, parent: ElementId) -> Result<(), SceneError> {
        self.element(parent)?;
        while let Some(child) = { self.children(parent).next() } {
            self.remove(child)?;
        }
        Ok(())
    }

    /// Makes the element the last child of `parent`. It keeps its properties, which now count from there.
    ///
    /// # Errors
    /// If either has been removed, `parent` is in the element's subtree or cannot have children, a name is taken
    /// there, or the tree would be too deep.
    pub fn reparent(&mut self, id: ElementId, parent: ElementId) -> Result<(), SceneError> {
        self.move_and_record(id, Place { parent, before: None })
    }

    /// Puts the element just before `sibling` in document order, and so behind it, under that one's parent.
    ///
    /// # Errors
    /// As [`reparent`](Self::reparent).
    pub fn move_behind(&mut self, id: ElementId, sibling: ElementId) -> Result<(), SceneError> {
        let parent = self.model.tree.place_of(sibling)?.parent;
        self.move_and_record(id, Place { parent, before: Some(sibling) })
    }

    /// Puts the element in front of its siblings of the same z-index.
    ///
    /// # Errors
    /// If it has been removed or is the root.
    pub fn bring_to_front(&mut self, id: ElementId) -> Result<(), SceneError> {
        self.reparent(id, self.model.tree.place_of(id)?.parent)
    }

    /// Puts the element behind its siblings of the same z-index.
    ///
    /// # Errors
    /// If it has been removed or is the root.
    pub fn send_to_back(&mut self, id: ElementId) -> Result<(), SceneError> {
        let parent = self.model.tree.place_of(id)?.parent;
        self.move_and_record(id, Place { parent, before: self.model.tree.first_child(parent) })
    }

    fn move_and_record(&mut self, id: ElementId, place: Place) -> Result<(), SceneError> {
        let was_recorded = self.is_recording(id);
        let old = self.move_to(id, place)?;
        if old != self.model.tree.place_of(id)? && (was_recorded || self.is_recording(id)) {
            self.record(Undo::Move(id, old));
        }
        Ok(())
    }

    /// Returns the place that it left.
    pub(super) fn move_to(&mut self, id: ElementId, place: Place) -> Result<Place, SceneError> {
        let old = self.model.move_to(id, place)?;
        if let Some(history) = &self.history {
            history.follow_move(&mut self.model.tree, id);
        }
        Ok(old)
    }

    /// Tells undo and animation of a subtree that has just come in.
    #[inline]
    pub(super) fn welcome(&mut self, top: ElementId) -> Option<Dresser> {
        if let Some(history) = &self.history {
            history.mark_recorded(&mut self.model.tree, top);
        }
        self.begin_on_load(top)
    }

    pub(super) fn take_out(&mut self, top: ElementId) -> Detached {
        let ids: Detached = self.subtree(top).collect();
        // All first, since showing a value again marks the layout of what lies above it.
        ids.iter().for_each(|&id| self.animator.stop_element(&mut self.model, id));
        self.model.take_out(&ids);
        ids
    }
}

#[inline]
fn checked(mut element: Element) -> Result<Element, SceneError> {
    element.error.take().map_or(Ok(element), |error| Err(*error))
}
