//! How much of a filter to work out, and how finely, for its time and memory to stay bounded.

use glam::DAffine2;
use silverpoint_geometry::Rect;
use silverpoint_geometry::backend::max_scale;
use silverpoint_scene::backend::invert;

use super::Step;

/// The most pixels that a filter works on.
const MAX_PIXELS: f64 = (1 << 24) as f64;
/// The most pixels times their cost: a few seconds. It also bounds the results that are held at once, to 256 MiB.
const MAX_COST: f64 = (1 << 29) as f64;
/// What any step costs for a pixel, where one term of a convolution costs 1.
const STEP_COST: f64 = 8.0;
const OCTAVE_COST: f64 = 16.0;
/// How far a blur reaches, in standard deviations.
const DEVIATIONS: f64 = 3.0;
/// resvg works on no more than this many times the picture's side.
const RESVG_REACH: f64 = 5.0;

/// The part of a filter's region that bears on a picture, and the share of the picture's resolution to work at.
pub(crate) struct Work {
    pub(crate) region: Rect,
    pub(crate) resolution: f64,
}

impl Work {
    /// `None` if nothing of the filter shows in `window`, which is in pixels.
    pub(crate) fn new(steps: &[Step], region: Rect, to_pixels: DAffine2, window: Rect) -> Option<Self> {
        let (scale, seen) = (max_scale(to_pixels), window.transformed(invert(to_pixels)?));
        region.intersection(seen)?;
        let reach: f64 = steps.iter().map(|step| step.reach(scale)).sum();
        let region = if reach.is_finite() { region.intersection(seen.inflated(reach))? } else { region };
        let pixels = (region.size().min(seen.size() * RESVG_REACH) * scale).ceil();
        let fits = |resolution: &f64| {
            let count = (pixels * *resolution).ceil().element_product();
            count <= MAX_PIXELS
                && count * steps.iter().map(|step| step.cost(scale * resolution)).sum::<f64>() <= MAX_COST
        };
        let resolution = (0..40).map(|step| 0.5f64.powf(f64::from(step) / 2.0)).find(fits)?;
        (region.size().min_element() > 0.0).then_some(Self { region, resolution })
    }
}

impl Step {
    fn value(&self, name: &str) -> &str {
        self.attributes.iter().find(|(own, _)| *own == name).map_or("", |(_, value)| value)
    }

    /// The greatest of the attribute's numbers, without its sign.
    fn number(&self, name: &str) -> f64 {
        svgtypes::NumberListParser::from(self.value(name)).map_while(Result::ok).map(f64::abs).fold(0.0, f64::max)
    }

    /// From how far away, in local units, a pixel's result is taken; infinite if it depends on the whole region.
    fn reach(&self, scale: f64) -> f64 {
        if matches!(self.name, "feTile" | "feImage")
            || self.value("edgeMode") == "wrap"
            || self.value("stitchTiles") == "stitch"
        {
            return f64::INFINITY;
        }
        let neighbours = (self.number("order") + 2.0) * self.number("kernelUnitLength").max(scale.recip());
        let shift = self.number("dx").max(self.number("dy")) + self.number("scale");
        DEVIATIONS * self.number("stdDeviation") + self.number("radius") + shift + neighbours
    }

    fn cost(&self, scale: f64) -> f64 {
        let sides = 2.0 * self.number("radius") * scale;
        STEP_COST * (1 + self.children.len()) as f64
            + OCTAVE_COST * self.number("numOctaves")
            + self.number("order").powi(2)
            + sides
    }
}
