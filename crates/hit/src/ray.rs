//! Ray casts.

use glam::DVec2;
use silverpoint_geometry::{Rect, backend};
use silverpoint_scene::ElementId;

use crate::index::{Index, Slot};
use crate::site::Part;
use crate::walk::MISS;
use crate::{Bodies, HitArea, Query};

/// The share of a path by which a box may be reached earlier than the arithmetic says.
const TIME_ROUNDING: f64 = 1e-12;

/// Where a ray or a moving element meets something, in host coordinates.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Impact {
    /// The element whose own area was met.
    pub element: ElementId,
    /// The [body](Query::bodies) that it is a part of.
    pub body: ElementId,
    /// Whether its fill or its stroke was met.
    pub area: HitArea,
    /// The share of the way, from 0 to 1. It is 0 for what starts inside or touching.
    pub t: f64,
    /// Where they touch.
    pub point: DVec2,
    /// The unit normal there, from what was met towards what moved. For a ray that starts inside, it points back
    /// along the ray.
    pub normal: DVec2,
}

/// Names what the exact tests met.
#[derive(Clone, Copy)]
pub(crate) struct Reporter<'a> {
    pub(crate) index: &'a Index,
    pub(crate) bodies: Bodies,
    pub(crate) top: Slot,
}

impl Reporter<'_> {
    pub(crate) fn earlier(&self, a: &Impact, b: &Impact) -> std::cmp::Ordering {
        earlier(self.index, a, b)
    }

    pub(crate) fn impact(&self, part: &Part<'_>, backend::Impact { t, point, normal, .. }: backend::Impact) -> Impact {
        let [element, body] = [part.slot, self.bodies.of(self.index, part.slot, self.top)];
        let [element, body] = [element, body].map(|slot| self.index.entry(slot).id);
        Impact { element, body, area: part.area, t, point, normal }
    }
}

impl Query<'_> {
    /// Where the segment from `from` to `to` first meets an own area; of several at once, the frontmost.
    ///
    /// ```
    /// # use silverpoint_hit::Stage;
    /// # use silverpoint_scene::{Color, Element};
    /// let mut stage = Stage::new();
    /// let wall = stage.add(Element::rectangle(1.0, 100.0).position((50.0, 0.0)).fill(Color::GRAY))?;
    /// let impact = stage.cast_ray((0.0, 20.0), (200.0, 20.0)).unwrap();
    /// assert_eq!((impact.element, impact.t, impact.normal), (wall, 0.25, (-1.0, 0.0).into()));
    /// # Ok::<(), silverpoint_scene::SceneError>(())
    /// ```
    #[doc(alias = "raycast")]
    pub fn cast_ray(&self, from: impl Into<DVec2>, to: impl Into<DVec2>) -> Option<Impact> {
        let (index, mut first) = (self.walk().index.whole, None);
        self.follow_ray(from.into(), to.into(), |impact, limit| {
            if first.is_none_or(|first| earlier(index, &impact, &first).is_lt()) {
                (first, *limit) = (Some(impact), impact.t);
            }
        });
        first
    }

    /// Where the segment first meets each element whose own area it meets, in the order in which it does.
    pub fn cast_ray_all(&self, from: impl Into<DVec2>, to: impl Into<DVec2>) -> Vec<Impact> {
        let mut impacts = Vec::new();
        self.cast_ray_all_into(from, to, &mut impacts);
        impacts
    }

    /// As [`cast_ray_all`](Self::cast_ray_all), replacing the contents of `impacts` so as not to allocate.
    pub fn cast_ray_all_into(&self, from: impl Into<DVec2>, to: impl Into<DVec2>, impacts: &mut Vec<Impact>) {
        let index = self.walk().index.whole;
        impacts.clear();
        self.follow_ray(from.into(), to.into(), |impact, _| impacts.push(impact));
        impacts.sort_unstable_by(|a, b| a.element.cmp(&b.element).then_with(|| earlier(index, a, b)));
        impacts.dedup_by_key(|impact| impact.element);
        impacts.sort_unstable_by(|a, b| earlier(index, a, b));
    }

    fn follow_ray(&self, from: DVec2, to: DVec2, mut visit: impl FnMut(Impact, &mut f64)) {
        let walk = self.walk();
        let Some(top) = self.top(&walk).filter(|_| from.is_finite() && to.is_finite()) else { return };
        let reporter = Reporter { index: walk.index.whole, bodies: self.bodies, top: top.slot };
        let path = Path { start: Rect { min: from, max: from }, half_way: to * 0.5 - from * 0.5 };
        let cast = |part: Part<'_>, limit: &mut f64| {
            if let Some(impact) = part.placed().cast_ray(from, to).filter(|impact| impact.t <= *limit) {
                visit(reporter.impact(&part, impact), limit);
            }
        };
        walk.cheapest_first(&top, &mut 1.0, |bounds| path.arrival(bounds), cast);
    }
}

/// By time, and then by what lies on top.
fn earlier(index: &Index, a: &Impact, b: &Impact) -> std::cmp::Ordering {
    let slot = |impact: &Impact| silverpoint_scene::backend::slot(impact.element) as Slot;
    let is_fill = |impact: &Impact| impact.area == HitArea::Fill;
    let by_time = (a.t + 0.0).total_cmp(&(b.t + 0.0));
    by_time.then_with(|| index.front_to_back(slot(a), slot(b))).then(is_fill(a).cmp(&is_fill(b)))
}

/// A box that moves in a straight line.
#[derive(Clone, Copy)]
pub(crate) struct Path {
    pub(crate) start: Rect,
    /// Half of the move, which unlike the whole cannot overflow.
    pub(crate) half_way: DVec2,
}

impl Path {
    /// At most the share of the way at which it reaches `target`.
    pub(crate) fn arrival(&self, target: Rect) -> f64 {
        let (near, far) = (target.min * 0.5 - self.start.max * 0.5, target.max * 0.5 - self.start.min * 0.5);
        let (mut enters, mut leaves) = (0.0, 1.0);
        for axis in 0..2 {
            let (near, far, way) = (near[axis], far[axis], self.half_way[axis]);
            if way != 0.0 {
                let (first, second) = (near / way, far / way);
                (enters, leaves) = (first.min(second).max(enters), first.max(second).min(leaves));
            } else if near > 0.0 || far < 0.0 {
                return MISS;
            }
        }
        if enters - TIME_ROUNDING <= leaves { enters - TIME_ROUNDING } else { MISS }
    }
}
