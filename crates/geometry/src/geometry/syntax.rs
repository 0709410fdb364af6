//! Geometries to and from path data.

use std::fmt::{self, Display, Formatter};
use std::str::FromStr;

use super::Geometry;
use crate::path::display::write_path;
use crate::path::parse::{PathError, parse_path};

impl Geometry {
    /// Reads path data: an optional `F0` (even-odd) or `F1` (nonzero), then the commands `M L H V C S Q T A Z`,
    /// relative in lower case. An empty text is the empty geometry.
    ///
    /// # Errors
    ///
    /// If the data is malformed, or has a number that is not finite.
    ///
    /// ```
    /// use silverpoint_geometry::Geometry;
    ///
    /// assert_eq!(Geometry::parse("M0,0 h10 v10 h-10 z")?.area(), 100.0);
    /// assert_eq!(Geometry::parse("M0,0 L10").unwrap_err().offset(), 8);
    /// # Ok::<(), silverpoint_geometry::PathError>(())
    /// ```
    pub fn parse(text: &str) -> Result<Self, PathError> {
        Self::parse_within(text, usize::MAX)
    }

    /// Like [`parse`](Self::parse), but stops with an error after `max_segments`.
    #[doc(hidden)]
    pub fn parse_within(text: &str, max_segments: usize) -> Result<Self, PathError> {
        Ok(parse_path(text, max_segments)?.build())
    }
}

impl FromStr for Geometry {
    type Err = PathError;

    fn from_str(text: &str) -> Result<Self, PathError> {
        Self::parse(text)
    }
}

/// Writes the [figures](Geometry::figures) as path data that parses back to the same numbers.
///
/// The syntax cannot say that a figure is not filled.
impl Display for Geometry {
    fn fmt(&self, out: &mut Formatter<'_>) -> fmt::Result {
        write_path(out, self.figures(), self.fill_rule())
    }
}
