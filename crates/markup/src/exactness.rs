//! Telling of geometry that is past a limit on exactness.

use glam::DVec2;
use rustc_hash::FxHashSet;
use silverpoint_geometry::backend::{max_scale, tolerance_step};
use silverpoint_geometry::{Geometry, Limit, Rect, StrokeStyle};
use silverpoint_scene::backend::{Property, Setting};
use silverpoint_scene::{Element, Stretch, StrokeUnits};

use crate::error::{Location, Warning, quoted};

/// A warning for each shape or clip under `root` that would be drawn and hit approximately, as the file scales it.
pub(crate) fn warnings(root: &Element, location: &Location) -> Vec<Warning> {
    let (mut waiting, mut warnings, mut seen) = (vec![(root, 1.0)], Vec::new(), FxHashSet::default());
    while let Some((element, outer)) = waiting.pop() {
        let scale = outer * own_scale(element);
        waiting.extend(element.child_list().iter().rev().map(|child| (child, scale)));
        let mut check = |what: &str, limit: Option<Limit>| {
            if let Some(limit) = limit {
                let cause = format!("the {what} of {} is not exact: {limit}", described(element));
                warnings.push(Warning { location: location.clone(), cause });
            }
        };
        // A geometry that many elements show is read once.
        let mut is_new = |geometry: &Geometry, pen: u64| seen.insert((geometry.id(), pen, tolerance_step(scale)));
        if let Setting::Clip(Some(clip)) = element.setting(Property::Clip) {
            check("clip", is_new(&clip, 0).then(|| clip.limit_on_hits(scale)).flatten());
        }
        let Some((line, is_own)) = line_of(element) else { continue };
        if element.setting(Property::Fill) != Setting::Fill(None) && (!is_own || is_new(&line, 0)) {
            check("fill", line.limit_on_hits(scale));
        }
        if let Some(pen) = pen_of(element, scale) {
            check("stroke", line.stroked(&pen).limit_on_hits(scale));
        }
    }
    warnings
}

fn own_scale(element: &Element) -> f64 {
    match [Property::Scale, Property::Transform].map(|property| element.setting(property)) {
        [Setting::Scale(scale), Setting::Transform(transform)] => {
            scale.abs().max_element() * transform.map_or(1.0, |transform| max_scale(transform.matrix()))
        }
        _ => 1.0,
    }
}

/// The line of a shape that is not stretched, and whether that is the element's own geometry.
fn line_of(element: &Element) -> Option<(Geometry, bool)> {
    match [Property::Geometry, Property::Stretch, Property::Width, Property::Height]
        .map(|property| element.setting(property))
    {
        [Setting::Geometry(Some(line)), Setting::Stretch(None | Some(Stretch::None)), ..] => Some((line, true)),
        [Setting::Geometry(Some(line)), ..] => {
            // Layout gives it its size, so only its crossings can be told.
            let size = line.outer_bounds()?.size().max_element();
            Some(if size > 1e6 {
                (line.transformed(glam::DAffine2::from_scale(DVec2::splat(1e3 / size))), false)
            } else {
                (line, true)
            })
        }
        [_, _, Setting::Width(Some(width)), Setting::Height(Some(height))] if element.kind().is_shape() => {
            let is_doubtful = width.max(height) > 1e6 || element.setting(Property::Dashes) != Setting::Dashes(None);
            is_doubtful.then(|| (Geometry::rect(Rect::new(0.0, 0.0, width, height)), false))
        }
        _ => None,
    }
}

/// What of the element's pen the limits depend on.
fn pen_of(element: &Element, scale: f64) -> Option<StrokeStyle> {
    let pen = [Property::Stroke, Property::StrokeThickness, Property::Dashes, Property::StrokeUnits];
    let [
        Setting::Stroke(Some(_)),
        Setting::StrokeThickness(thickness),
        Setting::Dashes(dashes),
        Setting::StrokeUnits(units),
    ] = pen.map(|property| element.setting(property))
    else {
        return None;
    };
    let thickness = if units == StrokeUnits::Host { thickness / scale } else { thickness };
    Some(StrokeStyle::new(thickness).with_dashes(dashes.as_deref().unwrap_or_default()))
}

fn described(element: &Element) -> String {
    match element.setting(Property::Name) {
        Setting::Name(Some(name)) => quoted(&name),
        _ => format!("an unnamed {:?}", element.kind()),
    }
}
