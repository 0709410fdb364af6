//! The curved, stroked sprite: a wing, a hull and a tail, each filled and outlined with round joins.

use crate::workload::Point;

pub const PEN: f64 = 1.5;
/// A quadratic curve, closed by its chord.
pub const WING: [Point; 3] = [[-4.0, -20.0], [16.0, 0.0], [-4.0, 20.0]];
/// The radii of an ellipse about the origin.
pub const HULL: Point = [21.0, 6.0];
/// A rectangle with round corners.
pub const TAIL_CENTER: Point = [-18.0, 0.0];
pub const TAIL_HALF_SIZE: Point = [3.0, 9.0];
pub const TAIL_CORNER: f64 = 2.0;
