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

fn declaring(encoding: &str) -> String {
    format!("<?xml version='1.0' encoding='{encoding}'?>{CLEAN}")
}

fn in_utf_16(text: &str) -> [Vec<u8>; 2] {
    [u16::to_le_bytes, u16::to_be_bytes].map(|bytes| text.encode_utf16().flat_map(bytes).collect())
}

#[test]
fn a_byte_order_mark_decides_the_encoding_whatever_is_declared() {
    for text in ["utf-8", "UTF-16", "windows-1252", "nonsense"].map(declaring).into_iter().chain([CLEAN.to_owned()]) {
        let marked = format!("\u{FEFF}{text}");
        assert_reads_as_clean(marked.as_bytes());
        in_utf_16(&marked).iter().for_each(|bytes| assert_reads_as_clean(bytes));
    }
}

#[test]
fn without_a_mark_the_declaration_decides_and_else_it_is_utf_8() {
    assert_reads_as_clean(&encoding_rs::WINDOWS_1252.encode(&format!("\n{}", declaring("windows-1252"))).0);
    in_utf_16(&declaring("UTF-16")).iter().for_each(|bytes| assert_reads_as_clean(bytes));
    for text in [CLEAN.to_owned(), declaring("utf-8"), declaring("UTF-16"), declaring("nonsense")] {
        assert_reads_as_clean(text.as_bytes());
    }
    for bytes in in_utf_16(CLEAN) {
        assert!(Loader::new().read(&bytes, "a").unwrap_err().cause().contains("UTF-16"));
    }
}

#[test]
fn text_is_not_decoded_again_by_its_declaration() {
    assert_eq!(saved(&load(&declaring("windows-1252"))), saved(&load(CLEAN)));
}

#[test]
fn a_bad_byte_is_a_warning_with_its_line_and_spoils_nothing_else() {
    let bytes =
        ["<Canvas>\n<!-- 20".as_bytes(), b"\xB0", "C -->\n<TextBlock Name='a' Text='Größe'/></Canvas>".as_bytes()]
            .concat();
    let document = Loader::new().read(&bytes, "a").unwrap();
    assert!(matches!(&warnings(&document)[..], [only] if only.starts_with("a:2:8: bytes that are not valid UTF-8")));
    assert_eq!(named(&scene_of(document), "a").text(), Some(&"Größe".into()));

    let legacy = [b"<Canvas>".to_vec(), b"<!-- \xE9\xE9 -->\n".repeat(500), b"</Canvas>".to_vec()].concat();
    let told = warnings(&Loader::new().read(&legacy, "a").unwrap());
    assert!(told.len() == 11 && told[10].starts_with("a:11:6: 490 more lines"), "{told:?}");
}

#[test]
fn a_percent_sign_is_an_escape_only_before_two_hex_digits() {
    assert_eq!(named(&load("<TextBlock Name='a' Text='{sp:Text %+1%41%4}'/>"), "a").text(), Some(&"%+1A%4".into()));
}

