//! The site, as a visitor uses it.

use std::collections::HashSet;

use serde_json::json;

use super::chromium::Chromium;
use super::tab::{CONTROL, Screenshot, Tab};
use crate::Result;

const WINDOW: (u32, u32) = (1200, 800);
/// The height of a page's heading.
const HEADING: u32 = 40;

/// Whether the canvas shows more than a few flat colours, or the words that stand in for it.
fn is_drawn(shot: &Screenshot) -> bool {
    let canvas = &shot.pixels[(HEADING * shot.width) as usize..];
    let is_colourful = |pixel: &&u32| (**pixel >> 16).abs_diff(**pixel & 0xFF) > 64;
    canvas.iter().filter(is_colourful).collect::<HashSet<_>>().len() > 16
}

fn open<'a>(chromium: &'a mut Chromium, name: &str) -> Result<(Tab<'a>, Screenshot)> {
    let mut tab = Tab::open(chromium, &format!("{name}/"), WINDOW, "")?;
    let shot = tab.expect_picture(name, is_drawn)?;
    Ok((tab, shot))
}

pub(super) fn every_page_of_the_gallery_draws(chromium: &mut Chromium) -> Result {
    let mut tab = Tab::open(chromium, "", (1280, 1500), "")?;
    tab.expect_true("[...document.images].every(image => image.naturalWidth > 0)")?;
    tab.screenshot("index")?;
    let links = tab.evaluate("[...document.querySelectorAll('a.card')].map(card => card.getAttribute('href'))")?;
    drop(tab);
    let names = links.as_array().into_iter().flatten().filter_map(|link| link.as_str()?.strip_suffix("/index.html"));
    let names: Vec<_> = names.collect();
    if !names.contains(&"diagram") {
        return Err(format!("the gallery links to {links}").into());
    }
    names.into_iter().try_for_each(|name| open(chromium, name).map(drop))
}

pub(super) fn the_diagram_is_edited_saved_and_opened(chromium: &mut Chromium) -> Result {
    let (mut tab, before) = open(chromium, "diagram")?;
    let (made, moved) = ((800, 480), (800, 620));
    tab.expect_api()?;
    tab.mouse("mouseMoved", made, json!({}))?;
    tab.type_letters("bBrowser")?;
    tab.key("Enter")?;
    tab.expect_title("*Untitled - Diagram")?;
    tab.drag(made, moved)?;
    let corner = (moved.0 - 40, moved.1 + 16);
    tab.expect_picture("diagram-edited", |shot| {
        shot.at(corner) != before.at(corner) && shot.at(made) == before.at(made)
    })?;
    tab.chord(CONTROL, "KeyS", "s")?;
    let file = tab.file("diagram.xaml");
    tab.until("the download", |_| Ok(std::fs::read_to_string(&file).ok().filter(|xaml| xaml.contains("Browser"))))?;
    tab.expect_title("diagram.xaml - Diagram")?;
    std::fs::rename(&file, tab.file("again.xaml"))?;
    tab.call("Page.setInterceptFileChooserDialog", json!({ "enabled": true }))?;
    tab.chord(CONTROL, "KeyO", "o")?;
    let chooser = tab.event("Page.fileChooserOpened")?;
    let choice = json!({ "files": [tab.file("again.xaml")], "backendNodeId": chooser["backendNodeId"] });
    tab.call("DOM.setFileInputFiles", choice)?;
    tab.expect_title("again.xaml - Diagram")?;
    tab.screenshot("diagram-opened").map(drop)
}

pub(super) fn the_asteroids_are_played(chromium: &mut Chromium) -> Result {
    let (mut tab, _) = open(chromium, "asteroids")?;
    // Enough of it for the menu's first button, and for nothing in the game.
    let accent =
        |shot: &Screenshot| shot.pixels.iter().filter(|&&pixel| pixel & 0xFF > 220 && pixel >> 16 < 150).count();
    tab.expect_api()?;
    tab.expect_picture("asteroids", |shot| accent(shot) > 5000)?;
    tab.key("Enter")?;
    tab.key_down(0, "KeyA", "q")?;
    tab.key_down(0, "Space", " ")?;
    let first = tab.expect_picture("asteroids-played", |shot| accent(shot) < 2000)?;
    // The score, in the top left corner, changes once a shot has hit. No rock is as bright.
    let score = |shot: &Screenshot| {
        let corner = (55..95).flat_map(|y| (20..200).map(move |x| (x, y)));
        corner.filter(|&point| shot.at(point).is_some_and(|pixel| pixel >> 16 > 200)).count()
    };
    tab.expect_picture("asteroids-played", |shot| score(shot).abs_diff(score(&first)) > 10)?;
    tab.key("Escape")?;
    tab.expect_picture("asteroids-paused", |shot| accent(shot) > 5000).map(drop)
}

pub(super) fn the_viewer_shows_a_dropped_file(chromium: &mut Chromium) -> Result {
    let (mut tab, _) = open(chromium, "viewer")?;
    let svg = r##"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 90 90"><circle id="sun" cx="45" cy="45" r="40" fill="#FA0"/>
        <text x="5" y="12" font-size="9">Sun</text></svg>"##;
    tab.drop_file((20, 400), "sun.svg", svg)?;
    tab.expect_title("sun.svg - Viewer")?;
    let outline = 0x2F62E0;
    let before = tab.expect_picture("viewer-dropped", |shot| shot.at((600, 400)) == Some(0xFFAA00))?.count(outline);
    tab.mouse("mouseMoved", (600, 400), json!({}))?;
    tab.expect_picture("viewer-pointed", |shot| shot.count(outline) > before + 1000).map(drop)
}

pub(super) fn without_either_api_the_page_says_so(chromium: &mut Chromium) -> Result {
    let mut tab = Tab::open(chromium, "diagram/", WINDOW, "")?;
    tab.expect_true("!!document.querySelector('[role=alert]')?.textContent.includes('needs WebGPU or WebGL 2')")?;
    tab.screenshot("neither").map(drop)
}
