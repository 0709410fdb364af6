//! Spaces: the few large subtrees that move as one, so that moving one costs a single matrix.
//!
//! Items are placed in the pixels that their space had when it was last *based*. The GPU then applies the space's
//! *delta* since. Once that is too great for meshes, glyphs or `f32`, the space is rebased.

use glam::{DAffine2, DMat2};
use silverpoint_geometry::Rect;
use silverpoint_geometry::backend::{is_invertible, max_scale};
use silverpoint_scene::ElementId;

use crate::mesh::MAX_ZOOM_DELTA;
use crate::tree::{EMPTY, NodeIndex, Tree};

/// Few enough for a pan, which moves them all, to upload under a kibibyte.
const MAX_SPACES: usize = 24;
/// A subtree smaller than this is as quickly placed item by item.
const MIN_SPACE_ELEMENTS: usize = 8;
/// What rounding leaves of no rotation at all.
const MATRIX_TOLERANCE: f64 = 1e-12;

#[derive(Clone, Debug)]
pub(super) struct Space {
    /// The subtree's root; `None` for the host.
    pub(super) element: Option<ElementId>,
    /// From that element's coordinates to the space's pixels.
    pub(super) base: DAffine2,
    /// From the space's pixels to the view's.
    pub(super) delta: DAffine2,
    /// Whether it has ever drifted by a rotation, so that what is upright in it may not be on screen.
    pub(super) is_turned: bool,
    /// The box of its pixels in which every element is listed.
    pub(super) cull_rect: Rect,
    /// The box of its pixels in which an element is worth listing.
    pub(super) near: Rect,
}

impl Space {
    pub(super) fn new(element: Option<ElementId>) -> Self {
        let (base, delta) = (DAffine2::ZERO, DAffine2::IDENTITY);
        Self { element, base, delta, is_turned: false, cull_rect: EMPTY, near: EMPTY }
    }

    /// Follows the element to `to_pixels`, and returns whether its items must be placed again.
    pub(super) fn follow(&mut self, to_pixels: DAffine2, view: Rect, guard_band: Rect) -> bool {
        if is_invertible(self.base) && is_invertible(to_pixels) {
            let mut linear = to_pixels.matrix2 * self.base.matrix2.inverse();
            let turns = linear.x_axis.y.abs().max(linear.y_axis.x.abs()) > MATRIX_TOLERANCE
                || linear.diagonal().min_element() < 0.0;
            if !turns {
                linear = DMat2::from_diagonal(linear.diagonal());
            }
            let delta = DAffine2::from_mat2_translation(linear, to_pixels.translation - linear * self.base.translation);
            let (largest, undone) = (max_scale(delta), delta.inverse());
            let keeps_scale = largest <= MAX_ZOOM_DELTA && max_scale(undone) <= MAX_ZOOM_DELTA;
            let begins_to_turn = turns && !self.is_turned;
            self.is_turned |= turns;
            if keeps_scale && !begins_to_turn && guard_band.contains_rect(view.transformed(undone)) {
                self.delta = delta;
                return false;
            }
        }
        self.delta = DAffine2::IDENTITY;
        std::mem::replace(&mut self.base, to_pixels) != to_pixels
    }

    /// Whether `to_pixels` would show it smaller than it is now, by more than rounding.
    pub(super) fn shrinks_to(&self, to_pixels: DAffine2) -> bool {
        let area = |matrix: DMat2| matrix.determinant().abs();
        area(to_pixels.matrix2) < area(self.delta.matrix2 * self.base.matrix2) * (1.0 - MATRIX_TOLERANCE)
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
    let mut parents_first = vec![root];
    let mut next = 0;
    while let Some(&slot) = parents_first.get(next) {
        let children = tree.nodes[slot].children.iter().map(|&child| child as NodeIndex);
        parents_first.extend(children.filter(|&child| !tree.nodes[child].children.is_empty()));
        next += 1;
    }
    let mut descendants = vec![0; tree.nodes.len()];
    for &slot in parents_first.iter().rev() {
        descendants[slot] += tree.nodes[slot].children.len();
        if let Some(parent) = tree.nodes[slot].parent() {
            descendants[parent] += descendants[slot];
        }
    }
    parents_first.retain(|&slot| descendants[slot] >= MIN_SPACE_ELEMENTS && tree.nodes[slot].children.len() > 1);
    parents_first.sort_by_key(|&slot| std::cmp::Reverse(descendants[slot]));
    parents_first.iter().take(MAX_SPACES - 1).map(|&slot| tree.nodes[slot].id).collect()
}
