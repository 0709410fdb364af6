//! Controls: a class, typed properties and content. What a class means is for the loader's kit to say, so a saved
//! file loads whole without one.

use std::collections::BTreeMap;
use std::sync::Arc;

use silverpoint_scene::backend::{Attribute, Dresser, Property, Setting, Standing, attribute_key};
use silverpoint_scene::{Brush, Element, Kind, Variant};

use super::Tag;
use super::member::{Member, Source};
use super::text::INHERITED;
use crate::LoadError;
use crate::error::Result;
use crate::vocabulary::{KINDS, default_root};
use crate::xml::Space;

/// Gives a value the type of a control's property, or says what is expected in its place.
pub type Convert = fn(&Variant) -> Result<Variant, &'static str>;

/// The properties of one class.
pub type Fields = Arc<[(&'static str, Convert)]>;

/// What a loader needs to read controls, bindings and triggers.
#[derive(Clone, Debug)]
pub struct ControlKit {
    /// Brings a document to life when it is added to a scene.
    pub dresser: Dresser,
    /// Whether a trigger can wait for the event of that name.
    pub is_event: fn(&str) -> bool,
    /// The properties of each class.
    pub classes: BTreeMap<&'static str, Fields>,
}

/// The properties that hold text or elements, each with the slot that its elements go in.
const HOLDERS: [(&str, Option<&str>); 2] = [("Header", Some("header")), ("Content", None)];

pub(super) fn class_of(element: &Element) -> Option<&str> {
    element.named_value("class").filter(|_| element.standing().any(Standing::CONTROL)).map(Attribute::text)
}

impl Member<'_> {
    /// Its value as a property of a control of that class; `None` if it has no such property.
    pub(super) fn field(&self, class: &str) -> Result<Option<Option<Variant>>> {
        let fields = self.reader.loader.kit.as_ref().and_then(|kit| kit.classes.get(class));
        let convert = fields.and_then(|fields| fields.iter().find(|field| field.0 == self.name)).map(|field| field.1);
        let convert: Convert = match (&*self.name, convert) {
            (_, Some(convert)) => convert,
            ("Foreground", _) => return Ok(Some(self.read::<Brush>()?.map(Variant::from))),
            ("Template", _) => {
                |value| value.to::<silverpoint_scene::Template>().map(Variant::from).ok_or("a ControlTemplate")
            }
            _ => return Ok(None),
        };
        let Some(value) = self.variant()? else { return Ok(Some(None)) };
        match convert(&value) {
            Ok(value) => Ok(Some(Some(value))),
            Err(_) if value.to_string().trim().is_empty() => Ok(Some(None)),
            Err(expected) => Err(self.refuse(format!("write {expected}"))),
        }
    }
}

impl Tag<'_> {
    /// Gives the root of a control the font that it inherits, its typed properties and its content.
    #[doc(hidden)]
    pub fn control(&mut self, mut root: Element) -> Result<Element, LoadError> {
        let class = class_of(&root).unwrap_or_default().to_owned();
        for (name, property) in INHERITED.into_iter().filter(|(name, _)| self.peek(name).is_none()) {
            root = match self.font.setting(property) {
                Some(Setting::Fill(ink)) if root.kind() != Kind::TextBlock => root.property(name, ink),
                Some(setting) => root.with(setting),
                None => root,
            };
        }
        if root.kind() == Kind::TextBlock {
            self.rename("Content", "Text");
            return Ok(self.text()?.into_iter().fold(root, Element::text));
        }
        self.rename("Items", "Children");
        let mut children = Vec::new();
        for (name, slot) in HOLDERS {
            if self.peek(name).map(Member::holds_elements).transpose()? == Some(true) {
                let elements = self.elements(name)?.into_iter();
                children.extend(
                    elements.map(|element| slot.into_iter().fold(element, |one, slot| one.attribute("slot", slot))),
                );
            }
        }
        let listed = self.items("Children")?;
        children.append(&mut self.load(listed)?);
        if self.has_field(&class, "Content") {
            root = self.text()?.into_iter().fold(root, |root, text| root.property("Content", text));
        }
        for member in std::mem::take(&mut self.members) {
            let is_own = !member.is_from_style && member.space == Space::Xaml;
            match if is_own { member.field(&class)? } else { None } {
                Some(value) => root = value.into_iter().fold(root, |root, value| root.property(&member.name, value)),
                None => self.members.push(member),
            }
        }
        Ok(root.children(children))
    }

    /// Whether the file was saved by this library.
    #[doc(hidden)]
    pub fn is_saved(&self) -> bool {
        self.reader.is_saved
    }

    /// Reads the members that were written as `from` as if they were `to`.
    #[doc(hidden)]
    pub fn alias(&mut self, from: &str, to: &'static str) {
        self.rename(from, to);
    }

    /// Whether the property has a binding.
    #[doc(hidden)]
    pub fn is_bound(&self, property: &str) -> bool {
        self.bindings.iter().any(|(member, _)| member.name == property)
    }

    /// Whether a property, or for `Content` the tag itself, holds elements and not text.
    #[doc(hidden)]
    pub fn holds_elements(&self, property: &str) -> Result<bool, LoadError> {
        let is_inside = property == "Content" && self.node.children().any(|child| !child.name().contains('.'));
        Ok(is_inside || self.peek(property).map(Member::holds_elements).transpose()? == Some(true))
    }

    fn has_field(&self, class: &str, name: &str) -> bool {
        let fields = self.reader.loader.kit.as_ref().and_then(|kit| kit.classes.get(class));
        fields.is_some_and(|fields| fields.iter().any(|field| field.0 == name))
    }

    /// A control in a saved file, of a class that the loader does not know.
    pub(super) fn unknown_control(&mut self) -> Result<Element> {
        let (class, written) = (self.node.name(), self.string("Kind")?);
        let kind = KINDS
            .iter()
            .find(|(name, _)| Some(*name) == written.as_deref())
            .map_or(default_root(class), |known| known.1);
        let root = Element::new(kind).restyled().standing_as(Standing::CONTROL).attribute("class", class);
        self.control(root)
    }
}

impl Member<'_> {
    fn holds_elements(&self) -> Result<bool> {
        Ok(match self.source {
            Source::Content => self.node.children().next().is_some(),
            Source::Attribute(_) => self.plain_text()?.is_none() && !self.is_null(),
        })
    }
}

/// The element's attributes with the typed value of one more property.
pub(super) fn with_property(element: &Element, name: &str, value: Variant) -> Setting {
    let Setting::Attributes(attributes) = element.setting(Property::Attributes) else {
        return Property::Attributes.default_setting();
    };
    let mut attributes = attributes.map(Arc::unwrap_or_clone).unwrap_or_default();
    attributes.set(attribute_key(name), Some(Attribute::typed(value)));
    Setting::Attributes(attributes.shared())
}
