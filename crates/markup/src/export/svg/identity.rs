//! Names as ids, and an element's attributes as SVG's.

use std::collections::{BTreeMap, HashMap, HashSet};

use silverpoint_scene::HitParts;

use super::Attributes;
use crate::export::art::{Group, Identity, Item};
use crate::xml::escape;

/// The ids of a file, each of which is used once.
#[derive(Default)]
pub(super) struct Ids {
    /// Every name, and every id that has been made up.
    taken: HashSet<String>,
    /// The names that have been written.
    written: HashSet<String>,
    /// The last number that each stem has had.
    counts: HashMap<String, usize>,
}

impl Ids {
    pub(super) fn new(art: &Group) -> Self {
        let (mut ids, mut waiting) = (Self::default(), vec![art]);
        while let Some(group) = waiting.pop() {
            if let Some(name) = group.identity.as_ref().and_then(|identity| identity.name.clone()) {
                ids.taken.insert(name);
            }
            waiting.extend(
                group.items.iter().filter_map(|item| if let Item::Group(inner) = item { Some(&**inner) } else { None }),
            );
        }
        ids
    }

    /// `stem` with a number.
    pub(super) fn fresh(&mut self, stem: &str) -> String {
        let count = self.counts.entry(stem.to_owned()).or_insert(1);
        loop {
            *count += 1;
            let id = format!("{stem}-{count}");
            if self.taken.insert(id.clone()) {
                return id;
            }
        }
    }

    /// Adds what `identity` says to `attributes`, and returns its `<title>`.
    pub(super) fn describe(&mut self, identity: &Identity, attributes: &mut Attributes) -> String {
        if let Some(name) = &identity.name {
            // Each name scope may have the same names.
            let id = if self.written.insert(name.clone()) { name.clone() } else { self.fresh(name) };
            attributes.text("id", &id);
        }
        let (mut title, mut kept) = (None, BTreeMap::new());
        for (key, value) in &identity.attributes {
            let name = match key.as_str() {
                "title" | "tooltip" => {
                    title = Some(value);
                    continue;
                }
                "class" => key.clone(),
                "label" | "aria-label" => "aria-label".to_owned(),
                // Whatever it is called, `href` and `onclick` too, it means nothing to a viewer.
                _ => {
                    let safe = |letter: char| {
                        if letter.is_ascii_alphanumeric() || matches!(letter, '_' | '.') { letter } else { '-' }
                    };
                    "data-".chars().chain(key.strip_prefix("data-").unwrap_or(key).chars().map(safe)).collect()
                }
            };
            kept.insert(name, value);
        }
        kept.into_iter().for_each(|(name, value)| _ = attributes.text(&name, value));
        if identity.is_hidden {
            attributes.text("display", "none");
        }
        match identity.hits {
            None => _ = attributes.text("pointer-events", "none"),
            Some(HitParts::Fill) => _ = attributes.text("pointer-events", "visibleFill"),
            Some(HitParts::Stroke) => _ = attributes.text("pointer-events", "visibleStroke"),
            Some(HitParts::Both) => _ = attributes.text("pointer-events", "visible"),
            Some(_) => {}
        }
        let Some(title) = title else { return String::new() };
        let mut markup = "<title>".to_owned();
        escape(&mut markup, title);
        markup + "</title>"
    }
}
