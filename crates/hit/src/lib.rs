//! Exact picking and collision queries on a silverpoint scene: what you see is what you hit.
//!
//! A [`Stage`] is a scene with a spatial index that follows each edit. It answers on the outlines that are drawn, be
//! they concave, curved, holed, stroked, clipped, skewed or grouped, and needs no window or GPU.
//!
//! | to find | ask |
//! |---|---|
//! | what is under a point | [`Query::elements_at`], [`Query::topmost_at`], [`Query::pick`], [`Query::nearest`] |
//! | what is in a marquee or a lasso | [`Query::elements_in`] |
//! | whether two things touch | [`Stage::overlaps`], [`Stage::boxes_overlap`], [`Stage::relation`] |
//! | how far apart, or how deep | [`Stage::distance`], [`Stage::contact`], [`Stage::intersection`] |
//! | all that touches | [`Query::overlapping`], [`Query::pairs`], [`Query::pairs_among`], [`ContactTracker`] |
//! | what is in the way | [`Query::cast_ray`], [`Query::sweep`], [`Cast`], [`Stage::move_and_slide`], [`Character`] |
//! | what can be seen | [`Query::visible_from`] |
//! | how large something is | [`Stage::layout_bounds`], [`Stage::drawn_bounds`], [`Stage::region_bounds`] |
//!
//! ```
//! use silverpoint_hit::Stage;
//! use silverpoint_scene::{Color, Element, Layers};
//!
//! const BULLETS: Layers = Layers::layer(1);
//! const ROCKS: Layers = Layers::layer(2);
//!
//! let mut stage = Stage::new();
//! stage.add(Element::ellipse(60.0, 60.0).fill(Color::GRAY).layers(ROCKS))?;
//! stage.add(Element::ellipse(4.0, 4.0).position((58.0, 28.0)).fill(Color::RED).layers(BULLETS))?;
//! for (bullet, rock) in stage.pairs(BULLETS, ROCKS) {
//!     stage.remove(bullet)?;
//!     stage.edit(rock)?.scale((0.5, 0.5))?;
//! }
//! assert_eq!(stage.topmost_at((50.0, 30.0)), None);
//! # Ok::<(), silverpoint_scene::SceneError>(())
//! ```
//!
//! With the `rayon` feature, a search for pairs among many elements uses every core and gives the same list.

mod bounds;
mod clip;
mod enclosed;
mod index;
mod layer_pairs;
mod measure;
mod motion;
mod nearest;
mod overlap;
mod pairs;
mod pick;
mod probe;
mod query;
mod ray;
mod scratch;
mod site;
mod space;
mod stage;
mod tracker;
mod tree;
mod visibility;
mod walk;

pub use crate::measure::{Contact, Separation};
pub use crate::motion::{Cast, Character, Motion, Slide, Sweep, Touches};
pub use crate::nearest::Pick;
pub use crate::overlap::Relation;
pub use crate::pairs::Bodies;
pub use crate::probe::{Probe, ProbeMode};
pub use crate::query::Query;
pub use crate::ray::Impact;
pub use crate::site::HitArea;
pub use crate::stage::Stage;
pub use crate::tracker::ContactTracker;
