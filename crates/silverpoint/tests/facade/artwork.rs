//! An SVG file's parts can be found, changed and clicked.

use silverpoint::prelude::*;
use silverpoint::{Bitmap, Brush, Export, Kind, Loader, StrokeUnits, to_xaml};

pub(crate) fn svg(content: &str) -> String {
    format!("<svg xmlns='http://www.w3.org/2000/svg' width='200' height='200'>{content}</svg>")
}

#[track_caller]
pub(crate) fn stage_of(text: &str) -> Stage {
    let mut stage = Stage::new();
    stage.set_root(Loader::new().strict().parse(text).unwrap()).unwrap();
    stage
}

/// The stage, and the same after saving and loading.
#[track_caller]
fn stages(content: &str) -> [Stage; 2] {
    let stage = stage_of(&svg(content));
    [stage_of(&to_xaml(&stage, stage.root()).unwrap()), stage]
}

#[track_caller]
fn id(stage: &Stage, name: &str) -> ElementId {
    stage.require_in(stage.root(), name).unwrap()
}

macro_rules! edit {
    ($stage:ident, $name:literal $(, $method:ident($value:expr))+) => {{
        let id = id(&$stage, $name);
        $($stage.edit(id).unwrap().$method($value).unwrap();)+
    }};
}

fn drawn(stage: &Stage, name: &str) -> Option<[f64; 4]> {
    let Rect { min, max } = stage.drawn_bounds(id(stage, name), None)?;
    Some([min.x, min.y, max.x, max.y].map(|side| side.round() + 0.0))
}

fn name_at(stage: &Stage, x: f64, y: f64) -> &str {
    let top = stage.topmost_at((x, y));
    top.and_then(|top| stage.ancestry(top).find_map(|id| stage.get(id)?.name())).unwrap_or("")
}

pub(crate) fn on_gpu(stage: &Stage) -> Bitmap {
    let view = silverpoint::View::new(200, 200).background(Color::WHITE);
    silverpoint::Gpu::new().unwrap().renderer().picture(stage, &view).unwrap()
}

pub(crate) fn on_cpu(stage: &Stage) -> Bitmap {
    Export::new(stage, stage.root())
        .area(Rect::new(0.0, 0.0, 200.0, 200.0))
        .background(Color::WHITE)
        .to_bitmap()
        .unwrap()
}

fn color_at(stage: &Stage, x: u32, y: u32) -> Color {
    on_cpu(stage).pixel(x, y).unwrap()
}

#[test]
fn a_needle_turns_on_its_hub_and_a_level_stays_in_its_tank() {
    for mut stage in stages(
        "<g transform='translate(100,100)'><rect id='needle' x='-2' y='-40' width='4' height='40'/></g>
        <clipPath id='tank'><rect width='20' height='50'/></clipPath><g clip-path='url(#tank)'><rect id='level' width='20' height='50'/></g>",
    ) {
        edit!(stage, "needle", rotation_degrees(90.0));
        edit!(stage, "level", position((0.0, 30.0)));
        assert_eq!(drawn(&stage, "needle"), Some([100.0, 98.0, 140.0, 102.0]));
        assert_eq!(drawn(&stage, "level"), Some([0.0, 30.0, 20.0, 50.0]));
    }
}

