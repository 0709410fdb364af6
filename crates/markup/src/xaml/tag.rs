//! An element of a XAML file while it is being read.

use std::borrow::Cow;
use std::collections::HashSet;
use std::fmt::{self, Display};

use glam::DVec2;
use silverpoint_scene::{Binding, Brush, Element};

use super::member::{Member, Source, Value};
use super::passed_over::is_passed_over;
use super::reader::Reader;
use super::text::Font;
use crate::LoadError;
use crate::error::{Result, quoted};
use crate::xml::{Content, Node, NodeId, Space};

/// The content of an application's element counts as this many levels of values, for the stack that it takes.
const CONTENT_LEVELS: usize = 2;

/// An application's element in a XAML file, for its [factory](crate::Loader::element) to read.
///
/// A property may be an attribute, a property element, a resource or a style's setter. Reading one takes it; the loader
/// applies or warns about those that are left. Each read gives `None` if the property is not set, and an error that
/// has its place and quotes it if the value is of another type.
pub struct Tag<'a> {
    pub(super) reader: &'a Reader<'a>,
    pub(super) node: Node<'a>,
    /// Of two with one name, the later wins.
    pub(super) members: Vec<Member<'a>>,
    /// What text in it inherits.
    pub(super) font: Font,
    /// Its own members whose values are bindings.
    pub(super) bindings: Vec<(Member<'a>, Binding)>,
    /// The `<Style>` that some of its members come from.
    pub(super) style: Option<NodeId>,
    has_elements: bool,
    is_text_taken: bool,
}

impl Tag<'_> {
    /// The element's name, without its prefix.
    pub fn name(&self) -> &str {
        self.node.name()
    }

    /// Whether the property is set and not yet taken. It does not take it.
    #[doc(hidden)]
    pub fn has(&self, property: &str) -> bool {
        self.peek(property).is_some()
    }

    /// Takes a property as text.
    pub fn string(&mut self, property: &str) -> Result<Option<String>, LoadError> {
        self.get(property)
    }

    /// Takes a property as a finite number, which may have a unit such as `px` or `pt`.
    pub fn number(&mut self, property: &str) -> Result<Option<f64>, LoadError> {
        self.get(property)
    }

    /// Takes a property as `True` or `False`.
    pub fn flag(&mut self, property: &str) -> Result<Option<bool>, LoadError> {
        self.get(property)
    }

    /// Takes a property as `x,y`.
    pub fn point(&mut self, property: &str) -> Result<Option<DVec2>, LoadError> {
        self.get(property)
    }

    /// Takes a property as a colour or any other brush.
    pub fn brush(&mut self, property: &str) -> Result<Option<Brush>, LoadError> {
        self.get(property)
    }

    /// Takes the text between the element's tags, with each run of blanks as one space; `None` if there is none.
    pub fn text(&mut self) -> Result<Option<String>, LoadError> {
        self.is_text_taken = true;
        let text = self.node.text();
        Ok((!text.is_empty()).then(|| text.split_ascii_whitespace().collect::<Vec<_>>().join(" ")))
    }

    /// Takes and loads the child elements, also from a property element `Children`.
    pub fn children(&mut self) -> Result<Vec<Element>, LoadError> {
        let is_listed = self.peek("Children").is_some_and(|member| matches!(member.source, Source::Content));
        let nodes = if is_listed { self.items("Children")? } else { self.content()? };
        self.load(nodes)
    }

    /// Takes a property, such as `Content`, and loads the elements in it. Plain text gives one text block.
    pub fn elements(&mut self, property: &str) -> Result<Vec<Element>, LoadError> {
        let Some(member) = self.take(property) else { return Ok(Vec::new()) };
        match member.plain_text()? {
            Some(text) => Ok(vec![self.text_block(&text)]),
            None => self.load(member.items()?),
        }
    }

    /// A text block in the font and `Foreground` that are set on the element or that it inherits.
    pub fn text_block(&self, text: &str) -> Element {
        self.font.apply(Element::text_block(text))
    }

    /// An error at the element's place, for the factory to return.
    pub fn error(&self, cause: impl Display) -> LoadError {
        self.node.place().invalid(cause)
    }

    /// Adds a warning at the element's place.
    pub fn warn(&self, cause: impl Display) {
        self.node.place().warn(cause);
    }
}

