//! Text boxes, and the field that password boxes, number boxes and editable combo boxes have too.

mod editor;
mod input;
mod keys;
mod password;
mod steps;
mod view;
mod window;

use std::sync::Arc;

use accesskit::{Action, Node, TextPosition, TextSelection};
use silverpoint_markup::{LoadError, Tag};
use silverpoint_scene::{Cursor, Element, ElementId, Scene, Style};

pub(super) use input::{menu_items, place_input_method, react, take_menu_item};
pub(super) use password::PasswordBox;
pub use password::password_box;
pub(super) use view::{field, is_field, show, text};

use super::model::choice::{Place, choice};
use super::model::parts;
use super::{Control, Field, Look};
use crate::access::text::{locate, runs};
use crate::access::text_run_id;
use crate::error::Result;
use crate::fields;
use crate::input::{Event, On};
use crate::routing::Ui;

/// A field for one line of text, which scrolls sideways. Without a width it grows with its text.
///
/// It raises [`On::Change`] for each edit, and leaves Enter, Escape, Tab, Up and Down to your handlers. Getting
/// the focus other than by a press selects all of the text.
#[doc(alias = "TextBox")]
pub fn text_box(text: impl AsRef<str>) -> Element {
    TextBox::element().property("Text", text.as_ref())
}

/// A [`text_box`] for many lines, which wraps them and scrolls down. Enter breaks the line.
#[doc(alias = "AcceptsReturn")]
pub fn text_area(text: impl AsRef<str>) -> Element {
    text_box(text).property("AcceptsReturn", true)
}

choice! { Wrapping: NoWrap, Wrap, WrapWithOverflow }

#[derive(Clone, Default)]
pub(super) struct TextBox {
    text: Arc<str>,
    placeholder: Arc<str>,
    is_read_only: bool,
    max_length: Option<usize>,
    accepts_return: bool,
    accepts_tab: bool,
    /// Without one it wraps if it accepts Return.
    wrapping: Option<Wrapping>,
    down: Option<Place>,
}

pub(super) fn frame() -> Style {
    parts::framed(10.0).cursor(Cursor::Text)
}

impl Control for TextBox {
    const NAME: &str = "TextBox";
    const ROLE: &str = "TextBox";
    const FIELDS: &[Field<Self>] = fields![
        "Text" => text, "PlaceholderText" => placeholder, "IsReadOnly" => is_read_only, "MaxLength" => max_length,
        "AcceptsReturn" => accepts_return, "AcceptsTab" => accepts_tab, "TextWrapping" => wrapping, "VerticalContentAlignment" => down,
    ];

    fn frame() -> Style {
        frame()
    }

    fn parts() -> Option<Element> {
        Some(parts::wide_grid(parts::NATURAL_WIDTH - 22.0).child(field()))
    }

    fn show(&self, look: &mut Look<'_>) -> Result {
        show(look)
    }

    fn react<S: 'static>(&mut self, ui: &mut Ui<S>, event: &mut Event) -> Result {
        if react(ui, event)? {
            ui.emit(event.current(), On::Change);
        }
        Ok(())
    }

    fn describe(&self, scene: &Scene, id: ElementId, node: &mut Node) {
        describe(scene, id, node);
    }

    fn read_xaml(tag: &mut Tag<'_>) -> Result<Element, LoadError> {
        tag.alias("Watermark", "PlaceholderText");
        tag.alias("HorizontalContentAlignment", "TextAlignment");
        // It has a bar on each axis whenever there is more to see there.
        for bar in ["HorizontalScrollBarVisibility", "VerticalScrollBarVisibility"] {
            if let Some(other) = tag.string(bar)?.filter(|shown| !matches!(shown.trim(), "Auto" | "Visible")) {
                tag.warn(format!(
                    "{bar} is \"{other}\", and a TextBox of many lines shows a bar whenever it can scroll"
                ));
            }
        }
        let root = tag.text()?.into_iter().fold(Self::element(), |root, text| root.property("Text", text));
        let control = tag.control(root)?;
        // 0 is how XAML says that there is no limit.
        let is_unlimited =
            !tag.is_saved() && control.named_value("max-length").is_some_and(|length| length.text() == "0");
        Ok(if is_unlimited { control.property("MaxLength", None::<usize>) } else { control })
    }
}

fn describe(scene: &Scene, id: ElementId, node: &mut Node) {
    let text = scene.get(id).map(text).unwrap_or_default();
    let runs = runs(scene, id, &text);
    let position = |byte| {
        let (run, character_index) = locate(&runs, byte);
        TextPosition { node: text_run_id(id, run), character_index }
    };
    let editor = view::editor(scene, id).filter(|editor| !editor.plain.is_composing());
    let (anchor, caret) = editor.map(editor::Editor::selection).unwrap_or_default();
    node.set_text_selection(TextSelection { anchor: position(anchor), focus: position(caret) });
    node.add_action(Action::SetTextSelection);
    node.set_value(text);
}

/// Selects what assistive technology asks for.
pub(super) fn select<S: 'static>(ui: &mut Ui<S>, id: ElementId, selection: &TextSelection) -> Result {
    let runs = runs(ui, id, &text(ui.element(id)?));
    let byte = |position: TextPosition| {
        let (_, run) = runs.iter().enumerate().find(|&(index, _)| text_run_id(id, index) == position.node)?;
        Some(run.byte_of(position.character_index))
    };
    let Some((anchor, caret)) = byte(selection.anchor).zip(byte(selection.focus)).filter(|_| is_field(ui, id)) else {
        return Ok(());
    };
    parts::allow_missing(input::run(ui, id, &editor::Command::Select(anchor, caret)).map(drop))
}
