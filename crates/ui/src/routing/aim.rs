//! What the pointer was aimed at, and whether two clicks were aimed at one thing.

use glam::DVec2;
use silverpoint_hit::{Pick, Stage};
use silverpoint_scene::{ElementId, ElementRef, Kind, Layers, StrokeUnits};

/// The element that gets the pointer at `point`, where a miss by up to `radius` is forgiven.
pub(super) fn target(stage: &Stage, point: DVec2, radius: f64) -> Option<ElementId> {
    let query = || stage.query().layers(Layers::POINTER);
    let direct = query().topmost_at(point);
    if radius == 0.0 || direct.is_some_and(|direct| is_thin(stage, direct, radius)) {
        return direct;
    }
    let Some(direct) = direct else { return query().radius(radius).nearest(point).map(|pick| pick.element) };
    let in_front = query().radius(radius).elements_at(point).into_iter().take_while(|&id| id != direct);
    let misses =
        in_front.filter_map(|id| query().within(id).radius(radius).nearest(point).filter(|pick| pick.element == id));
    let meant = misses.filter(|miss| is_background_of(stage, direct, miss, radius));
    Some(meant.min_by(|a, b| a.distance.total_cmp(&b.distance)).map_or(direct, |miss| miss.element))
}

/// Whether someone who hit `direct` more likely meant what they just missed.
fn is_background_of(stage: &Stage, direct: ElementId, miss: &Pick, radius: f64) -> bool {
    let holds_miss = |holder| stage.ancestry(miss.element).any(|above| above == holder);
    let is_plain_panel = |element: ElementRef<'_>| {
        matches!(element.kind(), Kind::Canvas | Kind::Grid | Kind::StackPanel) && !is_control(element)
    };
    if holds_miss(direct) && stage.get(direct).is_some_and(is_plain_panel) {
        return true;
    }
    let lies_over = stage.query().layers(Layers::POINTER).within(direct).topmost_at(miss.point).is_some();
    lies_over && is_thin(stage, miss.element, radius) && control_around(stage, direct).is_none_or(holds_miss)
}

/// Whether the element is narrower on screen than the pointer's aim is good.
fn is_thin(stage: &Stage, id: ElementId, radius: f64) -> bool {
    let (Some(element), Ok(to_host)) = (stage.get(id), stage.local_to_host(id)) else { return false };
    let scale = DVec2::new(to_host.matrix2.x_axis.length(), to_host.matrix2.y_axis.length());
    let is_outline = element.kind().is_shape() && (element.fill().is_none() || element.kind() == Kind::Line);
    let across = match element.stroke_units() {
        StrokeUnits::Host if is_outline => Some(element.stroke_thickness()),
        _ if is_outline => Some(element.stroke_thickness() * scale.min_element()),
        _ => stage.drawn_bounds(id, id).map(|bounds| (bounds.size() * scale).min_element()),
    };
    across.is_some_and(|across| across <= radius)
}

/// A canvas is a place for things, and not one itself, whatever behaviour it has.
fn is_control(element: ElementRef<'_>) -> bool {
    element.attribute("class").is_some() && element.kind() != Kind::Canvas
}

fn control_around(stage: &Stage, id: ElementId) -> Option<ElementId> {
    stage.ancestry(id).find(|&id| stage.get(id).is_some_and(is_control))
}

/// Whether a person takes two elements that they pressed, each at its point, for one thing.
pub(super) fn is_one_thing(stage: &Stage, first: (ElementId, DVec2), second: (ElementId, DVec2)) -> bool {
    let is_label_of = |(label, point), other: ElementId| {
        let group = stage.parent(label).filter(|&group| group != stage.root());
        stage.get(label).is_some_and(|label| label.kind() == Kind::TextBlock)
            && group.is_some_and(|group| other == group || stage.parent(other) == Some(group))
            && stage.query().layers(Layers::POINTER).elements_at(point).contains(&other)
    };
    let control = control_around(stage, first.0);
    first.0 == second.0
        || (control.is_some() && control == control_around(stage, second.0))
        || is_label_of(first, second.0)
        || is_label_of(second, first.0)
}
