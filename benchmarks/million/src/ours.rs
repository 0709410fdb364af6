//! The tasks in silverpoint, by the clock on the wall, since the adapter draws on threads of its own.

use std::time::Instant;

use glam::{DAffine2, DVec2};
use silverpoint_hit::Stage;
use silverpoint_render::{Gpu, View};
use silverpoint_scene::{Color, Element};
use turns::{Result, report};

const DRAG_STEPS: u32 = 10;
const PICKS: u64 = 1000;

/// All of it, freed pages too, as is read off the browser.
fn resident_megabytes() -> Result<f64> {
    let status = std::fs::read_to_string("/proc/self/status")?;
    let kibibytes = status.split_once("VmRSS:").and_then(|(_, rest)| rest.split_whitespace().next());
    Ok(kibibytes.ok_or("no VmRSS")?.parse::<f64>()? / 1024.0)
}

fn milliseconds(start: Instant) -> f64 {
    start.elapsed().as_secs_f64() * 1e3
}

pub fn run() -> Result {
    let mut renderer = Gpu::new()?.renderer();
    let view = View::new(900, 900).transform(DAffine2::from_scale(DVec2::splat(0.075))).background(Color::WHITE);
    let mut stage = Stage::new();
    let mut moved = stage.add(Element::rectangle(10.0, 10.0).fill(Color::RED))?;
    renderer.picture(&stage, &view)?;

    let (before, start) = (resident_megabytes()?, Instant::now());
    for block in 0..100_u32 {
        let group =
            stage.add(Element::canvas().position(DVec2::new((block % 10).into(), (block / 10).into()) * 1200.0))?;
        for cell in 0..10_000_u32 {
            let (column, row) = (cell % 100, cell / 100);
            let square = Element::rectangle(10.0, 10.0).position(DVec2::new(column.into(), row.into()) * 12.0);
            moved = stage.add_to(group, square.fill(Color::rgb(column as u8 * 2, block as u8 * 2, 160)))?;
        }
    }
    let mut picture = renderer.picture(&stage, &view)?;
    if !stage.elements_at((11_993.0, 11_993.0)).contains(&moved) {
        return Err("the first pick missed".into());
    }
    report("open, ms", milliseconds(start), 0);
    report("memory, MB", resident_megabytes()? - before, 0);

    let start = Instant::now();
    for step in 1..=DRAG_STEPS {
        stage.edit(moved)?.position((1188.0 - f64::from(step) * 40.0, 1188.0))?;
        picture = renderer.picture(&stage, &view)?;
    }
    report("drag, ms", milliseconds(start) / f64::from(DRAG_STEPS), 0);

    let start = Instant::now();
    let spot = |i: u64| ((i * 7919 % 1000) as f64 * 12.0 + 5.0, (i * 104_729 % 999) as f64 * 12.0 + 5.0);
    if (0..PICKS).any(|i| stage.elements_at(spot(i)).is_empty()) {
        return Err("a pick missed".into());
    }
    report("pick, ms", milliseconds(start) / PICKS as f64, 0);

    drop(renderer);
    if picture.rgba() != Gpu::new()?.renderer().picture(&stage, &view)?.rgba() {
        return Err("the last picture of the drag is not what a new renderer draws".into());
    }
    Ok(())
}
