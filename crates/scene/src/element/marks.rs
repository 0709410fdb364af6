//! A scene's notes on an element, which let an edit see at a glance whom else it concerns.

use std::ops::BitOr;

use super::Property;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Marks(u16);

impl Marks {
    pub(crate) const NONE: Self = Self(0);
    /// Unset on a shape, image or canvas in a canvas, whose place and size follow from its own properties.
    pub(crate) const LAID_OUT: Self = Self(1);
    /// An animation covers one of its properties.
    pub(crate) const ANIMATED: Self = Self(1 << 1);
    /// It or a descendant has a pen in host units.
    pub(crate) const HOST_PENS: Self = Self(1 << 2);
    /// Undo records its edits.
    pub(crate) const RECORDED: Self = Self(1 << 3);
    /// It has been removed, and undo may bring it back.
    pub(crate) const DETACHED: Self = Self(1 << 4);
    /// It has values beneath its own.
    pub(crate) const STYLED: Self = Self(1 << 5);
    /// It belongs to its parent without being one of its children.
    pub(crate) const ASIDE: Self = Self(1 << 6);
    const FIRST_SAVED: u16 = 1 << 7;

    /// The open undo step has the old value of that property. Only inline properties have such a mark.
    #[inline]
    pub(crate) fn saved(property: Property) -> Option<Self> {
        const { assert!(Property::INLINE.len() as u32 <= Self::FIRST_SAVED.leading_zeros() + 1) };
        ((property as usize) < Property::INLINE.len()).then(|| Self(Self::FIRST_SAVED << property as u16))
    }

    #[inline]
    pub(crate) fn any(self, marks: Self) -> bool {
        self.0 & marks.0 != 0
    }

    #[inline]
    pub(crate) fn set(&mut self, marks: Self, is_set: bool) {
        self.0 = if is_set { self.0 | marks.0 } else { self.0 & !marks.0 };
    }
}

impl BitOr for Marks {
    type Output = Self;

    #[inline]
    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}
