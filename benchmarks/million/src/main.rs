//! A million squares, all in view, in silverpoint and in LeaferJS. `docs/performance.md` describes the method.

mod ours;

use std::path::{Path, PathBuf};
use std::process::Command;

use turns::{Result, Run, build_against, in_turns, take_option};

const USAGE: &str = "usage: million [--turns COUNT] [--against REVISION] [--alone]
  --turns    how often each program runs; the table has the medians [default: 3]
  --against  also runs an earlier commit of silverpoint
  --alone    leaves out LeaferJS, which needs Node.js and Chromium";
const FOLDER: &str = env!("CARGO_MANIFEST_DIR");
const TASKS: [&str; 4] = ["open, ms", "memory, MB", "drag, ms", "pick, ms"];

fn main() -> Result {
    let mut arguments: Vec<_> = std::env::args().skip(1).collect();
    if arguments == ["--run"] {
        return ours::run();
    }
    let turns = take_option(&mut arguments, "--turns")?.map_or(Ok(3), |count| count.parse())?;
    let revision = take_option(&mut arguments, "--against")?;
    if turns == 0 || !(arguments.is_empty() || arguments == ["--alone"]) {
        return Err(USAGE.into());
    }

    let ours = |program: PathBuf| Run(program, vec!["--run".into()]);
    let (mut names, mut runs) = (vec!["silverpoint".to_owned()], vec![ours(std::env::current_exe()?)]);
    if let Some(revision) = revision {
        runs.push(ours(build_against(FOLDER, &revision)?));
        names.push(revision);
    }
    if arguments.is_empty() {
        runs.push(leafer()?);
        names.push("LeaferJS".into());
    }

    let figures = in_turns(&runs, turns)?;
    println!("{:<12}{}", "", names.iter().map(|name| format!("{name:>24}")).collect::<String>());
    for task in TASKS {
        let value =
            |run: usize| figures[run].get(task).map(|figure| figure.value).ok_or(format!("no figure for {task}"));
        print!("{task:<12}{:>24.3}", value(0)?);
        for run in 1..runs.len() {
            print!("{:>24}", format!("{:.3} ({:.1}x)", value(run)?, value(run)? / value(0)?));
        }
        println!();
    }
    Ok(())
}

fn leafer() -> Result<Run> {
    let folder = Path::new(FOLDER).join("leafer");
    let installed = Command::new("npm").args(["ci", "--silent"]).current_dir(&folder).status();
    if !installed.map_err(|why| format!("npm: {why}"))?.success() {
        return Err("npm could not install LeaferJS".into());
    }
    Ok(Run("node".into(), vec![folder.join("million.mjs").to_string_lossy().into_owned()]))
}
