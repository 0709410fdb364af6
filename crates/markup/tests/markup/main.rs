//! Loading and saving, through the public API.

mod drawings;
mod elements;
mod files;
mod fuzz;
mod limits;
mod loading;
mod messages;
mod panels;
mod random;
mod reloading;
mod resources;
mod saving;
mod setting;
mod spellings;
mod storyboards;
#[cfg(feature = "svg")]
mod svg;
mod text;
