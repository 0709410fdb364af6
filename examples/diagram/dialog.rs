//! A question in front of the editor, which waits meanwhile.

use silverpoint::controls::{self, ControlOptions};
use silverpoint::prelude::*;
use silverpoint::{Effect, Orientation, TextWrapping};

use crate::editor::{Editor, THEME};
use crate::file::{Answer, Next};

pub(crate) struct Question {
    pub(crate) title: String,
    pub(crate) detail: &'static str,
    /// Enter gives the last.
    pub(crate) answers: Vec<(&'static str, Answer)>,
}

impl Editor {
    pub(crate) fn ask(&mut self, ui: &mut Ui<Self>, Question { title, detail, answers }: Question) -> Result {
        self.close_dialog(ui)?;
        ui.edit(self.page)?.enabled(false)?;
        let scrim = ui.add(Element::grid().fill(THEME.text.with_alpha(50)))?;
        let shadow = Effect::DropShadow { offset: DVec2::new(0.0, 8.0), radius: 30.0, color: THEME.shadow };
        let card = Element::border().fill(THEME.surface).corner_radius(12.0).padding(22.0).width(440.0).effect(shadow);
        let card = ui.add_to(scrim, card.vertical_alignment(Align::Center))?;
        let title = controls::label(title).font_size(17.0).font_weight(700).text_wrapping(TextWrapping::Wrap);
        let rows =
            ui.add_to(card, Element::stack_panel().spacing(8.0).child(title).child(controls::label(detail).muted()))?;
        let buttons =
            Element::stack_panel().orientation(Orientation::Horizontal).spacing(8.0).margin((0.0, 10.0, 0.0, 0.0));
        let buttons = ui.add_to(rows, buttons.horizontal_alignment(Align::End))?;

        let (last, mut main) = (answers.len() - 1, scrim);
        for (index, (text, answer)) in answers.into_iter().enumerate() {
            let button = controls::button(text).label(text).min_width(84.0);
            main = ui.add_to(buttons, if index == last { button.accent() } else { button })?;
            ui.on(main, On::Click, move |editor, ui, _| editor.answer(ui, answer.clone()));
        }
        ui.focus(main);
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
        self.dialog = Some(scrim);
        Ok(())
    }

    pub(crate) fn close_dialog(&mut self, ui: &mut Ui<Self>) -> Result {
        let Some(scrim) = self.dialog.take() else { return Ok(()) };
        ui.remove(scrim)?;
        Ok(ui.edit(self.page)?.enabled(true).map(drop)?)
    }
}
