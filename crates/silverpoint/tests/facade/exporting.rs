//! SVG and PDF look in other programs as the scene does, and so do pictures from the CPU.

use std::process::Command;

use silverpoint::prelude::*;
use silverpoint::{
    Bitmap, BlendMode, Combine, Drawing, Effect, Export, Kind, Sampling, Span, Spread, TextAlignment, TextWrapping,
    TileBrush, TileMode,
};
use tempfile::TempDir;

use crate::artwork::{on_cpu, on_gpu, stage_of, svg};

/// A monospaced font under a name that no system has.
pub(crate) fn plant_font() -> Vec<u8> {
    let utf_16 = |name: &str| name.encode_utf16().flat_map(u16::to_be_bytes).collect::<Vec<_>>();
    let (mut file, old, new) =
        (dejavu::sans_mono::regular().to_vec(), utf_16("DejaVu Sans Mono"), utf_16("Plant Font"));
    let number = |file: &[u8], at: usize| usize::from(u16::from_be_bytes([file[at], file[at + 1]]));
    let record = file.windows(4).position(|tag| tag == b"name").unwrap();
    let table = number(&file, record + 8) << 16 | number(&file, record + 10);
    for entry in (0..number(&file, table + 2)).map(|index| table + 6 + 12 * index).collect::<Vec<_>>() {
        let (start, length) = (table + number(&file, table + 4) + number(&file, entry + 10), number(&file, entry + 8));
        let name = if length == old.len() { &new[..] } else { b"Plant Font" };
        if [1, 16].contains(&number(&file, entry + 6)) {
            file[start..start + name.len()].copy_from_slice(name);
            file[entry + 9] = name.len() as u8;
        }
    }
    file
}

/// Allows for smooth edges that lie a pixel apart.
#[track_caller]
pub(crate) fn assert_alike(first: &Bitmap, second: &Bitmap, what: &str) {
    let is_outside = |one: &Bitmap, other: &Bitmap, x: u32, y: u32| {
        let around: Vec<_> = (0..9)
            .filter_map(|step| other.pixel((x + step % 3).checked_sub(1)?, (y + step / 3).checked_sub(1)?))
            .collect();
        [|color: Color| color.r, |color: Color| color.g, |color: Color| color.b].into_iter().any(|channel| {
            let (own, others) = (channel(one.pixel(x, y).unwrap()), around.iter().map(|&color| channel(color)));
            own < others.clone().min().unwrap().saturating_sub(32) || own > others.max().unwrap().saturating_add(32)
        })
    };
    assert_eq!((first.width(), first.height()), (second.width(), second.height()), "{what}");
    let pixels = || (0..first.height()).flat_map(|y| (0..first.width()).map(move |x| (x, y)));
    let inked = pixels().filter(|&(x, y)| first.pixel(x, y) != Some(Color::WHITE)).count();
    let wrong = pixels().filter(|&(x, y)| is_outside(first, second, x, y) || is_outside(second, first, x, y)).count();
    assert!(inked > 300 && wrong * 50 <= inked, "{what}: {wrong} of {inked} pixels differ");
}

fn scene_of(art: Element) -> Stage {
    let mut stage = Stage::new();
    stage.set_root(Element::canvas().size((200.0, 200.0)).child(art)).unwrap();
    stage
}

/// What a program writes to standard output for `file`.
fn through(file: &[u8], program: &str, before: &str, after: &[&str]) -> Vec<u8> {
    let folder = TempDir::new().unwrap();
    std::fs::write(folder.path().join("in"), file).unwrap();
    let output =
        Command::new(program).args(before.split_whitespace()).arg("in").args(after).current_dir(&folder).output();
    let output = output.unwrap_or_else(|error| panic!("{program}: {error}; `cargo xtask test` installs it"));
    assert!(output.status.success() && output.stderr.is_empty(), "{}", String::from_utf8_lossy(&output.stderr));
    output.stdout
}

