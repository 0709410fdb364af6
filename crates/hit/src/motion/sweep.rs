//! Moving an element in a straight line until it touches something.

use std::ops::ControlFlow::{Break, Continue};

use glam::DVec2;
use silverpoint_geometry::Rect;
use silverpoint_geometry::backend::{self, PlacedRegion, first_touch_of, obstruction_of, penetration_of, way_out};
use silverpoint_scene::ElementId;

use super::mover::{Mover, touches};
use crate::ray::{Path, Reporter};
use crate::site::{Body, Part, Site};
use crate::walk::Walk;
use crate::{Bodies, Impact, Query, Stage};

/// Which touches end a sweep.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Touches {
    /// Every one, also at the start.
    #[default]
    All,
    /// Only those that would stop the move, and an overlap at the start; not one that it leaves or runs along.
    Blocking,
}

impl Touches {
    /// Whether a start that is so deep in something counts.
    fn counts(self, depth: f64) -> bool {
        self == Self::All || depth > 0.0
    }

    /// The first that counts, as `mine` moves in a straight line.
    pub(super) fn first(
        self,
        mine: &[PlacedRegion<'_>],
        by: DVec2,
        theirs: &[PlacedRegion<'_>],
    ) -> Option<backend::Impact> {
        match penetration_of(mine, theirs).filter(|found| self.counts(found.depth)) {
            Some(found) => Some(backend::Impact { t: 0.0, point: found.point, normal: found.normal, part: 0 }),
            None if self == Self::All => first_touch_of(mine, by, theirs),
            None => obstruction_of(mine, by, theirs),
        }
    }
}

impl Stage {
    /// Where `a`, moving by `by` in the host, first touches `b`. No speed tunnels through.
    ///
    /// If it already does, `t` is 0 and the normal is the way out. Nothing is moved.
    ///
    /// ```
    /// # use silverpoint_hit::Stage;
    /// # use silverpoint_scene::{Color, Element};
    /// let mut stage = Stage::new();
    /// let wall = stage.add(Element::rectangle(0.5, 100.0).position((502.0, 0.0)).fill(Color::GRAY))?;
    /// let bullet = stage.add(Element::rectangle(2.0, 2.0).fill(Color::RED))?;
    /// assert_eq!(stage.sweep(bullet, (1000.0, 0.0), wall).unwrap().t, 0.5);
    /// # Ok::<(), silverpoint_scene::SceneError>(())
    /// ```
    #[doc(alias = "cast_shape", alias = "time_of_impact")]
    pub fn sweep(&self, a: ElementId, by: impl Into<DVec2>, b: ElementId) -> Option<Impact> {
        let by = by.into();
        self.query().with_sites(a, b, |walk, a, b| {
            let reporter = Reporter { index: walk.index.whole, bodies: Bodies::default(), top: b.slot };
            walk.sweep(&Mover::of_element(*walk, a)?, by, b, (reporter, Touches::All))
        })
    }
}

impl Query<'_> {
    /// Where the element, moving by `by` in the host, first touches anything else. No speed tunnels through.
    ///
    /// If it already does, `t` is 0 and the normal is the way out. Nothing is moved. The filter chooses among the
    /// others: the element itself counts with its whole region.
    pub fn sweep(&self, id: ElementId, by: impl Into<DVec2>) -> Option<Impact> {
        self.cast_element(id).sweep(by.into())
    }
}

impl<'a> Walk<'a> {
    pub(super) fn sweep(
        &self,
        mover: &Mover,
        by: DVec2,
        top: &Site<'_>,
        (reporter, touches): (Reporter<'_>, Touches),
    ) -> Option<Impact> {
        let path = Path { start: Some(mover.bounds).filter(|_| by.is_finite())?, half_way: by * 0.5 };
        let mover = mover.moved(DVec2::ZERO);
        if let Some((_, impact)) = self.escape(&mover, path.start, top, reporter).filter(|it| touches.counts(it.0)) {
            return Some(impact);
        }
        let test = if touches == Touches::All { first_touch_of } else { obstruction_of };
        // Parts that are reached within this share of the way of each other are reached together.
        let moment = top.touch_margin(path.start) / by.abs().max_element();
        let (mut first, mut earliest) = (Body::default(), None::<backend::Impact>);
        let visit = |part: Part<'a>, limit: &mut f64| {
            let Some(impact) = test(&mover, by, &[part.placed()]).filter(|impact| impact.t <= *limit) else {
                return;
            };
            if earliest.is_none_or(|earliest| impact.t + moment < earliest.t) {
                first.0.clear();
            }
            first.0.push(part);
            earliest = earliest.filter(|earliest| earliest.t <= impact.t).or(Some(impact));
            *limit = limit.min(impact.t + moment);
        };
        self.cheapest_first(top, &mut 1.0, |bounds| path.arrival(bounds), visit);
        let first = first.tidied(&self.index);
        // Together they give the normal of the surface that they make, and not that of a seam in it.
        let impact = if first.0.len() > 1 { test(&mover, by, &first.placed()) } else { earliest }?;
        Some(reporter.impact(&first.0[impact.part], impact))
    }

    /// If `mover`, which lies in `bounds`, touches anything under `top`: how deep, and where and which way is out.
    fn escape(
        &self,
        mover: &[PlacedRegion<'_>],
        bounds: Rect,
        top: &Site<'_>,
        reporter: Reporter<'_>,
    ) -> Option<(f64, Impact)> {
        let margin = top.touch_margin(bounds);
        let find =
            &mut |part: Part<'a>| if touches(mover, &part.placed(), margin) { Break(part) } else { Continue(()) };
        let touched = self.parts_in(top, bounds, find).break_value()?;
        let gather = |margin| Some(self.silhouettes().body_in(top, bounds.inflated(margin)));
        let found = way_out(gather, |still| still.0.len(), |still| penetration_of(mover, &still.placed()))?;
        let impact = backend::Impact { t: 0.0, point: found.point, normal: found.normal, part: 0 };
        Some((found.depth, reporter.impact(&touched, impact)))
    }
}
