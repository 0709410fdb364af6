//! The path of the pen's middle, as samples that each know the exact direction there.

use std::f64::consts::TAU;

use glam::DVec2;

use super::style::LineCap;
use crate::outline::rings::corners;
use crate::plane::curve::Curve;
use crate::plane::precision::{COORDINATE_ERROR, clamp_box, clamp_point};
use crate::plane::rect::Rect;
use crate::plane::span::Span;
use crate::plane::transform::{direction, length, unit_vector};

/// Unit vectors whose cross product is below this are parallel but for rounding.
pub(super) const PARALLEL: f64 = 1e-10;

/// How often a step of a curve is halved to follow its turning. A cusp would go on for ever.
const MAX_HALVINGS: u32 = 24;

/// No curve turns more than once, and halving can take twice the steps needed. Only overflow asks for more than this.
const MAX_TURNING: f64 = 3.0 * TAU;

#[derive(Clone, Copy, Debug)]
pub(super) struct Precision {
    /// How far a chord may be from its curve.
    pub(super) distance: f64,
    /// How far the pen may turn between two samples, in radians, except at a corner.
    pub(super) turn: f64,
}

#[derive(Clone, Copy)]
pub(crate) struct Sample {
    pub(super) point: DVec2,
    /// A unit vector.
    pub(super) tangent: DVec2,
    /// Whether the step to this sample is a corner: the one before is at the same point, and a join lies between.
    pub(super) corner: bool,
}

impl Sample {
    /// Whether the two differ only by rounding.
    #[inline]
    pub(super) fn is_at(&self, other: Self) -> bool {
        is_same_point(self.point, other.point) && self.tangent.abs_diff_eq(other.tangent, 4.0 * PARALLEL)
    }
}

/// Whether two points are too near for the direction between them to mean anything.
#[inline]
fn is_same_point(a: DVec2, b: DVec2) -> bool {
    (b - a).abs().cmple(b.abs() * COORDINATE_ERROR).all()
}

/// There is at least one sample. A closed spine ends as it starts.
#[derive(Clone)]
pub(super) struct Spine {
    pub(super) samples: Vec<Sample>,
    /// The caps at the start and the end, or `None` if it is closed.
    pub(super) caps: Option<[LineCap; 2]>,
}

impl Spine {
    /// Follows a ring, with a corner at each point.
    pub(super) fn along_ring(ring: &[DVec2]) -> Self {
        let mut samples =
            vec![Sample { point: ring[0], tangent: direction(ring[0] - ring[ring.len() - 1]), corner: false }];
        for [_, point, after] in corners(ring) {
            let tangent = direction(after - point);
            samples.extend([Sample { point, tangent, corner: true }, Sample { point: after, tangent, corner: false }]);
        }
        Self { samples, caps: None }
    }

    /// The same samples, the other way.
    pub(super) fn reversed_samples(&self) -> Vec<Sample> {
        let corners = std::iter::once(false).chain(self.samples.iter().rev().map(|sample| sample.corner));
        let flip = |(sample, corner): (&Sample, bool)| Sample { point: sample.point, tangent: -sample.tangent, corner };
        self.samples.iter().rev().zip(corners).map(flip).collect()
    }

    /// Open spines of `size` samples, each sharing `shared` with the next, whose strokes together are this one's.
    pub(super) fn stretches(&self, size: usize, shared: usize) -> Vec<Self> {
        if self.samples.len() <= size {
            return vec![self.clone()];
        }
        let mut samples = self.samples.clone();
        if self.caps.is_none() {
            samples.extend_from_within(1..shared);
        }
        let [start_cap, end_cap] = self.caps.unwrap_or_default();
        let stretch = |start: usize| {
            let end = samples.len().min(start + size);
            let cap = |cap, is_own| if is_own { cap } else { LineCap::Flat };
            let caps = [cap(start_cap, start == 0), cap(end_cap, end == samples.len())];
            Self { samples: samples[start..end].to_vec(), caps: Some(caps) }
        };
        (0..samples.len() - shared).step_by(size - shared).map(stretch).collect()
    }
}

/// Samples a span of a curve, or a turn on the spot.
pub(super) struct Walk {
    pub(super) samples: Vec<Sample>,
    precision: Precision,
    at: DVec2,
    /// How many more samples may be added just to follow the turning.
    spare: usize,
}

impl Walk {
    pub(super) fn new(precision: Precision) -> Self {
        Self { samples: Vec::new(), precision, at: DVec2::ZERO, spare: 0 }
    }

    fn restart(&mut self, point: DVec2, tangent: DVec2) {
        self.samples.clear();
        self.spare = (MAX_TURNING / self.precision.turn) as usize + 8 * MAX_HALVINGS as usize;
        self.advance(point, tangent);
    }

    fn tangent(&self) -> DVec2 {
        self.samples.last().map_or(DVec2::X, |last| last.tangent)
    }

    fn advance(&mut self, point: DVec2, tangent: DVec2) {
        self.at = point;
        self.samples.push(Sample { point, tangent, corner: false });
    }

    pub(super) fn pivot_from(&mut self, from: Sample, tangent: DVec2) {
        self.restart(from.point, from.tangent);
        self.pivot(tangent);
    }

