//! The site and the probe, driven in a headless Chromium with each graphics API.

mod chromium;
mod conformance;
mod examples;
mod probe;
mod svg_hits;
mod tab;

use std::time::Instant;

use crate::web::{Build, Server};
use crate::{Result, packages, scratch};
use chromium::{Api, Chromium};

type Check = fn(&mut Chromium) -> Result;

macro_rules! checks {
    ($($apis:expr => $check:path,)*) => { &[$(($apis, stringify!($check), $check),)*] };
}

const BOTH: &[Api] = &[Api::WebGpu, Api::WebGl];
/// For what does not depend on the API.
const ONE: &[Api] = &[Api::WebGl];

const CHECKS: &[(&[Api], &str, Check)] = checks! {
    BOTH => probe::the_picture_follows_a_drag_a_resize_and_the_pixel_ratio,
    BOTH => probe::the_scene_outlives_a_lost_device,
    BOTH => probe::a_picture_is_made_without_blocking,
    BOTH => examples::the_diagram_is_edited_saved_and_opened,
    ONE => probe::it_sleeps_at_rest_and_wakes_for_a_feed,
    ONE => probe::fingers_pens_wheels_and_touchpads_are_told_apart,
    ONE => probe::text_is_typed_and_composed_in_any_layout,
    ONE => probe::text_and_pictures_are_copied_and_pasted,
    ONE => probe::the_page_is_a_window,
    ONE => probe::a_game_has_the_same_bits_as_on_the_desktop,
    &[Api::Neither] => examples::without_either_api_the_page_says_so,
};

/// Those that need every page.
const SITE_CHECKS: &[(&[Api], &str, Check)] = checks! {
    BOTH => examples::the_asteroids_are_played,
    ONE => examples::the_viewer_shows_a_dropped_file,
    BOTH => examples::every_page_of_the_gallery_draws,
};

/// `$SILVERPOINT_CHECK` keeps to the checks whose names contain it. Screenshots are left in `target/xtask/browser`.
pub(crate) fn check(build: Build, case_files: &[&str]) -> Result {
    install_chromium()?;
    let folder = scratch("browser")?;
    let site = folder.join("site");
    build.write_with_probe(&site)?;
    let server = Server::new(0, &site)?;
    let (origin, only) = (server.origin(), std::env::var("SILVERPOINT_CHECK").unwrap_or_default());
    std::thread::spawn(move || server.run());
    let mut results = Vec::new();
    for api in [Api::WebGpu, Api::WebGl, Api::Neither] {
        let mut chromium = Chromium::start(api, &origin, &folder)?;
        let mut run = |name: &str, check: &dyn Fn(&mut Chromium) -> Result| {
            let (start, result) = (Instant::now(), check(&mut chromium));
            let verdict = result.as_ref().map_or_else(|error| format!("FAILED: {error}"), |()| "ok".into());
            println!("{api:?} {name} ({} s): {verdict}", start.elapsed().as_secs());
            results.push(result.is_ok());
        };
        let checks = CHECKS.iter().chain(if build == Build::Site { SITE_CHECKS } else { &[] });
        for (_, name, check) in checks.filter(|(apis, name, _)| apis.contains(&api) && name.contains(&only)) {
            run(name, check);
        }
        if api == Api::Neither && !case_files.is_empty() {
            run("conformance", &|chromium| conformance::run(chromium, case_files));
        }
    }
    if !results.is_empty() && !results.contains(&false) { Ok(()) } else { Err("not every check passes".into()) }
}

/// Compares the hits in SVG files with Chromium's.
pub(crate) fn compare_hits(files: &[&str]) -> Result {
    install_chromium()?;
    let folder = scratch("svg-hits")?;
    let server = Server::new(0, &folder)?;
    let origin = server.origin();
    std::thread::spawn(move || server.run());
    svg_hits::run(&mut Chromium::start(Api::Neither, &origin, &folder)?, &folder, files)
}

fn install_chromium() -> Result {
    if std::env::var_os("CHROMIUM").is_none() { packages::install_missing(packages::FOR_BROWSER) } else { Ok(()) }
}
