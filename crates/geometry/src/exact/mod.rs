//! The exact tests, on outlines that are placed in the host by any affine transform.
//!
//! Areas are closed, and all lengths and results are in host units. A *body* is a list of placed outlines and
//! stands for their union. An outline under a transform that is singular or not finite is empty, and so is
//! a probe that is not finite.

pub(crate) mod contact;
mod convex;
mod exit;
mod front;
pub(crate) mod overlap;
mod probe;
pub(crate) mod region;
mod simplex;
pub(crate) mod sweep;
