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
    /// Elements whose fill, stroke or text was sent to be drawn: those in the pixels drawn, and those just outside them.
    pub elements_drawn: u64,
    /// Pixels of the view that were drawn anew: all of them, unless only [changes](crate::Redraw) are drawn.
    pub pixels_drawn: u64,
    /// Boxes of elements and of groups of them that were tested to find what to draw.
    pub boxes_tested: u64,
    /// Subtrees drawn to a texture of their own, for group opacity, a clip that is no rectangle, a mask, an effect or a blend mode.
    pub layers: u64,
    /// Bytes of meshes, placements, images, glyphs and layers that stay on the GPU for the next frame.
    pub retained_bytes: u64,
}
