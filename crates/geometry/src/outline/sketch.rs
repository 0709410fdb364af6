//! Quick answers from two circles and, for a small outline, from its edges in `f32`, four at a time.
//!
//! Each test answers only when rounding cannot have changed the answer. Otherwise it returns `None`, and the
//! caller runs the exact test.

use glam::{DAffine2, DMat2, DVec2};
use wide::f32x4;

use super::hierarchy::run_winding;
use super::rings::{Rings, is_convex};
use crate::plane::edge::closest_on_segment;
use crate::plane::rect::Rect;
use crate::plane::transform::scale_range;

/// The most edges that are kept in `f32`. Beyond this the hierarchy is faster than testing all pairs.
const MAX_EDGES: usize = 48;

/// Well above the error of a cross product of `f32` coordinates near 1, which is a few times 10⁻⁷.
const DOUBT: f64 = 1e-5;

/// The coordinates of a sketch put the outer circle's middle at the origin, and give it a radius of 1.
#[derive(Debug)]
pub(crate) struct Sketch {
    pub(crate) center: DVec2,
    /// The outer circle, which holds the outline.
    pub(crate) radius: f64,
    per_radius: f64,
    /// The radius, in the sketch's coordinates, of a circle that the outline holds; below 0 if there is none.
    inner: f64,
    /// Empty unless the outline is one small ring.
    blocks: Box<[Block]>,
    pub(crate) convex: bool,
}

/// Four edges. Unused lanes hold NaN, for which every comparison is false.
#[derive(Clone, Copy, Debug, Default)]
struct Block {
    x: f32x4,
    y: f32x4,
    dx: f32x4,
    dy: f32x4,
    /// Not `y + dy`: neighbours must agree exactly about which side of a ray their shared vertex is on.
    end_y: f32x4,
}

/// An affine transform in every lane.
struct Map([f32x4; 6]);

impl Map {
    #[inline]
    fn new(matrix: DMat2, translation: DVec2) -> Self {
        Self(DAffine2 { matrix2: matrix, translation }.to_cols_array().map(splat))
    }

    /// The starts and the vectors of the edges.
    #[inline]
    fn apply(&self, block: &Block) -> [f32x4; 4] {
        let [xx, xy, yx, yy, x, y] = self.0;
        [
            block.x * xx + block.y * yx + x,
            block.x * xy + block.y * yy + y,
            block.dx * xx + block.dy * yx,
            block.dx * xy + block.dy * yy,
        ]
    }
}

#[inline]
fn splat(value: f64) -> f32x4 {
    f32x4::splat(value as f32)
}

impl Sketch {
    pub(crate) fn new(rings: &Rings) -> Self {
        let center = rings.bounds().unwrap_or_default().center();
        let radius = rings.points().iter().map(|point| point.distance_squared(center)).fold(0.0, f64::max).sqrt();
        let clearance =
            rings.sides().map(|[start, end]| closest_on_segment(start, end, center).distance_squared(center));
        let runs = (0..rings.len()).map(|ring| rings.edges(ring)).map(|run| &rings.points()[run.start..=run.end]);
        let winding: Option<i32> = runs.map(|run| run_winding(run, center, 0.0)).sum();
        let solid = winding.is_some_and(|winding| winding != 0);
        let inner = if solid { clearance.fold(f64::MAX, f64::min).sqrt() / radius - DOUBT } else { -1.0 };

        let small = rings.len() == 1 && rings.edge_count() <= MAX_EDGES;
        let scaled = |side: [DVec2; 2]| side.map(|point| (point - center) / radius);
        let lanes: Vec<[DVec2; 2]> = if small { rings.sides().map(scaled).collect() } else { Vec::new() };
        let block = |edges: &[[DVec2; 2]]| {
            let gather = |value: fn(&[DVec2; 2]) -> f64| {
                f32x4::from_array(std::array::from_fn(|lane| {
                    edges.get(lane).map_or(f32::NAN, |edge| value(edge) as f32)
                }))
            };
            Block {
                x: gather(|[start, _]| start.x),
                y: gather(|[start, _]| start.y),
                dx: gather(|[start, end]| end.x - start.x),
                dy: gather(|[start, end]| end.y - start.y),
                end_y: gather(|[_, end]| end.y),
            }
        };
        let convex = rings.len() == 1 && rings.iter().all(is_convex);
        Self { center, radius, per_radius: 1.0 / radius, inner, blocks: lanes.chunks(4).map(block).collect(), convex }
    }

