//! The scene inside a drawing, which the brushes that hold one cannot name.

use silverpoint_geometry::Rect;

use super::Scene;
use crate::element::Element;
use crate::value::{Drawing, SceneError};

impl Drawing {
    /// Freezes `art`, of which `bounds` is the part that a brush shows by default.
    ///
    /// # Errors
    /// As [`Scene::add`].
    pub fn new(art: Element, bounds: Rect) -> Result<Self, SceneError> {
        let mut scene = Scene::new();
        scene.add(art)?;
        Ok(Self::of(scene, bounds))
    }

    /// A scene whose root's only child is the art.
    pub fn scene(&self) -> &Scene {
        self.art().downcast_ref().unwrap_or_else(|| unreachable!("only `new` makes a drawing"))
    }
}
