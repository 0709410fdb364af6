//! Moving and deleting by whole characters and words.
//!
//! parley's clusters can be smaller than a character, as the halves of a flag are, and its own steps by word never end
//! at some breaks in lines of mixed direction.

use parley::{Cursor, Layout, Selection};
use unicode_segmentation::{GraphemeCursor, UnicodeSegmentation};

use super::editor::Driver;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Side {
    Left,
    Right,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Unit {
    Character,
    Word,
}

pub(super) fn step(driver: &mut Driver<'_>, side: Side, unit: Unit, extends: bool) {
    let selection = *driver.editor.raw_selection();
    if unit == Unit::Character && !extends && !selection.is_collapsed() {
        return if side == Side::Left { driver.move_left() } else { driver.move_right() };
    }
    driver.refresh_layout();
    let Some(layout) = driver.editor.try_layout() else { return };
    let caret = next_stop(layout, driver.editor.raw_text(), selection.focus(), side, unit);
    driver.set_selection(Selection::new(if extends { selection.anchor() } else { caret }, caret));
}

/// Moves by lines, towards `column` or else straight, and returns the column that it made for.
pub(super) fn step_lines(driver: &mut Driver<'_>, lines: isize, column: Option<f32>, extends: bool) -> f32 {
    let selection = *driver.editor.raw_selection();
    let layout = driver.layout();
    let mut caret = selection.move_lines(layout, lines, true).focus();
    let [from, to] = [selection.focus(), caret].map(|caret| caret.geometry(layout, 0.0));
    let column = column.unwrap_or(from.x0 as f32);
    // A step past the first or the last line goes to that end of the text.
    let has_overshot = ((to.y0 - from.y0) / (to.y1 - to.y0)).abs() < lines.unsigned_abs() as f64 - 0.5;
    if !(has_overshot && (caret.index() == 0 || caret.index() == layout.text_len())) {
        caret = Cursor::from_point(layout, column, ((to.y0 + to.y1) / 2.0) as f32);
    }
    driver.set_selection(Selection::new(if extends { selection.anchor() } else { caret }, caret));
    column
}

fn next_stop(layout: &Layout<u32>, text: &str, start: Cursor, side: Side, unit: Unit) -> Cursor {
    let mut caret = start;
    // Each byte has two sides for a caret, so more steps than this have gone round in a circle.
    for _ in 0..2 * (text.len() + 1) {
        let next = if side == Side::Left { caret.previous_visual(layout) } else { caret.next_visual(layout) };
        let is_stop = is_between_characters(text, next.index())
            && (unit == Unit::Character || (next.index() != start.index() && ends_word(layout, next, side)));
        // A step also sticks at some breaks, which only the order of the text leads past.
        let is_stuck = next == caret && unit == Unit::Word && layout.len() > 1 && next.index() == start.index();
        if is_stuck {
            break;
        }
        if is_stop || next == caret {
            return next;
        }
        caret = next;
    }
    if (side == Side::Left) == layout.is_rtl() {
        start.next_logical_word(layout)
    } else {
        start.previous_logical_word(layout)
    }
}

/// Whether a caret that came here towards `side` has just crossed the whole of a word.
fn ends_word(layout: &Layout<u32>, caret: Cursor, side: Side) -> bool {
    let [Some(left), Some(right)] = caret.visual_clusters(layout) else { return true };
    let crossed = if side == Side::Left { right } else { left };
    let is_edge = caret.logical_clusters(layout)[1].is_none_or(|following| following.is_word_boundary());
    is_edge && !crossed.is_space_or_nbsp()
}

fn is_between_characters(text: &str, byte: usize) -> bool {
    text.is_char_boundary(byte) && GraphemeCursor::new(byte, text.len(), true).is_boundary(text, 0).unwrap_or(true)
}

/// The start of the character that `byte` is in.
pub(super) fn character_start(text: &str, byte: usize) -> usize {
    (0..=byte).rev().find(|&byte| is_between_characters(text, byte)).unwrap_or(0)
}

/// Moves each end of the selection out of any character that it is in.
pub(super) fn keep_characters_whole(driver: &mut Driver<'_>) {
    let selection = driver.editor.raw_selection();
    let ends = [selection.anchor().index(), selection.focus().index()];
    let whole = ends.map(|end| character_start(driver.editor.raw_text(), end));
    if whole != ends {
        driver.select_byte_range(whole[0], whole[1]);
    }
}

/// An emoji goes whole. A letter gives up one mark at a time, as it was typed.
pub(super) fn delete_backwards(driver: &mut Driver<'_>) {
    let is_of_emoji = |part| matches!(part, '\u{FE0E}' | '\u{FE0F}' | '\u{20E3}' | '\u{1F000}'..='\u{1FAFF}');
    let (selection, text) = (driver.editor.raw_selection(), driver.editor.raw_text());
    let caret = selection.focus().index();
    let last = text.get(..caret).and_then(|before| before.graphemes(true).next_back());
    if let Some(emoji) = last.filter(|last| selection.is_collapsed() && last.contains(is_of_emoji)) {
        driver.select_byte_range(caret - emoji.len(), caret);
    }
    driver.backdelete();
}

pub(super) fn delete_forwards(driver: &mut Driver<'_>) {
    let (selection, text) = (driver.editor.raw_selection(), driver.editor.raw_text());
    let caret = selection.focus().index();
    let next = text.get(caret..).and_then(|after| after.graphemes(true).next());
    if let Some(character) = next.filter(|_| selection.is_collapsed()) {
        driver.select_byte_range(caret, caret + character.len());
    }
    driver.delete();
}
