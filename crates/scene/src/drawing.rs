//! Vector art as the source of a brush.

use std::fmt;
use std::sync::Arc;

use silverpoint_geometry::Rect;

use crate::{Element, Scene, SceneError};

/// Elements frozen into a picture that stays sharp at any size, for a [`TileBrush`](crate::TileBrush).
///
/// Clones share it, and are equal.
#[derive(Clone)]
pub struct Drawing(Arc<(Scene, Rect)>);

impl Drawing {
    /// Freezes `art`, of which `bounds` is the part that a brush shows by default.
    ///
    /// # Errors
    /// As [`Scene::add`].
    pub fn new(art: Element, bounds: Rect) -> Result<Self, SceneError> {
        let mut scene = Scene::new();
        scene.add(art)?;
        Ok(Self(Arc::new((scene, bounds))))
    }

    /// A scene whose root's only child is the art.
    pub fn scene(&self) -> &Scene {
        &self.0.0
    }

    /// The part that a brush shows by default.
    pub fn bounds(&self) -> Rect {
        self.0.1
    }
}

impl PartialEq for Drawing {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}

impl fmt::Debug for Drawing {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Drawing").field("bounds", &self.bounds()).finish_non_exhaustive()
    }
}
