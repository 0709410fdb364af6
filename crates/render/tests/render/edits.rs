//! A renderer that has followed any edits draws what a new one does.

use fastrand::Rng;
use glam::DAffine2;
use silverpoint_render::wgpu::TextureFormat;
use silverpoint_render::{Redraw, View};
use silverpoint_scene::{Color, Element};

use crate::fixture::*;
use crate::random::{self, element, point, seeds};

const SIDE: u32 = 256;

#[test]
fn a_picture_that_redraws_only_damage_is_a_fresh_one_pixel_for_pixel() {
    let (mut frames, mut partial) = (0, 0);
    for seed in seeds(6) {
        let mut random = Rng::with_seed(seed);
        let (mut scene, mut follower, mut camera) = (random::scene(&mut random), GPU.renderer(), DAffine2::IDENTITY);
        let background = [Color::WHITE, Color::TRANSPARENT, Color::RED.with_alpha(77)][seed as usize % 3];
        for step in 0..40 {
            random::edit(&mut scene, &mut random);
            camera = random::next_camera(&mut random, camera);
            let view = View::new(SIDE, SIDE).transform(camera).background(background);
            let (followed, fresh) = (follower.picture(&scene, &view).unwrap(), draw(&scene, view));
            assert_alike(&followed, &fresh, 0, &format!("seed {seed}, step {step}"));
            frames += 1;
            partial += u32::from((1..u64::from(SIDE * SIDE)).contains(&follower.stats().pixels_drawn));
        }
    }
    assert!(4 * partial > frames, "only {partial} of {frames} frames drew a part of the view");
}

#[test]
fn a_picture_after_a_rollback_is_a_fresh_one() {
    for seed in seeds(3) {
        let mut random = Rng::with_seed(2000 + seed);
        let (mut scene, mut follower, mut past) = (random::scene(&mut random), GPU.renderer(), Vec::new());
        for step in 0..40 {
            past.push(scene.snapshot());
            (0..3).for_each(|_| random::edit(&mut scene, &mut random));
            if step % 3 == 2 {
                scene.restore(&past[random.usize(..past.len())]).unwrap();
                random::edit(&mut scene, &mut random);
            }
            let view = View::new(SIDE, SIDE);
            assert_alike(
                &follower.picture(&scene, &view).unwrap(),
                &draw(&scene, view),
                0,
                &format!("seed {seed}, step {step}"),
            );
        }
    }
}

#[test]
fn a_texture_that_has_followed_random_edits_shows_the_fresh_picture_however_it_is_redrawn() {
    for seed in seeds(3) {
        let mut random = Rng::with_seed(1000 + seed);
        let (mut scene, mut camera) = (random::scene(&mut random), DAffine2::IDENTITY);
        let mut followers = [Redraw::Everything, Redraw::Changes, Redraw::ChangesInPlace]
            .map(|redraw| (redraw, GPU.renderer(), texture(GPU.device(), (SIDE, SIDE), TextureFormat::Rgba8Unorm)));
        for step in 0..40 {
            random::edit(&mut scene, &mut random);
            camera = random::next_camera(&mut random, camera);
            let view = View::new(SIDE, SIDE).transform(camera).background(Color::WHITE);
            let fresh = draw(&scene, view);
            for (redraw, renderer, target) in &mut followers {
                renderer.render(&scene, target, &view.redraw(*redraw)).unwrap();
                if !renderer.is_settled() {
                    renderer.render(&scene, target, &view.redraw(*redraw)).unwrap();
                    assert!(renderer.is_settled());
                }
                // A texture may keep a mesh of the next level, whose edges are filtered a little differently.
                assert_alike(&read_back(target), &fresh, 24, &format!("{redraw:?}, seed {seed}, step {step}"));
            }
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
    let (mut follower, target) = (GPU.renderer(), texture(GPU.device(), (SIDE, SIDE), TextureFormat::Rgba8Unorm));
    for step in 0..80 {
        for (index, &(id, speed)) in movers.iter().enumerate().filter(|(index, _)| (index + step / 10) % 4 != 0) {
            let degrees = (index % 3 * step) as f64;
            scene.edit(id).unwrap().move_by(speed).unwrap().rotation_degrees(degrees).unwrap();
        }
        let view = View::new(SIDE, SIDE).transform(pan(-3.0 * step.max(40) as f64, 0.0)).background(Color::WHITE);
        follower.render(&scene, &target, &view).unwrap();
        if !follower.is_settled() {
            follower.render(&scene, &target, &view).unwrap();
        }
        assert_alike(&read_back(&target), &draw(&scene, view), 24, &format!("step {step}"));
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
