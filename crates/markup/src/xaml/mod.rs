//! XAML in.
//!
//! [`tree`] walks the elements. Each becomes a [`Tag`], whose [members](member::Member) are its attributes, property
//! elements and style setters alike; whatever reads a tag takes the members that it knows, and the rest are warnings.

mod animation;
mod binding;
mod brush;
mod control;
mod drawing;
mod effect;
#[cfg(feature = "svg")]
mod filter;
mod geometry;
mod layout;
mod member;
mod names;
mod passed_over;
mod properties;
mod reader;
mod resources;
mod root;
mod set;
mod storyboard;
mod style;
mod tag;
mod text;
mod transform;
mod tree;
mod trigger;
mod variant;

pub use control::{ControlKit, Convert, Fields};
pub(crate) use drawing::DRAWING_LEVELS;
pub(crate) use properties::can_name_a_field;
pub(crate) use reader::MAX_VALUE_LEVELS;
pub(crate) use root::load;
pub use set::set_property;
pub(crate) use set::setting_from_text;
pub use tag::Tag;
pub(crate) use tag::member_name;
pub(crate) use tree::can_name_a_class;
pub(crate) use variant::TEMPLATE_LEVELS;
