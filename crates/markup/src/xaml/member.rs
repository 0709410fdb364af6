//! One property of an element, however it is written, and the values that it can have.

use std::borrow::Cow;
use std::fmt::Display;

use percent_encoding::percent_decode_str;

use silverpoint_scene::ThemeColor;

use super::Tag;
use super::passed_over::is_unsupported_value;
use super::reader::Reader;
use crate::LoadError;
use crate::error::{Result, quoted};
use crate::source::Place;
use crate::vocabulary::Literal;
use crate::xml::{Node, Space, split_name};

/// Owners of `{x:Static}` values that mean what their bare names do.
const STATIC_OWNERS: [&str; 7] =
    ["Brushes", "Colors", "Cursors", "DashStyles", "FontStyles", "FontWeights", "Visibility"];

/// A property's value as text.
#[derive(Clone, Copy)]
pub(super) struct Written<'a> {
    pub(super) property: &'a str,
    pub(super) text: &'a str,
    pub(super) place: Place<'a>,
}

impl Written<'_> {
    pub(super) fn refuse(self, advice: impl Display) -> LoadError {
        self.place.invalid(format!("{} is {}: {advice}", self.property, quoted(self.text)))
    }

    /// `None` for a blank text, which XAML takes as no value.
    pub(super) fn parse_with<T>(self, parse: impl FnOnce(&str) -> Result<T, String>) -> Result<Option<T>> {
        let text = Some(self.text.trim()).filter(|text| !text.is_empty());
        match text.map(parse).transpose() {
            Err(_) if is_unsupported_value(self.property, self.text) => {
                self.warn_unsupported();
                Ok(None)
            }
            parsed => parsed.map_err(|advice| self.refuse(advice)),
        }
    }

    fn warn_unsupported(self) {
        self.place.warn(format!("{} is {}, which is not supported, and is left out", self.property, quoted(self.text)));
    }
}

/// What a property can hold. `None` stands for a value that is left out, with a warning if anything is lost.
pub(super) trait Value: Sized + 'static {
    /// For a type whose copies share their data: it is then read only once from a resource or a style.
    const SHARE: Option<fn(&Self) -> Self> = None;

    fn from_text(_: &Reader<'_>, written: Written<'_>) -> Result<Option<Self>> {
        written.parse_with(|_| Err("write it as an element".to_owned()))
    }

    fn from_tag(tag: &mut Tag<'_>) -> Result<Option<Self>> {
        tag.unsupported()
    }
}

impl<T: Literal + 'static> Value for T {
    fn from_text(_: &Reader<'_>, written: Written<'_>) -> Result<Option<Self>> {
        written.parse_with(T::parse)
    }

    fn from_tag(tag: &mut Tag<'_>) -> Result<Option<Self>> {
        if !T::FIELDS.iter().any(|(name, _)| tag.peek(name).is_some()) {
            return linear_color(tag)?
                .and_then(|text| T::parse(&text).ok())
                .map_or_else(|| tag.unsupported(), |it| Ok(Some(it)));
        }
        let numbers: Vec<f64> =
            T::FIELDS.iter().map(|&(name, default)| tag.or(name, default)).collect::<Result<_>>()?;
        T::from_fields(&numbers).map(Some).map_err(|advice| tag.error(format!("<{}>: {advice}", tag.name())))
    }
}

/// The text of a `<Color>` that is written in linear light, unless it lies outside what a colour can be.
fn linear_color(tag: &mut Tag<'_>) -> Result<Option<String>> {
    const CHANNELS: [(&str, f64); 4] = [("ScA", 1.0), ("ScR", 0.0), ("ScG", 0.0), ("ScB", 0.0)];
    if CHANNELS.iter().all(|(name, _)| tag.peek(name).is_none()) {
        return Ok(None);
    }
    let shares: Vec<f64> = CHANNELS.iter().map(|&(name, default)| tag.or(name, default)).collect::<Result<_>>()?;
    let is_color = shares.iter().all(|share| (0.0..=1.0).contains(share));
    Ok(is_color.then(|| format!("sc#{},{},{},{}", shares[0], shares[1], shares[2], shares[3])))
}

impl Value for String {
    fn from_text(_: &Reader<'_>, written: Written<'_>) -> Result<Option<Self>> {
        Ok(Some(written.text.to_owned()))
    }
}

#[derive(Clone)]
pub(super) enum Source<'a> {
    /// An attribute's value, which may be a markup extension.
    Attribute(Cow<'a, str>),
    /// What is in the member's `node`, a property element.
    Content,
}

