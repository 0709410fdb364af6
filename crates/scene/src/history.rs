//! Undo and redo.

use std::collections::VecDeque;

use rustc_hash::FxHashSet;

use crate::journal::Dirty;
use crate::property::{Property, Setting};
use crate::tree::{Detached, Place};
use crate::{ElementId, Scene, SceneError};

/// The steps that can be undone; older ones are forgotten.
const MAX_STEPS: usize = 1000;

/// What takes one edit back.
pub(crate) enum Undo {
    Set(ElementId, Setting),
    Remove(ElementId),
    Restore(Detached, Place),
    Move(ElementId, Place),
}

#[derive(Default)]
pub(crate) struct History {
    document: ElementId,
    is_paused: bool,
    open: Vec<Undo>,
    /// Properties whose old value the open step has already, so that a long drag takes no more room than a short one.
    saved: FxHashSet<(ElementId, Property)>,
    done: VecDeque<Step>,
    undone: Vec<Step>,
    steps_made: u64,
    /// The number of the step that led to the present state; 0 at the start.
    state: u64,
}

/// Edits, and the state that they lead to.
type Step = (Vec<Undo>, u64);

impl Scene {
    /// Starts an empty history of all edits to the descendants of `document`.
    ///
    /// Edits to `document` itself and outside it, such as a camera's or a selection frame's, are left out. Undoing a
    /// removal brings the elements back under their old ids. The latest 1,000 steps are kept.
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
        self.node(document)?;
        self.disable_undo();
        self.history = Some(Box::new(History { document, ..History::default() }));
        Ok(())
    }

    /// Stops recording, and forgets the history.
    pub fn disable_undo(&mut self) {
        if let Some(history) = self.history.take() {
            let steps = history.done.into_iter().chain(history.undone).map(|(edits, _)| edits);
            self.forget_steps(steps.chain([history.open]));
        }
    }

    /// Makes the edits since the last step one step. Without any it does nothing.
    pub fn end_undo_step(&mut self) {
        let step = self.take_open_step();
        let Some(history) = self.history.as_mut().filter(|_| !step.is_empty()) else { return };
        history.steps_made += 1;
        history.done.push_back((step, std::mem::replace(&mut history.state, history.steps_made)));
        let mut forgotten = std::mem::take(&mut history.undone);
        if history.done.len() > MAX_STEPS {
            forgotten.extend(history.done.pop_front());
        }
        self.forget_steps(forgotten.into_iter().map(|(edits, _)| edits));
    }

    /// Takes back the edits since the last step as if they had not been made, as when Escape ends a drag.
    pub fn cancel_undo_step(&mut self) {
        let step = self.take_open_step();
        let redo = self.take_back(step);
        self.forget_steps([redo]);
    }

    /// Takes back the latest step, after ending any that is open. False if there is none.
    pub fn undo(&mut self) -> bool {
        self.end_undo_step();
        let Some(step) = self.history.as_mut().and_then(|history| history.done.pop_back()) else { return false };
        let redo = self.travel(step);
        self.history.iter_mut().zip([redo]).for_each(|(history, redo)| history.undone.push(redo));
        true
    }

    /// Makes the latest undone step again. False if there is none, as after any new edit.
    pub fn redo(&mut self) -> bool {
        self.end_undo_step();
        let Some(step) = self.history.as_mut().and_then(|history| history.undone.pop()) else { return false };
        let undo = self.travel(step);
        self.history.iter_mut().zip([undo]).for_each(|(history, undo)| history.done.push_back(undo));
        true
    }

    /// Whether [`undo`](Self::undo) would do anything.
    pub fn can_undo(&self) -> bool {
        self.history.as_ref().is_some_and(|history| !history.open.is_empty() || !history.done.is_empty())
    }

    /// Whether [`redo`](Self::redo) would do anything.
    pub fn can_redo(&self) -> bool {
        self.history.as_ref().is_some_and(|history| history.open.is_empty() && !history.undone.is_empty())
    }

    /// Stands for the document's present state: an edit changes it, and undo and redo bring it back.
    ///
    /// Keep the one at which the document was saved, after [`end_undo_step`](Self::end_undo_step), to tell whether
    /// there are unsaved changes. A history starts at 0.
    pub fn undo_state(&self) -> u64 {
        let state = |history: &History| if history.open.is_empty() { history.state } else { history.steps_made + 1 };
        self.history.as_deref().map_or(0, state)
    }

    /// Leaves the edits that `edit` makes out of the history, as for a highlight under the pointer.
    pub fn without_undo<R>(&mut self, edit: impl FnOnce(&mut Scene) -> R) -> R {
        let was_paused = self.history.as_mut().is_some_and(|history| std::mem::replace(&mut history.is_paused, true));
        let result = edit(self);
        if let Some(history) = &mut self.history {
            history.is_paused = was_paused;
        }
        result
    }

    /// Whether edits to the element are recorded.
    #[inline]
    pub(crate) fn is_recording(&self, id: ElementId) -> bool {
        let Some(history) = self.history.as_ref().filter(|history| !history.is_paused) else { return false };
        let lasting = self.ancestry(id).filter_map(|id| self.get(id)).take_while(|element| !element.is_transient());
        lasting.into_iter().any(|element| element.parent() == Some(history.document))
    }

    pub(crate) fn record(&mut self, undo: Undo) {
        if let Some(history) = &mut self.history {
            history.open.push(undo);
        }
    }

    /// The removed elements that undo or redo can bring back.
    pub(crate) fn restorable(&self) -> impl Iterator<Item = ElementId> {
        let steps = self.history.iter().flat_map(|history| {
            history.done.iter().chain(&history.undone).map(|(edits, _)| edits).chain([&history.open])
        });
        let subtrees = steps
            .flatten()
            .filter_map(|undo| if let Undo::Restore(detached, _) = undo { Some(detached) } else { None });
        subtrees.flatten().map(|(id, _)| *id)
    }

    pub(crate) fn record_set(&mut self, id: ElementId, old: Option<Setting>) {
        if let Some(old) = old
            && self.is_recording(id)
            && let Some(history) = &mut self.history
            // Each renaming is kept, since only the same steps backwards are sure to find every name free.
            && (old.property().invalidates().any(Dirty::NAMES) || history.saved.insert((id, old.property())))
        {
            history.open.push(Undo::Set(id, old));
        }
    }

    fn take_open_step(&mut self) -> Vec<Undo> {
        let Some(history) = &mut self.history else { return Vec::new() };
        history.saved = FxHashSet::default();
        std::mem::take(&mut history.open)
    }

    /// Goes to the step's state, and returns the step that leads back.
    fn travel(&mut self, (edits, state): Step) -> Step {
        let left = self.history.as_mut().map_or(0, |history| std::mem::replace(&mut history.state, state));
        (self.take_back(edits), left)
    }

    /// Returns the step that takes this back in turn. What unrecorded edits have made impossible is passed over.
    fn take_back(&mut self, step: Vec<Undo>) -> Vec<Undo> {
        let apply = |undo| match undo {
            Undo::Set(id, setting) => Some(Undo::Set(id, self.set_base(id, setting).ok()??)),
            Undo::Remove(id) => {
                let place = self.place_of(id).ok()?;
                Some(Undo::Restore(self.take_out(id), place))
            }
            Undo::Restore(detached, place) => self.restore(detached, place).map(Undo::Remove),
            Undo::Move(id, place) => Some(Undo::Move(id, self.move_to(id, place).ok()?)),
        };
        step.into_iter().rev().filter_map(apply).collect()
    }

    fn forget_steps(&mut self, steps: impl IntoIterator<Item = Vec<Undo>>) {
        for undo in steps.into_iter().flatten() {
            if let Undo::Restore(detached, _) = undo {
                self.release(detached);
            }
        }
    }
}
