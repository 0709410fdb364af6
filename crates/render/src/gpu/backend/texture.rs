//! Textures: the renderer's own, and the user's target.

use std::any::Any;
use std::hash::BuildHasher;
use std::sync::Arc;

use glam::UVec2;
use rustc_hash::FxBuildHasher;

use self::wgpu::{TextureFormat, TextureFormatFeatureFlags, TextureUsages};
use super::pipelines::Output;
use super::{is_srgb, wgpu};
use crate::RenderError;
use crate::gpu::device::RawTexture;
use crate::gpu::{Texture, TextureInfo};

pub(super) const COLOR_FORMAT: TextureFormat = TextureFormat::Rgba8Unorm;

#[derive(Debug)]
pub(super) struct Raw {
    pub(super) view: wgpu::TextureView,
    pub(super) output: Output,
    /// `None` for the user's target, which no draw reads.
    pub(super) binding: Option<wgpu::BindGroup>,
}

impl RawTexture for Raw {
    fn is_same(&self, other: &dyn RawTexture) -> bool {
        let (texture, other) = (self.view.texture(), (other as &dyn Any).downcast_ref::<Self>());
        let has_one_view = texture.mip_level_count() == 1 && texture.depth_or_array_layers() == 1;
        other.is_some_and(|other| self.view == other.view || has_one_view && texture == other.view.texture())
    }
}

impl Raw {
    pub(super) fn of(texture: &Texture) -> &Self {
        (&*texture.raw as &dyn Any).downcast_ref().expect("a renderer has the textures of one version of wgpu")
    }

    pub(super) fn wrap(self) -> Texture {
        let texture = self.view.texture();
        let size = UVec2::new(texture.width(), texture.height());
        let top =
            u64::from(size.x) * u64::from(size.y) * u64::from(texture.format().block_copy_size(None).unwrap_or(4));
        Texture { size, bytes: if texture.mip_level_count() > 1 { top * 4 / 3 } else { top }, raw: Arc::new(self) }
    }
}

/// Takes the user's texture view for a frame. `format` is the view's, where that differs from its texture's.
pub(crate) fn wrap_target(
    view: &wgpu::TextureView,
    format: Option<TextureFormat>,
    features: wgpu::Features,
) -> Result<(Texture, TextureInfo), RenderError> {
    use TextureFormat::{Rg11b10Ufloat, Rgba16Float, Rgba32Float};
    let texture = view.texture();
    let (format, samples) = (format.unwrap_or(texture.format()), texture.sample_count());
    if !texture.usage().contains(TextureUsages::RENDER_ATTACHMENT) {
        return Err(RenderError::UnsuitableTarget("it lacks the usage RENDER_ATTACHMENT".into()));
    } else if !format.guaranteed_format_features(features).flags.contains(TextureFormatFeatureFlags::BLENDABLE) {
        return Err(RenderError::UnsuitableTarget(format!("colours cannot be blended in the format {format:?}")));
    }
    let wrapped = Raw { view: view.clone(), output: Output { format, samples }, binding: None }.wrap();
    let is_plain = samples == 1 && texture.depth_or_array_layers() == 1 && texture.mip_level_count() == 1;
    let info = TextureInfo {
        size: wrapped.size,
        format: if format == COLOR_FORMAT { 0 } else { FxBuildHasher.hash_one(format) | 1 },
        is_linear: is_srgb(format) || matches!(format, Rgba16Float | Rgba32Float | Rg11b10Ufloat),
        is_readable: is_plain && texture.usage().contains(TextureUsages::COPY_SRC),
        has_mip_levels: texture.mip_level_count() > 1,
    };
    Ok((wrapped, info))
}

pub(super) fn extent(size: UVec2) -> wgpu::Extent3d {
    wgpu::Extent3d { width: size.x, height: size.y, depth_or_array_layers: 1 }
}

/// The pixels of `texture` from `at` on, for a copy.
pub(super) fn from_corner(texture: &Texture, at: UVec2) -> wgpu::TexelCopyTextureInfo<'_> {
    let origin = wgpu::Origin3d { x: at.x, y: at.y, z: 0 };
    wgpu::TexelCopyTextureInfo { origin, ..Raw::of(texture).view.texture().as_image_copy() }
}
