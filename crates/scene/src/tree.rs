//! Adding, removing, reparenting and reordering elements.

use crate::history::Undo;
use crate::journal::Dirty;
use crate::scene::{Node, unique_number};
use crate::{Element, ElementId, Kind, MAX_DEPTH, Scene, SceneError, StrokeUnits};

/// Room left between neighbouring siblings' order numbers.
const ORDER_GAP: u64 = 1 << 24;
const FIRST_ORDER: u64 = 1 << 62;

/// A place in the tree.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Place {
    pub(crate) parent: ElementId,
    /// The sibling that follows; `None` at the end.
    pub(crate) before: Option<ElementId>,
}

/// A subtree that is out of the scene and still holds its ids, top first.
pub(crate) type Detached = Vec<(ElementId, Node)>;

impl Scene {
    /// Adds an element and its children to the root, in front of the others.
    ///
    /// # Errors
    /// As [`add_to`](Self::add_to).
    pub fn add(&mut self, element: impl Into<Element>) -> Result<ElementId, SceneError> {
        self.add_to(self.root, element)
    }

    /// Adds an element and its children to `parent`, in front of the others.
    ///
    /// # Errors
    /// If `parent` has been removed or cannot have children, a value is not finite or out of range, a name is taken, or
    /// the tree would be too deep. Then nothing is added.
    pub fn add_to(&mut self, parent: ElementId, element: impl Into<Element>) -> Result<ElementId, SceneError> {
        let element = checked(element.into())?;
        self.check_room(parent, element.levels)?;
        self.check_new_names(Some(parent), &element)?;
        let id = self.insert(element, Some(parent));
        self.welcome(id);
        if self.is_recording(id) {
            self.record(Undo::Remove(id));
        }
        Ok(id)
    }

    /// Replaces every element with `root` and its children, and forgets the undo history.
    ///
    /// # Errors
    /// If a value is not finite or out of range, or a name is used twice. Then nothing is replaced.
    pub fn set_root(&mut self, root: impl Into<Element>) -> Result<ElementId, SceneError> {
        let root = checked(root.into())?;
        self.check_new_names(None, &root)?;
        self.disable_undo();
        let old = self.take_out(self.root);
        self.release(old);
        self.root = self.insert(root, None);
        self.epoch = unique_number();
        self.layout.make_stale();
        self.welcome(self.root);
        Ok(self.root)
    }