impl<'a> Tag<'a> {
    pub(super) fn open(reader: &'a Reader<'a>, node: Node<'a>) -> Result<Self> {
        reader.charge(node)?;
        let mut tag = Self {
            reader,
            node,
            members: Vec::new(),
            font: Font::default(),
            bindings: Vec::new(),
            style: None,
            has_elements: false,
            is_text_taken: false,
        };
        for attribute in node.attributes() {
            let place = node.xml.source.place_of(attribute.written);
            let space = match (attribute.space, attribute.name) {
                (Space::Language, "Name") => Space::Xaml,
                (Space::Language | Space::Ignorable, _) => continue,
                (space, _) => space,
            };
            let (name, written) = (member_name(attribute.name).into(), attribute.written.into());
            let source = Source::Attribute(attribute.value);
            tag.members.push(Member { name, written, space, place, ..Member::at(reader, node, source) });
        }
        tag.add_property_elements()?;
        // What is in our namespace is exact where the standard property beside it is only close.
        tag.members.sort_by_key(|member| member.space == Space::Own);
        Ok(tag)
    }

    fn add_property_elements(&mut self) -> Result<()> {
        let (reader, attributes) = (self.reader, self.members.len());
        for node in self.node.children() {
            let (name, space, place) = (node.name(), node.space(), node.place());
            if !name.contains('.') {
                self.has_elements = true;
            } else if space != Space::Ignorable {
                reader.charge(node)?;
                // The prefix of an application's element is on its property elements too.
                let is_its_own = space == Space::Other && node.namespace().0 == self.node.namespace().0;
                let space = if is_its_own { Space::Xaml } else { space };
                let (name, written, source) = (member_name(name).into(), node.written().into(), Source::Content);
                self.members.push(Member { name, written, space, place, ..Member::at(reader, node, source) });
            }
        }
        let mut seen = HashSet::new();
        let mut known =
            self.members.iter().filter(|member| self.members.len() > attributes && member.space != Space::Other);
        match known.find(|member| !seen.insert((&member.name, member.space == Space::Own))) {
            Some(twice) => Err(twice.place.invalid(format!("{} is set twice", twice.name))),
            None => Ok(()),
        }
    }

    pub(super) fn load(&self, nodes: Vec<Node<'a>>) -> Result<Vec<Element>> {
        self.reader.deeper(CONTENT_LEVELS, self.node, || self.reader.elements(nodes, &self.font))
    }

