//! The limit on the dashes of a stroke.

use std::f64::consts::PI;

use glam::DVec2;
use silverpoint_geometry::{Geometry, Segment};
use silverpoint_scene::backend::{Property, Setting};
use silverpoint_scene::{Element, Stretch, StrokeUnits};

use crate::error::Result;
use crate::limits::Budget;
use crate::source::Place;

/// Refuses a stroke of more dashes than the limit.
pub(crate) fn check(element: &Element, budget: &Budget, place: Place<'_>) -> Result<()> {
    let Setting::Dashes(Some(pattern)) = element.setting(Property::Dashes) else { return Ok(()) };
    // The dashes of a pen in host units depend on the zoom, which a file does not have.
    if budget.dashes.left() == u64::MAX
        || element.setting(Property::StrokeUnits) == Setting::StrokeUnits(StrokeUnits::Host)
    {
        return Ok(());
    }
    let Setting::StrokeThickness(thickness) = element.setting(Property::StrokeThickness) else { return Ok(()) };
    let period = pattern.iter().sum::<f64>() * thickness;
    if period <= 0.0 || !element.kind().is_shape() || element.setting(Property::Stroke) == Setting::Stroke(None) {
        return Ok(());
    }
    let length = match [Property::Geometry, Property::Width, Property::Height].map(|property| element.setting(property))
    {
        [Setting::Geometry(Some(geometry)), Setting::Width(width), Setting::Height(height)] => {
            budget.resource_bytes.spend(geometry.segment_count()).map_err(|limit| place.past(limit))?;
            let is_stretched =
                !matches!(element.setting(Property::Stretch), Setting::Stretch(None | Some(Stretch::None)));
            let size = geometry.bounds().filter(|_| is_stretched).map_or(DVec2::NAN, |bounds| bounds.size());
            let scales = [width.map(|width| width / size.x), height.map(|height| height / size.y)];
            chord_length(&geometry)
                * scales.into_iter().flatten().filter(|scale| scale.is_finite()).reduce(f64::min).unwrap_or(1.0)
        }
        [_, Setting::Width(width), Setting::Height(height)] => {
            PI / 2.0 * (width.unwrap_or(0.0) + height.unwrap_or(0.0))
        }
        _ => 0.0,
    };
    let count = (length / period * pattern.len() as f64 / 2.0) as usize;
    budget.dashes.check(count).map_err(|limit| place.past(limit))
}

/// A little under the true length, so that no stroke within the limit is refused.
fn chord_length(geometry: &Geometry) -> f64 {
    let lengths = geometry.figures().iter().flat_map(|figure| {
        let ends = figure.segments().iter().map(Segment::end).chain(figure.is_closed().then(|| figure.start()));
        ends.scan(figure.start(), |at: &mut DVec2, end| Some(std::mem::replace(at, end).distance(end)))
    });
    lengths.sum()
}
