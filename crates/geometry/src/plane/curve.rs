//! One segment with its start: evaluation, bounds and flattening.

use glam::{DAffine2, DVec2};
use smallvec::SmallVec;

use super::arc::Arc;
use super::precision::clamp_point;
use super::rect::Rect;
use super::segment::Segment;
use super::transform::length;

/// Parameters nearer than this to each other or to an end are the same place.
const SAME_PARAMETER: f64 = 1e-7;

#[derive(Clone, Copy, Debug)]
pub(crate) enum Curve {
    Line(DVec2, DVec2),
    Cubic([DVec2; 4]),
    Arc(Arc),
}

impl Curve {
    #[inline]
    pub(crate) fn new(start: DVec2, segment: Segment) -> Self {
        match segment {
            Segment::Line { end } => Self::Line(start, end),
            Segment::Quad { control, end } => {
                let towards = |from: DVec2| from + (control - from) * (2.0 / 3.0);
                Self::Cubic([start, towards(start), towards(end), end])
            }
            Segment::Cubic { control1, control2, end } => Self::Cubic([start, control1, control2, end]),
            Segment::Arc { end, .. } => Arc::new(start, segment).map_or(Self::Line(start, end), Self::Arc),
        }
    }

    /// The point at `t`, which is exactly the given one at 0 and 1.
    #[inline]
    pub(crate) fn point(&self, t: f64) -> DVec2 {
        match *self {
            Self::Line(_, end) | Self::Cubic([.., end]) | Self::Arc(Arc { end, .. }) if t >= 1.0 => end,
            Self::Line(start, _) | Self::Cubic([start, ..]) | Self::Arc(Arc { start, .. }) if t <= 0.0 => start,
            Self::Line(start, end) => start + (end - start) * t,
            Self::Cubic([start, first, second, end]) => {
                let s = 1.0 - t;
                start + ((first - start) * (3.0 * s * s) + ((second - start) * (3.0 * s) + (end - start) * t) * t) * t
            }
            Self::Arc(arc) => arc.point(t),
        }
    }

    /// The direction of travel at `t`, of any length; zero where the curve stands still.
    pub(crate) fn heading(&self, t: f64) -> DVec2 {
        match *self {
            Self::Line(start, end) => end - start,
            Self::Cubic([start, first, second, end]) => {
                let s = 1.0 - t;
                (first - start) * (s * s) + (second - first) * (2.0 * s * t) + (end - second) * (t * t)
            }
            Self::Arc(arc) => arc.heading(t),
        }
    }

    pub(crate) fn transformed(&self, transform: DAffine2) -> Self {
        let map = |point| transform.transform_point2(point);
        match *self {
            Self::Line(start, end) => Self::Line(map(start), map(end)),
            Self::Cubic(points) => Self::Cubic(points.map(map)),
            Self::Arc(arc) => Self::Arc(arc.transformed(transform)),
        }
    }

    /// The rising parameters, ending with 1, that cut the curve into pieces along which neither x nor y turns back.
    pub(crate) fn monotone_stops(&self) -> SmallVec<[f64; 5]> {
        let mut turns: SmallVec<[f64; 4]> = match *self {
            Self::Line(..) => SmallVec::new(),
            Self::Cubic([start, first, second, end]) => {
                let (a, b, c) = (first - start, second - first, end - second);
                (0..2).flat_map(|axis| bernstein_roots(a[axis], b[axis], c[axis])).collect()
            }
            Self::Arc(arc) => arc.turning_points(),
        };
        turns.retain(|t| (SAME_PARAMETER..1.0 - SAME_PARAMETER).contains(t));
        turns.sort_unstable_by(f64::total_cmp);
        turns.dedup_by(|later, earlier| *later - *earlier < SAME_PARAMETER);
        turns.into_iter().chain([1.0]).collect()
    }

    #[inline]
    pub(crate) fn bounds(&self) -> Rect {
        if let Self::Line(start, end) = *self { Rect::from_corners(start, end) } else { self.curved_bounds() }
    }

