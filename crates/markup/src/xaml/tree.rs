//! The walk over a document's elements. It keeps a stack of its own, so that depth costs no recursion.

use silverpoint_scene::backend::{Property, Standing};
use silverpoint_scene::{Binding, BindingSource, Element, Kind, Orientation, Visibility};

use super::member::{Member, is_reference};
use super::names::Scope;
use super::properties::Draft;
use super::reader::{Reader, cycle};
use super::text::Font;
use super::{Tag, drawing, text};
use crate::error::Result;
use crate::vocabulary::KINDS;
use crate::xml::{Node, Space};

/// Elements that one of ours stands for, with no visible difference.
const EQUIVALENTS: &[(&str, Kind)] = &[
    ("Page", Kind::Border),
    ("Window", Kind::Border),
    ("NavigationWindow", Kind::Border),
    ("Label", Kind::Border),
    ("ContentControl", Kind::Border),
    ("ContentPresenter", Kind::Border),
    ("ItemsPresenter", Kind::Border),
    ("FixedPage", Kind::Canvas),
    ("InkPresenter", Kind::Canvas),
    ("VirtualizingStackPanel", Kind::StackPanel),
    ("DrawingGroup", Kind::Canvas),
    ("GeometryDrawing", Kind::Path),
    ("ImageDrawing", Kind::Image),
    ("PathIcon", Kind::Path),
    ("GlyphRunDrawing", Kind::Canvas),
    ("Glyphs", Kind::Canvas),
];

/// Panels whose children are better shown in a stack than not at all.
const STACKED: &[&str] = &["RelativePanel", "ItemsControl"];

pub(super) fn kind_named(name: &str) -> Option<Kind> {
    KINDS.iter().chain(EQUIVALENTS).find(|(known, _)| *known == name).map(|&(_, kind)| kind)
}

pub(super) fn is_visual(name: &str) -> bool {
    kind_named(name).is_some() || STACKED.contains(&name)
}

/// Whether an element of that name in a saved file is taken for a control.
pub(crate) fn can_name_a_class(name: &str) -> bool {
    KINDS.iter().all(|(kind, _)| *kind != name)
        && !is_reference(name)
        && name != "Null"
        && !name.ends_with("Collection")
        && !name.starts_with("Array")
}

/// An element that is waiting for its children.
struct Open<'a> {
    node: Node<'a>,
    element: Option<Element>,
    children: std::vec::IntoIter<Node<'a>>,
    font: Font,
    menu: Vec<Element>,
    /// The name scope around it, if it has one of its own.
    outer_scope: Option<Scope<'a>>,
}

impl<'a> Reader<'a> {
    /// Builds each of `nodes` with all that is in it.
    pub(super) fn elements(&'a self, nodes: Vec<Node<'a>>, font: &Font) -> Result<Vec<Element>> {
        let (mut done, mut nodes, mut stack) = (Vec::new(), nodes.into_iter(), Vec::<Box<Open<'a>>>::new());
        loop {
            let next = stack.last_mut().map_or_else(|| nodes.next(), |parent| parent.children.next());
            if let Some(node) = next {
                let is_resource = stack.last().is_some_and(|parent| !parent.node.contains(node));
                if is_resource && stack.iter().any(|open| open.node.id() == node.id()) {
                    return Err(cycle(node));
                }
                if let Some(open) = self.open(node, stack.last().map_or(font, |parent| &parent.font), is_resource)? {
                    stack.push(open);
                }
                continue;
            }
            let Some(open) = stack.pop() else { return Ok(done) };
            self.close(*open, stack.last_mut().map(|parent| &mut parent.element), &mut done);
        }
    }

    fn open(&'a self, node: Node<'a>, font: &Font, is_resource: bool) -> Result<Option<Box<Open<'a>>>> {
        let factory = self.loader.factory(node);
        let is_unknown_control =
            factory.is_none() && self.is_saved && node.space() == Space::Xaml && can_name_a_class(node.name());
        let kind = if factory.is_some() || is_unknown_control { Some(Kind::Canvas) } else { kind_of(node) };
        let Some(kind) = kind else { return Ok(None) };
        let within_limits = self.budget.elements.spend(1).and(self.budget.nesting.check(self.depth.get() + 1));
        within_limits.map_err(|limit| node.place().past(limit))?;
        self.depth.set(self.depth.get() + 1);

        let mut tag = Tag::open(self, node)?;
        tag.apply_style()?;
        tag.take_bindings()?;
        // Each use of a resource brings the same names again.
        let is_scope = is_resource
            || self.depth.get() == 1
            || tag.peek("NameScope").map(Member::read).transpose()? == Some(Some(true));
        let outer_scope = is_scope.then(|| self.names.enter());
        tag.font = if kind.is_container() { font.inherited_by(&tag)? } else { font.clone() };
        let (element, children) = match factory {
            Some(factory) => (factory(&mut tag)?, Vec::new()),
            None if is_unknown_control => (tag.unknown_control()?, Vec::new()),
            None => built_in(kind, &mut tag)?,
        };
        let menu = tag.elements("ContextMenu")?;
        let font = tag.font.clone();
        let element = Some(Draft::new(element).complete(tag, factory.is_some())?);
        Ok(Some(Box::new(Open { node, element, children: children.into_iter(), font, menu, outer_scope })))
    }

