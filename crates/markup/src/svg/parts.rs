//! The file's own elements as those of the scene, with their names, their attributes and what they inherit.

use std::borrow::Cow;

use glam::{DAffine2, DVec2};
use silverpoint_geometry::{Geometry, Rect};
use silverpoint_scene::backend::{Artwork, Attribute, Attributes, Property, Setting};
use silverpoint_scene::{Cursor, Element, HitParts, StrokeUnits, Visibility};
use svgtypes::{LengthUnit, TransformOrigin};
use usvg::ImageKind;

use super::Load;
use super::convert::{Converter, is_empty_group};
use super::outline::{fill_rule, matrix, number, point};
use super::pictures::Pictures;
use super::plan::{Plan, is_kept};
use super::shape::Paints;
use super::tag::Tag;
use super::value::{pixels, share};
use crate::error::{Result, quoted};
use crate::xml::{Node, Xml};

/// What an element has from those around it, where usvg's tree does not say.
#[derive(Clone, Copy)]
pub(super) struct Inherited {
    /// It lies in a group, whose fill and stroke can reach it.
    is_in_group: bool,
    /// It lies in what a `<use>` copies, whose ids are no names.
    is_copy: bool,
    /// It is hidden, and nothing around it has been hidden for it.
    is_hidden: bool,
    /// What of a shape takes the pointer. `None` for nothing, where nothing around it has been closed for it.
    hits: Option<HitParts>,
    hits_when_hidden: bool,
    fill_opacity: f32,
    stroke_opacity: f32,
    stroke_width: f64,
}

impl Inherited {
    const AT_ROOT: Self = Self {
        is_in_group: false,
        is_copy: false,
        is_hidden: false,
        hits: Some(HitParts::Painted),
        hits_when_hidden: false,
        fill_opacity: 1.0,
        stroke_opacity: 1.0,
        stroke_width: 1.0,
    };

    /// With what `node` sets.
    fn at(mut self, node: Node<'_>, plan: &Plan<'_>) -> Self {
        for property in plan.cascade.all(node) {
            match (property.name, property.value.trim_ascii()) {
                ("visibility", "visible") => self.is_hidden = false,
                ("visibility", "hidden" | "collapse") => self.is_hidden = true,
                ("pointer-events", events) => {
                    (self.hits, self.hits_when_hidden) =
                        pointer_events(events).unwrap_or((self.hits, self.hits_when_hidden));
                }
                ("fill-opacity", value) => self.fill_opacity = share(value).unwrap_or(self.fill_opacity),
                ("stroke-opacity", value) => self.stroke_opacity = share(value).unwrap_or(self.stroke_opacity),
                ("stroke-width", value) => self.stroke_width = pixels(value).map_or(self.stroke_width, f64::abs),
                _ => {}
            }
        }
        self
    }

    /// A canvas that the file does not have, and that a fill or a stroke from above passes through.
    fn passage(self) -> Element {
        Element::canvas().with(Setting::Artwork(self.is_in_group.then(|| self.heir(Paints::Both))))
    }

    fn heir(self, paints: Paints) -> Artwork {
        Artwork {
            inherited_fill: (paints != Paints::Stroke).then_some(self.fill_opacity),
            inherited_stroke: (paints != Paints::Fill).then_some(self.stroke_opacity),
        }
    }
}

/// What is hit, and whether that holds for a hidden element too.
fn pointer_events(value: &str) -> Option<(Option<HitParts>, bool)> {
    Some(match value {
        "none" => (None, false),
        "auto" | "initial" | "visiblePainted" => (Some(HitParts::Painted), false),
        "visibleFill" => (Some(HitParts::Fill), false),
        "visibleStroke" => (Some(HitParts::Stroke), false),
        "visible" => (Some(HitParts::Both), false),
        "painted" => (Some(HitParts::Painted), true),
        "fill" => (Some(HitParts::Fill), true),
        "stroke" => (Some(HitParts::Stroke), true),
        "all" | "bounding-box" => (Some(HitParts::Both), true),
        _ => return None,
    })
}

