//! What a field does with input. Each function that can edit tells whether the text changed.

use glam::DVec2;
use silverpoint_scene::{Element, ElementId, Scene};

use super::editor::{Command, Editor};
use super::keys::{self, Meaning, SELECT_ALL};
use super::{PasswordBox, view};
use crate::controls::model::class::{Class, is};
use crate::controls::model::{dress, parts, states};
use crate::controls::{menu_item, scroll};
use crate::error::Result;
use crate::input::{Event, Key, Modifiers, On};
use crate::routing::{Hook, Ui};

const BLINK_SECONDS: f64 = 0.5;
/// After so many changes the caret stays lit, so that a window at rest needs no CPU time. Even, to end lit.
const BLINKS: u32 = 8;
const MENU: [(&str, char); 4] = [("Cut", 'x'), ("Copy", 'c'), ("Paste", 'v'), ("Select all", 'a')];
const DELETE_SELECTION: Command<'static> = Command::Delete(|driver| driver.delete_selection());

#[derive(Default)]
struct Blink(Option<Hook>);

pub(crate) fn react<S: 'static>(ui: &mut Ui<S>, event: &mut Event) -> Result<bool> {
    let id = event.current();
    if event.is_handled() || event.kind() == On::Refresh {
        return Ok(false);
    }
    let (control, point) = (ui.element(id)?, || view::point_in_text(ui, id, event.position()));
    let (has_lines, text) = (view::has_lines(control), view::admitted(control, event.text()));
    let command = match event.kind() {
        On::Focus if event.button().is_none() && !has_lines => return run(ui, id, &SELECT_ALL),
        On::Focus => {
            blink(ui, id, BLINKS);
            None
        }
        On::Blur => return leave(ui, id, has_lines).map(|()| false),
        On::Press if parts::is_primary_press(event) => {
            let is_extending = event.modifiers() == Modifiers::SHIFT;
            let command = point().map(|point| {
                if is_extending { Command::ShiftPress(point) } else { Command::Press(point, event.clicks()) }
            });
            // A finger that moves is scrolling.
            if !(event.is_touch() && has_lines) {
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
        On::KeyDown
            if event.key() == Some(Key::Tab)
                && event.modifiers() == Modifiers::NONE
                && parts::flag(ui, id, "AcceptsTab") =>
        {
            Some(Command::Type("\t"))
        }
        On::KeyDown => {
            // While an input method composes, the keys are its own.
            let is_composing = view::editor(ui, id).is_some_and(|editor| editor.plain.is_composing());
            let key = event.key().filter(|&key| key != Key::Enter || view::is_multiline(control));
            let meaning = key.and_then(|key| keys::meaning(key, event.modifiers(), view::page(ui, id)));
            let Some(meaning) = (if is_composing { Some(Meaning::Types) } else { meaning }) else { return Ok(false) };
            event.set_handled();
            return act(ui, id, meaning);
        }
        _ => None,
    };
    let Some(command) = command else { return Ok(false) };
    event.set_handled();
    run(ui, id, &command)
}

/// A password is never copied.
fn selected_text(scene: &Scene, id: ElementId) -> Option<&str> {
    view::editor(scene, id).filter(|_| !is::<PasswordBox>(scene, id))?.plain.selected_text()
}

fn act<S: 'static>(ui: &mut Ui<S>, id: ElementId, meaning: Meaning) -> Result<bool> {
    match meaning {
        Meaning::Command(command) => run(ui, id, &command),
        Meaning::Cut | Meaning::Copy => {
            let Some(selected) = selected_text(ui, id).map(str::to_owned) else { return Ok(false) };
            ui.set_clipboard(selected);
            if matches!(meaning, Meaning::Cut) { run(ui, id, &DELETE_SELECTION) } else { Ok(false) }
        }
        Meaning::Paste => {
            let pasted = ui.clipboard();
            let pasted = view::admitted(ui.element(id)?, &pasted);
            run(ui, id, &Command::Paste(&pasted))
        }
        Meaning::Types => Ok(false),
    }
}

