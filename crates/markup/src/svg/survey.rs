//! Warnings about all that usvg will skip, and the references between elements.

use std::borrow::Cow;
use std::collections::{BTreeSet, HashMap};

use rustc_hash::FxHashMap;

use super::{segments, sheet};
use crate::error::{Result, quoted};
use crate::limits::Budget;
use crate::source::Place;
use crate::xml::{Node, Xml, split_name};

const NAMESPACE: &str = "http://www.w3.org/2000/svg";

#[rustfmt::skip]
const DRAWN: &[&str] = &[
    "a", "circle", "clipPath", "defs", "ellipse", "filter", "g", "image", "line", "linearGradient", "marker", "mask",
    "path", "pattern", "polygon", "polyline", "radialGradient", "rect", "stop", "style", "svg", "switch", "symbol",
    "text", "textPath", "tref", "tspan", "use",
];
/// Elements that no viewer draws.
const DESCRIPTIVE: &[&str] = &["title", "desc", "metadata", "view"];
/// More than any real file has, and each costs a pass over the text.
const MAX_UNDECLARED: usize = 16;

/// The segments of a shape that has no path data.
pub(super) const SHAPE_SEGMENTS: usize = 4;

/// One element's use of another.
pub(super) struct Reference<'a> {
    pub(super) target: Node<'a>,
    pub(super) property: String,
}

#[derive(Default)]
pub(super) struct Survey<'a> {
    pub(super) undeclared: BTreeSet<&'a str>,
    /// By the index of the element that has them.
    pub(super) references: FxHashMap<u32, Vec<Reference<'a>>>,
    pub(super) segments: FxHashMap<u32, usize>,
    ids: HashMap<Cow<'a, str>, Node<'a>>,
}

pub(super) fn is_svg(node: Node<'_>) -> bool {
    node.namespace().0 == NAMESPACE || (node.namespace().0.is_empty() && node.name() == node.written())
}

pub(super) fn href(node: Node<'_>) -> Option<Cow<'_, str>> {
    node.attributes().find(|attribute| attribute.name == "href").map(|attribute| attribute.value)
}

pub(super) fn id(node: Node<'_>) -> Option<Cow<'_, str>> {
    node.attribute(crate::xml::Space::Xaml, "id")
}

pub(super) fn survey<'a>(xml: &'a Xml, budget: &Budget) -> Result<Survey<'a>> {
    let mut survey = Survey::default();
    for node in xml.nodes() {
        let names = node.attributes().map(|attribute| attribute.written).chain([node.written()]);
        for prefix in names.map(|name| split_name(name).0).filter(|prefix| !matches!(*prefix, "" | "xml")) {
            if node.resolve(prefix).0.is_empty() && survey.undeclared.len() < MAX_UNDECLARED {
                survey.undeclared.insert(prefix);
            }
        }
        if let Some(id) = id(node).filter(|_| is_svg(node)) {
            survey.ids.entry(id).or_insert(node);
        }
    }
    let mut waiting = vec![xml.root()];
    while let Some(node) = waiting.pop() {
        let name = node.name();
        if DRAWN.contains(&name) {
            survey.element(node, budget)?;
            waiting.extend(node.children().filter(|&child| is_svg(child)));
        } else if !(DESCRIPTIVE.contains(&name) || name.starts_with("fe") || has_alternative(node)) {
            node.place().warn(format!("<{}> is not supported, and is left out", node.written()));
        }
    }
    Ok(survey)
}

/// Whether it is one choice of a `<switch>`, which then shows another.
fn has_alternative(node: Node<'_>) -> bool {
    node.parent().is_some_and(|parent| parent.name() == "switch") && node.start_tag().contains("required")
}

impl<'a> Survey<'a> {
    fn element(&mut self, node: Node<'a>, budget: &Budget) -> Result<()> {
        if node.name() == "style" {
            let sheet = node.text();
            let unsupported = ["@import", "@font-face", "@media", "@keyframes"];
            for word in unsupported.iter().filter(|word| sheet.contains(**word)) {
                node.place().warn(format!("{word} in the style sheet is not supported, and is left out"));
            }
            self.rules(&sheet, node);
        }
        for attribute in node.attributes() {
            let (place, value) = (node.xml.source.place_of(attribute.written), attribute.value.trim());
            match (attribute.name, node.name()) {
                ("href", "a" | "image") => {}
                ("href", _) => self.refer(node, "href", value, place),
                _ if attribute.name != attribute.written => {}
                ("d", "path") | ("points", "polygon" | "polyline") => {
                    let count = if attribute.name == "d" {
                        segments::in_path(value, place)?
                    } else {
                        segments::in_points(value, place)
                    };
                    budget.path_segments.check(count).map_err(|limit| place.past(limit))?;
                    self.segments.insert(node.index, count);
                }
                ("r" | "rx" | "ry", "circle" | "ellipse" | "rect") => {
                    let radius =
                        value.parse().ok().filter(|&length| is_usable(length)).map_or(0.0, |length| length.number);
                    *self.segments.entry(node.index).or_insert(SHAPE_SEGMENTS) += segments::in_ellipse(radius, place)?;
                    self.property(node, attribute.name, value, place);
                }
                ("style", _) => {
                    for (name, value) in value.split(';').filter_map(|declaration| declaration.split_once(':')) {
                        self.property(node, name.trim(), value.trim().trim_end_matches("!important").trim_end(), place);
                    }
                }
                (name, _) => self.property(node, name, value, place),
            }
        }
        Ok(())
    }

