//! The walk that writes a scene, and the values that it writes once and refers to.

use std::collections::HashMap;
use std::rc::Rc;

use rustc_hash::{FxHashMap, FxHashSet};
use silverpoint_scene::{ElementRef, Kind, Scene, Style, Template, backend};

use super::SaveError;
use super::ballast::Load;
use super::markup::{Markup, Spelled};
use crate::limits::MAX_FILE_BYTES;
use crate::xaml::MAX_VALUE_LEVELS;
use crate::xml::{COMPATIBILITY, FORMAT, LANGUAGE, PRESENTATION};

pub(super) type Result<T> = std::result::Result<T, SaveError>;

/// What tells one shared value from another without reading it.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Identity {
    Geometry(u64),
    Gradient(usize),
    Bitmap(u64),
    Drawing(u64),
    /// For elements of one kind, which are controls or not.
    Style(usize, Kind, bool),
    Template(usize),
}

#[derive(Default)]
pub(super) struct Writer {
    /// Long values in the order of meeting them, each with its number of uses in the first pass.
    long: Vec<(Rc<Spelled>, usize)>,
    long_by_content: HashMap<Rc<Spelled>, usize>,
    long_by_identity: FxHashMap<Identity, usize>,
    is_second_pass: bool,
    /// The text of the root's resources, each after those that it uses.
    resources: String,
    /// The key of each, and the levels of values in it.
    keys: FxHashMap<Identity, (String, usize)>,
    long_keys: FxHashMap<usize, String>,
    written: FxHashSet<usize>,
    levels: usize,
    deepest: usize,
    pub(super) load: Load,
    /// What an identity is the address of, kept so that nothing else comes to have it.
    pub(super) kept_styles: Vec<Style>,
    pub(super) kept_templates: Vec<Template>,
}

pub(super) fn document(scene: &Scene, root: ElementRef<'_>) -> Result<String> {
    let mut writer = Writer::default();
    let text = writer.pass(scene, root)?;
    // Only now is it known which long values are used twice. That goes by content, since loading merges equal ones.
    if writer.long.iter().all(|&(_, uses)| uses < 2) {
        return Ok(text);
    }
    drop(text);
    let Writer { long, long_by_content, long_by_identity, .. } = writer;
    Writer { long, long_by_content, long_by_identity, is_second_pass: true, ..Writer::default() }.pass(scene, root)
}

impl Writer {
    fn pass(&mut self, scene: &Scene, root: ElementRef<'_>) -> Result<String> {
        let mut top = self.element(scene, root, true)?;
        let mut body = String::new();
        for child in saved_children(scene, root) {
            self.subtree(scene, child, &mut body, 1)?;
        }
        let namespaces =
            [("xmlns", PRESENTATION), ("xmlns:x", LANGUAGE), ("xmlns:sp", FORMAT), ("xmlns:mc", COMPATIBILITY)];
        // First, where a loader finds the format without reading the file.
        top.prepend(namespaces.into_iter().chain([("mc:Ignorable", "sp")]));

        // Resources come first, as other readers need them before their uses.
        let list = Markup::new(format!("{}.Resources", top.name));
        let (lists, properties): (Vec<_>, Vec<_>) = top.children.drain(..).partition(|child| child.name == list.name);
        let mut text = String::with_capacity(body.len() + self.resources.len());
        top.print_open(&mut text, Some(0));
        if !(self.resources.is_empty() && lists.is_empty()) {
            list.print_open(&mut text, Some(1));
            text.push_str(&self.resources);
            lists.iter().flat_map(|list| &list.children).for_each(|storyboard| storyboard.print(&mut text, Some(2)));
            list.print_close(&mut text, Some(1));
        }
        properties.iter().for_each(|property| property.print(&mut text, Some(1)));
        text.push_str(&body);
        top.print_close(&mut text, Some(0));
        text.push('\n');
        let size = self.load.least_bytes().max(text.len() as u64);
        if size > MAX_FILE_BYTES {
            return Err(SaveError::Unsavable(format!("{size} bytes, past the file size limit of {MAX_FILE_BYTES}")));
        }
        text.extend(std::iter::repeat_n('\n', size as usize - text.len()));
        Ok(text)
    }

