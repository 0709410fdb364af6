//! The size of text in a build without fonts.

use glam::DVec2;

use super::{Paragraphs, TextWrapping};

/// A character's width and a line's height in ems, as is typical of a sans-serif.
const CHARACTER: DVec2 = DVec2::new(0.55, 1.2);
/// How far down a line its baseline lies.
const BASELINE: f64 = 0.8;

#[derive(Clone, Debug, Default)]
pub(crate) struct Fonts {}

/// The box that text would take, from its number of characters.
#[derive(Clone, Debug)]
pub struct TextLayout {
    paragraph_widths: Vec<f64>,
    line_height: f64,
    wraps: bool,
    size: DVec2,
}

impl TextLayout {
    pub(crate) fn new(block: Paragraphs<'_>) -> Self {
        let (text, character) = (block.text.map(ToString::to_string).unwrap_or_default(), CHARACTER * block.font_size);
        Self {
            paragraph_widths: text.split('\n').map(|line| line.chars().count() as f64 * character.x).collect(),
            line_height: block.line_height.unwrap_or(character.y),
            wraps: block.wrapping == TextWrapping::Wrap,
            size: DVec2::ZERO,
        }
    }

    pub(crate) fn outdated(self) -> Option<Self> {
        None
    }

    pub(crate) fn shortened_to(self, _: super::Text) -> Self {
        self
    }

    pub(crate) fn shortened(&self) -> Option<&super::Text> {
        None
    }

    pub(crate) fn wrap_at(&mut self, _: Paragraphs<'_>, _: &Fonts, width: f64) -> bool {
        let width = if self.wraps && width > 0.0 { width } else { f64::INFINITY };
        let lines: f64 = self.paragraph_widths.iter().map(|length| (length / width).ceil().max(1.0)).sum();
        let size =
            DVec2::new(self.paragraph_widths.iter().copied().fold(0.0, f64::max).min(width), lines * self.line_height);
        std::mem::replace(&mut self.size, size) != size
    }

    pub(crate) fn align_in(&mut self, _: Paragraphs<'_>, _: &Fonts, _width: f64) -> bool {
        false
    }

    pub(crate) fn first_baseline(&self) -> f64 {
        self.line_height * BASELINE
    }

    /// There are no glyphs to keep.
    pub fn hold(&self) -> Option<std::sync::Arc<dyn std::any::Any + Send + Sync>> {
        None
    }

    /// The extent of the text.
    pub fn size(&self) -> DVec2 {
        self.size
    }
}
