//! Long text, shaped a few paragraphs at a time so that an edit shapes only the ones that it touches.

use std::hash::BuildHasher;
use std::ops::Range;
use std::sync::Arc;

use parley::{Alignment, BaseDirection};
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::shaping::{self, Glyphs, Measure, Style};
use super::{Fonts, Paragraphs, Span, Text};

/// The bytes of a passage, as far as its paragraphs allow.
const SHORTEST: usize = 256;
const LONGEST: usize = 4096;

/// Whole paragraphs of a text, shaped together.
#[derive(Clone)]
pub struct Passage {
    /// Its lines. The brush of a run is the index of its span, counted from `first_span`.
    pub glyphs: Glyphs,
    /// How far below the top of the text it begins.
    pub top: f64,
    /// The byte of the text that it begins at.
    pub start: usize,
    /// The span that it begins in.
    pub first_span: u32,
}

impl std::fmt::Debug for Passage {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Passage").field("top", &self.top).field("start", &self.start).finish_non_exhaustive()
    }
}

/// A passage, and what it was made from.
#[derive(Clone)]
struct Shaped {
    passage: Passage,
    text: Text,
    /// The width that it was measured in.
    offered: f64,
    measure: Measure,
    broken: (f64, Alignment),
}

pub(super) struct Passages {
    style: Style,
    shaped: Vec<Shaped>,
}

impl Passages {
    /// Takes from `earlier` whatever is still right.
    pub(super) fn new(block: Paragraphs<'_>, fonts: &Fonts, earlier: Option<Self>) -> Self {
        let style = Style::of(block, fonts);
        let earlier = earlier.filter(|earlier| earlier.style == style).map_or_else(Vec::new, |earlier| earlier.shaped);
        let known: FxHashMap<_, _> = earlier.iter().map(|shaped| (fingerprint(&shaped.text), shaped)).collect();
        let mut shaped = Vec::<Shaped>::new();
        for (start, first_span, text) in block.text.map_or_else(Vec::new, split) {
            // The first passage sets the direction of all.
            let is_rtl = shaped.first().map(|first| first.passage.glyphs.is_rtl());
            let candidate = match is_rtl {
                Some(is_rtl) => {
                    known.get(&fingerprint(&text)).copied().filter(|it| it.passage.glyphs.is_rtl() == is_rtl)
                }
                None => earlier.first(),
            };
            let mut next = candidate.filter(|it| it.text == text).cloned().unwrap_or_else(|| {
                let direction = is_rtl.map_or(BaseDirection::Auto, shaping::direction);
                let glyphs = Arc::new(shaping::shape(Paragraphs { text: Some(&text), ..block }, fonts, direction));
                let passage = Passage { glyphs, top: 0.0, start, first_span };
                let broken = (f64::NAN, Alignment::Left);
                Shaped { passage, text, offered: f64::NAN, measure: Measure::default(), broken }
            });
            (next.passage.start, next.passage.first_span) = (start, first_span);
            shaped.push(next);
        }
        Self { style, shaped }
    }

    pub(super) fn measure_in(&mut self, width: f64) -> Measure {
        let (mut whole, mut top) = (None::<Measure>, 0.0);
        for shaped in &mut self.shaped {
            if std::mem::replace(&mut shaped.offered, width) != width {
                shaped.break_at(width, Alignment::Left);
                shaped.measure = Measure::of(&shaped.passage.glyphs);
            }
            shaped.passage.top = top;
            top += f64::from(shaped.measure.size.y);
            let whole = whole.get_or_insert(shaped.measure);
            whole.size = (whole.size.x.max(shaped.measure.size.x), top as f32).into();
            whole.largest_font_size = whole.largest_font_size.max(shaped.measure.largest_font_size);
        }
        whole.unwrap_or_default()
    }

    pub(super) fn align_in(&mut self, width: f64, alignment: Alignment) {
        self.shaped.iter_mut().for_each(|shaped| shaped.break_at(width, alignment));
    }

    pub(super) fn iter(&self) -> impl Iterator<Item = &Passage> {
        self.shaped.iter().map(|shaped| &shaped.passage)
    }
}

impl Shaped {
    fn break_at(&mut self, width: f64, alignment: Alignment) {
        if std::mem::replace(&mut self.broken, (width, alignment)) != (width, alignment) {
            shaping::break_lines(Arc::make_mut(&mut self.passage.glyphs).as_mut(), width, alignment);
        }
    }
}

fn fingerprint(text: &Text) -> u64 {
    text.spans().iter().fold(0, |hash, span| FxBuildHasher.hash_one((hash, &span.text)))
}

/// The first byte, the first span and the spans of each passage.
fn split(text: &Text) -> Vec<(usize, u32, Text)> {
    let (whole, spans) = (text.to_string(), text.spans());
    let (mut index, mut span_start) = (0, 0);
    let passage = |bytes: Range<usize>| {
        while span_start + spans[index].text.len() <= bytes.start {
            (index, span_start) = (index + 1, span_start + spans[index].text.len());
        }
        let mut at = span_start;
        let pieces = spans[index..].iter().map_while(|span| {
            let own = at..at + span.text.len();
            at = own.end;
            let text = (own.start < bytes.end).then(|| &whole[own.start.max(bytes.start)..own.end.min(bytes.end)])?;
            // A brush changes no glyph.
            Some(Span { text: text.to_owned(), fill: None, font_family: span.font_family.clone(), ..*span })
        });
        (bytes.start, index as u32, pieces.collect())
    };
    ranges(&whole).into_iter().map(passage).collect()
}

