//! What each key means in a text box.

use super::editor::{Command, Driver};
use super::steps::{self, Side, Unit};
use crate::input::{Key, Modifiers};

/// With this held, the arrows and the deleting keys go by words.
const WORD: Modifiers = if cfg!(target_os = "macos") { Modifiers::ALT } else { Modifiers::CONTROL };

pub(super) const SELECT_ALL: Command<'static> = Command::Select(0, usize::MAX);

#[derive(Clone)]
pub(super) enum Meaning {
    Command(Command<'static>),
    Cut,
    Copy,
    Paste,
    /// Its text follows as an event of its own.
    Types,
}

/// `page` is the number of lines in view, and `None` in a text box of one line.
pub(super) fn meaning(key: Key, modifiers: Modifiers, page: Option<isize>) -> Option<Meaning> {
    let (shift, rest) = (modifiers.contains(Modifiers::SHIFT), modifiers.without(Modifiers::SHIFT));
    let (is_plain, is_word, is_command) = (rest == Modifiers::NONE, rest == WORD, rest == Modifiers::COMMAND);
    let go = |moving: fn(&mut Driver<'_>), selecting: fn(&mut Driver<'_>)| {
        Command::Go(if shift { selecting } else { moving })
    };
    Some(Meaning::Command(match (key, page) {
        (Key::Char('x'), _) if is_command => return Some(Meaning::Cut),
        (Key::Delete, _) if is_plain && shift => return Some(Meaning::Cut),
        (Key::Char('c') | Key::Insert, _) if is_command => return Some(Meaning::Copy),
        (Key::Char('v'), _) if is_command => return Some(Meaning::Paste),
        (Key::Insert, _) if is_plain && shift => return Some(Meaning::Paste),
        (Key::Char('a'), _) if is_command => SELECT_ALL,
        (Key::Char('z'), _) if is_command && !shift => Command::Undo,
        (Key::Char('z' | 'y'), _) if is_command => Command::Redo,
        // Control with Alt is how Windows reports AltGr.
        (Key::Char(_) | Key::Space, _) if is_plain || rest == Modifiers::CONTROL | Modifiers::ALT => {
            return Some(Meaning::Types);
        }
        (Key::Enter, Some(_)) if is_plain => Command::Type("\n"),
        (Key::Backspace, _) if is_plain => Command::Delete(steps::delete_backwards),
        (Key::Backspace, _) if is_word => Command::Delete(|driver| driver.backdelete_word()),
        (Key::Delete, _) if is_plain => Command::Delete(steps::delete_forwards),
        (Key::Delete, _) if is_word => Command::Delete(|driver| driver.delete_word()),
        (Key::Left | Key::Right, _) if is_plain || is_word => {
            let side = if key == Key::Left { Side::Left } else { Side::Right };
            Command::Step(side, if is_word { Unit::Word } else { Unit::Character }, shift)
        }
        (Key::Up, Some(_)) if is_plain => Command::Lines(-1, shift),
        (Key::Down, Some(_)) if is_plain => Command::Lines(1, shift),
        (Key::PageUp, Some(lines)) if is_plain => Command::Lines(-lines, shift),
        (Key::PageDown, Some(lines)) if is_plain => Command::Lines(lines, shift),
        (Key::Home, _) | (Key::Left, _) if is_plain || (is_command && key == Key::Left) => {
            go(|driver| driver.move_to_line_start(), |driver| driver.select_to_line_start())
        }
        (Key::End, _) | (Key::Right, _) if is_plain || (is_command && key == Key::Right) => {
            go(|driver| driver.move_to_line_end(), |driver| driver.select_to_line_end())
        }
        (Key::Home | Key::Up, _) if is_command => Command::Jump(0, shift),
        (Key::End | Key::Down, _) if is_command => Command::Jump(usize::MAX, shift),
        _ => return None,
    }))
}
