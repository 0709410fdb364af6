//! Colours, gradients, patterns and masks.

use color::{AlphaColor, LinearSrgb, Rgba8, Srgb};
use silverpoint_geometry::Rect;
use silverpoint_scene::backend::Setting;
use silverpoint_scene::{
    Brush, Color, Drawing, Element, Gradient, GradientShape, Mapping, MaskMode, OutsideOrigin, Spread, TileBrush,
    TileMode,
};
use usvg::{BaseGradient, ColorInterpolation, Mask, MaskType, Opacity, Paint, SpreadMethod};

use super::convert::Converter;
use super::outline::{matrix, number, point, rect};
use crate::error::{LoadErrorKind, Result};

/// How deep patterns and masks may lie in each other: no deeper than can be saved as XAML.
const MAX_DRAWING_LEVELS: usize = 12;

impl Converter<'_> {
    pub(super) fn brush(&mut self, paint: &Paint, opacity: Opacity) -> Result<Brush> {
        let share = number(opacity.get());
        Ok(match paint {
            Paint::Color(color) => {
                Brush::Solid { color: Color::rgb(color.red, color.green, color.blue), opacity: opacity.get() }
            }
            Paint::LinearGradient(linear) => {
                let shape = GradientShape::Linear {
                    start: point(linear.x1(), linear.y1()),
                    end: point(linear.x2(), linear.y2()),
                };
                self.gradient(linear, shape, share).into()
            }
            Paint::RadialGradient(radial) => {
                let (center, origin, radius) =
                    (point(radial.cx(), radial.cy()), point(radial.fx(), radial.fy()), radial.r().get());
                let mut gradient = self.gradient(
                    radial,
                    GradientShape::Radial { center, radii: point(radius, radius), origin },
                    share,
                );
                let inner = radial.fr().get();
                if origin.distance(center) + number(inner) > number(radius) {
                    gradient.outside_origin = OutsideOrigin::Cone;
                }
                gradient.origin_radius = if inner > 0.0 && radius > 0.0 { number(inner / radius) } else { 0.0 };
                if gradient.origin_radius == 1.0 {
                    // Two equal circles span no gradient. This is the limit as they come together.
                    gradient.origin_radius = 0.9999;
                }
                gradient.into()
            }
            Paint::Pattern(pattern) => {
                let tile = rect(pattern.rect());
                let art = |converter: &mut Self| converter.contents(Element::canvas(), pattern.root().children());
                let mut brush =
                    placed(self.drawing(&**pattern, pattern.id(), Rect::from_size(tile.size()), art)?, tile);
                (brush.mode, brush.transform, brush.opacity) = (TileMode::Tile, matrix(pattern.transform()), share);
                brush.into()
            }
        })
    }

    fn gradient(&self, base: &BaseGradient, shape: GradientShape, opacity: f64) -> Gradient {
        let mut gradient = base.stops().iter().fold(Gradient::new(shape), |gradient, stop| {
            let usvg::Color { red, green, blue } = stop.color();
            gradient.stop(number(stop.offset().get()), Color::rgb(red, green, blue).with_alpha(stop.opacity().to_u8()))
        });
        gradient.spread = match base.spread_method() {
            SpreadMethod::Pad => Spread::Pad,
            SpreadMethod::Reflect => Spread::Reflect,
            SpreadMethod::Repeat => Spread::Repeat,
        };
        (gradient.mapping, gradient.transform, gradient.opacity) =
            (Mapping::Absolute, matrix(base.transform()), opacity);
        if base.color_interpolation() != ColorInterpolation::SRGB {
            gradient.stops = blended_in_linear_light(&gradient.stops);
        }
        gradient
    }

    pub(super) fn masked(&mut self, element: Element, mask: &Mask) -> Result<Element> {
        let art = |converter: &mut Self| {
            let content = converter.contents(Element::canvas(), mask.root().children())?;
            // Brightness times alpha is linear in alpha, so masking the mask multiplies the two.
            match mask.mask() {
                Some(inner) => converter.masked(content, inner),
                None => Ok(content),
            }
        };
        let brush = placed(self.drawing(mask, mask.id(), rect(mask.rect()), art)?, rect(mask.rect()));
        let mode = if mask.kind() == MaskType::Luminance { MaskMode::Luminance } else { MaskMode::Alpha };
        Ok(self.set(element, Setting::OpacityMask(Some(brush.into()))).mask_mode(mode))
    }

    /// The one drawing for all uses of `shared`.
    pub(super) fn drawing<T>(
        &mut self,
        shared: &T,
        id: &str,
        bounds: Rect,
        art: impl FnOnce(&mut Self) -> Result<Element>,
    ) -> Result<Drawing> {
        let (address, place) = (std::ptr::from_ref(shared).addr(), self.place_of(id));
        let levels = self.drawings.get(&address).map_or(1, |&(_, levels)| levels);
        let deepest = self.deepest_drawing.max(self.drawing_levels + levels);
        if deepest > MAX_DRAWING_LEVELS {
            let cause = format!(
                "past the nesting depth limit of {MAX_DRAWING_LEVELS} for patterns and masks within each other"
            );
            return Err(place.error(LoadErrorKind::Limit, cause));
        }
        if let Some((known, _)) = self.drawings.get(&address) {
            self.deepest_drawing = deepest;
            return Ok(known.clone());
        }
        // The drawing's scene has a root of its own.
        let depth = std::mem::replace(&mut self.depth, 2);
        self.drawing_levels += 1;
        self.deepest_drawing = self.drawing_levels;
        let drawing = Drawing::new(art(self)?, bounds).map_err(|error| place.invalid(error))?;
        (self.depth, self.drawing_levels) = (depth, self.drawing_levels - 1);
        self.drawings.insert(address, (drawing.clone(), self.deepest_drawing - self.drawing_levels));
        self.deepest_drawing = self.deepest_drawing.max(deepest);
        Ok(drawing)
    }
}

fn placed(drawing: Drawing, viewport: Rect) -> TileBrush {
    let mut brush = TileBrush::new(drawing);
    (brush.viewport, brush.mapping) = (viewport, Mapping::Absolute);
    brush
}

/// Stops that, blended in sRGB, look as `stops` do in linear light.
fn blended_in_linear_light(stops: &[(f64, Color)]) -> Vec<(f64, Color)> {
    /// For each pair. They lie closer at the ends, where a dark colour changes fastest.
    const STEPS: u8 = 12;
    let linear = |Color { r, g, b, a }| AlphaColor::from_rgba8(r, g, b, a).convert::<LinearSrgb>();
    let between = stops.windows(2).flat_map(|pair| {
        (0..STEPS).map(move |step| {
            let share = (1.0 - (std::f32::consts::PI * f32::from(step) / f32::from(STEPS)).cos()) / 2.0;
            let mixed = linear(pair[0].1) * (1.0 - share) + linear(pair[1].1) * share;
            let Rgba8 { r, g, b, a } = mixed.convert::<Srgb>().to_rgba8();
            (pair[0].0 + (pair[1].0 - pair[0].0) * number(share), Color { r, g, b, a })
        })
    });
    stops.last().map_or_else(Vec::new, |&last| between.chain([last]).collect())
}
