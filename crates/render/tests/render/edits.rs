//! A renderer that has followed any edits draws what a new one does.

use fastrand::Rng;
use glam::{DAffine2, DVec2};
use silverpoint_render::View;
use silverpoint_scene::{Color, Effect, Element, ElementId, Geometry, Gradient, Rect, Scene, SceneError, Visibility};

use crate::fixture::*;

const SIDE: u32 = 96;

fn point(random: &mut Rng, reach: f64) -> DVec2 {
    (DVec2::new(random.f64(), random.f64()) - 0.4) * reach
}

fn element(random: &mut Rng, depth: u32) -> Element {
    let color = Color::hex(random.u32(..));
    let element = match random.u32(..if depth == 0 { 4 } else { 7 }) {
        0 | 1 => Element::path(rock(random, 25.0)).fill(color),
        2 => Element::rectangle(30.0, 20.0).fill(color).stroke(Color::BLACK).stroke_thickness(3.0),
        3 => Element::rectangle(25.0, 25.0)
            .fill(Gradient::radial((0.5, 0.5), 0.6).stop(0.0, color).stop(1.0, Color::RED)),
        _ => Element::canvas().children((0..random.u32(..12)).map(|_| element(random, depth - 1))),
    };
    element.position(point(random, 180.0))
}

fn edit(scene: &mut Scene, random: &mut Rng) -> Result<(), SceneError> {
    let all: Vec<ElementId> = scene.subtree(scene.root()).collect();
    let groups: Vec<_> =
        all.iter().copied().filter(|id| *id == scene.root() || scene.children(*id).count() > 0).collect();
    let group = groups[random.usize(..groups.len())];
    let id = if random.bool() { all[random.usize(..all.len())] } else { groups[random.usize(..groups.len())] };
    let square = Rect::new(-30.0, -30.0, 90.0, 80.0);
    let shadow = Effect::DropShadow { offset: DVec2::new(25.0, 9.0), radius: 3.0, color: Color::BLACK };
    let fade = Gradient::linear((0.0, 0.0), (1.0, 0.0)).stop(0.0, Color::BLACK.with_alpha(99)).stop(1.0, Color::BLACK);
    match random.u32(..19) {
        0 | 1 => _ = scene.add_to(group, element(random, 2))?,
        2 => scene.remove(id)?,
        3 => scene.reparent(id, group)?,
        4 => scene.send_to_back(id)?,
        5 => _ = scene.edit(id)?.z_index(random.i32(-1..2))?,
        6 => _ = scene.edit(id)?.position(point(random, 250.0))?,
        7..=9 => _ = scene.edit(id)?.move_by(point(random, 20.0))?,
        10 => _ = scene.edit(id)?.rotation_degrees([0.0, 90.0, 3.0, 130.0][random.usize(..4)])?,
        11 => {
            _ = scene
                .edit(id)?
                .scale([(1.0, 1.0), (1.1, 1.1), (2.5, 0.7), (0.0, 1.0), (-1.0, 1.0)][random.usize(..5)])?
        }
        12 => _ = scene.edit(id)?.opacity([1.0, 1.0, 0.5, 0.0][random.usize(..4)])?,
        13 => {
            _ = scene.edit(id)?.visibility(if random.u32(..3) == 0 {
                Visibility::Collapsed
            } else {
                Visibility::Visible
            })?
        }
        14 => {
            _ = scene
                .edit(id)?
                .clip([None, Some(Geometry::rect(square)), Some(rock(random, 90.0))][random.usize(..3)].clone())?
        }
        15 => _ = scene.edit(id)?.effect(random.bool().then_some(shadow))?,
        16 => _ = scene.edit(id)?.stroke(random.bool().then_some(Color::BLUE.into()))?,
        17 => _ = scene.edit(id)?.opacity_mask(fade)?,
        _ => _ = scene.edit(id)?.fill(Color::hex(random.u32(..)))?,
    }
    Ok(())
}

#[test]
fn following_random_edits_and_camera_moves_gives_the_picture_of_starting_afresh() {
    for seed in 0..8 {
        let mut random = Rng::with_seed(seed);
        let mut scene = scene_of((0..10).map(|_| element(&mut random, 2)));
        let (mut follower, mut camera) = (GPU.renderer(), DAffine2::IDENTITY);
        for step in 0..100 {
            for _ in 0..random.u32(..4) {
                // Some are refused, such as removing the root.
                _ = edit(&mut scene, &mut random);
            }
            if step % 8 == 0 {
                // Left hidden, the root would make the rest of the run trivial.
                let root = scene.edit(scene.root()).and_then(|root| root.visibility(Visibility::Visible)?.opacity(1.0));
                root.and_then(|root| root.scale((1.0, 1.0))?.position((0.0, 0.0))).unwrap();
            }
            camera = match random.u32(..10) {
                0 | 1 => DAffine2::from_translation(point(&mut random, 30.0) - 3.0) * camera,
                2 => zoom(0.85 + 0.3 * random.f64()) * camera,
                3 if step % 3 == 0 => DAffine2::from_angle(0.1) * camera,
                4 if step % 4 == 0 => DAffine2::IDENTITY,
                _ => camera,
            };
            let view = View::new(SIDE, SIDE).transform(camera).background(Color::WHITE);
            let difference = difference(&follower.picture(&scene, &view).unwrap(), &draw(&scene, view));
            // The two may use meshes of different levels, whose edges are filtered a little differently.
            assert!(difference <= 24, "seed {seed}, step {step}: off by {difference}");
        }
    }
}

#[test]
fn following_a_crowd_that_drifts_and_turns_through_the_view_gives_the_picture_of_starting_afresh() {
    const SIDE: u32 = 320;
    let mut random = Rng::with_seed(9);
    let crowd: Vec<_> = (0..150).map(|_| element(&mut random, 1).position(point(&mut random, 1200.0))).collect();
    let mut scene = scene_of(crowd);
    let movers: Vec<_> = scene.subtree(scene.root()).skip(1).map(|id| (id, point(&mut random, 5.0))).collect();
    let mut follower = GPU.renderer();
    for step in 0..80 {
        for (index, &(id, speed)) in movers.iter().enumerate().filter(|(index, _)| (index + step / 10) % 4 != 0) {
            let degrees = (index % 3 * step) as f64;
            scene.edit(id).unwrap().move_by(speed).unwrap().rotation_degrees(degrees).unwrap();
        }
        let view = View::new(SIDE, SIDE).transform(pan(-3.0 * step.max(40) as f64, 0.0)).background(Color::WHITE);
        let difference = difference(&follower.picture(&scene, &view).unwrap(), &draw(&scene, view));
        assert!(difference <= 24, "step {step}: off by {difference}");
    }
}

#[test]
fn a_renderer_that_is_given_another_scene_or_has_fallen_behind_starts_over() {
    let (mut renderer, view) = (GPU.renderer(), View::new(8, 8));
    let mut scenes = [Color::RED, Color::BLUE].map(|color| scene_of([Element::rectangle(8.0, 8.0).fill(color)]));
    assert_pixel(&renderer.picture(&scenes[0], &view).unwrap(), (4, 4), Color::RED);
    assert_pixel(&renderer.picture(&scenes[1], &view).unwrap(), (4, 4), Color::BLUE);
    for _ in 0..5000 {
        scenes[1].clear(scenes[1].root()).unwrap();
        scenes[1].add(Element::rectangle(8.0, 8.0).fill(Color::GREEN)).unwrap();
    }
    assert_pixel(&renderer.picture(&scenes[1], &view).unwrap(), (4, 4), Color::GREEN);
}
