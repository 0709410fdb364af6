//! Building today's benchmark against the crates of an earlier commit.

use std::path::{Path, PathBuf};
use std::process::Command;

use crate::Result;

/// Builds the benchmark in `folder` against `revision`, without its default features, and returns the program.
pub fn build_against(folder: &str, revision: &str) -> Result<PathBuf> {
    let folder = Path::new(folder);
    let name = folder.file_name().ok_or("a benchmark is a folder")?;
    let (root, copy) = (folder.join("../.."), folder.join("target/against").join(revision));
    std::fs::create_dir_all(&copy)?;
    let archive = copy.with_extension("tar");
    let unpack = || run(Command::new("tar").arg("-xf").arg(&archive).current_dir(&copy));
    run(Command::new("git").args(["archive", revision, "-o"]).arg(&archive).current_dir(&root))?;
    unpack()?;
    let benchmark = Path::new("benchmarks").join(name);
    let mut pack = Command::new("tar");
    pack.args(["--exclude=target", "-cf"]).arg(&archive).arg(&benchmark).arg("benchmarks/turns");
    run(pack.current_dir(&root))?;
    unpack()?;
    // Under another name it can share the running program's folder, and with that the dependencies.
    let (manifest, renamed) = (copy.join(&benchmark).join("Cargo.toml"), format!("{}-against", name.display()));
    let [old, new] = [name.display().to_string(), renamed.clone()].map(|name| format!("name = \"{name}\""));
    std::fs::write(&manifest, std::fs::read_to_string(&manifest)?.replacen(&old, &new, 1))?;
    let program = std::env::current_exe()?.with_file_name(renamed);
    let target = program.ancestors().nth(2).ok_or("the benchmark is not in a target folder")?;
    let build = ["build", "--release", "--no-default-features", "--target-dir"];
    run(Command::new("cargo").args(build).arg(target).current_dir(copy.join(&benchmark)))?;
    Ok(program)
}

fn run(command: &mut Command) -> Result {
    let status = command.status().map_err(|error| format!("{command:?}: {error}"))?;
    if status.success() { Ok(()) } else { Err(format!("{command:?}: {status}").into()) }
}
