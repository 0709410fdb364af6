//! Sets of layers, for queries to choose by.

use std::ops::{BitAnd, BitAndAssign, BitOr, BitOrAssign, Not};

/// A set of 32 layers, for queries to choose by. An element that sets none is on its parent's.
///
/// ```
/// # use silverpoint_scene::{Element, Layers};
/// const BULLETS: Layers = Layers::layer(1);
/// const ROCKS: Layers = Layers::layer(2);
/// let bullet = Element::ellipse(4.0, 4.0).layers(BULLETS); // collides, and takes no clicks
/// let rock = Element::ellipse(40.0, 40.0).layers(ROCKS | Layers::POINTER); // does both
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Layers(u32);

impl Layers {
    /// No layer, and the default.
    pub const NONE: Self = Self(0);
    /// Layer 0, which pointer events look at and which the root is on unless it sets others.
    pub const POINTER: Self = Self(1);
    /// Every layer.
    pub const ALL: Self = Self(u32::MAX);

    /// Only layer `index`. Number your own from 1, as 0 is [`POINTER`](Self::POINTER); past 31 there is none.
    pub const fn layer(index: u32) -> Self {
        Self(1u32.unbounded_shl(index))
    }

    /// The set that has layer `n` where bit `n` is set.
    pub const fn from_bits(bits: u32) -> Self {
        Self(bits)
    }

    /// One bit for each layer, from the lowest.
    pub const fn bits(self) -> u32 {
        self.0
    }

    /// The layers of both, as `|` gives them, for a constant.
    #[must_use]
    pub const fn union(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    /// Whether the two have a layer in common.
    pub const fn intersects(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }
}

impl BitOr for Layers {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        self.union(other)
    }
}

impl BitOrAssign for Layers {
    fn bitor_assign(&mut self, other: Self) {
        *self = *self | other;
    }
}

impl BitAnd for Layers {
    type Output = Self;

    fn bitand(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }
}

impl BitAndAssign for Layers {
    fn bitand_assign(&mut self, other: Self) {
        *self = *self & other;
    }
}

impl Not for Layers {
    type Output = Self;

    fn not(self) -> Self {
        Self(!self.0)
    }
}
