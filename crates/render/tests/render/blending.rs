//! Blend modes and tints.

use silverpoint_render::View;
use silverpoint_render::wgpu::TextureFormat;
use silverpoint_scene::{Bitmap, BlendMode, Color, Element, Geometry, Gradient, GradientShape};

use crate::fixture::*;

const BEHIND: Color = Color::rgb(204, 102, 51);
const OWN: Color = Color::rgb(51, 153, 230);

fn block(color: Color) -> Element {
    Element::rectangle(64.0, 64.0).fill(color)
}

/// Worked out from the formulas of W3C's Compositing and Blending.
const MIXED: [(BlendMode, [u8; 3]); 17] = [
    (BlendMode::Normal, [51, 153, 230]),
    (BlendMode::Additive, [255, 255, 255]),
    (BlendMode::Multiply, [41, 61, 46]),
    (BlendMode::Screen, [214, 194, 235]),
    (BlendMode::Overlay, [173, 122, 92]),
    (BlendMode::Darken, [51, 102, 51]),
    (BlendMode::Lighten, [204, 153, 230]),
    (BlendMode::ColorDodge, [255, 255, 255]),
    (BlendMode::ColorBurn, [0, 0, 29]),
    (BlendMode::HardLight, [82, 133, 215]),
    (BlendMode::SoftLight, [180, 114, 102]),
    (BlendMode::Difference, [153, 51, 179]),
    (BlendMode::Exclusion, [173, 133, 189]),
    (BlendMode::Hue, [59, 146, 212]),
    (BlendMode::Saturation, [217, 98, 38]),
    (BlendMode::Color, [47, 149, 226]),
    (BlendMode::Luminosity, [208, 106, 55]),
];

#[test]
fn each_mode_mixes_as_css_says_in_a_picture_and_in_any_target() {
    let view = View::new(64, 64);
    for (mode, [r, g, b]) in MIXED {
        let scene = scene_of([block(BEHIND), block(OWN).blend_mode(mode)]);
        assert_pixel(&draw(&scene, view), (9, 9), Color::rgb(r, g, b));
        let target = texture(GPU.device(), (64, 64), TextureFormat::Bgra8Unorm);
        GPU.renderer().render(&scene, &target, &view.origin(5, 5).background(Color::BLACK)).unwrap();
        assert_pixel(&read_back(&target), (9, 9), Color::rgb(b, g, r));
    }
}

#[test]
fn a_blend_counts_by_both_alphas() {
    let over = |behind: Color, own: Element| draw_one(Element::canvas().children([block(behind), own]));
    let multiplied = || block(OWN).blend_mode(BlendMode::Multiply);
    assert_pixel(&over(Color::TRANSPARENT, multiplied()), (9, 9), OWN);
    assert_pixel(&over(BEHIND, multiplied().opacity(0.5)), (9, 9), Color::rgb(122, 82, 48));
    assert_pixel(&over(BEHIND.with_alpha(128), multiplied()), (9, 9), Color::rgb(46, 107, 138));
    let cut = over(BEHIND, multiplied().clip(Geometry::ellipse((32.0, 32.0), (20.0, 20.0))));
    assert_pixel(&cut, (32, 32), Color::rgb(41, 61, 46));
    assert_pixel(&cut, (14, 14), BEHIND);
}

#[test]
fn a_group_blends_as_one_and_an_isolated_one_keeps_blends_to_itself() {
    for mode in [BlendMode::Additive, BlendMode::Multiply] {
        let [r, g, b] = MIXED.iter().find(|mixed| mixed.0 == mode).unwrap().1;
        let over = |group: Element| draw(&scene_of([block(BEHIND), group]), View::new(16, 16));
        assert_pixel(
            &over(Element::canvas().blend_mode(mode).children([block(Color::RED), block(OWN)])),
            (9, 9),
            Color::rgb(r, g, b),
        );
        let group = || Element::canvas().child(block(OWN).blend_mode(mode));
        assert_pixel(&over(group()), (9, 9), Color::rgb(r, g, b));
        assert_pixel(&over(group().isolated(true)), (9, 9), OWN);
        assert_pixel(&over(group().opacity(0.999)), (9, 9), OWN);
    }
}

#[test]
fn a_thousand_additive_tinted_sprites_take_one_draw_and_no_layer() {
    let spark = Bitmap::from_rgba(2, 2, vec![255; 16]).unwrap();
    let sprite = |index: u32| {
        let image = Element::image(spark.clone()).position((f64::from(index % 10) * 2.0, 0.0));
        image.tint(Color::rgb(2, (index % 2) as u8, 0)).blend_mode(BlendMode::Additive)
    };
    let mut renderer = GPU.renderer();
    let picture = renderer.picture(&scene_of((0..1000).map(sprite)), &View::new(20, 2).background(Color::BLACK));
    assert_pixel(&picture.unwrap(), (2, 0), Color::rgb(200, 100, 0));
    assert_eq!((renderer.stats().draw_calls, renderer.stats().layers), (1, 0));
}

#[test]
fn a_tint_multiplies_colours_and_alpha() {
    let image = Element::image(Bitmap::from_rgba(1, 1, vec![200, 100, 50, 255]).unwrap()).size((20.0, 20.0));
    assert_pixel(
        &draw_one(image.tint(Color::rgb(255, 128, 0).with_alpha(128))),
        (9, 9),
        Color::rgb(200, 50, 0).with_alpha(128),
    );
}

#[test]
fn a_radial_gradient_starts_on_the_circle_round_its_origin() {
    let red_at = |origin: (f64, f64), origin_radius, x| {
        let shape =
            GradientShape::Radial { center: (0.5, 0.5).into(), radii: (0.4, 0.4).into(), origin: origin.into() };
        let mut gradient = Gradient::new(shape).stop(0.0, Color::BLACK).stop(1.0, Color::WHITE);
        gradient.origin_radius = origin_radius;
        draw_one(Element::rectangle(100.0, 100.0).position((0.5, 0.5)).fill(gradient)).pixel(x, 50).unwrap().r
    };
    assert_eq!([50, 70, 78, 90].map(|x| red_at((0.5, 0.5), 0.5, x)), [0, 0, 102, 255]);
    assert_eq!([10, 34, 50, 70, 78].map(|x| red_at((0.6, 0.5), 0.25, x)), [255, 102, 0, 0, 102]);
    // One that is wider than the ellipse runs inwards.
    assert_eq!([50, 90, 96].map(|x| red_at((0.5, 0.5), 1.25, x)), [255, 255, 102]);
}
