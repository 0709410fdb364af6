//! Draws to a bitmap, in tiles if it is larger than a texture.

use glam::{DAffine2, UVec2};
use silverpoint_scene::{Bitmap, Color, Scene};

use crate::gpu::{LAYER_FORMAT, read_pixels};
use crate::{RenderError, Renderer, View};

/// The side of a tile: 64 MiB, well within the largest buffer of any device.
const MAX_TILE_SIDE: u32 = 4096;
/// Tiles are halved down to this side while one holds more than the device does.
const MIN_TILE_SIDE: u32 = 256;

impl Renderer {
    /// The most pixels that a picture may have unless [changed](Self::set_picture_limit): 16,384 squared, or 1 GiB.
    pub const DEFAULT_PICTURE_LIMIT: u64 = 1 << 28;

    /// Sets the most pixels that [`picture`](Self::picture) agrees to draw.
    pub fn set_picture_limit(&mut self, pixels: u64) {
        self.picture_limit = pixels;
    }

    /// Draws `scene` and waits for the pixels. The picture may be larger than the device's largest texture.
    ///
    /// # Errors
    /// If the view is empty or over the [limit](Self::set_picture_limit), and as [`render`](Self::render).
    pub fn picture(&mut self, scene: &Scene, view: &View) -> Result<Bitmap, RenderError> {
        let UVec2 { x: width, y: height } = view.size;
        let pixels = u64::from(width) * u64::from(height);
        if pixels == 0 {
            return Err(RenderError::EmptyPicture);
        } else if pixels > self.picture_limit {
            return Err(RenderError::PictureTooLarge { width, height, limit: self.picture_limit });
        }
        let (mut rgba, bytes) = (Vec::new(), usize::try_from(pixels).unwrap_or(usize::MAX).saturating_mul(4));
        rgba.try_reserve_exact(bytes).map_err(|why| RenderError::Refused(why.to_string()))?;
        rgba.resize(bytes, 0);

        // Half the largest texture leaves room for what blurs and shadows need from beyond a tile.
        let mut side = view.size.max_element().min(MAX_TILE_SIDE).min(self.context.max_texture_side / 2);
        let background = view.background.unwrap_or(Color::TRANSPARENT);
        loop {
            match self.draw_tiles(scene, &view.background(background), side, &mut rgba) {
                Err(RenderError::TooMuchInView { .. }) if side > MIN_TILE_SIDE => side = side.div_ceil(2),
                drawn => break drawn?,
            }
        }
        if background.a < u8::MAX {
            unpremultiply(&mut rgba);
        }
        Bitmap::from_rgba(width, height, rgba).map_err(|_| RenderError::EmptyPicture)
    }

    fn draw_tiles(&mut self, scene: &Scene, view: &View, side: u32, rgba: &mut [u8]) -> Result<(), RenderError> {
        let (context, tile) = (self.context.clone(), view.size.min(UVec2::splat(side)));
        let texture = context.guard(|| Ok(context.raw_texture(tile, LAYER_FORMAT).create_view(&Default::default())))?;
        for top in (0..view.size.y).step_by(side as usize) {
            for left in (0..view.size.x).step_by(side as usize) {
                let corner = UVec2::new(left, top);
                let transform = DAffine2::from_translation(-corner.as_dvec2()) * view.transform;
                self.render(
                    scene,
                    &texture,
                    &View { size: tile, origin: UVec2::ZERO, transform, format: None, ..*view },
                )?;
                let copy_row = |y: usize, row: &[u8]| {
                    let start = ((top as usize + y) * view.size.x as usize + left as usize) * 4;
                    rgba[start..][..row.len()].copy_from_slice(row);
                };
                context.guard(|| read_pixels(&context, texture.texture(), tile.min(view.size - corner), copy_row))?;
            }
        }
        Ok(())
    }
}

pub(crate) fn unpremultiply(rgba: &mut [u8]) {
    for [color @ .., alpha] in rgba.as_chunks_mut::<4>().0 {
        if (1..u8::MAX).contains(alpha) {
            let alpha = u16::from(*alpha);
            *color = color.map(|channel| ((u16::from(channel) * 255 + alpha / 2) / alpha).min(255) as u8);
        }
    }
}
