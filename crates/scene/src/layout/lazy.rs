//! A value that writers leave stale and the first reader brings up to date.

use std::sync::{Mutex, OnceLock, PoisonError};

/// A value that is brought up to date by the first of any number of readers after a change.
///
/// Reading a fresh value is one atomic load, and takes no lock that a nested read could wait on.
#[derive(Debug, Default)]
pub struct Lazy<T> {
    fresh: OnceLock<Box<T>>,
    stale: Mutex<Option<Box<T>>>,
}

impl<T: Default> Lazy<T> {
    /// The value, after `refresh` if it was stale. `refresh` must not read this cell.
    #[inline]
    pub fn get(&self, refresh: impl FnOnce(&mut T)) -> &T {
        self.fresh.get_or_init(|| {
            let mut value = self.stale.lock().unwrap_or_else(PoisonError::into_inner).take().unwrap_or_default();
            refresh(&mut value);
            value
        })
    }

    /// Marks the value as stale, and gives it out to note why.
    #[inline]
    pub fn make_stale(&mut self) -> &mut T {
        let stale = self.stale.get_mut().unwrap_or_else(PoisonError::into_inner);
        if let Some(value) = self.fresh.take() {
            *stale = Some(value);
        }
        stale.get_or_insert_default()
    }
}
