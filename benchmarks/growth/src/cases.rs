//! The cases. Each reports its figures, in this thread's CPU time.

use fastrand::Rng;
use silverpoint_geometry::{Combine, DVec2, Geometry, LineCap, LineJoin};
use silverpoint_hit::Stage;
use silverpoint_scene::{Color, Element, StrokeUnits};
use turns::{Result, best_time, cpu_ns, peak_bytes, report};

use crate::editing;
use crate::lines::{coast, colouring, grid, handwriting, scatter, waveform};
use crate::screen::Screen;

type Case = fn() -> Result;

/// Those that the first release cannot run.
pub const NEW_CASES: [&str; 2] = ["rows", "board"];

pub const CASES: &[(&str, Case)] = &[
    ("graph-paper", graph_paper),
    ("random-polyline", random_polyline),
    ("dotted-grid", dotted_grid),
    ("dashed-zoom", dashed_zoom),
    ("waveform", first_pick_in_a_waveform),
    ("tenfold", ten_times_the_points),
    ("append", one_more_point),
    ("coast", zoom_of_a_coast),
    ("craters", craters),
    ("sweep", sweep_from_inside),
    ("selected", editing::many_selected),
    ("typing", editing::typing),
    ("labels", editing::labels),
    #[cfg(feature = "today")]
    ("rows", crate::rows::many_rows),
    #[cfg(feature = "today")]
    ("board", crate::board::large_canvas),
];

pub fn milliseconds<T>(work: impl FnOnce() -> T) -> (f64, T) {
    let start = cpu_ns();
    let result = work();
    ((cpu_ns() - start) / 1e6, result)
}

fn stage_of(element: Element) -> Result<Stage> {
    let mut stage = Stage::new();
    stage.add(element)?;
    Ok(stage)
}

fn pen(line: Geometry, thickness: f64) -> Element {
    Element::path(line).stroke(Color::BLACK).stroke_thickness(thickness).line_join(LineJoin::Round)
}

/// Counts the pixels that are hit or drawn wrongly, of 2,000 for which `is_covered` has a clear answer.
fn check(stage: &Stage, is_covered: impl Fn(DVec2) -> Option<bool>) -> Result {
    let mut screen = Screen::new()?;
    screen.draw(&stage_of(Element::ellipse(9.0, 9.0).fill(Color::BLACK))?.into_scene())?;
    report("first pick, ms", milliseconds(|| stage.topmost_at((500.0, 500.0))).0, 0);
    report("first frame, ms", screen.draw(stage)?, 0);
    let pixels = scatter(1_000_000, 2).into_iter().map(|point| point.floor() + 0.5);
    let known: Vec<_> = pixels.filter_map(|at| Some((at, is_covered(at)?))).take(2000).collect();
    let (time, wrong) =
        milliseconds(|| known.iter().filter(|&&(at, covered)| stage.topmost_at(at).is_some() != covered).count());
    report("later pick, µs", 1e3 * time / known.len() as f64, 0);
    report("wrong picks", wrong as f64, 0);
    let inked = screen.inked(stage)?;
    let wrong = known.iter().filter(|&&(at, covered)| inked(at.x as u32, at.y as u32) != covered).count();
    report("wrong pixels", wrong as f64, 0);
    Ok(())
}

fn graph_paper() -> Result {
    let stage = stage_of(pen(grid(800, 10.0), 1.0).position((0.5, 0.5)))?;
    check(&stage, |at| Some((at % 10.0).min_element() < 1.0))
}

fn random_polyline() -> Result {
    const ZOOM: f64 = 8.0;
    let points = scatter(3000, 1);
    let stage = stage_of(pen(Geometry::polyline(points.clone()), 0.5).scale((ZOOM, ZOOM)).position((-2e3, -2e3)))?;
    check(&stage, |at| {
        let at = (at + 2e3) / ZOOM;
        let distance = |ends: &[DVec2]| {
            let share = (at - ends[0]).dot(ends[1] - ends[0]) / ends[0].distance_squared(ends[1]);
            ends[0].lerp(ends[1], share.clamp(0.0, 1.0)).distance(at)
        };
        let beyond = (points.windows(2).map(distance).fold(f64::MAX, f64::min) - 0.25) * ZOOM;
        (beyond.abs() > 0.75).then_some(beyond < 0.0)
    })
}