    /// Turns the pen on the spot, as an ever tighter curve would.
    fn pivot(&mut self, tangent: DVec2) {
        let from = self.tangent();
        if from == tangent {
            return;
        }
        let angle = signed_angle(from, tangent);
        if angle.abs() > PARALLEL {
            let steps = (angle.abs() / self.precision.turn).ceil().min(self.spare as f64);
            self.spare -= steps as usize;
            for step in 1..steps as u32 {
                self.advance(self.at, unit_vector(angle * f64::from(step) / steps).rotate(from));
            }
            self.advance(self.at, tangent);
        }
    }

    /// It starts in the direction in which the span before ended, so at a cusp the pen turns round.
    pub(super) fn follow(&mut self, course: &Course<'_>, span: Span<'_>) {
        let mut from = span.from;
        self.restart(clamp_point(course.curve.point(from)), course.tangent(from, if from == 0.0 { 1.0 } else { 0.0 }));
        span.flatten(self.precision.distance, |to| {
            self.pivot(course.tangent(from, to));
            self.follow_step(course, from, to, MAX_HALVINGS);
            from = to;
        });
    }

    fn follow_step(&mut self, course: &Course<'_>, from: f64, to: f64, halvings: u32) {
        let middle = from.midpoint(to);
        let (point, tangent) = (clamp_point(course.curve.point(to)), course.tangent(to, from));
        let between = course.tangent(middle, to);
        let turn = self.tangent().distance(between) + between.distance(tangent);
        if is_same_point(self.at, point) {
            self.pivot(tangent);
        } else if turn <= self.precision.turn {
            self.advance(point, tangent);
        } else if halvings > 0 && self.spare > 0 {
            self.spare -= 1;
            self.follow_step(course, from, middle, halvings - 1);
            self.follow_step(course, middle, to, halvings - 1);
        } else {
            let chord = direction(point - self.at);
            self.pivot(chord);
            self.advance(point, chord);
            self.pivot(tangent);
        }
    }
}

/// A curve that has a length, and the directions along it.
pub(super) struct Course<'a> {
    pub(super) curve: &'a Curve,
    pub(super) bounds: Rect,
    steering: Steering,
}

enum Steering {
    Straight {
        tangent: DVec2,
        length: f64,
    },
    /// The curve that gives the directions.
    Curved(Curve),
}

impl<'a> Course<'a> {
    #[inline]
    pub(super) fn new(curve: &'a Curve) -> Option<Self> {
        /// A control point this near its end, beside the curve's size, is a drawing program's rounding. Following
        /// the hook that it makes would swing the pen round and put a bump on a flat cap.
        const NO_HANDLE: f64 = 1.0 / 4096.0;
        let bounds = clamp_box(curve.bounds());
        if is_same_point(bounds.min, bounds.max) {
            return None;
        }
        let handle = |control: DVec2, end: DVec2| {
            if length(control - end) < NO_HANDLE * bounds.size().max_element() { end } else { control }
        };
        let steering = match *curve {
            Curve::Line(start, end) => {
                let vector = clamp_point(end) - clamp_point(start);
                Steering::Straight { tangent: direction(vector), length: length(vector) }
            }
            Curve::Cubic([start, first, second, end]) => {
                Steering::Curved(Curve::Cubic([start, handle(first, start), handle(second, end), end]))
            }
            arc => Steering::Curved(arc),
        };
        Some(Self { curve, bounds, steering })
    }

    #[inline]
    pub(super) fn start(&self) -> Sample {
        Sample { point: clamp_point(self.curve.point(0.0)), tangent: self.tangent(0.0, 1.0), corner: false }
    }

    #[inline]
    pub(super) fn end(&self) -> Sample {
        Sample { point: clamp_point(self.curve.point(1.0)), tangent: self.tangent(1.0, 0.0), corner: false }
    }

    /// The length of a straight line, and otherwise 0.
    #[inline]
    pub(super) fn straight(&self) -> f64 {
        if let Steering::Straight { length, .. } = self.steering { length } else { 0.0 }
    }

    /// The direction at `t`, or where the curve stands still there, just beside it on the side of `towards`.
    #[inline]
    pub(super) fn tangent(&self, t: f64, towards: f64) -> DVec2 {
        /// A speed this small beside the curve's size is what rounding left of a standstill.
        const STILL: f64 = 1e-7;
        /// Far enough for the speed to rise above that, and near enough for the direction to be the same.
        const BESIDE: f64 = 1e-5;
        let steering = match &self.steering {
            Steering::Straight { tangent, .. } => return *tangent,
            Steering::Curved(steering) => steering,
        };
        let heading = steering.heading(t);
        let still = matches!(self.curve, Curve::Cubic(_))
            && heading.abs().max_element() < STILL * self.bounds.size().max_element();
        direction(if still { steering.heading(t + BESIDE.copysign(towards - t)) } else { heading })
    }
}

/// The angle from one unit vector to another, precise even when it is small.
pub(super) fn signed_angle(from: DVec2, to: DVec2) -> f64 {
    libm::atan2(from.perp_dot(to), from.dot(to))
}
