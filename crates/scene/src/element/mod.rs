//! What one element holds: the table of properties, their checks, and the builder.

mod builder;
mod dirty;
mod marks;
mod panel;
mod property;
mod rasterizer;
mod relevance;
mod settings;
mod validate;

pub use builder::Element;
pub use dirty::Dirty;
pub(crate) use marks::Marks;
pub(crate) use panel::Arranger;
pub use panel::{Panel, PanelChildren, SharedPanel};
pub use property::{Property, Setting};
pub(crate) use property::{property_table, rows};
pub use rasterizer::SharedRasterizer;
#[cfg(feature = "text")]
pub(crate) use settings::ShapedAsEditor;
pub(crate) use settings::{Settings, SharedSettings};
pub(crate) use validate::Inline;