    /// Adds a deep copy of the element just in front of it. If it has names, the copy is a name scope of its own.
    ///
    /// # Errors
    /// If it has been removed or is the root.
    pub fn duplicate(&mut self, id: ElementId) -> Result<ElementId, SceneError> {
        let place = self.place_of(id)?;
        let mut copy = self.element(id)?.to_element();
        if self.subtree(id).any(|id| self.nodes[id].settings.names().next().is_some()) {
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
        let place = self.place_of(id)?;
        let is_recorded = self.is_recording(id);
        let detached = self.take_out(id);
        if is_recorded {
            self.record(Undo::Restore(detached, place));
        } else {
            self.release(detached);
        }
        Ok(())
    }

    /// Removes all of the element's children.
    ///
    /// # Errors
    /// If it has been removed.
    pub fn clear(&mut self, parent: ElementId) -> Result<(), SceneError> {
        while let Some(child) = self.node(parent)?.first_child {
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
        let parent = self.place_of(sibling)?.parent;
        self.move_and_record(id, Place { parent, before: Some(sibling) })
    }

    /// Puts the element in front of its siblings of the same z-index.
    ///
    /// # Errors
    /// If it has been removed or is the root.
    pub fn bring_to_front(&mut self, id: ElementId) -> Result<(), SceneError> {
        self.reparent(id, self.place_of(id)?.parent)
    }

    /// Puts the element behind its siblings of the same z-index.
    ///
    /// # Errors
    /// If it has been removed or is the root.
    pub fn send_to_back(&mut self, id: ElementId) -> Result<(), SceneError> {
        let parent = self.place_of(id)?.parent;
        self.move_and_record(id, Place { parent, before: self.nodes[parent].first_child })
    }

    pub(crate) fn place_of(&self, id: ElementId) -> Result<Place, SceneError> {
        let node = self.node(id)?;
        Ok(Place { parent: node.parent.ok_or(SceneError::Root)?, before: node.next })
    }

    fn move_and_record(&mut self, id: ElementId, place: Place) -> Result<(), SceneError> {
        let was_recorded = self.is_recording(id);
        let old = self.move_to(id, place)?;
        if old != self.place_of(id)? && (was_recorded || self.is_recording(id)) {
            self.record(Undo::Move(id, old));
        }
        Ok(())
    }

    /// Returns the place that it left.
    pub(crate) fn move_to(&mut self, id: ElementId, place: Place) -> Result<Place, SceneError> {
        let old = self.place_of(id)?;
        if place == old || place.before == Some(id) {
            return Ok(old);
        }
        let is_new_parent = place.parent != old.parent;
        if is_new_parent {
            if self.ancestry(place.parent).any(|ancestor| ancestor == id) {
                return Err(SceneError::Cycle);
            }
            self.check_room(place.parent, self.levels(id))?;
            self.move_names(id, place.parent)?;
        }
        self.unlink(id);
        self.link(id, place);
        self.log(id, if is_new_parent { Dirty::PARENT | Dirty::ORDER | Dirty::BOX } else { Dirty::ORDER });
        self.invalidate_host_pens(id);
        Ok(old)
    }

    fn levels(&self, id: ElementId) -> usize {
        1 + self.children(id).map(|child| self.levels(child)).max().unwrap_or(0)
    }

    fn check_room(&self, parent: ElementId, levels: usize) -> Result<(), SceneError> {
        let kind = self.node(parent)?.settings.kind;
        if !kind.is_container() {
            return Err(SceneError::NotAContainer(kind));
        }
        if self.ancestry(parent).count() + levels > MAX_DEPTH {
            return Err(SceneError::TooDeep);
        }
        Ok(())
    }

    fn insert(&mut self, element: Element, parent: Option<ElementId>) -> ElementId {
        let id = self.nodes.insert(Node::new(element.settings));
        if let Some(parent) = parent {
            self.link(id, Place { parent, before: None });
        }
        for child in element.children {
            self.insert(child, Some(id));
        }
        id
    }

    /// Tells everything that follows the tree about a subtree that has just been linked in.
    fn welcome(&mut self, top: ElementId) {
        self.journal.keep = self.nodes.len();
        let mut with_storyboards = Vec::new();
        let mut next = Some(top);
        while let Some(id) = next {
            self.log(id, Dirty::ADDED);
            let node = &self.nodes[id];
            next = node.first_child.or_else(|| self.after_subtree(id, top));
            if node.settings.is_bare() {
                continue;
            }
            if node.settings.storyboards().is_some() {
                with_storyboards.push(id);
            }
            if node.settings.stroke_units() == StrokeUnits::Host {
                self.invalidate_host_pens(id);
            }
            self.register_names(id);
        }
        for id in with_storyboards {
            self.begin_on_load(id);
        }
    }

    pub(crate) fn take_out(&mut self, top: ElementId) -> Detached {
        let ids: Vec<_> = self.subtree(top).collect();
        for &id in &ids {
            self.stop_animations(id);
            self.unregister_names(id);
            let was_host_pen = self.host_pens.remove(&id);
            if was_host_pen || self.nodes[id].is_laid_out {
                self.layout.make_stale().forget(id);
            }
            self.log(id, Dirty::REMOVED);
        }
        self.unlink(top);
        ids.into_iter().filter_map(|id| Some((id, self.nodes.detach(id)?))).collect()
    }

    /// Puts back what [`take_out`](Self::take_out) gave, or lets it go if it no longer fits there.
    pub(crate) fn restore(&mut self, detached: Detached, place: Place) -> Option<ElementId> {
        let top = detached.first()?.0;
        let ids: Vec<_> = detached.iter().map(|(id, _)| *id).collect();
        for (id, node) in detached {
            self.nodes.reattach(id, node);
        }
        self.nodes[top].parent = None;
        if self
            .check_room(place.parent, self.levels(top))
            .and_then(|()| self.check_names_fit(top, place.parent))
            .is_err()
        {
            ids.into_iter().for_each(|id| drop(self.nodes.remove(id)));
            return None;
        }
        self.link(top, place);
        for id in ids {
            if self.nodes[id].is_laid_out {
                self.invalidate_layout(id, Dirty::LAYOUT);
            }
        }
        self.welcome(top);
        Some(top)
    }

    /// Frees the slots of a subtree that will not come back.
    pub(crate) fn release(&mut self, detached: Detached) {
        for (id, node) in detached {
            self.nodes.reattach(id, node);
            self.nodes.remove(id);
        }
    }

    fn log(&mut self, id: ElementId, dirty: Dirty) {
        self.revision += 1;
        self.journal.log(id, &mut self.nodes[id].logged_at, dirty);
    }

    fn link(&mut self, id: ElementId, Place { parent, before }: Place) {
        // Undo may name a sibling that has since gone elsewhere.
        let before = before.filter(|&sibling| self.parent(sibling) == Some(parent));
        let first = self.nodes[parent].first_child;
        let previous = before.or(first).map_or(id, |sibling| self.nodes[sibling].previous);
        let is_first = before == first;
        if is_first {
            self.nodes[parent].first_child = Some(id);
        } else {
            self.nodes[previous].next = Some(id);
        }
        if let Some(follower) = before.or(first) {
            self.nodes[follower].previous = id;
        }
        let is_in_canvas = self.nodes[parent].settings.kind == Kind::Canvas;
        let node = &mut self.nodes[id];
        (node.parent, node.previous, node.next) = (Some(parent), previous, before);
        let kind = node.settings.kind;
        node.is_laid_out = !(is_in_canvas && (kind.is_shape() || matches!(kind, Kind::Canvas | Kind::Image)));
        if node.is_laid_out {
            self.invalidate_layout(id, Dirty::LAYOUT);
        }
        self.number(id, (!is_first).then_some(previous));
    }

    fn unlink(&mut self, id: ElementId) {
        let &Node { parent: Some(parent), previous, next, is_laid_out, .. } = &self.nodes[id] else { return };
        if self.nodes[parent].first_child == Some(id) {
            self.nodes[parent].first_child = next;
        } else {
            self.nodes[previous].next = next;
        }
        if let Some(follower) = next.or(self.nodes[parent].first_child) {
            self.nodes[follower].previous = previous;
        }
        if is_laid_out {
            self.layout.make_stale().forget(id);
            if self.nodes[parent].settings.kind != Kind::Canvas {
                self.invalidate_layout(parent, Dirty::LAYOUT);
            }
        }
    }

    /// Gives a newly linked element an order number between its neighbours'.
    fn number(&mut self, id: ElementId, previous: Option<ElementId>) {
        let mut end = self.nodes[id].next;
        let Some(low) = previous.map(|previous| self.nodes[previous].order) else {
            self.nodes[id].order = end.map_or(FIRST_ORDER, |next| self.nodes[next].order.saturating_sub(ORDER_GAP));
            return;
        };
        // Where the gap is used up, spread the fewest followers that leave room, which costs O(log n) on average.
        let mut count = 1;
        while let Some(crowded) = end.filter(|&next| self.nodes[next].order - low <= count * count) {
            (end, count) = (self.nodes[crowded].next, count + 1);
        }
        let step = end.map_or(ORDER_GAP, |next| (self.nodes[next].order - low) / (count + 1));
        let mut current = id;
        for rank in 1..=count {
            self.nodes[current].order = low + rank * step;
            if rank > 1 {
                self.log(current, Dirty::ORDER);
            }
            current = self.nodes[current].next.unwrap_or(current);
        }
    }
}

#[inline]
fn checked(mut element: Element) -> Result<Element, SceneError> {
    element.error.take().map_or(Ok(element), |error| Err(*error))
}
