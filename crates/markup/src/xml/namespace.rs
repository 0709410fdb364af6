//! What each namespace means to the loader.

use std::collections::HashMap;

pub(crate) const PRESENTATION: &str = "http://schemas.microsoft.com/winfx/2006/xaml/presentation";
pub(crate) const LANGUAGE: &str = "http://schemas.microsoft.com/winfx/2006/xaml";
pub(crate) const COMPATIBILITY: &str = "http://schemas.openxmlformats.org/markup-compatibility/2006";
/// The namespace of what XAML cannot say. Its last part is the version of the saved format.
pub(crate) const FORMAT: &str = "urn:silverpoint:format:2";
pub(crate) const FORMAT_STEM: &str = "urn:silverpoint:format:";
/// Each version so far has only added words to the one before, so one reader serves them all.
const READ_VERSIONS: [&str; 2] = ["1", "2"];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Space {
    /// The elements of Silverlight, WPF, UWP or XPS.
    Xaml,
    /// `x:` and `xml:`.
    Language,
    /// [`FORMAT`], in any version.
    Own,
    /// For designers, or declared ignorable.
    Ignorable,
    Other,
}

impl Space {
    pub(crate) fn of(uri: &str) -> Self {
        let vendor =
            uri.strip_prefix("http://schemas.microsoft.com/").or(uri.strip_prefix("http://schemas.openxps.org/"));
        match (uri, vendor) {
            _ if uri.starts_with(FORMAT_STEM) => Self::Own,
            (COMPATIBILITY, _) => Self::Ignorable,
            ("" | "https://github.com/avaloniaui", _) => Self::Xaml,
            (_, Some("winfx/2006/xaml" | "winfx/2009/xaml" | "winfx/xaml/2005")) => Self::Language,
            (_, Some(path)) if path.ends_with("resourcedictionary-key") => Self::Language,
            (_, Some(path)) if path.contains("blend/") || path.ends_with("/options") => Self::Ignorable,
            (_, Some(path)) if path.starts_with("expression/interactivedesigner") => Self::Ignorable,
            (_, Some(path)) if path.starts_with("expression/") => Self::Other,
            (_, Some(_)) => Self::Xaml,
            _ => Self::Other,
        }
    }
}

/// The version in a namespace of the saved format that this release does not read.
pub(super) fn other_format_version(uri: &str) -> Option<&str> {
    uri.strip_prefix(FORMAT_STEM).filter(|version| !READ_VERSIONS.contains(version))
}

/// The prefixes that one element declares. The first scope is empty, and is around the root.
#[derive(Default)]
pub(super) struct Scope {
    pub(super) outer: u32,
    /// What `xml:space` says here.
    pub(super) keeps_blanks: bool,
    /// Kept apart from the prefixes, as nearly every element asks for it.
    pub(super) default: Option<(String, Space)>,
    pub(super) prefixes: HashMap<String, (String, Space)>,
}

pub(super) fn resolve<'a>(scopes: &'a [Scope], innermost: u32, prefix: &str) -> (&'a str, Space) {
    let indices = std::iter::successors(Some(innermost), |&index| (index > 0).then(|| scopes[index as usize].outer));
    let mut chain = indices.map(|index| &scopes[index as usize]);
    let declared =
        chain.find_map(|scope| if prefix.is_empty() { scope.default.as_ref() } else { scope.prefixes.get(prefix) });
    match (declared, prefix) {
        (Some((uri, space)), _) => (uri, *space),
        // A pasted fragment has lost its declarations, and kept the usual prefixes.
        (None, "") => ("", Space::Xaml),
        (None, "x" | "xml") => ("", Space::Language),
        (None, "d" | "mc") => ("", Space::Ignorable),
        (None, "sp") => ("", Space::Own),
        (None, _) => ("", Space::Other),
    }
}
