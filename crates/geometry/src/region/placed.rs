//! A region in the host, against a point, a disc, a box or a ray. A whole one is its outline; of one in pieces, only
//! the pieces that can matter are made.

use std::cell::Cell;

use glam::{DAffine2, DVec2};
use smallvec::SmallVec;

use super::{Grain, Part, Region};
use crate::exact::sweep::Impact;
use crate::outline::patch::Patch;
use crate::outline::placed::{Placed, slop};
use crate::plane::guide::{Guide, STOP};
use crate::plane::precision::{COORDINATE_ERROR, clamp_box};
use crate::plane::rect::Rect;
use crate::plane::transform::{direction, is_invertible, length, max_scale};

/// A region with the transform that takes it to the host. Its tests are those of [`Placed`].
#[derive(Clone, Copy, Debug)]
pub struct PlacedRegion<'a> {
    /// The area, in its own coordinates.
    pub region: &'a Region,
    /// From those to the host's.
    pub transform: DAffine2,
}

impl<'a> PlacedRegion<'a> {
    /// `None` if it is in pieces.
    #[inline(always)]
    pub fn whole(&self) -> Option<Placed<'a>> {
        match self.region {
            Region::Whole(outline) => Some(outline.placed(self.transform)),
            Region::Pieces(_) => None,
        }
    }

    /// Whether there is no area in the host.
    #[inline]
    pub fn is_empty(&self) -> bool {
        !is_invertible(self.transform)
            || match self.region {
                Region::Whole(outline) => outline.is_empty(),
                Region::Pieces(pieces) => pieces.is_empty(),
            }
    }

    /// The same region, moved by `by` in the host.
    #[inline]
    #[must_use]
    pub fn moved(&self, by: DVec2) -> Self {
        Self { transform: DAffine2 { translation: self.transform.translation + by, ..self.transform }, ..*self }
    }

    /// A box that holds it, for less than the tight one costs.
    #[inline]
    pub fn outer_bounds(&self) -> Rect {
        self.region.outer_bounds().unwrap_or_default().transformed(self.transform)
    }

    fn magnitude(&self) -> f64 {
        let own = self.region.outer_bounds().unwrap_or_default().magnitude().max_element();
        self.transform.translation.abs().max_element() + 2.0 * max_scale(self.transform) * own
    }

    /// At least the [`slop`] of any of its pieces.
    pub(super) fn slop(&self) -> f64 {
        slop(self.magnitude())
    }

    /// Visits pieces in the host, as a [`Guide`] with this cost and limit would.
    pub(super) fn search(
        &self,
        limit: &Cell<f64>,
        grain: Grain,
        cost: &dyn Fn(&Patch) -> f64,
        visit: &mut dyn FnMut(Part),
    ) {
        if is_invertible(self.transform) {
            let guide = Guide { cost: &|bounds| cost(&Patch::new(bounds, &self.transform)), limit };
            let visit = &mut |part: Part| {
                if !guide.has_stopped() {
                    visit(part.then(self.transform));
                }
            };
            self.region.search(guide, grain, visit);
        }
    }

    /// Whether `test` holds for some piece that meets `probe`.
    #[inline(never)]
    fn any_piece(&self, probe: Patch, test: &dyn Fn(Placed<'_>) -> bool) -> bool {
        let limit = Cell::new(self.slop());
        self.search(&limit, Grain::Any, &|patch| patch.gap(&probe), &mut |part| {
            if test(part.placed()) {
                limit.set(STOP);
            }
        });
        limit.get() == STOP
    }

    /// A point is cheaper to take to the pieces than each of their boxes is to take to the host.
    #[inline(never)]
    fn has_piece_at(&self, point: DVec2) -> bool {
        let offset = point - self.transform.translation;
        let near = Rect { min: offset, max: offset }.inflated(2.0 * self.slop());
        let near = near.transformed(DAffine2::from_mat2(self.transform.matrix2.inverse()));
        is_invertible(self.transform)
            && near.is_finite()
            && Guide::within(near, |guide| {
                self.region.search(guide, Grain::Any, &mut |part| {
                    if part.then(self.transform).placed().contains_point(point) {
                        guide.limit.set(STOP);
                    }
                });
                guide.has_stopped()
            })
    }

    /// Whether `point` is inside or on the edge.
    #[inline]
    pub fn contains_point(&self, point: DVec2) -> bool {
        match self.whole() {
            Some(whole) => whole.contains_point(point),
            None => self.has_piece_at(point),
        }
    }

    /// Whether the area shares a point with `rect`, which may be a segment or a point.
    #[inline]
    pub fn intersects_rect(&self, rect: Rect) -> bool {
        match self.whole() {
            Some(whole) => whole.intersects_rect(rect),
            None => {
                rect.is_finite()
                    && self.any_piece(Patch::from_rect(clamp_box(rect)), &|piece| piece.intersects_rect(rect))
            }
        }
    }

    /// Whether it is plain that all of `rect` is in the area and clear of its edge: one piece holds it.
    pub fn holds_rect(&self, rect: Rect) -> bool {
        match self.whole() {
            Some(whole) => whole.holds_rect(rect),
            None => {
                rect.is_finite() && self.any_piece(Patch::from_point(rect.center()), &|piece| piece.holds_rect(rect))
            }
        }
    }

    /// Whether the area is not empty, and all of it is in `rect`.
    pub fn is_inside_rect(&self, rect: Rect) -> bool {
        if let Some(whole) = self.whole() {
            return whole.is_inside_rect(rect);
        }
        let (limit, room) = (Cell::new(0.0), rect.inflated(self.slop()));
        let cost = |patch: &Patch| if room.contains_rect(patch.to_rect()) { f64::INFINITY } else { 0.0 };
        self.search(&limit, Grain::Any, &cost, &mut |part| {
            if !part.placed().is_inside_rect(rect) {
                limit.set(STOP);
            }
        });
        limit.get() != STOP && rect.is_finite() && !self.is_empty()
    }

    /// The tight box in the host. A singular transform gives the box of what it leaves.
    pub fn bounds(&self) -> Option<Rect> {
        if self.whole().is_some() || !is_invertible(self.transform) {
            return self.region.outline().bounds_under(self.transform);
        }
        // Boxes that could only tie are left out, as those of a million dashes in a row are.
        let (mut all, tie) = (None, 4.0 * self.magnitude() * COORDINATE_ERROR);
        for way in [-DVec2::X, -DVec2::Y, DVec2::X, DVec2::Y] {
            let beyond = |all: Option<Rect>| all.map_or(f64::MAX, |all| -all.min.dot(way).max(all.max.dot(way)) - tie);
            let limit = Cell::new(beyond(all));
            self.search(&limit, Grain::Any, &|patch| -patch.support(way), &mut |part| {
                all = Rect::around(all, part.placed().bounds());
                limit.set(beyond(all));
            });
        }
        all
    }

    /// The point of the area that is nearest to `point`, if it is within `radius`, which may be infinite.
    /// That is `point` itself inside the area.
    pub fn closest_point(&self, point: DVec2, radius: f64) -> Option<DVec2> {
        if let Some(whole) = self.whole() {
            return whole.closest_point(point, radius);
        }
        if !point.is_finite() || radius.is_nan() || radius < 0.0 {
            return None;
        }
        let (probe, limit) = (Patch::from_point(point), Cell::new(radius.min(f64::MAX) + self.slop()));
        let mut closest: Option<(f64, DVec2)> = None;
        self.search(&limit, Grain::Any, &|patch| patch.far_gap(&probe), &mut |part| {
            let Some(found) = part.placed().closest_point(point, closest.map_or(radius, |known| known.0)) else {
                return;
            };
            let distance = length(found - point);
            if closest.is_none_or(|known| distance < known.0) {
                closest = Some((distance, found));
                limit.set(if distance == 0.0 { STOP } else { distance });
            }
        });
        closest.map(|(_, found)| found)
    }

    /// Where the segment from `from` to `to` first meets the area, as [`Placed::cast_ray`] tells it.
    pub fn cast_ray(&self, from: DVec2, to: DVec2) -> Option<Impact> {
        /// How many slops beside a surface it is tested for being open: enough for rounding not to matter.
        const STEP_OUT: f64 = 16.0;
        if let Some(whole) = self.whole() {
            return whole.cast_ray(from, to);
        }
        if !from.is_finite() || !to.is_finite() {
            return None;
        }
        let (half_way, probe) = (to * 0.5 - from * 0.5, Patch::from_point(from));
        let (margin, limit) = (self.slop().max(slop(from.abs().max_element())), Cell::new(1.0));
        let moment = (margin / length(half_way)).min(1.0);
        let mut impacts = SmallVec::<[Impact; 4]>::new();
        self.search(&limit, Grain::Any, &|patch| probe.arrival(half_way, patch, margin) / 2.0, &mut |part| {
            if let Some(impact) = part.placed().cast_ray(from, to).filter(|impact| impact.t <= limit.get()) {
                limit.set(limit.get().min(impact.t + moment));
                impacts.retain(|known| known.t <= limit.get());
                impacts.push(impact);
            }
        });
        let first = *impacts.iter().min_by(|a, b| a.t.total_cmp(&b.t))?;
        if impacts.len() == 1 && first.t > 0.0 {
            return Some(first);
        }
        // A seam between two pieces can be met at the same moment as the surface that it ends on.
        let step = STEP_OUT * margin;
        let clearance = |impact: &Impact| {
            let beside = impact.point + impact.normal * step;
            self.closest_point(beside, step).map_or(step, |nearest| length(nearest - beside))
        };
        impacts.dedup_by_key(|impact| impact.normal);
        let (clearance, open) =
            impacts.iter().map(|impact| (clearance(impact), impact)).max_by(|a, b| a.0.total_cmp(&b.0))?;
        let is_inside = first.t == 0.0 && clearance == 0.0;
        Some(Impact { normal: if is_inside { DVec2::ZERO - direction(half_way) } else { open.normal }, ..first })
    }
}
