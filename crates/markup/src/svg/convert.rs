//! From usvg's tree to elements.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use glam::{DAffine2, DVec2};
use rustc_hash::FxHashMap;
use silverpoint_geometry::{FillRule, Geometry, LineCap, LineJoin};
use silverpoint_scene::backend::{Property, Setting};
use silverpoint_scene::{Bitmap, Drawing, Element, Sampling, Stretch, Transform, Visibility};
use usvg::{Group, ImageKind, ImageRendering, Node, PaintOrder};

use super::outline::{matrix, number};
use super::pictures::Pictures;
use super::{filter, survey};
use crate::error::{Result, quoted};
use crate::limits::Budget;
use crate::source::Place;
use crate::xml::Xml;

pub(super) struct Converter<'a> {
    pub(super) budget: &'a Budget,
    xml: &'a Xml,
    pictures: &'a Pictures,
    /// The first two elements that have each id.
    ids: HashMap<String, [Option<u32>; 2]>,
    /// `None` inside a pattern, a mask, a text or a picture, whose ids are not names.
    pub(super) names: Option<HashSet<String>>,
    pub(super) depth: usize,
    /// The patterns and masks that are being read.
    pub(super) drawing_levels: usize,
    pub(super) geometries: HashMap<Vec<u32>, Geometry>,
    /// By the address of usvg's shared node; a drawing has its levels of drawings with it.
    pub(super) clips: FxHashMap<usize, Geometry>,
    pub(super) drawings: FxHashMap<usize, (Drawing, usize)>,
    pub(super) deepest_drawing: usize,
}

pub(super) fn document(tree: &usvg::Tree, xml: &Xml, budget: &Budget, pictures: &Pictures) -> Result<Element> {
    let mut ids = HashMap::<String, [Option<u32>; 2]>::new();
    for (id, index) in xml.nodes().filter_map(|node| Some((survey::id(node)?, node.index))) {
        if let Some(slot) = ids.entry(id.into_owned()).or_default().iter_mut().find(|slot| slot.is_none()) {
            *slot = Some(index);
        }
    }
    let (geometries, clips, drawings) = Default::default();
    let names = Some(HashSet::new());
    let mut converter = Converter {
        budget,
        xml,
        pictures,
        ids,
        names,
        depth: 0,
        drawing_levels: 0,
        geometries,
        clips,
        drawings,
        deepest_drawing: 0,
    };
    let name = converter.name(&survey::id(xml.root()).unwrap_or_default());
    Ok(converter.tree(tree)?.with(name))
}

