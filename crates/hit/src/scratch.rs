//! Working lists that each thread keeps between queries, so that a query need not allocate.

use std::cell::RefCell;
use std::ops::{Deref, DerefMut};

/// A list longer than this is freed, so that one huge query does not hold its memory for ever.
const LONGEST_KEPT: usize = 1 << 20;

thread_local! {
    static SPARE: RefCell<Vec<Vec<u128>>> = const { RefCell::new(Vec::new()) };
}

/// An empty list on loan. Its items are sort keys with a slot or a link in their lowest 32 bits.
pub(crate) struct Scratch(Vec<u128>);

impl Scratch {
    #[inline]
    pub(crate) fn new() -> Self {
        Self(SPARE.try_with(|spare| spare.borrow_mut().pop()).ok().flatten().unwrap_or_default())
    }
}

impl Drop for Scratch {
    #[inline]
    fn drop(&mut self) {
        if self.0.capacity() <= LONGEST_KEPT {
            self.0.clear();
            // While the thread ends there is nowhere to return it to.
            let _ = SPARE.try_with(|spare| spare.borrow_mut().push(std::mem::take(&mut self.0)));
        }
    }
}

impl Deref for Scratch {
    type Target = Vec<u128>;

    #[inline]
    fn deref(&self) -> &Vec<u128> {
        &self.0
    }
}

impl DerefMut for Scratch {
    #[inline]
    fn deref_mut(&mut self) -> &mut Vec<u128> {
        &mut self.0
    }
}
