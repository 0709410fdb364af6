//! Names: their scopes, the parts that have them, and the animations that aim at them.

use std::cell::RefCell;
use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use rustc_hash::FxHashMap;
use silverpoint_scene::backend::{Property, Setting};
use silverpoint_scene::{Animation, Element, Part, Target};

use super::member::{Member, Source, is_wrapper};
use super::resources::lists_entries;
use crate::error::{Result, quoted};
use crate::source::Place;
use crate::vocabulary::part_named;
use crate::xml::{Node, NodeId, Space, Xml};

/// The names that one scope has so far, and the animations to check once it has them all.
#[derive(Default)]
pub(super) struct Scope<'a> {
    names: HashSet<Box<str>>,
    aimed: Vec<(Animation, Place<'a>)>,
}

/// What the text of the document says about names. A storyboard needs it, as it comes before its targets.
#[derive(Default)]
struct Index {
    /// For each element, the one that starts its scope.
    scopes: Vec<u32>,
    named: HashMap<(u32, String), u32>,
}

pub(super) struct Names<'a> {
    document: &'a Xml,
    /// Of each file, by its root.
    indices: RefCell<FxHashMap<NodeId, Index>>,
    /// Each element's place among the items of its parent.
    ranks: RefCell<FxHashMap<NodeId, usize>>,
    scope: RefCell<Scope<'a>>,
    /// The named parts, and the animations of their own, of elements that are being read.
    parts: RefCell<FxHashMap<NodeId, Vec<(String, Part)>>>,
    aimed_at_owner: RefCell<FxHashMap<NodeId, Vec<(Animation, Place<'a>)>>>,
}

impl<'a> Names<'a> {
    pub(super) fn new(document: &'a Xml) -> Self {
        let (indices, ranks, scope, parts, aimed_at_owner) = Default::default();
        Self { document, indices, ranks, scope, parts, aimed_at_owner }
    }

    /// Starts a scope, and returns the one around it.
    pub(super) fn enter(&self) -> Scope<'a> {
        self.scope.take()
    }

    /// Ends the scope that `top` started, and tells whether it has any names.
    pub(super) fn leave(&self, outer: Scope<'a>, top: &Element) -> bool {
        let Scope { names, aimed } = self.scope.replace(outer);
        let holders = if aimed.is_empty() { HashMap::new() } else { holders(top) };
        for (animation, place) in aimed {
            let Target::Named(name) = &animation.target else { continue };
            match holders.get(name) {
                Some(holder) => check(&animation, holder, place),
                None => place
                    .warn(format!("the animation cannot play: no element or part of one is named {}", quoted(name))),
            }
        }
        !names.is_empty()
    }

    pub(super) fn claim(&self, name: &str, place: Place<'_>) -> Result<()> {
        let is_free = self.scope.borrow_mut().names.insert(name.into());
        is_free.then_some(()).ok_or_else(|| place.invalid(format!("the name {} is already used", quoted(name))))
    }

    /// Claims a resource's key as its name, if nothing in the scope of `node` is or will be named so.
    pub(super) fn claim_key(&self, key: &str, node: Node<'a>) -> bool {
        self.find(node, key).is_none() && self.scope.borrow_mut().names.insert(key.into())
    }

    /// Takes in the name of a value, such as a transform or a brush.
    pub(super) fn name_value(&self, node: Node<'_>, member: &Member<'_>) -> Result<()> {
        let Some(name) = member.read::<String>()?.filter(|name| !name.is_empty()) else { return Ok(()) };
        let is_resource = || {
            let list = node.ancestry().skip(1).find(|&list| !lists_entries(list));
            list.is_some_and(|list| list.name().ends_with(".Resources") || list.name() == "ResourceDictionary")
        };
        match self.part_at(node) {
            Some((owner, part)) => {
                self.claim(&name, member.place)?;
                self.parts.borrow_mut().entry(owner.id()).or_default().push((name, part));
            }
            None if is_resource() => {}
            None => member.place.warn(format!(
                "the name {} is not kept: this {} cannot be found or animated",
                quoted(&name),
                node.name()
            )),
        }
        Ok(())
    }

    /// The named parts that have been read in the element `node`.
    pub(super) fn parts_of(&self, node: Node<'_>) -> Option<Arc<[(String, Part)]>> {
        let mut parts = self.parts.borrow_mut().remove(&node.id())?;
        parts.sort_by(|a, b| a.0.cmp(&b.0));
        Some(parts.into())
    }

    /// The part that has `name` in the scope of `user`; `None` if an element has it, or nothing.
    pub(super) fn part_named(&self, user: Node<'a>, name: &str) -> Option<Part> {
        Some(self.part_at(self.find(user, name)?)?.1)
    }

    /// The element that `node` is a part of, and which part.
    fn part_at<'n>(&self, node: Node<'n>) -> Option<(Node<'n>, Part)> {
        let only_lists = |node: Node<'_>| {
            is_wrapper(node) || node.name().ends_with(".Children") || node.name().ends_with(".GradientStops")
        };
        let parent = node.ancestry().skip(1).find(|&ancestor| !only_lists(ancestor))?;
        let Some((owner, property)) = parent.name().split_once('.') else {
            let is_list = matches!(parent.name(), "TransformGroup" | "LinearGradientBrush" | "RadialGradientBrush");
            let (owner, outer) = is_list.then(|| self.part_at(parent))??;
            return match outer {
                Part::Transform(indices) => Some((owner, Part::Transform([indices, vec![self.rank(node)]].concat()))),
                Part::Brush(slot) => Some((owner, Part::Stop(slot, self.rank(node)))),
                _ => None,
            };
        };
        let is_value = owner.ends_with("Brush") || owner.contains("Geometry") && owner != "GeometryDrawing";
        let is_inline =
            matches!(owner, "Run" | "Span" | "Bold" | "Italic" | "Underline" | "Hyperlink" | "Pen" | "Setter");
        Some((parent.parent()?, part_named(property).filter(|_| !is_value && !is_inline)?))
    }

    fn rank(&self, node: Node<'_>) -> usize {
        let mut ranks = self.ranks.borrow_mut();
        if let Some(parent) = node.parent().filter(|_| !ranks.contains_key(&node.id())) {
            let siblings = parent.children().filter(|sibling| !sibling.name().contains('.'));
            ranks.extend(siblings.map(Node::id).zip(0..));
        }
        ranks.get(&node.id()).copied().unwrap_or_default()
    }

    fn find(&self, user: Node<'a>, name: &str) -> Option<Node<'a>> {
        // A template has its names in its own file, and all else in a dictionary means the document's.
        let is_in_template = || user.ancestry().any(|above| super::variant::is_template(above.name()));
        let is_at_home = self.document.root().contains(user) || is_in_template();
        let (file, mut indices) = (if is_at_home { user.xml } else { self.document }, self.indices.borrow_mut());
        let index = indices.entry(file.root().id()).or_insert_with(|| Index::new(file));
        let scope = if is_at_home { index.scopes[user.index as usize] } else { 0 };
        index.named.get(&(scope, name.to_owned())).map(|&found| file.node(found))
    }

    /// Notes an animation that the element `owner` keeps, to check it once its target has been built.
    pub(super) fn aim(&self, owner: Node<'_>, animation: &Animation, place: Place<'a>) {
        match animation.target {
            Target::Named(_) => self.scope.borrow_mut().aimed.push((animation.clone(), place)),
            _ => self.aimed_at_owner.borrow_mut().entry(owner.id()).or_default().push((animation.clone(), place)),
        }
    }

    pub(super) fn check_own_targets(&self, node: Node<'_>, element: &Element) {
        let Some(aimed) = self.aimed_at_owner.borrow_mut().remove(&node.id()) else { return };
        aimed.into_iter().for_each(|(animation, place)| check(&animation, element, place));
    }
}

