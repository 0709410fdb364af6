//! Text boxes: what they do with input.

mod editor;
mod keys;
mod steps;
mod view;
mod window;

use glam::DVec2;
use silverpoint_scene::{Element, ElementId, Scene, SceneError};

use editor::{Command, Editor};
use keys::{Meaning, SELECT_ALL};
pub(super) use view::{paint, text};
pub use view::{text_area, text_box};

use super::class::Class;
use super::{menu_item, parts, scroll};
use crate::input::{Event, Modifiers, On};
use crate::routing::Ui;

const BLINK_SECONDS: f64 = 0.5;
/// After so many changes the caret stays lit, so that a window at rest needs no CPU time. Even, to end lit.
const BLINKS: u32 = 8;

const MENU: [(&str, char, Meaning); 4] = [
    ("Cut", 'X', Meaning::Cut),
    ("Copy", 'C', Meaning::Copy),
    ("Paste", 'V', Meaning::Paste),
    ("Select all", 'A', Meaning::Command(SELECT_ALL)),
];

pub(super) fn react<S: 'static>(ui: &mut Ui<S>, event: &mut Event) -> Result<(), SceneError> {
    let id = event.current();
    if event.is_handled() {
        return Ok(());
    }
    let (control, point) = (ui.element(id)?, || view::point_in_text(ui, id, event.position()));
    let (is_multiline, text) = (view::is_multiline(control), view::admitted(control, event.text()));
    let command = match event.kind() {
        On::Focus if event.button().is_none() && !is_multiline => return run(ui, id, &SELECT_ALL),
        On::Focus => {
            blink(ui, id, BLINKS);
            None
        }
        On::Blur => return leave(ui, id, is_multiline),
        On::Press if parts::is_primary_press(event) => {
            let is_extending = event.modifiers() == Modifiers::SHIFT;
            let command = point().map(|point| {
                if is_extending { Command::ShiftPress(point) } else { Command::Press(point, event.clicks()) }
            });
            // A finger that moves is scrolling.
            if !(event.is_touch() && is_multiline) {
                ui.capture_pointer(id);
            }
            command
        }
        On::Move if ui.captor() == Some(id) => point().map(Command::Drag),
        On::DoubleClick => Some(Command::Refresh),
        On::Text => Some(Command::Type(&text)),
        On::Preedit if text == event.text() => Some(Command::Compose(&text, event.selection())),
        On::Preedit => Some(Command::Compose(&text, None)),
        On::SetValue => {
            run(ui, id, &SELECT_ALL)?;
            Some(if text.is_empty() { DELETE_SELECTION } else { Command::Paste(&text) })
        }
        On::KeyDown => {
            // While an input method composes, the keys are its own.
            let is_composing = view::editor(ui, id).is_some_and(|editor| editor.plain.is_composing());
            let meaning = event.key().and_then(|key| keys::meaning(key, event.modifiers(), view::page(ui, id)));
            let Some(meaning) = (if is_composing { Some(Meaning::Types) } else { meaning }) else { return Ok(()) };
            event.set_handled();
            return act(ui, id, meaning);
        }
        _ => None,
    };
    let Some(command) = command else { return Ok(()) };
    event.set_handled();
    run(ui, id, &command)
}

const DELETE_SELECTION: Command<'static> = Command::Delete(|driver| driver.delete_selection());

fn selected_text(scene: &Scene, id: ElementId) -> Option<&str> {
    view::editor(scene, id)?.plain.selected_text()
}

fn act<S: 'static>(ui: &mut Ui<S>, id: ElementId, meaning: Meaning) -> Result<(), SceneError> {
    match meaning {
        Meaning::Command(command) => run(ui, id, &command),
        Meaning::Cut | Meaning::Copy => {
            let Some(selected) = selected_text(ui, id).map(str::to_owned) else { return Ok(()) };
            ui.set_clipboard(selected);
            if matches!(meaning, Meaning::Cut) { run(ui, id, &DELETE_SELECTION) } else { Ok(()) }
        }
        Meaning::Paste => {
            let pasted = ui.clipboard();
            let pasted = view::admitted(ui.element(id)?, &pasted);
            run(ui, id, &Command::Paste(&pasted))
        }
        Meaning::Types => Ok(()),
    }
}

