//! Paths, strokes and exact tests on outlines. This crate knows no scene.
//!
//! A [`Geometry`] is an immutable, shared description of a shape: figures of lines, Bézier curves and
//! elliptical arcs, the area that a pen covers, or a boolean combination. Curves stay curves, and are
//! flattened once for each scale at which they are used, so a shape is as exact at a zoom of 10,000 as at 1.
//!
//! ```
//! use silverpoint_geometry::{Geometry, StrokeStyle};
//!
//! let ship: Geometry = "M0,0 L30,10 0,20 8,10 Z".parse()?;
//! assert!(ship.contains((15.0, 10.0)));
//! assert!(!ship.stroked(&StrokeStyle::new(2.0)).contains((15.0, 10.0)));
//! # Ok::<(), silverpoint_geometry::PathError>(())
//! ```
//!
//! x runs right and y down, so a positive angle turns clockwise on screen.
//!
//! # Limits
//!
//! No input makes this crate panic or hang. Where exactness would take unbounded work, it gives way:
//!
//! - Curves are flattened no finer than 2⁻³² of the geometry's size, and into at most about two million edges
//!   and 24 for each segment. A curved shape over 10¹³ units wide on screen is flattened only roughly.
//! - A pen that would cut a geometry into more than [`StrokeStyle::MAX_DASHES`] dashes draws it solid.
//! - An area whose edges cross more than about two million times, and five times for each edge, is rounded to a
//!   grid of at most 1024 × 1024 cells. Crossings that are buried in a dense stroke mostly do not count.
//! - A test between two outlines looks at no more than ten million pairs of edges, and 256 more for each edge.
//! - Coordinates beyond ±10¹⁰⁰ count as ±10¹⁰⁰.

mod exact;
mod geometry;
mod outline;
mod path;
mod plane;
mod stroke;

#[doc(hidden)]
pub mod backend;

pub use geometry::Geometry;
pub use glam::{DAffine2, DVec2};
pub use outline::boolean::Combine;
pub use path::builder::GeometryBuilder;
pub use path::figure::Figure;
pub use path::fill_rule::FillRule;
pub use path::parse::PathError;
pub use path::primitive::Primitive;
pub use plane::rect::Rect;
pub use plane::segment::{ArcSize, Segment, SweepDirection};
pub use stroke::style::{LineCap, LineJoin, StrokeStyle};
