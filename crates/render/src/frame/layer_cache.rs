//! Keeps finished layers from frame to frame, while their subtrees stay as they are.

use glam::{DAffine2, DVec2};
use rustc_hash::FxHashMap;
use silverpoint_geometry::Rect;
use silverpoint_scene::{EdgeMode, ElementId};

use super::pool::{Pool, SubTexture};
use crate::tree::translated;

const MAX_BYTES: u64 = 96 << 20;
/// How far, in pixels, a cached layer may be from where it would be drawn now.
const POSITION_TOLERANCE: f64 = 1.0 / 256.0;

/// A layer that is drawn, and is yet to be composed.
#[derive(Clone)]
pub(super) struct DrawnLayer {
    pub(super) content: SubTexture,
    pub(super) mask: Option<SubTexture>,
    /// The pixel of the view at the corner of both.
    pub(super) origin: DVec2,
}

impl DrawnLayer {
    fn bytes(&self) -> u64 {
        self.content.bytes() + self.mask.as_ref().map_or(0, SubTexture::bytes)
    }
}

/// All that the pixels of a layer depend on.
#[derive(Clone, Copy)]
pub(super) struct LayerKey {
    pub(super) to_pixels: DAffine2,
    /// The pixels of the view that are finished.
    pub(super) visible: Rect,
    /// The frame in which its subtree had last changed, the display's generation, and the edge mode that it inherits.
    pub(super) version: (u32, u32, EdgeMode),
}

impl LayerKey {
    /// By how many whole pixels a layer that was drawn for `old` must be moved to serve for this, if it can.
    fn shift_from(&self, old: &Self, is_exact: bool) -> Option<DVec2> {
        let from_old = self.to_pixels * old.to_pixels.inverse();
        let shift = (from_old.transform_point2(old.visible.min) - old.visible.min).round();
        let stays = |at: &DVec2| from_old.transform_point2(*at).distance(*at + shift) < POSITION_TOLERANCE;
        let is_in_place = self.to_pixels == old.to_pixels || !is_exact && old.visible.corners().iter().all(stays);
        (self.version == old.version && is_in_place && translated(old.visible, shift).contains_rect(self.visible))
            .then_some(shift)
    }
}

struct CachedLayer {
    drawn: DrawnLayer,
    /// What it was drawn for, however it has been moved since; or one that creeps would never be drawn again.
    key: LayerKey,
    /// The plan that last composed it.
    used_in: u64,
}

#[derive(Default)]
pub(super) struct LayerCache {
    layers: FxHashMap<ElementId, CachedLayer>,
    plan: u64,
    /// Whether the plan being made draws only a part of the view, so that the layers elsewhere are still wanted.
    is_partial: bool,
    /// Of the layers that are known to be wanted.
    bytes: u64,
    /// Once one does not fit none is kept, or a replay would draw the one over the texture of a later one.
    is_full: bool,
}

impl LayerCache {
    pub(super) fn len(&self) -> usize {
        self.layers.len()
    }

    pub(super) fn begin_plan(&mut self, pool: &mut Pool, is_partial: bool, dropped: Vec<ElementId>) {
        (self.plan, self.is_partial, self.is_full) = (self.plan + 1, is_partial, false);
        self.bytes = if is_partial { self.bytes } else { 0 };
        dropped.into_iter().for_each(|id| self.evict(pool, id));
    }

    pub(super) fn end_plan(&mut self, pool: &mut Pool) {
        if !self.is_partial {
            self.layers
                .extract_if(|_, layer| layer.used_in != self.plan)
                .for_each(|(_, layer)| discard(pool, layer.drawn));
        }
    }

    pub(super) fn get(&mut self, pool: &mut Pool, id: ElementId, key: &LayerKey, is_exact: bool) -> Option<DrawnLayer> {
        let layer = self.layers.get_mut(&id)?;
        let bytes = self.bytes + if self.is_partial { 0 } else { layer.drawn.bytes() };
        if let Some(shift) = key.shift_from(&layer.key, is_exact).filter(|_| bytes <= MAX_BYTES) {
            (self.bytes, layer.used_in) = (bytes, self.plan);
            return Some(DrawnLayer { origin: layer.drawn.origin + shift, ..layer.drawn.clone() });
        } else if layer.used_in != self.plan {
            self.evict(pool, id);
        }
        None
    }

    /// Returns whether it took the layer.
    pub(super) fn insert(&mut self, id: ElementId, key: LayerKey, drawn: &DrawnLayer) -> bool {
        self.is_full |= self.bytes + drawn.bytes() > MAX_BYTES;
        if self.is_full || self.layers.contains_key(&id) {
            return false;
        }
        self.bytes += drawn.bytes();
        self.layers.insert(id, CachedLayer { drawn: drawn.clone(), key, used_in: self.plan });
        true
    }

    fn evict(&mut self, pool: &mut Pool, id: ElementId) {
        if let Some(layer) = self.layers.remove(&id) {
            self.bytes -= if self.is_partial { layer.drawn.bytes() } else { 0 };
            discard(pool, layer.drawn);
        }
    }
}

fn discard(pool: &mut Pool, drawn: DrawnLayer) {
    pool.discard(drawn.content);
    if let Some(mask) = drawn.mask {
        pool.discard(mask);
    }
}
