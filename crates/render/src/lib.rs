//! Draws a silverpoint scene with wgpu.
