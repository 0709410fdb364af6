//! The passes and draws of one frame. They are kept, and a frame in which nothing changed replays them.

mod draws;
mod effects;
mod layers;
mod pages;
mod pool;
mod target;

use glam::{DAffine2, DVec2, UVec2};
use rustc_hash::FxHashMap;
use silverpoint_geometry::Rect;
use silverpoint_scene::{Color, ElementId};

use self::draws::{Blit, Draw, Draws};
use self::layers::CachedLayer;
use self::pool::{Pool, SubTexture};
pub(crate) use self::target::Target;
use crate::display::{Batch, Command, Display};
use crate::gpu::{Context, HeapTexture, LAYER_FORMAT, Output, Program, QUADS_PER_DRAW, Texture, begin_pass};
use crate::heap::{Block, Texel};
use crate::{FrameStats, RenderError};

/// With fewer layers than this, a pass for each costs little, and pages would be mostly empty.
const MIN_PAGED_LAYERS: usize = 16;

struct Pass {
    /// `None` for the frame's target.
    texture: Option<Texture>,
    load: wgpu::LoadOp<wgpu::Color>,
    draws: Vec<(wgpu::RenderPipeline, Draw)>,
    /// Whether it makes a layer that is kept, and so need not run again.
    runs_once: bool,
}

#[derive(Default)]
pub(crate) struct Plan {
    passes: Vec<Pass>,
    records: Vec<Texel>,
    block: Block,
    pool: Pool,
    kept: FxHashMap<ElementId, CachedLayer>,
    /// A copy of what a target of linear light held before the frame.
    backdrop: Option<Texture>,
    layers: u64,
}

/// Something that is being drawn into, with the draws that wait for its next pass.
struct Surface {
    /// The pixels of the view that it shows.
    region: Rect,
    /// The size of its texture, which may be larger.
    size: UVec2,
    output: Output,
    /// Taken from the pool at the first pass, so that a chain of nested layers needs only two.
    texture: Option<Texture>,
    is_target: bool,
    load: wgpu::LoadOp<wgpu::Color>,
    draws: Draws,
    /// Textures that those draws read, to go back to the pool after them.
    pending_sources: Vec<SubTexture>,
    /// The first stage of the pages that comes after all that it reads; `None` if it cannot lie in a page.
    stage: Option<u8>,
}

impl Surface {
    fn blit(&mut self, blit: Blit<'_>) {
        for source in blit.sources.into_iter().flatten() {
            self.stage = self.stage.zip(source.allocation).map(|(own, allocation)| own.max(allocation.stage + 1));
        }
        self.draws.blit(blit);
    }

    /// Gives `image` back to the pool once the draws that wait have read it.
    fn release_after_pass(&mut self, image: SubTexture, pool: &mut Pool) {
        if image.allocation.is_some() { pool.release(image) } else { self.pending_sources.push(image) }
    }
}

/// Makes a plan.
struct Planner<'a> {
    plan: &'a mut Plan,
    context: &'a Context,
    display: &'a Display,
    /// The layers of the last plan that have not been asked for again yet.
    old_layers: FxHashMap<ElementId, CachedLayer>,
    cached_bytes: u64,
    /// How many layers enclose what is being planned.
    depth: usize,
    uses_pages: bool,
}

impl Plan {
    pub(crate) fn make(&mut self, display: &mut Display, target: &Target) -> Result<(), RenderError> {
        self.passes.clear();
        self.records.clear();
        self.layers = 0;
        self.pool.pages.begin_plan();
        let old_layers = std::mem::take(&mut self.kept);
        let context = &display.painter.context;
        let layers = display.batches.commands.iter().filter(|command| matches!(command, Command::Layer { .. }));
        let uses_pages = layers.count() >= MIN_PAGED_LAYERS;
        let mut planner = Planner { plan: self, context, display, old_layers, cached_bytes: 0, depth: 0, uses_pages };
        planner.draw_frame(target)?;
        for layer in std::mem::take(&mut planner.old_layers).into_values() {
            layer.discard(&mut self.pool);
        }
        self.pool.drop_unused();

        let later_passes = std::mem::take(&mut self.passes);
        for (texture, draws) in self.pool.pages.end_plan(uses_pages) {
            let draws = draws.into_iter().flat_map(|draws| self.adopt(context, draws, LAYER_FORMAT.into())).collect();
            self.passes.push(Pass { texture: Some(texture), load: wgpu::LoadOp::Load, draws, runs_once: true });
        }
        self.passes.extend(later_passes);
        display.painter.heap.store(&mut self.block, &self.records);
        Ok(())
    }

    /// Takes over the records of `draws`, and finds their pipelines.
    fn adopt(&mut self, context: &Context, draws: Draws, output: Output) -> Vec<(wgpu::RenderPipeline, Draw)> {
        let first = self.records.len() as u32;
        self.records.extend(draws.records);
        let pipeline = |draw: &Draw| context.programs.pipeline(&context.device, draw.program, output);
        draws.list.into_iter().map(|draw| (pipeline(&draw), Draw { record: first + draw.record, ..draw })).collect()
    }