#[test]
fn a_part_turns_about_its_own_middle() {
    let bar = "x='20' y='45' width='30' height='10'";
    let parts = [
        format!("<rect id='a' transform='scale(2)' {bar}/>"),
        format!("<g id='a' transform='scale(2)'><rect {bar}/></g>"),
        format!("<defs><rect id='b' {bar}/></defs><use id='a' href='#b' transform='scale(2)'/>"),
    ];
    for mut stage in parts.iter().flat_map(|part| stages(part)) {
        edit!(stage, "a", transform_origin((0.5, 0.5)));
        assert_eq!(drawn(&stage, "a"), Some([40.0, 90.0, 100.0, 110.0]));
        edit!(stage, "a", rotation_degrees(90.0));
        assert_eq!(drawn(&stage, "a"), Some([60.0, 70.0, 80.0, 130.0]));
    }
    for origin in ["transform-box:fill-box;transform-origin:center", "transform-origin:35px 50px"] {
        let mut stage = stage_of(&svg(&format!("<rect id='a' {bar} style='transform:rotate(90deg);{origin}'/>")));
        assert_eq!(drawn(&stage, "a"), Some([30.0, 35.0, 40.0, 65.0]));
        edit!(stage, "a", rotation_degrees(-90.0));
        assert_eq!(drawn(&stage, "a"), Some([20.0, 45.0, 50.0, 55.0]));
    }
}

#[test]
fn a_part_that_starts_hidden_can_be_shown() {
    let parts = [
        "<rect id='a' display='none' width='9' height='9'/>",
        "<style>.off { display: none }</style><g id='a' class='off'><rect width='9' height='9'/></g>",
        "<g id='a' visibility='hidden'><rect id='b' width='9' height='9'/></g>",
        "<g visibility='hidden'><rect id='a' width='9' height='9'/></g>",
        "<defs><rect id='b' width='9' height='9'/></defs><use id='a' href='#b' style='display:none'/>",
        "<marker id='m'><rect width='3' height='3'/></marker><path id='a' display='none' d='M0 0H9V9H0Z' marker-start='url(#m)'/>",
    ];
    for mut stage in parts.into_iter().flat_map(stages) {
        assert_eq!((name_at(&stage, 1.0, 1.0), color_at(&stage, 1, 1)), ("", Color::WHITE));
        edit!(stage, "a", visibility(Visibility::Visible));
        assert_eq!((drawn(&stage, "a"), color_at(&stage, 1, 1)), (Some([0.0, 0.0, 9.0, 9.0]), Color::BLACK));
    }
}

#[test]
fn a_part_that_starts_empty_can_be_filled_in() {
    for mut stage in stages(
        "<rect id='bar' x='10' y='20' width='0' height='8' fill='red' stroke='blue' stroke-width='2'/><path id='trend' stroke='red'/>
        <circle id='dot' r='0'/><g id='layer'/><rect id='flat' width='9' height='9' transform='scale(1,0)'/>
        <text id='readout' x='100' y='100' font-size='20'/><rect id='full' x='50' y='50' width='30' height='30'/>",
    ) {
        assert_eq!(["bar", "trend", "dot", "layer", "flat", "readout"].map(|name| drawn(&stage, name)), [None; 6]);
        edit!(stage, "bar", width(50.0));
        edit!(stage, "full", height(10.0));
        edit!(stage, "trend", geometry(Geometry::line((0.0, 60.5), (9.0, 60.5))));
        edit!(stage, "flat", transform(DAffine2::IDENTITY));
        edit!(stage, "readout", text("42"));
        assert_eq!(drawn(&stage, "bar"), Some([9.0, 19.0, 61.0, 29.0]));
        assert_eq!(drawn(&stage, "full"), Some([50.0, 50.0, 80.0, 60.0]));
        assert_eq!([(3, 60), (3, 3)].map(|(x, y)| color_at(&stage, x, y)), [Color::RED, Color::BLACK]);
        assert_eq!(name_at(&stage, 105.0, 95.0), "readout");
    }
}

#[test]
fn new_text_keeps_its_anchor_and_its_style() {
    for (anchor, share) in [("start", 0.0), ("middle", 0.5), ("end", 1.0)] {
        let text = format!(
            "<text id='a' text-anchor='{anchor}' transform='translate(40)'><tspan x='60' y='50' font-size='20' fill='red'>0</tspan></text>"
        );
        for mut stage in stages(&text) {
            let before = drawn(&stage, "a").unwrap();
            edit!(stage, "a", text("42.5"));
            let [left, top, right, bottom] = drawn(&stage, "a").unwrap();
            assert!(
                (left + share * (right - left) - 100.0).abs() <= 1.0 && right - left > 2.0 * (before[2] - before[0])
            );
            assert!((top, bottom) == (before[1], before[3]) && top < 35.0 && (51.0..60.0).contains(&bottom));
            assert_eq!(stage.element(id(&stage, "a")).unwrap().fill(), Some(&Color::RED.into()));
        }
    }
}

