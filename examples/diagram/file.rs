//! Opening and saving, and never losing work on the way.

use std::path::PathBuf;

use silverpoint::Loader;
use silverpoint::prelude::*;

use crate::connector::Connectors;
use crate::dialog::Question;
use crate::editor::Editor;
use crate::exchange::Diagram;
use crate::label::Typed;

#[derive(Default)]
pub(crate) struct File {
    path: Option<PathBuf>,
    /// The scene's undo state when it was last the same as the file.
    saved_state: u64,
}

impl File {
    pub(crate) fn name(&self) -> String {
        self.path
            .as_ref()
            .and_then(|path| path.file_name())
            .map_or("Untitled".into(), |name| name.display().to_string())
    }

    pub(crate) fn has_changes(&self, scene: &Scene) -> bool {
        scene.undo_state() != self.saved_state
    }

    fn suggestion(&self) -> String {
        self.path.as_ref().map_or("diagram.xaml".into(), |path| path.display().to_string())
    }
}

/// What the user set out to do, which happens once the changes are safe.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Next {
    Stay,
    New,
    Open,
    Quit,
}

/// What a dialog's button does.
#[derive(Clone, Debug)]
pub(crate) enum Answer {
    Proceed(Next),
    Save(Next),
    SaveAsTyped(Next),
    Replace(PathBuf, Next),
    OpenTyped,
}

const CANCEL: (&str, Answer) = ("Cancel", Answer::Proceed(Next::Stay));

impl Editor {
    pub(crate) fn leave_document(&mut self, ui: &mut Ui<Self>, next: Next) -> Result {
        self.end_label(ui, Typed::Keep)?;
        if !self.file.has_changes(ui) {
            return self.answer(ui, Answer::Proceed(next));
        }
        let title = format!("Save the changes to “{}”?", self.file.name());
        let answers = vec![("Don’t save", Answer::Proceed(next)), CANCEL, ("Save", Answer::Save(next))];
        self.ask(ui, Question { title, detail: "They are lost if you don’t.", path: None, answers })
    }

    pub(crate) fn save(&mut self, ui: &mut Ui<Self>, next: Next) -> Result {
        match self.file.path.clone() {
            Some(path) => self.write(ui, path, next),
            None => self.ask_where_to_save(ui, next),
        }
    }

    pub(crate) fn ask_where_to_save(&mut self, ui: &mut Ui<Self>, next: Next) -> Result {
        self.ask_for_path(ui, self.file.suggestion(), "Save", Answer::SaveAsTyped(next))
    }

    pub(crate) fn answer(&mut self, ui: &mut Ui<Self>, answer: Answer) -> Result {
        let typed = self.close_dialog(ui)?;
        let path = PathBuf::from(typed.trim());
        match answer {
            Answer::Proceed(Next::Stay) => {}
            Answer::Proceed(Next::New) => self.replace_document(ui, None, |_, _| Ok(()))?,
            Answer::Proceed(Next::Open) => self.ask_for_path(ui, self.file.suggestion(), "Open", Answer::OpenTyped)?,
            Answer::Proceed(Next::Quit) => ui.exit(),
            Answer::Save(next) => self.save(ui, next)?,
            Answer::SaveAsTyped(next) if path.is_file() && self.file.path.as_ref() != Some(&path) => {
                let (title, detail) =
                    (format!("Replace “{}”?", path.display()), "There is a file of that name already.");
                self.ask(
                    ui,
                    Question {
                        title,
                        detail,
                        path: None,
                        answers: vec![("Replace", Answer::Replace(path, next)), CANCEL],
                    },
                )?;
            }
            Answer::SaveAsTyped(next) => self.write(ui, path, next)?,
            Answer::Replace(path, next) => self.write(ui, path, next)?,
            Answer::OpenTyped => {
                if let Err(error) = self.open(ui, path) {
                    self.ask_for_path(ui, typed, "Open", Answer::OpenTyped)?;
                    self.show_in_dialog(ui, &error)?;
                }
            }
        }
        self.show_state(ui)
    }

    /// A file that cannot be read whole leaves the present diagram as it is.
    pub(crate) fn open(&mut self, ui: &mut Ui<Self>, path: PathBuf) -> Result {
        let document = Loader::new().strict().open(&path)?;
        let diagram = Diagram::read(document).map_err(|cause| format!("{}: {cause}", path.display()))?;
        self.replace_document(ui, Some(path), |editor, ui| editor.import(ui, &diagram, DVec2::ZERO).map(drop))
    }

    pub(crate) fn replace_document(
        &mut self,
        ui: &mut Ui<Self>,
        path: Option<PathBuf>,
        fill: impl FnOnce(&mut Self, &mut Scene) -> Result,
    ) -> Result {
        ui.end_undo_step();
        ui.clear(self.sheet)?;
        fill(self, ui).inspect_err(|_| ui.cancel_undo_step())?;
        ui.enable_undo(self.sheet)?;
        self.connectors = Connectors::default();
        self.file = File { path, saved_state: ui.undo_state() };
        self.follow_document(ui)?;
        self.fit(ui)
    }

    fn ask_for_path(&mut self, ui: &mut Ui<Self>, path: String, verb: &'static str, answer: Answer) -> Result {
        let (title, detail) = (format!("{verb} a diagram"), "The path of its XAML file:");
        self.ask(ui, Question { title, detail, path: Some(path), answers: vec![CANCEL, (verb, answer)] })
    }

    /// A save that fails asks for another place, and does not go on to `next`.
    fn write(&mut self, ui: &mut Ui<Self>, path: PathBuf, next: Next) -> Result {
        ui.end_undo_step();
        let Diagram(copy) = self.export(ui, |_| true)?;
        if let Err(error) = silverpoint::save(&copy, copy.root(), &path) {
            self.ask_for_path(ui, path.display().to_string(), "Save", Answer::SaveAsTyped(next))?;
            return self.show_in_dialog(ui, &error.into());
        }
        self.bars.notice = Some(Ok(format!("Saved to {}", path.display())));
        self.file = File { path: Some(path), saved_state: ui.undo_state() };
        self.answer(ui, Answer::Proceed(next))
    }
}
