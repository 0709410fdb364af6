//! Within a crate, a folder imports only those before it, as `docs/architecture.md` shows.

use std::fs;
use std::path::{Path, PathBuf};

use regex_lite::Regex;

const ROOMS: &[(&str, &[&str])] = &[
    ("geometry", &["plane", "path", "outline", "stroke", "exact", "region", "geometry", "backend"]),
    (
        "scene",
        &[
            "value",
            "text",
            "element",
            "tree",
            "layout",
            "content",
            "animation",
            "history",
            "scene",
            "sprites",
            "backend",
        ],
    ),
    ("ui", &["error", "input", "host", "routing", "access", "controls", "editor", "app", "shell"]),
];

fn files_in(path: PathBuf) -> Vec<PathBuf> {
    match fs::read_dir(&path) {
        Ok(entries) => entries.flat_map(|entry| files_in(entry.unwrap().path())).collect(),
        Err(_) => vec![path],
    }
}

/// What a file names from the root of its crate, but for its comments and its tests.
fn imports(source: &str, depth: usize) -> Vec<String> {
    let code = source.split("#[cfg(test)]\nmod tests").next().unwrap();
    let code: String = code.lines().filter(|line| !line.trim_start().starts_with("//")).collect();
    let from_root = Regex::new(&format!(r"(?:\bcrate::|[^:]\b(?:super::){{{depth}}})(\w+|\{{)")).unwrap();
    // An exported macro is at the root, wherever it is written.
    from_root
        .captures_iter(&code)
        .map(|found| if &found[1] == "fields" { "controls" } else { &found[1] }.to_owned())
        .collect()
}

#[test]
fn no_room_imports_one_below_it() {
    let mut faults = Vec::new();
    for (name, rooms) in ROOMS {
        let source = Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("../crates/{name}/src"));
        for file in files_in(source.clone()) {
            let within = file.strip_prefix(&source).unwrap().with_extension("");
            let room = within.iter().next().unwrap().to_str().unwrap();
            if room == "lib" || room == "backend" || within.ends_with("tests") {
                continue;
            }
            let rank =
                rooms.iter().position(|&known| known == room).unwrap_or_else(|| panic!("{name}: {room} is no room"));
            let depth = within.iter().filter(|&part| part != "mod").count();
            let mut imported = imports(&fs::read_to_string(&file).unwrap(), depth);
            imported.retain(|import| !rooms[..=rank].contains(&import.as_str()));
            faults.extend(
                imported.into_iter().map(|import| format!("{name}: {} names crate::{import}", within.display())),
            );
        }
    }
    assert!(faults.is_empty(), "import by room, and only from those above:\n{}", faults.join("\n"));
}

#[test]
fn imports_are_found_however_they_reach_the_root() {
    let source = "use crate::a::B;\nuse super::super::c;\nuse super::near;\n/// crate::d\nfn f(_: crate::E) {}";
    assert_eq!(imports(source, 2), ["a", "c", "E"]);
}
