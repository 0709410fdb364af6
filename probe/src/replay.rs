//! A short game whose every bit must be the same on each machine.

use silverpoint::prelude::*;
use silverpoint::{Character, Sweep};

const SOLID: Layers = Layers::layer(1);
const STEP: f64 = 1.0 / 60.0;

/// A digest of where a character goes over hills and a turning lift, and of what its sword and its eye meet.
pub(crate) fn digest() -> Result<String> {
    let mut stage = Stage::new();
    let hills = Geometry::parse("M-50,100 L0,300 C100,220 200,380 300,300 A160,90 0 0 1 560,300 L600,100 V500 H-50 Z")?;
    stage.add(Element::path(hills).fill(Color::GRAY).stroke(Color::BLACK).stroke_thickness(3.0).layers(SOLID))?;
    let lift = stage.add(Element::rectangle(90.0, 8.0).position((60.0, 220.0)).fill(Color::GRAY).layers(SOLID))?;
    stage.animate(lift, Animation::new(Channel::Rotation).to(50.0).seconds(4.0).easing(Easing::SMOOTH))?;
    let body = stage.add(Element::ellipse(14.0, 22.0).position((80.0, 150.0)).fill(Color::RED))?;
    let (mut hero, sword) = (Character::new(body, SOLID), Geometry::rect(Rect::new(0.0, -1.0, 60.0, 2.0)));
    let (mut digest, mut floors, mut strikes) = (0_u64, 0, 0);
    for step in 0..600 {
        stage.advance(STEP);
        hero.walk(if step % 400 < 260 { 90.0 } else { -120.0 });
        if step % 70 == 69 && hero.floor().is_some() {
            hero.jump(260.0);
        }
        hero.step(&mut stage, STEP)?;
        let (place, solids) = (stage.element(body)?.position(), stage.query().layers(SOLID));
        let swing = Sweep::default().turning(place, 70.0);
        let strike = solids.cast_shape(&sword, DAffine2::from_translation(place)).sweep(swing);
        let seen = solids.cast_ray(place, place + DVec2::new(200.0, 150.0));
        (floors, strikes) = (floors + u32::from(hero.floor().is_some()), strikes + u32::from(strike.is_some()));
        let met = strike.iter().chain(&seen).flat_map(|impact| [impact.point, impact.normal]);
        for number in met.chain([place]).flat_map(|point| point.to_array()) {
            digest = (digest.rotate_left(7) ^ number.to_bits()).wrapping_mul(0x100_0000_01B3);
        }
    }
    Ok(format!("{digest:016x}, with {floors} steps on a floor and {strikes} strikes"))
}