fn dotted_grid() -> Result {
    let stage = stage_of(pen(grid(110, 20.0), 1.0).dashes([2.0, 2.0]).position((0.5, 0.5)))?;
    // Dashes run from 0.5 to 2.5 in every 4, so they cover the second pixel and miss the fourth.
    check(&stage, |at| (at.x % 20.0 < 1.0 && at.y % 20.0 > 1.0 && at.y % 2.0 > 1.0).then_some(at.y % 4.0 < 2.0))
}

fn dashed_zoom() -> Result {
    let line = pen(Geometry::line((0.0, 1.0), (2000.0, 1.0)), 3.0).dashes([1.0, 1.0]).stroke_units(StrokeUnits::Host);
    let stage = stage_of(Element::canvas().scale((400.0, 400.0)).position((-6e5, 0.0)).child(line))?;
    check(&stage, |at| ((at.y - 400.0).abs() < 1.0).then_some(at.x % 6.0 < 3.0))
}

fn first_pick(points: Vec<DVec2>, thickness: f64) -> Result<(f64, Stage)> {
    let (at, stage) = (points[0], stage_of(pen(Geometry::polyline(points), thickness))?);
    Ok((milliseconds(|| stage.topmost_at(at)).0, stage))
}

fn first_pick_in_a_waveform() -> Result {
    let (time, stage) = first_pick(waveform(441_000), 1.0)?;
    report("first pick, ms", time, 0);
    report("peak memory, MB", peak_bytes() / 1e6, 0);
    report("first frame, ms", Screen::new()?.draw(&stage)?, 0);
    Ok(())
}

fn ten_times_the_points() -> Result {
    for (name, line, count, thickness) in
        [("colouring", colouring as fn(_) -> _, 3000, 4.0), ("waveform", waveform, 14_700, 1.0)]
    {
        let (few, many) = (first_pick(line(count), thickness)?.0, first_pick(line(10 * count), thickness)?.0);
        report(&format!("{name} of {count}, ms"), few, 0);
        report(&format!("{name} of {}, ms", 10 * count), many, 0);
    }
    Ok(())
}

#[cfg(feature = "today")]
fn with_last_point(line: &Geometry, points: &[DVec2]) -> Geometry {
    line.extended(points.last().copied())
}

#[cfg(not(feature = "today"))]
fn with_last_point(_: &Geometry, points: &[DVec2]) -> Geometry {
    Geometry::polyline(points.iter().copied())
}

fn one_more_point() -> Result {
    const TIMED: usize = 30;
    let mut screen = Screen::new()?;
    for (name, hand) in [("handwriting", handwriting as fn(_) -> _), ("colouring", colouring)] {
        for count in [100, 10_000] {
            let (points, mut stage, mut spent) = (hand(count + TIMED), Stage::new(), 0.0);
            let first = count - 10;
            let mut line = (3..=first).fold(Geometry::polyline([points[0], points[1]]), |line, length| {
                with_last_point(&line, &points[..length])
            });
            let ink = pen(line.clone(), 4.0).stroke(Color::BLACK.with_alpha(128)).caps(LineCap::Round);
            let stroke = stage.add(ink)?;
            for length in first + 1..=count + TIMED {
                let (time, picked) = milliseconds(|| {
                    line = with_last_point(&line, &points[..length]);
                    stage.edit(stroke).and_then(|edit| edit.geometry(line.clone())).ok()?;
                    stage.topmost_at(points[length - 1])
                });
                picked.ok_or("the new point is not hit")?;
                let time = time + screen.draw(&stage)?;
                spent += if length > count { time } else { 0.0 };
            }
            report(&format!("{name} of {count}, ms"), spent / TIMED as f64, 0);
        }
    }
    Ok(())
}

