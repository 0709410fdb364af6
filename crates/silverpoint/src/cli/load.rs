//! Loading the file that a command works on.

use std::fmt::Display;
use std::io::Write;
use std::path::{Path, PathBuf};

use silverpoint::{DVec2, Document, Loader, Rect, Result, Stage};

/// The host for a document that has no size and draws nothing until it is given room.
const FALLBACK_HOST: DVec2 = DVec2::splat(1000.0);

#[derive(Clone, clap::Args)]
#[command(next_help_heading = "Reading files")]
pub(crate) struct Reading {
    /// Makes every warning an error
    #[arg(long, global = true)]
    strict: bool,
}

impl Reading {
    /// Loads a file, and writes its warnings to standard error.
    pub(crate) fn document(&self, file: &Path) -> Result<Document> {
        let document = Loader::new().open(file)?;
        document.warnings().iter().for_each(complain);
        Ok(document)
    }

    /// A stage whose root is the file's, laid out in `host`.
    pub(crate) fn stage(&self, file: &Path, host: Option<DVec2>) -> Result<Stage> {
        let mut stage = Stage::new();
        stage.set_root(self.document(file)?).map_err(|cause| format!("{}: {cause}", file.display()))?;
        host.map_or(Ok(()), |host| stage.set_host_size(host))?;
        Ok(stage)
    }
}

/// The part of the host that shows the document: its own size on each axis where it has one, and otherwise what it draws.
///
/// One that draws nothing by itself, such as a grid of stretched cells, is first laid out in `room`.
pub(crate) fn natural_frame(stage: &mut Stage, room: Option<DVec2>) -> Result<Rect> {
    let root = stage.element(stage.root())?;
    let has_own = [root.width(), root.height()].map(|side| side.is_some_and(|side| side > 0.0)).into();
    if stage.drawn_bounds(stage.root(), None).is_none() {
        stage.set_host_size(room.unwrap_or(FALLBACK_HOST))?;
    }
    let laid_out = stage.element(stage.root())?.layout_box();
    let drawn = stage.drawn_bounds(stage.root(), None).unwrap_or(laid_out);
    let drawn = if laid_out.size().min_element() > 0.0 { drawn.union(laid_out) } else { drawn };
    let frame = Rect::from_corners(DVec2::select(has_own, laid_out.min, drawn.min), DVec2::select(has_own, laid_out.max, drawn.max));
    Ok(if frame.is_finite() && frame.size().min_element() > 0.0 { frame } else { Rect::from_size(DVec2::ONE) })
}

/// Writes a line to standard error, which may be a closed pipe.
pub(crate) fn complain(message: impl Display) {
    _ = writeln!(std::io::stderr(), "{message}");
}
