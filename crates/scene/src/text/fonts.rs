//! The fonts that a scene can use.

use std::borrow::Cow;
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use parley::fontique::{Blob, Collection, CollectionOptions, GenericFamily, SourceCache};
use parley::{FontContext, FontFamily, FontFamilyName, LayoutContext};

use crate::journal::Dirty;
use crate::{Kind, Scene, SceneError};

/// Made on first use, since finding the system's fonts is slow and many scenes have no text.
#[derive(Default)]
pub(crate) struct Fonts(Mutex<Option<Box<Contexts>>>);

type Contexts = (FontContext, LayoutContext<u32>);

impl Fonts {
    pub(crate) fn with<R>(&self, shape: impl FnOnce(&mut FontContext, &mut LayoutContext<u32>) -> R) -> R {
        static SYSTEM: OnceLock<Mutex<FontContext>> = OnceLock::new();
        let mut contexts = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let (fonts, layouts) = &mut **contexts.get_or_insert_with(|| {
            let system = SYSTEM.get_or_init(|| Mutex::new(font_context(true)));
            Box::new((system.lock().unwrap_or_else(PoisonError::into_inner).clone(), LayoutContext::new()))
        });
        shape(fonts, layouts)
    }
}

fn font_context(system_fonts: bool) -> FontContext {
    let mut collection = Collection::new(CollectionOptions { shared: false, system_fonts });
    if collection.generic_families(GenericFamily::SansSerif).next().is_none() {
        for font in [dejavu::sans::regular(), dejavu::sans::bold()] {
            let families = collection.register_fonts(Blob::new(Arc::new(font)), None);
            collection.set_generic_families(GenericFamily::SansSerif, families.into_iter().map(|(id, _)| id));
        }
    }
    FontContext { collection, source_cache: SourceCache::new_shared() }
}

/// Lends the scene's fonts, for an editor that must shape as a text block does. `shape` must not read the scene.
pub fn with_fonts<R>(scene: &Scene, shape: impl FnOnce(&mut FontContext, &mut LayoutContext<u32>) -> R) -> R {
    scene.fonts.with(shape)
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

impl Scene {
    /// Makes the fonts in a TrueType or OpenType file available to this scene, and returns the names of their families.
    ///
    /// A saved scene names its families and does not hold the fonts.
    ///
    /// # Errors
    /// If the bytes hold no font.
    pub fn add_font(&mut self, file: impl Into<Vec<u8>>) -> Result<Vec<String>, SceneError> {
        let names: Vec<_> = self.fonts.with(|fonts, _| {
            let families = fonts.collection.register_fonts(Blob::new(Arc::new(file.into())), None);
            families.into_iter().filter_map(|(id, _)| fonts.collection.family_name(id).map(str::to_owned)).collect()
        });
        if names.is_empty() {
            return Err(SceneError::NotAFont);
        }
        let texts: Vec<_> =
            self.subtree(self.root).filter(|&id| self.nodes[id].settings.kind == Kind::TextBlock).collect();
        texts.into_iter().for_each(|id| self.invalidate_layout(id, Dirty::TEXT));
        self.revision += 1;
        Ok(names)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Element;

    fn width_of(scene: &mut Scene, text: Element) -> f64 {
        let id = scene.add(text.font_size(20.0)).unwrap();
        scene.element(id).unwrap().actual_size().x
    }

    fn without_system_fonts() -> Scene {
        let mut scene = Scene::new();
        scene.fonts = Fonts(Mutex::new(Some(Box::new((font_context(false), LayoutContext::new())))));
        scene
    }

    #[test]
    fn a_machine_without_fonts_shapes_with_the_fallback() {
        let mut scene = without_system_fonts();
        let (narrow, wide) =
            (width_of(&mut scene, Element::text_block("iii")), width_of(&mut scene, Element::text_block("WWW")));
        assert!(narrow > 10.0 && wide > 3.0 * narrow, "{narrow} {wide}");
    }

    #[test]
    fn an_added_font_is_used_by_text_that_already_names_it() {
        let mut scene = without_system_fonts();
        let text = scene.add(Element::text_block("iii").font_family("Nonesuch, DejaVu Sans Mono")).unwrap();
        let before = scene.element(text).unwrap().actual_size().x;
        assert_eq!(scene.add_font(dejavu::sans_mono::regular()), Ok(vec!["DejaVu Sans Mono".to_owned()]));
        assert!(scene.element(text).unwrap().actual_size().x > 2.0 * before);
        assert_eq!(scene.add_font(b"not a font".as_slice()), Err(SceneError::NotAFont));
    }
}
