//! The scenes that are hard for an index. The benchmark times them, and the tests count the work in them.
//!
//! Most come with the side of the square that they fill.

use std::collections::VecDeque;
use std::f64::consts::TAU;

use fastrand::Rng;
use glam::DVec2;
use silverpoint_hit::Stage;
use silverpoint_scene::{Color, Element, ElementId, Geometry, Layers};

/// The side of the square that each rock or sprite has to itself, on average.
const SPACING: f64 = 50.0;

fn anywhere(rng: &mut Rng, side: f64) -> DVec2 {
    DVec2::new(rng.f64(), rng.f64()) * side
}

/// Points in a square, the same each time.
pub(crate) fn scatter(count: usize, side: f64) -> Vec<DVec2> {
    let mut rng = Rng::with_seed(1);
    (0..count).map(|_| anywhere(&mut rng, side)).collect()
}

/// A polygon about the origin, with `radius` at each angle.
fn radial(corners: usize, mut radius: impl FnMut(f64) -> f64) -> Geometry {
    let angles = (0..corners).map(|corner| corner as f64 / corners as f64 * TAU);
    Geometry::polygon(angles.map(|angle| DVec2::from_angle(angle) * radius(angle)).collect::<Vec<_>>())
}

fn rock(rng: &mut Rng) -> Element {
    Element::path(radial(16, |_| 11.0 + 10.0 * rng.f64())).fill(Color::GRAY)
}

fn spread(count: usize, side: f64, mut make: impl FnMut(&mut Rng) -> Element) -> (Stage, f64) {
    let (mut stage, mut rng) = (Stage::new(), Rng::with_seed(2));
    for _ in 0..count {
        let element = make(&mut rng).position(anywhere(&mut rng, side)).rotation_degrees(360.0 * rng.f64());
        stage.add(element).expect("the numbers are finite");
    }
    (stage, side)
}

fn room_for(count: usize) -> f64 {
    SPACING * (count as f64).sqrt()
}

/// Rocks that share an outline.
pub(crate) fn field(count: usize) -> (Stage, f64) {
    let rock = rock(&mut Rng::with_seed(3));
    spread(count, room_for(count), |_| rock.clone())
}

/// Rocks from 1 to 100,000 across, as many in each decade of size.
pub(crate) fn all_sizes(count: usize) -> (Stage, f64) {
    let rock = rock(&mut Rng::with_seed(3));
    spread(count, 1e6, |rng| rock.clone().scale(DVec2::splat(1e5f64.powf(rng.f64()) / 40.0)))
}

/// Groups of three curved and stroked parts, each of which is one body.
pub(crate) fn sprites(count: usize) -> (Stage, f64) {
    let outlined = |shape: Element| shape.fill(Color::SILVER).stroke(Color::BLACK).stroke_thickness(1.5);
    let wing = Geometry::builder().move_to((-4.0, -15.0)).quad_to((12.0, 0.0), (-4.0, 15.0)).close().build();
    let sprite = Element::canvas()
        .layers(Layers::POINTER)
        .child(outlined(Element::path(wing)))
        .child(outlined(Element::ellipse(34.0, 10.0).position((-17.0, -5.0))))
        .child(outlined(Element::rectangle(6.0, 14.0).corner_radius(3.0).position((-18.0, -7.0))));
    spread(count, room_for(count), |_| sprite.clone())
}

/// Lines between random points of the whole square.
pub(crate) fn connectors(count: usize) -> (Stage, f64) {
    let (mut stage, mut rng, side) = (Stage::new(), Rng::with_seed(2), 10_000.0);
    for _ in 0..count {
        let line = Element::line(anywhere(&mut rng, side), anywhere(&mut rng, side));
        stage.add(line.stroke(Color::BLACK)).expect("the numbers are finite");
    }
    (stage, side)
}

/// One island with a ragged shore.
pub(crate) fn coastline(edges: usize) -> (Stage, f64) {
    let ripples =
        |angle: f64| [7.0, 61.0, 499.0, 4001.0].iter().map(|waves| (angle * waves).sin() / waves).sum::<f64>();
    let island = Element::path(radial(edges, |angle| 4000.0 * (1.0 + ripples(angle))));
    let mut stage = Stage::new();
    stage.add(island.fill(Color::GREEN).position((5000.0, 5000.0))).expect("the numbers are finite");
    (stage, 10_000.0)
}

/// Two combs whose teeth lie between each other's without touching, turned off the axes.
pub(crate) fn interlocking(edges: usize) -> (Stage, [ElementId; 2]) {
    let length = edges as f64;
    let tooth =
        |tooth: usize| [(0.0, 0.0), (0.0, 50.0), (1.5, 50.0), (1.5, 0.0)].map(|(x, y)| (4.0 * tooth as f64 + x, y));
    let comb = Element::polygon((0..edges / 4).flat_map(tooth).chain([(length, -9.0), (0.0, -9.0)])).fill(Color::GRAY);
    let mut stage = Stage::new();
    stage.set_root(Element::canvas().rotation_degrees(30.0)).expect("the numbers are finite");
    let combs = [comb.clone(), comb.scale((1.0, -1.0)).position((2.0, 51.0))];
    let ids = combs.map(|comb| stage.add(comb).expect("the numbers are finite"));
    (stage, ids)
}

/// A field whose oldest rocks are replaced by new ones elsewhere.
pub(crate) struct Churn {
    pub(crate) stage: Stage,
    pub(crate) side: f64,
    oldest_first: VecDeque<ElementId>,
    rock: Element,
    rng: Rng,
}

impl Churn {
    pub(crate) fn new(count: usize) -> Self {
        let ((stage, side), mut rng) = (field(count), Rng::with_seed(4));
        Self { oldest_first: stage.children(stage.root()).collect(), stage, side, rock: rock(&mut rng), rng }
    }

    /// Replaces so many, one in ten by a group, and returns the number of hits of a pick.
    pub(crate) fn frame(&mut self, count: usize) -> usize {
        for number in 0..count {
            let rock = if number % 10 == 0 { Element::canvas().child(self.rock.clone()) } else { self.rock.clone() };
            let added = self.stage.add(rock.position(anywhere(&mut self.rng, self.side)));
            self.oldest_first.push_back(added.expect("the numbers are finite"));
            let oldest = self.oldest_first.pop_front().unwrap_or_default();
            self.stage.remove(oldest).expect("it was in the scene");
        }
        self.stage.elements_at(anywhere(&mut self.rng, self.side)).len()
    }
}
