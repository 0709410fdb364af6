//! Everything that talks to wgpu.

mod context;
mod device;
mod heap_texture;
mod programs;
mod readback;

pub(crate) use self::context::{Context, LAYER_FORMAT, QUADS_PER_DRAW, Texture, begin_pass};
pub use self::device::Gpu;
pub(crate) use self::heap_texture::HeapTexture;
pub(crate) use self::programs::{Features, Output, Program};
pub(crate) use self::readback::read_pixels;
