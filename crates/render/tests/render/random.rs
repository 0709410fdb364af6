//! Random scenes, and random edits to them, with everything that can be drawn.

use std::sync::LazyLock;

use fastrand::Rng;
use glam::{DAffine2, DVec2};
use silverpoint_scene::{
    Bitmap, BlendMode, Brush, Color, Drawing, EdgeMode, Effect, Element, ElementId, Geometry, Gradient, Rect, Sampling,
    Scene, SceneError, TileBrush, TileMode, Visibility,
};

use crate::fixture::*;

static SPRITE: LazyLock<Bitmap> = LazyLock::new(|| {
    let mut random = Rng::with_seed(0);
    Bitmap::from_rgba(8, 8, (0..256).map(|_| random.u8(..)).collect()).unwrap()
});

/// The seeds of a test that runs `usual` of them, or as many as a long run asks for.
pub(crate) fn seeds(usual: u64) -> std::ops::Range<u64> {
    0..std::env::var("SILVERPOINT_DRAWING_SEEDS").map_or(usual, |count| count.parse().unwrap())
}

pub(crate) fn point(random: &mut Rng, reach: f64) -> DVec2 {
    (DVec2::new(random.f64(), random.f64()) - 0.3) * reach
}

fn pick<T: Clone>(random: &mut Rng, choices: &[T]) -> T {
    choices[random.usize(..choices.len())].clone()
}

fn word(random: &mut Rng) -> String {
    (0..5).map(|_| random.alphanumeric()).collect()
}

fn effect(random: &mut Rng) -> Effect {
    let radius = pick(random, &[0.0, 1.0, 3.0, 9.0, 14.0, 30.0]);
    let shadow = Effect::DropShadow { offset: point(random, 30.0), radius, color: Color::BLACK };
    pick(random, &[shadow, shadow, Effect::Blur { radius }])
}

fn brush(random: &mut Rng) -> Brush {
    let color = Color::hex(random.u32(..)).with_alpha(pick(random, &[255, 255, 130]));
    match random.u32(..8) {
        0 => Gradient::radial((0.5, 0.5), 0.6).stop(0.0, color).stop(1.0, Color::RED).into(),
        1 => {
            let art = Drawing::new(Element::ellipse(5.0, 5.0).fill(color), Rect::new(0.0, 0.0, 6.0, 6.0)).unwrap();
            let mut dots = TileBrush::new(art);
            (dots.viewport, dots.mode) = (Rect::new(0.0, 0.0, 0.3, 0.3), TileMode::Tile);
            dots.into()
        }
        _ => color.into(),
    }
}

pub(crate) fn element(random: &mut Rng, depth: u32) -> Element {
    let fill = brush(random);
    let element = match random.u32(..if depth == 0 { 7 } else { 10 }) {
        0 | 1 => Element::path(rock(random, 18.0)).fill(fill),
        2 => Element::rectangle(30.0, 20.0).fill(fill).stroke(Color::BLACK).stroke_thickness(3.0),
        3 => Element::ellipse(25.0, 15.0).fill(fill),
        4 | 5 => Element::text_block(word(random)).font_size(pick(random, &[5.0, 11.0, 13.0, 30.0])).fill(fill),
        6 => Element::image(SPRITE.clone())
            .size((20.0, 20.0))
            .sampling(pick(random, &[Sampling::Smooth, Sampling::Pixelated])),
        _ => {
            let child = |random: &mut Rng| element(random, depth - 1).position(point(random, 70.0));
            Element::canvas().children((0..pick(random, &[0, 1, 1, 3, 9])).map(|_| child(random)))
        }
    };
    element.position(point(random, 350.0))
}

/// Every other scene has so many layers that they share textures.
pub(crate) fn scene(random: &mut Rng) -> Scene {
    let layered = pick(random, &[0, 40]);
    let mut scene = scene_of((0..60).map(|index| {
        let element = element(random, 2);
        if index >= layered {
            element
        } else if random.bool() {
            element.opacity(0.7)
        } else {
            element.effect(effect(random))
        }
    }));
    scene.enable_undo(scene.root()).unwrap();
    scene
}

