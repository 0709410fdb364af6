//! What you see is what you hit: in random scenes, a fully covered pixel is hit at its centre and an empty one is not.

use fastrand::Rng;
use silverpoint::prelude::*;
use silverpoint::{Bitmap, Document, FillRule, Gpu, Sampling, StrokeUnits, View};

const SIDE: u32 = 128;
const SCENES: u64 = 60;

fn between(random: &mut Rng, least: f64, most: f64) -> f64 {
    least + random.f64() * (most - least)
}

fn point(random: &mut Rng, reach: f64) -> DVec2 {
    DVec2::new(between(random, -reach, reach), between(random, -reach, reach))
}

fn one_of<T: Copy>(random: &mut Rng, choices: &[T]) -> T {
    choices[random.usize(..choices.len())]
}

/// Lines and curves that cross themselves.
fn scribble(random: &mut Rng) -> Geometry {
    let mut builder = Geometry::builder();
    builder.fill_rule(one_of(random, &[FillRule::EvenOdd, FillRule::Nonzero])).move_to(point(random, 45.0));
    for _ in 0..random.u32(2..6) {
        let [a, b, end] = [(); 3].map(|()| point(random, 45.0));
        match random.u32(..7) {
            0..3 => builder.line_to(end),
            3..6 => builder.cubic_to(a, b, end),
            _ => builder.close().move_to(end),
        };
    }
    builder.build()
}

/// Opaque, so that a pixel's alpha is its coverage.
fn brush(random: &mut Rng) -> Option<silverpoint::Brush> {
    let blend = |gradient: Gradient| gradient.stop(0.0, Color::RED).stop(1.0, Color::BLUE);
    match random.u32(..5) {
        0 => None,
        1 => blend(Gradient::linear(point(random, 1.0), point(random, 1.0))).into(),
        2 => blend(Gradient::radial(point(random, 1.0), 0.4)).into(),
        _ => Color::GREEN.into(),
    }
}

fn shape(random: &mut Rng) -> Element {
    let size = point(random, 70.0).abs();
    let element = match random.u32(..5) {
        0 => Element::rectangle(size.x, size.y).corner_radius(one_of(random, &[0.0, 8.0])),
        1 => Element::ellipse(size.x, size.y),
        // A path is cut to a size that it sets.
        2 => Element::path(scribble(random)).size(size),
        _ => Element::path(scribble(random)),
    };
    let caps = [LineCap::Flat, LineCap::Square, LineCap::Round, LineCap::Triangle];
    (element.fill(brush(random)).stroke(brush(random)).stroke_thickness(between(random, 0.5, 12.0)))
        .stroke_units(one_of(random, &[StrokeUnits::Local, StrokeUnits::Local, StrokeUnits::Host]))
        .caps(one_of(random, &caps))
        .line_join(one_of(random, &[LineJoin::Miter, LineJoin::Bevel, LineJoin::Round]))
        .dashes(if random.u32(..4) == 0 { vec![2.0, 1.5] } else { Vec::new() })
}

/// A frame of a sheet with transparent pixels, which are left out of its region.
fn sprite(random: &mut Rng) -> Result<Element> {
    let pixels = (0..12 * 6).flat_map(|_| [200, 0, 0, one_of(random, &[0, 255])]).collect();
    let image = Element::image(Bitmap::from_rgba(12, 6, pixels)?).source_rect(Rect::new(
        one_of(random, &[0.0, 6.0]),
        0.0,
        6.0,
        6.0,
    ));
    Ok(image.size((60.0, 60.0)).alpha_threshold(128).sampling(one_of(random, &[Sampling::Smooth, Sampling::Pixelated])))
}

