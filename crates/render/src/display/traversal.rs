//! Walks the part of the tree that meets a box of pixels, bringing its entries up to date and batching them.

use glam::DAffine2;
use silverpoint_geometry::Rect;
use silverpoint_scene::{ElementRef, Scene};

use super::culling::to_local;
use super::entry::{Change, Inherited, Maker};
use super::{Batches, Display};
use crate::paint::{DrawState, Raster};
use crate::tree::{Bounds, Dependency, EMPTY, NodeIndex, Tree, slot_of};

/// The bytes of the bitmaps that stand in for subtrees in one view.
pub(crate) const MAX_RASTER_BYTES: u64 = 1 << 30;

/// An entry whose children are being visited.
struct Parent {
    index: u32,
    child_state: Inherited,
    /// The ticks before which a child's entry must be moved, or made again.
    moved: u32,
    restyled: u32,
    /// What is asked for, in its coordinates.
    area: Rect,
    /// Where its children begin among those found, and the next one to visit.
    first: usize,
    next: usize,
    visited_before: u32,
}

impl Display {
    /// Adds what meets `pixels` to `batches`.
    pub(super) fn traverse(&mut self, scene: &Scene, tree: &mut Tree, pixels: Rect, batches: &mut Batches) {
        self.tick += 1;
        let areas: Vec<_> = self.spaces.iter().map(|space| space.view_to_space(pixels)).collect();
        let (mut parents, mut found, mut visited) = (Vec::<Parent>::new(), Vec::new(), 0);
        let mut entered = self.visit_root(scene, tree);
        loop {
            if let Some(index) = entered.take() {
                let entry = &self.entries[index];
                batches.enter(&self.painter, index, entry);
                visited += 1;
                match entry.scope.as_ref().filter(|_| tree.children(entry.node as NodeIndex).is_some()) {
                    Some(scope) => {
                        let (child_state, first) = (scope.child_state, found.len());
                        let area = to_local(areas[child_state.state.space as usize], &child_state);
                        tree.find_children(scene, entry.node as NodeIndex, Bounds::around(area), &mut found);
                        let (moved, restyled) = (scope.moved, scope.restyled);
                        let visited_before = visited;
                        parents.push(Parent {
                            index,
                            child_state,
                            moved,
                            restyled,
                            area,
                            first,
                            next: first,
                            visited_before,
                        });
                    }
                    None => batches.leave(&self.painter, index, entry),
                }
            }
            let Some(parent) = parents.last_mut() else { return };
            if let Some(&child) = found.get(parent.next) {
                parent.next += 1;
                entered = self.visit(scene, tree, child as NodeIndex, parent);
                continue;
            }
            found.truncate(parent.first);
            let entry = &mut self.entries[parent.index];
            if let Some(scope) = entry.scope.as_mut().filter(|_| self.is_listing) {
                scope.listed_below = visited - parent.visited_before;
            }
            batches.leave(&self.painter, parent.index, entry);
            tree.refit(scene, entry.node as NodeIndex);
            parents.pop();
        }
    }

    /// What the root inherits.
    pub(super) fn host(&self) -> Inherited {
        let space = &self.spaces[0];
        let state =
            DrawState { to_space: space.base, is_turned: space.is_turned, opacity: 1.0, ..DrawState::default() };
        Inherited { state, epoch: self.epoch, ..Inherited::default() }
    }

    fn visit_root(&mut self, scene: &Scene, tree: &Tree) -> Option<u32> {
        let element = scene.get(self.root(scene))?;
        let node = slot_of(element.id());
        if tree.bounds(node).is_empty() {
            return None;
        }
        let index = self.entries.of(node).unwrap_or_else(|| self.entries.insert(node));
        if std::mem::replace(&mut self.entries[index].visited, self.tick) == 0 {
            let change = self.make((scene, tree), index, (element, element.local_to_parent()), &self.host());
            self.defer(index, change);
        }
        Some(index)
    }

    /// Brings the entry of a child up to date; `None` if it turns out to lie elsewhere.
    #[inline]
    fn visit(&mut self, scene: &Scene, tree: &mut Tree, node: NodeIndex, parent: &Parent) -> Option<u32> {
        let known = self.entries.of(node);
        let visited = known.map_or(0, |index| std::mem::replace(&mut self.entries[index].visited, self.tick));
        if visited > 0 && visited >= parent.moved.max(parent.restyled) {
            return known;
        }
        let element = scene.get(tree.nodes[node].id())?;
        let to_parent = element.local_to_parent();
        let index = match known {
            Some(index) => index,
            None => {
                // The box of one that was far from the view may be a conservative one.
                let bounds = tree.exact_box(node, to_parent);
                tree.set_bounds(node, Bounds::around(bounds));
                let index = bounds.intersects(parent.area).then(|| self.entries.insert(node))?;
                (self.entries[index].visited, self.must_list) = (self.tick, true);
                index
            }
        };
        let to_space = parent.child_state.state.to_space * to_parent;
        let may_move = visited > 0 && visited >= parent.restyled;
        let moved = if may_move { self.entries[index].try_move(&mut self.painter, to_space) } else { None };
        let change =
            moved.unwrap_or_else(|| self.make((scene, tree), index, (element, to_parent), &parent.child_state));
        self.defer(index, change);
        Some(index)
    }

    /// Leaves it to traversals to pass a change on to an entry's children.
    #[inline]
    pub(super) fn defer(&mut self, index: u32, change: Change) {
        if let Some(scope) = &mut self.entries[index].scope {
            scope.defer(change, self.tick);
        }
    }

    /// Makes an entry from its element, which has the given transform to a parent that passes down `parent`.
    pub(super) fn make(
        &mut self,
        (scene, tree): (&Scene, &Tree),
        index: u32,
        (element, to_parent): (ElementRef<'_>, DAffine2),
        parent: &Inherited,
    ) -> Change {
        let (id, mut from) = (element.id(), *parent);
        from.state.to_space *= to_parent;
        let group = tree.group(slot_of(id));
        let own_space = group.and_then(|_| self.spaces.iter().position(|space| space.element == Some(id)));
        if let Some(space) = own_space {
            let (to_space, is_turned) = (self.spaces[space].base, self.spaces[space].is_turned);
            from.state = DrawState { to_space, space: space as u8, is_turned, ..from.state };
        }

        let old_raster = self.entries[index].scope.as_mut().and_then(|scope| scope.raster.take());
        if old_raster.is_some() {
            self.forget_raster(index);
        }
        let raster = group.filter(|group| group.dependency == Dependency::Raster).map(|group| {
            let bounds = element.rasterizer().and_then(|rasterizer| rasterizer.bounds(scene, id)).unwrap_or(EMPTY);
            let mut raster = Raster::new(bounds, from.state.to_space, self.visible_to(&from), group.changed_in);
            self.raster_bytes += raster.bytes();
            self.rasters.insert(index, raster.bytes());
            if self.raster_bytes <= MAX_RASTER_BYTES {
                raster.fill_in(scene, id, old_raster.map(|old| *old));
            }
            Box::new(raster)
        });

        let entry = &mut self.entries[index];
        let had_layer = entry.layer().is_some();
        let change = entry.make(&mut Maker { scene, tree, painter: &mut self.painter }, element, from, raster);
        if let Some(scope) = &mut entry.scope {
            scope.is_space = own_space.is_some();
        }
        if had_layer && entry.layer().is_none() {
            self.entries.dropped_layers.push(id);
        }
        change
    }

    pub(super) fn forget_raster(&mut self, index: u32) {
        self.raster_bytes -= self.rasters.remove(&index).unwrap_or(0);
    }
}