#[test]
fn text_blocks_draw_where_outlines_do() {
    let texts = [
        "<text x='20' y='60'>Pump <tspan font-weight='bold' fill='red'>7</tspan></text>",
        "<text text-anchor='middle'><tspan x='100' y='40'>one</tspan><tspan x='100' dy='1.2em'>or two</tspan><tspan x='100' dy='2.4em'>lines</tspan></text>",
        "<text x='180' y='60' text-anchor='end' dominant-baseline='central'>Valve</text>",
        "<text y='60'><tspan x='10'>in</tspan><tspan x='90' y='60'>out</tspan></text>",
    ];
    for text in texts {
        // A spacing too small to see makes outlines of it.
        let [blocks, outlines] = ["0", "1e-4"].map(|spacing| {
            stage_of(&svg(&format!("<g font-size='34' font-family='sans-serif' letter-spacing='{spacing}'>{text}</g>")))
        });
        let has_blocks =
            |stage: &Stage| stage.subtree(stage.root()).any(|id| stage.get(id).unwrap().kind() == Kind::TextBlock);
        assert!(has_blocks(&blocks) && !has_blocks(&outlines), "{text}");
        crate::exporting::assert_alike(&on_gpu(&blocks), &on_gpu(&outlines), text);
    }
}

#[test]
fn an_added_font_applies_to_text_blocks_and_to_outlines() {
    let text = svg(
        "<g font-family='Plant Font, sans-serif' font-size='30'><text id='a' y='40'>iii</text><text id='b' y='90' rotate='1'>iii</text></g>",
    );
    let width = |stage: &Stage, name| drawn(stage, name).map(|[left, _, right, _]| right - left).unwrap();
    let mut stage = stage_of(&text);
    let before = ["a", "b"].map(|name| width(&stage, name));
    assert_eq!(stage.add_font(crate::exporting::plant_font()).unwrap(), ["Plant Font"]);
    assert!(width(&stage, "a") > 1.5 * before[0]);
    let again = Loader::new().fonts_of(&stage).parse(&text).unwrap();
    stage.set_root(again).unwrap();
    assert!(width(&stage, "b") > 1.5 * before[1]);
}

#[test]
fn a_plain_label_in_a_foreign_object_is_text_in_its_box() {
    let mermaid = "<style>.label span { color: red }</style><g class='label' transform='translate(50,88)'><foreignObject id='a' width='100' height='24'>
        <div xmlns='http://www.w3.org/1999/xhtml' style='display: table-cell; white-space: nowrap'><span><p>Pack <b>an</b>\n order<br/>now</p></span></div></foreignObject></g>";
    let draw_io = "<switch><foreignObject id='a' pointer-events='none' width='100%' height='100%' requiredFeatures='http://www.w3.org/TR/SVG11/feature#Extensibility'>
        <div xmlns='http://www.w3.org/1999/xhtml' style='display: flex; align-items: unsafe center; justify-content: unsafe center; width: 158px; height: 1px; padding-top: 100px; margin-left: 21px'>
        <div style='font-size: 0; text-align: center'><div style='display: inline-block; font-size: 12px; color: light-dark(rgb(255, 0, 0), #fff); pointer-events: all'>Pack an order<div>now</div></div></div></div>
        </foreignObject><text id='fallback'>Pack a…</text></switch>";
    for stage in [mermaid, draw_io].into_iter().flat_map(stages) {
        let label = stage.element(id(&stage, "a")).unwrap();
        assert_eq!(
            (label.text().unwrap().to_string().as_str(), label.fill()),
            ("Pack an order\nnow", Some(&Color::RED.into()))
        );
        assert!(stage.drawn_bounds(label.id(), None).unwrap().center().abs_diff_eq(DVec2::splat(100.0), 1.0));
        assert!(name_at(&stage, 100.0, 100.0) == "a" && stage.find("fallback").is_none());
    }
}

