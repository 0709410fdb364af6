//! Values of any type: data, the properties of controls, and templates.

use std::collections::BTreeMap;
use std::sync::Arc;

use silverpoint_scene::backend::{Setting, Trigger};
use silverpoint_scene::{Brush, Element, Style, Template, Variant};

use super::Tag;
use super::member::{Member, Resolved, Value, is_wrapper};
use super::reader::Reader;
use super::text::Font;
use crate::error::Result;
use crate::xml::{Node, Space};

/// The content of a template counts as this many levels of values, for the stack that it takes.
pub(crate) const TEMPLATE_LEVELS: usize = 4;

pub(super) fn is_template(name: &str) -> bool {
    matches!(name, "ControlTemplate" | "DataTemplate" | "ItemsPanelTemplate")
}

impl Member<'_> {
    /// `None` for a value that is left out.
    pub(super) fn variant(&self) -> Result<Option<Variant>> {
        match self.resolve()? {
            Resolved::Nothing => Ok(self.is_null().then_some(Variant::Null)),
            Resolved::Text(text) => Ok(Some((*text).into())),
            Resolved::Inline(node) | Resolved::Resource(node) => self.reader.variant(node),
        }
    }
}

impl<'a> Reader<'a> {
    pub(super) fn variant(&'a self, node: Node<'a>) -> Result<Option<Variant>> {
        let name = node.name();
        if is_template(name) {
            return Ok(self.template(node)?.map(Variant::from));
        }
        if name.ends_with("Brush") || name == "Color" {
            return Ok(self.shared_value::<Brush>(node, name)?.map(Variant::from));
        }
        self.charge(node)?;
        Ok(match name {
            "Null" => Some(Variant::Null),
            "String" => Some(self.value::<String>(node, name)?.map(|text| super::member::unescaped(&text)).into()),
            "Double" | "Single" | "Decimal" | "Int32" | "Int64" => Some(self.value::<f64>(node, name)?.into()),
            "Boolean" => Some(self.value::<bool>(node, name)?.into()),
            "Record" if node.space() == Space::Own => {
                let key = |field: Node<'a>| {
                    super::member::unescaped(&field.attribute(Space::Language, "Key").unwrap_or_default())
                };
                let fields: BTreeMap<_, _> =
                    self.variants(node)?.into_iter().map(|(field, value)| (key(field), value)).collect();
                Some(Variant::Record(Arc::new(fields)))
            }
            _ if is_wrapper(node) && node.space() != Space::Other => {
                let items = self.variants(node)?;
                self.longest_list.set(self.longest_list.get().max(items.len()));
                Some(items.into_iter().map(|(_, item)| item).collect())
            }
            _ => Tag::open(self, node)?.unsupported()?,
        })
    }

    fn variants(&'a self, list: Node<'a>) -> Result<Vec<(Node<'a>, Variant)>> {
        let read = |child| match self.resolve_element(child)? {
            Resolved::Inline(node) | Resolved::Resource(node) => Ok(self.variant(node)?.map(|value| (child, value))),
            _ => Ok(Some((child, Variant::Null))),
        };
        self.within(list, || list.children().filter_map(|child| read(child).transpose()).collect())
    }

    /// Each use counts as the elements that it will make: one copy, or for data one for each item of a list here.
    fn template(&'a self, node: Node<'a>) -> Result<Option<Template>> {
        if self.is_reading(node) {
            node.place().warn("a template cannot be used inside itself, so it is left out there");
            return Ok(None);
        }
        let Some(Weighed(template, elements)) = self.shared_value(node, node.name())? else { return Ok(None) };
        let copies = if node.name() == "DataTemplate" { self.longest_list.get().max(1) } else { 1 };
        self.budget.elements.spend(elements.saturating_mul(copies)).map_err(|limit| node.place().past(limit))?;
        Ok(Some(template))
    }

    pub(super) fn check_template(&'a self, node: Node<'a>) -> Result<()> {
        self.shared_value::<Weighed>(node, node.name()).map(drop)
    }
}

/// A template, and the elements in one copy of it.
#[derive(Clone)]
struct Weighed(Template, usize);

impl Value for Weighed {
    const SHARE: Option<fn(&Self) -> Self> = Some(Self::clone);

    fn from_tag(tag: &mut Tag<'_>) -> Result<Option<Self>> {
        let (reader, node) = (tag.reader, tag.node);
        if tag.take("DataType").is_some()
            && node.attribute(Space::Language, "Key").is_none()
            && node.parent().is_some_and(|list| list.name().contains("Resource"))
        {
            tag.warn("a template is not chosen by its DataType: give it an x:Key, and name that as an ItemTemplate");
        }
        let target = tag.take("TargetType").and_then(|_| node.attribute(Space::Xaml, "TargetType"));
        tag.take("Resources");
        let (nodes, triggers, left) = (tag.items("VisualTree")?, tag.take("Triggers"), reader.budget.elements.left());
        let depth = reader.depth.replace(0);
        let roots = reader.deeper(TEMPLATE_LEVELS, node, || reader.elements(nodes, &Font::default()));
        reader.depth.set(depth);
        let root = roots?.into_iter().next().unwrap_or_else(Element::border);
        let mut style = Style::new();
        if let Some(triggers) = triggers {
            let owner = reader.stand_in(target.as_deref().unwrap_or("Control"));
            let triggers: Vec<Trigger> = reader.triggers(&triggers, &owner, Some(&root))?;
            style.rules_mut().triggers = triggers;
        }
        Setting::Style(Some(style.clone())).validate().map_err(|error| tag.error(error))?;
        Ok(Some(Self(Template::styled(root, style), (left - reader.budget.elements.left()) as usize)))
    }
}
