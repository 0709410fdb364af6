//! Connectors: curved arrows that name their two nodes, and follow them.

use std::collections::{BTreeSet, HashMap};

use silverpoint::prelude::*;

use crate::node::{self, Port};

pub(crate) const ENDS: [&str; 2] = ["from", "to"];
const COLOR: Color = Color::hex(0x7B8499);
/// The length of the arrow's head, and the room that it leaves to its node.
const HEAD: f64 = 8.0;
const GAP: f64 = 2.0;
/// How far a connector runs on from a port, at least, before it turns.
const LEAD: f64 = 30.0;

/// The connectors that have ever been at each node. Undo brings both back under their ids, so none is struck off.
#[derive(Default)]
pub(crate) struct Connectors(HashMap<ElementId, BTreeSet<ElementId>>);

impl Connectors {
    pub(crate) fn at<'a>(&'a self, scene: &'a Scene, node: ElementId) -> impl Iterator<Item = ElementId> {
        self.0.get(&node).into_iter().flatten().copied().filter(|&connector| scene.contains(connector))
    }

    /// Lays the connectors among the `changed` items, and those at the nodes among them.
    pub(crate) fn follow(&mut self, scene: &mut Scene, changed: &[ElementId]) -> Result {
        let due: BTreeSet<_> = changed.iter().flat_map(|&id| self.at(scene, id).chain([id])).collect();
        for connector in due {
            let (Some([from, to]), Some(sheet)) = (ends(scene, connector), scene.parent(connector)) else { continue };
            for node in [from, to] {
                self.0.entry(node).or_default().insert(connector);
            }
            let line = route(&node::ports(scene, from, sheet)?, &node::ports(scene, to, sheet)?);
            // Where it runs follows from its nodes, after an undo too.
            scene.without_undo(|scene| scene.edit(connector)?.geometry(line).map(drop))?;
        }
        Ok(())
    }
}

pub(crate) fn arrow(color: Color) -> Element {
    Element::path(Geometry::default()).fill(color).stroke(color).stroke_thickness(1.5).line_join(LineJoin::Round)
}

pub(crate) fn connect(scene: &mut Scene, from: ElementId, to: ElementId) -> Result<ElementId> {
    let mut connector = arrow(COLOR).attribute("diagram", "connector").z_index(-1).cursor(Cursor::Hand);
    for (end, node) in ENDS.into_iter().zip([from, to]) {
        connector = connector.attribute(end, scene.element(node)?.name().unwrap_or_default());
    }
    Ok(scene.add_to(scene.parent(from).unwrap_or_default(), connector)?)
}

/// The nodes that it runs from and to; `None` if it is no connector between two nodes.
pub(crate) fn ends(scene: &Scene, connector: ElementId) -> Option<[ElementId; 2]> {
    let element = scene.get(connector).filter(|element| element.attribute("diagram") == Some("connector"))?;
    let is_peer = |&node: &ElementId| node::is_node(scene, node) && scene.parent(node) == element.parent();
    let [from, to] = ENDS.map(|end| scene.find_in(connector, element.attribute(end)?).filter(is_peer));
    Some([from?, to?])
}

/// The arrow between the two ports that face each other best.
pub(crate) fn route(starts: &[Port], ends: &[Port]) -> Geometry {
    let lead = |port: &Port| port.point + port.outwards * LEAD;
    let pairs = starts.iter().flat_map(|start| ends.iter().map(move |end| (start, end)));
    let length = |&(start, end): &(&Port, &Port)| lead(start).distance(lead(end));
    let Some((start, end)) = pairs.min_by(|a, b| length(a).total_cmp(&length(b))) else { return Geometry::default() };

    let tip = end.point + end.outwards * GAP;
    let (neck, barb) = (tip + end.outwards * HEAD, end.outwards.perp() * HEAD * 0.4);
    let bend = |port: &Port| {
        let across = neck - start.point;
        port.outwards * (across.dot(port.outwards).abs() * 0.55).max(across.length() * 0.25)
    };
    let mut path = Geometry::builder();
    path.move_to_unfilled(start.point).cubic_to(start.point + bend(start), neck + bend(end), neck);
    path.move_to(tip).line_to(neck + barb).line_to(neck - barb).close().build()
}