#[test]
fn a_fill_or_a_stroke_reaches_the_shapes_that_inherited_theirs() {
    for mut stage in stages(
        "<symbol id='s'><rect width='10' height='10'/><rect x='10' width='10' height='10' fill='blue'/></symbol>
        <g id='unit' fill='green' stroke-width='4'><use id='valve' href='#s'/><use href='#s' y='20'/>
            <g fill='blue'><rect y='40' width='10' height='10'/></g><rect y='60' width='10' height='10' fill-opacity='0.5'/></g>",
    ) {
        let colors = |stage: &Stage| [(5, 5), (15, 5), (5, 25), (5, 45), (5, 65)].map(|(x, y)| color_at(stage, x, y).to_string());
        let loaded = colors(&stage);
        let root = stage.root();
        stage.enable_undo(root).unwrap();
        edit!(stage, "valve", fill(Color::RED));
        assert_eq!(colors(&stage)[..3], ["#FFFF0000", "#FF0000FF", "#FF008000"]);
        // The valve has its own now.
        edit!(stage, "unit", fill(Color::BLACK), stroke(Color::RED));
        assert_eq!(colors(&stage)[..4], ["#FFFF0000", "#FF0000FF", "#FF000000", "#FF0000FF"]);
        assert!(color_at(&stage, 5, 65).g.abs_diff(127) <= 1 && color_at(&stage, 11, 45) == Color::RED);
        assert!(stage.undo());
        assert_eq!(colors(&stage), loaded);
    }
}

#[test]
fn what_the_author_wrote_on_a_part_becomes_its_attributes() {
    for stage in stages(
        "<a href='https://example.org/p1'><g id='a' class='pump spare' data-tag='P-1' aria-label='Feed pump' inkscape:label='Feed'><title>Hi</title></g></a>
        <rect class='pump' width='1' height='1'/>",
    ) {
        let pump = stage.element(id(&stage, "a")).unwrap();
        let expected = [("aria-label", "Feed pump"), ("class", "pump spare"), ("data-tag", "P-1"), ("inkscape:label", "Feed"), ("label", "Feed pump"), ("title", "Hi"), ("tooltip", "Hi")];
        assert!(pump.attributes().eq(expected));
        let found = |key, value: Option<&str>| Vec::from_iter(stage.find_by_attribute(stage.root(), key, value));
        assert_eq!((found("data-tag", Some("P-1")), found("href", None)), (vec![pump.id()], vec![pump.parent().unwrap()]));
        assert_eq!([found("class", Some("pump")).len(), found("data-tag", Some("P")).len()], [2, 0]);
    }
}

#[test]
fn a_class_that_a_control_has_makes_no_control() {
    let mut ui = Ui::<()>::new("", (200.0, 200.0));
    ui.set_root(Document::parse(&svg("<g id='a' class='CheckBox'><rect width='9' height='9'/></g>")).unwrap()).unwrap();
    assert!(ui.is_checked(id(&ui, "a")).is_err());
}

