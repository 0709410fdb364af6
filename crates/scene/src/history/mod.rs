//! The record of edits that undo and redo go through.

use std::any::Any;
use std::collections::{HashSet, VecDeque};
use std::sync::Arc;

use glam::DVec2;
use rustc_hash::FxHashSet;

use crate::element::{Attribute, Attributes, Dirty, Marks, Property, Setting};
use crate::layout::{Detached, Model};
use crate::tree::{Node, Place, Tree};
use crate::value::ElementId;

/// The steps that can be undone, until the application says otherwise; older ones are forgotten.
const DEFAULT_LIMIT: usize = 1000;

/// A value of the application's.
pub(crate) type Kept = Arc<dyn Any + Send + Sync>;

/// What takes one edit back.
#[derive(Clone)]
pub(crate) enum Undo {
    Set(ElementId, OldValue),
    /// Each attribute is a property of its own, so that undo leaves the others alone.
    Attribute(ElementId, Box<str>, Option<Box<Attribute>>),
    /// Whether the element set the property itself, or left it to its style.
    Owned(ElementId, Property, bool),
    Remove(ElementId),
    Restore(Detached, Place),
    Move(ElementId, Place),
    /// What the application takes back itself.
    Command(Kept),
}

/// A setting in a third of the room, since a drag of many elements records two for each.
#[derive(Clone)]
pub(crate) enum OldValue {
    Position(DVec2),
    Rotation(f64),
    Other(Box<Setting>),
}

impl From<Setting> for OldValue {
    #[inline(always)]
    fn from(setting: Setting) -> Self {
        match setting {
            Setting::Position(position) => Self::Position(position),
            Setting::Rotation(degrees) => Self::Rotation(degrees),
            other => Self::Other(Box::new(other)),
        }
    }
}

impl OldValue {
    #[inline]
    pub(crate) fn property(&self) -> Property {
        match self {
            Self::Position(_) => Property::Position,
            Self::Rotation(_) => Property::Rotation,
            Self::Other(setting) => setting.property(),
        }
    }

    pub(crate) fn into_setting(self) -> Setting {
        match self {
            Self::Position(position) => Setting::Position(position),
            Self::Rotation(degrees) => Setting::Rotation(degrees),
            Self::Other(setting) => *setting,
        }
    }
}

#[derive(Clone, Copy)]
pub(crate) enum Direction {
    Back,
    Forward,
}

/// Edits, and the state that they lead to.
#[derive(Clone)]
pub(crate) struct Step {
    /// Shared with snapshots.
    edits: Arc<Vec<Undo>>,
    state: u64,
    name: Option<Arc<str>>,
    /// The application's note on that state.
    note: Option<Kept>,
}

impl Step {
    pub(crate) fn take_edits(&mut self) -> Vec<Undo> {
        Arc::unwrap_or_clone(std::mem::take(&mut self.edits))
    }

    fn into_edits(mut self) -> Vec<Undo> {
        self.take_edits()
    }
}

#[derive(Clone, Default)]
pub(crate) struct History {
    document: ElementId,
    pub(crate) is_paused: bool,
    open: Vec<Undo>,
    /// What the open step has the old value of already, so that a long drag takes no more room than a short one.
    /// Inline properties have [a mark](Marks::saved) in place of an entry.
    saved: FxHashSet<(ElementId, Property)>,
    saved_attributes: HashSet<(ElementId, Box<str>)>,
    done: VecDeque<Step>,
    undone: Vec<Step>,
    /// Counts the edits. Each state of the document has the number of the edit that first led to it.
    edits_made: u64,
    /// The state before the open step.
    state: u64,
    /// The name of the open step.
    pub(crate) name: Option<Arc<str>>,
    /// The application's notes on the state before the open step, and on the present one.
    notes: [Option<Kept>; 2],
    /// The commands in the step that was last undone or redone, in the order to carry that out in.
    pub(crate) travelled: Vec<Kept>,
    pub(crate) limit: usize,
    /// The histories of other documents, which record nothing until they are switched to.
    parked: Vec<History>,
}

impl History {
    pub(crate) fn begin(tree: &mut Tree, document: ElementId) -> Self {
        let history = Self { document, limit: DEFAULT_LIMIT, ..Self::default() };
        history.mark_recorded(tree, document);
        history
    }

    /// Parks this history, and goes on with that of `document`, or with a new one.
    pub(crate) fn switch_to(&mut self, model: &mut Model, document: ElementId) {
        if document == self.document {
            return;
        }
        self.end_step(model);
        let (mut parked, is_paused, limit) = (std::mem::take(&mut self.parked), self.is_paused, self.limit);
        let known = parked.extract_if(.., |other| other.document == document).last();
        let left = std::mem::replace(self, known.unwrap_or_else(|| Self { document, ..Self::default() }));
        [left.document, document].into_iter().for_each(|top| self.mark_recorded(&mut model.tree, top));
        parked.push(left);
        let is_gone = |id| !model.tree.contains(id) && !model.tree.nodes.is_detached(id);
        let gone: Vec<_> = parked.extract_if(.., |other| is_gone(other.document)).collect();
        gone.into_iter().for_each(|other| other.end(model));
        (self.parked, self.is_paused, self.limit) = (parked, is_paused, limit);
    }

