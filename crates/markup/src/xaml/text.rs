//! Text blocks, their runs, and the font that they inherit.

use std::rc::Rc;

use glam::DVec2;
use silverpoint_scene::backend::{Property, Setting};
use silverpoint_scene::{Brush, Color, Element, FontStyle, Kind, Span, Text, TextDecoration};

use super::Tag;
use super::member::{Member, Resolved, Value, Written, is_wrapper};
use super::properties::{checked, read_setting};
use super::reader::Reader;
use crate::error::{Result, quoted};
use crate::vocabulary::Weight;
use crate::xml::{Content, Node, Space};

pub(super) const INHERITED: [(&str, Property); 5] = [
    ("Foreground", Property::Fill),
    ("FontFamily", Property::FontFamily),
    ("FontSize", Property::FontSize),
    ("FontWeight", Property::FontWeight),
    ("FontStyle", Property::FontStyle),
];

/// Where the baseline of a glyph run is put in a line of this height, in ems. Common fonts are within 0.05 of it.
const BASELINE: f64 = 0.87;
const GLYPH_LINE_HEIGHT: f64 = 1.0;

pub(super) fn is_inherited(name: &str) -> bool {
    INHERITED.iter().any(|(inherited, _)| *inherited == name)
}

/// What the elements around a text block say about its font. XAML inherits these, and the scene does not.
#[derive(Clone, Default)]
pub(super) struct Font(Option<Rc<[Setting]>>);

impl Font {
    /// This font with what `tag` sets.
    pub(super) fn inherited_by(&self, tag: &Tag<'_>) -> Result<Self> {
        let mut font = self.clone();
        for (name, property) in INHERITED {
            let Some(member) = tag.members.iter().rfind(|member| member.is(name) && member.space == Space::Xaml) else {
                continue;
            };
            if let Some(setting) = read_setting(property, member)? {
                let others = font.settings().filter(|other| other.property() != property);
                font = Self(Some(others.chain([checked(setting, member)?]).collect()));
            }
        }
        Ok(font)
    }

    fn settings(&self) -> impl Iterator<Item = Setting> {
        self.0.as_deref().unwrap_or_default().iter().cloned()
    }

    pub(super) fn setting(&self, property: Property) -> Option<Setting> {
        self.settings().find(|setting| setting.property() == property)
    }

    pub(super) fn apply(&self, text_block: Element) -> Element {
        self.settings().fold(text_block, Element::with)
    }
}

/// A list of families, without the files that XAML may name before a `#`.
pub(super) fn font_family(member: &Member<'_>) -> Result<Option<String>> {
    let Some(list) = member.read::<String>()? else { return Ok(None) };
    if member.space == Space::Own || !list.contains('#') {
        return Ok(Some(list));
    }
    member.place.warn(format!("the font file in {} is not read: add it to the scene with add_font", quoted(&list)));
    let list = list.replace("application:,,,", "");
    Ok(Some(list.split(',').filter_map(|family| family.rsplit('#').next()).collect::<Vec<_>>().join(",")))
}

pub(super) fn text_block(tag: &mut Tag<'_>) -> Result<Element> {
    let (block, mut spans) = (tag.font.apply(Element::new(Kind::TextBlock)), Vec::new());
    let pieces = tag.mixed_content().collect();
    tag.reader.add_inlines(tag.node, pieces, &Span::default(), &mut spans)?;
    if spans.is_empty() {
        return Ok(block);
    }
    if tag.take("Text").is_some_and(|member| !member.is_from_style) {
        tag.warn("Text is left out, since the TextBlock has text between its tags too");
    }
    let text = Setting::Text(Some(spans.into_iter().collect()));
    text.validate().map_err(|error| tag.error(error))?;
    Ok(block.with(text))
}

/// The runs in a `<TextBlock.Inlines>`.
pub(super) fn inlines(member: &Member<'_>) -> Result<Text> {
    if matches!(member.source, super::member::Source::Attribute(_)) {
        return Err(member.refuse("write it as elements"));
    }
    let mut spans = Vec::new();
    member.reader.add_inlines(member.node, member.node.content().collect(), &Span::default(), &mut spans)?;
    Ok(spans.into_iter().collect())
}

impl<'a> Reader<'a> {
    /// Adds the text and the runs in `parent`, in `style` where they set no other.
    fn add_inlines(
        &'a self,
        parent: Node<'a>,
        pieces: Vec<Content<'a>>,
        style: &Span,
        spans: &mut Vec<Span>,
    ) -> Result<()> {
        let is_word = |piece: &Content<'_>| match piece {
            Content::Text(text) => !text.trim_ascii().is_empty(),
            Content::Element(node) => node.name() != "LineBreak",
        };
        for (index, piece) in pieces.iter().enumerate() {
            let text = match piece {
                Content::Element(list) if is_wrapper(*list) => {
                    self.charge(*list)?;
                    self.within(*list, || self.add_inlines(*list, list.content().collect(), style, spans))?;
                    continue;
                }
                Content::Element(node) => {
                    self.within(*node, || self.add_inline(*node, style, spans))?;
                    continue;
                }
                Content::Text(text) if parent.keeps_blanks() => text.to_string(),
                Content::Text(text) => {
                    let follows_word = index.checked_sub(1).is_some_and(|before| is_word(&pieces[before]));
                    collapsed(text, follows_word, pieces.get(index + 1).is_some_and(is_word))
                }
            };
            if !text.is_empty() {
                spans.push(with_text(style, text));
            }
        }
        Ok(())
    }

    fn add_inline(&'a self, node: Node<'a>, outer: &Span, spans: &mut Vec<Span>) -> Result<()> {
        let mut tag = Tag::open(self, node)?;
        let Some(style) = inline_style(&mut tag, outer)? else { return Ok(()) };
        let text = if node.name() == "LineBreak" { Some("\n".to_owned()) } else { tag.string("Text")? };
        if let Some(text) = text {
            spans.push(with_text(&style, text));
        }
        let listed = tag.take("Inlines").filter(|member| member.node.id() != node.id());
        let mut pieces = listed.map_or_else(Vec::new, |member| member.node.content().collect());
        pieces.extend(tag.mixed_content());
        self.add_inlines(node, pieces, &style, spans)?;
        tag.finish_value()
    }
}

