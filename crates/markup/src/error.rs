//! What went wrong in a document, and where.

use std::fmt;

pub(crate) type Result<T, E = LoadError> = std::result::Result<T, E>;

/// A place in a file. It displays as `FILE:LINE:COLUMN`.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Location {
    /// The file's name as it was given; `<text>` for a document that came from a string.
    pub file: String,
    /// The line, from 1.
    pub line: usize,
    /// The character in the line, from 1.
    pub column: usize,
}

impl fmt::Display for Location {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:{}:{}", self.file, self.line, self.column)
    }
}

/// Something in a document that was left out or approximated. It displays as `FILE:LINE:COLUMN: cause`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Warning {
    pub(crate) location: Location,
    pub(crate) cause: String,
}

impl Warning {
    /// Where it is.
    pub fn location(&self) -> &Location {
        &self.location
    }

    /// What was left out, and why.
    pub fn cause(&self) -> &str {
        &self.cause
    }
}

impl fmt::Display for Warning {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}: {}", self.location, self.cause)
    }
}

/// The class of a [`LoadError`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum LoadErrorKind {
    /// The file could not be read.
    File,
    /// It is not well-formed XML.
    Syntax,
    /// A value, name or element cannot be used.
    Invalid,
    /// It goes past one of the [`Limits`](crate::Limits).
    Limit,
    /// It was saved in a newer format than this version reads.
    NewerFormat,
    /// It has a [`Warning`], and the loader is [strict](crate::Loader::strict).
    Strict,
}

/// Why a document or a value was refused. It displays as `FILE:LINE:COLUMN: cause` where it has a place.
#[derive(Clone, Debug, PartialEq, Eq)]
#[doc(alias = "XamlParseException")]
pub struct LoadError(Box<(LoadErrorKind, Option<Location>, String)>);

impl LoadError {
    pub(crate) fn new(kind: LoadErrorKind, location: Option<Location>, cause: impl fmt::Display) -> Self {
        Self(Box::new((kind, location, cause.to_string())))
    }

    /// Its class.
    pub fn kind(&self) -> LoadErrorKind {
        self.0.0
    }

    /// Where it is; `None` if the file could not be read, or the value came from no file.
    pub fn location(&self) -> Option<&Location> {
        self.0.1.as_ref()
    }

    /// What is wrong.
    pub fn cause(&self) -> &str {
        &self.0.2
    }
}

impl fmt::Display for LoadError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.location() {
            Some(location) => write!(f, "{location}: {}", self.cause()),
            None => f.write_str(self.cause()),
        }
    }
}

impl std::error::Error for LoadError {}

/// Text from a file as a message shows it: in quotes, on one line, and cut short if it is long.
pub(crate) fn quoted(text: &str) -> String {
    const MOST_SHOWN: usize = 80;
    let mut shown = String::from('"');
    let mut characters = text.chars();
    for character in characters.by_ref().take(MOST_SHOWN) {
        if character.is_control() { shown.extend(character.escape_default()) } else { shown.push(character) }
    }
    shown + if characters.next().is_some() { "…\"" } else { "\"" }
}