/// One for each thing that a scene can draw, and whether PDF has it.
fn samples() -> Vec<(&'static str, Element, bool)> {
    let card = || Element::rectangle(140.0, 100.0).position((30.0, 40.0));
    let stops = |gradient: Gradient| {
        gradient.stop(-0.2, Color::RED).stop(0.6, Color::BLUE.with_alpha(100)).stop(1.3, Color::GREEN)
    };
    let mut repeated = stops(Gradient::radial((0.4, 0.5), 0.3));
    repeated.spread = Spread::Reflect;
    let quarters = [[255, 0, 0, 255], [0, 0, 255, 255], [0, 99, 0, 128], [0, 0, 0, 255]];
    let flag = (0..160 * 160).flat_map(|at| quarters[at % 160 / 80 + at / 160 / 80 * 2]);
    let flag = Bitmap::from_rgba(160, 160, flag.collect()).unwrap();
    let wedge = Element::polygon([(0.0, 0.0), (9.0, 2.0), (2.0, 9.0)]).fill(Color::BLUE);
    let mut tiles = TileBrush::new(Drawing::new(wedge, Rect::new(0.0, 0.0, 10.0, 10.0)).unwrap());
    (tiles.viewport, tiles.mode) = (Rect::new(0.0, 0.0, 0.25, 0.5), TileMode::FlipXY);
    let zigzag = || {
        Element::polyline([(20.0, 150.0), (60.0, 60.0), (70.0, 150.0), (180.0, 60.0)])
            .stroke(Color::RED)
            .stroke_thickness(10.0)
    };
    let disc = Geometry::ellipse((70.0, 50.0), (60.0, 45.0));
    let pair = |top: Element| Element::canvas().child(top).child(card().fill(Color::rgb(200, 90, 0)).z_index(-1));
    let blue = || card().position((50.0, 70.0)).fill(Color::rgb(0, 90, 200));
    let words =
        [Span::new("Flow office "), Span::new("rises").font_weight(700).fill(Color::RED), Span::new(" to 42 m³")];
    let words = Element::text_block(words).font_size(33.0).width(190.0).text_wrapping(TextWrapping::Wrap);
    vec![
        (
            "a frame",
            card().corner_radius(20.0).fill(Color::SILVER).stroke(Color::BLUE.with_alpha(128)).stroke_thickness(9.0),
            true,
        ),
        ("cut miters", zigzag().miter_limit(2.0), true),
        (
            "dashes",
            zigzag().line_join(LineJoin::Round).caps(LineCap::Round).dashes([2.0, 2.0, 1.0]).dash_offset(-1.0),
            true,
        ),
        ("odd caps", zigzag().start_cap(LineCap::Triangle), true),
        (
            "a combination",
            Element::path(Geometry::combine(&Geometry::rect(Rect::new(0.0, 0.0, 99.0, 99.0)), &disc, Combine::Xor))
                .fill(Color::RED),
            true,
        ),
        (
            "a linear gradient",
            card().fill(stops(Gradient::linear((0.1, 0.0), (0.9, 1.0)))).rotation_degrees(10.0),
            true,
        ),
        ("a radial gradient", card().fill(repeated), true),
        ("tiles", card().fill(tiles), true),
        ("an image", Element::image(flag).size((160.0, 160.0)).sampling(Sampling::Pixelated).tint(Color::SILVER), true),
        ("a clip and opacity", pair(blue()).clip(disc).opacity(0.6), true),
        ("a mask", card().fill(Color::BLUE).opacity_mask(stops(Gradient::linear((0.0, 0.0), (1.0, 0.0)))), true),
        ("a blend", pair(blue().blend_mode(BlendMode::Multiply)), true),
        ("text", words.text_alignment(TextAlignment::Center), true),
        ("a blur", card().fill(Color::RED).effect(Effect::Blur { radius: 12.0 }), false),
        (
            "a shadow",
            blue().effect(Effect::DropShadow { offset: DVec2::splat(-9.0), radius: 9.0, color: Color::BLACK }),
            false,
        ),
        (
            "a filter",
            Document::parse(&svg("<rect x='9' y='9' width='99' height='99' fill='red' filter='hue-rotate(90deg)'/>"))
                .unwrap()
                .into(),
            false,
        ),
    ]
}

