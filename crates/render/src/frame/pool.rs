//! The textures that layers are drawn to, reused within a frame and from one to the next.

use glam::UVec2;
use rustc_hash::FxHashMap;

use super::pages::{Allocation, Pages};
use crate::RenderError;
use crate::gpu::{Context, Format, Texture};

/// The most bytes of layers. Only hundreds of nested layers, each as large as the view, need as much.
const LIMIT: u64 = 2 << 30;
/// Unused textures are kept up to this many bytes, since a layer that changes takes turns between two.
const SPARE_BYTES: u64 = 32 << 20;

/// A finished surface: a whole texture, or a part of a page.
#[derive(Clone)]
pub(super) struct SubTexture {
    pub(super) texture: Texture,
    pub(super) origin: UVec2,
    pub(super) size: UVec2,
    pub(super) allocation: Option<Allocation>,
}

impl SubTexture {
    pub(super) fn whole(texture: Texture) -> Self {
        Self { origin: UVec2::ZERO, size: texture.size, texture, allocation: None }
    }

    pub(super) fn bytes(&self) -> u64 {
        4 * u64::from(self.size.element_product())
    }
}

#[derive(Default)]
pub(super) struct Pool {
    pub(super) pages: Pages,
    /// By size, each with whether the plan being made has used it.
    free: FxHashMap<UVec2, Vec<(Texture, bool)>>,
    /// Of all textures, free or not.
    bytes: u64,
    is_in_use: bool,
}

impl Pool {
    /// Rounds up to one of a few sizes to an octave, so that a layer that grows and shrinks finds its textures again.
    pub(super) fn rounded(size: UVec2) -> UVec2 {
        size.map(|side| side.max(1).next_multiple_of((side.next_power_of_two() / 16).max(16)))
    }

    pub(super) fn take(&mut self, context: &Context, size: UVec2) -> Result<Texture, RenderError> {
        self.is_in_use = true;
        if let Some((texture, _)) = self.free.get_mut(&size).and_then(Vec::pop) {
            return Ok(texture);
        } else if self.bytes > LIMIT {
            return Err(RenderError::TooMuchInView { limit: LIMIT });
        }
        let texture = context.texture(size, Format::Color);
        self.bytes += texture.bytes;
        Ok(texture)
    }

    /// Takes back a sub-texture that the passes planned so far may read.
    pub(super) fn release(&mut self, image: SubTexture) {
        match image.allocation {
            Some(allocation) => self.pages.free_later(allocation),
            None => self.free.entry(image.size).or_default().push((image.texture, true)),
        }
    }

    /// Takes back a sub-texture that this plan does not read.
    pub(super) fn discard(&mut self, image: SubTexture) {
        match image.allocation {
            Some(allocation) => self.pages.free(allocation),
            None => self.release(image),
        }
    }

    /// Ends a plan. If it drew no layer, nothing is kept.
    pub(super) fn drop_unused(&mut self) {
        let is_in_use = std::mem::take(&mut self.is_in_use);
        let mut spare = 0;
        self.free.retain(|_, textures| {
            textures.retain_mut(|(texture, was_used)| {
                spare += if std::mem::take(was_used) { 0 } else { texture.bytes };
                let stays = is_in_use && spare <= SPARE_BYTES;
                self.bytes -= if stays { 0 } else { texture.bytes };
                stays
            });
            !textures.is_empty()
        });
    }

    pub(super) fn bytes(&self) -> u64 {
        self.bytes + self.pages.bytes()
    }
}
