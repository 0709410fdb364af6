//! Vector art as the source of a brush.

use std::any::Any;
use std::fmt;
use std::sync::Arc;

use silverpoint_geometry::Rect;

/// Elements frozen into a picture that stays sharp at any size, for a [`TileBrush`](crate::TileBrush).
///
/// Clones share it, and are equal.
#[derive(Clone)]
pub struct Drawing(Arc<Frozen<dyn Any + Send + Sync>>);

struct Frozen<Art: ?Sized> {
    bounds: Rect,
    art: Art,
}

impl Drawing {
    pub(crate) fn of(art: impl Any + Send + Sync, bounds: Rect) -> Self {
        Self(Arc::new(Frozen { bounds, art }))
    }

    pub(crate) fn art(&self) -> &dyn Any {
        &self.0.art
    }

    /// The part that a brush shows by default.
    pub fn bounds(&self) -> Rect {
        self.0.bounds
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
