//! Takes emoji from the system's emoji font. The default font of Linux has many in black, and would otherwise win.

use std::ops::Range;

use icu_properties::CodePointSetData;
use icu_properties::props::{EmojiComponent, EmojiPresentation};
use parley::fontique::GenericFamily;
use parley::{FontFamily, FontFamilyName};

use super::fonts::family_names;

const AS_TEXT: char = '\u{FE0E}';
const AS_EMOJI: char = '\u{FE0F}';
const JOINER: char = '\u{200D}';

/// The stretches of `text` that Unicode presents as emoji.
pub(super) fn ranges(text: &str) -> Vec<Range<usize>> {
    let mut found: Vec<Range<usize>> = Vec::new();
    if text.is_ascii() {
        return found;
    }
    let (emoji, components) = (CodePointSetData::new::<EmojiPresentation>(), CodePointSetData::new::<EmojiComponent>());
    for (start, letter) in text.char_indices() {
        let end = start + letter.len_utf8();
        let next = text[end..].chars().next();
        let is_emoji = next == Some(AS_EMOJI) || emoji.contains(letter) && next != Some(AS_TEXT);
        let carries_on = text[..start].ends_with(JOINER) || !letter.is_ascii() && components.contains(letter);
        match found.last_mut().filter(|last| last.end == start) {
            Some(last) if is_emoji || carries_on => last.end = end,
            _ => found.extend(is_emoji.then_some(start..end)),
        }
    }
    found
}

/// The families that a `font_family` property stands for in an emoji: those that it names still come first.
pub(super) fn families(families: Option<&str>) -> FontFamily<'static> {
    let named = family_names(families).filter(|family| matches!(family, FontFamilyName::Named(_)));
    let generic = [GenericFamily::Emoji, GenericFamily::SansSerif].map(FontFamilyName::Generic);
    FontFamily::List(named.chain(generic).collect())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn emoji_are_found_whole_and_symbols_that_are_text_are_not() {
        let text = "1 ©\u{2764} 😀2 \u{2764}\u{FE0F} \u{231A}\u{FE0E} 👩🏽\u{200D}\u{2695} #\u{FE0F}\u{20E3} 🇳🇴";
        let found: Vec<_> = ranges(text).into_iter().map(|range| &text[range]).collect();
        assert_eq!(found, ["😀", "\u{2764}\u{FE0F}", "👩🏽\u{200D}\u{2695}", "#\u{FE0F}\u{20E3}", "🇳🇴"]);
    }
}
