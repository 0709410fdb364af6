//! The asteroid field: `cargo bench --bench field -- WORKLOAD [TASK]...` prints one JSON line for each task.
//!
//! `docs/performance.md` describes the workload and the tasks. Without a file it makes a field of 10,000.

#[path = "shared/stopwatch.rs"]
mod stopwatch;
#[path = "shared/workload.rs"]
mod workload;

use std::error::Error;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use glam::DVec2;
use silverpoint_hit::Stage;
use silverpoint_scene::{Color, Element, ElementId, Geometry, Rect};

use crate::stopwatch::{best_time, resident_bytes};
use crate::workload::{Rock, Workload};

const FRAMES: usize = 10;

struct Field {
    stage: Stage,
    ids: Vec<ElementId>,
    hits: Vec<ElementId>,
}

impl Field {
    /// The scene and, through its first pick, its index.
    fn new(workload: &Workload) -> Self {
        let outlines: Vec<_> = workload.outlines.iter().map(|ring| Geometry::polygon(ring.iter().copied())).collect();
        let mut stage = Stage::new();
        let add = |rock: &Rock| {
            let shape = Element::path(outlines[rock.outline].clone()).fill(Color::GRAY).position(rock.position);
            let shape = shape.rotation_degrees(rock.radians.to_degrees()).scale(DVec2::splat(rock.scale));
            stage.add(shape).expect("the workload's numbers are finite")
        };
        let ids = workload.rocks.iter().map(add).collect();
        let mut field = Self { stage, ids, hits: Vec::new() };
        field.pick(workload.rocks[0].position);
        field
    }

    /// The number of hits, without the root that ends the list.
    fn hit_count(&self) -> usize {
        self.hits.len().saturating_sub(1)
    }

    fn pick(&mut self, point: DVec2) -> usize {
        self.stage.query().elements_at_into(point, &mut self.hits);
        self.hit_count()
    }

    fn marquee(&mut self, rect: Rect) -> usize {
        self.stage.query().elements_in_into(rect, &mut self.hits);
        self.hit_count()
    }

    fn step(&mut self, index: usize, rock: &mut Rock) {
        rock.position += rock.velocity;
        rock.radians += rock.spin;
        let edit = self.stage.edit(self.ids[index]).and_then(|edit| edit.position(rock.position));
        edit.and_then(|edit| edit.rotation_degrees(rock.radians.to_degrees())).expect("the rock is in the scene");
    }

    fn frame(&mut self, rocks: &mut [Rock], pairs: &mut Vec<(ElementId, ElementId)>) -> usize {
        rocks.iter_mut().enumerate().for_each(|(index, rock)| self.step(index, rock));
        self.stage.query().pairs_among_into(self.stage.root(), pairs);
        pairs.len()
    }
}

fn measure(workload: &Workload, tasks: &[String]) {
    let Workload { rocks, points, marquees, pairs, .. } = workload;
    let n = rocks.len();
    let report = |task: &str, operations: usize, run: &mut dyn FnMut() -> (f64, usize)| {
        if tasks.is_empty() || tasks.iter().any(|wanted| wanted == task) {
            let (total, answer) = run();
            let ns = total / operations as f64;
            println!(r#"{{"peer":"silverpoint","task":"{task}","n":{n},"ns":{ns:.1},"answer":{answer}}}"#);
        }
    };
    let fresh = || (Field::new(workload), rocks.clone());

    let before = resident_bytes();
    let mut field = Field::new(workload);
    if let Some((before, after)) = before.zip(resident_bytes()) {
        report("memory", n, &mut || (after - before, n));
    }
    report("build", n, &mut || best_time(|| None, |slot| slot.insert(Field::new(workload)).hit_count()));
    report("pick", points.len(), &mut || best_time(|| (), |()| points.iter().map(|&at| field.pick(at)).sum()));
    report("marquee", marquees.len(), &mut || {
        best_time(|| (), |()| marquees.iter().map(|&rect| field.marquee(rect)).sum())
    });
    report("pair", pairs.len(), &mut || {
        best_time(|| (), |()| pairs.iter().filter(|&&[a, b]| field.stage.overlaps(field.ids[a], field.ids[b])).count())
    });
    report("frame", FRAMES, &mut || {
        best_time(fresh, |(field, rocks)| {
            let mut found = Vec::new();
            let counts: [_; FRAMES] = std::array::from_fn(|_| field.frame(rocks, &mut found));
            std::hint::black_box(counts)[0]
        })
    });
    report("nudge", points.len(), &mut || {
        best_time(fresh, |(field, rocks)| {
            let nudge = |(k, &point): (usize, _)| {
                field.step(k * 7919 % n, &mut rocks[k * 7919 % n]);
                field.pick(point)
            };
            points.iter().enumerate().map(nudge).sum()
        })
    });
}

/// Cargo runs a benchmark in its package's folder, and the shell's is where a relative path was meant from.
fn locate(path: &Path) -> PathBuf {
    let from_shell = std::env::var_os("PWD").map(|folder| Path::new(&folder).join(path));
    from_shell.filter(|path| path.exists()).unwrap_or_else(|| path.to_owned())
}

fn run() -> Result<(), Box<dyn Error>> {
    let arguments: Vec<_> = std::env::args().skip(1).filter(|argument| !argument.starts_with("--")).collect();
    let Some((path, tasks)) = arguments.split_first() else {
        measure(&Workload::generate(10_000), &[]);
        return Ok(());
    };
    let text = std::fs::read_to_string(locate(path.as_ref())).map_err(|error| format!("{path}: {error}"))?;
    let workload = Workload::parse(&text).ok_or_else(|| format!("{path}: this is not a workload, or it ends early"))?;
    drop(text);
    measure(&workload, tasks);
    Ok(())
}

fn main() -> ExitCode {
    run().inspect_err(|error| eprintln!("{error}")).map_or(ExitCode::FAILURE, |()| ExitCode::SUCCESS)
}
