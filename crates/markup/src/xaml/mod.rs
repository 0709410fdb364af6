//! XAML in.
//!
//! [`tree`] walks the elements. Each becomes a [`Tag`], whose [members](member::Member) are its attributes, property
//! elements and style setters alike; whatever reads a tag takes the members that it knows, and the rest are warnings.

mod animation;
mod brush;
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
mod tag;
mod text;
mod transform;
mod tree;

pub(crate) use drawing::DRAWING_LEVELS;
pub(crate) use reader::MAX_VALUE_LEVELS;
pub(crate) use root::load;
pub use set::set_property;
pub use tag::Tag;
