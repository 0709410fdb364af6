//! Meshes: an outline as quads that do not overlap.
//!
//! Quads along the outline carry the edges that cross them, from which each pixel works out its exact coverage. A
//! mesh is made once for each [`Level`] and shared by every element with that geometry. That of a stroke which grows, or
//! of a shape which is cut again, is changed in place.

mod ahead;
mod boxes;
mod builder;
mod cells;
mod dashes;
mod edges;
mod layout;
mod level;
mod seams;
mod tiles;
mod uncovered;

use std::hash::{DefaultHasher, Hash, Hasher};
use std::ops::Range;
use std::sync::{Arc, OnceLock};

use glam::{DAffine2, DMat2, DVec2};
use rustc_hash::FxHashMap;
use silverpoint_geometry::backend::{Pieces, Region, WeakGeometry};
use silverpoint_geometry::{Geometry, Rect};
use slotmap::SecondaryMap;

use self::ahead::Ahead;
use self::builder::{Builder, Editable, Frame, region_for};
pub(crate) use self::level::{Level, MAX_ZOOM_DELTA, Zoom};
use self::seams::Quad;
use crate::cache::{Cache, Cached, Handle};
use crate::heap::{Block, Heap, Texel};

/// A shape too large to be meshed whole is cut at multiples of this, so that views near each other share the mesh.
const WINDOW_STEP: f64 = 1024.0;
/// The bytes of meshes kept for elements that are out of view or at another zoom.
const IDLE_BUDGET: u64 = 16 << 20;
/// What it takes to change a mesh in place is dropped after this many frames without a change.
const EDITABLE_FRAMES: u64 = 2048;
/// Where many meshes could be changed in place, they are looked through only once in this many frames.
const SWEEP_FRAMES: u64 = 64;
/// The most meshes that one frame orders ahead.
const ORDERS_PER_FRAME: usize = 512;
/// The last texel of a quad without edges.
const INTERIOR_TAIL: Texel = [0, 0, 1f32.to_bits() | 1f32.to_bits() >> 16, 0];
/// The texels of one quad.
pub(crate) const QUAD_TEXELS: u32 = 3;

/// Consecutive quads on the heap.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Quads {
    pub(crate) address: u32,
    pub(crate) count: u32,
    /// About how many pixels they cover.
    pub(crate) area: f32,
}

#[derive(Debug, Default)]
pub(crate) struct Mesh {
    block: Block,
    source: WeakGeometry,
    pub(crate) to_geometry: DAffine2,
    /// A box round the outline, in the mesh's coordinates.
    pub(crate) bounds: Rect,
    /// Whether this is only the part of a large shape that is near the view.
    pub(crate) is_partial: bool,
    pub(crate) interior: Quads,
    /// The quads on the outline.
    pub(crate) border: Quads,
    /// Whether it is free of cracks under any transform, and not only those that keep its axes level and upright.
    pub(crate) can_turn: bool,
}

impl Cached for Mesh {
    fn bytes(&self) -> u64 {
        (self.block.len as usize * size_of::<Texel>() + size_of::<Self>()) as u64
    }

