//! Folders of small programs that exit 0 when the behaviour is right.

use std::path::Path;
use std::process::Command;
use std::{fs, path};

use crate::library::Library;
use crate::process::Running;
use crate::{Result, run, scratch};

const PATIENCE_SECONDS: u64 = 120;

/// Runs each `.rs` file against the library, and each `.py` file with the program's path in `$SILVERPOINT`.
pub(crate) fn run_all(folders: &[&str]) -> Result {
    let library = Library::build()?;
    let mut cases = Vec::new();
    for folder in folders {
        for entry in fs::read_dir(folder).map_err(|cause| format!("{folder}: {cause}"))? {
            cases.push(path::absolute(entry?.path())?);
        }
    }
    cases.retain(|case| case.extension().is_some_and(|extension| extension == "rs" || extension == "py"));
    cases.sort();
    let mut right = 0;
    for case in &cases {
        match run_one(&library, case) {
            Ok(()) => right += 1,
            Err(error) => println!("{}: {error}", case.display()),
        }
    }
    println!("{right} of {} cases are right.", cases.len());
    if right > 0 && right == cases.len() { Ok(()) } else { Err("not every case is right".into()) }
}

fn run_one(library: &Library, case: &Path) -> Result {
    let folder = scratch("case")?;
    let mut command = if case.extension().is_some_and(|extension| extension == "rs") {
        run(library.compiler("rustc", case).arg("-o").arg(folder.join("case")))?;
        Command::new(folder.join("case"))
    } else {
        let mut python = Command::new("python3");
        python.arg(case);
        python
    };
    let mut running = Running::start(command.current_dir(&folder).env("SILVERPOINT", &library.program), &folder)?;
    match running.wait(PATIENCE_SECONDS)? {
        Some(status) if status.success() => Ok(()),
        Some(status) => Err(format!("{status}\n{}", running.output()?).into()),
        None => Err(format!("no end in {PATIENCE_SECONDS} s").into()),
    }
}
