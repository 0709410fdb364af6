//! The cells of a region that is in pieces, made tile by tile, so that a change makes only the tiles that it touches.
//!
//! What a tile holds follows from the region alone, so tiles that have been kept draw what fresh ones would.

use std::sync::Arc;

use glam::{DAffine2, DVec2, IVec2};
use rustc_hash::{FxHashMap, FxHashSet};
use silverpoint_geometry::Rect;
use silverpoint_geometry::backend::{Pieces, Stroke, cut_ring};

use super::cells::{Area, Cells, Edge};
use super::edges;
use super::uncovered::{Cutter, Links, Uncovered};
use crate::heap::Texel;

/// The side of a stroke's tiles, in which each piece looks at every edge, and of those of other regions.
const STROKE_TILE: f64 = 32.0;
const AREA_TILE: f64 = 128.0;

/// How far beyond a tile its edges are made: a little more than a pixel's filter reaches.
const RIM: f64 = 0.75;

#[derive(Debug, Default, PartialEq)]
pub(super) struct Tile {
    /// The edges of its cells, packed.
    pub(super) edges: Vec<Texel>,
    /// Each cell, and for one with edges the last texel of its quads, whose address is counted in `edges`.
    pub(super) cells: Vec<(Area, Option<Texel>)>,
}

pub(super) struct Tiles {
    grid: Grid,
    pieces: Arc<Pieces>,
    pub(super) tiles: FxHashMap<IVec2, Tile>,
    /// What a growing stroke leaves uncovered without its tip, and the tiles that the tip is in.
    settled: Covering,
    tip: FxHashSet<IVec2>,
}

/// The buffers that making tiles reuses.
#[derive(Default)]
pub(super) struct Scratch {
    pub(super) edges: Vec<Edge>,
    pub(super) cells: Cells,
    cutter: Cutter,
    links: Links,
    rings: [Vec<DVec2>; 4],
}

#[derive(Clone, Copy)]
struct Grid {
    side: f64,
    per_side: f64,
    to_mesh: DAffine2,
    /// Nothing is made outside it.
    window: Rect,
}

impl Grid {
    fn origin(&self, key: IVec2) -> DVec2 {
        key.as_dvec2() * self.side
    }

    fn rect(&self, key: IVec2) -> Rect {
        Rect { min: self.origin(key), max: self.origin(key) + self.side }
    }

    /// The first and the last tile whose rim `rect` meets.
    #[inline]
    fn range(&self, rect: Rect) -> [IVec2; 2] {
        // By way of a positive integer, since `floor` is a library call on the baseline x86-64.
        const OFFSET: i32 = 1 << 20;
        let key = |point: DVec2| (point * self.per_side + f64::from(OFFSET)).as_ivec2() - OFFSET;
        [
            key((rect.min - RIM).max(self.window.min).min(self.window.max)),
            key((rect.max + RIM).min(self.window.max).max(self.window.min)),
        ]
    }

    fn keys(&self, rect: Rect) -> impl Iterator<Item = IVec2> + use<> {
        let [first, last] = self.range(rect);
        (first.y..=last.y).flat_map(move |y| (first.x..=last.x).map(move |x| IVec2::new(x, y)))
    }

    /// A box in the region's coordinates that holds `rect` and more than its rim.
    fn in_region(&self, rect: Rect) -> Rect {
        rect.inflated(4.0 * RIM).transformed(self.to_mesh.inverse())
    }

    /// Visits each tile that a convex polygon may meet, with the polygon cut down to about that tile.
    #[inline]
    fn spread(
        &self,
        polygon: &[DVec2],
        [whole, row, part, spare]: &mut [Vec<DVec2>; 4],
        mut visit: impl FnMut(IVec2, &[DVec2]),
    ) {
        let bounds = |ring: &[DVec2]| Rect::from_points(ring.iter().copied());
        let Some(all) = bounds(polygon).filter(|all| all.intersects(self.window)) else { return };
        if all.size().max_element() < self.side {
            let [first, last] = self.range(all);
            return if first == last {
                visit(first, polygon)
            } else {
                self.keys(all).for_each(|key| visit(key, polygon))
            };
        }
        let mut cut = |from: &[DVec2], window: Rect, to: &mut Vec<DVec2>| {
            to.clear();
            to.extend_from_slice(from);
            cut_ring(to, window.inflated(2.0 * RIM), spare);
            bounds(to).map(|rest| self.range(rest))
        };
        let Some([first, last]) = cut(polygon, self.window, whole) else { return };
        for y in first.y..=last.y {
            let band = self.rect(IVec2::new(first.x, y)).union(self.rect(IVec2::new(last.x, y)));
            let Some([first, last]) = cut(whole, band, row) else { continue };
            for key in (first.x..=last.x).map(|x| IVec2::new(x, y)) {
                cut(row, self.rect(key), part);
                visit(key, part);
            }
        }
    }
}

/// What is left uncovered in each tile that a stroke has touched.
#[derive(Default)]
struct Covering(FxHashMap<IVec2, Uncovered>);

impl Covering {
    fn untouched() -> Uncovered {
        Uncovered::new(Rect::from_size(DVec2::splat(STROKE_TILE)).inflated(RIM).corners())
    }
}

