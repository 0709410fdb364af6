//! SVG and PDF out, and pictures without a GPU.
//!
//! [`sketch`] turns a subtree into the plain [`art`] that both formats have words for. [`svg`] and [`pdf`] write that,
//! and [`raster`] has resvg draw the SVG.

mod art;
mod bounds;
mod glyphs;
mod paint;
#[cfg(feature = "pdf")]
mod pdf;
mod pen;
mod raster;
mod sketch;
mod svg;

use std::path::Path;

use glam::{DAffine2, DVec2, UVec2};
use silverpoint_geometry::Rect;
use silverpoint_scene::{Bitmap, Color, ElementId, Scene, backend};

use crate::SaveError;
use crate::filter::Step;
use crate::svg::on_large_stack;
use art::Group;
use sketch::{Sketcher, Target, View};

type Result<T> = std::result::Result<T, SaveError>;

/// What is left of a size after this share of a pixel is rounding, and gets no row or column of its own.
const SPILL: f64 = 1e-3;

/// Exports an element and its subtree as SVG or PDF, or draws it on the CPU.
///
/// It shows what the scene shows now, animations included. Shapes stay vectors, and text stays text. One unit
/// is one pixel of the SVG, and one point of the PDF.
///
/// ```
/// # use silverpoint_markup::Export;
/// # use silverpoint_scene::{Color, Element, Scene};
/// let mut scene = Scene::new();
/// let puck = scene.add(Element::ellipse(20.0, 10.0).name("puck").fill(Color::RED))?;
/// let svg = Export::new(&scene, puck).to_svg()?;
/// assert!(svg.content().contains(r#"id="puck""#) && svg.warnings().is_empty());
/// assert_eq!(Export::new(&scene, puck).scale(2.0).to_bitmap()?.pixel(20, 10), Some(Color::RED));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug)]
#[must_use]
pub struct Export<'a> {
    scene: &'a Scene,
    top: ElementId,
    area: Option<Rect>,
    scale: f64,
    background: Color,
    picture_limit: u64,
}

/// An exported file, and the warnings about it.
#[derive(Clone, Debug)]
pub struct Exported<T> {
    content: T,
    warnings: Vec<String>,
}

impl<T> Exported<T> {
    /// What the file holds.
    pub fn content(&self) -> &T {
        &self.content
    }

    /// Takes what the file holds.
    pub fn into_content(self) -> T {
        self.content
    }

    /// What the format has no words for, and so was embedded as a picture or approximated.
    pub fn warnings(&self) -> &[String] {
        &self.warnings
    }
}

impl<T: AsRef<[u8]>> Exported<T> {
    /// Writes the file as [`save`](crate::save) does, all of it or none.
    ///
    /// # Errors
    /// If the file cannot or may not be written.
    pub fn save(&self, path: impl AsRef<Path>) -> std::result::Result<(), SaveError> {
        let path = path.as_ref();
        backend::replace_file(path, self.content.as_ref())
            .map_err(|cause| SaveError::File { path: path.to_owned(), cause })
    }
}

impl<'a> Export<'a> {
    /// Exports `top` as it lies in its parent. The transforms, clips, masks and opacity of its ancestors are left out.
    pub fn new(scene: &'a Scene, top: ElementId) -> Self {
        Self {
            scene,
            top,
            area: None,
            scale: 1.0,
            background: Color::TRANSPARENT,
            picture_limit: Bitmap::DEFAULT_PIXEL_LIMIT,
        }
    }

    /// Sets the page, in the coordinates of the parent or, for the root, of the host. The default is the element's
    /// own size on each axis where it has one, and otherwise what it draws.
    pub fn area(self, area: Rect) -> Self {
        Self { area: Some(area), ..self }
    }

    /// Sets the pixels or points for each unit. Default 1.
    pub fn scale(self, scale: f64) -> Self {
        Self { scale, ..self }
    }

