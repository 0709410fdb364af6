//! Programs that show silverpoint in use: `cargo run --release --example NAME`.
//!
//! This library has what they need of a desktop and a browser alike, beyond the toolkit. It also makes the Rust in the
//! README and the manual into doctests.

#[path = "platform/feed.rs"]
pub mod feed;
#[path = "platform/files.rs"]
pub mod files;
#[cfg(target_family = "wasm")]
#[path = "platform/page.rs"]
mod page;
#[path = "platform/storage.rs"]
pub mod storage;
#[path = "platform/unsaved.rs"]
pub mod unsaved;

#[path = "platform/icon.rs"]
pub mod icon;

macro_rules! manual {
    ($($name:ident: $file:literal,)*) => {$(
        #[cfg(doctest)]
        #[doc = include_str!(concat!("../", $file))]
        mod $name {}
    )*};
}

manual! {
    readme: "README.md",
    architecture: "docs/architecture.md",
    browser: "docs/browser.md",
    command_line: "docs/command-line.md",
    contributing: "docs/contributing.md",
    controls: "docs/controls.md",
    editors: "docs/editors.md",
    events_and_layout: "docs/events-and-layout.md",
    export: "docs/export.md",
    from_silverlight: "docs/from-silverlight.md",
    games: "docs/games.md",
    hit_testing: "docs/hit-testing.md",
    markup: "docs/markup.md",
    performance: "docs/performance.md",
    platforms: "docs/platforms.md",
    rendering: "docs/rendering.md",
    styles_and_data: "docs/styles-and-data.md",
    svg: "docs/svg.md",
    tutorial: "docs/tutorial.md",
}
