//! What the controls build on. It is no part of the public API, and may change in any release.

pub use crate::named::{ElementProperty, element_properties, element_property};
pub use crate::xaml::{ControlKit, Convert, Fields};
