//! The keys that are held, key events and shortcuts.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::composition::Composition;
use super::handlers::Table;
use super::{Hook, Ui};
use crate::error::Result;
use crate::input::{Event, Key, Modifiers, On};

type Action<S> = Rc<RefCell<dyn FnMut(&mut S, &mut Ui<S>) -> Result>>;

/// A key that is held, or was pressed.
#[derive(Clone, Copy, PartialEq)]
struct Stroke {
    /// What it means in the user's layout.
    key: Key,
    /// What it means on a US keyboard.
    place: Key,
}

impl Stroke {
    /// The Latin letter that it stands in for, in a layout that has other letters there.
    fn latin(self) -> Option<Key> {
        let is_foreign = matches!(self.key, Key::Char(typed) if !typed.is_ascii());
        Some(self.place).filter(|place| is_foreign && matches!(place, Key::Char('a'..='z')))
    }

    fn is(self, key: Key) -> bool {
        self.key == key || self.latin() == Some(key)
    }

    /// What it is to a shortcut, if its meaning has none. A Latin letter stays itself wherever it lies, as in Dvorak's
    /// layout; the digits of AZERTY take Shift, and count without it.
    fn fallback(self, modifiers: Modifiers) -> Option<Key> {
        let Key::Char(typed) = self.key else { return None };
        let is_digit = matches!(self.place, Key::Char('0'..='9')) && !modifiers.contains(Modifiers::SHIFT);
        Some(self.place).filter(|_| !typed.is_ascii() || is_digit)
    }
}

/// The keys that went down since the last update.
#[derive(Clone, Default)]
pub(super) struct Presses {
    strokes: Vec<Stroke>,
    places: Vec<Key>,
}

impl Presses {
    pub(super) fn clear(&mut self) {
        *self = Self::default();
    }
}

pub(crate) struct Keyboard<S> {
    pub(crate) modifiers: Modifiers,
    held: Vec<Stroke>,
    /// The same by place alone, as a dead key has no meaning.
    held_places: Vec<Key>,
    pub(super) pressed: Presses,
    /// The place of the key whose meaning may be the next input.
    pub(crate) announced_place: Option<Key>,
    /// The key that is down was a shortcut with Alt, or moved the focus or a popup, so its text is not meant.
    pub(super) is_text_spent: bool,
    pub(super) composition: Composition,
    /// For each chord, by the numbers of their hooks.
    shortcuts: FxHashMap<(Modifiers, Key), BTreeMap<u64, Action<S>>>,
}

impl<S> Default for Keyboard<S> {
    fn default() -> Self {
        Self {
            modifiers: Modifiers::NONE,
            held: Vec::new(),
            held_places: Vec::new(),
            pressed: Presses::default(),
            announced_place: None,
            is_text_spent: false,
            composition: Composition::None,
            shortcuts: FxHashMap::default(),
        }
    }
}

/// Adds what is not there yet, and tells whether it was not.
fn insert<T: PartialEq>(set: &mut Vec<T>, item: T) -> bool {
    let is_new = !set.contains(&item);
    set.extend(is_new.then_some(item));
    is_new
}

impl<S> Keyboard<S> {
    pub(crate) fn press_place(&mut self, place: Key) {
        if insert(&mut self.held_places, place) {
            insert(&mut self.pressed.places, place);
        }
    }

    pub(crate) fn release_place(&mut self, place: Key) {
        self.held_places.retain(|&held| held != place);
    }

    fn shortcut(&self, key: Key) -> Option<Action<S>> {
        let find = |modifiers| self.shortcuts.get(&(modifiers, key))?.values().next_back();
        let is_sign = matches!(key, Key::Char(character) if !character.is_alphabetic());
        find(self.modifiers).or_else(|| find(self.modifiers.without(Modifiers::SHIFT)).filter(|_| is_sign)).cloned()
    }

    /// The key that handlers are told of.
    fn reported(&self, stroke: Stroke) -> Key {
        let is_chord = self.modifiers.without(Modifiers::SHIFT) != Modifiers::NONE;
        stroke.latin().filter(|_| is_chord && self.shortcut(stroke.key).is_none()).unwrap_or(stroke.key)
    }

    pub(super) fn cancel(&mut self, modifiers: Modifiers, key: Key, number: u64) {
        if let Some(actions) = self.shortcuts.get_mut(&(modifiers, key)) {
            actions.remove(&number);
        }
    }
}

