//! What a release offered a compiler: its items, its features, and the crates in its signatures.

use std::collections::BTreeSet;
use std::fs;
use std::path::Path;

use toml::Value;

use super::manifest;
use crate::api::{is_promised, listing_file, without_private_details};
use crate::{Result, workspace};

/// Re-exported, or named in signatures.
const PUBLIC_DEPENDENCIES: &[&str] = &["accesskit", "glam", "slotmap", "wgpu", "winit"];

pub(super) fn breaks(release: &Path, listings: &[(&str, String)]) -> Result<Vec<String>> {
    let mut breaks = Vec::new();
    for (name, now) in listings {
        let Ok(before) = fs::read_to_string(release.join(listing_file(name))) else { continue };
        breaks.extend(broken_items(&before, now));
        let [before, now] =
            [release, &workspace()].map(|root| features(&root.join(format!("crates/{name}/Cargo.toml"))));
        breaks.extend(before?.difference(&now?).map(|feature| format!("gone: the feature {feature} of {name}")));
    }
    let (before, now) = (manifest(&release.join("Cargo.toml"))?, manifest(&workspace().join("Cargo.toml"))?);
    for name in PUBLIC_DEPENDENCIES {
        let [before, now] = [&before, &now].map(|manifest| series(manifest["workspace"]["dependencies"].get(name)?));
        if before != now {
            breaks.push(format!("changed: {name}, from {before:?} to {now:?}"));
        }
    }
    Ok(breaks)
}

/// Each feature, and each that is on by default.
fn features(file: &Path) -> Result<BTreeSet<String>> {
    let manifest = manifest(file)?;
    let Some(features) = manifest.get("features").and_then(Value::as_table) else { return Ok(BTreeSet::new()) };
    let defaults = features.get("default").and_then(Value::as_array).map_or(&[][..], Vec::as_slice);
    Ok(features
        .keys()
        .cloned()
        .chain(defaults.iter().filter_map(Value::as_str).map(|name| format!("{name} by default")))
        .collect())
}

/// The part of a dependency's version that compatible ones share.
fn series(dependency: &Value) -> Option<Vec<&str>> {
    let version = dependency.get("version").unwrap_or(dependency).as_str()?;
    Some(version.split('.').take(if version.starts_with("0.") { 2 } else { 1 }).collect())
}

/// The lines that are gone, and the new ones that spoil a `match` or a literal.
fn broken_items(before: &str, now: &str) -> Vec<String> {
    let [before, now] = [before, now].map(|listing| {
        listing.lines().filter(|line| is_promised(line)).map(without_private_details).collect::<BTreeSet<_>>()
    });
    let has_fields = |owner| before.iter().any(|line| line.starts_with(&format!("pub {owner}::")));
    let is_closed = |owner: &str| {
        before.contains(&format!("pub enum {owner}"))
            || (before.contains(&format!("pub struct {owner}")) && has_fields(owner.to_owned()))
    };
    let gone = before.difference(&now).map(|line| format!("gone: {line}"));
    let added = now.difference(&before).filter(|line| owner_of_member(line).is_some_and(is_closed));
    gone.chain(added.map(|line| format!("added to an exhaustive type: {line}"))).collect()
}

/// The type that the line gives a variant or a field of.
fn owner_of_member(line: &str) -> Option<&str> {
    let path = line.strip_prefix("pub ").filter(|rest| rest.starts_with("silverpoint_"))?;
    Some(path.split([' ', '(']).next()?.trim_end_matches(':').rsplit_once("::")?.0)
}

#[cfg(test)]
mod tests {
    use super::*;

    const RELEASED: &str = "pub enum silverpoint_a::Closed
pub silverpoint_a::Closed::One
#[non_exhaustive] pub enum silverpoint_a::Open
pub struct silverpoint_a::Point
pub silverpoint_a::Point::x: f64
pub fn silverpoint_a::Point::length(self) -> f64
";

    #[test]
    fn a_changed_signature_is_a_break_and_a_moved_file_is_not() {
        assert_eq!(broken_items(RELEASED, &RELEASED.replace("-> f64", "-> f32")).len(), 1);
        assert_eq!(without_private_details("fn f(silverpoint_a::b::c::Rect::X)"), "fn f(silverpoint_a::Rect::X)");
        assert!(broken_items("pub struct silverpoint_a::Id(_)", "pub struct silverpoint_a::Id(_, _)").is_empty());
        assert_eq!(broken_items("pub struct silverpoint_a::Id(pub u8)", "pub struct silverpoint_a::Id(_)").len(), 1);
    }

    #[test]
    fn only_additions_to_exhaustive_types_are_breaks() {
        let breaks = |line| broken_items(RELEASED, &format!("{RELEASED}{line}")).len();
        assert_eq!(["pub silverpoint_a::Closed::Two(u8)", "pub silverpoint_a::Point::y: f64"].map(breaks), [1, 1]);
        assert_eq!(["pub silverpoint_a::Open::Two", "pub fn silverpoint_a::Point::new() -> Self"].map(breaks), [0, 0]);
    }
}