pub(super) fn run<S: 'static>(ui: &mut Ui<S>, id: ElementId, command: &Command<'_>) -> Result<bool> {
    let has_changed = if is::<PasswordBox>(ui, id) {
        super::password::apply(ui, id, command)?
    } else {
        view::apply(ui, id, command)?
    };
    // The caret can be scrolled to only once it is shown.
    states::follow(ui);
    if let Some(class) = Class::at(ui, id) {
        ui.without_undo(|scene| dress::refresh(scene, id, class))?;
    }
    if ui.focused() == Some(id) {
        view::reveal_caret(ui, id)?;
        blink(ui, id, BLINKS);
    }
    Ok(has_changed)
}

fn leave<S: 'static>(ui: &mut Ui<S>, id: ElementId, has_lines: bool) -> Result {
    view::apply(ui, id, &Command::Compose("", None))?;
    if ui.focused().is_none_or(|focused| !view::is_field(ui, focused)) {
        stop_blinking(ui);
    }
    if !has_lines {
        let view = parts::find(ui, id, "view");
        scroll::scroll_by(ui, view, DVec2::MIN)?;
    }
    Ok(())
}

fn stop_blinking<S: 'static>(ui: &mut Ui<S>) {
    if let Some(timer) = ui.extensions.get_mut::<Blink>().0.take() {
        ui.cancel(timer);
    }
}

/// Shows or hides the caret as it is with `left` changes to go, and waits for the next.
fn blink<S: 'static>(ui: &mut Ui<S>, id: ElementId, left: u32) {
    stop_blinking(ui);
    let caret = parts::find(ui, id, "caret");
    // Until the field has been shown with the focus it has no caret, and the one that it gets then is lit.
    _ = ui.edit(caret).and_then(|caret| caret.opacity(f64::from(1 - left % 2)));
    if left > 0 && ui.focused() == Some(id) {
        let timer = ui.after(BLINK_SECONDS, move |_, ui| {
            blink(ui, id, left - 1);
            Ok(())
        });
        ui.extensions.get_mut::<Blink>().0 = Some(timer);
    }
}

/// Keeps the input method's window at the caret, wherever that has been moved, turned or scrolled to.
pub(crate) fn place_input_method<S: 'static>(ui: &mut Ui<S>) {
    let Some(id) = ui.focused().filter(|&id| view::is_field(ui, id)) else { return };
    let caret = view::editor(ui, id).and_then(Editor::caret).filter(|_| !parts::flag(ui, id, "IsReadOnly"));
    let to_host = ui.local_to_host(parts::find(ui, id, "text")).ok();
    ui.set_text_input_area(caret.zip(to_host).map(|(caret, to_host)| caret.transformed(to_host)));
}

/// The menu of a field that has none of its own.
pub(crate) fn menu_items(scene: &Scene, id: ElementId) -> Vec<Element> {
    let (has_selection, is_editable) = (selected_text(scene, id).is_some(), !parts::flag(scene, id, "IsReadOnly"));
    let modifier = if cfg!(target_os = "macos") { "⌘" } else { "Ctrl+" };
    let enabled = [has_selection && is_editable, has_selection, is_editable, true];
    let item = |(&(text, key), is_enabled): (&(&str, char), bool)| {
        menu_item(format!("{text}\t{modifier}{}", key.to_ascii_uppercase())).enabled(is_enabled)
    };
    MENU.iter().zip(enabled).map(item).collect()
}

/// An item does what its keys do.
pub(crate) fn take_menu_item<S: 'static>(ui: &mut Ui<S>, id: ElementId, index: usize) {
    let key = MENU.get(index).map(|&(_, key)| Key::Char(key));
    let press = Event { key, modifiers: Modifiers::COMMAND, ..ui.event(On::KeyDown, id) };
    ui.queue.push_back((press, vec![id]));
}
