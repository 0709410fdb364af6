//! Draws to a bitmap, in tiles if it is larger than a texture.

mod options;

use std::sync::Arc;

use glam::{DAffine2, UVec2};
use silverpoint_geometry::Rect;
use silverpoint_scene::{Bitmap, Color, Scene};

pub use self::options::PictureOptions;
use crate::frame::Target;
use crate::gpu::{Context, Format, Readback, Texture, mapped};
use crate::retained::Retained;
use crate::{Redraw, RenderError, Renderer, View};

/// The side of a tile: 64 MiB, well within the largest buffer of any device.
const MAX_TILE_SIDE: u32 = 4096;
/// Tiles are halved down to this side while one holds more than the device does.
const MIN_TILE_SIDE: u32 = 256;

/// A picture that fitted one tile, to draw only the changes in.
pub(crate) struct LastPicture {
    texture: Texture,
    /// What that holds, if it has been read back.
    #[cfg_attr(target_family = "wasm", expect(dead_code, reason = "only the blocking `picture` reads it"))]
    bitmap: Option<Bitmap>,
}

/// A picture whose parts have been drawn, and may still be on their way back.
struct Assembly {
    context: Arc<Context>,
    size: UVec2,
    is_opaque: bool,
    rgba: Vec<u8>,
    /// Each with its top left corner.
    parts: Vec<(UVec2, Box<dyn Readback>)>,
}

impl Renderer {
    /// The most pixels that a picture may have unless [changed](Self::set_picture_limit): 16,384 squared, or 1 GiB.
    pub const DEFAULT_PICTURE_LIMIT: u64 = 1 << 28;

    /// Sets the most pixels that a picture may have.
    pub fn set_picture_limit(&mut self, pixels: u64) {
        self.picture_limit = pixels;
    }

    /// Draws `scene` and waits for the pixels. The picture may be larger than the device's largest texture.
    ///
    /// After a picture of the same view, only what has changed is drawn. The pixels are those that a new renderer gives.
    /// A browser cannot wait, and has only [`picture_async`](Self::picture_async).
    ///
    /// # Errors
    /// If the view is empty or over the [limit](Self::set_picture_limit), and as [`render`](Self::render).
    #[cfg(not(target_family = "wasm"))]
    pub fn picture(&mut self, scene: &Scene, view: &View) -> Result<Bitmap, RenderError> {
        let before = self.last_picture.as_mut().and_then(|last| last.bitmap.take());
        let mut assembly = self.draw_picture(scene, view, before.as_ref(), Assembly::collect)?;
        let bitmap = match before.filter(|_| assembly.rgba.is_empty()) {
            Some(unchanged) => unchanged,
            None => assembly.finish()?,
        };
        if let Some(last) = &mut self.last_picture {
            last.bitmap = Some(bitmap.clone());
        }
        Ok(bitmap)
    }

    /// As [`picture`](Self::picture), without blocking. It draws at once, and the future borrows nothing, so the scene
    /// can be edited meanwhile.
    ///
    /// # Errors
    /// As [`picture`](Self::picture).
    pub fn picture_async(
        &mut self,
        scene: &Scene,
        view: &View,
    ) -> impl Future<Output = Result<Bitmap, RenderError>> + use<> {
        Assembly::arrival(self.draw_picture(scene, view, None, |_| Ok(())))
    }

    /// A picture of one subtree or area, at any scale. What the renderer keeps of its own view is left as it is.
    ///
    /// # Errors
    /// If the element is gone, there is nothing to show, a number is out of range, and as [`picture`](Self::picture).
    #[cfg(not(target_family = "wasm"))]
    pub fn picture_of(&self, scene: &Scene, options: &PictureOptions) -> Result<Bitmap, RenderError> {
        self.draw_picture_of(scene, options, Assembly::collect)?.finish()
    }

    /// As [`picture_of`](Self::picture_of), without blocking.
    ///
    /// # Errors
    /// As [`picture_of`](Self::picture_of).
    pub fn picture_of_async(
        &self,
        scene: &Scene,
        options: &PictureOptions,
    ) -> impl Future<Output = Result<Bitmap, RenderError>> + use<> {
        Assembly::arrival(self.draw_picture_of(scene, options, |_| Ok(())))
    }

    fn draw_picture_of(
        &self,
        scene: &Scene,
        options: &PictureOptions,
        after_tile: AfterTile,
    ) -> Result<Assembly, RenderError> {
        let mut apart = Self::with_context(self.context.clone(), Default::default());
        (apart.picture_limit, apart.subtree) = (self.picture_limit, options.subtree);
        apart.draw_picture(scene, &options.view(scene)?, None, after_tile)
    }

