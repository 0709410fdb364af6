//! Keeps the heap's texture equal to the CPU's copy, sending as little as it can.

use std::ops::Range;

use glam::UVec2;
use wgpu::{BindingResource, TextureFormat};

use super::{Context, Program};
use crate::heap::{Heap, Texel};
use crate::{FrameStats, RenderError};

/// The texels in a row, as the shaders have it: the widest texture that every device has.
const WIDTH: u32 = 2048;
/// An address has 24 bits.
const MAX_ROWS: u32 = (1 << 24) / WIDTH;
const FORMAT: TextureFormat = TextureFormat::Rgba32Uint;
/// Copying this many texels costs about as much as scattering one.
const SCATTER_COST: u32 = 16;
/// One more copy costs about as much as this many texels in another.
const COPY_COST: u32 = 4 * WIDTH;
/// With no more runs than this, copying each costs less than a pass that scatters them.
const FEW_RUNS: usize = 3;

/// The heap's texture, bound together with the glyph atlas.
pub(crate) struct HeapTexture {
    heap: wgpu::TextureView,
    atlas: wgpu::TextureView,
    pub(crate) binding: wgpu::BindGroup,
    scattered: Option<wgpu::Buffer>,
}

impl HeapTexture {
    /// Brings `heap_texture` up to date, or makes it. What `encoder` is given must run before any draw.
    pub(crate) fn update<'a>(
        heap_texture: &'a mut Option<Self>,
        context: &Context,
        (heap, atlas): (&mut Heap, &wgpu::TextureView),
        encoder: &mut wgpu::CommandEncoder,
        stats: &mut FrameStats,
    ) -> Result<&'a Self, RenderError> {
        let (len, max_rows) = (heap.texels().len(), context.max_texture_side.min(MAX_ROWS));
        let rows = len.div_ceil(WIDTH as usize);
        if rows > max_rows as usize {
            return Err(RenderError::TooMuchInView { limit: u64::from(max_rows * WIDTH) * size_of::<Texel>() as u64 });
        }
        let fresh = match heap_texture.take().filter(|heap_texture| heap_texture.heap.texture().height() >= rows as u32)
        {
            Some(mut known) => {
                known.send_changes(context, heap, encoder, stats);
                if known.atlas == *atlas { known } else { Self::new(context, known.heap, atlas) }
            }
            None => {
                let texture = context.raw_texture(UVec2::new(WIDTH, (2 * rows as u32).min(max_rows)), FORMAT);
                let new = Self::new(context, texture.create_view(&Default::default()), atlas);
                stats.uploaded_bytes += new.copy(context, heap, 0..len as u32);
                new
            }
        };
        heap.forget_changes();
        Ok(heap_texture.insert(fresh))
    }

    fn new(context: &Context, heap: wgpu::TextureView, atlas: &wgpu::TextureView) -> Self {
        let entry = |binding, resource| wgpu::BindGroupEntry { binding, resource };
        let binding = context.device.create_bind_group(&wgpu::BindGroupDescriptor {
            label: Some("silverpoint heap"),
            layout: &context.programs.heap_layout,
            entries: &[
                entry(0, BindingResource::TextureView(&heap)),
                entry(1, BindingResource::TextureView(atlas)),
                entry(2, BindingResource::Sampler(&context.sampler)),
            ],
        });
        Self { heap, atlas: atlas.clone(), binding, scattered: None }
    }

    fn send_changes(
        &mut self,
        context: &Context,
        heap: &Heap,
        encoder: &mut wgpu::CommandEncoder,
        stats: &mut FrameStats,
    ) {
        let runs = heap.changes();
        if runs.len() <= FEW_RUNS {
            stats.uploaded_bytes += runs.iter().map(|run| self.copy(context, heap, run.clone())).sum::<u64>();
            return;
        }
        let dense = dense_stretches(runs, heap.texels().len() as u32);
        for stretch in &dense {
            stats.uploaded_bytes += self.copy(context, heap, stretch.clone());
        }
        let mut points = Vec::new();
        for run in runs {
            let next = dense.get(dense.partition_point(|stretch| stretch.end < run.end));
            if next.is_none_or(|stretch| stretch.start > run.start) {
                let texels = run.clone().zip(&heap.texels()[run.start as usize..]);
                points.extend(texels.map(|(address, &[a, b, c, d])| [address, a, b, c, d]));
            }
        }
        if !points.is_empty() {
            self.scatter(context, &points, encoder);
            stats.uploaded_bytes += size_of_val(points.as_slice()) as u64;
            stats.draw_calls += 1;
        }
    }

    /// Copies a run as up to three rectangles: the end of a row, whole rows, and the start of a row.
    fn copy(&self, context: &Context, heap: &Heap, Range { mut start, end }: Range<u32>) -> u64 {
        let mut sent = 0;
        while start < end {
            let (at, left) = (UVec2::new(start % WIDTH, start / WIDTH), end - start);
            let width = left.min(WIDTH - at.x);
            let size = UVec2::new(width, if width == WIDTH { left / WIDTH } else { 1 });
            let texels = &heap.texels()[start as usize..][..size.element_product() as usize];
            sent += context.upload(self.heap.texture(), 0, at, size, bytemuck::cast_slice(texels));
            start += size.element_product();
        }
        sent
    }

    fn scatter(&mut self, context: &Context, points: &[[u32; 5]], encoder: &mut wgpu::CommandEncoder) {
        let bytes: &[u8] = bytemuck::cast_slice(points);
        self.scattered.take_if(|buffer| buffer.size() < bytes.len() as u64);
        let buffer = self.scattered.get_or_insert_with(|| {
            context.device.create_buffer(&wgpu::BufferDescriptor {
                label: Some("silverpoint scattered texels"),
                size: bytes.len().next_power_of_two() as u64,
                usage: wgpu::BufferUsages::VERTEX | wgpu::BufferUsages::COPY_DST,
                mapped_at_creation: false,
            })
        });
        context.queue.write_buffer(buffer, 0, bytes);
        let mut pass = super::begin_pass(encoder, &self.heap, wgpu::LoadOp::Load);
        pass.set_pipeline(&context.programs.pipeline(&context.device, Program::Scatter, FORMAT.into()));
        pass.set_vertex_buffer(0, buffer.slice(..));
        let rows = self.heap.texture().height();
        pass.draw(0..points.len() as u32, rows..rows + 1);
    }
}

/// The stretches of a heap of `len` texels in which so many have changed that copying is cheaper than scattering, in
/// order. A run is either wholly in one, or short.
fn dense_stretches(runs: &[Range<u32>], len: u32) -> Vec<Range<u32>> {
    // For each row, how many texels the runs that start in it have, and where those lie.
    let mut rows = vec![(0, len, 0); len.div_ceil(WIDTH) as usize];
    for run in runs {
        let (count, start, end) = &mut rows[(run.start / WIDTH) as usize];
        (*count, *start, *end) = (*count + run.len(), run.start.min(*start), run.end.max(*end));
    }
    let mut stretches: Vec<Range<u32>> = Vec::new();
    for (_, mut start, mut end) in rows.into_iter().filter(|(count, ..)| *count >= (WIDTH / SCATTER_COST) as usize) {
        if let Some(last) = stretches.pop_if(|last| last.end + COPY_COST >= start) {
            (start, end) = (last.start, last.end.max(end));
        }
        // Whole rows take one copy instead of three.
        if end - start > WIDTH {
            (start, end) = (start - start % WIDTH, end.next_multiple_of(WIDTH).min(len));
        }
        stretches.push(start..end);
    }
    stretches
}
