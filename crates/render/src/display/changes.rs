//! Follows the changes to elements. Most are moves, and in a game every element moves in every frame.
//!
//! While the draw list holds, entries follow at once, and it stays as it is unless one gets other quads. Otherwise they
//! wait for the traversal that next finds them.

use glam::DAffine2;
use silverpoint_scene::backend::Dirty;
use silverpoint_scene::{ElementId, ElementRef, Scene};

use super::Display;
use super::culling::to_local;
use super::entry::Change;
use crate::tree::{Bounds, NodeIndex, Tree, slot_of};

/// What the children of one element share, worked out once for a run of their moves.
struct Siblings {
    parent: NodeIndex,
    /// The parent's entry, if it has one, and the transform from it to its space.
    entry: Option<u32>,
    to_space: DAffine2,
    /// In the parent's coordinates: where every child is listed, and where one is worth keeping in the list.
    cull_rect: Bounds,
    near: Bounds,
    /// A box round where the children have moved to, and how many have.
    reached: Bounds,
    count: u32,
}

impl Display {
    /// Returns how many there were.
    pub(super) fn follow_changes(
        &mut self,
        scene: &Scene,
        tree: &mut Tree,
        changes: impl Iterator<Item = (ElementId, Dirty)>,
    ) -> usize {
        let (mut count, mut moving) = (0, None::<Siblings>);
        for (id, dirty) in changes {
            count += 1;
            let Some(element) = scene.get(id).filter(|_| dirty != Dirty::STATE) else { continue };
            let parent = element.parent().filter(|_| dirty == Dirty::PLACE).map(slot_of);
            if moving.as_ref().map(|siblings| siblings.parent) != parent {
                if let Some(siblings) = &moving {
                    self.end_moves(scene, tree, siblings);
                }
                moving = parent.map(|parent| self.begin_moves(parent));
            }
            match &mut moving {
                Some(siblings) => self.follow_move(scene, tree, element, siblings),
                None => self.follow_change(scene, tree, element, dirty),
            }
        }
        if let Some(siblings) = &moving {
            self.end_moves(scene, tree, siblings);
        }
        count
    }

    /// Follows any change but the move of a child.
    pub(super) fn follow_change(&mut self, scene: &Scene, tree: &mut Tree, element: ElementRef<'_>, dirty: Dirty) {
        let node = slot_of(element.id());
        if dirty == Dirty::PLACE {
            tree.set_bounds(node, Bounds::around(tree.exact_box(node, element.local_to_parent())));
        } else {
            tree.change(scene, element);
        }
        let Some(index) = self.entries.of(node) else { return self.check_unlisted(tree, node) };
        self.must_list |= tree.bounds(node).is_empty();
        let change = self.remake(scene, tree, index, element);
        self.pass_down(scene, tree, index, change);
    }

    fn begin_moves(&self, parent: NodeIndex) -> Siblings {
        let entry = self.entries.of(parent);
        let child_state = entry.and_then(|entry| self.child_state(entry));
        // Before a listing, entries may name spaces that are gone.
        let [cull_rect, near] = child_state.filter(|_| !self.must_list).map_or([Bounds::EMPTY; 2], |child_state| {
            let space = &self.spaces[child_state.state.space as usize];
            [space.cull_rect, space.near].map(|pixels| Bounds::around(to_local(pixels, child_state)))
        });
        let to_space = child_state.map_or(DAffine2::ZERO, |child_state| child_state.state.to_space);
        Siblings { parent, entry, to_space, cull_rect, near, reached: Bounds::EMPTY, count: 0 }
    }

    fn end_moves(&mut self, scene: &Scene, tree: &mut Tree, siblings: &Siblings) {
        tree.grow(scene, siblings.parent, siblings.reached, siblings.count);
        if siblings.entry.is_none() {
            self.check_unlisted(tree, siblings.parent);
        }
    }