    fn curved_bounds(&self) -> Rect {
        let start = self.point(0.0);
        let boxes = self.monotone_stops().into_iter().map(|t| Rect::from_corners(start, self.point(t)));
        boxes.fold(Rect { min: start, max: start }, Rect::union)
    }

    /// Even steps of `t` keep within a tolerance if there are `bend / √tolerance` of them.
    pub(crate) fn bend(&self) -> f64 {
        self.bend_between(0.0, 1.0)
    }

    /// A chord strays from the curve by at most an eighth of the second derivative times the step squared.
    pub(crate) fn bend_between(&self, from: f64, to: f64) -> f64 {
        let acceleration = match *self {
            Self::Line(..) => return 0.0,
            Self::Cubic([start, first, second, end]) => {
                let (early, late) = ((second - first) - (first - start), (end - second) - (second - first));
                6.0 * length(early.lerp(late, from)).max(length(early.lerp(late, to)))
            }
            Self::Arc(arc) => arc.major_radius() * arc.angle * arc.angle,
        };
        (acceleration / 8.0).sqrt() * (to - from)
    }

    /// Calls `visit` with rising parameters, ending with 1, whose chords keep within `tolerance`.
    pub(crate) fn flatten(&self, tolerance: f64, mut visit: impl FnMut(f64)) {
        match self {
            Self::Line(..) => visit(1.0),
            _ => self.spans().for_each(|span| span.flatten(tolerance, &mut visit)),
        }
    }

    /// The length from the start to `t`, to about twelve digits.
    pub(crate) fn length_to(&self, t: f64) -> f64 {
        /// Enough for a cusp, where halving gains only two bits each time.
        const HALVINGS: u32 = 20;
        if let Self::Line(start, end) = *self {
            return length(clamp_point(end) - clamp_point(start)) * t;
        }
        let rough = self.rough_length(0.0, t);
        self.refined_length([0.0, t], rough, rough * 1e-12, HALVINGS)
    }

    fn refined_length(&self, [from, to]: [f64; 2], rough: f64, error: f64, halvings: u32) -> f64 {
        let middle = from.midpoint(to);
        let (first, second) = (self.rough_length(from, middle), self.rough_length(middle, to));
        if halvings > 0 && (first + second - rough).abs() > error {
            self.refined_length([from, middle], first, error, halvings - 1)
                + self.refined_length([middle, to], second, error, halvings - 1)
        } else {
            first + second
        }
    }

    /// By Gauss-Legendre quadrature with five points.
    fn rough_length(&self, from: f64, to: f64) -> f64 {
        const NODES: [(f64, f64); 2] =
            [(0.538_469_310_105_683_1, 0.478_628_670_499_366_5), (0.906_179_845_938_664, 0.236_926_885_056_189_1)];
        let (middle, half) = (from.midpoint(to), (to - from) / 2.0);
        let speed = |offset: f64| length(self.heading(middle + half * offset));
        let sides: f64 = NODES.iter().map(|&(offset, weight)| weight * (speed(offset) + speed(-offset))).sum();
        let per_heading = match self {
            Self::Line(..) => 1.0,
            Self::Cubic(_) => 3.0,
            Self::Arc(arc) => arc.angle,
        };
        (sides + 128.0 / 225.0 * speed(0.0)) * half * per_heading
    }
}

/// Where `a·(1−t)² + 2b·t(1−t) + c·t²` is zero. A root that does not exist is not finite.
fn bernstein_roots(a: f64, b: f64, c: f64) -> [f64; 2] {
    let largest = a.abs().max(b.abs()).max(c.abs());
    let (a, b, c) = (a / largest, b / largest, c / largest);
    let (square, half_linear) = (a - 2.0 * b + c, b - a);
    // This form does not cancel when the square term is nearly zero.
    let q = -(half_linear + (b * b - a * c).sqrt().copysign(half_linear));
    [q / square, a / q]
}
