//! The WGSL shaders of silverpoint, as strings for `silverpoint-render`.
//!
//! They keep within WebGL 2's limits: no compute, no storage buffers. All retained data lives in one texture of
//! `vec4<u32>` texels, the *heap*; `heap.wgsl` describes its records. This crate is an implementation detail: the
//! shaders change together with the renderer.

/// Fills meshes and glyphs with colours, gradients and images.
pub const PAINT: &str = concat!(include_str!("heap.wgsl"), include_str!("brush.wgsl"), include_str!("paint.wgsl"));

/// Blurs, masks, blends and composes layers, and converts a frame for a target that stores linear light.
pub const LAYER: &str = concat!(include_str!("heap.wgsl"), include_str!("blend.wgsl"), include_str!("layer.wgsl"));

/// Writes scattered texels of the heap in one draw.
pub const SCATTER: &str = include_str!("scatter.wgsl");
