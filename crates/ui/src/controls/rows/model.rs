//! What a virtual control knows of its rows: their order, which are expanded and selected, and which has the focus.

use std::cmp::Ordering;
use std::ops::RangeInclusive;

use rustc_hash::FxHashSet;
use silverpoint_scene::Variant;

use super::Row;
use super::sequence::{Entry, Sequence};

/// Deeper than this, a tree is taken to have a row among its own descendants.
const MAX_DEPTH: u16 = 256;

/// Gives the row of a key.
pub(super) type Source<'a> = &'a mut dyn FnMut(usize) -> Row;
/// A column, and whether it descends.
pub(super) type Order = Option<(usize, bool)>;

#[derive(Clone, Default)]
pub(super) struct Rows {
    pub(super) sequence: Sequence,
    /// Sorted keys.
    pub(super) selected: Vec<usize>,
    pub(super) expanded: FxHashSet<usize>,
    /// The key of the row that the keys act on, and of the one that Shift extends from.
    pub(super) current: Option<usize>,
    pub(super) anchor: Option<usize>,
    /// The key of a row at the top of the view, and its top and height then. It stays where it is, whatever happens above it.
    pub(super) pinned: Option<(usize, f64, f64)>,
    /// What is waiting for the application's data.
    pub(super) to_reveal: Option<usize>,
    pub(super) to_place: Vec<usize>,
    pub(super) to_toggle: Vec<usize>,
    pub(super) has_new_keys: bool,
    pub(super) has_new_selection: bool,
    pub(super) order: Order,
}

/// Numbers come by size and before texts, which come by letter whatever their case; what is empty comes last.
#[derive(PartialEq, PartialOrd)]
enum SortKey {
    Number(f64),
    Text(String),
    Empty,
}

fn sort_key(source: Source<'_>, key: usize, column: usize) -> SortKey {
    match source(key).cells.get(column) {
        Some(&Variant::Number(number)) if !number.is_nan() => SortKey::Number(number),
        None | Some(Variant::Null | Variant::Number(_)) => SortKey::Empty,
        Some(other) => SortKey::Text(other.to_string().to_lowercase()),
    }
}

fn compare(a: &SortKey, b: &SortKey, descends: bool) -> Ordering {
    let order = a.partial_cmp(b).unwrap_or(Ordering::Equal);
    if descends && ![a, b].contains(&&SortKey::Empty) { order.reverse() } else { order }
}

impl Rows {
    pub(super) fn is_selected(&self, key: usize) -> bool {
        self.selected.binary_search(&key).is_ok()
    }

    /// Tells whether that is a change.
    pub(super) fn select(&mut self, keys: impl IntoIterator<Item = usize>) -> bool {
        let mut keys: Vec<_> = keys.into_iter().collect();
        keys.sort_unstable();
        keys.dedup();
        keys.shrink_to_fit();
        std::mem::replace(&mut self.selected, keys) != self.selected
    }

    pub(super) fn keys_in(&self, places: RangeInclusive<usize>) -> Vec<usize> {
        self.sequence.from(*places.start()).take(places.count()).map(|entry| entry.key).collect()
    }

    /// Drops the selection of rows that have gone.
    pub(super) fn keep_present(&mut self) {
        if !self.selected.is_empty() {
            self.select(
                self.sequence.from(0).map(|entry| entry.key).filter(|&key| self.is_selected(key)).collect::<Vec<_>>(),
            );
        }
    }

    /// The place after the row's descendants.
    pub(super) fn end_of(&self, place: usize) -> usize {
        let depth = self.sequence.get(place).map_or(0, |entry| entry.depth);
        place + 1 + self.sequence.from(place + 1).take_while(|entry| entry.depth > depth).count()
    }

    pub(super) fn remove(&mut self, place: usize, from: usize) {
        let end = self.end_of(place);
        let gone: FxHashSet<_> = self.sequence.from(from).take(end - from).map(|entry| entry.key).collect();
        if gone.iter().any(|&key| self.is_selected(key)) {
            self.selected.retain(|key| !gone.contains(key));
        }
        // The focus goes on from the parent that has been collapsed, or else from the row that follows.
        let heir = if from > place {
            Some(place)
        } else {
            Some(end).filter(|&end| end < self.sequence.len()).or(place.checked_sub(1))
        };
        let heir = heir.and_then(|place| self.sequence.get(place));
        if self.current.is_some_and(|key| gone.contains(&key)) {
            self.current = heir.map(|entry| entry.key);
        }
        if self.pinned.is_some_and(|(key, ..)| gone.contains(&key)) {
            self.pinned = None;
        }
        self.sequence.splice(from..end, &[]);
    }

