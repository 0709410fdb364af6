//! Set-up and checks for the workspace: `cargo xtask COMMAND`.

mod api;
mod browser;
mod cases;
mod cross;
mod integrations;
mod library;
mod packages;
mod process;
mod promises;
mod web;

use std::path::{Path, PathBuf};
use std::process::{Command, ExitCode};
use std::{env, fs};

type Result<T = ()> = std::result::Result<T, Box<dyn std::error::Error>>;

const USAGE: &str = "usage: cargo xtask COMMAND

  test [ARGS]   install what the tests need, then run all of them (ARGS go to `cargo test`)
  api           compare the public API with the listing in docs/api
  api --write   bring that listing up to date
  promises      check today's crates against every release: its API, its programs and its saved scenes
  cases DIR...  run each .rs and .py file in the folders against the debug build; all must exit 0

  web                        build the examples as a site in target/web, and serve it on localhost
  web --no-serve             only build it
  browser [CASES...]         drive a quick build of the diagram in Chromium, and run conformance cases there
  browser --site [CASES...]  the same, with every page as `web` builds it
  browser --no-run           only compile for that
  svg-hits FILES...          compare what is at points of SVG files with what Chromium finds there
  cross                      run clippy for Windows, macOS and the browser
  integrations               lint and test the egui widget and the Bevy plug-in";

fn main() -> ExitCode {
    let arguments: Vec<String> = env::args().skip(1).collect();
    let arguments: Vec<&str> = arguments.iter().map(String::as_str).collect();
    let result = match arguments[..] {
        _ if api::is_standing_in_for_rustdoc() => api::rustdoc(&arguments),
        ["test", ref rest @ ..] => test(rest),
        ["api"] => api::compare(),
        ["api", "--write"] => api::write(),
        ["promises"] => promises::check(),
        ["cases", ref folders @ ..] => cases::run_all(folders),
        ["web"] => web::build().and_then(|site| web::serve(&site)),
        ["web", "--no-serve"] => web::build().map(drop),
        ["browser", "--no-run"] => web::Build::Quick.compile(),
        ["browser", "--site", ref cases @ ..] => browser::check(web::Build::Site, cases),
        ["browser", ref cases @ ..] => browser::check(web::Build::Quick, cases),
        ["svg-hits", ref files @ ..] => browser::compare_hits(files),
        ["cross"] => cross::lint(),
        ["integrations"] => integrations::check(),
        _ => {
            eprintln!("{USAGE}");
            return ExitCode::from(2);
        }
    };
    result.map_or_else(
        |error| {
            eprintln!("error: {error}");
            ExitCode::FAILURE
        },
        |()| ExitCode::SUCCESS,
    )
}

fn test(arguments: &[&str]) -> Result {
    packages::install_missing(packages::FOR_TESTS)?;
    run(cargo().args(["test", "--workspace", "--all-features"]).args(arguments))
}

fn cargo() -> Command {
    let mut cargo = Command::new(env::var_os("CARGO").unwrap_or_else(|| "cargo".into()));
    cargo.current_dir(workspace());
    cargo
}

fn workspace() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("..")
}

fn target() -> PathBuf {
    workspace().join(env::var_os("CARGO_TARGET_DIR").unwrap_or_else(|| "target".into()))
}

/// An empty folder for work in passing.
fn scratch(name: &str) -> Result<PathBuf> {
    let folder = target().join("xtask").join(name);
    if folder.exists() {
        fs::remove_dir_all(&folder)?;
    }
    fs::create_dir_all(&folder)?;
    Ok(folder)
}

fn run(command: &mut Command) -> Result {
    let status = command.status().map_err(|cause| format!("cannot start {:?}: {cause}", command.get_program()))?;
    if status.success() { Ok(()) } else { Err(format!("{command:?} failed: {status}").into()) }
}
