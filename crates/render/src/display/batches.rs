//! Writes the draw list, and groups it into as few draws as is worth it.
//!
//! A draw can hold quads of any meshes and brushes, in paint order. It ends only at a layer, another image or blend, or where
//! a simpler shader would save more than a draw costs.

use super::entry::Entry;
use crate::cache::Handle;
use crate::gpu::{Blend, Features};
use crate::heap::{Block, Heap};
use crate::mesh::QUAD_TEXELS;
use crate::paint::{Painter, Primitives};

/// A draw costs about as much as running needless shader code for this many pixels.
const PIXELS_PER_DRAW: f32 = 30_000.0;
/// Small quads join a draw with features that they do not need until they add up to this many pixels.
const MAX_WASTED_PIXELS: f32 = 500_000.0;

/// The CPU keeps room for at most this many entries of a draw list, which saves finding it again in each frame.
const SPARE_ENTRIES: usize = 1 << 18;

/// Consecutive entries of the draw list.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Batch {
    pub(crate) first: u32,
    pub(crate) count: u32,
    pub(crate) features: Features,
    pub(crate) blend: Blend,
    pub(crate) image: Option<Handle>,
    area: f32,
    wasted: f32,
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Command {
    Draw(Batch),
    /// The commands up to `mask` draw the layer of `entry`, and those from there up to `end` its mask, if it has one.
    Layer {
        entry: u32,
        mask: Option<usize>,
        end: usize,
    },
}

#[derive(Debug, Default)]
pub(crate) struct Batches {
    pub(crate) commands: Vec<Command>,
    /// Where the draw list is on the heap.
    pub(crate) block: Block,
    /// How many elements paint something.
    pub(crate) elements: usize,
    /// Whether anything is put on its backdrop in another way than over it, and whether a shader must read that.
    pub(crate) has_blending: bool,
    pub(crate) reads_backdrop: bool,
    /// The commands of the layers that have begun and not ended.
    open_layers: Vec<usize>,
    /// Pairs of an item and a quad.
    list: Vec<[u32; 2]>,
    /// The draw that further quads may join.
    open: Option<Batch>,
}

impl Batches {
    pub(super) fn clear(&mut self) {
        self.commands.clear();
        (self.elements, self.has_blending, self.reads_backdrop) = (0, false, false);
    }

    /// Paints an entry, after opening its layer if it has one.
    #[inline]
    pub(super) fn enter(&mut self, painter: &Painter, index: u32, entry: &Entry) {
        if let Some(layer) = entry.layer() {
            self.reads_backdrop |= layer.shader_blend.is_some();
            self.has_blending |= layer.shader_blend.is_some() || layer.blend != Blend::Over;
            let start = self.close_batch();
            self.open_layers.push(start);
            self.commands.push(Command::Layer { entry: index, mask: None, end: 0 });
        }
        self.elements += usize::from(!entry.primitives.is_empty());
        self.push(painter, &entry.primitives);
    }

    /// Closes the layer of an entry, if it has one.
    #[inline]
    pub(super) fn leave(&mut self, painter: &Painter, index: u32, entry: &Entry) {
        let Some(layer) = entry.layer() else { return };
        let content_end = self.close_batch();
        if let Some(mask) = &layer.mask {
            self.push(painter, mask);
        }
        let (mask, end) = (layer.mask.as_ref().map(|_| content_end), self.close_batch());
        if let Some(start) = self.open_layers.pop() {
            self.commands[start] = Command::Layer { entry: index, mask, end };
        }
    }

    /// Returns the index of the next command.
    pub(super) fn close_batch(&mut self) -> usize {
        if let Some(batch) = self.open.take() {
            self.has_blending |= batch.blend != Blend::Over;
            self.commands.push(Command::Draw(batch));
        }
        self.commands.len()
    }

    /// Puts the draw list on the heap.
    pub(super) fn finish(&mut self, heap: &mut Heap) {
        self.close_batch();
        self.list.resize(self.list.len().next_multiple_of(2), [0; 2]);
        heap.store(&mut self.block, bytemuck::cast_slice(&self.list));
        self.list.clear();
        self.list.shrink_to(SPARE_ENTRIES);
    }

    #[inline]
    fn push(&mut self, painter: &Painter, primitives: &Primitives) {
        for primitive in primitives {
            for (quads, features) in painter.runs(primitive).into_iter().filter(|(quads, _)| quads.count > 0) {
                let (first, blend, image) = (self.list.len() as u32, primitive.blend, primitive.image());
                let run = Batch { first, count: quads.count, features, blend, image, area: quads.area, wasted: 0.0 };
                self.list.extend((0..quads.count).map(|quad| [primitive.item, quads.address + quad * QUAD_TEXELS]));
                if !self.open.as_mut().is_some_and(|batch| batch.try_append(&run)) {
                    self.close_batch();
                    self.open = Some(run);
                }
            }
        }
    }
}

impl Batch {
    #[inline]
    fn try_append(&mut self, next: &Self) -> bool {
        let needless = |a: &Self, b: &Self| if a.features.contains(b.features) { 0.0 } else { a.area };
        let waste = needless(self, next) + needless(next, self);
        let image = self.image.or(next.image);
        let joins = next.image.is_none_or(|_| next.image == image)
            && self.blend == next.blend
            && waste <= PIXELS_PER_DRAW
            && self.wasted + waste <= MAX_WASTED_PIXELS;
        if joins {
            self.count += next.count;
            self.features |= next.features;
            (self.image, self.area, self.wasted) = (image, self.area + next.area, self.wasted + waste);
        }
        joins
    }
}
