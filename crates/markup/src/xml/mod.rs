//! XML as an index into its own text.
//!
//! One streaming pass checks the syntax and notes where each element lies. Attributes and text are decoded when they
//! are asked for, so a document takes its own size and 28 bytes an element, and a resource can be read at each use.
//!
//! roxmltree, which usvg brings, cannot take its place:
//!
//! - It has no bound on what entities expand to, so `Limits::entity_bytes` could not hold. A file of 1 MB that uses one
//!   long entity many times takes it 1 GB.
//! - Its tree takes over 500 MB for a million rectangles with six attributes each. This index takes 28 MB.
//! - It refuses files that people have and that open: a pasted fragment whose `x:` is not declared, a `<` in a value,
//!   `--` in a comment, a control character.

mod entities;
mod index;
mod namespace;

use std::borrow::Cow;

use quick_xml::events::Event;
use quick_xml::events::attributes::Attributes;

use crate::source::{Place, Source};
use entities::{Blanks, Entities};
use namespace::Scope;
pub(crate) use namespace::{COMPATIBILITY, FORMAT, FORMAT_STEM, LANGUAGE, PRESENTATION, Space};

/// Byte offsets in the text, and indices in document order.
struct Span {
    start: u32,
    content_start: u32,
    content_end: u32,
    end: u32,
    parent: u32,
    after_subtree: u32,
    scope: u32,
}

/// A well-formed document.
pub(crate) struct Xml {
    pub(crate) source: Source,
    spans: Vec<Span>,
    scopes: Vec<Scope>,
    entities: Entities,
    /// Where an entity that holds elements is used, and its text.
    #[cfg_attr(not(feature = "svg"), expect(dead_code))]
    markup_entities: Vec<(std::ops::Range<usize>, String)>,
}

impl Xml {
    pub(crate) fn root(&self) -> Node<'_> {
        self.node(0)
    }

    pub(crate) fn node(&self, index: u32) -> Node<'_> {
        Node { xml: self, index }
    }

    /// The document with each entity that holds elements written out, as SVG files may need.
    #[cfg(feature = "svg")]
    pub(crate) fn with_entities_as_markup(self, budget: &crate::limits::Budget) -> crate::error::Result<Self> {
        let Self { mut source, markup_entities, .. } = match self {
            xml if xml.markup_entities.is_empty() => return Ok(xml),
            xml => xml,
        };
        let (mut text, mut at) = (String::new(), 0);
        for (range, markup) in markup_entities {
            text.extend([&source.text[std::mem::replace(&mut at, range.end)..range.start], &markup]);
        }
        source.text = text + &source.text[at..];
        Self::parse(source, budget)
    }

    /// Every element, in document order.
    pub(crate) fn nodes(&self) -> impl DoubleEndedIterator<Item = Node<'_>> + ExactSizeIterator {
        (0..self.spans.len() as u32).map(|index| self.node(index))
    }
}

/// An element.
#[derive(Clone, Copy)]
pub(crate) struct Node<'a> {
    pub(crate) xml: &'a Xml,
    pub(crate) index: u32,
}

/// Tells an element from those of all the documents in one load.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct NodeId(usize);

pub(crate) struct Attribute<'a> {
    /// With its prefix; a slice of the document.
    pub(crate) written: &'a str,
    pub(crate) name: &'a str,
    pub(crate) space: Space,
    pub(crate) value: Cow<'a, str>,
}

