//! An element's values by name: the application's texts, and the typed state of controls.

use std::sync::{Arc, OnceLock};

use crate::value::Variant;

/// The properties that have had an attribute of another name since before they were typed.
const KEYS: &[(&str, &str)] = &[
    ("Value", "value"),
    ("Minimum", "minimum"),
    ("Maximum", "maximum"),
    ("StepFrequency", "step"),
    ("SmallChange", "small-change"),
    ("LargeChange", "large-change"),
    ("Text", "text"),
    ("IsChecked", "checked"),
    ("IsSelected", "is-selected"),
    ("IsExpanded", "expanded"),
    ("IsReadOnly", "read-only"),
    ("IsAccent", "accent"),
    ("IsMuted", "muted"),
    ("AcceptsReturn", "multiline"),
    ("MaxLength", "max-length"),
    ("GroupName", "group"),
    ("SelectedIndex", "selected"),
    ("PlaceholderText", "placeholder"),
    ("ToolTip", "tooltip"),
    ("AutomationProperties.Name", "label"),
    ("Tag", "tag"),
];

/// The attribute that holds the property of that name.
pub fn attribute_key(property: &str) -> &str {
    KEYS.iter().find(|(name, _)| *name == property).map_or(property, |(_, key)| key)
}

/// The property that an attribute holds.
pub fn attribute_name(key: &str) -> &str {
    KEYS.iter().find(|(_, known)| *known == key).map_or(key, |(name, _)| name)
}

/// One value, which reads as a text too.
#[derive(Clone, Debug)]
pub struct Attribute {
    value: Variant,
    /// Whether it was set as a property, and not as a text of the application's.
    is_typed: bool,
    /// Made when it is first asked for.
    text: OnceLock<Box<str>>,
}

impl Attribute {
    /// A text of the application's.
    pub fn plain(text: &str) -> Self {
        Self { value: text.into(), is_typed: false, text: OnceLock::new() }
    }

    /// The value of a property.
    pub fn typed(value: Variant) -> Self {
        Self { value, is_typed: true, text: OnceLock::new() }
    }

    /// Whether it is the value of a property.
    pub fn is_typed(&self) -> bool {
        self.is_typed
    }

    /// What it holds.
    pub fn value(&self) -> &Variant {
        &self.value
    }

    /// What it holds, as a text.
    pub fn text(&self) -> &str {
        match &self.value {
            Variant::Text(text) => text,
            other => self.text.get_or_init(|| other.to_string().into()),
        }
    }
}

impl PartialEq for Attribute {
    fn eq(&self, other: &Self) -> bool {
        self.is_typed == other.is_typed && self.value == other.value
    }
}

/// Attributes, sorted by key.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Attributes(Vec<(Arc<str>, Attribute)>);

impl Attributes {
    fn locate(&self, key: &str) -> Result<usize, usize> {
        self.0.binary_search_by(|(other, _)| (**other).cmp(key))
    }

    /// The one under `key`.
    pub fn get(&self, key: &str) -> Option<&Attribute> {
        Some(&self.0[self.locate(key).ok()?].1)
    }

    /// Sets one, or takes it out.
    pub fn set(&mut self, key: &str, attribute: Option<Attribute>) {
        match (self.locate(key), attribute) {
            (Ok(index), Some(attribute)) => self.0[index].1 = attribute,
            (Ok(index), None) => drop(self.0.remove(index)),
            (Err(index), Some(attribute)) => {
                self.0.reserve_exact(1);
                self.0.insert(index, (key.into(), attribute));
            }
            (Err(_), None) => {}
        }
    }

    /// Each with its key.
    pub fn iter(&self) -> impl Iterator<Item = (&str, &Attribute)> {
        self.0.iter().map(|(key, attribute)| (&**key, attribute))
    }

    /// As the value of an element's property, which is unset while there are none.
    pub fn shared(self) -> Option<Arc<Self>> {
        (!self.0.is_empty()).then(|| Arc::new(self))
    }
}

/// Of two with one key, the later stays.
impl<K: Into<Arc<str>>> FromIterator<(K, Attribute)> for Attributes {
    fn from_iter<I: IntoIterator<Item = (K, Attribute)>>(all: I) -> Self {
        let sorted: std::collections::BTreeMap<_, _> =
            all.into_iter().map(|(key, value)| (key.into(), value)).collect();
        Self(sorted.into_iter().collect())
    }
}
