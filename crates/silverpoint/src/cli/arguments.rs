//! What the command line accepts.

use std::path::PathBuf;

use clap::{Parser, Subcommand};
use silverpoint::glam::UVec2;

use crate::load::Reading;
use crate::{convert, query, render};

/// Draws XAML and SVG scenes, and tells what is under a point and what touches what.
///
/// The exit status is 0 on success, 1 for input that cannot be used, and 2 for a wrong call.
#[derive(Parser)]
#[command(name = "silverpoint", version)]
pub(crate) struct Arguments {
    #[command(subcommand)]
    pub(crate) command: Option<Command>,
    #[command(flatten)]
    pub(crate) reading: Reading,
}

#[derive(Subcommand)]
pub(crate) enum Command {
    /// Shows a file in a window; without one, the ship and the asteroid (the default command)
    View {
        /// A XAML or SVG file, which is loaded again whenever it is saved
        file: Option<PathBuf>,
    },
    /// Draws files to PNG pictures, without a window
    Render(render::Options),
    /// Lists the elements at a point, front to back
    Hit(query::Hit),
    /// Tells whether two named elements overlap
    Overlap(query::Overlap),
    /// Answers queries and makes edits, one JSON object for each line of standard input
    Query(query::Source),
    /// Reads XAML or SVG, and writes XAML, SVG or PDF
    Convert(convert::Options),
}

/// Reads `WxH`.
pub(crate) fn size(text: &str) -> Result<UVec2, String> {
    let side = |text: &str| text.trim().parse().ok().filter(|&side: &u32| side > 0);
    let size =
        text.split_once(['x', 'X', '×']).and_then(|(width, height)| Some(UVec2::new(side(width)?, side(height)?)));
    size.ok_or_else(|| "write a width and a height above 0, as in 800x600".to_owned())
}
