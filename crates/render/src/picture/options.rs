//! Which part of a scene a picture shows, and how large.

use glam::{DAffine2, DVec2};
use silverpoint_geometry::Rect;
use silverpoint_scene::{Color, ElementId, Scene};

use crate::paint::own_box;
use crate::tree::{EMPTY, is_empty, measure_subtree, transformed};
use crate::{RenderError, View};

/// What is left of a size after this share of a pixel is rounding, and gets no row or column of its own.
const SPILL: f64 = 1e-3;

/// What [`Renderer::picture_of`](crate::Renderer::picture_of) shows: by default all that the scene draws, one pixel to a
/// unit, on a transparent ground.
///
/// ```
/// # use silverpoint_render::{Gpu, PictureOptions};
/// # use silverpoint_scene::{Color, Element, Scene};
/// let mut scene = Scene::new();
/// let badge = scene.add(Element::ellipse(30.0, 20.0).position((500.0, 500.0)).fill(Color::RED))?;
///
/// let picture = Gpu::new()?.renderer().picture_of(&scene, &PictureOptions::new().subtree(badge).scale(4.0))?;
/// assert_eq!((picture.width(), picture.height()), (120, 80));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[must_use]
pub struct PictureOptions {
    pub(super) subtree: Option<ElementId>,
    area: Option<Rect>,
    scale: f64,
    background: Color,
}

impl Default for PictureOptions {
    fn default() -> Self {
        Self { subtree: None, area: None, scale: 1.0, background: Color::TRANSPARENT }
    }
}

impl PictureOptions {
    /// The defaults.
    pub fn new() -> Self {
        Self::default()
    }

    /// Shows only this element and its descendants, in its parent's coordinates. Its own rotation and scale count, and
    /// nothing that is set on its ancestors does: a page under a camera looks the same however that is zoomed.
    pub fn subtree(self, id: ElementId) -> Self {
        Self { subtree: Some(id), ..self }
    }

    /// Shows this box, in the coordinates of the subtree's parent, or else the host's. Without one, the picture is as large as what is
    /// drawn, with its shadows.
    pub fn area(self, area: Rect) -> Self {
        Self { area: Some(area), ..self }
    }

    /// The pixels to a unit.
    pub fn scale(self, pixels_per_unit: f64) -> Self {
        Self { scale: pixels_per_unit, ..self }
    }

    /// The colour behind the scene.
    pub fn background(self, color: Color) -> Self {
        Self { background: color, ..self }
    }

    pub(super) fn view(&self, scene: &Scene) -> Result<View, RenderError> {
        let invalid = |reason: &str| RenderError::InvalidPicture(reason.to_owned());
        let top = scene
            .get(self.subtree.unwrap_or(scene.root()))
            .ok_or_else(|| invalid("its element is not in the scene"))?;
        if !(self.scale > 0.0 && self.scale.is_finite()) {
            return Err(invalid(&format!("its scale is {}, and must be finite and above 0", self.scale)));
        } else if self.area.is_some_and(|area| !area.is_finite()) {
            return Err(invalid("its area must be finite"));
        }
        let area = self.area.unwrap_or_else(|| {
            let shown = measure_subtree(scene, top.id(), |content| own_box(content).unwrap_or(EMPTY)).shown;
            transformed(shown, top.local_to_parent())
        });
        if is_empty(area) || area.size().min_element() <= 0.0 {
            return Err(RenderError::EmptyPicture);
        }
        let size = (area.size() * self.scale - SPILL).ceil().max(DVec2::ONE).as_uvec2();
        let to_pixels = DAffine2::from_scale_angle_translation(DVec2::splat(self.scale), 0.0, -area.min * self.scale);
        Ok(View::new(size.x, size.y).transform(to_pixels).background(self.background))
    }
}
