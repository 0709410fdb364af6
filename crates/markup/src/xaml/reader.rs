//! The state of one load, and reading a value from its element.

use std::any::{Any, TypeId};
use std::cell::{Cell, RefCell};
use std::collections::HashMap;
use std::path::PathBuf;

use rustc_hash::FxHashMap;
use silverpoint_geometry::Geometry;
use silverpoint_scene::{Bitmap, Style};

use super::Tag;
use super::member::{Value, Written};
use super::names::Names;
use super::resources::Resources;
use crate::Loader;
use crate::error::{LoadErrorKind, Result};
use crate::files::Folders;
use crate::limits::Budget;
use crate::source::Place;
use crate::xml::{FORMAT, Node, NodeId, Space, Xml};

/// How deep values may lie in values: geometries in groups, drawings in brushes, content in an application's element.
/// Unlike plain elements they are read by recursion, and this many levels fit a small stack.
pub(crate) const MAX_VALUE_LEVELS: usize = 80;

/// A value that several elements use, and the levels of values that it is made of.
type Kept = (Box<dyn Any>, usize);

pub(super) struct Reader<'a> {
    pub(super) loader: &'a Loader,
    pub(super) budget: &'a Budget,
    pub(super) folders: &'a Folders,
    pub(super) resources: Resources<'a>,
    pub(super) names: Names<'a>,
    /// The levels of elements that are being built.
    pub(super) depth: Cell<usize>,
    /// Geometries by their text, so that equal paths share their outlines and meshes.
    pub(super) paths: RefCell<HashMap<Box<str>, Geometry>>,
    pub(super) pictures: RefCell<HashMap<PathBuf, Bitmap>>,
    /// Whether the document is in the saved format, where an element of no known name is a control.
    pub(super) is_saved: bool,
    /// The last that was made of each `<Style>`, for the next to share.
    pub(super) styles: RefCell<FxHashMap<NodeId, Style>>,
    /// The items in the longest list of data so far.
    pub(super) longest_list: Cell<usize>,
    kept: RefCell<FxHashMap<(NodeId, TypeId), Kept>>,
    /// The values that are being read, outermost first.
    unfinished: RefCell<Vec<Option<NodeId>>>,
    /// The most levels that the innermost of those has been seen to reach.
    deepest: Cell<usize>,
}

impl<'a> Reader<'a> {
    pub(super) fn new(
        loader: &'a Loader,
        budget: &'a Budget,
        folders: &'a Folders,
        resources: Resources<'a>,
        document: &'a Xml,
    ) -> Self {
        Self {
            loader,
            budget,
            folders,
            resources,
            names: Names::new(document),
            depth: Cell::default(),
            paths: RefCell::default(),
            pictures: RefCell::default(),
            is_saved: document.root().resolve("sp").0 == FORMAT,
            styles: RefCell::default(),
            longest_list: Cell::default(),
            kept: RefCell::default(),
            unfinished: RefCell::default(),
            deepest: Cell::default(),
        }
    }

    /// Whether bindings, triggers and templates are kept: for the controls to carry out, or so that none that was saved is lost.
    pub(super) fn is_live(&self) -> bool {
        self.is_saved || self.loader.kit.is_some()
    }

    pub(super) fn is_inside_a_value(&self) -> bool {
        !self.unfinished.borrow().is_empty()
    }

    pub(super) fn is_reading(&self, node: Node<'_>) -> bool {
        self.unfinished.borrow().contains(&Some(node.id()))
    }

    /// Counts one reading of `node`. The first of each has been granted with its file.
    pub(super) fn charge(&self, node: Node<'_>) -> Result<()> {
        self.budget.resource_bytes.spend(node.own_length()).map_err(|limit| node.place().past(limit))
    }

    /// Runs `read` one level further into values, unless `node` is already being read or that is too deep.
    pub(super) fn within<T>(&self, node: Node<'_>, read: impl FnOnce() -> Result<T>) -> Result<T> {
        if self.is_reading(node) {
            return Err(cycle(node));
        }
        self.reach(1, node.place())?;
        self.unfinished.borrow_mut().push(Some(node.id()));
        let value = read();
        self.unfinished.borrow_mut().pop();
        value
    }

    /// Runs `read` as if it were `levels` further into values.
    pub(super) fn deeper<T>(&self, levels: usize, node: Node<'_>, read: impl FnOnce() -> Result<T>) -> Result<T> {
        self.reach(levels, node.place())?;
        let outer = self.unfinished.borrow().len();
        self.unfinished.borrow_mut().resize(outer + levels, None);
        let value = read();
        self.unfinished.borrow_mut().truncate(outer);
        value
    }

    fn reach(&self, more_levels: usize, place: Place<'_>) -> Result<()> {
        let levels = self.unfinished.borrow().len() + more_levels;
        self.deepest.set(self.deepest.get().max(levels));
        if levels > MAX_VALUE_LEVELS {
            let cause = format!("past the nesting depth limit of {MAX_VALUE_LEVELS} for values within values");
            return Err(place.error(LoadErrorKind::Limit, cause));
        }
        Ok(())
    }

    /// Reads the element `node` as the value of `property`.
    pub(super) fn value<T: Value>(&'a self, node: Node<'a>, property: &str) -> Result<Option<T>> {
        self.within(node, || match self.text_value(node)? {
            Some(text) => T::from_text(self, Written { property, text: &text, place: node.place() }),
            None => {
                let mut tag = Tag::open(self, node)?;
                let value = T::from_tag(&mut tag)?;
                if value.is_some() {
                    tag.finish_value()?;
                }
                Ok(value)
            }
        })
    }

    /// The text of an element such as `<sys:Double>4</sys:Double>`, which stands for its text.
    fn text_value(&self, node: Node<'_>) -> Result<Option<String>> {
        let is_plain = node.children().next().is_none() && node.name() != "TextBlock";
        let text = Some(node).filter(|_| is_plain).map(Node::text);
        let text = text.filter(|text| node.name() == "String" || !text.is_empty());
        let text = text.filter(|_| node.attributes().all(|attribute| attribute.space != Space::Xaml));
        text.map(|text| self.charge(node).map(|()| text)).transpose()
    }

    /// As [`value`](Self::value), for an element that may be read many times.
    pub(super) fn shared_value<T: Value>(&'a self, node: Node<'a>, property: &str) -> Result<Option<T>> {
        let Some(copy) = T::SHARE else { return self.value(node, property) };
        let key = (node.id(), TypeId::of::<T>());
        if let Some((value, levels)) = self.kept.borrow().get(&key) {
            return self.reach(*levels, node.place()).map(|()| value.downcast_ref().map(copy));
        }
        let outer = self.deepest.replace(0);
        let value = self.value(node, property)?;
        let levels = self.deepest.get() - self.unfinished.borrow().len();
        self.deepest.set(self.deepest.get().max(outer));
        let kept: Box<dyn Any> = value.as_ref().map_or(Box::new(()), |value| Box::new(copy(value)));
        self.kept.borrow_mut().insert(key, (kept, levels));
        Ok(value)
    }
}

pub(super) fn cycle(node: Node<'_>) -> crate::LoadError {
    let key = node.attribute(Space::Language, "Key").unwrap_or(node.written().into());
    node.place().invalid(format!("the resource {} is in a cycle: it refers to itself", crate::error::quoted(&key)))
}
