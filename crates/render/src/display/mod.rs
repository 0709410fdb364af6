//! The display list: the elements in or near the view, in paint order, kept up to date at the cost of what changed.
//!
//! There are three levels of work, and a frame does only the least that it can:
//! - a *space* drifts, or an entry is moved or made again: a few texels change;
//! - the entries are *batched* again, when one has other quads than before;
//! - the tree is *listed* again, when its structure changed or something has come into view.

mod batches;
mod entry;
mod listing;
mod moves;
mod spaces;

use std::sync::Arc;

use glam::{DAffine2, UVec2};
use silverpoint_geometry::Rect;
use silverpoint_scene::backend::Dirty;
use silverpoint_scene::{ElementId, ElementRef, Scene};

pub(crate) use self::batches::{Batch, Batches, Command};
use self::entry::Entry;
pub(crate) use self::entry::Layer;
use self::moves::Siblings;
use self::spaces::Space;
use crate::gpu::Context;
use crate::heap::{Heap, placement};
use crate::paint::Painter;
use crate::tree::{Tree, is_empty, is_structural, slot_of};

/// How far past each side of the view elements are listed, as a share of its size: that much can be panned for nothing.
const MARGIN: f64 = 1.0 / 16.0;
/// The same while zooming out: enough to last until the spaces are rebased, which takes a listing anyway.
const ZOOM_MARGIN: f64 = (crate::mesh::MAX_ZOOM_DELTA - 1.0) / 2.0 + 0.01;
/// How far past its box an element can colour pixels, by anti-aliasing and by standing text on whole pixels.
pub(crate) const AA_MARGIN: f64 = 2.0;

/// One step of painting.
#[derive(Clone, Copy, Debug)]
enum Step {
    /// Paints an entry, after opening its layer if it has one.
    Enter(u32),
    /// Closes the layer of an entry.
    Leave(u32),
}

pub(crate) struct Display {
    pub(crate) painter: Painter,
    pub(crate) batches: Batches,
    pub(crate) tree: Tree,
    entries: Vec<Entry>,
    vacant: Vec<u32>,
    /// For each slot of the tree, its entry if it is listed.
    entry_of: Vec<Option<u32>>,
    steps: Vec<Step>,
    spaces: Vec<Space>,
    /// The pixels that elements can colour.
    view: Rect,
    /// Whether a space has become smaller in this frame.
    is_zooming_out: bool,
    epoch: u32,
    listing: u32,
    must_list: bool,
    must_batch: bool,
    /// How many listed elements have moved away from the view since the last listing.
    offscreen_count: usize,
    /// How many structural changes there have been since the spaces were chosen.
    structural_changes: usize,
}

/// The size of a view, and its transform from the host.
type Camera = (UVec2, DAffine2);

impl Display {
    pub(crate) fn new(context: Arc<Context>) -> Self {
        Self {
            painter: Painter::new(context),
            batches: Batches::default(),
            tree: Tree::default(),
            entries: Vec::new(),
            vacant: Vec::new(),
            entry_of: Vec::new(),
            steps: Vec::new(),
            spaces: Vec::new(),
            view: Rect::default(),
            is_zooming_out: false,
            epoch: 0,
            listing: 0,
            must_list: false,
            must_batch: false,
            offscreen_count: 0,
            structural_changes: 0,
        }
    }

    /// Drops all that is known of the scene, but for the meshes, images and glyphs, and reads it whole.
    pub(crate) fn start_over(&mut self, scene: &Scene, camera: Camera) {
        self.entries.drain(..).for_each(|mut entry| entry.release(&mut self.painter));
        (self.vacant, self.entry_of, self.steps, self.spaces) = Default::default();
        self.tree.clear();
        self.must_list = true;
        self.update(scene, camera, scene.subtree(scene.root()).map(|id| (id, Dirty::ADDED)));
    }

    pub(crate) fn update(
        &mut self,
        scene: &Scene,
        camera: Camera,
        changes: impl Iterator<Item = (ElementId, Dirty)> + Clone,
    ) {
        self.tree.frame += 1;
        let restructured: Vec<_> =
            changes.clone().filter(|(_, dirty)| is_structural(*dirty)).map(|(id, _)| id).collect();
        if !restructured.is_empty() {
            self.restructure(scene, &restructured);
        }
        self.follow_view(scene, camera);

        let count = self.follow_changes(scene, changes);
        self.follow_masks();
        self.check_cull_rects(scene);
        self.finish(scene);
        if self.painter.make_room_for_glyphs() {
            (self.epoch, self.must_list) = (self.epoch + 1, true);
            self.finish(scene);
        }
        for (index, space) in self.spaces.iter().enumerate() {
            self.painter.heap.write(Heap::space_address(index), &placement(space.delta, [0; 2]));
        }
        self.painter.trim(count);
    }

    fn finish(&mut self, scene: &Scene) {
        if self.must_list {
            self.must_batch = true;
            self.list(scene);
            self.must_list = false;
        }
        if std::mem::take(&mut self.must_batch) {
            self.batches.rebuild(&self.steps, &self.entries, &mut self.painter.heap);
        }
    }

