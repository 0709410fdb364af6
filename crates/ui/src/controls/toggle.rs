//! Check boxes and radio buttons.

use glam::BVec2;
use silverpoint_geometry::{LineCap, LineJoin};
use silverpoint_scene::{Align, Color, Element, ElementId, Scene, SceneError, Track};

use super::class::{Class, painted};
use super::paint::Painter;
use super::{button, parts};
use crate::input::{Event, Key, On};
use crate::routing::Ui;

const BOX_SIZE: f64 = 18.0;

/// A box that a click or Space checks and clears, with a text beside it.
#[doc(alias = "CheckBox")]
pub fn check_box(text: impl AsRef<str>) -> Element {
    toggle(Class::CheckBox, parts::text("label", text.as_ref()))
}

/// One of several choices: checking it clears the others with the same parent, or of the same
/// [`group`](super::ControlOptions::group). The arrow keys move through them.
#[doc(alias = "RadioButton")]
pub fn radio_button(text: impl AsRef<str>) -> Element {
    toggle(Class::RadioButton, parts::text("label", text.as_ref()))
}

pub(super) fn toggle(class: Class, content: Element) -> Element {
    let (radius, mark) = if class == Class::CheckBox {
        let tick = Element::polyline([(4.0, 8.3), (6.8, 11.0), (12.0, 5.2)]);
        (4.0, tick.stroke_thickness(2.0).caps(LineCap::Round).line_join(LineJoin::Round))
    } else {
        ((BOX_SIZE - 1.0) / 2.0, Element::ellipse(8.0, 8.0))
    };
    let frame = Element::border().size((BOX_SIZE, BOX_SIZE)).border_thickness(1.0).corner_radius(radius);
    let row = parts::named("content", Element::grid())
        .columns([Track::AUTO, Track::star(1.0)])
        .child(parts::named("box", frame).child(parts::named("mark", mark)))
        .child(
            Element::border().column(1).vertical_alignment(Align::Center).padding((8.0, 0.0, 2.0, 0.0)).child(content),
        );
    let root = class.root().fill(Color::TRANSPARENT).corner_radius(4.0).padding((0.0, 2.0)).focusable(true);
    painted(root.horizontal_alignment(Align::Start).attribute("checked", "false").child(row))
}

pub(super) fn paint(painter: &mut Painter<'_>, class: Class) -> Result<(), SceneError> {
    painter.yield_padding(BVec2::new(false, true))?;
    let (theme, is_checked) = (painter.theme, painter.flag("checked"));
    let (fill, ink) = if is_checked { (theme.accent, theme.on_accent) } else { (theme.field, theme.text) };
    let fill = painter.touched(fill, ink);
    painter.fill("box", fill)?;
    painter.stroke("box", if is_checked { fill } else { theme.strong_border() })?;
    let mark = painter.part("mark");
    let edit = painter.scene.edit(mark)?.visibility(parts::shown_if(is_checked))?;
    if class == Class::CheckBox {
        edit.stroke(ink)?
    } else {
        edit.fill(ink)?
    };
    painter.text("label", theme.text)
}

/// The radio buttons that exclude each other, this one among them, in document order.
fn group(scene: &Scene, id: ElementId) -> Vec<ElementId> {
    let name = parts::attribute(scene, id, "group");
    let is_member = |&other: &ElementId| {
        Class::of(scene, other) == Some(Class::RadioButton) && parts::attribute(scene, other, "group") == name
    };
    if name.is_none() {
        return scene.parent(id).map_or(vec![id], |parent| scene.children(parent).filter(is_member).collect());
    }
    // Two copies of one document each have their own groups, as they have their own names.
    let is_scope = |&above: &ElementId| scene.get(above).is_some_and(|element| element.name_scope());
    let scope_of = |id| scene.ancestry(id).skip(1).find(is_scope).unwrap_or(scene.root());
    let scope = scope_of(id);
    scene.subtree(scope).filter(is_member).filter(|&other| scope_of(other) == scope).collect()
}

/// Returns the controls that changed, this one last.
pub(super) fn set_checked(scene: &mut Scene, id: ElementId, is_checked: bool) -> Result<Vec<ElementId>, SceneError> {
    let excludes = is_checked && Class::of(scene, id) == Some(Class::RadioButton);
    let mut changed = if excludes { group(scene, id) } else { Vec::new() };
    changed.retain(|&other| other != id && parts::flag(scene, other, "checked"));
    changed.extend((parts::flag(scene, id, "checked") != is_checked).then_some(id));
    for &control in &changed {
        scene.edit(control)?.attribute("checked", (control == id && is_checked).to_string())?;
    }
    Ok(changed)
}

pub(super) fn react<S: 'static>(ui: &mut Ui<S>, event: &mut Event, class: Class) -> Result<(), SceneError> {
    button::click_by(ui, event, &[Key::Space]);
    let (id, is_radio) = (event.current(), class == Class::RadioButton);
    if !parts::is_own(ui, event) {
        return Ok(());
    }
    if event.kind() == On::Click {
        let is_checked = is_radio || !parts::flag(ui, id, "checked");
        set_checked(ui, id, is_checked)?.into_iter().for_each(|changed| ui.emit(changed, On::Change));
    }
    if let Some(key @ (Key::Left | Key::Up | Key::Right | Key::Down)) = parts::plain_key(event).filter(|_| is_radio) {
        event.set_handled();
        let mut members = group(ui, id);
        if matches!(key, Key::Left | Key::Up) {
            members.reverse();
        }
        let own = members.iter().position(|&member| member == id).unwrap_or(0);
        members.rotate_left(own);
        if let Some(next) = members.into_iter().skip(1).find(|&member| ui.focus(member)) {
            ui.emit(next, On::Click);
        }
    }
    Ok(())
}
