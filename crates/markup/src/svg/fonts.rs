//! The scene's fonts, as usvg asks for them.

use std::collections::{BTreeSet, HashMap};
use std::sync::{Arc, Mutex, Once, PoisonError};

use silverpoint_scene::backend::parley::FontContext;
use silverpoint_scene::backend::parley::fontique::{
    Attributes, Blob, FontStyle, FontWeight, FontWidth, GenericFamily, QueryFamily, QueryFont, QueryStatus, Script,
};
use silverpoint_scene::backend::system_fonts;
use skrifa::FontRef;
use skrifa::raw::TableProvider;
use unicode_script::UnicodeScript;
use usvg::{Font, FontData, FontFamily, FontKey, FontResolver, FontStretch};

use crate::error::quoted;
use crate::xml::Xml;

/// Families that many files name and many systems lack, and free ones with the same widths.
const STAND_INS: [(&str, &str); 6] = [
    ("Arial", "Liberation Sans"),
    ("Helvetica", "Arial, Liberation Sans"),
    ("Times New Roman", "Liberation Serif"),
    ("Times", "Times New Roman, Liberation Serif"),
    ("Courier New", "Liberation Mono, monospace"),
    ("Courier", "Courier New, Liberation Mono, monospace"),
];

/// A `font_family` property for these families, with stand-ins after them.
pub(super) fn family_list(families: &[FontFamily]) -> String {
    let mut names: Vec<&str> = families.iter().map(name_of).collect();
    if families.iter().all(|family| matches!(family, FontFamily::Named(_))) || families.len() > 1 {
        let generics =
            names.split_off(families.iter().take_while(|family| matches!(family, FontFamily::Named(_))).count());
        let stand_ins = STAND_INS.iter().filter(|(name, _)| names.iter().any(|named| named.eq_ignore_ascii_case(name)));
        let stand_ins: Vec<_> = stand_ins.flat_map(|(_, others)| others.split(", ")).collect();
        let last_resort = (generics.is_empty() && names.iter().any(|name| has_serifs(name))).then_some("serif");
        for name in stand_ins.into_iter().chain(generics).chain(last_resort) {
            if !names.contains(&name) {
                names.push(name);
            }
        }
    }
    names.join(", ")
}

fn name_of(family: &FontFamily) -> &str {
    match family {
        FontFamily::Named(name) => name,
        FontFamily::Serif => "serif",
        FontFamily::SansSerif => "sans-serif",
        FontFamily::Cursive => "cursive",
        FontFamily::Fantasy => "fantasy",
        FontFamily::Monospace => "monospace",
    }
}

/// Whether a serif is the better stand-in, should the family be missing.
fn has_serifs(family: &str) -> bool {
    const MARKS: [&str; 8] = ["times", "roman", "georgia", "garamond", "cambria", "palatino", "mincho", "serif"];
    let name = family.to_ascii_lowercase();
    !name.contains("sans") && MARKS.iter().any(|mark| name.contains(mark))
}

/// A font collection, and what has been looked up in it.
pub(crate) struct Fonts(Mutex<Searches>);

/// A font, a character that it must have, and the fonts that have been tried.
type Search = (Font, Option<char>, Vec<FontKey>);

#[derive(Default)]
struct Searches {
    /// The system's are found when the first text needs them.
    context: Option<FontContext>,
    /// By their keys.
    faces: Vec<(Blob<u8>, u32)>,
    /// A search may open font after font, so none is repeated.
    done: HashMap<Search, Option<FontKey>>,
    missing: BTreeSet<char>,
}

impl Fonts {
    pub(crate) fn new(context: Option<FontContext>) -> Self {
        Self(Mutex::new(Searches { context, ..Searches::default() }))
    }

    fn searches(&self) -> std::sync::MutexGuard<'_, Searches> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Has another thread find the system's fonts meanwhile, if the document will need them.
    pub(super) fn look_ahead(&self, xml: &Xml) {
        static BEGUN: Once = Once::new();
        let is_needed = || self.searches().context.is_none() && xml.nodes().any(|node| node.name() == "text");
        if !cfg!(target_family = "wasm") && !BEGUN.is_completed() && is_needed() {
            // Without the thread, the first text finds them.
            BEGUN.call_once(|| drop(std::thread::Builder::new().spawn(|| drop(system_fonts()))));
        }
    }

    /// Whether the font draws glyphs as SVG pictures, which usvg can and a text block cannot.
    pub(super) fn has_svg_glyphs(&self, key: FontKey) -> bool {
        let searches = self.searches();
        let file =
            searches.faces.get(key.0 as usize).and_then(|(blob, index)| FontRef::from_index(blob.data(), *index).ok());
        file.is_some_and(|file| file.svg().is_ok() && file.colr().is_err())
    }

