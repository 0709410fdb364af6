//! Runs the programs of a benchmark in turn, each in a process of its own, so that all meet the same load on the
//! machine and none inherits another's memory. It needs Linux.

mod gauge;
mod release;

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::process::{Command, Stdio};

pub use crate::gauge::{best_time, cpu_ns, peak_bytes, resident_bytes};
pub use crate::release::build_against;

pub type Result<T = ()> = std::result::Result<T, Box<dyn std::error::Error>>;

/// One measurement, with a number that tells whether two programs did the same work.
#[derive(Clone, Copy)]
pub struct Figure {
    pub value: f64,
    pub answer: usize,
}

/// Hands a figure to the process that started this one.
pub fn report(name: &str, value: f64, answer: usize) {
    println!("{value} {answer} {name}");
}

/// A program and its arguments.
pub struct Run(pub PathBuf, pub Vec<String>);

/// The median of each figure that each run reports.
pub fn in_turns(runs: &[Run], turns: usize) -> Result<Vec<BTreeMap<String, Figure>>> {
    let mut all = vec![BTreeMap::<String, Vec<Figure>>::new(); runs.len()];
    for _ in 0..turns {
        for (Run(program, arguments), figures) in runs.iter().zip(&mut all) {
            let output = Command::new(program).args(arguments).stderr(Stdio::inherit()).output()?;
            if !output.status.success() {
                return Err(format!("{} {}: {}", program.display(), arguments.join(" "), output.status).into());
            }
            for line in String::from_utf8(output.stdout)?.lines() {
                let [value, answer, name] = line.splitn(3, ' ').collect::<Vec<_>>()[..] else {
                    return Err(format!("{line:?} is no figure").into());
                };
                let figure = Figure { value: value.parse()?, answer: answer.parse()? };
                figures.entry(name.to_owned()).or_default().push(figure);
            }
        }
    }
    let median = |(name, mut figures): (String, Vec<Figure>)| {
        figures.sort_by(|a, b| a.value.total_cmp(&b.value));
        (name, figures[figures.len() / 2])
    };
    Ok(all.into_iter().map(|figures| figures.into_iter().map(median).collect()).collect())
}

/// Takes `flag` and the value after it out of `arguments`.
pub fn take_option(arguments: &mut Vec<String>, flag: &str) -> Result<Option<String>> {
    let Some(place) = arguments.iter().position(|argument| argument == flag) else { return Ok(None) };
    if place + 1 == arguments.len() {
        return Err(format!("{flag} needs a value").into());
    }
    Ok(arguments.drain(place..place + 2).nth(1))
}
