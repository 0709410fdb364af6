//! Items outside their canvas: on the clipboard, in a file, or on their way to being duplicated.

use glam::DVec2;
use rustc_hash::{FxHashMap, FxHashSet};
use silverpoint_geometry::Rect;
use silverpoint_markup::{Document, to_xaml};
use silverpoint_scene::backend::{REFERENCE, free_name};
use silverpoint_scene::{Bitmap, Element, ElementId, Scene, SceneError, ThemeColor};

use super::frame::frame_around;
use super::item::outermost;
use super::pose::{place, shift};
use super::{Connector, connector};
use crate::error::Result;
use crate::routing::Ui;

/// Tells the XAML of items from that of a drawing.
const MARK: (&str, &str) = ("editor", "items");

/// Copies of some items in the coordinates of their canvas, without transient elements or the camera.
///
/// ```
/// # use silverpoint_scene::{Element, Scene};
/// # use silverpoint_ui::editor::Clipping;
/// let mut scene = Scene::new();
/// let (canvas, valve, tag) = (scene.root(), scene.add(Element::ellipse(9.0, 9.0))?, scene.add(Element::text_block("V-1"))?);
/// scene.set_reference(tag, "about", valve)?;
///
/// let copies = Clipping::of(&scene, canvas, &[valve, tag])?.paste(&mut scene, canvas, (50.0, 0.0))?;
/// assert_eq!(scene.reference(copies[1], "about"), Some(copies[0]));
/// # Ok::<(), silverpoint_ui::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Clipping(Scene);

impl Clipping {
    /// Of those items, or layers, in the order in which they are drawn. A connector lets go of what is not among them.
    ///
    /// # Errors
    /// If the canvas is removed or flattened.
    pub fn of(scene: &Scene, canvas: ElementId, items: &[ElementId]) -> Result<Self, SceneError> {
        let (mut items, mut copies) = (outermost(scene, items), Self::empty()?);
        items.retain(|&id| scene.get(id).is_some_and(|item| !item.is_transient()));
        let taken: FxHashSet<_> = items.iter().copied().collect();
        let is_taken = |held| scene.ancestry(held).any(|above| taken.contains(&above));
        for &item in &items {
            let copy = copies.0.add(scene.element(item)?.to_element())?;
            if scene.parent(item) != Some(canvas) {
                place(&mut copies.0, copy, scene.transform_between(item, canvas)?)?;
            }
            let connectors = |scene: &Scene, top| {
                scene.subtree(top).filter(|&id| super::Role::Connector.is(scene, id)).collect::<Vec<_>>()
            };
            for (original, copy) in connectors(scene, item).into_iter().zip(connectors(&copies.0, copy)) {
                let Some(ends) = Connector::ends(scene, original) else {
                    copies.0.remove(copy)?;
                    continue;
                };
                let is_loose = |&end: &usize| ends[end].element().is_some_and(|held| !is_taken(held));
                (0..2).filter(is_loose).try_for_each(|end| connector::detach(&mut copies.0, copy, end))?;
            }
        }
        let (scene, root) = (&copies.0, copies.0.root());
        let transient: Vec<_> =
            scene.subtree(root).filter(|&id| scene.get(id).is_some_and(|it| it.is_transient())).collect();
        transient.into_iter().rev().try_for_each(|id| copies.0.remove(id)).map(|()| copies)
    }

    /// Of all that is in the canvas, as for saving it.
    ///
    /// # Errors
    /// As [`of`](Self::of).
    pub fn of_all(scene: &Scene, canvas: ElementId) -> Result<Self, SceneError> {
        Self::of(scene, canvas, &scene.children(canvas).collect::<Vec<_>>())
    }

    fn empty() -> Result<Self, SceneError> {
        let mut scene = Scene::new();
        scene.set_root(Element::canvas().attribute(MARK.0, MARK.1)).map(|_| Self(scene))
    }

    /// The items in what [`to_element`](Self::to_element) gave. Anything else, such as a drawing or an image, is one item.
    ///
    /// # Errors
    /// If it cannot be added to a scene.
    pub fn new(content: impl Into<Element>) -> Result<Self, SceneError> {
        let (content, mut clipping) = (content.into(), Self::empty()?);
        match content.named_value(MARK.0).is_some_and(|mark| mark.text() == MARK.1) {
            true => clipping.0.set_root(content)?,
            // Its names are its own, and it can get one for a connector to hold it by.
            false if content.kind().is_container() => {
                clipping.0.add(Element::canvas().child(content.name_scope(true)))?
            }
            false => clipping.0.add(content)?,
        };
        Ok(clipping)
    }

