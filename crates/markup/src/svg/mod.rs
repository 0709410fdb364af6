//! SVG in, through usvg.
//!
//! usvg reports nothing about what it skips and has no limits of ours, so [`survey`] goes over the XML first.

mod convert;
mod filter;
mod fonts;
mod outline;
mod paint;
mod pictures;
mod segments;
mod sheet;
mod survey;
mod weight;

use silverpoint_scene::Element;
use usvg::roxmltree;

use crate::Warning;
use crate::error::{LoadErrorKind, Result};
use crate::files::Folders;
use crate::limits::Budget;
use crate::xml::Xml;
use pictures::Pictures;

/// usvg recurses on nesting and on references, with large frames. Only what is used of this takes memory.
const STACK_BYTES: usize = 64 << 20;
/// The most nodes that usvg reads, counting each `<use>` in full.
const MAX_NODES: usize = 1_000_000;

pub(crate) fn load(xml: Xml, budget: Budget, folders: &Folders) -> Result<(Element, Vec<Warning>)> {
    let mut job = (xml, budget);
    let run = |(xml, budget): &mut (Xml, Budget)| {
        let mut pictures = Pictures::default();
        let (tree, _) = parse(xml, budget, folders, &mut pictures, 0)?;
        convert::document(&tree, xml, budget, &pictures)
    };
    let on_thread = std::thread::scope(|scope| {
        let thread = std::thread::Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, || run(&mut job));
        thread.ok().map(|thread| thread.join())
    });
    let root = match on_thread {
        Some(Ok(root)) => root?,
        Some(Err(_)) => return Err(job.0.root().place().invalid("the SVG parser failed on this file")),
        // The platform has no threads.
        None => run(&mut job)?,
    };
    Ok((root, job.0.source.take_warnings().collect()))
}

/// The tree and its number of elements. `level` counts the SVG pictures that this one is in.
fn parse(
    xml: &Xml,
    budget: &Budget,
    folders: &Folders,
    pictures: &mut Pictures,
    level: usize,
) -> Result<(usvg::Tree, usize)> {
    let survey = survey::survey(xml, budget)?;
    let nested = pictures.gather(xml, budget, folders, level)?;
    let weight = weight::check(xml, &survey, &nested, budget)?;

    // roxmltree refuses what people's files have: blanks before the declaration, padding, and lost prefixes.
    let text = &xml.source.text;
    let (start, end) = (text.find('<').unwrap_or(0), text.rfind('>').map_or(text.len(), |last| last + 1));
    let mut mended = std::borrow::Cow::from(&text[start..end]);
    for prefix in &survey.undeclared {
        let uri = if *prefix == "xlink" { "http://www.w3.org/1999/xlink" } else { "urn:undeclared" };
        let after_name = xml.root().place().offset + 1 + xml.root().written().len() - start;
        mended.to_mut().insert_str(after_name, &format!(" xmlns:{prefix}=\"{uri}\""));
    }

    let fonts = fonts::Fonts::default();
    let resolvers = usvg::Resolvers { image_href: pictures.resolver(), font: &fonts };
    let tree = usvg::Tree::from_str(&mended, &usvg::Options::default(), &resolvers).map_err(|error| {
        let root = xml.root().place();
        match error {
            usvg::Error::ParsingFailed(roxmltree::Error::NodesLimitReached) | usvg::Error::ElementsLimitReached => root
                .error(
                    LoadErrorKind::Limit,
                    format!("past the element count limit of {MAX_NODES} for SVG, or <use> elements form a cycle"),
                ),
            usvg::Error::ParsingFailed(roxmltree::Error::NoRootNode) => {
                root.invalid("the root is not SVG's <svg> element")
            }
            usvg::Error::ParsingFailed(error) => {
                let lines = text[start..].split_inclusive('\n').take(error.pos().row as usize - 1);
                xml.source
                    .at(start + lines.map(str::len).sum::<usize>() + error.pos().col as usize - 1)
                    .malformed(error)
            }
            usvg::Error::InvalidSize => root.invalid("the width and height of the <svg> element must be above 0"),
            error => root.invalid(error),
        }
    })?;
    fonts.warn_of_missing(xml);
    Ok((tree, weight))
}
