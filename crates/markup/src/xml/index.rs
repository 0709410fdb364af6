//! The pass that checks a document and notes where its elements lie.

use quick_xml::events::attributes::AttrError;
use quick_xml::events::{BytesStart, Event};

use super::entities::{Blanks, Entities};
use super::namespace::{self, Scope, other_format_version};
use super::{FORMAT, Space, Span, Xml, split_name};
use crate::error::{LoadErrorKind, Result, quoted};
use crate::limits::Budget;
use crate::source::Source;

/// Property elements, brushes and segments are XML elements too: this many are allowed for each that the limits count.
const TAGS_PER_ELEMENT: usize = 8;
const UNMARKED: &str = ": if the file is UTF-16, save it with a byte order mark, or as UTF-8";

impl Xml {
    pub(crate) fn parse(source: Source, budget: &Budget) -> Result<Self> {
        let mut indexer = Indexer {
            source: &source,
            budget,
            spans: Vec::new(),
            scopes: vec![Scope::default()],
            entities: Entities::default(),
            markup_entities: Vec::new(),
            open: Vec::new(),
            elements: 0,
        };
        indexer.run()?;
        let Indexer { spans, scopes, entities, markup_entities, .. } = indexer;
        Ok(Self { source, spans, scopes, entities, markup_entities })
    }
}

struct Indexer<'a> {
    source: &'a Source,
    budget: &'a Budget,
    spans: Vec<Span>,
    scopes: Vec<Scope>,
    entities: Entities,
    markup_entities: Vec<(std::ops::Range<usize>, String)>,
    /// Each unclosed element, and whether it is in a property's value.
    open: Vec<(u32, bool)>,
    /// Those outside any value, so that a document of far too many is refused before any is built.
    elements: usize,
}

