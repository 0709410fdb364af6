//! The `view FILE` command: the viewer, on a file that it follows.

#[cfg(test)]
mod tests;

use std::cell::Cell;
use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::time::SystemTime;

use silverpoint::prelude::*;

use crate::load::{Reading, complain};
use crate::viewer::Viewer;

/// Looking at the file's date this often costs next to nothing, and works on every file system and with editors that
/// replace the file.
const WATCH_SECONDS: f64 = 0.25;
const HINT: &str =
    "Scroll to zoom  ·  Drag a shape, or with Ctrl its group  ·  Space pans  ·  F fits  ·  R reloads  ·  B darkens";

pub(crate) fn run(file: &Path, reading: &Reading) -> Result {
    app(file, reading)?.run()
}

fn app(file: &Path, reading: &Reading) -> Result<App<Viewer>> {
    let mut app = Viewer::app(&format!("{} - silverpoint", file.file_name().unwrap_or_default().display()), HINT)?;
    let source = Rc::new(Source { file: file.to_owned(), reading: reading.clone(), loaded: Cell::new(None) });
    source.load(&mut app.state, &mut app.ui)?;
    let watched = Rc::clone(&source);
    app.ui.every(WATCH_SECONDS, move |viewer, ui| {
        if watched.loaded.get() == watched.stamp() { Ok(()) } else { watched.reload(viewer, ui) }
    });
    app.ui.on_shortcut(Modifiers::NONE, 'r', move |viewer, ui| source.reload(viewer, ui));
    Ok(app)
}

/// Differs after each save.
type Stamp = Option<(Option<SystemTime>, u64)>;

struct Source {
    file: PathBuf,
    reading: Reading,
    loaded: Cell<Stamp>,
}

impl Source {
    fn stamp(&self) -> Stamp {
        self.file.metadata().ok().map(|metadata| (metadata.modified().ok(), metadata.len()))
    }

    fn load(&self, viewer: &mut Viewer, ui: &mut Ui<Viewer>) -> Result {
        // Taken first, so that a save during the reading is not missed.
        self.loaded.set(self.stamp());
        let document = self.reading.document(&self.file)?;
        Ok(viewer.show(ui, document).map_err(|cause| format!("{}: {cause}", self.file.display()))?)
    }

    /// A file that no longer loads leaves the scene as it is, under the error.
    fn reload(&self, viewer: &mut Viewer, ui: &mut Ui<Viewer>) -> Result {
        let error = self.load(viewer, ui).err().inspect(|error| complain(error));
        viewer.set_banner(ui, error.map(|error| error.to_string()))
    }
}
