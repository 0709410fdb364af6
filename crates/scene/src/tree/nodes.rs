//! Where the elements are kept, and the ids that find them.

use std::num::NonZeroU32;
use std::ops::{Index, IndexMut};

use crate::element::{Dirty, Marks, Settings};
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

    /// What a change from `old`, a state of the same element, invalidates.
    pub(crate) fn differences(&self, old: &Self) -> Dirty {
        let if_changed = |has_changed: bool, dirty| if has_changed { dirty } else { Dirty::NONE };
        let neighbours = |node: &Self| [node.first_child, node.next, node.previous];
        self.settings.differences(&old.settings)
            | if_changed(self.parent != old.parent, Dirty::PARENT | Dirty::ORDER | Dirty::BOX)
            | if_changed(self.order != old.order, Dirty::ORDER | Dirty::LAYOUT)
            | if_changed(neighbours(self) != neighbours(old), Dirty::LAYOUT)
    }
}

/// Nodes as they are in another state of the scene, each with its slot.
pub(crate) type Difference = Vec<(u32, Node)>;

/// Each node that has been changed since the latest snapshot, as it was then.
#[derive(Clone, Debug, Default)]
struct Originals {
    nodes: Difference,
    /// A bit for each slot.
    is_kept: Vec<u64>,
}

impl Originals {
    #[inline(never)]
    fn keep(&mut self, slot: u32, node: &Node) {
        let (word, bit) = (slot as usize / 64, 1 << (slot % 64));
        self.is_kept.resize(self.is_kept.len().max(word + 1), 0);
        if self.is_kept[word] & bit == 0 {
            self.is_kept[word] |= bit;
            self.nodes.push((slot, node.clone()));
        }
    }
}

/// Which slots are in use, which decides the ids to come.
#[derive(Clone, Copy, Debug)]
pub(super) struct Usage {
    first_free: Link,
    /// The slots from here on have never been used.
    end: u32,
    len: usize,
}

/// Slots with versions. Unlike a slot map's, they can be reached by slot alone, which makes every link smaller.
#[derive(Clone, Debug)]
pub(crate) struct Nodes {
    /// The first is never used, so that no link is 0.
    slots: Vec<Node>,
    pub(super) usage: Usage,
    scene: SceneId,
    /// `None` until the first snapshot.
    originals: Option<Box<Originals>>,
}

impl Nodes {
    pub(super) fn new() -> Self {
        let usage = Usage { first_free: None, end: 1, len: 0 };
        Self { slots: vec![Node::new(Settings::new(Kind::Canvas), 0)], usage, scene: SceneId::new(), originals: None }
    }

    #[inline]
    pub(crate) fn scene_id(&self) -> SceneId {
        self.scene
    }

    pub(crate) fn len(&self) -> usize {
        self.usage.len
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
        self.usage.len += 1;
        let slot = match self.usage.first_free.map(NonZeroU32::get) {
            Some(slot) => {
                self.usage.first_free = self.slots[slot as usize].next;
                slot
            }
            None => {
                let slot = self.usage.end;
                self.usage.end += 1;
                if slot as usize == self.slots.len() {
                    if self.originals.is_none() {
                        self.slots.push(Node::new(settings, 1));
                        return LocalId::new(slot, 1).in_scene(self.scene);
                    }
                    self.slots.push(Node::new(Settings::new(Kind::Canvas), 0));
                }
                slot
            }
        };
        let id = LocalId::new(slot, self.slots[slot as usize].version + 1).in_scene(self.scene);
        self[id] = Node::new(settings, id.version());
        id
    }

    /// The nodes as they were at the last call, where they have been changed since.
    pub(crate) fn take_originals(&mut self) -> Difference {
        let Originals { nodes, is_kept } = &mut **self.originals.get_or_insert_default();
        nodes.iter().for_each(|&(slot, _)| is_kept[slot as usize / 64] = 0);
        let room = nodes.len();
        let mut taken = std::mem::replace(nodes, Vec::with_capacity(room));
        if taken.capacity() > 2 * room {
            taken.shrink_to_fit();
        }
        taken
    }

    /// Swaps a node with `other`, and returns the slot's element before and after.
    pub(crate) fn exchange(&mut self, slot: u32, other: &mut Node) -> [Option<ElementId>; 2] {
        let node = &mut self.slots[slot as usize];
        std::mem::swap(node, other);
        node.logged_at = other.logged_at;
        [other.version, node.version]
            .map(|version| (version % 2 == 1).then(|| LocalId::new(slot, version).in_scene(self.scene)))
    }

    /// The element's note of its latest entry in the journal, which is no part of its state.
    #[inline]
    pub(super) fn logged_at(&mut self, id: ElementId) -> &mut u32 {
        &mut self.slots[id.slot() as usize].logged_at
    }

    /// Makes the id find nothing, and keeps the slot for it.
    pub(crate) fn detach(&mut self, id: ElementId) {
        self.usage.len -= 1;
        self[id].version = id.version().wrapping_add(1);
        self[id].mark(Marks::DETACHED, true);
    }

    pub(crate) fn reattach(&mut self, id: ElementId) {
        self.usage.len += 1;
        self[id].version = id.version();
        self[id].mark(Marks::DETACHED, false);
    }

    /// Lets go of a detached element.
    pub(crate) fn free(&mut self, id: ElementId) {
        self[id] = Node::new(Settings::new(Kind::Canvas), self[id].version);
        // A slot that has been through every version is not used again, or its ids would come to mean another element.
        if self[id].version != 0 {
            self[id].next = std::mem::replace(&mut self.usage.first_free, link_to(id));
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
        let node = &mut self.slots[id.slot() as usize];
        if let Some(originals) = &mut self.originals {
            originals.keep(id.slot(), node);
        }
        node
    }
}
