//! The boxes of a tile's edges, a byte for each side, so that one instruction tests a side of sixteen.

use glam::DVec2;
use wide::i8x16;

const LANES: usize = 16;

/// A byte counts this many to a unit, from [`FIRST`] on. A tile and its rim fit.
const PER_UNIT: f64 = 7.0;
const FIRST: f64 = -2.0;

/// A box as its left, its top, and its inverted right and bottom: the larger the box, the less each is.
#[derive(Clone, Copy)]
pub(super) struct Bounds([i8; 4]);

impl Bounds {
    const EMPTY: Self = Self([i8::MAX; 4]);

    #[inline]
    pub(super) fn new(min: DVec2, max: DVec2) -> Self {
        // The outermost values are left to empty lanes.
        let bytes = |point: DVec2| {
            let steps = ((point - FIRST) * PER_UNIT).max(DVec2::splat(2.0)).min(DVec2::splat(253.0));
            // Adding 2⁵² leaves the nearest whole number in the lowest bits, for less than a conversion costs.
            (steps + (4_503_599_627_370_496.0 + 128.0)).to_array().map(|sum| sum.to_bits() as i8)
        };
        let ([left, top], [right, bottom]) = (bytes(min), bytes(max));
        Self([left, top, !right, !bottom])
    }
}

#[derive(Clone, Debug, Default)]
pub(super) struct Boxes {
    blocks: Vec<[[i8; LANES]; 4]>,
    len: usize,
}

impl Boxes {
    #[inline]
    pub(super) fn set(&mut self, index: usize, Bounds(sides): Bounds) {
        self.blocks[index / LANES].iter_mut().zip(sides).for_each(|(lanes, side)| lanes[index % LANES] = side);
    }

    #[inline]
    pub(super) fn push(&mut self, bounds: Bounds) {
        if self.len == self.blocks.len() * LANES {
            self.blocks.extend([[[i8::MAX; LANES]; 4]; 4]);
        }
        self.len += 1;
        self.set(self.len - 1, bounds);
    }

    /// Puts the last box in the place of one.
    #[inline]
    pub(super) fn swap_remove(&mut self, index: usize) {
        self.len -= 1;
        self.set(index, Bounds(self.blocks[self.len / LANES].each_ref().map(|lanes| lanes[self.len % LANES])));
        self.set(self.len, Bounds::EMPTY);
    }

    /// Lists the boxes that may meet `bounds` and are wanted at the start of `near`, in order, and says how many.
    #[inline]
    pub(super) fn list_near(
        &self,
        Bounds([left, top, right, bottom]): Bounds,
        near: &mut Vec<usize>,
        is_wanted: impl Fn(usize) -> bool,
    ) -> usize {
        let reach = [right, bottom, left, top].map(|side| i8x16::splat(!side));
        let apart = |block: &[[i8; LANES]; 4]| {
            let beyond = |side: usize| i8x16::from_array(block[side]).simd_gt(reach[side]);
            u64::from((beyond(0) | beyond(1) | beyond(2) | beyond(3)).to_bitmask())
        };
        if near.len() <= self.len {
            near.resize(2 * self.len + 1, 0);
        }
        let (near, mut count) = (&mut near[..], 0);
        for (number, [a, b, c, d]) in self.blocks.as_chunks().0.iter().take(self.len.div_ceil(4 * LANES)).enumerate() {
            let mut meeting = !(apart(a) | apart(b) << 16 | apart(c) << 32 | apart(d) << 48);
            while meeting != 0 {
                // Which are wanted cannot be predicted, so they are listed without a branch.
                let index = number * 4 * LANES + meeting.trailing_zeros() as usize;
                near[count] = index;
                count += usize::from(is_wanted(index));
                meeting &= meeting - 1;
            }
        }
        count
    }
}
