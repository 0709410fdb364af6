//! The tasks, which are the same for every contestant.

use std::hint::black_box;

use turns::{best_time, report, resident_bytes};

use crate::workload::{Point, Rock, Workload};

pub const TASKS: [&str; 8] = ["pick", "marquee", "pair", "frame", "frame by layers", "nudge", "build", "memory"];

const FRAMES: usize = 10;

/// What stands at each rock's place.
#[derive(Clone, Copy, PartialEq)]
pub enum Look {
    /// Its outline.
    Rocks,
    /// A group of three curved and stroked parts.
    Sprites,
    /// A rectangle of one of 64 sizes.
    Rectangles,
    /// Its outline, in a scene with undo, an animation, pens in host units, clips and labels.
    Editor,
}

impl Look {
    pub const ALL: [(Self, &str); 4] = [
        (Self::Rocks, "rocks"),
        (Self::Sprites, "sprites"),
        (Self::Rectangles, "rectangles"),
        (Self::Editor, "editor"),
    ];
}

/// The width and the height of the rectangle that stands for an outline.
pub fn rectangle_size(outline: usize) -> Point {
    [outline % 8, outline / 8 % 8].map(|step| 21.0 + 2.0 * step as f64)
}

/// Each answer is a number of elements or of pairs.
pub trait Contestant {
    /// The tasks that it takes no part in.
    const SKIPS: &[&str];

    fn new(workload: &Workload, look: Look) -> Self;
    /// Lists all at a point, front to back.
    fn pick(&mut self, point: Point) -> usize;
    /// Lists all that touch a box, front to back.
    fn marquee(&mut self, corners: [Point; 2]) -> usize;
    fn overlaps(&self, pair: [usize; 2]) -> bool;
    /// Moves one element.
    fn nudge(&mut self, index: usize, rock: &Rock);
    /// Steps every rock and moves its element, and lists all pairs that overlap.
    fn frame(&mut self, rocks: &mut [Rock], by_layers: bool) -> usize;
}

/// Reports nanoseconds for one operation of each task, and bytes for one element.
pub fn measure<C: Contestant>(workload: &Workload, look: Look, wanted: &[String]) {
    let Workload { rocks, points, marquees, pairs, .. } = workload;
    let count = rocks.len();
    let task = |name: &str, operations: usize, run: &mut dyn FnMut() -> (f64, usize)| {
        if !C::SKIPS.contains(&name) && (wanted.is_empty() || wanted.iter().any(|task| task == name)) {
            let (total, answer) = run();
            report(name, total / operations as f64, answer);
        }
    };
    // An index may wait for the first question.
    let build = || {
        let mut contestant = C::new(workload, look);
        contestant.pick(rocks[0].position);
        contestant
    };
    let fresh = || (build(), rocks.clone());

    let before = resident_bytes();
    let mut still = build();
    let bytes = resident_bytes() - before;
    task("memory", count, &mut || (bytes, count));
    task("build", count, &mut || best_time(|| None, |slot| slot.insert(build()).pick(rocks[0].position)));
    task("pick", points.len(), &mut || best_time(|| (), |()| points.iter().map(|&at| still.pick(at)).sum()));
    task("marquee", marquees.len(), &mut || best_time(|| (), |()| marquees.iter().map(|&at| still.marquee(at)).sum()));
    task("pair", pairs.len(), &mut || best_time(|| (), |()| pairs.iter().filter(|&&two| still.overlaps(two)).count()));
    for (name, by_layers) in [("frame", false), ("frame by layers", true)] {
        task(name, FRAMES, &mut || {
            best_time(fresh, |(moving, rocks)| black_box([(); FRAMES].map(|()| moving.frame(rocks, by_layers)))[0])
        });
    }
    task("nudge", points.len(), &mut || {
        best_time(fresh, |(moving, rocks)| {
            let nudge = |(number, &point): (usize, _)| {
                let index = number * 7919 % count;
                rocks[index].step();
                moving.nudge(index, &rocks[index]);
                moving.pick(point)
            };
            points.iter().enumerate().map(nudge).sum()
        })
    });
}
