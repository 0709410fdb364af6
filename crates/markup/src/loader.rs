//! The options of loading, and the steps that XAML and SVG share.

use std::collections::BTreeMap;
use std::fmt;
use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use glam::DVec2;
#[cfg(feature = "svg")]
use silverpoint_scene::backend;
use silverpoint_scene::backend::{Property, Setting};
use silverpoint_scene::{Element, Kind};

use crate::error::{LoadErrorKind, Result};
use crate::files::{Folders, Refusal, folder_of, read_source};
use crate::limits::Budget;
use crate::source::Source;
use crate::xaml::ControlKit;
use crate::xml::{FORMAT_STEM, Node, PRESENTATION, Space, Xml};
use crate::{Document, Limits, LoadError, Tag, encoding, xaml};

/// A saved file names its format within this many bytes of its start.
const ROOT_BYTES: usize = 4096;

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
            Self::Bytes { name, bytes } => source_in_memory(bytes, name, None, budget),
            Self::File(path) => {
                read_source(path, budget).map_err(|refusal| refused(refusal, &path.display().to_string()))
            }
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
    limits: Option<Limits>,
    folders: Vec<PathBuf>,
    #[cfg(feature = "svg")]
    fonts: Option<Arc<std::sync::Mutex<backend::parley::FontContext>>>,
    pub(crate) resource_key: Option<String>,
    pub(crate) dictionaries: Vec<Supplied>,
    pub(crate) kit: Option<ControlKit>,
    /// By name, and then by namespace.
    factories: BTreeMap<String, BTreeMap<String, Arc<Factory>>>,
}

impl Loader {
    /// For [`element`](Self::element): any of XAML's own namespaces, or none.
    pub const XAML: &str = PRESENTATION;

    /// For the element of a control: any namespace of the application's.
    #[doc(hidden)]
    pub const ANY_NAMESPACE: &str = "*";

    /// A loader with the default [`Limits`], which returns warnings with the document.
    pub fn new() -> Self {
        Self::default()
    }

    /// Makes the first warning an error.
    pub fn strict(self) -> Self {
        Self { is_strict: true, ..self }
    }

