//! The elements that controls are built of, and finding them again.

use silverpoint_geometry::{LineCap, LineJoin};
use silverpoint_scene::backend::{self, Attribute, Standing, attribute_key};
use silverpoint_scene::{Align, Element, ElementId, ElementRef, Scene, SceneError, Style, Variant, Visibility};

use crate::error::Result;
use crate::input::{Event, Key, Modifiers, On, PointerButton};

pub(crate) const FONT_SIZE: f64 = 14.0;
pub(crate) const CORNER_RADIUS: f64 = 6.0;
/// The width of a field, list or slider that has none of its own and is not stretched.
pub(crate) const NATURAL_WIDTH: f64 = 160.0;

/// The data of a part: the control that made it.
#[derive(Clone, Copy)]
pub(super) struct PartOf(pub(super) ElementId);

/// The place in a control's parts for what its user gives it: `"content"`, `"header"` or `"items"`.
///
/// A `Content` or `Header` that is text is shown there in the part `"label"` or `"heading"`, and items in `"items"`.
#[doc(alias = "ContentPresenter", alias = "ItemsPresenter")]
pub fn presenter(of: &str) -> Element {
    Element::border().attribute("presents", of)
}

/// The control's part of that name, if its template has one.
#[doc(alias = "GetTemplateChild")]
pub fn part(scene: &Scene, control: ElementId, name: &str) -> Option<ElementId> {
    all(scene, control).into_iter().find(|&id| attribute(scene, id, "part") == Some(name))
}

/// As [`part`], with an id that stands for no element if there is none.
pub(crate) fn find(scene: &Scene, control: ElementId, name: &str) -> ElementId {
    part(scene, control, name).unwrap_or_default()
}

/// The parts of a control in document order. Of an element that only has a control's class, any descendant may be one.
pub(super) fn all(scene: &Scene, control: ElementId) -> Vec<ElementId> {
    if !has_standing(scene, control, Standing::CONTROL) {
        return scene.subtree(control).collect();
    }
    let (mut found, mut waiting) = (Vec::new(), vec![control]);
    while let Some(part) = waiting.pop().and_then(|id| scene.get(id)) {
        let is_own = part.data().is_some_and(|&PartOf(owner)| owner == control);
        found.extend(is_own.then_some(part.id()));
        if part.attribute("part") != Some("items") {
            let first = waiting.len();
            // A plain text block that XAML has as content is shown as a text would be.
            let lent = scene.children(part.id()).next().filter(|_| is_own && part.attribute("presents").is_some());
            found.extend(lent.filter(|&id| {
                !has_standing(scene, id, Standing::PART) && attribute(scene, id, "part") == Some("label")
            }));
            waiting.extend(
                scene.children(part.id()).filter(|&id| scene.get(id).is_some_and(|it| it.data::<PartOf>().is_some())),
            );
            waiting[first..].reverse();
        }
    }
    found
}

pub(crate) fn has_standing(scene: &Scene, id: ElementId, flags: Standing) -> bool {
    scene.get(id).is_some_and(|element| backend::standing(element).any(flags))
}

/// The control that made the element, or that made what it is in.
pub(crate) fn owner(scene: &Scene, id: ElementId) -> Option<ElementId> {
    scene.ancestry(id).find_map(|id| scene.get(id)?.data().map(|&PartOf(owner)| owner))
}

/// Adds what a control has made for one of its states. Copies and saved files leave it out.
pub(crate) fn add(
    scene: &mut Scene,
    control: ElementId,
    parent: ElementId,
    element: Element,
) -> Result<ElementId, SceneError> {
    let element = super::template::as_parts(element, control).standing_as(Standing::GENERATED);
    scene.without_undo(|scene| scene.add_to(parent, element))
}

pub(crate) fn named(name: &str, element: Element) -> Element {
    element.attribute("part", name)
}

pub(crate) fn text(name: &str) -> Element {
    named(name, Element::text_block("")).vertical_alignment(Align::Center)
}

/// The frame of a control that has text.
pub(crate) fn lettered() -> Style {
    Style::new().font_size(FONT_SIZE)
}

/// A rounded frame that takes the focus, one line of text high.
pub(crate) fn framed(side_padding: f64) -> Style {
    lettered().border_thickness(1.0).corner_radius(CORNER_RADIUS).padding((side_padding, 5.0)).focusable(true)
}

/// A grid that asks for a width. Unlike a minimum width, that gives way where there is less room.
pub(crate) fn wide_grid(width: f64) -> Element {
    named("content", Element::grid()).child(named("strut", Element::border().width(width)))
}