impl Index {
    fn new(document: &Xml) -> Self {
        let mut index = Self::default();
        for node in document.nodes() {
            let is_scope =
                node.attribute(Space::Own, "NameScope").is_some_and(|flag| flag.eq_ignore_ascii_case("True"))
                    || (node.name() == "Drawing" && node.space() == Space::Own)
                    || super::variant::is_template(node.name());
            let scope =
                node.parent().filter(|_| !is_scope).map_or(node.index, |parent| index.scopes[parent.index as usize]);
            index.scopes.push(scope);
            if let Some(name) = written_name(node) {
                index.named.entry((scope, super::member::unescaped(&name))).or_insert(node.index);
            }
        }
        index
    }
}

fn written_name(node: Node<'_>) -> Option<std::borrow::Cow<'_, str>> {
    node.attribute(Space::Language, "Name").or_else(|| node.attribute(Space::Xaml, "Name"))
}

impl Member<'_> {
    /// Whether it is a property element whose value has a name.
    pub(super) fn holds_name(&self) -> bool {
        matches!(self.source, Source::Content) && self.node.children().any(|value| written_name(value).is_some())
    }
}

/// For each name in the scope of `top`, the element that has it or has the part.
fn holders(top: &Element) -> HashMap<String, &Element> {
    let (mut holders, mut waiting) = (HashMap::new(), vec![top]);
    while let Some(element) = waiting.pop() {
        if let Setting::Name(Some(name)) = element.setting(Property::Name) {
            holders.insert(name.to_string(), element);
        }
        if let Setting::PartNames(Some(parts)) = element.setting(Property::PartNames) {
            holders.extend(parts.iter().map(|(name, _)| (name.clone(), element)));
        }
        waiting.extend(
            element.child_list().iter().filter(|child| child.setting(Property::NameScope) == Setting::NameScope(false)),
        );
    }
    holders
}

fn check(animation: &Animation, target: &Element, place: Place<'_>) {
    let mut values = [animation.from, animation.to, animation.by]
        .into_iter()
        .flatten()
        .chain(animation.key_frames.iter().map(|frame| frame.value));
    match animation.channel.access(&mut target.setting(animation.channel.property()), None) {
        None => place.warn("the animation cannot play: its target has no such property"),
        Some(current) if values.any(|value| std::mem::discriminant(&value) != std::mem::discriminant(&current)) => {
            place.warn("the animation cannot play: its target's property is of another type");
        }
        Some(_) => {}
    }
}
