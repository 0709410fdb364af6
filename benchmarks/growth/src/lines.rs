//! The lines that the cases draw, the same in each run.

use std::f64::consts::TAU;

use fastrand::Rng;
use silverpoint_geometry::{DVec2, Geometry};

fn jitter(rng: &mut Rng) -> DVec2 {
    DVec2::new(rng.f64(), rng.f64())
}

/// Lines both ways round so many cells a side.
pub fn grid(cells: u32, pitch: f64) -> Geometry {
    let (mut builder, side) = (Geometry::builder(), f64::from(cells) * pitch);
    for at in (0..=cells).map(|line| f64::from(line) * pitch) {
        builder.move_to((at, 0.0)).line_to((at, side)).move_to((0.0, at)).line_to((side, at));
    }
    builder.build()
}

/// Points anywhere in a square of 1,000.
pub fn scatter(count: usize, seed: u64) -> Vec<DVec2> {
    let mut rng = Rng::with_seed(seed);
    (0..count).map(|_| jitter(&mut rng) * 1000.0).collect()
}

/// A hand that colours in a patch of 200 × 190 pixels.
pub fn colouring(count: usize) -> Vec<DVec2> {
    let mut rng = Rng::with_seed(1);
    let point = |t: f64| DVec2::new(100.0 * (t * 0.15).sin(), 80.0 * (t * 0.0031).sin() + 15.0 * (t * 0.15).sin());
    (0..count).map(|step| (point(step as f64) + jitter(&mut rng) + 300.0).round()).collect()
}

/// A hand that writes loops, line after line, without lifting the pen.
pub fn handwriting(count: usize) -> Vec<DVec2> {
    let mut rng = Rng::with_seed(1);
    let line = |t: f64| DVec2::new(950.0 - 850.0 * (t / 300.0).cos(), 100.0 + t / 12.0);
    let point = |t: f64| line(t) + DVec2::from_angle(t * 0.3) * 14.0;
    (0..count).map(|step| (point(step as f64) + jitter(&mut rng)).round()).collect()
}

/// A tone across a plot 1,000 wide.
pub fn waveform(count: usize) -> Vec<DVec2> {
    let mut rng = Rng::with_seed(1);
    let point = |t: f64, x: f64| DVec2::new(x * 1000.0, 300.0 + 200.0 * (x * 9.0).sin() * (t * 0.063).sin());
    (0..count).map(|step| point(step as f64, step as f64 / count as f64) + DVec2::Y * rng.f64() * 4.0).collect()
}

/// An island about the origin, some 800 across, whose shore is ragged at every scale down to its points.
pub fn coast(count: usize) -> Vec<DVec2> {
    let mut rng = Rng::with_seed(1);
    let waves: Vec<_> = (1..14).map(|octave| (1 << octave) + rng.u32(..1 << octave)).map(f64::from).collect();
    let phases: Vec<_> = waves.iter().map(|_| jitter(&mut rng) * TAU).collect();
    let point = |angle: f64| {
        let ripple = |(count, phase): (&f64, &DVec2)| (*phase + angle * count).map(f64::sin) * 60.0 / count.powf(0.75);
        DVec2::from_angle(angle) * 380.0 + waves.iter().zip(&phases).map(ripple).sum::<DVec2>()
    };
    (0..count).map(|step| point(step as f64 / count as f64 * TAU)).collect()
}
