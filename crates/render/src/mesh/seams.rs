//! Turns cells into quads that leave no cracks between them.
//!
//! A rasteriser rounds each corner by itself. So where a corner of one cell lies in the middle of its neighbour's side,
//! the neighbour needs a vertex there too, unless that side is drawn exactly level or upright.

use glam::Vec2;
use lyon::tessellation::{BuffersBuilder, FillOptions, FillTessellator, FillVertex, VertexBuffers};
use rustc_hash::{FxHashMap, FxHashSet};

use super::cells::{Area, Cell, GRID};

/// Two triangles: corners 0, 1, 2 and 0, 2, 3.
pub(super) type Quad = [Vec2; 4];

/// The corners of all the cells of a mesh, in [`order`] along rows and along columns.
pub(super) struct Corners([Vec<u64>; 2]);

impl Corners {
    pub(super) fn of(areas: impl Iterator<Item = Area> + Clone) -> Self {
        Self([0, 1].map(|axis| {
            let mut corners: Vec<_> = areas.clone().flat_map(Area::corners).map(|at| order(at, axis)).collect();
            corners.sort_unstable();
            corners.dedup();
            corners
        }))
    }

    /// Every corner on the boundary of `area`, clockwise.
    pub(super) fn round(&self, area: Area, ring: &mut Vec<Vec2>) {
        let between = |axis: usize, from, to| {
            let (from, to) = (order(from, axis), order(to, axis));
            let after = &self.0[axis][self.0[axis].partition_point(|&other| other <= from)..];
            after[..after.iter().take_while(|&&other| other < to).count()].iter().map(move |&other| corner(other, axis))
        };
        let [a, b, c, d] = area.corners();
        ring.clear();
        for (start, axis, from, to) in [(a, 0, a, b), (b, 1, b, c), (c, 0, d, c), (d, 1, a, d)] {
            ring.push(start);
            if start == from {
                ring.extend(between(axis, from, to))
            } else {
                ring.extend(between(axis, from, to).rev())
            }
        }
    }
}

/// A number that sorts corners into lines that run along `axis`, and along those.
fn order(corner: Vec2, axis: usize) -> u64 {
    let [across, along] = [corner[1 - axis], corner[axis]].map(|value| ((value * GRID) as i32 ^ i32::MIN) as u32);
    u64::from(across) << 32 | u64::from(along)
}

/// Undoes [`order`].
fn corner(order: u64, axis: usize) -> Vec2 {
    let [across, along] = [order >> 32, order].map(|half| (half as i32 ^ i32::MIN) as f32 / GRID);
    if axis == 0 { Vec2::new(along, across) } else { Vec2::new(across, along) }
}

/// Quads that fill the convex `ring` of `area` and use each of its vertices.
pub(super) fn fan(area: Area, ring: &[Vec2]) -> impl Iterator<Item = Quad> {
    let count = ring.len();
    let (centre, quads) = ((area.min + area.max) / 2.0, if count == 4 { 1 } else { count.div_ceil(2) });
    (0..quads).map(move |quad| match count {
        4 => area.corners(),
        _ => [centre, ring[2 * quad], ring[(2 * quad + 1) % count], ring[(2 * quad + 2).min(count) % count]],
    })
}

/// Tessellates the part of an outline that no edge comes near: the union of the cells without edges.
pub(super) fn interior(cells: &[Cell], corners: &Corners, tessellator: &mut FillTessellator) -> Vec<Quad> {
    let inside = || cells.iter().filter(|cell| cell.edges.is_empty());
    let key = |corner: Vec2| order(corner, 0);
    let mut ring = Vec::new();
    let mut sides = FxHashSet::default();
    for cell in inside() {
        corners.round(cell.area, &mut ring);
        for (a, b) in ring.iter().zip(ring.iter().cycle().skip(1)) {
            // A side that two cells share is no part of the union's boundary.
            if !sides.remove(&(key(*b), key(*a))) {
                sides.insert((key(*a), key(*b)));
            }
        }
    }
    if sides.is_empty() {
        return Vec::new();
    }

    let mut mesh = VertexBuffers::<Vec2, u32>::new();
    let mut output = BuffersBuilder::new(&mut mesh, |vertex: FillVertex| Vec2::from(vertex.position().to_array()));
    let options = FillOptions::non_zero().with_tolerance(1e-4).with_intersections(false);
    let mut builder = tessellator.builder(&options, &mut output);
    let position = |key: u64| corner(key, 0).to_array().into();
    let mut sorted: Vec<_> = sides.iter().copied().collect();
    sorted.sort_unstable();
    for (start, mut at) in sorted.iter().copied() {
        if sides.remove(&(start, at)) {
            builder.begin(position(start));
            while at != start {
                builder.line_to(position(at));
                let onward = sorted[sorted.partition_point(|side| side.0 < at)..].iter();
                at =
                    onward.take_while(|side| side.0 == at).find(|side| sides.remove(side)).map_or(start, |side| side.1);
            }
            builder.end(true);
        }
    }
    if builder.build().is_ok() {
        return pair_up(&mesh.vertices, &mesh.indices);
    }
    let mut quads = Vec::new();
    for cell in inside() {
        corners.round(cell.area, &mut ring);
        quads.extend(fan(cell.area, &ring));
    }
    quads
}

/// Joins triangles that share a side into quads.
///
/// A triangle without area, which rounding could turn inside out, first trades sides with its neighbour.
fn pair_up(vertices: &[Vec2], indices: &[u32]) -> Vec<Quad> {
    let at = |index: u32| vertices[index as usize];
    // For each directed side of a triangle, its third vertex.
    let mut apex = FxHashMap::default();
    let sides = |[a, b, c]: [u32; 3]| [((a, b), c), ((b, c), a), ((c, a), b)];
    let mut triangles = indices.as_chunks::<3>().0.to_vec();
    apex.extend(triangles.iter().flat_map(|triangle| sides(*triangle)));

    // Trading can make another flat triangle, so the list grows as it is read; the bound is for safety alone.
    for next in 0..indices.len() * 4 {
        let Some(&[a, b, c]) = triangles.get(next) else { break };
        if apex.get(&(a, b)) != Some(&c) || (at(b) - at(a)).perp_dot(at(c) - at(a)) != 0.0 {
            continue;
        }
        let length = |((a, b), _): &((u32, u32), u32)| at(*a).distance_squared(at(*b));
        let longest = sides([a, b, c]).into_iter().max_by(|a, b| length(a).total_cmp(&length(b)));
        if let Some(((a, b), middle)) = longest
            && let Some(opposite) = apex.remove(&(b, a))
        {
            apex.remove(&(a, b));
            let traded = [[a, opposite, middle], [opposite, b, middle]];
            apex.extend(traded.into_iter().flat_map(sides));
            triangles.extend(traded);
        }
    }

    let mut quads = Vec::new();
    let mut take = |a: u32, b: u32, wanted: Option<u32>| {
        let c = apex.get(&(a, b)).copied().filter(|c| wanted.is_none_or(|wanted| wanted == *c))?;
        sides([a, b, c]).iter().for_each(|(side, _)| _ = apex.remove(side));
        Some(c)
    };
    for [a, b, c] in triangles {
        if take(a, b, Some(c)).is_some() {
            let joined = sides([a, b, c]).into_iter().find_map(|((a, b), c)| Some([b, c, a, take(b, a, None)?]));
            quads.push(joined.unwrap_or([a, b, c, c]).map(at));
        }
    }
    quads
}
