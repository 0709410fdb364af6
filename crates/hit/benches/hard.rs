//! The cases that are hard for an index: `cargo bench --bench hard [-- CASE...]`.
//!
//! Each is timed at two sizes, or early and late, and the ratio tells the class of its cost.

#[path = "shared/hard_scenes.rs"]
mod hard_scenes;
#[path = "shared/stopwatch.rs"]
mod stopwatch;

use glam::DVec2;
use silverpoint_hit::Stage;
use silverpoint_scene::{Element, ElementId, Layers};

use crate::hard_scenes::{Churn, all_sizes, coastline, connectors, field, interlocking, scatter, sprites};
use crate::stopwatch::{best_time, now, resident_bytes};

const PICKS: usize = 10_000;
const FRAMES: usize = 10;
/// The side of the square of the host that is picked in while the view changes.
const WINDOW: f64 = 1000.0;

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

/// Zooms and pans the canvas that holds a field, so that the point of it that `view` gives is at the host's origin, and
/// picks near there. `view` gets the step's number and a random point, both as shares of the whole.
fn views(count: usize, view: fn(f64, DVec2) -> (f64, DVec2)) -> Cost {
    let (mut stage, side) = field(count);
    let (rocks, world) = (children(&stage), stage.add(Element::canvas()).expect("the root is a canvas"));
    rocks.into_iter().for_each(|rock| stage.reparent(rock, world).expect("both are in the scene"));
    edits_and_picks((stage, side), |stage, number, point| {
        let (zoom, corner) = view(number as f64 / PICKS as f64, point / side);
        let edit = stage.edit(world).and_then(|edit| edit.scale((zoom, zoom)));
        edit.and_then(|edit| edit.position(-corner * (side - WINDOW) * zoom)).expect("the view is finite");
        point / side * WINDOW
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
    compare("pan", "pan across so many children, and pick", hundredfold, &|count| {
        views(count, |progress, _| (1.0, DVec2::splat(progress)))
    });
    compare("zoom", "zoom into them from 1 to 10,000 while panning, and pick", hundredfold, &|count| {
        views(count, |progress, _| (1e4f64.powf(progress), DVec2::splat(progress)))
    });
    compare("jump", "pan to anywhere, so that nothing is in the cache, and pick", hundredfold, &|count| {
        views(count, |_, anywhere| (1.0, anywhere))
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
