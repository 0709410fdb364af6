//! Which elements become parts of the scene, and how each is found again in usvg's tree.
//!
//! usvg keeps only what is drawn, and tells of each node only its id. So each part is given an id. Where that is not
//! enough, as in what a `<use>` copies, it is wrapped in a group, which usvg keeps even if it is empty.

use std::borrow::Cow;

use glam::DAffine2;

use super::cascade::Cascade;
use super::label;
use super::survey::Survey;
use super::tag::Tag;
use super::value::pixels;
use crate::xml::{Node, Xml};

const XHTML: &str = "http://www.w3.org/1999/xhtml";

#[derive(Clone, Copy, Default)]
pub(super) struct Role {
    /// Its parent draws it, or will once it is shown.
    pub(super) is_part: bool,
    pub(super) is_wrapped: bool,
    /// It has an id or an attribute to be found by.
    pub(super) is_findable: bool,
    /// It is in a clip path, mask, pattern or marker, which usvg must get as it is.
    pub(super) is_frozen: bool,
    is_copied: bool,
    has_findable: bool,
    /// Something in it sets `visibility` or `pointer-events` again, which the scene cannot undo below an element.
    pub(super) has_override: bool,
}

pub(super) struct Plan<'a> {
    pub(super) survey: &'a Survey<'a>,
    pub(super) cascade: &'a Cascade<'a>,
    roles: Vec<Role>,
    pub(super) has_blending: bool,
}

/// Whether the attribute is kept with the element, for the application.
pub(super) fn is_kept(attribute: &str) -> bool {
    matches!(attribute, "class" | "title" | "aria-label" | "inkscape:label") || attribute.starts_with("data-")
}

impl<'a> Plan<'a> {
    /// A document that is a picture in another has no parts of its own.
    pub(super) fn new(xml: &'a Xml, survey: &'a Survey<'a>, is_picture: bool) -> Self {
        let mut plan = Self {
            survey,
            cascade: survey.cascade,
            roles: vec![Role::default(); xml.nodes().len()],
            has_blending: false,
        };
        let has_markers = plan.note_properties(xml);
        plan.roles[0].is_frozen = is_picture;
        plan.spread(xml);
        let (cascade, mut chosen) = (plan.cascade, vec![false; plan.roles.len()]);
        for (node, parent) in xml.nodes().filter_map(|node| Some((node, node.parent()?))) {
            let (tag, role) = (cascade.tag(node), plan.role(node));
            let is_drawn = tag.is_drawn() && (tag != Tag::ForeignObject || label::is_plain(node));
            if !(is_drawn && cascade.tag(parent).is_container() && plan.meets_conditions(node)) {
                continue;
            }
            if cascade.tag(parent) == Tag::Switch && std::mem::replace(&mut chosen[parent.index as usize], true) {
                continue;
            }
            let may_have_markers = has_markers && tag == Tag::Shape;
            let is_wrapped = plan.role(parent).is_copied || tag == Tag::Viewport || may_have_markers;
            if !plan.is_collapsed(node) || (role.has_findable && !role.is_frozen) {
                plan.roles[node.index as usize] = Role { is_part: true, is_wrapped, ..role };
            }
        }
        plan
    }

    /// Returns whether any shape has markers.
    fn note_properties(&mut self, xml: &Xml) -> bool {
        let mut has_markers = false;
        for node in xml.nodes() {
            let role = &mut self.roles[node.index as usize];
            for property in self.cascade.all(node) {
                match property.name {
                    "mix-blend-mode" => self.has_blending |= property.value != "normal",
                    "marker-start" | "marker-mid" | "marker-end" => has_markers |= property.value != "none",
                    name => role.is_findable |= name == "id" || is_kept(name),
                }
            }
            role.has_findable = role.is_findable;
        }
        has_markers
    }

