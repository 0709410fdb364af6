//! The exact union of convex polygons in one tile, kept as the boundary of what they leave uncovered.
//!
//! Each polygon is taken out of that as it comes, so what it buries is gone at once, and a full tile costs nothing more.
//! The pieces of a stroke share sides and corners exactly. Each is therefore first grown by its own tiny amount, which
//! closes the seams and leaves no corner on another's side.

use std::hint::select_unpredictable;

use glam::{DVec2, Vec4};
use rustc_hash::FxHashMap;

use super::boxes::{Bounds, Boxes};

/// A polygon grows by one to two times this: far below what a pixel can show, and far above rounding.
const GROWTH: f64 = 1e-5;

/// The direction of a side that is shorter than this is mostly rounding.
const SHORTEST_SIDE: f64 = 1e-6;

/// Far more than the error of a distance in `f32` within a tile.
const ROUGH_ERROR: f32 = 1e-4;

#[derive(Clone, Debug, Default)]
pub(super) struct Uncovered {
    /// The uncovered side of each is towards `(end - start).perp()`.
    edges: Vec<[DVec2; 2]>,
    boxes: Boxes,
    /// Two corners of the last polygon.
    last_corners: [DVec2; 2],
    /// How many polygons it has been given.
    count: u32,
}

/// Where an edge passes through a side of the polygon.
#[derive(Clone, Copy)]
struct Crossing {
    side: usize,
    /// Rises along the side.
    along: f64,
    point: DVec2,
}

/// A convex polygon that is ready to be taken out, with the buffers that this reuses.
#[derive(Default)]
pub(super) struct Cutter {
    corners: Vec<DVec2>,
    /// For each side, its inward normal and that normal's product with its points.
    lines: Vec<(DVec2, f64)>,
    /// Four of those in `f32`, moved out by more than its rounding: the x and y of the normals, and the products.
    rough_lines: [Vec4; 3],
    near: Vec<usize>,
    entries: Vec<Crossing>,
    exits: Vec<Crossing>,
}

impl Cutter {
    /// Returns its box; `None` if nothing is left of the polygon.
    fn prepare(&mut self, polygon: &[DVec2], origin: DVec2, growth: f64) -> Option<Bounds> {
        self.corners.clear();
        let (mut last, mut longest, mut sum) = (*polygon.last()?, DVec2::ZERO, DVec2::ZERO);
        for &corner in polygon {
            let side = corner - last;
            if side.length_squared() > SHORTEST_SIDE * SHORTEST_SIDE {
                longest = if side.length_squared() > longest.length_squared() { side } else { longest };
                (last, sum) = (corner, sum + (corner - origin));
                self.corners.push(corner - origin);
            }
        }
        if self.corners.len() < 3 {
            return None;
        }
        // A stretch along and across its longest side moves every side out, and keeps it convex.
        let middle = sum / self.corners.len() as f64;
        let in_frame = |corner: DVec2| DVec2::new(longest.dot(corner - middle), longest.perp_dot(corner - middle));
        let extent = self.corners.iter().fold(DVec2::ZERO, |extent, &corner| extent.max(in_frame(corner).abs()));
        let per_length = longest.length_recip();
        if extent.y * per_length < SHORTEST_SIDE / 16.0 {
            return None;
        }
        let stretch = DVec2::splat(growth * per_length) / extent;
        let (mut min, mut max) = (DVec2::MAX, DVec2::MIN);
        for corner in &mut self.corners {
            *corner += longest.rotate(in_frame(*corner) * stretch);
            (min, max) = (min.min(*corner), max.max(*corner));
        }
        Some(Bounds::new(min, max))
    }

