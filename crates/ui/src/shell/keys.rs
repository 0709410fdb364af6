//! Key presses as input, for winit and the browser, which both name keys as the W3C's UI Events do.

use crate::input::{Input, Key, Modifiers};

/// One press or repeat of a key.
pub(super) struct Press<'a> {
    /// The name of its place, such as `KeyW`.
    pub(super) code: &'a str,
    pub(super) meaning: Option<Key>,
    pub(super) text: Option<&'a str>,
}

/// The keys that are down, by their codes, and what each meant then, since Shift may change that before it comes up.
#[derive(Debug, Default)]
pub(super) struct Held(Vec<(String, Option<Key>)>);

impl Held {
    /// `modifiers` are without AltGr, however the system reports that.
    pub(super) fn press(&mut self, press: &Press<'_>, modifiers: Modifiers, is_mac: bool) -> Vec<Input> {
        let known = self.0.iter().find(|(code, _)| code == press.code).map(|&(_, meaning)| meaning);
        if known.is_none() {
            self.0.push((press.code.to_owned(), press.meaning));
        }
        let text = press.text.filter(|text| types(modifiers, is_mac) && !text.chars().any(char::is_control));
        let inputs = [
            place(press.code).map(Input::PhysicalKeyDown),
            known.unwrap_or(press.meaning).map(Input::KeyDown),
            text.map(|text| Input::Text(text.to_owned())),
        ];
        inputs.into_iter().flatten().collect()
    }

    pub(super) fn release(&mut self, code: &str) -> Vec<Input> {
        self.release_where(|held, _| held == code)
    }

    pub(super) fn release_where(&mut self, is_released: impl Fn(&str, Option<Key>) -> bool) -> Vec<Input> {
        let released = self.0.extract_if(.., |(code, meaning)| is_released(code, *meaning));
        released
            .flat_map(|(code, meaning)| [meaning.map(Input::KeyUp), place(&code).map(Input::PhysicalKeyUp)])
            .flatten()
            .collect()
    }

    pub(super) fn clear(&mut self) {
        self.0.clear();
    }
}

/// Whether a key gives its text with these modifiers. Option is how a Mac types signs.
pub(super) fn types(modifiers: Modifiers, is_mac: bool) -> bool {
    let harmless = if is_mac { Modifiers::SHIFT | Modifiers::ALT } else { Modifiers::SHIFT };
    modifiers.without(harmless) == Modifiers::NONE
}

pub(super) fn modifiers(shift: bool, control: bool, alt: bool, meta: bool) -> Modifiers {
    let keys =
        [(shift, Modifiers::SHIFT), (control, Modifiers::CONTROL), (alt, Modifiers::ALT), (meta, Modifiers::META)];
    keys.into_iter().filter(|&(is_held, _)| is_held).fold(Modifiers::NONE, |all, (_, one)| all | one)
}

/// A key that types no character, by its name.
pub(super) fn named(name: &str) -> Option<Key> {
    Some(match name {
        "Space" => Key::Space,
        "Enter" => Key::Enter,
        "Tab" => Key::Tab,
        "Escape" => Key::Escape,
        "Backspace" => Key::Backspace,
        "Delete" => Key::Delete,
        "Insert" => Key::Insert,
        "ArrowLeft" => Key::Left,
        "ArrowRight" => Key::Right,
        "ArrowUp" => Key::Up,
        "ArrowDown" => Key::Down,
        "Home" => Key::Home,
        "End" => Key::End,
        "PageUp" => Key::PageUp,
        "PageDown" => Key::PageDown,
        "ContextMenu" => Key::Menu,
        "Shift" => Key::Shift,
        "Control" => Key::Control,
        "Alt" => Key::Alt,
        "Super" | "Meta" => Key::Meta,
        _ => Key::F(name.strip_prefix('F')?.parse().ok()?),
    })
}

/// What the key at a place means on a US keyboard. The number pad's keys have no other place than their meaning.
fn place(code: &str) -> Option<Key> {
    if let Some(character) = code.strip_prefix("Key").or(code.strip_prefix("Digit")) {
        return character.parse::<char>().ok().map(Key::from);
    }
    Some(Key::Char(match code {
        "Backquote" => '`',
        "Minus" => '-',
        "Equal" => '=',
        "BracketLeft" => '[',
        "BracketRight" => ']',
        "Backslash" => '\\',
        "Semicolon" => ';',
        "Quote" => '\'',
        "Comma" => ',',
        "Period" => '.',
        "Slash" => '/',
        _ => return named(code).or_else(|| named(code.strip_suffix("Left").or(code.strip_suffix("Right"))?)),
    }))
}
