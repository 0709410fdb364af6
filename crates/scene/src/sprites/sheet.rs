//! The frames of one bitmap.

use glam::DVec2;
use silverpoint_geometry::Rect;

use crate::element::Element;
use crate::value::{Animation, Bitmap, Channel, Easing, Repeat, Sampling, SceneError};

/// A bitmap cut into equal frames, which are numbered from 0, row by row.
///
/// ```
/// # use silverpoint_scene::{Bitmap, Scene, SpriteSheet};
/// let sheet = SpriteSheet::new(Bitmap::from_rgba(64, 16, vec![255; 4096])?, 16, 16)?;
/// let mut scene = Scene::new();
/// let hero = scene.add(sheet.image(0)?)?;
/// scene.animate(hero, sheet.animation(1..4, 10.0)?)?;
/// scene.advance(0.15);
/// assert_eq!(scene.element(hero)?.source_rect(), Some(sheet.frame(2)?));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct SpriteSheet {
    bitmap: Bitmap,
    width: u32,
    height: u32,
}

impl SpriteSheet {
    /// A sheet of frames of so many pixels. What is left over at the right and the bottom is not used.
    ///
    /// # Errors
    /// If no frame fits.
    pub fn new(bitmap: Bitmap, width: u32, height: u32) -> Result<Self, SceneError> {
        if !(1..=bitmap.width()).contains(&width) || !(1..=bitmap.height()).contains(&height) {
            return Err(SceneError::invalid("a frame's size", "must be from 1 to the bitmap's", &(width, height)));
        }
        Ok(Self { bitmap, width, height })
    }

    /// The pixels of a frame, for [`source_rect`](Element::source_rect).
    ///
    /// # Errors
    /// Here and below: if the sheet has no frame of that number.
    pub fn frame(&self, number: u32) -> Result<Rect, SceneError> {
        let columns = self.bitmap.width() / self.width;
        if number / columns >= self.bitmap.height() / self.height {
            return Err(SceneError::invalid(
                "a frame's number",
                "must be below the count of the sheet's frames",
                &number,
            ));
        }
        let size = DVec2::new(self.width.into(), self.height.into());
        let corner = DVec2::new((number % columns).into(), (number / columns).into()) * size;
        Ok(Rect::from_corners(corner, corner + size))
    }

    /// An image of a frame with sharp pixels, one unit each.
    pub fn image(&self, number: u32) -> Result<Element, SceneError> {
        Ok(Element::image(self.bitmap.clone()).source_rect(self.frame(number)?).sampling(Sampling::Pixelated))
    }

    /// Shows these frames in turn on such an image, over and over unless it is given another
    /// [`repeat`](Animation::repeat).
    ///
    /// # Errors
    /// Also if there are no frames, or the rate is not positive and finite.
    pub fn animation(&self, frames: impl IntoIterator<Item = u32>, per_second: f64) -> Result<Animation, SceneError> {
        if !(per_second > 0.0 && per_second.is_finite()) {
            return Err(SceneError::invalid("a frame rate", "must be positive and finite", &per_second));
        }
        let (mut animation, mut count) = (Animation::new(Channel::SourceCorner), 0.0);
        for number in frames {
            animation = animation.key_frame(count / per_second, self.frame(number)?.min, Easing::Discrete);
            count += 1.0;
        }
        if count == 0.0 {
            return Err(SceneError::invalid("the count of frames", "must be at least 1", &0));
        }
        Ok(animation.seconds(count / per_second).repeat(Repeat::Forever))
    }
}
