//! What a change invalidates.

use std::ops::BitOr;

/// What about an element has changed.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Dirty(u16);

impl Dirty {
    /// Nothing.
    pub const NONE: Self = Self(0);
    /// Its local-to-parent transform.
    pub const PLACE: Self = Self(1);
    /// The geometry of its own areas, its text or its cut. Brushes and their boxes may have changed with them.
    pub const SHAPE: Self = Self(1 << 1);
    /// Its brushes, opacity, mask or effect.
    pub const PAINT: Self = Self(1 << 2);
    /// Its clip or its cut.
    pub const CLIP: Self = Self(1 << 3);
    /// Its key among its siblings.
    pub const ORDER: Self = Self(1 << 4);
    /// Whether it is visible, hit-testable or enabled, or its layers.
    pub const FLAGS: Self = Self(1 << 5);
    /// Its parent, and with that its place and order. Its descendants are not listed.
    pub const PARENT: Self = Self(1 << 6);
    /// It came into the scene, so everything about it is new. Each descendant is listed too.
    pub const ADDED: Self = Self(1 << 7);
    /// It left the scene. Each descendant is listed too. If it is also `ADDED`, it may be back through undo.
    pub const REMOVED: Self = Self(1 << 8);
    /// What is neither drawn nor hit: its attributes, its other properties, how far it is or can be scrolled, or
    /// if it has a style, which children it has.
    pub const STATE: Self = Self(1 << 9);

    const FOR_READERS: u16 = (1 << 10) - 1;
    pub(crate) const LAYOUT: Self = Self(1 << 13);
    pub(crate) const RESHAPE: Self = Self(1 << 10);
    /// The linear part of its transform, which the pens in host units below it depend on.
    pub(crate) const LINEAR: Self = Self(1 << 11);
    pub(crate) const NAMES: Self = Self(1 << 12);
    /// Where it puts its children, and nothing of its own size.
    pub(crate) const ARRANGE: Self = Self(1 << 14);
    /// The actual size moves the pivot and the cut as well as the shape.
    pub(crate) const BOX: Self = Self(Self::PLACE.0 | Self::SHAPE.0 | Self::CLIP.0);
    pub(crate) const SIZE: Self = Self(Self::BOX.0 | Self::LAYOUT.0);
    pub(crate) const TEXT: Self = Self(Self::SIZE.0 | Self::RESHAPE.0);

    /// Whether any of `flags` is among these.
    #[inline]
    pub fn any(self, flags: Self) -> bool {
        self.0 & flags.0 != 0
    }

    #[inline]
    pub(crate) fn for_readers(self) -> Self {
        Self(self.0 & Self::FOR_READERS)
    }
}

impl BitOr for Dirty {
    type Output = Self;

    #[inline]
    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}
