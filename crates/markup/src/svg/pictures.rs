//! The pictures of `<image>` elements, read before usvg asks for them so that it touches no file.

use std::collections::HashMap;
use std::sync::Arc;

use rustc_hash::FxHashMap;
use silverpoint_scene::Bitmap;
use usvg::{ImageHrefResolver, ImageKind};

use super::survey::{href, is_svg};
use crate::error::{LoadErrorKind, Result, quoted};
use crate::files::{Folders, Refusal, decode_picture, embedded, read_file};
use crate::limits::Budget;
use crate::xml::{Node, Xml};
use crate::{LoadError, encoding};

/// How deep SVG pictures may lie in each other.
const MAX_LEVELS: usize = 4;

#[derive(Default)]
pub(super) struct Pictures {
    /// By the bytes of an embedded one, or the address of a file; each with its number of elements.
    found: HashMap<Vec<u8>, (ImageKind, usize)>,
    /// By the address of the bytes that usvg is given.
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
    /// Reads every picture in `xml`, and returns the number of elements in each by its element's index.
    pub(super) fn gather(
        &mut self,
        xml: &Xml,
        budget: &Budget,
        folders: &Folders,
        level: usize,
    ) -> Result<FxHashMap<u32, usize>> {
        let mut weights = FxHashMap::default();
        for node in xml.nodes().filter(|&node| node.name() == "image" && is_svg(node)) {
            let address = href(node).unwrap_or_default();
            match self.read(node, &address, budget, folders, level) {
                Ok(elements) => drop(weights.insert(node.index, elements)),
                Err(Failure::Refused(refusal)) => refusal.report(&address, node.place())?,
                Err(Failure::Stopped(error)) if error.kind() == LoadErrorKind::Limit => {
                    return Err(node.place().error(LoadErrorKind::Limit, error.cause()));
                }
                Err(Failure::Stopped(error)) => Refusal::unusable(error.cause()).report(&address, node.place())?,
            }
        }
        Ok(weights)
    }

    fn read(
        &mut self,
        node: Node<'_>,
        address: &str,
        budget: &Budget,
        folders: &Folders,
        level: usize,
    ) -> Result<usize, Failure> {
        let inline = embedded(address).transpose()?;
        let key = inline.clone().unwrap_or_else(|| address.into());
        if let Some(&(_, elements)) = self.found.get(&key) {
            return Ok(elements);
        }
        let file = match inline {
            Some(file) => file,
            None if level > 0 => return Err(Refusal::unusable("an SVG picture may only have embedded ones").into()),
            None => read_file(&folders.locate(address, node.xml.source.folder.as_deref())?, &budget.file_bytes)?,
        };
        let is_text = file.trim_ascii_start().starts_with(b"<")
            || [&b"\xEF\xBB\xBF"[..], b"\x1F\x8B", b"\xFF\xFE"].iter().any(|mark| file.starts_with(mark));
        let found = if is_text {
            if level >= MAX_LEVELS {
                return Err(Refusal::unusable(format!("SVG pictures may lie {MAX_LEVELS} deep in each other")).into());
            }
            let source = encoding::source_of(&file, None, None, &budget.file_bytes)?;
            let inner = Xml::parse(source, budget).map_err(Failure::Stopped)?;
            let (tree, elements) = super::parse(&inner, budget, folders, self, level + 1).map_err(Failure::Stopped)?;
            inner
                .source
                .take_warnings()
                .for_each(|warning| node.place().warn(format!("in {}: {}", quoted(address), warning.cause())));
            (ImageKind::SVG(tree), elements)
        } else {
            let bitmap = decode_picture(&file, budget)?;
            let header = Arc::new(png_header(&bitmap));
            self.bitmaps.insert(Arc::as_ptr(&header).addr(), bitmap);
            (ImageKind::PNG(header), 0)
        };
        Ok(self.found.entry(key).or_insert(found).1)
    }

    pub(super) fn resolver(&self) -> ImageHrefResolver<'_> {
        let find = |key: &[u8]| self.found.get(key).map(|(picture, _)| picture.clone());
        ImageHrefResolver {
            resolve_data: Box::new(move |_, file, _, _| find(&file)),
            resolve_string: Box::new(move |address, _, _| find(address.as_bytes())),
        }
    }

    pub(super) fn bitmap(&self, file: &Arc<Vec<u8>>) -> Option<Bitmap> {
        self.bitmaps.get(&Arc::as_ptr(file).addr()).cloned()
    }
}

/// All that usvg reads of a picture is its size. From a photo's own file it would take that before the EXIF rotation.
fn png_header(bitmap: &Bitmap) -> Vec<u8> {
    [&b"\x89PNG\r\n\x1A\n\0\0\0\x0DIHDR"[..], &bitmap.width().to_be_bytes(), &bitmap.height().to_be_bytes()].concat()
}
