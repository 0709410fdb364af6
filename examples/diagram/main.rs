//! A node editor: `cargo run --release --example diagram -- [FILE.xaml | --nodes COUNT | --measure]`.
//!
//! The scene is the document. Nodes and connectors are the children of one canvas, the *sheet*, so undo is the
//! scene's, and a file or the clipboard holds their XAML. `editor` joins the toolkit's parts to the rest.

mod commands;
mod editor;
mod file;
#[cfg(not(target_family = "wasm"))]
mod measure;
mod node;
mod sample;
#[cfg(test)]
mod tests;
mod toolbar;

use std::ffi::OsString;
use std::process::ExitCode;

use editor::{Editor, Start};

const MAX_NODES: usize = 200_000;

fn main() -> ExitCode {
    let arguments: Vec<_> = std::env::args_os().skip(1).collect();
    let result = match parse(&arguments) {
        Some(start) => Editor::app(start).and_then(|app| app.run()),
        #[cfg(not(target_family = "wasm"))]
        None if arguments == ["--measure"] => measure::run(),
        None => {
            eprintln!("usage: diagram [FILE.xaml | --nodes COUNT | --measure], with a count of at most {MAX_NODES}");
            return ExitCode::from(2);
        }
    };
    result.inspect_err(|error| eprintln!("{error:?}")).map_or(ExitCode::FAILURE, |()| ExitCode::SUCCESS)
}

fn parse(arguments: &[OsString]) -> Option<Start> {
    match arguments {
        [] => Some(Start::Sample),
        [flag, count] if flag == "--nodes" => {
            count.to_str()?.parse().ok().filter(|&count| count <= MAX_NODES).map(Start::Lattice)
        }
        [path] if !path.to_string_lossy().starts_with('-') => Some(Start::File(path.into())),
        _ => None,
    }
}
