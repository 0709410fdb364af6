//! What loading a file costs, today and at an earlier commit. `docs/performance.md` describes the method.

use std::time::Instant;

use silverpoint_hit::Stage;
use silverpoint_markup::Document;
use turns::{Result, Run, build_against, in_turns, report, take_option};

const USAGE: &str = "usage: loading [--turns COUNT] [--against REVISION] FILE...";
const TASKS: [&str; 2] = ["load", "and pick"];

/// By the clock on the wall, since the SVG reader has a thread of its own.
fn load(file: &str) -> Result {
    let (start, mut stage) = (Instant::now(), Stage::new());
    stage.add(Document::open(file)?)?;
    report(TASKS[0], start.elapsed().as_secs_f64() * 1e3, 0);
    let hits = stage.elements_at((100.0, 100.0)).len();
    report(TASKS[1], start.elapsed().as_secs_f64() * 1e3, hits);
    Ok(())
}

fn main() -> Result {
    let mut files: Vec<String> = std::env::args().skip(1).collect();
    if let Some(file) = take_option(&mut files, "--alone")? {
        return load(&file);
    }
    let turns = take_option(&mut files, "--turns")?.map_or(Ok(5), |count| count.parse())?;
    let revision = take_option(&mut files, "--against")?;
    if turns == 0 || files.is_empty() {
        return Err(USAGE.into());
    }
    let mut programs = vec![std::env::current_exe()?];
    programs.extend(revision.map(|revision| build_against(env!("CARGO_MANIFEST_DIR"), &revision)).transpose()?);
    for file in files {
        let runs = programs.iter().map(|program| Run(program.clone(), vec!["--alone".into(), file.clone()]));
        let figures = in_turns(&runs.collect::<Vec<_>>(), turns)?;
        for task in TASKS {
            let today = figures[0][task].value;
            print!("{task} {today:>8.2} ms ");
            if let Some(then) = figures.get(1).map(|figures| figures[task].value) {
                print!("against {then:>8.2} ({:.2}x)   ", then / today);
            }
        }
        println!("{file}");
    }
    Ok(())
}
