//! Draws a subtree to a texture and composes it; keeps the texture while the subtree stays as it is.

use std::ops::Range;

use glam::DAffine2;
use silverpoint_geometry::Rect;
use silverpoint_scene::MaskMode;

use super::pool::Pool;
use super::{Blit, Canvas, Planner};
use crate::RenderError;
use crate::display::BLEED;
use crate::gpu::{Program, Sheet};
use crate::tree::{is_nowhere, slot_of};

/// The bytes of finished layers that are kept from frame to frame.
const KEPT_BYTES: u64 = 96 << 20;
/// A canvas draws what waits once the layers that it holds on to come to this many pixels, or this many.
const MOST_BORROWED: (u32, usize) = (4 << 20, 256);
/// How far, in pixels, a kept layer may be from where it would be drawn now.
const UNNOTICED: f64 = 1.0 / 256.0;

pub(super) struct KeptLayer {
    sheets: Sheets,
    /// From the element's coordinates to the sheets' pixels.
    to_sheet: DAffine2,
    /// What the sheets hold, and the part of it that is finished, in their own pixels.
    extents: [Rect; 2],
    /// The frame in which its subtree had last changed.
    changed_in: u64,
}

struct Sheets {
    content: Sheet,
    mask: Option<Sheet>,
}

impl KeptLayer {
    pub(super) fn give_back(self, pool: &mut Pool) {
        self.sheets.mask.into_iter().chain([self.sheets.content]).for_each(|sheet| pool.give_back(sheet));
    }
}

pub(super) fn whole_pixels(rect: Rect) -> Rect {
    Rect { min: rect.min.floor(), max: rect.max.ceil() }
}

impl Planner<'_> {
    pub(super) fn draw_layer(
        &mut self,
        canvas: &mut Canvas,
        entry: u32,
        content: Range<usize>,
        mask: Option<Range<usize>>,
    ) -> Result<(), RenderError> {
        let Some((id, to_pixels, layer)) = self.display.layer(entry) else { return Ok(()) };
        let node = &self.display.tree.nodes[slot_of(id)];
        let shown = Some(node.shown()).filter(|shown| !is_nowhere(*shown));
        let in_pixels = |local: Rect| whole_pixels(local.transformed(to_pixels).inflated(BLEED));
        let visible = shown.and_then(|shown| in_pixels(shown).intersection(canvas.region));
        let Some(visible) = visible.filter(|visible| visible.size().min_element() > 0.0) else { return Ok(()) };
        let filter = layer.effect.map(|effect| super::effects::Filter::new(effect, to_pixels.matrix2));
        let region =
            filter.map_or(visible, |filter| filter.region(visible, in_pixels(node.painted), self.context.longest_side));
        self.plan.layers += 1;

        let to_sheet = DAffine2::from_translation(-region.min) * to_pixels;
        let extents = [region, visible].map(|rect| super::moved(rect, -region.min));
        let is_right = |old: &KeptLayer| {
            let from_old = to_sheet * old.to_sheet.inverse();
            let stays = extents[0].corners().iter().all(|at| from_old.transform_point2(*at).distance(*at) < UNNOTICED);
            stays && old.changed_in == node.changed_in && old.extents == extents
        };
        let first_pass = self.plan.passes.len();
        let kept = match self.old_layers.remove(&id) {
            Some(old) if self.depth == 0 && self.kept_bytes + old.sheets.bytes() <= KEPT_BYTES && is_right(&old) => old,
            old => {
                old.into_iter().for_each(|old| old.give_back(&mut self.plan.pool));
                self.depth += 1;
                let mut sheet = self.draw_apart(region, content)?;
                if let Some(filter) = filter {
                    sheet = self.filter(filter, sheet, region)?;
                }
                let mask = mask.map(|mask| self.draw_apart(region, mask)).transpose()?;
                self.depth -= 1;
                KeptLayer { sheets: Sheets { content: sheet, mask }, to_sheet, extents, changed_in: node.changed_in }
            }
        };

        let Sheets { content, mask } = &kept.sheets;
        let program = if mask.is_some() { Program::Masked } else { Program::Copy };
        let blit = Blit {
            sources: [Some(content), mask.as_ref()],
            tint: [layer.opacity.into(); 4],
            options: [f64::from(layer.mask_mode == MaskMode::Luminance), 0.0, 0.0],
            clip: layer.clip,
            ..Blit::new(program, visible, content, region.min)
        };
        self.blit(canvas, blit);

        let bytes = kept.sheets.bytes();
        // Once one does not fit none is kept, or a replay would draw the one over the sheet of a later one.
        self.kept_bytes += if self.depth == 0 { bytes } else { 0 };
        if self.depth == 0 && self.kept_bytes <= KEPT_BYTES {
            self.plan.passes[first_pass..].iter_mut().for_each(|pass| pass.runs_once = true);
            self.plan.kept.insert(id, kept);
            return Ok(());
        }
        canvas.borrowed.extend(kept.sheets.mask.into_iter().chain([kept.sheets.content]));
        let pixels = || canvas.borrowed.iter().map(|sheet| sheet.size().element_product()).sum::<u32>();
        if canvas.borrowed.len() > MOST_BORROWED.1 || pixels() > MOST_BORROWED.0 {
            self.flush(canvas)?;
        }
        Ok(())
    }

    fn draw_apart(&mut self, region: Rect, commands: Range<usize>) -> Result<Sheet, RenderError> {
        let mut canvas = self.canvas(region);
        self.run(commands, &mut canvas)?;
        self.finish(canvas)
    }
}

impl Sheets {
    fn bytes(&self) -> u64 {
        self.content.bytes() + self.mask.as_ref().map_or(0, Sheet::bytes)
    }
}
