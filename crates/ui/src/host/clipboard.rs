//! The clipboard.

use std::pin::Pin;

use silverpoint_scene::Bitmap;

use crate::error::Result;

/// A [`Host`](crate::Host)'s clipboard. It holds either text, which includes SVG and XAML, or a picture.
///
/// An error goes the way of a handler's.
pub trait Clipboard {
    /// The text, if that is what it holds.
    fn text(&mut self) -> Result<Option<String>>;

    /// Puts text in place of what it held.
    fn set_text(&mut self, text: String) -> Result;

    /// The picture, if that is what it holds.
    fn image(&mut self) -> Result<Option<Bitmap>> {
        Ok(None)
    }

    /// Puts a picture in place of what it held.
    fn set_image(&mut self, image: Bitmap) -> Result {
        Err(format!("cannot copy a picture of {}x{}: this clipboard takes only text", image.width(), image.height())
            .into())
    }

    /// Brings what [`text`](Self::text) and [`image`](Self::image) give up to date, where that takes time or the
    /// user's permission.
    fn fetch(&mut self) -> Pin<Box<dyn Future<Output = Result>>> {
        Box::pin(std::future::ready(Ok(())))
    }
}

/// One that no other program sees.
#[derive(Clone, Default)]
pub(crate) struct OwnClipboard {
    pub(crate) text: Option<String>,
    pub(crate) image: Option<Bitmap>,
}

impl Clipboard for OwnClipboard {
    fn text(&mut self) -> Result<Option<String>> {
        Ok(self.text.clone())
    }

    fn set_text(&mut self, text: String) -> Result {
        *self = Self { text: Some(text), image: None };
        Ok(())
    }

    fn image(&mut self) -> Result<Option<Bitmap>> {
        Ok(self.image.clone())
    }

    fn set_image(&mut self, image: Bitmap) -> Result {
        *self = Self { text: None, image: Some(image) };
        Ok(())
    }
}