    /// Keeps a stack of its own, so that depth costs no recursion.
    pub(super) fn subtree(&mut self, scene: &Scene, top: ElementRef<'_>, out: &mut String, depth: usize) -> Result<()> {
        let (mut open, mut next) = (Vec::new(), Some(top));
        loop {
            if let Some(element) = next {
                let (markup, mut children) =
                    (self.element(scene, element, false)?, saved_children(scene, element).peekable());
                if children.peek().is_none() {
                    markup.print(out, Some(depth + open.len()));
                } else {
                    markup.print_open(out, Some(depth + open.len()));
                    open.push((Markup::new(markup.name), children));
                }
            } else if let Some((markup, _)) = open.pop() {
                markup.print_close(out, Some(depth + open.len()));
            }
            let Some((_, children)) = open.last_mut() else { return Ok(()) };
            next = children.next();
        }
    }

    /// Runs `write` `levels` further into values, if a loader would go that deep.
    pub(super) fn deeper<T>(&mut self, levels: usize, write: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        self.levels += levels;
        self.deepest = self.deepest.max(self.levels);
        if self.levels > MAX_VALUE_LEVELS {
            return Err(SaveError::Unsavable(format!(
                "values within values past the nesting depth limit of {MAX_VALUE_LEVELS}"
            )));
        }
        let written = write(self);
        self.levels -= levels;
        written
    }

    /// Checks that there is room for the deepest value that does not count its own levels: a stop in a gradient.
    pub(super) fn room_for_values(&mut self) -> Result<()> {
        self.deeper(2, |_| Ok(()))
    }

    /// A reference to the resource for `identity`, whose text `write` makes from its key when it is first needed.
    pub(super) fn resource(
        &mut self,
        identity: Identity,
        write: impl FnOnce(&mut Self, &str) -> Result<String>,
    ) -> Result<Spelled> {
        if let Some((key, levels)) = self.keys.get(&identity).cloned() {
            return self.deeper(levels, |_| Ok(Spelled::reference(&key)));
        }
        let stem = match identity {
            Identity::Bitmap(_) => "picture",
            Identity::Style(..) => "style",
            Identity::Template(_) => "template",
            _ => "drawing",
        };
        let key = format!("sp-{stem}-{}", self.keys.len() + 1);
        self.keys.insert(identity, (key.clone(), 0));
        let outer = std::mem::replace(&mut self.deepest, self.levels);
        let text = write(self, &key)?;
        self.resources.push_str(&text);
        self.keys.insert(identity, (key.clone(), self.deepest - self.levels));
        self.deepest = self.deepest.max(outer);
        Ok(Spelled::reference(&key))
    }

    pub(super) fn has_met(&self, identity: Identity) -> bool {
        self.long_by_identity.contains_key(&identity)
    }

    /// Whether a value that [`long`](Self::long) has just given is written out by this use, and not by an earlier one.
    pub(super) fn is_first_use(&mut self, identity: Identity) -> bool {
        self.long_by_identity.get(&identity).is_none_or(|&index| self.written.insert(index))
    }

    /// A long value: in place if this is its only use, and otherwise a reference to a resource.
    pub(super) fn long(
        &mut self,
        identity: Identity,
        spell: impl FnOnce(&mut Self) -> Result<Spelled>,
    ) -> Result<Spelled> {
        let index = match self.long_by_identity.get(&identity) {
            Some(&index) => index,
            None => {
                let spelled = Rc::new(spell(self)?);
                let index = *self.long_by_content.entry(spelled.clone()).or_insert(self.long.len());
                if index == self.long.len() {
                    self.long.push((spelled, 0));
                }
                *self.long_by_identity.entry(identity).or_insert(index)
            }
        };
        let (spelled, uses) = &mut self.long[index];
        *uses += usize::from(!self.is_second_pass);
        if *uses < 2 {
            return Ok(Spelled::clone(spelled));
        }
        let count = self.long_keys.len();
        let key = self.long_keys.entry(index).or_insert_with(|| {
            let key = format!("sp-shared-{}", count + 1);
            let markup = match &**spelled {
                Spelled::Text(data) => vec![Markup::new("Geometry").holding_text(data.clone())],
                Spelled::Elements(markup) => markup.clone(),
            };
            markup.into_iter().for_each(|markup| markup.keyed(&key).print(&mut self.resources, Some(2)));
            key
        });
        Ok(Spelled::reference(key))
    }
}

pub(super) fn saved_children<'a>(
    scene: &'a Scene,
    parent: ElementRef<'_>,
) -> impl Iterator<Item = ElementRef<'a>> + use<'a> {
    backend::authored_children(scene, parent.id()).filter(|&child| !child.is_transient() && holder(child).is_none())
}

/// The property of its parent that an element is written in, unless it is a plain child.
pub(super) fn holder(element: ElementRef<'_>) -> Option<&'static str> {
    backend::standing(element).any(backend::Standing::ASIDE).then_some("ContextMenu")
}
