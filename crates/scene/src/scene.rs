//! The scene itself, and reading it.

use std::sync::atomic::{AtomicU64, Ordering};

use glam::{DAffine2, DVec2};
use rustc_hash::FxHashSet;
use slotmap::SlotMap;

use crate::animation::Animator;
use crate::history::History;
use crate::journal::Journal;
use crate::layout::Layout;
use crate::lazy::Lazy;
use crate::names::Names;
use crate::settings::Settings;
use crate::shared_geometry::SharedGeometry;
use crate::text::Fonts;
use crate::transform::invert;
use crate::{ElementRef, Kind, SceneError};

/// The most levels that a scene may have, counting its root. It bounds every walk that recurses.
pub const MAX_DEPTH: usize = 512;

slotmap::new_key_type! {
    /// Stands for an element of the scene that gave it out.
    ///
    /// Once the element is removed, reads give `None`, queries find nothing and edits return an error; the id never
    /// comes to mean another element. The default id stands for none. An id does not know its scene: in another one it
    /// may well stand for something else.
    pub struct ElementId;
}

impl ElementId {
    /// The id as a number, to send or to log. Scenes that are given the same edits give out the same ids; saving and
    /// loading does not keep them.
    pub fn to_bits(self) -> u64 {
        slotmap::Key::data(&self).as_ffi()
    }

    /// The id that [`to_bits`](Self::to_bits) gave that number for. Any number is safe to use.
    pub fn from_bits(bits: u64) -> Self {
        slotmap::KeyData::from_ffi(bits).into()
    }
}

/// What a move reads and writes comes last, here and in the settings, so that it shares a cache line or two.
#[derive(Debug)]
#[repr(C)]
pub(crate) struct Node {
    pub(crate) first_child: Option<ElementId>,
    pub(crate) next: Option<ElementId>,
    /// The sibling before; on the first child, the last one.
    pub(crate) previous: ElementId,
    /// Rises along the siblings, with gaps to insert into.
    pub(crate) order: u64,
    pub(crate) settings: Settings,
    pub(crate) parent: Option<ElementId>,
    pub(crate) logged_at: u32,
    /// False for a shape, image or canvas in a canvas, whose place and size follow from its own properties.
    pub(crate) is_laid_out: bool,
}

impl Node {
    #[inline]
    pub(crate) fn new(settings: Settings) -> Self {
        let previous = ElementId::default();
        Self {
            settings,
            parent: None,
            first_child: None,
            next: None,
            previous,
            order: 0,
            logged_at: 0,
            is_laid_out: true,
        }
    }
}

/// A tree of elements. It can be read from many threads, and what is read is never stale.
///
/// ```
/// # use silverpoint_scene::{Color, Element, Scene};
/// let mut scene = Scene::new();
/// let ship = scene.add(Element::canvas().position((100.0, 50.0)).rotation_degrees(90.0))?;
/// let gun = scene.add_to(ship, Element::rectangle(10.0, 2.0).position((20.0, 0.0)).fill(Color::GRAY))?;
/// let muzzle = scene.local_to_host(gun)?.transform_point2((10.0, 0.0).into());
/// assert_eq!(muzzle, (100.0, 80.0).into());
/// # Ok::<(), silverpoint_scene::SceneError>(())
/// ```
pub struct Scene {
    pub(crate) nodes: SlotMap<ElementId, Node>,
    pub(crate) root: ElementId,
    pub(crate) host_size: Option<DVec2>,
    /// Differs between scenes, and changes with the root.
    pub(crate) epoch: u64,
    pub(crate) revision: u64,
    pub(crate) journal: Journal,
    pub(crate) layout: Lazy<Layout>,
    pub(crate) names: Names,
    /// The elements whose stroke is in host units.
    pub(crate) host_pens: FxHashSet<ElementId>,
    pub(crate) animator: Animator,
    pub(crate) history: Option<Box<History>>,
    pub(crate) shared_geometry: SharedGeometry,
    pub(crate) fonts: Fonts,
}

pub(crate) fn unique_number() -> u64 {
    static NEXT: AtomicU64 = AtomicU64::new(1);
    NEXT.fetch_add(1, Ordering::Relaxed)
}

impl Default for Scene {
    fn default() -> Self {
        Self::new()
    }
}

impl std::fmt::Debug for Scene {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Scene").field("elements", &self.element_count()).finish_non_exhaustive()
    }
}

impl Scene {
    /// A scene whose root is an empty canvas.
    pub fn new() -> Self {
        let mut nodes = SlotMap::with_key();
        let root = nodes.insert(Node::new(Settings::new(Kind::Canvas)));
        Self {
            nodes,
            root,
            host_size: None,
            epoch: unique_number(),
            revision: 0,
            journal: Journal::default(),
            layout: Lazy::default(),
            names: Names::default(),
            host_pens: FxHashSet::default(),
            animator: Animator::default(),
            history: None,
            shared_geometry: SharedGeometry::default(),
            fonts: Fonts::default(),
        }
    }

    /// The element that holds all others. It lies at the host's origin, unless it has a transform.
    #[inline]
    pub fn root(&self) -> ElementId {
        self.root
    }

    /// The number of elements, counting the root.
    pub fn element_count(&self) -> usize {
        self.nodes.len()
    }

