//! Text as text blocks, where they draw it the same, and otherwise as outlines.

use glam::DVec2;
use silverpoint_scene::backend::Setting;
use silverpoint_scene::{EdgeMode, Element, FontStyle, Span, Text, TextAlignment, TextAnchor, TextDecoration};
use usvg::{
    AlignmentBaseline, BaselineShift, DominantBaseline, FontStretch, TextChunk, TextFlow, TextSpan, WritingMode,
};

use super::convert::Converter;
use super::fonts::family_list;
use super::outline::{number, point};
use crate::error::Result;
use crate::xml::Node;

/// Lines are evenly spaced if none is further than this share of a line from its place.
const UNEVENNESS: f64 = 0.01;
/// A gap of more empty lines than this parts two blocks.
const MOST_EMPTY_LINES: f64 = 3.0;

/// Text that starts at a place of its own.
struct Line {
    anchor: DVec2,
    alignment: TextAlignment,
    spans: Vec<Span>,
}

impl Converter<'_> {
    /// One text block or, with `heir` set on each of its children, a canvas.
    pub(super) fn text(&mut self, node: Node<'_>, text: &usvg::Text, heir: &Setting) -> Result<Element> {
        let cascade = self.plan.cascade;
        let is_reordered = |node| {
            cascade.get(node, "direction") == Some("rtl")
                || cascade.get(node, "unicode-bidi").is_some_and(|how| how.contains("override"))
        };
        let lines = if node.ancestry().chain(node.subtree()).any(is_reordered) { None } else { self.lines(text)? };
        let Some(mut lines) = lines else {
            return text.flattened().children().iter().try_fold(
                Element::canvas().with(heir.clone()),
                |canvas, glyphs| {
                    self.add(canvas, |converter| {
                        Ok(Some(converter.node(glyphs)?.edge_mode(EdgeMode::Auto).with(heir.clone())))
                    })
                },
            );
        };
        if self.plan.is_blank(node) {
            lines.iter_mut().flat_map(|line| &mut line.spans).for_each(|span| span.text.clear());
        }
        if let Some((height, rows)) = spacing(&lines) {
            let mut lines = lines.into_iter().zip(rows);
            let Some((mut first, mut above)) = lines.next() else { return Ok(Element::canvas()) };
            for (mut line, row) in lines {
                if let Some(last) = first.spans.last_mut() {
                    last.text.push_str(&"\n".repeat(row - std::mem::replace(&mut above, row)));
                }
                first.spans.append(&mut line.spans);
            }
            return Ok(self.set(self.block(first), Setting::LineHeight(height)));
        }
        lines.into_iter().try_fold(Element::canvas().with(heir.clone()), |canvas, line| {
            self.add(canvas, |converter| Ok(Some(converter.block(line).with(heir.clone()))))
        })
    }

    fn block(&self, line: Line) -> Element {
        let block = self.styled(line.spans).text_alignment(line.alignment);
        self.set(block, Setting::TextAnchor(Some(TextAnchor::Baseline(line.anchor))))
    }

    /// A block in the style of the first span, so that new text keeps that. Each span has all its properties set.
    pub(super) fn styled(&self, spans: Vec<Span>) -> Element {
        let first = spans.first().cloned().unwrap_or_default();
        let mut own: Vec<Span> = Vec::new();
        for mut span in spans {
            macro_rules! unset_if_same {
                ($($field:ident)*) => {$(span.$field.take_if(|value| Some(&*value) == first.$field.as_ref());)*};
            }
            unset_if_same!(fill font_family font_size font_weight font_style text_decoration);
            let words = std::mem::take(&mut span.text);
            match own.last_mut() {
                Some(last) if has_style(last, &span) => last.text.push_str(&words),
                _ => {
                    span.text = words;
                    own.push(span);
                }
            }
        }
        let block = Element::text_block("")
            .font_family(first.font_family.unwrap_or_default())
            .font_weight(first.font_weight.unwrap_or(400))
            .font_style(first.font_style.unwrap_or_default())
            .text_decoration(first.text_decoration.unwrap_or_default());
        let settings = [
            Setting::Fill(first.fill),
            Setting::FontSize(first.font_size.unwrap_or_default()),
            Setting::Text(Some(Text::from_iter(own))),
        ];
        settings.into_iter().fold(block, |block, setting| self.set(block, setting))
    }

    /// `None` if text blocks cannot draw it the same.
    fn lines(&mut self, text: &usvg::Text) -> Result<Option<Vec<Line>>> {
        let chunks = text.chunks();
        let spans = || chunks.iter().flat_map(TextChunk::spans);
        let Some(first) = spans().next() else { return Ok(None) };
        let is_plain = text.writing_mode() == WritingMode::LeftToRight
            && !text.layouted().iter().flat_map(|span| &span.positioned_glyphs).any(|it| self.fonts.has_svg_glyphs(it.font))
            && text.rotate().iter().all(|&degrees| degrees == 0.0)
            && spans().all(|span| is_plain(span) && has_same_baseline(span, first))
            && chunks.iter().all(|chunk| matches!(chunk.text_flow(), TextFlow::Linear) && !has_both_directions(chunk.text()))
            // Letters that are placed one by one are no words.
            && (chunks.len() < 3 || text.dx().len() >= 2 * chunks.len() || chunks[0].y() != chunks[1].y().or(chunks[0].y()))
            && text.dx().len() == chunks.iter().map(|chunk| chunk.text().chars().count()).sum::<usize>();
        if !is_plain {
            return Ok(None);
        }
        let (mut lines, mut start, mut y) = (Vec::<Line>::new(), 0, 0.0);
        for chunk in chunks {
            let end = start + chunk.text().chars().count();
            let (dx, dy) = (&text.dx()[start..end], &text.dy()[start..end]);
            let is_shifted_within = dx[1..].iter().chain(&dy[1..]).any(|&shift| shift != 0.0);
            let Some(x) = chunk.x().or(lines.is_empty().then_some(0.0)).filter(|_| !is_shifted_within) else {
                return Ok(None);
            };
            (start, y) = (end, chunk.y().unwrap_or(y) + dy[0]);
            let alignment = match chunk.anchor() {
                usvg::TextAnchor::Start => TextAlignment::Left,
                usvg::TextAnchor::Middle => TextAlignment::Center,
                usvg::TextAnchor::End => TextAlignment::Right,
            };
            let spans = chunk.spans().iter().map(|span| self.span(span, &chunk.text()[span.start()..span.end()]));
            lines.push(Line { anchor: point(x + dx[0], y), alignment, spans: spans.collect::<Result<_>>()? });
        }
        // Another baseline than the alphabetic one lies where the font says, which usvg has looked up.
        let glyph = text.layouted().first().and_then(|span| span.positioned_glyphs.first());
        if let Some(glyph) = glyph.filter(|_| !is_alphabetic(first)) {
            let shift = number(glyph.transform().ty) - lines[0].anchor.y;
            lines.iter_mut().for_each(|line| line.anchor.y += shift);
        }
        Ok(Some(lines))
    }

    fn span(&mut self, span: &TextSpan, words: &str) -> Result<Span> {
        let (font, lines) = (span.font(), span.decoration());
        let mut styled = Span::new(words)
            .font_family(family_list(font.families()))
            .font_size(number(span.font_size().get()))
            .font_weight(font.weight())
            .font_style(if font.style() == usvg::FontStyle::Normal { FontStyle::Normal } else { FontStyle::Italic })
            .text_decoration(match (lines.underline(), lines.line_through()) {
                (Some(_), _) => TextDecoration::Underline,
                (_, Some(_)) => TextDecoration::Strikethrough,
                _ => TextDecoration::None,
            });
        styled.fill = span.fill().map(|fill| self.brush(fill.paint(), fill.opacity())).transpose()?;
        Ok(styled)
    }
}