    pub(crate) fn encode(
        &mut self,
        (context, heap_texture): (&Context, &HeapTexture),
        encoder: &mut wgpu::CommandEncoder,
        (target, view): (&Target, &wgpu::TextureView),
        stats: &mut FrameStats,
    ) {
        if let Some(backdrop) = &self.backdrop {
            let copy = backdrop.view.texture();
            encoder.copy_texture_to_texture(view.texture().as_image_copy(), copy.as_image_copy(), copy.size());
        }
        for Pass { texture, load, draws, .. } in &self.passes {
            let mut pass = begin_pass(encoder, texture.as_ref().map_or(view, |texture| &texture.view), *load);
            if texture.is_none() && !target.is_whole {
                let (origin, size) = (target.origin.as_vec2(), target.size.as_vec2());
                pass.set_viewport(origin.x, origin.y, size.x, size.y, 0.0, 1.0);
                pass.set_scissor_rect(target.origin.x, target.origin.y, target.size.x, target.size.y);
            }
            pass.set_index_buffer(context.quad_indices.slice(..), wgpu::IndexFormat::Uint16);
            pass.set_bind_group(0, &heap_texture.binding, &[]);
            // wgpu leaves out a binding or a pipeline that is already set.
            let mut last_scissor = None;
            for (pipeline, Draw { record, quads, sources, scissor, .. }) in draws {
                if let Some(texture) =
                    texture.as_ref().filter(|_| std::mem::replace(&mut last_scissor, *scissor) != *scissor)
                {
                    let [origin, size] = scissor.unwrap_or([UVec2::ZERO, texture.size()]);
                    pass.set_scissor_rect(origin.x, origin.y, size.x, size.y);
                }
                pass.set_pipeline(pipeline);
                for (group, source) in (1..).zip(sources) {
                    pass.set_bind_group(group, source.as_ref().unwrap_or(&context.blank.binding), &[]);
                }
                // The shaders take the instance index for the address of the draw's record.
                let address = self.block.address + record;
                pass.draw_indexed(0..6 * quads, 0, address..address + 1);
            }
            stats.draw_calls += draws.len() as u64;
        }
        stats.layers += self.layers;
        self.passes.retain(|pass| !pass.runs_once);
    }

    pub(crate) fn retained_bytes(&self) -> u64 {
        self.pool.bytes() + self.backdrop.as_ref().map_or(0, Texture::bytes)
    }
}

impl Planner<'_> {
    fn draw_batch(&self, surface: &mut Surface, batch: &Batch) {
        let image = batch.image.map(|image| self.display.painter.images.texture(image));
        for done in (0..batch.count).step_by(QUADS_PER_DRAW as usize) {
            let first_entry = 2 * self.display.batches.block.address + batch.first + done;
            let quads = (batch.count - done).min(QUADS_PER_DRAW);
            let image = image.map(|image| image.binding.clone());
            surface.draws.paint(Program::Paint(batch.features), (first_entry, quads), image);
        }
    }

    /// A transparent surface of its own for a box of whole pixels.
    fn surface(&self, region: Rect) -> Surface {
        Surface {
            region,
            size: Pool::rounded(region.size().as_uvec2()).min(UVec2::splat(self.context.max_texture_side)),
            output: LAYER_FORMAT.into(),
            texture: None,
            is_target: false,
            load: wgpu::LoadOp::Clear(wgpu::Color::TRANSPARENT),
            draws: Draws::default(),
            pending_sources: Vec::new(),
            stage: self.uses_pages.then_some(0),
        }
    }

    /// Ends a pass with the draws that wait.
    fn flush(&mut self, surface: &mut Surface) -> Result<(), RenderError> {
        if !surface.is_target && surface.texture.is_none() {
            surface.texture = Some(self.plan.pool.take(self.context, surface.size)?);
        }
        surface.stage = None;
        surface.draws.place(surface.region.min, surface.size);
        let draws = self.plan.adopt(self.context, std::mem::take(&mut surface.draws), surface.output);
        let load = std::mem::replace(&mut surface.load, wgpu::LoadOp::Load);
        self.plan.passes.push(Pass { texture: surface.texture.clone(), load, draws, runs_once: false });
        surface.pending_sources.drain(..).for_each(|image| self.plan.pool.release(image));
        Ok(())
    }

    /// Ends a surface that is not the target, and returns where it lies, which is to be given back.
    fn finish(&mut self, mut surface: Surface) -> Result<SubTexture, RenderError> {
        let Surface { region, size, stage, ref mut draws, .. } = surface;
        if let Some(image) =
            stage.and_then(|stage| self.plan.pool.pages.draw(self.context, (region, size, stage), draws))
        {
            return Ok(image);
        }
        self.flush(&mut surface)?;
        Ok(SubTexture::whole(surface.texture.unwrap_or_else(|| self.context.blank.clone())))
    }
}

fn premultiplied(color: Color) -> [f64; 4] {
    let alpha = f64::from(color.a) / 255.0;
    [color.r, color.g, color.b, 255].map(|channel| f64::from(channel) / 255.0 * alpha)
}

fn moved(rect: Rect, by: DVec2) -> Rect {
    rect.transformed(DAffine2::from_translation(by))
}
