//! Only what has changed is drawn, and it is found without going through the rest.

use glam::DVec2;
use silverpoint_render::wgpu::TextureFormat;
use silverpoint_render::{FrameStats, Redraw, Renderer, View};
use silverpoint_scene::{Color, Effect, Element, ElementId, Geometry, Scene};

use crate::fixture::*;

fn square(index: u32, columns: u32) -> Element {
    let cell = DVec2::new((index % columns).into(), (index / columns).into());
    Element::rectangle(3.0, 3.0).position(cell * 4.0).fill(Color::hex(index.wrapping_mul(0x9E_3779)))
}

/// 16,384 squares in one canvas, all in view, and a renderer that has drawn them.
struct Board {
    scene: Scene,
    canvas: ElementId,
    squares: Vec<ElementId>,
    renderer: Renderer,
}

impl Board {
    fn new(canvas: Element) -> Self {
        let scene = scene_of([canvas.children((0..128 * 128).map(|index| square(index, 128)))]);
        let canvas = scene.children(scene.root()).next().unwrap();
        let mut board = Self { squares: scene.children(canvas).collect(), scene, canvas, renderer: GPU.renderer() };
        board.renderer.picture(&board.scene, &View::new(512, 512)).unwrap();
        board
    }

    /// Draws the next picture, which must be right and take at most `pixels` and a few boxes and elements for those.
    #[track_caller]
    fn redraws(&mut self, pixels: u64) {
        let picture = self.renderer.picture(&self.scene, &View::new(512, 512)).unwrap();
        let stats = self.renderer.stats();
        assert!((1..=pixels).contains(&stats.pixels_drawn), "{stats:?}");
        assert!(stats.boxes_tested < 300 + pixels && stats.elements_drawn < 30 + pixels / 4, "{stats:?}");
        assert_alike(&picture, &draw(&self.scene, View::new(512, 512)), 0, "against a fresh one");
    }
}

#[test]
fn moving_adding_reordering_and_removing_one_of_many_costs_only_its_surroundings() {
    let mut board = Board::new(Element::canvas());
    board.scene.edit(board.squares[5000]).unwrap().move_by((201.0, 130.5)).unwrap();
    board.redraws(200);
    let added = board.scene.add_to(board.canvas, square(700, 128).scale((2.0, 2.0))).unwrap();
    board.redraws(200);
    board.scene.send_to_back(added).unwrap();
    board.redraws(200);
    board.scene.add_to(board.canvas, square(701, 128).scale((2.0, 2.0)).z_index(-1)).unwrap();
    board.redraws(200);
    board.scene.remove(board.squares[9000]).unwrap();
    board.redraws(200);
}

#[test]
fn a_change_within_a_large_layer_redraws_only_its_part_of_that() {
    let shadow = Effect::DropShadow { offset: DVec2::new(2.5, 3.0), radius: 3.0, color: Color::BLACK };
    let round = Geometry::ellipse((256.0, 256.0), (250.0, 250.0));
    for (canvas, pixels) in
        [(Element::canvas().opacity(0.5).clip(round), 200), (Element::canvas().effect(shadow), 3000)]
    {
        let mut board = Board::new(canvas);
        board.scene.edit(board.squares[8000]).unwrap().fill(Color::RED).unwrap();
        board.redraws(pixels);
    }
}

#[test]
fn a_change_that_is_clipped_away_or_out_of_view_draws_nothing() {
    let mut board = Board::new(Element::canvas().size((100.0, 100.0)).clip_to_bounds(true));
    board.scene.edit(board.squares[8000]).unwrap().fill(Color::RED).unwrap();
    board.scene.add(square(500, 1000)).unwrap();
    board.renderer.picture(&board.scene, &View::new(512, 512)).unwrap();
    assert_eq!((board.renderer.stats().pixels_drawn, board.renderer.stats().draw_calls), (0, 0));
}

#[test]
fn a_pan_over_a_large_canvas_looks_only_at_what_is_near_the_view() {
    let (scene, mut renderer) = (scene_of((0..40_000).map(|index| square(index, 200))), GPU.renderer());
    let target = texture(GPU.device(), (64, 64), TextureFormat::Rgba8Unorm);
    for step in 0..20 {
        let view = View::new(64, 64).transform(pan(-30.0 * f64::from(step), -20.0 * f64::from(step)));
        let stats = renderer.render(&scene, &target, &view).unwrap();
        assert!(stats.elements_drawn >= 256 && stats.boxes_tested < 3000, "step {step}: {stats:?}");
    }
}