/// The passages of a text that is not empty, without the line breaks between them.
///
/// A paragraph's own words decide whether it ends one, so the passages after an edit soon fall where they did before.
fn ranges(text: &str) -> Vec<Range<usize>> {
    let (mut ranges, mut start, mut next) = (Vec::new(), 0, 0);
    for line in text.split_inclusive('\n') {
        let paragraph = line.trim_end_matches(['\n', '\r']);
        let end = next + paragraph.len();
        next += line.len();
        let is_due = end - start >= LONGEST || (end - start >= SHORTEST && FxBuildHasher.hash_one(paragraph) % 4 == 0);
        // An empty last line takes its height from the break that would be left out.
        if is_due && !paragraph.is_empty() && matches!(&text[end..next], "\n" | "\r\n") && next < text.len() {
            ranges.push(std::mem::replace(&mut start, next)..end);
        }
    }
    ranges.push(start..text.len());
    ranges
}

#[cfg(test)]
mod tests {
    use parley::PositionedLayoutItem;

    use super::*;
    use crate::text::{FontStyle, TextAlignment, TextDecoration, TextWrapping};

    fn block(text: &Text) -> Paragraphs<'_> {
        Paragraphs {
            text: Some(text),
            font_family: None,
            font_size: 14.0,
            font_weight: 400,
            font_style: FontStyle::Normal,
            decoration: TextDecoration::None,
            wrapping: TextWrapping::Wrap,
            alignment: TextAlignment::Start,
            line_height: None,
            is_shaped_as_editor: false,
            is_art: false,
        }
    }

    fn prose(rng: &mut fastrand::Rng, words: usize) -> String {
        let choices = ["harbour ", "of ", "שלום ", "12 ", "tide, ", "naïve ", "ship\n", "end.\n\n", "crlf\r\n"];
        (0..words).map(|_| choices[rng.usize(..choices.len())]).collect()
    }

    /// Each glyph with its span and its place.
    fn glyphs(passage: &Passage) -> Vec<(u32, u32, f64, f64)> {
        let mut glyphs = Vec::new();
        for item in passage.glyphs.lines().flat_map(|line| line.items()) {
            if let PositionedLayoutItem::GlyphRun(run) = item {
                let span = passage.first_span + run.style().brush;
                let placed = |glyph: parley::Glyph| (glyph.id, span, glyph.x.into(), passage.top + f64::from(glyph.y));
                glyphs.extend(run.positioned_glyphs().map(placed));
            }
        }
        glyphs
    }

    #[test]
    fn text_in_passages_has_the_glyphs_of_text_shaped_whole() {
        let (fonts, mut earlier) = (Fonts::without_system_fonts(), None);
        for seed in 0..12 {
            let mut rng = fastrand::Rng::with_seed(seed);
            let text: Text =
                (0..6).map(|span| Span::new(prose(&mut rng, 120)).font_weight(400 + span % 2 * 300)).collect();
            let mut passages = Passages::new(block(&text), &fonts, earlier);
            let measure = passages.measure_in(150.0);
            let mut whole = shaping::shape(block(&text), &fonts, BaseDirection::Auto);
            shaping::break_lines(&mut whole, 150.0, Alignment::Left);
            assert!(measure.size.abs_diff_eq(Measure::of(&whole).size, 0.1), "seed {seed}");

            let expected = glyphs(&Passage { glyphs: Arc::new(whole), top: 0.0, start: 0, first_span: 0 });
            let found: Vec<_> = passages.iter().flat_map(glyphs).collect();
            assert!(passages.iter().count() > 3 && found.len() == expected.len(), "seed {seed}");
            for (a, b) in found.iter().zip(&expected) {
                assert!((a.0, a.1) == (b.0, b.1) && (a.2 - b.2).hypot(a.3 - b.3) < 0.1, "seed {seed}: {a:?}, {b:?}");
            }
            earlier = Some(passages);
        }
    }

    #[test]
    fn a_letter_put_into_long_text_shapes_only_the_passages_near_it() {
        let (fonts, mut words) = (Fonts::without_system_fonts(), prose(&mut fastrand::Rng::with_seed(1), 5000));
        let mut before = Passages::new(block(&words.as_str().into()), &fonts, None);
        before.measure_in(300.0);
        let old: Vec<_> = before.iter().map(|passage| passage.glyphs.clone()).collect();
        words.insert(words.floor_char_boundary(words.len() / 2), 'x');
        let mut after = Passages::new(block(&words.into()), &fonts, Some(before));
        after.measure_in(300.0);
        let new = after.iter().filter(|passage| !old.iter().any(|glyphs| Arc::ptr_eq(glyphs, &passage.glyphs))).count();
        assert!(old.len() > 50 && (1..=8).contains(&new), "{new} of {}", old.len());
    }
}
