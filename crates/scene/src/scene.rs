//! The front door: a scene, to read and to edit.

mod accessors;
mod animate;
mod artwork;
mod changes;
mod drawing;
mod edit;
mod element_ref;
#[cfg(feature = "text")]
mod fonts;
mod mistakes;
mod names;
mod parts;
mod rasterizer;
mod references;
mod snapshot;
mod steps;
mod structure;
mod styles;
mod undo;

use glam::{DAffine2, DVec2};

pub use artwork::shape_bounds;
pub use changes::ChangeCursor;
pub use edit::Edit;
pub use element_ref::{ElementRef, content, hit_content};
#[cfg(feature = "text")]
pub use fonts::{shape_as_editor, with_fonts};
use mistakes::Mistakes;
pub use parts::{Dress, asides, authored_children, bindings, set_dresser, standing, triggers};
pub use rasterizer::Rasterizer;
pub use references::{REFERENCE, free_name};
pub use snapshot::Snapshot;
use snapshot::Snapshots;
pub use styles::{is_in_state, is_own, is_styled, palette, restyle, set_palette, set_states, tier, touch};

use crate::animation::Animator;
use crate::content::SharedGeometry;
use crate::element::{Dresser, Marks};
use crate::history::History;
use crate::layout::Model;
use crate::value::{ElementId, SceneError, invert, unique_number};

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
    pub(crate) model: Model,
    /// Differs between scenes, and changes with the root.
    pub(crate) epoch: u64,
    pub(crate) animator: Animator,
    history: Option<Box<History>>,
    shared_geometry: SharedGeometry,
    mistakes: Mistakes,
    snapshots: Snapshots,
    /// For the controls and bindings that come in with none of their own.
    dresser: Option<Dresser>,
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
        Self {
            model: Model::new(),
            epoch: unique_number(),
            animator: Animator::default(),
            history: None,
            shared_geometry: SharedGeometry::default(),
            mistakes: Mistakes::default(),
            snapshots: Snapshots::default(),
            dresser: None,
        }
    }

    /// The element that holds all others. It lies at the host's origin, unless it has a transform.
    #[inline]
    pub fn root(&self) -> ElementId {
        self.model.tree.root
    }

    /// The number of elements, counting the root.
    pub fn element_count(&self) -> usize {
        self.model.tree.nodes.len()
    }

    /// A number that grows with every change, to tell whether there is anything new to draw.
    #[inline]
    pub fn revision(&self) -> u64 {
        self.model.tree.revision
    }

    /// The size of the window or picture that the root is laid out in; `None`, the default, sizes it to its content.
    pub fn host_size(&self) -> Option<DVec2> {
        self.model.host_size()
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
        self.model.set_host_size(size);
        Ok(())
    }

    /// Whether the element is in the scene.
    #[inline]
    pub fn contains(&self, id: ElementId) -> bool {
        self.model.tree.contains(id)
    }

    /// An element to read; `None` if it has been removed.
    #[inline]
    pub fn get(&self, id: ElementId) -> Option<ElementRef<'_>> {
        self.model.tree.nodes.get(id).map(|node| ElementRef { scene: self, id, node })
    }

    /// As [`get`](Self::get), for where a missing element is a mistake.
    ///
    /// # Errors
    /// If it has been removed.
    #[inline]
    pub fn element(&self, id: ElementId) -> Result<ElementRef<'_>, SceneError> {
        self.model.tree.node(id).map(|node| ElementRef { scene: self, id, node })
    }

    /// The element's parent; `None` for the root.
    #[doc(alias = "GetParent")]
    #[inline]
    pub fn parent(&self, id: ElementId) -> Option<ElementId> {
        self.model.tree.parent(id)
    }

    /// The element's children in document order, which is back to front among those of one z-index.
    ///
    /// Its context menu is none of them, though it is in its [`subtree`](Self::subtree).
    #[doc(alias = "GetChild", alias = "GetChildrenCount")]
    pub fn children(&self, id: ElementId) -> impl Iterator<Item = ElementId> + Clone + use<'_> {
        self.model.tree.children(id).filter(|&child| !self.model.tree.nodes[child].is(Marks::ASIDE))
    }

    /// The element, its parent, and so on up to the root.
    pub fn ancestry(&self, id: ElementId) -> impl Iterator<Item = ElementId> + Clone + use<'_> {
        self.model.tree.ancestry(id)
    }

    /// The element and all its descendants in document order, each before its children.
    pub fn subtree(&self, id: ElementId) -> impl Iterator<Item = ElementId> + Clone + use<'_> {
        self.model.tree.subtree(id)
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
        self.model.tree.node(id)?;
        let below = self.ancestry(id).take_while(|&id| Some(id) != ancestor).filter_map(|id| self.get(id));
        Ok(below.fold(DAffine2::IDENTITY, |so_far, element| element.local_to_parent() * so_far))
    }
}