pub(super) fn document(
    tree: &usvg::Tree,
    xml: &Xml,
    plan: &Plan<'_>,
    load: &Load<'_>,
    pictures: &Pictures,
) -> Result<Element> {
    let (root, mut converter) = (xml.root(), Converter::new(plan, load, pictures, xml.root().place()));
    let page = converter.identified(Converter::page(tree), root, Inherited::AT_ROOT);
    converter.viewport(page, root, tree.root().children(), Inherited::AT_ROOT.at(root, plan))
}

impl<'a> Converter<'a> {
    /// Gives `canvas` the content of an `<svg>` or a `<symbol>`, inside the groups that usvg has made for its view box.
    fn viewport(
        &mut self,
        canvas: Element,
        node: Node<'a>,
        nodes: &[usvg::Node],
        inherited: Inherited,
    ) -> Result<Element> {
        if let Some(mark) = nodes.iter().position(is_empty_group) {
            let canvas = self.contents(canvas, &nodes[..mark])?;
            return self.parts(canvas, node, &nodes[mark + 1..], inherited);
        }
        nodes.iter().try_fold(canvas, |canvas, inner| {
            self.add(canvas, |converter| match inner {
                usvg::Node::Group(group) => {
                    let fill = &mut |converter: &mut Self, canvas| {
                        converter.viewport(canvas, node, group.children(), inherited)
                    };
                    converter.grouped(group, &inherited.passage(), fill).map(Some)
                }
                background => converter.node(background).map(Some),
            })
        })
    }

    /// Gives `canvas` the children of `parent`, of which usvg has made `nodes`.
    fn parts(
        &mut self,
        mut canvas: Element,
        parent: Node<'a>,
        mut nodes: &[usvg::Node],
        inherited: Inherited,
    ) -> Result<Element> {
        let plan = self.plan;
        for node in parent.children().filter(|&node| plan.role(node).is_part) {
            let (own, taken) = match nodes.first() {
                Some(usvg::Node::Group(wrapper)) if plan.role(node).is_wrapped => (wrapper.children(), 1),
                Some(next) if self.stands_for(next, node) => (&nodes[..1], 1),
                _ => (&[][..], 0),
            };
            (nodes, self.place) = (&nodes[taken..], node.place());
            canvas = self.add(canvas, |converter| converter.part(node, own, inherited))?;
        }
        Ok(canvas)
    }

    fn stands_for(&self, made: &usvg::Node, node: Node<'_>) -> bool {
        match made {
            // usvg wraps a leaf that has a transform, a clip or an opacity, even one that it then drops.
            usvg::Node::Group(frame) if frame.id().is_empty() => {
                self.plan.cascade.tag(node).is_leaf()
                    && frame.children().first().is_none_or(|leaf| leaf.id() == self.plan.key(node))
            }
            _ => made.id() == self.plan.key(node),
        }
    }