    pub(super) fn peek(&self, name: &str) -> Option<&Member<'a>> {
        self.members.iter().rfind(|member| member.is(name))
    }

    pub(super) fn take(&mut self, name: &str) -> Option<Member<'a>> {
        self.members.extract_if(.., |member| member.is(name)).last()
    }

    pub(super) fn get<T: Value>(&mut self, name: &str) -> Result<Option<T>> {
        self.take(name).map_or(Ok(None), |member| member.read())
    }

    pub(super) fn or<T: Value>(&mut self, name: &str, default: T) -> Result<T> {
        Ok(self.get(name)?.unwrap_or(default))
    }

    /// Two numbers, such as `CenterX` and `CenterY`.
    pub(super) fn pair(&mut self, [x, y]: [&str; 2], default: f64) -> Result<DVec2> {
        Ok(DVec2::new(self.or(x, default)?, self.or(y, default)?))
    }

    /// Reads the members that were written as `from` as if they were `to`.
    pub(super) fn rename(&mut self, from: &str, to: &'static str) {
        let all = self.members.iter_mut().chain(self.bindings.iter_mut().map(|(member, _)| member));
        all.filter(|member| member.name == from).for_each(|member| member.name = Cow::Borrowed(to));
    }

    /// Takes the child elements.
    pub(super) fn content(&mut self) -> Result<Vec<Node<'a>>> {
        if !std::mem::take(&mut self.has_elements) {
            return Ok(Vec::new());
        }
        self.reader.items(self.node.children().filter(|child| !child.name().contains('.')))
    }

    /// Takes the child elements together with the text around them.
    pub(super) fn mixed_content(&mut self) -> impl Iterator<Item = Content<'a>> + use<'a> {
        (self.has_elements, self.is_text_taken) = (false, true);
        self.node.content().filter(|piece| !matches!(piece, Content::Element(node) if node.name().contains('.')))
    }

    /// Takes the child elements, and those in the property that they are short for.
    pub(super) fn items(&mut self, property: &str) -> Result<Vec<Node<'a>>> {
        let mut items = self.take(property).map(|member| member.items()).transpose()?.unwrap_or_default();
        items.append(&mut self.content()?);
        Ok(items)
    }

    /// Reads each of [`items`](Self::items).
    pub(super) fn values<T: Value>(&mut self, property: &str) -> Result<Vec<T>> {
        self.reader.values(self.items(property)?, self.node, property)
    }

    /// Takes everything, for an element that is read through another tag.
    pub(super) fn hand_over(&mut self) {
        self.members.clear();
        (self.has_elements, self.is_text_taken) = (false, true);
    }

    /// The answer of a reader that does not know this element.
    pub(super) fn unsupported<T>(&self) -> Result<Option<T>> {
        self.warn(format!("<{}> is not supported here, and is left out", self.node.written()));
        Ok(None)
    }

    /// As [`finish`](Self::finish), for what is no element of the scene.
    pub(super) fn finish_value(mut self) -> Result<()> {
        if let Some(name) = self.take("Name") {
            self.reader.names.name_value(self.node, &name)?;
        }
        self.finish()
    }

    /// Warns about all that has not been taken.
    pub(super) fn finish(mut self) -> Result<()> {
        let owner = self.node.written();
        self.members.iter().filter(|member| !is_passed_over(member)).for_each(|member| member.warn_unsupported(owner));
        for child in self.content()? {
            child.place().warn(format!("<{}> cannot be inside {owner}, and is left out", child.written()));
        }
        if let Some(text) =
            Some(self.node).filter(|_| !self.is_text_taken).map(Node::text).filter(|text| !text.is_empty())
        {
            self.warn(format!("the text {} cannot be inside {owner}, and is left out", quoted(&text)));
        }
        Ok(())
    }
}

impl fmt::Debug for Tag<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Tag").field("name", &self.name()).finish_non_exhaustive()
    }
}

/// The one name for the ways of writing a property: with its owner if it is attached, and otherwise without.
pub(crate) fn member_name(written: &str) -> &str {
    let Some((owner, name)) = written.rsplit_once('.') else {
        return match written {
            "ZIndex" => "Canvas.ZIndex",
            "TabIndex" => "KeyboardNavigation.TabIndex",
            "IsTabStop" => "Focusable",
            "BitmapEffect" => "Effect",
            _ => written,
        };
    };
    match (owner, name) {
        ("FixedPage" | "InkCanvas", "Left") => "Canvas.Left",
        ("FixedPage" | "InkCanvas", "Top") => "Canvas.Top",
        ("Canvas", "Left" | "Top" | "Right" | "Bottom")
        | ("DockPanel", "Dock")
        | ("Grid", "Row" | "Column" | "RowSpan" | "ColumnSpan")
        | ("Storyboard", "TargetName" | "TargetProperty" | "Target")
        | ("AutomationProperties" | "RenderOptions" | "TextOptions" | "Interaction" | "Localization", _) => written,
        _ => member_name(name),
    }
}