fn run<S: 'static>(ui: &mut Ui<S>, id: ElementId, command: &Command<'_>) -> Result<(), SceneError> {
    if view::apply(ui, id, command)? {
        ui.emit(id, On::Change);
    }
    parts::allow_missing(ui.repaint(id, Class::TextBox))?;
    if ui.focused() == Some(id) {
        view::reveal_caret(ui, id)?;
        blink(ui, id, BLINKS);
    }
    Ok(())
}

fn leave<S: 'static>(ui: &mut Ui<S>, id: ElementId, is_multiline: bool) -> Result<(), SceneError> {
    view::apply(ui, id, &Command::Compose("", None))?;
    if ui.focused().is_none_or(|focused| Class::of(ui, focused) != Some(Class::TextBox))
        && let Some(timer) = ui.controls_mut().blink.take()
    {
        ui.cancel(timer);
    }
    if !is_multiline {
        let view = parts::find(ui, id, "view");
        scroll::scroll_by(ui, view, DVec2::MIN)?;
    }
    Ok(())
}

/// Shows or hides the caret as it is with `left` changes to go, and waits for the next.
fn blink<S: 'static>(ui: &mut Ui<S>, id: ElementId, left: u32) {
    if let Some(timer) = ui.controls_mut().blink.take() {
        ui.cancel(timer);
    }
    let caret = parts::find(ui, id, "caret");
    // Until the text box has been painted with the focus it has no caret, and the one that it gets then is lit.
    _ = ui.edit(caret).and_then(|caret| caret.opacity(f64::from(1 - left % 2)));
    if left > 0 && ui.focused() == Some(id) {
        ui.controls_mut().blink = Some(ui.after(BLINK_SECONDS, move |_, ui| {
            blink(ui, id, left - 1);
            Ok(())
        }));
    }
}

/// Keeps the input method's window at the caret, wherever that has been moved, turned or scrolled to.
pub(super) fn place_input_method<S: 'static>(ui: &mut Ui<S>) {
    let Some(id) = ui.focused().filter(|&id| Class::of(ui, id) == Some(Class::TextBox)) else { return };
    let caret = view::editor(ui, id).and_then(Editor::caret).filter(|_| !parts::flag(ui, id, "read-only"));
    let to_host = ui.local_to_host(parts::find(ui, id, "text")).ok();
    ui.set_text_input_area(caret.zip(to_host).map(|(caret, to_host)| caret.transformed(to_host)));
}

/// The menu of a text box that has none of its own.
pub(super) fn menu_items(scene: &Scene, id: ElementId) -> Vec<Element> {
    let (has_selection, is_editable) = (selected_text(scene, id).is_some(), !parts::flag(scene, id, "read-only"));
    let modifier = if cfg!(target_os = "macos") { "⌘" } else { "Ctrl+" };
    let enabled = [has_selection && is_editable, has_selection, is_editable, true];
    let item = |((text, key, _), is_enabled): (&(&str, char, Meaning), bool)| {
        menu_item(format!("{text}\t{modifier}{key}")).enabled(is_enabled)
    };
    MENU.iter().zip(enabled).map(item).collect()
}

pub(super) fn take_menu_item<S: 'static>(ui: &mut Ui<S>, id: ElementId, index: usize) -> Result<(), SceneError> {
    MENU.get(index).map_or(Ok(()), |(.., meaning)| act(ui, id, meaning.clone()))
}

/// The selection's anchor and its caret, as bytes of the text.
pub(crate) fn selection(scene: &Scene, id: ElementId) -> Option<(usize, usize)> {
    view::editor(scene, id).filter(|editor| !editor.plain.is_composing()).map(Editor::selection)
}

pub(crate) fn select<S: 'static>(ui: &mut Ui<S>, id: ElementId, anchor: usize, caret: usize) -> Result<(), SceneError> {
    run(ui, id, &Command::Select(anchor, caret))
}