    /// Whether the outline holds `point`, with `slop`; both are in the outline's coordinates.
    #[inline]
    pub(crate) fn contains(&self, point: DVec2, slop: f64) -> Option<bool> {
        self.holds((point - self.center) * self.per_radius, DOUBT + 2.0 * slop * self.per_radius)
    }

    /// As `contains`, in the sketch's coordinates.
    #[inline]
    fn holds(&self, point: DVec2, doubt: f64) -> Option<bool> {
        let distance = point.length_squared();
        if distance > (1.0 + doubt) * (1.0 + doubt) {
            return Some(false);
        }
        if distance < self.inner * self.inner.abs() {
            return Some(true);
        }
        if self.blocks.is_empty() || distance.is_nan() {
            return None;
        }
        let (x, y, doubt) = (splat(point.x), splat(point.y), splat(doubt));
        let (mut crossings, mut unsure) = (f32x4::ZERO, f32x4::ZERO);
        for block in &self.blocks {
            let side = block.dx * (y - block.y) - block.dy * (x - block.x);
            let starts_above = block.y.simd_le(y);
            crossings ^= (starts_above ^ block.end_y.simd_le(y)) & (starts_above ^ side.simd_lt(f32x4::ZERO));
            unsure |= side.abs().simd_le(doubt);
        }
        unsure.none().then(|| crossings.to_bitmask().count_ones() % 2 == 1)
    }

    /// Whether an edge meets `rect` or the whole outline is in it; `transform` and `slop` are the host's.
    ///
    /// `Some(false)` leaves open that the rectangle is inside the outline.
    #[inline]
    pub(crate) fn meets_rect(&self, transform: &DAffine2, rect: Rect, slop: f64) -> Option<bool> {
        let matrix = transform.matrix2 * self.radius;
        let center = transform.transform_point2(self.center);
        if self.inner > 0.0 && rect.contains(center) {
            return Some(true);
        }
        // Only the part of the rectangle around the outline matters, and that is small enough for `f32`.
        let reach = matrix.x_axis.abs() + matrix.y_axis.abs() + 2.0 * slop;
        let Some(near) =
            Rect { min: rect.min - center, max: rect.max - center }.intersection(Rect { min: -reach, max: reach })
        else {
            return Some(false);
        };
        let unit = 1.0 / reach.max_element();
        let (map, doubt) = (Map::new(matrix * unit, -near.center() * unit), 4.0 * (DOUBT + 2.0 * slop * unit));
        // Everything is doubled: the middle of an edge is then its two ends added.
        let (width, height) = (splat(near.width() * unit), splat(near.height() * unit));
        let (mut sure, mut possible) = (f32x4::ZERO, f32x4::ZERO);
        for block in &self.blocks {
            let [x, y, dx, dy] = map.apply(block);
            let (x, y) = (x + x + dx, y + y + dy);
            let across = width * dy.abs() + height * dx.abs() - (x * dy - y * dx).abs();
            let depth = (width + dx.abs() - x.abs()).fast_min(height + dy.abs() - y.abs()).fast_min(across);
            sure |= depth.simd_gt(splat(doubt));
            possible |= depth.simd_ge(splat(-doubt));
        }
        if sure.any() {
            Some(true)
        } else {
            (possible.none() && !self.blocks.is_empty() && unit.is_normal()).then_some(false)
        }
    }