impl<'a> Converter<'a> {
    /// Where the element of that id is or, for none, the root.
    pub(super) fn place(&self, id: &str) -> Place<'a> {
        self.xml.node(self.ids.get(id).and_then(|&[first, _]| first).unwrap_or(0)).place()
    }

    fn name(&mut self, id: &str) -> Setting {
        let Some(names) = self.names.as_mut().filter(|_| !id.is_empty()) else { return Setting::Name(None) };
        let is_free = names.insert(id.to_owned());
        if let Some(&[_, Some(second)]) = self.ids.get(id).filter(|_| !is_free) {
            self.xml
                .node(second)
                .place()
                .warn(format!("the id {} is already used, so this element has no name", quoted(id)));
        }
        Setting::Name(is_free.then(|| id.into()))
    }

    /// Keeps the `<title>` of the element of that id as its tool tip.
    fn titled(&self, element: Element, id: &str) -> Element {
        let node = self.ids.get(id).and_then(|&[first, _]| first).map(|index| self.xml.node(index));
        match node.and_then(|node| node.children().find(|child| child.name() == "title")) {
            Some(title) => element.attribute("tooltip", title.text()),
            None => element,
        }
    }

    /// Sets a property, unless a number in it has overflowed.
    pub(super) fn set(&self, element: Element, setting: Setting, id: &str) -> Element {
        match setting.validate() {
            Ok(()) => element.with(setting),
            Err(error) => {
                self.place(id).warn(format!("a value is left out: {error}"));
                element
            }
        }
    }

    fn tree(&mut self, tree: &usvg::Tree) -> Result<Element> {
        let size = DVec2::new(number(tree.size().width()), number(tree.size().height()));
        self.contents(Element::canvas().size(size).clip_to_bounds(true), tree.root())
    }

    /// `parent` with the children of `group`.
    pub(super) fn contents(&mut self, parent: Element, group: &Group) -> Result<Element> {
        self.depth += 1;
        let filled = group.children().iter().try_fold(parent, |parent, child| Ok(parent.child(self.node(child)?)));
        self.depth -= 1;
        filled
    }

    pub(super) fn unnamed<T>(&mut self, convert: impl FnOnce(&mut Self) -> T) -> T {
        let names = self.names.take();
        let converted = convert(self);
        self.names = names;
        converted
    }

    fn node(&mut self, node: &Node) -> Result<Element> {
        let (id, is_pair) = (node.id(), matches!(node, Node::Path(path) if is_stroked_first(path)));
        let within_limits =
            self.budget.elements.spend(1).and(self.budget.nesting.check(self.depth + 1 + usize::from(is_pair)));
        within_limits.map_err(|limit| self.place(id).past(limit))?;
        let name = self.name(id);
        let (element, is_visible) = match node {
            Node::Group(group) => (self.group(group)?, true),
            Node::Text(text) => (self.unnamed(|converter| converter.group(text.flattened()))?, true),
            Node::Path(path) => {
                (self.path(path)?, path.is_visible() || (path.fill().is_none() && path.stroke().is_none()))
            }
            Node::Image(image) => (self.image(image)?, image.is_visible()),
        };
        let element = if name == Setting::Name(None) { element } else { self.titled(element.with(name), id) };
        Ok(if is_visible { element } else { element.visibility(Visibility::Hidden) })
    }

    fn group(&mut self, group: &Group) -> Result<Element> {
        let (id, effect) = (group.id(), filter::effect(group, self));
        let mut element = match (group.children(), effect) {
            // usvg wraps a shape that has a transform, a clip or an opacity in a group that the file does not have.
            ([only @ Node::Path(_)], None) if id.is_empty() => self.node(only)?,
            (_, None) => self.contents(Element::canvas(), group)?,
            // SVG filters before it clips, and the scene after.
            (_, Some(_)) => {
                self.depth += 1;
                let filtered = self.contents(self.set(Element::canvas(), Setting::Effect(effect), id), group);
                self.depth -= 1;
                Element::canvas().child(filtered?)
            }
        };
        let transform = Some(matrix(group.transform())).filter(|matrix| *matrix != DAffine2::IDENTITY);
        element =
            self.set(element, Setting::Transform(transform.map(|matrix| Arc::new(Transform::Matrix(matrix)))), id);
        element = element.opacity(number(group.opacity().get()));
        if let Some(clip) = group.clip_path() {
            let clip = self.clip(clip)?;
            element = self.set(element, Setting::Clip(Some(clip)), id);
        }
        match group.mask() {
            Some(mask) => self.masked(element, mask),
            None => Ok(element),
        }
    }

    fn path(&mut self, path: &usvg::Path) -> Result<Element> {
        let (id, geometry) = (path.id(), self.geometry(path)?);
        let bare = self.set(Element::path(Geometry::default()), Setting::Geometry(Some(geometry)), id);
        let fill = Setting::Fill(path.fill().map(|fill| self.brush(fill.paint(), fill.opacity())).transpose()?);
        let Some(stroke) = path.stroke() else { return Ok(self.set(bare, fill, id)) };
        let stroked = self.stroked(bare.clone(), stroke, id)?;
        crate::dashes::check(&stroked, self.budget, self.place(id))?;
        Ok(if is_stroked_first(path) {
            Element::canvas().child(stroked).child(self.set(bare, fill, id))
        } else {
            self.set(stroked, fill, id)
        })
    }

    fn stroked(&mut self, path: Element, stroke: &usvg::Stroke, id: &str) -> Result<Element> {
        let width = number(stroke.width().get());
        let cap = match stroke.linecap() {
            usvg::LineCap::Butt => LineCap::Flat,
            usvg::LineCap::Round => LineCap::Round,
            usvg::LineCap::Square => LineCap::Square,
        };
        let join = match stroke.linejoin() {
            usvg::LineJoin::Miter => LineJoin::MiterOrBevel,
            usvg::LineJoin::MiterClip => LineJoin::Miter,
            usvg::LineJoin::Round => LineJoin::Round,
            usvg::LineJoin::Bevel => LineJoin::Bevel,
        };
        // SVG counts dashes in local units, and the scene in thicknesses.
        let settings = [
            Setting::Stroke(Some(self.brush(stroke.paint(), stroke.opacity())?)),
            Setting::StrokeThickness(width),
            Setting::MiterLimit(number(stroke.miterlimit().get())),
            Setting::Dashes(
                stroke.dasharray().map(|lengths| lengths.iter().map(|&length| number(length) / width).collect()),
            ),
            Setting::DashOffset(number(stroke.dashoffset()) / width),
        ];
        let path = settings
            .into_iter()
            .fold(path.start_cap(cap).end_cap(cap).line_join(join), |path, setting| self.set(path, setting, id));
        Ok(if path.setting(Property::Dashes) == Setting::Dashes(None) { path } else { path.dash_cap(cap) })
    }

    fn image(&mut self, image: &usvg::Image) -> Result<Element> {
        let bitmap = match image.kind() {
            ImageKind::SVG(tree) => return self.unnamed(|converter| converter.tree(tree)),
            ImageKind::PNG(file) | ImageKind::JPEG(file) | ImageKind::GIF(file) | ImageKind::WEBP(file) => {
                // A colour glyph brings a picture of its own.
                self.pictures
                    .bitmap(file)
                    .or_else(|| Bitmap::decode_within(file, self.budget.picture_pixels.left()).ok())
            }
        };
        let is_sharp = matches!(
            image.rendering_mode(),
            ImageRendering::OptimizeSpeed | ImageRendering::CrispEdges | ImageRendering::Pixelated
        );
        Ok(Element::new(silverpoint_scene::Kind::Image)
            .bitmap(bitmap)
            .size((number(image.size().width()), number(image.size().height())))
            .stretch(Stretch::Fill)
            .sampling(if is_sharp { Sampling::Pixelated } else { Sampling::Smooth }))
    }
}

fn is_stroked_first(path: &usvg::Path) -> bool {
    path.paint_order() == PaintOrder::StrokeAndFill && path.fill().is_some() && path.stroke().is_some()
}

pub(super) fn fill_rule(path: &usvg::Path) -> FillRule {
    if path.fill().is_some_and(|fill| fill.rule() == usvg::FillRule::EvenOdd) {
        FillRule::EvenOdd
    } else {
        FillRule::Nonzero
    }
}
