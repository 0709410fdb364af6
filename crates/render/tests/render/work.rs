//! A frame costs what changed.

use glam::{DAffine2, DVec2};
use silverpoint_render::{FrameStats, Renderer, View, wgpu};
use silverpoint_scene::{Bitmap, Color, Effect, Element, ElementId, Geometry, Scene};

use crate::fixture::*;

const SIDE: u32 = 400;

/// Rocks in 64 outlines, in a canvas of their own, and a renderer that has drawn them once.
struct Field {
    scene: Scene,
    world: ElementId,
    rocks: Vec<ElementId>,
    renderer: Renderer,
    target: wgpu::TextureView,
}

impl Field {
    fn new(count: usize, side: f64, view: DAffine2) -> (Self, FrameStats) {
        let mut random = fastrand::Rng::with_seed(1);
        let outlines: Vec<_> = (0..64).map(|_| rock(&mut random, 20.0)).collect();
        let mut scene = Scene::new();
        let world = scene.add(Element::canvas()).unwrap();
        scene.add(Element::text_block("Score").fill(Color::BLACK)).unwrap();
        let mut add_rock = |index: usize| {
            let rock = Element::path(outlines[index % 64].clone()).fill(Color::hex(random.u32(..)));
            scene.add_to(
                world,
                rock.position(DVec2::new(random.f64(), random.f64()) * side).rotation_degrees(random.f64() * 360.0),
            )
        };
        let rocks = (0..count).map(|index| add_rock(index).unwrap()).collect();
        let target = texture(GPU.device(), (SIDE, SIDE), wgpu::TextureFormat::Rgba8Unorm);
        let mut field = Self { scene, world, rocks, renderer: GPU.renderer(), target };
        let first = field.frame(view);
        (field, first)
    }

    fn frame(&mut self, view: DAffine2) -> FrameStats {
        self.renderer.render(&self.scene, &self.target, &View::new(SIDE, SIDE).transform(view)).unwrap()
    }
}

#[test]
fn a_still_frame_uploads_nothing_and_redraws_no_layer() {
    let (mut field, _) = Field::new(100, 400.0, zoom(1.0));
    field.scene.edit(field.rocks[0]).unwrap().effect(Effect::Blur { radius: 20.0 }).unwrap();
    let (changed, still) = (field.frame(zoom(1.0)), field.frame(zoom(1.0)));
    assert_eq!((still.uploaded_bytes, still.tessellations), (0, 0));
    assert!(still.draw_calls + 3 <= changed.draw_calls);
}

#[test]
fn a_pan_by_the_view_or_by_a_parent_uploads_under_a_kibibyte_while_nothing_comes_into_view() {
    let (mut field, _) = Field::new(2000, 200.0, zoom(1.0));
    field.scene.add_to(field.world, Element::rectangle(9.0, 9.0).position((-5000.0, 0.0)).fill(Color::RED)).unwrap();
    field.frame(zoom(1.0));
    for step in 1..20 {
        let offset = 9.7 * f64::from(step);
        let by_view = field.frame(pan(offset, 0.0));
        field.scene.edit(field.world).unwrap().position((0.0, offset)).unwrap();
        for stats in [by_view, field.frame(pan(offset, 0.0))] {
            assert!(stats.uploaded_bytes < 1024 && stats.tessellations == 0, "step {step}: {stats:?}");
        }
    }
}

#[test]
fn moving_and_turning_a_few_uploads_only_those() {
    let (mut field, _) = Field::new(5000, 380.0, zoom(1.0));
    for rock in field.rocks.iter().step_by(100) {
        field.scene.edit(*rock).unwrap().move_by((1.0, 1.0)).unwrap().rotation_degrees(77.0).unwrap();
    }
    let stats = field.frame(zoom(1.0));
    assert!(stats.tessellations == 0 && stats.uploaded_bytes <= 50 * 48, "{stats:?}");
}

