//! The one way in which files are written.

use std::fs::File;
use std::io::{Error, ErrorKind, Read, Result, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use tempfile::NamedTempFile;

/// As many as Linux follows before it calls them a loop.
const MAX_LINKS: usize = 40;

/// Gives the file at `path`, or that its symbolic links lead to, this content. It keeps its owner, group and
/// permissions.
///
/// # Errors
/// If the user may not write the file, or writing fails. The old file is then as it was.
pub fn replace_file(path: &Path, bytes: &[u8]) -> Result<()> {
    let old = match path.metadata() {
        // A device or a pipe, such as standard output, has nothing to keep whole and must not be renamed over.
        Ok(old) if !old.is_file() => return std::fs::write(path, bytes),
        Ok(old) if old.permissions().readonly() => {
            return Err(Error::new(ErrorKind::PermissionDenied, "the file is read-only"));
        }
        // A rename asks only for the folder's permissions.
        Ok(_) => Some(File::options().write(true).open(path)?),
        Err(error) if error.kind() == ErrorKind::NotFound => None,
        Err(error) => return Err(error),
    };
    let target = link_target(path)?;
    let folder = target.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
    let mut new = match old {
        // Made as any new file is, where a temporary one would be private to its owner.
        None => temporary(".saving-").make_in(folder, |path| File::create_new(path))?,
        Some(old) => match successor(&old, folder) {
            Ok(new) => new,
            Err(_) => return overwrite(path, folder, bytes),
        },
    };
    fill(&mut new, bytes)?;
    match new.persist(&target).map_err(|refusal| refusal.error) {
        // The file is mounted by itself, as into a container.
        Err(error) if error.kind() == ErrorKind::ResourceBusy => overwrite(path, folder, bytes),
        renamed => renamed.map(drop),
    }
}

fn temporary(prefix: &str) -> tempfile::Builder<'_, 'static> {
    let mut builder = tempfile::Builder::new();
    builder.prefix(prefix);
    builder
}

fn fill(file: &mut NamedTempFile, bytes: &[u8]) -> Result<()> {
    file.as_file_mut().write_all(bytes)?;
    file.as_file().sync_all()
}

/// An empty file that can take the place of `old`. There is none if the user may not give one to the owner of `old`,
/// or may not add to the folder.
fn successor(old: &File, folder: &Path) -> Result<NamedTempFile> {
    let (new, metadata) = (temporary(".saving-").tempfile_in(folder)?, old.metadata()?);
    #[cfg(unix)]
    {
        use std::os::unix::fs::{MetadataExt, fchown};

        use xattr::FileExt;
        if metadata.nlink() != 1 {
            return Err(Error::other("its other names would keep the old content"));
        }
        fchown(&new, Some(metadata.uid()), Some(metadata.gid()))?;
        // Access lists are among these. A file system that has none gives an error.
        for name in old.list_xattr().unwrap_or_default() {
            if let Some(value) = old.get_xattr(&name)? {
                new.as_file().set_xattr(&name, &value)?;
            }
        }
    }
    new.as_file().set_permissions(metadata.permissions())?;
    Ok(new)
}

/// Writes into the old file itself. A copy of it lies on the disk meanwhile, in case the program is stopped.
fn overwrite(path: &Path, folder: &Path, bytes: &[u8]) -> Result<()> {
    let (mut file, mut old) = (File::options().read(true).write(true).open(path)?, Vec::new());
    file.read_to_end(&mut old)?;
    let spare = temporary("before-saving-");
    let mut copy = spare.tempfile_in(folder).or_else(|_| spare.tempfile())?;
    fill(&mut copy, &old)?;

    // What needs more room goes first, so that a full disk is found before an old byte has changed.
    let (head, tail) = bytes.split_at(bytes.len().min(old.len()));
    let written = write_at(&mut file, old.len(), tail)
        .and_then(|()| write_at(&mut file, 0, head))
        .and_then(|()| cut(&file, bytes.len()));
    let Err(error) = written else { return Ok(()) };
    match cut(&file, old.len()).and_then(|()| write_at(&mut file, 0, &old)) {
        Ok(()) => Err(error),
        Err(_) => {
            let (_, kept) = copy.keep()?;
            Err(Error::new(error.kind(), format!("{error}; what the file held is in {}", kept.display())))
        }
    }
}

fn write_at(file: &mut File, offset: usize, bytes: &[u8]) -> Result<()> {
    file.seek(SeekFrom::Start(offset as u64))?;
    file.write_all(bytes)?;
    file.sync_all()
}

fn cut(file: &File, length: usize) -> Result<()> {
    file.set_len(length as u64)?;
    file.sync_all()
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
