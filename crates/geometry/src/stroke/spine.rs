//! The path of the pen's middle, as samples that each know the exact direction there.

use std::f64::consts::TAU;

use glam::DVec2;

use super::style::LineCap;
use crate::outline::rings::corners;
use crate::path::figure::Figure;
use crate::plane::curve::Curve;
use crate::plane::precision::{COORDINATE_ERROR, clamp_point};
use crate::plane::transform::{direction, length};

/// Unit vectors whose cross product is below this are parallel but for rounding.
pub(super) const PARALLEL: f64 = 1e-10;

/// How often a step of a curve is halved to follow its turning. A cusp would go on for ever.
const MAX_HALVINGS: u32 = 24;

/// No curve turns more than once, and halving can take twice the steps needed. Only overflow asks for more than this.
const MAX_TURNING: f64 = 3.0 * TAU;

#[derive(Clone, Copy)]
pub(crate) struct Precision {
    /// How far a chord may be from its curve.
    pub(crate) distance: f64,
    /// How far the pen may turn between two samples, in radians, except at a corner.
    pub(super) turn: f64,
}

#[derive(Clone, Copy)]
pub(super) struct Sample {
    pub(super) point: DVec2,
    /// A unit vector.
    pub(super) tangent: DVec2,
    /// Whether the step to this sample is a corner: the one before is at the same point, and a join lies between.
    pub(super) corner: bool,
}

/// There is at least one sample. A closed spine ends as it starts.
#[derive(Clone)]
pub(crate) struct Spine {
    pub(super) samples: Vec<Sample>,
    /// The caps at the start and the end, or `None` if it is closed.
    pub(super) caps: Option<[LineCap; 2]>,
}

impl Spine {
    pub(crate) fn along_figure(figure: &Figure, caps: [LineCap; 2], precision: Precision) -> Self {
        let mut walk = Walk { samples: Vec::new(), precision, at: clamp_point(figure.start), spare: 0 };
        let closing = figure.closed.then(|| Curve::Line(figure.end(), figure.start));
        figure.curves().chain(closing).for_each(|curve| walk.follow(&curve));
        match walk.samples.first().copied() {
            Some(first) if figure.closed => {
                walk.turn_corner(first.tangent);
                if let Some(last) = walk.samples.last_mut() {
                    last.point = first.point;
                }
                Self { samples: walk.samples, caps: None }
            }
            Some(_) => Self { samples: walk.samples, caps: Some(caps) },
            None => {
                Self { samples: vec![Sample { point: walk.at, tangent: DVec2::X, corner: false }], caps: Some(caps) }
            }
        }
    }

    /// Follows a ring that was flattened to `tolerance`. Turns that flattening could have made are not corners.
    pub(crate) fn along_ring(ring: &[DVec2], tolerance: f64, precision: Precision) -> Self {
        let mut walk = Walk { samples: Vec::new(), precision, at: ring[0], spare: usize::MAX };
        walk.turn_corner(direction(ring[0] - ring[ring.len() - 1]));
        for [before, point, after] in corners(ring) {
            let (tangent, shorter) = (direction(after - point), length(point - before).min(length(after - point)));
            // A chord of length `l` that turns by θ from the last strays by `l·θ / 8`.
            if shorter * tangent.distance(walk.tangent()) < 8.0 * tolerance {
                walk.pivot(tangent);
            } else {
                walk.turn_corner(tangent);
            }
            walk.advance(after, tangent);
        }
        Self { samples: walk.samples, caps: None }
    }

    /// The same samples, the other way.
    pub(super) fn reversed_samples(&self) -> Vec<Sample> {
        let corners = std::iter::once(false).chain(self.samples.iter().rev().map(|sample| sample.corner));
        let flip = |(sample, corner): (&Sample, bool)| Sample { point: sample.point, tangent: -sample.tangent, corner };
        self.samples.iter().rev().zip(corners).map(flip).collect()
    }

    /// Open spines of `size` samples, each sharing `shared` with the next, whose strokes together are this one's.
    pub(super) fn pieces(&self, size: usize, shared: usize) -> Vec<Self> {
        if self.samples.len() <= size {
            return vec![self.clone()];
        }
        let mut samples = self.samples.clone();
        if self.caps.is_none() {
            samples.extend_from_within(1..shared);
        }
        let [start_cap, end_cap] = self.caps.unwrap_or_default();
        let piece = |start: usize| {
            let end = samples.len().min(start + size);
            let cap = |cap, is_own| if is_own { cap } else { LineCap::Flat };
            let caps = [cap(start_cap, start == 0), cap(end_cap, end == samples.len())];
            Self { samples: samples[start..end].to_vec(), caps: Some(caps) }
        };
        (0..samples.len() - shared).step_by(size - shared).map(piece).collect()
    }
}

