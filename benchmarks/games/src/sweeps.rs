//! Sweeps that turn beside parry's, and bullets beside rays.

use std::hint::black_box;

use rapier2d_f64::parry::math::{Pose, Vector};
use rapier2d_f64::parry::query::{NonlinearRigidMotion, cast_shapes_nonlinear};
use rapier2d_f64::parry::shape::{Compound, SharedShape, TriMesh};
use rapier2d_f64::parry::transformation::hertel_mehlhorn;
use silverpoint_geometry::{DAffine2, DVec2, Geometry};
use silverpoint_hit::{Stage, Sweep};
use silverpoint_scene::{Color, Element, ElementId, Layers};
use turns::{Result, cpu_ns};

use crate::characters::vector;

const PAIRS: usize = 500;
/// The poses along a move at which an overlap is looked for.
const SAMPLES: u32 = 400;
const ENEMY: Layers = Layers::layer(1);

/// A rock that flies at or past one at the origin, turning about its own.
struct Flight {
    outline: Geometry,
    start: DVec2,
    by: DVec2,
    radians: f64,
    target: ElementId,
    theirs: [Compound; 2],
}

fn compound(outline: &[DVec2]) -> Result<Compound> {
    let mesh = TriMesh::from_polygon(outline.iter().copied().map(vector).collect()).ok_or("a rock crosses itself")?;
    let part = |corners| Some((Pose::IDENTITY, SharedShape::convex_polyline(corners)?));
    Ok(Compound::new(hertel_mehlhorn(mesh.vertices(), mesh.indices()).into_iter().filter_map(part).collect()))
}

impl Flight {
    fn new(rng: &mut fastrand::Rng, stage: &mut Stage) -> Result<Self> {
        let [own, other] = [20.0, 30.0].map(|radius| crate::rock(rng, radius));
        let start = DVec2::from_angle(rng.f64() * std::f64::consts::TAU) * 70.0;
        Ok(Self {
            theirs: [compound(&own)?, compound(&other)?],
            outline: Geometry::polygon(own),
            start,
            by: (crate::point(rng) - 0.5) * 100.0 - start * 0.6,
            radians: (rng.f64() - 0.5) * 3.0,
            target: stage.add(Element::polygon(other).fill(Color::GRAY))?,
        })
    }

    fn ours(&self, stage: &Stage) -> Option<f64> {
        let cast = stage.query().within(self.target).cast_shape(&self.outline, DAffine2::from_translation(self.start));
        Some(cast.sweep(Sweep::new(self.by).turning(self.start, self.radians.to_degrees()))?.t)
    }

    fn theirs(&self) -> Option<f64> {
        let start = Pose::from_translation(vector(self.start));
        let motion = NonlinearRigidMotion::new(start, Vector::ZERO, vector(self.by), self.radians);
        let (still, [own, other]) = (NonlinearRigidMotion::identity(), &self.theirs);
        Some(cast_shapes_nonlinear(&motion, own, &still, other, 0.0, 1.0, true).ok()??.time_of_impact)
    }

    fn first_sampled_overlap(&self, stage: &Stage) -> Option<f64> {
        (0..=SAMPLES).map(|sample| f64::from(sample) / f64::from(SAMPLES)).find(|&t| {
            let pose = DAffine2::from_angle_translation(self.radians * t, self.start + self.by * t);
            !stage.query().within(self.target).cast_shape(&self.outline, pose).overlapping().is_empty()
        })
    }
}

fn mean_time<T, R>(all: &[T], work: impl Fn(&T) -> R) -> f64 {
    let began = cpu_ns();
    all.iter().for_each(|one| _ = black_box(work(one)));
    (cpu_ns() - began) / all.len() as f64
}

fn turning() -> Result {
    let (mut rng, mut stage) = (fastrand::Rng::with_seed(1), Stage::new());
    let flights = (0..PAIRS).map(|_| Flight::new(&mut rng, &mut stage)).collect::<Result<Vec<_>>>()?;
    let sampled = flights.iter().filter_map(|flight| Some((flight, flight.first_sampled_overlap(&stage)?)));
    let is_late = |found: Option<f64>, sampled: f64| usize::from(found.is_none_or(|t| t > sampled));
    let [hits, ours, theirs] = sampled.fold([0; 3], |[hits, ours, theirs], (flight, t)| {
        [hits + 1, ours + is_late(flight.ours(&stage), t), theirs + is_late(flight.theirs(), t)]
    });
    println!("of {hits} overlaps that sampling finds in {PAIRS} turning sweeps, {ours} are missed; by parry {theirs}");
    crate::compare("a turning sweep of two rocks", "parry", || {
        Ok([mean_time(&flights, |flight| flight.ours(&stage)), mean_time(&flights, Flight::theirs)])
    })
}

fn bullets() -> Result {
    const FIELD: DVec2 = DVec2::new(1920.0, 1080.0);
    let (mut rng, mut stage) = (fastrand::Rng::with_seed(1), Stage::new());
    let disc = |size: f64, place| Element::ellipse(size, size).position(place).fill(Color::GRAY).stroke(Color::WHITE);
    for _ in 0..400 {
        stage.add(disc(24.0, crate::point(&mut rng) * FIELD).layers(ENEMY))?;
    }
    let mut bullets = Vec::new();
    for _ in 0..5000 {
        let (place, heading) = (crate::point(&mut rng) * FIELD, DVec2::from_angle(rng.f64() * std::f64::consts::TAU));
        bullets.push((stage.add(disc(6.0, place))?, place + 3.0, heading * 15.0));
    }
    let enemies = stage.query().layers(ENEMY);
    crate::compare("an outlined bullet among 400 enemies", "a ray", || {
        let sweeps = mean_time(&bullets, |&(id, _, by)| enemies.sweep(id, by));
        Ok([sweeps, mean_time(&bullets, |&(_, from, by)| enemies.cast_ray(from, from + by))])
    })
}

pub fn run() -> Result {
    turning()?;
    bullets()
}