    fn sorted(&self, keys: Vec<usize>, source: Source<'_>) -> Vec<usize> {
        let Some((column, descends)) = self.order else { return keys };
        let mut rows: Vec<_> = keys.into_iter().map(|key| (sort_key(source, key, column), key)).collect();
        rows.sort_by(|a, b| compare(&a.0, &b.0, descends));
        rows.into_iter().map(|(_, key)| key).collect()
    }

    /// Those rows in order, each followed by what is expanded below it.
    fn unfolded(&self, keys: Vec<usize>, depth: u16, source: Source<'_>) -> Vec<Entry> {
        let (mut entries, mut opened) = (Vec::new(), FxHashSet::default());
        let mut levels = vec![self.sorted(keys, source).into_iter()];
        while let Some(level) = levels.last_mut() {
            let Some(key) = level.next() else {
                levels.pop();
                continue;
            };
            let depth = depth + levels.len() as u16 - 1;
            entries.push(Entry::new(key, depth));
            if self.expanded.contains(&key) && depth < MAX_DEPTH && opened.insert(key) {
                levels.push(self.sorted(source(key).children, source).into_iter());
            }
        }
        entries
    }

    /// Does what has waited for the application's data.
    pub(super) fn catch_up(&mut self, order: Order, source: Source<'_>) {
        let is_reordered = std::mem::replace(&mut self.order, order) != order && order.is_some();
        let has_new_keys = std::mem::take(&mut self.has_new_keys);
        let unplaced = std::mem::take(&mut self.to_place);
        let is_tree = !self.expanded.is_empty();
        if is_reordered || (has_new_keys && (order.is_some() || is_tree)) || (is_tree && !unplaced.is_empty()) {
            let top = self.sequence.from(0).filter(|entry| entry.depth == 0).map(|entry| entry.key).collect();
            self.sequence.splice(0..self.sequence.len(), &self.unfolded(top, 0, source));
            self.to_toggle.clear();
            self.pinned = self.pinned.filter(|_| !is_reordered);
        } else if let Some(order) = order {
            self.place(&unplaced, order, source);
        }

        for key in std::mem::take(&mut self.to_toggle) {
            let Some((place, entry)) =
                self.sequence.place_of(key).and_then(|place| Some((place, self.sequence.get(place)?)))
            else {
                continue;
            };
            // Rows that come back at once keep their selection.
            let kept = self.expanded.contains(&key).then(|| (self.selected.clone(), self.current));
            self.remove(place, place + 1);
            kept.into_iter().for_each(|kept| (self.selected, self.current) = kept);
            if self.expanded.contains(&key) && entry.depth < MAX_DEPTH {
                self.sequence
                    .splice(place + 1..place + 1, &self.unfolded(source(key).children, entry.depth + 1, source));
            }
        }
        if std::mem::take(&mut self.has_new_selection) || (has_new_keys && is_tree) {
            self.keep_present();
        }
    }

    /// Moves new rows, which are the first, to where they belong in a sorted table.
    fn place(&mut self, keys: &[usize], (column, descends): (usize, bool), source: Source<'_>) {
        let places = |rows: &Self, key| rows.sequence.place_of(key).map(|place| place..place + 1);
        let keys: Vec<_> = keys
            .iter()
            .filter_map(|&key| places(self, key).map(|place| self.sequence.splice(place, &[])).map(|()| key))
            .collect();
        for key in keys {
            let (own, mut among) = (sort_key(source, key, column), 0..self.sequence.len());
            while let Some(entry) = self.sequence.get(among.start + among.len() / 2).filter(|_| !among.is_empty()) {
                let middle = among.start + among.len() / 2;
                let is_after = compare(&own, &sort_key(source, entry.key, column), descends) != Ordering::Less;
                among = if is_after { middle + 1..among.end } else { among.start..middle };
            }
            self.sequence.splice(among, &[Entry::new(key, 0)]);
        }
    }
}
