//! Elliptical arcs, in a form that any affine transform keeps exact.

use std::f64::consts::{PI, TAU};

use glam::{DAffine2, DMat2, DVec2};
use smallvec::SmallVec;

use super::curve::Curve;
use super::segment::{ArcSize, Segment, SweepDirection};
use super::transform::{length, max_scale, principal_axes, unit_vector};

/// A chord this near to the diameter is one: the centre depends on the square root of the difference, which
/// would turn a rounding error into a visible one.
const DIAMETER_ROUNDING: f64 = 8.0 * f64::EPSILON;

/// An ellipse flatter than this cannot be recovered from its radii and rotation, and is as good as a line.
const FLATTEST: f64 = 1e-9;

/// The points `start + radial·(cos θ − 1) + tangential·sin θ` for θ from 0 to `angle`.
///
/// Measuring from the start, not the centre, keeps a short arc of a huge circle precise.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Arc {
    pub(crate) start: DVec2,
    pub(crate) end: DVec2,
    radial: DVec2,
    tangential: DVec2,
    pub(crate) angle: f64,
}

impl Arc {
    /// The arc that `segment` describes, unless that is no arc or too degenerate to be more than a line.
    pub(crate) fn new(start: DVec2, segment: Segment) -> Option<Self> {
        let Segment::Arc { radii, rotation_degrees, size, sweep, end } = segment else { return None };
        let rotation = unit_vector((rotation_degrees % 360.0).to_radians());
        // Work where the ellipse is the unit circle.
        let half_chord = DVec2::new(rotation.x, -rotation.y).rotate(end * 0.5 - start * 0.5) / radii;
        let reach = length(half_chord);
        let (radii, sine) = if reach > 1.0 - DIAMETER_ROUNDING { (radii * reach, 1.0) } else { (radii, reach) };
        let along = half_chord / reach;
        let turn = if sweep == SweepDirection::Clockwise { 1.0 } else { -1.0 };
        let cosine = ((1.0 - sine) * (1.0 + sine)).sqrt() * if size == ArcSize::Large { -1.0 } else { 1.0 };
        let radial = -(along * sine + along.perp() * (turn * cosine));
        let arc = Self {
            start,
            end,
            radial: rotation.rotate(radial * radii),
            tangential: rotation.rotate(radial.perp() * turn * radii),
            angle: 2.0 * libm::atan2(sine, cosine),
        };
        (arc.radial.is_finite() && arc.tangential.is_finite() && arc.angle > 0.0).then_some(arc)
    }

    /// The point a fraction `t` of the angle along.
    pub(crate) fn point(&self, t: f64) -> DVec2 {
        let (sine, cosine) = libm::sincos(self.angle * t / 2.0);
        self.start + (self.tangential * cosine - self.radial * sine) * (2.0 * sine)
    }

    /// The direction of travel at `t`, of any length.
    pub(crate) fn heading(&self, t: f64) -> DVec2 {
        let (sine, cosine) = libm::sincos(self.angle * t);
        self.tangential * cosine - self.radial * sine
    }

    pub(crate) fn major_radius(&self) -> f64 {
        max_scale(DAffine2::from_cols(self.radial, self.tangential, DVec2::ZERO))
    }

    pub(crate) fn transformed(&self, transform: DAffine2) -> Self {
        Self {
            start: transform.transform_point2(self.start),
            end: transform.transform_point2(self.end),
            radial: transform.transform_vector2(self.radial),
            tangential: transform.transform_vector2(self.tangential),
            angle: self.angle,
        }
    }

    /// The values of `t`, not all of them within the arc, at which x or y turns back.
    pub(crate) fn turning_points(&self) -> SmallVec<[f64; 4]> {
        let first = |axis: usize| libm::atan2(self.tangential[axis], self.radial[axis]).rem_euclid(PI);
        [first(0), first(1)].into_iter().flat_map(|angle| [angle / self.angle, (angle + PI) / self.angle]).collect()
    }

    /// Appends segments that describe this arc.
    pub(crate) fn push_segments(&self, segments: &mut Vec<Segment>) {
        let axes = DMat2::from_cols(self.radial, self.tangential);
        let (radii, rotation) = principal_axes(axes);
        if radii.y > radii.x * FLATTEST && self.start != self.end {
            let clockwise = (self.radial / radii.x).perp_dot(self.tangential) > 0.0;
            segments.push(Segment::Arc {
                radii,
                rotation_degrees: rotation.to_degrees(),
                size: if self.angle > TAU / 2.0 { ArcSize::Large } else { ArcSize::Small },
                sweep: if clockwise { SweepDirection::Clockwise } else { SweepDirection::Counterclockwise },
                end: self.end,
            });
        } else {
            let stops = Curve::Arc(*self).monotone_stops();
            segments.extend(stops.iter().filter(|&&t| t < 1.0).map(|&t| Segment::Line { end: self.point(t) }));
            segments.push(Segment::Line { end: self.end });
        }
    }
}
