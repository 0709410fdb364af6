//! Which way is up, and what can be stood on.

use glam::DVec2;

/// A floor that is this near is stood on: it is the precision of the outlines.
pub(super) const FOOTING: f64 = 0.01;

/// Lets a slope of exactly the steepest angle count as floor.
const SLOPE_ROUNDING: f64 = 1e-9;

/// Of floors, the rise for each unit across is taken to be between this and its inverse.
const LEAST_GRADIENT: f64 = 0.1;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Floor {
    pub(super) up: DVec2,
    /// The cosine of the steepest slope.
    least_rise: f64,
}

impl Floor {
    pub(super) fn new(up: DVec2, steepest_degrees: f64) -> Option<Self> {
        Some(Self { up: up.try_normalize()?, least_rise: libm::cos(steepest_degrees.to_radians()) })
    }

    /// To the right, when up is up.
    pub(super) fn forward(self) -> DVec2 {
        self.up.perp()
    }

    pub(super) fn bears(self, normal: DVec2) -> bool {
        normal.dot(self.up) >= self.least_rise - SLOPE_ROUNDING
    }

    /// How far the steepest floor rises for each unit across.
    pub(super) fn gradient(self) -> f64 {
        let gradient = (1.0 - self.least_rise * self.least_rise).sqrt() / self.least_rise.max(0.0);
        gradient.clamp(LEAST_GRADIENT, LEAST_GRADIENT.recip())
    }

    /// Whether `vector` pushes sideways into a slope that is too steep to be a floor.
    pub(super) fn is_climbing(self, vector: DVec2, normal: DVec2) -> bool {
        let pushes = vector.dot(normal) < 0.0 && vector.dot(self.forward()) * normal.dot(self.forward()) < 0.0;
        pushes && normal.dot(self.up) > 0.0 && !self.bears(normal)
    }

    /// What is left along that slope of such a vector: it rises no more than it would have, and it still falls.
    pub(super) fn without_climbing(self, vector: DVec2, normal: DVec2) -> DVec2 {
        let (rise, tangent) = (vector.dot(self.up), normal.perp());
        if rise > 0.0 { tangent * (rise / tangent.dot(self.up)) } else { tangent * (rise * tangent.dot(self.up)) }
    }
}
