//! A scene that can be asked what is where.

use std::ops::{Deref, DerefMut};

use silverpoint_scene::Scene;
use silverpoint_scene::backend::Lazy;

use crate::Query;
use crate::index::Index;
use crate::space::Space;
use crate::walk::Walk;

/// A [`Scene`] with a spatial index. It has all the methods of the scene, and answers questions about regions.
///
/// An element's *region* is what it and its descendants cover with fill, stroke or background, cut by clips, without
/// what is collapsed, disabled, not hit-testable or on no layer. Regions are closed, so touching counts. Points and
/// lengths are in host coordinates, and answers are exact to 0.01 host units under any transform.
///
/// The first query after an edit brings the index up to date, at a cost that follows the edit. Any number of threads
/// can query at once. An element that has been removed has an empty region.
///
/// ```
/// # use silverpoint_hit::Stage;
/// # use silverpoint_scene::{Color, Element};
/// let mut stage = Stage::new();
/// let rock = stage.add(Element::ellipse(100.0, 100.0).fill(Color::GRAY))?;
/// let ship = stage.add(Element::rectangle(10.0, 10.0).fill(Color::SILVER))?;
/// assert!(stage.boxes_overlap(ship, rock) && !stage.overlaps(ship, rock));
///
/// stage.edit(ship)?.position((10.0, 10.0))?;
/// assert!(stage.overlaps(ship, rock));
/// assert_eq!(stage.elements_at((19.0, 19.0)), [ship, rock, stage.root()]);
/// # Ok::<(), silverpoint_scene::SceneError>(())
/// ```
#[derive(Default)]
#[doc(alias = "VisualTreeHelper")]
pub struct Stage {
    scene: Scene,
    index: Lazy<Index>,
}

impl Stage {
    /// A stage whose root is an empty canvas.
    pub fn new() -> Self {
        Self::default()
    }

    /// The scene, without the index.
    pub fn into_scene(self) -> Scene {
        self.scene
    }

    /// Starts a query of the whole scene, to narrow by subtree, layers or a predicate.
    #[inline]
    pub fn query(&self) -> Query<'_> {
        Query::new(self)
    }

    #[inline]
    pub(crate) fn index(&self) -> &Index {
        self.index.get(|index| index.refresh(&self.scene))
    }

    #[inline]
    pub(crate) fn walk(&self) -> Walk<'_> {
        Walk::new(Space::host(self.index()))
    }
}

/// The copy has the same ids, and makes its own index at its first query.
impl Clone for Stage {
    fn clone(&self) -> Self {
        self.scene.clone().into()
    }
}

impl From<Scene> for Stage {
    fn from(scene: Scene) -> Self {
        Self { scene, index: Lazy::default() }
    }
}

impl Deref for Stage {
    type Target = Scene;

    #[inline]
    fn deref(&self) -> &Scene {
        &self.scene
    }
}

impl DerefMut for Stage {
    #[inline]
    fn deref_mut(&mut self) -> &mut Scene {
        self.index.make_stale();
        &mut self.scene
    }
}

impl std::fmt::Debug for Stage {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Stage").field("scene", &self.scene).finish_non_exhaustive()
    }
}
