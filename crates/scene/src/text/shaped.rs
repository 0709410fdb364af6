//! Text shaped into glyphs.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError, Weak};

use glam::{DVec2, Vec2};
use parley::{Alignment, AlignmentOptions, FontWeight, LineHeight, OverflowWrap, StyleProperty, TextWrapMode};

use super::{FontStyle, Fonts, Paragraphs, Span, TextAlignment, TextDecoration, TextWrapping, emoji, font_family_list};
use crate::value::unique_number;

/// Added to a width that came from the text itself, so that rounding to `f32` cannot wrap it differently.
const WIDTH_SLACK: f64 = 1e-3;
/// The shaper divides by the size.
const LEAST_FONT_SIZE: f64 = 1e-6;

/// Text of more bytes than this always keeps its glyphs, since shaping it again would be felt.
const LONG_TEXT: usize = 256;

/// Lines of glyph runs. The brush of a run is the index of its span.
// Boxed, because a weak handle keeps the room of what it points to.
pub type Glyphs = Arc<Box<parley::Layout<u32>>>;

/// The measure of a text, and how to break it into lines.
///
/// A label's glyphs take twenty times the room of this, so they live only while something that shows them holds them.
pub struct TextLayout {
    id: u64,
    glyphs: Mutex<Weak<Box<parley::Layout<u32>>>>,
    kept: Option<Glyphs>,
    /// The width offered for wrapping, and the one that the lines were last broken and aligned in.
    offered: f64,
    broken_at: f64,
    size: Vec2,
    largest_font_size: f32,
    first_baseline: f32,
    alignment: Alignment,
    is_rtl: bool,
}

impl TextLayout {
    pub(crate) fn new(_: Paragraphs<'_>) -> Self {
        Self {
            id: 0,
            glyphs: Mutex::default(),
            kept: None,
            offered: f64::NAN,
            broken_at: f64::NAN,
            size: Vec2::ZERO,
            largest_font_size: 0.0,
            first_baseline: 0.0,
            alignment: Alignment::Left,
            is_rtl: false,
        }
    }

    /// Breaks the lines for the width on offer, and tells whether that was needed.
    pub(crate) fn wrap_at(&mut self, block: Paragraphs<'_>, fonts: &Fonts, width: f64) -> bool {
        let width = if block.wrapping == TextWrapping::Wrap { width } else { f64::INFINITY };
        if std::mem::replace(&mut self.offered, width) == width {
            return false;
        }
        let glyphs = self.break_at(block, fonts, width, Alignment::Left);
        (self.size, self.is_rtl) = (Vec2::new(glyphs.width(), glyphs.height()), glyphs.is_rtl());
        self.largest_font_size =
            glyphs.lines().flat_map(|line| line.runs()).fold(0.0, |most, run| run.font_size().max(most));
        self.first_baseline = glyphs.lines().next().map_or(0.0, |line| line.metrics().baseline);
        true
    }

    /// Aligns the lines in the width that layout gave, and tells whether that was needed.
    pub(crate) fn align_in(&mut self, block: Paragraphs<'_>, fonts: &Fonts, width: f64) -> bool {
        let alignment = match block.alignment {
            TextAlignment::Start if self.is_rtl => Alignment::Right,
            TextAlignment::Start | TextAlignment::Left => Alignment::Left,
            TextAlignment::Center => Alignment::Center,
            TextAlignment::Right => Alignment::Right,
            TextAlignment::Justify => Alignment::Justify,
        };
        // Never wider than was offered, which could pull a word up and leave the measured size wrong.
        let width = width.max(self.size().x).min(self.offered.max(self.size().x));
        if alignment == Alignment::Left || (self.broken_at, self.alignment) == (width, alignment) {
            return false;
        }
        if self.held().strong_count() > 0 {
            self.break_at(block, fonts, width, alignment);
        } else {
            (self.id, self.broken_at, self.alignment) = (unique_number(), width, alignment);
        }
        true
    }

    fn break_at(&mut self, block: Paragraphs<'_>, fonts: &Fonts, width: f64, alignment: Alignment) -> Glyphs {
        (self.id, self.broken_at, self.alignment) = (unique_number(), width, alignment);
        let shaped = self.kept.take().or_else(|| self.held().upgrade());
        let glyphs = self.broken(shaped.map_or_else(|| Box::new(shape(block, fonts)), Arc::unwrap_or_clone));
        if block.text.is_some_and(|text| text.spans().iter().map(|span| span.text.len()).sum::<usize>() > LONG_TEXT) {
            self.kept = Some(Arc::clone(&glyphs));
        } else {
            fonts.keep_a_while(&glyphs);
        }
        glyphs
    }

