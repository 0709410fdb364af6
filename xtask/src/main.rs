//! Set-up and checks for the workspace: `cargo xtask COMMAND`.

mod api;
mod packages;

use std::env;
use std::process::{Command, ExitCode};

type Result<T = ()> = std::result::Result<T, Box<dyn std::error::Error>>;

const USAGE: &str = "usage: cargo xtask COMMAND

  test [ARGS]   install what the tests need, then run all of them (ARGS go to `cargo test`)
  api           compare the public API with the listing in docs/api
  api --write   bring that listing up to date";

fn main() -> ExitCode {
    let arguments: Vec<String> = env::args().skip(1).collect();
    let arguments: Vec<&str> = arguments.iter().map(String::as_str).collect();
    let result = match arguments[..] {
        _ if api::is_standing_in_for_rustdoc() => api::rustdoc(&arguments),
        ["test", ref rest @ ..] => test(rest),
        ["api"] => api::compare(),
        ["api", "--write"] => api::write(),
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
    packages::install_missing()?;
    run(cargo().args(["test", "--workspace", "--all-features"]).args(arguments))
}

fn cargo() -> Command {
    let mut cargo = Command::new(env::var_os("CARGO").unwrap_or_else(|| "cargo".into()));
    cargo.current_dir(workspace());
    cargo
}

fn workspace() -> std::path::PathBuf {
    std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("..")
}

fn run(command: &mut Command) -> Result {
    let status = command.status().map_err(|cause| format!("cannot start {:?}: {cause}", command.get_program()))?;
    if status.success() { Ok(()) } else { Err(format!("{command:?} failed: {status}").into()) }
}
