//! The passes and draws of one frame. They are kept, and a frame in which nothing changed replays them.

mod draws;
mod effects;
mod layers;
mod pages;
mod pool;
mod target;

use std::ops::Range;

use glam::{DAffine2, DVec2, UVec2};
use rustc_hash::FxHashMap;
use silverpoint_geometry::Rect;
use silverpoint_scene::{Color, ElementId};

use self::draws::{Blit, Draw, Draws};
use self::layers::KeptLayer;
use self::pool::{Patch, Pool};
pub(crate) use self::target::Target;
use crate::display::{Batch, Command, Display};
use crate::gpu::{Context, LAYER_FORMAT, Output, Program, QUADS_PER_DRAW, Sheet, Store, begin_pass};
use crate::heap::{Block, Texel};
use crate::{FrameStats, RenderError};

/// With fewer layers than this, a pass for each costs little, and pages would be mostly empty.
const FEWEST_PAGED_LAYERS: usize = 16;

struct Pass {
    /// `None` for the frame's target.
    sheet: Option<Sheet>,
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
    kept: FxHashMap<ElementId, KeptLayer>,
    /// A copy of what a target of linear light held before the frame.
    backdrop: Option<Sheet>,
    layers: u64,
}

/// Something that is being drawn into, with the draws that wait for its next pass.
struct Canvas {
    /// The pixels of the view that it shows.
    region: Rect,
    /// The size of its texture, which may be larger.
    size: UVec2,
    output: Output,
    /// Taken from the pool at the first pass, so that a chain of nested layers needs only two.
    sheet: Option<Sheet>,
    is_target: bool,
    load: wgpu::LoadOp<wgpu::Color>,
    draws: Draws,
    /// Sheets that those draws read, to go back to the pool after them.
    borrowed: Vec<Patch>,
    /// The first stage of the pages that comes after all that it reads; `None` if it cannot lie in a page.
    stage: Option<u8>,
}

impl Canvas {
    fn blit(&mut self, blit: Blit<'_>) {
        for source in blit.sources.into_iter().flatten() {
            self.stage = self.stage.zip(source.plot).map(|(own, plot)| own.max(plot.stage + 1));
        }
        self.draws.blit(blit);
    }

    /// Gives `patch` back to the pool once the draws that wait have read it.
    fn borrow(&mut self, patch: Patch, pool: &mut Pool) {
        if patch.plot.is_some() { pool.give_back(patch) } else { self.borrowed.push(patch) }
    }
}

