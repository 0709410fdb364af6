//! Glyphs. These tests hold for any font.

use silverpoint_render::View;
use silverpoint_scene::{Bitmap, Color, Element, Gradient, Scene, Span, TextDecoration};

use crate::fixture::*;

fn label(text: &str, size: f64) -> Element {
    Element::text_block(text).font_size(size).fill(Color::BLACK)
}

/// The share of the pixels with any ink that have nearly full ink.
fn solidity(picture: &Bitmap) -> f64 {
    let count = |least: u8| picture.rgba().chunks(4).filter(|pixel| pixel[3] >= least).count() as f64;
    count(230) / count(25)
}

#[test]
fn text_has_the_same_weight_from_the_atlas_turned_and_as_outlines() {
    let ink_at = |scale: f64, degrees: f64| {
        let text = label("Hamburg", 24.0).position((200.0, 150.0)).scale((scale, scale)).rotation_degrees(degrees);
        ink(&draw(&scene_of([text]), View::new(700, 400))) / (scale * scale)
    };
    let outlines = ink_at(4.0, 0.0);
    for ink in [ink_at(1.0, 0.0), ink_at(1.0, 33.0), ink_at(0.2, 0.0), ink_at(2.0, 70.0)] {
        assert!((ink / outlines - 1.0).abs() < 0.12, "{ink} against {outlines}");
    }
}

#[test]
fn only_a_face_that_is_not_bold_is_made_bolder() {
    for (font, grows) in [(dejavu::sans_condensed::bold(), false), (dejavu::sans::extra_light(), true)] {
        let [normal, black] = [200, 900].map(|weight| {
            let mut scene = Scene::new();
            let family = scene.add_font(font).unwrap().remove(0);
            scene.add(label("Hamburg", 40.0).font_family(family).font_weight(weight)).unwrap();
            ink(&draw(&scene, View::new(300, 60)))
        });
        assert_eq!(black > normal * 1.05, grows, "{normal} and {black}");
    }
}

#[test]
fn small_text_stands_on_whole_pixels_wherever_it_is() {
    for y in [10.0, 10.3, 10.5] {
        let picture = draw_one(label("EEEE", 11.0).position((10.0, y)));
        let row = |y: u32| (0..100).map(|x| alpha(&picture, x, y)).max().unwrap();
        let rows: Vec<_> = (0..100).map(row).filter(|darkest| *darkest > 8).collect();
        assert!(rows[0] > 190 && rows[rows.len() - 1] > 190, "at {y}: {rows:?}");
    }
}

#[test]
fn text_is_sharp_when_zoomed_a_hundredfold() {
    let (scene, mut renderer) = (scene_of([label("H", 11.0)]), GPU.renderer());
    renderer.picture(&scene, &View::new(800, 1200)).unwrap();
    let picture = renderer.picture(&scene, &View::new(800, 1200).transform(zoom(100.0))).unwrap();
    assert!(solidity(&picture) > 0.97, "{}", solidity(&picture));
}

#[test]
fn each_span_has_its_own_brush_and_decoration() {
    let to_blue = Gradient::linear((0.0, 0.0), (0.01, 0.0)).stop(0.0, Color::GREEN).stop(1.0, Color::BLUE);
    let spans = |line| [Span::new("H").fill(Color::RED), Span::new("H").fill(to_blue.clone()).text_decoration(line)];
    let picture = draw_one(Element::text_block(spans(TextDecoration::None)).font_size(30.0));
    for color in [[255, 0, 0, 255], [0, 0, 255, 255]] {
        assert!(picture.rgba().chunks(4).any(|pixel| pixel == color));
    }
    assert!(
        ink(&draw_one(Element::text_block(spans(TextDecoration::Underline)).font_size(30.0))) > ink(&picture) + 10.0
    );
}

#[test]
fn more_glyphs_than_the_atlas_holds_are_all_drawn() {
    let alphabet: String = ('!'..='~').collect();
    let line = |index: u32| label(&alphabet, 32.0 - f64::from(index) / 2.0).position((0.0, 45.0 * f64::from(index)));
    let view = View::new(2000, 45 * 24);
    let mut renderer = GPU.renderer();
    let whole = renderer.picture(&scene_of((0..24).map(line)), &view).unwrap();
    assert!(renderer.stats().tessellations > 0, "the atlas should have overflowed");
    let last = draw(&scene_of([line(23)]), view);
    let in_whole: f64 = (45 * 23..45 * 24)
        .flat_map(|y| (0..2000).map(move |x| (x, y)))
        .map(|(x, y)| f64::from(alpha(&whole, x, y)))
        .sum();
    assert!((in_whole / 255.0 / ink(&last) - 1.0).abs() < 0.1);
}
