//! Meshes: an outline as quads that do not overlap.
//!
//! Quads along the outline carry the edges that cross them, from which each pixel works out its exact coverage. A
//! mesh is made once for each [`Level`] and shared by every element with that geometry.

mod cells;
mod edges;
mod level;
mod seams;

use std::hash::{DefaultHasher, Hash, Hasher};
use std::ops::Range;

use glam::{DAffine2, DMat2, Vec2};
use lyon::tessellation::FillTessellator;
use silverpoint_geometry::backend::{WeakGeometry, max_scale};
use silverpoint_geometry::{Geometry, Rect};

use self::cells::{Area, Cells, Edge};
pub(crate) use self::level::{Level, MAX_ZOOM_DELTA};
use self::seams::{Corners, Quad};
use crate::cache::{Cache, Cached, Handle};
use crate::heap::{Block, Heap, Texel};

/// How far a mesh may be from its curves, in its own units, which are one or two pixels.
const TOLERANCE: f64 = 1.0 / 16.0;
/// A shape too large to be meshed whole is cut at multiples of this, so that views near each other share the mesh.
const WINDOW_STEP: f64 = 1024.0;
/// The bytes of meshes kept for elements that are out of view or at another zoom.
const IDLE_BUDGET: u64 = 16 << 20;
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

#[derive(Default)]
pub(crate) struct Meshes {
    cache: Cache<Key, Mesh>,
    builder: Builder,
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
        let level = Level::of(to_pixels.matrix2, Level::phase_of(geometry));
        let to_level = DAffine2::from_mat2(level.matrix());
        let must_turn = is_turned || !is_upright(to_pixels.matrix2 * to_level.matrix2.inverse());
        let bounds = geometry.outer_bounds().unwrap_or_default().transformed(to_level);
        let window = (bounds.size().max_element() > guard_band.size().max_element()).then(|| {
            let Rect { min, max } = guard_band.transformed(to_level * to_pixels.inverse());
            Rect { min: (min / WINDOW_STEP).floor() * WINDOW_STEP, max: (max / WINDOW_STEP).ceil() * WINDOW_STEP }
        });
        let window = window.filter(|window| !window.contains_rect(bounds));
        let corners = window.map_or([0.0; 4], |Rect { min, max }| [min.x, min.y, max.x, max.y]);
        let (source, pen) = source_of(geometry);
        self.cache.acquire(
            Key { geometry: (source.id(), pen), level, must_turn, window: corners.map(f64::to_bits) },
            || {
                self.made += 1;
                // `f32` then holds the coordinates, however far from its origin a geometry lies.
                let to_mesh =
                    DAffine2::from_mat2_translation(to_level.matrix2, -window.unwrap_or(bounds).center().round());
                self.builder.build(heap, geometry, to_mesh, window, must_turn)
            },
        )
    }

    #[inline]
    pub(crate) fn get(&self, handle: Handle) -> &Mesh {
        &self.cache[handle]
    }

    pub(crate) fn release(&mut self, handle: Handle) {
        self.cache.release(handle);
    }

    pub(crate) fn trim(&mut self, heap: &mut Heap, effort: usize) {
        self.cache.trim(IDLE_BUDGET, effort, |mesh| heap.free(mesh.block));
    }
}

/// The buffers that making a mesh reuses.
#[derive(Default)]
struct Builder {
    edges: Vec<Edge>,
    cells: Cells,
    tessellator: FillTessellator,
    texels: Vec<Texel>,
}