    /// The element for `node`, of which usvg has made `nodes`; `None` if it is of no use.
    fn part(&mut self, node: Node<'a>, nodes: &[usvg::Node], outer: Inherited) -> Result<Option<Element>> {
        let (plan, inherited) = (self.plan, outer.at(node, self.plan));
        let (tag, role) = (plan.cascade.tag(node), plan.role(node));
        if nodes.is_empty() {
            let is_wanted = role.is_findable && !inherited.is_copy;
            return Ok(is_wanted.then(|| self.dressed(Element::canvas(), node, nodes, inherited)));
        } else if tag.is_leaf() || tag == Tag::ForeignObject {
            return self.leaf(node, nodes, inherited).map(Some);
        }
        // The scene hides or closes a whole subtree, so a group does that only if nothing in it says otherwise. One
        // that cannot be found leaves it to its parts, so that each of those can be shown.
        let acts_for_all = role.is_findable && !role.has_override;
        let own = Inherited {
            is_hidden: inherited.is_hidden && acts_for_all && !inherited.hits_when_hidden,
            hits: inherited.hits.or((!acts_for_all).then_some(HitParts::Painted)),
            ..inherited
        };
        let inner = Inherited {
            is_in_group: true,
            is_copy: inherited.is_copy || tag == Tag::Use,
            is_hidden: inherited.is_hidden && !own.is_hidden,
            hits: inherited.hits.or(acts_for_all.then_some(HitParts::Painted)),
            ..inherited
        };
        let element = match (tag, nodes) {
            (Tag::Viewport, _) => self.viewport(Element::canvas(), node, nodes, inner)?,
            (_, [usvg::Node::Group(group)]) => self.grouped(group, &inner.passage(), &mut |converter, canvas| {
                let nodes = group.children();
                match plan.survey.target(node, "href").filter(|_| tag == Tag::Use) {
                    None => converter.parts(canvas, node, nodes, inner),
                    Some(symbol) if plan.cascade.tag(symbol) == Tag::Symbol => {
                        converter.viewport(canvas, symbol, nodes, inner.at(symbol, plan))
                    }
                    Some(target) => converter.add(canvas, |converter| converter.part(target, nodes, inner)),
                }
            })?,
            _ => self.contents(Element::canvas(), nodes)?,
        };
        Ok(Some(self.dressed(element, node, nodes, own)))
    }

    fn leaf(&mut self, node: Node<'a>, made: &[usvg::Node], mut inherited: Inherited) -> Result<Element> {
        let (plan, tag) = (self.plan, self.plan.cascade.tag(node));
        // usvg has left out the spans that are hidden.
        inherited.is_hidden &= !(tag == Tag::Text && plan.role(node).has_override);
        let (frame, nodes) = match made {
            [usvg::Node::Group(frame)] => (Some(frame), frame.children()),
            _ => (None, made),
        };
        let is_filtered = frame.is_some_and(|frame| !frame.filters().is_empty());
        let element = match (tag, frame, nodes) {
            (Tag::Image, ..) => self.photo(&made[0])?,
            (Tag::ForeignObject, Some(frame), _) => {
                let (label, is_hit) = self.label(node)?;
                inherited.hits = inherited.hits.or(is_hit.then_some(HitParts::Painted));
                self.framed(label, frame)?
            }
            (_, None, [only]) => self.paint(node, only, inherited)?,
            (_, Some(frame), [only]) if !is_filtered => {
                let element = self.paint(node, only, inherited)?;
                self.framed(element, frame)?
            }
            // With markers or a filter, the name is that of the shape itself, unless all must show and move as one.
            _ => {
                let is_marker = |node: &usvg::Node| matches!(node, usvg::Node::Group(_));
                let is_one = inherited.is_hidden
                    || plan.is_collapsed(node)
                    || plan.withheld_transform(node).is_some()
                    || nodes.iter().filter(|node| !is_marker(node)).count() != 1;
                let fill = &mut |converter: &mut Self, canvas| {
                    nodes.iter().try_fold(canvas, |canvas, inner| {
                        converter.add(canvas, |converter| {
                            if is_marker(inner) {
                                return Ok(Some(converter.node(inner)?.hit_testable(inherited.hits.is_some())));
                            }
                            let element = converter.paint(node, inner, inherited)?;
                            Ok(Some(if is_one { element } else { converter.dressed(element, node, made, inherited) }))
                        })
                    })
                };
                let whole = match frame {
                    Some(frame) => self.grouped(frame, &inherited.passage(), fill)?,
                    None => fill(self, inherited.passage())?,
                };
                if !is_one {
                    return Ok(whole);
                }
                whole
            }
        };
        Ok(self.dressed(element, node, made, inherited))
    }