pub(super) fn has_style(span: &Span, style: &Span) -> bool {
    (&span.fill, &span.font_family, span.font_size) == (&style.fill, &style.font_family, style.font_size)
        && (span.font_weight, span.font_style, span.text_decoration)
            == (style.font_weight, style.font_style, style.text_decoration)
}

/// The height of a line and the row of each, if they lie one below another as those of one block do.
fn spacing(lines: &[Line]) -> Option<(Option<f64>, Vec<usize>)> {
    let first = lines.first()?;
    let gaps = || lines.windows(2).map(|pair| pair[1].anchor.y - pair[0].anchor.y);
    let Some(height) = gaps().reduce(f64::min) else { return Some((None, vec![0])) };
    let size = |line: &Line| line.spans.iter().filter_map(|span| span.font_size).fold(0.0, f64::max);
    let row = |line: &Line| {
        let row = (line.anchor.y - first.anchor.y) / height;
        let is_like_first =
            (line.anchor.x, line.alignment, size(line)) == (first.anchor.x, first.alignment, size(first));
        (is_like_first && (row - row.round()).abs() <= UNEVENNESS).then(|| row.round() as usize)
    };
    let is_close = height > 0.0 && gaps().all(|gap| gap / height <= MOST_EMPTY_LINES + 1.0);
    Some((Some(height), is_close.then(|| lines.iter().map(row).collect::<Option<_>>())??))
}

