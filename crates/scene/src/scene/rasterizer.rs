//! Lets another crate draw a subtree on the CPU, as for an SVG filter, while its shapes go on serving hits.

use std::any::Any;
use std::sync::Arc;

use glam::{DAffine2, UVec2};
use silverpoint_geometry::Rect;

use super::{ElementRef, Scene};
use crate::element::SharedRasterizer;
use crate::value::{Bitmap, ElementId};

/// Makes the bitmap that is drawn in place of an element's own content and its subtree.
///
/// The element's effect, clip, mask, opacity and blend mode then apply to that bitmap. A renderer asks again when
/// anything in the subtree changes, and when the bitmap no longer suits the view.
pub trait Rasterizer: Any + Send + Sync {
    /// The local box that it paints in, which may be larger or smaller than the subtree; `None` if it paints nothing.
    fn bounds(&self, scene: &Scene, id: ElementId) -> Option<Rect>;

    /// A bitmap of `size` pixels, to which `to_pixels` takes the element's local coordinates. It may show only a part
    /// of the [bounds](Self::bounds). One of another size is stretched to fit.
    fn rasterize(&self, scene: &Scene, id: ElementId, to_pixels: DAffine2, size: UVec2) -> Option<Bitmap>;
}

impl SharedRasterizer {
    /// Shares `rasterizer`.
    pub fn new(rasterizer: impl Rasterizer) -> Self {
        Self(Arc::new(Box::new(rasterizer) as Box<dyn Rasterizer>))
    }

    /// What was shared.
    pub fn get(&self) -> &dyn Rasterizer {
        let boxed = self.0.downcast_ref::<Box<dyn Rasterizer>>();
        &**boxed.unwrap_or_else(|| unreachable!("only `new` makes a shared rasterizer"))
    }
}

impl<'a> ElementRef<'a> {
    /// What draws it and its subtree, if the renderer does not.
    #[doc(hidden)]
    #[inline]
    pub fn rasterizer(self) -> Option<&'a dyn Rasterizer> {
        self.node.settings.rasterizer().map(SharedRasterizer::get)
    }
}
