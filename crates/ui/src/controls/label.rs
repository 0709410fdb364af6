//! What only shows the theme's colours: labels, group boxes and separators.

use silverpoint_scene::backend::{ChangeCursor, Dirty};
use silverpoint_scene::{Brush, Element, ElementId, ElementRef, Kind, Scene, SceneError, Text, Track};

use super::class::{Class, painted};
use super::paint::{Painter, Slot, line_height};
use super::parts::{self, FONT_SIZE};

/// A text block in the theme's colour, and at the size of the controls' text.
#[doc(alias = "Label")]
pub fn label(text: impl Into<Text>) -> Element {
    painted(Class::Label.mark(Element::text_block(text).font_size(FONT_SIZE)))
}

/// A card in the theme's colours around `content`, under a heading unless that is empty.
#[doc(alias = "GroupBox", alias = "Card")]
pub fn group_box(heading: impl AsRef<str>, content: impl Into<Element>) -> Element {
    let heading = parts::text("heading", heading.as_ref())
        .margin((0.0, 0.0, 0.0, 12.0))
        .visibility(parts::shown_if(!heading.as_ref().is_empty()));
    let rows = Element::grid()
        .rows([Track::AUTO, Track::star(1.0)])
        .child(heading)
        .child(Element::border().row(1).child(content));
    painted(Class::GroupBox.root().border_thickness(1.0).corner_radius(10.0).padding(15.0).child(rows))
}

/// A horizontal line, for a panel or a menu.
#[doc(alias = "Separator")]
pub fn separator() -> Element {
    painted(Class::Separator.mark(Element::border().height(1.0).margin((0.0, 4.0))))
}

pub(super) fn paint(painter: &mut Painter<'_>, class: Class) -> Result<(), SceneError> {
    let (id, theme) = (painter.id, painter.theme);
    match class {
        Class::Separator => painter.offer(id, Slot::Fill, theme.border),
        Class::GroupBox => {
            painter.face(theme.surface, theme.border.mix(theme.surface, 0.35))?;
            let heading = painter.part("heading");
            painter.offer(heading, Slot::Fill, theme.text)?;
            let size = painter.scene.element(id)?.font_size();
            painter.scene.edit(heading)?.font_size(size)?.font_weight(700)?.line_height(line_height(size)).map(drop)
        }
        _ => {
            let on_accent = painter.scene.ancestry(id).skip(1).any(|above| parts::flag(painter.scene, above, "accent"));
            let color = match (on_accent && !painter.mood.is_disabled, painter.flag("accent"), painter.flag("muted")) {
                (true, ..) => theme.on_accent,
                (_, true, _) => theme.accent,
                (.., true) => theme.muted_text,
                _ => theme.text,
            };
            painter.offer(id, Slot::Fill, color)
        }
    }
}

/// Makes a label of each new text block that is black by default and stands on the theme's colours.
pub(super) fn adopt_plain_text(scene: &mut Scene, changes: &mut ChangeCursor) -> Result<(), SceneError> {
    let is_plain = |&id: &ElementId| scene.get(id).is_some_and(|element| is_plain_text(scene, element));
    let plain: Vec<_> = match changes.catch_up(scene) {
        Some(changes) => {
            changes.filter(|(_, dirty)| dirty.any(Dirty::ADDED)).map(|(id, _)| id).filter(is_plain).collect()
        }
        None => scene.subtree(scene.root()).filter(is_plain).collect(),
    };
    plain.into_iter().try_for_each(|id| scene.edit(id)?.attribute("class", Class::Label.name()).map(drop))
}

fn is_plain_text(scene: &Scene, text: ElementRef<'_>) -> bool {
    let mut ancestors = scene.ancestry(text.id()).skip(1).filter_map(|id| scene.get(id));
    let is_clear = |above: ElementRef<'_>| matches!(above.fill(), Some(Brush::Solid { color, .. }) if color.a == 0);
    text.kind() == Kind::TextBlock
        && text.attribute("class").or(text.attribute("part")).is_none()
        && Slot::Fill.is_themed(text)
        && ancestors.clone().next().is_some_and(|parent| parent.kind() != Kind::Canvas)
        && ancestors.all(|above| Slot::Fill.is_themed(above) || is_clear(above))
}
