//! Turning text into lines of glyphs.

use std::sync::Arc;

use glam::Vec2;
use parley::{
    Alignment, AlignmentOptions, BaseDirection, FontWeight, LineHeight, OverflowWrap, StyleProperty, TextWrapMode,
};

use super::{
    FontStyle, Fonts, Paragraphs, Span, TextAlignment, TextDecoration, TextWrapping, emoji, font_family_list, locale,
};

/// Added to a width that came from the text itself, so that rounding to `f32` cannot wrap it differently.
const WIDTH_SLACK: f64 = 1e-3;
/// The shaper divides by the size.
const LEAST_FONT_SIZE: f64 = 1e-6;

/// Lines of glyph runs.
// Boxed, because a weak handle keeps the room of what it points to.
pub(super) type Glyphs = Arc<Box<parley::Layout<u32>>>;

#[derive(Clone, Copy, Default)]
pub(super) struct Measure {
    pub(super) size: Vec2,
    pub(super) largest_font_size: f32,
    pub(super) first_baseline: f32,
    pub(super) is_rtl: bool,
}

impl Measure {
    pub(super) fn of(glyphs: &parley::Layout<u32>) -> Self {
        let runs = glyphs.lines().flat_map(|line| line.runs());
        Self {
            size: Vec2::new(glyphs.width(), glyphs.height()),
            largest_font_size: runs.fold(0.0, |most, run| run.font_size().max(most)),
            first_baseline: glyphs.lines().next().map_or(0.0, |line| line.metrics().baseline),
            is_rtl: glyphs.is_rtl(),
        }
    }
}

/// All but the text and the width that decides a block's lines.
#[derive(PartialEq)]
pub(super) struct Style {
    base: Span,
    lines: (TextWrapping, TextAlignment, Option<f64>),
    is_shaped_as_editor: bool,
    is_art: bool,
    fonts_added: usize,
}

impl Style {
    pub(super) fn of(block: Paragraphs<'_>, fonts: &Fonts) -> Self {
        Self {
            base: base_style(block),
            lines: (block.wrapping, block.alignment, block.line_height),
            is_shaped_as_editor: block.is_shaped_as_editor,
            is_art: block.is_art,
            fonts_added: fonts.added(),
        }
    }
}

/// The direction of a text that is or is not right to left.
pub fn direction(is_rtl: bool) -> BaseDirection {
    if is_rtl { BaseDirection::Rtl } else { BaseDirection::Ltr }
}

pub(super) fn break_lines(glyphs: &mut parley::Layout<u32>, width: f64, alignment: Alignment) {
    glyphs.set_alignment(alignment, AlignmentOptions::default());
    glyphs.break_all_lines(Some((width + WIDTH_SLACK) as f32).filter(|width| width.is_finite()));
}

/// The brush of each run is the index of its span.
pub(super) fn shape(block: Paragraphs<'_>, fonts: &Fonts, direction: BaseDirection) -> Box<parley::Layout<u32>> {
    let string = block.text.map(ToString::to_string).unwrap_or_default();
    let wraps = block.wrapping == TextWrapping::Wrap;
    fonts.with(|fonts, layouts| {
        let mut builder = layouts.ranged_builder(fonts, &string, 1.0, false);
        builder.set_base_direction(direction);
        styles(&base_style(block)).for_each(|style| builder.push_default(style));
        builder.push_default(StyleProperty::TextWrapMode(if wraps {
            TextWrapMode::Wrap
        } else {
            TextWrapMode::NoWrap
        }));
        builder.push_default(StyleProperty::Locale(locale()));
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
            if block.is_art && !range.is_empty() {
                let optical = format!("'opsz' {}", span.font_size.unwrap_or(block.font_size));
                builder.push(StyleProperty::FontVariations(optical.as_str().into()), range.clone());
            }
            for found in if block.is_shaped_as_editor { Vec::new() } else { emoji::ranges(&span.text) } {
                let families = emoji::families(span.font_family.as_deref().or(block.font_family));
                builder.push(StyleProperty::FontFamily(families), range.start + found.start..range.start + found.end);
            }
        }
        Box::new(builder.build(&string))
    })
}

fn base_style(block: Paragraphs<'_>) -> Span {
    Span::new("")
        .font_family(block.font_family.unwrap_or("sans-serif"))
        .font_size(block.font_size)
        .font_weight(block.font_weight)
        .font_style(block.font_style)
        .text_decoration(block.decoration)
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
