//! The display list: the elements in or near the view, in paint order, kept up to date at the cost of what changed.
//!
//! Each such element has an *entry*, with its primitives on the heap. A *traversal* finds the entries in a box of pixels,
//! brings them up to date and batches their quads. A frame does only the least that it can:
//! - if just some pixels are *damaged*, it traverses those;
//! - else it draws the *list* of the whole view, which is kept while spaces and entries merely move or change colour;
//! - that is made again when the structure has changed, an entry has other quads, or something has come into view.

mod batches;
mod changes;
mod culling;
mod damage;
mod entries;
mod entry;
mod spaces;
mod traversal;

use std::ops::Range;
use std::sync::Arc;

use glam::{DAffine2, UVec2};
use rustc_hash::FxHashMap;
use silverpoint_geometry::Rect;
use silverpoint_scene::backend::Dirty;
use silverpoint_scene::{EdgeMode, ElementId, Scene};

pub(crate) use self::batches::{Batch, Batches, Command};
pub(crate) use self::culling::MAX_EFFECT_OUTSET;
use self::damage::Damage;
use self::entries::Entries;
pub(crate) use self::entry::Layer;
use self::entry::{Change, Inherited};
use self::spaces::{Rebase, Space};
use self::traversal::MAX_RASTER_BYTES;
use crate::RenderError;
use crate::gpu::Context;
use crate::heap::{Heap, placement};
use crate::mesh::Zoom;
use crate::paint::Painter;
use crate::tree::{Dependency, Tree, is_structural, slot_of};

/// How far past its box an element can colour pixels, by anti-aliasing and by standing text on whole pixels.
pub(crate) const AA_MARGIN: f64 = 2.0;
/// Damage is followed for this many boxes in view, and one more for every other entry. More leave little to be saved.
const MIN_DAMAGE_BOXES: usize = 1024;
/// Only a listing frees what has left the view, so one is made once this much more is held, or a quarter more.
const UNLISTED_BYTES: u64 = 8 << 20;

/// How a scene is to be seen in one frame.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Camera {
    pub(crate) size: UVec2,
    /// From the host to the view's pixels.
    pub(crate) transform: DAffine2,
    /// Whether the pixels must be the same whatever was drawn before.
    pub(crate) is_exact: bool,
    /// Whether the pixels of the last frame are still there.
    pub(crate) has_last_frame: bool,
}

/// A part of the view that is to be drawn, in whole pixels, and the commands that draw it.
pub(crate) type Area = (Rect, Range<usize>);

pub(crate) struct Display {
    pub(crate) painter: Painter,
    /// The element that is drawn alone, as if its parent were the host, of a scene that does not change.
    subtree: Option<ElementId>,
    entries: Entries,
    spaces: Vec<Space>,
    /// The entries that show a bitmap of their subtree, each with its bytes, and the sum of those.
    rasters: FxHashMap<u32, u64>,
    raster_bytes: u64,
    damage: Damage,
    /// The batches of the whole view, and those of this frame's damage.
    list: Batches,
    repairs: Batches,
    pub(crate) areas: Vec<Area>,
    /// The pixels that elements can colour.
    view: Rect,
    /// Whether a space has become smaller in this frame, or else larger.
    zoom: Option<Zoom>,
    /// Counts updates and traversals.
    tick: u32,
    epoch: u32,
    /// Changes when elements come to look a little different without having changed.
    pub(crate) generation: u32,
    must_list: bool,
    is_listing: bool,
    /// What the painter held after the last listing.
    listed_bytes: u64,
    /// How many listed elements have moved away from the view since the last listing.
    offscreen_count: isize,
    /// How many structural changes there have been since the spaces were chosen.
    structural_changes: usize,
    /// The entries whose children are yet to follow them.
    changed_parents: Vec<(u32, Change)>,
}

impl Display {
    pub(crate) fn new(context: Arc<Context>, subtree: Option<ElementId>) -> Self {
        Self {
            painter: Painter::new(context),
            subtree,
            entries: Entries::default(),
            spaces: Vec::new(),
            rasters: FxHashMap::default(),
            raster_bytes: 0,
            damage: Damage::default(),
            list: Batches::default(),
            repairs: Batches::default(),
            areas: Vec::new(),
            view: Rect::default(),
            zoom: None,
            tick: 0,
            epoch: 0,
            generation: 0,
            must_list: true,
            is_listing: false,
            listed_bytes: 0,
            offscreen_count: 0,
            structural_changes: 0,
            changed_parents: Vec::new(),
        }
    }

