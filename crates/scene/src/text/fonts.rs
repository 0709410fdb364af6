//! The fonts that a scene can use.

use std::borrow::Cow;
use std::collections::VecDeque;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use parley::fontique::{
    Blob, Collection, CollectionOptions, FallbackKey, FamilyId, FontInfoOverride, GenericFamily, Language, Script,
    SourceCache,
};
use parley::{FontContext, FontFamily, FontFamilyName, LayoutContext};

use super::shaping::Glyphs;

/// The labels whose glyphs are kept though nothing shows them: a screenful, since most are drawn right after layout.
const RECENT_LABELS: usize = 256;

#[derive(Default)]
pub(crate) struct Fonts {
    /// Made on first use, since finding the system's fonts is slow and many scenes have no text.
    contexts: Mutex<Option<Box<Contexts>>>,
    recent: Mutex<VecDeque<Glyphs>>,
    added: AtomicUsize,
}

type Contexts = (FontContext, LayoutContext<u32>);

impl Clone for Fonts {
    fn clone(&self) -> Self {
        let contexts = self.contexts.lock().unwrap_or_else(PoisonError::into_inner);
        let contexts = contexts.as_ref().map(|contexts| Box::new((contexts.0.clone(), LayoutContext::new())));
        Self { contexts: Mutex::new(contexts), ..Self::default() }
    }
}

impl Fonts {
    pub(crate) fn with<R>(&self, shape: impl FnOnce(&mut FontContext, &mut LayoutContext<u32>) -> R) -> R {
        let mut contexts = self.contexts.lock().unwrap_or_else(PoisonError::into_inner);
        let (fonts, layouts) = &mut **contexts.get_or_insert_with(|| Box::new((system_fonts(), LayoutContext::new())));
        shape(fonts, layouts)
    }

    pub(super) fn keep_a_while(&self, glyphs: &Glyphs) {
        let mut recent = self.recent.lock().unwrap_or_else(PoisonError::into_inner);
        recent.truncate(RECENT_LABELS - 1);
        recent.push_front(Arc::clone(glyphs));
    }

    /// How many files have been added.
    pub(super) fn added(&self) -> usize {
        self.added.load(Relaxed)
    }

    /// Registers the fonts in a file, and returns the names of their families.
    pub(crate) fn add(&self, file: Vec<u8>) -> Vec<String> {
        self.added.fetch_add(1, Relaxed);
        self.with(|fonts, _| {
            let families = fonts.collection.register_fonts(Blob::new(Arc::new(file)), None);
            families.into_iter().filter_map(|(id, _)| fonts.collection.family_name(id).map(str::to_owned)).collect()
        })
    }

    #[cfg(test)]
    pub(crate) fn without_system_fonts() -> Self {
        Self { contexts: Mutex::new(Some(Box::new((font_context(false), LayoutContext::new())))), ..Self::default() }
    }
}

/// The fonts that every scene starts with. They are found once.
pub fn system_fonts() -> FontContext {
    static SYSTEM: OnceLock<Mutex<FontContext>> = OnceLock::new();
    SYSTEM.get_or_init(|| Mutex::new(font_context(true))).lock().unwrap_or_else(PoisonError::into_inner).clone()
}

/// A name of its own, so that it does not hide the system's DejaVu Sans, which has more styles.
const BUNDLED_FAMILY: &str = "Silverpoint Sans";

fn font_context(system_fonts: bool) -> FontContext {
    let mut collection = Collection::new(CollectionOptions { shared: false, system_fonts });
    let has_own = collection.generic_families(GenericFamily::SansSerif).next().is_some();
    let name = FontInfoOverride { family_name: has_own.then_some(BUNDLED_FAMILY), ..Default::default() };
    let mut bundled = Vec::new();
    for font in [dejavu::sans::regular(), dejavu::sans::bold()] {
        bundled =
            collection.register_fonts(Blob::new(Arc::new(font)), Some(name)).into_iter().map(|(id, _)| id).collect();
    }
    if !has_own {
        collection.set_generic_families(GenericFamily::SansSerif, bundled.iter().copied());
    }
    add_last_resorts(&mut collection, bundled);
    FontContext { collection, source_cache: SourceCache::new_shared() }
}

/// Windows and macOS name one font for each script, and none for signs such as ✓ and ⌘. These must come after a
/// script's own font, where fontique puts only those for Han.
fn add_last_resorts(collection: &mut Collection, bundled: Vec<FamilyId>) {
    let han = FallbackKey::new(Script::from_bytes(*b"Hani"), None);
    let mut families: Vec<_> = collection.fallback_families(han).collect();
    families.extend(collection.generic_families(GenericFamily::SystemUi).take(1));
    collection.set_fallbacks(han, families.into_iter().chain(bundled));
}

/// The user's language, which decides between Chinese, Japanese and Korean forms of the same characters.
pub fn locale() -> Option<Language> {
    static LOCALE: OnceLock<Option<Language>> = OnceLock::new();
    *LOCALE.get_or_init(|| sys_locale::get_locale()?.parse().ok())
}

/// The families that a `font_family` property stands for.
pub fn font_family_list(families: Option<&str>) -> FontFamily<'static> {
    FontFamily::List(family_names(families).chain([FontFamilyName::Generic(GenericFamily::SansSerif)]).collect())
}

pub(super) fn family_names(families: Option<&str>) -> impl Iterator<Item = FontFamilyName<'static>> {
    let names = families.into_iter().flat_map(|list| list.split(',')).map(|name| name.trim().trim_matches(['\'', '"']));
    names.map(|name| match GenericFamily::parse(&name.to_ascii_lowercase()) {
        Some(generic) => FontFamilyName::Generic(generic),
        None => FontFamilyName::Named(Cow::Owned(name.to_owned())),
    })
}

#[cfg(test)]
mod tests {
    use parley::{PositionedLayoutItem, StyleProperty};

    use super::*;

    #[test]
    fn signs_that_the_default_font_lacks_are_drawn_where_the_system_names_no_fallback() {
        let mut fonts = font_context(false);
        let narrow = fonts.collection.register_fonts(
            Blob::new(Arc::new(dejavu::sans::extra_light())),
            Some(FontInfoOverride { family_name: Some("Narrow"), ..Default::default() }),
        );
        fonts.collection.set_generic_families(GenericFamily::SansSerif, narrow.into_iter().map(|(id, _)| id));
        let (text, mut layouts) = ("a ✓ ⌘", LayoutContext::<u32>::new());
        let mut builder = layouts.ranged_builder(&mut fonts, text, 1.0, false);
        builder.push_default(StyleProperty::FontFamily(font_family_list(None)));
        let mut layout = builder.build(text);
        layout.break_all_lines(None);
        let runs = layout.lines().flat_map(|line| line.items()).filter_map(|item| match item {
            PositionedLayoutItem::GlyphRun(run) => Some(Vec::from_iter(run.glyphs().map(|glyph| glyph.id))),
            _ => None,
        });
        let runs: Vec<_> = runs.collect();
        assert!(runs.len() > 1 && runs.concat().len() == 5 && !runs.concat().contains(&0), "{runs:?}");
    }
}
