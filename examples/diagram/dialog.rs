//! A question in front of the editor, which waits meanwhile.

use silverpoint::controls::{self, ControlOptions};
use silverpoint::prelude::*;
use silverpoint::{Effect, Error, Orientation, TextWrapping};

use crate::editor::{Editor, THEME};
use crate::file::{Answer, Next};
use crate::toolbar::ERROR;

pub(crate) struct Question {
    pub(crate) title: String,
    pub(crate) detail: &'static str,
    /// What a box for a path starts with, if there is one.
    pub(crate) path: Option<String>,
    /// Enter gives the last.
    pub(crate) answers: Vec<(&'static str, Answer)>,
}

pub(crate) struct Dialog {
    pub(crate) scrim: ElementId,
    pub(crate) error: ElementId,
    field: Option<ElementId>,
}

impl Editor {
    pub(crate) fn ask(&mut self, ui: &mut Ui<Self>, Question { title, detail, path, answers }: Question) -> Result {
        self.close_dialog(ui)?;
        ui.edit(self.page)?.enabled(false)?;
        let scrim = ui.add(Element::grid().fill(THEME.text.with_alpha(50)))?;
        let shadow = Effect::DropShadow { offset: DVec2::new(0.0, 8.0), radius: 30.0, color: THEME.shadow };
        let card = Element::border().fill(THEME.surface).corner_radius(12.0).padding(22.0).width(440.0).effect(shadow);
        let card = ui.add_to(scrim, card.vertical_alignment(Align::Center))?;
        let title = controls::label(title).font_size(17.0).font_weight(700).text_wrapping(TextWrapping::Wrap);
        let rows =
            ui.add_to(card, Element::stack_panel().spacing(8.0).child(title).child(controls::label(detail).muted()))?;
        let field = path.map(|path| ui.add_to(rows, controls::text_box(path).label("Path"))).transpose()?;
        let error = controls::label("").fill(ERROR).text_wrapping(TextWrapping::Wrap).visibility(Visibility::Collapsed);
        let error = ui.add_to(rows, error)?;
        let buttons =
            Element::stack_panel().orientation(Orientation::Horizontal).spacing(8.0).margin((0.0, 10.0, 0.0, 0.0));
        let buttons = ui.add_to(rows, buttons.horizontal_alignment(Align::End))?;

        let (last, mut main) = (answers.len() - 1, scrim);
        for (index, (text, answer)) in answers.into_iter().enumerate() {
            let button = controls::button(text).label(text).min_width(84.0);
            main = ui.add_to(buttons, if index == last { button.accent() } else { button })?;
            ui.on(main, On::Click, move |editor, ui, _| editor.answer(ui, answer.clone()));
        }
        ui.focus(field.unwrap_or(main));
        ui.on(scrim, On::KeyDown, move |editor, ui, event| {
            match event.key() {
                Some(Key::Enter) => ui.emit(main, On::Click),
                Some(Key::Escape) => editor.answer(ui, Answer::Proceed(Next::Stay))?,
                _ => return Ok(()),
            }
            event.set_handled();
            Ok(())
        });
        // A press beside the controls must not take the keys away from the dialog.
        ui.edit(scrim)?.focusable(true)?.tab_index(-1)?;
        self.dialog = Some(Dialog { scrim, error, field });
        Ok(())
    }

    pub(crate) fn show_in_dialog(&self, ui: &mut Ui<Self>, error: &Error) -> Result {
        if let Some(dialog) = &self.dialog {
            ui.edit(dialog.error)?.text(error.to_string())?.visibility(Visibility::Visible)?;
        }
        Ok(())
    }

    /// Returns what was in its path box.
    pub(crate) fn close_dialog(&mut self, ui: &mut Ui<Self>) -> Result<String> {
        let Some(dialog) = self.dialog.take() else { return Ok(String::new()) };
        let typed = dialog.field.map(|field| ui.text(field)).transpose()?;
        ui.remove(dialog.scrim)?;
        ui.edit(self.page)?.enabled(true)?;
        Ok(typed.unwrap_or_default())
    }
}