#[test]
fn a_hundred_thousand_rocks_share_64_meshes_and_take_few_draws() {
    let (mut field, all) = Field::new(100_000, 16_000.0, zoom(0.025));
    assert_eq!((all.elements_drawn, all.tessellations), (100_001, 64));
    assert!(all.draw_calls <= 100, "{all:?}");
    let near = field.frame(pan(-8000.0, -8000.0));
    assert!(near.elements_drawn < 200 && near.draw_calls <= 100, "{near:?}");
}

#[test]
fn paint_order_is_kept_across_outlines_and_draws() {
    let mut random = fastrand::Rng::with_seed(3);
    let outlines: Vec<_> = (0..64).map(|_| rock(&mut random, 4.0)).collect();
    let spots: Vec<_> = (0..20_000).map(|_| (random.u32(..12) * 8 + 4, random.u32(..12) * 8 + 4)).collect();
    let rock = |(index, (x, y)): (u32, &(u32, u32))| {
        Element::path(outlines[index as usize % 64].clone())
            .position((f64::from(*x), f64::from(*y)))
            .fill(Color::hex(index * 5))
    };
    let picture = draw(&scene_of((0..).zip(&spots).map(rock)), View::new(100, 100));
    let last: std::collections::HashMap<_, _> = spots.iter().zip(0..).collect();
    last.into_iter().for_each(|(spot, index)| assert_pixel(&picture, *spot, Color::hex(index * 5)));
}

#[test]
fn what_is_off_screen_is_neither_drawn_nor_tessellated() {
    let (mut field, away) = Field::new(1000, 300.0, pan(-5000.0, 0.0));
    assert_eq!((away.elements_drawn, away.tessellations, away.draw_calls), (0, 0, 0));
    assert_eq!(field.frame(zoom(1.0)).elements_drawn, 1001);
    field.scene.edit(field.world).unwrap().position((600.0, 0.0)).unwrap();
    assert_eq!(field.frame(zoom(1.0)).elements_drawn, 1);
}

#[test]
fn a_stroke_that_comes_back_into_view_is_not_tessellated_again() {
    let (mut field, _) = Field::new(0, 400.0, zoom(1.0));
    let wire = Element::path(Geometry::ellipse((200.0, 200.0), (90.0, 40.0))).stroke(Color::BLACK);
    let wire = field.scene.add(wire).unwrap();
    let made = [zoom(1.0), pan(5000.0, 0.0), pan(5001.0, 0.0), zoom(1.0)].map(|view| field.frame(view).tessellations);
    assert_eq!(made, [1, 0, 0, 0]);
    field.scene.edit(wire).unwrap().stroke_thickness(2.0).unwrap();
    assert_eq!(field.frame(zoom(1.0)).tessellations, 1);
}

#[test]
fn what_is_removed_leaves_the_gpu() {
    let (mut field, before) = Field::new(10, 400.0, zoom(1.0));
    let image = Element::image(Bitmap::from_rgba(256, 256, vec![200; 256 * 256 * 4]).unwrap())
        .effect(Effect::Blur { radius: 5.0 });
    let circles = (0..300)
        .map(|index| Element::path(Geometry::ellipse((200.0, 200.0), (f64::from(index), 99.0))).fill(Color::RED));
    let group = field.scene.add(Element::canvas().child(image).children(circles)).unwrap();
    assert!(field.frame(zoom(1.0)).retained_bytes > before.retained_bytes + 1_000_000);
    field.scene.remove(group).unwrap();
    assert!(field.frame(zoom(1.0)).retained_bytes < before.retained_bytes + 1000);
}

#[test]
fn memory_stays_flat_while_shapes_come_and_go() {
    let (mut field, _) = Field::new(0, 400.0, zoom(1.0));
    let mut random = fastrand::Rng::with_seed(4);
    let retained = (0..60).map(|_| {
        field.scene.clear(field.world).unwrap();
        let rocks = (0..20).map(|_| Element::path(rock(&mut random, 40.0)).position((99.0, 99.0)).fill(Color::RED));
        field.scene.add_to(field.world, Element::canvas().children(rocks)).unwrap();
        field.frame(zoom(1.0)).retained_bytes
    });
    let retained: Vec<_> = retained.collect();
    assert!(retained[59].abs_diff(retained[0]) < 30_000, "{retained:?}");
}
