//! Pens in host units: where they are in the tree, and the space that each one's thickness is counted in.

use std::sync::Arc;

use glam::{DMat2, DVec2};
use rustc_hash::{FxHashMap, FxHashSet};

use super::{Layout, place};
use crate::element::{Dirty, Marks, Settings};
use crate::tree::Tree;
use crate::value::{ElementId, StrokeUnits};

/// Axes that differ by less than this share count as scaled alike, so that a pen in host units stays a plain stroke.
const UNEVENNESS: f64 = 1e-9;
/// The last bits of an even scale, which a mere turn changes. They are dropped, so that it does not stroke again.
const NOISE_BITS: u32 = 16;

pub(super) fn is_host_pen(settings: &Settings) -> bool {
    settings.stroke_units() == StrokeUnits::Host
}

/// The factor by which `space` scales every length, if it scales all alike.
pub(crate) fn even_scale(DMat2 { x_axis, y_axis }: DMat2) -> Option<f64> {
    let squared = x_axis.length_squared();
    let unevenness = (squared - y_axis.length_squared()).abs().max(x_axis.dot(y_axis).abs());
    (unevenness <= UNEVENNESS * squared).then(|| squared.sqrt())
}

fn pen_space(to_host: DMat2) -> DMat2 {
    let rounded = |scale: f64| f64::from_bits((scale.to_bits() + (1 << (NOISE_BITS - 1))) >> NOISE_BITS << NOISE_BITS);
    even_scale(to_host).map_or(to_host, |scale| DMat2::from_diagonal(DVec2::splat(rounded(scale))))
}

/// For each element above a pen, those of its children that are marked [`Marks::HOST_PENS`]. A change then visits the
/// pens below it and nothing else.
#[derive(Clone, Debug, Default)]
pub(crate) struct HostPens(Arc<Children>);

type Children = FxHashMap<ElementId, FxHashSet<ElementId>>;

impl HostPens {
    /// It is shared with snapshots.
    fn own(&mut self) -> &mut Children {
        Arc::make_mut(&mut self.0)
    }

    /// Marks an element that is or holds a pen, and the way to it from the root.
    pub(super) fn attach(&mut self, tree: &mut Tree, mut id: ElementId) {
        tree.nodes[id].mark(Marks::HOST_PENS, true);
        while let Some(parent) = tree.parent(id)
            && self.own().entry(parent).or_default().insert(id)
        {
            tree.nodes[parent].mark(Marks::HOST_PENS, true);
            id = parent;
        }
    }

    /// Unmarks the way to an element, as far up as it leads to no other pen.
    pub(super) fn detach(&mut self, tree: &mut Tree, mut id: ElementId) {
        while let Some(parent) = tree.parent(id)
            && self.own().get_mut(&parent).is_some_and(|children| children.remove(&id) && children.is_empty())
        {
            self.own().remove(&parent);
            if is_host_pen(&tree.nodes[parent].settings) {
                return;
            }
            tree.nodes[parent].mark(Marks::HOST_PENS, false);
            id = parent;
        }
    }

    /// Follows a change of the element's own units.
    pub(super) fn update(&mut self, tree: &mut Tree, id: ElementId) {
        if is_host_pen(&tree.nodes[id].settings) {
            self.attach(tree, id);
        } else if !self.0.contains_key(&id) {
            self.detach(tree, id);
            tree.nodes[id].mark(Marks::HOST_PENS, false);
        }
    }

    /// Forgets an element of a subtree that is being removed.
    pub(super) fn forget(&mut self, tree: &mut Tree, id: ElementId) {
        self.own().remove(&id);
        tree.nodes[id].mark(Marks::HOST_PENS, false);
    }
}

#[derive(Clone, Debug, Default)]
pub(crate) struct PenSpaces {
    /// For each pen, what takes its element's directions to the host's, but for a turn; and its `logged_at`.
    known: FxHashMap<ElementId, (DMat2, u32)>,
    /// The elements that have been turned, scaled or moved to another parent since, with pens in their subtrees.
    pub(super) stale: FxHashSet<ElementId>,
}

impl PenSpaces {
    pub(crate) fn get(&self, id: ElementId) -> Option<DMat2> {
        self.known.get(&id).map(|&(space, _)| space)
    }

    pub(super) fn len(&self) -> usize {
        self.known.len()
    }

    pub(super) fn forget(&mut self, id: ElementId) {
        self.known.remove(&id);
        self.stale.remove(&id);
    }
}

impl Layout {
    pub(super) fn follow_host_pens(&mut self, tree: &Tree, pens: &HostPens) {
        let stale = std::mem::take(&mut self.pen_spaces.stale);
        let linear = |layout: &Self, id| place::local_to_parent(&tree.nodes[id].settings, layout.placed(id)).matrix2;
        let (mut above, mut waiting) = (Vec::new(), Vec::new());
        for &top in &stale {
            above.clear();
            above.extend(tree.ancestry(top).skip(1));
            if above.iter().any(|id| stale.contains(id)) {
                continue;
            }
            // Always from the root down, so that the bits do not depend on which element changed.
            waiting.push((top, above.iter().rfold(DMat2::IDENTITY, |so_far, &id| so_far * linear(self, id))));
            while let Some((id, parent_to_host)) = waiting.pop() {
                self.work += 1;
                let to_host = parent_to_host * linear(self, id);
                if let Some(children) = pens.0.get(&id) {
                    waiting.extend(children.iter().map(|&child| (child, to_host)));
                }
                if is_host_pen(&tree.nodes[id].settings) {
                    let (known, logged_at) = self.pen_spaces.known.entry(id).or_insert((DMat2::ZERO, 0));
                    if std::mem::replace(known, pen_space(to_host)) != *known {
                        self.journal.log(id, logged_at, Dirty::SHAPE | Dirty::CLIP);
                    }
                }
            }
        }
    }
}
