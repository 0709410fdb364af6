//! What the renderer asks of a device, whichever version of wgpu it belongs to.

use std::any::Any;
use std::fmt::Debug;
use std::sync::Arc;
use std::task::{Poll, Waker};

use glam::UVec2;
use wgpu::WasmNotSendSync;

use super::Submission;
use crate::RenderError;

/// What a texture of the renderer's own holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Format {
    /// Premultiplied sRGB values as they are, so that blending happens in sRGB.
    Color,
    #[cfg_attr(not(feature = "text"), expect(dead_code))]
    Coverage,
    Heap,
}

/// A backend's own part of a [`Texture`].
pub(crate) trait RawTexture: Any + Debug + WasmNotSendSync {
    /// Whether drawing into either reaches the same pixels.
    fn is_same(&self, other: &dyn RawTexture) -> bool;
}

/// A texture of the renderer's, or the user's target. Clones share it, and are equal.
#[derive(Clone, Debug)]
pub(crate) struct Texture {
    pub(crate) size: UVec2,
    pub(crate) bytes: u64,
    pub(super) raw: Arc<dyn RawTexture>,
}

impl PartialEq for Texture {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.raw, &other.raw)
    }
}

impl Texture {
    /// Whether the two stand for the same pixels, though they were wrapped apart.
    pub(crate) fn is_same(&self, other: &Self) -> bool {
        self.raw.is_same(&*other.raw)
    }
}

/// What a plan needs to know of a texture that it draws into.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct TextureInfo {
    pub(crate) size: UVec2,
    /// Tells formats apart; 0 is [`Format::Color`].
    pub(crate) format: u64,
    /// Whether the GPU would blend in linear light there.
    pub(crate) is_linear: bool,
    pub(crate) is_readable: bool,
    pub(crate) has_mip_levels: bool,
}

impl TextureInfo {
    pub(crate) fn of_color(texture: &Texture) -> Self {
        Self { size: texture.size, format: 0, is_linear: false, is_readable: true, has_mip_levels: false }
    }
}

/// Pixels on their way back from the GPU.
pub(crate) trait Readback: WasmNotSendSync {
    /// Whether they have arrived. If not, `waker` is woken when they do, which takes a [wait](Device::wait) somewhere.
    fn poll(&self, waker: &Waker) -> Poll<Result<(), RenderError>>;
    /// Calls `row` with the number and the RGBA bytes of each row that has arrived.
    fn rows(&self, row: &mut dyn FnMut(usize, &[u8])) -> Result<(), RenderError>;
}

pub(crate) trait Device: Debug + WasmNotSendSync {
    fn create_texture(&self, size: UVec2, format: Format, mip_levels: u32) -> Texture;
    /// A texture that all of `target` can be copied to.
    fn create_texture_like(&self, target: &Texture) -> Texture;
    /// Writes whole rows of `bytes` into a part of `texture`.
    fn upload(&self, texture: &Texture, mip_level: u32, at: UVec2, size: UVec2, bytes: &[u8]);
    fn submit(&self, submission: &Submission<'_>);
    fn read(&self, texture: &Texture, at: UVec2, size: UVec2) -> Box<dyn Readback>;
    /// Lets what was submitted finish. In a browser it returns at once, having only looked.
    fn wait(&self) -> Result<(), RenderError>;
    /// Runs `work`, and returns what wgpu would otherwise panic over.
    fn catch_errors(&self, work: &mut dyn FnMut()) -> Option<String>;
    fn is_lost(&self) -> bool;
}

/// A device, with what all renderers on it share.
#[derive(Debug)]
pub(crate) struct Context {
    pub(crate) device: Box<dyn Device>,
    /// Short enough for a draw to name any pixel in 16 bits.
    pub(crate) max_texture_side: u32,
}

impl Context {
    pub(crate) fn texture(&self, size: UVec2, format: Format) -> Texture {
        self.device.create_texture(size, format, 1)
    }

    /// As [`Device::upload`]; returns how many bytes that was.
    pub(crate) fn upload(&self, texture: &Texture, mip_level: u32, at: UVec2, size: UVec2, bytes: &[u8]) -> u64 {
        self.device.upload(texture, mip_level, at, size, bytes);
        bytes.len() as u64
    }

    /// Runs `work` unless the device is lost, and turns what wgpu reports meanwhile into an error.
    pub(crate) fn guard<T>(&self, mut work: impl FnMut() -> Result<T, RenderError>) -> Result<T, RenderError> {
        let mut result = Err(RenderError::DeviceLost);
        if !self.device.is_lost()
            && let Some(refusal) = self.device.catch_errors(&mut || result = work())
        {
            result = Err(RenderError::Refused(refusal));
        }
        if self.device.is_lost() { Err(RenderError::DeviceLost) } else { result }
    }
}
