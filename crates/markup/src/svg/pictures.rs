//! The pictures of `<image>` elements, read before usvg asks for them so that it touches no file.

use std::collections::HashMap;
use std::sync::Arc;

use rustc_hash::FxHashMap;
use silverpoint_scene::Bitmap;
use usvg::{ImageHrefResolver, ImageKind};

use super::Load;
use super::cascade::Cascade;
use crate::error::{LoadErrorKind, Result, quoted};
use crate::files::{Refusal, decode_picture, embedded, read_file};
use crate::xml::{Node, Xml};
use crate::{LoadError, encoding};

/// How deep SVG pictures may lie in each other.
const MAX_LEVELS: usize = 4;

pub(super) struct Picture {
    kind: ImageKind,
    pub(super) elements: usize,
}

/// The pictures of one document, by the index of the element that shows each.
pub(super) type Shown = FxHashMap<u32, Arc<Picture>>;

#[derive(Default)]
pub(super) struct Pictures {
    /// By their addresses.
    found: HashMap<String, Arc<Picture>>,
    /// By where the bytes that usvg is given lie.
    bitmaps: FxHashMap<usize, Bitmap>,
}

enum Failure {
    Refused(Refusal),
    Stopped(LoadError),
}

impl From<Refusal> for Failure {
    fn from(refusal: Refusal) -> Self {
        Self::Refused(refusal)
    }
}

impl Pictures {
    pub(super) fn gather(&mut self, xml: &Xml, cascade: &Cascade<'_>, load: &Load<'_>, level: usize) -> Result<Shown> {
        let mut shown = Shown::default();
        for node in xml.nodes().filter(|&node| cascade.tag(node).is_read()) {
            let address = match node.name() {
                "image" => Some(cascade.get(node, "href").unwrap_or_default()),
                "feImage" => cascade.get(node, "href").filter(|address| !address.starts_with('#')),
                _ => None,
            };
            let Some(address) = address else { continue };
            match self.read(node, address, load, level) {
                Ok(picture) => drop(shown.insert(node.index, picture)),
                Err(Failure::Refused(refusal)) => refusal.report(address, node.place())?,
                Err(Failure::Stopped(error)) if error.kind() == LoadErrorKind::Limit => {
                    return Err(node.place().error(LoadErrorKind::Limit, error.cause()));
                }
                Err(Failure::Stopped(error)) => Refusal::unusable(error.cause()).report(address, node.place())?,
            }
        }
        Ok(shown)
    }

    fn read(&mut self, node: Node<'_>, address: &str, load: &Load<'_>, level: usize) -> Result<Arc<Picture>, Failure> {
        if let Some(known) = self.found.get(address) {
            return Ok(known.clone());
        }
        let budget = load.budget;
        let file = match embedded(address) {
            Some(file) => file?,
            None if level > 0 => return Err(Refusal::unusable("an SVG picture may only have embedded ones").into()),
            None => read_file(&load.folders.locate(address, node.xml.source.folder.as_deref())?, &budget.file_bytes)?,
        };
        let is_text = file.trim_ascii_start().starts_with(b"<")
            || [&b"\xEF\xBB\xBF"[..], b"\x1F\x8B", b"\xFF\xFE", b"\xFE\xFF"].iter().any(|mark| file.starts_with(mark));
        let picture = if is_text {
            if level >= MAX_LEVELS {
                return Err(Refusal::unusable(format!("SVG pictures may lie {MAX_LEVELS} deep in each other")).into());
            }
            let source = encoding::source_of(&file, None, None, &budget.file_bytes)?;
            let inner = Xml::parse(source, budget).and_then(|xml| xml.with_entities_as_markup(budget));
            let inner = inner.map_err(Failure::Stopped)?;
            let finish =
                |tree, _: &super::Plan<'_>, _: &Self, elements| Ok(Picture { kind: ImageKind::SVG(tree), elements });
            let picture = super::parse(&inner, load, self, level + 1, finish).map_err(Failure::Stopped)?;
            for warning in inner.source.take_warnings() {
                node.place().warn(format!("in {}: {}", quoted(address), warning.cause()));
            }
            picture
        } else {
            let bitmap = decode_picture(&file, budget)?;
            let header = Arc::new(png_header(&bitmap));
            self.bitmaps.insert(Arc::as_ptr(&header).addr(), bitmap);
            Picture { kind: ImageKind::PNG(header), elements: 0 }
        };
        Ok(self.found.entry(address.to_owned()).or_insert(Arc::new(picture)).clone())
    }

    pub(super) fn bitmap(&self, file: &Arc<Vec<u8>>) -> Option<Bitmap> {
        self.bitmaps.get(&Arc::as_ptr(file).addr()).cloned()
    }
}

pub(super) fn resolver(shown: &Shown) -> ImageHrefResolver<'_> {
    ImageHrefResolver {
        resolve_data: Box::new(|_, _, _, _| None),
        resolve_string: Box::new(|index, _, _| Some(shown.get(&index.parse().ok()?)?.kind.clone())),
    }
}

/// All that usvg reads of a picture is its size. From a photo's own file it would take that before the EXIF rotation.
fn png_header(bitmap: &Bitmap) -> Vec<u8> {
    [&b"\x89PNG\r\n\x1A\n\0\0\0\x0DIHDR"[..], &bitmap.width().to_be_bytes(), &bitmap.height().to_be_bytes()].concat()
}