    pub(crate) fn end(mut self, model: &mut Model) {
        std::mem::take(&mut self.parked).into_iter().for_each(|other| other.end(model));
        let (document, open) = (std::mem::take(&mut self.document), self.take_open(&mut model.tree));
        self.mark_recorded(&mut model.tree, document);
        let steps = self.done.into_iter().chain(self.undone);
        forget(model, steps.flat_map(Step::into_edits).chain(open));
    }

    /// Marks which elements of a subtree that has a new place are in the document.
    pub(crate) fn mark_recorded(&self, tree: &mut Tree, top: ElementId) {
        let mut next = tree.own(top);
        while let Some(id) = next {
            let is_recorded = self.belongs(tree, id);
            tree.nodes[id].mark(Marks::RECORDED, is_recorded);
            next = tree.next_in_subtree(id, top);
        }
    }

    /// As [`mark_recorded`](Self::mark_recorded), for a subtree whose marks were right where it came from.
    pub(crate) fn follow_move(&self, tree: &mut Tree, top: ElementId) {
        if self.belongs(tree, top) != tree.nodes[top].is(Marks::RECORDED) {
            self.mark_recorded(tree, top);
        }
    }

    fn belongs(&self, tree: &Tree, id: ElementId) -> bool {
        let is_inside = |parent| parent == self.document || tree.nodes[parent].is(Marks::RECORDED);
        tree.parent(id).is_some_and(is_inside) && !tree.nodes[id].settings.is_transient()
    }

    #[inline]
    pub(crate) fn is_recording(&self, tree: &Tree, id: ElementId) -> bool {
        !self.is_paused && tree.nodes[id].is(Marks::RECORDED)
    }

    #[inline]
    fn count_edit(&mut self) {
        self.edits_made += u64::from(!self.is_paused);
    }

    pub(crate) fn record(&mut self, undo: Undo) {
        self.count_edit();
        self.open.push(undo);
    }

    /// As [`record_set`](Self::record_set), for an inline property of an element in the document.
    #[inline(always)]
    pub(crate) fn record_inline(
        &mut self,
        node: &mut Node,
        id: ElementId,
        property: Property,
        old: impl FnOnce() -> Setting,
    ) {
        self.count_edit();
        if let Some(saved) = Marks::saved(property).filter(|&saved| !self.is_paused && !node.is(saved)) {
            node.mark(saved, true);
            self.open.push(Undo::Set(id, old().into()));
        }
    }

    /// Records that a property has just been changed from `old`, if the element's edits are recorded.
    #[inline]
    pub(crate) fn record_set(&mut self, tree: &mut Tree, id: ElementId, old: Setting) {
        if !self.is_recording(tree, id) {
            return;
        }
        self.count_edit();
        let (property, node) = (old.property(), &mut tree.nodes[id]);
        let is_first = match (&old, Marks::saved(property)) {
            (Setting::Attributes(old), _) => {
                return self.record_attributes(id, old.as_deref(), node.settings.attributes());
            }
            (_, Some(saved)) => {
                let is_first = !node.is(saved);
                node.mark(saved, true);
                is_first
            }
            // Each renaming is kept, since only the same steps backwards are sure to find every name free.
            _ => property.invalidates().any(Dirty::NAMES) || self.saved.insert((id, property)),
        };
        if is_first {
            self.open.push(Undo::Set(id, old.into()));
        }
    }

    fn record_attributes(&mut self, id: ElementId, old: Option<&Attributes>, new: Option<&Attributes>) {
        let none = Attributes::default();
        let (old, new) = (old.unwrap_or(&none), new.unwrap_or(&none));
        for key in old.iter().chain(new.iter()).map(|(key, _)| key).filter(|&key| old.get(key) != new.get(key)) {
            if self.saved_attributes.insert((id, key.into())) {
                self.open.push(Undo::Attribute(id, key.into(), old.get(key).cloned().map(Box::new)));
            }
        }
    }

    /// Records the values that animations have left behind. Nobody chose this moment for them, so they leave redo be.
    pub(crate) fn record_kept(&mut self, model: &mut Model, replaced: Vec<(ElementId, Setting)>) {
        let could_redo = self.can_redo();
        for (id, old) in replaced {
            self.record_set(&mut model.tree, id, old);
        }
        if could_redo && !self.can_redo() {
            let mut undone = std::mem::take(&mut self.undone);
            self.end_step(model);
            // Redo now leads to states that the document has not been in.
            for step in &mut undone {
                self.edits_made += 1;
                step.state = self.edits_made;
            }
            self.undone = undone;
        }
    }

