//! Pictures made of pixels.

use std::fmt;
use std::sync::{Arc, Mutex, PoisonError, Weak};

use glam::{DVec2, UVec2};
use rustc_hash::FxHashMap;
use silverpoint_geometry::{Geometry, backend};

use super::{Color, unique_number};

/// An immutable picture: rows of sRGB pixels with straight alpha, top row first. Clones share the pixels.
///
/// ```
/// # use silverpoint_scene::{Bitmap, Color};
/// let flag = Bitmap::from_rgba(2, 1, vec![255, 0, 0, 255, 0, 0, 255, 255])?;
/// assert_eq!(flag.pixel(1, 0), Some(Color::BLUE));
/// # Ok::<(), silverpoint_scene::BitmapError>(())
/// ```
#[derive(Clone)]
#[doc(alias = "BitmapImage", alias = "WriteableBitmap")]
pub struct Bitmap(Arc<Pixels>);

struct Pixels {
    id: u64,
    size: UVec2,
    rgba: Vec<u8>,
    /// The file that it was decoded from, so that saving a scene need not encode it again.
    file: Option<SourceFile>,
    traced: Mutex<FxHashMap<(UVec2, UVec2, u8), Geometry>>,
}

pub(crate) struct SourceFile {
    pub(crate) bytes: Vec<u8>,
    /// It is a PNG or a JPEG that needs no turning and no change of colours.
    pub(crate) is_portable: bool,
}

/// Outlines kept for one bitmap: more than the frames of a large sprite sheet.
const MAX_TRACED: usize = 4096;

/// Why a picture could not be made, read or written.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum BitmapError {
    /// The bytes do not fill the size, or the size is empty.
    #[error("a picture of {width} × {height} needs at least one pixel and four bytes for each, and {bytes} were given")]
    #[non_exhaustive]
    WrongLength {
        /// The width asked for.
        width: u32,
        /// The height asked for.
        height: u32,
        /// The number of bytes given.
        bytes: usize,
    },
    /// The file claims more pixels than allowed.
    #[error("the picture is {width} × {height}, past the picture size limit of {limit} pixels")]
    #[non_exhaustive]
    TooLarge {
        /// The width claimed.
        width: u32,
        /// The height claimed.
        height: u32,
        /// The most pixels allowed.
        limit: u64,
    },
    /// The data is damaged, or is of another format.
    #[error("not a usable PNG, JPEG, GIF or WebP picture: {0}")]
    Format(String),
    /// The file could not be read or written.
    #[error("{}: {cause}", path.display())]
    #[non_exhaustive]
    File {
        /// The file.
        path: std::path::PathBuf,
        /// What the system said.
        cause: std::io::Error,
    },
}

impl Bitmap {
    /// Takes `width` × `height` pixels of four bytes each: red, green, blue, alpha.
    ///
    /// # Errors
    /// If there are no pixels, or `rgba` has another length.
    pub fn from_rgba(width: u32, height: u32, rgba: Vec<u8>) -> Result<Self, BitmapError> {
        Self::new(width, height, rgba, None)
    }

    pub(crate) fn new(width: u32, height: u32, rgba: Vec<u8>, file: Option<SourceFile>) -> Result<Self, BitmapError> {
        if rgba.is_empty() || u128::from(width) * u128::from(height) * 4 != rgba.len() as u128 {
            return Err(BitmapError::WrongLength { width, height, bytes: rgba.len() });
        }
        let (id, size) = (unique_number(), UVec2::new(width, height));
        Ok(Self(Arc::new(Pixels { id, size, rgba, file, traced: Mutex::default() })))
    }

    /// The width in pixels.
    pub fn width(&self) -> u32 {
        self.0.size.x
    }

    /// The height in pixels.
    pub fn height(&self) -> u32 {
        self.0.size.y
    }

    pub(crate) fn size(&self) -> DVec2 {
        self.0.size.as_dvec2()
    }

    /// Every pixel, four bytes each.
    pub fn rgba(&self) -> &[u8] {
        &self.0.rgba
    }

    /// One pixel; `None` outside the picture.
    pub fn pixel(&self, x: u32, y: u32) -> Option<Color> {
        let index = (x < self.width()).then(|| y as usize * self.width() as usize + x as usize)?;
        let &[r, g, b, a] = self.rgba().as_chunks().0.get(index)?;
        Some(Color { r, g, b, a })
    }

    /// The outline of the pixels from `min` up to `max` whose alpha is at least `threshold`, with `min` at the origin.
    pub(crate) fn opaque_outline(&self, min: UVec2, max: UVec2, threshold: u8) -> Geometry {
        let mut traced = self.0.traced.lock().unwrap_or_else(PoisonError::into_inner);
        if traced.len() >= MAX_TRACED {
            traced.clear();
        }
        let is_opaque = |x, y| self.pixel(min.x + x, min.y + y).is_some_and(|pixel| pixel.a >= threshold);
        let size = max.saturating_sub(min);
        traced.entry((min, max, threshold)).or_insert_with(|| backend::trace(size.x, size.y, is_opaque)).clone()
    }

    /// A number that no other bitmap has, for caches.
    #[doc(hidden)]
    pub fn id(&self) -> u64 {
        self.0.id
    }

    /// A handle that does not keep the pixels, for caches.
    #[doc(hidden)]
    pub fn downgrade(&self) -> WeakBitmap {
        WeakBitmap(Arc::downgrade(&self.0))
    }

    /// The file that it was decoded from.
    #[doc(hidden)]
    pub fn file(&self) -> Option<&[u8]> {
        self.0.file.as_ref().map(|file| &*file.bytes)
    }

    /// That file, if every viewer shows it as these pixels.
    #[doc(hidden)]
    pub fn portable_file(&self) -> Option<&[u8]> {
        self.0.file.as_ref().filter(|file| file.is_portable).map(|file| &*file.bytes)
    }
}

/// Tells whether a bitmap is still in use.
#[derive(Clone, Debug)]
pub struct WeakBitmap(Weak<Pixels>);

impl WeakBitmap {
    /// Whether anybody holds the bitmap.
    pub fn is_alive(&self) -> bool {
        self.0.strong_count() > 0
    }
}

impl PartialEq for Bitmap {
    fn eq(&self, other: &Self) -> bool {
        self.0.id == other.0.id || (self.0.size == other.0.size && self.0.rgba == other.0.rgba)
    }
}

impl fmt::Debug for Bitmap {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Bitmap({} × {})", self.width(), self.height())
    }
}
