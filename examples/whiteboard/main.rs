//! A whiteboard: `cargo run --release --example whiteboard`.
//!
//! The editing is a [`Board`](silverpoint::editor::Board) for each page. `editing` and `items` are all that this adds to
//! it; the rest is the window, its panels and its files.

mod chrome;
mod editing;
mod file;
mod items;
mod layers;
mod properties;
mod sample;
#[cfg(test)]
mod tests;

use silverpoint::prelude::*;

fn main() -> Result {
    editing::Whiteboard::app(Some("whiteboard.xaml".into()))?.run()
}
