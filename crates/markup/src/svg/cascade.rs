//! Each element's attributes, with what its styles make of them.

use std::borrow::Cow;
use std::collections::HashMap;

use super::sheet::{self, Declaration, Sheet};
use super::tag::{NAMESPACE, Tag};
use super::value::{arguments, is_color_property, readable};
use crate::error::{Result, quoted};
use crate::limits::Budget;
use crate::xml::{Attribute, Node, Xml, split_name};

const XLINK: &str = "http://www.w3.org/1999/xlink";
/// How many custom properties may stand for each other in a row.
const MAX_ALIASES: usize = 8;

macro_rules! words {
    ($(#[$meta:meta])* $function:ident: $($word:literal)*) => {
        $(#[$meta])*
        fn $function(name: &str) -> Option<&'static str> {
            match name {
                $($word => Some($word),)*
                _ => None,
            }
        }
    };
}

words! {
    /// The properties that a style can give an SVG element.
    presentation: "alignment-baseline" "background-color" "baseline-shift" "clip-path" "clip-rule" "color"
    "color-interpolation" "color-interpolation-filters" "cursor" "direction" "display" "dominant-baseline" "fill"
    "fill-opacity" "fill-rule" "filter" "flood-color" "flood-opacity" "font-family" "font-kerning" "font-optical-sizing"
    "font-size" "font-size-adjust" "font-stretch" "font-style" "font-variant" "font-variation-settings" "font-weight"
    "image-rendering" "isolation" "letter-spacing" "lighting-color" "marker-end" "marker-mid" "marker-start" "mask"
    "mask-type" "mix-blend-mode" "opacity" "overflow" "paint-order" "pointer-events" "shape-rendering" "stop-color"
    "stop-opacity" "stroke" "stroke-dasharray" "stroke-dashoffset" "stroke-linecap" "stroke-linejoin"
    "stroke-miterlimit" "stroke-opacity" "stroke-width" "text-anchor" "text-decoration" "text-rendering" "transform"
    "transform-box" "transform-origin" "unicode-bidi" "vector-effect" "visibility" "white-space" "word-spacing"
    "writing-mode"
}

words! {
    /// Those that only place the HTML of a label.
    of_html: "align-items" "height" "justify-content" "line-height" "margin-left" "max-width" "padding-top" "text-align"
    "width"
}

/// An attribute, or the declaration that won.
pub(super) struct Property<'a> {
    /// Without a prefix, but for `xml:space` and `inkscape:label`.
    pub(super) name: &'a str,
    pub(super) value: Cow<'a, str>,
    pub(super) offset: usize,
}

pub(super) struct Cascade<'a> {
    tags: Vec<Tag>,
    /// Where each element's properties start, and where the last one's end.
    starts: Vec<usize>,
    properties: Vec<Property<'a>>,
}

impl<'a> Cascade<'a> {
    pub(super) fn new(xml: &'a Xml, sheet: &Sheet<'a>, budget: &Budget) -> Result<Self> {
        let mut cascade = Self { tags: Vec::new(), starts: vec![0], properties: Vec::new() };
        let mut styler = Styler { node: xml.root(), is_html: false, styled: Vec::new(), custom: HashMap::new() };
        // The last element of a label so far.
        let mut label: Option<Node<'_>> = None;
        for node in xml.nodes() {
            let tag = Tag::of(node, node.parent().map(|parent| cascade.tag(parent)));
            cascade.tags.push(tag);
            (styler.node, styler.is_html) = (node, label.is_some_and(|label| label.contains(node)));
            if tag.is_read() || styler.is_html {
                styler.read(sheet, budget, &mut cascade.properties)?;
            }
            if tag == Tag::ForeignObject {
                label = Some(node);
            }
            cascade.starts.push(cascade.properties.len());
        }
        Ok(cascade)
    }

    pub(super) fn tag(&self, node: Node<'_>) -> Tag {
        self.tags[node.index as usize]
    }

    pub(super) fn all(&self, node: Node<'_>) -> &[Property<'a>] {
        &self.properties[self.starts[node.index as usize]..self.starts[node.index as usize + 1]]
    }

    /// The element's own value, unless it asks for its parent's.
    pub(super) fn get(&self, node: Node<'_>, name: &str) -> Option<&str> {
        let value = self.all(node).iter().find(|property| property.name == name)?.value.trim_ascii();
        (!matches!(value, "" | "inherit" | "unset")).then_some(value)
    }

    pub(super) fn id(&self, node: Node<'_>) -> Option<&str> {
        self.all(node).iter().find(|property| property.name == "id").map(|id| &*id.value).filter(|id| !id.is_empty())
    }
}

/// Works out one element after another.
struct Styler<'a> {
    node: Node<'a>,
    is_html: bool,
    /// Its properties that a later declaration can replace.
    styled: Vec<Property<'a>>,
    /// The `--custom` properties so far, by their element.
    custom: HashMap<(u32, String), String>,
}

