//! A release's own examples, manual and command-line tests, run against today's crates.

use std::path::Path;
use std::process::Command;

use super::manifest;
use crate::library::Library;
use crate::process::Running;
use crate::{Result, run, scratch};

/// How long an example must keep its window open.
const OPEN_SECONDS: u64 = 3;
/// Far longer than a display server needs to start on a busy machine.
const PATIENCE_SECONDS: u64 = 60;

pub(super) fn run_all(release: &Path, library: &Library, outdated_tests: &[(&str, &str)]) -> Result {
    let (folder, built) = (release.join("examples"), release.join("built"));
    let run_tests = |source: &Path| {
        run(library.compiler("rustc", source).args(["--test", "--crate-name=released", "-o"]).arg(&built))?;
        let skipped = outdated_tests.iter().map(|(name, _)| format!("--skip={name}"));
        // A test that waits for a reply that no longer comes must fail, and not hang.
        run(Command::new("timeout").arg("5m").arg(&built).arg("--quiet").args(skipped).current_dir(&folder))
    };
    let (_server, display) = start_display()?;
    let examples = manifest(&folder.join("Cargo.toml"))?;
    for example in examples["example"].as_array().ok_or("the release has no examples")? {
        let source = folder.join(example["path"].as_str().ok_or("an example has no path")?);
        println!("The example {}:", source.display());
        if example.get("test").is_some() {
            run_tests(&source)?;
        }
        run(library.compiler("rustc", &source).args(["--crate-name=released", "-o"]).arg(&built))?;
        let mut window = Running::start(Command::new(&built).env("DISPLAY", &display).current_dir(&folder), release)?;
        let (status, output) = (window.wait(OPEN_SECONDS)?, window.output()?);
        let is_complaint = |line: &str| line.starts_with("error: ") && !line.contains("XDG_RUNTIME_DIR");
        if status.is_some_and(|status| !status.success()) || output.lines().any(is_complaint) {
            return Err(format!("it does not run cleanly: {output}").into());
        }
    }
    println!("The command line:");
    run_tests(&release.join("crates/silverpoint/tests/facade/main.rs"))?;
    println!("The manual:");
    let mut rustdoc = library.compiler("rustdoc", &folder.join("lib.rs"));
    run(rustdoc.args(["--test", "--test-args=--quiet"]).current_dir(&folder))
}

fn start_display() -> Result<(Running, String)> {
    let arguments = ["-displayfd", "1", "-screen", "0", "1400x900x24", "-nolisten", "tcp", "-noreset"];
    let mut server = Running::start(Command::new("Xvfb").args(arguments), &scratch("display")?)?;
    for _ in 0..PATIENCE_SECONDS {
        server.wait(1)?;
        if let Some(number) = server.output()?.lines().find_map(|line| line.parse::<u32>().ok()) {
            return Ok((server, format!(":{number}")));
        }
    }
    Err(format!("Xvfb did not start: {}", server.output()?).into())
}