struct Walk {
    samples: Vec<Sample>,
    precision: Precision,
    at: DVec2,
    /// How many more samples may be added just to follow the turning of the present curve.
    spare: usize,
}

impl Walk {
    fn tangent(&self) -> DVec2 {
        self.samples.last().map_or(DVec2::X, |last| last.tangent)
    }

    fn advance(&mut self, point: DVec2, tangent: DVec2) {
        self.at = point;
        self.samples.push(Sample { point, tangent, corner: false });
    }

    fn turn_corner(&mut self, tangent: DVec2) {
        if self.samples.last().is_none_or(|last| last.tangent != tangent) {
            self.samples.push(Sample { point: self.at, tangent, corner: !self.samples.is_empty() });
        }
    }

    /// Turns the pen on the spot, as an ever tighter curve would.
    fn pivot(&mut self, tangent: DVec2) {
        let from = self.tangent();
        let angle = signed_angle(from, tangent);
        if angle.abs() > PARALLEL {
            let steps = (angle.abs() / self.precision.turn).ceil().min(self.spare as f64);
            self.spare -= steps as usize;
            for step in 1..steps as u32 {
                self.advance(self.at, DVec2::from_angle(angle * f64::from(step) / steps).rotate(from));
            }
            self.advance(self.at, tangent);
        }
    }

    /// Whether `point` is too near for the direction to it to mean anything.
    fn is_at(&self, point: DVec2) -> bool {
        (point - self.at).abs().cmple(point.abs() * COORDINATE_ERROR).all()
    }

    fn follow(&mut self, curve: &Curve) {
        let extent = curve.bounds();
        if self.is_at(clamp_point(extent.min)) && self.is_at(clamp_point(extent.max)) {
            return;
        }
        if let Curve::Line(_, end) = *curve {
            let tangent = direction(clamp_point(end) - self.at);
            self.turn_corner(tangent);
            return self.advance(clamp_point(end), tangent);
        }
        let course = Course::new(curve, extent.size().max_element());
        self.turn_corner(course.tangent(0.0, 1.0));
        self.spare = (MAX_TURNING / self.precision.turn) as usize + 8 * MAX_HALVINGS as usize;
        let mut from = 0.0;
        curve.flatten(self.precision.distance, |to| {
            self.pivot(course.tangent(from, to));
            self.follow_step(&course, from, to, MAX_HALVINGS);
            from = to;
        });
    }

    fn follow_step(&mut self, course: &Course<'_>, from: f64, to: f64, halvings: u32) {
        let middle = from.midpoint(to);
        let (point, tangent) = (clamp_point(course.curve.point(to)), course.tangent(to, from));
        let between = course.tangent(middle, to);
        let turn = self.tangent().distance(between) + between.distance(tangent);
        if self.is_at(point) {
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

struct Course<'a> {
    curve: &'a Curve,
    /// The curve that gives the directions.
    steering: Curve,
    size: f64,
}

impl<'a> Course<'a> {
    fn new(curve: &'a Curve, size: f64) -> Self {
        /// A control point this near its end, beside the curve's size, is a drawing program's rounding. Following
        /// the hook that it makes would swing the pen round and put a bump on a flat cap.
        const NO_HANDLE: f64 = 1.0 / 4096.0;
        let handle = |control: DVec2, end: DVec2| if length(control - end) < NO_HANDLE * size { end } else { control };
        let steering = match *curve {
            Curve::Cubic([start, first, second, end]) => {
                Curve::Cubic([start, handle(first, start), handle(second, end), end])
            }
            other => other,
        };
        Self { curve, steering, size }
    }

    /// The direction at `t`, or where the curve stands still there, just beside it on the side of `towards`.
    fn tangent(&self, t: f64, towards: f64) -> DVec2 {
        /// A speed this small beside the curve's size is what rounding left of a standstill.
        const STILL: f64 = 1e-7;
        /// Far enough for the speed to rise above that, and near enough for the direction to be the same.
        const BESIDE: f64 = 1e-5;
        let heading = self.steering.heading(t);
        let still = matches!(self.curve, Curve::Cubic(_)) && heading.abs().max_element() < STILL * self.size;
        direction(if still { self.steering.heading(t + BESIDE.copysign(towards - t)) } else { heading })
    }
}

/// The angle from one unit vector to another, precise even when it is small.
pub(super) fn signed_angle(from: DVec2, to: DVec2) -> f64 {
    from.perp_dot(to).atan2(from.dot(to))
}