    /// Hands a finished element to its parent or, without one, to `done`.
    fn close(&self, open: Open<'a>, parent: Option<&mut Option<Element>>, done: &mut Vec<Element>) {
        self.depth.set(self.depth.get() - 1);
        let Open { element: Some(element), menu, outer_scope, .. } = open else { return };
        let aside = |menu: Element| menu.visibility(Visibility::Collapsed).standing_as(Standing::ASIDE);
        let mut element = element.children(menu.into_iter().map(aside));
        let has_names = outer_scope.is_some_and(|outer| self.names.leave(outer, &element));
        if has_names && self.depth.get() > 0 {
            element = element.name_scope(true);
        }
        match parent {
            Some(parent) => *parent = parent.take().map(|parent| parent.child(element)),
            None => done.push(element),
        }
    }
}

/// What an element that has no factory becomes; `None`, with a warning, if it is left out.
fn kind_of(node: Node<'_>) -> Option<Kind> {
    let (name, written, is_xaml) = (node.name(), node.written(), node.space() == Space::Xaml);
    if let Some(kind) = kind_named(name).filter(|_| is_xaml) {
        return Some(if kind == Kind::TextBlock && text::holds_only_elements(node) { Kind::StackPanel } else { kind });
    }
    let has_xaml_inside = node.children().any(|child| child.space() == Space::Xaml && is_visual(child.name()));
    let (kind, outcome) = match node.parent() {
        _ if is_xaml && STACKED.contains(&name) => (Some(Kind::StackPanel), "is laid out as a StackPanel"),
        None if has_xaml_inside => (Some(Kind::Border), "is read as a Page"),
        _ => (None, "is left out"),
    };
    node.place().warn(format!("<{written}> is not supported, and {outcome}"));
    kind
}

/// The element without its properties, and the children that are yet to be built.
fn built_in<'a>(kind: Kind, tag: &mut Tag<'a>) -> Result<(Element, Vec<Node<'a>>)> {
    let is_in_template =
        tag.reader.is_inside_a_value() && tag.node.ancestry().any(|above| above.name() == "ControlTemplate");
    let mut element = match tag.node.name() {
        "Line" => Element::line((0.0, 0.0), (0.0, 0.0)),
        "TextBlock" if kind == Kind::StackPanel => Element::stack_panel().orientation(Orientation::Horizontal),
        "TextBlock" => text::text_block(tag)?,
        "Image" | "ImageDrawing" => return Ok((drawing::image(tag)?, Vec::new())),
        "Glyphs" | "GlyphRunDrawing" => return Ok((text::glyphs(tag)?, Vec::new())),
        "GeometryDrawing" => drawing::geometry_drawing(tag)?,
        "PathIcon" => {
            tag.rename("Foreground", "Fill");
            Element::new(kind).with(tag.text_block("").setting(Property::Fill))
        }
        "DrawingGroup" => {
            tag.rename("Transform", "RenderTransform");
            tag.rename("ClipGeometry", "Clip");
            Element::canvas()
        }
        "Label" => Element::border().padding(5.0),
        "WrapPanel" => Element::wrap_panel(),
        "ContentPresenter" | "ItemsPresenter" if is_in_template => presenter(tag)?,
        _ => Element::new(kind),
    };
    if !kind.is_container() {
        return Ok((element, Vec::new()));
    }
    if is_in_template && tag.peek("Name").is_some_and(|name| name.is_word("PART_ContentHost")) {
        element = Element::border().attribute("presents", "content");
    }
    if matches!(
        kind,
        Kind::Canvas | Kind::Grid | Kind::StackPanel | Kind::DockPanel | Kind::WrapPanel | Kind::UniformGrid
    ) {
        if tag.reader.is_live() && tag.flag("IsItemsHost")? == Some(true) {
            element = element.attribute("part", "items");
        }
        tag.rename("Items", "Children");
        return Ok((element, tag.items("Children")?));
    }
    tag.rename("Child", "Content");
    let words = match tag.peek("Content").map(Member::plain_text).transpose()?.flatten() {
        Some(words) => tag.take("Content").map(|_| words.into_owned()),
        None => tag.text()?,
    };
    let element = match words {
        Some(words) if !words.is_empty() => element.child(tag.text_block(&words)),
        _ => element,
    };
    Ok((element, tag.items("Content")?))
}

/// Where a template has a control put its content, its header or its items.
fn presenter(tag: &mut Tag<'_>) -> Result<Element> {
    let bound =
        tag.bindings.iter().find(|(member, _)| member.name == "Content").map(|(_, binding)| binding.path.to_string());
    let source = tag.string("ContentSource")?.or(bound);
    let part = match (tag.node.name(), source.as_deref()) {
        ("ItemsPresenter", _) => "items",
        (_, None | Some("Content" | "SelectedContent")) if tag.peek("Content").is_none() => "content",
        (_, Some("Header")) => "header",
        _ => return Ok(Element::border()),
    };
    // What it shows has these of the control anyway.
    let is_the_controls = |(member, binding): &(Member<'_>, Binding)| {
        binding.source == BindingSource::Control && *binding.path == *member.name && text::is_inherited(&member.name)
    };
    tag.bindings.retain(|bound| !matches!(&*bound.0.name, "Content" | "ContentTemplate") && !is_the_controls(bound));
    Ok(Element::border().attribute("presents", part))
}