    fn has_source(&self) -> bool {
        self.source.is_alive()
    }
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Key {
    /// The id of the geometry's [source](source_of), and the hash of its pen.
    geometry: (u64, u64),
    level: Level,
    must_turn: bool,
    /// The bits of the window's corners, or zeros.
    window: [u64; 4],
}

/// The latest mesh of a geometry that was made by changing another.
struct Latest {
    key: Key,
    frame: Frame,
    /// It is kept only once one change has followed another.
    editable: Option<Editable>,
    made_in: u64,
}

/// A mesh that is in use.
struct Used {
    /// The scene shares a geometry that it derives, such as a stroke, only while somebody holds it.
    geometry: Geometry,
    /// Whether it has lasted through a frame of a zoom, as that of a pen in host units does not.
    lasts: bool,
    /// For each way to zoom, whether its next mesh has been seen to.
    is_foreseen: [bool; 2],
}

#[derive(Default)]
pub(crate) struct Meshes {
    cache: Cache<Key, Mesh>,
    used: SecondaryMap<Handle, Used>,
    /// The latest request whose mesh does not depend on its place. Neighbours are often alike.
    last_whole: Option<((u64, DMat2, bool, DVec2), Handle)>,
    builder: Builder,
    ahead: OnceLock<Option<Ahead>>,
    /// For each way to zoom, whether the next mesh of every one in use has been seen to.
    is_foreseen: [bool; 2],
    /// By keys that have the geometry's lineage in place of its id.
    latest: FxHashMap<Key, Latest>,
    frames: u64,
    /// How many meshes were made since this was last taken.
    pub(crate) made: u64,
}

impl Meshes {
    /// The mesh for drawing `geometry` with `to_pixels`, good at least within `guard_band`, a box of pixels.
    ///
    /// `is_turned` says that those pixels may themselves be turned on screen.
    pub(crate) fn acquire(
        &mut self,
        heap: &mut Heap,
        geometry: &Geometry,
        (to_pixels, is_turned): (DAffine2, bool),
        guard_band: Rect,
    ) -> Handle {
        let request = (geometry.id(), to_pixels.matrix2, is_turned, guard_band.size());
        if let Some((_, handle)) = self.last_whole.filter(|last| last.0 == request && self.used.contains_key(last.1)) {
            return self.cache.acquire_again(handle);
        }
        let level = Level::of(to_pixels.matrix2, Level::phase_of(geometry));
        let to_level = DAffine2::from_mat2(level.matrix());
        let must_turn = is_turned || !is_upright(to_pixels.matrix2 * to_level.matrix2.inverse());
        let bounds = geometry.outer_bounds().unwrap_or_default().transformed(to_level);
        let is_large = bounds.size().max_element() > guard_band.size().max_element();
        let window = is_large.then(|| {
            let Rect { min, max } = guard_band.transformed(to_level * to_pixels.inverse());
            Rect { min: (min / WINDOW_STEP).floor() * WINDOW_STEP, max: (max / WINDOW_STEP).ceil() * WINDOW_STEP }
        });
        let window = window.filter(|window| !window.contains_rect(bounds));
        let corners = window.map_or([0.0; 4], |Rect { min, max }| [min.x, min.y, max.x, max.y]);
        let (source, pen) = source_of(geometry);
        let key = Key { geometry: (source.id(), pen), level, must_turn, window: corners.map(f64::to_bits) };
        let handle = self.cache.acquire_known(&key).unwrap_or_else(|| {
            let frame = Frame::new(geometry, level, window, must_turn);
            let mesh = Mesh { source: source.downgrade(), ..self.make(heap, geometry, key, frame) };
            self.cache.acquire(key, || mesh)
        });
        if let Some(used) = self.used.entry(handle) {
            used.or_insert_with(|| {
                self.is_foreseen = [false; 2];
                Used { geometry: geometry.clone(), lasts: false, is_foreseen: [false; 2] }
            });
        }
        self.last_whole = (!is_large).then_some((request, handle));
        handle
    }

    fn make(&mut self, heap: &mut Heap, geometry: &Geometry, key: Key, frame: Frame) -> Mesh {
        self.made += 1;
        if let Some(ready) = self.ahead.get().and_then(|ahead| ahead.as_ref()?.take(&key)) {
            return ready.attach(heap);
        }
        match region_for(geometry, &frame) {
            Region::Whole(outline) => self.builder.whole(heap, &outline, &frame),
            Region::Pieces(pieces) => self.make_in_pieces(heap, geometry, pieces, key, frame),
        }
    }

