//! Character references, and the entities that a document type declares.

use std::borrow::Cow;
use std::collections::HashMap;

use quick_xml::escape::resolve_xml_entity;
use quick_xml::events::BytesRef;

use crate::error::{LoadErrorKind, Result, quoted};
use crate::limits::Budget;
use crate::source::Place;

/// How deep entities may be defined through each other; real files use one level.
const MAX_LEVELS: usize = 16;

/// What becomes of tabs and line ends.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Blanks {
    Kept,
    /// As in an attribute's value.
    ToSpaces,
}

/// The full text of each internal entity. External ones are never read.
#[derive(Default)]
pub(super) struct Entities(HashMap<String, String>);

impl Entities {
    pub(super) fn declared_in(doctype: &str, budget: &Budget, place: Place<'_>) -> Result<Self> {
        let mut declarations = Vec::new();
        let mut rest = doctype;
        while let Some((_, after)) = rest.split_once("<!") {
            rest = after.strip_prefix("--").map_or(after, |comment| comment.split_once("-->").unwrap_or_default().1);
            if let Some((name, value, after)) = after.strip_prefix("ENTITY").and_then(internal_entity) {
                declarations.push((name, value));
                rest = after;
            }
        }
        let written = declarations.iter().rev().copied().collect();
        let mut entities = Self::default();
        for (name, _) in declarations {
            entities.define(name, &written, 0, budget, place)?;
        }
        Ok(entities)
    }

    fn define(
        &mut self,
        name: &str,
        written: &HashMap<&str, &str>,
        level: usize,
        budget: &Budget,
        place: Place<'_>,
    ) -> Result<()> {
        let Some(value) = written.get(name).filter(|_| !self.0.contains_key(name)) else { return Ok(()) };
        if level > MAX_LEVELS {
            let cause = format!(
                "the entity {} contains itself, or is past the entity expansion limit of {MAX_LEVELS} levels",
                quoted(name)
            );
            return Err(place.error(LoadErrorKind::Limit, cause));
        }
        for inner in value.split('&').skip(1).filter_map(|rest| Some(rest.split_once(';')?.0)) {
            self.define(inner, written, level + 1, budget, place)?;
            self.charge(inner, budget, place)?;
        }
        self.0.insert(name.to_owned(), self.expand(value, Blanks::Kept).into_owned());
        Ok(())
    }

    pub(super) fn replacement(&self, name: &str) -> Option<Cow<'_, str>> {
        match BytesRef::new(name).resolve_char_ref().ok()? {
            Some(character) => Some(character.to_string().into()),
            None => resolve_xml_entity(name).or_else(|| self.0.get(name).map(String::as_str)).map(Cow::from),
        }
    }

    /// The text of an entity that holds elements.
    pub(super) fn markup(&self, name: &str) -> Option<&str> {
        self.0.get(name).map(String::as_str).filter(|text| text.contains("/>") || text.contains("</"))
    }

    fn charge(&self, name: &str, budget: &Budget, place: Place<'_>) -> Result<()> {
        budget.entity_bytes.spend(self.0.get(name).map_or(0, String::len)).map_err(|limit| place.past(limit))
    }

    /// Whether `&name;` stands for something, within the limit.
    pub(super) fn check(&self, name: &str, budget: &Budget, place: Place<'_>) -> Result<()> {
        if self.replacement(name).is_none() {
            let reference = quoted(&format!("&{name};"));
            return Err(place.malformed(format!("{reference} is no character or entity: write a lone & as &amp;")));
        }
        self.charge(name, budget, place)
    }

    pub(super) fn expand<'a>(&self, raw: &'a str, blanks: Blanks) -> Cow<'a, str> {
        let to_spaces = blanks == Blanks::ToSpaces;
        let is_special = |byte| matches!(byte, b'&' | b'\r') || (to_spaces && matches!(byte, b'\n' | b'\t'));
        let (mut text, mut rest) = (String::new(), raw);
        while let Some(start) = rest.bytes().position(is_special) {
            text.push_str(&rest[..start]);
            let special = &rest[start..];
            rest = special.strip_prefix("\r\n").unwrap_or(&special[1..]);
            if !special.starts_with('&') {
                text.push(if to_spaces { ' ' } else { '\n' });
                continue;
            }
            let (name, after) = rest.split_once(';').unwrap_or((rest, ""));
            text.push_str(&self.replacement(name).unwrap_or_default());
            rest = after;
        }
        if rest.len() == raw.len() { raw.into() } else { (text + rest).into() }
    }
}

/// The name and value in ` name "value"`, and what follows.
fn internal_entity(declaration: &str) -> Option<(&str, &str, &str)> {
    let (name, rest) = declaration.trim_start().split_once(char::is_whitespace)?;
    let (quote, rest) = rest.trim_start().split_at_checked(1).filter(|(quote, _)| matches!(*quote, "\"" | "'"))?;
    let (value, rest) = rest.split_once(quote)?;
    Some((name, value, rest))
}