    /// A number that grows with every change, to tell whether there is anything new to draw.
    #[inline]
    pub fn revision(&self) -> u64 {
        self.revision
    }

    /// The size of the window or picture that the root is laid out in; `None`, the default, sizes it to its content.
    pub fn host_size(&self) -> Option<DVec2> {
        self.host_size
    }

    /// Gives the root this size on each axis that it does not set. It clips no query.
    ///
    /// # Errors
    /// If it is negative or not finite.
    pub fn set_host_size(&mut self, size: impl Into<DVec2>) -> Result<(), SceneError> {
        let size = size.into();
        if !size.is_finite() || size.min_element() < 0.0 {
            return Err(SceneError::invalid("host_size", "must be finite and not negative", &size));
        }
        if self.host_size.replace(size) != Some(size) {
            self.revision += 1;
            self.layout.make_stale();
        }
        Ok(())
    }

    /// Whether the element is in the scene.
    #[inline]
    pub fn contains(&self, id: ElementId) -> bool {
        self.nodes.contains_key(id)
    }

    /// An element to read; `None` if it has been removed.
    #[inline]
    pub fn get(&self, id: ElementId) -> Option<ElementRef<'_>> {
        self.nodes.get(id).map(|node| ElementRef { scene: self, id, node })
    }

    /// As [`get`](Self::get), for where a missing element is a mistake.
    ///
    /// # Errors
    /// If it has been removed.
    #[inline]
    pub fn element(&self, id: ElementId) -> Result<ElementRef<'_>, SceneError> {
        self.node(id).map(|node| ElementRef { scene: self, id, node })
    }

    #[inline]
    pub(crate) fn node(&self, id: ElementId) -> Result<&Node, SceneError> {
        match self.nodes.get(id) {
            Some(node) => Ok(node),
            None => Err(SceneError::Removed(id)),
        }
    }

    /// The element's parent; `None` for the root.
    #[doc(alias = "GetParent")]
    #[inline]
    pub fn parent(&self, id: ElementId) -> Option<ElementId> {
        self.nodes.get(id)?.parent
    }

    /// The element's children in document order, which is back to front among those of one z-index.
    #[doc(alias = "GetChild", alias = "GetChildrenCount")]
    pub fn children(&self, id: ElementId) -> impl Iterator<Item = ElementId> + Clone + use<'_> {
        std::iter::successors(self.nodes.get(id).and_then(|node| node.first_child), |&child| self.nodes[child].next)
    }

    /// The element, its parent, and so on up to the root.
    pub fn ancestry(&self, id: ElementId) -> impl Iterator<Item = ElementId> + Clone + use<'_> {
        std::iter::successors(self.contains(id).then_some(id), |&id| self.nodes[id].parent)
    }

    /// The element and all its descendants in document order, each before its children.
    pub fn subtree(&self, id: ElementId) -> impl Iterator<Item = ElementId> + Clone + use<'_> {
        std::iter::successors(self.contains(id).then_some(id), move |&current| {
            self.nodes[current].first_child.or_else(|| self.after_subtree(current, id))
        })
    }

    /// What follows the subtree of `current` in a walk of the subtree of `top`.
    pub(crate) fn after_subtree(&self, current: ElementId, top: ElementId) -> Option<ElementId> {
        self.ancestry(current).take_while(|&id| id != top).find_map(|id| self.nodes[id].next)
    }

    /// Takes the element's local coordinates to the host's.
    ///
    /// # Errors
    /// If it has been removed.
    pub fn local_to_host(&self, id: ElementId) -> Result<DAffine2, SceneError> {
        self.local_to_ancestor(id, None)
    }

    /// Takes the host's coordinates to the element's.
    ///
    /// # Errors
    /// If it has been removed, or its transform flattens it.
    pub fn host_to_local(&self, id: ElementId) -> Result<DAffine2, SceneError> {
        invert(self.local_to_host(id)?).ok_or(SceneError::Singular(id))
    }

    /// Takes the local coordinates of `from` to those of `to`. Use it on a point with
    /// [`transform_point2`](DAffine2::transform_point2), and on a box with [`Rect::transformed`](crate::Rect::transformed).
    ///
    /// # Errors
    /// If either has been removed, or the transform of `to` flattens it.
    #[doc(alias = "TransformToVisual")]
    pub fn transform_between(&self, from: ElementId, to: ElementId) -> Result<DAffine2, SceneError> {
        self.host_to_local(to)?;
        // Going no higher than needed keeps the precision of neighbours far from the origin.
        let above_to: Vec<_> = self.ancestry(to).collect();
        let shared = self.ancestry(from).find(|id| above_to.contains(id));
        let down = invert(self.local_to_ancestor(to, shared)?).ok_or(SceneError::Singular(to))?;
        Ok(down * self.local_to_ancestor(from, shared)?)
    }

    fn local_to_ancestor(&self, id: ElementId, ancestor: Option<ElementId>) -> Result<DAffine2, SceneError> {
        self.node(id)?;
        let below = self.ancestry(id).take_while(|&id| Some(id) != ancestor).filter_map(|id| self.get(id));
        Ok(below.fold(DAffine2::IDENTITY, |so_far, element| element.local_to_parent() * so_far))
    }
}
