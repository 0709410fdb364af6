//! Files that the user drops on a window.

use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;

/// A file of an [`On::Drop`](crate::On::Drop). A desktop gives its path, and a browser its content.
///
/// ```
/// # use silverpoint_ui::DroppedFile;
/// let file = DroppedFile::from_bytes("note.txt", b"Hello".as_slice());
/// assert_eq!((file.name(), file.path()), ("note.txt", None));
/// assert_eq!(file.read()?, b"Hello");
/// # Ok::<(), std::io::Error>(())
/// ```
#[derive(Clone, PartialEq, Eq)]
pub struct DroppedFile {
    name: String,
    source: Source,
}

#[derive(Clone, PartialEq, Eq)]
enum Source {
    Path(PathBuf),
    Bytes(Arc<[u8]>),
    Unreadable(String),
}

impl DroppedFile {
    /// One on the disk.
    pub fn from_path(path: impl Into<PathBuf>) -> Self {
        let path = path.into();
        let name = path.file_name().unwrap_or(path.as_os_str()).to_string_lossy().into_owned();
        Self { name, source: Source::Path(path) }
    }

    /// One in memory.
    pub fn from_bytes(name: impl Into<String>, bytes: impl Into<Arc<[u8]>>) -> Self {
        Self { name: name.into(), source: Source::Bytes(bytes.into()) }
    }

    /// One that the host could not read, for which [`read`](Self::read) gives that reason.
    pub fn unreadable(name: impl Into<String>, reason: impl Into<String>) -> Self {
        Self { name: name.into(), source: Source::Unreadable(reason.into()) }
    }

    /// Its name, with its extension and without its folder.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Where it is; `None` in a browser.
    pub fn path(&self) -> Option<&Path> {
        if let Source::Path(path) = &self.source { Some(path) } else { None }
    }

    /// Its content.
    ///
    /// # Errors
    /// If it cannot be read, as when it is a folder. The message names the file.
    pub fn read(&self) -> io::Result<Vec<u8>> {
        let read = match &self.source {
            Source::Path(path) => std::fs::read(path),
            Source::Bytes(bytes) => Ok(bytes.to_vec()),
            Source::Unreadable(reason) => Err(io::Error::other(reason.as_str())),
        };
        read.map_err(|cause| io::Error::new(cause.kind(), format!("cannot read {}: {cause}", self.name)))
    }
}

impl std::fmt::Debug for DroppedFile {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("DroppedFile").field("name", &self.name).field("path", &self.path()).finish_non_exhaustive()
    }
}
