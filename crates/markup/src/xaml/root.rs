//! Gathering a document's files, and choosing what of it is shown.

use std::collections::HashMap;
use std::path::PathBuf;

use silverpoint_geometry::Geometry;
use silverpoint_scene::backend::Setting;
use silverpoint_scene::{Color, Element};

use super::Tag;
use super::reader::Reader;
use super::resources::Resources;
use super::text::Font;
use super::tree::is_visual;
use crate::error::{Result, quoted};
use crate::files::{Folders, read_source};
use crate::limits::Budget;
use crate::xml::{Node, NodeId, Space, Xml};
use crate::{Loader, Warning};

/// A resource is gone over as it is indexed, checked and first used, none of which is an expansion.
const FREE_READINGS: usize = 3;

pub(crate) fn load(
    document: Xml,
    loader: &Loader,
    budget: &Budget,
    folders: &Folders,
) -> Result<(Element, Vec<Warning>)> {
    let mut files = vec![document];
    for supplied in &loader.dictionaries {
        files.push(Xml::parse(supplied.source(budget)?, budget)?);
    }
    let sources = open_sources(&mut files, budget, folders)?;
    files.iter().for_each(|file| budget.resource_bytes.grant(file.source.text.len().saturating_mul(FREE_READINGS)));
    let resources = Resources::new(&files, loader.dictionaries.len(), &sources);
    let reader = Reader::new(loader, budget, folders, resources, &files[0]);
    let root = reader.shown(files[0].root())?;
    let root = loader.kit.iter().fold(root, |root, kit| root.with(Setting::Dresser(Some(kit.dresser))));
    Ok((root, files.iter().flat_map(|file| file.source.take_warnings()).collect()))
}

/// Adds each file that a `<ResourceDictionary Source>` names, once, and returns which element names which.
fn open_sources(files: &mut Vec<Xml>, budget: &Budget, folders: &Folders) -> Result<Vec<(NodeId, usize)>> {
    let (mut sources, mut opened, mut searched) = (Vec::new(), HashMap::<PathBuf, usize>::new(), 0);
    while let Some(file) = files.get(searched) {
        let mut added = Vec::new();
        for node in file.nodes().filter(|node| node.name() == "ResourceDictionary") {
            let Some(reference) = node.attribute(Space::Xaml, "Source") else { continue };
            let found = folders.locate(&reference, file.source.folder.as_deref()).and_then(|path| {
                let source = (!opened.contains_key(&path)).then(|| read_source(&path, budget)).transpose()?;
                Ok((path, source))
            });
            match found {
                Ok((path, source)) => {
                    sources.push((node.id(), *opened.entry(path).or_insert(files.len() + added.len())));
                    if let Some(source) = source {
                        added.push(Xml::parse(source, budget)?);
                    }
                }
                Err(refusal) => refusal.report(&reference, node.place())?,
            }
        }
        files.append(&mut added);
        searched += 1;
    }
    Ok(sources)
}

/// The property in which an element that is no drawing itself keeps one.
fn art_property(name: &str) -> Option<&'static str> {
    match name {
        "DrawingImage" | "DrawingBrush" => Some("Drawing"),
        "VisualBrush" => Some("Visual"),
        "ControlTemplate" | "DataTemplate" => Some("VisualTree"),
        _ => None,
    }
}

/// Icon libraries keep path data in strings too.
fn is_geometry(node: Node<'_>) -> bool {
    match node.name() {
        "String" => !node.text().is_empty() && Geometry::parse(&node.text()).is_ok(),
        name => name.ends_with("Geometry") || name == "GeometryGroup",
    }
}

impl<'a> Reader<'a> {
    fn shown(&'a self, root: Node<'a>) -> Result<Element> {
        let is_dictionary =
            matches!(root.name(), "ResourceDictionary" | "Application") || root.name().ends_with(".Resources");
        let chosen = match &self.loader.resource_key {
            Some(key) => self
                .find_resource(root, key)?
                .ok_or_else(|| root.place().invalid(format!("there is no resource with the key {}", quoted(key))))?,
            None if is_dictionary => self.first_drawing(root)?,
            None => root,
        };
        self.art(chosen)?.ok_or_else(|| {
            chosen
                .place()
                .invalid(format!("<{}> is nothing that can be drawn: expected XAML or SVG art", chosen.written()))
        })
    }

    fn first_drawing(&'a self, root: Node<'a>) -> Result<Node<'a>> {
        let entries = self.resources.list_of(root).map(|list| self.entries(list)).transpose()?.unwrap_or_default();
        let is_drawing = |node: &&Node<'_>| {
            is_visual(node.name()) || art_property(node.name()).is_some() || self.loader.factory(**node).is_some()
        };
        let own = entries.iter().filter(|&&entry| root.contains(entry));
        let first = own.chain(&entries).find(is_drawing).or_else(|| entries.iter().find(|&&node| is_geometry(node)));
        first.copied().ok_or_else(|| root.place().invalid("the dictionary has no drawing, element or geometry to show"))
    }

    fn art(&'a self, node: Node<'a>) -> Result<Option<Element>> {
        if let Some(property) = art_property(node.name()) {
            let inner = Tag::open(self, node)?.items(property)?;
            return inner.first().map_or(Ok(None), |&inner| self.within(node, || self.art(inner)));
        }
        if is_geometry(node) {
            return Ok(self
                .value::<Geometry>(node, node.name())?
                .map(|geometry| Element::path(geometry).fill(Color::BLACK)));
        }
        Ok(self.elements(vec![node], &Font::default())?.into_iter().next())
    }
}
