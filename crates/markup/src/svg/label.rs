//! Plain HTML in a `<foreignObject>`, as Mermaid and draw.io write their labels.

use glam::DVec2;
use silverpoint_geometry::{Geometry, Rect};
use silverpoint_scene::backend::Setting;
use silverpoint_scene::{Color, Element, FontStyle, Span, TextAlignment, TextAnchor, TextDecoration, TextWrapping};
use svgtypes::{Length, LengthUnit};

use super::cascade::Cascade;
use super::convert::Converter;
use super::fonts::family_list;
use super::value::pixels;
use crate::error::Result;
use crate::xml::{Content, Node};

const BLOCKS: [&str; 10] = ["body", "div", "p", "h1", "h2", "h3", "h4", "h5", "h6", "center"];
const INLINES: [&str; 12] = ["span", "a", "b", "strong", "i", "em", "u", "s", "code", "font", "label", "br"];
/// A browser's.
const DEFAULT_FONT_SIZE: f64 = 16.0;

/// Whether it holds nothing but styled words.
pub(super) fn is_plain(object: Node<'_>) -> bool {
    object.subtree().skip(1).all(|node| BLOCKS.contains(&node.name()) || INLINES.contains(&node.name()))
}

impl Converter<'_> {
    /// The label, and whether its HTML asks for the pointer.
    pub(super) fn label(&mut self, object: Node<'_>) -> Result<(Element, bool)> {
        let cascade = self.plan.cascade;
        let outer: Vec<_> = object.ancestry().collect();
        let browsers =
            Span::new("").font_size(DEFAULT_FONT_SIZE).font_weight(400).font_family("serif").fill(Color::BLACK);
        let browsers = browsers.font_style(FontStyle::Normal).text_decoration(TextDecoration::None);
        let style = outer.into_iter().rev().fold(browsers, |style, node| restyled(style, node, cascade));
        let mut words = Words { cascade, spans: Vec::new(), first: None, gap: None };
        words.add_content(object, &style);
        // What holds for the first word holds for the label.
        let first = words.first.unwrap_or(object);
        let within = || first.ancestry().take_while(|&node| object.contains(node));
        let nearest = |name| within().find_map(|node| cascade.get(node, name));
        let size = words.spans.first().unwrap_or(&style).font_size.unwrap_or(DEFAULT_FONT_SIZE);

        let length = |node, name| cascade.get(node, name).and_then(pixels).unwrap_or(0.0);
        let mut room =
            Rect::new(length(object, "x"), length(object, "y"), length(object, "width"), length(object, "height"));
        let flex = within().filter(|&node| cascade.get(node, "display") == Some("flex")).last();
        let is_fitted =
            within().any(|node| matches!(cascade.get(node, "display"), Some("table" | "table-cell" | "inline-block")));
        let (across, down) = match flex {
            Some(flex) => {
                let side = |name, whole| cascade.get(flex, name).and_then(pixels).unwrap_or(whole);
                let corner = room.min + DVec2::new(length(flex, "margin-left"), length(flex, "padding-top"));
                room = Rect::from_corners(
                    corner,
                    corner + DVec2::new(side("width", room.size().x), side("height", room.size().y)),
                );
                (share_of(cascade.get(flex, "justify-content")), share_of(cascade.get(flex, "align-items")))
            }
            // The box was measured round the words in some font, so its middle is their surest place.
            None if is_fitted => (0.5, 0.5),
            None => (share_of(nearest("text-align")), 0.0),
        };
        let point = room.min + room.size() * DVec2::new(across, down);
        let anchor = [TextAnchor::Top, TextAnchor::Middle, TextAnchor::Bottom][(down * 2.0) as usize](point);
        let alignment = [TextAlignment::Left, TextAlignment::Center, TextAlignment::Right][(across * 2.0) as usize];
        let line_height = nearest("line-height").and_then(|height| {
            height.parse().map_or(None, |factor: f64| Some(factor * size)).or(font_length(height, size))
        });

        let spans = if words.spans.is_empty() { vec![style] } else { words.spans };
        let mut block = self.styled(spans).text_alignment(alignment);
        block = self.set(self.set(block, Setting::TextAnchor(Some(anchor))), Setting::LineHeight(line_height));
        let wraps = !matches!(nearest("white-space"), Some("nowrap" | "pre"))
            && (flex.is_some() || !is_fitted || nearest("width").is_some());
        if wraps && room.size().x > size {
            block = self.set(block.text_wrapping(TextWrapping::Wrap), Setting::MaxWidth(Some(room.size().x)));
        }
        let is_hit = nearest("pointer-events").is_some_and(|events| events != "none");
        let Some(background) = nearest("background-color").and_then(color).filter(|_| flex.is_none()) else {
            return Ok((block, is_hit));
        };
        let backed = self.add(Element::canvas(), |_| Ok(Some(Element::path(Geometry::rect(room)).fill(background))))?;
        Ok((self.add(backed, |_| Ok(Some(block)))?, is_hit))
    }
}

