//! Getting out of what a body is in, without going through anything.

use glam::{DAffine2, DVec2};
use silverpoint_geometry::backend::{self, Penetration, covers_region, obstruction_of, penetration_of, way_out};

use super::floor::FOOTING;
use super::mover::{Regions, touches};
use super::slider::Slider;
use crate::site::{Body, Part};

/// A way out that is this many times longer than the deepest overlap is a squeeze, and no push.
const SQUEEZE: f64 = 4.0;

/// What to do with a body that is deep inside something.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Buried {
    /// It was put there, and comes out by the shortest way.
    DigOut,
    /// It was overtaken, and stays.
    Crush,
}

impl<'a> Slider<'a> {
    /// Moves the body out of all that is solid, or else marks it as crushed.
    pub(super) fn leave_overlaps(&mut self, buried: Buried) {
        let Some(touched) = self.part_pressed_into() else { return };
        let (bounds, mover) = (self.bounds(), self.mover.moved(self.slide.offset));
        let solids = |margin: f64| {
            let mut body = self.walk.silhouettes().body_in(&self.top, bounds.inflated(margin));
            body.0.retain(|part| !self.is_one_way(part));
            body
        };
        let found = way_out(|margin| Some(solids(margin)), |it| it.0.len(), |it| penetration_of(&mover, &it.placed()));
        let Some(found) = found.filter(|found| found.depth > 0.0) else { return };
        let is_buried = || {
            let around = solids(0.0);
            let around = around.placed();
            let depths = || around.iter().filter_map(|&part| Some(penetration_of(&mover, &[part])?.depth));
            // One that is being squeezed is not deep in anything yet, or else rests on or against something.
            (around.iter().any(|part| part.contains_point(bounds.center())) && depths().all(|depth| depth > 0.0))
                || mover.iter().all(|part| covers_region(&around, part))
        };
        let is_free = (found.depth <= self.size() && self.is_a_push(&mover, &solids(found.depth), found))
            || (buried == Buried::DigOut && is_buried());
        let impact = backend::Impact { t: 0.0, point: found.point, normal: found.normal, part: 0 };
        self.slide.impacts.push(self.reporter.impact(&touched, impact));
        if is_free {
            self.slide.offset += found.normal * found.depth;
        } else {
            self.slide.is_crushed = true;
        }
    }

    /// A solid part that the body may do more than touch. Most bodies rest on something, and that is cheap to tell.
    fn part_pressed_into(&self) -> Option<Part<'a>> {
        let bounds = self.bounds();
        let (margin, center) = (self.top.touch_margin(bounds), self.mover.bounds.center());
        let scale = (1.0 - 2.0 * margin / bounds.size()).max(DVec2::splat(0.5));
        let shrink = DAffine2::from_scale_angle_translation(scale, 0.0, center - center * scale + self.slide.offset);
        let shrunk = self.mover.under(shrink);
        let is_pressed = |part: &&Part<'_>| !self.is_one_way(part) && touches(&shrunk, &part.placed(), margin);
        self.with_parts(DVec2::ZERO, |parts| parts.iter().find(is_pressed).cloned())
    }

    /// Whether a way out leads only away from what the body is in.
    fn is_a_push(&self, mover: &Regions<'_>, still: &Body<'_>, way: Penetration) -> bool {
        let (by, center, still) = (way.normal * way.depth, self.bounds().center(), still.placed());
        let (mut deepest, mut clear) = (0.0, Regions::new());
        for &part in &still {
            match penetration_of(mover, &[part]).filter(|found| found.depth > 0.0) {
                Some(found) => deepest = f64::max(deepest, found.depth),
                None => clear.push(part),
            }
        }
        let holds_center = |regions: &Regions<'_>| regions.iter().any(|part| part.contains_point(center));
        let passes_through =
            || holds_center(mover) && still.iter().any(|part| part.cast_ray(center, center + by).is_some());
        // A way that ends on a surface may meet it a rounding early.
        let enters_more = obstruction_of(mover, by, &clear).is_some_and(|it| (1.0 - it.t) * way.depth > FOOTING);
        !enters_more && (holds_center(&still) || (way.depth <= SQUEEZE * deepest && !passes_through()))
    }
}