fn zoom_of_a_coast() -> Result {
    const FRAMES: i32 = 10;
    let mut screen = Screen::new()?;
    for (name, join) in [("miter", LineJoin::Miter), ("round", LineJoin::Round)] {
        let (points, mut stage, mut spent) = (coast(33_000), Stage::new(), 0.0);
        let shore = pen(Geometry::polygon(points.clone()), 1.5).line_join(join).stroke_units(StrokeUnits::Host);
        let map = stage.add(Element::canvas().position((960.0, 540.0)).child(shore))?;
        screen.draw(&stage)?;
        for zoom in (1..=FRAMES).map(|frame| 1.015f64.powi(frame)) {
            let (time, picked) = milliseconds(|| {
                stage.edit(map).and_then(|edit| edit.scale((zoom, zoom))).ok()?;
                stage.topmost_at(points[0] * zoom + DVec2::new(960.0, 540.0))
            });
            picked.ok_or("the shore is not hit")?;
            spent += time + screen.draw(&stage)?;
        }
        report(&format!("frame with {name} joins, ms"), spent / f64::from(FRAMES), 0);
    }
    Ok(())
}

fn craters() -> Result {
    let mut land = Geometry::parse("M0,300 C600,100 1400,500 2000,300 V1000 H0Z")?;
    let (mut stage, mut rng, mut screen) = (Stage::new(), Rng::with_seed(1), Screen::new()?);
    let id = stage.add(Element::path(land.clone()).fill(Color::GRAY))?;
    let mut times = Vec::new();
    for number in 1..=532 {
        let at = DVec2::new(rng.f64() * 2000.0, 300.0 + rng.f64() * 700.0);
        let (cut, _) = milliseconds(|| {
            land = Geometry::combine(&land, &Geometry::ellipse(at, (25.0, 25.0)), Combine::Exclude);
            stage.edit(id).and_then(|edit| edit.geometry(land.clone())).ok()?;
            // The first release takes minutes over those in between.
            (cfg!(feature = "today") || !(16..468).contains(&number))
                .then(|| stage.cast_ray((at.x, 0.0), (at.x, 1000.0)))
        });
        times.push([cut, if (16..466).contains(&number) { 0.0 } else { screen.draw(&stage)? }]);
    }
    for (first, last) in [(6, 15), (469, 532)] {
        for (index, what) in ["cut and ray", "frame"].into_iter().enumerate() {
            let mean = times[first - 1..last].iter().map(|time| time[index]).sum::<f64>() / (last + 1 - first) as f64;
            report(&format!("{what}, craters {first} to {last}, ms"), mean, 0);
        }
    }
    Ok(())
}

fn sweep_from_inside() -> Result {
    const SWEEPS: usize = 200;
    let disc = |size: f64| Element::ellipse(size, size).fill(Color::GRAY);
    let spike =
        |index: u32| DVec2::from_angle(f64::from(index * 30 + 5).to_radians()) * [12.0, 9.0][index as usize % 2];
    let star = Element::polygon((0..12).map(|index| spike(index) + 12.0)).fill(Color::GRAY);
    let targets = [("disc", disc(24.0)), ("outlined disc", disc(24.0).stroke(Color::WHITE)), ("star", star)];
    for (name, target) in targets {
        let mut stage = stage_of(target)?;
        let bullet = stage.add(disc(6.0).stroke(Color::WHITE))?;
        for (place, x) in [("outside", -10.0), ("inside", 4.0)] {
            stage.edit(bullet)?.position((x, 7.0))?;
            let sweeps = |(): &mut ()| (0..SWEEPS).filter_map(|_| stage.query().sweep(bullet, (15.0, 1.0))).count();
            let (time, hits) = best_time(|| (), sweeps);
            report(&format!("{name} from {place}, µs"), time / 1e3 / SWEEPS as f64, hits);
        }
    }
    Ok(())
}
