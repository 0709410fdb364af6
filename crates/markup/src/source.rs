//! The text of one file, and the places in it that messages point to.

use std::cell::RefCell;
use std::collections::BTreeSet;
use std::fmt::Display;
use std::path::PathBuf;

use crate::error::{LoadError, LoadErrorKind, Location, Warning};
use crate::limits::Exceeded;

/// A decoded file, and the warnings about it so far.
pub(crate) struct Source {
    /// `None` for a lone value, whose messages need no place.
    name: Option<String>,
    pub(crate) text: String,
    /// What its relative references start from.
    pub(crate) folder: Option<PathBuf>,
    /// A set, since a style is read again at each use.
    warnings: RefCell<BTreeSet<(usize, String)>>,
}

impl Source {
    pub(crate) fn new(name: Option<String>, text: String, folder: Option<PathBuf>) -> Self {
        Self { name, text, folder, warnings: RefCell::default() }
    }

    pub(crate) fn at(&self, offset: usize) -> Place<'_> {
        Place { source: self, offset }
    }

    /// The place of `part`, which is a slice of the text.
    pub(crate) fn place_of(&self, part: &str) -> Place<'_> {
        self.at(part.as_ptr().addr().saturating_sub(self.text.as_ptr().addr()))
    }

    /// The warnings in the order of the text.
    pub(crate) fn take_warnings(&self) -> impl Iterator<Item = Warning> {
        let mut cursor = Cursor::new(self);
        self.warnings.take().into_iter().map(move |(offset, cause)| Warning { location: cursor.advance(offset), cause })
    }
}

/// An offset in a source. Its line and column are counted only for a message.
#[derive(Clone, Copy)]
pub(crate) struct Place<'a> {
    pub(crate) source: &'a Source,
    pub(crate) offset: usize,
}

impl Place<'_> {
    pub(crate) fn error(self, kind: LoadErrorKind, cause: impl Display) -> LoadError {
        let location = self.source.name.as_ref().map(|_| self.location());
        LoadError::new(kind, location, cause)
    }

    pub(crate) fn location(self) -> Location {
        Cursor::new(self.source).advance(self.offset)
    }

    pub(crate) fn invalid(self, cause: impl Display) -> LoadError {
        self.error(LoadErrorKind::Invalid, cause)
    }

    pub(crate) fn malformed(self, cause: impl Display) -> LoadError {
        self.error(LoadErrorKind::Syntax, cause)
    }

    pub(crate) fn past(self, limit: Exceeded) -> LoadError {
        self.error(LoadErrorKind::Limit, limit)
    }

    pub(crate) fn warn(self, cause: impl Display) {
        self.source.warnings.borrow_mut().insert((self.offset, cause.to_string()));
    }
}

/// Counts lines and columns forwards, so that any number of warnings costs one pass.
struct Cursor<'a> {
    text: &'a [u8],
    offset: usize,
    location: Location,
}

impl<'a> Cursor<'a> {
    fn new(source: &'a Source) -> Self {
        let location = Location { file: source.name.clone().unwrap_or_default(), line: 1, column: 1 };
        Self { text: source.text.as_bytes(), offset: 0, location }
    }

    fn advance(&mut self, offset: usize) -> Location {
        while self.offset < offset.min(self.text.len()) {
            let byte = self.text[self.offset];
            self.offset += 1;
            if byte == b'\n' || (byte == b'\r' && self.text.get(self.offset) != Some(&b'\n')) {
                (self.location.line, self.location.column) = (self.location.line + 1, 1);
            } else if byte & 0xC0 != 0x80 {
                self.location.column += 1;
            }
        }
        self.location.clone()
    }
}
