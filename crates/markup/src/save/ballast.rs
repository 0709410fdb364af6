//! What a saved file needs beyond the default [`Limits`], which its size must pay for.

use crate::Limits;
use crate::limits::{SAVED_PIXELS_PER_BYTE, SAVED_SEGMENTS_PER_BYTE};

/// No less than a loader will count.
#[derive(Default)]
pub(super) struct Load {
    pub(super) segments: u64,
    pub(super) pixels: u64,
}

impl Load {
    /// The size from which a file with this load opens. Only vast pictures of few colours, and vast geometries under
    /// many combinations, are written in less; an element always takes more than it must.
    pub(super) fn least_bytes(&self) -> u64 {
        let limits = Limits::default();
        let for_segments = self.segments.saturating_sub(limits.path_segments).div_ceil(SAVED_SEGMENTS_PER_BYTE);
        for_segments.max(self.pixels.saturating_sub(limits.picture_pixels).div_ceil(SAVED_PIXELS_PER_BYTE))
    }
}
