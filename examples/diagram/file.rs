//! Opening and saving, and never losing work on the way.

use silverpoint::prelude::*;
use silverpoint::{DroppedFile, Loader, to_xaml};
use silverpoint_examples::files::{self, Kind, Place};

use crate::connector::Connectors;
use crate::dialog::Question;
use crate::editor::Editor;
use crate::exchange::Diagram;
use crate::label::Typed;

const DIAGRAMS: Kind = ("Diagrams", &["xaml"]);

#[derive(Default)]
pub(crate) struct File {
    place: Option<Place>,
    /// The scene's undo state when it was last the same as the file.
    saved_state: u64,
}

impl File {
    pub(crate) fn name(&self) -> String {
        self.place.as_ref().map_or("Untitled".into(), Place::name)
    }

    pub(crate) fn has_changes(&self, scene: &Scene) -> bool {
        scene.undo_state() != self.saved_state
    }
}

/// What the user set out to do, which happens once the changes are safe.
#[derive(Clone, Debug)]
pub(crate) enum Next {
    Stay,
    New,
    Open(DroppedFile),
    Quit,
}

/// What a dialog's button does.
#[derive(Clone, Debug)]
pub(crate) enum Answer {
    Proceed(Next),
    Save(Next),
}

impl Editor {
    pub(crate) fn leave_document(&mut self, ui: &mut Ui<Self>, next: Next) -> Result {
        self.end_label(ui, Typed::Keep)?;
        if !self.file.has_changes(ui) {
            return self.answer(ui, Answer::Proceed(next));
        }
        let title = format!("Save the changes to “{}”?", self.file.name());
        let answers = vec![
            ("Don’t save", Answer::Proceed(next.clone())),
            ("Cancel", Answer::Proceed(Next::Stay)),
            ("Save", Answer::Save(next)),
        ];
        self.ask(ui, Question { title, detail: "They are lost if you don’t.", answers })
    }

    /// The editor goes on while the system's dialog is open, so changes are asked about only after it.
    pub(crate) fn ask_what_to_open(ui: &mut Ui<Self>) {
        ui.spawn(files::open(DIAGRAMS), |editor, ui, file| {
            file.map_or(Ok(()), |file| editor.leave_document(ui, Next::Open(file)))
        });
    }

    pub(crate) fn save(&mut self, ui: &mut Ui<Self>, next: Next) -> Result {
        if self.file.place.is_none() {
            self.ask_where_to_save(ui, next);
            return Ok(());
        }
        self.write(ui, self.file.place.clone(), next)
    }

    pub(crate) fn ask_where_to_save(&self, ui: &mut Ui<Self>, next: Next) {
        let suggestion = self.file.place.clone().unwrap_or_else(|| Place::new("diagram.xaml"));
        ui.spawn(suggestion.choose(DIAGRAMS), |editor, ui, place| editor.write(ui, place, next));
    }

    pub(crate) fn answer(&mut self, ui: &mut Ui<Self>, answer: Answer) -> Result {
        self.close_dialog(ui)?;
        match answer {
            Answer::Proceed(Next::Stay) => {}
            Answer::Proceed(Next::New) => self.replace_document(ui, None, |_, _| Ok(()))?,
            Answer::Proceed(Next::Open(file)) => {
                self.bars.notice = self.open(ui, &file).err().map(|error| Err(error.to_string()));
            }
            Answer::Proceed(Next::Quit) => ui.exit(),
            Answer::Save(next) => self.save(ui, next)?,
        }
        self.show_state(ui)
    }

    /// A file that cannot be read whole leaves the present diagram as it is.
    pub(crate) fn open(&mut self, ui: &mut Ui<Self>, file: &DroppedFile) -> Result {
        let document = files::document(file, &Loader::new().strict())?;
        let diagram = Diagram::read(document).map_err(|cause| format!("{}: {cause}", file.name()))?;
        self.replace_document(ui, Some(Place::of(file)), |editor, ui| {
            editor.import(ui, &diagram, DVec2::ZERO).map(drop)
        })
    }

    pub(crate) fn replace_document(
        &mut self,
        ui: &mut Ui<Self>,
        place: Option<Place>,
        fill: impl FnOnce(&mut Self, &mut Scene) -> Result,
    ) -> Result {
        ui.end_undo_step();
        ui.clear(self.sheet)?;
        fill(self, ui).inspect_err(|_| ui.cancel_undo_step())?;
        ui.enable_undo(self.sheet)?;
        self.connectors = Connectors::default();
        self.file = File { place, saved_state: ui.undo_state() };
        self.follow_document(ui)?;
        self.fit(ui)
    }

    /// A save that fails, or has no place, says so and does not go on to `next`.
    fn write(&mut self, ui: &mut Ui<Self>, place: Option<Place>, next: Next) -> Result {
        self.end_label(ui, Typed::Keep)?;
        ui.end_undo_step();
        let Diagram(copy) = self.export(ui, |_| true)?;
        let place = place.ok_or_else(|| "Not saved: no file was chosen.".into());
        match place.and_then(|place| place.save(to_xaml(&copy, copy.root())?.as_bytes()).map(|()| place)) {
            Ok(place) => {
                self.bars.notice = Some(Ok(format!("Saved as {}", place.name())));
                self.file = File { place: Some(place), saved_state: ui.undo_state() };
                self.answer(ui, Answer::Proceed(next))
            }
            Err(error) => {
                self.bars.notice = Some(Err(error.to_string()));
                self.show_state(ui)
            }
        }
    }
}
