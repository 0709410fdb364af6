//! A node: a grid that holds a shape and a label, and is named for connectors to refer to.

use silverpoint::prelude::*;
use silverpoint::{Kind, Stretch, TextAlignment, TextWrapping};

use crate::editor::{Editor, GRID, THEME};

/// Nodes are on it, and connectors are not.
pub(crate) const LAYER: Layers = Layers::layer(1);
pub(crate) const FONT_SIZE: f64 = 14.0;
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

impl Editor {
    /// Adds a node about a point of the sheet, on the grid.
    pub(crate) fn add_node(
        &mut self,
        scene: &mut Scene,
        shape: Shape,
        tint: usize,
        text: &str,
        middle: DVec2,
    ) -> Result<ElementId> {
        let label =
            Element::text_block(text).font_size(FONT_SIZE).fill(THEME.text).margin((12.0, 0.0)).hit_testable(false);
        let label = label.text_wrapping(TextWrapping::Wrap).text_alignment(TextAlignment::Center);
        let node = Element::grid()
            .name(self.free_name(scene))
            .attribute("diagram", "node")
            .layers(LAYER | Layers::POINTER)
            .position(((middle - shape.size() / 2.0) / GRID).round() * GRID)
            .size(shape.size())
            .min_width(3.0 * GRID)
            .min_height(3.0 * GRID)
            .transform_origin((0.5, 0.5))
            .cursor(Cursor::Move)
            .child(shape.element())
            .child(label.vertical_alignment(Align::Center));
        let node = scene.add_to(self.sheet, node)?;
        paint(scene, node, tint)?;
        Ok(node)
    }

    pub(crate) fn free_name(&mut self, scene: &Scene) -> String {
        loop {
            self.names_made += 1;
            let name = format!("Node{}", self.names_made);
            if scene.find_in(self.sheet, &name).is_none() {
                return name;
            }
        }
    }
}

pub(crate) fn is_node(scene: &Scene, id: ElementId) -> bool {
    scene.get(id).is_some_and(|element| element.attribute("diagram") == Some("node"))
}

/// The node that `id` is, or is a part of.
pub(crate) fn around(scene: &Scene, id: ElementId) -> Option<ElementId> {
    scene.ancestry(id).find(|&id| is_node(scene, id))
}

fn shape(scene: &Scene, node: ElementId) -> ElementId {
    scene.children(node).next().unwrap_or_default()
}

pub(crate) fn label(scene: &Scene, node: ElementId) -> ElementId {
    scene.children(node).nth(1).unwrap_or_default()
}

pub(crate) fn paint(scene: &mut Scene, node: ElementId, tint: usize) -> Result {
    let color = TINTS[tint].1;
    scene.edit(shape(scene, node))?.stroke(color)?.fill(color.mix(Color::WHITE, 0.86))?;
    Ok(())
}

/// The colour of its outline, if that is a plain one.
pub(crate) fn color(scene: &Scene, node: ElementId) -> Option<Color> {
    match scene.get(shape(scene, node))?.stroke()? {
        silverpoint::Brush::Solid { color, .. } => Some(*color),
        _ => None,
    }
}

/// The box around it on the sheet.
pub(crate) fn bounds(scene: &Scene, node: ElementId) -> Option<Rect> {
    scene.get(node).map(|node| node.layout_box().transformed(node.local_to_parent()))
}

/// A point where a connector may end, and the direction that leads away from the node there.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Port {
    pub(crate) point: DVec2,
    pub(crate) outwards: DVec2,
}

/// The middles of its sides, clockwise from the top, in the coordinates of `space`.
pub(crate) fn ports(scene: &Scene, node: ElementId, space: ElementId) -> Result<[Port; 4]> {
    let (rect, to_space) = (scene.element(node)?.layout_box(), scene.transform_between(node, space)?);
    Ok([DVec2::NEG_Y, DVec2::X, DVec2::Y, DVec2::NEG_X].map(|side| Port {
        point: to_space.transform_point2(rect.center() + rect.size() / 2.0 * side),
        outwards: to_space.transform_vector2(side).normalize_or_zero(),
    }))
}