#[test]
fn elements_that_move_come_to_rest_and_are_replaced_are_all_found() {
    let mut random = fastrand::Rng::with_seed(5);
    let (mut scene, mut renderer) = (scene_of((0..2500).map(|index| square(index, 50))), GPU.renderer());
    let mut squares: Vec<_> = scene.children(scene.root()).collect();
    for step in 0..60 {
        for _ in 0..[1, 5, 150][step % 3] {
            let (which, to) = (random.usize(..squares.len()), DVec2::new(random.f64(), random.f64()) * 200.0);
            if random.bool() {
                scene.edit(squares[which]).unwrap().position(to).unwrap();
            } else {
                scene.remove(squares[which]).unwrap();
                squares[which] = scene.add(square(random.u32(..2500), 50).z_index(random.i32(-1..2))).unwrap();
            }
        }
        let view = View::new(24, 24).transform(pan(-random.f64() * 180.0, -random.f64() * 180.0));
        assert_alike(&renderer.picture(&scene, &view).unwrap(), &draw(&scene, view), 0, &format!("step {step}"));
    }
}

/// The stats of a still frame and of one in which a square changes colour, whose pixels must be those of drawing all.
fn still_and_changed(redraw: Redraw, format: TextureFormat, view: View) -> [FrameStats; 2] {
    let mut scene = scene_of((0..256).map(|index| square(index, 16).opacity(0.8)));
    let [target, reference] = [(); 2].map(|()| texture(GPU.device(), (128, 128), format));
    let mut renderer = GPU.renderer();
    let mut frame = |scene: &Scene| {
        if redraw == Redraw::Changes {
            for texture in [&target, &reference] {
                GPU.renderer().render(&Scene::new(), texture, &View::new(128, 128).background(Color::GREEN)).unwrap();
            }
        }
        renderer.render(scene, &target, &view.redraw(redraw)).unwrap()
    };
    let [_, still] = [(); 2].map(|()| frame(&scene));
    let one = scene.children(scene.root()).nth(100).unwrap();
    scene.edit(one).unwrap().fill(Color::RED).unwrap();
    let changed = frame(&scene);
    GPU.renderer().render(&scene, &reference, &view).unwrap();
    assert_alike(&read_back(&target), &read_back(&reference), 1, &format!("{redraw:?} in {format:?}"));
    assert!(
        still.pixels_drawn == 0 && still.uploaded_bytes == 0 && changed.pixels_drawn < 100,
        "{still:?} {changed:?}"
    );
    [still, changed]
}

#[test]
fn in_place_a_still_frame_does_nothing_and_a_kept_one_is_only_copied() {
    for format in [TextureFormat::Rgba8Unorm, TextureFormat::Bgra8UnormSrgb] {
        for view in [View::new(70, 70).origin(30, 9), View::new(128, 128).background(Color::WHITE)] {
            assert_eq!(still_and_changed(Redraw::ChangesInPlace, format, view)[0].draw_calls, 0);
            assert_eq!(still_and_changed(Redraw::Changes, format, view)[0].draw_calls, 1);
        }
    }
}

#[test]
fn another_texture_is_drawn_whole_though_changes_in_place_are_asked_for() {
    let (scene, mut renderer) = (scene_of([square(0, 1)]), GPU.renderer());
    for _ in 0..2 {
        let target = texture(GPU.device(), (64, 64), TextureFormat::Rgba8Unorm);
        renderer.render(&scene, &target, &View::new(64, 64).redraw(Redraw::ChangesInPlace)).unwrap();
        assert_eq!(alpha(&read_back(&target), 1, 1), 255);
    }
}

#[cfg(feature = "text")]
#[test]
fn text_is_sharp_again_in_the_frame_after_a_zoom() {
    let (scene, mut renderer) = (scene_of([Element::text_block("Sharp").fill(Color::BLACK)]), GPU.renderer());
    let target = texture(GPU.device(), (64, 64), TextureFormat::Rgba8Unorm);
    let view = |scale| View::new(64, 64).transform(zoom(scale)).background(Color::WHITE);
    let settled = [1.0, 1.15, 1.15].map(|scale| {
        renderer.render(&scene, &target, &view(scale)).unwrap();
        renderer.is_settled()
    });
    assert_eq!(settled, [true, false, true]);
    assert_alike(&read_back(&target), &draw(&scene, view(1.15)), 0, "at rest");
}
