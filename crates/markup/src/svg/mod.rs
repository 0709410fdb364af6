//! SVG in, through usvg.
//!
//! usvg gives a picture: it drops what is not drawn, reports nothing, and has no limits of ours. So the XML is gone
//! over first, in this order:
//!
//! | module | finds |
//! |---|---|
//! | [`cascade`] | each element's properties, with its styles applied |
//! | [`survey`], [`weight`] | warnings, references, and whether the document stays within the limits |
//! | [`plan`], [`rewrite`] | the parts that the scene will have, and the text that usvg reads |
//!
//! [`parts`] then walks the file and usvg's tree side by side. What only usvg's tree has, such as the content of a
//! marker, is [`convert`]ed as it is.

mod cascade;
mod convert;
mod filter;
mod fonts;
mod label;
mod outline;
mod paint;
mod parts;
mod pictures;
mod plan;
mod primitives;
mod rewrite;
mod segments;
mod shape;
mod sheet;
mod stack;
mod survey;
mod tag;
mod text;
mod value;
mod weight;

use silverpoint_scene::{Element, MAX_DEPTH};
use usvg::roxmltree;

use crate::Warning;
use crate::error::{LoadErrorKind, Result};
use crate::files::Folders;
use crate::limits::Budget;
use crate::xml::Xml;
pub(crate) use fonts::Fonts;
use pictures::Pictures;
use plan::Plan;
pub(crate) use stack::on_large_stack;
pub(crate) use tag::NAMESPACE;

/// The most nodes that usvg reads, counting each `<use>` in full.
const MAX_NODES: usize = 1_000_000;

/// What all the documents of one load share: the file, and the SVG pictures in it.
struct Load<'a> {
    budget: &'a Budget,
    folders: &'a Folders,
    fonts: &'a Fonts,
}

pub(crate) fn load(xml: Xml, budget: Budget, folders: &Folders, fonts: &Fonts) -> Result<(Element, Vec<Warning>)> {
    let mut job = (xml.with_entities_as_markup(&budget)?, budget);
    let root = on_large_stack(&mut job, |(xml, budget)| {
        let (load, mut pictures) = (Load { budget, folders, fonts }, Pictures::default());
        parse(xml, &load, &mut pictures, 0, |tree, plan, pictures, _| {
            parts::document(&tree, xml, plan, &load, pictures)
        })
    });
    let root = root.ok_or_else(|| job.0.root().place().invalid("the SVG parser failed on this file"))??;
    Ok((root, job.0.source.take_warnings().collect()))
}

/// Hands the tree and its number of elements to `finish`. `level` counts the SVG pictures that this one is in.
fn parse<T>(
    xml: &Xml,
    load: &Load<'_>,
    pictures: &mut Pictures,
    level: usize,
    finish: impl FnOnce(usvg::Tree, &Plan<'_>, &Pictures, usize) -> Result<T>,
) -> Result<T> {
    let root = xml.root();
    if root.name() != "svg" || !tag::is_svg(root) {
        return Err(root.place().invalid("the root is not SVG's <svg> element"));
    }
    load.fonts.look_ahead(xml);
    let texts = sheet::texts(xml);
    let cascade = cascade::Cascade::new(xml, &sheet::Sheet::new(&texts, xml), load.budget)?;
    let survey = survey::Survey::new(xml, &cascade, load.budget)?;
    let shown = pictures.gather(xml, &cascade, load, level)?;
    let weight = weight::check(xml, &survey, &shown, load.budget)?;
    let plan = Plan::new(xml, &survey, level > 0);

    // Each level may be wrapped, and so may each `<use>` on the way.
    let options = usvg::Options { max_depth: 4 * MAX_DEPTH as u32, ..Default::default() };
    let resolvers = usvg::Resolvers { image_href: pictures::resolver(&shown), font: load.fonts };
    let tree =
        usvg::Tree::from_str(&rewrite::for_usvg(root, &plan), &options, &resolvers).map_err(|error| match error {
            usvg::Error::ParsingFailed(roxmltree::Error::NodesLimitReached) | usvg::Error::ElementsLimitReached => {
                let cause =
                    format!("past the element count limit of {MAX_NODES} for SVG, or <use> elements form a cycle");
                root.place().error(LoadErrorKind::Limit, cause)
            }
            usvg::Error::InvalidSize => {
                root.place().invalid("the width and height of the <svg> element must be above 0")
            }
            error => root.place().invalid(error),
        })?;
    load.fonts.warn_of_missing(xml);
    finish(tree, &plan, pictures, weight)
}
