//! The renderer for a device of wgpu 30, as an engine that is a version behind has. It needs the feature `wgpu-30`.
//!
//! It draws the same pixels as [`crate::Renderer`], and takes the same [`crate::View`].

crate::older::renderer_on!(wgpu_30, v30);
