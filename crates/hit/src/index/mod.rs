//! What queries read in place of the scene: each element's transform, order and areas, and for each group a tree of
//! its children's boxes.
//!
//! A group's tree is in the group's own coordinates, so moving or zooming the group changes one entry.

mod pieces;
mod placement;
mod refresh;
mod shapes;

use std::collections::BinaryHeap;

use glam::{DAffine2, DVec2};
use silverpoint_geometry::Rect;
use silverpoint_scene::ElementId;
use silverpoint_scene::backend::{ChangeCursor, slot};

pub(crate) use self::shapes::Outlines;
use self::shapes::{ShapeId, Shapes};
use crate::clip::CutAreas;
use crate::tree::{EVERYWHERE, Lane, Spots, Tree};

/// An element's place among the entries.
pub(crate) type Slot = u32;

/// In place of the number of a group.
const NO_GROUP: u32 = u32::MAX;

#[derive(Debug, Default)]
pub(crate) struct Index {
    cursor: ChangeCursor,
    entries: Vec<Entry>,
    /// Where each element is in its parent's tree.
    spots: Spots,
    groups: Vec<Group>,
    unused_groups: Vec<u32>,
    pub(crate) shapes: Shapes,
    pub(crate) cut_areas: CutAreas,
    pub(crate) root: Slot,
    /// The groups whose trees are to be settled. Kept, like the next two, to save allocating.
    changed_groups: Vec<u32>,
    /// The depth of each in the upper half, and its number in the lower.
    deepest_first: BinaryHeap<u64>,
    lanes: Vec<Lane>,
}

#[derive(Clone, Debug)]
#[repr(C)]
pub(crate) struct Entry {
    pub(crate) to_parent: DAffine2,
    pub(crate) id: ElementId,
    order: u64,
    z_index: i32,
    pub(crate) shape: ShapeId,
    /// The layers of its own area.
    pub(crate) layers: u32,
    /// The group that it is a member of.
    parent: u32,
    /// The group of its own children and clips.
    group: u32,
    /// Whether it sets its layers, and does not just inherit them.
    pub(crate) sets_layers: bool,
    allows_hits: bool,
    /// Whether it allows hits and its transform leaves an area.
    pub(crate) is_open: bool,
}

impl Default for Entry {
    fn default() -> Self {
        Self {
            to_parent: DAffine2::IDENTITY,
            id: ElementId::default(),
            order: 0,
            z_index: 0,
            shape: ShapeId::NONE,
            layers: 0,
            parent: NO_GROUP,
            group: NO_GROUP,
            sets_layers: false,
            allows_hits: false,
            is_open: false,
        }
    }
}

impl Entry {
    /// Sorts siblings from back to front, and leaves the lowest 32 bits free.
    #[inline]
    pub(crate) fn rank(&self) -> u128 {
        u128::from(self.z_index.cast_unsigned() ^ (1 << 31)) << 96 | u128::from(self.order) << 32
    }
}

/// What an element with children or clips has besides its entry.
#[derive(Debug, Default)]
pub(crate) struct Group {
    pub(crate) tree: Tree,
    /// What the tree's boxes are relative to, which keeps their precision far from the group's own origin.
    pub(crate) origin: DVec2,
    pub(crate) clips: Vec<Outlines>,
    /// `None` once the element has been removed. The group lives on until its members have heard of that.
    owner: Option<Slot>,
    members: u32,
    /// Members to be added to the tree.
    waiting: Vec<Slot>,
    /// The room that a member has on average, which tells how many others a box is in the way of.
    area_per_member: f64,
    is_changed: bool,
}

impl Index {
    #[inline]
    pub(crate) fn entry(&self, slot: Slot) -> &Entry {
        &self.entries[slot as usize]
    }

    /// Brings entries into the cache. A short loop waits for many at once, where the tests would wait for each in turn.
    #[inline]
    pub(crate) fn fetch(&self, slots: &[Slot]) {
        let both_ends = |entry: &Entry| entry.to_parent.matrix2.x_axis.x.to_bits() ^ u64::from(entry.is_open);
        std::hint::black_box(slots.iter().fold(0, |all, &slot| all ^ both_ends(self.entry(slot))));
    }

    /// `None` if the element has been removed.
    #[inline]
    pub(crate) fn slot_of(&self, id: ElementId) -> Option<Slot> {
        let is_known =
            self.entries.get(slot(id)).is_some_and(|entry| entry.id == id && entry.id.scene_id().admits(id.scene_id()));
        is_known.then_some(slot(id) as Slot)
    }

    #[inline]
    pub(crate) fn group_of(&self, entry: &Entry) -> Option<&Group> {
        self.groups.get(entry.group as usize)
    }

    #[inline]
    pub(crate) fn parent_of(&self, slot: Slot) -> Option<Slot> {
        self.groups.get(self.entry(slot).parent as usize)?.owner
    }

    /// The element, its parent, and so on up to the root.
    #[inline]
    pub(crate) fn ancestry(&self, slot: Slot) -> impl Iterator<Item = Slot> + Clone {
        std::iter::successors(Some(slot), |&slot| self.parent_of(slot))
    }

    /// Sorts what is painted later first.
    pub(crate) fn front_to_back(&self, a: Slot, b: Slot) -> std::cmp::Ordering {
        let (depth_a, depth_b) = (self.ancestry(a).count(), self.ancestry(b).count());
        let level = self.ancestry(a).skip(depth_a.saturating_sub(depth_b));
        let apart = level.zip(self.ancestry(b).skip(depth_b.saturating_sub(depth_a))).take_while(|(a, b)| a != b);
        apart.last().map_or(depth_b.cmp(&depth_a), |(a, b)| self.entry(b).rank().cmp(&self.entry(a).rank()))
    }

    /// A box that holds the element's region after `transform` from its coordinates, and the layers in that region.
    #[inline(always)]
    pub(crate) fn bounds_under(&self, entry: &Entry, transform: DAffine2) -> Option<(Rect, u32)> {
        let shape = self.shapes.get(entry.shape).filter(|_| entry.layers != 0);
        let own = shape.map(|shape| (shape.bounds_under(&transform), entry.layers));
        match self.group_of(entry) {
            None => own,
            Some(group) => group.bounds_with(own, &{ transform }),
        }
    }
}

impl Group {
    #[inline(never)]
    fn bounds_with(&self, own: Option<(Rect, u32)>, transform: &DAffine2) -> Option<(Rect, u32)> {
        let own = own.map(|(bounds, layers)| (if bounds.is_finite() { bounds } else { EVERYWHERE }, layers));
        let members =
            self.tree.summary().map(|all| (box_under(all.extent.to_rect(self.origin), transform), all.layers));
        let (bounds, layers) = match (own, members) {
            (Some(own), Some(members)) => (own.0.union(members.0), own.1 | members.1),
            _ => own.or(members)?,
        };
        let clip =
            |bounds: Rect, clip: &Outlines| bounds.intersection(box_under(clip.geometry.outer_bounds()?, transform));
        Some((self.clips.iter().try_fold(bounds, clip)?, layers))
    }
}

/// A box that holds `rect` after `transform`, even where that overflows.
#[inline]
pub(crate) fn box_under(rect: Rect, transform: &DAffine2) -> Rect {
    Some(rect.transformed(*transform)).filter(|rect| rect.is_finite()).unwrap_or(EVERYWHERE)
}