#[test]
fn hits_follow_pointer_events_and_visibility() {
    // Whether the inside and the stroke hit: with both paints, with none, and hidden.
    let rules = [
        ("auto", ["11", "00", "00"]),
        ("none", ["00", "00", "00"]),
        ("visibleFill", ["10", "10", "00"]),
        ("visibleStroke", ["01", "01", "00"]),
        ("visible", ["11", "11", "00"]),
        ("painted", ["11", "00", "11"]),
        ("fill", ["10", "10", "10"]),
        ("stroke", ["01", "01", "01"]),
        ("all", ["11", "11", "11"]),
    ];
    for (events, expected) in rules {
        for (looks, expected) in
            ["stroke='red'", "fill='none'", "stroke='red' visibility='hidden'"].into_iter().zip(expected)
        {
            let (own, rect) = (
                format!("pointer-events='{events}' {looks} stroke-width='10'"),
                "x='20' y='20' width='60' height='60'",
            );
            let ways = [
                format!("<rect id='a' {rect} {own}/>"),
                format!("<g id='a' {own}><rect {rect}/></g>"),
                format!("<defs><g id='b'><rect {rect}/></g></defs><use id='a' href='#b' {own}/>"),
                format!("<g id='b' pointer-events='none'><g><rect id='a' {rect} {own}/></g></g>"),
            ];
            for way in ways {
                let [stage, _] = stages(&way);
                let hits = [50.0, 17.0].map(|x| u8::from(name_at(&stage, x, 50.0) == "a").to_string()).concat();
                assert_eq!(
                    (hits.as_str(), color_at(&stage, 50, 50) == Color::BLACK),
                    (expected, looks == "stroke='red'"),
                    "{way}"
                );
            }
        }
    }
    let [stage, _] = stages(
        "<g id='a' visibility='hidden'><rect width='9' height='9'/><rect id='b' x='9' width='9' height='9' visibility='visible'/></g>",
    );
    assert_eq!([name_at(&stage, 5.0, 5.0), name_at(&stage, 14.0, 5.0)], ["", "b"]);
}

#[test]
fn a_non_scaling_stroke_keeps_its_width() {
    let [stage, _] = stages(
        "<g transform='scale(40)'><path id='a' d='M2 1V4' stroke='red' stroke-width='2' style='vector-effect:non-scaling-stroke'/></g>",
    );
    assert_eq!(stage.element(id(&stage, "a")).unwrap().stroke_units(), StrokeUnits::Host);
    assert_eq!(drawn(&stage, "a"), Some([79.0, 40.0, 81.0, 160.0]));
}

#[test]
fn crisp_edges_leave_no_seams() {
    let squares: String =
        (0..256).map(|index| format!("<rect x='{}' y='{}' width='1' height='1'/>", index % 16, index / 16)).collect();
    let [stage, _] = stages(&format!("<g transform='scale(12.5)' shape-rendering='crispEdges'>{squares}</g>"));
    for picture in [on_gpu(&stage), on_cpu(&stage)] {
        assert!(picture.rgba().as_chunks().0.iter().all(|&pixel| pixel == [0, 0, 0, 255]));
    }
}

#[test]
fn a_colour_that_cannot_be_read_leaves_the_one_before_it() {
    let cases = [
        ("fill='red' style='fill:reddish'", 1),
        ("style='fill:red;fill:device-cmyk(0 1 1 0)'", 1),
        ("class='bad' fill='red'", 1),
        ("style='fill:light-dark(rgb(255, 0, 0), rgb(0, 0, 0))'", 0),
        ("fill='color(srgb 1 0 0)'", 0),
        ("style='fill:color(display-p3 0.9175 0.2003 0.1386)'", 0),
        ("fill='var(--alarm)'", 0),
        ("fill='var(--none, red)'", 0),
        ("class='must' style='fill:blue'", 0),
    ];
    for (attributes, warnings) in cases {
        let sheet = "<style>:root { --alarm: red } .bad { fill: nonsense(1) } .must { fill: red !important }</style>";
        let document =
            Document::parse(&svg(&format!("{sheet}<rect id='a' width='1' height='1' {attributes}/>"))).unwrap();
        assert_eq!(document.warnings().len(), warnings, "{attributes}");
        let mut stage = Stage::new();
        stage.set_root(document).unwrap();
        assert_eq!(stage.element(id(&stage, "a")).unwrap().fill(), Some(&Brush::from(Color::RED)), "{attributes}");
    }
}

