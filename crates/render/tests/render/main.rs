//! What the renderer draws, and the work that it takes. Every test needs an adapter; one in software will do.

mod blending;
mod brushes;
mod coverage;
mod damage;
mod depth;
mod edits;
#[cfg(feature = "text")]
mod emoji;
mod fixture;
mod layers;
mod pictures;
mod pieces;
mod random;
mod rasters;
mod snapping;
mod targets;
#[cfg(feature = "text")]
mod text;
#[cfg(all(feature = "wgpu-30-vulkan", target_os = "linux"))]
mod wgpu_30;
mod work;
