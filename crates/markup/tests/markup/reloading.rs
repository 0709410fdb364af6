//! What saves, loads, whatever the limits on other files are.

use glam::DVec2;
use silverpoint_geometry::{Combine, FillRule, StrokeStyle};
use silverpoint_markup::{Document, Limits, Loader, SaveError, save, to_xaml};
use silverpoint_scene::*;

use crate::limits::assert_past;
use crate::loading::*;

fn in_brush(art: Element) -> Element {
    Element::rectangle(1.0, 1.0).fill(TileBrush::new(Drawing::new(art, Rect::default()).unwrap()))
}

fn zigzag(segments: u32) -> Geometry {
    Geometry::polyline((0..=segments).map(|step| (f64::from(step % 10), f64::from(step % 2))))
}

#[test]
fn a_stroke_of_any_number_of_dashes_loads() {
    let equator = Element::line((0.0, 0.0), (40_075_000.0, 0.0));
    for shape in [equator, Element::ellipse(1e12, 1e12), Element::path(zigzag(9)).stroke_thickness(1e-9)] {
        for units in [StrokeUnits::Local, StrokeUnits::Host] {
            let text = saved(&scene_of(shape.clone().stroke(Color::RED).dashes([2.0, 2.0]).stroke_units(units)));
            assert!(Document::parse(&text).unwrap().warnings().iter().all(|it| it.cause().contains("is not exact")));
        }
    }
    load("<Line X2='1e9' Stroke='Red' StrokeDashArray='2' sp:StrokeUnits='Host'/>");
}

#[test]
fn a_long_dashed_path_that_many_elements_share_loads() {
    let road = Element::path(zigzag(100_000)).stroke(Color::RED).dashes([1e4]);
    assert_eq!(load(&saved(&scene_of(Element::canvas().children(vec![road; 3000])))).element_count(), 3001);
}

#[test]
fn a_chain_of_thousands_of_cuts_loads_with_its_curves() {
    let cut = |ground: Geometry, number: u32| {
        let how = [Combine::Exclude, Combine::Union, Combine::Xor][number as usize % 3];
        Geometry::combine(&ground, &Geometry::ellipse((f64::from(number), 0.0), (2.0, 2.0)), how)
            .with_fill_rule(FillRule::Nonzero)
    };
    let ground = (0..3000).fold(zigzag(20), cut);
    let text = saved(&scene_of(Element::path(ground.clone()).fill(Color::RED).name("a")));
    assert!(named(&load(&text), "a").geometry() == Some(&ground));
    let error = Document::parse(&text.replacen("Modes=\"Exclude ", "Modes=\"", 1)).unwrap_err().to_string();
    assert!(error.contains("Modes has 2999 for 3001 geometries"), "{error}");
}

#[test]
fn a_geometry_that_counts_as_more_segments_than_the_limit_loads() {
    let crater = Geometry::ellipse((0.0, 0.0), (1.0, 1.0));
    let ground = (0..30).fold(zigzag(700_000), |ground, _| Geometry::combine(&crater, &ground, Combine::Exclude));
    let text = saved(&scene_of(Element::path(ground.clone()).name("a")));
    assert!(named(&load(&text), "a").geometry() == Some(&ground));
    assert_past(&Loader::new().limits(Limits::default()), text, "path segments");
}

#[test]
#[ignore = "takes minutes and gigabytes"]
fn a_scene_of_more_elements_pixels_and_bytes_than_the_limits_loads() {
    let folder = tempfile::tempdir().unwrap();
    let arts: [fn() -> Element; 3] = [
        || Element::canvas().children(vec![Element::new(Kind::Path); 4_000_001]),
        || Element::image(Bitmap::from_rgba(17_000, 17_000, vec![0; 4 * 17_000 * 17_000]).unwrap()),
        || Element::canvas().attribute("log", "a".repeat(513 << 20)),
    ];
    for art in arts {
        let (scene, path) = (scene_of(art()), folder.path().join("vast.xaml"));
        save(&scene, scene.root(), &path).unwrap();
        assert_eq!(scene_of(Loader::new().strict().open(&path).unwrap()).element_count(), scene.element_count());
        assert!(Loader::new().limits(Limits::default()).open(&path).is_err());
    }
}

