//! A small waterworks, which stands in for real sensors.

use serde::Serialize;

/// Between two readings, on the plant's clock.
pub(crate) const STEP_SECONDS: f64 = 1.0;

/// What the operator sets.
#[derive(Clone, Copy)]
pub(crate) struct Commands {
    /// Of the two pumps, in percent.
    pub(crate) speeds: [f64; 2],
    pub(crate) is_paused: bool,
}

#[derive(Clone, Copy, Default, Serialize)]
pub(crate) struct Reading {
    /// Of the three tanks, from 0 to 1.
    pub(crate) levels: [f64; 3],
    /// Through the two pumps and to the town, in m³/h.
    pub(crate) flows: [f64; 3],
    pub(crate) pressure: f64,
}

pub(crate) struct Plant {
    levels: [f64; 3],
    seconds: f64,
    noise: fastrand::Rng,
}

impl Plant {
    pub(crate) fn new() -> Self {
        Self { levels: [0.66, 0.52, 0.86], seconds: 0.0, noise: fastrand::Rng::with_seed(7) }
    }

    pub(crate) fn step(&mut self, speeds: [f64; 2]) -> Reading {
        self.seconds += STEP_SECONDS;
        let wave = |period: f64| (self.seconds * std::f64::consts::TAU / period).sin();
        let demand = 250.0 + 70.0 * wave(86_400.0) + 18.0 * wave(9_000.0) + 8.0 * wave(70.0) + 8.0 * self.noise.f64();
        let [first, second] = [0, 1]
            .map(|pump| 5.0 * speeds[pump] * (8.0 * self.levels[pump]).min(1.0) * (0.99 + 0.02 * self.noise.f64()));
        let flows = [900.0 * (1.0 - self.levels[0]), first, second, demand * (0.4 + self.levels[2])];
        for (tank, level) in self.levels.iter_mut().enumerate() {
            *level = (*level + (flows[tank] - flows[tank + 1]) / 9000.0).clamp(0.0, 1.0);
        }
        Reading {
            levels: self.levels,
            flows: [first, second, flows[3]],
            pressure: 2.2 + 2.6 * self.levels[2] - demand / 700.0,
        }
    }
}
