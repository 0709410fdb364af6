//! Draws a subtree to a texture and composes it; keeps the texture while the subtree stays as it is.

use std::ops::Range;

use glam::{DAffine2, DVec2};
use silverpoint_geometry::Rect;
use silverpoint_scene::{ElementId, MaskMode};

use super::effects::Filter;
use super::pool::{Patch, Pool};
use super::{Blit, Canvas, Planner};
use crate::RenderError;
use crate::display::{BLEED, Layer};
use crate::gpu::Program;
use crate::tree::{is_nowhere, slot_of};

/// The bytes of finished layers that are kept from frame to frame.
const KEPT_BYTES: u64 = 96 << 20;
/// A canvas draws what waits once the layers that it holds on to come to this many pixels, or this many.
const MOST_BORROWED: (u32, usize) = (4 << 20, 256);
/// How far, in pixels, a kept layer may be from where it would be drawn now.
const UNNOTICED: f64 = 1.0 / 256.0;

pub(super) struct KeptLayer {
    patches: Patches,
    stamp: Stamp,
}

/// All that the patches of a layer depend on.
#[derive(Clone, Copy)]
struct Stamp {
    /// From the element's coordinates to the patches' pixels.
    to_patch: DAffine2,
    /// What the patches hold, and the part of it that is finished, in their own pixels.
    extents: [Rect; 2],
    /// The frame in which its subtree had last changed.
    changed_in: u64,
}

struct Patches {
    content: Patch,
    mask: Option<Patch>,
}

impl KeptLayer {
    pub(super) fn discard(self, pool: &mut Pool) {
        self.patches.mask.into_iter().chain([self.patches.content]).for_each(|patch| pool.discard(patch));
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
    stamp: Stamp,
    /// The index of its first pass.
    first_pass: usize,
}

impl Stamp {
    fn matches(&self, old: &Self) -> bool {
        let from_old = self.to_patch * old.to_patch.inverse();
        let stays = |at: &DVec2| from_old.transform_point2(*at).distance(*at) < UNNOTICED;
        (self.changed_in, self.extents) == (old.changed_in, old.extents) && self.extents[0].corners().iter().all(stays)
    }
}

impl<'a> Planner<'a> {
    /// This recurses to the scene's greatest depth, so all that takes room on the stack is in the functions that it
    /// calls.
    pub(super) fn draw_layer(
        &mut self,
        canvas: &mut Canvas,
        entry: u32,
        content: Range<usize>,
        mask: Option<Range<usize>>,
    ) -> Result<(), RenderError> {
        let Some(mut placed) = self.place(entry, canvas.region) else { return Ok(()) };
        if let Some(patches) = self.reuse(&mut placed) {
            return self.compose(canvas, &placed, patches);
        }
        self.depth += 1;
        let content = self.draw_apart(placed.region, content)?;
        self.depth -= 1;
        self.complete(canvas, &placed, content, mask)
    }

    fn place(&mut self, entry: u32, within: Rect) -> Option<Box<Placed<'a>>> {
        let (id, to_pixels, layer) = self.display.layer(entry)?;
        let node = &self.display.tree.nodes[slot_of(id)];
        let in_pixels = |local: Rect| whole_pixels(local.transformed(to_pixels).inflated(BLEED));
        let shown = Some(self.display.tree.shown[slot_of(id)]).filter(|shown| !is_nowhere(*shown))?;
        let visible = in_pixels(shown).intersection(within).filter(|visible| visible.size().min_element() > 0.0)?;
        let filter = layer.effect.map(|effect| Filter::new(effect, to_pixels.matrix2));
        let region =
            filter.map_or(visible, |filter| filter.region(visible, in_pixels(node.painted), self.context.longest_side));
        let stamp = Stamp {
            to_patch: DAffine2::from_translation(-region.min) * to_pixels,
            extents: [region, visible].map(|rect| super::moved(rect, -region.min)),
            changed_in: node.changed_in,
        };
        self.plan.layers += 1;
        Some(Box::new(Placed { id, layer, filter, region, visible, stamp, first_pass: self.plan.passes.len() }))
    }

    /// The patches from the last plan, if they are still right and can be kept again.
    fn reuse(&mut self, placed: &mut Placed<'_>) -> Option<Patches> {
        let old = self.old_layers.remove(&placed.id)?;
        if self.depth == 0 && self.kept_bytes + old.patches.bytes() <= KEPT_BYTES && placed.stamp.matches(&old.stamp) {
            // Or a layer that creeps, unnoticed in each frame, would never be drawn again.
            placed.stamp = old.stamp;
            return Some(old.patches);
        }
        old.discard(&mut self.plan.pool);
        None
    }

    /// Applies the effect to `content`, draws the mask, and composes them.
    fn complete(
        &mut self,
        canvas: &mut Canvas,
        placed: &Placed<'_>,
        mut content: Patch,
        mask: Option<Range<usize>>,
    ) -> Result<(), RenderError> {
        if let Some(filter) = placed.filter {
            content = self.filter(filter, content, placed.region)?;
        }
        let mask = mask.map(|mask| self.draw_apart(placed.region, mask)).transpose()?;
        self.compose(canvas, placed, Patches { content, mask })
    }

    fn compose(&mut self, canvas: &mut Canvas, placed: &Placed<'_>, patches: Patches) -> Result<(), RenderError> {
        let (Placed { layer, .. }, Patches { content, mask }) = (placed, &patches);
        let program = if mask.is_some() { Program::Masked } else { Program::Copy };
        let blit = Blit {
            sources: [Some(content), mask.as_ref()],
            tint: [layer.opacity.into(); 4],
            options: [f64::from(layer.mask_mode == MaskMode::Luminance), 0.0, 0.0],
            clip: layer.clip,
            ..Blit::new(program, placed.visible, content, placed.region.min)
        };
        canvas.blit(blit);

        // Once one does not fit none is kept, or a replay would draw the one over the sheet of a later one.
        self.kept_bytes += if self.depth == 0 { patches.bytes() } else { 0 };
        if self.depth == 0 && self.kept_bytes <= KEPT_BYTES {
            self.plan.passes[placed.first_pass..].iter_mut().for_each(|pass| pass.runs_once = true);
            self.plan.kept.insert(placed.id, KeptLayer { patches, stamp: placed.stamp });
            return Ok(());
        }
        patches.mask.into_iter().chain([patches.content]).for_each(|patch| canvas.borrow(patch, &mut self.plan.pool));
        let pixels = || canvas.borrowed.iter().map(|patch| patch.size.element_product()).sum::<u32>();
        if canvas.borrowed.len() > MOST_BORROWED.1 || pixels() > MOST_BORROWED.0 {
            self.flush(canvas)?;
        }
        Ok(())
    }

    fn draw_apart(&mut self, region: Rect, commands: Range<usize>) -> Result<Patch, RenderError> {
        let mut canvas = self.canvas(region);
        self.run(commands, &mut canvas)?;
        self.finish(canvas)
    }
}

impl Patches {
    fn bytes(&self) -> u64 {
        self.content.bytes() + self.mask.as_ref().map_or(0, Patch::bytes)
    }
}
