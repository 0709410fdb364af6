//! What silverpoint's other crates need and its users do not. Nothing here is stable.

pub use crate::cache::{HOST_TOLERANCE, WeakGeometry, tolerance_step};
pub use crate::exact::{
    Gap, Impact, Penetration, Placed, covers, gap, intersection, obstruction, overlaps, penetration, slop, sweep, union,
};
pub use crate::hierarchy::visits;
pub use crate::outline::Outline;
pub use crate::trace::trace;
pub use crate::transform::{is_invertible, max_scale};