impl<'a> Styler<'a> {
    fn read(&mut self, sheet: &Sheet<'a>, budget: &Budget, properties: &mut Vec<Property<'a>>) -> Result<()> {
        let (node, start) = (self.node, properties.len());
        let mut style = (Cow::from(""), 0);
        for attribute in node.attributes() {
            let offset = node.xml.source.place_of(attribute.written).offset;
            match (attribute_name(node, &attribute), attribute.value) {
                (None | Some("mix-blend-mode" | "isolation" | "font-kerning"), _) => {}
                (Some("style"), text) if text.contains("/*") => style = (sheet::without_comments(&text).into(), offset),
                (Some("style"), text) => style = (text, offset),
                (Some(name), value) if presentation(name).is_some() => self.set(name, value, offset),
                (Some(name), value) => {
                    // usvg has its own way with a bad length, and warns nobody.
                    self.checked(name, &value, offset);
                    properties.push(Property { name, value, offset });
                }
            }
        }
        let find =
            |name| properties[start..].iter().find(|property| property.name == name).map_or("", |found| &found.value);
        let rules = sheet.rules_for(node, find("id"), find("class"));
        let read_again: usize = rules.iter().map(|rule| rule.length).sum();
        budget.resource_bytes.spend(read_again).map_err(|limit| node.place().past(limit))?;

        let mut declared: Vec<(&str, Cow<'a, str>, bool, usize)> = Vec::new();
        let lent = |one: &Declaration<'a>, offset| (one.name, one.value.into(), one.is_important, offset);
        for rule in rules {
            declared.extend(rule.declarations.iter().map(|one| lent(one, rule.offset)));
        }
        match &style {
            (Cow::Borrowed(text), offset) => declared.extend(sheet::declarations(text).map(|one| lent(&one, *offset))),
            (Cow::Owned(text), offset) => declared.extend(
                sheet::declarations(text).map(|one| (one.name, one.value.to_owned().into(), one.is_important, *offset)),
            ),
        }
        declared.sort_by_key(|&(name, _, is_important, _)| (!name.starts_with("--"), is_important));
        for (name, value, _, offset) in declared {
            self.declare(name, value, offset);
        }
        properties.append(&mut self.styled);
        Ok(())
    }

    fn declare(&mut self, name: &str, value: Cow<'a, str>, offset: usize) {
        let mut set = |name, value: &str| self.set(name, value.to_owned().into(), offset);
        match name {
            "marker" => ["marker-start", "marker-mid", "marker-end"].into_iter().for_each(|name| set(name, &value)),
            "font" => {
                let Ok(font) = svgtypes::FontShorthand::from_str(&value) else { return };
                set("font-style", font.font_style.unwrap_or("normal"));
                set("font-variant", font.font_variant.unwrap_or("normal"));
                set("font-weight", font.font_weight.unwrap_or("normal"));
                set("font-stretch", font.font_stretch.unwrap_or("normal"));
                set("font-kerning", "auto");
                set("font-size", font.font_size);
                set("font-family", font.font_family);
            }
            _ if name.starts_with("--") => {
                drop(self.custom.insert((self.node.index, name.to_owned()), value.into_owned()))
            }
            _ => {
                if let Some(name) = presentation(name).or_else(|| of_html(name).filter(|_| self.is_html)) {
                    self.set(name, value, offset);
                }
            }
        }
    }

    /// As in CSS, a value that cannot be read leaves the one before it standing.
    fn set(&mut self, name: &'a str, value: Cow<'a, str>, offset: usize) {
        let before = self.styled.iter().position(|property| property.name == name);
        let value = match self.checked(name, &value, offset) {
            Some(Cow::Borrowed(same)) if *same == *value => value,
            Some(other) => other.into_owned().into(),
            None if before.is_some() || is_color_property(name) => return,
            None => value,
        };
        match before {
            Some(index) => self.styled[index] = Property { name, value, offset },
            None => self.styled.push(Property { name, value, offset }),
        }
    }

    /// The value as usvg reads it; `None`, with a warning, if it cannot.
    fn checked<'t>(&self, name: &str, written: &'t str, offset: usize) -> Option<Cow<'t, str>> {
        let written = written.trim_ascii();
        let value = if written.starts_with("var(") {
            self.substituted(written)
                .and_then(|value| Some(readable(self.node.name(), name, value)?.into_owned().into()))
        } else if self.is_html && !is_color_property(name) {
            Some(written.into())
        } else {
            readable(self.node.name(), name, written)
        };
        if value.is_none() {
            let cause = format!("{name} is {}, which is not valid or not supported, and is left out", quoted(written));
            self.node.xml.source.at(offset).warn(cause);
        }
        value
    }

    /// What `var(--name, fallback)` stands for.
    fn substituted<'t>(&'t self, mut value: &'t str) -> Option<&'t str> {
        for _ in 0..MAX_ALIASES {
            let Some(inside) = arguments(value, "var") else { return Some(value) };
            let (name, fallback) =
                inside.split_once(',').map_or((inside, None), |(name, rest)| (name, Some(rest.trim())));
            let defined = self.node.ancestry().find_map(|node| self.custom.get(&(node.index, name.trim().to_owned())));
            value = defined.map(String::as_str).or(fallback)?;
        }
        None
    }
}

/// `None` for an attribute that is some tool's own.
fn attribute_name<'a>(node: Node<'a>, attribute: &Attribute<'a>) -> Option<&'a str> {
    let (prefix, name) = split_name(attribute.written);
    if prefix.is_empty() {
        return Some(name);
    }
    match (prefix, node.resolve(prefix).0, name) {
        ("xml", _, "space") | ("inkscape", _, "label") => Some(attribute.written),
        // The plain one wins.
        ("xlink", "", "href" | "title") | (_, XLINK, "href" | "title") | (_, NAMESPACE, _) => {
            (!node.attributes().any(|other| other.written == name)).then_some(name)
        }
        _ => None,
    }
}
