//! PNG, JPEG, GIF and WebP in, PNG out.

use std::io::Cursor;
use std::path::Path;

use image::metadata::Orientation;
use image::{DynamicImage, ImageDecoder, ImageEncoder, ImageFormat, ImageReader};
use moxcms::{CmsError, ColorProfile, DataColorSpace, Layout, TransformOptions};

use super::bitmap::SourceFile;
use super::{Bitmap, BitmapError, replace_file};

impl Bitmap {
    /// The most pixels that [`decode`](Self::decode) and [`open`](Self::open) accept: 16,384 squared.
    pub const DEFAULT_PIXEL_LIMIT: u64 = 1 << 28;

    /// Reads a PNG, JPEG, GIF or WebP file.
    ///
    /// # Errors
    /// If the file cannot be read, and as [`decode`](Self::decode).
    pub fn open(path: impl AsRef<Path>) -> Result<Self, BitmapError> {
        let path = path.as_ref();
        Self::decode(&std::fs::read(path).map_err(|cause| BitmapError::File { path: path.to_owned(), cause })?)
    }

    /// Reads the bytes of a PNG, JPEG, GIF or WebP file, turned upright and converted to sRGB if it says how. Of an
    /// animation it reads the first frame.
    ///
    /// # Errors
    /// If they are damaged or claim more than [`DEFAULT_PIXEL_LIMIT`](Self::DEFAULT_PIXEL_LIMIT) pixels.
    pub fn decode(file: &[u8]) -> Result<Self, BitmapError> {
        Self::decode_within(file, Self::DEFAULT_PIXEL_LIMIT)
    }

    /// As [`decode`](Self::decode), with the caller's limit on the number of pixels.
    ///
    /// # Errors
    /// If the bytes are damaged or claim more than `limit` pixels, which is found before any are decoded.
    pub fn decode_within(file: &[u8], limit: u64) -> Result<Self, BitmapError> {
        let reader = ImageReader::new(Cursor::new(file)).with_guessed_format().map_err(format_error)?;
        let is_common = matches!(reader.format(), Some(ImageFormat::Png | ImageFormat::Jpeg));
        let mut decoder = reader.into_decoder().map_err(format_error)?;
        let (width, height) = decoder.dimensions();
        if u64::from(width) * u64::from(height) > limit {
            return Err(BitmapError::TooLarge { width, height, limit });
        }
        let orientation = decoder.orientation().map_err(format_error)?;
        let profile = decoder.icc_profile().ok().flatten();
        let is_portable = is_common && profile.is_none() && orientation == Orientation::NoTransforms;
        let mut picture = DynamicImage::from_decoder(decoder).map_err(format_error)?;
        picture.apply_orientation(orientation);
        let (width, height, mut rgba) = (picture.width(), picture.height(), picture.into_rgba8().into_raw());
        if let Some(profile) = profile {
            // Browsers too show the picture as it is if its profile is damaged.
            _ = convert_to_srgb(&mut rgba, &profile);
        }
        Self::new(width, height, rgba, Some(SourceFile { bytes: file.to_vec(), is_portable }))
    }

    /// The picture as the bytes of a PNG file.
    ///
    /// # Errors
    /// If it is larger than PNG allows.
    pub fn to_png(&self) -> Result<Vec<u8>, BitmapError> {
        let mut file = Vec::new();
        image::codecs::png::PngEncoder::new(&mut file)
            .write_image(self.rgba(), self.width(), self.height(), image::ExtendedColorType::Rgba8)
            .map_err(format_error)?;
        Ok(file)
    }

    /// Writes the picture to a PNG file, all of it or none. An old file keeps its owner, group and permissions.
    ///
    /// # Errors
    /// If the file cannot or may not be written. An old one is then as it was.
    pub fn save_png(&self, path: impl AsRef<Path>) -> Result<(), BitmapError> {
        let path = path.as_ref();
        replace_file(path, &self.to_png()?).map_err(|cause| BitmapError::File { path: path.to_owned(), cause })
    }
}

