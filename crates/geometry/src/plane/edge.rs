//! One edge in the host, and tests between two.

use glam::DVec2;

use super::rect::Rect;
use super::transform::direction;

/// An edge whose inside is towards `(end - start).perp()`, even under a mirror.
#[derive(Clone, Copy, Default)]
pub(crate) struct Edge {
    pub(crate) start: DVec2,
    pub(crate) end: DVec2,
    /// Which edge of its outline this is.
    pub(crate) index: usize,
}

impl Edge {
    #[inline]
    pub(crate) fn vector(&self) -> DVec2 {
        self.end - self.start
    }

    /// The unit normal that points outside.
    #[inline]
    pub(crate) fn normal(&self) -> DVec2 {
        // Subtracting from zero leaves no minus zero for a caller to print.
        DVec2::ZERO - direction(self.vector()).perp()
    }

    #[inline]
    pub(crate) fn bounds(&self) -> Rect {
        Rect { min: self.start.min(self.end), max: self.start.max(self.end) }
    }

    #[inline]
    pub(crate) fn closest(&self, point: DVec2) -> DVec2 {
        closest_on_segment(self.start, self.end, point)
    }

    /// How far each end of `other` is to the inside of this edge's line, times this edge's length.
    #[inline]
    fn sides(&self, other: &Self) -> DVec2 {
        let vector = self.vector();
        DVec2::new(vector.perp_dot(other.start - self.start), vector.perp_dot(other.end - self.start))
    }

    /// Where the two cross, if each has the ends of the other strictly on both sides.
    #[inline]
    pub(crate) fn crossing(&self, other: &Self) -> Option<DVec2> {
        let straddles = |sides: DVec2| sides.min_element() < 0.0 && sides.max_element() > 0.0;
        let sides = other.sides(self);
        // The boxes tell apart edges on one line, whose sides are all noise.
        let shared = self.bounds().intersection(other.bounds())?;
        (straddles(sides) && straddles(self.sides(other)))
            .then(|| (self.start + self.vector() * (sides.x / (sides.x - sides.y))).max(shared.min).min(shared.max))
    }

    /// The nearest points of the two, on this edge and on `other`.
    pub(crate) fn closest_points(&self, other: &Self) -> [DVec2; 2] {
        if let Some(point) = self.crossing(other) {
            return [point; 2];
        }
        let mine = |point| [point, other.closest(point)];
        let theirs = |point| [self.closest(point), point];
        let span = |[a, b]: [DVec2; 2]| a.distance_squared(b);
        let others = [mine(self.end), theirs(other.start), theirs(other.end)];
        others.into_iter().fold(mine(self.start), |best, next| if span(next) < span(best) { next } else { best })
    }

    /// Whether the two come within `margin` of each other.
    #[inline]
    pub(crate) fn is_near(&self, other: &Self, margin: f64) -> bool {
        let is_beside = |edge: &Self, other: &Self| {
            let (sides, clearance) = (edge.sides(other), margin * edge.vector().abs().element_sum());
            sides.min_element() > clearance || sides.max_element() < -clearance
        };
        let Rect { min, max } = self.bounds();
        let in_reach = Rect { min: min - margin, max: max + margin }.intersects(other.bounds());
        in_reach && !is_beside(self, other) && !is_beside(other, self) && {
            let [mine, theirs] = self.closest_points(other);
            mine.distance_squared(theirs) <= margin * margin
        }
    }

    /// How far `point` moves along the unit vector `heading` until it is on this edge, and the edge's normal.
    ///
    /// That is from 0 to `limit`, or else the move starts or ends within `margin` of the edge.
    #[inline]
    pub(crate) fn passage(&self, point: DVec2, heading: DVec2, limit: f64, margin: f64) -> Option<(f64, DVec2)> {
        let (to_start, to_end) = (self.start - point, self.end - point);
        let sides = DVec2::new(heading.perp_dot(to_start), heading.perp_dot(to_end));
        if sides.min_element() > margin || sides.max_element() < -margin || sides.x == sides.y {
            return None;
        }
        let normal = self.normal();
        let (first, second) = (to_start.dot(heading), to_end.dot(heading));
        // At a glancing angle the line's own crossing can lie far beyond the edge.
        let distance = (to_start.dot(normal) / heading.dot(normal)).max(first.min(second)).min(first.max(second));
        let is_on_edge = |point: DVec2| self.closest(point).distance_squared(point) <= margin * margin;
        let in_range = (0.0..=limit).contains(&distance);
        (in_range || is_on_edge(if distance < 0.0 { point } else { point + heading * limit }))
            .then_some((distance, normal))
    }

    /// Whether the edge shares a point with `rect`.
    #[inline]
    pub(crate) fn meets_box(&self, rect: Rect) -> bool {
        // Cutting the box down first keeps a huge one from drowning the edge in rounding.
        rect.intersection(self.bounds()).is_some_and(|shared| {
            let sides = shared.corners().map(|corner| self.vector().perp_dot(corner - self.start));
            sides.iter().any(|&side| side <= 0.0) && sides.iter().any(|&side| side >= 0.0)
        })
    }
}

/// The point of a segment that is nearest to `point`.
#[inline]
pub(crate) fn closest_on_segment(start: DVec2, end: DVec2, point: DVec2) -> DVec2 {
    let vector = end - start;
    if vector.dot(point - start) <= 0.0 {
        start
    } else if vector.dot(point - end) >= 0.0 {
        end
    } else {
        // Stepping across from the point, not along from an end, stays precise beside a very long edge.
        let foot = point - vector.perp() * (vector.perp_dot(point - start) / vector.length_squared());
        // Beyond 10¹⁵⁴ the products overflow.
        if foot.is_finite() { foot } else { start }
    }
}
