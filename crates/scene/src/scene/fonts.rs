//! A scene's fonts.

use parley::{FontContext, LayoutContext};

use super::Scene;
use crate::element::{Dirty, ShapedAsEditor};
use crate::value::{ElementId, Kind, SceneError};

/// Lends the scene's fonts, for an editor that must shape as a text block does. `shape` must not read the scene.
pub fn with_fonts<R>(scene: &Scene, shape: impl FnOnce(&mut FontContext, &mut LayoutContext<u32>) -> R) -> R {
    scene.model.fonts.with(shape)
}

/// Makes a text block take all its glyphs from one list of families. parley's editor can do no other, and its caret
/// would stray from the text.
pub fn shape_as_editor(scene: &mut Scene, block: ElementId) {
    if scene.get(block).is_some_and(|block| block.data::<ShapedAsEditor>().is_none()) {
        scene.model.tree.nodes[block].settings.set_data(ShapedAsEditor);
        scene.model.invalidate_layout(block, Dirty::TEXT);
    }
}

impl Scene {
    /// Makes the fonts in a TrueType or OpenType file available to this scene, and returns the names of their families.
    ///
    /// A saved scene names its families and does not hold the fonts.
    ///
    /// # Errors
    /// If the bytes hold no font.
    pub fn add_font(&mut self, file: impl Into<Vec<u8>>) -> Result<Vec<String>, SceneError> {
        let names = self.model.fonts.add(file.into());
        if names.is_empty() {
            return Err(SceneError::NotAFont);
        }
        let texts: Vec<_> = self
            .subtree(self.root())
            .filter(|&id| self.model.tree.nodes[id].settings.kind == Kind::TextBlock)
            .collect();
        texts.into_iter().for_each(|id| self.model.invalidate_layout(id, Dirty::TEXT));
        self.model.tree.revision += 1;
        Ok(names)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::element::Element;
    use crate::text::Fonts;

    fn width_of(scene: &mut Scene, text: Element) -> f64 {
        let id = scene.add(text.font_size(20.0)).unwrap();
        scene.element(id).unwrap().actual_size().x
    }

    fn without_system_fonts() -> Scene {
        let mut scene = Scene::new();
        scene.model.fonts = Fonts::without_system_fonts();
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