impl Indexer<'_> {
    fn run(&mut self) -> Result<()> {
        // The parser leaves a byte order mark out of its offsets, and some tools pad a file with zeros.
        let marks = self.source.text.len() - self.source.text.trim_start_matches('\u{FEFF}').len();
        let mut reader = quick_xml::Reader::from_str(self.source.text[marks..].trim_end_matches(['\0', '\u{1A}']));
        loop {
            let start = marks + reader.buffer_position() as usize;
            let event = reader.read_event();
            let event =
                event.map_err(|error| self.source.at(marks + reader.error_position() as usize).malformed(error))?;
            let (end, place) = (marks + reader.buffer_position() as usize, self.source.at(start));
            match event {
                Event::Start(tag) => self.enter(&tag, start, end)?,
                Event::Empty(tag) => {
                    self.enter(&tag, start, end)?;
                    self.leave(end, end);
                }
                Event::End(_) => self.leave(start, end),
                Event::Text(text) if text.trim_ascii().is_empty() => {}
                Event::Text(_) | Event::CData(_) | Event::GeneralRef(_) if self.open.is_empty() => {
                    let stray = self.source.text[start..end].trim_ascii();
                    let advice = if stray.contains('\0') { UNMARKED } else { ": expected XAML or SVG" };
                    let cause = format!("{} is outside the root element{advice}", quoted(stray));
                    return Err(self.source.place_of(stray).malformed(cause));
                }
                Event::GeneralRef(name) => {
                    self.entities.check(&name, self.budget, place)?;
                    if let Some(markup) = self.entities.markup(&name) {
                        self.markup_entities.push((start..end, markup.to_owned()));
                    }
                }
                Event::DocType(doctype) if self.spans.is_empty() => {
                    self.entities = Entities::declared_in(&doctype, self.budget, place)?;
                }
                Event::Eof => return self.finish(),
                _ => {}
            }
        }
    }

    fn finish(&self) -> Result<()> {
        let end = self.source.at(self.source.text.len());
        match self.open.last() {
            Some(&(index, _)) => {
                let tag = &self.source.text[self.spans[index as usize].start as usize + 1..];
                let name = tag.split(['>', ' ', '\t', '\r', '\n']).next().unwrap_or_default();
                Err(end.malformed(format!("the file ends before {} is closed", quoted(name))))
            }
            None if self.spans.is_empty() => Err(end.malformed("the file is empty: expected XAML or SVG")),
            None => Ok(()),
        }
    }

    fn enter(&mut self, tag: &BytesStart<'_>, start: usize, end: usize) -> Result<()> {
        let (place, name) = (self.source.at(start), tag.name().0);
        if !is_name(name) {
            let advice = if name.contains('\0') { UNMARKED } else { "" };
            return Err(place.malformed(format!("{} is not the name of an element{advice}", quoted(name))));
        }
        if self.open.is_empty() && !self.spans.is_empty() {
            return Err(place.malformed(format!("<{name}> is a second root element: put both in one Canvas")));
        }
        let (parent, is_in_value) = self.open.last().copied().unwrap_or((0, false));
        let is_in_value = is_in_value || name.contains('.');
        self.elements += usize::from(!is_in_value);
        let elements = self.budget.elements.check(self.elements.max(self.spans.len() / TAGS_PER_ELEMENT));
        elements
            .and(self.budget.nesting.check(self.open.len() / TAGS_PER_ELEMENT))
            .map_err(|limit| place.past(limit))?;

        let scope = self.declarations(tag, start, self.spans.get(parent as usize).map_or(0, |span| span.scope))?;
        self.open.push((self.spans.len() as u32, is_in_value));
        let (start, content_start) = (start as u32, end as u32);
        self.spans.push(Span { start, content_start, content_end: 0, end: 0, parent, after_subtree: 0, scope });
        Ok(())
    }

    fn leave(&mut self, start: usize, end: usize) {
        let after_subtree = self.spans.len() as u32;
        if let Some((index, _)) = self.open.pop() {
            let span = &mut self.spans[index as usize];
            (span.content_end, span.end, span.after_subtree) = (start as u32, end as u32, after_subtree);
        }
    }

    /// Checks the attributes, and returns the element's scope of prefixes.
    fn declarations(&mut self, tag: &BytesStart<'_>, start: usize, outer: u32) -> Result<u32> {
        let (mut declared, mut ignorable) = (None::<Scope>, Vec::new());
        let mut keeps_blanks = self.scopes[outer as usize].keeps_blanks;
        for attribute in tag.attributes() {
            let attribute = attribute.map_err(|error| {
                let (offset, cause) = describe(error, tag);
                self.source.at(start + 1 + offset).malformed(cause)
            })?;
            let (written, place) = (attribute.key.0, self.source.place_of(attribute.key.0));
            if !is_name(written) {
                return Err(place.malformed(format!("{} is not the name of an attribute", quoted(written))));
            }
            if attribute.value.contains('&') {
                for rest in attribute.value.split('&').skip(1) {
                    self.entities.check(rest.split_once(';').unwrap_or_default().0, self.budget, place)?;
                }
            }
            let prefix = match split_name(written) {
                ("", "xmlns") => "",
                ("xmlns", prefix) => prefix,
                ("xml", "space") => {
                    keeps_blanks = attribute.value == "preserve";
                    continue;
                }
                (_, "Ignorable") => {
                    ignorable.extend(attribute.value.split_whitespace().map(str::to_owned));
                    continue;
                }
                _ => continue,
            };
            let uri = self.entities.expand(&attribute.value, Blanks::ToSpaces).into_owned();
            if let Some(version) = other_format_version(&uri) {
                let cause = format!(
                    "the file is in format version {}, which is newer than {FORMAT}: update silverpoint",
                    quoted(version)
                );
                return Err(place.error(LoadErrorKind::NewerFormat, cause));
            }
            let (scope, space) = (declared.get_or_insert_default(), Space::of(&uri));
            if prefix.is_empty() {
                scope.default = Some((uri, space));
            } else {
                scope.prefixes.insert(prefix.to_owned(), (uri, space));
            }
        }
        if declared.is_none() && ignorable.is_empty() && keeps_blanks == self.scopes[outer as usize].keeps_blanks {
            return Ok(outer);
        }
        let index = self.scopes.len();
        self.scopes.push(Scope { outer, keeps_blanks, ..declared.unwrap_or_default() });
        for prefix in ignorable {
            if let (uri, Space::Other) = namespace::resolve(&self.scopes, index as u32, &prefix) {
                let meaning = (uri.to_owned(), Space::Ignorable);
                self.scopes[index].prefixes.insert(prefix, meaning);
            }
        }
        Ok(index as u32)
    }
}

fn is_name(name: &str) -> bool {
    let is_letter = |byte: u8| byte.is_ascii_alphabetic() || byte == b'_' || !byte.is_ascii();
    name.bytes().next().is_some_and(is_letter)
        && name.bytes().all(|byte| is_letter(byte) || matches!(byte, b'0'..=b'9' | b'.' | b':' | b'-'))
}

/// The offset of a fault in `tag`, and its cause.
fn describe(error: AttrError, tag: &str) -> (usize, String) {
    match error {
        AttrError::Duplicated(at, _) => {
            let name = tag.get(at..).and_then(|rest| rest.split('=').next()).unwrap_or_default();
            (at, format!("the attribute {} is given twice", quoted(name.trim())))
        }
        AttrError::ExpectedName(at)
        | AttrError::ExpectedEq(at)
        | AttrError::ExpectedValue(at)
        | AttrError::UnquotedValue(at)
        | AttrError::ExpectedQuote(at, _) => (at, "expected an attribute, written as Name=\"value\"".to_owned()),
    }
}
