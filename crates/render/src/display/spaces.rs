//! Spaces: the few large subtrees that move as one, so that moving one costs a single matrix.
//!
//! Items are placed in the pixels that their space had when it was last *rebased*. The GPU then applies the space's
//! *delta* since. It is rebased when that is too great for meshes, glyphs or `f32`, and when a zoom or a turn ends.

use glam::{DAffine2, DMat2};
use silverpoint_geometry::Rect;
use silverpoint_geometry::backend::{is_invertible, max_scale};
use silverpoint_scene::ElementId;

use crate::mesh::{MAX_ZOOM_DELTA, Zoom};
use crate::tree::{EMPTY, NodeIndex, Tree};

/// Few enough for a pan, which moves them all, to upload under a kibibyte.
const MAX_SPACES: usize = 24;
/// A subtree smaller than this is as quickly placed item by item.
const MIN_SPACE_ELEMENTS: usize = 8;
/// What rounding leaves of no rotation at all.
const MATRIX_TOLERANCE: f64 = 1e-12;

/// What has become of a space in a frame.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Rebase {
    None,
    /// Its items must be placed again.
    Moved,
    /// The same, and they will look a little different though it has not moved.
    Settled,
}

#[derive(Clone, Debug)]
pub(super) struct Space {
    /// The subtree's root; `None` for the host.
    pub(super) element: Option<ElementId>,
    /// From that element's coordinates to the space's pixels.
    pub(super) base: DAffine2,
    /// From that element's coordinates to the view's pixels.
    to_pixels: DAffine2,
    /// From the space's pixels to the view's.
    pub(super) delta: DAffine2,
    /// Whether it is turning, so that what is upright in it may not be on screen.
    pub(super) is_turned: bool,
    /// Whether it holds bitmaps that were made for the very pixels that they lie on.
    pub(super) has_rasters: bool,
    /// The box of its pixels in which every element is listed.
    pub(super) cull_rect: Rect,
    /// The box of its pixels in which an element is worth listing.
    pub(super) near: Rect,
}

impl Space {
    pub(super) fn new(element: Option<ElementId>) -> Self {
        let (base, delta) = (DAffine2::ZERO, DAffine2::IDENTITY);
        Self {
            element,
            base,
            to_pixels: base,
            delta,
            is_turned: false,
            has_rasters: false,
            cull_rect: EMPTY,
            near: EMPTY,
        }
    }

    /// Follows the element to `to_pixels`. `limits` are the view and the guard band; without them it allows no delta.
    pub(super) fn follow(&mut self, to_pixels: DAffine2, limits: Option<(Rect, Rect)>) -> Rebase {
        let before = std::mem::replace(&mut self.to_pixels, to_pixels);
        let is_resampled = self.is_turned || self.delta.matrix2 != DMat2::IDENTITY;
        if is_resampled && before.matrix2 == to_pixels.matrix2 || before == to_pixels && !self.is_settled() {
            (self.base, self.delta, self.is_turned) = (to_pixels, DAffine2::IDENTITY, false);
            return Rebase::Settled;
        }
        let mut begins_to_turn = false;
        if let Some((view, guard_band)) = limits.filter(|_| is_invertible(self.base) && is_invertible(to_pixels)) {
            let mut linear = DMat2::IDENTITY;
            if to_pixels.matrix2 != self.base.matrix2 {
                linear = to_pixels.matrix2 * self.base.matrix2.inverse();
            }
            let skew = linear.x_axis.y.abs().max(linear.y_axis.x.abs());
            let turns = skew > MATRIX_TOLERANCE || linear.diagonal().min_element() < 0.0;
            if !turns {
                linear = DMat2::from_diagonal(linear.diagonal());
            }
            let delta = DAffine2::from_mat2_translation(linear, to_pixels.translation - linear * self.base.translation);
            let undone = delta.inverse();
            let keeps_scale = max_scale(delta) <= MAX_ZOOM_DELTA && max_scale(undone) <= MAX_ZOOM_DELTA;
            begins_to_turn = turns && !self.is_turned;
            self.is_turned |= turns;
            if keeps_scale && !begins_to_turn && guard_band.contains_rect(view.transformed(undone)) {
                self.delta = delta;
                return Rebase::None;
            }
        }
        self.delta = DAffine2::IDENTITY;
        if std::mem::replace(&mut self.base, to_pixels) != to_pixels || begins_to_turn {
            Rebase::Moved
        } else {
            Rebase::None
        }
    }

    /// Whether its items look as they would if they were made now.
    pub(super) fn is_settled(&self) -> bool {
        let is_off_the_grid = self.has_rasters && self.delta.translation.fract() != glam::DVec2::ZERO;
        !self.is_turned && self.delta.matrix2 == DMat2::IDENTITY && !is_off_the_grid
    }

    /// Whether `to_pixels` would show it larger or smaller than it was shown, by more than rounding.
    pub(super) fn zoom_to(&self, to_pixels: DAffine2) -> Option<Zoom> {
        let [then, now] = [self.to_pixels, to_pixels].map(|transform| transform.matrix2.determinant().abs());
        (then > 0.0 && (now - then).abs() > then * MATRIX_TOLERANCE).then_some(if now < then {
            Zoom::Out
        } else {
            Zoom::In
        })
    }

    /// Shrinks the cull rectangle away from a box of its pixels, and returns whether that is clear of the `view`.
    pub(super) fn shrink_cull_rect(&mut self, intruder: Rect, view: Rect) -> bool {
        let view = self.view_to_space(view);
        let (before, after) = (view.min - intruder.max, intruder.min - view.max);
        let gaps = before.max(after);
        let axis = usize::from(gaps.y > gaps.x);
        if before[axis] > 0.0 {
            self.cull_rect.min[axis] = self.cull_rect.min[axis].max(intruder.max[axis] + before[axis] / 4.0);
        } else if after[axis] > 0.0 {
            self.cull_rect.max[axis] = self.cull_rect.max[axis].min(intruder.min[axis] - after[axis] / 4.0);
        }
        gaps[axis] > 0.0
    }

    /// A box of the view's pixels, as one of the space's.
    pub(super) fn view_to_space(&self, pixels: Rect) -> Rect {
        pixels.transformed(self.delta.inverse())
    }
}

/// The roots of the subtrees that are best made spaces: the largest, but for those that only wrap one child.
pub(super) fn choose(tree: &Tree, root: NodeIndex) -> Vec<ElementId> {
    let count = |node: NodeIndex| tree.children(node).map_or(0, |children| children.len());
    // Each node that has children, with the position of its parent here and the number of its descendants.
    let mut parents_first = vec![(root, 0, count(root))];
    let mut next = 0;
    while let Some(&(node, ..)) = parents_first.get(next) {
        if let Some(children) = tree.children(node) {
            let children = children.iter().map(|child| (child as NodeIndex, next, count(child as NodeIndex)));
            parents_first.extend(children.filter(|&(.., count)| count > 0));
        }
        next += 1;
    }
    for position in (1..parents_first.len()).rev() {
        let (_, parent, descendants) = parents_first[position];
        parents_first[parent].2 += descendants;
    }
    parents_first.retain(|&(node, _, descendants)| descendants >= MIN_SPACE_ELEMENTS && count(node) > 1);
    parents_first.sort_by_key(|&(node, _, descendants)| (std::cmp::Reverse(descendants), node));
    parents_first.iter().take(MAX_SPACES - 1).map(|&(node, ..)| tree.nodes[node].id()).collect()
}
