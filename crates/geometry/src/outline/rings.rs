//! Closed polygons in one flat list.

use std::ops::Range;

use glam::{DAffine2, DVec2};

use crate::plane::precision::{COORDINATE_ERROR, clamp_point};
use crate::plane::rect::Rect;

/// Rings of at least three points, without repeated points, spikes, or points in the middle of a straight side.
///
/// Each ring is stored with its first point again at its end, so edge `i` runs from point `i` to point `i + 1`.
#[derive(Clone, Debug, Default)]
pub(crate) struct Rings {
    points: Vec<DVec2>,
    /// Where each ring ends in `points`.
    ends: Vec<u32>,
}

impl Rings {
    /// Adds a point to the ring that is being made.
    pub(crate) fn push(&mut self, point: DVec2) {
        let (point, start) = (clamp_point(point), self.open_start());
        while let [.., before, last] = self.points[start..]
            && is_redundant(before, last, point)
        {
            self.points.pop();
        }
        if self.points[start..].last() != Some(&point) {
            self.points.push(point);
        }
    }

    /// Ends the ring that is being made, and drops it if nothing is left of it.
    pub(crate) fn close(&mut self) {
        let start = self.open_start();
        let mut first = start;
        while let [head, second, .., before, last] | [head, second @ before, last] = self.points[first..] {
            if is_redundant(before, last, head) {
                self.points.pop();
            } else if is_redundant(last, head, second) {
                first += 1;
            } else {
                self.points.drain(start..first);
                self.points.push(head);
                self.ends.push(self.points.len() as u32);
                return;
            }
        }
        self.points.truncate(start);
    }

    /// Adds a whole ring.
    pub(crate) fn add(&mut self, points: impl IntoIterator<Item = DVec2>) {
        points.into_iter().for_each(|point| self.push(point));
        self.close();
    }

    /// Adds a ring whose points all come from one of another list, in the same order or the opposite one.
    pub(crate) fn add_clean(&mut self, points: impl IntoIterator<Item = DVec2>) {
        let start = self.points.len();
        self.points.extend(points);
        self.points.push(self.points[start]);
        self.ends.push(self.points.len() as u32);
    }

    pub(crate) fn append(&mut self, other: &Self) {
        other.iter().for_each(|ring| self.add_clean(ring.iter().copied()));
    }

    pub(crate) fn reverse_only_ring(&mut self) {
        self.points.reverse();
    }

    /// Adds the rings of `other` after `transform`, keeping the side of each edge that is inside.
    pub(crate) fn add_transformed(&mut self, other: &Self, transform: DAffine2) {
        let map = |&point: &DVec2| transform.transform_point2(point);
        for ring in other.iter() {
            if transform.matrix2.determinant() < 0.0 {
                self.add(ring.iter().rev().map(map));
            } else {
                self.add(ring.iter().map(map));
            }
        }
    }

    pub(crate) fn shrink_to_fit(&mut self) {
        self.points.shrink_to_fit();
        self.ends.shrink_to_fit();
    }

    #[inline]
    pub(crate) fn len(&self) -> usize {
        self.ends.len()
    }

    #[inline]
    pub(crate) fn edge_count(&self) -> usize {
        self.points.len() - self.ends.len()
    }

    #[inline]
    pub(crate) fn points(&self) -> &[DVec2] {
        &self.points
    }

    /// The edges of one ring, which are also its points without the repeated one.
    #[inline]
    pub(crate) fn edges(&self, ring: usize) -> Range<usize> {
        let start = ring.checked_sub(1).map_or(0, |before| self.ends[before]);
        start as usize..self.ends[ring] as usize - 1
    }

    /// The edges of the ring that has `edge`.
    pub(crate) fn ring_of(&self, edge: usize) -> Range<usize> {
        self.edges(self.ends.partition_point(|&end| end as usize <= edge))
    }

    /// Each ring, without the repeated point.
    #[inline]
    pub(crate) fn iter(&self) -> impl ExactSizeIterator<Item = &[DVec2]> + Clone {
        (0..self.len()).map(|ring| &self.points[self.edges(ring)])
    }

    /// The start and the end of every edge.
    pub(crate) fn sides(&self) -> impl Iterator<Item = [DVec2; 2]> {
        (0..self.len()).flat_map(|ring| self.edges(ring)).map(|edge| [self.points[edge], self.points[edge + 1]])
    }

    pub(crate) fn bounds(&self) -> Option<Rect> {
        Rect::from_points(self.points.iter().copied())
    }

    fn open_start(&self) -> usize {
        self.ends.last().map_or(0, |&end| end as usize)
    }
}

/// Whether leaving out `middle` changes the area by no more than rounding did.
fn is_redundant(before: DVec2, middle: DVec2, after: DVec2) -> bool {
    let (arriving, leaving) = (middle - before, after - middle);
    let turn = arriving.perp_dot(leaving).abs();
    if arriving.dot(leaving) > 0.0 {
        // Allowing for rounding here would add up along a fine curve.
        return turn == 0.0;
    }
    let (magnitude, span) = (before.abs().max(middle.abs()).max(after.abs()), arriving.abs().max(leaving.abs()));
    turn <= COORDINATE_ERROR * (span.x * magnitude.y + span.y * magnitude.x)
}

/// The area inside `ring`: positive if it runs clockwise on screen.
pub(crate) fn signed_area(ring: &[DVec2]) -> f64 {
    ring.windows(2).map(|edge| (edge[0] - ring[0]).perp_dot(edge[1] - edge[0])).sum::<f64>() / 2.0
}

/// Each point of `ring` between the one before it and the one after it.
pub(crate) fn corners(ring: &[DVec2]) -> impl Iterator<Item = [DVec2; 3]> {
    let befores = ring.last().into_iter().chain(ring);
    let afters = ring.iter().skip(1).chain(ring.first());
    befores.zip(ring).zip(afters).map(|((&before, &point), &after)| [before, point, after])
}

/// Whether `ring` turns one way only, and once around.
pub(crate) fn is_convex(ring: &[DVec2]) -> bool {
    let (mut left, mut right, mut laps) = (false, false, 0);
    let heads_down = |vector: DVec2| (vector.y, vector.x) > (0.0, 0.0);
    for [before, point, after] in corners(ring) {
        let turn = (point - before).perp_dot(after - point);
        (left, right) = (left || turn < 0.0, right || turn > 0.0);
        laps += usize::from(heads_down(point - before) && !heads_down(after - point));
    }
    left != right && laps == 1
}

/// The convex hull, clockwise on screen.
pub(crate) fn convex_hull(mut points: Vec<DVec2>) -> Vec<DVec2> {
    // Adding zero makes minus zero sort as zero.
    points.sort_unstable_by(|a, b| (a.x + 0.0).total_cmp(&(b.x + 0.0)).then(a.y.total_cmp(&b.y)));
    let mut hull: Vec<DVec2> = Vec::new();
    for _ in 0..2 {
        let start = hull.len();
        for &point in &points {
            while let [.., before, last] = hull[start..]
                && (last - before).perp_dot(point - last) <= 0.0
            {
                hull.pop();
            }
            hull.push(point);
        }
        hull.pop();
        points.reverse();
    }
    hull
}