    fn broken(&self, mut layout: Box<parley::Layout<u32>>) -> Glyphs {
        layout.set_alignment(self.alignment, AlignmentOptions::default());
        layout.break_all_lines(Some((self.broken_at + WIDTH_SLACK) as f32).filter(|width| width.is_finite()));
        let glyphs = Arc::new(layout);
        *self.held() = Arc::downgrade(&glyphs);
        glyphs
    }

    fn held(&self) -> MutexGuard<'_, Weak<Box<parley::Layout<u32>>>> {
        self.glyphs.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// The glyphs of `block`, which are shaped again if nobody has held on to them.
    pub(crate) fn glyphs(&self, block: Paragraphs<'_>, fonts: &Fonts) -> Glyphs {
        let held = self.held().upgrade();
        held.unwrap_or_else(|| {
            let glyphs = self.broken(Box::new(shape(block, fonts)));
            fonts.keep_a_while(&glyphs);
            glyphs
        })
    }

    /// How far below its top the first line's baseline lies.
    pub fn first_baseline(&self) -> f64 {
        self.first_baseline.into()
    }

    /// A number that changes whenever the glyphs do, for caches.
    pub fn id(&self) -> u64 {
        self.id
    }

    /// The extent of the text.
    pub fn size(&self) -> DVec2 {
        self.size.as_dvec2()
    }

    /// The em of its largest glyphs; 0 if it has none.
    pub fn largest_font_size(&self) -> f64 {
        self.largest_font_size.into()
    }
}

fn shape(block: Paragraphs<'_>, fonts: &Fonts) -> parley::Layout<u32> {
    let string = block.text.map(ToString::to_string).unwrap_or_default();
    let wraps = block.wrapping == TextWrapping::Wrap;
    let base = Span::new("")
        .font_family(block.font_family.unwrap_or("sans-serif"))
        .font_size(block.font_size)
        .font_weight(block.font_weight)
        .font_style(block.font_style)
        .text_decoration(block.decoration);
    fonts.with(|fonts, layouts| {
        let mut builder = layouts.ranged_builder(fonts, &string, 1.0, false);
        styles(&base).for_each(|style| builder.push_default(style));
        builder.push_default(StyleProperty::TextWrapMode(if wraps {
            TextWrapMode::Wrap
        } else {
            TextWrapMode::NoWrap
        }));
        builder.push_default(StyleProperty::OverflowWrap(OverflowWrap::BreakWord));
        if let Some(height) = block.line_height {
            builder.push_default(StyleProperty::LineHeight(LineHeight::Absolute(height as f32)));
        }
        let mut start = 0;
        for (index, span) in (0..).zip(block.text.into_iter().flat_map(|text| text.spans())) {
            let range = start..start + span.text.len();
            start = range.end;
            if !range.is_empty() {
                styles(span).chain([StyleProperty::Brush(index)]).for_each(|style| builder.push(style, range.clone()));
            }
            for found in if block.is_shaped_as_editor { Vec::new() } else { emoji::ranges(&span.text) } {
                let families = emoji::families(span.font_family.as_deref().or(block.font_family));
                builder.push(StyleProperty::FontFamily(families), range.start + found.start..range.start + found.end);
            }
        }
        builder.build(&string)
    })
}

impl std::fmt::Debug for TextLayout {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("TextLayout").field("size", &self.size).finish_non_exhaustive()
    }
}

fn styles(span: &Span) -> impl Iterator<Item = StyleProperty<'static, u32>> {
    let slant = |style| if style == FontStyle::Italic { parley::FontStyle::Italic } else { parley::FontStyle::Normal };
    [
        span.font_family.as_deref().map(|families| StyleProperty::FontFamily(font_family_list(Some(families)))),
        span.font_size.map(|size| StyleProperty::FontSize(size.max(LEAST_FONT_SIZE) as f32)),
        span.font_weight.map(|weight| StyleProperty::FontWeight(FontWeight::new(weight.into()))),
        span.font_style.map(|style| StyleProperty::FontStyle(slant(style))),
        span.text_decoration.map(|line| StyleProperty::Underline(line == TextDecoration::Underline)),
        span.text_decoration.map(|line| StyleProperty::Strikethrough(line == TextDecoration::Strikethrough)),
    ]
    .into_iter()
    .flatten()
}
