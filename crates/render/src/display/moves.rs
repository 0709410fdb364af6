//! Follows elements that have only moved, which in a game is all of them in every frame.

use glam::{DAffine2, DVec2};
use silverpoint_geometry::Rect;
use silverpoint_scene::{ElementRef, Scene};

use super::Display;
use super::listing::to_local;
use crate::tree::{EMPTY, NodeIndex, is_empty, slot_of};

/// Within this many pixels of its space's origin, adding up a parent's steps leaves no error that could be seen.
const NEAR: f64 = 1e6;

/// What the children of one element share, worked out once for a run of their moves.
pub(super) struct Siblings {
    pub(super) parent: NodeIndex,
    /// The parent's entry, if it is listed.
    entry: Option<u32>,
    /// In the parent's coordinates: where every child is listed, and where one is worth keeping in the list.
    cull_rect: Rect,
    near: Rect,
    /// A box round where the children have moved to.
    reached: Rect,
}

impl Display {
    pub(super) fn begin_moves(&self, parent: NodeIndex) -> Siblings {
        let entry = self.entry_of[parent];
        // Before a listing, entries may name spaces that are gone.
        let [cull_rect, near] = entry.filter(|_| !self.must_list).map_or([EMPTY; 2], |entry| {
            let child_state = &self.entries[entry as usize].child_state;
            let space = &self.spaces[child_state.state.space as usize];
            [space.cull_rect, space.near].map(|pixels| to_local(pixels, child_state))
        });
        Siblings { parent, entry, cull_rect, near, reached: EMPTY }
    }

    pub(super) fn end_moves(&mut self, scene: &Scene, siblings: &Siblings) {
        self.tree.grow(scene, siblings.parent, siblings.reached);
        if siblings.entry.is_none() {
            self.check_unlisted(siblings.parent);
        }
    }

    #[inline]
    pub(super) fn follow_move(&mut self, scene: &Scene, element: ElementRef<'_>, siblings: &mut Siblings) {
        let slot = slot_of(element.id());
        let rough = if self.entry_of[slot].is_none() { self.tree.conservative_box(element) } else { None };
        self.tree.boxes[slot] = match rough {
            Some(rough) if !rough.intersects(siblings.cull_rect) => rough,
            _ => self.follow_exactly(scene, element, siblings),
        };
        siblings.reached = siblings.reached.union(self.tree.boxes[slot]);
    }

    /// Returns the element's box.
    #[inline(never)]
    pub(super) fn follow_exactly(&mut self, scene: &Scene, element: ElementRef<'_>, siblings: &Siblings) -> Rect {
        let (slot, to_parent) = (slot_of(element.id()), element.local_to_parent());
        let bounds = self.tree.exact_box(slot, to_parent);
        match (self.entry_of[slot], siblings.entry) {
            (Some(index), Some(above)) if !self.must_list && !is_empty(bounds) => {
                if !bounds.intersects(siblings.near) {
                    self.mark_offscreen(index);
                }
                let state = &self.entries[above as usize].child_state.state;
                if !self.move_subtree(scene, index, state.to_space * to_parent, state.space) {
                    self.refresh_subtree(scene, element, self.entries[above as usize].child_state);
                }
            }
            (Some(index), _) => (self.entries[index as usize].has_moved, self.must_list) = (true, true),
            (None, Some(above)) if bounds.intersects(siblings.cull_rect) => self.exclude_from_cull_rect(bounds, above),
            (None, _) => {}
        }
        bounds
    }

    fn mark_offscreen(&mut self, index: u32) {
        let entry = &mut self.entries[index as usize];
        if !std::mem::replace(&mut entry.is_offscreen, true) {
            self.offscreen_count += 1 + entry.listed_below as usize;
        }
    }

    /// Places a listed subtree anew, if the entry `index` at its top is plain and can go to `to_space` in `space`.
    #[inline(always)]
    fn move_subtree(&mut self, scene: &Scene, index: u32, to_space: DAffine2, space: u8) -> bool {
        let entry = &mut self.entries[index as usize];
        let (slot, before) = (slot_of(entry.id), entry.child_state.state);
        let is_moved = !entry.is_stale && before.space == space && entry.try_move(&mut self.painter, to_space);
        if is_moved && self.tree.has_children[slot] {
            let is_near = before.to_space.translation.abs().max(to_space.translation.abs()).max_element() < NEAR;
            let only_slides = is_near && before.to_space.matrix2 == to_space.matrix2;
            self.move_children(scene, index, only_slides.then(|| to_space.translation - before.to_space.translation));
        }
        is_moved
    }

    /// `slide` is how far the entry `above` went, if that is all it did. This recurses to the scene's greatest depth.
    fn move_children(&mut self, scene: &Scene, above: u32, slide: Option<DVec2>) {
        let parent = &self.entries[above as usize];
        let (slot, state, mut cull_rect) = (slot_of(parent.id), parent.child_state.state, None);
        for position in 0..self.tree.nodes[slot].children.len() {
            let child = self.tree.nodes[slot].children[position] as NodeIndex;
            let Some(index) = self.entry_of[child] else {
                let cull_rect =
                    cull_rect.get_or_insert_with(|| self.cull_rect(&self.entries[above as usize].child_state));
                if self.tree.boxes[child].intersects(*cull_rect) {
                    self.exclude_from_cull_rect(self.tree.boxes[child], above);
                }
                continue;
            };
            let entry = &self.entries[index as usize];
            let (id, before) = (entry.id, entry.child_state.state.to_space);
            let slid = slide.map(|slide| DAffine2 { translation: before.translation + slide, ..before });
            let to_space = slid.or_else(|| Some(state.to_space * scene.get(id)?.local_to_parent()));
            if !to_space.is_some_and(|to_space| self.move_subtree(scene, index, to_space, state.space))
                && let Some(element) = scene.get(id)
            {
                self.refresh_subtree(scene, element, self.entries[above as usize].child_state);
            }
        }
    }

    /// Follows a child of the entry `above` that is not listed and has come into the cull rectangle, at `bounds`.
    ///
    /// Until it reaches the view, the cull rectangle gives way to it. So a crowd that comes in one by one is listed together.
    pub(super) fn exclude_from_cull_rect(&mut self, bounds: Rect, above: u32) {
        let child_state = &self.entries[above as usize].child_state;
        let in_space = bounds.transformed(child_state.state.to_space).inflated(child_state.spread);
        self.must_list |= !self.spaces[child_state.state.space as usize].shrink_cull_rect(in_space, self.view);
    }
}