    /// Whether the two outlines overlap, under their transforms to the host. This one should be the larger there.
    #[inline]
    pub(crate) fn overlaps(&self, mine: &DAffine2, other: &Self, theirs: &DAffine2, slop: f64) -> Option<bool> {
        // From the other sketch's coordinates to this one's.
        let from_host = mine.matrix2.inverse() * self.per_radius;
        let matrix = from_host * theirs.matrix2 * other.radius;
        let offset = from_host * (theirs.transform_point2(other.center) - mine.transform_point2(self.center));
        let slop = slop * (from_host.x_axis.abs() + from_host.y_axis.abs()).element_sum();
        let ((least, most), distance) = (scale_range(matrix), offset.length());
        if distance > 1.0 + most + DOUBT + slop {
            return Some(false);
        }
        if self.inner.min(other.inner) > 0.0 && distance < self.inner + other.inner * least {
            return Some(true);
        }
        let extent = 1.0 + distance + most;
        let doubt = extent * (DOUBT * extent + 8.0 * slop);
        if self.blocks.is_empty() || other.blocks.is_empty() || doubt.is_nan() || doubt > 1.0 {
            return None;
        }
        if self.meets_edges(other, &Map::new(matrix, offset), doubt)? {
            return Some(true);
        }
        // The boundaries are apart, so one vertex of each tells whether it is inside the other.
        if self.holds(matrix * other.first_vertex() + offset, doubt)? {
            return Some(true);
        }
        let vertex = self.first_vertex() - offset;
        if vertex.length_squared() > (most + doubt) * (most + doubt) {
            return Some(false);
        }
        other.holds(matrix.inverse() * vertex, DOUBT + doubt / least)
    }

    #[inline]
    fn first_vertex(&self) -> DVec2 {
        DVec2::new(self.blocks[0].x.as_array()[0].into(), self.blocks[0].y.as_array()[0].into())
    }

    /// Whether an edge of `other`, under `map`, crosses one of these or enters the inner circle.
    #[inline]
    fn meets_edges(&self, other: &Self, map: &Map, doubt: f64) -> Option<bool> {
        let inner = (self.inner - doubt).max(0.0);
        let (inner, outer) = (splat(inner * inner), splat((1.0 + doubt) * (1.0 + doubt)));
        let mut edges = [[f32x4::ZERO; 4]; MAX_EDGES / 4];
        let (mut near, mut inside) = (0u64, f32x4::ZERO);
        for (index, (block, slot)) in other.blocks.iter().zip(&mut edges).enumerate() {
            *slot = map.apply(block);
            let [x, y, dx, dy] = *slot;
            let along = -(x * dx + y * dy) / (dx * dx + dy * dy + f32x4::splat(f32::MIN_POSITIVE));
            let along = along.fast_max(f32x4::ZERO).fast_min(f32x4::ONE);
            let (x, y) = (x + dx * along, y + dy * along);
            let distance = x * x + y * y;
            inside |= distance.simd_lt(inner);
            near |= u64::from(distance.simd_le(outer).to_bitmask()) << (4 * index);
        }
        if inside.any() {
            return Some(true);
        }
        let (surely, possibly) = (splat(doubt), splat(-doubt));
        let mut possible = f32x4::ZERO;
        while near != 0 {
            let index = near.trailing_zeros() as usize;
            near &= near - 1;
            let [x, y, dx, dy] = edges[index / 4].each_ref().map(|lanes| f32x4::splat(lanes.as_array()[index % 4]));
            let mut sure = f32x4::ZERO;
            for block in &self.blocks {
                let (to_x, to_y) = (block.x - x, block.y - y);
                let turn = dx * block.dy - dy * block.dx;
                let (mine, theirs) = (dx * to_y - dy * to_x, to_x * block.dy - to_y * block.dx);
                // The ends of each edge are at `side` and `side ± turn` from the other's line.
                let depth = turn.abs() - (mine + mine + turn).abs().fast_max((theirs + theirs - turn).abs());
                sure |= depth.simd_gt(surely);
                possible |= depth.simd_ge(possibly);
            }
            if sure.any() {
                return Some(true);
            }
        }
        possible.none().then_some(false)
    }
}
