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
//! No input makes this crate panic or hang, and no answer is approximate without a word. Past these limits
//! [`Geometry::exceeded_limit`] names the [`Limit`]:
//!
//! | limit | is passed by | then |
//! |---|---|---|
//! | `Precision` | a coordinate beyond 10¹² host units, or a pen over 10¹⁰ wide; dashes that follow each other in under 10⁻⁴ of the pen or 10⁻¹³ of the line | curves are rough, coordinates stop at ±10¹⁰⁰, and those dashes are solid |
//! | `Crossings` | a fill or a combination whose edges cross over 5 million times, and 5 more for each | it is rounded to a grid of 1024 × 1024 |
//! | `Nesting` | combinations, groups and strokes 32 deep in each other, where a chain of cuts counts once, or a million in all; a fifth stroke of a stroke | the curves so far become polygons, within 0.004; that pen is left out |
//! | `Boundary` | a boundary with over 10 million edges from curves, and 64 more for each segment; a stroke with over 4 million dashes or 5 million crossings | drawing and hits stay exact; what needs the whole boundary (the area, the figures, a combination with it) gets it coarser, solid or on the grid |

mod exact;
mod geometry;
mod outline;
mod path;
mod plane;
mod region;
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
pub use plane::limit::Limit;
pub use plane::rect::Rect;
pub use plane::segment::{ArcSize, Segment, SweepDirection};
pub use stroke::style::{LineCap, LineJoin, StrokeStyle};
