//! Blurs and drop shadows.

use glam::{DAffine2, DVec2};
use silverpoint_geometry::Rect;
use silverpoint_scene::{Color, Effect};

use super::{Blit, Planner, SubTexture, premultiplied};
use crate::RenderError;
use crate::display::MAX_EFFECT_OUTSET;
use crate::gpu::{Blend, Program};
use crate::tree::{blur_and_offset, translated, whole_pixels};

/// A blur reaches this many standard deviations.
const KERNEL_DEVIATIONS: f64 = 3.0;
/// A wider blur is done at half the resolution, as often as needed, so that its cost does not grow with its radius.
const MAX_DEVIATION: f64 = 4.0;
/// A narrower blur changes no pixel.
const MIN_DEVIATION: f64 = 0.2;
/// The variance, in small pixels, that halving and enlarging add by themselves.
const RESAMPLING_VARIANCE: f64 = 0.25;
/// Past the kernel, this many of a blur's pixels can still get some colour, and this many can still tip a rounding.
const FRINGE: (f64, f64) = (2.0, 7.0);
/// A shadow's offset is rounded to this many steps to a pixel, which the shaders add exactly.
const OFFSET_STEPS: f64 = 256.0;

/// An effect, in pixels. What it makes of a pixel is the same however much round that is drawn with it.
#[derive(Clone, Copy)]
pub(super) struct Filter {
    /// One standard deviation along each of the element's axes.
    deviations: [DVec2; 2],
    shadow: Option<(DVec2, Color)>,
    /// The side of the large pixels that it blurs, a power of two, and a corner of one.
    scale: f64,
    anchor: DVec2,
}

impl Filter {
    pub(super) fn new(effect: Effect, to_pixels: DAffine2) -> Self {
        let (radius, offset) = blur_and_offset(effect);
        let length = |axis: DVec2| (axis.length() * radius / KERNEL_DEVIATIONS).min(MAX_EFFECT_OUTSET);
        let deviations = [to_pixels.x_axis, to_pixels.y_axis].map(|axis| axis.normalize_or_zero() * length(axis));
        let offset = (to_pixels.matrix2 * offset * OFFSET_STEPS).round() / OFFSET_STEPS;
        let shadow = if let Effect::DropShadow { color, .. } = effect { Some((offset, color)) } else { None };
        let mut scale = 1.0;
        while deviations.iter().any(|deviation| deviation.length() > MAX_DEVIATION * scale) {
            scale *= 2.0;
        }
        Self { deviations, shadow, scale, anchor: to_pixels.translation.floor().rem_euclid(DVec2::splat(scale)) }
    }

    fn kernel_radius(self) -> f64 {
        KERNEL_DEVIATIONS * (self.deviations[0].abs() + self.deviations[1].abs()).max_element()
    }

    /// Where a blur of what is painted in `painted` leaves any colour, before a shadow's offset.
    fn blurred(self, painted: Rect) -> Rect {
        painted.inflated(self.kernel_radius() + FRINGE.0 * (self.scale - 1.0))
    }

    /// The pixels that get any colour, when the subtree paints within `painted`.
    pub(super) fn output(self, painted: Rect) -> Rect {
        let offset = self.shadow.map_or(DVec2::ZERO, |(offset, _)| offset);
        whole_pixels(painted.union(translated(self.blurred(painted), offset)))
    }

    /// The pixels to draw so that `visible` comes out right.
    pub(super) fn input(self, visible: Rect, painted: Rect, view: Rect, max_texture_side: u32) -> Rect {
        let source = self.shadow.map_or(visible, |(offset, _)| translated(visible, -offset));
        let support = source.inflated(self.kernel_radius() + FRINGE.1 * self.scale);
        let needed = support.intersection(self.blurred(painted)).map_or(visible, |rect| rect.union(visible));
        let near = needed.intersection(view.inflated(MAX_EFFECT_OUTSET).union(visible)).unwrap_or(visible);
        let aligned = |corner: DVec2| self.anchor + ((corner - self.anchor) / self.scale).floor() * self.scale;
        let room = ((f64::from(max_texture_side) - visible.size()) / 2.0).floor();
        let region = Rect { min: aligned(near.min), max: near.max.ceil() };
        region.intersection(Rect { min: visible.min - room, max: visible.max + room }).unwrap_or(visible)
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
        let blurred = self.blur(&content, filter)?;
        let source = blurred.as_ref().unwrap_or(&content);
        let (offset, program, tint) = match filter.shadow {
            Some((offset, color)) => (offset, Program::Shadow, premultiplied(color)),
            None => (DVec2::ZERO, Program::Resample, [1.0; 4]),
        };
        let source_area = translated(Rect::from_size(source.size.as_dvec2() * filter.scale), region.min + offset);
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

    /// A blurred copy of `content`, unless the blur is too slight. Its pixels are the filter's large ones.
    fn blur(&mut self, content: &SubTexture, filter: Filter) -> Result<Option<SubTexture>, RenderError> {
        let (mut result, mut scale) = (None::<SubTexture>, 1.0);
        while scale < filter.scale {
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
        for along in filter.deviations {
            let variance = (along / scale).length_squared() - if scale > 1.0 { RESAMPLING_VARIANCE } else { 0.0 };
            let deviation = variance.max(0.0).sqrt();
            if deviation >= MIN_DEVIATION {
                let source = result.as_ref().unwrap_or(content);
                let size = source.size.as_dvec2();
                let step = along.normalize();
                let blurred = self.redraw(Blit {
                    blend: Blend::Replace,
                    tint: [deviation; 4],
                    options: [step.x, step.y, (KERNEL_DEVIATIONS * deviation).ceil()],
                    ..Blit::new(Program::Blur, Rect::from_size(size), source, DVec2::ZERO)
                })?;
                if let Some(used) = result.replace(blurred) {
                    self.plan.pool.release(used);
                }
            }
        }
        Ok(result)
    }

    fn redraw(&mut self, blit: Blit<'_>) -> Result<SubTexture, RenderError> {
        let mut surface = self.surface(blit.area);
        surface.blit(blit);
        self.finish(surface)
    }
}
