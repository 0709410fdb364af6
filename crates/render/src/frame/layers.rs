//! Draws a subtree to a texture and composes it; keeps the texture while the subtree stays as it is.

use std::ops::Range;

use glam::{DAffine2, DVec2};
use silverpoint_geometry::Rect;
use silverpoint_scene::{ElementId, MaskMode};

use super::effects::Filter;
use super::pool::{Pool, SubTexture};
use super::{Blit, Planner, Surface};
use crate::RenderError;
use crate::display::{AA_MARGIN, Command, Layer};
use crate::gpu::Program;
use crate::tree::{is_empty, slot_of};

/// The bytes of finished layers that are kept from frame to frame.
const MAX_CACHED_BYTES: u64 = 96 << 20;
/// A surface draws what waits once the layers that it holds on to come to this many pixels, or this many.
const MAX_PENDING_SOURCES: (u32, usize) = (4 << 20, 256);
/// How far, in pixels, a kept layer may be from where it would be drawn now.
const POSITION_TOLERANCE: f64 = 1.0 / 256.0;

pub(super) struct CachedLayer {
    textures: LayerTextures,
    key: LayerKey,
}

/// All that the textures of a layer depend on.
#[derive(Clone, Copy)]
struct LayerKey {
    /// From the element's coordinates to the textures' pixels.
    to_texture: DAffine2,
    /// What the textures hold, and the part of it that is finished, in their own pixels.
    extents: [Rect; 2],
    /// The frame in which its subtree had last changed.
    changed_in: u64,
}

struct LayerTextures {
    content: SubTexture,
    mask: Option<SubTexture>,
}

impl CachedLayer {
    pub(super) fn discard(self, pool: &mut Pool) {
        pool.discard(self.textures.content);
        if let Some(mask) = self.textures.mask {
            pool.discard(mask);
        }
    }
}

pub(super) fn whole_pixels(rect: Rect) -> Rect {
    Rect { min: rect.min.floor(), max: rect.max.ceil() }
}

/// A layer, as it lies in this frame.
struct Placed<'a> {
    id: ElementId,
    layer: &'a Layer,
    filter: Option<Filter>,
    /// The pixels of the view that are drawn apart, and those of them that are composed.
    region: Rect,
    visible: Rect,
    key: LayerKey,
    /// The index of its first pass.
    first_pass: usize,
}

/// A layer whose content is being drawn, by the commands up to its `mask`, or else its `end`.
struct OpenLayer<'a> {
    placed: Placed<'a>,
    surface: Surface,
    mask: Option<usize>,
    end: usize,
}

impl LayerKey {
    fn matches(&self, old: &Self) -> bool {
        let from_old = self.to_texture * old.to_texture.inverse();
        let stays = |at: &DVec2| from_old.transform_point2(*at).distance(*at) < POSITION_TOLERANCE;
        (self.changed_in, self.extents) == (old.changed_in, old.extents) && self.extents[0].corners().iter().all(stays)
    }
}

impl<'a> Planner<'a> {
    /// Plans all the commands. Layers nest as deep as the scene does, so the open ones are kept on the heap.
    pub(super) fn run(&mut self, root: &mut Surface) -> Result<(), RenderError> {
        let (commands, mut next) = (&self.display.batches.commands, 0);
        let mut open = Vec::<OpenLayer<'a>>::new();
        loop {
            let finished = open.pop_if(|layer| next == layer.mask.unwrap_or(layer.end));
            self.depth = open.len();
            let surface = open.last_mut().map_or(&mut *root, |layer| &mut layer.surface);
            if let Some(layer) = finished {
                next = layer.end;
                self.close(layer, surface)?;
                continue;
            }
            match commands.get(next) {
                None => return Ok(()),
                Some(Command::Draw(batch)) => self.draw_batch(surface, batch),
                Some(&Command::Layer { entry, mask, end }) => match self.open(entry, surface)? {
                    Some(placed) => open.push(OpenLayer { surface: self.surface(placed.region), placed, mask, end }),
                    None => next = end - 1,
                },
            }
            next += 1;
        }
    }

