//! What an element is to an editor. It is told by attributes, so it is saved, copied and undone.

use silverpoint_scene::{Element, ElementId, ElementRef, Scene, SceneError, Visibility};

const KEY: &str = "editor";

/// An element that the editor's parts treat in a way of its own.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Role {
    /// A [`layer`], whose children are items.
    Layer,
    /// A [`group`](super::group), which is one item until it is entered.
    Group,
    /// A [`Connector`](super::Connector).
    Connector,
    /// A stroke of a [`Pen`](super::Pen).
    Ink,
}

impl Role {
    const ALL: [(Self, &str); 4] =
        [(Self::Layer, "layer"), (Self::Group, "group"), (Self::Connector, "connector"), (Self::Ink, "ink")];

    pub(super) fn canvas(self) -> Element {
        Element::canvas().attribute(KEY, Self::ALL[self as usize].1)
    }

    pub(super) fn of(element: ElementRef<'_>) -> Option<Self> {
        let word = element.attribute(KEY)?;
        Self::ALL.into_iter().find(|&(_, known)| known == word).map(|(role, _)| role)
    }

    pub(super) fn is(self, scene: &Scene, id: ElementId) -> bool {
        role(scene, id) == Some(self)
    }
}

/// The element's role, if it has one.
pub fn role(scene: &Scene, id: ElementId) -> Option<Role> {
    scene.get(id).and_then(Role::of)
}

/// A canvas to add to an editor's own, whose children are selected and edited as if they were that one's.
pub fn layer() -> Element {
    Role::Layer.canvas()
}

/// Locks or unlocks an item or a layer. The pointer passes through a locked one, and nothing moves or erases it.
///
/// # Errors
/// If it has been removed.
pub fn set_locked(scene: &mut Scene, id: ElementId, is_locked: bool) -> Result<(), SceneError> {
    let edit = scene.edit(id)?;
    if is_locked { edit.attribute("locked", "true") } else { edit.remove_attribute("locked") }.map(drop)
}

/// Whether the element or an ancestor is [locked](set_locked).
pub fn is_locked(scene: &Scene, id: ElementId) -> bool {
    scene.ancestry(id).filter_map(|id| scene.get(id)).any(has_lock)
}

pub(super) fn has_lock(element: ElementRef<'_>) -> bool {
    element.attribute("locked") == Some("true")
}

/// Whether it is shown and enabled, and neither it nor a member of it is locked.
pub(super) fn can_move(scene: &Scene, id: ElementId) -> bool {
    let is_free = |element: ElementRef<'_>| {
        element.enabled() && element.visibility() == Visibility::Visible && !has_lock(element)
    };
    let holds_lock = || scene.subtree(id).filter_map(|id| scene.get(id)).any(has_lock);
    scene.parent(id).is_some()
        && scene.ancestry(id).filter_map(|id| scene.get(id)).all(is_free)
        && !(Role::Group.is(scene, id) && holds_lock())
}

/// The topmost element on the way from `canvas` to `id` that `is_open` does not let the way through. Transient elements
/// are not items.
pub(super) fn item_within(
    scene: &Scene,
    canvas: ElementId,
    id: ElementId,
    is_open: impl Fn(ElementRef<'_>) -> bool,
) -> Option<ElementId> {
    scene.get(canvas)?;
    let mut found = None;
    for element in scene.ancestry(id).filter_map(|id| scene.get(id)) {
        if element.id() == canvas {
            return found;
        }
        if element.is_transient() {
            found = None;
        } else if Role::of(element) != Some(Role::Layer) && !is_open(element) {
            found = Some(element.id());
        }
    }
    None
}

/// The item of `canvas` that is `id` or holds it.
pub(super) fn item_of(scene: &Scene, canvas: ElementId, id: ElementId) -> Option<ElementId> {
    item_within(scene, canvas, id, |_| false)
}

/// As [`item_of`], in whichever group it is.
pub(super) fn member_of(scene: &Scene, canvas: ElementId, id: ElementId) -> Option<ElementId> {
    item_within(scene, canvas, id, |element| Role::of(element) == Some(Role::Group))
}

/// The items in a canvas, a layer or a group, from the back.
pub(super) fn items_in(scene: &Scene, container: ElementId) -> Vec<ElementId> {
    let children = scene.children(container).filter(|&id| scene.get(id).is_some_and(|child| !child.is_transient()));
    children.flat_map(|child| if Role::Layer.is(scene, child) { items_in(scene, child) } else { vec![child] }).collect()
}

/// Those of `items` that can move and are in none of the others, in the order in which they are drawn.
pub(super) fn movable(scene: &Scene, items: &[ElementId]) -> Vec<ElementId> {
    let mut items = outermost(scene, items);
    items.retain(|&id| can_move(scene, id));
    items
}

pub(super) fn outermost(scene: &Scene, items: &[ElementId]) -> Vec<ElementId> {
    let all: rustc_hash::FxHashSet<_> = items.iter().copied().filter(|&id| scene.contains(id)).collect();
    let mut items: Vec<_> =
        all.iter().copied().filter(|&id| !scene.ancestry(id).skip(1).any(|above| all.contains(&above))).collect();
    items.sort_by_cached_key(|&id| {
        let mut way: Vec<_> = scene.ancestry(id).filter_map(|id| scene.get(id)).map(ElementRef::order_key).collect();
        way.reverse();
        way
    });
    items
}