    /// Another that holds nothing yet.
    pub(crate) fn renewed(&self) -> Self {
        Self::new(self.painter.context.clone(), self.subtree)
    }

    /// Drops all that is known of the scene, but for the meshes, images and glyphs, and reads it whole.
    pub(crate) fn start_over(&mut self, scene: &Scene, tree: &mut Tree, camera: Camera) -> Result<(), RenderError> {
        self.sweep(u32::MAX);
        self.spaces.clear();
        tree.clear();
        let everything = scene.subtree(self.root(scene)).map(|id| (id, Dirty::ADDED));
        self.update(scene, tree, Camera { has_last_frame: false, ..camera }, everything)
    }

    /// Follows `changes`, and works out the [`areas`](Self::areas) to draw.
    pub(crate) fn update(
        &mut self,
        scene: &Scene,
        tree: &mut Tree,
        camera: Camera,
        changes: impl Iterator<Item = (ElementId, Dirty)> + Clone,
    ) -> Result<(), RenderError> {
        (tree.frame, self.tick) = (tree.frame + 1, self.tick + 1);
        let pixels = Rect::from_size(camera.size.as_dvec2());
        self.damage.begin(pixels, camera.transform, MIN_DAMAGE_BOXES + self.entries.len() / 2);
        if !camera.has_last_frame {
            self.damage.add_everything();
        }

        self.damage_boxes(scene, tree, changes.clone(), |display, node| display.entries.of(node).is_some());
        self.restructure(scene, tree, changes.clone());
        self.choose_spaces(scene, tree, camera.is_exact);
        let settled = self.follow_view(scene, camera);
        let count = self.follow_changes(scene, tree, changes.clone());
        self.follow_dependents(scene, tree);
        self.damage_boxes(scene, tree, changes.chain(settled.into_iter().map(|id| (id, Dirty::PAINT))), |_, _| true);
        self.check_rasters();
        if !self.must_list {
            self.check_cull_rects(scene, tree);
        }

        self.batch(scene, tree, pixels);
        if self.painter.make_room_for_glyphs() {
            self.remake_everything(scene);
            self.batch(scene, tree, pixels);
        }
        for (index, space) in self.spaces.iter().enumerate() {
            self.painter.heap.write(Heap::space_address(index), &placement(space.delta, [0; 2]));
        }
        if let Some(zoom) = self.zoom.filter(|_| !camera.is_exact) {
            self.painter.meshes.look_ahead(zoom);
        }
        tree.release_geometry();
        self.painter.trim(count);
        match self.raster_bytes {
            ..=MAX_RASTER_BYTES => Ok(()),
            _ => Err(RenderError::TooMuchInView { limit: MAX_RASTER_BYTES }),
        }
    }

    /// The batches that the [`areas`](Self::areas) refer to.
    pub(crate) fn batches(&self) -> &Batches {
        if self.is_partial() { &self.repairs } else { &self.list }
    }

    /// Whether only damage is to be drawn.
    pub(crate) fn is_partial(&self) -> bool {
        self.damage.rects().is_some()
    }

    /// Whether another frame of the same scene and view would look the same.
    pub(crate) fn is_settled(&self) -> bool {
        self.spaces.iter().all(Space::is_settled)
    }

    /// Whether it should be made anew, to give back memory or before its counters run out.
    pub(crate) fn is_worn(&self) -> bool {
        self.painter.heap.is_mostly_free() || self.tick > u32::MAX / 2
    }

    /// A layer, with the transform from its element to the view's pixels and the edge mode within it.
    pub(crate) fn layer(&self, entry: u32) -> Option<(&Layer, DAffine2, EdgeMode)> {
        let state = &self.child_state(entry)?.state;
        Some((self.entries[entry].layer()?, self.spaces[state.space as usize].delta * state.to_space, state.edge_mode))
    }

    pub(crate) fn take_dropped_layers(&mut self) -> Vec<ElementId> {
        std::mem::take(&mut self.entries.dropped_layers)
    }

