//! Editing a node's label in place.

use silverpoint::prelude::*;
use silverpoint::{TextAlignment, controls};

use crate::editor::Editor;
use crate::node;

/// The text box grows with its text, about the middle of its node, until it fills this.
const ROOM: DVec2 = DVec2::new(480.0, 40.0);

pub(crate) struct LabelBox {
    label: ElementId,
    holder: ElementId,
    field: ElementId,
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Typed {
    Keep,
    Discard,
}

impl Editor {
    /// Puts a text box over the node, turned and zoomed with it.
    pub(crate) fn begin_label(&mut self, ui: &mut Ui<Self>, node: ElementId) -> Result {
        self.end_label(ui, Typed::Keep)?;
        // Its highlight would run across the text, so it is selected only afterwards.
        self.selection.set(ui, [])?;
        let (element, label) = (ui.element(node)?, node::label(ui, node));

        let place = element.local_to_parent() * DAffine2::from_translation((element.actual_size() - ROOM) / 2.0);
        let field =
            controls::text_box(ui.text(label)?).font_size(node::FONT_SIZE).text_alignment(TextAlignment::Center);
        let holder = ui.add_to(self.sheet, Element::grid().size(ROOM).transform(place).transient())?;
        let field = ui.add_to(holder, field.horizontal_alignment(Align::Center).vertical_alignment(Align::Center))?;
        ui.without_undo(|scene| scene.edit(label)?.opacity(0.0).map(drop))?;
        self.label_box = Some(LabelBox { label, holder, field });

        ui.focus(field);
        ui.on(
            field,
            On::Blur,
            move |editor, ui, _| if ui.contains(field) { editor.end_label(ui, Typed::Keep) } else { Ok(()) },
        );
        ui.on(field, On::KeyDown, |editor, ui, event| {
            // Shortcuts with the command key go on to the editor, and plain keys must not.
            if !event.modifiers().contains(Modifiers::COMMAND) {
                event.set_handled();
            }
            match event.key() {
                Some(Key::Enter | Key::Tab) => editor.end_label(ui, Typed::Keep),
                Some(Key::Escape) => editor.end_label(ui, Typed::Discard),
                _ => Ok(()),
            }
        });
        Ok(())
    }

    pub(crate) fn end_label(&mut self, ui: &mut Ui<Self>, typed: Typed) -> Result {
        let Some(LabelBox { label, holder, field }) = self.label_box.take() else { return Ok(()) };
        let text = ui.text(field)?;
        ui.remove(holder)?;
        if let Some(node) = ui.parent(label) {
            self.selection.set(ui, [node])?;
            ui.without_undo(|scene| scene.edit(label)?.opacity(1.0).map(drop))?;
            if typed == Typed::Keep {
                ui.set_text(label, text)?;
            }
        }
        ui.end_undo_step();
        Ok(())
    }
}
