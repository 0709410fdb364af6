//! Resource dictionaries and styles.
//!
//! A resource is its element in the file, and is read when it is used.

use std::borrow::Cow;
use std::cell::OnceCell;
use std::collections::HashMap;

use rustc_hash::{FxHashMap, FxHashSet};

use super::member::{extension, is_reference, is_wrapper};
use super::reader::Reader;
use crate::error::{Result, quoted};
use crate::source::Place;
use crate::xml::{Node, NodeId, Space, Xml, split_name};

/// The resources of one element, with those merged into it.
type Dictionary<'a> = HashMap<Cow<'a, str>, Node<'a>>;

/// Where the dictionaries of a load are.
#[derive(Default)]
pub(super) struct Resources<'a> {
    /// For each element that has resources, the element that lists them.
    owners: FxHashMap<NodeId, (Node<'a>, OnceCell<Dictionary<'a>>)>,
    /// For each `<ResourceDictionary Source>`, the root of that file.
    sources: FxHashMap<NodeId, Node<'a>>,
    /// Where to look after an element's ancestors: the document's root, and then the caller's dictionaries.
    outermost: Vec<Node<'a>>,
    pub(super) has_implicit_styles: bool,
}

impl<'a> Resources<'a> {
    /// `files` are the document, the caller's `supplied` dictionaries, and those that `sources` index.
    pub(super) fn new(files: &'a [Xml], supplied: usize, sources: &[(NodeId, usize)]) -> Self {
        let mut resources = Self {
            sources: sources.iter().map(|&(node, file)| (node, files[file].root())).collect(),
            outermost: files[..1].iter().chain(files[1..=supplied].iter().rev()).map(Xml::root).collect(),
            ..Self::default()
        };
        for node in files.iter().flat_map(Xml::nodes) {
            let owner = match node.name() {
                "ResourceDictionary" => node,
                name if name.ends_with(".Resources") => node.parent().unwrap_or(node),
                name => {
                    resources.has_implicit_styles |=
                        name == "Style" && key_of(node).is_some_and(|key| key.starts_with('{'));
                    continue;
                }
            };
            resources.owners.insert(owner.id(), (node, OnceCell::new()));
        }
        resources
    }

    /// The resources that `list` holds itself, and the dictionaries that it takes in, both in document order.
    pub(super) fn split(&self, list: Node<'a>) -> (Vec<Node<'a>>, Vec<Node<'a>>) {
        let (mut entries, mut merged) = (Vec::new(), Vec::new());
        if let Some(&source) = self.sources.get(&list.id()) {
            merged.push(source);
        }
        for child in listed(list) {
            match child.name() {
                "ResourceDictionary" if key_of(child).is_none() => merged.push(child),
                "ResourceDictionary.MergedDictionaries" => merged.extend(listed(child)),
                "ResourceDictionary.ThemeDictionaries" => merged.extend(
                    listed(child).filter(|&theme| key_of(theme).is_some_and(|key| key == "Default" || key == "Light")),
                ),
                _ => entries.push(child),
            }
        }
        (entries, merged)
    }