    fn root(&self, scene: &Scene) -> ElementId {
        self.subtree.unwrap_or(scene.root())
    }

    #[inline]
    fn child_state(&self, entry: u32) -> Option<&Inherited> {
        Some(&self.entries[entry].scope.as_ref()?.child_state)
    }

    fn mark_stale(&mut self, entry: u32) {
        (self.entries[entry].visited, self.must_list) = (0, true);
    }

    fn remake_everything(&mut self, scene: &Scene) {
        (self.epoch, self.generation, self.must_list) = (self.epoch + 1, self.generation + 1, true);
        if let Some(root) = self.entries.of(slot_of(self.root(scene))) {
            self.mark_stale(root);
        }
        self.damage.add_everything();
    }

    /// Damages the boxes that the changed elements have in the tree, of those that are `wanted`.
    fn damage_boxes(
        &mut self,
        scene: &Scene,
        tree: &Tree,
        changes: impl Iterator<Item = (ElementId, Dirty)>,
        wanted: impl Fn(&Self, usize) -> bool,
    ) {
        self.damage.forget_projections();
        for (id, dirty) in changes {
            if self.damage.rects().is_none() {
                return;
            } else if dirty != Dirty::STATE && wanted(self, slot_of(id)) && tree.knows(id) {
                self.damage.add_node(scene, tree, slot_of(id));
            }
        }
    }

    fn restructure(
        &mut self,
        scene: &Scene,
        tree: &mut Tree,
        changes: impl Iterator<Item = (ElementId, Dirty)> + Clone,
    ) {
        let structural = changes.filter(|(_, dirty)| is_structural(*dirty)).map(|(id, _)| id);
        let before = self.structural_changes;
        for id in structural.clone() {
            self.structural_changes += 1;
            if !tree.knows(id) {
                continue;
            }
            let is_gone = !scene.contains(id);
            tree.unlink(slot_of(id), is_gone);
            // One without an entry is looked at with the other changes, and matters only if it is near the view.
            if let Some(entry) = self.entries.of(slot_of(id)) {
                self.mark_stale(entry);
                if is_gone {
                    self.forget_raster(entry);
                    self.entries.remove(&mut self.painter, entry);
                }
            }
        }
        if self.structural_changes > before {
            for element in structural.filter_map(|id| scene.get(id)) {
                tree.link(scene, element, Some(element.id()) != self.subtree);
            }
        }
    }

    /// Exact frames have only the host's space: which others there are depends on the past, and tips roundings.
    fn choose_spaces(&mut self, scene: &Scene, tree: &Tree, is_exact: bool) {
        let is_new_mode = std::mem::replace(&mut self.painter.is_exact, is_exact) != is_exact || self.spaces.is_empty();
        let lost_a_space = self.spaces.iter().any(|space| space.element.is_some_and(|id| !scene.contains(id)));
        if !is_new_mode && !lost_a_space && self.structural_changes * 8 < scene.element_count() {
            return;
        }
        self.structural_changes = 0;
        let mut chosen = if is_exact { Vec::new() } else { spaces::choose(tree, slot_of(self.root(scene))) };
        chosen.sort_unstable();
        let wanted = std::iter::once(None).chain(chosen.into_iter().map(Some));
        if is_new_mode || !wanted.clone().eq(self.spaces.iter().map(|space| space.element)) {
            self.spaces = wanted.map(Space::new).collect();
            self.remake_everything(scene);
        }
    }

    /// Lets the spaces follow the view and their elements. Returns the elements of those that have settled.
    fn follow_view(&mut self, scene: &Scene, camera: Camera) -> Vec<ElementId> {
        let pixels = Rect::from_size(camera.size.as_dvec2()).inflated(AA_MARGIN);
        if std::mem::replace(&mut self.view, pixels) != pixels {
            self.painter.guard_band = pixels.inflated(pixels.size().max_element().max(MAX_EFFECT_OUTSET));
            self.remake_everything(scene);
        }
        let (limits, mut settled) = ((!camera.is_exact).then_some((pixels, self.painter.guard_band)), Vec::new());
        self.zoom = None;
        for index in 0..self.spaces.len() {
            let (root, space) = (self.root(scene), &mut self.spaces[index]);
            let to_host = space.element.and_then(|id| scene.local_to_host(id).ok());
            let to_pixels = to_host.map_or(camera.transform, |to_host| camera.transform * to_host);
            self.zoom = self.zoom.max(space.zoom_to(to_pixels));
            let (rebase, top) = (space.follow(to_pixels, limits), space.element.unwrap_or(root));
            if rebase == Rebase::None {
                continue;
            }
            self.must_list |= top == root;
            if let Some(entry) = self.entries.of(slot_of(top)) {
                self.mark_stale(entry);
                if rebase == Rebase::Settled {
                    self.generation += 1;
                    settled.push(top);
                }
            }
        }
        settled
    }

