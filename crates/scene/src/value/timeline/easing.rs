//! The pace of an animation.

use std::f64::consts::{FRAC_PI_2, PI, TAU};

use glam::DVec2;
// The system's own differ in their last bits from one machine to another.
use libm::{cos, expm1, log, pow, sin};

/// How progress follows time between two values.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[doc(alias = "EasingFunction")]
#[non_exhaustive]
pub enum Easing {
    /// Evenly.
    #[default]
    Linear,
    /// Not at all, and then at once at the end.
    Discrete,
    /// Along a Bézier curve from (0, 0) to (1, 1) with these two control points.
    #[doc(alias = "KeySpline")]
    Spline(DVec2, DVec2),
    /// With the curve at the start.
    In(Curve),
    /// With the curve, mirrored, at the end.
    Out(Curve),
    /// With the curve at both ends.
    InOut(Curve),
}

/// The shape of an [`Easing`], as it starts.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Curve {
    /// Time to this power: 2 is quadratic and 3 cubic.
    Power(f64),
    /// A quarter of a cosine wave.
    Sine,
    /// A quarter of a circle.
    Circle,
    /// An exponential with this exponent.
    Exponential(f64),
    /// Draws back first, by this amplitude.
    Back(f64),
    /// Swings to and fro, ever wider.
    Elastic {
        /// The number of full swings.
        oscillations: f64,
        /// How quickly they grow.
        springiness: f64,
    },
    /// Hops, ever higher.
    Bounce {
        /// The number of hops before the last rise.
        bounces: f64,
        /// How many times longer each is than the one before; above 1.
        bounciness: f64,
    },
}

/// Halvings that find a spline's parameter to well under a pixel of any move.
const SPLINE_STEPS: usize = 40;
/// At 1 the hops' geometric series has no closed form.
const LEAST_BOUNCINESS: f64 = 1.001;

impl Easing {
    /// Starts and ends gently.
    pub const SMOOTH: Self = Self::InOut(Curve::Power(3.0));

    /// The progress at `time`: 0 up to time 0, and 1 from time 1. Between them it may overshoot.
    pub fn progress(self, time: f64) -> f64 {
        let progress = match self {
            _ if time >= 1.0 => 1.0,
            _ if time <= 0.0 => 0.0,
            Self::Linear => time,
            Self::Discrete => 0.0,
            Self::Spline(first, second) => spline(first, second, time),
            Self::In(curve) => curve.at(time),
            Self::Out(curve) => 1.0 - curve.at(1.0 - time),
            Self::InOut(curve) if time < 0.5 => curve.at(2.0 * time) / 2.0,
            Self::InOut(curve) => 1.0 - curve.at(2.0 - 2.0 * time) / 2.0,
        };
        if progress.is_finite() { progress } else { time }
    }
}

impl Curve {
    fn at(self, time: f64) -> f64 {
        let exponential = |exponent: f64| if exponent == 0.0 { time } else { expm1(exponent * time) / expm1(exponent) };
        match self {
            Self::Power(power) => pow(time, power.max(0.0)),
            Self::Sine => 1.0 - cos(time * FRAC_PI_2),
            Self::Circle => 1.0 - (1.0 - time * time).sqrt(),
            Self::Exponential(exponent) => exponential(exponent),
            Self::Back(amplitude) => time * time * time - time * amplitude * sin(time * PI),
            Self::Elastic { oscillations, springiness } => {
                exponential(springiness) * sin((TAU * oscillations + FRAC_PI_2) * time)
            }
            Self::Bounce { bounces, bounciness } => {
                bounce(bounces.max(0.0).floor(), bounciness.max(LEAST_BOUNCINESS), time)
            }
        }
    }
}

/// Parabolas whose widths and heights grow by `ratio`, ending at the top of the last.
fn bounce(bounces: f64, ratio: f64, time: f64) -> f64 {
    let start_of = |hop: f64| (pow(ratio, hop) - 1.0) / (ratio - 1.0);
    let position = time * (start_of(bounces) + pow(ratio, bounces) / 2.0);
    let hop = (log(position * (ratio - 1.0) + 1.0) / log(ratio)).floor();
    let within = (position - start_of(hop)) / pow(ratio, hop);
    4.0 * within * (1.0 - within) * pow(ratio, hop - bounces)
}

fn spline(first: DVec2, second: DVec2, time: f64) -> f64 {
    let point = |t: f64| 3.0 * t * (1.0 - t) * (first * (1.0 - t) + second * t) + t * t * t;
    let (mut low, mut high) = (0.0, 1.0);
    for _ in 0..SPLINE_STEPS {
        let middle = f64::midpoint(low, high);
        if point(middle).x < time { low = middle } else { high = middle }
    }
    point(high).y
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_curve_runs_from_0_to_1_without_a_jump() {
        let elastic = Curve::Elastic { oscillations: 3.0, springiness: 3.0 };
        let bounce = Curve::Bounce { bounces: 3.0, bounciness: 2.0 };
        let curves =
            [Curve::Power(2.0), Curve::Sine, Curve::Circle, Curve::Exponential(2.0), Curve::Back(1.0), elastic, bounce];
        let easings =
            curves.into_iter().flat_map(|curve| [Easing::In(curve), Easing::Out(curve), Easing::InOut(curve)]);
        for easing in easings.chain([Easing::Spline(DVec2::new(0.4, 0.0), DVec2::new(0.2, 1.0))]) {
            let samples: Vec<_> = (0..=2000).map(|step| easing.progress(f64::from(step) / 2000.0)).collect();
            assert!(samples.windows(2).all(|pair| (pair[1] - pair[0]).abs() < 0.04), "{easing:?}");
        }
    }

    #[test]
    fn curves_have_their_known_values() {
        assert_eq!(Easing::In(Curve::Power(2.0)).progress(0.5), 0.25);
        assert_eq!(Easing::Out(Curve::Power(2.0)).progress(0.5), 0.75);
        assert!(Easing::In(Curve::Back(1.0)).progress(0.5) < 0.0);
        assert!((Easing::Spline(DVec2::ZERO, DVec2::ONE).progress(0.3) - 0.3).abs() < 1e-9);
    }
}
