//! Reading one element of a scene.

use std::any::Any;

use glam::{DAffine2, DMat2, DVec2};
use silverpoint_geometry::Rect;

use super::Scene;
use crate::content::{self, Content, HitContent, Subject};
use crate::element::{Attribute, Element, Marks, Property, Setting};
use crate::layout::{Placed, place};
use crate::tree::Node;
use crate::value::{ElementId, Kind, StrokeUnits, Visibility};

/// An element of a scene, to read; see [`Scene::get`].
#[derive(Clone, Copy)]
pub struct ElementRef<'a> {
    pub(crate) scene: &'a Scene,
    pub(crate) id: ElementId,
    pub(crate) node: &'a Node,
}

impl std::fmt::Debug for ElementRef<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("ElementRef").field("id", &self.id).field("kind", &self.kind()).finish_non_exhaustive()
    }
}

impl<'a> ElementRef<'a> {
    /// Its id.
    #[inline]
    pub fn id(self) -> ElementId {
        self.id
    }

    /// What it is.
    #[inline]
    pub fn kind(self) -> Kind {
        self.node.settings.kind
    }

    /// Its parent; `None` for the root.
    #[inline]
    pub fn parent(self) -> Option<ElementId> {
        self.scene.model.tree.parent_of(self.node)
    }

    /// The application's value of type `T`, if it keeps one here.
    pub fn data<T: Any>(self) -> Option<&'a T> {
        self.node.settings.data()
    }

    /// The application's text under `key`.
    pub fn attribute(self, key: &str) -> Option<&'a str> {
        self.node.settings.attribute(key)
    }

    /// All of the application's texts, sorted by key.
    pub fn attributes(self) -> impl Iterator<Item = (&'a str, &'a str)> {
        self.node.settings.attributes().into_iter().flat_map(|all| all.iter()).map(|(key, value)| (key, value.text()))
    }

    /// An attribute, be it its own or its style's.
    #[doc(hidden)]
    pub fn named_value(self, key: &str) -> Option<&'a Attribute> {
        self.node.settings.named_value(key)
    }

    /// An attribute of its own.
    #[doc(hidden)]
    pub fn own_attribute(self, key: &str) -> Option<&'a Attribute> {
        self.node.settings.own_attribute(key)
    }

    /// Whether it was made [`transient`](Element::transient).
    pub fn is_transient(self) -> bool {
        self.node.settings.is_transient()
    }

    /// Whether the element leaves its subtree open to queries: it is visible, hit-testable and enabled.
    /// An ancestor may still close it.
    #[inline]
    pub fn allows_hits(self) -> bool {
        self.visibility() == Visibility::Visible && self.hit_testable() && self.enabled()
    }

    /// The box that layout gave it, in local coordinates. A canvas, or a path in a canvas, has the size that it sets
    /// and 0 otherwise, whatever it draws.
    pub fn layout_box(self) -> Rect {
        place::layout_box(&self.node.settings, self.placed())
    }

    /// The size that the transform origin is a fraction of: that of the layout box, or for text, of the text and its padding.
    #[doc(alias = "ActualWidth", alias = "ActualHeight")]
    pub fn actual_size(self) -> DVec2 {
        place::actual_size(&self.node.settings, self.placed())
    }

    /// How far a scroll viewer can scroll on each axis; zero for other elements.
    #[doc(alias = "ScrollableWidth", alias = "ScrollableHeight")]
    pub fn scroll_range(self) -> DVec2 {
        self.placed().map_or(DVec2::ZERO, |placed| placed.scroll_range)
    }

    /// Takes its local coordinates to its parent's: transform, scale and rotation about the transform origin, then the
    /// offset from layout.
    #[inline]
    pub fn local_to_parent(self) -> DAffine2 {
        place::local_to_parent(&self.node.settings, self.placed())
    }

    /// Where its origin lies in its parent, and the most that it stretches a length; `None` unless both are at hand.
    #[doc(hidden)]
    #[inline]
    pub fn origin_and_scale(self) -> Option<(DVec2, f64)> {
        let settings = &self.node.settings;
        let is_plain = !self.node.is(Marks::LAID_OUT) && settings.has_plain_place;
        is_plain.then(|| (settings.position, settings.scale.abs().max_element()))
    }

    /// A deep copy of the element and its subtree, with the values beneath any animation. A control gets its parts
    /// afresh when the copy is added.
    ///
    /// It has the same names, so to add it to the same name scope give it a [scope of its own](Element::name_scope).
    pub fn to_element(self) -> Element {
        let copy = |element: Self| {
            let mut copy = Element::new(element.kind());
            copy.settings = self.scene.animator.base_settings(element.id, &element.node.settings).into_owned();
            if copy.settings.layer().is_some_and(|layer| layer.states != 0) {
                copy.settings.edit_layer(|layer| layer.states = 0);
            }
            (copy, super::parts::copied_children(element))
        };
        let (mut above, (mut current, mut children)) = (Vec::new(), copy(self));
        loop {
            if let Some(child) = children.next() {
                above.push((current, children));
                (current, children) = copy(child);
            } else if let Some((parent, siblings)) = above.pop() {
                (current, children) = (parent.child(current), siblings);
            } else {
                return current;
            }
        }
    }

    /// Sorts siblings from back to front.
    #[doc(hidden)]
    #[inline]
    pub fn order_key(self) -> (i32, u64) {
        (self.z_index(), self.node.order)
    }

    /// The value of a property that is chosen at run time, beneath any animation.
    #[doc(hidden)]
    pub fn setting(self, property: Property) -> Setting {
        self.scene.animator.own_setting(&self.scene.model, self.id, property)
    }

    /// The value of a property that is chosen at run time, as it shows.
    #[doc(hidden)]
    pub fn shown_setting(self, property: Property) -> Setting {
        self.node.settings.get(property)
    }

    /// Every property that the element sets itself, beneath any animation, in the order of [`Property`].
    #[doc(hidden)]
    pub fn settings(self) -> Vec<Setting> {
        self.scene.animator.base_settings(self.id, &self.node.settings).own()
    }

    #[inline]
    pub(crate) fn placed(self) -> Option<&'a Placed> {
        self.scene.model.placed(self.id, self.node)
    }

    fn subject(self) -> Subject<'a> {
        let pen_space = match self.stroke_units() {
            StrokeUnits::Local => Some(DMat2::IDENTITY),
            StrokeUnits::Host => self.scene.model.layout().pen_spaces.get(self.id),
        };
        Subject {
            settings: &self.node.settings,
            placed: self.placed(),
            pen_space,
            shared: &self.scene.shared_geometry,
            fonts: &self.scene.model.fonts,
        }
    }
}

/// What an element draws by itself.
pub fn content(element: ElementRef<'_>) -> Content<'_> {
    content::for_drawing(element.subject())
}

/// What an element covers by itself for queries, whatever its flags. It is what it draws, but for the hit options.
#[inline]
pub fn hit_content(element: ElementRef<'_>) -> HitContent {
    let settings = &element.node.settings;
    if settings.kind.shows_geometry() && settings.is_bare() && !element.node.is(Marks::LAID_OUT) {
        return HitContent { fill: settings.fill.as_ref().and(settings.geometry.clone()), stroke: None, cut: None };
    }
    content::for_hits(element.subject())
}