/// Makes a plan.
struct Planner<'a> {
    plan: &'a mut Plan,
    context: &'a Context,
    display: &'a Display,
    /// The layers of the last plan that have not been asked for again yet.
    old_layers: FxHashMap<ElementId, KeptLayer>,
    kept_bytes: u64,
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
        let uses_pages = layers.count() >= FEWEST_PAGED_LAYERS;
        let mut planner = Planner { plan: self, context, display, old_layers, kept_bytes: 0, depth: 0, uses_pages };
        planner.draw_frame(target)?;
        for layer in std::mem::take(&mut planner.old_layers).into_values() {
            layer.discard(&mut self.pool);
        }
        self.pool.drop_unused();

        let later_passes = std::mem::take(&mut self.passes);
        for (sheet, draws) in self.pool.pages.end_plan(uses_pages) {
            let draws = draws.into_iter().flat_map(|draws| self.adopt(context, draws, LAYER_FORMAT.into())).collect();
            self.passes.push(Pass { sheet: Some(sheet), load: wgpu::LoadOp::Load, draws, runs_once: true });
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
        (context, store): (&Context, &Store),
        encoder: &mut wgpu::CommandEncoder,
        (target, view): (&Target, &wgpu::TextureView),
        stats: &mut FrameStats,
    ) {
        if let Some(backdrop) = &self.backdrop {
            let copy = backdrop.view.texture();
            encoder.copy_texture_to_texture(view.texture().as_image_copy(), copy.as_image_copy(), copy.size());
        }
        for Pass { sheet, load, draws, .. } in &self.passes {
            let mut pass = begin_pass(encoder, sheet.as_ref().map_or(view, |sheet| &sheet.view), *load);
            if sheet.is_none() && !target.is_whole {
                let (origin, size) = (target.origin.as_vec2(), target.size.as_vec2());
                pass.set_viewport(origin.x, origin.y, size.x, size.y, 0.0, 1.0);
                pass.set_scissor_rect(target.origin.x, target.origin.y, target.size.x, target.size.y);
            }
            pass.set_index_buffer(context.quad_indices.slice(..), wgpu::IndexFormat::Uint16);
            pass.set_bind_group(0, &store.binding, &[]);
            // wgpu leaves out a binding or a pipeline that is already set.
            let mut last_scissor = None;
            for (pipeline, Draw { record, quads, sources, scissor, .. }) in draws {
                if let Some(sheet) =
                    sheet.as_ref().filter(|_| std::mem::replace(&mut last_scissor, *scissor) != *scissor)
                {
                    let [origin, size] = scissor.unwrap_or([UVec2::ZERO, sheet.size()]);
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
        self.pool.bytes() + self.backdrop.as_ref().map_or(0, Sheet::bytes)
    }
}

impl Planner<'_> {
    fn run(&mut self, commands: Range<usize>, canvas: &mut Canvas) -> Result<(), RenderError> {
        let mut next = commands.start;
        while next < commands.end {
            next = match self.display.batches.commands[next] {
                Command::Draw(batch) => {
                    self.draw_batch(canvas, &batch);
                    next + 1
                }
                Command::Layer { entry, mask, end } => {
                    self.draw_layer(canvas, entry, next + 1..mask.unwrap_or(end), mask.map(|mask| mask..end))?;
                    end
                }
            };
        }
        Ok(())
    }

    fn draw_batch(&self, canvas: &mut Canvas, batch: &Batch) {
        let image = batch.image.map(|image| self.display.painter.images.sheet(image));
        for done in (0..batch.count).step_by(QUADS_PER_DRAW as usize) {
            let first_entry = 2 * self.display.batches.block.address + batch.first + done;
            let quads = (batch.count - done).min(QUADS_PER_DRAW);
            let image = image.map(|image| image.binding.clone());
            canvas.draws.paint(Program::Paint(batch.features), (first_entry, quads), image);
        }
    }

    /// A transparent canvas of its own for a box of whole pixels.
    fn canvas(&self, region: Rect) -> Canvas {
        Canvas {
            region,
            size: Pool::rounded(region.size().as_uvec2()).min(UVec2::splat(self.context.longest_side)),
            output: LAYER_FORMAT.into(),
            sheet: None,
            is_target: false,
            load: wgpu::LoadOp::Clear(wgpu::Color::TRANSPARENT),
            draws: Draws::default(),
            borrowed: Vec::new(),
            stage: self.uses_pages.then_some(0),
        }
    }

    /// Ends a pass with the draws that wait.
    fn flush(&mut self, canvas: &mut Canvas) -> Result<(), RenderError> {
        if !canvas.is_target && canvas.sheet.is_none() {
            canvas.sheet = Some(self.plan.pool.take(self.context, canvas.size)?);
        }
        canvas.stage = None;
        canvas.draws.place(canvas.region.min, canvas.size);
        let draws = self.plan.adopt(self.context, std::mem::take(&mut canvas.draws), canvas.output);
        let load = std::mem::replace(&mut canvas.load, wgpu::LoadOp::Load);
        self.plan.passes.push(Pass { sheet: canvas.sheet.clone(), load, draws, runs_once: false });
        canvas.borrowed.drain(..).for_each(|patch| self.plan.pool.give_back(patch));
        Ok(())
    }

    /// Ends a canvas that is not the target, and returns where it lies, which is to be given back.
    fn finish(&mut self, mut canvas: Canvas) -> Result<Patch, RenderError> {
        let Canvas { region, size, stage, ref mut draws, .. } = canvas;
        if let Some(patch) =
            stage.and_then(|stage| self.plan.pool.pages.draw(self.context, (region, size, stage), draws))
        {
            return Ok(patch);
        }
        self.flush(&mut canvas)?;
        Ok(Patch::whole(canvas.sheet.unwrap_or_else(|| self.context.blank.clone())))
    }
}

fn premultiplied(color: Color) -> [f64; 4] {
    let alpha = f64::from(color.a) / 255.0;
    [color.r, color.g, color.b, 255].map(|channel| f64::from(channel) / 255.0 * alpha)
}

fn moved(rect: Rect, by: DVec2) -> Rect {
    rect.transformed(DAffine2::from_translation(by))
}
