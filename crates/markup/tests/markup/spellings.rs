//! Each way that a file may be written gives what the clean file gives.

use silverpoint_markup::Loader;
use silverpoint_scene::{Color, Kind};

use crate::loading::*;

const CLEAN: &str = "<Canvas>\n<TextBlock Text=\"Café €5\" Width=\"96\"/>\n<TextBlock>a\nb</TextBlock>\n</Canvas>";

#[track_caller]
fn assert_reads_as_clean(bytes: &[u8]) {
    assert_eq!(saved(&scene_of(Loader::new().strict().read(bytes, "a.xaml").unwrap())), saved(&load(CLEAN)));
}

#[track_caller]
fn assert_same(clean: &str, others: &[&str]) {
    for other in others {
        assert_eq!(saved(&in_canvas(other)), saved(&in_canvas(clean)), "{other}");
    }
}

#[test]
fn the_bytes_decide_the_encoding_whatever_is_declared() {
    for declared in ["", "utf-8", "UTF-16", "windows-1252", "us-ascii", "nonsense"] {
        let text = if declared.is_empty() {
            CLEAN.to_owned()
        } else {
            format!("<?xml version='1.0' encoding='{declared}'?>{CLEAN}")
        };
        for text in [format!("\u{FEFF}{text}"), text.clone()] {
            assert_reads_as_clean(text.as_bytes());
            assert_reads_as_clean(&text.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>());
            assert_reads_as_clean(&text.encode_utf16().flat_map(u16::to_be_bytes).collect::<Vec<_>>());
        }
        assert_reads_as_clean(&encoding_rs::WINDOWS_1252.encode(&text).0);
    }
}

#[test]
fn a_declared_legacy_encoding_is_used_for_bytes_that_are_not_utf_8() {
    let text = "<?xml version='1.0' encoding='Shift_JIS'?><TextBlock Name='a' Text='東京'/>";
    let scene = scene_of(Loader::new().read(&encoding_rs::SHIFT_JIS.encode(text).0, "a.xaml").unwrap());
    assert_eq!(named(&scene, "a").text(), Some(&"東京".into()));
}

#[test]
fn line_ends_padding_and_packing_change_nothing() {
    assert_reads_as_clean(CLEAN.replace('\n', "\r\n").as_bytes());
    assert_reads_as_clean(CLEAN.replace('\n', "\r").as_bytes());
    assert_reads_as_clean(format!("\n\n  <?xml version='1.0'?>\n<!-- <a> -->{CLEAN}\n\n\0\0").as_bytes());
    assert_reads_as_clean(&gzipped(CLEAN.as_bytes()));
}

#[test]
fn every_namespace_of_xaml_is_the_same() {
    let namespaces = ["winfx/2006/xaml/presentation", "client/2007", "netfx/2007/xaml/presentation", "xps/2005/06"];
    for namespace in namespaces {
        assert_reads_as_clean(
            CLEAN.replacen('>', &format!(" xmlns='http://schemas.microsoft.com/{namespace}'>"), 1).as_bytes(),
        );
    }
    assert_same(
        "<Path Name='a'/>",
        &[
            "<p:Path xmlns:p='http://schemas.microsoft.com/client/2007' x:Name='a'/>",
            "<Path xmlns:lang='http://schemas.microsoft.com/winfx/2006/xaml' lang:Name='a'/>",
        ],
    );
}

#[test]
fn designer_attributes_classes_and_handlers_are_passed_over() {
    assert_same(
        "<Path/>",
        &[
            "<Path x:Class='A.B' x:Uid='1' xml:lang='en' d:LayoutOverrides='Width' mc:Ignorable='d' UseLayoutRounding='False'/>",
            "<Path Loaded='OnLoaded' MouseLeftButtonDown='Grab' IsVisibleChanged='Shown' Tapped='Tap'/>",
            "<Path xmlns:tool='urn:tool' mc:Ignorable='tool' tool:Layer='3'><tool:Note/></Path>",
        ],
    );
}

#[test]
fn values_may_be_in_any_letter_case_and_have_blanks() {
    assert_same(
        "<Path Fill='SteelBlue' Visibility='Collapsed' IsHitTestVisible='False' Stretch='UniformToFill' Width='Auto'/>",
        &[
            "<Path Fill='steelblue' Visibility='collapsed' IsHitTestVisible='false' Stretch='uniformtofill' Width='nan'/>",
            "<Path Fill=' #ff4682b4 ' Visibility=' COLLAPSED' IsHitTestVisible='FALSE ' Stretch='UNIFORMTOFILL' Width='' MaxWidth='Infinity'/>",
        ],
    );
}

