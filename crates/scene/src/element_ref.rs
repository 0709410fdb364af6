//! Reading one element of a scene.

use std::any::Any;

use glam::{DAffine2, DMat2, DVec2};
use silverpoint_geometry::Rect;

use crate::layout::Placed;
use crate::property::{Property, Setting};
use crate::scene::Node;
use crate::settings::Settings;
use crate::transform::rotation;
use crate::{Element, ElementId, Kind, Scene, Visibility};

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
        self.node.parent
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
        self.node.settings.attributes().into_iter().flatten().map(|(key, value)| (key.as_str(), value.as_str()))
    }

    /// Whether it was made [`transient`](Element::transient).
    pub fn is_transient(self) -> bool {
        self.data::<crate::element::Transient>().is_some()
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
        Rect::from_size(self.placed().map_or_else(|| size_in_canvas(&self.node.settings), |placed| placed.size))
    }

    /// The size that the transform origin is a fraction of: that of the layout box, or for text, of the text and its padding.
    #[doc(alias = "ActualWidth", alias = "ActualHeight")]
    pub fn actual_size(self) -> DVec2 {
        actual_size(&self.node.settings, self.placed())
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
        local_to_parent(&self.node.settings, self.placed())
    }

    /// Where its origin lies in its parent, and the most that it stretches a length; `None` unless both are at hand.
    #[doc(hidden)]
    #[inline]
    pub fn origin_and_scale(self) -> Option<(DVec2, f64)> {
        let settings = &self.node.settings;
        let is_plain = !self.node.is_laid_out && settings.has_plain_place;
        is_plain.then(|| (settings.position, settings.scale.abs().max_element()))
    }

    /// A deep copy of the element and its subtree, with the values beneath any animation.
    ///
    /// It has the same names, so to add it to the same name scope give it a [scope of its own](Element::name_scope).
    pub fn to_element(self) -> Element {
        let mut copy = Element::new(self.kind());
        copy.settings = self.scene.animator.base_settings(self.id, &self.node.settings).into_owned();
        for child in self.scene.children(self.id).filter_map(|id| self.scene.get(id)) {
            let child = child.to_element();
            copy.levels = copy.levels.max(child.levels + 1);
            copy.children.push(child);
        }
        copy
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
        self.scene.animator.base(self.id, property).cloned().unwrap_or_else(|| self.node.settings.get(property))
    }

    /// Every property that differs from its default, beneath any animation, in the order of [`Property`].
    #[doc(hidden)]
    pub fn settings(self) -> Vec<Setting> {
        self.scene.animator.base_settings(self.id, &self.node.settings).all().collect()
    }

    #[inline]
    pub(crate) fn placed(self) -> Option<&'a Placed> {
        if self.node.is_laid_out { self.scene.layout().placed(self.id) } else { None }
    }
}

fn size_in_canvas(settings: &Settings) -> DVec2 {
    match settings.kind {
        Kind::Image => settings.limit(crate::picture::content_size(settings, settings.limit(DVec2::INFINITY))),
        _ => settings.limit(DVec2::ZERO),
    }
}

fn actual_size(settings: &Settings, placed: Option<&Placed>) -> DVec2 {
    match placed {
        Some(placed) if settings.kind == Kind::TextBlock => placed.content,
        Some(placed) => placed.size,
        None => size_in_canvas(settings),
    }
}

#[inline(always)]
pub(crate) fn local_to_parent(settings: &Settings, placed: Option<&Placed>) -> DAffine2 {
    let turn = rotation(settings.rotation_degrees);
    let linear = DMat2::from_cols(turn.x_axis * settings.scale.x, turn.y_axis * settings.scale.y);
    // Joining the two ways number by number keeps the first in registers.
    let [xx, xy, yx, yy, x, y] = match placed.is_none() && settings.has_plain_place {
        true => DAffine2::from_mat2_translation(linear, settings.position).to_cols_array(),
        false => with_layout_and_pivot(settings, placed, DAffine2::from_mat2(linear)).to_cols_array(),
    };
    DAffine2::from_cols_array(&[xx, xy, yx, yy, x, y])
}

#[inline(never)]
fn with_layout_and_pivot(settings: &Settings, placed: Option<&Placed>, mut matrix: DAffine2) -> DAffine2 {
    if let Some(transform) = settings.transform() {
        matrix *= transform.matrix();
    }
    if settings.transform_origin() != DVec2::ZERO {
        let pivot = settings.transform_origin() * actual_size(settings, placed);
        matrix.translation += pivot - matrix.matrix2 * pivot;
    }
    let (offset, scale) = layout_offset_and_scale(settings, placed);
    matrix.translation += offset;
    DAffine2::from_scale(scale) * matrix
}

pub(crate) fn layout_offset_and_scale(settings: &Settings, placed: Option<&Placed>) -> (DVec2, DVec2) {
    match placed {
        None => (settings.position + settings.margin().top_left(), DVec2::ONE),
        Some(placed) if placed.is_in_canvas => (settings.position + placed.offset, DVec2::ONE),
        Some(placed) => (placed.offset, placed.scale),
    }
}
