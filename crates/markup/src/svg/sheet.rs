//! Style sheets: their rules, and which of them apply to an element.
//!
//! simplecss matches the selectors. Its own reader of declarations stops at brackets within brackets, as in
//! `light-dark(rgb(0, 0, 0), white)`.

use std::collections::HashMap;
use std::rc::Rc;

use simplecss::{AttributeOperator, PseudoClass, Selector, SelectorToken, SelectorTokenizer};

use super::tag::is_svg;
use crate::xml::{Node, Space, Xml};

#[derive(Clone, Copy)]
pub(super) struct Declaration<'a> {
    pub(super) name: &'a str,
    pub(super) value: &'a str,
    pub(super) is_important: bool,
}

pub(super) struct Rule<'a> {
    selector: Selector<'a>,
    /// The bytes of its block.
    pub(super) length: usize,
    pub(super) declarations: Rc<[Declaration<'a>]>,
    /// Where its `<style>` element lies.
    pub(super) offset: usize,
}

/// What an element must have for a rule to be worth trying.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Key<'a> {
    Any,
    Name(&'a str),
    Class(&'a str),
    Id(&'a str),
}

/// All of a document's rules.
#[derive(Default)]
pub(super) struct Sheet<'a> {
    /// The weakest first.
    rules: Vec<Rule<'a>>,
    by_key: HashMap<Key<'a>, Vec<usize>>,
}

/// The text of each `<style>` element without its comments, and where it lies.
pub(super) fn texts(xml: &Xml) -> Vec<(String, usize)> {
    let is_css = |node: &Node<'_>| {
        node.attribute(Space::Xaml, "type").is_none_or(|kind| kind.is_empty() || kind.eq_ignore_ascii_case("text/css"))
    };
    let styles = xml.nodes().filter(|&node| node.name() == "style" && is_svg(node)).filter(is_css);
    styles.map(|node| (without_comments(&node.text()), node.place().offset)).collect()
}

pub(super) fn without_comments(text: &str) -> String {
    let (mut kept, mut rest) = (String::new(), text);
    while let Some((before, comment)) = rest.split_once("/*") {
        kept.push_str(before);
        rest = comment.split_once("*/").unwrap_or_default().1;
    }
    kept + rest
}

/// The text before the first of `ends` that is outside all brackets and quotes, and the text from there on.
pub(super) fn split_outside<'t>(text: &'t str, ends: &[u8]) -> (&'t str, &'t str) {
    let (mut depth, mut quote) = (0usize, None);
    let end = text.bytes().position(|byte| {
        match (quote, byte) {
            (Some(open), _) => quote = Some(open).filter(|&open| open != byte),
            _ if depth == 0 && ends.contains(&byte) => return true,
            (_, b'"' | b'\'') => quote = Some(byte),
            (_, b'(' | b'{' | b'[') => depth += 1,
            (_, b')' | b'}' | b']') => depth = depth.saturating_sub(1),
            _ => {}
        }
        false
    });
    text.split_at(end.unwrap_or(text.len()))
}

/// The pieces between each `separator` that is outside all brackets and quotes.
pub(super) fn pieces(mut text: &str, separator: u8) -> impl Iterator<Item = &str> {
    std::iter::from_fn(move || {
        let (piece, rest) = (!text.is_empty()).then(|| split_outside(text, &[separator]))?;
        text = rest.get(1..).unwrap_or_default();
        Some(piece.trim_ascii())
    })
}

pub(super) fn declarations(block: &str) -> impl Iterator<Item = Declaration<'_>> {
    pieces(block, b';').filter_map(|declaration| {
        let (name, value) = declaration.split_once(':')?;
        let unmarked = value.strip_suffix("important").and_then(|rest| rest.trim_ascii_end().strip_suffix('!'));
        let value = unmarked.unwrap_or(value).trim_ascii();
        Some(Declaration { name: name.trim_ascii_end(), value, is_important: unmarked.is_some() })
    })
}

