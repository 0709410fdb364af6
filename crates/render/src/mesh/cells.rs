//! Cuts the plane round an outline into rectangles that are inside it, or know the few edges that cross them.
//!
//! Coordinates are a mesh's own, in which a unit is about a pixel. Where to cut is decided by an estimate of what the
//! GPU will spend, so a small shape is one cell, and a rectangle's border four.

use std::ops::Range;

use glam::Vec2;

use crate::heap::Texel;

/// How far a pixel's filter can reach from its centre: half a pixel, at the smallest scale that a mesh is drawn at.
pub(super) const MARGIN: f32 = 0.625;
/// Cuts fall on this many lines to a unit, which `f32` holds exactly, so that neighbours agree on their corners.
pub(super) const GRID: f32 = 8.0;
/// What one more quad costs, in units of one pixel looking at two edges. Measured on lavapipe.
const QUAD_COST: f32 = 150.0;
/// The parts of a cell that costs less than this hardly ever cost less together.
const WORTH_CUTTING: f32 = 5.0 * QUAD_COST;
/// Pixels are shaded in blocks, so a quad costs as if it were this much wider and higher.
const BLOCK_WASTE: f32 = 5.0;
/// Edges are stored in 16 bits across their cell; in a cell of this side they are still exact to 1/100 pixel.
const MAX_CELL_SIDE: f32 = 1024.0;
/// A cell no longer than this is mostly margin, and its halves would have the same edges.
const MIN_CELL_SIDE: f32 = 3.0;
/// With more edges than this a cell is halved without looking for a gap between them.
const MAX_EDGES_TO_SORT: usize = 48;

/// A directed edge of an outline.
pub(super) type Edge = [Vec2; 2];

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Area {
    pub(super) min: Vec2,
    pub(super) max: Vec2,
}

impl Area {
    pub(super) fn size(self) -> Vec2 {
        self.max - self.min
    }

    /// Where the edges lie that can colour a pixel centred in this area.
    pub(super) fn with_margin(self) -> Self {
        Self { min: self.min - MARGIN, max: self.max + MARGIN }
    }

    pub(super) fn corners(self) -> [Vec2; 4] {
        [self.min, Vec2::new(self.max.x, self.min.y), self.max, Vec2::new(self.min.x, self.max.y)]
    }

    fn between(mut self, axis: usize, from: f32, to: f32) -> Self {
        (self.min[axis], self.max[axis]) = (from, to);
        self
    }

    fn cost(self, edges: usize) -> f32 {
        QUAD_COST + (self.size() + BLOCK_WASTE).element_product() * (1 + edges.div_ceil(2).max(1)) as f32
    }
}

/// A rectangle that is at least partly covered. Without edges it is wholly inside the outline.
#[derive(Clone, Debug)]
pub(super) struct Cell {
    pub(super) area: Area,
    pub(super) edges: Range<usize>,
}

/// The cells of one outline, with the buffers that cutting reuses.
#[derive(Debug, Default)]
pub(super) struct Cells {
    pub(super) cells: Vec<Cell>,
    pub(super) edges: Vec<Edge>,
    /// The edges of each area on the way down to the one being cut.
    stack: Vec<Edge>,
    /// Heights at which the winding number changes along an area's left side.
    steps: Vec<(f32, i32)>,
}

impl Cells {
    /// Cuts the closed, consistently oriented rings that `edges` make up.
    pub(super) fn cut(&mut self, edges: &[Edge]) {
        self.restart(edges);
        if edges.is_empty() {
            return;
        }
        let (min, max) = edges.iter().fold((Vec2::MAX, Vec2::MIN), |(min, max), [a, _]| (min.min(*a), max.max(*a)));
        let area = Area { min: (min - MARGIN).map(grid_below), max: (max + MARGIN).map(grid_above) };
        self.divide(area, 0);
    }

    /// As [`cut`](Self::cut), for the part in `area`.
    pub(super) fn cut_within(&mut self, edges: &[Edge], area: Area) {
        self.restart(edges);
        self.push_clipped(0..edges.len(), area.with_margin());
        self.divide(area, edges.len());
    }

