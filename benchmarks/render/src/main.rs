//! Draws the same frames with silverpoint and three peers, and prints times and ratios as a table.
//!
//! `docs/performance.md` describes the method.

mod art;
mod culler;
mod ours;
mod peers;
mod scenes;
mod target;

use std::error::Error;
use std::path::{Path, PathBuf};
use std::time::Instant;

use silverpoint_render::Redraw;

use crate::art::{Art, Frame, HEIGHT, Motion, WIDTH};
use crate::target::{OurTarget, PeerTarget, Target};

const USAGE: &str = "usage: silverpoint-render-benchmark [--only WORD]... [--alone] [--pictures FOLDER] SCENE...
  SCENE       `diagram`, an .svg or .svgz file, or an asteroid-field workload
  --only      only the rows that have all these words, such as `whole` and `pan,zoom`
  --alone     leaves out the peers, for profiling
  --pictures  saves the last frame of each row";
/// A [steady](Contestant::is_steady) renderer draws fewer frames if all of them would take longer than this many
/// seconds.
const PATIENCE: f64 = 2.5;
/// A peer whose picture has a greater share of wrong pixels has not drawn the scene, and its times do not count.
const MOST_WRONG: f64 = 0.05;

pub trait Contestant {
    fn name(&self) -> &'static str;
    fn target(&self) -> &dyn Target;
    /// Whether the ratios are taken to it.
    fn is_peer(&self) -> bool {
        true
    }
    /// Whether each frame of a motion costs about the same, so that a few can stand for all.
    fn is_steady(&self, _: Motion) -> bool {
        true
    }
    /// Forgets the last scene, and does for `art` what is done only once.
    fn load(&mut self, art: &Art);
    /// Applies a frame's changes and submits its work.
    fn draw(&mut self, art: &Art, frame: &Frame);
}

/// Milliseconds a frame: this thread's CPU time until the work is submitted, the time until it is drawn, and the CPU
/// time of all threads until then.
type Times = [f64; 3];

fn main() -> Result<(), Box<dyn Error>> {
    let (mut words, mut is_alone, mut pictures, mut arts) = (Vec::new(), false, None, Vec::new());
    let mut arguments = std::env::args().skip(1);
    while let Some(argument) = arguments.next() {
        match argument.as_str() {
            "--only" => words.push(arguments.next().ok_or(USAGE)?),
            "--alone" => is_alone = true,
            "--pictures" => pictures = Some(PathBuf::from(arguments.next().ok_or(USAGE)?)),
            "diagram" => arts.extend(scenes::diagram()),
            file if file.ends_with(".svg") || file.ends_with(".svgz") => arts.extend(scenes::svg(Path::new(file))?),
            file => arts.extend(scenes::field(Path::new(file))?),
        }
    }
    if arts.is_empty() {
        eprintln!("{USAGE}");
        std::process::exit(2);
    }

    let target = OurTarget::new();
    println!("adapter: {}", target.adapter);
    let mut contestants: Vec<Box<dyn Contestant>> = vec![Box::new(ours::Ours::new(target.clone(), Redraw::Everything))];
    println!("one empty pass takes {:.3} ms to prepare", empty_pass_ms(contestants[0].as_mut(), &target, &arts[0]));
    if !is_alone {
        // The peers draw every pixel of every frame, so the ratios are for doing the same. This is shown beside them.
        contestants.push(Box::new(ours::Ours::new(target.clone(), Redraw::Changes)));
        let target = PeerTarget::new();
        println!("the peers' adapter: {}", target.adapter);
        contestants.push(Box::new(peers::Vello::new(target.clone())));
        contestants.push(Box::new(peers::VelloGpu::new(target.clone())));
        contestants.push(Box::new(peers::Femtovg::new(target)));
    }
    let columns = ["prepare", "finished", "all CPU", "hitch"].map(|name| format!("{name:>12}")).concat();
    println!("{:<52}{columns}  wrong pixels", "milliseconds a frame");
    for (art, motion) in arts.iter().flat_map(|art| Motion::ALL.map(|motion| (art, motion))) {
        let row = format!("{} {}", art.name, motion.name());
        if words.iter().all(|choices| choices.split(',').any(|word| row.contains(word))) {
            compare(&mut contestants, art, motion, &row, pictures.as_deref())?;
        }
    }
    Ok(())
}

fn compare(
    contestants: &mut [Box<dyn Contestant>],
    art: &Art,
    motion: Motion,
    row: &str,
    pictures: Option<&Path>,
) -> Result<(), Box<dyn Error>> {
    let (mut ours, mut best) = (None, [f64::INFINITY; 3]);
    for contestant in contestants {
        let (name, (times, hitch)) = (contestant.name(), measure(contestant.as_mut(), art, motion));
        let pixels = contestant.target().pixels();
        if let Some(folder) = pictures {
            image::save_buffer(
                folder.join(format!("{row} {name}.png")),
                &pixels,
                WIDTH,
                HEIGHT,
                image::ColorType::Rgba8,
            )?;
        }
        let wrong = ours.as_ref().map(|(_, ours): &(Times, Vec<u8>)| wrong_share(ours, &pixels));
        let verdict =
            |wrong: f64| format!("{:.2}%{}", 100.0 * wrong, if wrong > MOST_WRONG { ", not counted" } else { "" });
        let [prepare, finished, cpu] = times;
        println!(
            "{row:<40}{name:<12}{prepare:>12.3}{finished:>12.1}{cpu:>12.1}{hitch:>11.1}x  {}",
            wrong.map(verdict).unwrap_or_default()
        );
        match wrong {
            None => ours = Some((times, pixels)),
            Some(..=MOST_WRONG) if contestant.is_peer() => {
                best = std::array::from_fn(|measure| best[measure].min(times[measure]))
            }
            Some(_) => {}
        }
    }
    if let Some((ours, _)) = ours.filter(|_| best[0].is_finite()) {
        let [prepare, finished, cpu] = std::array::from_fn(|measure| best[measure] / ours[measure]);
        println!("{row:<40}{:<12}{prepare:>11.1}x{finished:>11.1}x{cpu:>11.1}x", "ratio");
    }
    Ok(())
}

