//! The element nearest to a point, and where on it.

use glam::DVec2;
use silverpoint_geometry::Rect;
use silverpoint_geometry::backend::length;
use silverpoint_scene::ElementId;

use crate::index::{Index, Slot};
use crate::site::Part;
use crate::walk::UNLIMITED;
use crate::{HitArea, Query};

/// An element at or near a point, and where on it.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Pick {
    /// The element whose own area was found.
    pub element: ElementId,
    /// Whether that is its fill or its stroke.
    pub area: HitArea,
    /// The nearest point of that area, in host coordinates. Inside the area it is the point that was asked about.
    pub point: DVec2,
    /// How far that is, in host units.
    pub distance: f64,
}

impl Query<'_> {
    /// The element that [`topmost_at`](Self::topmost_at) finds, and whether by its fill or its stroke.
    pub fn pick(&self, point: impl Into<DVec2>) -> Option<Pick> {
        let (point, walk) = (point.into(), self.walk());
        let site = walk.index.site(self.topmost_at(point)?)?;
        let mut nearest = Nearest { index: walk.index.whole, point, best: None };
        walk.for_each_own_part(&site, |part| nearest.consider(&part, &mut { UNLIMITED }));
        nearest.best.map(|(_, pick)| pick)
    }

    /// The element whose own area is nearest to `point`, and of several the frontmost. Without a
    /// [`radius`](Self::radius) it may be at any distance.
    pub fn nearest(&self, point: impl Into<DVec2>) -> Option<Pick> {
        let (point, walk) = (point.into(), self.walk());
        let (probe, top) = (self.disc(point).and(Rect::from_points([point]))?, self.top(&walk)?);
        let mut nearest = Nearest { index: walk.index.whole, point, best: None };
        let limit = &mut self.radius.unwrap_or(UNLIMITED);
        walk.cheapest_first(&top, limit, |bounds| box_gap(bounds, probe), |part, limit| nearest.consider(&part, limit));
        nearest.best.map(|(_, pick)| pick)
    }
}

struct Nearest<'a> {
    index: &'a Index,
    point: DVec2,
    best: Option<(Slot, Pick)>,
}

impl Nearest<'_> {
    fn consider(&mut self, part: &Part<'_>, limit: &mut f64) {
        let Some(point) = part.placed().closest_point(self.point, *limit) else { return };
        let distance = length(point - self.point);
        let is_better = self.best.is_none_or(|(slot, best)| {
            distance < best.distance || (distance == best.distance && self.index.front_to_back(part.slot, slot).is_lt())
        });
        if is_better {
            let pick = Pick { element: self.index.entry(part.slot).id, area: part.area, point, distance };
            (self.best, *limit) = (Some((part.slot, pick)), distance.min(*limit));
        }
    }
}

/// At most the distance between two boxes.
pub(crate) fn box_gap(a: Rect, b: Rect) -> f64 {
    let gap = (a.min - b.max).max(b.min - a.max).max(DVec2::ZERO);
    Some(gap.length()).filter(|length| length.is_finite()).unwrap_or(gap.max_element()) * (1.0 - 4.0 * f64::EPSILON)
}
