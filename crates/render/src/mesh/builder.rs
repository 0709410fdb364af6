//! Makes the mesh of a region: of a whole one at once, and of one in pieces tile by tile.

use std::sync::Arc;

use glam::DAffine2;
use lyon::tessellation::FillTessellator;
use silverpoint_geometry::backend::{Outline, Pieces, Region, max_scale};
use silverpoint_geometry::{Geometry, Rect};

use super::layout::Layout;
use super::seams::{self, Corners};
use super::tiles::{Scratch, Tiles};
use super::{INTERIOR_TAIL, Level, Mesh, QUAD_TEXELS, Quads, WINDOW_STEP, dashes, edges, push_quads};
use crate::heap::{Heap, Texel};

/// How far a mesh may be from its curves, in its own units, which are one or two pixels.
const TOLERANCE: f64 = 1.0 / 16.0;
/// No view reaches this far from the origin of a mesh that has no window.
const WIDEST_VIEW: f64 = 1e5;

/// What a mesh is made for.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Frame {
    pub(super) to_mesh: DAffine2,
    /// The part that is wanted of a large shape, in the mesh's coordinates.
    pub(super) window: Option<Rect>,
    pub(super) must_turn: bool,
}

impl Frame {
    /// `window` is in the level's coordinates.
    pub(super) fn new(geometry: &Geometry, level: Level, window: Option<Rect>, must_turn: bool) -> Self {
        let to_level = DAffine2::from_mat2(level.matrix());
        let wanted = window.unwrap_or_else(|| geometry.outer_bounds().unwrap_or_default().transformed(to_level));
        // `f32` then holds the coordinates, however far from its origin a geometry lies. One that changes keeps its origin.
        let step = if geometry.lineage().is_some() { WINDOW_STEP } else { 1.0 };
        let shift = DAffine2::from_translation(-(wanted.center() / step).round() * step);
        Self { to_mesh: shift * to_level, window: window.map(|window| window.transformed(shift)), must_turn }
    }

    /// A mesh that has no quads yet.
    fn mesh(&self, bounds: Option<Rect>) -> Mesh {
        let bounds = bounds.unwrap_or_default().transformed(self.to_mesh);
        let (is_partial, can_turn) = (self.window.is_some(), self.must_turn);
        Mesh { to_geometry: self.to_mesh.inverse(), bounds, is_partial, can_turn, ..Mesh::default() }
    }
}

pub(super) fn region_for(geometry: &Geometry, frame: &Frame) -> Region {
    let scale = max_scale(frame.to_mesh);
    dashes::coarser(geometry, scale).as_ref().unwrap_or(geometry).region_within(TOLERANCE / scale)
}

/// All that is needed to change a mesh in place.
pub(super) struct Editable {
    tiles: Tiles,
    layout: Layout,
}

impl Editable {
    pub(super) fn mesh(&self, frame: &Frame, bounds: Option<Rect>) -> Mesh {
        let Layout { block, border, interior, .. } = self.layout;
        Mesh { block, border, interior, ..frame.mesh(bounds) }
    }
}

/// The buffers that making a mesh reuses.
#[derive(Default)]
pub(super) struct Builder {
    scratch: Scratch,
    tessellator: FillTessellator,
    texels: Vec<Texel>,
}

impl Builder {
    /// A mesh that will not be changed in place.
    pub(super) fn still(&mut self, heap: &mut Heap, geometry: &Geometry, frame: &Frame) -> Mesh {
        let bounds = geometry.outer_bounds();
        match region_for(geometry, frame) {
            Region::Whole(outline) => self.whole(heap, &outline, frame),
            Region::Pieces(pieces) => {
                self.in_pieces(heap, pieces, bounds.unwrap_or_default(), frame, false).mesh(frame, bounds)
            }
        }
    }

    pub(super) fn whole(&mut self, heap: &mut Heap, outline: &Outline, frame: &Frame) -> Mesh {
        let Self { scratch: Scratch { edges, cells, .. }, texels, tessellator } = self;
        edges.clear();
        edges::collect(outline, frame.to_mesh, frame.window, edges);
        cells.cut(edges);

        // Addresses are counted from the start of the block until it has one.
        texels.clear();
        let crossed: Vec<_> = cells.pack(texels).filter_map(|(area, tail)| Some((area, tail?))).collect();
        let (cells, first_quad) = (&cells.cells, texels.len());
        let interior = if frame.must_turn && cells.len() > 1 {
            let (corners, mut ring) = (Corners::of(cells.iter().map(|cell| cell.area)), Vec::new());
            for (area, tail) in crossed {
                corners.round(area, &mut ring);
                push_quads(texels, seams::fan(area, &ring).map(|quad| (quad, tail)));
            }
            push_quads(
                texels,
                seams::interior(cells, &corners, tessellator).into_iter().map(|quad| (quad, INTERIOR_TAIL)),
            )
        } else {
            push_quads(texels, crossed.into_iter().map(|(area, tail)| (area.corners(), tail)));
            let inside = cells.iter().filter(|cell| cell.edges.is_empty());
            push_quads(texels, inside.map(|cell| (cell.area.corners(), INTERIOR_TAIL)))
        };
        let border = first_quad..interior.start;

        let block = heap.allocate(texels.len());
        texels[border.clone()].chunks_exact_mut(QUAD_TEXELS as usize).for_each(|quad| quad[2][3] += block.address);
        heap.overwrite(block.address, texels);

        let quads = |range: std::ops::Range<usize>, inside: bool| Quads {
            address: block.address + range.start as u32,
            count: range.len() as u32 / QUAD_TEXELS,
            area: (cells.iter().filter(|cell| cell.edges.is_empty() == inside))
                .map(|cell| cell.area.size().element_product())
                .sum(),
        };
        let (interior, border, can_turn) =
            (quads(interior, true), quads(border, false), frame.must_turn || cells.len() <= 1);
        Mesh { block, interior, border, can_turn, ..frame.mesh(outline.bounds()) }
    }

    /// `bounds` holds the region, in its own coordinates. `is_changing` leaves room for [`update`](Self::update).
    pub(super) fn in_pieces(
        &mut self,
        heap: &mut Heap,
        pieces: Arc<Pieces>,
        bounds: Rect,
        frame: &Frame,
        is_changing: bool,
    ) -> Editable {
        let window = frame.window.unwrap_or(Rect::default().inflated(WIDEST_VIEW));
        let tiles = Tiles::new(pieces, frame.to_mesh, [bounds.transformed(frame.to_mesh), window], &mut self.scratch);
        Editable { layout: Layout::new(heap, &tiles, frame.must_turn, is_changing), tiles }
    }

    /// Makes a mesh that of `pieces`; `None` if it cannot.
    pub(super) fn update(
        &mut self,
        heap: &mut Heap,
        Editable { tiles, layout }: &mut Editable,
        pieces: &Arc<Pieces>,
    ) -> Option<()> {
        let changed = tiles.update(pieces, &mut self.scratch)?;
        layout.update(heap, tiles, &changed);
        Some(())
    }
}
