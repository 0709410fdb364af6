//! XAML out.

mod ballast;
mod control;
mod element;
#[cfg(feature = "svg")]
mod filter;
mod geometry;
mod markup;
mod paint;
mod storyboard;
mod style;
mod text;
mod writer;

use std::path::{Path, PathBuf};

use silverpoint_scene::{ElementId, Scene, SceneError, backend};

/// Why a scene was not saved or exported.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum SaveError {
    /// The element has been removed.
    #[error(transparent)]
    Scene(#[from] SceneError),
    /// The scene holds something that could not be loaded again, or be exported.
    #[error("cannot save {0}")]
    Unsavable(String),
    /// The file could not be written, and any old one is as it was.
    #[error("{}: {cause}", path.display())]
    #[non_exhaustive]
    File {
        /// The file.
        path: PathBuf,
        /// What the system said.
        cause: std::io::Error,
    },
}

/// An element and its subtree as XAML that loads to the same picture, names and answers, and saves to the same text.
///
/// It holds the values beneath any animation, and embeds pictures. It leaves out [data](silverpoint_scene::Element::data),
/// [transient](silverpoint_scene::Element::transient) elements, fonts and the parts of controls, and a panel of the application's becomes a
/// canvas with its children where they lie.
///
/// ```
/// # use silverpoint_markup::{Document, to_xaml};
/// # use silverpoint_scene::{Color, Element, Scene};
/// let mut scene = Scene::new();
/// scene.add(Element::ellipse(20.0, 10.0).name("puck").fill(Color::RED))?;
/// let xaml = to_xaml(&scene, scene.root())?;
/// assert!(xaml.contains(r##"<Ellipse x:Name="puck" Fill="#FFFF0000" Width="20" Height="10"/>"##));
///
/// let mut copy = Scene::new();
/// copy.set_root(Document::parse(&xaml)?)?;
/// assert_eq!(to_xaml(&copy, copy.root())?, xaml);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Errors
/// If the element has been removed, or the file could not be loaded again: it would pass 4 GiB, or has values
/// nested too deep.
#[doc(alias = "XamlWriter")]
pub fn to_xaml(scene: &Scene, id: ElementId) -> Result<String, SaveError> {
    writer::document(scene, scene.element(id)?)
}

/// Writes [`to_xaml`] to a file, all of it or none: a save that fails leaves the old file whole.
///
/// The file keeps its owner, group and permissions, and links keep pointing to it.
///
/// # Errors
/// If the file cannot or may not be written, and as [`to_xaml`].
pub fn save(scene: &Scene, id: ElementId, path: impl AsRef<Path>) -> Result<(), SaveError> {
    let (path, xaml) = (path.as_ref(), to_xaml(scene, id)?);
    backend::replace_file(path, xaml.as_bytes()).map_err(|cause| SaveError::File { path: path.to_owned(), cause })
}
