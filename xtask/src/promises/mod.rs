//! The two promises, checked against each release as the repository's history has it, which no commit can rewrite.

mod programs;
mod surface;

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use crate::library::Library;
use crate::{Result, api, run, scratch, workspace};

struct Release {
    commit: &'static str,
    /// Its saved scenes, which must stay as they are.
    fixtures: &'static [&'static str],
    /// Its tests that ask for a result that was wrong, or for what was never promised, each with the reason.
    outdated_tests: &'static [(&'static str, &'static str)],
}

const RELEASES: &[Release] = &[Release {
    commit: "f1abd72d5a2f02eba83bd1e94aea0a816deb5d35",
    fixtures: &["crates/markup/tests/fixtures/version-1.xaml"],
    outdated_tests: &[
        ("a_bad_request_gets_an_error_that_names", "it waits for an error for a blank line, which is no request"),
        ("without_an_adapter_either", "it expects no picture without an adapter, where the CPU now draws one"),
        ("text_comes_in_runs_by_line", "it expects one line for a screen reader, where the text wraps into many"),
    ],
}];

pub(crate) fn check() -> Result {
    let (listings, library) = (api::listings()?, Library::build()?);
    for release in RELEASES {
        let source = unpack(release.commit)?;
        let mut breaks = surface::breaks(&source, &listings)?;
        for file in release.fixtures {
            if fs::read(workspace().join(file)).ok() != Some(fs::read(source.join(file))?) {
                breaks.push(format!("changed: {file}"));
            }
        }
        if !breaks.is_empty() {
            return Err(format!("this breaks what release {} offered:\n{}", release.commit, breaks.join("\n")).into());
        }
        programs::run_all(&source, &library, release.outdated_tests)?;
        println!("The promises to release {} are kept.", release.commit);
    }
    Ok(())
}

fn git() -> Command {
    let mut git = Command::new("git");
    git.current_dir(workspace());
    git
}

fn unpack(commit: &str) -> Result<PathBuf> {
    if !git().args(["cat-file", "-e", commit]).status()?.success() {
        run(git().args(["fetch", "--unshallow"]))
            .map_err(|cause| format!("release {commit} is not in this clone, which needs its history: {cause}"))?;
    }
    let folder = scratch("release")?;
    run(git().args(["archive", commit, "--output"]).arg(folder.join("source.tar")))?;
    run(Command::new("tar").args(["-xf", "source.tar"]).current_dir(&folder))?;
    Ok(folder)
}

fn manifest(path: &Path) -> Result<toml::Table> {
    Ok(fs::read_to_string(path).map_err(|cause| format!("{}: {cause}", path.display()))?.parse()?)
}
