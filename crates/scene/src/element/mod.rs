//! What one element holds: the table of properties, their checks, and the builder.

mod attributes;
mod builder;
mod dirty;
mod layer;
mod marks;
mod panel;
mod property;
mod rasterizer;
mod relevance;
mod settings;
mod standing;
mod style;
mod validate;

pub use attributes::{Attribute, Attributes, attribute_key, attribute_name};
pub use builder::Element;
pub use dirty::Dirty;
pub use layer::{Layer, Tier};
pub(crate) use marks::Marks;
pub(crate) use panel::Arranger;
pub use panel::{Panel, PanelChildren, SharedPanel};
pub use property::{Property, Setting};
pub(crate) use property::{property_table, rows};
pub use rasterizer::SharedRasterizer;
#[cfg(feature = "text")]
pub(crate) use settings::ShapedAsEditor;
pub(crate) use settings::{Settings, SharedSettings};
pub use standing::{Dresser, Standing};
pub use style::{Action, Cause, Rules, State, Steering, Style, Trigger};
pub(crate) use validate::Inline;
