//! The sizes past which an answer is approximate.

use std::fmt;

/// Beyond this many host units from the origin, `f64` cannot keep a result to 0.01.
pub(crate) const MOST_HOST_UNITS: f64 = 1e12;

/// The pen turns in steps no finer than this, which is exact up to [`WIDEST_PEN`].
pub(crate) const FINEST_TURN: f64 = 1e-6;
pub(crate) const WIDEST_PEN: f64 = 1e10;

/// The shortest mean step from dash to dash, as a share of the pen's thickness and of the line's length.
pub(crate) const FINEST_DASHES: [f64; 2] = [1e-4, 1e-13];

/// How often the edges of a fill may cross, besides [`CROSSINGS_PER_EDGE`]. Each crossing is two more edges to draw.
pub(crate) const MOST_CROSSINGS: usize = 5_000_000;
pub(crate) const CROSSINGS_PER_EDGE: usize = 6;

/// How deep combinations, groups and strokes may lie in each other, where a chain of combinations counts once, and how
/// many there may be in all.
pub(crate) const MOST_NESTING: u32 = 32;
pub(crate) const MOST_STEPS: u32 = 1 << 20;

/// How many pens may follow the edges of each other's strokes. Each multiplies the edges of the one before.
pub(crate) const MOST_PENS: u32 = 4;

/// About how many edges the curves of a whole boundary may be cut into, besides [`EDGES_PER_SEGMENT`].
pub(crate) const MOST_BOUNDARY_EDGES: f64 = 1e7;
pub(crate) const EDGES_PER_SEGMENT: f64 = 64.0;

/// A limit on exactness that a geometry is past, as [`Geometry::exceeded_limit`](crate::Geometry::exceeded_limit)
/// tells. The [crate's documentation](crate#limits) has them in a table.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Limit {
    /// Its coordinates are too large, or its dashes too fine, for `f64`.
    Precision,
    /// Its fill crosses itself so often that it is rounded to a grid.
    Crossings,
    /// It is made of combinations so deep in each other that some of its curves have become polygons, or of
    /// strokes so deep in each other that the outer pens are left out.
    Nesting,
    /// Its whole boundary is too long to list, so its [area](crate::Geometry::area) and
    /// [figures](crate::Geometry::figures) are approximate. It is still drawn and hit exactly.
    Boundary,
}

impl fmt::Display for Limit {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(match self {
            Self::Precision => {
                "it reaches beyond 10^12 units, its pen is over 10^10 wide, or its dashes are too fine to place"
            }
            Self::Crossings => "its edges cross more than 5 million times, so it is rounded to a grid",
            Self::Nesting => {
                "its combinations lie more than 32 deep or are over a million, or its strokes lie more than 4 deep"
            }
            Self::Boundary => "its boundary has over 10 million edges, 4 million dashes or 5 million crossings",
        })
    }
}