fn convert_to_srgb(rgba: &mut [u8], profile: &[u8]) -> Result<(), CmsError> {
    /// A piece at a time, so that a photo is not held twice.
    const PIECE_BYTES: usize = 4 << 12;
    let profile = ColorProfile::new_from_slice(profile)?;
    let layout = match profile.color_space {
        DataColorSpace::Rgb => Layout::Rgba,
        DataColorSpace::Gray => Layout::GrayAlpha,
        // The decoder has made RGB of it already.
        _ => return Ok(()),
    };
    let transform =
        profile.create_transform_8bit(layout, &ColorProfile::new_srgb(), Layout::Rgba, TransformOptions::default())?;
    for piece in rgba.chunks_mut(PIECE_BYTES) {
        let before: Vec<u8> = match layout {
            Layout::Rgba => piece.to_vec(),
            _ => piece.as_chunks().0.iter().flat_map(|&[grey, _, _, alpha]| [grey, alpha]).collect(),
        };
        transform.transform(&before, piece)?;
    }
    Ok(())
}

fn format_error(cause: impl std::fmt::Display) -> BitmapError {
    BitmapError::Format(cause.to_string())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn sample() -> Bitmap {
        Bitmap::from_rgba(3, 2, (0..24).collect()).unwrap()
    }

    #[test]
    fn a_png_reads_back_as_it_was_written() {
        assert_eq!(Bitmap::decode(&sample().to_png().unwrap()).unwrap(), sample());
    }

    #[test]
    fn a_jpeg_is_read() {
        let mut file = Vec::new();
        let grey = [200; 8 * 4 * 3];
        image::codecs::jpeg::JpegEncoder::new(&mut file).encode(&grey, 8, 4, image::ExtendedColorType::Rgb8).unwrap();
        let picture = Bitmap::decode(&file).unwrap();
        assert_eq!((picture.width(), picture.height()), (8, 4));
        assert!(picture.pixel(3, 2).unwrap().g.abs_diff(200) <= 2);
    }

    fn with_profile(profile: Vec<u8>, pixel: &[u8], kind: image::ExtendedColorType) -> [u8; 4] {
        let mut file = Vec::new();
        let mut encoder = image::codecs::png::PngEncoder::new(&mut file);
        encoder.set_icc_profile(profile).unwrap();
        encoder.write_image(pixel, 1, 1, kind).unwrap();
        Bitmap::decode(&file).unwrap().rgba().try_into().unwrap()
    }

    #[test]
    fn colours_are_converted_to_srgb_by_their_profile() {
        use image::ExtendedColorType::{La8, Rgba8};
        let cases = [
            (ColorProfile::new_display_p3(), &[210, 127, 66, 99][..], Rgba8, [224, 122, 48, 99]),
            (ColorProfile::new_srgb(), &[210, 127, 66, 99], Rgba8, [210, 127, 66, 99]),
            (ColorProfile::new_gray_with_gamma(1.0), &[128, 99], La8, [188, 188, 188, 99]),
        ];
        for (profile, pixel, kind, expected) in cases {
            let found = with_profile(profile.encode().unwrap(), pixel, kind);
            assert!(found.iter().zip(expected).all(|(found, expected)| found.abs_diff(expected) <= 1), "{found:?}");
        }
    }

    #[test]
    fn a_picture_with_a_damaged_profile_still_opens() {
        let (whole, mut rng) = (ColorProfile::new_display_p3().encode().unwrap(), fastrand::Rng::with_seed(1));
        let open = |profile| with_profile(profile, &[210, 127, 66, 99], image::ExtendedColorType::Rgba8);
        assert_eq!(open(whole[..100].to_vec()), [210, 127, 66, 99]);
        for _ in 0..500 {
            let mut profile = whole.clone();
            (0..4).for_each(|_| profile[rng.usize(..whole.len())] = rng.u8(..));
            assert_eq!(open(profile)[3], 99);
        }
    }

    #[test]
    fn a_file_cut_off_in_its_pixels_is_an_error() {
        let file = sample().to_png().unwrap();
        for length in 0..file.len() - 30 {
            assert!(matches!(Bitmap::decode(&file[..length]), Err(BitmapError::Format(_))), "{length}");
        }
    }

    #[test]
    fn a_file_that_claims_billions_of_pixels_is_refused_by_its_header() {
        let mut file = Vec::new();
        image::codecs::jpeg::JpegEncoder::new(&mut file).encode(&[0; 3], 1, 1, image::ExtendedColorType::Rgb8).unwrap();
        let frame = file.windows(2).position(|marker| marker == [0xFF, 0xC0]).unwrap();
        file[frame + 5..frame + 9].copy_from_slice(&[0xF0, 0, 0xF0, 0]);
        assert!(matches!(Bitmap::decode(&file), Err(BitmapError::TooLarge { width: 0xF000, .. })));
    }
}