fn with_text(style: &Span, text: String) -> Span {
    let mut span = style.clone();
    span.text = text;
    span
}

/// `text` with each run of blanks as one space, which stays at an end only if a word is on that side.
fn collapsed(text: &str, follows_word: bool, precedes_word: bool) -> String {
    let words = text.split_ascii_whitespace().collect::<Vec<_>>().join(" ");
    let is_blank = |character: char| character.is_ascii_whitespace();
    let space = |is_kept| if is_kept { " " } else { "" };
    if words.is_empty() {
        return space(follows_word && precedes_word && !text.is_empty()).to_owned();
    }
    [space(follows_word && text.starts_with(is_blank)), &words, space(precedes_word && text.ends_with(is_blank))]
        .concat()
}

/// Whether a text block has no words, and only controls or shapes, which then stand in a row.
pub(super) fn holds_only_elements(block: Node<'_>) -> bool {
    const INLINES: [&str; 8] = ["Run", "Span", "LineBreak", "TextBlock", "Bold", "Italic", "Underline", "Hyperlink"];
    let is_property = |child: &Node<'_>| {
        child.name().contains('.') && !matches!(child.name(), "TextBlock.Inlines" | "TextBlock.Text")
    };
    let is_element = |child: Node<'_>| {
        child.space() == Space::Xaml && !child.name().contains('.') && !INLINES.contains(&child.name())
    };
    let mut content = block.children().filter(|child| !is_property(child)).peekable();
    content.peek().is_some()
        && content.all(is_element)
        && block.text().trim().is_empty()
        && block.attribute(Space::Xaml, "Text").is_none()
}

fn inline_style(tag: &mut Tag<'_>, outer: &Span) -> Result<Option<Span>> {
    let mut style = match tag.name() {
        "Run" | "Span" | "LineBreak" | "TextBlock" => outer.clone(),
        "Bold" => outer.clone().font_weight(700),
        "Italic" => outer.clone().font_style(FontStyle::Italic),
        "Underline" | "Hyperlink" => outer.clone().text_decoration(TextDecoration::Underline),
        _ => return tag.unsupported(),
    };
    tag.apply_style()?;
    style.fill = tag.get("Foreground")?.or(style.fill);
    style.font_family = tag.take("FontFamily").as_ref().map(font_family).transpose()?.flatten().or(style.font_family);
    style.font_size = tag.get("FontSize")?.or(style.font_size);
    style.font_weight = tag.get("FontWeight")?.map(|Weight(weight)| weight).or(style.font_weight);
    style.font_style = tag.get("FontStyle")?.or(style.font_style);
    style.text_decoration = tag.get("TextDecorations")?.or(style.text_decoration);
    Ok(Some(style))
}

/// The plain text of a value that may be written as an element, as a tool tip may.
pub(super) struct Words(pub(super) String);

impl Value for Words {
    fn from_text(_: &Reader<'_>, written: Written<'_>) -> Result<Option<Self>> {
        Ok(Some(Self(written.text.to_owned())))
    }

    fn from_tag(tag: &mut Tag<'_>) -> Result<Option<Self>> {
        if !matches!(tag.name(), "ToolTip" | "TextBlock" | "Label") {
            return tag.unsupported();
        }
        tag.rename("Text", "Content");
        let written = match tag.get::<Self>("Content")? {
            None => tag.text()?.map(Self),
            words => words,
        };
        Ok(written.or(tag.values("Content")?.pop()))
    }
}

/// XPS's `Glyphs` or WPF's `GlyphRunDrawing`, as its characters in a font that is at hand.
pub(super) fn glyphs(tag: &mut Tag<'_>) -> Result<Element> {
    tag.rename("ForegroundBrush", "Fill");
    let fill = tag.or::<Brush>("Fill", Color::TRANSPARENT.into())?;
    let mut run = match tag.take("GlyphRun").map(|member| member.resolve()).transpose()? {
        Some(Resolved::Inline(node) | Resolved::Resource(node)) => Some(Tag::open(tag.reader, node)?),
        _ => None,
    };
    let run = run.as_mut().unwrap_or(tag);
    run.rename("UnicodeString", "Characters");
    let (characters, size) = (run.or("Characters", String::new())?, run.or("FontRenderingEmSize", 0.0)?);
    let origin = run.pair(["OriginX", "OriginY"], 0.0)?;
    let corner = run.or("BaselineOrigin", origin)? - DVec2::Y * BASELINE * size;
    run.members.retain(|member| {
        !matches!(&*member.name, "FontUri" | "Indices" | "StyleSimulations" | "BidiLevel" | "IsSideways")
    });
    run.warn(format!("the glyphs of {} are drawn in a stand-in font, with its own spacing", quoted(&characters)));
    Setting::FontSize(size).validate().and(Setting::Position(corner).validate()).map_err(|error| run.error(error))?;
    let text = Element::text_block(characters).font_size(size).line_height(size * GLYPH_LINE_HEIGHT);
    Ok(Element::canvas().child(text.with(Setting::Fill(Some(fill))).position(corner)))
}