    fn find_lines(&mut self) {
        self.lines.clear();
        let line = |start: DVec2, end: DVec2| ((end - start).perp(), (end - start).perp_dot(start));
        self.lines.extend(self.corners.windows(2).map(|side| line(side[0], side[1])));
        self.lines.push(line(self.corners[self.corners.len() - 1], self.corners[0]));
        let four = [self.lines[0], self.lines[1], self.lines[2], self.lines[self.lines.len() - 1]];
        let gather = |value: fn((DVec2, f64)) -> f64| Vec4::from_array(four.map(|line| value(line) as f32));
        let (x, y) = (gather(|line| line.0.x), gather(|line| line.0.y));
        self.rough_lines = [x, y, gather(|line| line.1) - (x.abs() + y.abs()) * ROUGH_ERROR];
    }

    /// Whether it is plain that an edge is all outside one side.
    #[inline]
    fn is_beside(&self, edge: &[DVec2; 2]) -> bool {
        let [x, y, offsets] = self.rough_lines;
        let [start, end] = edge.map(|point| x * point.x as f32 + y * point.y as f32);
        start.max(end).cmplt(offsets).any()
    }

    /// Where the edge enters and where it leaves, unless it starts or ends inside; `None` if it stays outside.
    #[inline]
    fn passage(&self, [start, end]: [DVec2; 2]) -> Option<[Option<Crossing>; 2]> {
        let depths = |&(normal, offset): &(DVec2, f64)| DVec2::new(normal.dot(start), normal.dot(end)) - offset;
        let (mut entry, mut exit) = ((-1.0, usize::MAX), (2.0, usize::MAX));
        for (side, DVec2 { x: first, y: second }) in self.lines.iter().map(depths).enumerate() {
            if (first <= 0.0) & (second <= 0.0) {
                return None;
            }
            let share = first / (first - second);
            entry = select_unpredictable((first <= 0.0) & (share > entry.0), (share, side), entry);
            exit = select_unpredictable((second <= 0.0) & (share < exit.0), (share, side), exit);
        }
        let crossing = |(share, side): (f64, usize)| {
            let point = start + (end - start) * share;
            self.lines.get(side).map(|(normal, _)| Crossing { side, along: point.perp_dot(*normal), point })
        };
        (entry.0 < exit.0).then(|| [crossing(entry), crossing(exit)])
    }
}

impl Crossing {
    fn order(&self, other: &Self) -> std::cmp::Ordering {
        self.side.cmp(&other.side).then(self.along.total_cmp(&other.along))
    }
}

impl Uncovered {
    /// All of a convex `ring`, clockwise on screen.
    pub(super) fn new(ring: [DVec2; 4]) -> Self {
        let mut all = Self { edges: Vec::with_capacity(16), last_corners: [DVec2::NAN; 2], ..Self::default() };
        (0..4).for_each(|corner| all.push(ring[corner], ring[(corner + 1) % 4]));
        all
    }

    #[inline]
    fn push(&mut self, start: DVec2, end: DVec2) {
        self.edges.push([start, end]);
        self.boxes.push(Bounds::new(start.min(end), start.max(end)));
    }

    #[inline]
    fn remove(&mut self, index: usize) {
        self.edges.swap_remove(index);
        self.boxes.swap_remove(index);
    }

    /// Takes out a convex polygon, clockwise on screen, in whose coordinates this tile's start at `origin`.
    pub(super) fn cover(&mut self, polygon: &[DVec2], origin: DVec2, cutter: &mut Cutter) {
        const GOLDEN: u32 = 0x9E37_79B9;
        if self.edges.is_empty() {
            return;
        }
        self.count += 1;
        let growth = GROWTH * (1.0 + f64::from(self.count.wrapping_mul(GOLDEN)) / f64::from(u32::MAX));
        let Some(bounds) = cutter.prepare(polygon, origin, growth) else { return };
        cutter.find_lines();
        let is_trimmed = self.trim(bounds, cutter);
        // A corner that the polygon before had too is covered, and so is all of this one if no edge comes into it.
        let known = std::mem::replace(&mut self.last_corners, [polygon[1], polygon[polygon.len() - 1]]);
        if !is_trimmed && polygon.iter().any(|corner| known.contains(corner)) {
            return;
        }
        let Cutter { corners, entries, exits, near, .. } = cutter;
        if entries.is_empty() || entries.len() != exits.len() {
            if self.holds(corners[0], near) {
                (0..corners.len()).for_each(|corner| self.push(corners[(corner + 1) % corners.len()], corners[corner]));
            }
            return;
        }
        // From each entry the boundary now goes back along the polygon's sides, to the exit before it.
        entries.sort_unstable_by(Crossing::order);
        exits.sort_unstable_by(Crossing::order);
        if entries[0].order(&exits[0]).is_lt() {
            entries.rotate_left(1);
        }
        for (entry, exit) in entries.iter().zip(exits.iter()) {
            let laps = if entry.order(exit).is_lt() { corners.len() } else { 0 };
            let mut at = entry.point;
            for corner in (exit.side + 1..=entry.side + laps).rev() {
                let next = corners[if corner < corners.len() { corner } else { corner - corners.len() }];
                self.push(std::mem::replace(&mut at, next), next);
            }
            self.push(at, exit.point);
        }
    }