impl<S: 'static> Ui<S> {
    /// Whether the key is held. A letter outside ASCII also counts as the Latin one in its place.
    pub fn is_key_down(&self, key: impl Into<Key>) -> bool {
        let key = key.into();
        self.keyboard.held.iter().any(|stroke| stroke.is(key))
    }

    /// Whether the key went down since the last fixed update, or without those the last frame, however briefly.
    pub fn was_key_pressed(&self, key: impl Into<Key>) -> bool {
        let key = key.into();
        self.keyboard.pressed.strokes.iter().any(|stroke| stroke.is(key))
    }

    /// Whether the key is held that lies where a US keyboard has this one: `'w'` is a game's forward key in any layout.
    pub fn is_physical_key_down(&self, place: impl Into<Key>) -> bool {
        self.keyboard.held_places.contains(&place.into())
    }

    /// As [`was_key_pressed`](Self::was_key_pressed), for a key by [its place](Self::is_physical_key_down).
    pub fn was_physical_key_pressed(&self, place: impl Into<Key>) -> bool {
        self.keyboard.pressed.places.contains(&place.into())
    }

    /// The modifier keys that are held.
    pub fn modifiers(&self) -> Modifiers {
        self.keyboard.modifiers
    }

    /// Calls `action` when the key goes down or repeats with just those modifiers, unless a handler deals with it first.
    ///
    /// Shift need not be named for a sign that takes it, such as `+`. Of two alike, the later shortcut wins. A key that
    /// types no ASCII character, or lies among the digits, and has no shortcut of its own, counts as on a US keyboard.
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

    pub(crate) fn press_key(&mut self, state: &mut S, key: Key, place: Option<Key>) {
        // A key gets past an input method only when that has nothing more to say of an earlier composition.
        if !matches!(self.keyboard.composition, Composition::Open(..)) {
            self.keyboard.composition = Composition::None;
        }
        let before = (self.focused(), self.popup());
        let is_shortcut = self.key_down(state, Stroke { key, place: place.unwrap_or(key) });
        self.settle(state);
        let has_moved_on = before != (self.focused(), self.popup());
        self.is_input_handled |= is_shortcut || has_moved_on;
        let is_spent = has_moved_on || (is_shortcut && self.modifiers().contains(Modifiers::ALT));
        self.keyboard.is_text_spent = matches!(key, Key::Char(_) | Key::Space) && is_spent;
    }

    /// Tells whether a shortcut ran.
    fn key_down(&mut self, state: &mut S, stroke: Stroke) -> bool {
        let keyboard = &mut self.keyboard;
        let is_repeat = keyboard.held.iter().any(|held| held.key == stroke.key);
        if !is_repeat {
            keyboard.held.push(stroke);
            insert(&mut keyboard.pressed.strokes, stroke);
        }
        keyboard.press_place(stroke.place);
        keyboard.modifiers = keyboard.modifiers | Modifiers::of(stroke.key);
        if self.send(state, Event { is_repeat, ..self.key_event(On::KeyDown, stroke) }) {
            self.is_input_handled = true;
            return false;
        }
        let (keyboard, modifiers) = (&self.keyboard, self.modifiers());
        if let Some(action) = keyboard.shortcut(stroke.key).or_else(|| keyboard.shortcut(stroke.fallback(modifiers)?)) {
            let result = action.borrow_mut()(state, self);
            self.note(result);
            return true;
        }
        if stroke.key == Key::Tab && modifiers.without(Modifiers::SHIFT) == Modifiers::NONE {
            self.tab(modifiers == Modifiers::SHIFT);
        }
        false
    }

    fn key_event(&self, kind: On, stroke: Stroke) -> Event {
        Event {
            key: Some(self.keyboard.reported(stroke)),
            physical_key: Some(stroke.place),
            ..self.keyboard_event(kind)
        }
    }

    pub(crate) fn key_up(&mut self, state: &mut S, key: Key) {
        self.keyboard.is_text_spent = false;
        if let Some(index) = self.keyboard.held.iter().position(|held| held.key == key) {
            let stroke = self.keyboard.held.remove(index);
            self.keyboard.release_place(stroke.place);
            self.keyboard.modifiers = self.modifiers().without(Modifiers::of(key));
            self.send(state, self.key_event(On::KeyUp, stroke));
        }
    }

    pub(crate) fn release_keys(&mut self, state: &mut S) {
        while let Some(stroke) = self.keyboard.held.last() {
            self.key_up(state, stroke.key);
        }
        self.keyboard.held_places.clear();
        self.keyboard.modifiers = Modifiers::NONE;
    }
}
