//! Decides how long the draw list can be kept: while nothing that is not in it has come into view.
//!
//! Each space has a *cull rectangle*, a little larger than the view, in which everything is listed.

use silverpoint_geometry::Rect;
use silverpoint_geometry::backend::is_invertible;
use silverpoint_scene::Scene;

use super::Display;
use super::entry::Inherited;
use crate::mesh::{MAX_ZOOM_DELTA, Zoom};
use crate::tree::{Bounds, EMPTY, NodeIndex, Tree, slot_of, transformed};

/// How far past each side of the view elements are listed, as a share of its size: that much can be panned for nothing.
const MARGIN: f64 = 1.0 / 16.0;
/// The same while zooming out: enough to last until the spaces are rebased, which takes a listing anyway.
const ZOOM_MARGIN: f64 = (MAX_ZOOM_DELTA - 1.0) / 2.0 + 0.01;
/// How many pixels outside the view an effect takes into account.
pub(crate) const MAX_EFFECT_OUTSET: f64 = 1024.0;

impl Display {
    pub(super) fn near_view(&self) -> Rect {
        let margin = self.view.size() * if self.zoom == Some(Zoom::Out) { ZOOM_MARGIN } else { MARGIN };
        Rect { min: self.view.min - margin, max: self.view.max + margin }
    }

    /// The pixels of a space in which what inherits `from` can be seen, if only by its shadow.
    pub(super) fn visible_to(&self, from: &Inherited) -> Rect {
        self.spaces[from.state.space as usize].view_to_space(self.view).inflated(from.spread.min(MAX_EFFECT_OUTSET))
    }

    /// The cull rectangle of a space, in the coordinates of an element in it.
    pub(super) fn cull_rect(&self, child_state: &Inherited) -> Bounds {
        Bounds::around(to_local(self.spaces[child_state.state.space as usize].cull_rect, child_state))
    }

    /// Follows a change to an element that is not listed.
    pub(super) fn check_unlisted(&mut self, tree: &Tree, mut node: NodeIndex) {
        while !self.must_list {
            let Some(parent) = tree.nodes[node].parent() else { break };
            if let Some(above) = self.entries.of(parent) {
                let Some(child_state) = self.child_state(above) else { break };
                if tree.bounds(node).intersects(self.cull_rect(child_state)) {
                    self.exclude_from_cull_rect(tree.bounds(node), above);
                }
                return;
            }
            node = parent;
        }
        self.must_list = true;
    }

    /// Follows a child of the entry `above` that is not listed and has come into the cull rectangle, at `bounds`.
    ///
    /// Until it reaches the view, the rectangle shrinks away from it. So a crowd that comes in one by one is listed
    /// together.
    pub(super) fn exclude_from_cull_rect(&mut self, bounds: Bounds, above: u32) {
        let Some(&Inherited { state, spread, .. }) = self.child_state(above) else { return };
        let in_space = transformed(bounds.rect(), state.to_space);
        if !crate::tree::is_empty(in_space) {
            self.must_list |= !self.spaces[state.space as usize].shrink_cull_rect(in_space.inflated(spread), self.view);
        }
    }

    /// Decides whether the spaces have moved so far that the tree must be listed again.
    pub(super) fn check_cull_rects(&mut self, scene: &Scene, tree: &mut Tree) {
        self.must_list |= self.offscreen_count * 4 > self.entries.len() as isize;
        for index in 0..self.spaces.len() {
            let space = &self.spaces[index];
            if self.must_list || space.cull_rect.contains_rect(space.view_to_space(self.view)) {
                continue;
            }
            let node = slot_of(space.element.unwrap_or(self.root(scene)));
            let Some(entry) = self.entries.of(node) else { continue };
            // The list is kept while nothing new is in view, unless most of it is out of view by now.
            let listed = self.entries[entry].scope.as_ref().map_or(0, |scope| scope.listed_below as usize);
            let clear = [self.near_view(), self.view]
                .into_iter()
                .find_map(|pixels| Some((pixels, self.count_listed_in(scene, tree, node, pixels)?)));
            match clear {
                Some((pixels, near)) if 2 * near >= listed => self.set_cull_rects(tree, pixels, Some(node)),
                _ => self.must_list = true,
            }
        }
    }

    /// How many listed elements below `top` meet a box of the view's pixels; `None` if one that is not listed does.
    fn count_listed_in(&self, scene: &Scene, tree: &mut Tree, top: NodeIndex, pixels: Rect) -> Option<usize> {
        let (mut unchecked, mut count) = (vec![top as u32], 0);
        while let Some(node) = unchecked.pop() {
            count += 1;
            if let Some(child_state) = self.child_state(self.entries.of(node as NodeIndex)?)
                && tree.children(node as NodeIndex).is_some()
            {
                let area = to_local(self.spaces[child_state.state.space as usize].view_to_space(pixels), child_state);
                tree.find_children(scene, node as NodeIndex, Bounds::around(area), &mut unchecked);
            }
        }
        Some(count - 1)
    }

    /// Sets the cull rectangles of the spaces in the subtree of `top`, or of all, to a box of the view's pixels.
    pub(super) fn set_cull_rects(&mut self, tree: &Tree, pixels: Rect, top: Option<NodeIndex>) {
        let parent = |&node: &NodeIndex| tree.nodes[node].parent();
        let (top, near) = (top.filter(|top| parent(top).is_some()), self.near_view());
        for space in &mut self.spaces {
            let mut ancestry = std::iter::successors(space.element.map(slot_of), parent);
            if top.is_none_or(|top| ancestry.any(|node| node == top)) {
                (space.cull_rect, space.near) = (space.view_to_space(pixels), space.view_to_space(near));
            }
        }
    }
}

/// A box of a space's pixels as one that holds all that can be seen there, in the coordinates of an element in it.
pub(super) fn to_local(pixels: Rect, child_state: &Inherited) -> Rect {
    let to_space = child_state.state.to_space;
    if is_invertible(to_space) { transformed(pixels.inflated(child_state.spread), to_space.inverse()) } else { EMPTY }
}