#[test]
fn a_small_file_gains_nothing_by_posing_as_a_saved_one() {
    let pose = |content: &str| format!("<Canvas xmlns:sp='urn:silverpoint:format:2'>{content}</Canvas>");
    let mut vast = b"\xFF\xD8\xFF\xC0\0\x0B\x08\xF0\0\xF0\0\x01\x01\x11\0".to_vec();
    vast.extend(b"\xFF\xDA\0\x08\x01\x01\0\0\x3F\0\xFF\xD9");
    assert_past(&Loader::new(), pose(&format!("<Image Source='{}'/>", embedded("jpeg", &vast))), "picture size");
    let packed = gzipped(pose("<Line X2='1e9' Stroke='Red' StrokeDashArray='1'/>").as_bytes());
    assert_past(&Loader::new(), packed, "dashes");
}

#[test]
fn values_at_any_depth_load_again_or_are_not_saved() {
    let steps =
        |count, first: Geometry, step: fn(&Geometry) -> Geometry| (0..count).fold(first, |inner, _| step(&inner));
    let arts: [&dyn Fn(usize) -> Element; 5] = [
        &|levels| {
            let turn = Transform::Rotate { degrees: 1.0, center: DVec2::ZERO };
            Element::canvas().transform((0..levels).fold(turn, |inner, _| Transform::Group(vec![inner])))
        },
        &|levels| {
            let fade = Animation::new(Channel::Opacity).key_frame(1.0, 0.0, Easing::In(Curve::Sine));
            Element::canvas().storyboards([(0..levels).fold(Storyboard::new([fade]), |inner, _| {
                let mut outer = Storyboard::default();
                outer.storyboards.push(inner);
                outer
            })])
        },
        &|levels| Element::path(steps(levels.min(60), zigzag(20), |inner| inner.stroked(&StrokeStyle::default()))),
        &|levels| {
            Element::path(steps(levels.min(60), zigzag(20), |inner| Geometry::combine(inner, &zigzag(1), Combine::Xor)))
        },
        &|_| Element::text_block([Span::new("a").fill(Gradient::radial((0.0, 0.0), 1.0).stop(0.0, Color::RED))]),
    ];
    for art in arts {
        let mut saves = 0;
        for (levels, drawings) in (0..84).flat_map(|levels| [0, 4, 12, 13].map(|drawings| (levels, drawings))) {
            // The first use lies at the top, and the second shares its values.
            let art = art(levels);
            let scene =
                scene_of(Element::canvas().child(art.clone()).child((0..drawings).fold(art, |art, _| in_brush(art))));
            match to_xaml(&scene, scene.root()) {
                Ok(text) => {
                    saves += Document::parse(&text)
                        .map(|_| 1)
                        .unwrap_or_else(|error| panic!("{levels} in {drawings}: {error}"))
                }
                Err(error) => assert!(error.to_string().contains("nesting depth")),
            }
        }
        assert!(saves > 100);
    }
}

#[test]
fn any_character_in_any_text_comes_back() {
    let odd = ('\0'..='\u{A0}').chain(['\u{2028}', '\u{3000}', '\u{FEFF}', '\u{FFFD}', '\u{FFFE}', '\u{10FFFF}']);
    for words in odd.flat_map(|odd| [odd.to_string(), format!("{odd}a{odd}{odd}b{odd}")]) {
        let mut fade = Animation::new(Channel::Opacity).to(0.0);
        fade.target = Target::Named(words.clone());
        let mut storyboard = Storyboard::new([fade]);
        storyboard.name = Some(words.repeat(2));
        let label = Element::text_block([Span::new(&words).font_family(&words), Span::new(&words)]).font_family(&words);
        let scene = scene_of(
            Element::canvas()
                .child(Element::text_block(&words).name(&words).attribute(&words, &words).storyboards([storyboard]))
                .child(label),
        );
        let copy = load(&saved(&scene));
        let settings = |scene: &Scene| {
            Vec::from_iter(scene.children(scene.root()).map(|id| scene.element(id).unwrap().settings()))
        };
        assert_eq!(settings(&copy), settings(&scene));
    }
}

#[test]
fn a_rectangle_too_large_to_spell_is_not_saved() {
    let vast = Rect::from_corners(DVec2::splat(-1e308), DVec2::splat(1e308));
    let mut brush = TileBrush::new(flag());
    brush.viewport = vast;
    let drawing = TileBrush::new(Drawing::new(Element::canvas(), vast).unwrap());
    let arts =
        [Element::image(flag()).source_rect(vast), Element::canvas().fill(brush), Element::canvas().fill(drawing)];
    for scene in arts.map(scene_of) {
        assert!(matches!(to_xaml(&scene, scene.root()), Err(SaveError::Unsavable(cause)) if cause.contains("size")));
    }
}
