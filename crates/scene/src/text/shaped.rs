//! Text shaped into glyphs.

use std::sync::Arc;

use glam::DVec2;
use parley::{Alignment, AlignmentOptions, FontWeight, LineHeight, OverflowWrap, StyleProperty, TextWrapMode};

use super::{FontStyle, Fonts, Paragraphs, Span, TextAlignment, TextDecoration, TextWrapping, emoji, font_family_list};
use crate::value::unique_number;

/// Added to a width that came from the text itself, so that rounding to `f32` cannot wrap it differently.
const WIDTH_SLACK: f64 = 1e-3;
/// The shaper divides by the size.
const LEAST_FONT_SIZE: f64 = 1e-6;

/// Shaped and broken text. The brush of a glyph run is the index of its span.
#[derive(Clone)]
pub struct TextLayout {
    id: u64,
    glyphs: Arc<parley::Layout<u32>>,
    wraps: bool,
    alignment: Alignment,
    /// The width offered for wrapping, and the one that the lines were last broken and aligned in.
    offered: f64,
    broken_at: f64,
    size: DVec2,
}

impl TextLayout {
    pub(crate) fn shape(block: Paragraphs<'_>, fonts: &Fonts) -> Self {
        let string = block.text.map(ToString::to_string).unwrap_or_default();
        let wraps = block.wrapping == TextWrapping::Wrap;
        let base = Span::new("")
            .font_family(block.font_family.unwrap_or("sans-serif"))
            .font_size(block.font_size)
            .font_weight(block.font_weight)
            .font_style(block.font_style)
            .text_decoration(block.decoration);
        let glyphs = fonts.with(|fonts, layouts| {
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
                    styles(span)
                        .chain([StyleProperty::Brush(index)])
                        .for_each(|style| builder.push(style, range.clone()));
                }
                for found in if block.is_shaped_as_editor { Vec::new() } else { emoji::ranges(&span.text) } {
                    let families = emoji::families(span.font_family.as_deref().or(block.font_family));
                    builder
                        .push(StyleProperty::FontFamily(families), range.start + found.start..range.start + found.end);
                }
            }
            builder.build(&string)
        });
        let alignment = match block.alignment {
            TextAlignment::Start => {
                if glyphs.is_rtl() {
                    Alignment::Right
                } else {
                    Alignment::Left
                }
            }
            TextAlignment::Left => Alignment::Left,
            TextAlignment::Center => Alignment::Center,
            TextAlignment::Right => Alignment::Right,
            TextAlignment::Justify => Alignment::Justify,
        };
        Self {
            id: 0,
            glyphs: Arc::new(glyphs),
            wraps,
            alignment,
            offered: f64::NAN,
            broken_at: f64::NAN,
            size: DVec2::ZERO,
        }
    }

    /// Breaks the lines for the width on offer, and tells whether that was needed.
    pub(crate) fn wrap_at(&mut self, width: f64) -> bool {
        let width = if self.wraps { width } else { f64::INFINITY };
        if std::mem::replace(&mut self.offered, width) == width {
            return false;
        }
        self.break_at(width, Alignment::Left);
        self.size = DVec2::new(self.glyphs.width().into(), self.glyphs.height().into());
        true
    }

    /// Aligns the lines in the width that layout gave, and tells whether that was needed.
    pub(crate) fn align_in(&mut self, width: f64) -> bool {
        // Never wider than was offered, which could pull a word up and leave the measured size wrong.
        let width = width.max(self.size.x).min(self.offered.max(self.size.x));
        let is_aligned = self.alignment == Alignment::Left
            || (self.broken_at == width && self.glyphs.alignment() == Some(self.alignment));
        if !is_aligned {
            self.break_at(width, self.alignment);
        }
        !is_aligned
    }

    fn break_at(&mut self, width: f64, alignment: Alignment) {
        let glyphs = Arc::make_mut(&mut self.glyphs);
        glyphs.set_alignment(alignment, AlignmentOptions::default());
        glyphs.break_all_lines(Some((width + WIDTH_SLACK) as f32).filter(|width| width.is_finite()));
        (self.id, self.broken_at) = (unique_number(), width);
    }

    /// A number that changes whenever the glyphs do, for caches.
    pub fn id(&self) -> u64 {
        self.id
    }

    /// The lines and their glyph runs.
    pub fn glyphs(&self) -> &Arc<parley::Layout<u32>> {
        &self.glyphs
    }

    /// The extent of the text.
    pub fn size(&self) -> DVec2 {
        self.size
    }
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
