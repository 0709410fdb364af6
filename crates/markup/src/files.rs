//! The files and pictures that a document refers to, and which of them it may read.

use std::fmt::Display;
use std::fs::File;
use std::path::{Path, PathBuf};

use data_url::DataUrl;
use percent_encoding::percent_decode_str;
use silverpoint_scene::{Bitmap, BitmapError};

use crate::encoding::{read_within, source_of};
use crate::error::{Result, quoted};
use crate::limits::{Allowance, Budget, Exceeded};
use crate::source::{Place, Source};

/// Why a file is not used.
pub(crate) enum Refusal {
    Limit(Exceeded),
    Unusable(String),
}

impl Refusal {
    pub(crate) fn unusable(cause: impl Display) -> Self {
        Self::Unusable(cause.to_string())
    }

    /// A limit stops the load, and anything else leaves out the file with a warning.
    pub(crate) fn report(self, reference: &str, place: Place<'_>) -> Result<()> {
        match self {
            Self::Limit(limit) => return Err(place.past(limit)),
            Self::Unusable(cause) => place.warn(format!("{} is left out: {cause}", quoted(reference))),
        }
        Ok(())
    }
}

impl From<Exceeded> for Refusal {
    fn from(limit: Exceeded) -> Self {
        Self::Limit(limit)
    }
}

pub(crate) fn folder_of(file: &Path) -> &Path {
    file.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

pub(crate) fn read_file(path: &Path, allowed: &Allowance) -> Result<Vec<u8>, Refusal> {
    let file = File::open(path).map_err(Refusal::unusable)?;
    if file.metadata().is_ok_and(|metadata| metadata.len() > allowed.left()) {
        return Err(allowed.exceeded().into());
    }
    read_within(file, allowed)
}

pub(crate) fn read_source(path: &Path, budget: &Budget) -> Result<Source, Refusal> {
    let (name, folder) = (path.display().to_string(), folder_of(path).to_owned());
    source_of(&read_file(path, &budget.file_bytes)?, Some(name), Some(folder), &budget.file_bytes)
}

pub(crate) fn decode_picture(file: &[u8], budget: &Budget) -> Result<Bitmap, Refusal> {
    match Bitmap::decode_within(file, budget.picture_pixels.left()) {
        Ok(bitmap) => Ok(budget.picture_pixels.spend(bitmap.rgba().len() / 4).map(|()| bitmap)?),
        Err(BitmapError::TooLarge { .. }) => Err(budget.picture_pixels.exceeded().into()),
        Err(error) => Err(Refusal::unusable(error)),
    }
}

/// The bytes in a `data:` address; `None` for any other.
pub(crate) fn embedded(reference: &str) -> Option<Result<Vec<u8>, Refusal>> {
    let decoded = DataUrl::process(reference).ok()?.decode_to_vec();
    Some(decoded.map(|(bytes, _)| bytes).map_err(Refusal::unusable))
}

fn strip_prefix_any_case<'a>(text: &'a str, prefix: &str) -> Option<&'a str> {
    text.split_at_checked(prefix.len()).filter(|(head, _)| head.eq_ignore_ascii_case(prefix)).map(|(_, rest)| rest)
}

/// The folders that a document may read from, the document's own first.
pub(crate) struct Folders(Vec<PathBuf>);

impl Folders {
    pub(crate) fn new<'a>(folders: impl IntoIterator<Item = &'a PathBuf>) -> Self {
        Self(folders.into_iter().filter_map(|folder| folder.canonicalize().ok()).collect())
    }

    /// The file that `reference` stands for in a document that lies in `base`.
    pub(crate) fn locate(&self, reference: &str, base: Option<&Path>) -> Result<PathBuf, Refusal> {
        let written = reference.trim().replace('\\', "/");
        let schemes = ["pack://application:,,,", "pack://siteoforigin:,,,", "ms-appx://", "file://"];
        let path = schemes.iter().find_map(|scheme| strip_prefix_any_case(&written, scheme)).unwrap_or(&written);
        if path.contains("://") || path.starts_with("//") {
            return Err(Refusal::unusable("loading never uses the network"));
        }
        let path = path.find(";component/").map_or(path, |start| &path[start + ";component".len()..]);
        let decoded = percent_decode_str(path).decode_utf8_lossy().into_owned();
        // An application's paths start from its own top folder, which is one of these if it can be read at all.
        let starts = base.filter(|_| !path.starts_with('/')).into_iter().chain(self.0.iter().map(PathBuf::as_path));
        let relative = starts.flat_map(|start| [path, &decoded].map(|path| self.follow(start, path)));
        let absolute = Some(PathBuf::from(&decoded)).filter(|path| path.has_root() && !decoded.starts_with("//"));
        let mut found = relative.chain([absolute]).flatten().filter_map(|path| path.canonicalize().ok());
        found.find(|path| self.allows(path) && path.is_file()).ok_or_else(|| {
            Refusal::unusable("there is no such file in the document's folder, or in one that the loader allows")
        })
    }

    fn allows(&self, canonical: &Path) -> bool {
        self.0.iter().any(|folder| canonical.starts_with(folder))
    }

    /// `path` from `start`, in any letter case, as on the systems that most XAML comes from.
    fn follow(&self, start: &Path, path: &str) -> Option<PathBuf> {
        path.split('/').filter(|step| !step.is_empty()).try_fold(start.to_owned(), |folder, step| {
            let exact = folder.join(step);
            if exact.exists() {
                return Some(exact);
            }
            let entries = folder.canonicalize().ok().filter(|folder| self.allows(folder))?.read_dir().ok()?;
            entries
                .flatten()
                .filter(|entry| entry.file_name().eq_ignore_ascii_case(step))
                .map(|entry| entry.path())
                .min()
        })
    }
}
