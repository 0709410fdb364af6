//! Keys, and typed and composed text.

use std::cell::RefCell;
use std::rc::Rc;

use web_sys::{CompositionEvent, FocusEvent, HtmlElement, InputEvent, KeyboardEvent};

use super::Page;
use crate::input::{Input, Key, Modifiers};
use crate::shell::keys::{self, Held, Press};

/// The `keyCode` of a key that an input method has taken.
const COMPOSING: u32 = 229;

impl Page {
    /// [`Modifiers::COMMAND`] is a constant, and Control in a browser, so on a Mac the two change places.
    pub(super) fn modifiers(&self, shift: bool, control: bool, alt: bool, meta: bool) -> Modifiers {
        if self.is_mac {
            keys::modifiers(shift, meta, alt, control)
        } else {
            keys::modifiers(shift, control, alt, meta)
        }
    }

    fn modifiers_of(&self, event: &KeyboardEvent) -> Modifiers {
        // Windows reports AltGr as Control with Alt.
        let is_plain = self.is_mac || !event.get_modifier_state("AltGraph");
        self.modifiers(event.shift_key(), event.ctrl_key() && is_plain, event.alt_key() && is_plain, event.meta_key())
    }

    pub(super) fn watch_keyboard(self: &Rc<Self>) {
        let held = Rc::new(RefCell::new(Held::default()));
        let elements: [&HtmlElement; 2] = [&self.frame.canvas, &self.frame.field];
        for element in elements {
            let keys = Rc::clone(&held);
            self.listen(element, "keydown", move |page, event| page.key_down(&keys, &event));
            let keys = Rc::clone(&held);
            self.listen(element, "keyup", move |page, event| page.key_up(&keys, &event));
            let keys = Rc::clone(&held);
            self.listen(element, "focusout", move |page, event: FocusEvent| {
                if !event.related_target().is_some_and(|next| page.frame.is_own(&next)) {
                    keys.borrow_mut().clear();
                    page.send([Input::Deactivated]);
                }
            });
        }
        // Tab brings the focus to the canvas, also while a text box has the application's.
        self.listen(&self.frame.canvas, "focusin", |page, _: FocusEvent| page.frame.focus());
        self.listen(&self.frame.field, "compositionupdate", |page, event: CompositionEvent| {
            let text = event.data().unwrap_or_default();
            let caret = text.len()..text.len();
            page.send([Input::Preedit(text, Some(caret))]);
        });
        self.listen(&self.frame.field, "compositionend", |page, event: CompositionEvent| {
            page.frame.field.set_value("");
            let text = event.data().filter(|text| !text.is_empty());
            page.send([Input::Preedit(String::new(), None)].into_iter().chain(text.map(Input::Text)));
        });
        self.listen(&self.frame.field, "beforeinput", |page, event| page.edit(&event));
    }

    fn key_down(self: &Rc<Self>, held: &RefCell<Held>, event: &KeyboardEvent) {
        if event.is_composing() || event.key_code() == COMPOSING {
            return;
        }
        let (name, modifiers) = (event.key(), self.modifiers_of(event));
        let is_named = name.len() > 1 && name.starts_with(|first: char| first.is_ascii_uppercase()) && name.is_ascii();
        let meaning = match if is_named { keys::named(&name) } else { name.chars().next().map(Key::from) } {
            Some(Key::Control) if self.is_mac => Some(Key::Meta),
            Some(Key::Meta) if self.is_mac => Some(Key::Control),
            meaning => meaning,
        };
        let code = code(event);
        let is_v = meaning == Some(Key::Char('v')) || (code == "KeyV" && !name.is_ascii());
        let is_paste = (is_v && modifiers.without(Modifiers::SHIFT) == Modifiers::COMMAND)
            || (meaning == Some(Key::Insert) && modifiers == Modifiers::SHIFT);
        if is_paste {
            self.await_paste();
        }
        let press = Press { code: &code, meaning, text: (!is_named).then_some(&name) };
        let inputs = held.borrow_mut().press(&press, modifiers, self.is_mac);
        let is_handled = self.send([Input::Modifiers(modifiers)].into_iter().chain(inputs));
        // The browser keeps those of its own keys that the application has no use for. The rest would scroll the page.
        let is_browsers = !keys::types(modifiers, self.is_mac) || matches!(meaning, None | Some(Key::F(_) | Key::Tab));
        if !is_paste && (is_handled || !is_browsers) {
            event.prevent_default();
        }
    }

    fn key_up(self: &Rc<Self>, held: &RefCell<Held>, event: &KeyboardEvent) {
        let mut inputs = held.borrow_mut().release(&code(event));
        if self.is_mac && event.key() == "Meta" {
            // A Mac says nothing of keys that come up while Command is down.
            let is_ordinary = |_: &str, key: Option<Key>| key.is_none_or(|key| Modifiers::of(key) == Modifiers::NONE);
            inputs.extend(held.borrow_mut().release_where(is_ordinary));
        }
        self.send(inputs.into_iter().chain([Input::Modifiers(self.modifiers_of(event))]));
    }

    /// What comes with no key: from a phone's keyboard, dictation or a picker of emoji.
    fn edit(self: &Rc<Self>, event: &InputEvent) {
        let tap = |key| vec![Input::KeyDown(key), Input::KeyUp(key)];
        let inputs = match event.input_type().as_str() {
            kind if event.is_composing() || kind.contains("Composition") => return,
            "insertText" | "insertReplacementText" => event.data().map(Input::Text).into_iter().collect(),
            "insertLineBreak" | "insertParagraph" => tap(Key::Enter),
            "deleteContentBackward" => tap(Key::Backspace),
            _ => Vec::new(),
        };
        event.prevent_default();
        self.send(inputs);
    }
}

/// A keyboard on a screen has no places.
fn code(event: &KeyboardEvent) -> String {
    Some(event.code()).filter(|code| !code.is_empty()).unwrap_or_else(|| event.key())
}