    /// Sets how large a document may be. Unlike the defaults, these limits hold for a file that was saved too.
    pub fn limits(self, limits: Limits) -> Self {
        Self { limits: Some(limits), ..self }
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

    /// Lets SVG text that becomes outlines, such as text on a path, use the fonts that have been
    /// [added](silverpoint_scene::Scene::add_font) to `scene` so far. Text blocks use their scene's fonts anyway.
    #[cfg(feature = "svg")]
    pub fn fonts_of(self, scene: &silverpoint_scene::Scene) -> Self {
        Self { fonts: Some(Arc::new(backend::with_fonts(scene, |fonts, _| fonts.clone()).into())), ..self }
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

    /// What it needs to read controls, bindings and triggers.
    #[doc(hidden)]
    pub fn kit(&mut self) -> &mut Option<ControlKit> {
        &mut self.kit
    }

    /// Reads a file, packed with gzip or not. Its encoding is that of its byte order mark, or else of its XML
    /// declaration, or else UTF-8; bytes that are not valid in it are a warning.
    ///
    /// # Errors
    /// If it cannot be read, and as [`parse`](Self::parse).
    pub fn open(&self, path: impl AsRef<Path>) -> Result<Document, LoadError> {
        let path = path.as_ref();
        let (name, folder) = (path.display().to_string(), Some(folder_of(path).to_owned()));
        let bytes = self.read_document(path).map_err(|refusal| refused(refusal, &name))?;
        let budget = self.budget_for(&bytes, bytes.len() as u64);
        let source = source_in_memory(&bytes, &name, folder, &budget)?;
        drop(bytes);
        self.load(source, budget)
    }

    /// Reads the bytes of a file that has no folder. `file_name` is for messages.
    ///
    /// # Errors
    /// As [`parse`](Self::parse).
    pub fn read(&self, bytes: &[u8], file_name: &str) -> Result<Document, LoadError> {
        let budget = self.budget_for(bytes, bytes.len() as u64);
        self.load(source_in_memory(bytes, file_name, None, &budget)?, budget)
    }

    /// Reads text, whatever encoding it declares.
    ///
    /// # Errors
    /// If it is not well-formed, has a bad value or a name twice, goes past a limit, or is in a newer format.
    pub fn parse(&self, text: &str) -> Result<Document, LoadError> {
        let (name, budget) = ("<text>", self.budget_for(text.as_bytes(), text.len() as u64));
        budget.file_bytes.spend(text.len()).map_err(|limit| refused(limit.into(), name))?;
        self.load(Source::new(Some(name.to_owned()), text.to_owned(), None), budget)
    }

    /// The limits for a document of `size` bytes that starts with `start`.
    fn budget_for(&self, start: &[u8], size: u64) -> Budget {
        let is_saved = || String::from_utf8_lossy(&start[..start.len().min(ROOT_BYTES)]).contains(FORMAT_STEM);
        Budget::new(match self.limits {
            Some(limits) => limits,
            None if is_saved() => Limits::for_saved_file(size),
            None => Limits::default(),
        })
    }

    /// Refuses a file that is too large by its start and its size, without reading the rest.
    fn read_document(&self, path: &Path) -> Result<Vec<u8>, Refusal> {
        let (file, mut start) = (File::open(path).map_err(Refusal::unusable)?, Vec::new());
        (&file).take(ROOT_BYTES as u64).read_to_end(&mut start).map_err(Refusal::unusable)?;
        let size = file.metadata().map_or(0, |metadata| metadata.len());
        let allowed = self.budget_for(&start, size).file_bytes;
        if size > allowed.left() {
            return Err(allowed.exceeded().into());
        }
        encoding::read_within(start.as_slice().chain(file), &allowed)
    }

    fn load(&self, source: Source, budget: Budget) -> Result<Document> {
        let folders = Folders::new(source.folder.iter().chain(&self.folders));
        let xml = Xml::parse(source, &budget)?;
        let location = xml.root().place().location();
        let (root, mut warnings) = if xml.root().name().eq_ignore_ascii_case("svg") {
            #[cfg(not(feature = "svg"))]
            return Err(xml.root().place().invalid("reading SVG needs the `svg` feature"));
            #[cfg(feature = "svg")]
            crate::svg::load(
                xml,
                budget,
                &folders,
                &crate::svg::Fonts::new(self.fonts.as_deref().and_then(|fonts| Some(fonts.lock().ok()?.clone()))),
            )?
        } else {
            xaml::load(xml, self, &budget, &folders)?
        };
        warnings.extend(crate::exactness::warnings(&root, &location));
        match warnings.first().filter(|_| self.is_strict) {
            Some(first) => Err(LoadError::new(LoadErrorKind::Strict, Some(first.location.clone()), &first.cause)),
            None => Ok(Document { size: own_size(&root), root: root.name_scope(true), warnings }),
        }
    }

    pub(crate) fn factory(&self, node: Node<'_>) -> Option<&Factory> {
        let by_namespace = self.factories.get(node.name())?;
        // An application's control is known under any prefix that its files give it.
        let is_class = || {
            node.space() == Space::Other && self.kit.as_ref().is_some_and(|kit| kit.classes.contains_key(node.name()))
        };
        let in_any = || by_namespace.get(Self::ANY_NAMESPACE).filter(|_| is_class());
        by_namespace.get(canonical(node.namespace())).or_else(in_any).map(|factory| &**factory)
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

fn source_in_memory(bytes: &[u8], name: &str, folder: Option<PathBuf>, budget: &Budget) -> Result<Source> {
    budget.file_bytes.spend(bytes.len()).map_err(|limit| refused(limit.into(), name))?;
    encoding::source_of(bytes, Some(name.to_owned()), folder, &budget.file_bytes)
        .map_err(|refusal| refused(refusal, name))
}

fn refused(refusal: Refusal, name: &str) -> LoadError {
    match refusal {
        Refusal::Limit(limit) => Source::new(Some(name.to_owned()), String::new(), None).at(0).past(limit),
        Refusal::Unusable(cause) => LoadError::new(LoadErrorKind::File, None, format!("{name}: {cause}")),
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
