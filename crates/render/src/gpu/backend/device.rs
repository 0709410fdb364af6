//! The device, with what all renderers on it can share.

use std::pin::pin;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, PoisonError};
use std::task::{self, Poll, Waker};

use glam::UVec2;

use self::wgpu::{BindGroupEntry, BindingResource, TextureFormat, TextureUsages};
use super::pipelines::Pipelines;
use super::readback::MappedRows;
use super::texture::{COLOR_FORMAT, Raw, extent, from_corner};
use super::{is_unmapped, plain_texture, wgpu};
use crate::RenderError;
use crate::gpu::{Context, Device, Format, QUADS_PER_DRAW, Readback, Submission, Texture};

pub(super) const HEAP_FORMAT: TextureFormat = TextureFormat::Rgba32Uint;

#[derive(Debug)]
pub(super) struct Backend {
    pub(super) device: wgpu::Device,
    pub(super) queue: wgpu::Queue,
    pub(super) pipelines: Pipelines,
    sampler: wgpu::Sampler,
    pub(super) quad_indices: wgpu::Buffer,
    /// One transparent pixel, bound where a draw reads no texture.
    pub(super) blank: Texture,
    /// Holds a frame's scattered texels, and is locked until that frame is submitted.
    pub(super) scatter_buffer: Mutex<Option<wgpu::Buffer>>,
    /// Set by the device's callback, where the device is ours.
    lost: Arc<AtomicBool>,
    /// Stays mapped for as long as the device lives. The callback of the user's device is not ours to set.
    loss_probe: Mutex<wgpu::Buffer>,
}

pub(crate) fn context(device: &wgpu::Device, queue: &wgpu::Queue, lost: Arc<AtomicBool>) -> Arc<Context> {
    // On a lost device all of this fails, which the first frame reports.
    let _ignored = device.push_error_scope(wgpu::ErrorFilter::Validation);
    let corners = |quad: u16| [0, 1, 2, 0, 2, 3].map(|corner| 4 * quad + corner);
    let indices: Vec<_> = (0..QUADS_PER_DRAW as u16).map(corners).collect();
    // Not `create_buffer_init`, which panics on a lost device.
    let quad_indices = device.create_buffer(&wgpu::BufferDescriptor {
        label: Some("silverpoint quad indices"),
        size: size_of_val(indices.as_slice()) as u64,
        usage: wgpu::BufferUsages::INDEX | wgpu::BufferUsages::COPY_DST,
        mapped_at_creation: false,
    });
    queue.write_buffer(&quad_indices, 0, bytemuck::cast_slice(&indices));
    let pipelines = Pipelines::new(device);
    let sampler = device.create_sampler(&wgpu::SamplerDescriptor {
        mag_filter: wgpu::FilterMode::Linear,
        min_filter: wgpu::FilterMode::Linear,
        mipmap_filter: wgpu::MipmapFilterMode::Linear,
        ..Default::default()
    });
    let backend = Backend {
        blank: create_texture((device, &pipelines, &sampler), UVec2::ONE, COLOR_FORMAT, 1),
        loss_probe: Mutex::new(device.create_buffer(&wgpu::BufferDescriptor {
            label: Some("silverpoint loss probe"),
            size: wgpu::MAP_ALIGNMENT,
            usage: wgpu::BufferUsages::MAP_WRITE,
            mapped_at_creation: true,
        })),
        device: device.clone(),
        queue: queue.clone(),
        scatter_buffer: Mutex::default(),
        pipelines,
        sampler,
        quad_indices,
        lost,
    };
    Arc::new(Context {
        device: Box::new(backend),
        max_texture_side: device.limits().max_texture_dimension_2d.min(1 << 14),
    })
}

