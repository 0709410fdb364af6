//! Building a tree from all of its items.

use smallvec::SmallVec;

use super::node::LANES;
use super::{Extent, Lane, Spots, Tree};

/// An item goes apart from its neighbours if it is this many times their mean size, and would also swell the box of
/// the branch that it fell in.
const OUTSIZED: f32 = 4.0;

type Lanes = SmallVec<[Lane; LANES]>;

impl Tree {
    /// Replaces the contents with `items`.
    pub(crate) fn build(&mut self, items: &mut [Lane], spots: &mut Spots) {
        let mut nodes = std::mem::take(&mut self.nodes);
        let expected = items.len().div_ceil(LANES - 1).min(items.len().saturating_sub(LANES) + 1);
        nodes.clear();
        nodes.shrink_to(2 * expected);
        nodes.reserve_exact(expected);
        *self = Self { nodes, len: items.len(), ..Self::default() };
        self.build_node(items, spots);
    }

    fn build_node(&mut self, items: &mut [Lane], spots: &mut Spots) -> Lane {
        let node = self.new_node();
        if items.len() <= LANES {
            return self.fill(node, items, spots);
        }
        let mut lanes = Lanes::new();
        let outsized = move_outsized_first(items);
        let (outsized, rest) = items.split_at_mut(outsized);
        if !outsized.is_empty() {
            self.build_branches(outsized, 1, &mut lanes, spots);
        }
        let mut capacity = LANES;
        while capacity * (LANES - lanes.len()) < rest.len() {
            capacity *= LANES;
        }
        self.build_branches(rest, rest.len().div_ceil(capacity), &mut lanes, spots);
        self.fill(node, &lanes, spots)
    }

    /// Divides `items` evenly among `count` more lanes, in whole leaves.
    fn build_branches(&mut self, items: &mut [Lane], count: usize, lanes: &mut Lanes, spots: &mut Spots) {
        match (count, &*items) {
            (1, &[item]) => lanes.push(item),
            (1, _) => lanes.push(self.build_node(items, spots)),
            _ => {
                let first_count = count / 2;
                let (first, second) = bisect(items, items.len().div_ceil(LANES) * first_count / count * LANES);
                self.build_branches(first, first_count, lanes, spots);
                self.build_branches(second, count - first_count, lanes, spots);
            }
        }
    }
}

/// The box of the doubled middles.
fn spread(items: &[Lane]) -> Extent {
    items.iter().fold(Extent::EMPTY, |all, item| all.union(item.extent.double_center()))
}

/// Divides `items` across the axis on which they are spread wider.
pub(super) fn bisect(items: &mut [Lane], first_len: usize) -> (&mut [Lane], &mut [Lane]) {
    if spread(items).is_wider_than_high() {
        items.select_nth_unstable_by_key(first_len, |item| rank(item.extent.0.x - item.extent.0.z));
    } else {
        items.select_nth_unstable_by_key(first_len, |item| rank(item.extent.0.y - item.extent.0.w));
    }
    items.split_at_mut(first_len)
}

/// An integer that sorts as `value` does.
#[inline]
fn rank(value: f32) -> i32 {
    let bits = value.to_bits() as i32;
    bits ^ ((bits >> 31) as u32 >> 1) as i32
}

/// Returns how many there are, which is at most a quarter of all.
fn move_outsized_first(items: &mut [Lane]) -> usize {
    let sizes = items.iter().map(|item| item.extent.size());
    let (total, largest) =
        sizes.fold((0.0, 0.0), |(total, largest), size| (total + f64::from(size), size.max(largest)));
    let above_mean = OUTSIZED * (total / items.len() as f64) as f32;
    if largest <= above_mean {
        return 0;
    }
    let limit = above_mean.max(spread(items).size() / (2.0 * OUTSIZED));
    let mut count = 0;
    for index in 0..items.len() {
        if items[index].extent.size() > limit {
            items.swap(count, index);
            count += 1;
        }
    }
    count
}