    /// Reads items, or a drawing in SVG or XAML. Other text becomes a text block.
    ///
    /// # Errors
    /// If it starts as markup does and cannot be read.
    pub fn parse(text: &str) -> Result<Self> {
        let start = text.trim_start_matches(|character: char| character.is_whitespace() || character == '\u{FEFF}');
        let is_markup = start.starts_with('<') && ["<svg", "xmlns"].iter().any(|sign| start.contains(sign));
        let words = || Element::text_block(text.replace("\r\n", "\n")).font_size(18.0).fill(ThemeColor::Text);
        Ok(Self::new(if is_markup { Document::parse(start)?.into() } else { words() })?)
    }

    /// What is on the clipboard: items, a drawing, text or a picture; `None` if nothing is. In a browser call it
    /// [`with_clipboard`](Ui::with_clipboard).
    ///
    /// # Errors
    /// As [`parse`](Self::parse).
    pub fn from_clipboard<S: 'static>(ui: &mut Ui<S>) -> Result<Option<Self>> {
        match Some(ui.clipboard()).filter(|text| !text.trim().is_empty()) {
            Some(text) => Self::parse(&text).map(Some),
            None => Ok(ui.clipboard_image().map(|picture: Bitmap| Self::new(Element::image(picture))).transpose()?),
        }
    }

    /// A canvas of the items, to put in a document of your own.
    pub fn to_element(&self) -> Element {
        self.0.get(self.0.root()).map_or_else(Element::canvas, |root| root.to_element().name_scope(true))
    }

    /// The text of a file, or for the clipboard.
    ///
    /// # Errors
    /// As [`to_xaml`].
    pub fn to_xaml(&self) -> Result<String> {
        Ok(to_xaml(&self.0, self.0.root())?)
    }

    /// The box around the items.
    pub fn bounds(&self) -> Option<Rect> {
        frame_around(&self.0, &self.0.children(self.0.root()).collect::<Vec<_>>(), self.0.root())
    }

    /// Adds the items to `parent`, moved by `offset`, and returns them. One whose name is taken gets another, and
    /// [references](Scene::set_reference) among them follow.
    ///
    /// # Errors
    /// As [`Scene::add_to`]. Then nothing is added.
    pub fn paste(
        &self,
        scene: &mut Scene,
        parent: ElementId,
        offset: impl Into<DVec2>,
    ) -> Result<Vec<ElementId>, SceneError> {
        let (mut source, offset, mut added) = (self.0.clone(), offset.into(), Vec::new());
        let all: Vec<_> = source.subtree(source.root()).collect();
        let mut renamed = FxHashMap::default();
        for &id in &all {
            let is_taken = |name: &&str| source.find(name) == Some(id) && scene.find_in(parent, name).is_some();
            if let Some(old) = source.element(id)?.name().filter(is_taken).map(str::to_owned) {
                let new = free_name(scene, parent, id);
                source.edit(id)?.name(&new)?;
                renamed.insert(old, new);
            }
        }
        for id in all {
            let references = source
                .element(id)?
                .attributes()
                .filter(|&(key, name)| key.starts_with(REFERENCE) && source.find_in(id, name).is_none());
            let moved: Vec<_> =
                references.filter_map(|(key, name)| Some((key.to_owned(), renamed.get(name)?))).collect();
            moved.into_iter().try_for_each(|(key, name)| source.edit(id)?.attribute(&key, name).map(drop))?;
        }
        let pasted = source.children(source.root()).try_for_each(|item| {
            let copy = source.element(item)?.to_element();
            // The names of its brushes and transforms cannot be changed, so they get a scope.
            let id = scene.add_to(parent, copy.clone()).or_else(|_| scene.add_to(parent, copy.name_scope(true)))?;
            added.push(id);
            if offset == DVec2::ZERO { Ok(()) } else { shift(scene, id, offset) }
        });
        pasted.inspect_err(|_| added.iter().for_each(|&id| _ = scene.remove(id))).map(|()| added)
    }
}