    /// Draws all the tiles. If `before` is the last picture and nothing has changed, the assembly stays empty.
    fn draw_picture(
        &mut self,
        scene: &Scene,
        view: &View,
        before: Option<&Bitmap>,
        after_tile: AfterTile,
    ) -> Result<Assembly, RenderError> {
        let UVec2 { x: width, y: height } = view.size;
        let pixels = u64::from(width) * u64::from(height);
        if pixels == 0 {
            return Err(RenderError::EmptyPicture);
        } else if pixels > self.picture_limit {
            return Err(RenderError::PictureTooLarge { width, height, limit: self.picture_limit });
        }
        let background = view.background.unwrap_or(Color::TRANSPARENT);
        let view =
            View::new(width, height).transform(view.transform).background(background).redraw(Redraw::ChangesInPlace);
        // Half the largest texture leaves room for what blurs and shadows need from beyond a tile.
        let mut side = view.size.max_element().min(MAX_TILE_SIDE).min(self.context.max_texture_side / 2);
        loop {
            match self.draw_tiles(scene, &view, (side, before), after_tile) {
                Err(RenderError::TooMuchInView { .. }) if side > MIN_TILE_SIDE => side = side.div_ceil(2),
                drawn => return drawn,
            }
        }
    }

    fn draw_tiles(
        &mut self,
        scene: &Scene,
        view: &View,
        (side, before): (u32, Option<&Bitmap>),
        after_tile: AfterTile,
    ) -> Result<Assembly, RenderError> {
        let (context, tile) = (self.context.clone(), view.size.min(UVec2::splat(side)));
        let known = self
            .last_picture
            .take()
            .map(|last| last.texture)
            .filter(|known| known.size == view.size && tile == view.size);
        let before = before.filter(|_| known.is_some());
        let texture = known.map_or_else(|| context.guard(|| Ok(context.texture(tile, Format::Color))), Ok)?;
        let is_opaque = view.background.is_some_and(|color| color.a == u8::MAX);
        let mut assembly = Assembly { context, size: view.size, is_opaque, rgba: Vec::new(), parts: Vec::new() };
        if before.is_none() {
            assembly.allocate()?;
        }
        for top in (0..view.size.y).step_by(side as usize) {
            for left in (0..view.size.x).step_by(side as usize) {
                let corner = UVec2::new(left, top);
                let transform = DAffine2::from_translation(-corner.as_dvec2()) * view.transform;
                self.draw(scene, Target::own(&self.context, &texture, &View { size: tile, ..*view }), transform, true)?;
                let mut part = Rect::from_size(tile.min(view.size - corner).as_dvec2());
                if let Some(before) = before {
                    let Some(damage) = self.retained.as_deref().and_then(Retained::drawn_area) else { break };
                    (assembly.rgba, part) = (before.rgba().to_vec(), damage);
                }
                let (at, size) = (part.min.as_uvec2(), part.size().as_uvec2());
                assembly
                    .parts
                    .push((corner + at, self.context.guard(|| Ok(self.context.device.read(&texture, at, size)))?));
                after_tile(&mut assembly)?;
            }
        }
        self.last_picture = (tile == view.size).then_some(LastPicture { texture, bitmap: None });
        Ok(assembly)
    }
}

/// What is done once a tile has been asked for.
type AfterTile = fn(&mut Assembly) -> Result<(), RenderError>;

impl Assembly {
    fn allocate(&mut self) -> Result<(), RenderError> {
        let bytes =
            usize::try_from(u64::from(self.size.x) * u64::from(self.size.y)).unwrap_or(usize::MAX).saturating_mul(4);
        self.rgba.try_reserve_exact(bytes).map_err(|why| RenderError::Refused(why.to_string()))?;
        self.rgba.resize(bytes, 0);
        Ok(())
    }

    /// Waits for the parts that have been asked for, and puts them in their places.
    #[cfg(not(target_family = "wasm"))]
    fn collect(&mut self) -> Result<(), RenderError> {
        self.context.guard(|| self.context.device.wait())?;
        for (corner, part) in std::mem::take(&mut self.parts) {
            // Another thread's wait may be the one that reports it.
            pollster::block_on(std::future::poll_fn(|task| part.poll(task.waker())))?;
            self.insert(corner, &*part)?;
        }
        Ok(())
    }

    async fn arrival(drawn: Result<Self, RenderError>) -> Result<Bitmap, RenderError> {
        let mut assembly = drawn?;
        for (corner, part) in std::mem::take(&mut assembly.parts) {
            mapped(&assembly.context, &*part).await?;
            assembly.insert(corner, &*part)?;
        }
        assembly.finish()
    }

    fn insert(&mut self, corner: UVec2, part: &dyn Readback) -> Result<(), RenderError> {
        part.rows(&mut |y, row| {
            let start = ((corner.y as usize + y) * self.size.x as usize + corner.x as usize) * 4;
            let place = &mut self.rgba[start..][..row.len()];
            place.copy_from_slice(row);
            if !self.is_opaque {
                unpremultiply(place);
            }
        })
    }

    fn finish(&mut self) -> Result<Bitmap, RenderError> {
        Bitmap::from_rgba(self.size.x, self.size.y, std::mem::take(&mut self.rgba))
            .map_err(|_| RenderError::EmptyPicture)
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
