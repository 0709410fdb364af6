//! Compiling for other targets than this machine's.

use std::path::Path;
use std::process::{Command, Stdio};
use std::{env, iter};

use crate::{Result, cargo, run, target, web, workspace};

pub(crate) const WASM: &str = "wasm32-unknown-unknown";
const DESKTOPS: [&str; 2] = ["x86_64-pc-windows-msvc", "aarch64-apple-darwin"];
/// Of the compiler from conda-forge.
const CONDA_VERSION: &str = "1.96.0";

fn is_installed(triple: &str) -> bool {
    let output = Command::new("rustc").args(["--print", "target-libdir", "--target", triple]).output();
    output.is_ok_and(|output| Path::new(String::from_utf8_lossy(&output.stdout).trim()).is_dir())
}

/// A cargo that can compile for the target, which is added with rustup, or else comes with a compiler from conda-forge.
pub(crate) fn cargo_for(triple: &str) -> Result<Command> {
    let prefix = target().join("cross-rust");
    if is_installed(triple) {
        return Ok(cargo());
    }
    if !prefix.join("lib/rustlib").join(triple).is_dir() {
        println!("Adding the target {triple} with rustup.");
        if run(Command::new("rustup").args(["target", "add", triple]).stderr(Stdio::null())).is_ok() {
            return Ok(cargo());
        }
        println!("rustup cannot. Installing a compiler from conda-forge into {} with micromamba.", prefix.display());
        let libraries = iter::once(WASM).chain(DESKTOPS).map(|triple| format!("rust-std-{triple}={CONDA_VERSION}"));
        let mut micromamba = Command::new("micromamba");
        micromamba.args(["create", "--yes", "--quiet", "--channel", "conda-forge", "--prefix"]).arg(&prefix);
        run(micromamba.arg(format!("rust={CONDA_VERSION}")).args(libraries))
            .map_err(|cause| format!("{cause}\nInstall Rust's standard library for {triple}, and try again."))?;
    }
    let (programs, path) = (prefix.join("bin"), env::var_os("PATH").unwrap_or_default());
    let mut cargo = Command::new(programs.join("cargo"));
    cargo.env("PATH", env::join_paths(iter::once(programs.clone()).chain(env::split_paths(&path)))?);
    cargo.env("CARGO", programs.join("cargo")).env("RUSTC", programs.join("rustc")).env_remove("LD_LIBRARY_PATH");
    cargo.current_dir(workspace());
    Ok(cargo)
}

/// In the profile of the browser's checks, whose macros and build scripts are then compiled once for all.
pub(crate) fn lint() -> Result {
    let clippy = |triple: &str, selection: &[&str]| {
        println!("Clippy for {triple}:");
        let common = ["clippy", "--locked", "--keep-going", "--profile=cross", "--target", triple];
        run(cargo_for(triple)?.args(common).args(selection).args(["--", "-D", "warnings"]))
    };
    DESKTOPS.into_iter().try_for_each(|triple| clippy(triple, &["--workspace", "--exclude=xtask", "--all-targets"]))?;
    clippy(WASM, &web::Build::Site.selection())
}
