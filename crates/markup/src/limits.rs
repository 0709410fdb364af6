//! How large a document may be.

use std::cell::Cell;
use std::fmt;

use silverpoint_scene::{Bitmap, MAX_DEPTH};

/// Offsets in a file are kept in 32 bits.
pub(crate) const MAX_FILE_BYTES: u64 = u32::MAX as u64;
/// What a saved file may have beyond the default limits. Anybody can forge one, so it pays for that with its own size.
pub(crate) const SAVED_PIXELS_PER_BYTE: u64 = 16;
pub(crate) const SAVED_SEGMENTS_PER_BYTE: u64 = 1;
const SAVED_BYTES_PER_ELEMENT: u64 = "<Path/>".len() as u64;

/// How large a document may be. Past a limit, loading stops with an error that names it.
///
/// Limits that you [set](crate::Loader::limits) hold for every file. Until then, a file that was [saved](crate::save)
/// may pass the defaults in proportion to its own size, so that whatever saves, loads.
///
/// ```
/// # use silverpoint_markup::{Limits, Loader};
/// let mut limits = Limits::default();
/// limits.elements = 2;
/// let error = Loader::new().limits(limits).parse("<Canvas><Path/><Path/></Canvas>").unwrap_err();
/// assert_eq!(error.to_string(), "<text>:1:16: past the element count limit of 2 (Limits::elements)");
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Limits {
    /// The bytes in the document and the files that it refers to, once unpacked. Default 512 MiB; 4 GiB at most.
    pub file_bytes: u64,
    /// The levels of elements inside each other. The default, [`MAX_DEPTH`], is also the most.
    pub nesting: u64,
    /// The elements, counting each use of a resource. Default 4 million.
    pub elements: u64,
    /// The bytes of markup that are read again for uses of resources and styles. Default 256 MiB.
    pub resource_bytes: u64,
    /// The bytes that XML entities expand to. Default 32 MiB.
    pub entity_bytes: u64,
    /// The segments in all geometries, where a shared one counts once. Default 20 million.
    pub path_segments: u64,
    /// The dashes in one stroke. Default 10 million.
    pub dashes: u64,
    /// The pixels in all pictures, where a shared one counts once. Default 16,384 squared.
    pub picture_pixels: u64,
}

impl Default for Limits {
    fn default() -> Self {
        Self {
            file_bytes: 512 << 20,
            nesting: MAX_DEPTH as u64,
            elements: 4_000_000,
            resource_bytes: 256 << 20,
            entity_bytes: 32 << 20,
            path_segments: 20_000_000,
            dashes: 10_000_000,
            picture_pixels: Bitmap::DEFAULT_PIXEL_LIMIT,
        }
    }
}

impl Limits {
    /// The defaults, and what a saved file of this size adds to them.
    pub(crate) fn for_saved_file(bytes: u64) -> Self {
        let usual = Self::default();
        Self {
            file_bytes: usual.file_bytes + bytes,
            elements: usual.elements + bytes / SAVED_BYTES_PER_ELEMENT,
            path_segments: usual.path_segments + bytes * SAVED_SEGMENTS_PER_BYTE,
            picture_pixels: usual.picture_pixels + bytes * SAVED_PIXELS_PER_BYTE,
            dashes: u64::MAX,
            ..usual
        }
    }
}

/// A limit that was passed.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Exceeded {
    what: &'static str,
    field: &'static str,
    most: u64,
}

impl fmt::Display for Exceeded {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "past the {} limit of {} (Limits::{})", self.what, self.most, self.field)
    }
}

/// One limit, and how much of it a load has used.
pub(crate) struct Allowance {
    limit: Exceeded,
    left: Cell<u64>,
}

impl Allowance {
    fn new(what: &'static str, field: &'static str, most: u64) -> Self {
        Self { limit: Exceeded { what, field, most }, left: Cell::new(most) }
    }

    pub(crate) fn left(&self) -> u64 {
        self.left.get()
    }

    pub(crate) fn exceeded(&self) -> Exceeded {
        self.limit
    }

    /// Whether `amount` alone is within the limit.
    pub(crate) fn check(&self, amount: usize) -> Result<(), Exceeded> {
        if amount as u64 > self.limit.most { Err(self.limit) } else { Ok(()) }
    }

    pub(crate) fn spend(&self, amount: usize) -> Result<(), Exceeded> {
        self.left.set(self.left().checked_sub(amount as u64).ok_or(self.limit)?);
        Ok(())
    }

    pub(crate) fn grant(&self, amount: usize) {
        self.left.set(self.left().saturating_add(amount as u64));
    }
}

/// The [`Limits`] of one load.
pub(crate) struct Budget {
    pub(crate) file_bytes: Allowance,
    pub(crate) nesting: Allowance,
    pub(crate) elements: Allowance,
    pub(crate) resource_bytes: Allowance,
    pub(crate) entity_bytes: Allowance,
    pub(crate) path_segments: Allowance,
    pub(crate) dashes: Allowance,
    pub(crate) picture_pixels: Allowance,
}

impl Budget {
    pub(crate) fn new(limits: Limits) -> Self {
        Self {
            file_bytes: Allowance::new("file size", "file_bytes", limits.file_bytes.min(MAX_FILE_BYTES)),
            nesting: Allowance::new("nesting depth", "nesting", limits.nesting.min(MAX_DEPTH as u64)),
            elements: Allowance::new("element count", "elements", limits.elements),
            resource_bytes: Allowance::new("resource expansion", "resource_bytes", limits.resource_bytes),
            entity_bytes: Allowance::new("entity expansion", "entity_bytes", limits.entity_bytes),
            path_segments: Allowance::new("path segments", "path_segments", limits.path_segments),
            dashes: Allowance::new("dashes", "dashes", limits.dashes),
            picture_pixels: Allowance::new("picture size", "picture_pixels", limits.picture_pixels),
        }
    }
}
