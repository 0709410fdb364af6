//! The backend on wgpu 29, and what it needs that other versions spell otherwise.

#[expect(clippy::duplicate_mod, reason = "one source, compiled for each version of wgpu")]
#[path = "backend/mod.rs"]
mod backend;

use wgpu_29 as wgpu;

pub(crate) use self::backend::{context, wrap_target};

fn is_srgb(format: wgpu::TextureFormat) -> bool {
    format.is_srgb()
}

fn plain_texture() -> wgpu::TextureDescriptor<'static> {
    wgpu::TextureDescriptor {
        label: Some("silverpoint"),
        size: wgpu::Extent3d::default(),
        mip_level_count: 1,
        sample_count: 1,
        dimension: wgpu::TextureDimension::D2,
        format: wgpu::TextureFormat::Rgba8Unorm,
        usage: wgpu::TextureUsages::empty(),
        view_formats: &[],
    }
}

fn vertex_slot(layout: wgpu::VertexBufferLayout<'_>) -> wgpu::VertexBufferLayout<'_> {
    layout
}

fn mapped_bytes(buffer: &wgpu::Buffer) -> Option<wgpu::BufferView> {
    Some(buffer.get_mapped_range(..))
}

/// This version panics where later ones report it, so the loss of a device is left to the engine that owns it.
fn is_unmapped(_: &wgpu::Buffer) -> bool {
    false
}
