//! The cases that are hard for an index: `cargo bench --bench hard [-- CASE...]`.
//!
//! Each is timed at two sizes, or early and late, and the ratio tells the class of its cost.

#[path = "shared/hard_scenes.rs"]
mod hard_scenes;
#[path = "shared/stopwatch.rs"]
mod stopwatch;

use glam::DVec2;
use silverpoint_hit::Stage;
use silverpoint_scene::{ElementId, Layers};

use crate::hard_scenes::{Churn, all_sizes, coastline, connectors, field, interlocking, scatter, sprites};
use crate::stopwatch::{best_time, now, resident_bytes};

const PICKS: usize = 10_000;
const FRAMES: usize = 10;

/// Nanoseconds for one operation, and its mean number of results.
type Cost = (f64, f64);

fn each(operations: usize, mut run: impl FnMut() -> usize) -> Cost {
    let (time, results) = best_time(|| (), |()| run());
    (time / operations as f64, results as f64 / operations as f64)
}

/// Times `edit` and a pick, at each of many points.
fn edits_and_picks((mut stage, side): (Stage, f64), edit: impl Fn(&mut Stage, usize, DVec2) -> DVec2) -> Cost {
    let (points, mut hits) = (scatter(PICKS, side), Vec::new());
    stage.topmost_at(DVec2::ZERO);
    each(PICKS, || {
        let pick = |(number, &point)| {
            let point = edit(&mut stage, number, point);
            stage.query().elements_at_into(point, &mut hits);
            hits.len().saturating_sub(1)
        };
        points.iter().enumerate().map(pick).sum()
    })
}

fn picks(scene: (Stage, f64)) -> Cost {
    edits_and_picks(scene, |_, _, point| point)
}

/// Changes the view so that a new point of the scene is at the host's origin, and picks there.
fn views(count: usize, zoom: fn(usize) -> f64) -> Cost {
    edits_and_picks(field(count), |stage, number, point| {
        let (root, scale) = (stage.root(), DVec2::splat(zoom(number)));
        let view = glam::DAffine2::from_scale_angle_translation(scale, 0.0, -point * scale);
        stage.edit(root).and_then(|edit| edit.transform(view)).expect("the view is finite");
        DVec2::ZERO
    })
}

fn near_miss(edges: usize) -> Cost {
    let (stage, [a, b]) = interlocking(edges);
    each(FRAMES, || (0..FRAMES).filter(|_| stage.overlaps(a, b)).count())
}

fn children(stage: &Stage) -> Vec<ElementId> {
    stage.children(stage.root()).collect()
}

fn shift(stage: &mut Stage, id: ElementId, by: DVec2) {
    stage.edit(id).and_then(|edit| edit.move_by(by)).expect("the element is in the scene");
}

fn connector_nudges(count: usize) -> Cost {
    let (stage, side) = connectors(count);
    let ids = children(&stage);
    edits_and_picks((stage, side), |stage, number, point| {
        shift(stage, ids[number * 7919 % count], DVec2::X);
        point
    })
}

/// Moves every element and finds all pairs; the cost is for one element.
fn frames((mut stage, _): (Stage, f64), frames: usize, by_layers: bool) -> Cost {
    let (ids, mut pairs) = (children(&stage), Vec::new());
    let velocities = scatter(ids.len(), 2.0);
    each(frames * ids.len(), || {
        let frame = |_| {
            ids.iter().zip(&velocities).for_each(|(&id, &velocity)| shift(&mut stage, id, velocity - 1.0));
            match by_layers {
                true => stage.query().pairs_into(Layers::ALL, Layers::ALL, &mut pairs),
                false => stage.query().pairs_among_into(stage.root(), &mut pairs),
            }
            pairs.len()
        };
        (0..frames).map(frame).sum()
    })
}

fn rays(count: usize) -> Cost {
    let (stage, side) = field(count);
    let points = scatter(PICKS + 1, side);
    each(PICKS, || points.windows(2).filter_map(|ends| stage.cast_ray(ends[0], ends[1])).count())
}

fn churn() {
    const STRETCH: usize = 1000;
    let mut churn = Churn::new(10_000);
    let mut stretch = || {
        let start = now();
        let hits: usize = (0..STRETCH).map(|_| churn.frame(1000)).sum();
        std::hint::black_box(hits);
        ((now() - start) / STRETCH as f64 / 1e3, resident_bytes().unwrap_or(f64::NAN) / 1e6)
    };
    let stretches: [_; 10] = std::array::from_fn(|_| stretch());
    let [(early, early_memory), .., (late, late_memory)] = stretches;
    println!("churn: 1,000 of 10,000 elements replaced in each of 10,000 frames");
    println!("    first 1,000 frames {early:9.1} µs {early_memory:5.1} MB");
    println!("     last 1,000 frames {late:9.1} µs {late_memory:5.1} MB    ratio {:.2}", late / early);
}

fn main() {
    let wanted: Vec<_> = std::env::args().skip(1).filter(|argument| !argument.starts_with("--")).collect();
    let is_wanted = |name: &str| wanted.is_empty() || wanted.iter().any(|wanted| wanted == name);
    let compare = |name: &str, what: &str, sizes: [usize; 2], run: &dyn Fn(usize) -> Cost| {
        if is_wanted(name) {
            let [(small, small_results), (large, large_results)] = sizes.map(run);
            println!("{name}: {what}");
            println!("    {:7} {small:11.1} ns {small_results:6.2} results", sizes[0]);
            println!("    {:7} {large:11.1} ns {large_results:6.2} results    ratio {:.2}", sizes[1], large / small);
        }
    };
    let (hundredfold, tenfold) = ([1000, 100_000], [1000, 10_000]);
    compare("pan", "pan the root of so many children, and pick", hundredfold, &|count| views(count, |_| 1.0));
    compare("zoom", "zoom it to between 0.01 and 10,000, and pick", hundredfold, &|count| {
        views(count, |number| 10f64.powf((number % 61) as f64 / 10.0 - 2.0))
    });
    compare("outline", "pick in one outline of so many edges", hundredfold, &|edges| picks(coastline(edges)));
    compare("miss", "near miss of two interlocking outlines of so many edges", tenfold, &near_miss);
    compare("sizes", "pick among so many of sizes from 1 to 100,000", hundredfold, &|count| picks(all_sizes(count)));
    compare("connectors", "pick among so many long diagonals", tenfold, &|count| picks(connectors(count)));
    compare("reroute", "move one of them, and pick", tenfold, &connector_nudges);
    compare("sprites", "pick among so many curved, stroked sprites", hundredfold, &|count| picks(sprites(count)));
    compare("swarm", "move them all and find the pairs, for each", tenfold, &|count| {
        frames(sprites(count), FRAMES, false)
    });
    compare("drift", "move so many rocks and find the pairs, for each, over 200 frames", tenfold, &|count| {
        frames(field(count), 200, false)
    });
    compare("layers", "the same with the pairs found by layers", tenfold, &|count| frames(field(count), 200, true));
    compare("ray", "first hit of a ray across so many rocks", hundredfold, &rays);
    if is_wanted("churn") {
        churn();
    }
}
