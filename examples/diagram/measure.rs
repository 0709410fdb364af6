//! `--measure`: what dragging one node costs among 100 and among 10,000, in the same view.

use std::time::{Duration, Instant};

use silverpoint::prelude::*;
use silverpoint::{Gpu, Input, Renderer, View, wgpu};

use crate::editor::{Editor, Start};

const COUNTS: [usize; 2] = [100, 10_000];
const MOVES: u32 = 40;
/// The two take turns, and the quickest drag of each counts, so that other work on the machine weighs little.
const ROUNDS: usize = 5;
/// The middle of a node, on screen.
const GRABBED: DVec2 = DVec2::new(580.0, 430.0);

pub(crate) fn run() -> Result {
    let gpu = Gpu::new()?;
    let mut editors = Vec::new();
    for count in COUNTS {
        editors.push((Harness::new(Editor::app(Start::Lattice(count))?)?, gpu.renderer(), [Duration::MAX; 2]));
    }
    for _ in 0..ROUNDS {
        for (test, renderer, best) in &mut editors {
            let times = drag(test, renderer, &gpu)?;
            *best = [0, 1].map(|stage| best[stage].min(times[stage]));
        }
    }
    println!("Milliseconds for each move of a drag, on {}:", gpu.adapter().get_info().name);
    for (stage, name) in ["until the frame is submitted", "until it is finished"].into_iter().enumerate() {
        let [few, many] = [0, 1].map(|editor| 1000.0 * editors[editor].2[stage].as_secs_f64() / f64::from(MOVES));
        println!("{name}: {few:.3} with {} nodes, {many:.3} with {}, ratio {:.2}", COUNTS[0], COUNTS[1], many / few);
    }
    Ok(())
}

/// Presses, goes round a loop and lets go, with a frame for each input. Gives the time without and with the GPU's.
fn drag(test: &mut Harness<Editor>, renderer: &mut Renderer, gpu: &Gpu) -> Result<[Duration; 2]> {
    let size = test.ui.size().as_uvec2();
    let view = View::new(size.x, size.y).background(test.ui.background());
    let target = gpu.device().create_texture(&wgpu::TextureDescriptor {
        label: None,
        size: wgpu::Extent3d { width: size.x, height: size.y, depth_or_array_layers: 1 },
        mip_level_count: 1,
        sample_count: 1,
        dimension: wgpu::TextureDimension::D2,
        format: wgpu::TextureFormat::Rgba8Unorm,
        usage: wgpu::TextureUsages::RENDER_ATTACHMENT,
        view_formats: &[],
        texture_binding_view_dimension: None,
    });
    let target = target.create_view(&Default::default());

    let on_loop = |step| DVec2::from_angle(std::f64::consts::TAU * f64::from(step) / f64::from(MOVES)) - DVec2::X;
    let moves = (1..=MOVES).map(|step| Input::PointerMoved(GRABBED + 120.0 * on_loop(step)));
    let (before, mut times) = (test.ui.undo_state(), [Duration::ZERO; 2]);
    test.wait(1.0).and(test.move_to(GRABBED))?;
    for input in [Input::ButtonDown(PointerButton::Primary)]
        .into_iter()
        .chain(moves)
        .chain([Input::ButtonUp(PointerButton::Primary)])
    {
        let start = Instant::now();
        test.input(input)?;
        renderer.render(&test.ui, &target, &view)?;
        times[0] += start.elapsed();
        gpu.device().poll(wgpu::PollType::wait_indefinitely())?;
        times[1] += start.elapsed();
    }
    if test.ui.undo_state() == before { Err("the drag moved no node".into()) } else { Ok(times) }
}
