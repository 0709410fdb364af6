//! The work that a frame took.

/// What one frame cost, counted in work and not in time, so the same on any device.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct FrameStats {
    /// Bytes sent to the GPU. A frame in which nothing changed sends none.
    pub uploaded_bytes: u64,
    /// Meshes made from outlines. Moving or turning an element makes none.
    pub tessellations: u64,
    /// Draw calls.
    pub draw_calls: u64,
    /// Elements whose fill, stroke or text was sent to be drawn: those in view, and those just outside it.
    pub elements_drawn: u64,
    /// Subtrees drawn to a texture of their own, for group opacity, a clip that is no rectangle, a mask or an effect.
    pub layers: u64,
    /// Bytes of meshes, placements, images, glyphs and layers that stay on the GPU for the next frame.
    pub retained_bytes: u64,
}
