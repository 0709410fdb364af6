//! The dots around the node near the pointer, and pulling a connector out of one.

use silverpoint::prelude::*;

use crate::connector;
use crate::editor::{Editor, THEME};
use crate::node::{self, Port};

/// On screen: how far the dots are from their node, and how near the pointer must be for them to show.
pub(crate) const OFFSET: f64 = 20.0;
const RANGE: f64 = 34.0;
/// Below this zoom they would cover the neighbours.
const LEAST_ZOOM: f64 = 0.3;

pub(crate) struct Ports {
    dots: Vec<ElementId>,
    /// The connector while it is pulled.
    wire: ElementId,
    node: Option<ElementId>,
    is_pulling: bool,
}

impl Ports {
    pub(crate) fn new(scene: &mut Scene, viewport: ElementId) -> Result<Self> {
        let wire = scene.add_to(viewport, connector::arrow(THEME.accent).hit_testable(false))?;
        let dot = Element::path(Geometry::ellipse(DVec2::ZERO, (4.5, 4.5))).stroke(Color::WHITE).stroke_thickness(1.5);
        let dots = (0..4).map(|_| scene.add_to(viewport, dot.clone().cursor(Cursor::Crosshair)));
        Ok(Self { dots: dots.collect::<Result<_, _>>()?, wire, node: None, is_pulling: false })
    }
}

impl Editor {
    pub(crate) fn handle_ports(&mut self, ui: &mut Ui<Self>, event: &mut Event) -> Result {
        let is_primary = event.button() == Some(PointerButton::Primary);
        match (event.kind(), self.ports.node.filter(|_| self.ports.is_pulling)) {
            (On::Press, None) if is_primary && !event.is_handled() && self.ports.dots.contains(&event.source()) => {
                self.ports.is_pulling = ui.capture_pointer(event.source());
                event.set_handled();
            }
            (On::Release, Some(from)) if is_primary => {
                self.ports.is_pulling = false;
                self.drop_wire(ui, from)?;
            }
            (On::KeyDown, Some(_)) => {
                self.ports.is_pulling = event.key() != Some(Key::Escape);
                event.set_handled();
            }
            (On::CaptureLost, Some(_)) => self.ports.is_pulling = false,
            _ => {}
        }
        self.show_dots(ui)?;
        let wire = self.ports.node.filter(|_| self.ports.is_pulling).map(|from| self.wire_from(ui, from));
        ui.edit(self.ports.wire)?.geometry(wire.transpose()?.unwrap_or_default())?;
        Ok(())
    }

    fn node_near_pointer(&self, ui: &Ui<Self>, radius: f64) -> Option<ElementId> {
        node::around(ui, ui.query().layers(node::LAYER).radius(radius).nearest(ui.pointer()?)?.element)
    }

    fn show_dots(&mut self, ui: &mut Ui<Self>) -> Result {
        let is_on_dot = self.ports.dots.iter().any(|&dot| ui.is_hovered(dot));
        if !self.ports.is_pulling && !is_on_dot {
            let is_free = ui.is_hovered(self.viewport) && ui.captor().is_none() && self.label_box.is_none();
            let is_wanted = is_free && self.camera.zoom(ui) >= LEAST_ZOOM;
            self.ports.node = is_wanted.then(|| self.node_near_pointer(ui, RANGE)).flatten();
        }
        let ports = self.ports.node.and_then(|node| node::ports(ui, node, self.viewport).ok());
        self.ports.node = ports.and(self.ports.node);
        for (side, &dot) in self.ports.dots.iter().enumerate() {
            // Above a selected node is the knob that turns it.
            let port = ports.map(|ports| ports[side]).filter(|_| side > 0 || self.current_node(ui) != self.ports.node);
            let color = THEME.accent.mix(Color::WHITE, if ui.is_hovered(dot) { 0.0 } else { 0.4 });
            let dot = ui.edit(dot)?.fill(color)?;
            match port {
                Some(port) => dot.position(port.point + port.outwards * OFFSET)?.visibility(Visibility::Visible)?,
                None => dot.visibility(Visibility::Hidden)?,
            };
        }
        Ok(())
    }

    fn wire_from(&self, ui: &Ui<Self>, from: ElementId) -> Result<Geometry> {
        let starts = node::ports(ui, from, self.viewport)?;
        Ok(match self.node_near_pointer(ui, OFFSET) {
            Some(to) if to == from => Geometry::default(),
            Some(to) => connector::route(&starts, &node::ports(ui, to, self.viewport)?),
            None => {
                let point = ui.pointer_in(self.viewport).unwrap_or(starts[0].point);
                let back = starts[0].point.midpoint(starts[2].point) - point;
                connector::route(&starts, &[Port { point, outwards: back.normalize_or(DVec2::X) }])
            }
        })
    }

    /// Connects to the node at the pointer, or on bare paper to a new one.
    fn drop_wire(&mut self, ui: &mut Ui<Self>, from: ElementId) -> Result {
        let is_in_view = |point: &DVec2| self.camera.visible_area(ui).is_some_and(|view| view.contains(*point));
        let Some(point) = ui.pointer_in(self.sheet).filter(is_in_view) else { return Ok(()) };
        let is_click = self.node_near_pointer(ui, RANGE) == Some(from);
        match self.node_near_pointer(ui, OFFSET).filter(|&to| to != from) {
            Some(to) => {
                let known = self.connectors.at(ui, from).find(|&known| connector::ends(ui, known) == Some([from, to]));
                let connector = known.map_or_else(|| connector::connect(ui, from, to), Ok)?;
                self.selection.set(ui, [connector])?;
            }
            None if is_click => {}
            None => {
                let to = self.add_node(ui, self.shape, self.tint, "Step", point)?;
                connector::connect(ui, from, to)?;
                self.begin_label(ui, to)?;
            }
        }
        ui.end_undo_step();
        Ok(())
    }
}
