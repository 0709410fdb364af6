//! Writes gradients as `shaders/src/brush.wgsl` reads them.

use glam::{DAffine2, DMat2, DVec4};
use silverpoint_geometry::Rect;
use silverpoint_scene::backend::invert;
use silverpoint_scene::{Color, Gradient, GradientShape, Mapping, OutsideOrigin, Spread};

use super::brush::{CONE, RADIAL, REFLECT_X, REPEAT_X, near_origin, pack};
use super::unit_square_to;
use crate::heap::{Texel, floats, placement};

/// A gradient that repeats within fewer pixels than this is averaged over each pixel, or it would shimmer.
const MIN_PERIOD_PIXELS: f64 = 16.0;
/// The spans of such a gradient.
const AVERAGED_SPANS: u32 = 32;

/// What a gradient comes to.
pub(super) enum Ramp {
    Plain(Color),
    Varying(Vec<Texel>),
}

/// A stretch of offsets, with the colours at its ends.
#[derive(Clone, Copy)]
struct Span {
    offsets: [f64; 2],
    colors: [DVec4; 2],
}

impl Span {
    /// The part between two offsets. A span of no length keeps both its colours.
    fn within(self, from: f64, to: f64) -> Self {
        let ([start, end], [first, last]) = (self.offsets, self.colors);
        let offsets = self.offsets.map(|offset| offset.clamp(from, to));
        let color_at = |offset: f64| first.lerp(last, ((offset - start) / (end - start)).clamp(0.0, 1.0));
        Self { offsets, colors: if start < end { offsets.map(color_at) } else { self.colors } }
    }
}

/// The ramp for quads that `to_local` places in an element that `to_space` takes to pixels, and whether it holds for
/// that scale only. `None` if there are no stops.
pub(super) fn ramp(gradient: &Gradient, painted: Rect, to_local: DAffine2, to_space: DAffine2) -> Option<(Ramp, bool)> {
    let mut spans = spans(gradient)?;
    let spread = match gradient.spread {
        Spread::Repeat => REPEAT_X,
        Spread::Reflect => REFLECT_X,
        _ => 0,
    };
    let (unit_to_local, focus) = frame(gradient, painted);
    let Some(local_to_unit) = invert(unit_to_local) else {
        // Without extent it is all that lies past its end.
        let color = if spread == 0 { spans.last()?.colors[1] } else { sum(&spans, 0.0, 1.0) };
        return Some((Ramp::Plain(color_of(color)), false));
    };

    let per_pixel = (local_to_unit.matrix2 * to_space.matrix2.inverse()).transpose();
    let footprint = match focus {
        None => per_pixel.x_axis.abs().element_sum(),
        Some(_) => per_pixel.x_axis.length().min(per_pixel.y_axis.length()),
    };
    let is_averaged = spread != 0 && footprint * MIN_PERIOD_PIXELS > 1.0;
    if is_averaged && footprint >= 1.0 {
        return Some((Ramp::Plain(color_of(sum(&spans, 0.0, 1.0))), true));
    } else if is_averaged {
        spans = averaged(&spans, footprint, gradient.spread);
    }

    let cone = if gradient.outside_origin == OutsideOrigin::Cone { CONE } else { 0 };
    let (to_unit, flags) = match focus {
        None => (near_origin(local_to_unit * to_local, spread), spread),
        Some(_) => (local_to_unit * to_local, spread | RADIAL | cone),
    };
    let [x, y] = focus.unwrap_or_default();
    let head = placement(to_unit, [flags, 0]).into_iter().chain([floats([
        x,
        y,
        gradient.origin_radius.max(0.0),
        spans.len() as f64,
    ])]);
    let spans = spans.iter().map(|Span { offsets, colors }| {
        let ([from, to], [first, last]) = (offsets.map(|offset| (offset as f32).to_bits()), colors.map(color_of));
        [from, to, pack(first, 1.0), pack(last, 1.0)]
    });
    Some((Ramp::Varying(head.chain(spans).collect()), is_averaged))
}

/// The map to the element from where the gradient runs along x or out to the unit circle, and a radial one's origin
/// there.
fn frame(gradient: &Gradient, painted: Rect) -> (DAffine2, Option<[f64; 2]>) {
    let to_local = gradient.to_local(painted);
    match gradient.shape {
        GradientShape::Linear { start, end } => {
            // Lines of one colour are square to the gradient after it is stretched over the box, as in Silverlight.
            let mapping =
                if gradient.mapping == Mapping::Relative { unit_square_to(painted) } else { DAffine2::IDENTITY };
            let across = mapping.matrix2.inverse() * mapping.transform_vector2(end - start).perp();
            (to_local * DAffine2::from_cols(end - start, across, start), None)
        }
        GradientShape::Radial { center, radii, origin } => {
            let ellipse = DAffine2::from_mat2_translation(DMat2::from_diagonal(radii.abs()), center);
            (to_local * ellipse, Some(((origin - center) / radii.abs()).to_array()))
        }
        _ => (DAffine2::ZERO, None),
    }
}

/// Spans that cover the offsets from 0 to 1, whatever stops lie further out.
fn spans(gradient: &Gradient) -> Option<Vec<Span>> {
    let channels = |Color { r, g, b, a }| DVec4::from([r, g, b, a].map(f64::from));
    let mut stops: Vec<_> = gradient.stops.iter().map(|&(offset, color)| (offset, channels(color))).collect();
    stops.sort_by(|a, b| a.0.total_cmp(&b.0));
    let (first, last) = (*stops.first()?, *stops.last()?);
    if first.0 > 0.0 {
        stops.insert(0, (0.0, first.1));
    }
    if last.0 < 1.0 {
        stops.push((1.0, last.1));
    }
    let spans = stops.windows(2).map(|pair| Span { offsets: [pair[0].0, pair[1].0], colors: [pair[0].1, pair[1].1] });
    Some(
        spans
            .filter(|span| span.offsets[1] >= 0.0 && span.offsets[0] <= 1.0)
            .map(|span| span.within(0.0, 1.0))
            .collect(),
    )
}

/// The integral of the colour between two offsets from 0 to 1.
fn sum(spans: &[Span], from: f64, to: f64) -> DVec4 {
    let parts = spans.iter().map(|span| span.within(from, to));
    parts.map(|Span { offsets, colors }| (colors[0] + colors[1]) / 2.0 * (offsets[1] - offsets[0])).sum()
}

/// The gradient with each colour replaced by the mean of `width`, under one, round it.
fn averaged(spans: &[Span], width: f64, spread: Spread) -> Vec<Span> {
    let mean_at = |offset: f64| {
        let (from, to) = (offset - width / 2.0, offset + width / 2.0);
        let (before, after) = ((-from).max(0.0), (to - 1.0).max(0.0));
        let (from_start, from_end) = if spread == Spread::Reflect { (before, after) } else { (after, before) };
        (sum(spans, from.max(0.0), to.min(1.0)) + sum(spans, 0.0, from_start) + sum(spans, 1.0 - from_end, 1.0)) / width
    };
    let offsets =
        (0..AVERAGED_SPANS).map(|span| [span, span + 1].map(|end| f64::from(end) / f64::from(AVERAGED_SPANS)));
    offsets.map(|offsets| Span { offsets, colors: offsets.map(mean_at) }).collect()
}

fn color_of(channels: DVec4) -> Color {
    let [r, g, b, a] = channels.to_array().map(|channel| (channel + 0.5) as u8);
    Color { r, g, b, a }
}