    #[inline]
    fn follow_move(&mut self, scene: &Scene, tree: &mut Tree, element: ElementRef<'_>, siblings: &mut Siblings) {
        let node = slot_of(element.id());
        let conservative = if self.entries.of(node).is_none() { tree.conservative_box(element) } else { None };
        let bounds = match conservative {
            Some(bounds) if !bounds.intersects(siblings.cull_rect) => bounds,
            _ => self.follow_exactly(scene, tree, element, siblings),
        };
        tree.set_bounds(node, bounds);
        (siblings.reached, siblings.count) = (siblings.reached.union(bounds), siblings.count.saturating_add(1));
    }

    /// Returns the element's box.
    #[inline(never)]
    fn follow_exactly(&mut self, scene: &Scene, tree: &Tree, element: ElementRef<'_>, siblings: &Siblings) -> Bounds {
        let (node, to_parent) = (slot_of(element.id()), element.local_to_parent());
        let bounds = Bounds::around(tree.exact_box(node, to_parent));
        match (self.entries.of(node), siblings.entry) {
            (Some(index), Some(_)) if !bounds.is_empty() => {
                let [was_near, is_near] = [tree.bounds(node), bounds].map(|bounds| bounds.intersects(siblings.near));
                if was_near != is_near {
                    let size = 1 + self.entries[index].scope.as_ref().map_or(0, |scope| scope.listed_below as isize);
                    self.offscreen_count += if is_near { -size } else { size };
                }
                let moved = self.entries[index].try_move(&mut self.painter, siblings.to_space * to_parent);
                if moved != Some(Change::None) {
                    let change = moved.unwrap_or_else(|| self.remake(scene, tree, index, element));
                    self.pass_down(scene, tree, index, change);
                }
            }
            (Some(index), _) => self.mark_stale(index),
            (None, Some(above)) if !self.must_list && bounds.intersects(siblings.cull_rect) => {
                self.exclude_from_cull_rect(bounds, above);
            }
            (None, _) => {}
        }
        bounds
    }

    /// Makes an entry again: now, if that may save the draw list.
    fn remake(&mut self, scene: &Scene, tree: &Tree, index: u32, element: ElementRef<'_>) -> Change {
        let parent = match tree.nodes[slot_of(element.id())].parent() {
            _ if self.must_list => None,
            Some(parent) => self.entries.of(parent).and_then(|above| self.child_state(above)).copied(),
            None => Some(self.host()),
        };
        let Some(parent) = parent else {
            self.mark_stale(index);
            return Change::None;
        };
        let before = self.entries[index].fingerprint(&self.painter);
        let change = self.make((scene, tree), index, (element, element.local_to_parent()), &parent);
        self.must_list |= self.entries[index].fingerprint(&self.painter) != before;
        change
    }

    /// Passes on to its descendants a change to what an entry gives them.
    fn pass_down(&mut self, scene: &Scene, tree: &Tree, top: u32, change: Change) {
        let mut next = Some((top, change));
        while let Some((above, change)) = next.take().or_else(|| self.changed_parents.pop()) {
            let children = tree.children(self.entries[above].node as NodeIndex).filter(|_| change != Change::None);
            let (Some(children), Some(child_state), false) = (children, self.child_state(above), self.must_list) else {
                self.defer(above, change);
                continue;
            };
            let (to_space, mut cull_rect) = (child_state.state.to_space, None);
            for child in children.iter().map(|child| child as NodeIndex) {
                let Some(index) = self.entries.of(child) else {
                    let area =
                        cull_rect.get_or_insert_with(|| self.child_state(above).map(|state| self.cull_rect(state)));
                    if area.is_some_and(|area| tree.bounds(child).intersects(area)) {
                        self.exclude_from_cull_rect(tree.bounds(child), above);
                    }
                    continue;
                };
                let Some(element) = scene.get(tree.nodes[child].id()) else { continue };
                let moved = match change {
                    Change::Moved => {
                        self.entries[index].try_move(&mut self.painter, to_space * element.local_to_parent())
                    }
                    _ => None,
                };
                let own = moved.unwrap_or_else(|| self.remake(scene, tree, index, element));
                if own != Change::None {
                    self.changed_parents.push((index, own));
                }
            }
        }
    }
}