    /// An `<image>`: one element, unless it is clipped, filtered or a document itself.
    fn photo(&mut self, made: &usvg::Node) -> Result<Element> {
        let (mut inner, mut placement, mut opacity) = (made, DAffine2::IDENTITY, 1.0);
        while let usvg::Node::Group(group) = inner
            && let [only] = group.children()
            && group.clip_path().is_none()
            && group.mask().is_none()
            && group.filters().is_empty()
            && group.blend_mode() == usvg::BlendMode::Normal
        {
            (inner, placement, opacity) =
                (only, placement * matrix(group.transform()), opacity * number(group.opacity().get()));
        }
        match inner {
            usvg::Node::Image(image) if !matches!(image.kind(), ImageKind::SVG(_)) => {
                let element = self.image(image)?.opacity(opacity);
                Ok(self.transformed(element, placement))
            }
            _ => self.node(made),
        }
    }

    /// What a shape or a text paints itself.
    fn paint(&mut self, node: Node<'a>, made: &usvg::Node, inherited: Inherited) -> Result<Element> {
        let plan = self.plan;
        let heir = |paints| Setting::Artwork(Some(inherited.heir(paints)));
        let path = match made {
            usvg::Node::Path(path) => path,
            usvg::Node::Text(text) => return self.text(node, text, &heir(Paints::Both)),
            usvg::Node::Group(_) | usvg::Node::Image(_) => return self.node(made),
        };
        let rectangle = (node.name() == "rect" && plan.role(node).is_findable).then(|| self.rectangle(node)).flatten();
        let geometry = match rectangle {
            Some(rectangle) => rectangle.with_fill_rule(fill_rule(path)),
            None if plan.is_blank(node) => Geometry::default(),
            None => self.geometry(path)?,
        };
        let is_non_scaling = plan.cascade.get(node, "vector-effect") == Some("non-scaling-stroke");
        let is_split =
            path.paint_order() == usvg::PaintOrder::StrokeAndFill || inherited.is_hidden || plan.is_collapsed(node);
        self.shape(path, geometry, |mut shape, paints| {
            if path.stroke().is_none() && (inherited.is_in_group || inherited.hits != Some(HitParts::Painted)) {
                shape = shape.stroke_thickness(inherited.stroke_width);
            }
            if is_non_scaling {
                shape = shape.stroke_units(StrokeUnits::Host);
            }
            if is_split {
                shape = shape.with(heir(paints));
            }
            shape.hit_parts(inherited.hits.unwrap_or_default())
        })
    }

    /// Gives the element that stands for `node` all that the file says of it, and that usvg does not.
    fn dressed(&mut self, element: Element, node: Node<'a>, made: &[usvg::Node], own: Inherited) -> Element {
        let plan = self.plan;
        let mut element = self.pivoted(element, node, made);
        element = self.identified(element, node, own);
        if own.is_in_group || plan.role(node).is_findable || !plan.cascade.tag(node).is_leaf() {
            let inherits = |name, opacity| {
                let is_its_own =
                    |node| plan.cascade.get(node, name).is_some_and(|paint| !paint.starts_with("context-"));
                let has_own =
                    if plan.cascade.tag(node) == Tag::Text { node.subtree().any(is_its_own) } else { is_its_own(node) };
                (own.is_in_group && !has_own).then_some(opacity)
            };
            let (inherited_fill, inherited_stroke) =
                (inherits("fill", own.fill_opacity), inherits("stroke", own.stroke_opacity));
            element = element.with(Setting::Artwork(Some(Artwork { inherited_fill, inherited_stroke })));
        }
        if plan.is_collapsed(node) {
            element = element.visibility(Visibility::Collapsed);
        } else if own.is_hidden {
            element = if own.hits_when_hidden { element.opacity(0.0) } else { element.visibility(Visibility::Hidden) };
        }
        match plan.cascade.get(node, "pointer-events").filter(|&events| events == "bounding-box").and(own_box(made)) {
            Some(own_box) => element.hit_shape(Geometry::rect(own_box)),
            None => element.hit_testable(own.hits.is_some()),
        }
    }

