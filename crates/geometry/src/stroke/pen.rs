//! The edges of a stroke: sides, joins and caps.

use glam::DVec2;

use super::spine::{PARALLEL, Sample, Spine, signed_angle};
use super::style::{LineCap, LineJoin};
use crate::outline::rings::Rings;
use crate::plane::edge::Edge;
use crate::plane::oriented::OrientedBox;
use crate::plane::transform::{length, unit_vector};

/// One convex part of a stroke.
#[derive(Clone, Copy)]
pub(crate) enum Piece {
    Start(Sample, LineCap),
    /// What the pen sweeps between two samples, or a join if the second is a corner.
    Step(Sample, Sample),
    End(Sample, LineCap),
    /// What follows is the end of a line that has grown, and goes when it grows again.
    Tip,
}

/// A box that holds what a pen sweeps between two samples, and a `cap` anywhere between them.
#[inline]
pub(super) fn step_bounds([from, to]: [Sample; 2], radius: f64, cap: LineCap) -> OrientedBox {
    let spine = OrientedBox::along(from.point, to.point, from.tangent);
    let turn = (to.tangent - from.tangent).abs().element_sum();
    let cap = if cap == LineCap::Flat { 0.0 } else { 1.0 };
    OrientedBox { half: spine.half + DVec2::new(turn + cap, 1.0 + turn * cap) * radius, ..spine }
}

#[derive(Debug)]
pub(crate) struct Pen {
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

    /// Visits the piece as convex polygons, clockwise on screen. They may have no area.
    #[inline]
    pub(crate) fn polygons(&self, piece: Piece, corners: &mut Vec<DVec2>, mut visit: impl FnMut(&mut [DVec2])) {
        let reversed = |sample: Sample| Sample { tangent: -sample.tangent, ..sample };
        corners.clear();
        match piece {
            Piece::Start(_, LineCap::Flat) | Piece::End(_, LineCap::Flat) | Piece::Tip => return,
            Piece::Start(at, cap) | Piece::End(at, cap) => {
                let at = if let Piece::Start(..) = piece { reversed(at) } else { at };
                corners.push(self.left_of(at));
                self.cap(at, cap, corners);
                corners.push(self.left_of(reversed(at)));
            }
            Piece::Step(from, to) if to.corner => {
                let turns_right = from.tangent.perp_dot(to.tangent) > 0.0;
                let (from, to) = if turns_right { (from, to) } else { (reversed(to), reversed(from)) };
                corners.extend([from.point, self.left_of(from)]);
                self.corner(None, from, to, None, corners);
            }
            Piece::Step(from, to) => {
                let mut quad = [from, to, reversed(to), reversed(from)].map(|sample| self.left_of(sample));
                return if from.tangent == to.tangent { visit(&mut quad) } else { visit_convex(quad, visit) };
            }
        }
        if corners.len() > 2 {
            visit(corners);
        }
    }

    #[inline]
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
        if from.distance_squared(to) < self.arc_step * self.arc_step * 0.9 {
            return;
        }
        let angle = signed_angle(from, to);
        let steps = (angle / self.arc_step).ceil();
        let (turn, mut spoke) = (unit_vector(angle / steps), from * self.radius);
        for step in 1..steps as u32 {
            // Starting afresh now and then keeps rounding from adding up.
            spoke = match step % 16 {
                0 => unit_vector(angle * f64::from(step) / steps).rotate(from * self.radius),
                _ => turn.rotate(spoke),
            };
            edge.push(center + spoke);
        }
    }
}

/// Visits what a line sweeps from `a`–`d` to `b`–`c`. On a curve tighter than the pen is wide, the two cross.
fn visit_convex(mut quad: [DVec2; 4], mut visit: impl FnMut(&mut [DVec2])) {
    let [a, b, c, d] = quad;
    let turn = |[before, point, after]: [DVec2; 3]| (point - before).perp_dot(after - point);
    let reflex = [[d, a, b], [a, b, c], [b, c, d], [c, d, a]].iter().position(|&corner| turn(corner) < 0.0);
    let Some(reflex) = reflex else { return visit(&mut quad) };
    let triangles = match (Edge { start: a, end: d, index: 0 }).crossing(&Edge { start: b, end: c, index: 0 }) {
        Some(center) => [[a, b, center], [c, d, center]],
        None if reflex % 2 == 0 => [[a, b, c], [c, d, a]],
        None => [[b, c, d], [d, a, b]],
    };
    for mut triangle in triangles {
        if turn(triangle) < 0.0 {
            triangle.reverse();
        }
        visit(&mut triangle);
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