impl Builder {
    fn build(
        &mut self,
        heap: &mut Heap,
        geometry: &Geometry,
        to_mesh: DAffine2,
        window: Option<Rect>,
        must_turn: bool,
    ) -> Mesh {
        let outline = geometry.outline_within(TOLERANCE / max_scale(to_mesh));
        let window = window.map(|window| window.transformed(DAffine2::from_translation(to_mesh.translation)));
        edges::collect(&outline, to_mesh, window, &mut self.edges);
        self.cells.cut(&self.edges);

        // Addresses are counted from the start of the block until it has one.
        let Self { cells: Cells { cells, edges, .. }, texels, tessellator, .. } = self;
        texels.clear();
        let crossed: Vec<(Area, Texel)> = (cells.iter().filter(|cell| !cell.edges.is_empty()))
            .map(|cell| (cell.area, push_edges(texels, cell.area, &edges[cell.edges.clone()])))
            .collect();
        let first_quad = texels.len();
        let one = 1f32.to_bits();
        let filled = |quad: Quad| (quad, [0, 0, one | one >> 16, 0]);
        let interior = if must_turn && cells.len() > 1 {
            let (corners, mut ring) = (Corners::of(cells), Vec::new());
            for (area, tail) in crossed {
                corners.round(area, &mut ring);
                push_quads(texels, seams::fan(area, &ring).map(|quad| (quad, tail)));
            }
            push_quads(texels, seams::interior(cells, &corners, tessellator).into_iter().map(filled))
        } else {
            push_quads(texels, crossed.into_iter().map(|(area, tail)| (area.corners(), tail)));
            let inside = cells.iter().filter(|cell| cell.edges.is_empty());
            push_quads(texels, inside.map(|cell| filled(cell.area.corners())))
        };
        let border = first_quad..interior.start;

        let block = heap.allocate(texels.len());
        texels[border.clone()].chunks_exact_mut(QUAD_TEXELS as usize).for_each(|quad| quad[2][3] += block.address);
        heap.overwrite(block.address, texels);

        let quads = |range: Range<usize>, inside: bool| Quads {
            address: block.address + range.start as u32,
            count: range.len() as u32 / QUAD_TEXELS,
            area: (cells.iter().filter(|cell| cell.edges.is_empty() == inside))
                .map(|cell| cell.area.size().element_product())
                .sum(),
        };
        Mesh {
            block,
            source: source_of(geometry).0.downgrade(),
            to_geometry: to_mesh.inverse(),
            bounds: outline.bounds().unwrap_or_default().transformed(to_mesh),
            is_partial: window.is_some(),
            interior: quads(interior, true),
            border: quads(border, false),
            can_turn: must_turn || cells.len() <= 1,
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

/// Packs the edges of a cell, and returns the last texel of its quads.
fn push_edges(texels: &mut Vec<Texel>, area: Area, edges: &[Edge]) -> Texel {
    let (first, frame) = (texels.len() as u32, area.with_margin());
    // Cut to the 16 bits that the shader gets, which can only make the frame larger.
    let per_unit = frame.size().recip().to_array().map(|scale| scale.to_bits() & 0xffff_0000);
    let scale = Vec2::from(per_unit.map(f32::from_bits)) * f32::from(u16::MAX);
    let pack = |point: Vec2| {
        let [x, y] = ((point - frame.min) * scale + 0.5).to_array().map(|value| u32::from(value as u16));
        x | y << 16
    };
    let mut pairs = edges.chunks(2).peekable();
    while let Some(pair) = pairs.next() {
        let ([a, b], [c, d]) = (pair[0].map(pack), pair.get(1).map_or([0; 2], |edge| edge.map(pack)));
        texels.push([a & !1 | u32::from(pairs.peek().is_some()), b, c, d]);
    }
    [frame.min.x.to_bits(), frame.min.y.to_bits(), per_unit[0] >> 16 | per_unit[1], first]
}

/// Packs quads, each with its last texel, and returns where they went.
pub(crate) fn push_quads(texels: &mut Vec<Texel>, quads: impl Iterator<Item = (Quad, Texel)>) -> Range<usize> {
    let start = texels.len();
    for ([a, b, c, d], tail) in quads {
        texels.extend([[a.x, a.y, b.x, b.y].map(f32::to_bits), [c.x, c.y, d.x, d.y].map(f32::to_bits), tail]);
    }
    start..texels.len()
}
