//! Opening and saving, and never losing work on the way.

use silverpoint::editor::{Clipping, Command};
use silverpoint::prelude::*;
use silverpoint::{DroppedFile, Loader};
use silverpoint_examples::files::{self, Kind, Place};
use silverpoint_examples::unsaved;

use crate::editor::Editor;
use crate::sample;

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

impl Editor {
    pub(crate) fn leave_document(&mut self, ui: &mut Ui<Self>, next: Next) -> Result {
        self.board.finish(ui)?;
        if !self.file.has_changes(ui) {
            return self.proceed(ui, next);
        }
        unsaved::ask(ui, &self.file.name(), move |editor, ui, saves| {
            if saves { editor.save(ui, next.clone()) } else { editor.proceed(ui, next.clone()) }
        })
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

    fn proceed(&mut self, ui: &mut Ui<Self>, next: Next) -> Result {
        match next {
            Next::Stay => {}
            Next::New => self.replace_document(ui, None, |_| Ok(()))?,
            Next::Open(file) => self.bars.notice = self.open(ui, &file).err().map(|error| Err(error.to_string())),
            Next::Quit => ui.exit(),
        }
        self.show_state(ui)
    }

    /// A file that cannot be read whole leaves the present diagram as it is.
    pub(crate) fn open(&mut self, ui: &mut Ui<Self>, file: &DroppedFile) -> Result {
        let mut read = Scene::new();
        let (root, sheet) = (read.set_root(files::document(file, &Loader::new().strict())?)?, self.sheet);
        if read.element(root)?.attribute("diagram").or(read.element(root)?.attribute("editor")).is_none() {
            return Err(format!("{}: it is a drawing, and not a diagram from this editor", file.name()).into());
        }
        // The first files had connectors of the example's own, which name their nodes.
        for old in read.find_by_attribute(root, "diagram", "connector").collect::<Vec<_>>() {
            let [from, to] =
                ["from", "to"].map(|end| read.require_in(old, read.element(old)?.attribute(end).unwrap_or_default()));
            sample::connect(&mut read, root, from?, to?)?;
            read.remove(old)?;
        }
        let items = Clipping::of_all(&read, root)?;
        self.replace_document(ui, Some(Place::of(file)), |scene| {
            Ok(items.paste(scene, sheet, DVec2::ZERO).map(drop)?)
        })
    }

    pub(crate) fn replace_document(
        &mut self,
        ui: &mut Ui<Self>,
        place: Option<Place>,
        fill: impl FnOnce(&mut Scene) -> Result,
    ) -> Result {
        ui.end_undo_step();
        ui.clear(self.sheet)?;
        fill(ui).inspect_err(|_| ui.cancel_undo_step())?;
        ui.enable_undo(self.sheet)?;
        self.file = File { place, saved_state: ui.undo_state() };
        self.board.run(ui, Command::Fit)
    }

    /// A save that fails, or has no place, says so and does not go on to `next`.
    fn write(&mut self, ui: &mut Ui<Self>, place: Option<Place>, next: Next) -> Result {
        self.board.finish(ui)?;
        let text = Clipping::of_all(ui, self.sheet)?.to_xaml()?;
        let place = place.ok_or_else(|| "Not saved: no file was chosen.".into());
        match place.and_then(|place| place.save(text.as_bytes()).map(|()| place)) {
            Ok(place) => {
                self.bars.notice = Some(Ok(format!("Saved as {}", place.name())));
                self.file = File { place: Some(place), saved_state: ui.undo_state() };
                self.proceed(ui, next)
            }
            Err(error) => {
                self.bars.notice = Some(Err(error.to_string()));
                self.show_state(ui)
            }
        }
    }
}
