//! What steers a search through boxes.

use std::cell::Cell;

use super::oriented::OrientedBox;
use super::rect::Rect;
use super::visits::count_visits;

/// The limit that ends a search.
pub(crate) const STOP: f64 = f64::NEG_INFINITY;

/// A search enters a box only while its cost is at most the limit, and the cheaper of two first. The visitor lowers
/// the limit as it finds things. A box must not cost more than what is in it.
#[derive(Clone, Copy)]
pub(crate) struct Guide<'a> {
    pub(crate) cost: &'a dyn Fn(&OrientedBox) -> f64,
    pub(crate) limit: &'a Cell<f64>,
}

impl Guide<'_> {
    /// Runs `search` with a guide to all that may meet `window`, which keeps the order of what it finds.
    pub(crate) fn within<T>(window: Rect, search: impl FnOnce(Guide<'_>) -> T) -> T {
        let cost = |bounds: &OrientedBox| if bounds.meets(window) { 0.0 } else { f64::INFINITY };
        search(Guide { cost: &cost, limit: &Cell::new(0.0) })
    }

    /// Runs `search` with this guide, for boxes that `map` takes to the ones that it knows.
    pub(crate) fn through<T>(
        self,
        map: impl Fn(&OrientedBox) -> OrientedBox,
        search: impl FnOnce(Guide<'_>) -> T,
    ) -> T {
        search(Guide { cost: &|bounds| (self.cost)(&map(bounds)), limit: self.limit })
    }

    #[inline]
    pub(crate) fn admits(&self, bounds: &OrientedBox) -> bool {
        count_visits(1);
        !self.has_stopped() && (self.cost)(bounds) <= self.limit.get()
    }

    #[inline]
    pub(crate) fn has_stopped(&self) -> bool {
        self.limit.get() == STOP
    }

    /// Visits those of two that are admitted, the cheaper first.
    #[inline]
    pub(crate) fn both<T>(&self, two: [T; 2], bounds: impl Fn(&T) -> OrientedBox, mut visit: impl FnMut(T)) {
        count_visits(2);
        let [first, second] = two.map(|one| ((self.cost)(&bounds(&one)), one));
        for (cost, one) in if second.0 < first.0 { [second, first] } else { [first, second] } {
            if cost <= self.limit.get() && !self.has_stopped() {
                visit(one);
            }
        }
    }
}
