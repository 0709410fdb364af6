//! A device, with what all renderers on it can share.

use std::pin::pin;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, PoisonError};
use std::task::{self, Poll, Waker};

use glam::UVec2;
use wgpu::{BindGroupEntry, BindingResource, TextureFormat, TextureUsages};

use super::programs::Programs;
use crate::RenderError;

/// Layers, images and pictures hold premultiplied sRGB values as they are, so that blending happens in sRGB.
pub(crate) const LAYER_FORMAT: TextureFormat = TextureFormat::Rgba8Unorm;
/// As many quads as 16-bit indices reach, short of the index that OpenGL takes for a restart.
pub(crate) const QUADS_PER_DRAW: u32 = (1 << 14) - 1;

#[derive(Debug)]
pub(crate) struct Context {
    pub(crate) device: wgpu::Device,
    pub(crate) queue: wgpu::Queue,
    pub(crate) programs: Programs,
    pub(crate) sampler: wgpu::Sampler,
    pub(crate) quad_indices: wgpu::Buffer,
    /// One transparent pixel, bound where a draw reads no texture.
    pub(crate) blank: Texture,
    /// The longest side of a texture. It is short enough for a draw to name any pixel in 16 bits.
    pub(crate) max_texture_side: u32,
    /// Set by the device's callback, where the device is ours.
    lost: Arc<AtomicBool>,
    /// Stays mapped for as long as the device lives. The callback of the user's device is not ours to set.
    loss_probe: Mutex<wgpu::Buffer>,
}

/// A texture that draws can read.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Texture {
    pub(crate) view: wgpu::TextureView,
    pub(crate) binding: wgpu::BindGroup,
}

impl Texture {
    fn new(device: &wgpu::Device, programs: &Programs, texture: &wgpu::Texture) -> Self {
        let view = texture.create_view(&Default::default());
        let entries = &[BindGroupEntry { binding: 0, resource: BindingResource::TextureView(&view) }];
        let layout = &programs.texture_layout;
        Self { binding: device.create_bind_group(&wgpu::BindGroupDescriptor { label: None, layout, entries }), view }
    }

    pub(crate) fn size(&self) -> UVec2 {
        UVec2::new(self.view.texture().width(), self.view.texture().height())
    }

    pub(crate) fn bytes(&self) -> u64 {
        let texture = self.view.texture();
        let texel = u64::from(texture.format().block_copy_size(None).unwrap_or(4));
        let top = u64::from(texture.width()) * u64::from(texture.height()) * texel;
        if texture.mip_level_count() > 1 { top * 4 / 3 } else { top }
    }
}

impl Context {
    pub(crate) fn new(device: &wgpu::Device, queue: &wgpu::Queue, lost: Arc<AtomicBool>) -> Self {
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
        let programs = Programs::new(device);
        Self {
            sampler: device.create_sampler(&wgpu::SamplerDescriptor {
                mag_filter: wgpu::FilterMode::Linear,
                min_filter: wgpu::FilterMode::Linear,
                mipmap_filter: wgpu::MipmapFilterMode::Linear,
                ..Default::default()
            }),
            quad_indices,
            blank: Texture::new(device, &programs, &texture(device, UVec2::ONE, LAYER_FORMAT, 1)),
            loss_probe: Mutex::new(device.create_buffer(&wgpu::BufferDescriptor {
                label: Some("silverpoint loss_probe"),
                size: wgpu::MAP_ALIGNMENT,
                usage: wgpu::BufferUsages::MAP_WRITE,
                mapped_at_creation: true,
            })),
            max_texture_side: device.limits().max_texture_dimension_2d.min(1 << 14),
            device: device.clone(),
            queue: queue.clone(),
            programs,
            lost,
        }
    }

    pub(crate) fn is_lost(&self) -> bool {
        let loss_probe = self.loss_probe.lock().unwrap_or_else(PoisonError::into_inner);
        self.lost.load(Ordering::Relaxed) || loss_probe.get_mapped_range_mut(..).is_err()
    }

    pub(crate) fn raw_texture(&self, size: UVec2, format: TextureFormat) -> wgpu::Texture {
        texture(&self.device, size, format, 1)
    }

    pub(crate) fn texture(&self, size: UVec2, format: TextureFormat, mip_levels: u32) -> Texture {
        Texture::new(&self.device, &self.programs, &texture(&self.device, size, format, mip_levels))
    }

    /// Writes whole rows of `bytes` into a part of `texture`, and returns how many bytes that was.
    pub(crate) fn upload(&self, texture: &wgpu::Texture, mip_level: u32, at: UVec2, size: UVec2, bytes: &[u8]) -> u64 {
        let origin = wgpu::Origin3d { x: at.x, y: at.y, z: 0 };
        let bytes_per_row = Some((bytes.len() / size.y as usize) as u32);
        let layout = wgpu::TexelCopyBufferLayout { offset: 0, bytes_per_row, rows_per_image: None };
        let place = wgpu::TexelCopyTextureInfo { mip_level, origin, ..texture.as_image_copy() };
        self.queue.write_texture(place, bytes, layout, extent(size));
        bytes.len() as u64
    }

    /// Runs `work`, and returns as an error what wgpu would otherwise panic over.
    pub(crate) fn guard<T>(&self, work: impl FnOnce() -> Result<T, RenderError>) -> Result<T, RenderError> {
        use wgpu::ErrorFilter::{Internal, OutOfMemory, Validation};
        if self.is_lost() {
            return Err(RenderError::DeviceLost);
        }
        let scopes = [Validation, OutOfMemory, Internal].map(|filter| self.device.push_error_scope(filter));
        let mut result = work();
        for scope in scopes.into_iter().rev() {
            // Only a browser answers later, and there an error is logged and is no panic.
            if let Poll::Ready(Some(error)) = pin!(scope.pop()).poll(&mut task::Context::from_waker(Waker::noop())) {
                result = Err(RenderError::Refused(error.to_string()));
            }
        }
        if self.is_lost() { Err(RenderError::DeviceLost) } else { result }
    }
}

pub(super) fn extent(size: UVec2) -> wgpu::Extent3d {
    wgpu::Extent3d { width: size.x, height: size.y, depth_or_array_layers: 1 }
}

fn texture(device: &wgpu::Device, size: UVec2, format: TextureFormat, mip_level_count: u32) -> wgpu::Texture {
    let copies = TextureUsages::COPY_SRC | TextureUsages::COPY_DST;
    device.create_texture(&wgpu::TextureDescriptor {
        label: Some("silverpoint"),
        size: extent(size),
        mip_level_count,
        sample_count: 1,
        dimension: wgpu::TextureDimension::D2,
        format,
        usage: TextureUsages::TEXTURE_BINDING | TextureUsages::RENDER_ATTACHMENT | copies,
        view_formats: &[],
        texture_binding_view_dimension: None,
    })
}

pub(crate) fn begin_pass<'a>(
    encoder: &'a mut wgpu::CommandEncoder,
    view: &wgpu::TextureView,
    load: wgpu::LoadOp<wgpu::Color>,
) -> wgpu::RenderPass<'a> {
    let ops = wgpu::Operations { load, store: wgpu::StoreOp::Store };
    encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
        color_attachments: &[Some(wgpu::RenderPassColorAttachment {
            view,
            depth_slice: None,
            resolve_target: None,
            ops,
        })],
        ..Default::default()
    })
}
