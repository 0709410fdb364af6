//! What the toolbar, the context menu and the keys can ask for, beyond the board's own commands.

use silverpoint::editor::{Command, Stacking};
use silverpoint::prelude::*;

use crate::editor::Editor;
use crate::file::Next;
use crate::node::{self, Shape};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Action {
    New,
    Open,
    Save,
    SaveAs,
    Add(Shape),
    Tint(usize),
    Board(Command),
}

pub(crate) fn bind_keys(ui: &mut Ui<Editor>) {
    use Action::*;
    let (plain, command) = (Modifiers::NONE, Modifiers::COMMAND);
    let files =
        [(command, 'n', New), (command, 'o', Open), (command, 's', Save), (command | Modifiers::SHIFT, 's', SaveAs)];
    let shapes =
        [('b', Add(Shape::Box)), ('o', Add(Shape::Oval)), ('d', Add(Shape::Diamond)), ('f', Board(Command::Fit))];
    for (modifiers, key, action) in files.into_iter().chain(shapes.map(|(key, action)| (plain, key, action))) {
        ui.on_shortcut(modifiers, key, move |editor, ui| editor.run(ui, action));
    }
}

/// The items of the context menu, each with its action as its data.
pub(crate) fn menu() -> impl Iterator<Item = Element> {
    let entries = [
        ("Rename\tEnter", Command::EditText),
        ("Cut\tCtrl+X", Command::Cut),
        ("Copy\tCtrl+C", Command::Copy),
        ("Paste\tCtrl+V", Command::Paste),
        ("Duplicate\tCtrl+D", Command::Duplicate),
        ("Bring to front", Command::Restack(Stacking::Front)),
        ("Delete\tDel", Command::Delete),
    ];
    entries.into_iter().map(|(text, command)| controls::menu_item(text).data(Action::Board(command)))
}

impl Editor {
    /// Carries out an action as one undo step.
    pub(crate) fn run(&mut self, ui: &mut Ui<Self>, action: Action) -> Result {
        self.board.finish(ui)?;
        self.bars.notice = self.carry_out(ui, action).err().map(|error| Err(error.to_string()));
        self.show_state(ui)
    }

    fn carry_out(&mut self, ui: &mut Ui<Self>, action: Action) -> Result {
        match action {
            Action::New => self.leave_document(ui, Next::New)?,
            Action::Open => Self::ask_what_to_open(ui),
            Action::Save => self.save(ui, Next::Stay)?,
            Action::SaveAs => self.ask_where_to_save(ui, Next::Stay),
            Action::Add(shape) => {
                let (middle, text) =
                    (self.board.place_for_new(ui), if shape == Shape::Diamond { "Choice?" } else { "Step" });
                let node = ui.add_to(self.sheet, node::new(shape, self.tint, text, middle))?;
                self.shape = shape;
                self.board.edit_text(ui, node)?;
            }
            Action::Tint(tint) => {
                self.tint = tint;
                self.board.selection.items().iter().try_for_each(|&item| node::paint(ui, item, tint))?;
                ui.end_undo_step_as("Tint");
            }
            Action::Board(command) => self.board.run(ui, command)?,
        }
        Ok(())
    }
}
