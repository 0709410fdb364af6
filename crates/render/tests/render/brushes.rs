//! Gradients, images and tiles.

use silverpoint_render::View;
use silverpoint_scene::{
    Bitmap, Brush, Color, Drawing, Element, Gradient, GradientShape, Mapping, OutsideOrigin, Rect, Sampling, Spread,
    Stretch, TileBrush, TileMode,
};

use crate::fixture::*;

fn square_of(brush: impl Into<Brush>) -> Bitmap {
    draw_one(Element::rectangle(100.0, 100.0).fill(brush.into()))
}

fn grey(level: u8) -> Color {
    Color::rgb(level, level, level)
}

/// Red and blue over green and white.
fn four_pixels() -> Bitmap {
    let pixels =
        [Color::RED, Color::BLUE, Color::GREEN, Color::WHITE].map(|color| [color.r, color.g, color.b, color.a]);
    Bitmap::from_rgba(2, 2, pixels.concat()).unwrap()
}

#[test]
fn a_linear_gradient_blends_in_srgb_and_spreads_as_told() {
    for (spread, beyond) in [(Spread::Pad, 255), (Spread::Repeat, 54), (Spread::Reflect, 201)] {
        let mut gradient = Gradient::linear((0.0, 0.0), (0.5, 0.0)).stop(1.0, Color::WHITE).stop(0.0, Color::BLACK);
        gradient.spread = spread;
        let picture = square_of(gradient);
        assert_pixel(&picture, (24, 50), grey(125));
        assert_pixel(&picture, (60, 50), grey(beyond));
    }
}

#[test]
fn stops_at_one_offset_make_a_sharp_edge_however_many_there_are() {
    let color = |band: u32| if band.is_multiple_of(2) { Color::RED } else { Color::BLUE };
    let gradient = (0..50).fold(Gradient::linear((0.0, 0.0), (1.0, 0.0)), |gradient, band| {
        gradient.stop(f64::from(band) / 50.0, color(band)).stop(f64::from(band + 1) / 50.0, color(band))
    });
    let picture = square_of(gradient);
    (0..100).for_each(|x| assert_pixel(&picture, (x, 3), color(x / 2)));
}

#[test]
fn a_radial_gradient_runs_from_its_origin_to_its_ellipse() {
    let shape =
        GradientShape::Radial { center: (50.5, 50.5).into(), radii: (40.0, 20.0).into(), origin: (30.5, 50.5).into() };
    let mut gradient = Gradient::new(shape).stop(0.0, Color::BLACK).stop(1.0, Color::WHITE);
    gradient.mapping = Mapping::Absolute;
    let picture = square_of(gradient);
    for (at, level) in [((30, 50), 0), ((20, 50), 128), ((60, 50), 128), ((90, 50), 255), ((50, 30), 255)] {
        assert_pixel(&picture, at, grey(level));
    }
}

#[test]
fn an_origin_outside_the_ellipse_is_surrounded_by_the_last_colour_or_casts_a_cone() {
    let shape = GradientShape::Radial {
        center: (0.505, 0.505).into(),
        radii: (0.2, 0.2).into(),
        origin: (0.105, 0.505).into(),
    };
    for (rule, between, aside) in
        [(OutsideOrigin::Surround, 43, Color::WHITE), (OutsideOrigin::Cone, 128, Color::default())]
    {
        let mut gradient = Gradient::new(shape).stop(0.0, Color::BLACK).stop(1.0, Color::WHITE);
        gradient.outside_origin = rule;
        let picture = square_of(gradient);
        assert_pixel(&picture, (20, 50), grey(between));
        assert_pixel(&picture, (20, 5), aside);
    }
}

#[test]
fn lines_of_one_colour_are_square_to_a_gradient_in_a_box_of_any_shape() {
    let diagonal = Gradient::linear((0.0, 0.0), (1.0, 1.0)).stop(0.0, Color::BLACK).stop(1.0, Color::WHITE);
    let picture = draw_one(Element::rectangle(100.0, 10.0).fill(diagonal));
    assert_pixel(&picture, (50, 0), grey(128));
    assert_pixel(&picture, (49, 9), grey(127));
}

#[test]
fn a_gradient_that_repeats_within_a_pixel_is_its_mean() {
    for (length, spread) in [(0.0, Spread::Repeat), (0.007, Spread::Repeat), (0.009, Spread::Reflect)] {
        let mut gradient = Gradient::linear((0.0, 0.0), (length, 0.0)).stop(0.0, Color::BLACK).stop(0.5, Color::WHITE);
        gradient.spread = spread;
        let picture = square_of(gradient);
        (0..100).for_each(|x| assert_pixel(&picture, (x, 0), grey(191)));
    }
}

