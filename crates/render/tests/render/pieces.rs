//! Dense, dashed and growing strokes, and long chains of cuts.

use glam::{DAffine2, DVec2};
use silverpoint_geometry::backend::Region;
use silverpoint_geometry::{Combine, LineCap, LineJoin, StrokeStyle};
use silverpoint_render::View;
use silverpoint_scene::{Color, Element, Geometry, Rect, StrokeUnits};

use crate::coverage::true_coverage;
use crate::fixture::*;

const SIDE: usize = 200;

fn view() -> View {
    View::new(SIDE as u32, SIDE as u32)
}

fn anywhere(random: &mut fastrand::Rng) -> DVec2 {
    DVec2::new(random.f64(), random.f64()) * 2.0 - 1.0
}

/// On a grid it retraces itself, stops and turns back.
fn wander(random: &mut fastrand::Rng, count: usize) -> Vec<DVec2> {
    let (grid, step) = (*random.choice(&[1e-6, 2.0]).unwrap(), *random.choice(&[2.0, 12.0]).unwrap());
    let next = |at: &mut DVec2, _| {
        *at = ((*at * 0.98 + anywhere(random) * step) / grid).round() * grid;
        Some(*at)
    };
    (0..count).scan(DVec2::ZERO, next).collect()
}

fn any_pen(random: &mut fastrand::Rng) -> StrokeStyle {
    let cap = random.choice([LineCap::Flat, LineCap::Round, LineCap::Square]).unwrap();
    let join = random.choice([LineJoin::Miter, LineJoin::Round, LineJoin::Bevel]).unwrap();
    let dashes = random.choice([&[][..], &[], &[4.0, 3.0]]).unwrap();
    StrokeStyle::new(random.choice([0.4, 2.0, 7.0]).unwrap()).with_caps(cap).with_join(join).with_dashes(dashes)
}

fn any_place(random: &mut fastrand::Rng) -> DAffine2 {
    let angle = if random.bool() { 0.0 } else { 6.0 * random.f64() };
    let scale = DVec2::new(*random.choice(&[-1.0, 1.0]).unwrap(), 1.0) * *random.choice(&[1.0, 1.7]).unwrap();
    DAffine2::from_scale_angle_translation(scale, angle, DVec2::splat(100.0))
}

fn with_crater(random: &mut fastrand::Rng, land: &Geometry) -> Geometry {
    let crater = Geometry::ellipse(anywhere(random) * 80.0, DVec2::splat(2.0 + 9.0 * random.f64()));
    Geometry::combine(land, &crater, if random.u8(..4) == 0 { Combine::Union } else { Combine::Exclude })
}

fn land() -> Geometry {
    Geometry::rect(Rect::new(-150.0, -70.0, 300.0, 200.0))
}

fn translucent(geometry: Geometry, transform: DAffine2) -> Element {
    Element::path(geometry).fill(Color::BLACK.with_alpha(128)).transform(transform)
}

#[test]
fn a_region_in_pieces_covers_each_pixel_once_and_by_its_share() {
    let (mut random, mut renderer) = (fastrand::Rng::with_seed(1), GPU.renderer());
    for case in 0..20 {
        let craters = |random: &mut _| (0..60).fold(land(), |land, _| with_crater(random, &land));
        let geometry = match case % 5 {
            0 => craters(&mut random),
            1 if case < 10 => craters(&mut random).stroked(&StrokeStyle::new(2.0).with_join(LineJoin::Round)),
            _ => Geometry::polyline(wander(&mut random, 300)).stroked(&any_pen(&mut random)),
        };
        assert!(matches!(geometry.region(1.0), Region::Pieces(_)));
        let transform = any_place(&mut random);
        let picture = renderer.picture(&scene_of([translucent(geometry.clone(), transform)]), &view()).unwrap();
        let expected = true_coverage(&geometry.transformed(transform), SIDE);
        for (index, (pixel, expected)) in picture.rgba().chunks(4).zip(&expected).enumerate() {
            let error = (f64::from(pixel[3]) / 128.0 - expected).abs();
            assert!(error < 0.25, "case {case}, pixel {}, {}: off by {error}", index % SIDE, index / SIDE);
            assert!(pixel[3] <= 128, "case {case}: blended twice");
        }
        let (drawn, area) = (ink(&picture) * 255.0 / 128.0, expected.iter().sum::<f64>());
        assert!((drawn - area).abs() < 0.03 * area, "case {case}: {drawn} pixels drawn of {area}");
    }
}

