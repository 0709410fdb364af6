//! Controls, under the names of their classes, and the attributes of any element.

use silverpoint_scene::ElementRef;
use silverpoint_scene::backend::{self, Attributes, Standing, attribute_key, attribute_name};

use super::element::Spelling;
use super::markup::{Markup, Spelled};
use super::writer::{Result, Writer};

fn is_plain_name(name: &str) -> bool {
    name.starts_with(|first: char| first.is_ascii_uppercase()) && name.chars().all(|one| one.is_ascii_alphanumeric())
}

/// The class of a control, if a loader will take an element of that name for one.
pub(super) fn class_of(element: ElementRef<'_>) -> Option<&str> {
    let class = element.attribute("class").filter(|_| backend::standing(element).any(Standing::CONTROL))?;
    (is_plain_name(class) && crate::xaml::can_name_a_class(class)).then_some(class)
}

impl Writer {
    /// Writes the typed ones as properties, and the application's texts as a list.
    pub(super) fn attributes(&mut self, spelling: &mut Spelling<'_>, attributes: &Attributes) -> Result<()> {
        let mut entries = Vec::new();
        for (key, attribute) in attributes.iter() {
            let name = attribute_name(key);
            let is_secret = key == "Password" && spelling.markup.name == "PasswordBox";
            if is_secret
                || (key == "class" && spelling.is_control)
                || spelling.bound.iter().any(|bound| attribute_key(bound) == key)
            {
                continue;
            }
            let is_free = is_plain_name(name) && crate::xaml::can_name_a_field(name, spelling.kind);
            let is_field = attribute.is_typed() && ((spelling.is_control && is_free) || name == "DataContext");
            if is_field || (spelling.is_control && matches!(key, "tooltip" | "label" | "tag")) {
                let value = self.variant(attribute.value())?;
                spelling.markup.set(name.to_owned(), value);
            } else {
                let entry = Markup::new("sp:Attribute").with("Key", Spelled::string(key));
                entries.push(entry.with("Value", Spelled::string(attribute.text())));
            }
        }
        if !entries.is_empty() {
            spelling.set(backend::Property::Attributes, Spelled::Elements(entries));
        }
        Ok(())
    }
}
