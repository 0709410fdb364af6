use glam::DVec2;
use silverpoint_geometry::{FillRule, LineCap, LineJoin};
use silverpoint_markup::{Document, Loader};
use silverpoint_scene::*;

use crate::limits::{assert_past, limited, nested};
use crate::loading::*;

const SAMPLER: &str = include_str!("../fixtures/sampler.svg");

fn svg(content: &str) -> String {
    format!("<svg xmlns='http://www.w3.org/2000/svg' width='100' height='100'>{content}</svg>")
}

#[test]
fn ids_are_names_and_the_view_box_scales_to_the_size() {
    let text = "<svg id='top' width='1in' height='48' viewBox='0 0 8 4'><g id='g'><rect id='a' width='1' height='2' transform='translate(1)'/></g></svg>";
    assert_eq!(Document::parse(text).unwrap().size(), Some(DVec2::new(96.0, 48.0)));
    let scene = load(text);
    assert_eq!(covered(&scene, named(&scene, "a")), Some(Rect::new(12.0, 0.0, 12.0, 24.0)));
    assert!(named(&scene, "a").parent() == scene.find("g") && scene.find("top") == Some(scene.root()));
}

#[test]
fn the_title_of_a_named_element_is_its_tool_tip() {
    let scene = load(&svg("<rect id='a' width='1' height='1'><title> North field </title></rect>"));
    assert_eq!(named(&scene, "a").attribute("tooltip"), Some("North field"));
}

#[test]
fn a_stroke_keeps_the_rules_of_svg() {
    let scene = load(&svg(
        "<path id='a' d='M0.1 0H9V9' stroke='red' stroke-width='2' stroke-dasharray='4 1' stroke-dashoffset='3' stroke-linecap='round'/>",
    ));
    let a = named(&scene, "a");
    assert_eq!((a.line_join(), a.miter_limit(), a.dash_cap()), (LineJoin::MiterOrBevel, 4.0, LineCap::Round));
    assert_eq!((a.dashes(), a.dash_offset()), (Some(&[2.0, 0.5][..]), 1.5));
    assert_eq!(a.geometry(), Some(&Geometry::parse("M0.1 0H9V9").unwrap().with_fill_rule(FillRule::Nonzero)));
}

#[test]
fn the_sampler_has_each_feature() {
    let scene = load(SAMPLER);
    let tile = |brush: Option<&Brush>| {
        if let Some(Brush::Tile(tile)) = brush { Some((tile.mode, tile.viewport)) } else { None }
    };
    assert!(matches!(named(&scene, "sky").fill(), Some(Brush::Gradient(gradient)) if gradient.stops.len() == 2));
    assert_eq!(tile(named(&scene, "field").fill()), Some((TileMode::Tile, Rect::new(0.0, 0.0, 8.0, 8.0))));
    assert_eq!(
        (named(&scene, "moon").mask_mode(), tile(named(&scene, "moon").opacity_mask()).unwrap().0),
        (MaskMode::Luminance, TileMode::None)
    );
    assert_eq!(named(&scene, "barn").clip().unwrap().area(), 700.0);
    assert_eq!(named(&scene, "ghost").visibility(), Visibility::Hidden);
    let leaf = |name| scene.element(scene.subtree(named(&scene, name).id()).last().unwrap()).unwrap();
    assert_eq!(leaf("left").geometry().unwrap().id(), leaf("right").geometry().unwrap().id());
    assert_eq!(leaf("caption").kind(), Kind::TextBlock);
    assert_eq!(leaf("pennant").bitmap(), Some(&flag()));
    assert!(leaf("outlined").fill().is_some() && leaf("outlined").stroke().is_none());
}

fn effects(filter: &str) -> Vec<Effect> {
    let scene = load(&svg(&format!(
        "<filter id='f' x='-1' y='-1' width='3' height='3'>{filter}</filter><rect width='9' height='9' filter='url(#f)'/>"
    )));
    scene.subtree(scene.root()).filter_map(|id| scene.get(id)?.effect()).collect()
}

#[test]
fn a_blur_and_each_way_of_writing_a_shadow_are_effects() {
    assert_eq!(effects("<feGaussianBlur stdDeviation='2'/>"), [Effect::Blur { radius: 6.0 }]);
    let shadows = [
        "<feDropShadow dx='1' dy='4' stdDeviation='2' flood-opacity='0.2'/>",
        "<feFlood flood-opacity='0.2'/><feComposite in2='SourceGraphic' operator='in'/><feGaussianBlur stdDeviation='2'/>
            <feOffset dx='1' dy='4' result='o'/><feMerge><feMergeNode in='o'/><feMergeNode in='SourceGraphic'/></feMerge>",
        "<feFlood flood-opacity='0' result='none'/><feColorMatrix in='SourceAlpha' values='0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 127 0' result='hard'/>
            <feOffset dx='1' dy='4'/><feGaussianBlur stdDeviation='2'/><feComposite in2='hard' operator='out'/>
            <feColorMatrix values='0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0.2 0'/><feBlend in2='none' result='s'/><feBlend in='SourceGraphic' in2='s'/>",
    ];
    for filter in shadows {
        assert_eq!(
            effects(filter),
            [Effect::DropShadow { offset: DVec2::new(1.0, 4.0), radius: 6.0, color: Color::BLACK.with_alpha(51) }],
            "{filter}"
        );
    }
}

