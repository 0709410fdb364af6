//! Warnings about all that usvg will skip, and the references between elements.

use std::collections::HashMap;

use rustc_hash::FxHashMap;

use super::cascade::{Cascade, Property};
use super::tag::Tag;
use super::value::is_usable;
use super::{label, segments};
use crate::error::{Result, quoted};
use crate::limits::Budget;
use crate::xml::{Node, Xml};

/// The segments of a shape that has no path data.
pub(super) const SHAPE_SEGMENTS: usize = 4;

/// One element's use of another.
pub(super) struct Reference<'a> {
    pub(super) target: Node<'a>,
    pub(super) property: &'a str,
}

pub(super) struct Survey<'a> {
    pub(super) cascade: &'a Cascade<'a>,
    /// By the index of the element that has them.
    pub(super) references: FxHashMap<u32, Vec<Reference<'a>>>,
    /// Each element's own.
    pub(super) segments: Vec<usize>,
    /// The first element that has each id.
    pub(super) ids: HashMap<&'a str, Node<'a>>,
}

impl<'a> Survey<'a> {
    pub(super) fn new(xml: &'a Xml, cascade: &'a Cascade<'a>, budget: &Budget) -> Result<Self> {
        let mut survey = Self { cascade, references: FxHashMap::default(), segments: Vec::new(), ids: HashMap::new() };
        for (id, node) in xml.nodes().filter_map(|node| Some((cascade.id(node)?, node))) {
            survey.ids.entry(id).or_insert(node);
        }
        for node in xml.nodes() {
            let tag = cascade.tag(node);
            let segments = if tag == Tag::Shape { survey.count_segments(node, budget)? } else { 0 };
            survey.segments.push(segments);
            if tag.is_read() {
                cascade.all(node).iter().for_each(|property| survey.follow(node, property));
            }
            let is_left_out = tag == Tag::Unsupported || (tag == Tag::ForeignObject && !label::is_plain(node));
            if is_left_out && !has_alternative(node) {
                node.place().warn(format!("<{}> is not supported, and is left out", node.written()));
            }
        }
        Ok(survey)
    }

    /// The element that the property of `node` refers to.
    pub(super) fn target(&self, node: Node<'_>, property: &str) -> Option<Node<'a>> {
        let references = self.references.get(&node.index)?;
        references.iter().find(|reference| reference.property == property).map(|reference| reference.target)
    }

    fn count_segments(&self, node: Node<'_>, budget: &Budget) -> Result<usize> {
        let name = node.name();
        let mut count = if matches!(name, "path" | "polygon" | "polyline") { 0 } else { SHAPE_SEGMENTS };
        for property in self.cascade.all(node) {
            let (place, value) = (node.xml.source.at(property.offset), property.value.trim());
            count += match (property.name, name) {
                ("d", "path") => segments::in_path(value, place)?,
                ("points", "polygon" | "polyline") => segments::in_points(value, place),
                ("r" | "rx" | "ry", "circle" | "ellipse" | "rect") => {
                    let radius = value.parse().ok().filter(|&length| is_usable(length));
                    segments::in_ellipse(radius.map_or(0.0, |length| length.number), place)?
                }
                _ => continue,
            };
            budget.path_segments.check(count).map_err(|limit| place.past(limit))?;
        }
        Ok(count)
    }

    fn follow(&mut self, node: Node<'a>, property: &Property<'a>) {
        let value = property.value.trim_ascii();
        match property.name {
            "href" => match node.name() {
                "a" | "image" => {}
                "feImage" if !value.starts_with('#') => {}
                _ => self.refer(node, property, value, false),
            },
            "filter" => {
                for (address, _) in value.split("url(").skip(1).filter_map(|rest| rest.split_once(')')) {
                    self.refer(node, property, address, false);
                }
            }
            "fill" | "stroke" | "clip-path" | "mask" | "marker-start" | "marker-mid" | "marker-end" => {
                if let Some((address, fallback)) = value.strip_prefix("url(").and_then(|rest| rest.split_once(')')) {
                    self.refer(node, property, address, !fallback.is_empty());
                }
            }
            _ => {}
        }
    }

    fn refer(&mut self, node: Node<'a>, property: &Property<'a>, address: &str, has_fallback: bool) {
        let address = address.trim().trim_matches(['"', '\'']);
        match address.strip_prefix('#').and_then(|id| self.ids.get(id)) {
            Some(&target) => {
                self.references.entry(node.index).or_default().push(Reference { target, property: property.name });
            }
            None if has_fallback => {}
            None => {
                let cause = format!("{} refers to {}, which is not in this file", property.name, quoted(address));
                node.xml.source.at(property.offset).warn(cause);
            }
        }
    }
}

/// Whether it is one choice of a `<switch>`, which then shows another.
fn has_alternative(node: Node<'_>) -> bool {
    node.parent().is_some_and(|parent| parent.name() == "switch") && node.start_tag().contains("required")
}
