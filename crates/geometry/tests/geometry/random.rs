//! Seeded shapes and transforms.

use std::f64::consts::TAU;

use fastrand::Rng;
use silverpoint_geometry::{ArcSize, DAffine2, DVec2, FillRule, Geometry, SweepDirection};

/// Runs `check` with one generator for each seed, and names the seed if it panics.
pub(crate) fn for_seeds(count: u64, check: impl Fn(&mut Random)) {
    struct Seed(u64);
    impl Drop for Seed {
        fn drop(&mut self) {
            if std::thread::panicking() {
                eprintln!("the seed was {}", self.0);
            }
        }
    }
    for seed in (0..count).map(Seed) {
        check(&mut Random(Rng::with_seed(seed.0)));
    }
}

pub(crate) struct Random(pub(crate) Rng);

impl Random {
    pub(crate) fn between(&mut self, low: f64, high: f64) -> f64 {
        low + (high - low) * self.0.f64()
    }

    pub(crate) fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.0.usize(..choices.len())]
    }

    pub(crate) fn point(&mut self, reach: f64) -> DVec2 {
        DVec2::new(self.between(-reach, reach), self.between(-reach, reach))
    }

    /// Any turn, mirror, uneven scale and skew, and a move of up to `reach`.
    pub(crate) fn transform(&mut self, reach: f64) -> DAffine2 {
        let scale = DVec2::new(self.between(0.4, 2.0) * self.pick(&[-1.0, 1.0]), self.between(0.4, 2.0));
        let scale = self.pick(&[scale, DVec2::splat(scale.y)]);
        let skew = DAffine2::from_cols(DVec2::X, DVec2::new(self.pick(&[0.0, 0.0, 0.7]), 1.0), DVec2::ZERO);
        DAffine2::from_scale_angle_translation(scale, self.between(0.0, TAU), self.point(reach)) * skew
    }

    /// A turn, perhaps a mirror, and a move.
    pub(crate) fn rigid_motion(&mut self, reach: f64) -> DAffine2 {
        let mirror = DVec2::new(self.pick(&[-1.0, 1.0]), 1.0);
        DAffine2::from_scale_angle_translation(mirror, self.between(0.0, TAU), self.point(reach))
    }

    /// A simple polygon with its vertices between two distances from the origin.
    pub(crate) fn star(&mut self, vertices: usize, near: f64, far: f64) -> Geometry {
        let vertex = |index| {
            let angle = (index as f64 + self.between(-0.4, 0.4)) * TAU / vertices as f64;
            DVec2::from_angle(angle) * self.between(near, far)
        };
        Geometry::polygon((0..vertices).map(vertex))
    }

    /// Rings on a small grid, full of shared edges, repeated points and spikes.
    pub(crate) fn lattice_rings(&mut self) -> Vec<Vec<DVec2>> {
        let ring = |rng: &mut Rng| {
            (0..rng.usize(3..9)).map(|_| DVec2::new(rng.i8(-3..4).into(), rng.i8(-3..4).into()) * 7.0).collect()
        };
        (0..self.0.usize(1..4)).map(|_| ring(&mut self.0)).collect()
    }

    /// A shape about 20 in radius: convex, concave, holed, in pieces or self-crossing.
    pub(crate) fn shape(&mut self) -> Geometry {
        let vertices = self.0.usize(3..25);
        match self.0.u8(..7) {
            0 => self.star(vertices, 20.0, 20.0),
            1 => Geometry::group([self.star(vertices + 8, 18.0, 24.0), self.star(7, 8.0, 14.0)], FillRule::EvenOdd),
            2 => Geometry::group(self.lattice_rings().into_iter().map(Geometry::polygon), FillRule::EvenOdd),
            3 => self.star(vertices + 50, 12.0, 22.0),
            4 => self.star(vertices, 2.0, 5.0),
            _ => self.star(vertices, 8.0, 22.0),
        }
    }

    /// Adds up to `segments` of every kind, some of them degenerate, with points from `point`.
    pub(crate) fn figure(&mut self, segments: usize, point: impl Fn(&mut Self) -> DVec2) -> Geometry {
        let mut builder = Geometry::builder();
        let mut at = point(self);
        builder.move_to(at);
        for _ in 0..self.0.usize(1..=segments) {
            let [first, second, end] = [(); 3].map(|()| point(self));
            match self.0.u8(..8) {
                0 => builder.quad_to(first, end),
                1 => builder.cubic_to(self.pick(&[at, first, end]), self.pick(&[at, second, end]), end),
                2 | 3 => builder.cubic_to(first, second, end),
                4 => {
                    let size = self.pick(&[ArcSize::Small, ArcSize::Large]);
                    let sweep = self.pick(&[SweepDirection::Clockwise, SweepDirection::Counterclockwise]);
                    builder.arc_to(first.abs() + second.abs(), self.between(-400.0, 400.0), size, sweep, end)
                }
                _ => builder.line_to(end),
            };
            at = end;
        }
        if self.0.bool() {
            builder.close();
        }
        builder.build()
    }
}
