//! Rectangles, transforms, curves and arcs: values that know nothing of figures or areas.

pub(crate) mod arc;
pub(crate) mod curve;
pub(crate) mod edge;
pub(crate) mod guide;
pub(crate) mod limit;
pub(crate) mod oriented;
pub(crate) mod precision;
pub(crate) mod rect;
pub(crate) mod segment;
pub(crate) mod span;
pub(crate) mod transform;
pub(crate) mod visits;