/// The mean over the motion's frames, so that work which is done only now and then counts too, and the hitch: how
/// many times the median the slowest frame took to prepare.
fn measure(contestant: &mut dyn Contestant, art: &Art, motion: Motion) -> (Times, f64) {
    let is_steady = contestant.is_steady(motion);
    contestant.load(art);
    let mut time = |number: usize| {
        let frame = motion.frame(art, number);
        let (wall, thread, process) =
            (Instant::now(), cpu_ms(libc::CLOCK_THREAD_CPUTIME_ID), cpu_ms(libc::CLOCK_PROCESS_CPUTIME_ID));
        contestant.draw(art, &frame);
        let prepare = cpu_ms(libc::CLOCK_THREAD_CPUTIME_ID) - thread;
        contestant.target().wait();
        [prepare, wall.elapsed().as_secs_f64() * 1e3, cpu_ms(libc::CLOCK_PROCESS_CPUTIME_ID) - process]
    };
    if motion == Motion::ZoomAgain && !is_steady {
        (0..=Motion::FRAMES).for_each(|frame| _ = time(frame));
    }
    // The first frame compiles the shaders and fills the caches.
    let affordable = (PATIENCE * 1e3 / time(0)[2]) as usize;
    let count = if is_steady { affordable.clamp(1, Motion::FRAMES / 2) } else { Motion::FRAMES };
    // Fewer frames are spread over the same script, and all end on the same picture. Each follows the frame before it
    // in the script, so that what a renderer keeps is as useful as it would be.
    let frames = (1..=count).map(|sample| {
        let frame = sample * Motion::FRAMES / count;
        if count < Motion::FRAMES {
            time(frame - 1);
        }
        time(frame)
    });
    let mut frames: Vec<Times> = frames.collect();
    frames.sort_by(|a, b| a[0].total_cmp(&b[0]));
    let mean = std::array::from_fn(|measure| frames.iter().map(|frame| frame[measure]).sum::<f64>() / count as f64);
    (mean, frames[count - 1][0] / frames[count / 2][0])
}

/// What wgpu itself takes, with the CPU's caches as a frame in software leaves them.
fn empty_pass_ms(ours: &mut dyn Contestant, target: &OurTarget, art: &Art) -> f64 {
    const PASSES: u32 = 30;
    ours.load(art);
    let time = |_| {
        ours.draw(art, &Motion::Still.frame(art, 0));
        target.wait();
        let start = cpu_ms(libc::CLOCK_THREAD_CPUTIME_ID);
        target.clear();
        let spent = cpu_ms(libc::CLOCK_THREAD_CPUTIME_ID) - start;
        target.wait();
        spent
    };
    (0..PASSES).map(time).sum::<f64>() / f64::from(PASSES)
}

fn cpu_ms(clock: libc::clockid_t) -> f64 {
    let mut time = libc::timespec { tv_sec: 0, tv_nsec: 0 };
    // SAFETY: the pointer is to a live `timespec`, which is all that the call writes to.
    unsafe { libc::clock_gettime(clock, &mut time) };
    time.tv_sec as f64 * 1e3 + time.tv_nsec as f64 / 1e6
}

/// The share of inked pixels that are far from all of the other picture's pixels round the same place, which forgives
/// differences in anti-aliasing and nothing else.
fn wrong_share(a: &[u8], b: &[u8]) -> f64 {
    const LEVELS: u8 = 24;
    let row = 4 * WIDTH as usize;
    let is_outside = |one: &[u8], other: &[u8], at: usize| {
        let around = [at - row, at, at + row].map(|at| [at - 4, at, at + 4].map(|at| other[at]));
        let around = around.as_flattened().iter();
        around.clone().all(|value| one[at] < value.saturating_sub(LEVELS))
            || around.clone().all(|value| one[at] > value.saturating_add(LEVELS))
    };
    let (mut inked, mut wrong) = (0_u32, 0_u32);
    for pixel in (row + 4..a.len() - row - 4).step_by(4) {
        inked += u32::from((pixel..pixel + 3).any(|at| a[at].min(b[at]) < 255 - LEVELS));
        wrong +=
            u32::from((pixel..pixel + 3).any(|at| a[at] != b[at] && (is_outside(a, b, at) || is_outside(b, a, at))));
    }
    f64::from(wrong) / f64::from(inked.max(1))
}