#[test]
fn a_mesh_that_was_changed_in_place_draws_what_a_fresh_one_does() {
    let mut random = fastrand::Rng::with_seed(2);
    for case in 0..9 {
        let (points, pen, transform) = (wander(&mut random, 90), any_pen(&mut random), any_place(&mut random));
        let (mut scene, mut kept) = (scene_of([]), GPU.renderer());
        let id = scene.add(translucent(Geometry::default(), transform)).unwrap();
        let mut history = vec![if case % 3 == 0 { land() } else { Geometry::default() }];
        for (step, some) in points.chunks(2).enumerate() {
            // Now and then the last change is undone first.
            history.truncate(history.len() - usize::from(step % 11 == 10));
            let last = &history[history.len() - 1];
            let next = if case % 3 == 0 { with_crater(&mut random, last) } else { last.extended(some.iter().copied()) };
            scene.edit(id).unwrap().geometry(if case == 0 { next.clone() } else { next.stroked(&pen) }).unwrap();
            history.push(next);
            let picture = kept.picture(&scene, &view()).unwrap();
            if step % 8 == 7 {
                assert_eq!(difference(&picture, &draw(&scene, view())), 0, "case {case}, step {step}");
            }
        }
    }
}

#[test]
fn one_more_point_or_crater_uploads_little_however_many_there_were() {
    let spiral = |step: u32| DVec2::from_angle(f64::from(step) * 0.05) * (10.0 + f64::from(step) * 0.04);
    let mut random = fastrand::Rng::with_seed(3);
    let ink = Geometry::polyline((0..10_000).map(spiral));
    let mut with_hole = |land: &Geometry| {
        Geometry::combine(land, &Geometry::ellipse(anywhere(&mut random) * 70.0, (1.5, 1.5)), Combine::Exclude)
    };
    let craters = (0..1000).fold(land(), |land, _| with_hole(&land));
    for (mut geometry, scale) in [(ink, 1.0), (craters, 24.0)] {
        let (mut scene, mut renderer) = (scene_of([]), GPU.renderer());
        let element = Element::path(geometry.clone()).position((500.0 / scale, 500.0 / scale)).scale((scale, scale));
        let id = scene.add(if scale == 1.0 { element.stroke(Color::RED) } else { element.fill(Color::RED) }).unwrap();
        let target = texture(GPU.device(), (1000, 1000), silverpoint_render::wgpu::TextureFormat::Rgba8Unorm);
        let mut upload = |step| {
            geometry = if scale == 1.0 { geometry.extended([spiral(step)]) } else { with_hole(&geometry) };
            scene.edit(id).unwrap().geometry(geometry.clone()).unwrap();
            renderer.render(&scene, &target, &View::new(1000, 1000)).unwrap().uploaded_bytes
        };
        let mut uploads: Vec<_> = (10_000..10_009).map(&mut upload).collect();
        let whole = uploads[0];
        uploads.sort_unstable();
        assert!(uploads[4] > 0 && uploads[4] * 8 < whole, "{uploads:?}");
    }
}

#[test]
fn graph_paper_and_far_dashes_are_drawn_line_for_line() {
    let mut paper = Geometry::builder();
    for at in (0..=800).map(|line| f64::from(line) * 10.0 + 0.5) {
        paper.move_to((at, 0.0)).line_to((at, 8000.0)).move_to((0.0, at)).line_to((8000.0, at));
    }
    let picture = draw_one(Element::path(paper.build()).stroke(Color::BLACK).position((-4000.0, -4000.0)));
    assert_eq!([(20, 25), (25, 20), (20, 20), (21, 25)].map(|(x, y)| alpha(&picture, x, y)), [255, 255, 255, 0]);
    assert_eq!(ink(&picture), 1900.0);

    let line = Element::line((0.0, 0.0), (1000.0, 0.0)).stroke(Color::BLACK).stroke_thickness(2.0).dashes([1.0, 1.0]);
    let map = Element::canvas().scale((1e6, 1e6)).position((-8e8, 50.0)).child(line.stroke_units(StrokeUnits::Host));
    let picture = draw_one(map);
    assert_eq!([40, 41, 42, 43].map(|x| alpha(&picture, x, 50)), [255, 255, 0, 0]);
}

#[test]
fn dashes_far_below_a_pixel_make_their_tone() {
    for (thickness, dashes, expected) in [(3e5, [1.0, 1.0], 15.0), (1e7, [1e-3, 3e-3], 250.0)] {
        let line = Element::line((0.0, 5e7), (1e8, 5e7)).stroke(Color::BLACK).stroke_thickness(thickness);
        let drawn = ink(&draw_one(line.dashes(dashes).scale((1e-6, 1e-6))));
        assert!((drawn / expected - 1.0).abs() < 0.05, "{drawn} is not {expected}");
    }
}
