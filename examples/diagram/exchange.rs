//! Taking nodes and connectors out of the sheet and into it, for files and the clipboard alike.

use std::collections::{HashMap, HashSet};

use silverpoint::prelude::*;
use silverpoint::{Document, Kind, to_xaml};

use crate::editor::{Editor, GRID};
use crate::{connector, node};

/// A scene of nodes, and of connectors between them, and nothing else.
pub(crate) struct Diagram(pub(crate) Scene);

impl Diagram {
    /// Refuses what is not a diagram, where leaving things out would lose them at the next save.
    pub(crate) fn read(document: Document) -> Result<Self> {
        let mut scene = Scene::new();
        let root = scene.set_root(document)?;
        if scene.element(root)?.attribute("diagram") != Some("sheet") {
            return Err("it is a drawing, and not a diagram from this editor".into());
        }
        let is_whole_node = |id| {
            let label = scene.get(node::label(&scene, id)).filter(|label| label.kind() == Kind::TextBlock);
            node::is_node(&scene, id) && label.is_some() && scene.get(id).is_some_and(|node| node.name().is_some())
        };
        let stranger = scene.children(root).position(|id| !is_whole_node(id) && connector::ends(&scene, id).is_none());
        match stranger {
            Some(index) => Err(format!("item {} is neither a node nor a connector between two", index + 1).into()),
            None => Ok(Self(scene)),
        }
    }

    fn items(&self) -> impl Iterator<Item = ElementId> + Clone {
        self.0.children(self.0.root())
    }

    fn middle(&self) -> DVec2 {
        let nodes = self.items().filter(|&id| node::is_node(&self.0, id));
        nodes.filter_map(|id| node::bounds(&self.0, id)).reduce(Rect::union).unwrap_or_default().center()
    }
}

impl Editor {
    /// The nodes that are `wanted`, and the connectors among them.
    pub(crate) fn export(&self, scene: &Scene, wanted: impl Fn(ElementId) -> bool) -> Result<Diagram> {
        let is_taken = |&id: &ElementId| match connector::ends(scene, id) {
            Some(ends) => ends.into_iter().all(&wanted),
            None => node::is_node(scene, id) && wanted(id),
        };
        let items = scene.children(self.sheet).filter(is_taken).filter_map(|id| scene.get(id));
        let mut copy = Scene::new();
        copy.set_root(Element::canvas().attribute("diagram", "sheet").children(items.map(|item| item.to_element())))?;
        Ok(Diagram(copy))
    }

    /// Adds a diagram's items, and returns them. A node whose name is taken gets another.
    pub(crate) fn import(&mut self, scene: &mut Scene, diagram: &Diagram, offset: DVec2) -> Result<Vec<ElementId>> {
        let (source, mut names, mut added) = (&diagram.0, HashMap::new(), Vec::new());
        for id in diagram.items().filter(|&id| node::is_node(source, id)) {
            let node = source.element(id)?;
            let kept = node.name().filter(|name| scene.find_in(self.sheet, name).is_none());
            let name = kept.map_or_else(|| self.free_name(scene), str::to_owned);
            added.push(scene.add_to(self.sheet, node.to_element().name(&name).position(node.position() + offset))?);
            names.insert(id, name);
        }
        for (id, ends) in diagram.items().filter_map(|id| Some((id, connector::ends(source, id)?))) {
            let rename = |copy: Element, (end, node)| copy.attribute(end, &names[&node]);
            let copy = connector::ENDS.into_iter().zip(ends).fold(source.element(id)?.to_element(), rename);
            added.push(scene.add_to(self.sheet, copy)?);
        }
        Ok(added)
    }

    pub(crate) fn copy(&self, ui: &mut Ui<Self>, nodes: &[ElementId]) -> Result {
        let Diagram(copy) = self.export_nodes(ui, nodes)?;
        ui.set_clipboard(to_xaml(&copy, copy.root())?);
        Ok(())
    }

    pub(crate) fn paste(&mut self, ui: &mut Ui<Self>) -> Result {
        let diagram = Document::parse(&ui.clipboard()).ok().and_then(|document| Diagram::read(document).ok());
        let diagram = diagram.ok_or("There are no nodes on the clipboard.")?;
        let offset = ((self.place_for_new(ui) - diagram.middle()) / GRID).round() * GRID;
        let added = self.import(ui, &diagram, offset)?;
        Ok(self.selection.set(ui, added)?)
    }

    pub(crate) fn duplicate(&mut self, ui: &mut Ui<Self>, nodes: &[ElementId]) -> Result {
        let diagram = self.export_nodes(ui, nodes)?;
        let added = self.import(ui, &diagram, DVec2::splat(2.0 * GRID))?;
        Ok(self.selection.set(ui, added)?)
    }

    fn export_nodes(&self, scene: &Scene, nodes: &[ElementId]) -> Result<Diagram> {
        let nodes: HashSet<_> = nodes.iter().collect();
        self.export(scene, |id| nodes.contains(&id))
    }
}
