//! The WGSL shaders of silverpoint.