/// How far along an alignment puts the words: 0, a half or 1.
fn share_of(alignment: Option<&str>) -> f64 {
    match alignment.and_then(|words| words.split(' ').next_back()) {
        Some("center") => 0.5,
        Some("right" | "end" | "flex-end") => 1.0,
        _ => 0.0,
    }
}

fn color(value: &str) -> Option<Color> {
    let svgtypes::Color { red, green, blue, alpha } = value.parse().ok()?;
    (alpha > 0).then(|| Color::rgb(red, green, blue).with_alpha(alpha))
}

fn font_length(value: &str, em: f64) -> Option<f64> {
    match value.parse().ok()? {
        Length { number, unit: LengthUnit::Em } => Some(number * em),
        Length { number, unit: LengthUnit::Percent } => Some(number * em / 100.0),
        _ => pixels(value),
    }
}

/// `style` with what `node` sets.
fn restyled(mut style: Span, node: Node<'_>, cascade: &Cascade<'_>) -> Span {
    style = match node.name() {
        "b" | "strong" | "h1" | "h2" | "h3" | "h4" | "h5" | "h6" => style.font_weight(700),
        "i" | "em" => style.font_style(FontStyle::Italic),
        "u" => style.text_decoration(TextDecoration::Underline),
        "s" => style.text_decoration(TextDecoration::Strikethrough),
        "code" => style.font_family("monospace"),
        _ => style,
    };
    for property in cascade.all(node) {
        match (property.name, property.value.trim()) {
            (_, "inherit") => {}
            ("color", value) => style.fill = color(value).map(Into::into).or(style.fill),
            ("font-size", value) => {
                style.font_size = font_length(value, style.font_size.unwrap_or_default()).or(style.font_size)
            }
            ("font-family" | "face", value) => {
                let families = svgtypes::parse_font_families(value).ok();
                style.font_family = families.map(|families| family_list(&families)).or(style.font_family);
            }
            ("font-weight", "bold" | "bolder") => style.font_weight = Some(700),
            ("font-weight", weight) => style.font_weight = Some(weight.parse().unwrap_or(400)),
            ("font-style", slant) => {
                style.font_style = Some(if slant == "normal" { FontStyle::Normal } else { FontStyle::Italic })
            }
            ("text-decoration", "underline") => style.text_decoration = Some(TextDecoration::Underline),
            ("text-decoration", "line-through") => style.text_decoration = Some(TextDecoration::Strikethrough),
            _ => {}
        }
    }
    style
}

/// The text so far, with its blanks collapsed as in HTML.
struct Words<'a, 'n> {
    cascade: &'a Cascade<'a>,
    spans: Vec<Span>,
    /// The element that the first word is in.
    first: Option<Node<'n>>,
    /// What goes before the next word, if there is one.
    gap: Option<char>,
}

impl<'n> Words<'_, 'n> {
    fn add_content(&mut self, node: Node<'n>, style: &Span) {
        for piece in node.content() {
            match piece {
                Content::Text(text) => text.chars().for_each(|letter| self.add_letter(letter, node, style)),
                Content::Element(inner) if self.cascade.get(inner, "display") == Some("none") => {}
                Content::Element(inner) if inner.name() == "br" => {
                    if self.gap.replace('\n') == Some('\n')
                        && let Some(last) = self.spans.last_mut()
                    {
                        last.text.push('\n');
                    }
                }
                Content::Element(inner) => {
                    let line_end = BLOCKS.contains(&inner.name()).then_some('\n');
                    self.gap = line_end.or(self.gap);
                    self.add_content(inner, &restyled(style.clone(), inner, self.cascade));
                    self.gap = line_end.or(self.gap);
                }
            }
        }
    }

    fn add_letter(&mut self, letter: char, node: Node<'n>, style: &Span) {
        if letter.is_ascii_whitespace() {
            self.gap.get_or_insert(' ');
            return;
        }
        if let (Some(gap), Some(last)) = (self.gap.take(), self.spans.last_mut()) {
            last.text.push(gap);
        }
        self.first.get_or_insert(node);
        if self.spans.last().is_none_or(|last| !super::text::has_style(last, style)) {
            self.spans.push(style.clone());
        }
        if let Some(last) = self.spans.last_mut() {
            last.text.push(letter);
        }
    }
}
