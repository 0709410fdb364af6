//! Password boxes. The editor, the parts and screen readers only ever have the bullets.

use std::sync::Arc;

use accesskit::Node;
use silverpoint_scene::{Element, ElementId, Scene, Style};

use super::editor::Command;
use super::{TextBox, view};
use crate::controls::model::parts;
use crate::controls::{Control, Field, Look};
use crate::error::Result;
use crate::fields;
use crate::input::{Event, On};
use crate::routing::Ui;

const BULLET: &str = "•";

/// A [`text_box`](super::text_box) that shows bullets. [`Ui::text`] reads it; it is never copied, saved or undone.
#[doc(alias = "PasswordBox")]
pub fn password_box() -> Element {
    PasswordBox::element()
}

#[derive(Clone, Default)]
pub(crate) struct PasswordBox {
    password: Arc<str>,
    placeholder: Arc<str>,
    max_length: Option<usize>,
}

impl Control for PasswordBox {
    const NAME: &str = "PasswordBox";
    const ROLE: &str = "PasswordBox";
    const FIELDS: &[Field<Self>] =
        fields!["Password" => password, "PlaceholderText" => placeholder, "MaxLength" => max_length];

    fn frame() -> Style {
        TextBox::frame()
    }

    fn parts() -> Option<Element> {
        TextBox::parts()
    }

    fn show(&self, look: &mut Look<'_>) -> Result {
        look.own(Style::new().property("Text", bullets(&self.password)));
        view::show(look)
    }

    fn react<S: 'static>(&mut self, ui: &mut Ui<S>, event: &mut Event) -> Result {
        if ui.unrecorded(|ui| super::react(ui, event))? {
            ui.emit(event.current(), On::Change);
        }
        Ok(())
    }

    fn describe(&self, scene: &Scene, id: ElementId, node: &mut Node) {
        super::describe(scene, id, node);
    }
}

fn bullets(text: &str) -> String {
    BULLET.repeat(text.chars().count())
}

/// Carries out a command on the bullets, and makes the same change in the password.
pub(super) fn apply(scene: &mut Scene, id: ElementId, command: &Command<'_>) -> Result<bool> {
    let typed = if let Command::Type(text) | Command::Paste(text) = command { text } else { "" };
    let (masked, before) = (bullets(typed), PasswordBox::of(scene.element(id)?).password);
    let selection = |scene: &Scene| view::editor(scene, id).map_or((0, 0), |editor| editor.selection());
    view::apply(scene, id, &Command::Refresh)?;
    let (anchor, caret) = selection(scene);
    match command {
        Command::Type(_) | Command::Paste(_) => view::apply(scene, id, &Command::Paste(&masked))?,
        Command::Delete(_) => view::apply(scene, id, command)?,
        _ if command.edits() => return Ok(false),
        _ => return Ok(view::apply(scene, id, command)?),
    };
    let length = view::text(scene.element(id)?).len() / BULLET.len();
    let (start, end) = (anchor.min(caret) / BULLET.len(), selection(scene).0.max(selection(scene).1) / BULLET.len());
    let has_edited = selection(scene).0 == selection(scene).1;
    let kept_after = before.chars().skip(before.chars().count().saturating_sub(length.saturating_sub(end)));
    let after: String = before
        .chars()
        .take(start.min(end))
        .chain(typed.chars().take(end.saturating_sub(start)))
        .chain(kept_after)
        .collect();
    scene.edit(id)?.remove_attribute("text")?;
    if has_edited {
        parts::store(scene, id, "Password", &*after)?;
    }
    Ok(has_edited && *after != *before)
}
