//! References from one element to another, which are saved and undone as attributes are.

use std::hash::BuildHasher;

use rustc_hash::FxBuildHasher;

use super::Scene;
use crate::value::{ElementId, SceneError};

/// What the attribute of a reference starts with.
pub const REFERENCE: &str = "ref:";

impl Scene {
    /// Has `id` refer to `target` under `key`, or for `None` to nothing. Unlike an id, that survives saving, and the
    /// editor's clipboard points a copy of both at the copy.
    ///
    /// It is the target's name in the attribute `ref:KEY`. A target without a name gets one, and must keep it.
    ///
    /// ```
    /// # use silverpoint_scene::{Element, Scene};
    /// let mut scene = Scene::new();
    /// let (valve, tag) = (scene.add(Element::ellipse(9.0, 9.0))?, scene.add(Element::text_block("V-1"))?);
    /// scene.set_reference(tag, "about", valve)?;
    /// assert_eq!(scene.reference(tag, "about"), Some(valve));
    /// # Ok::<(), silverpoint_scene::SceneError>(())
    /// ```
    ///
    /// # Errors
    /// If either has been removed, or they are in two name scopes.
    pub fn set_reference(
        &mut self,
        id: ElementId,
        key: &str,
        target: impl Into<Option<ElementId>>,
    ) -> Result<(), SceneError> {
        let key = [REFERENCE, key].concat();
        let Some(target) = target.into() else { return self.edit(id)?.remove_attribute(&key).map(drop) };
        self.element(id)?;
        let own = self.element(target)?.name().map(str::to_owned);
        let name = own.clone().unwrap_or_else(|| free_name(self, target, target));
        self.edit(target)?.name(&name)?;
        if self.find_in(id, &name) != Some(target) {
            self.edit(target)?.name(own.unwrap_or_default())?;
            return Err(SceneError::UnknownName(name));
        }
        self.edit(id)?.attribute(&key, name).map(drop)
    }

    /// What the element [refers](Self::set_reference) to under `key`, while that is in the scene.
    pub fn reference(&self, id: ElementId, key: &str) -> Option<ElementId> {
        self.find_in(id, self.get(id)?.attribute(&[REFERENCE, key].concat())?)
    }
}

/// A name for `id` that is free in the scope of `member`. It is not counted up, or one that was removed would be used
/// again while something still refers to it.
pub fn free_name(scene: &Scene, member: ElementId, id: ElementId) -> String {
    let name =
        |attempt: u32| format!("Item{:08X}", FxBuildHasher.hash_one((id.to_bits(), scene.revision(), attempt)) as u32);
    (0..).map(name).find(|name| scene.find_in(member, name).is_none()).unwrap_or_default()
}