    fn restructure(&mut self, scene: &Scene, changed: &[ElementId]) {
        for &id in changed.iter().filter(|&&id| self.tree.knows(id) && !scene.contains(id)) {
            // Its entry stays until the listing finds it unused, but its slot may be taken now.
            self.must_list |= self.entry_of[slot_of(id)].take().is_some();
        }
        self.tree.restructure(scene, changed);
        self.entry_of.resize(self.tree.nodes.len(), None);
        // One that is not listed is looked at with the other changes, and matters only if it is near the view.
        self.must_list |= changed.iter().any(|&id| self.tree.knows(id) && self.entry_of[slot_of(id)].is_some());

        self.structural_changes += changed.len();
        let lost_a_space = self.spaces.iter().any(|space| space.element.is_some_and(|id| !scene.contains(id)));
        if lost_a_space || self.structural_changes * 8 >= scene.element_count() {
            self.structural_changes = 0;
            let mut chosen = spaces::choose(&self.tree, slot_of(scene.root()));
            chosen.sort_unstable();
            let wanted = [None].into_iter().chain(chosen.into_iter().map(Some));
            if !wanted.clone().eq(self.spaces.iter().map(|space| space.element)) {
                self.spaces = wanted.map(Space::new).collect();
                (self.epoch, self.must_list) = (self.epoch + 1, true);
            }
        }
    }

    /// Lets the spaces drift with the view and with their elements.
    fn follow_view(&mut self, scene: &Scene, (size, transform): Camera) {
        let pixels = Rect::from_size(size.as_dvec2()).inflated(AA_MARGIN);
        if std::mem::replace(&mut self.view, pixels) != pixels {
            self.painter.guard_band = pixels.inflated(pixels.size().max_element().max(1024.0));
            (self.epoch, self.must_list) = (self.epoch + 1, true);
        }
        self.is_zooming_out = false;
        for space in &mut self.spaces {
            let to_host = space.element.and_then(|id| scene.local_to_host(id).ok()).unwrap_or(DAffine2::IDENTITY);
            let (to_pixels, was_turned) = (transform * to_host, space.is_turned);
            self.is_zooming_out |= space.shrinks_to(to_pixels);
            if space.follow(to_pixels, pixels, self.painter.guard_band) || space.is_turned != was_turned {
                let entry = self.entry_of[slot_of(space.element.unwrap_or(scene.root()))];
                if let Some(entry) = entry {
                    self.entries[entry as usize].is_stale = true;
                }
                self.must_list |= entry.is_some() || space.element.is_none();
            }
        }
    }

    /// Returns how many there were.
    fn follow_changes(&mut self, scene: &Scene, changes: impl Iterator<Item = (ElementId, Dirty)>) -> usize {
        let (mut count, mut moving) = (0, None::<Siblings>);
        for (id, dirty) in changes {
            count += 1;
            let Some(element) = scene.get(id).filter(|_| dirty != Dirty::STATE) else { continue };
            let parent = element.parent().filter(|_| dirty == Dirty::PLACE).map(slot_of);
            if moving.as_ref().map(|siblings| siblings.parent) != parent {
                if let Some(siblings) = &moving {
                    self.end_moves(scene, siblings);
                }
                moving = parent.map(|parent| self.begin_moves(parent));
            }
            match &mut moving {
                Some(siblings) => self.follow_move(scene, element, siblings),
                None => self.follow_change(scene, element, dirty),
            }
        }
        if let Some(siblings) = &moving {
            self.end_moves(scene, siblings);
        }
        count
    }

    /// Follows any change but the move of a child.
    fn follow_change(&mut self, scene: &Scene, element: ElementRef<'_>, dirty: Dirty) {
        let slot = slot_of(element.id());
        if dirty == Dirty::PLACE {
            self.tree.place(scene, slot);
        } else {
            self.tree.change(scene, element);
        }
        let Some(index) = self.entry_of[slot] else { return self.check_unlisted(slot) };
        let entry = &mut self.entries[index as usize];
        // An opacity from above is folded into the brush only while there is one brush.
        self.must_list |= dirty != Dirty::PLACE && entry.child_state.state.opacity < 1.0;
        self.must_list |= is_empty(self.tree.boxes[slot]);
        entry.is_stale |= dirty != Dirty::PLACE;
        if self.must_list {
            entry.has_moved = true;
        } else if let Some(parent) = self.tree.nodes[slot].parent() {
            self.follow_exactly(scene, element, &self.begin_moves(parent));
        } else {
            self.refresh_subtree(scene, element, self.host());
        }
    }

    /// An opacity mask that is laid over an element's children must follow them.
    fn follow_masks(&mut self) {
        for command in &self.batches.commands {
            if let Command::Layer { entry, .. } = *command
                && let Some(entry) = self.entries.get_mut(entry as usize)
                && entry.layer.as_ref().is_some_and(|layer| layer.follows_children)
                && self.tree.nodes[slot_of(entry.id)].changed_in == self.tree.frame
            {
                (entry.is_stale, self.must_list) = (true, true);
            }
        }
    }

    /// The transform from a layer's element to the view's pixels, with the layer.
    pub(crate) fn layer(&self, entry: u32) -> Option<(ElementId, DAffine2, &Layer)> {
        let entry = &self.entries[entry as usize];
        let state = &entry.child_state.state;
        Some((entry.id, self.spaces[state.space as usize].delta * state.to_space, entry.layer.as_deref()?))
    }
}
