//! A part of a curve, which can be halved until it is short enough to flatten. So a curve that is a billion pixels
//! long costs only where it is looked at.

use super::curve::Curve;
use super::guide::Guide;
use super::oriented::OrientedBox;
use super::precision::clamp_point;
use super::transform::direction;

/// A span of this many edges is flattened and not halved.
pub(crate) const SHORT_SPAN: f64 = 8.0;

/// Halving ends here whatever the edges: the parameter has no more digits.
const SHORTEST_SPAN: f64 = 1e-13;

/// More edges than any whole boundary may have. Only an overflow asks for them.
const MOST_EDGES: f64 = 1e7;

/// The part of a curve between two parameters.
#[derive(Clone, Copy)]
pub(crate) struct Span<'a> {
    pub(crate) curve: &'a Curve,
    pub(crate) from: f64,
    pub(crate) to: f64,
}

impl Curve {
    /// Its parts along which neither x nor y turns back.
    ///
    /// So flattening keeps the extremes of x and y and with them the bounds, and shapes that touch there still do.
    pub(crate) fn spans(&self) -> impl Iterator<Item = Span<'_>> {
        let span = |from: &mut f64, to| Some(Span { curve: self, from: std::mem::replace(from, to), to });
        self.monotone_stops().into_iter().scan(0.0, span)
    }
}

impl Span<'_> {
    /// How many chords keep within `tolerance`.
    pub(crate) fn edges(&self, tolerance: f64) -> f64 {
        self.curve.bend_between(self.from, self.to) / tolerance.sqrt()
    }

    /// `None` if it is too short.
    pub(crate) fn halves(self) -> Option<[Self; 2]> {
        let middle = self.from.midpoint(self.to);
        (self.to - self.from > SHORTEST_SPAN).then_some([Self { to: middle, ..self }, Self { from: middle, ..self }])
    }

    pub(crate) fn bounds(&self) -> OrientedBox {
        let [start, end] = [self.from, self.to].map(|t| clamp_point(self.curve.point(t)));
        let bend = self.curve.bend_between(self.from, self.to);
        OrientedBox::along(start, end, direction(end - start)).inflated(bend * bend)
    }

    /// Calls `visit` with rising parameters, ending with `to`, whose chords keep within `tolerance`.
    pub(crate) fn flatten(&self, tolerance: f64, mut visit: impl FnMut(f64)) {
        let steps = self.edges(tolerance).ceil().clamp(1.0, MOST_EDGES) as u32;
        (1..steps).for_each(|step| visit(self.from + (self.to - self.from) * f64::from(step) / f64::from(steps)));
        visit(self.to);
    }

    /// As [`flatten`](Self::flatten), with one chord for each stretch that the guide does not admit.
    pub(crate) fn flatten_near(self, tolerance: f64, guide: Guide<'_>, visit: &mut impl FnMut(f64)) {
        match self.halves() {
            _ if !guide.admits(&self.bounds()) => visit(self.to),
            Some(halves) if self.edges(tolerance) > 4.0 * SHORT_SPAN => {
                halves.into_iter().for_each(|half| half.flatten_near(tolerance, guide, visit));
            }
            _ => self.flatten(tolerance, visit),
        }
    }
}
