//! The keys that are held, key events and shortcuts.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::handlers::Table;
use super::{Hook, Ui};
use crate::error::Result;
use crate::input::{Event, Key, Modifiers, On};

type Action<S> = Rc<RefCell<dyn FnMut(&mut S, &mut Ui<S>) -> Result>>;

pub(crate) struct Keyboard<S> {
    pub(crate) modifiers: Modifiers,
    held: Vec<Key>,
    /// The key that is down moved the focus or a popup, so its text is not meant for what has the keyboard now.
    pub(crate) is_text_spent: bool,
    /// Those that went down since the last update.
    pub(crate) pressed: Vec<Key>,
    /// For each chord, by the numbers of their hooks.
    shortcuts: FxHashMap<(Modifiers, Key), BTreeMap<u64, Action<S>>>,
}

impl<S> Default for Keyboard<S> {
    fn default() -> Self {
        Self {
            modifiers: Modifiers::NONE,
            held: Vec::new(),
            is_text_spent: false,
            pressed: Vec::new(),
            shortcuts: FxHashMap::default(),
        }
    }
}

impl<S> Keyboard<S> {
    pub(super) fn cancel(&mut self, modifiers: Modifiers, key: Key, number: u64) {
        if let Some(actions) = self.shortcuts.get_mut(&(modifiers, key)) {
            actions.remove(&number);
        }
    }
}

impl<S: 'static> Ui<S> {
    /// Whether the key is held.
    pub fn is_key_down(&self, key: impl Into<Key>) -> bool {
        self.keyboard.held.contains(&key.into())
    }

    /// Whether the key went down since the last fixed update, or without those the last frame, however briefly.
    pub fn was_key_pressed(&self, key: impl Into<Key>) -> bool {
        self.keyboard.pressed.contains(&key.into())
    }

    /// The modifier keys that are held.
    pub fn modifiers(&self) -> Modifiers {
        self.keyboard.modifiers
    }

    /// Calls `action` when the key goes down or repeats with just those modifiers, unless a handler deals with it first.
    ///
    /// Shift need not be named for a sign that takes it, such as `+`. Of two alike, the later shortcut wins.
    pub fn on_shortcut(
        &mut self,
        modifiers: Modifiers,
        key: impl Into<Key>,
        action: impl FnMut(&mut S, &mut Ui<S>) -> Result + 'static,
    ) -> Hook {
        let key = key.into();
        let hook = Hook::new(Table::Shortcuts(modifiers, key));
        self.keyboard.shortcuts.entry((modifiers, key)).or_default().insert(hook.number, Rc::new(RefCell::new(action)));
        hook
    }

    /// An event from the open popup, or the focused element, or else the root.
    pub(crate) fn keyboard_event(&self, kind: On) -> Event {
        self.event(kind, self.keyboard_grab().or(self.focused()).unwrap_or(self.root()))
    }

    pub(crate) fn press_key(&mut self, state: &mut S, key: Key) {
        let before = (self.focused(), self.popup());
        self.key_down(state, key);
        self.settle(state);
        self.keyboard.is_text_spent =
            matches!(key, Key::Char(_) | Key::Space) && before != (self.focused(), self.popup());
    }

    fn key_down(&mut self, state: &mut S, key: Key) {
        let is_repeat = self.is_key_down(key);
        if !is_repeat {
            self.keyboard.held.push(key);
        }
        if !is_repeat && !self.was_key_pressed(key) {
            self.keyboard.pressed.push(key);
        }
        let modifiers = self.modifiers() | Modifiers::of(key);
        self.keyboard.modifiers = modifiers;
        if self.send(state, Event { key: Some(key), is_repeat, ..self.keyboard_event(On::KeyDown) }) {
            return;
        }
        let unshifted = modifiers.without(Modifiers::SHIFT);
        let find = |wanted| self.keyboard.shortcuts.get(&(wanted, key))?.values().next_back();
        let is_sign = matches!(key, Key::Char(character) if !character.is_alphabetic());
        if let Some(action) = find(modifiers).or_else(|| find(unshifted).filter(|_| is_sign)).cloned() {
            let result = action.borrow_mut()(state, self);
            self.note(result);
        } else if key == Key::Tab && unshifted == Modifiers::NONE {
            self.tab(modifiers == Modifiers::SHIFT);
        }
    }

    pub(crate) fn key_up(&mut self, state: &mut S, key: Key) {
        self.keyboard.is_text_spent = false;
        if self.is_key_down(key) {
            self.keyboard.held.retain(|&held| held != key);
            self.keyboard.modifiers = self.modifiers().without(Modifiers::of(key));
            self.send(state, Event { key: Some(key), ..self.keyboard_event(On::KeyUp) });
        }
    }

    pub(crate) fn release_keys(&mut self, state: &mut S) {
        while let Some(&key) = self.keyboard.held.last() {
            self.key_up(state, key);
        }
        self.keyboard.modifiers = Modifiers::NONE;
    }
}
