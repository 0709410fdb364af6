//! The listing of the public API, which makes a break show in a diff.

use std::collections::BTreeSet;
use std::path::PathBuf;
use std::process::Command;
use std::{env, fs};

use crate::{Result, cargo, run, workspace};

const CRATES: &[&str] = &["silverpoint", "geometry", "scene", "hit", "render", "markup", "ui"];
const STAND_IN: &str = "XTASK_IS_RUSTDOC";

pub(crate) fn is_standing_in_for_rustdoc() -> bool {
    env::var_os(STAND_IN).is_some()
}

/// JSON output is unstable. Unlocking it for rustdoc alone keeps cargo from rebuilding the crates that watch that variable.
pub(crate) fn rustdoc(arguments: &[&str]) -> Result {
    run(Command::new("rustdoc").args(arguments).env("RUSTC_BOOTSTRAP", "1"))
}

/// Each crate's listing file, and what belongs in it.
fn listings() -> Result<Vec<(PathBuf, String)>> {
    run(cargo()
        .args(["doc", "--quiet", "--workspace", "--all-features", "--no-deps", "--lib"])
        .env("RUSTDOC", env::current_exe()?)
        .env("RUSTDOCFLAGS", "-Z unstable-options --output-format json")
        .env(STAND_IN, "1"))?;
    let target =
        env::var_os("CARGO_TARGET_DIR").map_or_else(|| workspace().join("target"), |folder| workspace().join(folder));
    let listing = |name: &&str| {
        let library = if *name == "silverpoint" { (*name).to_owned() } else { format!("silverpoint_{name}") };
        let builder = public_api::Builder::from_rustdoc_json(target.join(format!("doc/{library}.json")));
        Ok((
            workspace().join(format!("docs/api/{name}.txt")),
            builder.omit_blanket_impls(true).omit_auto_trait_impls(false).build()?,
        ))
    };
    let text = |api: public_api::PublicApi| {
        api.items().map(ToString::to_string).filter(|line| is_promised(line)).map(|line| line + "\n").collect()
    };
    CRATES.iter().map(|name| listing(name).map(|(file, api)| (file, text(api)))).collect()
}

/// Of the traits that the compiler implements by itself only `Send` and `Sync` are kept to, and a trait's methods follow from its line.
fn is_promised(line: &str) -> bool {
    let incidental = ["marker::Freeze", "marker::Unpin", "marker::UnsafeUnpin", "UnwindSafe", "StructuralPartialEq"];
    let derived = ["::fmt(", "::clone(", "::eq(", "::hash<", "::cmp(", "::partial_cmp("];
    !incidental.iter().chain(&derived).any(|word| line.contains(word))
}

pub(crate) fn write() -> Result {
    fs::create_dir_all(workspace().join("docs/api"))?;
    listings()?.into_iter().try_for_each(|(file, text)| Ok(fs::write(file, text)?))
}

pub(crate) fn compare() -> Result {
    let mut differences = 0;
    for (file, now) in listings()? {
        let before = fs::read_to_string(&file).map_err(|cause| format!("{}: {cause}", file.display()))?;
        let (before, now): (BTreeSet<_>, BTreeSet<_>) = (before.lines().collect(), now.lines().collect());
        before.difference(&now).for_each(|line| println!("gone: {line}"));
        now.difference(&before).for_each(|line| println!("new:  {line}"));
        differences += before.symmetric_difference(&now).count();
    }
    if differences > 0 {
        return Err("the public API differs from docs/api: what is gone breaks programs, so put it back; list what is new with `cargo xtask api --write`".into());
    }
    println!("The public API matches docs/api.");
    Ok(())
}