fn is_plain(span: &TextSpan) -> bool {
    let Some(fill) = span.fill() else { return false };
    let lines = span.decoration();
    let is_in_its_paint = |line: &usvg::TextDecorationStyle| {
        line.stroke().is_none() && line.fill().is_some_and(|own| own.paint() == fill.paint())
    };
    let has_plain_lines = match (lines.overline(), lines.underline(), lines.line_through()) {
        (None, None, None) => true,
        (None, Some(line), None) | (None, None, Some(line)) => is_in_its_paint(line),
        _ => false,
    };
    has_plain_lines
        && span.is_visible()
        && span.stroke().is_none()
        && span.apply_kerning()
        && !span.small_caps()
        && (span.letter_spacing(), span.word_spacing(), span.text_length()) == (0.0, 0.0, None)
        && span
            .baseline_shift()
            .iter()
            .all(|shift| matches!(shift, BaselineShift::Baseline | BaselineShift::Number(0.0)))
        && span.font().stretch() == FontStretch::Normal
        && span.font().variations().iter().all(|axis| is_implied(axis, span.font()))
}

/// Whether the font's weight or style says as much.
fn is_implied(axis: &usvg::FontVariation, font: &usvg::Font) -> bool {
    match &axis.tag {
        b"wght" => axis.value == f32::from(font.weight()),
        b"ital" | b"slnt" => font.style() != usvg::FontStyle::Normal,
        _ => false,
    }
}

fn is_alphabetic(span: &TextSpan) -> bool {
    matches!(span.dominant_baseline(), DominantBaseline::Auto | DominantBaseline::Alphabetic)
        && matches!(span.alignment_baseline(), AlignmentBaseline::Auto | AlignmentBaseline::Baseline)
}

fn has_same_baseline(span: &TextSpan, first: &TextSpan) -> bool {
    let placing = |span: &TextSpan| (span.dominant_baseline(), span.alignment_baseline(), span.font_size());
    (is_alphabetic(span) && is_alphabetic(first)) || placing(span) == placing(first)
}

/// A text block takes its direction from its first letter, and SVG does not. That shows only if there are both.
fn has_both_directions(text: &str) -> bool {
    let is_right_to_left =
        |letter| matches!(letter, '\u{590}'..='\u{8FF}' | '\u{FB1D}'..='\u{FDFF}' | '\u{FE70}'..='\u{FEFC}');
    let starts_right_to_left = text.chars().find(|letter| letter.is_alphabetic()).is_some_and(is_right_to_left);
    starts_right_to_left && text.chars().any(|letter| !is_right_to_left(letter) && letter != ' ')
}
