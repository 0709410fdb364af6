//! The record of changes, from which indexes and renderers catch up.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use crate::element::Dirty;
use crate::value::{ElementId, LocalId};

/// Entries kept beyond one for each element, so that small scenes seldom make a reader start again.
const SPARE_ENTRIES: usize = 1024;

#[derive(Debug, Default)]
pub(crate) struct Journal {
    entries: Vec<(LocalId, Dirty)>,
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
            Some((logged, flags)) if self.first + index as u64 + 1 >= unread && *logged == id.local() => {
                *flags = *flags | dirty
            }
            _ => {
                if self.entries.len() >= 2 * (self.keep + SPARE_ENTRIES) {
                    self.forget_old_entries();
                }
                *logged_at = self.end() as u32;
                self.entries.push((id.local(), dirty));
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
    pub(crate) fn read(&self, position: &mut u64) -> Option<&[(LocalId, Dirty)]> {
        self.unread.store(self.end() + 1, Relaxed);
        let start = std::mem::replace(position, self.end()).checked_sub(self.first)?;
        self.entries.get(start as usize..)
    }
}