/// An attribute, a property element or a style's setter.
#[derive(Clone)]
pub(super) struct Member<'a> {
    pub(super) reader: &'a Reader<'a>,
    /// Without the owner, unless it is an attached property.
    pub(super) name: Cow<'a, str>,
    pub(super) written: Cow<'a, str>,
    pub(super) space: Space,
    pub(super) source: Source<'a>,
    /// Where its prefixes and resources are looked up.
    pub(super) node: Node<'a>,
    pub(super) place: Place<'a>,
    pub(super) is_from_style: bool,
    /// The part of a template that a setter is for.
    pub(super) part: Option<String>,
}

impl<'a> Member<'a> {
    /// One of XAML's own that is written at `node`, with no name yet.
    pub(super) fn at(reader: &'a Reader<'a>, node: Node<'a>, source: Source<'a>) -> Self {
        let (name, written, space, place) = (Cow::default(), Cow::default(), Space::Xaml, node.place());
        Self { reader, name, written, space, source, node, place, is_from_style: false, part: None }
    }
}

/// A member's value, past any markup extension.
pub(super) enum Resolved<'a> {
    Nothing,
    Text(Cow<'a, str>),
    Inline(Node<'a>),
    Resource(Node<'a>),
}

impl<'a> Member<'a> {
    pub(super) fn read<T: Value>(&self) -> Result<Option<T>> {
        match self.resolve()? {
            Resolved::Nothing => Ok(None),
            Resolved::Text(text) => T::from_text(self.reader, self.with_text(&text)),
            Resolved::Inline(node) if !self.is_from_style => self.reader.value(node, &self.written),
            Resolved::Inline(node) | Resolved::Resource(node) => self.reader.shared_value(node, &self.written),
        }
    }

    pub(super) fn with_text<'t>(&'t self, text: &'t str) -> Written<'t> {
        Written { property: &self.written, text, place: self.place }
    }

    /// An error that quotes the value if it is text.
    pub(super) fn refuse(&self, advice: impl Display) -> LoadError {
        match &self.source {
            Source::Attribute(text) => self.with_text(text).refuse(advice),
            Source::Content => self.place.invalid(format!("{}: {advice}", self.written)),
        }
    }

    pub(super) fn warn_unsupported(&self, owner: &str) {
        self.place.warn(format!("{} is not supported on {owner}, and is left out", quoted(&self.written)));
    }

    /// Whether it is `{x:Null}`, as opposed to a value that cannot be had.
    pub(super) fn is_null(&self) -> bool {
        match &self.source {
            Source::Attribute(text) => extension(text).is_some_and(|(name, _)| split_name(name).1 == "Null"),
            Source::Content => self.node.children().any(|child| child.name() == "Null"),
        }
    }

    /// Whether it is the element's property of that name. What a style binds or says of a part is only for the style.
    pub(super) fn is(&self, name: &str) -> bool {
        let is_for_style = || self.part.is_some() || (self.is_from_style && self.is_binding());
        self.name == name && self.space != Space::Other && !is_for_style()
    }

    /// Whether it is an attribute that says just this.
    pub(super) fn is_word(&self, word: &str) -> bool {
        matches!(&self.source, Source::Attribute(text) if text.trim().eq_ignore_ascii_case(word))
    }

    pub(super) fn resolve(&self) -> Result<Resolved<'a>> {
        if let Source::Attribute(text) = &self.source {
            return self.resolve_attribute(text);
        }
        let mut children = self.node.children().filter(|child| child.space() != Space::Ignorable);
        let Some(first) = children.next() else { return Ok(Resolved::Text(self.node.text().into())) };
        if let Some(second) = children.next() {
            return Err(second.place().invalid(format!("{} takes one value, and this is a second", self.written)));
        }
        self.reader.resolve_element(first)
    }

    fn resolve_attribute(&self, text: &Cow<'a, str>) -> Result<Resolved<'a>> {
        if text.starts_with("{}") {
            return Ok(Resolved::Text(unescaped(text).into()));
        }
        if !text.starts_with('{') {
            return Ok(Resolved::Text(text.clone()));
        }
        let (name, argument) =
            extension(text).ok_or_else(|| self.refuse("close the {, or put {} before it if it is text"))?;
        let (prefix, name) = split_name(name);
        let known_static = split_name(argument).1.split_once('.').filter(|(owner, _)| STATIC_OWNERS.contains(owner));
        match (name, known_static) {
            ("Null", _) => Ok(Resolved::Nothing),
            ("Static", Some((_, word))) => Ok(Resolved::Text(word.to_owned().into())),
            ("Text", _) if self.node.resolve(prefix).1 == Space::Own => Ok(Resolved::Text(unescaped(text).into())),
            _ if is_reference(name) => {
                let key = argument.strip_prefix("ResourceKey").and_then(|rest| rest.trim_start().strip_prefix('='));
                let key = key.unwrap_or(argument).trim().trim_matches('\'');
                if let Some(name) = ThemeColor::from_key(key)
                    .filter(|_| self.reader.find_resource(self.node, key).is_ok_and(|own| own.is_none()))
                {
                    return Ok(Resolved::Text(name.key().into()));
                }
                Ok(self.reader.resource(self.node, key, self.place)?.map_or(Resolved::Nothing, Resolved::Resource))
            }
            _ => {
                self.with_text(text).warn_unsupported();
                Ok(Resolved::Nothing)
            }
        }
    }

    /// The elements in a property that holds several.
    pub(super) fn items(&self) -> Result<Vec<Node<'a>>> {
        if matches!(self.source, Source::Content) && self.node.children().next().is_some() {
            return self.reader.items(self.node.children());
        }
        match self.resolve()? {
            Resolved::Text(text) if !text.trim().is_empty() => Err(self.refuse("write it as elements")),
            Resolved::Inline(node) | Resolved::Resource(node) => self.reader.items([node]),
            _ => Ok(Vec::new()),
        }
    }

    /// Reads each of [`items`](Self::items).
    pub(super) fn values<T: Value>(&self) -> Result<Vec<T>> {
        self.reader.values(self.items()?, self.node, &self.written)
    }

    /// The text of a property that is written either as text or as elements; `None` for the latter.
    pub(super) fn plain_text(&self) -> Result<Option<Cow<'a, str>>> {
        if matches!(self.source, Source::Content) && self.node.children().next().is_some() {
            return Ok(None);
        }
        Ok(match self.resolve()? {
            Resolved::Text(text) => Some(text),
            Resolved::Resource(node) if node.children().next().is_none() => {
                self.reader.charge(node)?;
                Some(node.text()).filter(|text| !text.is_empty()).map(Cow::from)
            }
            _ => None,
        })
    }
}

