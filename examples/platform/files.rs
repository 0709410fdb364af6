//! Opening and saving the user's files: with the system's dialogs on a desktop, and by upload and download in a browser.
//!
//! Give the futures to [`Ui::spawn`](silverpoint::Ui::spawn). On Linux the dialogs need a desktop portal or `zenity`.

use std::cell::RefCell;
use std::collections::VecDeque;
use std::path::{Path, PathBuf};

use rfd::AsyncFileDialog;
use silverpoint::{Document, DroppedFile, Loader, Result};

/// What a dialog calls a kind of file, and its extensions.
pub type Kind = (&'static str, &'static [&'static str]);

thread_local! {
    static ANSWERS: RefCell<VecDeque<Option<PathBuf>>> = RefCell::default();
}

/// For a test: the next dialog of this thread does not open, and gives this path, or for `None` is cancelled.
pub fn answer_next(path: Option<&Path>) {
    ANSWERS.with_borrow_mut(|answers| answers.push_back(path.map(Path::to_owned)));
}

/// Asks for a file to open, which is then as one that was dropped. `None` if the user cancels.
pub async fn open((name, extensions): Kind) -> Option<DroppedFile> {
    if let Some(answer) = ANSWERS.with_borrow_mut(VecDeque::pop_front) {
        return answer.map(DroppedFile::from_path);
    }
    let file = AsyncFileDialog::new().add_filter(name, extensions).pick_file().await?;
    #[cfg(target_family = "wasm")]
    return Some(DroppedFile::from_bytes(file.file_name(), file.read().await));
    #[cfg(not(target_family = "wasm"))]
    Some(DroppedFile::from_path(file.path()))
}

/// Reads a file as XAML or SVG. One on a disk can use the pictures beside it.
///
/// # Errors
/// If it cannot be read, or the loader refuses it.
pub fn document(file: &DroppedFile, loader: &Loader) -> Result<Document> {
    Ok(match file.path() {
        Some(path) => loader.open(path)?,
        None => loader.read(&file.read()?, file.name())?,
    })
}

/// Where a document is saved: a path, or in a browser the name of a download.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Place(PathBuf);

impl Place {
    /// The file at a path, which need not exist yet.
    pub fn new(path: impl Into<PathBuf>) -> Self {
        Self(path.into())
    }

    /// Where a file came from.
    pub fn of(file: &DroppedFile) -> Self {
        Self::new(file.path().unwrap_or(Path::new(file.name())))
    }

    /// Asks where to save, suggesting this place. `None` if the user cancels. A browser asks, if at all, at the download.
    pub async fn choose(self, (name, extensions): Kind) -> Option<Self> {
        if let Some(answer) = ANSWERS.with_borrow_mut(VecDeque::pop_front) {
            return answer.map(Self);
        }
        let dialog = AsyncFileDialog::new().add_filter(name, extensions).set_file_name(self.name());
        let dialog =
            self.0.parent().filter(|folder| folder.is_dir()).into_iter().fold(dialog, AsyncFileDialog::set_directory);
        let file = dialog.save_file().await?;
        #[cfg(target_family = "wasm")]
        return Some(Self::new(file.file_name()));
        #[cfg(not(target_family = "wasm"))]
        Some(Self::new(file.path()))
    }

    /// The file's name, without its folder.
    pub fn name(&self) -> String {
        self.0.file_name().unwrap_or_default().display().to_string()
    }

    /// Writes the file, or starts its download.
    ///
    /// # Errors
    /// If it cannot be written. The old file is then as it was.
    pub fn save(&self, bytes: &[u8]) -> Result {
        #[cfg(target_family = "wasm")]
        let saved = crate::page::download(&self.name(), bytes);
        #[cfg(not(target_family = "wasm"))]
        let saved = silverpoint::replace_file(&self.0, bytes);
        Ok(saved.map_err(|cause| format!("cannot save {}: {cause}", self.0.display()))?)
    }
}