fn create_texture(
    (device, pipelines, sampler): (&wgpu::Device, &Pipelines, &wgpu::Sampler),
    size: UVec2,
    format: TextureFormat,
    mip_level_count: u32,
) -> Texture {
    let copies = TextureUsages::COPY_SRC | TextureUsages::COPY_DST;
    let usage = TextureUsages::TEXTURE_BINDING | TextureUsages::RENDER_ATTACHMENT | copies;
    let descriptor = wgpu::TextureDescriptor { size: extent(size), mip_level_count, format, usage, ..plain_texture() };
    let view = device.create_texture(&descriptor).create_view(&Default::default());
    let entries = [
        BindGroupEntry { binding: 0, resource: BindingResource::TextureView(&view) },
        BindGroupEntry { binding: 1, resource: BindingResource::Sampler(sampler) },
    ];
    let (layout, entries) = match format {
        HEAP_FORMAT => (&pipelines.heap_layout, &entries[..]),
        _ => (&pipelines.texture_layout, &entries[..1]),
    };
    let binding = device.create_bind_group(&wgpu::BindGroupDescriptor { label: None, layout, entries });
    Raw { view, output: format.into(), binding: Some(binding) }.wrap()
}

impl Device for Backend {
    fn create_texture(&self, size: UVec2, format: Format, mip_levels: u32) -> Texture {
        let format = match format {
            Format::Color => COLOR_FORMAT,
            Format::Coverage => TextureFormat::R8Unorm,
            Format::Heap => HEAP_FORMAT,
        };
        create_texture((&self.device, &self.pipelines, &self.sampler), size, format, mip_levels)
    }

    fn create_texture_like(&self, target: &Texture) -> Texture {
        create_texture((&self.device, &self.pipelines, &self.sampler), target.size, Raw::of(target).output.format, 1)
    }

    fn upload(&self, texture: &Texture, mip_level: u32, at: UVec2, size: UVec2, bytes: &[u8]) {
        let bytes_per_row = Some((bytes.len() / size.y as usize) as u32);
        let layout = wgpu::TexelCopyBufferLayout { offset: 0, bytes_per_row, rows_per_image: None };
        let place = wgpu::TexelCopyTextureInfo { mip_level, ..from_corner(texture, at) };
        self.queue.write_texture(place, bytes, layout, extent(size));
    }

    fn submit(&self, submission: &Submission<'_>) {
        self.encode_and_submit(submission);
    }

    fn read(&self, texture: &Texture, at: UVec2, size: UVec2) -> Box<dyn Readback> {
        Box::new(MappedRows::request(self, texture, at, size))
    }

    fn wait(&self) -> Result<(), RenderError> {
        let how = if cfg!(target_family = "wasm") { wgpu::PollType::Poll } else { wgpu::PollType::wait_indefinitely() };
        self.device.poll(how).map(drop).map_err(|why| RenderError::Refused(why.to_string()))
    }

    fn catch_errors(&self, work: &mut dyn FnMut()) -> Option<String> {
        use self::wgpu::ErrorFilter::{Internal, OutOfMemory, Validation};
        // A browser answers only later. It does not panic, and logs an error that no scope takes.
        if cfg!(target_family = "wasm") && self.device.adapter_info().backend == wgpu::Backend::BrowserWebGpu {
            work();
            return None;
        }
        let scopes = [Validation, OutOfMemory, Internal].map(|filter| self.device.push_error_scope(filter));
        work();
        let mut refusal = None;
        for scope in scopes.into_iter().rev() {
            if let Poll::Ready(Some(error)) = pin!(scope.pop()).poll(&mut task::Context::from_waker(Waker::noop())) {
                refusal = Some(error.to_string());
            }
        }
        refusal
    }

    fn is_lost(&self) -> bool {
        // A browser throws, past all Rust code, when a mapped range is asked for twice.
        let probe = || is_unmapped(&self.loss_probe.lock().unwrap_or_else(PoisonError::into_inner));
        self.lost.load(Ordering::Relaxed) || !cfg!(target_family = "wasm") && probe()
    }
}
