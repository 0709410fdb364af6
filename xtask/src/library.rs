//! Compiling other programs against the debug build that the tests made, without building anything again.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use serde_json::Value;

use crate::{Result, cargo};

/// What the examples and the facade's tests depend on.
const LINKED: &[&str] = &["silverpoint", "fastrand", "pollster", "serde_json", "tempfile"];

pub(crate) struct Library {
    crates: BTreeMap<String, PathBuf>,
    /// The `silverpoint` program.
    pub(crate) program: PathBuf,
}

impl Library {
    pub(crate) fn build() -> Result<Self> {
        let arguments = ["test", "--workspace", "--all-features", "--no-run", "--quiet", "--message-format=json"];
        let output = cargo().args(arguments).stderr(Stdio::inherit()).output()?;
        if !output.status.success() {
            return Err("the workspace does not build: see `cargo xtask test`".into());
        }
        let (mut crates, mut program) = (BTreeMap::new(), None);
        for message in serde_json::Deserializer::from_slice(&output.stdout).into_iter::<Value>() {
            let message = message?;
            let Some(name) = message["target"]["name"].as_str().filter(|name| LINKED.contains(name)) else { continue };
            let mut files = message["filenames"].as_array().into_iter().flatten().filter_map(Value::as_str);
            if let Some(library) = files.find(|file| file.ends_with(".rlib")) {
                // A build script may use the same crate with fewer features.
                let found = (message["features"].as_array().map_or(0, Vec::len), PathBuf::from(library));
                let best = crates.entry(name.to_owned()).or_insert_with(|| found.clone());
                *best = found.max(best.clone());
            } else if message["profile"]["test"] == false {
                program = message["executable"].as_str().map(PathBuf::from).or(program);
            }
        }
        let crates = crates.into_iter().map(|(name, (_, file))| (name, file)).collect();
        Ok(Self { crates, program: program.ok_or("cargo did not build the `silverpoint` program")? })
    }

    /// `rustc` or `rustdoc`, set to compile `source`.
    pub(crate) fn compiler(&self, tool: &str, source: &Path) -> Command {
        let mut command = Command::new(tool);
        command.arg(source).args(["--edition=2024", "--cap-lints=allow"]);
        command.env("CARGO_BIN_EXE_silverpoint", &self.program);
        for (name, file) in &self.crates {
            command.arg(format!("--extern={name}={}", file.display()));
            if let Some(folder) = file.parent() {
                command.arg(format!("-Ldependency={}", folder.display()));
            }
        }
        command
    }
}