    /// Passes what holds for a subtree down, and what holds for any element in one up.
    fn spread(&mut self, xml: &'a Xml) {
        let (cascade, survey) = (self.cascade, self.survey);
        let uses = || xml.nodes().filter(|&node| cascade.tag(node) == Tag::Use);
        for (user, target) in uses().filter_map(|node| Some((node, survey.target(node, "href")?))) {
            let role = &mut self.roles[target.index as usize];
            role.is_copied = true;
            role.is_frozen |= user.ancestry().any(|node| cascade.tag(node) == Tag::Art);
        }
        for (node, parent) in xml.nodes().filter_map(|node| Some((node, node.parent()?))) {
            let (outer, role) = (self.role(parent), &mut self.roles[node.index as usize]);
            role.is_copied |= outer.is_copied;
            role.is_frozen |= outer.is_frozen || cascade.tag(node) == Tag::Art;
        }
        let overrides = |node| {
            cascade.get(node, "visibility") == Some("visible")
                || cascade.get(node, "pointer-events").is_some_and(|events| events != "none")
        };
        if xml.nodes().any(|node| self.role(node).is_copied && overrides(node)) {
            uses().for_each(|node| self.roles[node.index as usize].has_override = true);
        }
        for (node, parent) in xml.nodes().rev().filter_map(|node| Some((node, node.parent()?))) {
            let (inner, role) = (self.role(node), &mut self.roles[parent.index as usize]);
            role.has_findable |= inner.has_findable;
            role.has_override |= inner.has_override || overrides(node);
        }
    }

    fn meets_conditions(&self, node: Node<'_>) -> bool {
        let mut tests = self.cascade.all(node).iter().map(|property| (property.name, &*property.value));
        tests.all(|test| match test {
            ("requiredExtensions", extensions) => extensions == XHTML,
            ("requiredFeatures", features) => features.starts_with("http://www.w3.org/TR/SVG11/feature#"),
            ("systemLanguage", tags) => tags.split(',').any(|tag| tag.trim().split('-').next() == Some("en")),
            _ => true,
        })
    }

    pub(super) fn role(&self, node: Node<'_>) -> Role {
        self.roles[node.index as usize]
    }

    pub(super) fn is_collapsed(&self, node: Node<'_>) -> bool {
        self.cascade.get(node, "display") == Some("none")
    }

    /// The id that usvg knows it by: its own if that is the first, or one that no reference can name.
    pub(super) fn key(&self, node: Node<'_>) -> Cow<'a, str> {
        let is_first =
            |id: &&str| !id.starts_with(' ') && self.survey.ids.get(id).is_some_and(|first| first.index == node.index);
        self.cascade.id(node).filter(is_first).map_or_else(|| format!(" {}", node.index).into(), Cow::from)
    }

    /// Whether it is kept for the application to fill in, though it has nothing to draw yet.
    pub(super) fn is_blank(&self, node: Node<'_>) -> bool {
        let role = self.role(node);
        let is_zero = |name| self.cascade.get(node, name).is_none_or(|length| pixels(length) == Some(0.0));
        role.is_findable
            && role.is_part
            && !role.is_frozen
            && match node.name() {
                "rect" => is_zero("width") || is_zero("height"),
                "circle" => is_zero("r"),
                "ellipse" => ["rx", "ry"].iter().any(|name| self.cascade.get(node, name).and_then(pixels) == Some(0.0)),
                "path" | "polygon" | "polyline" => self.survey.segments[node.index as usize] < 2,
                "text" => node.subtree().all(|inner| {
                    inner.name() != "tref" && (!self.cascade.tag(inner).is_read() || inner.text().is_empty())
                }),
                _ => false,
            }
    }

    /// The transform of a part that usvg must not see: it drops a part that one flattens, and has no `transform-box`.
    pub(super) fn withheld_transform(&self, node: Node<'_>) -> Option<DAffine2> {
        let role = Some(self.role(node)).filter(|role| role.is_part && !role.is_frozen)?;
        let svgtypes::Transform { a, b, c, d, e, f } = self.cascade.get(node, "transform")?.parse().ok()?;
        let matrix = DAffine2::from_cols_array(&[a, b, c, d, e, f]);
        (self.is_in_own_box(node) || (role.has_findable && matrix.matrix2.determinant() == 0.0)).then_some(matrix)
    }

    /// Whether its `transform-origin` counts in its own box.
    pub(super) fn is_in_own_box(&self, node: Node<'_>) -> bool {
        self.cascade.get(node, "transform-box").is_some_and(|which| which != "view-box")
    }
}