    /// Leaves in the open step only the edits that `is_needed` picks.
    pub(crate) fn trim(&mut self, tree: &mut Tree, is_needed: Vec<bool>) {
        for (undo, is_needed) in std::mem::take(&mut self.open).into_iter().zip(is_needed) {
            if is_needed { self.open.push(undo) } else { self.unsave(tree, &undo) }
        }
    }

    pub(crate) fn open(&self) -> &[Undo] {
        &self.open
    }

    pub(crate) fn take_open(&mut self, tree: &mut Tree) -> Vec<Undo> {
        let open = std::mem::take(&mut self.open);
        open.iter().for_each(|undo| self.unsave(tree, undo));
        open
    }

    #[inline]
    fn unsave(&mut self, tree: &mut Tree, undo: &Undo) {
        match undo {
            Undo::Set(id, old) => match Marks::saved(old.property()) {
                // The slot may be another element's by now, whose marks are its own.
                Some(saved) if tree.contains(*id) || tree.nodes.is_detached(*id) => tree.nodes[*id].mark(saved, false),
                Some(_) => {}
                None => _ = self.saved.remove(&(*id, old.property())),
            },
            Undo::Attribute(id, key, _) => _ = self.saved_attributes.remove(&(*id, key.clone())),
            Undo::Owned(..) | Undo::Remove(_) | Undo::Restore(..) | Undo::Move(..) | Undo::Command(_) => {}
        }
    }

    pub(crate) fn end_step(&mut self, model: &mut Model) {
        let (name, note) = (self.name.take(), self.notes[1].clone());
        let note = std::mem::replace(&mut self.notes[0], note);
        if self.open.is_empty() {
            return;
        }
        let edits = Arc::new(self.take_open(&mut model.tree));
        self.done.push_back(Step { edits, state: std::mem::replace(&mut self.state, self.edits_made), name, note });
        forget(model, self.undone.drain(..).flat_map(Step::into_edits));
        self.keep_to_limit(model);
    }

    pub(crate) fn keep_to_limit(&mut self, model: &mut Model) {
        let excess = self.done.len().saturating_sub(self.limit);
        forget(model, self.done.drain(..excess).flat_map(Step::into_edits));
    }

    pub(crate) fn note(&self) -> Option<&Kept> {
        self.notes[1].as_ref()
    }

    pub(crate) fn set_note(&mut self, note: Kept) {
        if self.open.is_empty() {
            self.notes[0] = Some(note.clone());
        }
        self.notes[1] = Some(note);
    }

    /// The name of the next step in that direction.
    pub(crate) fn next_name(&self, direction: Direction) -> Option<&str> {
        match (direction, self.open.is_empty()) {
            (Direction::Back, true) => self.done.back()?.name.as_deref(),
            (Direction::Back, false) => self.name.as_deref(),
            (Direction::Forward, is_possible) => self.undone.last().filter(|_| is_possible)?.name.as_deref(),
        }
    }

    /// The next step in that direction. Once it is made, [`arrive`](Self::arrive).
    pub(crate) fn depart(&mut self, direction: Direction) -> Option<Step> {
        match direction {
            Direction::Back => self.done.pop_back(),
            Direction::Forward => self.undone.pop(),
        }
    }

    /// Notes that the document is in the state that `made` leads to, and that `edits` lead back from there.
    pub(crate) fn arrive(&mut self, direction: Direction, made: Step, edits: Vec<Undo>) {
        let command = |undo: &Undo| if let Undo::Command(kept) = undo { Some(kept.clone()) } else { None };
        self.travelled = edits.iter().filter_map(command).collect();
        let [_, note] = std::mem::replace(&mut self.notes, [made.note.clone(), made.note]);
        let step = Step {
            edits: Arc::new(edits),
            state: std::mem::replace(&mut self.state, made.state),
            name: made.name,
            note,
        };
        match direction {
            Direction::Back => self.undone.push(step),
            Direction::Forward => self.done.push_back(step),
        }
    }

    /// Keeps, in a history that has been restored, what belongs to the present.
    pub(crate) fn take_over_from(&mut self, present: &Self) {
        // A new state must not get the number of one that has been left behind.
        (self.is_paused, self.edits_made) = (present.is_paused, self.edits_made.max(present.edits_made) + 1);
    }

    pub(crate) fn can_undo(&self) -> bool {
        !self.open.is_empty() || !self.done.is_empty()
    }

    pub(crate) fn can_redo(&self) -> bool {
        self.open.is_empty() && !self.undone.is_empty()
    }

    pub(crate) fn state(&self) -> u64 {
        if self.open.is_empty() { self.state } else { self.edits_made }
    }
}

/// Lets go of the elements that only those edits could have brought back.
pub(crate) fn forget(model: &mut Model, edits: impl IntoIterator<Item = Undo>) {
    for undo in edits {
        if let Undo::Restore(detached, _) = undo {
            model.release(detached);
        }
    }
}