fn svg(random: &mut Rng) -> Result<Element> {
    let [a, b, c, d] = [(); 4].map(|()| point(random, 30.0) + 30.0).map(|at| format!("{} {}", at.x, at.y));
    let (join, cap) = (one_of(random, &["miter", "round", "bevel"]), one_of(random, &["butt", "round", "square"]));
    let (turn, dashes) = (random.i32(-40..40), one_of(random, &["none", "9 7"]));
    let document = Document::parse(&format!(
        r##"<svg xmlns="http://www.w3.org/2000/svg" width="80" height="80" viewBox="0 0 60 60">
              <radialGradient id="shine"><stop stop-color="gold"/><stop offset="1" stop-color="teal"/></radialGradient>
              <clipPath id="disc"><circle cx="30" cy="30" r="26"/></clipPath>
              <g transform="rotate({turn} 30 30) skewX(10)" clip-path="url(#disc)">
                <path d="M{a} L{b} Q{c} {d}Z" fill="url(#shine)" fill-rule="evenodd"/>
                <path d="M{d} L{a} L{c}" fill="none" stroke="navy" stroke-width="5" stroke-miterlimit="3"
                      stroke-linejoin="{join}" stroke-linecap="{cap}" stroke-dasharray="{dashes}"/>
              </g>
            </svg>"##
    ))?;
    Ok(Element::canvas().child(document))
}

fn element(random: &mut Rng, depth: u32) -> Result<Element> {
    let element = match random.u32(..if depth == 0 { 6 } else { 9 }) {
        0 => sprite(random)?,
        1 => svg(random)?,
        2..6 => shape(random),
        _ => Element::canvas().children((0..3).map(|_| element(random, depth - 1)).collect::<Result<Vec<_>>>()?),
    };
    let clip = match random.u32(..6) {
        0 => Some(scribble(random)),
        1 => Some(Geometry::rect(Rect::from_corners(point(random, 50.0), point(random, 50.0)))),
        _ => None,
    };
    let scale = DVec2::new(between(random, 0.6, 1.5) * one_of(random, &[1.0, 1.0, -1.0]), between(random, 0.6, 1.5));
    let degrees = if random.bool() { between(random, 0.0, 360.0) } else { 0.0 };
    Ok(element.clip(clip).position(point(random, 35.0)).scale(scale).rotation_degrees(degrees))
}

#[test]
fn covered_pixels_are_hit_at_their_centres_and_empty_ones_are_not() -> Result {
    let mut renderer = Gpu::new()?.renderer();
    let (mut covered, mut empty) = (0, 0);
    for seed in 0..SCENES {
        let mut random = Rng::with_seed(seed);
        let mut stage = Stage::new();
        let middle = stage.add(Element::canvas().position(DVec2::splat(f64::from(SIDE) / 2.0)))?;
        for _ in 0..3 {
            stage.add_to(middle, element(&mut random, 2)?)?;
        }
        let picture = renderer.picture(&stage, &View::new(SIDE, SIDE))?;
        for (x, y) in (0..SIDE).flat_map(|x| (0..SIDE).map(move |y| (x, y))) {
            let Some(alpha @ (0 | 255)) = picture.pixel(x, y).map(|pixel| pixel.a) else { continue };
            let centre = DVec2::new(x.into(), y.into()) + 0.5;
            let is_hit = stage.topmost_at(centre).is_some();
            // A sliver or a crack too thin to change any pixel's alpha can still run through a centre.
            let is_hairline = || {
                let beside = [DVec2::X, DVec2::Y, DVec2::NEG_X, DVec2::NEG_Y].map(|side| centre + side * 0.05);
                beside.iter().any(|at| stage.topmost_at(*at).is_some() != is_hit)
            };
            assert!(is_hit == (alpha == 255) || is_hairline(), "seed {seed}: pixel {x}, {y} has alpha {alpha}");
            *(if alpha == 0 { &mut empty } else { &mut covered }) += 1;
        }
    }
    assert!(covered > 1000 * SCENES && empty > 1000 * SCENES, "{covered} covered and {empty} empty pixels");
    Ok(())
}