    fn restart(&mut self, edges: &[Edge]) {
        self.cells.clear();
        self.edges.clear();
        self.stack.clear();
        self.stack.extend_from_slice(edges);
    }

    /// Adds the edges to `texels`, and gives each cell with the last texel of its quads, if it has edges.
    pub(super) fn pack(&self, texels: &mut Vec<Texel>) -> impl Iterator<Item = (Area, Option<Texel>)> {
        self.cells.iter().map(|Cell { area, edges }| {
            (*area, (!edges.is_empty()).then(|| push_edges(texels, *area, &self.edges[edges.clone()])))
        })
    }

    /// Covers `area`, whose edges are on the stack from `first` on, in the cheapest way found; returns the cost.
    ///
    /// Each level halves the area or takes out a gap between at most [`MAX_EDGES_TO_SORT`] edges, which bounds the
    /// depth.
    fn divide(&mut self, area: Area, first: usize) -> f32 {
        let left = area.with_margin().min.x;
        let edges = &self.stack[first..];
        // How many edges are not level, and whether what is covered differs along x, and along y.
        let (mut counted, mut varies, height) = (0, [false; 2], area.with_margin().size().y);
        for [a, b] in edges {
            counted += usize::from(a.y != b.y);
            varies[0] |= (a.y != b.y) & ((a.x > left) | (b.x > left));
            varies[1] |= (a.x != b.x) | ((a.y - b.y).abs() < height);
        }
        if counted == 0 {
            return 0.0;
        }
        if varies == [false; 2] {
            self.cells.push(Cell { area, edges: 0..0 });
            return area.cost(0) * 0.75;
        }

        let extent = area.size() * Vec2::new(varies[0].into(), varies[1].into());
        let whole = if extent.max_element() > MAX_CELL_SIDE { f32::INFINITY } else { area.cost(counted) };
        if whole > WORTH_CUTTING && extent.max_element() > MIN_CELL_SIDE {
            let kept = (self.cells.len(), self.edges.len());
            let (axis, from, to) = widest_gap(area, edges, varies).unwrap_or_else(|| {
                let axis = usize::from(extent.y > extent.x);
                let middle = grid_below(area.min[axis] + extent[axis] / 2.0);
                (axis, middle, middle)
            });
            let mut parts = 0.0;
            for (from, to) in [(area.min[axis], from), (from, to), (to, area.max[axis])] {
                if from < to && parts < whole {
                    let (part, end) = (area.between(axis, from, to), self.stack.len());
                    self.push_clipped(first..end, part.with_margin());
                    parts += self.divide(part, end);
                    self.stack.truncate(end);
                }
            }
            if parts < whole {
                return parts;
            }
            self.cells.truncate(kept.0);
            self.edges.truncate(kept.1);
        }
        let start = self.edges.len();
        // Coverage is summed row by row, so a level edge adds nothing.
        self.edges.extend(self.stack[first..].iter().filter(|[a, b]| a.y != b.y));
        self.cells.push(Cell { area, edges: start..self.edges.len() });
        whole
    }

    /// Pushes edges that enclose the same part of `area` as those in `source` do.
    ///
    /// A pixel counts the area to the right of each edge. So what is right of `area` is dropped, and what is left of it
    /// becomes stretches of its left side.
    fn push_clipped(&mut self, source: Range<usize>, area: Area) {
        self.steps.clear();
        for index in source {
            let [start, end] = self.stack[index];
            let (low, high) = (start.min(end), start.max(end));
            if (high.y <= area.min.y) | low.cmpge(area.max).any() {
                continue;
            } else if (low.cmpgt(area.min) & high.cmple(area.max)).all() {
                self.stack.push([start, end]);
                continue;
            }
            let in_rows = |point: Vec2| slide([start, end], point, 1, point.y.clamp(area.min.y, area.max.y));
            let [a, b] = [in_rows(start), in_rows(end)];
            if a.x.max(b.x) <= area.min.x {
                self.add_steps(a.y, b.y);
            } else if a.x.min(b.x) < area.max.x {
                let in_columns = |point: Vec2| slide([a, b], point, 0, point.x.clamp(area.min.x, area.max.x));
                let inside = [in_columns(a), in_columns(b)];
                if a.x < area.min.x {
                    self.add_steps(a.y, inside[0].y);
                } else if b.x < area.min.x {
                    self.add_steps(inside[1].y, b.y);
                }
                self.stack.push(inside);
            }
        }
        self.push_left_side(area.min.x);
    }

