//! What can be seen among 200 obstacles, beside one ray to each of their vertices.

use std::hint::black_box;

use silverpoint_geometry::{DVec2, Geometry, Rect};
use silverpoint_hit::Stage;
use silverpoint_scene::{Color, Element};
use turns::{Result, cpu_ns};

const FIELD: Rect = Rect { min: DVec2::ZERO, max: DVec2::new(1920.0, 1080.0) };

pub fn run() -> Result {
    for (name, is_curved) in [("rocks", false), ("ellipses", true)] {
        let (mut rng, mut stage, mut vertices) = (fastrand::Rng::with_seed(1), Stage::new(), Vec::new());
        for _ in 0..200 {
            let (place, radii) = (crate::point(&mut rng) * FIELD.max, crate::point(&mut rng) * 20.0 + 10.0);
            let outline = if is_curved {
                Geometry::ellipse((0.0, 0.0), radii)
            } else {
                Geometry::polygon(crate::rock(&mut rng, radii.x))
            };
            let id = stage.add(Element::path(outline).position(place).fill(Color::GRAY))?;
            vertices.extend(stage.region(id).figures().iter().flat_map(|it| it.segments().iter().map(|to| to.end())));
        }
        let eyes = std::iter::repeat_with(|| crate::point(&mut rng) * FIELD.max);
        let eyes: Vec<_> = eyes.filter(|&eye| stage.topmost_at(eye).is_none()).take(20).collect();
        let time = |look: &dyn Fn(DVec2)| {
            let began = cpu_ns();
            eyes.iter().copied().for_each(look);
            (cpu_ns() - began) / eyes.len() as f64
        };
        crate::compare(&format!("visibility among 200 {name}"), "rays", || {
            let polygon = time(&|eye| _ = black_box(stage.query().visible_from(eye, FIELD)));
            Ok([polygon, time(&|eye| vertices.iter().for_each(|&to| _ = black_box(stage.cast_ray(eye, to))))])
        })?;
    }
    Ok(())
}
