use silverpoint_markup::{Document, Limits, LoadErrorKind, Loader, SaveError, to_xaml};
use silverpoint_scene::{Drawing, Element, MAX_DEPTH, Rect, TileBrush};

use crate::loading::*;

pub(crate) fn limited(change: impl FnOnce(&mut Limits)) -> Loader {
    let mut limits = Limits::default();
    change(&mut limits);
    Loader::new().limits(limits)
}

#[track_caller]
pub(crate) fn assert_past(loader: &Loader, text: impl AsRef<[u8]>, limit: &str) {
    let error = loader.read(text.as_ref(), "a").map(drop).unwrap_err();
    assert!(error.kind() == LoadErrorKind::Limit && error.cause().contains(&format!("{limit} limit")), "{error}");
}

pub(crate) fn nested(open: &str, inner: &str, close: &str, levels: usize) -> String {
    open.repeat(levels) + inner + &close.repeat(levels)
}

/// Resources that each use the one before twice, as `doubled` says with `USE` for a reference.
fn doubling(first: &str, doubled: &str, content: &str) -> String {
    let link = |level: usize| {
        doubled
            .replace("KEY", &format!("x:Key='r{level}'"))
            .replace("USE", &format!("<StaticResource ResourceKey='r{}'/>", level - 1))
    };
    format!(
        "<Canvas><Canvas.Resources>{first}{}</Canvas.Resources>{content}</Canvas>",
        (1..=60).map(link).collect::<String>()
    )
}

#[test]
fn each_limit_admits_what_reaches_it_and_names_itself_past_that() {
    type Field = fn(&mut Limits) -> &mut u64;
    let image = format!("<Image Source='{}'/>", embedded("png", &flag().to_png().unwrap()));
    let cases: [(Field, u64, &str, &str); 7] = [
        (|limits| &mut limits.file_bytes, 7, "<Path/>", "file size"),
        (|limits| &mut limits.nesting, 3, "<Canvas><Grid><Path/></Grid></Canvas>", "nesting depth"),
        (|limits| &mut limits.elements, 3, "<Canvas><Path/><Path/></Canvas>", "element count"),
        (
            |limits| &mut limits.entity_bytes,
            6,
            "<!DOCTYPE a [<!ENTITY e 'abc'>]><TextBlock Tag='&e;'>&e;</TextBlock>",
            "entity expansion",
        ),
        (
            |limits| &mut limits.path_segments,
            3,
            "<Canvas><Polyline Points='0,0 1,1'/><Path Data='M0,0 H1 V1'/></Canvas>",
            "path segments",
        ),
        (|limits| &mut limits.dashes, 50, "<Line X2='100' Stroke='Red' StrokeDashArray='1'/>", "dashes"),
        (|limits| &mut limits.picture_pixels, 2, &image, "picture size"),
    ];
    for (field, enough, text, name) in cases {
        assert!(limited(|limits| *field(limits) = enough).parse(text).is_ok(), "{name}");
        assert_past(&limited(|limits| *field(limits) = enough - 1), text, name);
    }
}

#[test]
fn a_packed_file_counts_as_what_it_unpacks_to() {
    assert_past(&limited(|limits| limits.file_bytes = 10_000), gzipped(&[b' '; 100_000]), "file size");
}

#[test]
fn what_cannot_be_drawn_and_hit_exactly_is_a_warning() {
    load("<Line X2='1000' Stroke='Red' StrokeDashArray='0.001'/>");
    load_warning("<Line x:Name='a' X2='10' Stroke='Red' StrokeDashArray='1e-5'/>", "the stroke of \"a\" is not exact");
    load_warning("<Canvas RenderTransform='1e9,0,0,1e9,0,0'><Path Fill='Red' Data='M0,0 H1e4 V9'/></Canvas>", "10^12");
    let mut random = fastrand::Rng::with_seed(1);
    let points: String = (0..10_000).map(|_| format!("{},{} ", random.u32(..9999), random.u32(..9999))).collect();
    load(&format!("<Polyline Stroke='Red' Points='{points}'/>"));
    load_warning(
        &format!("<Polygon Fill='Red' Points='{points}'/>"),
        "the fill of an unnamed Polygon is not exact: its edges cross",
    );
    load("<Line X2='1e9' Width='100' Stretch='Fill' Stroke='Red' StrokeDashArray='1'/>");
    assert_past(&Loader::new(), "<Ellipse Width='1e300' Height='9' Stroke='Red' StrokeDashArray='1'/>", "dashes");
}

