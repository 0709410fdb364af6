//! Draws a silverpoint scene with wgpu, into any texture view or to a picture. It knows no window.
//!
//! ```
//! use silverpoint_render::{Gpu, View};
//! use silverpoint_scene::{Color, Element, Scene};
//!
//! let mut scene = Scene::new();
//! scene.add(Element::ellipse(60.0, 60.0).position((20.0, 20.0)).fill(Color::ORANGE))?;
//!
//! let picture = Gpu::new()?.renderer().picture(&scene, &View::new(100, 100).background(Color::WHITE))?;
//! assert_eq!(picture.pixel(50, 50), Some(Color::ORANGE));
//! assert_eq!(picture.pixel(5, 5), Some(Color::WHITE));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! A [`Renderer`] keeps one [`View`] of one scene on the GPU and follows the scene's changes, so an element that has
//! not changed costs no CPU time; [`FrameStats`] counts the work. It runs on your own device, or on a [`Gpu`].
//!
//! # The way of a frame
//!
//! | module | does |
//! |---|---|
//! | `tree` | follows the scene's structure, with a box round each subtree and an index of those |
//! | `display` | finds the damaged pixels and the elements in them, and groups their quads into draws |
//! | `paint` | turns an element's fill, stroke and text into meshes, glyphs and brushes |
//! | `mesh` | cuts an outline into quads whose pixels work out their exact coverage |
//! | `heap` | holds all of that in one array, and notes what changed |
//! | `frame` | plans the passes: layers, effects, and the target's format |
//! | `gpu` | pipelines, uploads and read-back, for each version of wgpu |

mod cache;
mod display;
mod error;
mod frame;
mod gpu;
mod heap;
mod mesh;
#[cfg(any(feature = "wgpu-29", feature = "wgpu-30"))]
mod older;
mod paint;
mod picture;
mod renderer;
mod retained;
mod stats;
mod tree;
mod view;
#[cfg(feature = "wgpu-29")]
pub mod wgpu_29;
#[cfg(feature = "wgpu-30")]
pub mod wgpu_30;

pub use error::RenderError;
pub use gpu::Gpu;
pub use picture::PictureOptions;
pub use renderer::Renderer;
pub use stats::FrameStats;
pub use view::{Redraw, View};
pub use wgpu;
