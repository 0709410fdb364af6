//! The rows of a virtual control in their order, in blocks, so that no edit and no search goes over them all.

use std::ops::Range;

/// The rows that a block starts with. One that grows to twice as many is split.
const BLOCK: usize = 1024;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Entry {
    pub(super) key: usize,
    /// 0 until the row has been seen.
    height: f32,
    pub(super) depth: u16,
}

impl Entry {
    pub(super) fn new(key: usize, depth: u16) -> Self {
        Self { key, height: 0.0, depth }
    }
}

#[derive(Clone)]
enum Block {
    /// Rows of the top level with keys that follow each other, none of them seen.
    Run(Range<usize>),
    /// With the number of those that have been seen, and the sum of their heights.
    Listed(Vec<Entry>, usize, f64),
}

impl Block {
    fn listed(entries: &[Entry]) -> Self {
        let heights = entries.iter().map(|entry| f64::from(entry.height));
        Self::Listed(entries.to_vec(), heights.clone().filter(|&height| height > 0.0).count(), heights.sum())
    }

    fn len(&self) -> usize {
        match self {
            Self::Run(keys) => keys.len(),
            Self::Listed(entries, ..) => entries.len(),
        }
    }

    fn get(&self, index: usize) -> Entry {
        match self {
            Self::Run(keys) => Entry::new(keys.start + index, 0),
            Self::Listed(entries, ..) => entries[index],
        }
    }

    fn entries(&self) -> impl Iterator<Item = Entry> {
        (0..self.len()).map(|index| self.get(index))
    }

    fn height(&self, estimate: f64) -> f64 {
        match self {
            Self::Run(keys) => keys.len() as f64 * estimate,
            Self::Listed(entries, seen, sum) => (entries.len() - seen) as f64 * estimate + sum,
        }
    }
}

#[derive(Clone, Default)]
pub(super) struct Sequence {
    blocks: Vec<Block>,
    /// The place and the top of each block's end.
    ends: Vec<(usize, f64)>,
    /// The height of a row that has not been seen: that of the first that was.
    estimate: Option<f64>,
    /// The block of the rows that were last measured.
    recent: usize,
}

impl Sequence {
    /// The height of a line of text in a row.
    const FIRST_ESTIMATE: f64 = 28.0;

    pub(super) fn set_keys(&mut self, keys: impl IntoIterator<Item = usize>) {
        let (mut keys, mut batch) = (keys.into_iter(), Vec::with_capacity(BLOCK));
        self.blocks.clear();
        loop {
            batch.clear();
            batch.extend(keys.by_ref().take(BLOCK));
            let Some(&first) = batch.first() else { break };
            let gaps = batch.iter().enumerate().fold(0, |gaps, (index, &key)| gaps | (key ^ first.wrapping_add(index)));
            self.blocks.push(match first.checked_add(batch.len()).filter(|_| gaps == 0) {
                Some(end) => Block::Run(first..end),
                None => Block::Listed(batch.iter().map(|&key| Entry::new(key, 0)).collect(), 0, 0.0),
            });
        }
        self.add_up();
    }

    fn estimate(&self) -> f64 {
        self.estimate.unwrap_or(Self::FIRST_ESTIMATE)
    }

    fn add_up(&mut self) {
        let (estimate, mut end) = (self.estimate(), (0, 0.0));
        self.ends.clear();
        self.ends.extend(self.blocks.iter().map(|block| {
            end = (end.0 + block.len(), end.1 + block.height(estimate));
            end
        }));
    }

    fn start(&self, block: usize) -> (usize, f64) {
        block.checked_sub(1).map_or((0, 0.0), |before| self.ends[before])
    }

    pub(super) fn len(&self) -> usize {
        self.start(self.blocks.len()).0
    }

    pub(super) fn height(&self) -> f64 {
        self.start(self.blocks.len()).1
    }

    /// The block that has a place, and the index there. Past the end there is no such block.
    fn locate(&self, place: usize) -> (usize, usize) {
        let block = self.ends.partition_point(|end| end.0 <= place);
        (block, place - self.start(block).0)
    }

    pub(super) fn get(&self, place: usize) -> Option<Entry> {
        let (block, index) = self.locate(place);
        Some(self.blocks.get(block)?.get(index))
    }

    pub(super) fn from(&self, place: usize) -> impl Iterator<Item = Entry> {
        let (block, index) = self.locate(place);
        self.blocks[block..].iter().flat_map(Block::entries).skip(index)
    }

