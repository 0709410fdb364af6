//! Moving an element in a straight line until it touches something.

use std::ops::ControlFlow::{Break, Continue};

use glam::DVec2;
use silverpoint_geometry::Rect;
use silverpoint_geometry::backend::{self, PlacedRegion, first_touch_of, penetration_of, way_out};
use silverpoint_scene::ElementId;

use crate::ray::{Path, Reporter};
use crate::site::{Body, Part, Site};
use crate::walk::Walk;
use crate::{Bodies, Impact, Query, Stage};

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
        self.with_sites(a, b, |walk, a, b| walk.sweep(a, by, b, Bodies::default()))
    }
}

impl Query<'_> {
    /// Where the element, moving by `by` in the host, first touches anything else. No speed tunnels through.
    ///
    /// If it already does, `t` is 0 and the normal is the way out. Nothing is moved. The filter chooses among the
    /// others: the element itself counts with its whole region.
    pub fn sweep(&self, id: ElementId, by: impl Into<DVec2>) -> Option<Impact> {
        let (own, walk, top) = self.around(id)?;
        walk.sweep(&own, by.into(), &top, self.bodies)
    }
}

impl<'a> Walk<'a> {
    fn sweep(&self, moving: &Site<'_>, by: DVec2, top: &Site<'_>, bodies: Bodies) -> Option<Impact> {
        let (mover, reporter) =
            (Walk::new(self.index).silhouettes().body(moving), Reporter { index: self.index, bodies, top: top.slot });
        let path = Path { start: mover.bounds().filter(|_| by.is_finite())?, half_way: by * 0.5 };
        let mover = mover.placed();
        if let Some((_, impact)) = self.escape(&mover, path.start, top, reporter) {
            return Some(impact);
        }
        // Parts that are reached within this share of the way of each other are reached together.
        let moment = top.touch_margin(path.start) / by.abs().max_element();
        let (mut first, mut earliest) = (Body::default(), None::<backend::Impact>);
        let visit = |part: Part<'a>, limit: &mut f64| {
            let Some(impact) = first_touch_of(&mover, by, &[part.placed()]).filter(|impact| impact.t <= *limit) else {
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
        let first = first.tidied();
        // Together they give the normal of the surface that they make, and not that of a seam in it.
        let impact = if first.0.len() > 1 { first_touch_of(&mover, by, &first.placed()) } else { earliest }?;
        Some(reporter.impact(&first.0[impact.part], impact))
    }

    /// If `mover`, which lies in `bounds`, touches anything under `top`: how deep, and where and which way is out.
    pub(crate) fn escape(
        &self,
        mover: &[PlacedRegion<'_>],
        bounds: Rect,
        top: &Site<'_>,
        reporter: Reporter<'_>,
    ) -> Option<(f64, Impact)> {
        let margin = top.touch_margin(bounds);
        let touches = |part| {
            Some(part).filter(|part: &Part<'_>| {
                mover.iter().any(|mine| {
                    mine.outer_bounds().inflated(margin).intersects(part.bounds()) && mine.overlaps(&part.placed())
                })
            })
        };
        let touched =
            self.parts_in(top, bounds, &mut |part| touches(part).map_or(Continue(()), Break)).break_value()?;
        let gather = |margin| Some(self.silhouettes().body_in(top, bounds.inflated(margin)));
        let found = way_out(gather, |still| still.0.len(), |still| penetration_of(mover, &still.placed()))?;
        let impact = backend::Impact { t: 0.0, point: found.point, normal: found.normal, part: 0 };
        Some((found.depth, reporter.impact(&touched, impact)))
    }
}
