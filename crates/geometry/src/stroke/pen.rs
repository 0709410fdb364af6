//! The edges of a stroke: sides, joins and caps.

use glam::DVec2;

use super::spine::{PARALLEL, Sample, Spine, signed_angle};
use super::style::{LineCap, LineJoin};
use crate::outline::rings::Rings;
use crate::plane::transform::length;

pub(super) struct Pen {
    /// Half the thickness.
    pub(super) radius: f64,
    pub(super) join: LineJoin,
    pub(super) miter_limit: f64,
    /// The angle between the points of a round join or cap.
    pub(super) arc_step: f64,
    /// Below this angle all joins are the same within the tolerance.
    pub(super) slight_turn: f64,
}

/// The part of the pen that moves backwards, beyond the centre of a curve tighter than the pen is wide.
#[derive(Default)]
struct Fan {
    centers: Vec<DVec2>,
    rim: Vec<DVec2>,
}

impl Pen {
    /// Adds rings that wind clockwise around every point of the stroke, and around no other.
    pub(super) fn draw(&self, spine: &Spine, rings: &mut Rings) {
        let mut edge = Vec::new();
        for (samples, end) in [(&spine.samples, 1), (&spine.reversed_samples(), 0)] {
            self.left_side(samples, spine.caps.is_none(), &mut edge, rings);
            match spine.caps {
                Some(caps) => self.cap(samples[samples.len() - 1], caps[end], &mut edge),
                None => rings.add(edge.drain(..)),
            }
        }
        rings.add(edge);
    }

    fn left_of(&self, sample: Sample) -> DVec2 {
        sample.point - sample.tangent.perp() * self.radius
    }

    fn left_side(&self, samples: &[Sample], closed: bool, edge: &mut Vec<DVec2>, rings: &mut Rings) {
        if !closed {
            edge.push(self.left_of(samples[0]));
        }
        let mut fan = Fan::default();
        for index in 1..samples.len() {
            let (from, to) = (samples[index - 1], samples[index]);
            if let Some(center) = self.center_within_reach(from, to) {
                if fan.rim.is_empty() {
                    fan.rim.push(self.left_of(from));
                }
                fan.centers.push(center);
                fan.rim.push(self.left_of(to));
                continue;
            }
            fan.finish(edge, rings);
            if to.corner {
                let before = index.checked_sub(2).map(|before| samples[before]);
                let after = samples.get(index + 1).or(samples.get(1).filter(|_| closed)).copied();
                self.corner(before, from, to, after, edge);
            } else {
                edge.push(self.left_of(to));
            }
        }
        fan.finish(edge, rings);
    }

    /// Where the left half of the pen crosses itself on a smooth step, if it does.
    fn center_within_reach(&self, from: Sample, to: Sample) -> Option<DVec2> {
        let (chord, leftwards) = (to.point - from.point, to.tangent.perp_dot(from.tangent));
        let (reach_from, reach_to) = (chord.dot(to.tangent), chord.dot(from.tangent));
        (!to.corner && leftwards > 0.0 && reach_from.max(reach_to) < self.radius * leftwards)
            .then(|| from.point - from.tangent.perp() * (reach_from.max(0.0) / leftwards))
    }

    fn corner(&self, before: Option<Sample>, from: Sample, to: Sample, after: Option<Sample>, edge: &mut Vec<DVec2>) {
        let (sine, cosine) = (from.tangent.perp_dot(to.tangent), from.tangent.dot(to.tangent));
        if sine.abs() <= PARALLEL {
            if cosine < 0.0 && self.join == LineJoin::Round {
                self.cap(from, LineCap::Round, edge);
            }
            if cosine < 0.0 || edge.is_empty() {
                edge.push(self.left_of(to));
            }
            return;
        }
        // Of half the turn; this way they stay precise near a reversal.
        let (half_sine, half_cosine) =
            (from.tangent.distance(to.tangent) / 2.0, (from.tangent + to.tangent).length() / 2.0);
        let overshoot = self.radius * half_sine / half_cosine;
        let meeting = self.left_of(from) + from.tangent * overshoot.copysign(sine);
        let slight = 2.0 * half_sine <= self.slight_turn;
        // Whether the side runs on straight from the corner for at least `distance`.
        let runs_on = |corner: Sample, other: Option<Sample>, distance: f64| {
            other.is_some_and(|other| {
                let run = length(other.point - corner.point) - self.radius * other.tangent.distance(corner.tangent);
                (slight || other.tangent == corner.tangent) && run > distance
            })
        };
        let both_run_on = |distance| runs_on(from, before, distance) && runs_on(to, after, distance);
        let mitered = matches!(self.join, LineJoin::Miter | LineJoin::MiterOrBevel);
        let within_limit = half_cosine * self.miter_limit >= 1.0;

        let outside = sine > 0.0;
        let sides_meet = if outside {
            (slight || mitered && within_limit) && both_run_on(0.0)
        } else {
            // The part cut off the inside must be covered from both sides, and clear of the next corner's.
            both_run_on(2.0 * overshoot.max(self.radius * -sine))
        };
        if sides_meet {
            edge.pop();
            return edge.push(meeting);
        }
        match self.join {
            _ if !outside => edge.push(from.point),
            _ if mitered && within_limit => edge.push(meeting),
            LineJoin::Miter => {
                let cut = self.radius * (self.miter_limit - half_cosine) / half_sine;
                edge.extend([self.left_of(from) + from.tangent * cut, self.left_of(to) - to.tangent * cut]);
            }
            LineJoin::Round => self.arc(from.point, -from.tangent.perp(), -to.tangent.perp(), edge),
            LineJoin::MiterOrBevel | LineJoin::Bevel => {}
        }
        edge.push(self.left_of(to));
    }

    /// Adds the points between the left and the right side, ahead of `end`.
    fn cap(&self, end: Sample, cap: LineCap, edge: &mut Vec<DVec2>) {
        let (ahead, right) = (end.tangent * self.radius, end.tangent.perp() * self.radius);
        match cap {
            LineCap::Flat => {}
            LineCap::Square => edge.extend([end.point - right + ahead, end.point + right + ahead]),
            LineCap::Triangle => edge.push(end.point + ahead),
            LineCap::Round => {
                self.arc(end.point, -end.tangent.perp(), end.tangent, edge);
                edge.push(end.point + ahead);
                self.arc(end.point, end.tangent, end.tangent.perp(), edge);
            }
        }
    }

    /// Adds the points strictly between two directions from `center`.
    fn arc(&self, center: DVec2, from: DVec2, to: DVec2, edge: &mut Vec<DVec2>) {
        let angle = signed_angle(from, to);
        let steps = (angle / self.arc_step).ceil();
        let spoke = from * self.radius;
        edge.extend(
            (1..steps as u32).map(|step| center + DVec2::from_angle(angle * f64::from(step) / steps).rotate(spoke)),
        );
    }
}

impl Fan {
    /// The side goes along the centres; the rim runs the wrong way round, so it becomes a ring of its own.
    fn finish(&mut self, edge: &mut Vec<DVec2>, rings: &mut Rings) {
        if let Some(&last) = self.rim.last() {
            edge.extend(self.centers.iter().chain([&last]));
            rings.add(self.centers.drain(..).chain(self.rim.drain(..).rev()));
        }
    }
}
