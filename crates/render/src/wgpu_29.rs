//! The renderer for a device of wgpu 29, as an engine that is behind has. It needs the feature `wgpu-29`.
//!
//! It draws the same pixels as [`crate::Renderer`], and takes the same [`crate::View`].

crate::older::renderer_on!(wgpu_29, v29);
