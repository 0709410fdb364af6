//! What the game looks like.

use silverpoint::Mapping;
use silverpoint::prelude::*;

use crate::battle::{FIELD, GROUND, PLAYER, WALKERS};

pub(crate) const SKY: Color = Color::hex(0x0D1226);
const INK: Color = Color::hex(0x0A0D1A);
pub(crate) const FLAME: Color = Color::hex(0xFFD98A);

pub(crate) fn sky() -> Element {
    let mut rng = fastrand::Rng::with_seed(4);
    let dusk = Gradient::linear((0.0, 0.0), (0.0, 1.0)).stop(0.0, SKY).stop(0.7, Color::hex(0x33305C));
    let star = |_| {
        let (size, place) = (0.8 + rng.f64() * 1.6, DVec2::new(rng.f64(), rng.f64() * rng.f64()) * FIELD.size());
        Element::ellipse(size, size).position(place).fill(Color::WHITE.with_alpha(rng.u8(70..220)))
    };
    let peak = |step: i32| (f64::from(step) * 60.0, 300.0 - f64::from(step * step * 7 % 11) * 9.0);
    let ridge = Element::polygon((0..=16).map(peak).chain([FIELD.max.into(), (0.0, FIELD.max.y)]));
    let backdrop = Element::canvas().size(FIELD.size()).fill(dusk).hit_testable(false);
    backdrop.children((0..120).map(star)).child(ridge.fill(Color::hex(0x1B1C3B)))
}

pub(crate) fn ground() -> Result<Element> {
    let hills = "M-40,380 C90,390 140,300 250,320 S390,400 480,370 S620,280 720,320 S880,400 1000,370 V600 H-40 Z \
                 M170,190 C200,165 300,165 330,190 C300,235 210,235 170,190 Z \
                 M620,160 C650,135 760,135 790,160 C760,210 660,205 620,160 Z";
    let mut soil = Gradient::linear((0.0, 130.0), (0.0, FIELD.max.y));
    soil.mapping = Mapping::Absolute;
    let soil = soil.stop(0.0, Color::hex(0x4E7A68)).stop(0.5, Color::hex(0x3C5A5A)).stop(1.0, Color::hex(0x2A2438));
    Ok(Element::path(Geometry::parse(hills)?).fill(soil).layers(GROUND))
}

/// Rock that no shell cuts, round the field.
pub(crate) fn bedrock() -> Element {
    let wall = |x| Element::rectangle(40.0, 3000.0).position((x, -2400.0)).fill(Color::TRANSPARENT);
    let floor = Element::rectangle(FIELD.max.x, 60.0).position((0.0, FIELD.max.y - 14.0)).fill(INK);
    Element::canvas().layers(GROUND).children([wall(-40.0), wall(FIELD.max.x), floor])
}

/// Here and in the next, the origin is between the feet.
pub(crate) fn gunner() -> Element {
    let body = Element::rectangle(18.0, 22.0).position((-9.0, -22.0)).corner_radius(8.0).fill(Color::hex(0xF4F1E8));
    let barrel = Element::rectangle(20.0, 5.0).position((0.0, -2.5)).corner_radius(2.0).fill(Color::hex(0xF08A4B));
    let gun = Element::canvas().name("gun").position((0.0, -12.0)).hit_testable(false).child(barrel);
    let lantern = Element::ellipse(7.0, 7.0).position((-3.5, -31.0)).fill(FLAME).hit_testable(false);
    Element::canvas().layers(PLAYER).children([gun, body, lantern])
}

pub(crate) fn walker() -> Element {
    let body = Element::rectangle(18.0, 18.0).position((-9.0, -18.0)).corner_radius(8.0).fill(Color::hex(0xC2456B));
    let eye = |x| Element::ellipse(4.0, 5.0).position((x, -13.0)).fill(Color::hex(0xFFF3B0)).hit_testable(false);
    Element::canvas().layers(WALKERS).child(body).children([-6.0, 2.0].map(eye))
}

pub(crate) fn spark(radius: f64) -> Element {
    Element::path(Geometry::ellipse((0.0, 0.0), (radius, radius))).fill(FLAME).hit_testable(false)
}

/// The brush of a light at `center`.
pub(crate) fn glow(center: DVec2, radius: f64) -> Gradient {
    let mut glow = Gradient::radial(center, radius);
    glow.mapping = Mapping::Absolute;
    glow.stop(0.0, FLAME.with_alpha(150)).stop(0.25, FLAME.with_alpha(70)).stop(1.0, FLAME.with_alpha(0))
}