#[test]
fn a_gradient_without_stops_paints_nothing_and_one_without_length_its_last_colour() {
    assert_eq!(ink(&square_of(Gradient::linear((0.0, 0.0), (1.0, 0.0)))), 0.0);
    let point = Gradient::linear((0.5, 0.5), (0.5, 0.5)).stop(0.0, Color::RED).stop(1.0, Color::BLUE);
    assert_pixel(&square_of(point), (5, 5), Color::BLUE);
}

#[test]
fn an_image_is_smooth_or_pixelated() {
    let image = || Element::image(four_pixels()).size((100.0, 100.0));
    let pixelated = draw_one(image().sampling(Sampling::Pixelated));
    assert_pixel(&pixelated, (49, 0), Color::RED);
    assert_pixel(&pixelated, (50, 0), Color::BLUE);
    let smooth = draw_one(image());
    assert_pixel(&smooth, (0, 0), Color::RED);
    assert_pixel(&smooth, (49, 0), Color::rgb(130, 0, 125));
}

#[test]
fn a_sprite_shows_nothing_of_its_neighbours_on_the_sheet() {
    let picture =
        draw_one(Element::image(four_pixels()).source_rect(Rect::new(1.0, 0.0, 1.0, 1.0)).size((100.0, 100.0)));
    assert!(picture.rgba().chunks(4).all(|pixel| pixel == [0, 0, 255, 255]));
}

#[test]
fn a_shrunken_image_is_its_mean_and_does_not_shimmer() {
    let checks =
        (0..512 * 512).flat_map(|index| if (index + index / 512) % 2 == 0 { [0, 0, 0, 255] } else { [255; 4] });
    let picture = draw_one(Element::image(Bitmap::from_rgba(512, 512, checks.collect()).unwrap()).size((37.0, 37.0)));
    (0..37).for_each(|x| assert_pixel(&picture, (x, x), grey(128)));
}

#[test]
fn transparent_pixels_do_not_tint_their_neighbours() {
    let bitmap = Bitmap::from_rgba(2, 1, vec![255, 0, 0, 255, 0, 255, 0, 0]).unwrap();
    assert_pixel(&square_of(TileBrush::new(bitmap)), (49, 50), Color::RED.with_alpha(130));
}

#[test]
fn a_tile_is_shown_once_repeated_or_mirrored() {
    let nothing = Color::default();
    let cases = [
        (TileMode::None, [nothing, nothing]),
        (TileMode::Tile, [Color::RED, Color::RED]),
        (TileMode::FlipX, [Color::BLUE, Color::RED]),
        (TileMode::FlipY, [Color::RED, Color::GREEN]),
        (TileMode::FlipXY, [Color::BLUE, Color::GREEN]),
    ];
    for (mode, [right, below]) in cases {
        let mut brush = TileBrush::new(four_pixels());
        (brush.viewport, brush.mode, brush.sampling) = (Rect::new(0.0, 0.0, 0.2, 0.2), mode, Sampling::Pixelated);
        let picture = square_of(brush);
        assert_pixel(&picture, (5, 5), Color::RED);
        assert_pixel(&picture, (20, 5), right);
        assert_pixel(&picture, (5, 20), below);
    }
}

#[test]
fn a_uniform_image_brush_leaves_the_rest_of_its_box_bare() {
    let mut brush = TileBrush::new(four_pixels());
    brush.stretch = Stretch::Uniform;
    assert_eq!(ink(&draw_one(Element::rectangle(100.0, 40.0).fill(brush))), 1600.0);
}

#[test]
fn a_drawing_in_a_brush_stays_sharp_when_zoomed() {
    let art = Element::rectangle(0.5, 1.0).fill(Color::RED);
    let brush = TileBrush::new(Drawing::new(art, Rect::new(0.0, 0.0, 1.0, 1.0)).unwrap());
    let (scene, mut renderer) = (scene_of([Element::rectangle(2.0, 2.0).fill(brush)]), GPU.renderer());
    renderer.picture(&scene, &View::new(100, 100)).unwrap();
    let picture = renderer.picture(&scene, &View::new(100, 100).transform(zoom(50.0))).unwrap();
    assert_eq!([alpha(&picture, 49, 50), alpha(&picture, 50, 50)], [255, 0]);
}
