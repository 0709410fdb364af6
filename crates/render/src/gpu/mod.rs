//! The graphics device. Only `adapter` and `backend` name wgpu; the rest of the crate sees a [`Device`].

mod adapter;
mod device;
mod heap_texture;
mod pass;
#[cfg(feature = "wgpu-29")]
pub(crate) mod v29;
#[cfg(feature = "wgpu-30")]
pub(crate) mod v30;
pub(crate) mod v31;
mod wake;

pub use self::adapter::Gpu;
pub(crate) use self::device::{Context, Device, Format, Readback, Texture, TextureInfo};
pub(crate) use self::heap_texture::HeapTexture;
pub(crate) use self::pass::{Blend, Draw, Features, Pass, Program, QUADS_PER_DRAW, Snapshot, Submission};
pub(crate) use self::wake::mapped;
