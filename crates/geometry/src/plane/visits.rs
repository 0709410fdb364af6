//! A count of the work done, for tests. Nothing in the crate reads it.

use std::cell::Cell;

thread_local! {
    static VISITS: Cell<u64> = const { Cell::new(0) };
}

/// How many boxes, edges and pairs of them have been tested or combined on this thread so far.
pub fn visits() -> u64 {
    VISITS.get()
}

#[inline]
pub(crate) fn count_visits(count: usize) {
    VISITS.set(VISITS.get() + count as u64);
}
