//! What everything looks like, which is also what it collides as.

use std::f64::consts::TAU;

use fastrand::Rng;
use silverpoint::prelude::*;

pub(crate) const ROCKS: Layers = Layers::layer(1);
pub(crate) const SPACE: Color = Color::hex(0x0A0E1C);
pub(crate) const ICE: Color = Color::hex(0xDDE8FF);
pub(crate) const DIM: Color = Color::hex(0x8493B8);
pub(crate) const EMBER: Color = Color::hex(0xFFB454);

/// It faces along x, with its middle at the origin.
pub(crate) fn hull() -> Element {
    let outline = Element::polygon([(20.0, 0.0), (-14.0, 13.0), (-8.0, 0.0), (-14.0, -13.0)]);
    outline.fill(Color::hex(0x1B4F7A)).stroke(Color::hex(0x7FDBFF)).stroke_thickness(2.0).line_join(LineJoin::Round)
}

pub(crate) fn exhaust() -> Element {
    let glow = Gradient::linear((1.0, 0.0), (0.0, 0.0))
        .stop(0.0, Color::WHITE)
        .stop(0.3, EMBER)
        .stop(1.0, Color::hex(0xFF4D2E).with_alpha(0));
    Element::polygon([(-9.0, 0.0), (-14.0, 6.0), (-46.0, 0.0), (-14.0, -6.0)]).fill(glow).hit_testable(false)
}

pub(crate) fn bullet() -> Element {
    Element::line((-7.0, 0.0), (0.0, 0.0)).stroke(EMBER).stroke_thickness(3.0).caps(LineCap::Round)
}

/// A jagged, concave rock about the origin, with a crater or two.
pub(crate) fn rock(radius: f64, rng: &mut Rng) -> Element {
    let corners = rng.u8(11..16);
    let mut corner =
        |index| DVec2::from_angle(TAU * f64::from(index) / f64::from(corners)) * radius * (0.62 + 0.45 * rng.f64());
    let stone = Gradient::radial((0.38, 0.32), 0.8).stop(0.0, Color::hex(0x55607E)).stop(1.0, Color::hex(0x1C2238));
    let outline =
        Element::polygon((0..corners).map(&mut corner)).fill(stone).stroke(Color::hex(0xA9B6D8)).stroke_thickness(1.5);
    let craters = [(0.0, 0.3), (2.6, 0.2)].map(|(angle, share)| {
        let (size, middle) = (radius * share, DVec2::from_angle(angle + rng.f64()) * radius * 0.3);
        Element::ellipse(size, size).position(middle - size / 2.0).fill(SPACE.with_alpha(90)).hit_testable(false)
    });
    Element::canvas().layers(ROCKS).child(outline.line_join(LineJoin::Round)).children(craters)
}

pub(crate) fn spark() -> Element {
    Element::ellipse(3.0, 3.0).fill(EMBER).hit_testable(false)
}

pub(crate) fn stars(field: DVec2, rng: &mut Rng) -> Element {
    let star = |_| {
        let (size, position) = (f64::from(rng.u8(2..6)) / 2.0, DVec2::new(rng.f64(), rng.f64()) * field);
        Element::ellipse(size, size).position(position).fill(ICE.with_alpha(rng.u8(40..190)))
    };
    Element::canvas().hit_testable(false).children((0..140).map(star))
}