#[test]
fn a_filtered_group_is_drawn_through_its_filter_and_stays_live() {
    for mut stage in stages(
        "<filter id='swap'><feColorMatrix values='0 0 1 0 0  0 1 0 0 0  1 0 0 0 0  0 0 0 1 0'/></filter>
        <g filter='url(#swap)'><rect id='a' x='20' y='20' width='40' height='40' fill='red'/></g>",
    ) {
        let (mut renderer, view) = (silverpoint::Gpu::new().unwrap().renderer(), silverpoint::View::new(200, 200));
        assert_eq!(renderer.picture(&stage, &view).unwrap().pixel(40, 40), Some(Color::BLUE));
        edit!(stage, "a", fill(Color::BLUE), position((100.0, 0.0)));
        assert_eq!(renderer.picture(&stage, &view).unwrap().pixel(140, 40), Some(Color::RED));
        assert_eq!((color_at(&stage, 140, 40), name_at(&stage, 140.0, 40.0)), (Color::RED, "a"));
    }
}

#[test]
fn an_outsized_filter_is_drawn_within_bounds() {
    let steps = [
        "<feTurbulence baseFrequency='0.1' numOctaves='2000000000'/>".to_owned(),
        "<feMorphology operator='dilate' radius='1e7'/>".to_owned(),
        "<feGaussianBlur stdDeviation='1e7 1'/><feTile/>".to_owned(),
    ];
    for step in steps {
        let region = "filterUnits='userSpaceOnUse' x='-1e7' y='-1e7' width='2e7' height='2e7'";
        let [stage, _] = stages(&format!(
            "<filter id='f' {region}>{step}<feFlood flood-color='red'/></filter><rect width='9' height='9' filter='url(#f)'/>"
        ));
        assert_eq!(on_gpu(&stage).pixel(100, 100), Some(Color::RED), "{step}");
    }
}

#[test]
fn a_blend_mode_blends_within_its_file() {
    let [stage, _] = stages(
        "<rect width='20' height='9' fill='yellow'/><rect x='10' width='20' height='9' fill='aqua' style='mix-blend-mode:difference'/>",
    );
    for picture in [on_gpu(&stage), on_cpu(&stage)] {
        assert_eq!([15, 25].map(|x| picture.pixel(x, 5).unwrap().to_string()), ["#FFFF00FF", "#FF00FFFF"]);
    }
}

#[test]
fn a_filter_step_with_invalid_numbers_draws_nothing() {
    let middle = |step: &str| {
        let content =
            format!("<filter id='f'>{step}</filter><rect width='200' height='200' fill='red' filter='url(#f)'/>");
        on_gpu(&stage_of(&svg(&content))).pixel(100, 100)
    };
    let convolution = |rest: &str| middle(&format!("<feConvolveMatrix {rest}/>"));
    assert_eq!(convolution("order='1' kernelMatrix='1'"), Some(Color::RED));
    let nine = "kernelMatrix='0 0 0 0 1 0 0 0 0'";
    for rest in ["", "kernelMatrix='1 2'", &format!("order='0' {nine}"), &format!("targetX='3' {nine}")] {
        assert_eq!(convolution(rest), Some(Color::WHITE), "{rest}");
    }
    assert_eq!(middle("<feTurbulence baseFrequency='0.1' numOctaves='-1'/>"), Some(Color::WHITE));
}

#[test]
fn text_with_a_weight_that_only_an_axis_gives_becomes_outlines() {
    let kind = |style: &str| {
        let stage = stage_of(&svg(&format!("<text id='t' y='50' style=\"{style}\">Thin</text>")));
        stage.get(id(&stage, "t")).map(|text| text.kind())
    };
    assert_eq!(kind("font-weight:100"), Some(Kind::TextBlock));
    assert_eq!(kind("font-variation-settings:'wght' 100"), Some(Kind::Canvas));
}