#[test]
fn a_picture_from_the_cpu_looks_as_one_from_the_gpu() {
    for (what, art, _) in samples() {
        let stage = scene_of(art);
        assert_alike(&on_gpu(&stage), &on_cpu(&stage), what);
    }
}

#[test]
fn an_svg_looks_the_same_in_another_viewer_and_when_it_is_loaded_again() {
    for (what, art, _) in samples() {
        let stage = scene_of(art);
        let file = Export::new(&stage, stage.root()).to_svg().unwrap();
        let seen = through(file.content().as_bytes(), "rsvg-convert", "--background-color white", &[]);
        assert_alike(&on_cpu(&stage), &Bitmap::decode(&seen).unwrap(), what);
        assert_alike(&on_cpu(&stage), &on_cpu(&stage_of(file.content())), what);
        assert!(file.warnings().is_empty() && file.content().contains("<image") == (what == "an image"), "{what}");
    }
}

#[test]
fn a_pdf_looks_the_same_and_warns_of_what_became_a_picture() {
    let glow = Element::ellipse(90.0, 90.0).fill(Color::RED);
    let glows = Element::canvas()
        .isolated(true)
        .child(glow.clone())
        .child(glow.fill(Color::BLUE).position((40.0, 40.0)).blend_mode(BlendMode::Additive));
    for (what, art, is_vector) in samples().into_iter().chain([("additive blending", glows, false)]) {
        let stage = scene_of(art);
        let file = Export::new(&stage, stage.root()).to_pdf().unwrap();
        let seen = through(file.content(), "pdftoppm", "-r 72 -png -singlefile", &[]);
        assert_alike(&on_cpu(&stage), &Bitmap::decode(&seen).unwrap(), what);
        assert_eq!(file.warnings().is_empty(), is_vector, "{what}");
    }
}

#[test]
fn text_stays_text_in_its_own_font() {
    let words = "The office <b> & \"co\" ]]>";
    let shadow = Effect::DropShadow { offset: DVec2::ONE, radius: 2.0, color: Color::BLACK };
    let mut stage = scene_of(Element::text_block(words).font_family("Plant Font").effect(shadow));
    stage.add_font(plant_font()).unwrap();
    let (svg, pdf) =
        (Export::new(&stage, stage.root()).to_svg().unwrap(), Export::new(&stage, stage.root()).to_pdf().unwrap());
    assert!(svg.content().contains("@font-face{font-family:'Plant Font'"));
    let mut copy = Scene::new();
    copy.set_root(Document::parse(svg.content()).unwrap()).unwrap();
    assert!(copy.subtree(copy.root()).any(|id| copy.get(id).unwrap().text() == Some(&words.into())));
    assert_eq!(String::from_utf8(through(pdf.content(), "pdftotext", "", &["-"])).unwrap().trim(), words);
    assert!(String::from_utf8(through(pdf.content(), "pdffonts", "", &[])).unwrap().contains("+DejaVuSansMono"));
}

