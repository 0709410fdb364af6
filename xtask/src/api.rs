//! The listing of the public API, which makes a break show in a diff.

use std::collections::BTreeSet;
use std::process::Command;
use std::sync::LazyLock;
use std::{env, fs};

use regex_lite::Regex;

use crate::{Result, cargo, run, target, workspace};

pub(crate) const CRATES: &[&str] = &["silverpoint", "geometry", "scene", "hit", "render", "markup", "ui"];
const STAND_IN: &str = "XTASK_IS_RUSTDOC";

pub(crate) fn is_standing_in_for_rustdoc() -> bool {
    env::var_os(STAND_IN).is_some()
}

/// JSON output is unstable. Unlocking it for rustdoc alone keeps cargo from rebuilding the crates that watch that variable.
pub(crate) fn rustdoc(arguments: &[&str]) -> Result {
    run(Command::new("rustdoc").args(arguments).env("RUSTC_BOOTSTRAP", "1"))
}

pub(crate) fn listing_file(name: &str) -> String {
    format!("docs/api/{name}.txt")
}

/// Each crate's name, and today's listing of it.
pub(crate) fn listings() -> Result<Vec<(&'static str, String)>> {
    run(cargo()
        .args(["doc", "--quiet", "--workspace", "--all-features", "--no-deps", "--lib"])
        .env("RUSTDOC", env::current_exe()?)
        .env("RUSTDOCFLAGS", "-Z unstable-options --output-format json")
        .env(STAND_IN, "1"))?;
    let listing = |&name: &&'static str| {
        let library = if name == "silverpoint" { name.to_owned() } else { format!("silverpoint_{name}") };
        let builder = public_api::Builder::from_rustdoc_json(target().join(format!("doc/{library}.json")));
        let api = builder.omit_blanket_impls(true).omit_auto_trait_impls(false).build()?;
        let lines = api.items().map(ToString::to_string).filter(|line| is_promised(line));
        Ok((name, lines.map(|line| without_private_details(&line) + "\n").collect()))
    };
    CRATES.iter().map(listing).collect()
}

/// Leaves out what no program can rely on: the file that a type is in, and how a struct holds its private fields.
pub(crate) fn without_private_details(line: &str) -> String {
    let private_tuple = line.strip_suffix("_)").and_then(|line| line.trim_end_matches("_, ").strip_suffix('('));
    let line = private_tuple.map_or(line, |wrapper| wrapper.trim_start_matches("#[repr(transparent)] "));
    // Some of the editor's parts are at the top of their crate.
    static PRIVATE: LazyLock<Regex> = LazyLock::new(|| {
        let at_top = "editor::(?:band|camera|changes|drag|handles|selection|snapping)::";
        Regex::new(&format!(r"(silverpoint_\w+::)(?:{at_top}|(controls::|editor::)?(?:[a-z_0-9]+::)*)([A-Z])"))
            .expect("the pattern is valid")
    });
    PRIVATE.replace_all(line, "$1$2$3").into_owned()
}

/// Of the traits that the compiler implements by itself only `Send` and `Sync` are kept to, and a trait's methods follow from its line.
pub(crate) fn is_promised(line: &str) -> bool {
    let incidental = ["marker::Freeze", "marker::Unpin", "marker::UnsafeUnpin", "UnwindSafe", "StructuralPartialEq"];
    let derived = ["::fmt(", "::clone(", "::eq(", "::hash<", "::cmp(", "::partial_cmp(", "::default("];
    !incidental.iter().chain(&derived).any(|word| line.contains(word))
}

pub(crate) fn write() -> Result {
    fs::create_dir_all(workspace().join("docs/api"))?;
    listings()?.into_iter().try_for_each(|(name, text)| Ok(fs::write(workspace().join(listing_file(name)), text)?))
}

pub(crate) fn compare() -> Result {
    let mut differences = 0;
    for (name, now) in listings()? {
        let file = workspace().join(listing_file(name));
        let before = fs::read_to_string(&file).map_err(|cause| format!("{}: {cause}", file.display()))?;
        let (before, now): (BTreeSet<_>, BTreeSet<_>) = (before.lines().collect(), now.lines().collect());
        before.difference(&now).for_each(|line| println!("gone: {line}"));
        now.difference(&before).for_each(|line| println!("new:  {line}"));
        differences += before.symmetric_difference(&now).count();
    }
    if differences > 0 {
        return Err("the public API differs from docs/api: if that is meant, run `cargo xtask api --write`".into());
    }
    println!("The public API matches docs/api.");
    Ok(())
}
