//! Short ways for the tests to load a document and look at it.

use base64::Engine;
use silverpoint_markup::{Document, LoadError, Loader, to_xaml};
use silverpoint_scene::{Bitmap, Brush, Color, Element, ElementRef, Rect, Scene, backend};

/// Holds every feature of version 1 of the saved format, as it is saved.
pub(crate) const VERSION_1: &str = include_str!("../fixtures/version-1.xaml");

pub(crate) fn scene_of(root: impl Into<Element>) -> Scene {
    let mut scene = Scene::new();
    scene.set_root(root).unwrap();
    scene
}

/// A document that loads without a warning.
#[track_caller]
pub(crate) fn load(text: &str) -> Scene {
    scene_of(Loader::new().strict().parse(text).unwrap_or_else(|error| panic!("{error}\n{text}")))
}

#[track_caller]
pub(crate) fn in_canvas(content: &str) -> Scene {
    load(&format!("<Canvas>{content}</Canvas>"))
}

#[track_caller]
pub(crate) fn refusal(text: &str) -> LoadError {
    Document::parse(text).map(drop).expect_err(text)
}

pub(crate) fn warnings(document: &Document) -> Vec<String> {
    document.warnings().iter().map(ToString::to_string).collect()
}

/// A document that loads with exactly one warning, which has `words` in it.
#[track_caller]
pub(crate) fn load_warning(text: &str, words: &str) -> Scene {
    let document = Document::parse(text).unwrap();
    assert!(matches!(&warnings(&document)[..], [only] if only.contains(words)), "{:?}", warnings(&document));
    scene_of(document)
}

#[track_caller]
pub(crate) fn named<'a>(scene: &'a Scene, name: &str) -> ElementRef<'a> {
    scene.element(scene.require_in(scene.root(), name).unwrap()).unwrap()
}

pub(crate) fn saved(scene: &Scene) -> String {
    to_xaml(scene, scene.root()).unwrap()
}

pub(crate) fn solid(color: Color) -> Brush {
    color.into()
}

/// The box of what an element's own fill and stroke cover, in host coordinates.
pub(crate) fn covered(scene: &Scene, element: ElementRef<'_>) -> Option<Rect> {
    let (content, to_host) = (backend::hit_content(element), scene.local_to_host(element.id()).unwrap());
    content.fill.iter().chain(&content.stroke).filter_map(|geometry| geometry.bounds_under(to_host)).reduce(Rect::union)
}

pub(crate) fn flag() -> Bitmap {
    Bitmap::from_rgba(2, 1, vec![255, 0, 0, 255, 0, 0, 255, 128]).unwrap()
}

pub(crate) fn embedded(kind: &str, file: &[u8]) -> String {
    format!("data:image/{kind};base64,{}", base64::engine::general_purpose::STANDARD.encode(file))
}

pub(crate) fn gzipped(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    std::io::Write::write_all(&mut encoder, bytes).unwrap();
    encoder.finish().unwrap()
}
