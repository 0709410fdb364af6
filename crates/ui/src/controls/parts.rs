//! The elements that controls are built of, and finding them again.

use silverpoint_scene::{Align, Element, ElementId, ElementRef, Scene, SceneError, Visibility};

use crate::input::{Event, Key, Modifiers, On, PointerButton};

pub(super) const FONT_SIZE: f64 = 14.0;
pub(super) const CORNER_RADIUS: f64 = 6.0;
/// The width of a field, list or slider that has none of its own and is not stretched.
pub(super) const NATURAL_WIDTH: f64 = 160.0;

pub(super) fn named(name: &str, element: Element) -> Element {
    element.attribute("part", name)
}

pub(super) fn text(name: &str, text: &str) -> Element {
    named(name, Element::text_block(text)).vertical_alignment(Align::Center)
}

/// A rounded frame that takes the focus, one line of text high.
pub(super) fn framed(root: Element, side_padding: f64) -> Element {
    root.border_thickness(1.0).corner_radius(CORNER_RADIUS).padding((side_padding, 5.0)).focusable(true)
}

/// A grid that asks for a width. Unlike a minimum width, that gives way where there is less room.
pub(super) fn wide_grid(width: f64) -> Element {
    named("content", Element::grid()).child(named("strut", Element::border().width(width)))
}

/// The first element of the control with that part name; an id that stands for none if there is no such part.
pub(super) fn find(scene: &Scene, control: ElementId, name: &str) -> ElementId {
    scene.subtree(control).find(|&id| attribute(scene, id, "part") == Some(name)).unwrap_or_default()
}

/// A control does what it can without the parts that were taken out of it, or that the application's own element never had.
pub(super) fn allow_missing(result: Result<(), SceneError>) -> Result<(), SceneError> {
    if matches!(result, Err(SceneError::Removed(_))) { Ok(()) } else { result }
}

pub(super) fn attribute<'a>(scene: &'a Scene, id: ElementId, key: &str) -> Option<&'a str> {
    scene.get(id)?.attribute(key)
}

pub(super) fn flag(scene: &Scene, id: ElementId, key: &str) -> bool {
    attribute(scene, id, key) == Some("true")
}

pub(super) fn number(element: ElementRef<'_>, key: &str) -> Option<f64> {
    element.attribute(key)?.parse().ok().filter(|number: &f64| number.is_finite())
}

pub(super) fn shown_if(is_shown: bool) -> Visibility {
    if is_shown { Visibility::Visible } else { Visibility::Collapsed }
}

/// Whether the event is the control's own, and not that of another control inside it.
pub(super) fn is_own(scene: &Scene, event: &Event) -> bool {
    let mut inside = scene.ancestry(event.source()).take_while(|&id| id != event.current());
    !event.is_handled() && inside.all(|id| scene.get(id).is_some_and(|element| !element.focusable()))
}

/// The key of an unhandled key press without Control, Alt or Meta.
pub(super) fn plain_key(event: &Event) -> Option<Key> {
    let is_plain = event.modifiers().without(Modifiers::SHIFT) == Modifiers::NONE;
    event.key().filter(|_| event.kind() == On::KeyDown && is_plain && !event.is_handled())
}

pub(super) fn is_primary_press(event: &Event) -> bool {
    event.kind() == On::Press && event.button() == Some(PointerButton::Primary)
}
