//! The crates that put a scene inside another engine. They are a workspace of their own, as they take long to build.

use crate::{Result, cargo, packages, run, target, workspace};

pub(crate) fn check() -> Result {
    packages::install_missing(packages::FOR_TESTS)?;
    let (folder, target) = (workspace().join("integrations"), target().join("integrations"));
    let step = |arguments: &[&str]| run(cargo().current_dir(&folder).env("CARGO_TARGET_DIR", &target).args(arguments));
    step(&["fmt", "--check"])?;
    step(&["clippy", "--locked", "--workspace", "--all-targets", "--", "-D", "warnings"])?;
    step(&["test", "--locked", "--workspace"])
}
