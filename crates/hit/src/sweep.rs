//! Moving an element in a straight line until it touches something.

use glam::DVec2;
use silverpoint_geometry::backend::{overlaps, slop, sweep};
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
        let mover = Walk::new(self.index).body(moving);
        let path = Path { start: mover.bounds().filter(|_| by.is_finite())?, half_way: by * 0.5 };
        let mover = mover.placed();
        // Parts that are reached within this share of the way of each other are reached together.
        let moment = 4.0 * slop(path.start.max.abs().max_element()) / by.abs().max_element();
        let (mut first, mut earliest, mut alone) = (Body::default(), f64::INFINITY, None);
        let visit = |part: Part<'a>, limit: &mut f64| {
            let still = [part.placed()];
            // The way out of each part by itself is slow to find, and of no use.
            let found = if overlaps(&mover, &still) {
                Some((0.0, None))
            } else {
                sweep(&mover, by, &still).map(|impact| (impact.t, Some(impact)))
            };
            let Some((t, impact)) = found.filter(|&(t, _)| t <= *limit) else { return };
            if t + moment < earliest {
                first.0.clear();
            }
            (earliest, *limit, alone) = (earliest.min(t), limit.min(t + moment), impact);
            first.0.push(part);
        };
        self.cheapest_first(top, &mut 1.0, |bounds| path.arrival(bounds), visit);
        let first = first.tidied();
        // Together they give the normal of the surface that they make, and not that of a seam in it.
        let impact = alone.filter(|_| first.0.len() == 1).or_else(|| sweep(&mover, by, &first.placed()))?;
        Some(Reporter { index: self.index, bodies, top: top.slot }.impact(&first.0[impact.part], impact))
    }
}
