//! A [`Device`](crate::gpu::Device) on wgpu. It is compiled once for each version, which its parent names `wgpu`.

#![cfg_attr(
    target_family = "wasm",
    expect(clippy::arc_with_non_send_sync, reason = "what wgpu lends is `Send` everywhere but in a page")
)]

mod device;
mod encode;
mod pipelines;
mod readback;
mod texture;

pub(crate) use self::device::context;
pub(crate) use self::texture::wrap_target;
use super::{is_srgb, is_unmapped, mapped_bytes, plain_texture, vertex_slot, wgpu};
