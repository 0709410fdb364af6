//! What part of a scene is drawn, and where.

use glam::{DAffine2, UVec2};
use silverpoint_scene::Color;

/// The pixels that a scene is drawn to, and how the scene lies in them.
///
/// ```
/// # use glam::{DAffine2, DVec2};
/// # use silverpoint_render::View;
/// # use silverpoint_scene::Color;
/// let window = View::new(1600, 1200).transform(DAffine2::from_scale(DVec2::splat(2.0))).background(Color::WHITE);
/// let minimap = View::new(320, 240).origin(1264, 16).transform(DAffine2::from_scale(DVec2::splat(0.1)));
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[must_use]
pub struct View {
    pub(crate) size: UVec2,
    pub(crate) origin: UVec2,
    pub(crate) transform: DAffine2,
    pub(crate) background: Option<Color>,
    pub(crate) format: Option<wgpu::TextureFormat>,
    pub(crate) redraw: Redraw,
}

/// How much of a view is drawn in each frame. The pixels come out the same.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Redraw {
    /// All of it. That suits a game in which most things move, and takes no memory.
    #[default]
    Everything,
    /// What has changed, in a texture that the renderer keeps and then copies to the target. Any target will do: a
    /// window's, or one that you draw into first.
    Changes,
    /// What has changed, straight in the target; a frame without changes does nothing. Pass the same texture each time,
    /// and leave the view's pixels in it alone. Without a background they are transparent where nothing is drawn.
    ChangesInPlace,
}

impl View {
    /// A view of that many pixels, one for each host unit, which draws over what the target holds.
    pub fn new(width: u32, height: u32) -> Self {
        let size = UVec2::new(width, height);
        Self {
            size,
            origin: UVec2::ZERO,
            transform: DAffine2::IDENTITY,
            background: None,
            format: None,
            redraw: Redraw::Everything,
        }
    }

    /// Takes host coordinates to the view's pixels: the scale factor, pan and zoom. If it is singular or not finite,
    /// only the background is drawn.
    pub fn transform(self, host_to_pixels: DAffine2) -> Self {
        Self { transform: host_to_pixels, ..self }
    }

    /// Replaces what the view's pixels held with `color` first. Without one, a picture starts transparent.
    pub fn background(self, color: Color) -> Self {
        Self { background: Some(color), ..self }
    }

    /// Puts the view's top left corner at this pixel of the target, and leaves the rest of the target alone.
    /// A picture ignores it.
    pub fn origin(self, x: u32, y: u32) -> Self {
        Self { origin: UVec2::new(x, y), ..self }
    }

    /// The format of the target's texture view, where that differs from its texture's. A picture ignores it.
    pub fn format(self, format: wgpu::TextureFormat) -> Self {
        Self { format: Some(format), ..self }
    }

    /// How much of the view is drawn in each frame. A picture ignores it, and always draws only what has changed.
    pub fn redraw(self, redraw: Redraw) -> Self {
        Self { redraw, ..self }
    }
}
