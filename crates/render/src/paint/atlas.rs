//! The texture that holds small glyphs.
//!
//! A glyph is kept at three samples to a pixel each way, and each sample is the coverage of a whole pixel centred on
//! it. One entry is then right at any fraction of a pixel and at any rotation, so moving text rasterises nothing.

use etagere::BucketedAtlasAllocator;
use glam::{IVec2, UVec2};
use swash::scale::image::Image;

use crate::gpu::{Context, Format, Texture};

pub(super) const SAMPLES_PER_PIXEL: i32 = 3;
/// Every device has textures of this side.
const SIDE: u32 = 2048;
/// Samples round a glyph: one for the pixel's own width, and an empty one for the bilinear filter.
const BORDER: i32 = 2;

/// A glyph in the atlas, measured in samples.
#[derive(Clone, Copy, Debug)]
pub(super) struct AtlasGlyph {
    /// Its top left corner, from the glyph's origin.
    pub(super) offset: IVec2,
    pub(super) in_atlas: IVec2,
    pub(super) size: IVec2,
}

pub(super) struct Atlas {
    pub(super) texture: Texture,
    space: BucketedAtlasAllocator,
}

impl Atlas {
    pub(super) fn new(context: &Context) -> Self {
        let texture = context.texture(UVec2::splat(SIDE), Format::Coverage);
        Self { texture, space: BucketedAtlasAllocator::new(etagere::size2(SIDE as i32, SIDE as i32)) }
    }

    pub(super) fn clear(&mut self) {
        self.space.clear();
    }

    /// Adds a mask that was rasterised at [`SAMPLES_PER_PIXEL`]; `None` if there is no room.
    pub(super) fn add(&mut self, context: &Context, mask: &Image, uploaded: &mut u64) -> Option<AtlasGlyph> {
        let inner = UVec2::new(mask.placement.width, mask.placement.height).as_ivec2();
        let size = inner + 2 * BORDER;
        let corner = self.space.allocate(etagere::size2(size.x, size.y))?.rectangle.min;
        let (in_atlas, width) = (IVec2::new(corner.x, corner.y), size.x as usize);

        let mut sums = vec![0_u16; size.element_product() as usize];
        for (y, row) in mask.data.chunks(inner.x.max(1) as usize).enumerate() {
            for line in sums[(y + 1) * width..].chunks_mut(width).take(SAMPLES_PER_PIXEL as usize) {
                for shift in 1..=SAMPLES_PER_PIXEL as usize {
                    line[shift..].iter_mut().zip(row).for_each(|(sum, sample)| *sum += u16::from(*sample));
                }
            }
        }
        let count = (SAMPLES_PER_PIXEL * SAMPLES_PER_PIXEL) as u16;
        let coverage: Vec<_> = sums.iter().map(|sum| ((sum + count / 2) / count) as u8).collect();
        *uploaded += context.upload(&self.texture, 0, in_atlas.as_uvec2(), size.as_uvec2(), &coverage);
        Some(AtlasGlyph { offset: IVec2::new(mask.placement.left, -mask.placement.top) - BORDER, in_atlas, size })
    }
}
