//! A piece of XAML before it is text.

use std::borrow::Cow;

use percent_encoding::{NON_ALPHANUMERIC, utf8_percent_encode};

use crate::vocabulary::Literal;
use crate::xml::escape;

/// Deeper lines are indented no further, so that a file's size follows its elements and not their depth.
const MOST_INDENTS: usize = 32;

/// An XML element.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct Markup {
    pub(super) name: Cow<'static, str>,
    /// The values are XAML, not yet escaped for XML.
    attributes: Vec<(Cow<'static, str>, String)>,
    pub(super) children: Vec<Markup>,
    text: String,
    /// Whether blanks between its children would count as text.
    pub(super) is_tight: bool,
}

/// A property's value: an attribute's text, or the content of a property element.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) enum Spelled {
    Text(String),
    Elements(Vec<Markup>),
}

impl From<String> for Spelled {
    fn from(text: String) -> Self {
        Self::Text(text)
    }
}

impl From<Markup> for Spelled {
    fn from(markup: Markup) -> Self {
        Self::Elements(vec![markup])
    }
}

impl Spelled {
    pub(super) fn null() -> Self {
        Self::Text("{x:Null}".to_owned())
    }

    pub(super) fn reference(key: &str) -> Self {
        Self::Text(format!("{{StaticResource {key}}}"))
    }

    pub(super) fn is_reference(&self) -> bool {
        matches!(self, Self::Text(text) if text.starts_with("{StaticResource "))
    }

    /// Text that stays text, whatever is in it.
    pub(super) fn string(text: &str) -> Self {
        let is_xml = |character| matches!(character, '\t' | '\n' | '\r' | ' '..='\u{FFFD}' | '\u{10000}'..);
        Self::Text(if !text.chars().all(is_xml) {
            format!("{{sp:Text {}}}", utf8_percent_encode(text, NON_ALPHANUMERIC))
        } else if text.starts_with('{') {
            format!("{{}}{text}")
        } else {
            text.to_owned()
        })
    }
}

impl Markup {
    pub(super) fn new(name: impl Into<Cow<'static, str>>) -> Self {
        Self { name: name.into(), attributes: Vec::new(), children: Vec::new(), text: String::new(), is_tight: false }
    }

    pub(super) fn set(&mut self, property: impl Into<Cow<'static, str>>, value: impl Into<Spelled>) {
        let property = property.into();
        match value.into() {
            Spelled::Text(text) => self.attributes.push((property, text)),
            Spelled::Elements(children) => {
                let name = match property.strip_prefix("sp:") {
                    Some(own) => format!("sp:{}.{own}", self.name.trim_start_matches("sp:")),
                    None if property.contains('.') => property.to_string(),
                    None => format!("{}.{property}", self.name),
                };
                self.children.push(Self { children, is_tight: property.ends_with("Inlines"), ..Self::new(name) });
            }
        }
    }

    pub(super) fn with(mut self, property: &'static str, value: impl Into<Spelled>) -> Self {
        self.set(property, value);
        self
    }

    pub(super) fn literal(self, property: &'static str, value: impl Literal) -> Self {
        self.with(property, value.spell())
    }

    /// Sets the property unless it has the value that it would have anyway.
    pub(super) fn unless<T: Literal + PartialEq>(self, property: &'static str, value: T, default: T) -> Self {
        if value == default { self } else { self.literal(property, value) }
    }

    /// Sets two numbers, such as `CenterX` and `CenterY`.
    pub(super) fn pair(self, [x, y]: [&'static str; 2], value: glam::DVec2, default: f64) -> Self {
        self.unless(x, value.x, default).unless(y, value.y, default)
    }

    pub(super) fn optional(mut self, property: &'static str, value: Option<impl Into<Spelled>>) -> Self {
        if let Some(value) = value {
            self.set(property, value);
        }
        self
    }

    pub(super) fn named(self, name: Option<&str>) -> Self {
        self.optional("x:Name", name.map(Spelled::string))
    }

    pub(super) fn keyed(mut self, key: &str) -> Self {
        self.attributes.insert(0, ("x:Key".into(), key.to_owned()));
        self
    }

    /// Puts these attributes before the others.
    pub(super) fn prepend(&mut self, attributes: impl IntoIterator<Item = (&'static str, &'static str)>) {
        self.attributes.splice(..0, attributes.into_iter().map(|(name, value)| (name.into(), value.to_owned())));
    }

    pub(super) fn remove(&mut self, attribute: &str) {
        self.attributes.retain(|(name, _)| name != attribute);
    }

    /// Gives an attribute another name.
    pub(super) fn rename(&mut self, from: &str, to: &'static str) {
        self.attributes.iter_mut().filter(|(name, _)| name == from).for_each(|(name, _)| *name = to.into());
    }

    /// Each property that has been set, with its value.
    pub(super) fn into_members(self) -> Vec<(String, Spelled)> {
        let plain = self.attributes.into_iter().map(|(name, text)| (name.into_owned(), Spelled::Text(text)));
        let held = self.children.into_iter().map(|property| {
            let (owner, name) = property.name.split_once('.').unwrap_or_default();
            (
                format!("{}{name}", if owner.starts_with("sp:") { "sp:" } else { "" }),
                Spelled::Elements(property.children),
            )
        });
        plain.chain(held).collect()
    }

    /// Elements that have been printed already.
    pub(super) fn verbatim(lines: String) -> Self {
        Self { text: lines, ..Self::new("") }
    }

    pub(super) fn holding(mut self, children: impl IntoIterator<Item = Self>) -> Self {
        self.children.extend(children);
        self
    }

    pub(super) fn holding_text(self, text: String) -> Self {
        Self { text, ..self }
    }

    /// Appends it on lines of its own or, for no `depth`, without any blanks.
    pub(super) fn print(&self, out: &mut String, depth: Option<usize>) {
        if self.name.is_empty() {
            self.text.lines().filter(|line| !line.is_empty()).for_each(|line| {
                new_line(out, depth);
                out.push_str(line);
            });
        } else if self.children.is_empty() && self.text.is_empty() {
            self.print_start(out, depth, "/>");
        } else {
            self.print_open(out, depth);
            self.print_close(out, depth.filter(|_| !self.is_tight && self.text.is_empty()));
        }
    }

    /// Appends all but the end tag.
    pub(super) fn print_open(&self, out: &mut String, depth: Option<usize>) {
        self.print_start(out, depth, ">");
        escape(out, &self.text);
        let inner = depth.filter(|_| !self.is_tight).map(|depth| depth + 1);
        self.children.iter().for_each(|child| child.print(out, inner));
    }

    pub(super) fn print_close(&self, out: &mut String, depth: Option<usize>) {
        new_line(out, depth);
        out.extend(["</", &self.name, ">"]);
    }

    fn print_start(&self, out: &mut String, depth: Option<usize>, end: &str) {
        new_line(out, depth);
        out.extend(["<", &self.name]);
        for (name, value) in &self.attributes {
            out.extend([" ", name, "=\""]);
            escape(out, value);
            out.push('"');
        }
        out.push_str(end);
    }
}

fn new_line(out: &mut String, depth: Option<usize>) {
    if let Some(depth) = depth.filter(|_| !out.is_empty() || depth > Some(0)) {
        out.push('\n');
        out.extend(std::iter::repeat_n("  ", depth.min(MOST_INDENTS)));
    }
}