#[test]
fn what_cannot_be_drawn_is_a_warning_with_its_place() {
    let cases = [
        (
            "<style>g > rect { fill: reddish } .unused { fill: bluish }</style><g><rect/></g>",
            "2:1: fill is \"reddish\"",
        ),
        ("<polygon points='0,0 1,1 x'/>", "2:10: points is"),
        ("<foreignObject><table/></foreignObject>", "2:1: <foreignObject> is not supported"),
        ("<g><animate/></g>", "2:4: <animate> is not supported"),
        ("<g style='vector-effect: non-rotation'/>", "2:4: vector-effect is \"non-rotation\""),
        ("<rect width='10,5'/>", "2:7: width is \"10,5\""),
        ("<rect fill='reddish'/>", "2:7: fill is \"reddish\""),
        ("<path d='M0 0 L1 1 oops'/>", "2:7: d is \"M0 0 L1 1 oops\""),
        ("<use href='other.svg#a'/>", "2:6: href refers to \"other.svg#a\""),
        ("<image href='none.png'/>", "2:1: \"none.png\" is left out"),
        ("<path id='a' d='M0 0H1V1'/>\n<path id='a' d='M0 0H1V1'/>", "3:1: the id \"a\" is already used"),
        ("<g id='a'><use href='#a'/></g>", "2:1: <g> is in a cycle"),
        ("<text>\u{10FFFD}</text>", "2:7: no font on this system"),
    ];
    for (content, words) in cases {
        load_warning(&svg(&format!("\n{content}")), words);
    }
}

#[test]
fn each_way_of_storing_an_svg_gives_the_same() {
    let clean = "<svg xmlns='http://www.w3.org/2000/svg' xmlns:xlink='http://www.w3.org/1999/xlink'><path id='é' d='M0 0H1V1'/><use xlink:href='#é'/></svg>";
    let others = [
        gzipped(clean.as_bytes()),
        format!("\r\n\r\n<?xml version='1.0' encoding='UTF-16'?>{clean}\0").into_bytes(),
        format!("\u{FEFF}{clean}").encode_utf16().flat_map(u16::to_le_bytes).collect(),
        encoding_rs::WINDOWS_1252.encode(&format!("<?xml version='1.0' encoding='latin1'?>{clean}")).0.into_owned(),
        format!("<svg inkscape:version='1'>{}", clean.split_once('>').unwrap().1).into_bytes(),
        format!(
            "<!DOCTYPE svg [<!ENTITY ns 'http://www.w3.org/2000/svg'>]>{}",
            clean.replace("http://www.w3.org/2000/svg", "&ns;")
        )
        .into_bytes(),
    ];
    for bytes in others {
        assert_eq!(saved(&scene_of(Loader::new().strict().read(&bytes, "a.SVGZ").unwrap())), saved(&load(clean)));
    }
}

#[test]
fn an_svg_picture_in_an_svg_is_drawn_without_its_names() {
    let inner = embedded("svg+xml", svg("<rect id='in' width='50' height='50'/>").as_bytes());
    let scene = load(&svg(&format!("<image width='10' height='10' href='{inner}'/>")));
    let rect = scene.element(scene.subtree(scene.root()).last().unwrap()).unwrap();
    assert_eq!((covered(&scene, rect), rect.name()), (Some(Rect::new(0.0, 0.0, 5.0, 5.0)), None));
}

#[test]
fn a_photo_that_says_it_is_turned_keeps_its_shape() {
    let mut file = Vec::new();
    let mut encoder = image::codecs::jpeg::JpegEncoder::new(&mut file);
    let quarter_turn = b"MM\0*\0\0\0\x08\0\x01\x01\x12\0\x03\0\0\0\x01\0\x06\0\0\0\0\0\0";
    image::ImageEncoder::set_exif_metadata(&mut encoder, quarter_turn.to_vec()).unwrap();
    encoder.encode(&[0; 8 * 4], 8, 4, image::ExtendedColorType::L8).unwrap();
    for (size, expected) in
        [("", Rect::new(0.0, 0.0, 4.0, 8.0)), ("width='80' height='80'", Rect::new(20.0, 0.0, 40.0, 80.0))]
    {
        let scene = load(&svg(&format!("<image {size} href='{}'/>", embedded("jpeg", &file))));
        let photo = scene.element(scene.subtree(scene.root()).last().unwrap()).unwrap();
        assert_eq!(covered(&scene, photo), Some(expected));
    }
}

#[test]
fn a_gif_and_a_webp_are_read_and_saved_whole() {
    for (kind, format) in [("gif", image::ImageFormat::Gif), ("webp", image::ImageFormat::WebP)] {
        let mut file = std::io::Cursor::new(Vec::new());
        image::RgbaImage::from_pixel(3, 2, image::Rgba([255, 0, 0, 255])).write_to(&mut file, format).unwrap();
        let address = embedded(kind, file.get_ref());
        let text = saved(&load(&svg(&format!("<image id='a' href='{address}'/>"))));
        assert!(text.contains(&address));
        assert_eq!(named(&load(&text), "a").bitmap().unwrap().pixel(2, 1), Some(Color::RED));
    }
}