impl Tiles {
    /// `bounds` holds the region, and `window` is the part that is wanted; both are in the mesh's coordinates.
    pub(super) fn new(
        pieces: Arc<Pieces>,
        to_mesh: DAffine2,
        [bounds, window]: [Rect; 2],
        scratch: &mut Scratch,
    ) -> Self {
        let side = if pieces.as_stroke().is_some() { STROKE_TILE } else { AREA_TILE };
        let (tiles, settled, tip) = Default::default();
        let mut all = Self {
            grid: Grid { side, per_side: side.recip(), to_mesh, window },
            pieces: pieces.clone(),
            tiles,
            settled,
            tip,
        };
        if let Some(stroke) = pieces.as_stroke() {
            all.draw(stroke, window, None, &|_| true, scratch);
        } else if let Some(wanted) = bounds.intersection(window) {
            all.grid.keys(wanted).for_each(|key| _ = all.fill(key, scratch));
        }
        all
    }

    /// Follows the region to `pieces`, and returns the tiles that differ; `None` if the two are not related.
    pub(super) fn update(&mut self, pieces: &Arc<Pieces>, scratch: &mut Scratch) -> Option<Vec<IVec2>> {
        let changes = pieces.changes_since(&self.pieces)?;
        let (earlier, grid) = (std::mem::replace(&mut self.pieces, pieces.clone()), self.grid);
        if let Some((stroke, since)) = pieces.as_stroke().zip(earlier.as_stroke().and_then(Stroke::growth)) {
            return Some(self.draw(stroke, grid.window, Some(since), &|_| true, scratch));
        }
        let touched = changes
            .iter()
            .filter_map(|change| change.transformed(grid.to_mesh).inflated(RIM).intersection(grid.window));
        let stale: FxHashSet<_> = touched.flat_map(|change| grid.keys(change)).collect();
        let Some(stroke) = pieces.as_stroke() else {
            return Some(stale.into_iter().filter(|&key| self.fill(key, scratch)).collect());
        };
        if stroke.growth().is_some() {
            // From now on all that is settled is needed.
            return None;
        }
        let Some(around) = stale.iter().map(|&key| grid.rect(key)).reduce(Rect::union) else { return Some(Vec::new()) };
        self.tip.clone_from(&stale);
        Some(self.draw(stroke, around, None, &|key| stale.contains(&key), scratch))
    }

    /// Adds a stroke's pieces in `window` to the tiles that are wanted, and returns those that now differ.
    fn draw(
        &mut self,
        stroke: &Stroke,
        window: Rect,
        since: Option<usize>,
        is_wanted: &dyn Fn(IVec2) -> bool,
        scratch: &mut Scratch,
    ) -> Vec<IVec2> {
        let Scratch { cutter, rings, .. } = scratch;
        let (grid, mut touched, mut with_tip) = (self.grid, std::mem::take(&mut self.tip), Covering::default());
        let settled = &mut self.settled.0;
        stroke.polygons_in(grid.in_region(window.inflated(grid.side)), since, |polygon, is_tip| {
            polygon.iter_mut().for_each(|corner| *corner = grid.to_mesh.transform_point2(*corner));
            grid.spread(polygon, rings, |key, part| {
                let tile = if is_tip {
                    with_tip
                        .0
                        .entry(key)
                        .or_insert_with(|| settled.get(&key).cloned().unwrap_or_else(Covering::untouched))
                } else if is_wanted(key) {
                    if since.is_some() {
                        touched.insert(key);
                    }
                    settled.entry(key).or_insert_with(Covering::untouched)
                } else {
                    return;
                };
                tile.cover(part, grid.origin(key), cutter);
            });
        });
        self.tip = with_tip.0.keys().copied().collect();
        touched.extend(&self.tip);
        if since.is_none() {
            touched.extend(self.settled.0.keys());
        }
        let is_growing = stroke.growth().is_some();
        let mut finish = |key: IVec2| {
            scratch.edges.clear();
            if let Some(uncovered) = with_tip.0.get(&key).or(self.settled.0.get(&key)) {
                // The whole tile the other way round leaves what is covered.
                let [a, b, c, d] = grid.rect(key).inflated(RIM).corners().map(|corner| corner.as_vec2());
                scratch.edges.extend([[b, a], [c, b], [d, c], [a, d]]);
                uncovered.rings(grid.origin(key), &mut scratch.links, |ring| {
                    edges::push_simplified(ring, &mut scratch.edges)
                });
            }
            if !is_growing {
                self.settled.0.remove(&key);
            }
            self.cut(key, scratch)
        };
        touched.into_iter().filter(|&key| finish(key)).collect()
    }

    /// Makes a tile from the true boundaries in it, and says whether it differs.
    fn fill(&mut self, key: IVec2, scratch: &mut Scratch) -> bool {
        let (rect, to_mesh) = (self.grid.rect(key), self.grid.to_mesh);
        scratch.edges.clear();
        self.pieces.tiles_in(self.grid.in_region(rect), |piece| {
            edges::collect(piece.outline, to_mesh * piece.transform, Some(rect.inflated(RIM)), &mut scratch.edges);
        });
        self.cut(key, scratch)
    }

    /// Makes a tile from the edges in `scratch`, and says whether it differs.
    fn cut(&mut self, key: IVec2, Scratch { edges, cells, .. }: &mut Scratch) -> bool {
        let rect = self.grid.rect(key);
        cells.cut_within(edges, Area { min: rect.min.as_vec2(), max: rect.max.as_vec2() });
        let mut packed = Vec::with_capacity(cells.edges.len() / 2 + cells.cells.len());
        let tile = Tile { cells: cells.pack(&mut packed).collect(), edges: packed };
        let is_same = self.tiles.get(&key).map_or(tile.cells.is_empty(), |known| *known == tile);
        if !is_same {
            self.tiles.insert(key, tile);
        }
        !is_same
    }
}