    /// Takes what is in the polygon off the edges, and notes where they enter and leave it. Says whether any did.
    fn trim(&mut self, bounds: Bounds, cutter: &mut Cutter) -> bool {
        cutter.entries.clear();
        cutter.exits.clear();
        let mut near = std::mem::take(&mut cutter.near);
        let count = self.boxes.list_near(bounds, &mut near, |index| !cutter.is_beside(&self.edges[index]));
        let mut is_trimmed = false;
        // Backwards, so that the edge which takes a removed one's place has been looked at.
        for &index in near[..count].iter().rev() {
            let [start, end] = self.edges[index];
            let Some([entry, exit]) = cutter.passage([start, end]) else { continue };
            is_trimmed = true;
            if let Some(entry) = entry {
                cutter.entries.push(entry);
                self.edges[index][1] = entry.point;
            }
            match (entry, exit) {
                (Some(_), Some(exit)) => self.push(exit.point, end),
                (None, Some(exit)) => self.edges[index][0] = exit.point,
                (None, None) => self.remove(index),
                (Some(_), None) => {}
            }
            if entry.is_some() || exit.is_some() {
                let [start, end] = self.edges[index];
                self.boxes.set(index, Bounds::new(start.min(end), start.max(end)));
            }
            if let Some(exit) = exit {
                cutter.exits.push(exit);
            }
        }
        cutter.near = near;
        is_trimmed
    }

    fn holds(&self, point: DVec2, near: &mut Vec<usize>) -> bool {
        let crosses = |[start, end]: [DVec2; 2]| {
            (start.y <= point.y) != (end.y <= point.y)
                && ((end - start).perp_dot(point - start) > 0.0) == (start.y <= point.y)
        };
        let ray = Bounds::new(point, DVec2::new(f64::MAX, point.y));
        self.boxes.list_near(ray, near, |index| crosses(self.edges[index])) % 2 == 1
    }

    /// Visits each ring of the boundary, moved to `origin`.
    pub(super) fn rings(&self, origin: DVec2, links: &mut Links, mut visit: impl FnMut(&[DVec2])) {
        let key = |point: DVec2| point.to_array().map(f64::to_bits);
        let Links { starts, is_taken, ring } = links;
        starts.clear();
        starts.extend(self.edges.iter().enumerate().map(|(index, [start, _])| (key(*start), index)));
        is_taken.clear();
        is_taken.resize(self.edges.len(), false);
        for first in 0..self.edges.len() {
            ring.clear();
            let mut next = Some(first);
            while let Some(index) = next.filter(|&index| !std::mem::replace(&mut is_taken[index], true)) {
                let [start, end] = self.edges[index];
                ring.push(start + origin);
                next = starts.get(&key(end)).copied();
            }
            if ring.len() > 2 {
                visit(ring);
            }
        }
    }
}

/// The buffers for following edges round their rings.
#[derive(Default)]
pub(super) struct Links {
    starts: FxHashMap<[u64; 2], usize>,
    is_taken: Vec<bool>,
    ring: Vec<DVec2>,
}
