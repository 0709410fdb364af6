//! One node: sixteen boxes, laid out to be tested at once.

use glam::Vec4;
use wide::f32x16;

use super::{Extent, Link, Spot};

pub(super) const LANES: usize = 16;

/// An item or a node, with the box and the layers of all that is in it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Lane {
    pub(crate) extent: Extent,
    pub(crate) link: Link,
    pub(crate) layers: u32,
}

#[derive(Clone, Debug)]
#[repr(C)]
pub(super) struct Node {
    /// Each side of [`Extent`], for all lanes.
    pub(super) sides: [[f32; LANES]; 4],
    pub(super) links: [Link; LANES],
    pub(super) layers: [u32; LANES],
    pub(super) len: u32,
    /// The lane that leads here.
    pub(super) above: Spot,
    /// The size of its box when it was made, against which its decay is measured.
    pub(super) first_size: f32,
}

impl Node {
    pub(super) const EMPTY: Self = Self {
        sides: [[f32::MAX; LANES]; 4],
        links: [Link(0); LANES],
        layers: [0; LANES],
        len: 0,
        above: Spot::ABSENT,
        first_size: 0.0,
    };

    #[inline]
    pub(super) fn lane(&self, lane: usize) -> Lane {
        Lane { extent: self.extent(lane), link: self.links[lane], layers: self.layers[lane] }
    }

    #[inline]
    pub(super) fn lanes(&self) -> impl Iterator<Item = Lane> {
        (0..self.len as usize).map(|lane| self.lane(lane))
    }

    #[inline]
    pub(super) fn extent(&self, lane: usize) -> Extent {
        Extent(Vec4::from_array(self.sides.each_ref().map(|side| side[lane])))
    }

    #[inline]
    pub(super) fn set_extent(&mut self, lane: usize, extent: Extent) {
        self.sides.iter_mut().zip(extent.0.to_array()).for_each(|(side, value)| side[lane] = value);
    }

    #[inline]
    pub(super) fn set(&mut self, index: usize, lane: Lane) {
        self.set_extent(index, lane.extent);
        (self.links[index], self.layers[index]) = (lane.link, lane.layers);
    }

    /// Takes out the last lane.
    pub(super) fn pop(&mut self) -> Lane {
        self.len -= 1;
        let last = self.lane(self.len as usize);
        self.set(self.len as usize, Self::EMPTY.lane(0));
        last
    }

    /// The lane that stands for this node, if `index` is its number.
    #[inline]
    pub(super) fn summary(&self, index: usize) -> Lane {
        let least = |side: usize| {
            self.sides[side].chunks_exact(4).map(Vec4::from_slice).fold(Vec4::MAX, Vec4::min).min_element()
        };
        let layers = self.layers.iter().fold(0, |all, layers| all | layers);
        Lane { extent: Extent(Vec4::new(least(0), least(1), least(2), least(3))), link: Link::to_node(index), layers }
    }

    /// The lanes that meet `extent` and have one of `layers`.
    #[inline(always)]
    pub(super) fn meeting(&self, extent: Extent, layers: u32) -> Bits {
        let [left, top, right, bottom] = self.sides.map(f32x16::from);
        let [near_left, near_top, near_right, near_bottom] = (-extent.0).to_array().map(f32x16::splat);
        let across = left.simd_le(near_right) & right.simd_le(near_left);
        let meeting = (across & top.simd_le(near_bottom) & bottom.simd_le(near_top)).to_bitmask();
        // Every item has some layer, so the usual query need not load them.
        if layers == u32::MAX {
            return Bits(meeting);
        }
        Bits(meeting & (0..LANES).fold(0, |bits, lane| bits | u32::from(self.layers[lane] & layers != 0) << lane))
    }
}

/// A set of lanes, lowest first.
#[derive(Clone, Copy)]
pub(super) struct Bits(u32);

impl Bits {
    #[inline]
    pub(super) fn is_empty(self) -> bool {
        self.0 == 0
    }

    /// Takes out the lowest lane without a branch; some lane if there is none.
    #[inline]
    pub(super) fn take_lowest(&mut self) -> usize {
        let lane = (self.0 | 1 << LANES).trailing_zeros() as usize % LANES;
        self.0 &= self.0.wrapping_sub(1);
        lane
    }

    #[inline]
    pub(super) fn after(self, lane: usize) -> Self {
        Self(self.0 & (!1 << lane))
    }
}

impl Iterator for Bits {
    type Item = usize;

    #[inline]
    fn next(&mut self) -> Option<usize> {
        (!self.is_empty()).then(|| self.take_lowest())
    }
}
