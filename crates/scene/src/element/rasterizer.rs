//! A rasterizer as the value of a property. What it does needs a scene, which cannot be named here.

use std::any::Any;
use std::fmt;
use std::sync::Arc;

/// A [`Rasterizer`](crate::backend::Rasterizer) as the value of a property. Clones share it, and are equal.
#[derive(Clone)]
pub struct SharedRasterizer(pub(crate) Arc<dyn Any + Send + Sync>);

impl PartialEq for SharedRasterizer {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}

impl fmt::Debug for SharedRasterizer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Rasterizer")
    }
}
