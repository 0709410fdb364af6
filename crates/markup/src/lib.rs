//! XAML and SVG in; XAML, SVG and PDF out; for silverpoint.
//!
//! A [`Document`] is a loaded file: add it to a scene like any other element. A [`Loader`] has the options.
//! [`save`] writes XAML, and `Export` the others.
//!
//! ```
//! use silverpoint_markup::{Document, set_property};
//! use silverpoint_scene::Scene;
//!
//! let mut scene = Scene::new();
//! let ship = scene.add(Document::parse(
//!     r#"<Canvas><Polygon x:Name="Hull" Points="0,0 30,10 0,20" Fill="Silver"/></Canvas>"#,
//! )?)?;
//! let hull = scene.require_in(ship, "Hull")?;
//! set_property(&mut scene, hull, "Stroke", "Black")?;
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! Nothing is dropped silently. Malformed XML, a bad value and a document past the [`Limits`] are a [`LoadError`];
//! what is not supported is a [`Warning`], and the rest loads. Both have a [`Location`].

#[doc(hidden)]
pub mod backend;
mod dashes;
mod document;
mod encoding;
mod error;
mod exactness;
#[cfg(feature = "svg")]
mod export;
mod files;
#[cfg(feature = "svg")]
mod filter;
mod limits;
mod loader;
mod named;
mod save;
mod source;
#[cfg(feature = "svg")]
mod svg;
mod vocabulary;
mod xaml;
mod xml;

pub use document::Document;
pub use error::{LoadError, LoadErrorKind, Location, Warning};
#[cfg(feature = "svg")]
pub use export::{Export, Exported};
pub use limits::Limits;
pub use loader::Loader;
pub use save::{SaveError, save, to_xaml};
pub use xaml::{Tag, set_property};
