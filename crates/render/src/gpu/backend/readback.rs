//! Reads a part of a texture back.

use std::sync::{Arc, Mutex, PoisonError};
use std::task::{Poll, Waker};

use glam::UVec2;

use super::device::Backend;
use super::texture::{extent, from_corner};
use super::{mapped_bytes, wgpu};
use crate::RenderError;
use crate::gpu::{Readback, Texture};

pub(super) struct MappedRows {
    buffer: wgpu::Buffer,
    width: u32,
    state: Arc<Mutex<State>>,
}

#[derive(Default)]
struct State {
    result: Option<Result<(), RenderError>>,
    waker: Option<Waker>,
}

fn stride(width: u32) -> u32 {
    (4 * width).next_multiple_of(wgpu::COPY_BYTES_PER_ROW_ALIGNMENT)
}

impl MappedRows {
    pub(super) fn request(backend: &Backend, texture: &Texture, at: UVec2, size: UVec2) -> Self {
        let buffer = backend.device.create_buffer(&wgpu::BufferDescriptor {
            label: Some("silverpoint picture"),
            size: u64::from(stride(size.x)) * u64::from(size.y),
            usage: wgpu::BufferUsages::COPY_DST | wgpu::BufferUsages::MAP_READ,
            mapped_at_creation: false,
        });
        let layout = wgpu::TexelCopyBufferLayout { bytes_per_row: Some(stride(size.x)), ..Default::default() };
        let mut encoder = backend.device.create_command_encoder(&Default::default());
        let destination = wgpu::TexelCopyBufferInfo { buffer: &buffer, layout };
        encoder.copy_texture_to_buffer(from_corner(texture, at), destination, extent(size));
        backend.queue.submit([encoder.finish()]);

        let state = Arc::<Mutex<State>>::default();
        let shared = state.clone();
        buffer.map_async(wgpu::MapMode::Read, .., move |result| {
            let mut state = shared.lock().unwrap_or_else(PoisonError::into_inner);
            state.result = Some(result.map_err(|_| RenderError::DeviceLost));
            let waker = state.waker.take();
            drop(state);
            if let Some(waker) = waker {
                waker.wake();
            }
        });
        Self { buffer, width: size.x, state }
    }
}

impl Readback for MappedRows {
    fn poll(&self, waker: &Waker) -> Poll<Result<(), RenderError>> {
        let mut state = self.state.lock().unwrap_or_else(PoisonError::into_inner);
        state.waker = Some(waker.clone());
        state.result.clone().map_or(Poll::Pending, Poll::Ready)
    }

    fn rows(&self, row: &mut dyn FnMut(usize, &[u8])) -> Result<(), RenderError> {
        let bytes = mapped_bytes(&self.buffer).ok_or(RenderError::DeviceLost)?;
        for (y, bytes) in bytes.chunks(stride(self.width) as usize).enumerate() {
            row(y, &bytes[..4 * self.width as usize]);
        }
        Ok(())
    }
}