    pub(super) fn warn_of_missing(&self, xml: &Xml) {
        let missing = std::mem::take(&mut self.searches().missing);
        let Some(&first) = missing.first() else { return };
        let place = xml.source.text.find(first).map_or(xml.root().place(), |offset| xml.source.at(offset));
        place.warn(format!("no font on this system has the characters {}", quoted(&String::from_iter(&missing))));
    }
}

impl Searches {
    fn find(&mut self, search: Search) -> Option<FontKey> {
        if let Some(&known) = self.done.get(&search) {
            return known;
        }
        let (font, character, used) = &search;
        let (context, faces) = (self.context.get_or_insert_with(system_fonts), &mut self.faces);
        let key_of = |faces: &[(Blob<u8>, u32)], face: &QueryFont| {
            let known = faces.iter().position(|(blob, index)| blob.id() == face.blob.id() && *index == face.index);
            FontKey(known.unwrap_or(faces.len()) as u64)
        };
        let fits = |face: &QueryFont| {
            let has = |character| face.charmap().and_then(|map| map.map(character)).is_some_and(|glyph| glyph != 0);
            character.is_none_or(has) && !used.contains(&key_of(faces, face))
        };
        let list = family_list(font.families());
        let named = list
            .split(", ")
            .map(|name| GenericFamily::parse(name).map_or(QueryFamily::Named(name), QueryFamily::Generic));
        let usual = named.chain([GenericFamily::SansSerif, GenericFamily::Emoji].map(QueryFamily::Generic)).collect();
        let found = first_fitting(context, usual, font, *character, fits).or_else(|| {
            let mut all: Vec<String> = context.collection.family_names().map(str::to_owned).collect();
            all.sort();
            first_fitting(context, all.iter().map(|name| QueryFamily::Named(name)).collect(), font, None, fits)
        });
        let key = found.as_ref().map(|face| key_of(faces, face));
        match (found, character) {
            (Some(face), _) if key == Some(FontKey(faces.len() as u64)) => faces.push((face.blob, face.index)),
            (None, Some(character)) => drop(self.missing.insert(*character)),
            _ => {}
        }
        self.done.insert(search, key);
        key
    }
}

/// Tries `families`, and then those that the system has for the script of `character`.
fn first_fitting(
    context: &mut FontContext,
    families: Vec<QueryFamily<'_>>,
    font: &Font,
    character: Option<char>,
    fits: impl Fn(&QueryFont) -> bool,
) -> Option<QueryFont> {
    let mut query = context.collection.query(&mut context.source_cache);
    query.set_families(families);
    query.set_attributes(attributes(font));
    if let Some(character) = character {
        query.set_fallbacks(Script::from_bytes(character.script().as_iso15924_tag().to_be_bytes()));
    }
    let mut found = None;
    query.matches_with(|face| {
        found = fits(face).then(|| face.clone());
        if found.is_some() { QueryStatus::Stop } else { QueryStatus::Continue }
    });
    found
}

fn attributes(font: &Font) -> Attributes {
    let width = match font.stretch() {
        FontStretch::UltraCondensed => FontWidth::ULTRA_CONDENSED,
        FontStretch::ExtraCondensed => FontWidth::EXTRA_CONDENSED,
        FontStretch::Condensed => FontWidth::CONDENSED,
        FontStretch::SemiCondensed => FontWidth::SEMI_CONDENSED,
        FontStretch::Normal => FontWidth::NORMAL,
        FontStretch::SemiExpanded => FontWidth::SEMI_EXPANDED,
        FontStretch::Expanded => FontWidth::EXPANDED,
        FontStretch::ExtraExpanded => FontWidth::EXTRA_EXPANDED,
        FontStretch::UltraExpanded => FontWidth::ULTRA_EXPANDED,
    };
    let style = if font.style() == usvg::FontStyle::Normal { FontStyle::Normal } else { FontStyle::Italic };
    Attributes::new(width, style, FontWeight::new(font.weight().into()))
}

impl FontResolver for Fonts {
    fn select_font(&self, font: &Font) -> Option<FontKey> {
        self.searches().find((font.clone(), None, Vec::new()))
    }

    fn select_fallback(&self, character: char, font: &Font, used: &[FontKey]) -> Option<FontKey> {
        self.searches().find((font.clone(), Some(character), used.to_vec()))
    }

    fn load(&self, key: FontKey) -> Option<FontData> {
        let (blob, index) = self.searches().faces.get(key.0 as usize)?.clone();
        Some(FontData { data: Arc::new(blob), index })
    }
}
