//! Where the elements are kept, and the ids that find them.

use std::num::NonZeroU32;
use std::ops::{Index, IndexMut};

use crate::element::{Marks, Settings};
use crate::value::{ElementId, Kind, LocalId, SceneId};

/// Another node's slot, in a third of the room of its id.
pub(super) type Link = Option<NonZeroU32>;

#[inline]
pub(super) fn link_to(id: impl Into<Option<ElementId>>) -> Link {
    NonZeroU32::new(id.into()?.slot())
}

/// What a move reads and writes comes last, here and in the settings, so that it shares a cache line or two.
#[derive(Clone, Debug)]
#[repr(C)]
pub(crate) struct Node {
    pub(super) first_child: Link,
    /// In a free slot, the next free one.
    pub(super) next: Link,
    /// The sibling before; on the first child, the last one.
    pub(super) previous: Link,
    pub(super) parent: Link,
    /// Rises along the siblings, with gaps to insert into.
    pub(crate) order: u64,
    pub(crate) settings: Settings,
    pub(crate) logged_at: u32,
    /// Odd while the slot holds an element of the scene.
    version: u32,
}

impl Node {
    #[inline]
    fn new(mut settings: Settings, version: u32) -> Self {
        settings.marks = Marks::LAID_OUT;
        Self { first_child: None, next: None, previous: None, parent: None, order: 0, settings, logged_at: 0, version }
    }

    #[inline]
    pub(crate) fn is(&self, marks: Marks) -> bool {
        self.settings.marks.any(marks)
    }

    #[inline]
    pub(crate) fn mark(&mut self, marks: Marks, is_set: bool) {
        self.settings.marks.set(marks, is_set);
    }
}

/// Slots with versions. Unlike a slot map's, they can be reached by slot alone, which makes every link smaller.
#[derive(Clone, Debug)]
pub(crate) struct Nodes {
    /// The first is never used, so that no link is 0.
    slots: Vec<Node>,
    first_free: Link,
    len: usize,
    scene: SceneId,
}

impl Nodes {
    pub(super) fn new() -> Self {
        Self { slots: vec![Node::new(Settings::new(Kind::Canvas), 0)], first_free: None, len: 0, scene: SceneId::new() }
    }

    #[inline]
    pub(crate) fn scene_id(&self) -> SceneId {
        self.scene
    }

    pub(crate) fn len(&self) -> usize {
        self.len
    }

    #[inline]
    pub(crate) fn get(&self, id: ElementId) -> Option<&Node> {
        let node = self.slots.get(id.slot() as usize)?;
        (node.version == id.version() && self.scene.admits(id.scene_id())).then_some(node)
    }

    /// Whether the element has been removed and still holds its slot.
    pub(crate) fn is_detached(&self, id: ElementId) -> bool {
        let holds_slot = |node: &Node| node.is(Marks::DETACHED) && node.version == id.version().wrapping_add(1);
        self.scene.admits(id.scene_id()) && self.slots.get(id.slot() as usize).is_some_and(holds_slot)
    }

    #[inline]
    pub(super) fn id(&self, link: Link) -> Option<ElementId> {
        let slot = link?.get();
        Some(LocalId::new(slot, self.slots[slot as usize].version).in_scene(self.scene))
    }

    #[inline]
    pub(super) fn insert(&mut self, settings: Settings) -> ElementId {
        self.len += 1;
        let Some(slot) = self.first_free.map(NonZeroU32::get) else {
            self.slots.push(Node::new(settings, 1));
            return LocalId::new(self.slots.len() as u32 - 1, 1).in_scene(self.scene);
        };
        let node = &mut self.slots[slot as usize];
        self.first_free = node.next;
        *node = Node::new(settings, node.version + 1);
        LocalId::new(slot, node.version).in_scene(self.scene)
    }

    /// Makes the id find nothing, and keeps the slot for it.
    pub(crate) fn detach(&mut self, id: ElementId) {
        self.len -= 1;
        self[id].version = id.version().wrapping_add(1);
        self[id].mark(Marks::DETACHED, true);
    }

    pub(crate) fn reattach(&mut self, id: ElementId) {
        self.len += 1;
        self[id].version = id.version();
        self[id].mark(Marks::DETACHED, false);
    }

    /// Lets go of a detached element.
    pub(crate) fn free(&mut self, id: ElementId) {
        self[id] = Node::new(Settings::new(Kind::Canvas), self[id].version);
        // A slot that has been through every version is not used again, or its ids would come to mean another element.
        if self[id].version != 0 {
            self[id].next = std::mem::replace(&mut self.first_free, link_to(id));
        }
    }
}

/// The slot of an id that this scene gave out, whatever is in it now.
impl Index<ElementId> for Nodes {
    type Output = Node;

    #[inline]
    fn index(&self, id: ElementId) -> &Node {
        &self.slots[id.slot() as usize]
    }
}

impl IndexMut<ElementId> for Nodes {
    #[inline]
    fn index_mut(&mut self, id: ElementId) -> &mut Node {
        &mut self.slots[id.slot() as usize]
    }
}
