//! What layout keeps of a text block.

use std::any::Any;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError, Weak};

use glam::DVec2;
use parley::{Alignment, BaseDirection};

use super::Text;
use super::passages::{Passage, Passages};
use super::shaping::{self, Glyphs, Measure};
use super::{Fonts, Paragraphs, TextAlignment, TextWrapping};
use crate::value::unique_number;

/// Text of more bytes than this always keeps its glyphs, since shaping it again would be felt.
const LONG_TEXT: usize = 256;

/// The measure of a text, and how to break it into lines.
///
/// A label's glyphs take twenty times the room of this, so they live only while something that shows them holds them.
pub struct TextLayout {
    id: u64,
    label: Mutex<Weak<Box<parley::Layout<u32>>>>,
    long: Option<Box<Passages>>,
    /// What is shown in place of a text that has no room.
    shortened: Option<Arc<Text>>,
    /// The width offered for wrapping, and the one that the lines were last broken and aligned in.
    offered: f64,
    broken_at: f64,
    measure: Measure,
    alignment: Alignment,
}

impl TextLayout {
    pub(crate) fn new(_: Paragraphs<'_>) -> Self {
        Self::blank(None)
    }

    /// Has it show `text`, which it was made from, in place of its block's.
    pub(crate) fn shortened_to(self, text: Text) -> Self {
        Self { shortened: Some(Arc::new(text)), ..self }
    }

    pub(crate) fn shortened(&self) -> Option<&Text> {
        self.shortened.as_deref()
    }

    fn blank(long: Option<Box<Passages>>) -> Self {
        let (label, measure) = Default::default();
        Self {
            id: 0,
            label,
            long,
            shortened: None,
            offered: f64::NAN,
            broken_at: f64::NAN,
            measure,
            alignment: Alignment::Left,
        }
    }

    /// What is worth keeping once the text or its style has changed.
    pub(crate) fn outdated(self) -> Option<Self> {
        Some(Self::blank(Some(self.long?)))
    }

    /// Breaks the lines for the width on offer, and tells whether that was needed.
    pub(crate) fn wrap_at(&mut self, block: Paragraphs<'_>, fonts: &Fonts, width: f64) -> bool {
        let width = if block.wrapping == TextWrapping::Wrap { width } else { f64::INFINITY };
        let before = std::mem::replace(&mut self.offered, width);
        if before == width {
            return false;
        }
        if before.is_nan() {
            let bytes: usize = block.text.iter().flat_map(|text| text.spans()).map(|span| span.text.len()).sum();
            let earlier = self.long.take().map(|long| *long);
            self.long = (bytes > LONG_TEXT).then(|| Box::new(Passages::new(block, fonts, earlier)));
        }
        (self.id, self.broken_at, self.alignment) = (unique_number(), width, Alignment::Left);
        self.measure = match &mut self.long {
            Some(long) => long.measure_in(width),
            None => Measure::of(&self.break_label(block, fonts)),
        };
        true
    }

    /// Aligns the lines in the width that layout gave, and tells whether that was needed.
    pub(crate) fn align_in(&mut self, block: Paragraphs<'_>, fonts: &Fonts, width: f64) -> bool {
        let alignment = match block.alignment {
            TextAlignment::Start if self.measure.is_rtl => Alignment::Right,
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
        (self.id, self.broken_at, self.alignment) = (unique_number(), width, alignment);
        if let Some(long) = &mut self.long {
            long.align_in(width, alignment);
        } else if self.label().strong_count() > 0 {
            self.break_label(block, fonts);
        }
        true
    }

    fn break_label(&self, block: Paragraphs<'_>, fonts: &Fonts) -> Glyphs {
        let (held, block) = (self.label().upgrade(), Paragraphs { text: self.shortened().or(block.text), ..block });
        let mut layout = held.map_or_else(|| shaping::shape(block, fonts, BaseDirection::Auto), Arc::unwrap_or_clone);
        shaping::break_lines(&mut layout, self.broken_at, self.alignment);
        let glyphs = Arc::new(layout);
        *self.label() = Arc::downgrade(&glyphs);
        fonts.keep_a_while(&glyphs);
        glyphs
    }

    fn label(&self) -> MutexGuard<'_, Weak<Box<parley::Layout<u32>>>> {
        self.label.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// The glyphs of `block`. A label's are shaped again if nobody has held on to them.
    pub(crate) fn passages(&self, block: Paragraphs<'_>, fonts: &Fonts) -> impl Iterator<Item = Passage> + use<'_> {
        let label = self.long.is_none().then(|| {
            let held = self.label().upgrade();
            Passage {
                glyphs: held.unwrap_or_else(|| self.break_label(block, fonts)),
                top: 0.0,
                start: 0,
                first_span: 0,
            }
        });
        label.into_iter().chain(self.long.iter().flat_map(|long| long.iter().cloned()))
    }

    /// What keeps a label's glyphs from being dropped, if they are there.
    pub fn hold(&self) -> Option<Arc<dyn Any + Send + Sync>> {
        Some(self.label().upgrade()?)
    }

    /// How far below its top the first line's baseline lies.
    pub fn first_baseline(&self) -> f64 {
        self.measure.first_baseline.into()
    }

    /// A number that changes whenever the glyphs do, for caches.
    pub fn id(&self) -> u64 {
        self.id
    }

    /// The extent of the text.
    pub fn size(&self) -> DVec2 {
        self.measure.size.as_dvec2()
    }

    /// The em of its largest glyphs; 0 if it has none.
    pub fn largest_font_size(&self) -> f64 {
        self.measure.largest_font_size.into()
    }
}

impl std::fmt::Debug for TextLayout {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("TextLayout").field("size", &self.measure.size).finish_non_exhaustive()
    }
}
