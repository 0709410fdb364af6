//! Handlers on elements, and sending an event along its route.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::rc::Rc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use rustc_hash::FxHashMap;
use silverpoint_scene::{ElementId, SceneError, backend};

use super::Ui;
use crate::error::{Error, Result};
use crate::input::{Event, Key, Modifiers, On};

/// Elements with handlers below which those of removed ones are not worth a sweep.
const LEAST_SWEEP: usize = 64;

/// Stands for a handler, shortcut, timer, callback or task, to [`cancel`](Ui::cancel) it by.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Hook {
    /// Rises with each hook, of whichever `Ui`.
    pub(super) number: u64,
    table: Table,
}

/// Where a hook is kept.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Table {
    Listeners(Topic),
    Shortcuts(Modifiers, Key),
    Clock,
    Tasks,
}

/// The element, or `None` for every event of the scene; and the kind, or `None` for all, handled or not.
type Topic = (Option<ElementId>, Option<On>);

static HOOKS_MADE: AtomicU64 = AtomicU64::new(0);

impl Hook {
    pub(super) fn new(table: Table) -> Self {
        Self { number: HOOKS_MADE.fetch_add(1, Relaxed) + 1, table }
    }
}

/// Shared, so that it can run while the table that holds it is edited. Events wait for each other, so it is never re-entered.
pub(crate) type Handler<S> = Rc<RefCell<dyn FnMut(&mut S, &mut Ui<S>, &mut Event) -> Result>>;

pub(crate) struct Handlers<S> {
    /// By the numbers of their hooks.
    listeners: FxHashMap<Topic, BTreeMap<u64, Handler<S>>>,
    sweep_at: usize,
}

impl<S> Default for Handlers<S> {
    fn default() -> Self {
        Self { listeners: FxHashMap::default(), sweep_at: LEAST_SWEEP }
    }
}

impl<S> Handlers<S> {
    pub(super) fn forget_elements(&mut self) {
        self.listeners.retain(|(element, _), _| element.is_none());
    }

    /// The oldest handler of a topic that is younger than `after`.
    fn next(&self, topic: Topic, after: u64) -> Option<(u64, &Handler<S>)> {
        self.listeners.get(&topic)?.range(after + 1..).next().map(|(&number, handler)| (number, handler))
    }
}

impl<S: 'static> Ui<S> {
    /// Calls `handler` for each event of that kind that reaches the element and has not been handled.
    ///
    /// Handlers run in the order in which they were added, and go with their element unless undo can bring it back.
    /// One that fails does not stop the others: [`App`](crate::App) reports its error.
    #[doc(alias = "AddHandler")]
    pub fn on(
        &mut self,
        id: ElementId,
        kind: On,
        handler: impl FnMut(&mut S, &mut Ui<S>, &mut Event) -> Result + 'static,
    ) -> Hook {
        self.listen(Some(id), Some(kind), Rc::new(RefCell::new(handler)))
    }

    /// Calls `handler` for every event that reaches the element, of any kind and handled or not. With `None` for the
    /// element it sees every event of the scene, after its route.
    #[doc(alias = "handledEventsToo")]
    pub fn observe(
        &mut self,
        id: impl Into<Option<ElementId>>,
        handler: impl FnMut(&mut S, &mut Ui<S>, &mut Event) -> Result + 'static,
    ) -> Hook {
        self.listen(id.into(), None, Rc::new(RefCell::new(handler)))
    }

    /// Takes away a handler, shortcut, timer, callback or task, at once. One that is gone already is no mistake.
    #[doc(alias = "RemoveHandler")]
    pub fn cancel(&mut self, hook: Hook) {
        match hook.table {
            Table::Listeners(topic) => _ = self.handlers.listeners.get_mut(&topic).map(|all| all.remove(&hook.number)),
            Table::Shortcuts(modifiers, key) => self.keyboard.cancel(modifiers, key, hook.number),
            Table::Clock => self.clock.cancel(hook.number),
            Table::Tasks => _ = self.tasks.remove(&hook.number),
        }
    }

    fn listen(&mut self, element: Option<ElementId>, kind: Option<On>, handler: Handler<S>) -> Hook {
        self.follow_stage();
        let hook = Hook::new(Table::Listeners((element, kind)));
        if let Some(id) = element.filter(|&id| !self.contains(id) && !backend::is_restorable(self, id)) {
            backend::report_mistake(self, id, || {
                "a handler was added to an element that is not in the scene".to_owned()
            });
        }
        if element.is_none_or(|id| self.owns(id)) {
            self.handlers.listeners.entry((element, kind)).or_default().insert(hook.number, handler);
        }
        hook
    }

    /// Drops the handlers of removed elements. Only between events, when none of them is still owed one.
    pub(crate) fn sweep_handlers(&mut self) {
        if self.handlers.listeners.len() >= self.handlers.sweep_at {
            let is_kept = |id| backend::is_restorable(&self.stage, id) || self.pointer.hovered.contains(&id);
            self.handlers.listeners.retain(|(id, _), _| id.is_none_or(|id| self.stage.contains(id) || is_kept(id)));
            self.handlers.sweep_at = LEAST_SWEEP.max(2 * self.handlers.listeners.len());
        }
    }

    /// Sends an event from its source, and tells whether it was handled.
    pub(crate) fn send(&mut self, state: &mut S, event: Event) -> bool {
        let route = self.route(event.kind, event.source);
        self.send_along(state, event, &route)
    }

    pub(crate) fn send_along(&mut self, state: &mut S, mut event: Event, route: &[ElementId]) -> bool {
        for &id in route {
            event.current = id;
            if let Some(behaviour) = self.behaviour_of(id) {
                self.call(state, &behaviour, &mut event);
            }
            self.call_listeners(state, Some(id), &mut event);
        }
        self.call_listeners(state, None, &mut event);
        event.is_handled
    }

    fn call_listeners(&mut self, state: &mut S, element: Option<ElementId>, event: &mut Event) {
        // Looked up afresh after each call, which may have cancelled some; those added meanwhile wait for the next event.
        let (mut after, newest) = (0, HOOKS_MADE.load(Relaxed));
        while element.is_none_or(|id| self.owns(id)) {
            let of_kind = self.handlers.next((element, Some(event.kind)), after).filter(|_| !event.is_handled);
            let candidates = [of_kind, self.handlers.next((element, None), after)];
            let oldest = candidates.into_iter().flatten().min_by_key(|&(number, _)| number);
            let Some((number, handler)) = oldest.filter(|&(number, _)| number <= newest) else { return };
            after = number;
            let handler = Rc::clone(handler);
            self.call(state, &handler, event);
        }
    }

    fn call(&mut self, state: &mut S, handler: &Handler<S>, event: &mut Event) {
        let was_removed = !self.contains(event.current);
        let result = handler.borrow_mut()(state, self, event);
        // A removed element is still told that the pointer left, and need not check before it takes its highlight off.
        let is_expected = |error: &Error| was_removed && matches!(error.downcast_ref(), Some(SceneError::Removed(_)));
        if !result.as_ref().is_err_and(is_expected) {
            self.note(result);
        }
        self.follow_stage();
    }
}