#[test]
fn entities_that_multiply_or_contain_themselves_are_refused() {
    let laughs: String =
        (1..12).map(|level| format!("<!ENTITY e{level} '{}'>", format!("&e{};", level - 1).repeat(10))).collect();
    assert_past(
        &limited(|limits| limits.entity_bytes = 1 << 20),
        format!("<!DOCTYPE a [<!ENTITY e0 'ha'>{laughs}]><Path/>"),
        "entity expansion",
    );
    assert_past(&Loader::new(), "<!DOCTYPE a [<!ENTITY a '&b;'><!ENTITY b '&a;'>]><Path/>", "entity expansion");
}

#[test]
fn resources_that_multiply_are_refused() {
    let loader = limited(|limits| (limits.resource_bytes, limits.path_segments) = (100_000, 10_000));
    let drawings = doubling(
        "<DrawingGroup x:Key='r0'/>",
        "<DrawingGroup KEY>USE USE</DrawingGroup>",
        "<StaticResource ResourceKey='r60'/>",
    );
    assert_past(&loader, drawings, "resource expansion");
    assert_past(
        &loader,
        doubling("<ScaleTransform x:Key='r0'/>", "<TransformGroup KEY>USE USE</TransformGroup>", ""),
        "resource expansion",
    );
    for first in ["<LineGeometry x:Key='r0'/>", "<Geometry x:Key='r0'>M0,0Z</Geometry>"] {
        assert_past(&loader, doubling(first, "<GeometryGroup KEY>USE USE</GeometryGroup>", ""), "path segments");
    }
}

#[test]
fn a_shared_brush_or_geometry_is_read_once_however_often_it_is_used() {
    let resources =
        format!("<Canvas.Resources><Geometry x:Key='g'>M0,0 {}</Geometry></Canvas.Resources>", "L1,1 ".repeat(1000));
    let text = format!("<Canvas>{resources}{}</Canvas>", "<Path Data='{StaticResource g}'/>".repeat(1000));
    assert!(limited(|limits| (limits.resource_bytes, limits.path_segments) = (0, 1000)).parse(&text).is_ok());
}

#[test]
fn any_depth_of_any_nesting_is_refused() {
    let levels = 20_000;
    let documents = [
        nested("<Canvas>", "", "</Canvas>", levels),
        nested("<Canvas>", "", "</Canvas>", MAX_DEPTH + 1),
        nested("<Unknown>", "", "</Unknown>", levels),
        nested("<Border>", "<Image><Image.Source><DrawingGroup/></Image.Source></Image>", "</Border>", MAX_DEPTH - 2),
        format!("<TextBlock>{}</TextBlock>", nested("<Span>", "", "</Span>", 200)),
        format!("<Canvas>{}</Canvas>", nested("<UIElementCollection>", "", "</UIElementCollection>", 200)),
        doubling("<Path x:Key='r0'/>", "<VisualBrush KEY><Path><Path.Fill>USE</Path.Fill></Path></VisualBrush>", ""),
    ];
    documents.iter().for_each(|text| assert_past(&Loader::new(), text, "nesting depth"));
}

