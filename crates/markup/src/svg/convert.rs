//! From the nodes of usvg's tree to elements, where nothing else is known of them.

use std::borrow::Cow;
use std::collections::{HashMap, HashSet};

use glam::{DAffine2, DVec2};
use rustc_hash::FxHashMap;
use silverpoint_geometry::Geometry;
use silverpoint_scene::backend::Setting;
use silverpoint_scene::{Bitmap, BlendMode, Drawing, Element, Kind, Sampling, Stretch, Transform, Visibility};
use usvg::{Group, ImageKind, ImageRendering, Node};

use super::outline::{matrix, number};
use super::pictures::Pictures;
use super::plan::Plan;
use super::{Fonts, Load};
use crate::error::Result;
use crate::limits::Budget;
use crate::source::Place;

pub(super) struct Converter<'a> {
    pub(super) budget: &'a Budget,
    pub(super) plan: &'a Plan<'a>,
    pub(super) fonts: &'a Fonts,
    pictures: &'a Pictures,
    /// Where the part that is being converted lies.
    pub(super) place: Place<'a>,
    pub(super) names: HashSet<&'a str>,
    pub(super) attributes: HashMap<Vec<(&'a str, Cow<'a, str>)>, Setting>,
    pub(super) depth: usize,
    /// The patterns and masks that are being read.
    pub(super) drawing_levels: usize,
    pub(super) geometries: HashMap<Vec<u32>, Geometry>,
    /// By the address of usvg's shared node; a drawing has its levels of drawings with it.
    pub(super) clips: FxHashMap<usize, Geometry>,
    pub(super) drawings: FxHashMap<usize, (Drawing, usize)>,
    pub(super) deepest_drawing: usize,
}

impl<'a> Converter<'a> {
    pub(super) fn new(plan: &'a Plan<'a>, load: &Load<'a>, pictures: &'a Pictures, place: Place<'a>) -> Self {
        let (names, attributes, geometries, clips, drawings) = Default::default();
        let (depth, drawing_levels, deepest_drawing) = (1, 0, 0);
        Self {
            budget: load.budget,
            fonts: load.fonts,
            plan,
            pictures,
            place,
            names,
            attributes,
            depth,
            drawing_levels,
            geometries,
            clips,
            drawings,
            deepest_drawing,
        }
    }

