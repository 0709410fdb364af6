//! Pictures of a subtree or an area, and pictures that do not block.

use silverpoint_render::{Gpu, PictureOptions, RenderError, View};
use silverpoint_scene::{Color, Effect, Element, ElementId, Rect, Scene};

use crate::fixture::*;

/// A badge of 40 by 20, red and blue, under a camera, in front of a green ground.
fn board() -> (Scene, ElementId) {
    let mut scene = scene_of([Element::rectangle(300.0, 200.0).position((-50.0, -50.0)).fill(Color::GREEN)]);
    let camera = scene.add(Element::canvas().scale((0.5, 0.5)).opacity(0.5)).unwrap();
    let half = |x, color: Color| Element::rectangle(20.0, 20.0).position((x, -5.0)).fill(color);
    let badge = Element::canvas().rotation_degrees(180.0).children([half(0.0, Color::RED), half(-20.0, Color::BLUE)]);
    let badge = scene.add_to(camera, badge).unwrap();
    (scene, badge)
}

#[test]
fn a_subtree_is_shown_alone_without_its_ancestors_with_room_for_its_shadow() {
    let ((mut scene, badge), renderer) = (board(), GPU.renderer());
    let picture = renderer.picture_of(&scene, &PictureOptions::new().subtree(badge).scale(2.5)).unwrap();
    assert_eq!((dimensions(&picture), ink(&picture).round()), ((100, 50), 5000.0));
    assert_eq!([49, 50].map(|x| picture.pixel(x, 0).unwrap()), [Color::RED, Color::BLUE]);

    scene
        .edit(badge)
        .unwrap()
        .effect(Effect::DropShadow { offset: (0.0, -10.0).into(), radius: 3.0, color: Color::BLACK })
        .unwrap();
    let picture = renderer.picture_of(&scene, &PictureOptions::new().subtree(badge)).unwrap();
    assert_eq!(dimensions(&picture), (46, 33));
    assert_pixel(&picture, (20, 25), Color::BLACK);
}

#[test]
fn an_area_is_shown_at_a_scale_that_no_texture_could_hold() {
    let ((scene, badge), renderer) = (board(), GPU.renderer());
    assert_eq!(dimensions(&renderer.picture_of(&scene, &PictureOptions::new()).unwrap()), (300, 200));
    let strip = PictureOptions::new().subtree(badge).area(Rect::new(-25.0, 0.0, 50.0, 0.01)).scale(400.0);
    let picture = renderer.picture_of(&scene, &strip.background(Color::WHITE)).unwrap();
    assert!(picture.width() == 20_000 && picture.width() > GPU.device().limits().max_texture_dimension_2d);
    let colors = [1999, 2000, 9999, 10_000, 17_999, 18_000].map(|x| picture.pixel(x, 2).unwrap());
    assert_eq!(colors, [Color::WHITE, Color::RED, Color::RED, Color::BLUE, Color::BLUE, Color::WHITE]);
}

#[test]
fn a_picture_that_cannot_be_made_says_why() {
    let ((mut scene, badge), all) = (board(), PictureOptions::new());
    let empty = scene.add(Element::canvas()).unwrap();
    scene.remove(badge).unwrap();
    let refusal = |options: PictureOptions| GPU.renderer().picture_of(&scene, &options).unwrap_err();
    assert!(refusal(all.subtree(badge)).to_string().contains("not in the scene"));
    assert!(refusal(all.scale(-1.0)).to_string().contains("scale is -1"));
    assert!(refusal(all.area(Rect::new(0.0, 0.0, f64::NAN, 1.0))).to_string().contains("area must be finite"));
    assert_eq!(refusal(all.subtree(empty)), RenderError::EmptyPicture);
    assert!(matches!(refusal(all.scale(1e300)), RenderError::PictureTooLarge { .. }));
}

#[test]
fn a_picture_that_is_awaited_shows_the_scene_as_it_was_when_asked_for() {
    let ((mut scene, badge), view) = (board(), View::new(50, 50));
    let mut renderer = pollster::block_on(Gpu::new_async()).unwrap().renderer();
    let (before, of_badge) = (renderer.picture(&scene, &view).unwrap(), PictureOptions::new().subtree(badge));
    let (first, part) = (renderer.picture_async(&scene, &view), renderer.picture_of_async(&scene, &of_badge));
    scene.remove(badge).unwrap();
    let second = renderer.picture_async(&scene, &view);
    assert_alike(&pollster::block_on(second).unwrap(), &draw(&scene, view), 0, "the second");
    assert_alike(&pollster::block_on(first).unwrap(), &before, 0, "the first");
    assert_pixel(&pollster::block_on(part).unwrap(), (0, 0), Color::RED);
    assert_alike(&renderer.picture(&scene, &view).unwrap(), &draw(&scene, view), 0, "one that waits, after those");
}
