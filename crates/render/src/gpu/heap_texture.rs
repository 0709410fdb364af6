//! Keeps the heap's texture equal to the CPU's copy, sending as little as it can.

use std::ops::Range;

use glam::UVec2;

use super::{Context, Format, Texture};
use crate::heap::{Heap, Texel};
use crate::{FrameStats, RenderError};

/// The texels in a row, as the shaders have it: the widest texture that every device has.
const WIDTH: u32 = 2048;
/// An address has 24 bits.
const MAX_ROWS: u32 = (1 << 24) / WIDTH;
/// Up to this many rows, a texture has room for as many again; a larger one for a quarter more.
const SMALL_ROWS: u32 = 128;
/// Copying this many texels costs about as much as scattering one.
const SCATTER_COST: u32 = 16;
/// One more copy costs about as much as this many texels in another.
const COPY_COST: u32 = 4 * WIDTH;
/// With no more runs than this, copying each costs less than a pass that scatters them.
const FEW_RUNS: usize = 3;

#[derive(Default)]
pub(crate) struct HeapTexture(Option<Texture>);

impl HeapTexture {
    /// Brings the texture up to date, but for the texels that it returns, which the next submission must scatter.
    pub(crate) fn update(
        &mut self,
        context: &Context,
        heap: &mut Heap,
        stats: &mut FrameStats,
    ) -> Result<(&Texture, Vec<[u32; 5]>), RenderError> {
        let (len, max_rows) = (heap.texels().len(), context.max_texture_side.min(MAX_ROWS));
        if len.div_ceil(WIDTH as usize) > max_rows as usize {
            return Err(RenderError::TooMuchInView { limit: u64::from(max_rows * WIDTH) * size_of::<Texel>() as u64 });
        }
        let (rows, mut scattered) = ((len as u32).div_ceil(WIDTH), Vec::new());
        let texture = match self.0.take().filter(|texture| texture.size.y >= rows) {
            Some(texture) => {
                stats.uploaded_bytes += send_changes(context, &texture, heap, &mut scattered);
                texture
            }
            None => {
                let spare = rows.min(SMALL_ROWS).max(rows / 4);
                let texture = context.texture(UVec2::new(WIDTH, (rows + spare).min(max_rows)), Format::Heap);
                stats.uploaded_bytes += copy(context, &texture, heap, 0..len as u32);
                texture
            }
        };
        stats.uploaded_bytes += size_of_val(scattered.as_slice()) as u64;
        stats.draw_calls += u64::from(!scattered.is_empty());
        heap.forget_changes();
        Ok((self.0.insert(texture), scattered))
    }
}

/// Returns the bytes that it copied.
fn send_changes(context: &Context, texture: &Texture, heap: &Heap, scattered: &mut Vec<[u32; 5]>) -> u64 {
    let copy_all = |runs: &[Range<u32>]| runs.iter().map(|run| copy(context, texture, heap, run.clone())).sum();
    let runs = heap.changes();
    if runs.len() <= FEW_RUNS {
        return copy_all(runs);
    }
    let dense = dense_stretches(runs, heap.texels().len() as u32);
    for run in runs {
        let next = dense.get(dense.partition_point(|stretch| stretch.end < run.end));
        if next.is_none_or(|stretch| stretch.start > run.start) {
            let texels = run.clone().zip(&heap.texels()[run.start as usize..]);
            scattered.extend(texels.map(|(address, &[a, b, c, d])| [address, a, b, c, d]));
        }
    }
    copy_all(&dense)
}

/// Copies a run as up to three rectangles: the end of a row, whole rows, and the start of a row.
fn copy(context: &Context, texture: &Texture, heap: &Heap, Range { mut start, end }: Range<u32>) -> u64 {
    let mut sent = 0;
    while start < end {
        let (at, left) = (UVec2::new(start % WIDTH, start / WIDTH), end - start);
        let width = left.min(WIDTH - at.x);
        let size = UVec2::new(width, if width == WIDTH { left / WIDTH } else { 1 });
        let texels = &heap.texels()[start as usize..][..size.element_product() as usize];
        sent += context.upload(texture, 0, at, size, bytemuck::cast_slice(texels));
        start += size.element_product();
    }
    sent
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
