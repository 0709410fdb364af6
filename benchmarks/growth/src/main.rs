//! What small changes to large shapes cost, today and at an earlier commit. `docs/performance.md` describes the cases.

#[cfg(feature = "today")]
mod board;
mod cases;
mod editing;
mod lines;
#[cfg(feature = "today")]
mod rows;
mod screen;

use std::process::ExitCode;

use turns::{Result, Run, build_against, in_turns, take_option};

use crate::cases::{CASES, NEW_CASES};

fn run() -> Result {
    let mut wanted: Vec<String> = std::env::args().skip(1).collect();
    let [turns, against, alone] = ["--turns", "--against", "--alone"].map(|flag| take_option(&mut wanted, flag));
    let case = |name: &str| {
        let usage = || {
            let names = CASES.iter().map(|case| case.0).collect::<Vec<_>>().join(" ");
            format!("usage: growth [--turns N] [--against REVISION] [CASE]...\n\n  CASE  one of: {names}")
        };
        CASES.iter().copied().find(|case| case.0 == name).ok_or_else(usage)
    };
    if let Some(name) = alone? {
        return case(&name)?.1();
    }
    let mut cases = wanted.iter().map(|name| case(name)).collect::<std::result::Result<Vec<_>, _>>()?;
    if cases.is_empty() {
        cases = CASES.to_vec();
    }
    let (turns, against) = (turns?.map_or(Ok(3), |turns| turns.parse())?, against?);
    let mut programs = vec![std::env::current_exe()?];
    if let Some(revision) = &against {
        programs.push(build_against(env!("CARGO_MANIFEST_DIR"), revision)?);
    }
    for (name, _) in cases {
        let programs = &programs[..if NEW_CASES.contains(&name) { 1 } else { programs.len() }];
        let runs = programs.iter().map(|program| Run(program.clone(), vec!["--alone".to_owned(), name.to_owned()]));
        let figures = in_turns(&runs.collect::<Vec<_>>(), turns)?;
        println!("{name}");
        for (what, today) in &figures[0] {
            print!("  {what:<40}{:>10.3}", today.value);
            if let (Some(revision), Some(then)) = (&against, figures.get(1).and_then(|figures| figures.get(what))) {
                print!("   {revision} {:>10.3}", then.value);
                if today.value > 0.0 {
                    print!(" ({:.1}x)", then.value / today.value);
                }
            }
            println!();
        }
    }
    Ok(())
}

fn main() -> ExitCode {
    run().inspect_err(|error| eprintln!("{error}")).map_or(ExitCode::FAILURE, |()| ExitCode::SUCCESS)
}
