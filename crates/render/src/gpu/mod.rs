//! Everything that talks to wgpu.

mod context;
mod device;
mod programs;
mod readback;
mod store;

pub(crate) use self::context::{Context, LAYER_FORMAT, QUADS_PER_DRAW, Sheet, begin_pass};
pub use self::device::Gpu;
pub(crate) use self::programs::{Features, Output, Program};
pub(crate) use self::readback::read_pixels;
pub(crate) use self::store::Store;
