//! Text, its styles and its shaping.

#[cfg(feature = "text")]
mod emoji;
#[cfg(not(feature = "text"))]
mod estimated;
#[cfg(feature = "text")]
mod fonts;
#[cfg(feature = "text")]
mod passages;
#[cfg(feature = "text")]
mod shaped;
#[cfg(feature = "text")]
mod shaping;

use std::sync::Arc;

#[cfg(not(feature = "text"))]
pub(crate) use estimated::Fonts;
#[cfg(not(feature = "text"))]
pub use estimated::TextLayout;
#[cfg(feature = "text")]
pub(crate) use fonts::Fonts;
#[cfg(feature = "text")]
pub use fonts::{font_family_list, locale, system_fonts};
#[cfg(feature = "text")]
pub use {passages::Passage, shaped::TextLayout, shaping::direction};

use crate::value::{Brush, choices};

choices! {
    /// The slant of text.
    FontStyle {
        /// Upright.
        Normal,
        /// Slanted.
        Italic,
    }
    /// A line drawn with text.
    TextDecoration {
        /// None.
        None,
        /// Below it.
        Underline,
        /// Through it.
        Strikethrough,
    }
    /// Whether lines break to fit the width.
    TextWrapping {
        /// Only at line breaks in the text.
        NoWrap,
        /// Between words, and inside a word that is too long for a line.
        Wrap,
    }
    /// Where text that has no room is cut, to end in an ellipsis.
    TextTrimming {
        /// Nowhere: it is clipped.
        None,
        /// After any character.
        #[doc(alias = "CharacterEllipsis")]
        Character,
        /// After a word.
        #[doc(alias = "WordEllipsis")]
        Word,
    }
    /// Where each line lies across a text block.
    TextAlignment {
        /// On the side where its script starts.
        Start,
        /// At the left.
        Left,
        /// In the middle.
        Center,
        /// At the right.
        Right,
        /// Spread to both sides, except in a paragraph's last line.
        Justify,
    }
}

/// Fonts are scaled in `f32`, which overflows not far above the square of this.
const MAX_FONT_SIZE: f64 = 1e9;

pub(crate) fn is_font_size(value: f64) -> bool {
    (0.0..=MAX_FONT_SIZE).contains(&value)
}

/// All of a text block that decides its glyphs.
#[derive(Clone, Copy, Debug)]
#[cfg_attr(not(feature = "text"), expect(dead_code, reason = "an estimate needs few of them"))]
pub(crate) struct Paragraphs<'a> {
    pub(crate) text: Option<&'a Text>,
    pub(crate) font_family: Option<&'a str>,
    pub(crate) font_size: f64,
    pub(crate) font_weight: u16,
    pub(crate) font_style: FontStyle,
    pub(crate) decoration: TextDecoration,
    pub(crate) wrapping: TextWrapping,
    pub(crate) alignment: TextAlignment,
    pub(crate) line_height: Option<f64>,
    /// Whether emoji take their glyphs from the same list of families as the rest.
    pub(crate) is_shaped_as_editor: bool,
    /// Whether a font with optical sizes takes the one for its size, as in SVG.
    pub(crate) is_art: bool,
}

/// The shaper numbers styles in 16 bits, and each span can bring two.
const MAX_SPANS: usize = 30_000;

/// What a text block says: a string, or up to 30,000 [`Span`]s of different styles.
///
/// ```
/// # use silverpoint_scene::{Color, Element, Span};
/// let plain = Element::text_block("Score");
/// let styled = Element::text_block([Span::new("Score: "), Span::new("12").font_weight(700).fill(Color::RED)]);
/// ```
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Text(Arc<[Span]>);

impl Text {
    /// Its spans; a plain string is one.
    pub fn spans(&self) -> &[Span] {
        &self.0
    }

    pub(crate) fn is_valid(&self) -> bool {
        let is_valid =
            |span: &Span| span.fill.as_ref().is_none_or(Brush::is_finite) && span.font_size.is_none_or(is_font_size);
        self.0.len() <= MAX_SPANS && self.0.iter().all(is_valid)
    }
}

impl std::fmt::Display for Text {
    /// Writes the characters of all spans.
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        self.0.iter().try_for_each(|span| f.write_str(&span.text))
    }
}

impl From<&str> for Text {
    fn from(text: &str) -> Self {
        [Span::new(text)].into()
    }
}

impl From<&String> for Text {
    fn from(text: &String) -> Self {
        text.as_str().into()
    }
}

impl From<String> for Text {
    fn from(text: String) -> Self {
        [Span::new(text)].into()
    }
}

impl<const N: usize> From<[Span; N]> for Text {
    fn from(spans: [Span; N]) -> Self {
        Self(spans.into())
    }
}

impl FromIterator<Span> for Text {
    fn from_iter<I: IntoIterator<Item = Span>>(spans: I) -> Self {
        Self(spans.into_iter().collect())
    }
}

/// A stretch of text in one style. What it leaves unset comes from its text block.
#[derive(Clone, Debug, Default, PartialEq)]
#[doc(alias = "Run")]
#[non_exhaustive]
#[must_use]
pub struct Span {
    /// The characters; `\n` breaks the line.
    pub text: String,
    /// What paints the glyphs.
    pub fill: Option<Brush>,
    /// Font families to try in turn, with commas between.
    pub font_family: Option<String>,
    /// The height of an em.
    pub font_size: Option<f64>,
    /// 400 is normal and 700 bold.
    pub font_weight: Option<u16>,
    /// Upright or italic.
    pub font_style: Option<FontStyle>,
    /// A line under or through it.
    pub text_decoration: Option<TextDecoration>,
}

impl Span {
    /// Text in the style of its block.
    pub fn new(text: impl Into<String>) -> Self {
        Self { text: text.into(), ..Self::default() }
    }

    /// Sets what paints the glyphs.
    pub fn fill(self, brush: impl Into<Brush>) -> Self {
        Self { fill: Some(brush.into()), ..self }
    }

    /// Sets the font families.
    pub fn font_family(self, families: impl Into<String>) -> Self {
        Self { font_family: Some(families.into()), ..self }
    }

    /// Sets the height of an em.
    pub fn font_size(self, size: f64) -> Self {
        Self { font_size: Some(size), ..self }
    }

    /// Sets the weight.
    pub fn font_weight(self, weight: u16) -> Self {
        Self { font_weight: Some(weight), ..self }
    }

    /// Sets the slant.
    pub fn font_style(self, style: FontStyle) -> Self {
        Self { font_style: Some(style), ..self }
    }

    /// Sets the line under or through it.
    pub fn text_decoration(self, decoration: TextDecoration) -> Self {
        Self { text_decoration: Some(decoration), ..self }
    }
}
