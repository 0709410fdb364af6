//! The filters that amount to a blur or a drop shadow.

use glam::DVec2;
use silverpoint_scene::{Color, Effect};
use usvg::Group;
use usvg::filtra_types::{self as filters, ColorMatrix, CompositeOperator, Input, Primitive};

use super::convert::Converter;
use super::outline::{number, point};

/// An effect's radius, in standard deviations.
const DEVIATIONS: f64 = 3.0;

/// What a step of a filter gives, where that is something that an effect can draw.
#[derive(Clone, Copy, PartialEq)]
enum Layer {
    Nothing,
    Flood(Color),
    /// The element, blurred by this deviation.
    Graphic(f64),
    Shadow {
        offset: DVec2,
        deviation: f64,
        color: Color,
    },
    /// The element over its shadow.
    Shadowed(Effect),
}

/// The group's filter as an effect, with a warning for any that is none.
pub(super) fn effect(group: &Group, converter: &Converter<'_>) -> Option<Effect> {
    let mut found = None;
    for filter in group.filters() {
        let mut results = Vec::new();
        for step in filter.nodes() {
            let input = |input: &Input| match *input {
                Input::SourceGraphic => Some(Layer::Graphic(0.0)),
                Input::SourceAlpha => Some(Layer::Shadow { offset: DVec2::ZERO, deviation: 0.0, color: Color::BLACK }),
                Input::Result(index) => results.get(index).copied().flatten(),
            };
            let inputs: Option<Vec<Layer>> = step.inputs.iter().map(input).collect();
            results.push(inputs.and_then(|inputs| apply(&step.primitive, &inputs)));
        }
        match results.pop().flatten() {
            Some(Layer::Graphic(0.0)) => {}
            Some(Layer::Graphic(deviation)) if found.is_none() => {
                found = Some(Effect::Blur { radius: DEVIATIONS * deviation })
            }
            Some(Layer::Shadowed(effect)) if found.is_none() => found = Some(effect),
            _ => converter
                .place(filter.id())
                .warn("the filter is left out: only one even blur or one drop shadow is supported"),
        }
    }
    found
}

fn color(color: filters::Color, opacity: f32) -> Color {
    let [r, g, b, a] = [color.r, color.g, color.b, color.a * opacity].map(|share| (share * 255.0).round() as u8);
    Color { r, g, b, a }
}

/// The deviation of a blur that is about the same both ways.
fn even(x: f32, y: f32) -> Option<f64> {
    /// Beyond this ratio a blur reads as motion.
    const MOST_UNEVEN: f32 = 1.5;
    (x.max(y) <= MOST_UNEVEN * x.min(y)).then(|| number((x + y) / 2.0))
}

fn apply(primitive: &Primitive<Group>, inputs: &[Layer]) -> Option<Layer> {
    use Layer::{Flood, Graphic, Shadow};
    Some(match (primitive, inputs) {
        (Primitive::Flood(flood), _) => {
            Some(color(flood.color, flood.opacity)).filter(|color| color.a > 0).map_or(Layer::Nothing, Flood)
        }
        (Primitive::GaussianBlur(blur), &[Graphic(deviation)]) => {
            Graphic(deviation.hypot(even(blur.std_dev_x, blur.std_dev_y)?))
        }
        (Primitive::GaussianBlur(blur), &[Shadow { offset, deviation, color }]) => {
            Shadow { offset, deviation: deviation.hypot(even(blur.std_dev_x, blur.std_dev_y)?), color }
        }
        (Primitive::Offset(by), &[Shadow { offset, deviation, color }]) => {
            Shadow { offset: offset + point(by.dx, by.dy), deviation, color }
        }
        (Primitive::DropShadow(shadow), [Graphic(0.0)]) => {
            let (offset, deviation) = (point(shadow.dx, shadow.dy), even(shadow.std_dev_x, shadow.std_dev_y)?);
            over(Graphic(0.0), Shadow { offset, deviation, color: color(shadow.color, shadow.opacity) })?
        }
        (Primitive::ColorMatrix(ColorMatrix::Matrix(matrix)), &[Shadow { offset, deviation, color: before }]) => {
            let [r, g, b] = [matrix[4], matrix[9], matrix[14]];
            Shadow {
                offset,
                deviation,
                color: color(filters::Color::new(r, g, b, f32::from(before.a) / 255.0), matrix[18]),
            }
        }
        (Primitive::Composite(composite), &[top, bottom]) => match (composite.operator, top, bottom) {
            (CompositeOperator::Over, ..) => over(top, bottom)?,
            (CompositeOperator::In, Flood(color), Graphic(deviation)) => {
                Shadow { offset: DVec2::ZERO, deviation, color }
            }
            (CompositeOperator::In, Flood(color), Shadow { offset, deviation, .. }) => {
                Shadow { offset, deviation, color }
            }
            // Design tools cut the element out of its shadow, which shows only if the element is translucent.
            (CompositeOperator::Out, Shadow { .. }, Shadow { deviation: 0.0, .. }) => top,
            _ => return None,
        },
        (Primitive::Blend(blend), &[top, bottom]) if blend.mode == filters::BlendMode::Normal => over(top, bottom)?,
        (Primitive::Merge(_), _) => inputs.iter().try_fold(Layer::Nothing, |bottom, &top| over(top, bottom))?,
        _ => return None,
    })
}

fn over(top: Layer, bottom: Layer) -> Option<Layer> {
    match (top, bottom) {
        (only, Layer::Nothing) | (Layer::Nothing, only) => Some(only),
        (Layer::Graphic(0.0), Layer::Shadow { offset, deviation, color }) => {
            Some(Layer::Shadowed(Effect::DropShadow { offset, radius: DEVIATIONS * deviation, color }))
        }
        _ => None,
    }
}
