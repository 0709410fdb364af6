//! The area that a pen covers.
//!
//! That area is what the pen's width sweeps as it follows each figure square to its direction, plus joins and caps.
//! A [`Stroker`](stroker::Stroker) makes those pieces for any stretch of a line. Each is convex, and can be tested or
//! drawn as it is; only a true boundary needs them united.

pub(crate) mod boundary;
mod dash;
pub(crate) mod pen;
mod spine;
pub(crate) mod stroker;
pub(crate) mod style;
