//! Where the dashes are. They are numbered along a figure, so any stretch finds its own without counting the others.

use std::ops::RangeInclusive;

use glam::DVec2;

use super::pen::{Piece, step_bounds};
use super::spine::Sample;
use super::style::{LineCap, StrokeStyle};
use crate::plane::guide::Guide;
use crate::plane::precision::clamp_point;
use crate::plane::transform::direction;

/// Places along a figure this near, as a share of their distance, are the same: a dash that should end on a corner
/// must not turn it through rounding.
const SAME_PLACE: f64 = 1e-11;

/// Far along a figure, that is still no more than this share of the way from dash to dash.
const SAME_PLACE_IN_PITCH: f64 = 1e-4;

#[derive(Debug)]
pub(super) struct Pattern {
    /// Where each dash of the first period starts and ends.
    dashes: Vec<[f64; 2]>,
    period: f64,
    /// How far into the period each figure starts.
    phase: f64,
    cap: LineCap,
}

/// One step of a spine, and where it lies on its figure.
pub(super) struct Step {
    pub(super) ends: [Sample; 2],
    pub(super) distances: [f64; 2],
    pub(super) figure_length: f64,
}

impl Pattern {
    /// `None` if the stroke is solid.
    pub(super) fn new(style: &StrokeStyle) -> Option<Self> {
        let scaled = |units: f64| clamp_point(DVec2::splat(units * style.thickness)).x;
        let mut period = 0.0;
        let mut dash = |[dash, gap]: &[f64; 2]| {
            let ends = [period, period + scaled(dash.abs())];
            period = ends[1] + scaled(gap.abs());
            ends
        };
        let dashes = style.dashes.repeat(1 + style.dashes.len() % 2).as_chunks().0.iter().map(&mut dash).collect();
        (period > 0.0).then(|| Self {
            dashes,
            period,
            phase: scaled(style.dash_offset).rem_euclid(period),
            cap: style.dash_cap,
        })
    }

    /// The mean distance from one dash to the next.
    pub(super) fn pitch(&self) -> f64 {
        self.period / self.dashes.len() as f64
    }

    fn margin(&self, distance: f64) -> f64 {
        (distance * SAME_PLACE).min(self.pitch() * SAME_PLACE_IN_PITCH)
    }

    fn dash(&self, number: u64) -> [f64; 2] {
        let count = self.dashes.len() as u64;
        self.dashes[(number % count) as usize]
            .map(|offset| (number / count) as f64 * self.period + (offset - self.phase))
    }

    /// The dashes that reach from `from` to `to`, with one to spare at each end for rounding.
    fn between(&self, from: f64, to: f64) -> RangeInclusive<u64> {
        let number = |distance: f64, is_before: fn(&[f64; 2], f64) -> bool| {
            let periods = ((distance + self.phase) / self.period).floor();
            let rest = distance + self.phase - periods * self.period;
            let in_period = self.dashes.partition_point(|dash| is_before(dash, rest));
            (periods as u64).saturating_mul(self.dashes.len() as u64).saturating_add(in_period as u64)
        };
        number(from - self.margin(from), |dash, at| dash[1] < at).saturating_sub(1)..=number(to, |dash, at| {
            dash[0] <= at
        })
    }

    /// The dash at the start of each figure, if there is one, and whether it has a length.
    pub(super) fn at_start(&self) -> Option<bool> {
        let mut near = self.between(0.0, 0.0).map(|number| self.dash(number));
        near.find(|&[start, end]| start == 0.0 || (start < 0.0 && end > 0.0)).map(|[_, end]| end > 0.0)
    }

    /// Whether a dash runs up to the end of a figure.
    pub(super) fn reaches(&self, length: f64) -> bool {
        let last = length - self.margin(length);
        self.between(length, length).map(|number| self.dash(number)).any(|[start, end]| start < last && end >= last)
    }

    /// Visits what the dashes leave of a step, and their caps. The caps at a figure's own ends are not among them.
    pub(super) fn cut(&self, step: &Step, radius: f64, guide: Option<Guide<'_>>, visit: &mut dyn FnMut(Piece)) {
        if self.cap != LineCap::Flat || self.dashes.iter().any(|[start, end]| start < end) {
            self.cut_dashes(self.between(step.distances[0], step.distances[1]), step, radius, guide, visit);
        }
    }

    fn cut_dashes(
        &self,
        numbers: RangeInclusive<u64>,
        step: &Step,
        radius: f64,
        guide: Option<Guide<'_>>,
        visit: &mut dyn FnMut(Piece),
    ) {
        /// So many dashes are visited without a look at their boxes.
        const FEW: u64 = 4;
        let (first, last) = (*numbers.start(), *numbers.end());
        let Some(guide) = guide.filter(|_| last - first >= FEW) else {
            return numbers.for_each(|number| self.cut_dash(self.dash(number), step, visit));
        };
        let bounds = |numbers: &RangeInclusive<u64>| {
            let ends = [self.dash(*numbers.start())[0], self.dash(*numbers.end())[1]];
            step_bounds(ends.map(|distance| self.sample(step, distance)), radius, self.cap)
        };
        let middle = first.midpoint(last);
        guide.both([first..=middle, middle + 1..=last], bounds, |half| {
            self.cut_dashes(half, step, radius, Some(guide), visit)
        });
    }

    /// A dash's start belongs to the step that it leads into, and its end to the one that it comes from.
    fn cut_dash(&self, [start, end]: [f64; 2], step: &Step, visit: &mut dyn FnMut(Piece)) {
        let [starts, ends] = [-1.0, 1.0].map(|side| step.distances.map(|at| at + side * self.margin(at)));
        let last = step.figure_length - self.margin(step.figure_length);
        if start >= last {
            return;
        }
        let starts_here = (starts[0]..starts[1]).contains(&start);
        if starts_here && start > 0.0 {
            visit(Piece::Start(self.sample(step, start), self.cap));
        }
        if end - start <= self.margin(end) {
            if starts_here {
                visit(Piece::End(self.sample(step, start), self.cap));
            }
        } else if start < starts[1] && end > ends[0] {
            let from = if start <= ends[0] { step.ends[0] } else { self.sample(step, start) };
            let to = if end >= starts[1] { step.ends[1] } else { self.sample(step, end) };
            visit(Piece::Step(from, to));
            if end <= ends[1] && end < last {
                visit(Piece::End(to, self.cap));
            }
        }
    }

    /// The sample of `step` that is nearest to `distance`.
    fn sample(&self, step: &Step, distance: f64) -> Sample {
        let ([from, to], [first, last]) = (step.ends, step.distances);
        let (passed, left) = (distance - first, last - distance);
        if passed <= self.margin(first) || left <= self.margin(last) {
            return Sample { corner: false, ..if passed <= left { from } else { to } };
        }
        let share = passed / (passed + left);
        let tangent =
            if from.tangent == to.tangent { to.tangent } else { direction(from.tangent.lerp(to.tangent, share)) };
        Sample { point: from.point + (to.point - from.point) * share, tangent, corner: false }
    }
}
