//! Where the tiles of a mesh lie on the heap: their edges, then the quads on the border, then those inside.
//!
//! A mesh that is changing has room to spare in each. A new tile goes there and the quads that it replaces are made
//! empty, so the mesh keeps its address and its count of quads until the room runs out.

use std::ops::Range;

use glam::IVec2;
use rustc_hash::{FxHashMap, FxHashSet};

use super::cells::Area;
use super::seams::{self, Corners};
use super::tiles::Tiles;
use super::{INTERIOR_TAIL, QUAD_TEXELS, Quads, push_quads};
use crate::heap::{Block, Heap, Texel};

/// The room to spare: this share of what there is, and so many quads.
const SPARE_SHARE: usize = 4;
const SPARE_QUADS: usize = 256;

const NEIGHBOURS: [IVec2; 5] = [IVec2::ZERO, IVec2::X, IVec2::Y, IVec2::NEG_X, IVec2::NEG_Y];

/// Texels of edges, of quads on the border, and of quads inside.
type Sections<T> = [T; 3];

type Place = Sections<Range<u32>>;

pub(super) struct Layout {
    pub(super) block: Block,
    pub(super) border: Quads,
    pub(super) interior: Quads,
    must_turn: bool,
    /// The addresses that are still free in each section.
    free: Place,
    places: FxHashMap<IVec2, Place>,
}

/// Adds a tile's texels. The addresses of its edges are counted from the start of their section.
fn pack(tiles: &Tiles, key: IVec2, must_turn: bool, [edges, border, interior]: &mut Sections<Vec<Texel>>) {
    let Some(tile) = tiles.tiles.get(&key) else { return };
    let around = NEIGHBOURS.iter().filter_map(|&step| tiles.tiles.get(&(key + step))).flat_map(|tile| &tile.cells);
    let (corners, mut ring) = (must_turn.then(|| Corners::of(around.map(|cell| cell.0))), Vec::new());
    for &(area, tail) in &tile.cells {
        let (quads, tail) = match tail {
            Some([x, y, scale, first]) => (&mut *border, [x, y, scale, first + edges.len() as u32]),
            None => (&mut *interior, INTERIOR_TAIL),
        };
        if let Some(corners) = &corners {
            corners.round(area, &mut ring);
            push_quads(quads, seams::fan(area, &ring).map(|quad| (quad, tail)));
        } else {
            push_quads(quads, [(area.corners(), tail)].into_iter());
        }
    }
    edges.extend(&tile.edges);
}

impl Layout {
    pub(super) fn new(heap: &mut Heap, tiles: &Tiles, must_turn: bool, has_room: bool) -> Self {
        let mut keys: Vec<_> = tiles.tiles.keys().copied().collect();
        keys.sort_unstable_by_key(|key| (key.y, key.x));
        let (sections, places) = Self::pack(tiles, keys, must_turn);
        let quad = QUAD_TEXELS as usize;
        let sizes = sections.each_ref().map(|texels| {
            texels.len() + if has_room { (texels.len() / quad / SPARE_SHARE + SPARE_QUADS) * quad } else { 0 }
        });
        let block = heap.allocate(sizes.iter().sum());
        let mut end = block.address;
        let free = sizes.map(|size| {
            end += size as u32;
            end - size as u32..end
        });
        let quads = |section: usize| {
            let cells =
                tiles.tiles.values().flat_map(|tile| &tile.cells).filter(|cell| cell.1.is_some() == (section == 1));
            let area = cells.map(|(area, _): &(Area, _)| f64::from(area.size().element_product())).sum::<f64>() as f32;
            Quads { address: free[section].start, count: free[section].len() as u32 / QUAD_TEXELS, area }
        };
        let mut layout =
            Self { block, border: quads(1), interior: quads(2), must_turn, free, places: FxHashMap::default() };
        layout.write(heap, sections, places);
        layout.free[1..].iter().for_each(|spare| clear(heap, spare));
        layout
    }

    fn pack(
        tiles: &Tiles,
        keys: impl IntoIterator<Item = IVec2>,
        must_turn: bool,
    ) -> (Sections<Vec<Texel>>, Vec<(IVec2, Place)>) {
        let mut sections = Sections::<Vec<Texel>>::default();
        let place = |key| {
            let starts = sections.each_ref().map(Vec::len);
            pack(tiles, key, must_turn, &mut sections);
            (key, [0, 1, 2].map(|section| starts[section] as u32..sections[section].len() as u32))
        };
        let places = keys.into_iter().map(place).collect();
        (sections, places)
    }

    /// Puts tiles in the free room, which must be enough, in place of those with the same keys.
    fn write(&mut self, heap: &mut Heap, mut sections: Sections<Vec<Texel>>, places: Vec<(IVec2, Place)>) {
        let starts = self.free.each_ref().map(|free| free.start);
        sections[1].chunks_exact_mut(QUAD_TEXELS as usize).for_each(|quad| quad[2][3] += starts[0]);
        for (texels, free) in sections.iter().zip(&mut self.free) {
            heap.overwrite(free.start, texels);
            free.start += texels.len() as u32;
        }
        for (key, place) in places {
            let place =
                [0, 1, 2].map(|section| starts[section] + place[section].start..starts[section] + place[section].end);
            if let Some([_, border, interior]) = self.places.insert(key, place) {
                clear(heap, &border);
                clear(heap, &interior);
            }
        }
    }

    /// Follows a change to some of the tiles.
    pub(super) fn update(&mut self, heap: &mut Heap, tiles: &Tiles, changed: &[IVec2]) {
        // A turned tile has a vertex wherever a neighbour has a corner.
        let steps = &NEIGHBOURS[..if self.must_turn { NEIGHBOURS.len() } else { 1 }];
        let keys: FxHashSet<_> = changed.iter().flat_map(|&key| steps.iter().map(move |&step| key + step)).collect();
        let (sections, places) = Self::pack(tiles, keys, self.must_turn);
        if sections.iter().zip(&self.free).all(|(texels, free)| texels.len() <= free.len()) {
            self.write(heap, sections, places);
        } else {
            heap.free(self.block);
            *self = Self::new(heap, tiles, self.must_turn, true);
        }
    }
}

/// Makes quads empty.
fn clear(heap: &mut Heap, texels: &Range<u32>) {
    heap.overwrite(texels.start, &vec![[0; 4]; texels.len()]);
}
