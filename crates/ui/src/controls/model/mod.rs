//! What every control stands on: its definition, its parts, its looks, and properties and bindings by name.

pub(super) mod binding;
pub(super) mod choice;
pub(super) mod class;
pub(super) mod content;
mod control;
mod data;
pub(super) mod dress;
mod feed;
pub(super) mod format;
pub(super) mod look;
mod migration;
pub(super) mod parts;
pub(super) mod properties;
pub(super) mod states;
mod template;
pub(super) mod triggers;

pub use binding::unresolved_bindings;
pub(super) use control::teach;
pub use control::{Control, Field};
pub use data::to_variant;
pub(super) use data::{Context, Origin};
pub use feed::{PropertyChange, PropertyFeed};
pub use look::Look;
pub use parts::{part, presenter};
pub use properties::PropertyInfo;
pub(super) use template::copy_for_data;
