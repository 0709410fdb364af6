//! The CPU's copy of the heap, the one texture that holds meshes, placements and the draw list.
//!
//! `shaders/src/heap.wgsl` describes the records. Writing what is already there changes nothing, so a caller may write
//! freely and only differences are uploaded.

use std::ops::Range;

use glam::DAffine2;

pub(crate) type Texel = [u32; 4];

/// How many spaces an item can name.
pub(crate) const SPACES: usize = 32;

/// The fewest and the most placements in a slab. Between those, each slab doubles the room.
const SLAB_SIZES: (usize, usize) = (256, 1 << 15);
/// Unchanged texels this few are sent along with changed ones, as a run of their own costs more.
const MAX_GAP: u32 = 2;

/// A run of texels that somebody owns.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Block {
    pub(crate) address: u32,
    pub(crate) len: u32,
}

#[derive(Debug)]
pub(crate) struct Heap {
    texels: Vec<Texel>,
    /// The addresses of free blocks, by size class.
    free: Vec<Vec<u32>>,
    used: usize,
    /// How many placements there is room for in the slabs.
    slab_room: usize,
    changed: Vec<Range<u32>>,
}

impl Default for Heap {
    fn default() -> Self {
        Self {
            texels: vec![[0; 4]; Self::space_address(SPACES) as usize],
            free: Vec::new(),
            used: 0,
            slab_room: 0,
            changed: Vec::new(),
        }
    }
}

impl Heap {
    pub(crate) fn space_address(space: usize) -> u32 {
        1 + 2 * space as u32
    }

    pub(crate) fn allocate(&mut self, len: usize) -> Block {
        if len == 0 {
            return Block::default();
        }
        let (class, capacity) = size_class(len);
        self.used += capacity;
        let address = self.free.get_mut(class).and_then(Vec::pop).unwrap_or_else(|| {
            let end = self.texels.len();
            self.texels.resize(end + capacity, [0; 4]);
            end as u32
        });
        Block { address, len: len as u32 }
    }

    /// The address of a placement. These lie together in slabs, so that when all change, no meshes are sent along.
    pub(crate) fn allocate_placement(&mut self) -> u32 {
        let (class, capacity) = size_class(2);
        self.free.resize(self.free.len().max(class + 1), Vec::new());
        if self.free[class].is_empty() {
            let (start, count) = (self.texels.len(), self.slab_room.clamp(SLAB_SIZES.0, SLAB_SIZES.1));
            self.texels.resize(start + count * capacity, [0; 4]);
            self.free[class].extend((0..count).rev().map(|index| (start + index * capacity) as u32));
            self.slab_room += count;
        }
        self.allocate(2).address
    }

    pub(crate) fn free_placement(&mut self, address: u32) {
        self.free(Block { address, len: 2 });
    }

    /// Gives a placement another transform, and returns whether its linear part is as before.
    #[inline(always)]
    pub(crate) fn move_placement(&mut self, address: u32, transform: DAffine2) -> bool {
        let known = &mut self.texels[address as usize..][..2];
        let record = placement(transform, [known[1][2], known[1][3]]);
        let only_slides = known[0] == record[0];
        if !only_slides || known[1] != record[1] {
            known.copy_from_slice(&record);
            self.note_change(address..address + 2);
        }
        only_slides
    }

    pub(crate) fn free(&mut self, block: Block) {
        if block.len > 0 {
            let (class, capacity) = size_class(block.len as usize);
            self.used -= capacity;
            if self.free.len() <= class {
                self.free.resize(class + 1, Vec::new());
            }
            self.free[class].push(block.address);
        }
    }

    /// Makes `block` hold at least `len` texels. It stays in place unless it is too small, or far too large.
    pub(crate) fn reserve(&mut self, block: &mut Block, len: usize) {
        if !(len..=4 * len).contains(&(block.len as usize)) {
            self.free(*block);
            *block = self.allocate(len + len / 4);
        }
    }

