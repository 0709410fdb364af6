//! Handlers on elements, and sending an event along its route.

use std::cell::RefCell;
use std::rc::Rc;

use rustc_hash::FxHashMap;
use silverpoint_scene::{ElementId, SceneError, backend};

use crate::{Event, On, Result, Ui};

/// Elements with handlers below which those of removed ones are not worth a sweep.
const LEAST_SWEEP: usize = 64;

/// Stands for a handler, shortcut, timer or callback, to [`cancel`](Ui::cancel) it by.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Hook {
    number: u64,
    element: Option<ElementId>,
}

/// Shared, so that it can run while the table that holds it is edited. Events wait for each other, so it is never re-entered.
pub(crate) type Handler<S> = Rc<RefCell<dyn FnMut(&mut S, &mut Ui<S>, &mut Event) -> Result>>;

struct Listener<S> {
    hook: Hook,
    /// `None` for every kind, handled or not.
    kind: Option<On>,
    handler: Handler<S>,
}

pub(crate) struct Handlers<S> {
    hooks_made: u64,
    /// Under `None`, those that see every event.
    listeners: FxHashMap<Option<ElementId>, Vec<Listener<S>>>,
    sweep_at: usize,
}

impl<S> Default for Handlers<S> {
    fn default() -> Self {
        Self { hooks_made: 0, listeners: FxHashMap::default(), sweep_at: LEAST_SWEEP }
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

    /// Takes away a handler, shortcut, timer or callback, at once. One that is gone already is no mistake.
    #[doc(alias = "RemoveHandler")]
    pub fn cancel(&mut self, hook: Hook) {
        if let Some(listeners) = self.handlers.listeners.get_mut(&hook.element) {
            listeners.retain(|listener| listener.hook != hook);
        }
        self.keyboard.cancel(hook);
        self.clock.cancel(hook);
    }

    pub(crate) fn new_hook(&mut self) -> Hook {
        self.handlers.hooks_made += 1;
        Hook { number: self.handlers.hooks_made, element: None }
    }

    fn listen(&mut self, element: Option<ElementId>, kind: Option<On>, handler: Handler<S>) -> Hook {
        let hook = Hook { element, ..self.new_hook() };
        self.handlers.listeners.entry(element).or_default().push(Listener { hook, kind, handler });
        hook
    }

    /// Drops the handlers of removed elements. Only between events, when none of them is still owed one.
    pub(crate) fn sweep_handlers(&mut self) {
        if self.handlers.listeners.len() >= self.handlers.sweep_at {
            let is_kept = |id| backend::is_restorable(&self.stage, id) || self.pointer.hovered.contains(&id);
            self.handlers.listeners.retain(|id, _| id.is_none_or(|id| self.stage.contains(id) || is_kept(id)));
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
        let (mut after, newest) = (0, self.handlers.hooks_made);
        while let Some(listener) = self.handlers.listeners.get(&element).into_iter().flatten().find(|listener| {
            let wants = listener.kind.is_none_or(|kind| kind == event.kind && !event.is_handled);
            wants && (after + 1..=newest).contains(&listener.hook.number)
        }) {
            after = listener.hook.number;
            let handler = Rc::clone(&listener.handler);
            self.call(state, &handler, event);
        }
    }

    fn call(&mut self, state: &mut S, handler: &Handler<S>, event: &mut Event) {
        let was_removed = !self.contains(event.current);
        let result = handler.borrow_mut()(state, self, event);
        // A removed element is still told that the pointer left, and need not check before it takes its highlight off.
        let is_expected =
            |error: &crate::Error| was_removed && matches!(error.downcast_ref(), Some(SceneError::Removed(_)));
        if !result.as_ref().is_err_and(is_expected) {
            self.note(result);
        }
    }
}
