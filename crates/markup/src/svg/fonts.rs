//! The fonts that SVG text is outlined with.

use std::collections::{BTreeSet, HashMap};
use std::sync::{Arc, LazyLock, Mutex, PoisonError};

use usvg::fontdb::{Database, Family, Query, Source};
use usvg::{Font, FontData, FontFamily, FontKey, FontResolver, FontdbResolver};

use crate::error::quoted;
use crate::xml::Xml;

/// Searched for when the first text needs it.
static DATABASE: LazyLock<Database> = LazyLock::new(|| {
    let mut fonts = Database::new();
    fonts.load_system_fonts();
    with_fallback(fonts)
});

static SYSTEM: LazyLock<FontdbResolver> = LazyLock::new(|| FontdbResolver::new(|| DATABASE.clone()));

/// The same fonts under the same keys. usvg's last resort is the serif, and here that is the sans-serif.
static WITHOUT_SERIF: LazyLock<FontdbResolver> = LazyLock::new(|| {
    FontdbResolver::new(|| {
        let mut fonts = DATABASE.clone();
        fonts.set_serif_family(DATABASE.family_name(&Family::SansSerif));
        fonts
    })
});

/// Whether a serif is the better stand-in, should the family be missing.
fn has_serifs(family: &FontFamily) -> bool {
    const MARKS: [&str; 8] = ["times", "roman", "georgia", "garamond", "cambria", "palatino", "mincho", "serif"];
    match family {
        FontFamily::Named(name) => {
            let name = name.to_ascii_lowercase();
            !name.contains("sans") && MARKS.iter().any(|mark| name.contains(mark))
        }
        generic => *generic == FontFamily::Serif,
    }
}

/// Makes each generic family one that exists.
fn with_fallback(mut fonts: Database) -> Database {
    const FALLBACK: &str = "DejaVu Sans";
    let has = |fonts: &Database, family| fonts.query(&Query { families: &[family], ..Query::default() }).is_some();
    if !has(&fonts, Family::Name(FALLBACK)) {
        for file in [dejavu::sans::regular(), dejavu::sans::bold()] {
            fonts.load_font_source(Source::Binary(Arc::new(file)));
        }
    }
    type Choose = fn(&mut Database, &'static str);
    let generics: [(Family<'_>, &[&str], Choose); 5] = [
        (
            Family::Serif,
            &["Times New Roman", "Liberation Serif", "Noto Serif", "DejaVu Serif"],
            Database::set_serif_family,
        ),
        (Family::SansSerif, &["Arial", "Liberation Sans", "Noto Sans"], Database::set_sans_serif_family),
        (Family::Monospace, &["Courier New", "Liberation Mono", "DejaVu Sans Mono"], Database::set_monospace_family),
        (Family::Cursive, &[], Database::set_cursive_family),
        (Family::Fantasy, &[], Database::set_fantasy_family),
    ];
    for (generic, usual, choose) in generics {
        if !has(&fonts, generic) {
            let found = usual.iter().find(|name| has(&fonts, Family::Name(name)));
            choose(&mut fonts, found.unwrap_or(&FALLBACK));
        }
    }
    fonts
}

/// A character, and the fonts that have been tried for it.
type Search = (char, Vec<u64>);

/// The system's fonts.
#[derive(Default)]
pub(super) struct Fonts {
    /// A search opens font after font, so none is repeated.
    searches: Mutex<HashMap<Search, Option<FontKey>>>,
}

impl Fonts {
    pub(super) fn warn_of_missing(&self, xml: &Xml) {
        let searches = self.searches.lock().unwrap_or_else(PoisonError::into_inner);
        let missing: BTreeSet<char> =
            searches.iter().filter(|(_, found)| found.is_none()).map(|(search, _)| search.0).collect();
        let Some(&first) = missing.first() else { return };
        let place = xml.source.text.find(first).map_or(xml.root().place(), |offset| xml.source.at(offset));
        place.warn(format!("no font on this system has the characters {}", quoted(&String::from_iter(&missing))));
    }
}

impl FontResolver for Fonts {
    fn select_font(&self, font: &Font) -> Option<FontKey> {
        if font.families().iter().any(has_serifs) { &SYSTEM } else { &WITHOUT_SERIF }.select_font(font)
    }

    fn select_fallback(&self, character: char, font: &Font, used: &[FontKey]) -> Option<FontKey> {
        let mut searches = self.searches.lock().unwrap_or_else(PoisonError::into_inner);
        let search = (character, used.iter().map(|key| key.0).collect());
        *searches.entry(search).or_insert_with(|| SYSTEM.select_fallback(character, font, used))
    }

    fn load(&self, key: FontKey) -> Option<FontData> {
        SYSTEM.load(key)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_machine_without_fonts_has_one_for_each_generic_family() {
        let fonts = with_fallback(Database::new());
        for family in [Family::Serif, Family::SansSerif, Family::Monospace, Family::Cursive, Family::Fantasy] {
            assert!(fonts.query(&Query { families: &[family], ..Query::default() }).is_some(), "{family:?}");
        }
    }
}
