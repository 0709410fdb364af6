//! The passes and draws of one frame. They are kept, and a frame in which nothing changed replays them.

mod effects;
mod layers;
mod pool;
mod target;

use std::ops::Range;

use glam::{DAffine2, DVec2, UVec2};
use rustc_hash::FxHashMap;
use silverpoint_geometry::Rect;
use silverpoint_scene::{Color, ElementId};

use self::layers::KeptLayer;
use self::pool::Pool;
pub(crate) use self::target::Target;
use crate::display::{Batch, Command, Display};
use crate::gpu::{Context, LAYER_FORMAT, Output, Program, QUADS_PER_DRAW, Sheet, Store, begin_pass};
use crate::heap::{Block, Texel, floats};
use crate::{FrameStats, RenderError};

struct Draw {
    pipeline: wgpu::RenderPipeline,
    /// The index of its first texel among the plan's records.
    record: u32,
    quads: u32,
    sources: [Option<wgpu::BindGroup>; 2],
}

struct Pass {
    /// `None` for the frame's target.
    sheet: Option<Sheet>,
    load: wgpu::LoadOp<wgpu::Color>,
    draws: Vec<Draw>,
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
    draws: Vec<Draw>,
    /// Sheets that those draws read, to go back to the pool after them.
    borrowed: Vec<Sheet>,
}

/// A rectangle drawn from textures, as `layer.wgsl` describes it.
#[derive(Clone, Copy)]
struct Blit<'a> {
    program: Program,
    area: Rect,
    /// The rectangle, in the same pixels as `area`, that the whole of the first source stands for.
    source_area: Rect,
    sources: [Option<&'a Sheet>; 2],
    tint: [f64; 4],
    options: [f64; 3],
    clip: u32,
}

impl<'a> Blit<'a> {
    /// Draws `area` from a source of the same scale whose top left corner is at `origin`.
    fn new(program: Program, area: Rect, source: &'a Sheet, origin: DVec2) -> Self {
        let source_area = Rect { min: origin, max: origin + source.size().as_dvec2() };
        Self { program, area, source_area, sources: [Some(source), None], tint: [1.0; 4], options: [0.0; 3], clip: 0 }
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
}

impl Plan {
    pub(crate) fn make(&mut self, display: &mut Display, target: &Target) -> Result<(), RenderError> {
        self.passes.clear();
        self.records.clear();
        self.layers = 0;
        let old_layers = std::mem::take(&mut self.kept);
        let context = &display.painter.context;
        let mut planner = Planner { plan: self, context, display, old_layers, kept_bytes: 0, depth: 0 };
        planner.draw_frame(target)?;
        for layer in std::mem::take(&mut planner.old_layers).into_values() {
            layer.give_back(&mut self.pool);
        }
        self.pool.drop_unused();
        display.painter.heap.store(&mut self.block, &self.records);
        Ok(())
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
            for Draw { pipeline, record, quads, sources } in draws {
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

    fn draw_batch(&mut self, canvas: &mut Canvas, batch: &Batch) {
        let image = batch.image.map(|image| self.display.painter.images.sheet(image));
        for done in (0..batch.count).step_by(QUADS_PER_DRAW as usize) {
            let first_entry = 2 * self.display.batches.block.address + batch.first + done;
            let quads = (batch.count - done).min(QUADS_PER_DRAW);
            self.push_draw(canvas, Program::Paint(batch.features), (first_entry, quads), [image, None]);
        }
    }

    fn blit(&mut self, canvas: &mut Canvas, blit: Blit<'_>) {
        let Blit { program, area, source_area, sources, tint, options: [x, y, count], clip } = blit;
        self.push_draw(canvas, program, (0, 1), sources);
        let (scale, offset) = (source_area.size().recip(), -source_area.min / source_area.size());
        let mut options = floats([x, y, count, 0.0]);
        options[3] = clip;
        let area = floats([area.min.x, area.min.y, area.max.x, area.max.y]);
        self.plan.records.extend([area, floats([scale.x, scale.y, offset.x, offset.y]), floats(tint), options]);
    }

    fn push_draw(
        &mut self,
        canvas: &mut Canvas,
        program: Program,
        (first, quads): (u32, u32),
        sources: [Option<&Sheet>; 2],
    ) {
        canvas.draws.push(Draw {
            pipeline: self.context.programs.pipeline(&self.context.device, program, canvas.output),
            record: self.plan.records.len() as u32,
            quads,
            sources: sources.map(|sheet| sheet.map(|sheet| sheet.binding.clone())),
        });
        let [x, y] = canvas.region.min.to_array().map(|origin| u32::from(origin as i16 as u16));
        let scale = glam::Vec2::new(2.0, -2.0) / canvas.size.as_vec2();
        self.plan.records.push([scale.x.to_bits(), scale.y.to_bits(), x | y << 16, first]);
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
            draws: Vec::new(),
            borrowed: Vec::new(),
        }
    }

    /// Ends a pass with the draws that wait.
    fn flush(&mut self, canvas: &mut Canvas) -> Result<(), RenderError> {
        if !canvas.is_target && canvas.sheet.is_none() {
            canvas.sheet = Some(self.plan.pool.take(self.context, canvas.size)?);
        }
        let (load, draws) =
            (std::mem::replace(&mut canvas.load, wgpu::LoadOp::Load), std::mem::take(&mut canvas.draws));
        self.plan.passes.push(Pass { sheet: canvas.sheet.clone(), load, draws, runs_once: false });
        canvas.borrowed.drain(..).for_each(|sheet| self.plan.pool.give_back(sheet));
        Ok(())
    }

    /// Ends the last pass of a canvas that is not the target, and returns its sheet, which is to be given back.
    fn finish(&mut self, mut canvas: Canvas) -> Result<Sheet, RenderError> {
        self.flush(&mut canvas)?;
        Ok(canvas.sheet.unwrap_or_else(|| self.context.blank.clone()))
    }
}

fn premultiplied(color: Color) -> [f64; 4] {
    let alpha = f64::from(color.a) / 255.0;
    [color.r, color.g, color.b, 255].map(|channel| f64::from(channel) / 255.0 * alpha)
}

fn moved(rect: Rect, by: DVec2) -> Rect {
    rect.transformed(DAffine2::from_translation(by))
}