pub(crate) enum Content<'a> {
    Text(Cow<'a, str>),
    Element(Node<'a>),
}

impl<'a> Node<'a> {
    fn span(self) -> &'a Span {
        &self.xml.spans[self.index as usize]
    }

    fn slice(self, start: u32, end: u32) -> &'a str {
        &self.xml.source.text[start as usize..end as usize]
    }

    pub(crate) fn id(self) -> NodeId {
        NodeId(std::ptr::from_ref(self.span()).addr())
    }

    pub(crate) fn place(self) -> Place<'a> {
        self.xml.source.at(self.span().start as usize)
    }

    /// What lies between `<` and `>` or `/>`.
    pub(crate) fn start_tag(self) -> &'a str {
        let tag = self.slice(self.span().start + 1, self.span().content_start - 1);
        tag.strip_suffix('/').unwrap_or(tag)
    }

    /// The name with its prefix.
    pub(crate) fn written(self) -> &'a str {
        let tag = self.start_tag();
        &tag[..tag.bytes().position(|byte| byte.is_ascii_whitespace()).unwrap_or(tag.len())]
    }

    pub(crate) fn name(self) -> &'a str {
        split_name(self.written()).1
    }

    pub(crate) fn space(self) -> Space {
        self.namespace().1
    }

    pub(crate) fn namespace(self) -> (&'a str, Space) {
        self.resolve(split_name(self.written()).0)
    }

    /// The namespace that `prefix` stands for here.
    pub(crate) fn resolve(self, prefix: &str) -> (&'a str, Space) {
        namespace::resolve(&self.xml.scopes, self.span().scope, prefix)
    }

    /// Whether `xml:space="preserve"` holds here.
    pub(crate) fn keeps_blanks(self) -> bool {
        self.xml.scopes[self.span().scope as usize].keeps_blanks
    }

    pub(crate) fn parent(self) -> Option<Self> {
        (self.index > 0).then(|| self.xml.node(self.span().parent))
    }

    /// Whether `other` is this element or lies in it.
    pub(crate) fn contains(self, other: Self) -> bool {
        std::ptr::eq(self.xml, other.xml) && (self.index..self.span().after_subtree).contains(&other.index)
    }

    /// The element, its parent, and so on.
    pub(crate) fn ancestry(self) -> impl Iterator<Item = Self> {
        std::iter::successors(Some(self), |node| node.parent())
    }

    /// The element and all that is in it, in document order.
    #[cfg(feature = "svg")]
    pub(crate) fn subtree(self) -> impl Iterator<Item = Self> {
        (self.index..self.span().after_subtree).map(|index| self.xml.node(index))
    }

    pub(crate) fn children(self) -> impl Iterator<Item = Self> {
        let within = move |index| (index < self.span().after_subtree).then(|| self.xml.node(index));
        std::iter::successors(within(self.index + 1), move |child| within(child.span().after_subtree))
    }

    /// The attributes, without namespace declarations. One that has no prefix counts as XAML's.
    pub(crate) fn attributes(self) -> impl Iterator<Item = Attribute<'a>> {
        let mut attributes = Attributes::new(self.start_tag(), self.written().len());
        attributes.with_checks(false);
        attributes.flatten().filter_map(move |attribute| {
            let (written, Cow::Borrowed(raw)) = (attribute.key.0, attribute.value) else { return None };
            let (space, name) = match split_name(written) {
                ("xmlns", _) | ("", "xmlns") => return None,
                ("", name) => (Space::Xaml, name),
                (prefix, name) => (self.resolve(prefix).1, name),
            };
            Some(Attribute { written, name, space, value: self.xml.entities.expand(raw, Blanks::ToSpaces) })
        })
    }

    pub(crate) fn attribute(self, space: Space, name: &str) -> Option<Cow<'a, str>> {
        let mut attributes = self.start_tag().contains(name).then(|| self.attributes())?;
        attributes.find(|attribute| attribute.space == space && attribute.name == name).map(|attribute| attribute.value)
    }

    /// The child elements and the text around them.
    pub(crate) fn content(self) -> impl Iterator<Item = Content<'a>> {
        let mut at = self.span().content_start;
        self.children().map(Some).chain([None]).flat_map(move |child| {
            let (start, end) =
                child.map_or((self.span().content_end, 0), |child| (child.span().start, child.span().end));
            let raw = self.slice(std::mem::replace(&mut at, end), start);
            let text = (!raw.is_empty()).then(|| Content::Text(self.decode(raw)));
            text.into_iter().chain(child.map(Content::Element))
        })
    }

    /// The text that is directly in the element, without the blanks at its ends.
    pub(crate) fn text(self) -> String {
        let mut all = String::new();
        for piece in self.content() {
            match piece {
                Content::Text(text) if !(all.is_empty() && text.trim_ascii().is_empty()) => all.push_str(&text),
                _ => {}
            }
        }
        all.trim_ascii().to_owned()
    }

    /// The bytes of the element itself, which reading it costs: its start tag, and its text if it has no children.
    pub(crate) fn own_length(self) -> usize {
        let span = self.span();
        let is_leaf = span.after_subtree == self.index + 1;
        (if is_leaf { span.content_end } else { span.content_start } - span.start) as usize
    }

    fn decode(self, raw: &'a str) -> Cow<'a, str> {
        let entities = &self.xml.entities;
        if !raw.contains('<') {
            return entities.expand(raw, Blanks::Kept);
        }
        let (mut reader, mut text) = (quick_xml::Reader::from_str(raw), String::new());
        loop {
            match reader.read_event() {
                Ok(Event::Text(piece)) => text.push_str(&piece.xml10_content()),
                Ok(Event::CData(piece)) => text.push_str(&piece.xml10_content()),
                Ok(Event::GeneralRef(name)) => text.push_str(&entities.replacement(&name).unwrap_or_default()),
                Ok(Event::Eof) | Err(_) => return text.into(),
                Ok(_) => {}
            }
        }
    }
}

/// The prefix, which may be empty, and the rest.
pub(crate) fn split_name(written: &str) -> (&str, &str) {
    written
        .bytes()
        .position(|byte| byte == b':')
        .map_or(("", written), |colon| (&written[..colon], &written[colon + 1..]))
}

/// Appends `text` so that it stays text, in an attribute's value or between tags. What XML forbids becomes U+FFFD.
pub(crate) fn escape(out: &mut String, mut text: &str) {
    // U+FFFE and U+FFFF start with the last of these.
    while let Some(at) = text.bytes().position(|byte| matches!(byte, ..b' ' | b'<' | b'>' | b'&' | b'"' | 0xEF)) {
        out.push_str(&text[..at]);
        let mut rest = text[at..].chars();
        match rest.next().unwrap_or_default() {
            '<' => out.push_str("&lt;"),
            '>' => out.push_str("&gt;"),
            '&' => out.push_str("&amp;"),
            '"' => out.push_str("&quot;"),
            '\t' => out.push_str("&#9;"),
            '\n' => out.push_str("&#10;"),
            '\r' => out.push_str("&#13;"),
            ..' ' | '\u{FFFE}' | '\u{FFFF}' => out.push(char::REPLACEMENT_CHARACTER),
            other => out.push(other),
        }
        text = rest.as_str();
    }
    out.push_str(text);
}