    /// Orders the meshes that will follow those in use, if this frame's zoom goes on.
    pub(crate) fn look_ahead(&mut self, zoom: Zoom) {
        if std::mem::replace(&mut self.is_foreseen[zoom as usize], true) {
            return;
        }
        let mut orders = Vec::new();
        for (handle, used) in self.used.iter_mut().filter(|(_, used)| !used.is_foreseen[zoom as usize]) {
            if !std::mem::replace(&mut used.lasts, true) || orders.len() == ORDERS_PER_FRAME {
                self.is_foreseen[zoom as usize] = false;
                continue;
            }
            used.is_foreseen[zoom as usize] = true;
            let key = self.cache.key(handle);
            let next = Key { level: key.level.next(zoom), ..*key };
            if !self.cache[handle].is_partial && used.geometry.lineage().is_none() && !self.cache.contains(&next) {
                orders.push((next, used.geometry.clone()));
            }
        }
        if !orders.is_empty()
            && let Some(ahead) = self.ahead.get_or_init(Ahead::start)
        {
            ahead.order(orders);
        }
    }

    fn make_in_pieces(
        &mut self,
        heap: &mut Heap,
        geometry: &Geometry,
        pieces: Arc<Pieces>,
        key: Key,
        frame: Frame,
    ) -> Mesh {
        let bounds = geometry.outer_bounds();
        let line = geometry.lineage().map(|lineage| Key { geometry: (lineage, key.geometry.1), ..key });
        let earlier = line.and_then(|line| self.latest.remove(&line)).filter(|earlier| earlier.frame == frame);
        let is_changing = earlier.is_some();
        let changed = earlier.and_then(|earlier| {
            let mut editable = earlier.editable?;
            let mesh = self.cache.take_idle(&earlier.key)?;
            if self.builder.update(heap, &mut editable, &pieces).is_none() {
                heap.free(mesh.block);
                return None;
            }
            Some(editable)
        });
        let editable = changed
            .unwrap_or_else(|| self.builder.in_pieces(heap, pieces, bounds.unwrap_or_default(), &frame, is_changing));
        let mesh = editable.mesh(&frame, bounds);
        if let Some(line) = line {
            self.latest
                .insert(line, Latest { key, frame, editable: is_changing.then_some(editable), made_in: self.frames });
        }
        mesh
    }

    #[inline]
    pub(crate) fn get(&self, handle: Handle) -> &Mesh {
        &self.cache[handle]
    }

    pub(crate) fn release(&mut self, handle: Handle) {
        if self.cache.release(handle) {
            self.used.remove(handle);
        }
    }

    pub(crate) fn trim(&mut self, heap: &mut Heap, effort: usize) {
        self.cache.trim(IDLE_BUDGET, effort, |mesh| heap.free(mesh.block));
        self.frames += 1;
        // What is kept for a change holds the geometry, which must go once nothing draws it.
        if self.latest.len() <= effort || self.frames.is_multiple_of(SWEEP_FRAMES) {
            self.latest
                .retain(|_, latest| self.cache.is_used(&latest.key) && self.frames - latest.made_in < EDITABLE_FRAMES);
        }
    }
}

/// For a stroke, its line and a hash of its pen; for any other geometry, itself and zero.
///
/// A stroke lives only while it is in view, and its mesh is to be found again when it comes back.
fn source_of(geometry: &Geometry) -> (&Geometry, u64) {
    match geometry.as_stroke() {
        Some((line, pen, transform)) if transform == DAffine2::IDENTITY => {
            let mut hasher = DefaultHasher::new();
            (pen.start_cap, pen.end_cap, pen.dash_cap, pen.join).hash(&mut hasher);
            let numbers = [pen.thickness, pen.miter_limit, pen.dash_offset];
            numbers.iter().chain(&pen.dashes).for_each(|number| number.to_bits().hash(&mut hasher));
            (line, hasher.finish())
        }
        _ => (geometry, 0),
    }
}

#[inline]
pub(crate) fn is_upright(matrix: DMat2) -> bool {
    matrix.x_axis.y == 0.0 && matrix.y_axis.x == 0.0
}

/// Packs quads, each with its last texel, and returns where they went.
pub(crate) fn push_quads(texels: &mut Vec<Texel>, quads: impl Iterator<Item = (Quad, Texel)>) -> Range<usize> {
    let start = texels.len();
    for ([a, b, c, d], tail) in quads {
        texels.extend([[a.x, a.y, b.x, b.y].map(f32::to_bits), [c.x, c.y, d.x, d.y].map(f32::to_bits), tail]);
    }
    start..texels.len()
}
