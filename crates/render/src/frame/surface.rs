//! Something that is being drawn into, and how its draws become passes.

use glam::{DVec2, UVec2};
use silverpoint_geometry::Rect;

use super::Planner;
use super::draws::{Blit, Draws};
use super::pool::{Pool, SubTexture};
use crate::RenderError;
use crate::display::Batch;
use crate::gpu::{Format, Pass, Program, QUADS_PER_DRAW, Snapshot, Texture};

pub(super) struct Surface {
    /// The pixels of the view that it shows.
    pub(super) region: Rect,
    /// The part of those that is being drawn, if that is not all.
    pub(super) scissor: Option<Rect>,
    /// The size of its texture, which may be larger.
    size: UVec2,
    /// Taken from the pool at the first pass, so that a chain of nested layers needs only two.
    texture: Option<Texture>,
    /// Where the view lies in the frame's target, if this is that.
    target_origin: Option<UVec2>,
    /// What the next pass begins with, and its draws.
    pub(super) snapshot: Option<Snapshot>,
    pub(super) clear: Option<[f64; 4]>,
    draws: Draws,
    /// Textures that those draws read, to go back to the pool after them.
    pub(super) pending_sources: Vec<SubTexture>,
    /// The first stage of the pages that comes after all that it reads; `None` if it cannot lie in a page.
    pub(super) stage: Option<u8>,
}

impl Surface {
    /// One that shows a view of `size` and holds what was drawn before: `texture`, or else the target from `origin` on.
    pub(super) fn of_view(size: UVec2, origin: UVec2, texture: Option<Texture>) -> Self {
        Self {
            region: Rect::from_size(size.as_dvec2()),
            scissor: None,
            size,
            target_origin: texture.is_none().then_some(origin),
            texture,
            snapshot: None,
            clear: None,
            draws: Draws::default(),
            pending_sources: Vec::new(),
            stage: None,
        }
    }

    /// The pixels that are being drawn.
    pub(super) fn area(&self) -> Rect {
        self.scissor.unwrap_or(self.region)
    }

    pub(super) fn blit(&mut self, blit: Blit<'_>) {
        for source in blit.sources.into_iter().flatten() {
            self.stage = self.stage.zip(source.allocation).map(|(own, allocation)| own.max(allocation.stage + 1));
        }
        self.draws.blit(blit);
    }

    /// Gives `source` back to the pool once the draws that wait have read it.
    pub(super) fn release_after_pass(&mut self, source: SubTexture, pool: &mut Pool) {
        if source.allocation.is_some() { pool.release(source) } else { self.pending_sources.push(source) }
    }

    /// The corner and the size of a box of the view's pixels, among its own.
    fn locate(&self, pixels: Rect) -> [UVec2; 2] {
        [pixels.min - self.region.min, pixels.size()].map(|pair: DVec2| pair.as_uvec2())
    }
}

impl Planner<'_> {
    /// A transparent surface of its own for a box of whole pixels.
    pub(super) fn surface(&self, region: Rect) -> Surface {
        let size = Pool::rounded(region.size().as_uvec2()).min(UVec2::splat(self.context.max_texture_side));
        let (clear, stage) = (Some([0.0; 4]), self.uses_pages.then_some(0));
        Surface { region, clear, stage, target_origin: None, ..Surface::of_view(size, UVec2::ZERO, None) }
    }

    pub(super) fn draw_batch(&self, surface: &mut Surface, batch: &Batch) {
        let image = batch.image.map(|image| self.display.painter.images.texture(image));
        let scissor = surface.scissor.map(|scissor| surface.locate(scissor));
        for done in (0..batch.count).step_by(QUADS_PER_DRAW as usize) {
            let first_entry = 2 * self.display.batches().block.address + batch.first + done;
            let quads = (first_entry, (batch.count - done).min(QUADS_PER_DRAW));
            surface.draws.paint((Program::Paint(batch.features), batch.blend), quads, image.cloned(), scissor);
        }
    }

    /// Ends a pass with the draws that wait.
    pub(super) fn flush(&mut self, surface: &mut Surface) -> Result<(), RenderError> {
        if surface.target_origin.is_none() && surface.texture.is_none() {
            surface.texture = Some(self.plan.pool.take(self.context, surface.size)?);
        }
        surface.stage = None;
        let before = surface.target_origin.unwrap_or_default();
        surface.draws.place(surface.region.min - before.as_dvec2(), before + surface.size);
        let draws = self.plan.adopt(std::mem::take(&mut surface.draws));
        let (texture, snapshot, clear) = (surface.texture.clone(), surface.snapshot.take(), surface.clear.take());
        self.plan.passes.push(Pass { texture, snapshot, clear, draws, runs_once: false });
        surface.pending_sources.drain(..).for_each(|source| self.plan.pool.release(source));
        Ok(())
    }

    /// Ends a surface of its own, and returns where it lies, which is to be given back.
    pub(super) fn finish(&mut self, mut surface: Surface) -> Result<SubTexture, RenderError> {
        let Surface { region, size, stage, ref mut draws, .. } = surface;
        if let Some(stage) = stage
            && let Some(in_page) = self.plan.pool.pages.draw(self.context, (region, size, stage), draws)
        {
            return Ok(in_page);
        }
        let texture = surface.texture.take().map_or_else(|| self.plan.pool.take(self.context, size), Ok)?;
        surface.texture = Some(texture.clone());
        self.flush(&mut surface)?;
        Ok(SubTexture::whole(texture))
    }

    /// A copy of what `surface` holds in `area` by now, which the draws up to its next pass can read.
    pub(super) fn backdrop(&mut self, surface: &mut Surface, area: Rect) -> Result<SubTexture, RenderError> {
        self.flush(surface)?;
        let [origin, size] = surface.locate(area);
        let room = self.plan.blend_backdrop.as_ref().map_or(UVec2::ZERO, |known| known.size);
        self.plan.blend_backdrop.take_if(|_| size.cmpgt(room).any());
        let larger = Pool::rounded(size.max(room)).min(UVec2::splat(self.context.max_texture_side));
        let into = self.plan.blend_backdrop.get_or_insert_with(|| self.context.texture(larger, Format::Color));
        let origin = origin + surface.target_origin.unwrap_or_default();
        surface.snapshot = Some(Snapshot { origin, size, into: into.clone() });
        Ok(SubTexture::whole(into.clone()))
    }
}