#[test]
fn a_declared_legacy_encoding_is_used() {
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
fn the_content_of_any_collection_may_be_a_property_element() {
    // Each is read without the tags in brackets, and with them.
    let cases = [
        "<Path Fill='{StaticResource a}'><Path.Resources><ResourceDictionary>[<ResourceDictionary.Entries>]
            <SolidColorBrush x:Name='a' Color='Red'/><Storyboard x:Key='s'/>[</ResourceDictionary.Entries>]</ResourceDictionary></Path.Resources></Path>",
        "<Path Fill='{StaticResource a}'><Path.Resources><ResourceDictionary><ResourceDictionary.MergedDictionaries>[<ResourceDictionaryCollection>]
            <ResourceDictionary>[<ResourceDictionary.Items>]<Color x:Key='a'>Red</Color>[</ResourceDictionary.Items>]</ResourceDictionary>
            [</ResourceDictionaryCollection>]</ResourceDictionary.MergedDictionaries></ResourceDictionary></Path.Resources></Path>",
        "<Path><Path.Fill><LinearGradientBrush>[<LinearGradientBrush.GradientStops><GradientStopCollection><GradientStopCollection.Items>]
            <GradientStop/><GradientStop x:Name='a' Color='Red'/>[</GradientStopCollection.Items></GradientStopCollection></LinearGradientBrush.GradientStops>]</LinearGradientBrush></Path.Fill></Path>",
        "<Path><Path.Data><PathGeometry>[<PathGeometry.Figures><PathFigureCollection><PathFigureCollection.Items>]<PathFigure>
            [<PathFigure.Segments><PathSegmentCollection>]<LineSegment Point='1,2'/>[</PathSegmentCollection></PathFigure.Segments>]</PathFigure>
            [</PathFigureCollection.Items></PathFigureCollection></PathGeometry.Figures>]</PathGeometry></Path.Data></Path>",
        "<Path><Path.Data><PathGeometry><PathGeometry.Figures>[<PathFigureCollection>]M0,0 H1[</PathFigureCollection>]</PathGeometry.Figures></PathGeometry></Path.Data></Path>",
        "<Path><Path.RenderTransform><TransformGroup>[<TransformGroup.Children><TransformCollection><TransformCollection.Items>]
            <ScaleTransform/><RotateTransform x:Name='a'/>[</TransformCollection.Items></TransformCollection></TransformGroup.Children>]</TransformGroup></Path.RenderTransform></Path>",
        "<Path><Path.StrokeDashArray>[<DoubleCollection><DoubleCollection.Items><x:Double>]1 [</x:Double><x:Double>]2[</x:Double></DoubleCollection.Items></DoubleCollection>]</Path.StrokeDashArray></Path>",
        "<Polygon><Polygon.Points>[<PointCollection><PointCollection.Items><Point>]0,1 [</Point><Point>]2,3[</Point></PointCollection.Items></PointCollection>]</Polygon.Points></Polygon>",
        "<TextBlock>[<TextBlock.Inlines><InlineCollection>]<Bold>[<Bold.Inlines>]<Run Text='a'/>[</Bold.Inlines>]</Bold>[</InlineCollection></TextBlock.Inlines>]</TextBlock>",
        "<Grid><Grid.RowDefinitions>[<RowDefinitionCollection><RowDefinitionCollection.Items>]<RowDefinition/>[</RowDefinitionCollection.Items></RowDefinitionCollection>]</Grid.RowDefinitions>
            [<Grid.Children><UIElementCollection><UIElementCollection.Items>]<Path/>[</UIElementCollection.Items></UIElementCollection></Grid.Children>]</Grid>",
        "<Path><Path.Style><Style>[<Style.Setters><SetterBaseCollection>]<Setter Property='Width' Value='2'/>[</SetterBaseCollection></Style.Setters>]</Style></Path.Style></Path>",
        "<Path><Path.Triggers><EventTrigger>[<EventTrigger.Actions>]<BeginStoryboard><Storyboard>[<Storyboard.Children><TimelineCollection>]
            <DoubleAnimationUsingKeyFrames Storyboard.TargetProperty='Opacity'>[<DoubleAnimationUsingKeyFrames.KeyFrames>]<LinearDoubleKeyFrame Value='0'/>
            [</DoubleAnimationUsingKeyFrames.KeyFrames>]</DoubleAnimationUsingKeyFrames>[</TimelineCollection></Storyboard.Children>]</Storyboard></BeginStoryboard>[</EventTrigger.Actions>]</EventTrigger></Path.Triggers></Path>",
    ];
    for case in cases {
        assert_same(&case.split(['[', ']']).step_by(2).collect::<String>(), &[&case.replace(['[', ']'], "")]);
    }
    let list =
        load_warning("<ItemsControl><ItemsControl.Items><Path/></ItemsControl.Items></ItemsControl>", "StackPanel");
    assert_eq!(list.element_count(), 2);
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
