//! What the renderer draws, and the work that it takes. Every test needs an adapter; one in software will do.

mod brushes;
mod coverage;
mod depth;
mod edits;
#[cfg(feature = "text")]
mod emoji;
mod fixture;
mod layers;
mod targets;
#[cfg(feature = "text")]
mod text;
mod work;