/// Makes a few edits, of which some are refused.
pub(crate) fn edit(scene: &mut Scene, random: &mut Rng) {
    for _ in 0..random.u32(..4) {
        _ = edit_once(scene, random);
        scene.end_undo_step();
    }
}

fn edit_once(scene: &mut Scene, random: &mut Rng) -> Result<(), SceneError> {
    let all: Vec<ElementId> = scene.subtree(scene.root()).skip(1).collect();
    let groups: Vec<_> =
        all.iter().copied().filter(|id| scene.children(*id).count() > 0).chain([scene.root()]).collect();
    let group = pick(random, &groups);
    let id = if random.u32(..3) > 0 && !all.is_empty() { pick(random, &all) } else { pick(random, &groups) };
    let square = Geometry::rect(Rect::new(-30.0, -30.0, 70.0, 60.0));
    let fade = Gradient::linear((0.0, 0.0), (1.0, 0.0)).stop(0.0, Color::BLACK.with_alpha(99)).stop(1.0, Color::BLACK);
    let blends = [BlendMode::Normal, BlendMode::Additive, BlendMode::Screen, BlendMode::Multiply, BlendMode::Hue];
    // What would leave little of the root to be seen is kept from it.
    match random.u32(..28) {
        0 | 1 => scene.add_to(group, element(random, 1).position(point(random, 150.0))).map(drop),
        2 => scene.remove(id),
        3 => scene.reparent(id, group),
        4 => scene.send_to_back(id),
        5 => scene.edit(id)?.z_index(random.i32(-1..2)).map(drop),
        6..=8 => scene.edit(id)?.move_by(point(random, 20.0) - 4.0).map(drop),
        9 => scene.edit(id)?.move_by(point(random, 20.0).round()).map(drop),
        10 => scene.edit(id)?.rotation_degrees(pick(random, &[0.0, 0.0, 3.0, 90.0, 130.0])).map(drop),
        11 => scene.edit(id)?.scale(pick(random, &[(1.0, 1.0), (1.1, 1.1), (1.005, 1.005), (2.5, 0.7)])).map(drop),
        12 => scene.edit(id)?.effect(random.bool().then(|| effect(random))).map(drop),
        13 => scene.edit(id)?.stroke(random.bool().then_some(Color::BLUE.into())).map(drop),
        14 => scene.edit(id)?.opacity_mask(random.bool().then(|| fade.clone().into())).map(drop),
        15 => scene.edit(id)?.fill(brush(random)).map(drop),
        16 => scene.edit(id)?.text(word(random)).map(drop),
        17 => scene.edit(id)?.blend_mode(pick(random, &blends)).map(drop),
        18 => scene.edit(id)?.isolated(random.bool()).map(drop),
        19 => scene.edit(id)?.edge_mode(pick(random, &[EdgeMode::Auto, EdgeMode::Crisp])).map(drop),
        20 => {
            scene.undo();
            Ok(())
        }
        _ if id == scene.root() => Ok(()),
        21 => scene.edit(id)?.position(point(random, 500.0)).map(drop),
        22 => scene.edit(id)?.scale(pick(random, &[(0.0, 1.0), (-1.0, 1.0), (0.005, 0.005), (1.0, 1.0)])).map(drop),
        23 | 24 => scene.edit(id)?.opacity(pick(random, &[1.0, 0.5, 0.5, 0.0])).map(drop),
        25 => scene.edit(id)?.visibility(pick(random, &[Visibility::Collapsed, Visibility::Visible])).map(drop),
        _ => {
            let clips = [None, Some(square.clone()), Some(rock(random, 70.0))];
            scene.edit(id)?.clip(pick(random, &clips)).map(drop)
        }
    }
}

/// Mostly the same camera again.
pub(crate) fn next_camera(random: &mut Rng, camera: DAffine2) -> DAffine2 {
    match random.u32(..30) {
        0 => DAffine2::from_translation(point(random, 30.0) - 6.0) * camera,
        1 => zoom(0.85 + 0.3 * random.f64()) * camera,
        2 => DAffine2::from_angle(0.1) * camera,
        3 | 4 => DAffine2::IDENTITY,
        _ => camera,
    }
}
