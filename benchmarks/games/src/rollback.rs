//! What a snapshot and a restore add to a frame of 1,000 movers, beside that frame's own edits and pairs.

use silverpoint_geometry::Geometry;
use silverpoint_hit::Stage;
use silverpoint_scene::{Color, Element, Layers};
use turns::{Result, cpu_ns};

const MOVERS: Layers = Layers::layer(1);
const FRAMES: usize = 50;

pub fn run() -> Result {
    for still in [1000, 100_000] {
        let (mut rng, mut stage, mut movers) = (fastrand::Rng::with_seed(1), Stage::new(), Vec::new());
        let outlines: Vec<_> = (0..64).map(|_| Geometry::polygon(crate::rock(&mut rng, 20.0))).collect();
        let (count, mut pairs) = (still + 1000, Vec::new());
        for number in 0..count {
            let place = crate::point(&mut rng) * 50.0 * (count as f64).sqrt();
            let id = stage.add(Element::path(outlines[number % 64].clone()).position(place).fill(Color::GRAY))?;
            if number % (count / 1000) == 0 {
                stage.edit(id)?.layers(MOVERS)?;
                movers.push((id, crate::point(&mut rng) - 0.5));
            }
        }
        let mut frames = |stage: &mut Stage, rolls_back: bool| -> Result<f64> {
            let began = cpu_ns();
            for _ in 0..FRAMES {
                let snapshot = rolls_back.then(|| stage.snapshot());
                for &(id, speed) in &movers {
                    stage.edit(id)?.move_by(speed)?;
                }
                stage.query().pairs_into(MOVERS, Layers::ALL, &mut pairs);
                snapshot.map_or(Ok(()), |snapshot| stage.restore(&snapshot))?;
            }
            Ok((cpu_ns() - began) / FRAMES as f64)
        };
        // This one never has a snapshot.
        let mut plain = stage.clone();
        crate::compare(&format!("snapshot and restore, {still} still"), "the frame", || {
            let frame = frames(&mut plain, false)?;
            Ok([frames(&mut stage, true)? - frame, frame])
        })?;
    }
    Ok(())
}
