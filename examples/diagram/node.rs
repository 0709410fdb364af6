//! A node: a grid that holds a shape and a label.

use silverpoint::prelude::*;
use silverpoint::{Kind, Stretch, TextAlignment, TextWrapping};

use crate::editor::{GRID, THEME};

pub(crate) const TINTS: [(&str, Color); 5] = [
    ("Blue", Color::hex(0x5B8DEF)),
    ("Green", Color::hex(0x3DB389)),
    ("Amber", Color::hex(0xE9A23B)),
    ("Rose", Color::hex(0xE8708A)),
    ("Violet", Color::hex(0x9A7BE8)),
];

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Shape {
    Box,
    Oval,
    Diamond,
}

impl Shape {
    pub(crate) const ALL: [Self; 3] = [Self::Box, Self::Oval, Self::Diamond];

    /// It fills whatever box it is given.
    pub(crate) fn element(self) -> Element {
        let diamond = [(1.0, 0.0), (2.0, 1.0), (1.0, 2.0), (0.0, 1.0)];
        let shape = match self {
            Self::Box => Element::new(Kind::Rectangle).corner_radius(10.0),
            Self::Oval => Element::new(Kind::Ellipse),
            Self::Diamond => Element::polygon(diamond).stretch(Stretch::Fill).line_join(LineJoin::Round),
        };
        shape.stroke_thickness(1.5)
    }

    fn size(self) -> DVec2 {
        DVec2::new(140.0, if self == Self::Diamond { 100.0 } else { 60.0 })
    }
}

/// A node about a point of the sheet, on the grid.
pub(crate) fn new(shape: Shape, tint: usize, text: &str, middle: DVec2) -> Element {
    let label = Element::text_block(text).font_size(14.0).fill(THEME.text).margin((12.0, 0.0)).hit_testable(false);
    let label =
        label.text_wrapping(TextWrapping::Wrap).text_alignment(TextAlignment::Center).vertical_alignment(Align::Center);
    let (ink, paper) = colors(tint);
    Element::grid()
        .attribute("diagram", "node")
        .position(((middle - shape.size() / 2.0) / GRID).round() * GRID)
        .size(shape.size())
        .min_width(3.0 * GRID)
        .min_height(3.0 * GRID)
        .transform_origin((0.5, 0.5))
        .cursor(Cursor::Move)
        .children([shape.element().stroke(ink).fill(paper), label])
}

fn colors(tint: usize) -> (Color, Color) {
    (TINTS[tint].1, TINTS[tint].1.mix(Color::WHITE, 0.86))
}

/// Tints the nodes in an item.
pub(crate) fn paint(scene: &mut Scene, item: ElementId, tint: usize) -> Result {
    let (ink, paper) = colors(tint);
    let shapes: Vec<_> =
        scene.find_by_attribute(item, "diagram", "node").filter_map(|node| scene.children(node).next()).collect();
    Ok(shapes.into_iter().try_for_each(|shape| scene.edit(shape)?.stroke(ink)?.fill(paper).map(drop))?)
}
