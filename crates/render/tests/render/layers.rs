//! Opacity, clips, masks and effects.

use silverpoint_render::View;
use silverpoint_scene::{Color, Effect, Element, Geometry, Gradient, MaskMode, Rect, Visibility};

use crate::fixture::*;

fn backdrop() -> Element {
    Element::rectangle(300.0, 300.0).position((-100.0, -100.0)).fill(Color::RED)
}

/// The area that is drawn, and the layers that it takes.
fn ink_and_layers(element: Element) -> (f64, u64) {
    let mut renderer = GPU.renderer();
    let picture = renderer.picture(&scene_of([element]), &View::new(100, 100)).unwrap();
    (ink(&picture).round(), renderer.stats().layers)
}

fn clipped(rect: Rect, child: Element) -> Element {
    Element::canvas().clip(Geometry::rect(rect)).child(child)
}

#[test]
fn a_group_fades_as_one() {
    let front = Element::rectangle(50.0, 50.0).fill(Color::BLUE);
    let picture = draw_one(Element::canvas().opacity(0.5).children([backdrop(), front]));
    assert_pixel(&picture, (25, 25), Color::BLUE.with_alpha(128));
    assert_pixel(&picture, (75, 75), Color::RED.with_alpha(128));
}

#[test]
fn fading_a_single_shape_needs_no_layer() {
    assert_eq!(ink_and_layers(Element::canvas().opacity(0.4).child(backdrop().opacity(0.5))), (2000.0, 0));
}

#[test]
fn what_is_hidden_flattened_or_clipped_away_draws_nothing() {
    for element in [
        backdrop().visibility(Visibility::Collapsed),
        Element::canvas().visibility(Visibility::Hidden).child(backdrop()),
        backdrop().opacity(-1.0),
        Element::canvas().scale((1.0, 0.0)).child(backdrop()),
        backdrop().clip(Geometry::default()),
        clipped(Rect::new(10.0, 10.0, 0.0, 50.0), backdrop()),
    ] {
        assert_eq!(ink_and_layers(element).0, 0.0);
    }
}

#[test]
fn rectangular_clips_need_no_layer_even_nested_turned_or_written_as_paths() {
    let nested = || clipped(Rect::new(0.0, 0.0, 40.0, 40.0), clipped(Rect::new(10.0, 20.0, 50.0, 50.0), backdrop()));
    assert_eq!(ink_and_layers(nested().position((0.5, 0.25))).1, 0);
    assert_eq!(ink_and_layers(nested()), (600.0, 0));
    let (ink, layers) = ink_and_layers(nested().position((50.0, 10.0)).rotation_degrees(30.0));
    assert!((ink - 600.0).abs() <= 1.0 && layers == 0);
    let path: Geometry = "M10,10 H30 V40 H10Z".parse().unwrap();
    assert_eq!(ink_and_layers(Element::canvas().clip(path).child(backdrop())), (600.0, 0));
}

#[test]
fn clips_at_an_angle_to_each_other_intersect() {
    let diamond =
        clipped(Rect::new(-20.0, -20.0, 40.0, 40.0), backdrop()).position((50.0, 50.0)).rotation_degrees(30.0);
    let (ink, _) = ink_and_layers(clipped(Rect::new(0.0, 0.0, 50.0, 100.0), diamond));
    assert!((ink - 800.0).abs() <= 2.0, "{ink}");
}

#[test]
fn a_curved_clip_is_as_smooth_as_a_fill() {
    let ellipse = Geometry::ellipse((50.0, 50.0), (40.0, 25.0));
    let filled = draw_one(Element::path(ellipse.clone()).fill(Color::RED));
    assert!(difference(&filled, &draw_one(Element::canvas().clip(ellipse).child(backdrop()))) <= 1);
}

#[test]
fn a_mask_fades_by_alpha_or_by_luminance() {
    let masked = |from: Color, mode| {
        let mask = Gradient::linear((0.0, 0.0), (1.0, 0.0)).stop(0.0, from).stop(1.0, Color::WHITE);
        draw_one(Element::rectangle(100.0, 100.0).fill(Color::RED).opacity_mask(mask).mask_mode(mode))
    };
    assert_pixel(&masked(Color::TRANSPARENT, MaskMode::Alpha), (25, 50), Color::RED.with_alpha(65));
    assert_pixel(&masked(Color::BLACK, MaskMode::Alpha), (25, 50), Color::RED);
    assert_pixel(&masked(Color::BLACK, MaskMode::Luminance), (25, 50), Color::RED.with_alpha(65));
}

#[test]
fn a_blur_is_gaussian_at_any_radius() {
    for deviation in [1, 3, 8, 20] {
        let half_plane = Element::rectangle(500.0, 500.0).position((-449.5, -200.0)).fill(Color::RED);
        let picture = draw_one(half_plane.effect(Effect::Blur { radius: 3.0 * f64::from(deviation) }));
        // The normal distribution at -1, 0, 1 and 2 deviations.
        for (x, share) in [(50 - deviation, 0.841), (50, 0.5), (50 + deviation, 0.159), (50 + 2 * deviation, 0.023)] {
            let found = f64::from(alpha(&picture, x, 0)) / 255.0;
            assert!((found - share).abs() < 0.025, "{found} at {x} with a deviation of {deviation}");
        }
    }
}

