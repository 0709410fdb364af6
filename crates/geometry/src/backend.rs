//! What silverpoint's other crates need and its users do not. Nothing here is stable.

pub use crate::exact::contact::{Penetration, penetration};
pub use crate::exact::overlap::{Gap, gap, overlaps};
pub use crate::exact::region::{covers, intersection, union};
pub use crate::exact::sweep::{Impact, obstruction, sweep};
pub use crate::geometry::cache::{HOST_TOLERANCE, WeakGeometry};
pub use crate::geometry::shapes::trace;
pub use crate::outline::Outline;
pub use crate::outline::hierarchy::visits;
pub use crate::outline::placed::{Placed, slop};
pub use crate::plane::precision::tolerance_step;
pub use crate::plane::transform::{is_invertible, max_scale};