    /// Goes over the declarations that refer to something or are not supported, on each element that they apply to.
    fn rules(&mut self, text: &str, style: Node<'a>) {
        for mut rule in simplecss::StyleSheet::parse(text).rules {
            rule.declarations.retain(|one| one.value.starts_with("url(") || !is_supported("", one.name, one.value));
            let candidates = style.xml.nodes().take_while(|_| !rule.declarations.is_empty());
            for node in candidates.filter(|&node| sheet::selects(&rule.selector, node)) {
                rule.declarations.iter().for_each(|one| self.property(node, one.name, one.value, style.place()));
            }
        }
    }

    fn property(&mut self, node: Node<'a>, name: &str, value: &str, place: Place<'_>) {
        let address = value.strip_prefix("url(").and_then(|rest| rest.split_once(')'));
        if let Some((address, fallback)) = address.filter(|_| name != "cursor") {
            let address = address.trim().trim_matches(['"', '\'']);
            if fallback.trim().is_empty() || self.target(address).is_some() {
                self.refer(node, name, address, place);
            }
        } else if !is_supported(node.name(), name, value) {
            place.warn(format!("{name} is {}, which is not valid or not supported, and is left out", quoted(value)));
        }
    }

    fn target(&self, address: &str) -> Option<Node<'a>> {
        self.ids.get(address.strip_prefix('#')?).copied()
    }

    fn refer(&mut self, node: Node<'a>, property: &str, address: &str, place: Place<'_>) {
        match self.target(address) {
            Some(target) => {
                self.references.entry(node.index).or_default().push(Reference { target, property: property.to_owned() })
            }
            None => place.warn(format!("{property} refers to {}, which is not in this file", quoted(address))),
        }
    }
}

fn is_supported(element: &str, property: &str, value: &str) -> bool {
    let is_one_of = |words: &[&str]| words.contains(&value);
    match property {
        _ if is_one_of(&["", "inherit", "auto", "none", "initial", "unset"]) => true,
        "fill" | "stroke" => svgtypes::Paint::from_str(value).is_ok(),
        "stop-color" | "color" | "flood-color" => value == "currentColor" || value.parse::<svgtypes::Color>().is_ok(),
        "transform" | "gradientTransform" | "patternTransform" => value.parse::<svgtypes::Transform>().is_ok(),
        "viewBox" => value.parse::<svgtypes::ViewBox>().is_ok(),
        "x" | "y" if matches!(element, "text" | "tspan" | "tref") => {
            svgtypes::LengthListParser::from(value).all(|length| length.is_ok())
        }
        "stroke-dasharray" => {
            svgtypes::LengthListParser::from(value).all(|length| length.is_ok_and(|length| length.number >= 0.0))
        }
        "width" | "height" | "r" | "rx" | "ry" | "stroke-width" => {
            value.parse().is_ok_and(|length: svgtypes::Length| is_usable(length) && length.number >= 0.0)
        }
        "x" | "y" | "x1" | "y1" | "x2" | "y2" | "cx" | "cy" | "fx" | "fy" | "offset" | "opacity" | "fill-opacity"
        | "stroke-opacity" | "stop-opacity" | "stroke-dashoffset" => value.parse().is_ok_and(is_usable),
        "fill-rule" | "clip-rule" => is_one_of(&["nonzero", "evenodd"]),
        "stroke-linecap" => is_one_of(&["butt", "round", "square"]),
        "stroke-linejoin" => is_one_of(&["miter", "miter-clip", "round", "bevel"]),
        "spreadMethod" => is_one_of(&["pad", "reflect", "repeat"]),
        "mix-blend-mode" => value == "normal",
        "vector-effect" | "clip-path" | "mask" => false,
        _ => true,
    }
}

/// usvg works in `f32`.
fn is_usable(length: svgtypes::Length) -> bool {
    (length.number as f32).is_finite()
}