    /// Sets the colour of the page. The default is transparent.
    pub fn background(self, background: Color) -> Self {
        Self { background, ..self }
    }

    /// Sets the most pixels that [`to_bitmap`](Self::to_bitmap) makes. Default 16,384 squared.
    pub fn picture_limit(self, picture_limit: u64) -> Self {
        Self { picture_limit, ..self }
    }

    /// An SVG file, in which names are ids. It leaves out [transient](silverpoint_scene::Element::transient) elements.
    ///
    /// # Errors
    /// If the element has been removed, or the page has no finite size above 0.
    pub fn to_svg(&self) -> std::result::Result<Exported<String>, SaveError> {
        self.run(Target::Svg, |art, size| Ok(svg::document(&art, size, svg::Reader::Others)))
    }

    /// A PDF file of one page, with its fonts in it. It leaves out transient elements.
    ///
    /// # Errors
    /// As [`to_svg`](Self::to_svg), and if a font is damaged.
    #[cfg(feature = "pdf")]
    pub fn to_pdf(&self) -> std::result::Result<Exported<Vec<u8>>, SaveError> {
        self.run(Target::Pdf, |art, size| pdf::document(&art, size))
    }

    /// A picture that needs no GPU adapter. Unlike the renderer's, its text is not hinted.
    ///
    /// # Errors
    /// As [`to_svg`](Self::to_svg), and if it is past the [picture limit](Self::picture_limit) or has over a million
    /// shapes in view.
    pub fn to_bitmap(&self) -> std::result::Result<Bitmap, SaveError> {
        let (_, size) = self.page()?;
        if size.element_product() > self.picture_limit as f64 {
            let (DVec2 { x, y }, limit) = (size, self.picture_limit);
            return Err(unsavable(format!("a picture of {x} × {y}, past the picture size limit of {limit} pixels")));
        }
        Ok(self.run(Target::Pixels, |art, size| raster::draw(&art, size.as_uvec2(), self.scene))?.content)
    }

    /// The map to the page, and the page's size in whole pixels.
    fn page(&self) -> Result<(DAffine2, DVec2)> {
        let top = self.scene.element(self.top)?;
        let area = self.area.unwrap_or_else(|| bounds::natural_frame(self.scene, top));
        let size = area.size() * self.scale;
        if !(area.is_finite() && size.is_finite() && self.scale > 0.0 && size.min_element() > 0.0) {
            return Err(unsavable(format!("a page of {} × {}: its size must be finite and above 0", size.x, size.y)));
        }
        let to_page = DAffine2::from_scale(DVec2::splat(self.scale)) * DAffine2::from_translation(-area.min);
        Ok((to_page, (size - SPILL).ceil().max(DVec2::ONE)))
    }

    fn run<T: Send>(&self, target: Target, write: impl Fn(Group, DVec2) -> Result<T> + Sync) -> Result<Exported<T>> {
        let (to_page, size) = self.page()?;
        let work = |(): &mut ()| {
            let mut sketcher = Sketcher::new(self.scene, target);
            let art = sketcher.page(self.top, to_page, size, self.background)?;
            Ok(Exported { content: write(art, size)?, warnings: sketcher.into_warnings() })
        };
        on_large_stack(&mut (), work).unwrap_or_else(|| Err(unsavable("this scene: the exporter failed on it")))
    }
}

fn unsavable(what: impl Into<String>) -> SaveError {
    SaveError::Unsavable(what.into())
}

/// What an element and its subtree draw through a filter's steps, in its region.
pub(crate) fn filtered_picture(
    scene: &Scene,
    id: ElementId,
    filter: (&[Step], Rect),
    to_pixels: DAffine2,
    size: UVec2,
) -> Option<Bitmap> {
    let view = View { to_pixels, window: Rect::from_size(size.as_dvec2()) };
    let work = |(): &mut ()| Sketcher::new(scene, Target::Pixels).filtered_window(scene, id, filter, view).ok();
    on_large_stack(&mut (), work)?
}
