//! Filters: as an effect if one amounts to a blur or a drop shadow, which the GPU draws, and otherwise as they are.

use std::sync::Arc;

use glam::DVec2;
use silverpoint_geometry::Rect;
use silverpoint_scene::backend::{Setting, shape_bounds};
use silverpoint_scene::{Color, Effect, Element, Mapping, Scene};
use usvg::filtra_types::{
    self as filters, ColorInterpolation, ColorMatrix, CompositeOperator, EdgeMode, Input, Primitive,
};
use usvg::{Group, Node, Paint};

use super::convert::{Converter, Fill};
use super::outline::{number, point, rect};
use super::primitives;
use crate::error::Result;
use crate::filter::Filter;

/// An effect is not cut to the filter's region, so that must hold this much of the blur, in standard deviations.
const LEAST_ROOM: f64 = 1.5;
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

impl<'a> Converter<'a> {
    /// A copy of `canvas` with what `fill` makes in it, under one more canvas for each of the filters.
    pub(super) fn filtered(
        &mut self,
        group: &Group,
        filters: &[Arc<usvg::filter::Filter>],
        canvas: &Element,
        fill: &mut Fill<'_, 'a>,
    ) -> Result<Element> {
        let Some((last, earlier)) = filters.split_last() else { return fill(self, canvas.clone()) };
        self.add(canvas.clone(), |converter| {
            let content = converter.filtered(group, earlier, canvas, fill)?;
            let setting = match effect(last, group).filter(|_| earlier.is_empty()) {
                Some(effect) => Setting::Effect(Some(effect)),
                None => converter.filter(last, &content)?.into_setting(),
            };
            Ok(Some(converter.set(content, setting)))
        })
    }

    fn filter(&mut self, filter: &usvg::filter::Filter, content: &Element) -> Result<Filter> {
        self.budget.elements.spend(filter.nodes().len()).map_err(|limit| self.place.past(limit))?;
        let mut steps = Vec::new();
        for (index, node) in filter.nodes().iter().enumerate() {
            let mut step = primitives::step(index, node);
            if let Primitive::Image(picture) = &node.primitive {
                let art = |converter: &mut Self| converter.contents(Element::canvas(), picture.children());
                step.picture = Some(self.drawing(
                    picture,
                    filter.id(),
                    picture.layer_bounding_box().map(rect).unwrap_or_default(),
                    art,
                )?);
            }
            steps.push(step);
        }
        let (region, cascade) = (rect(filter.rect()), self.plan.cascade);
        let is_fixed = self
            .plan
            .survey
            .ids
            .get(filter.id())
            .is_some_and(|&node| cascade.get(node, "filterUnits") == Some("userSpaceOnUse"));
        // As fractions of the box that the scene finds, it is the same now and follows later edits.
        let own = (!is_fixed).then(|| {
            let mut scene = Scene::new();
            let id = scene.add(content.clone()).ok()?;
            shape_bounds(scene.get(id)?)
        });
        let fractions = own
            .flatten()
            .map(|own| Rect::from_corners((region.min - own.min) / own.size(), (region.max - own.min) / own.size()));
        Ok(match fractions.filter(|fractions| fractions.size().is_finite()) {
            Some(region) => Filter { region, mapping: Mapping::Relative, steps },
            None => Filter { region, mapping: Mapping::Absolute, steps },
        })
    }
}

/// The effect that draws as `filter` does on `group`, if there is one.
fn effect(filter: &usvg::filter::Filter, group: &Group) -> Option<Effect> {
    let (mut results, is_one_color) = (Vec::new(), is_one_color(group));
    for step in filter.nodes() {
        let input = |input: &Input| match *input {
            Input::SourceGraphic => Some(Layer::Graphic(0.0)),
            Input::SourceAlpha => Some(Layer::Shadow { offset: DVec2::ZERO, deviation: 0.0, color: Color::BLACK }),
            Input::Result(index) => results.get(index).copied().flatten(),
        };
        let is_linear = step.color_interpolation == ColorInterpolation::LinearRgb;
        let inputs: Option<Vec<Layer>> = step.inputs.iter().map(input).collect();
        let result =
            inputs.filter(|_| step.subregion == Default::default()).and_then(|inputs| apply(&step.primitive, &inputs));
        // An effect mixes colours in sRGB.
        results.push(result.filter(|result| match (&step.primitive, result) {
            (Primitive::GaussianBlur(_), Layer::Graphic(_)) => is_one_color || !is_linear,
            (Primitive::ColorMatrix(_), Layer::Shadow { color, .. }) => {
                color.with_alpha(255) == Color::BLACK || !is_linear
            }
            _ => true,
        }));
    }
    let (effect, offset, radius) = match results.pop()?? {
        Layer::Graphic(deviation) if deviation > 0.0 => {
            (Effect::Blur { radius: DEVIATIONS * deviation }, DVec2::ZERO, DEVIATIONS * deviation)
        }
        Layer::Shadowed(effect @ Effect::DropShadow { offset, radius, .. }) => (effect, offset, radius),
        _ => return None,
    };
    let own = rect(group.stroke_bounding_box()?.to_non_zero_rect()?);
    let cast = Rect::from_corners(own.min + offset, own.max + offset).inflated(LEAST_ROOM * radius / DEVIATIONS);
    rect(filter.rect()).contains_rect(own.union(cast).inflated(-1e-3)).then_some(effect)
}

fn is_one_color(group: &Group) -> bool {
    let [Node::Path(path)] = group.children() else { return false };
    let paints = (path.fill().map(usvg::Fill::paint), path.stroke().map(usvg::Stroke::paint));
    matches!(paints, (Some(Paint::Color(_)), None) | (None, Some(Paint::Color(_))))
}

fn color(color: filters::Color, opacity: f32) -> Color {
    let [r, g, b, a] = [color.r, color.g, color.b, color.a * opacity].map(|share| (share * 255.0).round() as u8);
    Color { r, g, b, a }
}

/// The deviation of a blur that is about the same both ways.
fn even(x: f32, y: f32) -> Option<f64> {
    /// Beyond this ratio the difference shows.
    const MOST_UNEVEN: f32 = 1.1;
    (x.max(y) <= MOST_UNEVEN * x.min(y)).then(|| number((x + y) / 2.0))
}

fn apply(primitive: &Primitive<Group>, inputs: &[Layer]) -> Option<Layer> {
    use Layer::{Flood, Graphic, Shadow};
    Some(match (primitive, inputs) {
        (Primitive::GaussianBlur(blur), _) if blur.edge_mode != EdgeMode::None => return None,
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