/// A control does what it can without the parts that were taken out of it, or that its template never had.
pub(crate) fn allow_missing(result: Result) -> Result {
    result
        .or_else(|error| if matches!(error.downcast_ref(), Some(SceneError::Removed(_))) { Ok(()) } else { Err(error) })
}

pub(crate) fn attribute<'a>(scene: &'a Scene, id: ElementId, key: &str) -> Option<&'a str> {
    scene.get(id)?.attribute(key)
}

/// A property as it is stored, be it the element's own or its style's.
pub(crate) fn stored<'a>(element: ElementRef<'a>, property: &str) -> Option<&'a Variant> {
    element.named_value(attribute_key(property)).map(Attribute::value).filter(|value| **value != Variant::Null)
}

pub(crate) fn store(
    scene: &mut Scene,
    id: ElementId,
    property: &str,
    value: impl Into<Variant>,
) -> Result<(), SceneError> {
    scene.edit(id)?.named_value(attribute_key(property), Some(Attribute::typed(value.into()))).map(drop)
}

pub(crate) fn flag(scene: &Scene, id: ElementId, property: &str) -> bool {
    scene.get(id).and_then(|element| stored(element, property)?.to()) == Some(true)
}

pub(crate) fn shown_if(is_shown: bool) -> Visibility {
    if is_shown { Visibility::Visible } else { Visibility::Collapsed }
}

/// Whether the event is the control's own, and not that of another control inside it.
pub(crate) fn is_own(scene: &Scene, event: &Event) -> bool {
    let mut inside = scene.ancestry(event.source()).take_while(|&id| id != event.current());
    !event.is_handled() && inside.all(|id| scene.get(id).is_some_and(|element| !element.focusable()))
}

/// Whether the event comes from that part of the control, or from inside it.
pub(crate) fn is_from(scene: &Scene, event: &Event, name: &str) -> bool {
    part(scene, event.current(), name).is_some_and(|part| scene.ancestry(event.source()).any(|id| id == part))
}

/// The key of an unhandled key press without Control, Alt or Meta.
pub(crate) fn plain_key(event: &Event) -> Option<Key> {
    let is_plain = event.modifiers().without(Modifiers::SHIFT) == Modifiers::NONE;
    event.key().filter(|_| event.kind() == On::KeyDown && is_plain && !event.is_handled())
}

pub(crate) fn is_primary_press(event: &Event) -> bool {
    event.kind() == On::Press && event.button() == Some(PointerButton::Primary)
}

/// The control that has the element among its items.
pub(crate) fn holder(scene: &Scene, item: ElementId) -> Option<ElementId> {
    scene
        .parent(item)
        .filter(|&panel| attribute(scene, panel, "part") == Some("items"))
        .and_then(|panel| owner(scene, panel))
}

/// A small arrowhead that points down, for the control to give a stroke.
pub(crate) fn chevron(name: &str) -> Element {
    let line = Element::polyline([(1.0, 1.0), (5.0, 5.0), (9.0, 1.0)]).size((10.0, 6.0)).transform_origin((0.5, 0.5));
    named(
        name,
        line.stroke_thickness(1.5).caps(LineCap::Round).line_join(LineJoin::Round).vertical_alignment(Align::Center),
    )
}

pub(crate) fn tick(name: &str) -> Element {
    let line = Element::polyline([(4.0, 8.3), (6.8, 11.0), (12.0, 5.2)]);
    named(name, line.stroke_thickness(2.0).caps(LineCap::Round).line_join(LineJoin::Round))
}

/// The first text block in the element that is no part of its context menu.
pub(crate) fn first_text(scene: &Scene, id: ElementId) -> Option<ElementId> {
    let is_text = scene.get(id)?.text().is_some();
    is_text.then_some(id).or_else(|| scene.children(id).find_map(|child| first_text(scene, child)))
}

/// Keeps a value with the element, and tells whether it differs from the one before.
pub(crate) fn remember<T: Clone + PartialEq + Send + Sync + 'static>(
    scene: &mut Scene,
    id: ElementId,
    value: T,
) -> bool {
    let is_news = scene.get(id).is_some_and(|element| element.data() != Some(&value));
    if is_news {
        _ = scene.edit(id).map(|edit| edit.data(value));
    }
    is_news
}

/// The [`presenter`] of that among the control's parts.
pub(crate) fn slot(scene: &Scene, control: ElementId, of: &str) -> Option<ElementId> {
    all(scene, control).into_iter().find(|&id| attribute(scene, id, "presents") == Some(of))
}
