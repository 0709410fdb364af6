//! What the tools make, and how it is coloured.

use silverpoint::editor::{Role, role};
use silverpoint::prelude::*;
use silverpoint::{Brush, Effect, Kind, Stretch, TextAlignment, TextWrapping};

pub(crate) const INKS: [(&str, Color); 6] = [
    ("Black", Color::hex(0x1A1F2B)),
    ("Red", Color::hex(0xE5484D)),
    ("Amber", Color::hex(0xE9A23B)),
    ("Green", Color::hex(0x30A46C)),
    ("Blue", Color::hex(0x2F62E0)),
    ("Violet", Color::hex(0x8E4EC6)),
];

/// The colour and the width of the pen.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Nib(pub(crate) Color, pub(crate) f64);

fn wash(ink: Color) -> Color {
    ink.mix(Color::WHITE, 0.88)
}

fn note_paper(ink: Color) -> Color {
    if ink == INKS[0].1 { Color::hex(0xFFF1A8) } else { ink.mix(Color::WHITE, 0.72) }
}

fn labelled(kind: &str, shape: Element, size: (f64, f64), words: &str) -> Element {
    let label = Element::text_block(words)
        .font_size(17.0)
        .fill(INKS[0].1)
        .margin(12.0)
        .hit_testable(false)
        .vertical_alignment(Align::Center);
    let label = label.text_wrapping(TextWrapping::Wrap).text_alignment(TextAlignment::Center);
    Element::grid().attribute("kind", kind).size(size).transform_origin((0.5, 0.5)).children([shape, label])
}

pub(crate) fn shape(kind: &str, Nib(ink, width): Nib, words: &str) -> Element {
    let outline = match kind {
        "Ellipse" => Element::new(Kind::Ellipse),
        "Diamond" => Element::polygon([(1.0, 0.0), (2.0, 1.0), (1.0, 2.0), (0.0, 1.0)])
            .stretch(Stretch::Fill)
            .line_join(LineJoin::Round),
        _ => Element::new(Kind::Rectangle).corner_radius(10.0),
    };
    labelled(kind, outline.stroke(ink).stroke_thickness(width).fill(wash(ink)), (150.0, 90.0), words)
}

pub(crate) fn note(Nib(ink, _): Nib, words: &str) -> Element {
    let shadow = Effect::DropShadow { offset: (0.0, 3.0).into(), radius: 10.0, color: Color::BLACK.with_alpha(45) };
    labelled(
        "Note",
        Element::new(Kind::Rectangle).corner_radius(3.0).fill(note_paper(ink)).effect(shadow),
        (160.0, 150.0),
        words,
    )
}

pub(crate) fn text(Nib(ink, _): Nib, words: &str) -> Element {
    Element::text_block(words).font_size(24.0).fill(ink)
}

pub(crate) fn line(Nib(ink, width): Nib) -> Element {
    Element::line((0.0, 0.0), (140.0, 0.0)).stroke(ink).stroke_thickness(width).caps(LineCap::Round)
}

fn has_color(brush: Option<&Brush>) -> bool {
    matches!(brush, Some(Brush::Solid { .. } | Brush::Themed { .. }))
}

/// Gives an item a colour, or its lines a width. Drawings and what is locked stay as they are.
pub(crate) fn restyle(scene: &mut Scene, item: ElementId, ink: Option<Color>, width: Option<f64>) -> Result {
    let is_own = |&id: &ElementId| {
        scene.get(id).is_some_and(|part| !part.is_artwork()) && !silverpoint::editor::is_locked(scene, id)
    };
    for id in scene.subtree(item).filter(is_own).collect::<Vec<_>>() {
        let (part, parent) = (scene.element(id)?, scene.parent(id).unwrap_or(id));
        let (has_line, kind) = (has_color(part.stroke()), scene.element(parent)?.attribute("kind"));
        let is_connector = role(scene, parent) == Some(Role::Connector);
        let fill = ink.filter(|_| has_color(part.fill())).and_then(|ink| match (part.kind(), kind) {
            (Kind::TextBlock, kind) => (kind.is_none() && !is_connector).then_some(ink),
            (_, Some("Note")) => Some(note_paper(ink)),
            _ => Some(if is_connector { ink } else { wash(ink) }),
        });
        fill.into_iter().try_for_each(|fill| scene.edit(id)?.fill(fill).map(drop))?;
        ink.filter(|_| has_line).into_iter().try_for_each(|ink| scene.edit(id)?.stroke(ink).map(drop))?;
        width
            .filter(|_| has_line)
            .into_iter()
            .try_for_each(|width| scene.edit(id)?.stroke_thickness(width).map(drop))?;
    }
    Ok(())
}