#[test]
fn nothing_in_a_label_a_name_or_an_attribute_becomes_markup() {
    let evil = "\"'/><script>alert(1)</script>\u{1}";
    let label = Element::text_block(evil).name(evil).font_family(evil).attribute(evil, evil).attribute("tooltip", evil);
    let label = ["onclick", "href", "style", "xmlns", "class"]
        .into_iter()
        .fold(label, |label, key| label.attribute(key, "javascript:alert(1)"));
    let filter = "<Path Data='M0,0 H9 V9'><sp:Path.Filter><sp:Filter Region='0,0,9,9'><sp:script/>
        <sp:feImage onload='alert(1)' href='secret.png' result='\"/&gt;&lt;script&gt;'/></sp:Filter></sp:Path.Filter></Path>";
    let stage = scene_of(Element::canvas().child(label).child(Document::parse(filter).unwrap()));
    let svg = Export::new(&stage, stage.root()).to_svg().unwrap().into_content();
    for mark in ["<script", " onclick=", " onload=", "href=\"secret", " href=", " style=", "\u{1}"] {
        assert!(!svg.contains(mark), "{mark} in {svg}");
    }
    let copy = stage_of(&svg);
    let label = copy.element(copy.find(&evil.replace('\u{1}', "\u{FFFD}")).unwrap()).unwrap();
    assert_eq!((label.kind(), label.attribute("data-onclick")), (Kind::TextBlock, Some("javascript:alert(1)")));
}

#[test]
fn names_become_ids_that_are_unique_and_keep_their_regions() {
    let rock = Document::parse("<Canvas><Rectangle Name='hull' Width='9' Height='9' Fill='Red'/></Canvas>").unwrap();
    let art = Element::canvas()
        .child(rock.clone())
        .child(Element::from(rock).position((20.0, 0.0)))
        .child(
            Element::rectangle(9.0, 9.0)
                .name("clipPath-2")
                .clip(Geometry::rect(Rect::new(0.0, 0.0, 4.0, 4.0)))
                .fill(Color::RED),
        )
        .child(Element::rectangle(9.0, 9.0).name("alarm").fill(Color::RED).visibility(Visibility::Collapsed))
        .child(Element::rectangle(9.0, 9.0).name("handle").fill(Color::RED).transient());
    let stage = scene_of(art);
    let copy = stage_of(Export::new(&stage, stage.root()).to_svg().unwrap().content());
    let right = |name| copy.find(name).map(|id| copy.region_bounds(id, None).map(|bounds| bounds.max.x));
    assert_eq!(
        ["hull", "hull-2", "clipPath-2", "alarm", "handle"].map(right),
        [Some(Some(9.0)), Some(Some(29.0)), Some(Some(4.0)), Some(None), None]
    );
}

#[test]
fn a_subtree_or_an_area_is_exported_at_any_scale() {
    let mut stage = scene_of(Element::rectangle(200.0, 200.0).fill(Color::BLUE));
    let group = stage.add(Element::canvas().position((50.0, 50.0))).unwrap();
    let part = stage.add_to(group, Element::ellipse(10.0, 5.0).scale((2.0, 2.0)).fill(Color::RED)).unwrap();
    let picture = Export::new(&stage, part).scale(3.0).to_bitmap().unwrap();
    assert_eq!(
        (picture.width(), picture.height(), picture.pixel(30, 15), picture.pixel(0, 0).unwrap().a),
        (60, 30, Some(Color::RED), 0)
    );
    let area = Export::new(&stage, stage.root()).area(Rect::new(60.0, 55.0, 20.0, 20.0)).to_bitmap().unwrap();
    assert_eq!([area.pixel(0, 0), area.pixel(19, 19)], [Some(Color::RED), Some(Color::BLUE)]);
    for scale in [0.0, f64::NAN, 1e9] {
        assert!(Export::new(&stage, part).scale(scale).to_bitmap().is_err());
    }
}

#[test]
fn the_deepest_scene_exports_on_a_small_stack() {
    let run = || {
        let leaf = Element::rectangle(9.0, 9.0).fill(Color::RED);
        let stage =
            scene_of((2..silverpoint::MAX_DEPTH).fold(leaf, |inner, _| Element::canvas().opacity(0.9999).child(inner)));
        let export = Export::new(&stage, stage.root());
        assert!(
            export.to_svg().is_ok()
                && export.to_pdf().is_ok()
                && export.to_bitmap().unwrap().pixel(4, 4).unwrap().r > 0
        );
    };
    std::thread::Builder::new().stack_size(1 << 20).spawn(run).unwrap().join().unwrap();
}