    /// Where the definition of that id is, or else the part that uses it.
    pub(super) fn place_of(&self, id: &str) -> Place<'a> {
        self.plan.survey.ids.get(id).map_or(self.place, |node| node.place())
    }

    /// Sets a property, unless a number in it has overflowed.
    pub(super) fn set(&self, element: Element, setting: Setting) -> Element {
        match setting.validate() {
            Ok(()) => element.with(setting),
            Err(error) => {
                self.place.warn(format!("a value is left out: {error}"));
                element
            }
        }
    }

    /// Gives `parent` the child that `make` makes, if it makes one, within the limits.
    pub(super) fn add(
        &mut self,
        parent: Element,
        make: impl FnOnce(&mut Self) -> Result<Option<Element>>,
    ) -> Result<Element> {
        self.depth += 1;
        let within_limits = self.budget.elements.spend(1).and(self.budget.nesting.check(self.depth));
        within_limits.map_err(|limit| self.place.past(limit))?;
        let child = make(self)?;
        self.depth -= 1;
        Ok(match child {
            Some(child) => parent.child(child),
            None => parent,
        })
    }

    /// The canvas that a document's content lies in.
    pub(super) fn page(tree: &usvg::Tree) -> Element {
        let size = DVec2::new(number(tree.size().width()), number(tree.size().height()));
        Element::canvas().size(size).clip_to_bounds(true).isolated(has_blending(tree.root()))
    }

    /// `parent` with `nodes` as its children.
    pub(super) fn contents(&mut self, parent: Element, nodes: &[Node]) -> Result<Element> {
        let mut drawn = nodes.iter().filter(|node| !is_empty_group(node));
        drawn.try_fold(parent, |parent, node| self.add(parent, |converter| converter.node(node).map(Some)))
    }

    pub(super) fn node(&mut self, node: &Node) -> Result<Element> {
        let (element, is_visible) = match node {
            Node::Group(group) => (self.group(group)?, true),
            Node::Text(text) => (self.group(text.flattened())?, true),
            Node::Path(path) => {
                let geometry = self.geometry(path)?;
                (self.shape(path, geometry, |shape, _| shape)?, path.is_visible())
            }
            Node::Image(image) => (self.image(image)?, image.is_visible()),
        };
        Ok(if is_visible { element } else { element.visibility(Visibility::Hidden) })
    }

    fn group(&mut self, group: &Group) -> Result<Element> {
        match group.children() {
            // usvg wraps a shape that has a transform, a clip or an opacity in a group that the file does not have.
            [only @ Node::Path(_)] if group.filters().is_empty() => {
                let shape = self.node(only)?;
                self.framed(shape, group)
            }
            nodes => {
                self.grouped(group, &Element::canvas(), &mut |converter, canvas| converter.contents(canvas, nodes))
            }
        }
    }

    /// A copy of `canvas` that stands for `group`, with the children that `fill` gives it.
    pub(super) fn grouped(&mut self, group: &Group, canvas: &Element, fill: &mut Fill<'_, 'a>) -> Result<Element> {
        let content = self.filtered(group, group.filters(), canvas, fill)?;
        self.framed(content, group)
    }

    /// Gives `element` all of `group` but its children and its filters.
    pub(super) fn framed(&mut self, mut element: Element, group: &Group) -> Result<Element> {
        element = self.transformed(element, matrix(group.transform()));
        element = element.opacity(number(group.opacity().get())).blend_mode(blend_mode(group.blend_mode()));
        element = element.isolated(group.should_isolate() && self.plan.has_blending && has_blending(group));
        if let Some(clip) = group.clip_path() {
            let clip = self.clip(clip)?;
            element = self.set(element, Setting::Clip(Some(clip)));
        }
        match group.mask() {
            Some(mask) => self.masked(element, mask),
            None => Ok(element),
        }
    }

    pub(super) fn transformed(&self, element: Element, matrix: DAffine2) -> Element {
        let transform = (matrix != DAffine2::IDENTITY).then(|| Transform::Matrix(matrix).into());
        self.set(element, Setting::Transform(transform))
    }

    pub(super) fn image(&mut self, image: &usvg::Image) -> Result<Element> {
        let bitmap = match image.kind() {
            ImageKind::SVG(tree) => return self.contents(Self::page(tree), tree.root().children()),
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
        Ok(Element::new(Kind::Image)
            .bitmap(bitmap)
            .size((number(image.size().width()), number(image.size().height())))
            .stretch(Stretch::Fill)
            .sampling(if is_sharp { Sampling::Pixelated } else { Sampling::Smooth }))
    }
}

/// Gives a canvas its children.
pub(super) type Fill<'f, 'a> = dyn FnMut(&mut Converter<'a>, Element) -> Result<Element> + 'f;

pub(super) fn is_empty_group(node: &Node) -> bool {
    matches!(node, Node::Group(group) if !group.has_children() && group.filters().is_empty())
}

/// Whether anything in `group` would blend with what lies behind the group.
fn has_blending(group: &Group) -> bool {
    group.children().iter().any(|node| match node {
        Node::Group(inner) => {
            inner.blend_mode() != usvg::BlendMode::Normal || (!inner.should_isolate() && has_blending(inner))
        }
        _ => false,
    })
}

fn blend_mode(mode: usvg::BlendMode) -> BlendMode {
    macro_rules! same {
        ($($mode:ident)*) => {
            match mode {
                $(usvg::BlendMode::$mode => BlendMode::$mode,)*
                usvg::BlendMode::PlusLighter => BlendMode::Additive,
            }
        };
    }
    same!(Normal Multiply Screen Overlay Darken Lighten ColorDodge ColorBurn HardLight SoftLight Difference Exclusion Hue
        Saturation Color Luminosity)
}
