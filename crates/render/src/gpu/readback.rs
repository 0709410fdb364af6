//! Reads a texture back: the only place that waits for the GPU.

use std::sync::mpsc;

use glam::UVec2;

use super::Context;
use super::context::extent;
use crate::RenderError;

/// Calls `row` with the number and the RGBA bytes of each row in the top left `size` of `texture`.
pub(crate) fn read_pixels(
    context: &Context,
    texture: &wgpu::Texture,
    size: UVec2,
    mut row: impl FnMut(usize, &[u8]),
) -> Result<(), RenderError> {
    let stride = (4 * size.x).next_multiple_of(wgpu::COPY_BYTES_PER_ROW_ALIGNMENT);
    let buffer = context.device.create_buffer(&wgpu::BufferDescriptor {
        label: Some("silverpoint picture"),
        size: u64::from(stride) * u64::from(size.y),
        usage: wgpu::BufferUsages::COPY_DST | wgpu::BufferUsages::MAP_READ,
        mapped_at_creation: false,
    });
    let layout = wgpu::TexelCopyBufferLayout { offset: 0, bytes_per_row: Some(stride), rows_per_image: None };
    let mut encoder = context.device.create_command_encoder(&Default::default());
    let destination = wgpu::TexelCopyBufferInfo { buffer: &buffer, layout };
    encoder.copy_texture_to_buffer(texture.as_image_copy(), destination, extent(size));
    context.queue.submit([encoder.finish()]);

    let (sender, mapped) = mpsc::channel();
    buffer.map_async(wgpu::MapMode::Read, .., move |result| _ = sender.send(result));
    context.device.poll(wgpu::PollType::wait_indefinitely()).map_err(|why| RenderError::Refused(why.to_string()))?;
    // Another thread's poll may be the one that runs the callback, so wait for that too.
    mapped.recv().ok().and_then(Result::ok).ok_or(RenderError::DeviceLost)?;
    let bytes = buffer.get_mapped_range(..).map_err(|_| RenderError::DeviceLost)?;
    bytes.chunks(stride as usize).enumerate().for_each(|(y, bytes)| row(y, &bytes[..4 * size.x as usize]));
    Ok(())
}
