//! Finds the elements near the view, and keeps their entries up to date.
//!
//! The walks here recurse, to the scene's greatest depth.

use silverpoint_geometry::Rect;
use silverpoint_geometry::backend::is_invertible;
use silverpoint_scene::{ElementRef, Scene};
use smallvec::SmallVec;

use super::entry::{Entry, Inherited};
use super::{Display, MARGIN, Step, ZOOM_MARGIN};
use crate::paint::DrawState;
use crate::tree::{EMPTY, NodeIndex, is_empty, slot_of};

impl Display {
    /// What the root inherits.
    pub(super) fn host(&self) -> Inherited {
        let space = &self.spaces[0];
        let state = DrawState { to_space: space.base, space: 0, is_turned: space.is_turned, clip: 0, opacity: 1.0 };
        Inherited { state, epoch: self.epoch, ..Inherited::default() }
    }

    fn near_view(&self) -> Rect {
        let margin = self.view.size() * if self.is_zooming_out { ZOOM_MARGIN } else { MARGIN };
        Rect { min: self.view.min - margin, max: self.view.max + margin }
    }

    /// Lists the tree again. Entries that are still right are left as they are.
    pub(super) fn list(&mut self, scene: &Scene) {
        (self.listing, self.offscreen_count) = (self.listing.wrapping_add(1), 0);
        self.set_cull_rects(self.near_view(), None);
        let before = std::mem::take(&mut self.steps);
        self.steps.reserve(before.len());
        let (root, host) = (slot_of(scene.root()), self.host());
        if !is_empty(self.tree.boxes[root]) {
            self.list_subtree(scene, root, &host, true);
        }

        for step in before {
            let Step::Enter(index) = step else { continue };
            let entry = &mut self.entries[index as usize];
            if entry.listing != self.listing {
                entry.release(&mut self.painter);
                self.entry_of[slot_of(entry.id)].take_if(|listed| *listed == index);
                self.vacant.push(index);
            }
        }
    }

    /// Returns how many descendants it listed.
    fn list_subtree(&mut self, scene: &Scene, slot: NodeIndex, parent: &Inherited, parent_changed: bool) -> u32 {
        let (index, changed) = self.enter(scene, slot, parent, parent_changed);
        let mut listed_below = 0;
        if !self.tree.nodes[slot].children.is_empty() {
            let child_state = self.entries[index as usize].child_state;
            for child in self.children_in(scene, slot, self.cull_rect(&child_state)) {
                listed_below += 1 + self.list_subtree(scene, child, &child_state, changed);
            }
            if self.tree.nodes[slot].may_shrink
                && let Some(element) = scene.get(self.tree.nodes[slot].id)
            {
                self.tree.measure(element);
            }
        }
        let entry = &mut self.entries[index as usize];
        entry.listed_below = listed_below;
        if entry.layer.is_some() {
            self.steps.push(Step::Leave(index));
        }
        listed_below
    }

    fn children_in(&mut self, scene: &Scene, slot: NodeIndex, cull_rect: Rect) -> SmallVec<[NodeIndex; 4]> {
        let children = self.tree.nodes[slot].children.iter().map(|&child| child as NodeIndex);
        let mut near: SmallVec<[_; 4]> =
            children.filter(|&child| self.tree.boxes[child].intersects(cull_rect)).collect();
        // The box of one that was not listed may be a rough one.
        near.retain(|&mut child| self.entry_of[child].is_some() || self.tree.place(scene, child).intersects(cull_rect));
        near
    }

    /// Lists one element. Returns its entry, and whether that passes down something else than before.
    #[inline]
    fn enter(&mut self, scene: &Scene, slot: NodeIndex, parent: &Inherited, parent_changed: bool) -> (u32, bool) {
        let node = &self.tree.nodes[slot];
        let (id, has_changed) = (node.id, node.changed_in == self.tree.frame);
        let index = *self.entry_of[slot].get_or_insert_with(|| match self.vacant.pop() {
            Some(index) => {
                self.entries[index as usize] = Entry::new(id);
                index
            }
            None => {
                self.entries.push(Entry::new(id));
                self.entries.len() as u32 - 1
            }
        });
        let entry = &mut self.entries[index as usize];
        (entry.listing, entry.is_offscreen) = (self.listing, false);
        self.steps.push(Step::Enter(index));
        // Whether its opacity needs a layer depends on what is below it.
        entry.is_stale |= has_changed && scene.get(id).is_some_and(|element| element.opacity() < 1.0);
        let needs_work = parent_changed || entry.is_stale || entry.has_moved;
        (index, needs_work && scene.get(id).is_some_and(|element| self.refresh(scene, element, index, parent)))
    }

    /// Brings one entry up to date, and returns whether it passes down something else than before.
    fn refresh(&mut self, scene: &Scene, element: ElementRef<'_>, index: u32, parent: &Inherited) -> bool {
        let mut from = *parent;
        from.state.to_space *= element.local_to_parent();
        if let Some(space) = self.spaces.iter().position(|space| space.element == Some(element.id())) {
            let (to_space, is_turned) = (self.spaces[space].base, self.spaces[space].is_turned);
            from.state = DrawState { to_space, space: space as u8, is_turned, ..from.state };
        }

        let entry = &mut self.entries[index as usize];
        let before = entry.child_state;
        entry.has_moved = false;
        if entry.is_stale || !entry.has_same_style(&from) || !entry.try_move(&mut self.painter, from.state.to_space) {
            let (had_layer, drawn) = (entry.layer.is_some(), (!self.must_batch).then(|| entry.fingerprint()));
            // A mask may be laid over the box of the children, which must not depend on where they have been.
            if entry.is_stale && element.opacity_mask().is_some() {
                self.tree.measure_subtree(scene, slot_of(element.id()));
            }
            entry.make(&mut self.painter, &self.tree, element, from);
            self.must_list |= had_layer != entry.layer.is_some();
            self.must_batch |= drawn.is_some_and(|drawn| drawn != entry.fingerprint());
        }
        entry.child_state != before
    }

