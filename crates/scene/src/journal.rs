//! The record of changes, from which indexes and renderers catch up.

use std::ops::BitOr;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use crate::{ElementId, Scene};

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
    /// The application's attributes on it, or how far it is or can be scrolled. Neither is drawn or hit.
    pub const STATE: Self = Self(1 << 9);

    const FOR_READERS: u16 = (1 << 10) - 1;
    pub(crate) const LAYOUT: Self = Self(1 << 13);
    pub(crate) const RESHAPE: Self = Self(1 << 10);
    /// The linear part of its transform, which the pens in host units below it depend on.
    pub(crate) const LINEAR: Self = Self(1 << 11);
    pub(crate) const NAMES: Self = Self(1 << 12);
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

/// Entries kept beyond one for each element, so that small scenes seldom make a reader start again.
const SPARE_ENTRIES: usize = 1024;

#[derive(Debug, Default)]
pub(crate) struct Journal {
    entries: Vec<(ElementId, Dirty)>,
    /// The number of the first entry.
    first: u64,
    /// One more than the number of the first entry that nobody has read; 0 while there has been no reader.
    unread: AtomicU64,
    /// Follows the number of elements: a reader further behind than this does better to start again.
    pub(crate) keep: usize,
}

impl Journal {
    /// `logged_at` is the element's own note of its latest entry, which takes further changes until it is read.
    #[inline]
    pub(crate) fn log(&mut self, id: ElementId, logged_at: &mut u32, dirty: Dirty) {
        let unread = *self.unread.get_mut();
        if unread == 0 || dirty == Dirty::NONE {
            return;
        }
        let index = logged_at.wrapping_sub(self.first as u32) as usize;
        match self.entries.get_mut(index) {
            Some((logged, flags)) if self.first + index as u64 + 1 >= unread && *logged == id => {
                *flags = *flags | dirty
            }
            _ => {
                if self.entries.len() >= 2 * (self.keep + SPARE_ENTRIES) {
                    self.forget_old_entries();
                }
                *logged_at = self.end() as u32;
                self.entries.push((id, dirty));
            }
        }
    }

    #[cold]
    fn forget_old_entries(&mut self) {
        let old = self.entries.len() - (self.keep + SPARE_ENTRIES);
        self.entries.drain(..old);
        self.first += old as u64;
    }

    #[inline]
    fn end(&self) -> u64 {
        self.first + self.entries.len() as u64
    }

    #[inline]
    fn read(&self, position: &mut u64) -> Option<&[(ElementId, Dirty)]> {
        self.unread.store(self.end() + 1, Relaxed);
        let start = std::mem::replace(position, self.end()).checked_sub(self.first)?;
        self.entries.get(start as usize..)
    }
}

/// How far one reader has followed a scene.
#[derive(Clone, Debug, Default)]
pub struct ChangeCursor {
    scene: u64,
    edits: u64,
    layout: u64,
}

impl ChangeCursor {
    /// What has changed since the last call; `None` if the reader must start again from the whole scene, because it
    /// is new, followed another scene, has fallen too far behind, or the root was replaced.
    ///
    /// The entries say where to look, and the scene has the present state. An element may be listed more than once,
    /// before its new parent, or though it has since been removed. A removed element comes before one that reuses its slot.
    #[inline]
    pub fn catch_up<'a>(
        &mut self,
        scene: &'a Scene,
    ) -> Option<impl Iterator<Item = (ElementId, Dirty)> + Clone + use<'a>> {
        let is_same_scene = std::mem::replace(&mut self.scene, scene.epoch) == scene.epoch;
        let (edits, layout) = (scene.journal.read(&mut self.edits), scene.layout().journal.read(&mut self.layout));
        is_same_scene.then_some(edits?.iter().chain(layout?).copied())
    }
}
