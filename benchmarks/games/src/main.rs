//! What games ask in each frame, each beside its yardstick. `docs/performance.md` describes the cases.

mod characters;
mod rollback;
mod sweeps;
mod visibility;

use turns::Result;

const TURNS: usize = 5;

/// Prints the medians of two measurements in nanoseconds, which take turns, if the case has every word of the
/// command line in its name.
fn compare(case: &str, other: &str, mut both: impl FnMut() -> Result<[f64; 2]>) -> Result {
    if !std::env::args().skip(1).all(|word| case.contains(&word)) {
        return Ok(());
    }
    let turns = (0..TURNS).map(|_| both()).collect::<Result<Vec<_>>>()?;
    let [ours, theirs] = [0, 1].map(|side| {
        let mut times: Vec<_> = turns.iter().map(|turn| turn[side] / 1e3).collect();
        times.sort_by(f64::total_cmp);
        times[TURNS / 2]
    });
    println!("{case:<44}{ours:>9.2} µs   {other} {theirs:>9.2} µs ({:.2}x)", theirs / ours);
    Ok(())
}

fn main() -> Result {
    characters::run()?;
    sweeps::run()?;
    visibility::run()?;
    rollback::run()
}

fn point(rng: &mut fastrand::Rng) -> silverpoint_geometry::DVec2 {
    (rng.f64(), rng.f64()).into()
}

/// A concave outline about the origin.
fn rock(rng: &mut fastrand::Rng, radius: f64) -> Vec<silverpoint_geometry::DVec2> {
    let corner = |step: u32| silverpoint_geometry::DVec2::from_angle(f64::from(step) * std::f64::consts::TAU / 16.0);
    (0..16).map(|step| corner(step) * radius * (0.6 + 0.4 * rng.f64())).collect()
}