impl<'a> Reader<'a> {
    /// What an element stands for: itself, unless it is a markup extension in element form.
    pub(super) fn resolve_element(&'a self, node: Node<'a>) -> Result<Resolved<'a>> {
        Ok(match node.name() {
            "Null" => Resolved::Nothing,
            name if is_reference(name) => self.follow(node)?.map_or(Resolved::Nothing, Resolved::Resource),
            _ => Resolved::Inline(node),
        })
    }

    /// Reads the items of a property of `owner`, of which those that lie outside it are resources.
    pub(super) fn values<T: Value>(&'a self, items: Vec<Node<'a>>, owner: Node<'a>, property: &str) -> Result<Vec<T>> {
        let mut values = Vec::new();
        for node in items {
            let read = if owner.contains(node) { Self::value } else { Self::shared_value };
            if let Some(value) = read(self, node, property)? {
                values.push(value);
            }
        }
        Ok(values)
    }

    /// `nodes` with references followed, and wrappers such as `<PathFigureCollection>` opened.
    pub(super) fn items(&'a self, nodes: impl IntoIterator<Item = Node<'a>>) -> Result<Vec<Node<'a>>> {
        let mut items = Vec::new();
        for node in nodes {
            let (Resolved::Inline(item) | Resolved::Resource(item)) = self.resolve_element(node)? else { continue };
            // A collection of numbers or points may be one text.
            if is_wrapper(item) && (item.children().next().is_some() || item.text().is_empty()) {
                self.charge(item)?;
                items.extend(self.within(item, || self.items(item.children()))?);
            } else if item.space() != Space::Ignorable || item.name() == "AlternateContent" {
                items.push(item);
            }
            self.budget.elements.check(items.len()).map_err(|limit| node.place().past(limit))?;
        }
        Ok(items)
    }
}

/// Whether it only lists what is in it: a collection, or the property element that holds a collection's content.
pub(super) fn is_wrapper(node: Node<'_>) -> bool {
    let owner = node.name().split('.').next().unwrap_or_default();
    owner.ends_with("Collection") || matches!(owner, "Array" | "ArrayExtension")
}

pub(super) fn is_reference(name: &str) -> bool {
    matches!(name, "StaticResource" | "DynamicResource" | "ThemeResource" | "StaticResourceExtension")
}

/// The name and the argument in `{Name argument}`.
pub(super) fn extension(text: &str) -> Option<(&str, &str)> {
    let inside = text.trim_end().strip_prefix('{')?.strip_suffix('}')?.trim();
    let (name, argument) = inside.split_once(char::is_whitespace).unwrap_or((inside, ""));
    Some((name, argument.trim_start()))
}

/// The text in an attribute, past XAML's `{}` and the saved format's `{sp:Text …}`.
pub(super) fn unescaped(text: &str) -> String {
    match (text.strip_prefix("{}"), extension(text)) {
        (None, Some((name, coded))) if name.ends_with(":Text") => {
            percent_decode_str(coded).decode_utf8_lossy().into_owned()
        }
        (plain, _) => plain.unwrap_or(text).to_owned(),
    }
}