#[test]
fn lengths_may_have_units() {
    let others = ["96px", "96 PX", "72pt", "1in", "2.54cm", "25.4mm", "9.6E1", "+96."]
        .map(|width| format!("<Path Width='{width}'/>"));
    for other in others {
        let scene = in_canvas(&other.replace("<Path", "<Path Name='a'"));
        assert!((named(&scene, "a").width().unwrap() - 96.0).abs() < 1e-12, "{other}");
    }
}

#[test]
fn a_sign_starts_a_number_in_a_list() {
    assert_same("<Polyline Points='1,-2 0.3,4'/>", &["<Polyline Points='1-2+3e-1,4,'/>"]);
}

#[test]
fn several_geometries_in_one_path_are_pooled() {
    let parts = "<PathGeometry Figures='M0,0 H1 V1'/><PathGeometry FillRule='Nonzero' Figures='M2,2 H3 V3'/>";
    assert_same("<Path Data='M0,0 H1 V1 M2,2 H3 V3'/>", &[&format!("<Path><Path.Data>{parts}</Path.Data></Path>")]);
}

#[test]
fn an_attribute_and_a_property_element_are_the_same() {
    assert_same("<Polygon Fill='Red' Canvas.Left='2' Margin='1,2,3,4' Points='0,0 1,2'/>", &[
        "<Polygon><Shape.Fill><SolidColorBrush><SolidColorBrush.Color><Color R='255'/></SolidColorBrush.Color></SolidColorBrush></Shape.Fill>
            <Canvas.Left><x:Double>2</x:Double></Canvas.Left><Polygon.Margin><Thickness Left='1' Top='2' Right='3' Bottom='4'/></Polygon.Margin>
            <Polygon.Points><PointCollection><Point X='0'/><Point X='1' Y='2'/></PointCollection></Polygon.Points></Polygon>",
        "<Canvas.Children><Polygon Shape.Fill='{x:Static Brushes.Red}' Stroke='{x:Null}'><Canvas.Left> 2 </Canvas.Left>
            <Polygon.Margin>1 2 3 4</Polygon.Margin><Polygon.Points><PointCollection>0,0 1,2</PointCollection></Polygon.Points></Polygon></Canvas.Children>",
    ]);
}

#[test]
fn entities_and_character_references_expand() {
    let scene = load(
        "<!DOCTYPE a [<!ENTITY both '&ink;&#33;'><!ENTITY ink 'Red'>]><TextBlock Name='a' Foreground='&ink;'>&both;<![CDATA[<&>]]>&lt;</TextBlock>",
    );
    assert_eq!(
        (named(&scene, "a").fill(), named(&scene, "a").text()),
        (Some(&solid(Color::RED)), Some(&"Red!<&><".into()))
    );
}

#[test]
fn any_container_or_a_lone_shape_may_be_the_root() {
    for root in ["Window", "Page", "FixedPage", "Viewbox", "UserControl", "Canvas"] {
        let scene = load(&format!("<{root} Title='T'><Path Name='a'/></{root}>"));
        assert_eq!(named(&scene, "a").parent(), Some(scene.root()));
    }
    assert_eq!(named(&load("<Path Name='a'/>"), "a").kind(), Kind::Path);
    let scene =
        load_warning("<local:View xmlns:local='clr-namespace:App'><Path Name='a'/></local:View>", "is read as a Page");
    assert_eq!(named(&scene, "a").parent(), Some(scene.root()));
}

#[test]
fn an_xps_page_has_its_positions_and_its_glyphs() {
    let page = "<FixedPage><Path Name='a' FixedPage.Left='4'/>
        <Glyphs Name='b' UnicodeString='Hi' OriginX='5' OriginY='20' FontRenderingEmSize='10' FontUri='a.odttf' Fill='Red'/></FixedPage>";
    let scene = load_warning(page, "stand-in font");
    let text = scene.element(scene.children(named(&scene, "b").id()).next().unwrap()).unwrap();
    assert_eq!((named(&scene, "a").position().x, text.text(), text.position().x), (4.0, Some(&"Hi".into()), 5.0));
}
