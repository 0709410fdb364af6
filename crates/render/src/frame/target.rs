//! The texture that a frame is drawn into, and the passes that reach it.

use glam::{DVec2, UVec2};
use silverpoint_geometry::Rect;
use silverpoint_scene::Color;
use wgpu::{LoadOp, TextureFormat, TextureFormatFeatureFlags, TextureUsages};

use super::{Blit, Planner, SubTexture, Surface, premultiplied};
use crate::gpu::{Context, Output, Program};
use crate::{RenderError, View};

/// All that a plan depends on of its target.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Target {
    pub(crate) origin: UVec2,
    /// The part of the view that lies in the texture.
    pub(crate) size: UVec2,
    pub(super) is_whole: bool,
    texture_size: UVec2,
    output: Output,
    is_readable: bool,
    background: Option<Color>,
}

impl Target {
    pub(crate) fn new(context: &Context, texture: &wgpu::Texture, view: &View) -> Result<Self, RenderError> {
        let format = view.format.unwrap_or(texture.format());
        let abilities = format.guaranteed_format_features(context.device.features()).flags;
        let texture_size = UVec2::new(texture.width(), texture.height());
        let size = view.size.min(texture_size.saturating_sub(view.origin));
        let unsuitable = |reason: String| Err(RenderError::UnsuitableTarget(reason));
        if !texture.usage().contains(TextureUsages::RENDER_ATTACHMENT) {
            return unsuitable("it lacks the usage RENDER_ATTACHMENT".into());
        } else if !abilities.contains(TextureFormatFeatureFlags::BLENDABLE) {
            return unsuitable(format!("colours cannot be blended in the format {format:?}"));
        } else if size.max_element() > context.max_texture_side {
            return unsuitable(format!("a view may be at most {} pixels on a side", context.max_texture_side));
        }
        let is_plain =
            texture.sample_count() == 1 && texture.depth_or_array_layers() == 1 && texture.mip_level_count() == 1;
        Ok(Self {
            origin: view.origin,
            size,
            is_whole: size == texture_size && texture.mip_level_count() == 1,
            texture_size,
            output: Output { format, samples: texture.sample_count() },
            is_readable: is_plain && texture.usage().contains(TextureUsages::COPY_SRC),
            background: view.background,
        })
    }

    /// Whether the GPU would blend in linear light here, so that the frame must be drawn apart and converted.
    fn holds_linear_light(&self) -> bool {
        use TextureFormat::{Rg11b10Ufloat, Rgba16Float, Rgba32Float};
        self.output.format.has_srgb_suffix() || matches!(self.output.format, Rgba16Float | Rgba32Float | Rg11b10Ufloat)
    }
}

fn clear_to(color: Color) -> LoadOp<wgpu::Color> {
    let [r, g, b, a] = premultiplied(color);
    LoadOp::Clear(wgpu::Color { r, g, b, a })
}

impl Planner<'_> {
    pub(super) fn draw_frame(&mut self, target: &Target) -> Result<(), RenderError> {
        let area = Rect::from_size(target.size.as_dvec2());
        let mut surface = Surface {
            size: target.size,
            output: target.output,
            is_target: true,
            load: LoadOp::Load,
            ..self.surface(area)
        };
        let backdrop = self.plan.backdrop.take();
        if !target.holds_linear_light() {
            surface.clear(target, target.background);
            self.run(&mut surface)?;
            return self.flush(&mut surface);
        }

        let load = clear_to(target.background.unwrap_or(Color::TRANSPARENT));
        let mut apart = Surface { load, stage: None, ..self.surface(area) };
        self.run(&mut apart)?;
        let frame = self.finish(apart)?;
        surface.clear(target, target.background.map(|_| Color::TRANSPARENT));
        let backdrop = (target.background.is_none() && target.is_readable).then(|| {
            let format = target.output.format;
            let known = backdrop
                .filter(|texture| texture.size() == target.texture_size && texture.view.texture().format() == format);
            known.unwrap_or_else(|| self.context.texture(target.texture_size, format, 1))
        });
        let program = if backdrop.is_some() { Program::LinearizeOver } else { Program::Linearize };
        let behind = backdrop.clone().map(SubTexture::whole);
        let sources = [Some(&frame), behind.as_ref()];
        surface.blit(Blit { sources, ..Blit::new(program, area, &frame, DVec2::ZERO) });
        self.plan.backdrop = backdrop;
        surface.pending_sources.push(frame);
        self.flush(&mut surface)
    }
}

impl Surface {
    fn clear(&mut self, target: &Target, color: Option<Color>) {
        match color {
            Some(color) if target.is_whole => self.load = clear_to(color),
            Some(color) => self.blit(Blit::fill(self.region, premultiplied(color))),
            None => {}
        }
    }
}
