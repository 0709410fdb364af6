//! Keys, modifiers and pointer buttons.

use std::ops::BitOr;

/// A key, by what it means in the user's layout. A `char` converts into one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Key {
    /// A key that types a character, in lower case whatever the modifiers.
    Char(char),
    /// The space bar.
    Space,
    /// Enter or Return.
    Enter,
    /// Tab.
    Tab,
    /// Escape.
    Escape,
    /// Backspace.
    Backspace,
    /// Delete.
    Delete,
    /// Insert.
    Insert,
    /// The left arrow.
    Left,
    /// The right arrow.
    Right,
    /// The up arrow.
    Up,
    /// The down arrow.
    Down,
    /// Home.
    Home,
    /// End.
    End,
    /// Page Up.
    PageUp,
    /// Page Down.
    PageDown,
    /// A function key, from 1.
    F(u8),
    /// The context-menu key.
    Menu,
    /// Either Shift.
    Shift,
    /// Either Control.
    Control,
    /// Alt or Option.
    Alt,
    /// The Windows or Command key.
    Meta,
}

impl From<char> for Key {
    fn from(character: char) -> Self {
        match character {
            ' ' => Self::Space,
            '\n' | '\r' => Self::Enter,
            '\t' => Self::Tab,
            _ => Self::Char(character.to_lowercase().next().unwrap_or(character)),
        }
    }
}

/// The modifier keys that are held. Combine them with `|`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Modifiers(u8);

impl Modifiers {
    /// None.
    pub const NONE: Self = Self(0);
    /// Shift.
    pub const SHIFT: Self = Self(1);
    /// Control.
    pub const CONTROL: Self = Self(2);
    /// Alt or Option.
    pub const ALT: Self = Self(4);
    /// The Windows or Command key.
    pub const META: Self = Self(8);
    /// The key of this platform's shortcuts: Command on macOS, and Control elsewhere.
    pub const COMMAND: Self = if cfg!(target_os = "macos") { Self::META } else { Self::CONTROL };

    /// Whether all of `others` are held.
    pub const fn contains(self, others: Self) -> bool {
        self.0 & others.0 == others.0
    }

    pub(crate) fn of(key: Key) -> Self {
        match key {
            Key::Shift => Self::SHIFT,
            Key::Control => Self::CONTROL,
            Key::Alt => Self::ALT,
            Key::Meta => Self::META,
            _ => Self::NONE,
        }
    }

    pub(crate) fn without(self, others: Self) -> Self {
        Self(self.0 & !others.0)
    }
}

impl BitOr for Modifiers {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

/// A button of the pointer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum PointerButton {
    /// Usually the left one; also a finger.
    Primary,
    /// Usually the right one.
    Secondary,
    /// The wheel.
    Middle,
    /// The one that goes back.
    Back,
    /// The one that goes forward.
    Forward,
}

/// What moves the pointer.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum PointerKind {
    /// A mouse or a touchpad, or a pen that the platform does not tell from one.
    #[default]
    Mouse,
    /// A finger on the screen.
    Touch,
    /// A pen, which may hover.
    Pen,
}
