//! What silverpoint's other crates need and its users do not. Nothing here is stable.

pub use crate::exact::contact::{Penetration, penetration};
pub use crate::exact::overlap::{Gap, gap, overlaps};
pub use crate::exact::region::{covers, intersection, union};
pub use crate::exact::sweep::{Impact, obstruction, sweep};
pub use crate::geometry::cache::{HOST_TOLERANCE, WeakGeometry};
pub use crate::geometry::shapes::trace;
pub use crate::outline::Outline;
pub use crate::outline::placed::{Placed, slop};
pub use crate::outline::window::cut_ring;
pub use crate::plane::precision::tolerance_step;
pub use crate::plane::transform::{is_invertible, length, max_scale};
pub use crate::plane::visits::visits;
pub use crate::region::areas::{covers_region, intersection_of, penetration_of, union_of, way_out};
pub use crate::region::motion::{first_touch_of, obstruction_of};
pub use crate::region::placed::PlacedRegion;
pub use crate::region::stroke::Stroke;
pub use crate::region::{Pieces, Region};
