//! What counts as inside.

/// Which points count as inside figures that cross or nest.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum FillRule {
    /// Those from which a ray crosses the figures an odd number of times.
    #[default]
    EvenOdd,
    /// Those around which the figures wind, on balance, at all.
    Nonzero,
}

impl FillRule {
    #[inline]
    pub(crate) fn fills(self, winding: i32) -> bool {
        match self {
            Self::EvenOdd => winding & 1 != 0,
            Self::Nonzero => winding != 0,
        }
    }
}
