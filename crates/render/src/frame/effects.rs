//! Blurs and drop shadows.

use glam::{DMat2, DVec2};
use silverpoint_geometry::Rect;
use silverpoint_scene::{Color, Effect};

use super::layers::whole_pixels;
use super::{Blit, Planner, SubTexture, moved, premultiplied};
use crate::RenderError;
use crate::gpu::Program;
use crate::tree::blur_and_offset;

/// A blur reaches this many standard deviations.
const KERNEL_DEVIATIONS: f64 = 3.0;
/// A wider blur is done at half the resolution, as often as needed, so that its cost does not grow with its radius.
const MAX_DEVIATION: f64 = 4.0;
/// A narrower blur changes no pixel.
const MIN_DEVIATION: f64 = 0.2;
/// The variance, in small pixels, that halving and enlarging add by themselves.
const RESAMPLING_VARIANCE: f64 = 0.25;
/// How many pixels outside the view an effect takes into account.
const MAX_OUTSET: f64 = 1024.0;

/// An effect, in pixels.
#[derive(Clone, Copy)]
pub(super) struct Filter {
    /// One standard deviation along each of the element's axes.
    deviations: [DVec2; 2],
    shadow: Option<(DVec2, Color)>,
}

impl Filter {
    pub(super) fn new(effect: Effect, to_pixels: DMat2) -> Self {
        let (radius, offset) = blur_and_offset(effect);
        let deviation =
            |axis: DVec2| axis.normalize_or_zero() * (axis.length() * radius / KERNEL_DEVIATIONS).min(MAX_OUTSET);
        let shadow =
            if let Effect::DropShadow { color, .. } = effect { Some((to_pixels * offset, color)) } else { None };
        Self { deviations: [to_pixels.x_axis, to_pixels.y_axis].map(deviation), shadow }
    }

    /// The pixels to draw so that `visible` comes out right, when the subtree paints within `painted`.
    pub(super) fn region(self, visible: Rect, painted: Rect, max_texture_side: u32) -> Rect {
        let kernel_radius = KERNEL_DEVIATIONS * (self.deviations[0].abs() + self.deviations[1].abs()).max_element();
        let blurred = self.shadow.map_or(visible, |(offset, _)| moved(visible, -offset));
        let needed = blurred
            .inflated(kernel_radius)
            .intersection(painted.inflated(kernel_radius))
            .map_or(visible, |rect| rect.union(visible));
        let room = ((f64::from(max_texture_side) - visible.size()) / 2.0).floor().min(DVec2::splat(MAX_OUTSET));
        whole_pixels(needed).intersection(Rect { min: visible.min - room, max: visible.max + room }).unwrap_or(visible)
    }
}

impl Planner<'_> {
    /// Applies `filter` to `content`, which holds `region`, and returns a sub-texture of the same size.
    pub(super) fn filter(
        &mut self,
        filter: Filter,
        content: SubTexture,
        region: Rect,
    ) -> Result<SubTexture, RenderError> {
        let (blurred, scale) = self.blur(&content, filter.deviations)?;
        let source = blurred.as_ref().unwrap_or(&content);
        let (offset, program, tint) = match filter.shadow {
            Some((offset, color)) => (offset, Program::Shadow, premultiplied(color)),
            None => (DVec2::ZERO, Program::Resample, [1.0; 4]),
        };
        let source_area = moved(Rect::from_size(source.size.as_dvec2() * scale), region.min + offset);
        let mut surface = self.surface(region);
        surface.blit(Blit { source_area, tint, ..Blit::new(program, region, source, region.min) });
        if filter.shadow.is_some() {
            surface.blit(Blit::new(Program::Copy, region, &content, region.min));
        }
        surface.release_after_pass(content, &mut self.plan.pool);
        if let Some(blurred) = blurred {
            surface.release_after_pass(blurred, &mut self.plan.pool);
        }
        self.finish(surface)
    }

    /// A blurred copy of `content`, unless the blur is too slight, and how many times larger its pixels are.
    fn blur(&mut self, content: &SubTexture, deviations: [DVec2; 2]) -> Result<(Option<SubTexture>, f64), RenderError> {
        let (mut result, mut scale) = (None::<SubTexture>, 1.0);
        while deviations.iter().any(|deviation| deviation.length() > MAX_DEVIATION * scale) {
            let source = result.as_ref().unwrap_or(content);
            let source_area = Rect::from_size(source.size.as_dvec2() / 2.0);
            let halved = self.redraw(Blit {
                source_area,
                ..Blit::new(Program::Resample, whole_pixels(source_area), source, DVec2::ZERO)
            })?;
            if let Some(used) = result.replace(halved) {
                self.plan.pool.release(used);
            }
            scale *= 2.0;
        }
        for along in deviations {
            let variance = (along / scale).length_squared() - if scale > 1.0 { RESAMPLING_VARIANCE } else { 0.0 };
            let deviation = variance.max(0.0).sqrt();
            if deviation >= MIN_DEVIATION {
                let source = result.as_ref().unwrap_or(content);
                let size = source.size.as_dvec2();
                let step = along.normalize();
                let blurred = self.redraw(Blit {
                    tint: [deviation; 4],
                    options: [step.x, step.y, (KERNEL_DEVIATIONS * deviation).ceil()],
                    ..Blit::new(Program::Blur, Rect::from_size(size), source, DVec2::ZERO)
                })?;
                if let Some(used) = result.replace(blurred) {
                    self.plan.pool.release(used);
                }
            }
        }
        Ok((result, scale))
    }

    fn redraw(&mut self, blit: Blit<'_>) -> Result<SubTexture, RenderError> {
        let mut surface = self.surface(blit.area);
        surface.blit(blit);
        self.finish(surface)
    }
}
