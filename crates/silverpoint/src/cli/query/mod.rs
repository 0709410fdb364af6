//! The commands that ask about a file without drawing it: `query`, `hit` and `overlap`.

mod answer;
mod request;

use std::io::{BufRead, Read, Write};
use std::path::PathBuf;

use serde_json::{Value, json};
use silverpoint::glam::UVec2;
use silverpoint::{ElementId, Relation, Result, Stage};

use self::answer::{answer, named};
use self::request::Request;
use crate::load::Reading;

/// Room for the data of a path with millions of segments, and a bound on the memory that one line can take.
const LONGEST_REQUEST: u64 = 64 << 20;

#[derive(clap::Args)]
pub(crate) struct Source {
    /// A XAML or SVG file
    file: PathBuf,
    /// The size of the host, which affects layout and clips no query
    #[arg(long, value_name = "WxH", default_value = "1000x1000", value_parser = crate::arguments::size)]
    size: UVec2,
}

#[derive(clap::Args)]
pub(crate) struct Hit {
    #[command(flatten)]
    source: Source,
    /// To the right of the host's origin
    #[arg(allow_negative_numbers = true, value_parser = number)]
    x: f64,
    /// Below the host's origin
    #[arg(allow_negative_numbers = true, value_parser = number)]
    y: f64,
    /// Finds all that is within this distance
    #[arg(long, default_value_t = 0.0, allow_negative_numbers = true, value_parser = length)]
    radius: f64,
    /// Answers as `query` does
    #[arg(long)]
    json: bool,
}

#[derive(clap::Args)]
pub(crate) struct Overlap {
    #[command(flatten)]
    source: Source,
    /// The name of an element
    a: String,
    /// The name of another
    b: String,
    /// Answers as `query` does
    #[arg(long)]
    json: bool,
}

fn number(text: &str) -> std::result::Result<f64, &'static str> {
    text.parse().ok().filter(|number: &f64| number.is_finite()).ok_or("write a finite number, with a dot for decimals")
}

fn length(text: &str) -> std::result::Result<f64, &'static str> {
    Some(number(text)?).filter(|length| *length >= 0.0).ok_or("write a number that is not negative")
}

impl Source {
    fn stage(&self, reading: &Reading) -> Result<Stage> {
        reading.stage(&self.file, Some(self.size.as_dvec2()))
    }
}

/// Answers each line of standard input that is not blank with one of standard output.
pub(crate) fn serve(source: &Source, reading: &Reading) -> Result {
    let mut stage = source.stage(reading)?;
    let (mut input, mut output, mut line) = (std::io::stdin().lock(), std::io::stdout().lock(), Vec::new());
    while input.by_ref().take(LONGEST_REQUEST + 1).read_until(b'\n', &mut line)? > 0 {
        let reply = if line.len() as u64 > LONGEST_REQUEST && !line.ends_with(b"\n") {
            input.skip_until(b'\n')?;
            Err(format!("the request is longer than the limit of {} MiB", LONGEST_REQUEST >> 20).into())
        } else {
            match line.strip_prefix("\u{feff}".as_bytes()).unwrap_or(&line).trim_ascii_end() {
                [] => {
                    line.clear();
                    continue;
                }
                request => Request::parse(request).and_then(|request| answer(&mut stage, &request)),
            }
        };
        let reply = reply.unwrap_or_else(|cause| json!({ "error": cause.to_string() }));
        output.write_all(format!("{reply}\n").as_bytes())?;
        output.flush()?;
        line.clear();
    }
    Ok(())
}

pub(crate) fn hit(Hit { source, x, y, radius, json }: &Hit, reading: &Reading) -> Result {
    let mut stage = source.stage(reading)?;
    if *json {
        return print_reply(&mut stage, json!({ "op": "point", "at": [x, y], "radius": radius }));
    }
    let (hits, mut output) = (stage.query().radius(*radius).elements_at((*x, *y)), std::io::stdout().lock());
    match hits.len() {
        0 => writeln!(output, "Nothing is at {x}, {y}.")?,
        _ => writeln!(output, "At {x}, {y}, front to back:")?,
    }
    hits.into_iter().try_for_each(|id| Ok(writeln!(output, "  {}", describe(&stage, id)?)?))
}

fn describe(stage: &Stage, id: ElementId) -> Result<String> {
    let element = stage.element(id)?;
    Ok(format!("{} ({:?})", element.name().unwrap_or("unnamed"), element.kind()))
}

pub(crate) fn overlap(Overlap { source, a, b, json }: &Overlap, reading: &Reading) -> Result {
    let mut stage = source.stage(reading)?;
    let find = |name| named(&stage, name).map_err(|cause| format!("{}: {cause}", source.file.display()));
    let (first, second) = (find(a)?, find(b)?);
    if *json {
        return print_reply(&mut stage, json!({ "op": "overlap", "a": a, "b": b }));
    }
    let sentence = match (stage.relation(first, second), stage.distance(first, second)) {
        (Relation::Disjoint, Some(gap)) => format!("{a} and {b} do not overlap: they are {:.2} apart.", gap.distance),
        (Relation::Disjoint, None) => {
            let empty = if stage.region_bounds(first, None).is_none() { a } else { b };
            format!("{a} and {b} do not overlap: {empty} covers nothing.")
        }
        (Relation::Contains, _) => format!("{a} contains {b}."),
        (Relation::Inside, _) => format!("{b} contains {a}."),
        _ => format!("{a} and {b} overlap."),
    };
    Ok(writeln!(std::io::stdout(), "{sentence}")?)
}

fn print_reply(stage: &mut Stage, request: Value) -> Result {
    Ok(writeln!(std::io::stdout(), "{}", answer(stage, &Request::new(request)?)?)?)
}
