//! Writes the draw list, and groups it into as few draws as is worth it.
//!
//! A draw can hold quads of any meshes and brushes, in paint order. It ends only at a layer, at another image, or where
//! a simpler shader would save more than a draw costs.

use super::Step;
use super::entry::Entry;
use crate::cache::Handle;
use crate::gpu::Features;
use crate::heap::{Block, Heap};
use crate::mesh::QUAD_TEXELS;
use crate::paint::Primitives;

/// A draw costs about as much as running needless shader code for this many pixels.
const PIXELS_PER_DRAW: f32 = 30_000.0;
/// Small quads join a draw with features that they do not need until they add up to this many pixels.
const MAX_WASTED_PIXELS: f32 = 500_000.0;

/// Consecutive entries of the draw list.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Batch {
    pub(crate) first: u32,
    pub(crate) count: u32,
    pub(crate) features: Features,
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
    /// Pairs of an item and a quad.
    list: Vec<[u32; 2]>,
    /// The draw that further quads may join.
    open: Option<Batch>,
}

impl Batches {
    pub(super) fn rebuild(&mut self, steps: &[Step], entries: &[Entry], heap: &mut Heap) {
        self.commands.clear();
        self.list.clear();
        self.elements = 0;
        let mut open_layers = Vec::new();
        for &step in steps {
            match step {
                Step::Enter(index) => {
                    let entry = &entries[index as usize];
                    if entry.layer.is_some() {
                        open_layers.push(self.close_batch());
                        self.commands.push(Command::Layer { entry: index, mask: None, end: 0 });
                    }
                    self.elements += usize::from(!entry.primitives.is_empty());
                    self.push(&entry.primitives);
                }
                Step::Leave(entry) => {
                    let content_end = self.close_batch();
                    let primitives = entries[entry as usize].layer.as_ref().and_then(|layer| layer.mask.as_ref());
                    let mask = primitives.inspect(|primitives| self.push(primitives)).map(|_| content_end);
                    let end = self.close_batch();
                    if let Some(start) = open_layers.pop() {
                        self.commands[start] = Command::Layer { entry, mask, end };
                    }
                }
            }
        }
        self.close_batch();
        self.list.resize(self.list.len().next_multiple_of(2), [0; 2]);
        heap.store(&mut self.block, bytemuck::cast_slice(&self.list));
    }

    /// Returns the index of the next command.
    fn close_batch(&mut self) -> usize {
        if let Some(batch) = self.open.take() {
            self.commands.push(Command::Draw(batch));
        }
        self.commands.len()
    }

    #[inline]
    fn push(&mut self, primitives: &Primitives) {
        for primitive in primitives {
            for (quads, features) in primitive.runs().into_iter().filter(|(quads, _)| quads.count > 0) {
                let first = self.list.len() as u32;
                let run = Batch {
                    first,
                    count: quads.count,
                    features,
                    image: primitive.image,
                    area: quads.area,
                    wasted: 0.0,
                };
                self.list
                    .extend((0..quads.count).map(|quad| [primitive.item.address, quads.address + quad * QUAD_TEXELS]));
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