    pub(super) fn place_of(&self, key: usize) -> Option<usize> {
        // Most keys that are asked for are in view.
        let near = self.recent.saturating_sub(1).min(self.blocks.len());
        (near..self.blocks.len()).chain((0..near).rev()).find_map(|number| {
            let index = match &self.blocks[number] {
                Block::Run(keys) => keys.contains(&key).then(|| key - keys.start),
                Block::Listed(entries, ..) => entries.iter().position(|entry| entry.key == key),
            };
            Some(self.start(number).0 + index?)
        })
    }

    pub(super) fn is_measured(&self, place: usize) -> bool {
        self.get(place).is_some_and(|entry| entry.height > 0.0)
    }

    pub(super) fn height_of(&self, entry: Entry) -> f64 {
        if entry.height > 0.0 { entry.height.into() } else { self.estimate() }
    }

    pub(super) fn top_of(&self, place: usize) -> f64 {
        let (block, index) = self.locate(place);
        let before = self.blocks.get(block).into_iter().flat_map(Block::entries).take(index);
        before.fold(self.start(block).1, |top, entry| top + self.height_of(entry))
    }

    /// The row at that height, or the last.
    pub(super) fn place_at(&self, y: f64) -> usize {
        let (first, mut bottom) = self.start(self.ends.partition_point(|end| end.1 <= y));
        let is_above = |&entry: &Entry| {
            bottom += self.height_of(entry);
            bottom <= y
        };
        (first + self.from(first).take_while(is_above).count()).min(self.len().saturating_sub(1))
    }

    /// Notes the heights of the rows from `first` on, and tells whether any is news.
    pub(super) fn measure(&mut self, first: usize, heights: &[f64]) -> bool {
        // A row of no height would let endlessly many into view.
        let measured =
            |(entry, height): (Entry, &f64)| Entry { height: height.clamp(1.0, f32::MAX.into()) as f32, ..entry };
        let entries: Vec<_> = self.from(first).zip(heights).map(measured).collect();
        self.recent = self.locate(first).0;
        let is_news = !self.from(first).take(entries.len()).eq(entries.iter().copied());
        if is_news {
            self.estimate.get_or_insert(entries[0].height.into());
            self.splice(first..first + entries.len(), &entries);
        }
        is_news
    }

    /// Puts `entries` in the place of those rows.
    pub(super) fn splice(&mut self, places: Range<usize>, entries: &[Entry]) {
        let first = self.locate(places.start).0.min(self.blocks.len().saturating_sub(1));
        let end = (self.locate(places.end).0 + 1).min(self.blocks.len());
        let before = self.from(self.start(first).0).take(places.start - self.start(first).0);
        let after = self.from(places.end).take(self.start(end).0 - places.end);
        let all: Vec<_> = before.chain(entries.iter().copied()).chain(after).collect();
        let length = all.len().div_ceil((all.len() / BLOCK).max(1)).max(1);
        self.blocks.splice(first..end, all.chunks(length).map(Block::listed));
        self.add_up();
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_agrees_with_a_plain_list_under_random_edits() {
        let (mut rng, mut rows) = (fastrand::Rng::with_seed(14), Sequence::default());
        let mut plain: Vec<(usize, Option<f64>)> = (0..3000).chain([9000, 8000]).map(|key| (key, None)).collect();
        rows.set_keys(plain.iter().map(|row| row.0));
        rows.estimate = Some(20.0);
        rows.add_up();
        for step in 0..200 {
            let start = rng.usize(..=plain.len());
            let end = (start + [0, 1, 40, 2500][rng.usize(..4)]).min(plain.len());
            if rng.bool() {
                let keys = (0..[0, 1, 3000][rng.usize(..3)]).map(|index| 10_000 * (step + 1) + index);
                rows.splice(start..end, &keys.clone().map(|key| Entry::new(key, 0)).collect::<Vec<_>>());
                plain.splice(start..end, keys.map(|key| (key, None)));
            } else {
                let heights: Vec<_> = (start..end).map(|_| f64::from(rng.u8(1..90))).collect();
                rows.measure(start, &heights);
                plain[start..end].iter_mut().zip(heights).for_each(|(row, height)| row.1 = Some(height));
            }
            assert!(rows.from(0).map(|entry| entry.key).eq(plain.iter().map(|row| row.0)) && rows.len() == plain.len());
            let place = rng.usize(..=plain.len());
            let top: f64 = plain[..place].iter().map(|row| row.1.unwrap_or(20.0)).sum();
            assert_eq!(rows.top_of(place), top);
            if let Some(&(key, _)) = plain.get(place) {
                assert_eq!((rows.place_at(top + 0.5), rows.place_of(key)), (place, Some(place)));
            }
        }
    }
}