    /// Follows a change to a listed element, between listings.
    pub(super) fn refresh_subtree(&mut self, scene: &Scene, element: ElementRef<'_>, parent: Inherited) {
        let slot = slot_of(element.id());
        let Some(index) = self.entry_of[slot] else { return };
        if !self.refresh(scene, element, index, &parent) || self.tree.nodes[slot].children.is_empty() {
            return;
        }
        let child_state = self.entries[index as usize].child_state;
        let cull_rect = self.cull_rect(&child_state);
        for position in 0..self.tree.nodes[slot].children.len() {
            let child = self.tree.nodes[slot].children[position] as NodeIndex;
            if self.entry_of[child].is_none() {
                self.must_list |= self.tree.boxes[child].intersects(cull_rect);
            } else if let Some(element) = scene.get(self.tree.nodes[child].id) {
                self.refresh_subtree(scene, element, child_state);
            }
        }
    }

    /// Follows a change to an element that is not listed.
    pub(super) fn check_unlisted(&mut self, mut slot: NodeIndex) {
        while !self.must_list {
            let Some(parent) = self.tree.nodes[slot].parent() else { break };
            if let Some(above) = self.entry_of[parent] {
                let cull_rect = self.cull_rect(&self.entries[above as usize].child_state);
                if self.tree.boxes[slot].intersects(cull_rect) {
                    self.exclude_from_cull_rect(self.tree.boxes[slot], above);
                }
                return;
            }
            slot = parent;
        }
        self.must_list = true;
    }

    /// Decides whether the spaces have drifted so far that the tree must be listed again.
    pub(super) fn check_cull_rects(&mut self, scene: &Scene) {
        self.must_list |= self.offscreen_count * 4 > self.steps.len();
        let root = slot_of(scene.root());
        let has_left_cull_rect = |index: usize, display: &Self| {
            let space = &display.spaces[index];
            let slot = space.element.map_or(root, slot_of);
            let has_left = !space.cull_rect.contains_rect(space.view_to_space(display.view));
            display.entry_of[slot].filter(|_| has_left).map(|entry| (slot, entry))
        };
        for index in 0..self.spaces.len() {
            let Some((slot, entry)) = has_left_cull_rect(index, self).filter(|_| !self.must_list) else { continue };
            // The list is kept while nothing new is in view, unless most of it is out of view by now.
            let listed = self.entries[entry as usize].listed_below as usize;
            let clear = [self.near_view(), self.view]
                .into_iter()
                .find_map(|pixels| Some((pixels, self.count_listed_in(slot, pixels)?)));
            match clear {
                Some((pixels, near)) if 2 * near >= listed => self.set_cull_rects(pixels, Some(slot)),
                _ => self.must_list = true,
            }
        }
    }

    /// How many listed elements below `slot` meet a box of the view's pixels; `None` if one that is not listed does.
    fn count_listed_in(&self, slot: NodeIndex, pixels: Rect) -> Option<usize> {
        let child_state = &self.entries[self.entry_of[slot]? as usize].child_state;
        let children = &self.tree.nodes[slot].children;
        if children.is_empty() {
            return Some(0);
        }
        let cull_rect = to_local(self.spaces[child_state.state.space as usize].view_to_space(pixels), child_state);
        let near = children
            .iter()
            .map(|&child| child as NodeIndex)
            .filter(|&child| self.tree.boxes[child].intersects(cull_rect));
        near.map(|child| Some(1 + self.count_listed_in(child, pixels)?)).sum()
    }

    /// Sets the cull rectangles of the spaces in the subtree of `top`, or of all, to a box of the view's pixels.
    fn set_cull_rects(&mut self, pixels: Rect, top: Option<NodeIndex>) {
        let parent = |&slot: &NodeIndex| self.tree.nodes[slot].parent();
        let (top, near) = (top.filter(|top| parent(top).is_some()), self.near_view());
        for space in &mut self.spaces {
            let mut ancestry = std::iter::successors(space.element.map(slot_of), parent);
            if top.is_none_or(|top| ancestry.any(|slot| slot == top)) {
                (space.cull_rect, space.near) = (space.view_to_space(pixels), space.view_to_space(near));
            }
        }
    }

    /// The cull rectangle of a space, in the coordinates of an element in it.
    pub(super) fn cull_rect(&self, child_state: &Inherited) -> Rect {
        to_local(self.spaces[child_state.state.space as usize].cull_rect, child_state)
    }
}

pub(super) fn to_local(cull_rect: Rect, child_state: &Inherited) -> Rect {
    let to_space = child_state.state.to_space;
    if is_invertible(to_space) { cull_rect.inflated(child_state.spread).transformed(to_space.inverse()) } else { EMPTY }
}