    /// Returns the layer if its content must be drawn: it is in view, and no cached copy can be composed instead.
    fn open(&mut self, entry: u32, parent: &mut Surface) -> Result<Option<Placed<'a>>, RenderError> {
        let Some(mut placed) = self.place(entry, parent.region) else { return Ok(None) };
        match self.reuse(&mut placed) {
            Some(textures) => self.compose(parent, &placed, textures).map(|()| None),
            None => Ok(Some(placed)),
        }
    }

    fn place(&mut self, entry: u32, within: Rect) -> Option<Placed<'a>> {
        let (id, to_pixels, layer) = self.display.layer(entry)?;
        let node = &self.display.tree.nodes[slot_of(id)];
        let in_pixels = |local: Rect| whole_pixels(local.transformed(to_pixels).inflated(AA_MARGIN));
        let shown = Some(self.display.tree.shown[slot_of(id)]).filter(|shown| !is_empty(*shown))?;
        let visible = in_pixels(shown).intersection(within).filter(|visible| visible.size().min_element() > 0.0)?;
        let filter = layer.effect.map(|effect| Filter::new(effect, to_pixels.matrix2));
        let region = filter
            .map_or(visible, |filter| filter.region(visible, in_pixels(node.painted), self.context.max_texture_side));
        let key = LayerKey {
            to_texture: DAffine2::from_translation(-region.min) * to_pixels,
            extents: [region, visible].map(|rect| super::moved(rect, -region.min)),
            changed_in: node.changed_in,
        };
        self.plan.layers += 1;
        Some(Placed { id, layer, filter, region, visible, key, first_pass: self.plan.passes.len() })
    }

    /// The textures from the last plan, if they are still right and can be kept again.
    fn reuse(&mut self, placed: &mut Placed<'_>) -> Option<LayerTextures> {
        let old = self.old_layers.remove(&placed.id)?;
        if self.depth == 0
            && self.cached_bytes + old.textures.bytes() <= MAX_CACHED_BYTES
            && placed.key.matches(&old.key)
        {
            // Or a layer that creeps, unnoticed in each frame, would never be drawn again.
            placed.key = old.key;
            return Some(old.textures);
        }
        old.discard(&mut self.plan.pool);
        None
    }

    /// Applies the layer's effect to its content, draws its mask, and composes them.
    fn close(&mut self, layer: OpenLayer<'_>, parent: &mut Surface) -> Result<(), RenderError> {
        let OpenLayer { placed, surface, mask, end } = layer;
        let mut content = self.finish(surface)?;
        if let Some(filter) = placed.filter {
            content = self.filter(filter, content, placed.region)?;
        }
        let mask = mask.map(|mask| self.draw_mask(placed.region, mask..end)).transpose()?;
        self.compose(parent, &placed, LayerTextures { content, mask })
    }

    fn compose(
        &mut self,
        surface: &mut Surface,
        placed: &Placed<'_>,
        textures: LayerTextures,
    ) -> Result<(), RenderError> {
        let (Placed { layer, .. }, LayerTextures { content, mask }) = (placed, &textures);
        let program = if mask.is_some() { Program::Masked } else { Program::Copy };
        let blit = Blit {
            sources: [Some(content), mask.as_ref()],
            tint: [layer.opacity.into(); 4],
            options: [f64::from(layer.mask_mode == MaskMode::Luminance), 0.0, 0.0],
            clip: layer.clip,
            ..Blit::new(program, placed.visible, content, placed.region.min)
        };
        surface.blit(blit);

        // Once one does not fit none is kept, or a replay would draw the one over the texture of a later one.
        self.cached_bytes += if self.depth == 0 { textures.bytes() } else { 0 };
        if self.depth == 0 && self.cached_bytes <= MAX_CACHED_BYTES {
            self.plan.passes[placed.first_pass..].iter_mut().for_each(|pass| pass.runs_once = true);
            self.plan.kept.insert(placed.id, CachedLayer { textures, key: placed.key });
            return Ok(());
        }
        surface.release_after_pass(textures.content, &mut self.plan.pool);
        if let Some(mask) = textures.mask {
            surface.release_after_pass(mask, &mut self.plan.pool);
        }
        let pixels = || surface.pending_sources.iter().map(|image| image.size.element_product()).sum::<u32>();
        if surface.pending_sources.len() > MAX_PENDING_SOURCES.1 || pixels() > MAX_PENDING_SOURCES.0 {
            self.flush(surface)?;
        }
        Ok(())
    }

    fn draw_mask(&mut self, region: Rect, commands: Range<usize>) -> Result<SubTexture, RenderError> {
        let mut surface = self.surface(region);
        for command in &self.display.batches.commands[commands] {
            if let Command::Draw(batch) = command {
                self.draw_batch(&mut surface, batch);
            }
        }
        self.finish(surface)
    }
}

impl LayerTextures {
    fn bytes(&self) -> u64 {
        self.content.bytes() + self.mask.as_ref().map_or(0, SubTexture::bytes)
    }
}