    /// Gives an element its name and its attributes.
    fn identified(&mut self, mut element: Element, node: Node<'a>, inherited: Inherited) -> Element {
        let cascade = self.plan.cascade;
        if let Some(id) = cascade.id(node).filter(|_| !inherited.is_copy) {
            if self.names.insert(id) {
                element = element.name(id);
            } else {
                node.place().warn(format!("the id {} is already used, so this element has no name", quoted(id)));
            }
        }
        let mut kept: Vec<(&'a str, Cow<'a, str>)> = Vec::new();
        for property in cascade.all(node) {
            match (property.name, &*property.value) {
                ("cursor", "pointer") => element = element.cursor(Cursor::Hand),
                ("href" | "target", value) if node.name() == "a" => kept.push((property.name, value.into())),
                (name, value) if is_kept(name) => kept.push((name, value.into())),
                _ => {}
            }
        }
        let title = node.children().find(|child| child.name() == "title").map(Node::text);
        if let Some(title) = title.as_deref().or(cascade.get(node, "title")) {
            kept.push(("title", title.to_owned().into()));
            // The root's is that of the whole file.
            if node.index > 0 {
                kept.push(("tooltip", title.to_owned().into()));
            }
        }
        kept.extend(cascade.get(node, "aria-label").map(|label| ("label", label.into())));
        if kept.is_empty() {
            return element;
        }
        // Thousands of shapes have the same class and nothing else.
        let shared = self.attributes.entry(kept).or_insert_with_key(|kept| {
            let plain = kept.iter().map(|(key, text)| (*key, Attribute::plain(text)));
            Setting::Attributes(Attributes::from_iter(plain).shared())
        });
        element.with(shared.clone())
    }

    /// Makes `transform-origin` the pivot, and applies a transform that usvg has not seen.
    fn pivoted(&self, mut element: Element, node: Node<'a>, made: &[usvg::Node]) -> Element {
        let plan = self.plan;
        let origin =
            plan.cascade.get(node, "transform-origin").and_then(|origin| origin.parse::<TransformOrigin>().ok());
        let reference = plan.is_in_own_box(node).then(|| own_box(made)).flatten();
        let along = |length: svgtypes::Length, axis: usize| match (length.unit, reference) {
            (LengthUnit::Percent, Some(own)) => Some(own.min[axis] + own.size()[axis] * length.number / 100.0),
            (LengthUnit::None | LengthUnit::Px, _) => Some(reference.map_or(0.0, |own| own.min[axis]) + length.number),
            _ => None,
        };
        let pivot = match origin {
            Some(origin) => along(origin.x_offset, 0).zip(along(origin.y_offset, 1)).map(DVec2::from),
            None => reference.map(|own| own.min),
        };
        if let Some(withheld) = plan.withheld_transform(node)
            && let Setting::Transform(rest) = element.setting(Property::Transform)
        {
            let to_pivot = DAffine2::from_translation(pivot.unwrap_or_default());
            let rest = rest.map_or(DAffine2::IDENTITY, |rest| rest.matrix());
            element = self.transformed(element, to_pivot * withheld * to_pivot.inverse() * rest);
        }
        // The transform is about the origin, so only its own translation moves that.
        let written = || plan.cascade.get(node, "transform")?.parse::<svgtypes::Transform>().ok();
        let moved = |pivot| pivot + written().map_or(DVec2::ZERO, |matrix| DVec2::new(matrix.e, matrix.f));
        self.set(element, Setting::Pivot(pivot.map(moved)))
    }
}

/// The box of a part's shapes without their pens, before its own transform.
fn own_box(made: &[usvg::Node]) -> Option<Rect> {
    let own = made.first()?.bounding_box()?;
    Some(Rect::from_corners(point(own.left(), own.top()), point(own.right(), own.bottom())))
}
