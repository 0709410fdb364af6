//! Moves that turn as they go. They are followed in steps, each too short to close the gap that it starts with.

use glam::{DAffine2, DVec2};
use silverpoint_geometry::Rect;
use silverpoint_geometry::backend::{self, PlacedRegion, penetration_of};

use super::Touches;
use super::mover::Mover;

/// Things this near touch. With the flattening of both it is within the promised 0.01.
const REACH: f64 = 0.002;
/// The most steps, which leaves a move of over 10,000 units exact only to a millionth of its length.
const MOST_STEPS: f64 = 2e6;

/// A move to [sweep](crate::Cast::sweep): straight, and if it turns, evenly so. A vector converts into one.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[must_use]
pub struct Sweep {
    pub(super) by: DVec2,
    pivot: DVec2,
    radians: f64,
}

impl Sweep {
    /// A move by this vector.
    pub fn new(by: impl Into<DVec2>) -> Self {
        Self { by: by.into(), ..Self::default() }
    }

    /// Turns clockwise on screen about a point, which moves along.
    pub fn turning(self, pivot: impl Into<DVec2>, degrees: f64) -> Self {
        Self { pivot: pivot.into(), radians: degrees.to_radians(), ..self }
    }

    pub(super) fn is_finite(self) -> bool {
        self.by.is_finite() && self.pivot.is_finite() && self.radians.is_finite()
    }

    pub(super) fn turns(self) -> bool {
        self.radians != 0.0
    }

    fn at(self, t: f64) -> DAffine2 {
        let (sine, cosine) = libm::sincos(self.radians * t);
        let (x_axis, y_axis) = (DVec2::new(cosine, sine), DVec2::new(-sine, cosine));
        DAffine2::from_cols(x_axis, y_axis, self.pivot + self.by * t - x_axis * self.pivot.x - y_axis * self.pivot.y)
    }

    fn radius(self, bounds: Rect) -> f64 {
        (bounds.min - self.pivot).abs().max((bounds.max - self.pivot).abs()).length()
    }

    /// The furthest that the turn takes any point of a box.
    fn arc(self, bounds: Rect) -> f64 {
        if self.turns() { self.radius(bounds) * self.radians.abs() } else { 0.0 }
    }

    /// A box that holds `bounds` throughout the turn.
    pub(super) fn turning_box(self, bounds: Rect) -> Rect {
        let circle = Rect::from_corners(self.pivot, self.pivot).inflated(self.radius(bounds) + REACH);
        bounds.inflated(self.arc(bounds) + REACH).intersection(circle).unwrap_or(circle)
    }
}

impl<T: Into<DVec2>> From<T> for Sweep {
    fn from(by: T) -> Self {
        Self::new(by)
    }
}

/// Where a body first touches a region, up to the share `limit` of both their moves.
pub(super) fn first_touch(
    (mover, own): (&Mover, Sweep),
    (other, theirs): (PlacedRegion<'_>, Sweep),
    limit: f64,
    touches: Touches,
) -> Option<backend::Impact> {
    let speed = (own.by - theirs.by).length() + own.arc(mover.bounds) + theirs.arc(other.outer_bounds());
    let (reach, mut t) = (REACH.max(speed / MOST_STEPS), 0.0);
    while speed.is_finite() {
        let (mine, other) = (mover.under(own.at(t)), other.region.placed(theirs.at(t) * other.transform));
        let within = speed * (limit - t) + reach;
        let gap =
            mine.iter().filter_map(|part| part.gap(&other, within)).min_by(|a, b| a.distance.total_cmp(&b.distance))?;
        if gap.distance == 0.0 {
            let found = penetration_of(&mine, &[other]).filter(|found| touches == Touches::All || found.depth > reach);
            if let Some(found) = found {
                return Some(backend::Impact { t, point: found.point, normal: found.normal, part: 0 });
            }
        } else if gap.distance <= reach && touches == Touches::All {
            return Some(backend::Impact { t, point: gap.on_b, normal: (gap.on_a - gap.on_b) / gap.distance, part: 0 });
        }
        if t >= limit {
            break;
        }
        t = limit.min(t + (gap.distance - reach / 2.0).max(reach / 2.0) / speed);
    }
    None
}
