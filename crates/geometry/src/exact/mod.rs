//! The exact tests, on outlines that are placed in the host by any affine transform.
//!
//! Areas are closed, and all lengths and results are in host units. A *body* is a list of placed outlines and
//! stands for their union. An outline under a transform that is singular or not finite is empty, and so is
//! a probe that is not finite.

mod contact;
mod convex;
mod edge;
mod overlap;
mod patch;
mod placed;
mod probe;
mod region;
mod search;
mod sketch;
mod sweep;

pub use self::contact::{Penetration, penetration};
pub(crate) use self::edge::{Edge, closest_on_segment};
pub use self::overlap::{Gap, gap, overlaps};
pub use self::placed::{Placed, slop};
pub use self::region::{covers, intersection, union};
pub(crate) use self::sketch::Sketch;
pub use self::sweep::{Impact, obstruction, sweep};