    /// Puts `texels` in `block`, which is moved if they do not fit.
    pub(crate) fn store(&mut self, block: &mut Block, texels: &[Texel]) {
        self.reserve(block, texels.len());
        self.write(block.address, texels);
    }

    pub(crate) fn write(&mut self, address: u32, texels: &[Texel]) {
        for (at, new) in (address..).zip(texels) {
            self.replace(at, [*new]);
        }
    }

    /// As [`write`](Self::write), for what is not likely to be there already.
    pub(crate) fn overwrite(&mut self, address: u32, texels: &[Texel]) {
        if !texels.is_empty() {
            self.texels[address as usize..][..texels.len()].copy_from_slice(texels);
            self.note_change(address..address + texels.len() as u32);
        }
    }

    /// Writes a small record, which is sent whole if any of it differs.
    #[inline]
    pub(crate) fn replace<const N: usize>(&mut self, address: u32, record: [Texel; N]) {
        let known = &mut self.texels[address as usize..][..N];
        if known != record {
            known.copy_from_slice(&record);
            self.note_change(address..address + N as u32);
        }
    }

    #[inline]
    fn note_change(&mut self, changed: Range<u32>) {
        match self.changed.last_mut() {
            Some(run) if (run.end..=run.end + MAX_GAP).contains(&changed.start) => run.end = changed.end,
            _ => self.changed.push(changed),
        }
    }

    pub(crate) fn texels(&self) -> &[Texel] {
        &self.texels
    }

    /// The runs written since [`forget_changes`](Self::forget_changes). They may overlap.
    pub(crate) fn changes(&self) -> &[Range<u32>] {
        &self.changed
    }

    pub(crate) fn forget_changes(&mut self) {
        self.changed.clear();
        self.changed.shrink_to(SLAB_SIZES.1);
    }

    /// Whether so much is free that starting over would give back a fair amount of memory.
    pub(crate) fn is_mostly_free(&self) -> bool {
        const WORTH_FREEING: usize = (4 << 20) / size_of::<Texel>();
        self.texels.len() > WORTH_FREEING + 6 * self.used
    }

    pub(crate) fn used_bytes(&self) -> u64 {
        (self.used * size_of::<Texel>()) as u64
    }
}

/// The class of a block and its capacity. There are four classes to an octave, so under a quarter is wasted.
fn size_class(len: usize) -> (usize, usize) {
    let shift = (len - 1).max(4).ilog2() - 2;
    let steps = len.div_ceil(1 << shift);
    (4 * shift as usize + steps, steps << shift)
}

pub(crate) fn floats(values: [f64; 4]) -> Texel {
    values.map(|value| (value as f32).to_bits())
}

/// The two texels of a transform, whose last two words are the record's own.
#[inline]
pub(crate) fn placement(transform: DAffine2, words: [u32; 2]) -> [Texel; 2] {
    let [x, y] = transform.translation.as_vec2().to_array().map(f32::to_bits);
    [floats(transform.matrix2.to_cols_array()), [x, y, words[0], words[1]]]
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn blocks_never_overlap_and_freed_ones_are_used_again() {
        let (mut heap, mut random) = (Heap::default(), fastrand::Rng::with_seed(1));
        let mut blocks = Vec::new();
        for mark in 1..20_000 {
            if blocks.len() == 50 {
                let (block, mark): (Block, u32) = blocks.swap_remove(random.usize(..50));
                assert!(heap.texels()[block.address as usize..][..block.len as usize].iter().all(|t| *t == [mark; 4]));
                heap.free(block);
            }
            let block = heap.allocate(random.usize(1..100));
            heap.write(block.address, &vec![[mark; 4]; block.len as usize]);
            blocks.push((block, mark));
        }
        assert!(heap.texels().len() < 20_000, "{} texels hold 50 blocks", heap.texels().len());
    }
}
