//! The options of loading, and the steps that XAML and SVG share.

use std::collections::BTreeMap;
use std::fmt;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use glam::DVec2;
use silverpoint_scene::backend::{Property, Setting};
use silverpoint_scene::{Element, Kind};

use crate::error::{LoadErrorKind, Result};
use crate::files::{Folders, Refusal, folder_of, read_file};
use crate::limits::Budget;
use crate::source::Source;
use crate::xml::{Node, PRESENTATION, Space, Xml};
use crate::{Document, Limits, LoadError, Tag, encoding, xaml};

type Factory = dyn Fn(&mut Tag<'_>) -> Result<Element> + Send + Sync;

/// A dictionary of the caller's.
#[derive(Clone)]
pub(crate) enum Supplied {
    Bytes { name: String, bytes: Arc<[u8]> },
    File(PathBuf),
}

impl Supplied {
    pub(crate) fn source(&self, budget: &Budget) -> Result<Source> {
        match self {
            Self::Bytes { name, bytes } => source_in_memory(bytes, name, budget),
            Self::File(path) => source_in_file(path, budget),
        }
    }
}

/// Reads XAML and SVG with options. Which of the two a file is follows from its content.
///
/// It never uses the network, and reads other files only from the document's folder and those that it is
/// [allowed](Self::allow_folder).
///
/// ```
/// # use silverpoint_markup::Loader;
/// let theme = r#"<ResourceDictionary><SolidColorBrush x:Key="Ink" Color="Navy"/></ResourceDictionary>"#;
/// let loader = Loader::new().strict().dictionary("theme.xaml", theme);
/// assert!(loader.parse(r#"<Path Fill="{StaticResource Ink}" Data="M0,0 H9 V9Z"/>"#).is_ok());
/// assert!(loader.parse(r#"<Path Fill="{StaticResource Paper}"/>"#).is_err());
/// ```
#[derive(Clone, Default)]
#[must_use]
pub struct Loader {
    is_strict: bool,
    limits: Limits,
    folders: Vec<PathBuf>,
    pub(crate) resource_key: Option<String>,
    pub(crate) dictionaries: Vec<Supplied>,
    /// By name, and then by namespace.
    factories: BTreeMap<String, BTreeMap<String, Arc<Factory>>>,
}

impl Loader {
    /// For [`element`](Self::element): any of XAML's own namespaces, or none.
    pub const XAML: &str = PRESENTATION;

    /// A loader with the default [`Limits`], which returns warnings with the document.
    pub fn new() -> Self {
        Self::default()
    }

    /// Makes the first warning an error.
    pub fn strict(self) -> Self {
        Self { is_strict: true, ..self }
    }

    /// Sets how large a document may be.
    pub fn limits(self, limits: Limits) -> Self {
        Self { limits, ..self }
    }

    /// Loads the resource of this key in place of the document, or of a dictionary's first drawing.
    pub fn resource_key(self, key: impl Into<String>) -> Self {
        Self { resource_key: Some(key.into()), ..self }
    }

    /// Supplies the resources and styles that a document expects from its application. Of several, the last wins.
    ///
    /// `xaml` is the content of a file whose root is a `ResourceDictionary` or has `Resources`, as `App.xaml` does.
    /// `file_name` is for messages.
    pub fn dictionary(mut self, file_name: impl Into<String>, xaml: impl AsRef<[u8]>) -> Self {
        self.dictionaries.push(Supplied::Bytes { name: file_name.into(), bytes: xaml.as_ref().into() });
        self
    }

    /// As [`dictionary`](Self::dictionary), from a file that is read at each load. It [allows](Self::allow_folder) the
    /// file's folder, for the dictionaries that it merges.
    pub fn dictionary_file(mut self, path: impl Into<PathBuf>) -> Self {
        let path = path.into();
        self.folders.push(folder_of(&path).to_owned());
        self.dictionaries.push(Supplied::File(path));
        self
    }

    /// Lets documents read pictures and dictionaries from this folder and those in it.
    pub fn allow_folder(mut self, folder: impl Into<PathBuf>) -> Self {
        self.folders.push(folder.into());
        self
    }

    /// Registers an element of the application's, in place of any of the same name in that XML namespace.
    ///
    /// `factory` takes what it understands from the [`Tag`]. The loader applies the rest, such as `x:Name`,
    /// `Canvas.Left` and `RenderTransform`, to the element that it returns.
    ///
    /// ```
    /// # use silverpoint_markup::Loader;
    /// # use silverpoint_scene::{Color, Element};
    /// let loader = Loader::new().strict().element("clr-namespace:Game", "Ship", |tag| {
    ///     let length = tag.number("Length")?.unwrap_or(30.0);
    ///     Ok(Element::polygon([(0.0, 0.0), (length, 10.0), (0.0, 20.0)]).fill(Color::SILVER))
    /// });
    /// loader.parse(r#"<Canvas xmlns:game="clr-namespace:Game"><game:Ship Length="50" Canvas.Top="8"/></Canvas>"#)?;
    /// # Ok::<(), silverpoint_markup::LoadError>(())
    /// ```
    pub fn element(
        mut self,
        namespace: &str,
        name: &str,
        factory: impl Fn(&mut Tag<'_>) -> Result<Element, LoadError> + Send + Sync + 'static,
    ) -> Self {
        let namespace = canonical((namespace, Space::of(namespace)));
        self.factories.entry(name.to_owned()).or_default().insert(namespace.to_owned(), Arc::new(factory));
        self
    }

    /// Reads a file, in any of the usual encodings, packed with gzip or not.
    ///
    /// # Errors
    /// If it cannot be read, and as [`parse`](Self::parse).
    pub fn open(&self, path: impl AsRef<Path>) -> Result<Document, LoadError> {
        let budget = Budget::new(self.limits);
        self.load(source_in_file(path.as_ref(), &budget)?, budget)
    }

    /// Reads the bytes of a file that has no folder. `file_name` is for messages.
    ///
    /// # Errors
    /// As [`parse`](Self::parse).
    pub fn read(&self, bytes: &[u8], file_name: &str) -> Result<Document, LoadError> {
        let budget = Budget::new(self.limits);
        self.load(source_in_memory(bytes, file_name, &budget)?, budget)
    }

    /// Reads text.
    ///
    /// # Errors
    /// If it is not well-formed, has a bad value or a name twice, goes past a limit, or is in a newer format.
    pub fn parse(&self, text: &str) -> Result<Document, LoadError> {
        self.read(text.as_bytes(), "<text>")
    }

    fn load(&self, source: Source, budget: Budget) -> Result<Document> {
        let folders = Folders::new(source.folder.iter().chain(&self.folders));
        let xml = Xml::parse(source, &budget)?;
        let (root, warnings) = if xml.root().name().eq_ignore_ascii_case("svg") {
            #[cfg(not(feature = "svg"))]
            return Err(xml.root().place().invalid("reading SVG needs the `svg` feature"));
            #[cfg(feature = "svg")]
            crate::svg::load(xml, budget, &folders)?
        } else {
            xaml::load(xml, self, &budget, &folders)?
        };
        match warnings.first().filter(|_| self.is_strict) {
            Some(first) => Err(LoadError::new(LoadErrorKind::Strict, Some(first.location.clone()), &first.cause)),
            None => Ok(Document { size: own_size(&root), root: root.name_scope(true), warnings }),
        }
    }

    pub(crate) fn factory(&self, node: Node<'_>) -> Option<&Factory> {
        self.factories.get(node.name())?.get(canonical(node.namespace())).map(|factory| &**factory)
    }
}

impl fmt::Debug for Loader {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Loader")
            .field("strict", &self.is_strict)
            .field("limits", &self.limits)
            .field("folders", &self.folders)
            .field("resource_key", &self.resource_key)
            .field("elements", &self.factories.keys())
            .finish_non_exhaustive()
    }
}

/// One spelling for XAML's namespaces, and one for a code namespace with or without its assembly.
fn canonical((uri, space): (&str, Space)) -> &str {
    if space == Space::Xaml { PRESENTATION } else { uri.split_once(";assembly=").map_or(uri, |(code, _)| code) }
}

fn source_in_file(path: &Path, budget: &Budget) -> Result<Source> {
    source(read_file(path, &budget.file_bytes), path.display().to_string(), Some(folder_of(path).to_owned()), budget)
}

fn source_in_memory(bytes: &[u8], name: &str, budget: &Budget) -> Result<Source> {
    let bytes = budget.file_bytes.spend(bytes.len()).map(|()| bytes.to_vec()).map_err(Refusal::from);
    source(bytes, name.to_owned(), None, budget)
}

fn source(bytes: Result<Vec<u8>, Refusal>, name: String, folder: Option<PathBuf>, budget: &Budget) -> Result<Source> {
    match bytes.and_then(|bytes| encoding::text_of(bytes, &budget.file_bytes)) {
        Ok(text) => Ok(Source::new(Some(name), text, folder)),
        Err(Refusal::Limit(limit)) => Err(Source::new(Some(name), String::new(), None).at(0).past(limit)),
        Err(Refusal::Unusable(cause)) => Err(LoadError::new(LoadErrorKind::File, None, format!("{name}: {cause}"))),
    }
}

/// The root's size or, where it only wraps one child, as the viewbox around exported art does, that child's.
fn own_size(root: &Element) -> Option<DVec2> {
    match (root.setting(Property::Width), root.setting(Property::Height), root.child_list()) {
        (Setting::Width(Some(width)), Setting::Height(Some(height)), _) => Some(DVec2::new(width, height)),
        (Setting::Width(None), Setting::Height(None), [child])
            if matches!(root.kind(), Kind::Viewbox | Kind::UserControl) =>
        {
            own_size(child).filter(|_| child.setting(Property::Margin) == Property::Margin.default_setting())
        }
        _ => None,
    }
}
