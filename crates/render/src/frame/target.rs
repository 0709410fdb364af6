//! The texture that a frame is drawn into, and the passes that reach it.

use glam::UVec2;
use silverpoint_geometry::Rect;
use silverpoint_scene::Color;

use super::{Blit, Planner, SubTexture, Surface, premultiplied};
use crate::display::Area;
use crate::gpu::{Blend, Context, Format, Program, Snapshot, Texture, TextureInfo};
use crate::{Redraw, RenderError, View};

/// A texture, and the view in it.
#[derive(Clone, Debug)]
pub(crate) struct Target {
    pub(crate) texture: Texture,
    pub(crate) layout: Layout,
}

/// All that a plan depends on of its target.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Layout {
    info: TextureInfo,
    origin: UVec2,
    /// The part of the view that lies in the texture.
    pub(crate) size: UVec2,
    background: Option<Color>,
    pub(crate) redraw: Redraw,
}

impl Target {
    pub(crate) fn new(
        context: &Context,
        texture: Texture,
        info: TextureInfo,
        view: &View,
    ) -> Result<Self, RenderError> {
        let size = view.size.min(info.size.saturating_sub(view.origin));
        if size.max_element() > context.max_texture_side {
            let reason = format!("a view may be at most {} pixels on a side", context.max_texture_side);
            return Err(RenderError::UnsuitableTarget(reason));
        }
        // What was drawn before must be wiped, whatever else was there.
        let background = view.background.or((view.redraw == Redraw::ChangesInPlace).then_some(Color::TRANSPARENT));
        Ok(Self { texture, layout: Layout { info, origin: view.origin, size, background, redraw: view.redraw } })
    }

    /// A texture of the renderer's own.
    pub(crate) fn own(context: &Context, texture: &Texture, view: &View) -> Result<Self, RenderError> {
        Self::new(context, texture.clone(), TextureInfo::of_color(texture), view)
    }

    /// The corner and the size of the view, unless it is all of the texture.
    pub(crate) fn viewport(&self) -> Option<[UVec2; 2]> {
        let Layout { info, origin, size, .. } = self.layout;
        (size != info.size || info.has_mip_levels).then_some([origin, size])
    }
}

impl Planner<'_> {
    pub(super) fn draw_frame(&mut self) -> Result<(), RenderError> {
        let Layout { info, origin, size, background, redraw } = self.target.layout;
        let (display, mut target) = (self.display, Surface::of_view(size, origin, None));
        self.plan.frame.take_if(|frame| redraw != Redraw::Changes || frame.size != size);
        let old_backdrop = self.plan.target_backdrop.take();

        if redraw == Redraw::Changes {
            let frame = self.plan.frame.get_or_insert_with(|| self.context.texture(size, Format::Color)).clone();
            if !display.areas.is_empty() {
                let mut surface = Surface::of_view(size, origin, Some(frame.clone()));
                for area in &display.areas {
                    self.draw_area(&mut surface, area, Some(background.unwrap_or(Color::TRANSPARENT)), true)?;
                }
                self.flush(&mut surface)?;
                self.plan.passes.iter_mut().for_each(|pass| pass.runs_once = true);
            }
            let whole = target.region;
            self.present(&mut target, &SubTexture::whole(frame), whole, old_backdrop);
            return self.flush(&mut target);
        }

        // Blend modes see the scene and its background, and not what else the target holds.
        let batches = display.batches();
        let is_offscreen = info.is_linear
            || batches.has_blending && background.is_none()
            || batches.reads_backdrop && !(info.is_readable && info.format == 0);
        for area in &display.areas {
            if is_offscreen {
                let mut surface = self.surface(area.0);
                (surface.clear, surface.stage) = (Some(premultiplied(background.unwrap_or(Color::TRANSPARENT))), None);
                self.run(&mut surface, area.1.clone())?;
                let drawn = self.finish(surface)?;
                self.present(&mut target, &drawn, area.0, old_backdrop.clone());
                target.pending_sources.push(drawn);
            } else {
                self.draw_area(&mut target, area, background, self.target.viewport().is_none())?;
            }
        }
        if !display.areas.is_empty() {
            self.flush(&mut target)?;
        }
        if redraw == Redraw::ChangesInPlace {
            self.plan.passes.iter_mut().for_each(|pass| pass.runs_once = true);
        }
        Ok(())
    }

    /// Draws an area of the view on a surface that shows all of it, and fills its texture if `is_whole`.
    fn draw_area(
        &mut self,
        surface: &mut Surface,
        (rect, commands): &Area,
        background: Option<Color>,
        is_whole: bool,
    ) -> Result<(), RenderError> {
        surface.scissor = (*rect != surface.region).then_some(*rect);
        match background.map(premultiplied) {
            Some(color) if is_whole && surface.scissor.is_none() => surface.clear = Some(color),
            Some(color) => surface.blit(Blit::fill(*rect, color)),
            None => {}
        }
        self.run(surface, commands.clone())
    }

    /// Puts `area` of the view, which `drawn` holds with its background, on the target.
    fn present(&mut self, target: &mut Surface, drawn: &SubTexture, area: Rect, old_backdrop: Option<(Texture, u64)>) {
        let Layout { info, background, .. } = self.target.layout;
        let program = if info.is_linear { Program::Linearize } else { Program::Copy };
        let blit = Blit::new(program, area, drawn, area.min);
        if background.is_some() {
            // Then the GPU need not load what was there.
            let covers_all = area == target.region && self.target.viewport().is_none();
            target.clear = covers_all.then_some([0.0; 4]);
            target.blit(Blit { blend: Blend::Replace, ..blit });
        } else if info.is_linear && info.is_readable {
            let known = old_backdrop.filter(|(texture, format)| (texture.size, *format) == (info.size, info.format));
            let copy = known.map_or_else(|| self.context.device.create_texture_like(&self.target.texture), |it| it.0);
            target.snapshot = Some(Snapshot { origin: UVec2::ZERO, size: info.size, into: copy.clone() });
            let sources = [Some(drawn), Some(&SubTexture::whole(copy.clone()))];
            target.blit(Blit { program: Program::LinearizeOver, blend: Blend::Replace, sources, ..blit });
            self.plan.target_backdrop = Some((copy, info.format));
        } else {
            target.blit(blit);
        }
    }
}