    /// Follows the elements that are drawn otherwise because of what has changed below them.
    fn follow_dependents(&mut self, scene: &Scene, tree: &mut Tree) {
        self.damage.forget_projections();
        while let Some(node) = tree.dependents.pop() {
            let is_affected = match tree.group(node).map_or(Dependency::None, |group| group.dependency) {
                Dependency::None => false,
                Dependency::PaintsOnce(before) => tree.paints_once(node) != before,
                Dependency::Unknown | Dependency::Extent | Dependency::Raster => true,
            };
            if let Some(element) = scene.get(tree.nodes[node].id()).filter(|_| is_affected) {
                self.damage.add_node(scene, tree, node);
                self.follow_change(scene, tree, element, Dirty::PAINT);
                self.damage.add_node(scene, tree, node);
            }
        }
    }

    /// Has those bitmaps made again that no longer hold all that is in view of their subtrees.
    fn check_rasters(&mut self) {
        let mut short = Vec::new();
        for &entry in self.rasters.keys() {
            if let Some(scope) = &self.entries[entry].scope
                && let Some(raster) = &scope.raster
                && (scope.child_state.epoch != self.epoch || !raster.covers(self.visible_to(&scope.child_state)))
            {
                short.push(entry);
            }
        }
        short.into_iter().for_each(|entry| self.mark_stale(entry));
    }

    /// Finds and batches what is to be drawn.
    fn batch(&mut self, scene: &Scene, tree: &mut Tree, pixels: Rect) {
        let holds_too_much =
            self.painter.retained_bytes() > self.listed_bytes + UNLISTED_BYTES.max(self.listed_bytes / 4);
        if self.must_list && (!self.is_partial() || holds_too_much) {
            self.make_list(scene, tree);
        }
        let mut repairs = std::mem::take(&mut self.repairs);
        repairs.clear();
        self.areas.clear();
        match self.damage.rects().map(<[Rect]>::to_vec) {
            None => self.areas.push((pixels, 0..self.list.commands.len())),
            Some(rects) => {
                for rect in rects {
                    let start = repairs.close_batch();
                    self.traverse(scene, tree, rect.inflated(AA_MARGIN), &mut repairs);
                    self.areas.push((rect, start..repairs.close_batch()));
                }
            }
        }
        repairs.finish(&mut self.painter.heap);
        self.repairs = repairs;

        self.spaces.iter_mut().for_each(|space| space.has_rasters = false);
        for state in
            self.rasters.keys().filter_map(|&entry| Some(self.entries[entry].scope.as_ref()?.child_state.state))
        {
            self.spaces[state.space as usize].has_rasters = true;
        }
    }

    fn make_list(&mut self, scene: &Scene, tree: &mut Tree) {
        let (mut list, near) = (std::mem::take(&mut self.list), self.near_view());
        self.set_cull_rects(tree, near, None);
        list.clear();
        self.is_listing = true;
        self.traverse(scene, tree, near, &mut list);
        self.sweep(self.tick);
        list.finish(&mut self.painter.heap);
        (self.list, self.is_listing, self.must_list, self.offscreen_count) = (list, false, false, 0);
        self.listed_bytes = self.painter.retained_bytes();
    }

    /// Removes the entries that the traversal at `tick` did not find.
    fn sweep(&mut self, tick: u32) {
        self.rasters.retain(|&entry, _| self.entries[entry].visited == tick);
        self.raster_bytes = self.rasters.values().sum();
        self.entries.sweep(&mut self.painter, tick);
    }
}