#[test]
fn an_entity_may_hold_elements() {
    let scene =
        load(&format!("<!DOCTYPE svg [<!ENTITY tile \"<rect id='a' width='2' height='3'/>\">]>{}", svg("&tile;")));
    assert_eq!(covered(&scene, named(&scene, "a")), Some(Rect::new(0.0, 0.0, 2.0, 3.0)));
}

#[test]
fn names_stay_with_their_parts_whatever_usvg_drops_around_them() {
    let dropped = "<rect transform='scale(2)'/><text opacity='0.5'/><g mask='url(#none)'/><use/><image/><g transform='scale(0)'><rect/></g>";
    let parts = ["<rect", "<svg><rect", "<switch><g systemLanguage='xx'/><rect", "<a><rect transform='scale(1)'"];
    for (open, close) in parts.into_iter().zip(["", "</svg>", "</switch>", "</a>"]) {
        let art = format!(
            "{dropped}{open} id='a' data-n='1' width='2' height='3'/>{close}{dropped}<path data-n='2' d='M0 0H7V7Z'/>"
        );
        let document = Document::parse(&svg(&format!("<mask id='none'/><g id='g'>{art}</g><use href='#g'/>"))).unwrap();
        let scene = scene_of(document);
        let widths = |n| {
            Vec::from_iter(
                scene
                    .find_by_attribute(scene.root(), "data-n", n)
                    .map(|id| covered(&scene, scene.element(id).unwrap()).unwrap().max.x),
            )
        };
        assert_eq!(
            (widths("1"), widths("2"), named(&scene, "a").attribute("data-n")),
            (vec![2.0; 2], vec![7.0; 2], Some("1")),
            "{open}"
        );
    }
}

#[test]
fn an_svg_saves_as_xaml_with_the_same_shapes() {
    let scene = load(SAMPLER);
    let (copy, boxes) = (load(&saved(&scene)), |scene: &Scene| {
        Vec::from_iter(scene.subtree(scene.root()).map(|id| covered(scene, scene.get(id)?)))
    });
    assert!(saved(&copy) == saved(&scene) && boxes(&copy) == boxes(&scene));
}

#[test]
fn references_that_multiply_or_run_deep_are_refused_before_they_are_followed() {
    let chain = |link: &str, count: usize| {
        svg(&(1..count)
            .map(|n| link.replace("THIS", &format!("a{n}")).replace("NEXT", &format!("#a{}", n + 1)))
            .collect::<String>())
    };
    let loader = Loader::new();
    assert_past(&loader, chain("<g id='THIS'><use href='NEXT'/><use href='NEXT'/></g>", 60), "element count");
    assert_past(
        &loader,
        chain("<mask id='THIS'><g mask='url(NEXT)'/><g mask='url(NEXT)'/></mask>", 60),
        "element count",
    );
    assert_past(
        &limited(|limits| limits.path_segments = u64::MAX),
        chain("<marker id='THIS'><path d='M0 0H1V1H0' marker-mid='url(NEXT)'/></marker>", 60),
        "element count",
    );
    assert_past(&loader, chain("<clipPath id='THIS' clip-path='url(NEXT)'/>", 5000), "nesting depth");
    assert_past(
        &loader,
        chain("<clipPath id='THIS'><g clip-path='url(NEXT)'/><g clip-path='url(NEXT)'/></clipPath>", 60),
        "resource expansion",
    );
    let styled =
        "<style>.THIS { marker-mid: url(NEXT) }</style><marker id='THIS'><path class='THIS' d='M0 0H1V1H0'/></marker>";
    assert_past(&loader, chain(styled, 60), "element count");
    assert_past(&loader, svg(&nested("<g>", "", "</g>", 50_000)), "nesting depth");
    assert_past(&limited(|limits| limits.path_segments = 2), svg("<path d='M0 0H1V1H0'/>"), "path segments");
}

#[test]
fn a_huge_arc_is_refused_and_a_nearly_straight_one_is_not() {
    for shape in ["<circle r='1e38'/>", "<path d='M0 0A1e60 1e60 0 1 1 9 0'/>", "<path d='M0 0A1e-30 1 0 0 1 9 0'/>"] {
        assert_past(&Loader::new(), svg(shape), "radius");
    }
    load(&svg("<path d='M0 0A1e20 1e20 0 0 1 9 0'/>"));
}

#[test]
fn the_deepest_svg_loads() {
    assert_eq!(
        load(&svg(&nested("<g>", &"<path d='M0 0H1V1'/>".repeat(2), "</g>", MAX_DEPTH - 2))).element_count(),
        MAX_DEPTH + 1
    );
}

#[test]
fn fuzzed_svg_loads_or_is_refused_with_a_place() {
    let cases = crate::fuzz::cases(200);
    assert!(crate::fuzz::survive_mutations_of(SAMPLER, cases) > cases / 20);
}