impl<'a> Sheet<'a> {
    pub(super) fn new(texts: &'a [(String, usize)], xml: &Xml) -> Self {
        let mut keyed = Vec::new();
        for &(ref text, offset) in texts {
            let mut rest = text.trim_start_matches("<!--");
            while !rest.is_empty() {
                let (head, tail) = split_outside(rest, b"{;");
                let (block, after) = tail.strip_prefix('{').map_or(("", tail), |inside| split_outside(inside, b"}"));
                let head = head.trim_ascii();
                rest = after.get(1..).unwrap_or_default();
                if let Some(word) =
                    ["@import", "@font-face", "@media", "@keyframes"].iter().find(|word| head.starts_with(**word))
                {
                    xml.source.at(offset).warn(format!("{word} in the style sheet is not supported, and is left out"));
                }
                let declarations: Rc<[_]> = declarations(block).collect();
                for written in pieces(head, b',').filter(|_| !head.starts_with('@')) {
                    let written = if written == ":root" { "svg" } else { written };
                    if let Some(selector) = Selector::parse(written) {
                        keyed.push((
                            key_of(written),
                            Rule { selector, length: block.len(), declarations: declarations.clone(), offset },
                        ));
                    }
                }
            }
        }
        keyed.sort_by_cached_key(|(_, rule)| rule.selector.specificity());
        let mut sheet = Self::default();
        for (key, rule) in keyed {
            sheet.by_key.entry(key).or_default().push(sheet.rules.len());
            sheet.rules.push(rule);
        }
        sheet
    }

    /// The rules that choose `node`, the weakest first.
    pub(super) fn rules_for(&self, node: Node<'_>, id: &str, classes: &str) -> Vec<&Rule<'a>> {
        if self.rules.is_empty() {
            return Vec::new();
        }
        let keys = [Key::Any, Key::Name(node.name()), Key::Id(id)].into_iter();
        let (by_key, mut tried): (&HashMap<Key<'_>, _>, Vec<usize>) = (&self.by_key, Vec::new());
        for rules in keys.chain(classes.split_ascii_whitespace().map(Key::Class)).filter_map(|key| by_key.get(&key)) {
            tried.extend(rules);
        }
        tried.sort_unstable();
        tried.dedup();
        tried.into_iter().map(|index| &self.rules[index]).filter(|rule| rule.selector.matches(&Subject(node))).collect()
    }
}

fn key_of(selector: &str) -> Key<'_> {
    SelectorTokenizer::from(selector).map_while(Result::ok).fold(Key::Any, |key, token| match token {
        SelectorToken::TypeSelector(name) => Key::Name(name),
        SelectorToken::ClassSelector(class) => Key::Class(class),
        SelectorToken::IdSelector(id) => Key::Id(id),
        SelectorToken::AttributeSelector(..) | SelectorToken::PseudoClass(_) | SelectorToken::LangPseudoClass(_) => key,
        _ => Key::Any,
    })
}

struct Subject<'a>(Node<'a>);

impl simplecss::Element for Subject<'_> {
    fn parent_element(&self) -> Option<Self> {
        self.0.parent().map(Self)
    }

    fn prev_sibling_element(&self) -> Option<Self> {
        let (before, parent) = (self.0.xml.node(self.0.index.checked_sub(1)?), self.0.parent()?);
        before.ancestry().take_while(|node| node.index > parent.index).last().map(Self)
    }

    fn has_local_name(&self, name: &str) -> bool {
        self.0.name() == name
    }

    fn attribute_matches(&self, name: &str, operator: AttributeOperator<'_>) -> bool {
        self.0.attribute(Space::Xaml, name).is_some_and(|value| operator.matches(&value))
    }

    fn pseudo_class_matches(&self, class: PseudoClass<'_>) -> bool {
        class == PseudoClass::FirstChild && self.prev_sibling_element().is_none()
    }
}
