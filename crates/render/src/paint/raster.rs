//! Paints a subtree from the bitmap that its element's rasterizer makes of it, as for an SVG filter.

use glam::{DAffine2, UVec2};
use silverpoint_geometry::Rect;
use silverpoint_scene::{Bitmap, EdgeMode, ElementId, Scene, TileBrush};

use super::{DrawState, Paint, Painter, Primitives, SQUARE, unit_square_to};
use crate::tree::{transformed, whole_pixels};

/// How far past each side of the view a bitmap goes, as a share of its size: that much can be panned without another.
const MARGIN: f64 = 1.0 / 16.0;

/// Which bitmap a subtree needs. The rectangles are in the pixels of its space.
#[derive(Debug)]
pub(crate) struct Raster {
    /// All that it paints, and the part of that which the bitmap holds.
    extent: Rect,
    window: Option<Rect>,
    /// From the element to the bitmap, the bitmap's size, and the frame in which the subtree last changed.
    key: (DAffine2, UVec2, u32),
    bitmap: Option<Bitmap>,
}

impl Raster {
    /// One for a subtree that paints the local box `bounds`, and is seen in `visible`.
    pub(crate) fn new(bounds: Rect, to_space: DAffine2, visible: Rect, changed_in: u32) -> Self {
        let extent = whole_pixels(transformed(bounds, to_space));
        let near = whole_pixels(visible.inflated(MARGIN * visible.size().max_element()));
        let window = extent.intersection(near).filter(|window| window.size().min_element() > 0.0);
        let placed = window.unwrap_or_default();
        let key = (DAffine2::from_translation(-placed.min) * to_space, placed.size().as_uvec2(), changed_in);
        Self { extent, window, key, bitmap: None }
    }

    pub(crate) fn bytes(&self) -> u64 {
        4 * u64::from(self.key.1.x) * u64::from(self.key.1.y)
    }

    /// Whether it holds all that is seen of the subtree in `visible`.
    pub(crate) fn covers(&self, visible: Rect) -> bool {
        let needed = self.extent.intersection(visible).filter(|needed| needed.size().min_element() > 0.0);
        needed.is_none_or(|needed| self.window.is_some_and(|window| window.contains_rect(needed)))
    }

    /// Has the bitmap made, unless that of `old` is the same.
    pub(crate) fn fill_in(&mut self, scene: &Scene, id: ElementId, old: Option<Self>) {
        let (to_pixels, size, _) = self.key;
        self.bitmap = match old.filter(|old| old.key == self.key) {
            Some(old) => old.bitmap,
            None => self.window.and_then(|_| scene.get(id)?.rasterizer()?.rasterize(scene, id, to_pixels, size)),
        };
    }
}

impl Painter {
    pub(crate) fn paint_raster(&mut self, primitives: &mut Primitives, raster: &Raster, state: &DrawState) {
        if let (Some(window), Some(bitmap)) = (raster.window, &raster.bitmap) {
            let state = DrawState { to_space: unit_square_to(window), edge_mode: EdgeMode::Smooth, ..*state };
            let brush = TileBrush::new(bitmap.clone()).into();
            self.fill(primitives, (&SQUARE, None), Paint::new(&brush, Rect::new(0.0, 0.0, 1.0, 1.0)), &state);
        }
    }
}
