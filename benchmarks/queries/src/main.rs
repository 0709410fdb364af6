//! The asteroid field: silverpoint, parry and rstar take turns at the same tasks. `docs/performance.md` describes them.

mod ours;
#[cfg(feature = "today")]
mod parry;
#[cfg(feature = "today")]
mod rstar;
mod sprite;
mod tasks;
mod workload;

use std::collections::BTreeMap;
use std::process::ExitCode;

use turns::{Figure, Result, Run, build_against, in_turns, take_option};

use crate::tasks::{Look, TASKS, measure};
use crate::workload::Workload;

const USAGE: &str = "\
usage: queries [--turns N] [--against REVISION] [--field FIELD] [LOOK]... [TASK]...
       queries --write COUNT > FILE

  FIELD     a number of elements, or a file that --write made; by default 10000 and 100000
  LOOK      rocks, sprites, rectangles or editor; by default all
  TASK      pick, marquee, pair, frame, 'frame by layers', nudge, build or memory; by default all
  REVISION  a commit, whose crates take part too";

/// The share by which answers may differ where each contestant flattens curves in its own way.
const FLATTENING: f64 = 0.002;

fn workload(field: &str) -> Result<Workload> {
    match field.parse::<usize>() {
        Ok(..100) => Err("a field has at least 100 elements".into()),
        Ok(count) => Ok(Workload::generate(count)),
        Err(_) => {
            let text = std::fs::read_to_string(field).map_err(|error| format!("{field}: {error}"))?;
            Workload::parse(&text).ok_or_else(|| format!("{field}: this is not a workload, or it ends early").into())
        }
    }
}

/// One contestant's turn, in a process of its own.
fn take_turn(contestant: &str, workload: &Workload, look: Look, tasks: &[String]) -> Result {
    match contestant {
        "silverpoint" => measure::<ours::Ours>(workload, look, tasks),
        #[cfg(feature = "today")]
        "parry" => measure::<parry::Parry>(workload, look, tasks),
        #[cfg(feature = "today")]
        "rstar" => rstar::measure(workload),
        _ => return Err(USAGE.into()),
    }
    Ok(())
}

/// Prints a row for each task: silverpoint's figure, then each other's with its ratio to that.
fn print_table(names: &[&str], figures: &[BTreeMap<String, Figure>], look: Look) -> Result {
    for task in TASKS {
        let Some(ours) = figures[0].get(task) else { continue };
        let (unit, size) = match task {
            "memory" => ("bytes", 1.0),
            "frame" | "frame by layers" => ("µs", 1e3),
            _ => ("ns", 1.0),
        };
        print!("  {:<20}{:>9.0}", format!("{task}, {unit}"), ours.value / size);
        for (&name, figures) in names.iter().zip(figures).skip(1) {
            let Some(theirs) = figures.get(task) else { continue };
            print!("   {name} {:>7.0} ({:.2}x)", theirs.value / size, theirs.value / ours.value);
            let allowed = if look == Look::Sprites { FLATTENING * ours.answer as f64 } else { 0.0 };
            if name != "plain" && ours.answer.abs_diff(theirs.answer) as f64 > allowed {
                return Err(format!("{task}: silverpoint found {}, and {name} {}", ours.answer, theirs.answer).into());
            }
        }
        println!();
    }
    Ok(())
}

fn run() -> Result {
    let mut arguments: Vec<String> = std::env::args().skip(1).collect();
    if let Some(count) = take_option(&mut arguments, "--write")? {
        return Ok(workload(&count)?.write(&mut std::io::stdout().lock())?);
    }
    let [turns, against, field, contestant] =
        ["--turns", "--against", "--field", "--contestant"].map(|flag| take_option(&mut arguments, flag));
    let (tasks, looks): (Vec<_>, Vec<_>) = arguments.into_iter().partition(|word| TASKS.contains(&word.as_str()));
    let look = |word: &String| Look::ALL.into_iter().find(|(_, name)| name == word).ok_or(USAGE);
    let looks = if looks.is_empty() {
        Look::ALL.to_vec()
    } else {
        looks.iter().map(look).collect::<std::result::Result<_, _>>()?
    };
    let fields = field?.map_or(vec!["10000".to_owned(), "100000".to_owned()], |field| vec![field]);
    if let Some(contestant) = contestant? {
        return take_turn(&contestant, &workload(&fields[0])?, looks[0].0, &tasks);
    }

    let (turns, against, today) = (turns?.map_or(Ok(5), |turns| turns.parse())?, against?, std::env::current_exe()?);
    let release = against.as_ref().map(|revision| build_against(env!("CARGO_MANIFEST_DIR"), revision)).transpose()?;
    for (look, look_name) in looks {
        let mut entrants = vec![("silverpoint", &today, "silverpoint", look_name)];
        entrants.push(match look {
            Look::Editor => ("plain", &today, "silverpoint", "rocks"),
            _ => ("parry", &today, "parry", look_name),
        });
        if look == Look::Rocks {
            entrants.push(("rstar", &today, "rstar", look_name));
        }
        if let (Some(revision), Some(program)) = (&against, &release) {
            entrants.push((revision, program, "silverpoint", look_name));
        }
        for field in &fields {
            let runs = entrants.iter().map(|&(_, program, contestant, look)| {
                let words = ["--contestant", contestant, "--field", field, look].map(str::to_owned);
                Run(program.clone(), [&words[..], &tasks].concat())
            });
            let figures = in_turns(&runs.collect::<Vec<_>>(), turns)?;
            println!("{look_name}, {field}");
            print_table(&entrants.iter().map(|entrant| entrant.0).collect::<Vec<_>>(), &figures, look)?;
        }
    }
    Ok(())
}

fn main() -> ExitCode {
    run().inspect_err(|error| eprintln!("{error}")).map_or(ExitCode::FAILURE, |()| ExitCode::SUCCESS)
}