#[test]
fn a_shadow_lies_behind_and_is_cast_from_out_of_view_too() {
    let shadow = Effect::DropShadow { offset: (60.0, 10.0).into(), radius: 3.0, color: Color::BLUE.with_alpha(128) };
    let squares = [(-60.0, 40.0), (10.0, 0.0), (60.0, 0.0)]
        .map(|at| Element::rectangle(30.0, 30.0).position(at).fill(Color::RED));
    let picture = draw_one(Element::canvas().children(squares).effect(shadow));
    assert_pixel(&picture, (15, 65), Color::BLUE.with_alpha(128));
    assert_pixel(&picture, (80, 20), Color::RED);
    assert_pixel(&picture, (80, 35), Color::BLUE.with_alpha(128));
}

#[test]
fn a_kept_layer_follows_however_slowly_it_moves() {
    let (scene, mut renderer) =
        (scene_of([backdrop().clip(Geometry::ellipse((116.5, 116.5), (9.0, 9.0)))]), GPU.renderer());
    let view = |step: u32| View::new(32, 32).transform(pan(f64::from(step) / 400.0, 0.0));
    let last = (0..=150).map(|step| renderer.picture(&scene, &view(step)).unwrap()).last().unwrap();
    assert!(difference(&last, &draw(&scene, view(150))) <= 3);
}

/// A card in one of five kinds of layer, some of them within another.
fn card(index: u32) -> Element {
    let face = Element::rectangle(22.0, 14.0).fill(Color::hex(index * 0x1F_3A57)).stroke(Color::BLACK);
    let card = Element::canvas().children([face, Element::ellipse(12.0, 18.0).fill(Color::BLUE)]);
    let fade = Gradient::linear((0.0, 0.0), (1.0, 0.0)).stop(0.0, Color::BLACK).stop(1.0, Color::TRANSPARENT);
    let card = match index % 5 {
        0 => card.opacity(0.5),
        1 => card.clip(Geometry::ellipse((9.0, 7.0), (9.0, 7.0))),
        2 => card.opacity_mask(fade),
        3 => card.effect(Effect::Blur { radius: 3.0 }),
        _ => card.effect(Effect::DropShadow { offset: (1.0, 2.0).into(), radius: 14.0, color: Color::BLACK }),
    };
    let at = (20.3 + f64::from(index % 5) * 64.0, 20.0 + f64::from(index / 5) * 64.0);
    if index.is_multiple_of(3) { Element::canvas().opacity(0.8).child(card).position(at) } else { card.position(at) }
}

#[test]
fn many_small_layers_that_share_pages_look_as_each_does_alone() {
    let (mut scene, mut renderer) = (scene_of((0..30).map(card)), GPU.renderer());
    let ids: Vec<_> = scene.children(scene.root()).collect();
    for (step, shift) in [0.0, 0.0, 1.0, 1.4, 1.4, 0.0].into_iter().enumerate() {
        scene.edit(ids[7 * step % 30]).unwrap().move_by((0.5, 0.25)).unwrap();
        let view = View::new(320, 384).transform(pan(shift, 0.0)).background(Color::WHITE);
        let together = renderer.picture(&scene, &view).unwrap();
        for (row, ids) in ids.chunks(5).enumerate() {
            let alone = draw(&scene_of(ids.iter().map(|id| scene.element(*id).unwrap().to_element())), view);
            let bytes = row * 64 * 320 * 4..(row + 1) * 64 * 320 * 4;
            let differences =
                together.rgba()[bytes.clone()].iter().zip(&alone.rgba()[bytes]).map(|(a, b)| a.abs_diff(*b));
            assert!(differences.max() <= Some(2), "step {step}, row {row}");
        }
    }
}

#[test]
fn a_thousand_kept_layers_are_composed_in_a_few_draws_and_leave_when_removed() {
    let group = |index: u32| card(5).position((f64::from(index % 40) * 10.0, f64::from(index / 40) * 15.0));
    let (mut scene, mut renderer) = (scene_of((0..1000).map(group)), GPU.renderer());
    let target = texture(GPU.device(), (400, 400), silverpoint_render::wgpu::TextureFormat::Rgba8Unorm);
    let [_, still] = [(); 2].map(|()| renderer.render(&scene, &target, &View::new(400, 400)).unwrap());
    assert!(still.layers == 1000 && still.draw_calls <= 4, "{still:?}");
    scene.clear(scene.root()).unwrap();
    assert!(renderer.render(&scene, &target, &View::new(400, 400)).unwrap().retained_bytes < 1 << 20);
}
