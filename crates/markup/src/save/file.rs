//! Replacing a file in one step.

use std::io::{Error, ErrorKind, Result, Write};
use std::path::{Path, PathBuf};

/// As many as Linux follows before it calls them a loop.
const MAX_LINKS: usize = 40;

pub(super) fn replace(path: &Path, bytes: &[u8]) -> Result<()> {
    let old = path.metadata().ok();
    // A device or a pipe, such as standard output, has nothing to keep whole and must not be renamed over.
    if old.as_ref().is_some_and(|old| !old.is_file()) {
        return std::fs::write(path, bytes);
    }
    if old.as_ref().is_some_and(|old| old.permissions().readonly()) {
        return Err(Error::new(ErrorKind::PermissionDenied, "the file is read-only"));
    }
    let target = link_target(path)?;
    let folder = crate::files::folder_of(&target);
    // Made as any new file is, where a temporary one would be private to its owner.
    let mut new =
        tempfile::Builder::new().prefix(".saving-").make_in(folder, |path| std::fs::File::create_new(path))?;
    if let Some(old) = old {
        new.as_file().set_permissions(old.permissions())?;
    }
    new.write_all(bytes)?;
    new.as_file().sync_all()?;
    new.persist(&target).map(drop).map_err(|error| error.error)
}

/// The file that `path` leads to, which need not exist yet.
fn link_target(path: &Path) -> Result<PathBuf> {
    let mut path = path.to_owned();
    for _ in 0..MAX_LINKS {
        let Ok(target) = path.read_link() else { return Ok(path) };
        path = path.with_file_name("").join(target);
    }
    Err(Error::other("its symbolic links form a loop"))
}