    fn add_steps(&mut self, from: f32, to: f32) {
        // Consecutive edges mostly continue one another, which keeps the list to be sorted short.
        match self.steps.last_mut() {
            Some(last) if *last == (from, -1) => last.0 = to,
            _ => self.steps.extend([(from, 1), (to, -1)]),
        }
    }

    fn push_left_side(&mut self, x: f32) {
        self.steps.sort_unstable_by(|a, b| a.0.total_cmp(&b.0));
        let (mut since, mut winding) = (0.0, 0_i32);
        for level in self.steps.chunk_by(|a, b| a.0 == b.0) {
            let (y, change) = (level[0].0, level.iter().map(|step| step.1).sum::<i32>());
            if change != 0 {
                let [top, bottom] = [Vec2::new(x, since), Vec2::new(x, y)];
                let edge = if winding > 0 { [top, bottom] } else { [bottom, top] };
                self.stack.extend(std::iter::repeat_n(edge, winding.unsigned_abs() as usize));
                (since, winding) = (y, winding + change);
            }
        }
    }
}

/// By way of an integer, since `floor` is a library call on the baseline x86-64.
fn grid_below(value: f32) -> f32 {
    let nearer_zero = (value * GRID) as i32 as f32 / GRID;
    if nearer_zero > value { nearer_zero - GRID.recip() } else { nearer_zero }
}

fn grid_above(value: f32) -> f32 {
    -grid_below(-value)
}

/// Moves `point` along `edge` until its coordinate on `axis` is `value`.
fn slide([a, b]: Edge, point: Vec2, axis: usize, value: f32) -> Vec2 {
    if point[axis] == value {
        return point;
    }
    let mut moved = (a + (b - a) * ((value - a[axis]) / (b[axis] - a[axis]))).clamp(a.min(b), a.max(b));
    moved[axis] = value;
    moved
}

/// The axis and the stretch of it along which nothing changes, if one is a fair share of `area`.
fn widest_gap(area: Area, edges: &[Edge], varies: [bool; 2]) -> Option<(usize, f32, f32)> {
    if edges.len() > MAX_EDGES_TO_SORT {
        return None;
    }
    let left = area.with_margin().min.x;
    let (mut best, mut best_share) = (None, 0.25);
    for axis in (0..2).filter(|&axis| varies[axis]) {
        let mut spans = [(0.0_f32, 0.0_f32); MAX_EDGES_TO_SORT + 1];
        let mut count = 0;
        for [a, b] in edges.iter().filter(|[a, b]| a[1 - axis] != b[1 - axis] && a.x.max(b.x) > left) {
            let (low, high) = (a[axis].min(b[axis]) - MARGIN, a[axis].max(b[axis]) + MARGIN);
            // Consecutive edges mostly continue one another, which leaves few spans to sort.
            match spans[..count].last_mut() {
                Some(last) if low <= last.1 && last.0 <= high => *last = (last.0.min(low), last.1.max(high)),
                _ => (spans[count], count) = ((low, high), count + 1),
            }
        }
        spans[..count].sort_unstable_by(|a, b| a.0.total_cmp(&b.0));
        spans[count] = (area.max[axis], area.max[axis]);
        let mut from = area.min[axis];
        for (low, high) in &spans[..=count] {
            let to = grid_below(*low).min(area.max[axis]);
            let share = (to - from) / area.size()[axis];
            if share > best_share && share < 1.0 {
                (best, best_share) = (Some((axis, from, to)), share);
            }
            from = from.max(grid_above(*high));
        }
    }
    best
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