    /// The element that lists the resources of `owner`.
    pub(super) fn list_of(&self, owner: Node<'a>) -> Option<Node<'a>> {
        self.owners.get(&owner.id()).map(|&(list, _)| list)
    }
}

/// Whether it is a property element that holds a dictionary's own resources, or a collection that is no resource itself.
pub(super) fn lists_entries(node: Node<'_>) -> bool {
    match node.name().split_once('.') {
        Some(("ResourceDictionary", property)) => matches!(property, "Entries" | "Items" | "Children" | "Content"),
        _ => is_wrapper(node) && key_of(node).is_none(),
    }
}

/// The children of `list`, with those of each that only [lists entries](lists_entries) in its place.
fn listed(list: Node<'_>) -> impl Iterator<Item = Node<'_>> {
    let mut open = vec![list.children()];
    std::iter::from_fn(move || {
        loop {
            match open.last_mut()?.next() {
                None => drop(open.pop()),
                Some(child) if child.space() == Space::Ignorable => {}
                Some(child) if lists_entries(child) => open.push(child.children()),
                child => return child,
            }
        }
    })
}

/// The name of a type, however it is written.
pub(super) fn type_name(written: &str) -> &str {
    let name = extension(written).map_or(written, |(_, argument)| argument.rsplit('=').next().unwrap_or(argument));
    split_name(name.trim()).1
}

/// One spelling for the ways of writing a type as a key.
pub(super) fn type_key(written: &str) -> String {
    format!("{{x:Type {}}}", type_name(written))
}

fn canonical_key(key: Cow<'_, str>) -> Cow<'_, str> {
    let is_type = extension(&key).is_some_and(|(name, _)| split_name(name).1 == "Type");
    if is_type { type_key(&key).into() } else { key }
}

pub(super) fn key_of(resource: Node<'_>) -> Option<Cow<'_, str>> {
    let key = resource.attribute(Space::Language, "Key").or_else(|| resource.attribute(Space::Language, "Name"));
    key.map(canonical_key).or_else(|| Some(type_key(&resource.attribute(Space::Xaml, "TargetType")?).into()))
}

impl<'a> Reader<'a> {
    /// Every resource in `list` and the dictionaries merged into it, each after those that it overrides.
    pub(super) fn entries(&self, list: Node<'a>) -> Result<Vec<Node<'a>>> {
        let (mut all, mut waiting, mut seen) = (Vec::new(), vec![list], FxHashSet::default());
        while let Some(list) = waiting.pop() {
            if seen.insert(list.id()) {
                let (entries, merged) = self.resources.split(list);
                entries.iter().chain(&merged).try_for_each(|&entry| self.charge(entry))?;
                all.extend(entries.into_iter().rev());
                waiting.extend(merged);
            }
        }
        all.reverse();
        Ok(all)
    }

    /// The resource that `key` means at `user`, which is never one that `user` is a part of.
    pub(super) fn find_resource(&self, user: Node<'a>, key: &str) -> Result<Option<Node<'a>>> {
        for owner in user.ancestry().chain(self.resources.outermost.iter().copied()) {
            let Some((list, indexed)) = self.resources.owners.get(&owner.id()) else { continue };
            if indexed.get().is_none() {
                // A name serves as a key only where nothing has that key.
                let mut entries = self.entries(*list)?;
                entries.sort_by_cached_key(|entry| {
                    entry.attribute(Space::Language, "Name").is_none()
                        || entry.attribute(Space::Language, "Key").is_some()
                });
                let keyed = entries.into_iter().filter_map(|entry| Some((key_of(entry)?, entry)));
                indexed.get_or_init(|| keyed.collect());
            }
            if let Some(&found) = indexed.get().and_then(|all| all.get(key)).filter(|found| !found.contains(user)) {
                return Ok(Some(found));
            }
        }
        Ok(None)
    }

    /// As [`find_resource`](Self::find_resource), past aliases, and with a warning at `place` if there is none.
    pub(super) fn resource(&self, user: Node<'a>, key: &str, place: Place<'_>) -> Result<Option<Node<'a>>> {
        match self.find_resource(user, &canonical_key(key.into()))? {
            Some(alias) if is_reference(alias.name()) => self.within(alias, || self.follow(alias)),
            None => {
                place.warn(format!("there is no resource with the key {}, so it is left out", quoted(key)));
                Ok(None)
            }
            found => Ok(found),
        }
    }

    /// The resource that a `<StaticResource>` element refers to.
    pub(super) fn follow(&self, reference: Node<'a>) -> Result<Option<Node<'a>>> {
        self.charge(reference)?;
        self.resource(
            reference,
            &reference.attribute(Space::Xaml, "ResourceKey").unwrap_or_default(),
            reference.place(),
        )
    }
}