/// The most levels that load, each time inside the deepest tree of elements.
fn deepest(loader: &Loader, document: impl Fn(usize) -> String) -> Document {
    let deep = |levels| loader.parse(&nested("<Border>", &document(levels), "</Border>", MAX_DEPTH - 50));
    let levels = (1..).find(|&levels| deep(levels).is_err()).unwrap();
    assert!(levels > 10 && deep(levels).unwrap_err().kind() == LoadErrorKind::Limit, "{levels}: {}", document(1));
    deep(levels - 1).unwrap()
}

#[test]
fn the_deepest_documents_load_and_save_on_a_small_stack() {
    let run = || {
        let loader = Loader::new().element(Loader::XAML, "Box", |tag| Ok(Element::border().children(tag.children()?)));
        let property = |name: &'static str, open: &'static str, close: &'static str| {
            move |levels| format!("<Path><Path.{name}>{}</Path.{name}></Path>", nested(open, "", close, levels))
        };
        let documents = [
            Document::parse(&nested("<Canvas>", "", "</Canvas>", MAX_DEPTH)).unwrap(),
            Document::parse(&nested("<Grid Opacity='0.9'>", "", "</Grid>", MAX_DEPTH)).unwrap(),
            Document::parse(&format!(
                "<Path><Path.Fill><VisualBrush>{}</VisualBrush></Path.Fill></Path>",
                nested("<Border>", "", "</Border>", MAX_DEPTH - 1)
            ))
            .unwrap(),
            #[cfg(feature = "svg")]
            Document::parse(&format!("<svg>{}</svg>", nested("<g opacity='0.9'>", "", "</g>", MAX_DEPTH - 1))).unwrap(),
            deepest(&loader, |levels| nested("<Box>", "", "</Box>", levels)),
            deepest(&loader, |levels| {
                nested("<Path><Path.Fill><VisualBrush>", "", "</VisualBrush></Path.Fill></Path>", levels)
            }),
            deepest(&loader, |levels| {
                nested(
                    "<TextBlock><Run Text='a'><Run.Foreground><VisualBrush>",
                    "",
                    "</VisualBrush></Run.Foreground></Run></TextBlock>",
                    levels,
                )
            }),
            deepest(&loader, |levels| format!("<TextBlock>{}</TextBlock>", nested("<Span>", "a", "</Span>", levels))),
            deepest(&loader, |levels| {
                format!(
                    "<Path><Path.Resources>{}</Path.Resources></Path>",
                    nested("<Storyboard>", "", "</Storyboard>", levels)
                )
            }),
            deepest(&loader, property("RenderTransform", "<TransformGroup>", "</TransformGroup>")),
            deepest(
                &loader,
                property(
                    "Data",
                    "<CombinedGeometry><CombinedGeometry.Geometry1>",
                    "</CombinedGeometry.Geometry1></CombinedGeometry>",
                ),
            ),
            deepest(&loader, property("Style", "<Style><Style.BasedOn>", "</Style.BasedOn></Style>")),
        ];
        for document in documents {
            let text = saved(&scene_of(document));
            assert!(saved(&load(&text)) == text);
        }
    };
    std::thread::Builder::new().stack_size(1 << 20).spawn(run).unwrap().join().unwrap();
}

#[test]
fn what_is_too_deep_to_load_again_is_not_saved() {
    let wrapped = |art| Element::rectangle(1.0, 1.0).fill(TileBrush::new(Drawing::new(art, Rect::default()).unwrap()));
    let scene = scene_of((0..30).fold(Element::canvas(), |art, _| wrapped(art)));
    assert!(
        matches!(to_xaml(&scene, scene.root()), Err(SaveError::Unsavable(cause)) if cause.contains("nesting depth"))
    );
}

#[test]
fn a_file_cut_off_anywhere_is_an_error() {
    let whole = VERSION_1.trim_end().as_bytes();
    for length in (0..whole.len()).step_by(37) {
        assert!(Loader::new().read(&whole[..length], "a").is_err(), "{length}");
    }
    let packed = gzipped(whole);
    assert!(Loader::new().read(&packed[..packed.len() / 2], "a").is_err());
}
