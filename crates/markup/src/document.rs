//! A loaded file.

use std::path::Path;

use glam::DVec2;
use silverpoint_scene::Element;

use crate::{LoadError, Loader, Warning};

/// The elements of a XAML or SVG file, ready to be added to a scene, and the warnings about it.
///
/// It converts into an [`Element`] that is a name scope of its own. Clone it to add it more than once: the copies
/// share their geometries and pictures.
///
/// ```
/// # use silverpoint_markup::Document;
/// # use silverpoint_scene::Scene;
/// let rock = Document::parse(r#"<Canvas><Path x:Name="Hull" Fill="Gray" Data="M0,0 H40 L20,30Z"/></Canvas>"#)?;
/// let mut scene = Scene::new();
/// let (first, second) = (scene.add(rock.clone())?, scene.add(rock)?);
/// assert_ne!(scene.require_in(first, "Hull")?, scene.require_in(second, "Hull")?);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Document {
    pub(crate) root: Element,
    pub(crate) size: Option<DVec2>,
    pub(crate) warnings: Vec<Warning>,
}

impl Document {
    /// Reads a XAML or SVG file with the default [`Loader`].
    ///
    /// # Errors
    /// As [`Loader::open`].
    #[doc(alias = "LoadComponent")]
    pub fn open(path: impl AsRef<Path>) -> Result<Self, LoadError> {
        Loader::new().open(path)
    }

    /// Reads XAML or SVG text with the default [`Loader`].
    ///
    /// # Errors
    /// As [`Loader::parse`].
    #[doc(alias = "XamlReader")]
    pub fn parse(text: &str) -> Result<Self, LoadError> {
        Loader::new().parse(text)
    }

    /// What was left out or approximated, in the order of the file.
    pub fn warnings(&self) -> &[Warning] {
        &self.warnings
    }

    /// The size that the document gives itself, if it gives both a width and a height.
    pub fn size(&self) -> Option<DVec2> {
        self.size
    }
}

impl From<Document> for Element {
    fn from(document: Document) -> Self {
        document.root
    }
}
