//! The examples as a static site.

mod server;

use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

use flate2::Compression;
use flate2::write::GzEncoder;

use crate::cross::{WASM, cargo_for};
use crate::{Result, cargo, run, target, workspace};
pub(crate) use server::{Server, serve};

/// Each example's name, title and one sentence. Its picture is `docs/pictures/NAME.png`.
#[rustfmt::skip]
const PAGES: &[(&str, &str, &str)] = &[
    ("whiteboard", "Whiteboard", "Pen, shapes, notes and arrows, with layers, pages and export."),
    ("diagram", "Diagram", "A node editor with snapping, undo and a minimap. Connectors end on the true outline."),
    ("dashboard", "Dashboard", "A live SVG plant, 100,000 alarms and a trend of a million samples, in two themes."),
    ("viewer", "Viewer", "Drop or choose an SVG or XAML file, and point at any shape in it."),
    ("asteroids", "Asteroids", "Concave rocks, and no colliders. Press F3 to see what collisions see."),
    ("controls", "Controls", "Every control, from buttons to a table of a million rows."),
    ("platformer", "Platformer", "Run and jump on tiles, curves and lifts, just as they are drawn."),
    ("artillery", "Artillery", "Shells carve the ground, and what is left of it is what they hit next."),
    ("gallery", "Drawing", "Gradients, pens, clips, masks, shadows and text."),
    ("dogfight", "Dogfight", "The small game that the tutorial builds."),
    ("ship", "Ship", "Fly into the hollow of the rock: the boxes overlap, and the shapes do not."),
];

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Build {
    /// Every page, optimised for size.
    Site,
    /// The diagram alone, not optimised, and without SVG and PDF.
    Quick,
}

impl Build {
    fn profile(self) -> &'static str {
        if self == Self::Site { "wasm" } else { "cross" }
    }

    fn pages(self) -> impl Iterator<Item = &'static (&'static str, &'static str, &'static str)> {
        PAGES.iter().filter(move |(name, ..)| self == Self::Site || *name == "diagram")
    }

    /// What cargo builds. The probe is built with the rest, so that all share one set of features.
    pub(crate) fn selection(self) -> Vec<&'static str> {
        let packages = ["--package=silverpoint-examples", "--package=silverpoint-probe", "--bin=probe"];
        let features = (self == Self::Quick).then_some("--no-default-features");
        packages.into_iter().chain(features).chain(self.pages().flat_map(|&(name, ..)| ["--example", name])).collect()
    }

    fn module(self, path: &str) -> PathBuf {
        target().join(WASM).join(self.profile()).join(path).with_extension("wasm")
    }

    /// Compiles the modules, and the tool that makes their loaders.
    pub(crate) fn compile(self) -> Result {
        run(cargo_for(WASM)?.args(["build", "--profile", self.profile(), "--target", WASM]).args(self.selection()))?;
        let arguments = ["build", "--quiet", "--locked", "--profile=tool", "--manifest-path=xtask/bindgen/Cargo.toml"];
        run(cargo().args(arguments).arg("--target-dir").arg(target().join("bindgen")))
    }

    /// Writes the gallery and its pages into an empty folder, with the loaders of any further modules.
    fn write(self, site: &Path, further: &[&str]) -> Result {
        self.compile()?;
        let examples = self.pages().map(|(name, ..)| self.module(&format!("examples/{name}")));
        bind(site, examples.chain(further.iter().map(|name| self.module(name))))?;
        let mut cards = String::new();
        for &(name, title, sentence) in self.pages() {
            fs::copy(workspace().join(format!("docs/pictures/{name}.png")), site.join(name).join("picture.png"))
                .map_err(|cause| format!("docs/pictures/{name}.png: {cause}"))?;
            let (title, sentence) = (escape(title), escape(sentence));
            let fields = [("name", name), ("title", &title), ("sentence", &sentence)];
            fs::write(site.join(name).join("index.html"), fill("page.html", &fields)?)?;
            cards += &fill("card.html", &fields)?;
        }
        fs::write(site.join("index.html"), fill("index.html", &[("cards", &cards)])?)?;
        ["style.css", "icon.svg"].into_iter().try_for_each(|file| Ok(fs::write(site.join(file), fill(file, &[])?)?))
    }

    /// Writes the pages, and that of the probe, which is no part of the site.
    pub(crate) fn write_with_probe(self, site: &Path) -> Result {
        self.write(site, &["probe"])?;
        let page = r#"<!doctype html><link rel="icon" href="data:,"><script type="module">import init from "./probe.js"; init();</script>"#;
        Ok(fs::write(site.join("probe/index.html"), page)?)
    }
}

/// Builds the site, and returns its folder.
pub(crate) fn build() -> Result<PathBuf> {
    let site = target().join("web");
    if site.exists() {
        fs::remove_dir_all(&site)?;
    }
    Build::Site.write(&site, &[])?;
    let megabytes = packed_megabytes(&site.join("ship"))?;
    println!("The site is in {}. The ship's page is {megabytes:.2} MB with gzip.", site.display());
    Ok(site)
}

fn bind(site: &Path, modules: impl IntoIterator<Item = PathBuf>) -> Result {
    run(Command::new(target().join(format!("bindgen/tool/bindgen{}", env::consts::EXE_SUFFIX))).arg(site).args(modules))
}

/// A file of `examples/web`, with each `{{field}}` filled in.
fn fill(file: &str, fields: &[(&str, &str)]) -> Result<String> {
    let template = fs::read_to_string(workspace().join("examples/web").join(file))?;
    Ok(fields.iter().fold(template, |text, (field, value)| text.replace(&format!("{{{{{field}}}}}"), value)))
}

fn escape(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;").replace('"', "&quot;")
}

/// What a visitor of a page downloads from a server that compresses.
fn packed_megabytes(page: &Path) -> Result<f64> {
    let mut bytes = 0;
    for file in fs::read_dir(page)? {
        let (file, mut packer) = (file?.path(), GzEncoder::new(Vec::new(), Compression::best()));
        if !file.ends_with("picture.png") {
            packer.write_all(&fs::read(file)?)?;
            bytes += packer.finish()?.len();
        }
    }
    Ok(bytes as f64 / 1e6)
}
