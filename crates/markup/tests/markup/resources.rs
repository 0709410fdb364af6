use silverpoint_markup::{Document, Loader};
use silverpoint_scene::Color;

use crate::loading::*;

fn with_resources(resources: &str, content: &str) -> String {
    format!("<Canvas><Canvas.Resources>{resources}</Canvas.Resources>{content}</Canvas>")
}

#[test]
fn the_nearest_resource_wins_in_every_spelling_of_a_reference() {
    let scene = load(&with_resources(
        "<Color x:Key='c'>Red</Color><SolidColorBrush x:Key='ink' Color='{StaticResource c}'/><x:Double x:Key='w'>7</x:Double>
        <StaticResource x:Key='alias' ResourceKey='ink'/><SolidColorBrush x:Name='old' Color='Red'/>",
        "<Path Name='a' Fill='{StaticResource ink}' Width='{StaticResource ResourceKey=w}'/><Path Name='b' Fill='{DynamicResource alias}'/>
        <Path Name='c'><Path.Fill><StaticResource ResourceKey='old'/></Path.Fill></Path>
        <Canvas><Canvas.Resources><SolidColorBrush x:Key='ink' Color='Blue'/></Canvas.Resources><Path Name='d' Fill='{ThemeResource ink}'/></Canvas>",
    ));
    let fills = ["a", "b", "c", "d"].map(|name| named(&scene, name).fill().cloned());
    assert_eq!(fills, [Color::RED, Color::RED, Color::RED, Color::BLUE].map(Into::into));
    assert_eq!(named(&scene, "a").width(), Some(7.0));
}

#[test]
fn a_name_does_not_hide_a_key() {
    let scene = load(&with_resources(
        "<Color x:Key='a'>Red</Color><Storyboard x:Name='a'/>",
        "<Path Name='b' Fill='{StaticResource a}'/>",
    ));
    assert_eq!(named(&scene, "b").fill(), Some(&solid(Color::RED)));
}

#[test]
fn a_missing_key_is_a_warning_and_leaves_the_default() {
    let scene = load_warning(
        "<TextBlock Name='a' Foreground='{StaticResource ink}'/>",
        "1:21: there is no resource with the key \"ink\"",
    );
    assert_eq!(named(&scene, "a").fill(), Some(&solid(Color::BLACK)));
}

#[test]
fn the_callers_dictionaries_come_after_the_documents_and_the_last_first() {
    let dictionary =
        |color| format!("<SolidColorBrush x:Key='a' Color='{color}'/><SolidColorBrush x:Key='b' Color='{color}'/>");
    let loader = Loader::new()
        .dictionary("theme.xaml", format!("<ResourceDictionary>{}</ResourceDictionary>", dictionary("Gray")))
        .dictionary(
            "App.xaml",
            format!("<Application><Application.Resources>{}</Application.Resources></Application>", dictionary("Red")),
        );
    let text = with_resources(
        "<SolidColorBrush x:Key='b' Color='Blue'/>",
        "<Path Name='p' Fill='{StaticResource a}' Stroke='{StaticResource b}'/>",
    );
    let scene = scene_of(loader.strict().parse(&text).unwrap());
    assert_eq!(
        (named(&scene, "p").fill(), named(&scene, "p").stroke()),
        (Some(&solid(Color::RED)), Some(&solid(Color::BLUE)))
    );
}

#[test]
fn a_bad_value_in_a_supplied_dictionary_has_that_files_name() {
    let loader =
        Loader::new().dictionary("theme.xaml", "<ResourceDictionary>\n<Color x:Key='a'>?</Color></ResourceDictionary>");
    assert!(
        loader
            .parse("<Path Fill='{StaticResource a}'/>")
            .unwrap_err()
            .to_string()
            .starts_with("theme.xaml:2:1: Fill is \"?\"")
    );
}

#[test]
fn a_style_lies_beneath_the_elements_own_values_and_above_its_base() {
    let scene = load(&with_resources(
        "<Style TargetType='{x:Type Path}'><Setter Property='Width' Value='1'/><Setter Property='Height' Value='1'/><Setter Property='Opacity' Value='0'/></Style>
        <Style x:Key='big' TargetType='Path' BasedOn='{StaticResource {x:Type Path}}'><Setter Property='Path.Width' Value='2'/>
          <Setter Property='Canvas.Left' Value='5'/><Setter Property='Fill'><Setter.Value><SolidColorBrush Color='Red'/></Setter.Value></Setter></Style>",
        "<Path Name='a'/><Path Name='b' Style='{StaticResource big}' Height='3'/><Path Name='c' Style='{x:Null}'/><Line Name='d'/>",
    ));
    let sizes = ["a", "b", "c", "d"].map(|name| named(&scene, name).actual_size().to_array());
    assert_eq!(sizes, [[1.0, 1.0], [2.0, 3.0], [0.0, 0.0], [0.0, 0.0]]);
    let b = named(&scene, "b");
    assert_eq!((b.opacity(), b.position().x, b.fill()), (0.0, 5.0, Some(&solid(Color::RED))));
}

#[test]
fn a_setter_that_does_not_apply_warns_once() {
    let style = "<Style TargetType='Path'><Setter Property='Template' Value='x'/></Style>";
    load_warning(&with_resources(style, "<Path/><Path/>"), "\"Template\" is not supported on Path");
}

#[test]
fn an_unused_resource_is_still_checked() {
    assert!(
        refusal(&with_resources("<SolidColorBrush x:Key='a' Color='?'/>", "")).cause().starts_with("Color is \"?\"")
    );
    load_warning(
        &with_resources("<DataTemplate x:Key='a'><Path/></DataTemplate>", ""),
        "<DataTemplate> is not supported",
    );
}

#[test]
fn a_cycle_of_resources_is_an_error_that_names_a_key() {
    let cycles = [
        (
            "<StaticResource x:Key='a' ResourceKey='b'/><StaticResource x:Key='b' ResourceKey='a'/>",
            "<Path Fill='{StaticResource a}'/>",
        ),
        (
            "<Style x:Key='a' BasedOn='{StaticResource b}'/><Style x:Key='b' BasedOn='{StaticResource a}'/>",
            "<Path Style='{StaticResource a}'/>",
        ),
        (
            "<CombinedGeometry x:Key='a' Geometry1='{StaticResource b}'/><CombinedGeometry x:Key='b' Geometry1='{StaticResource a}'/>",
            "",
        ),
        (
            "<DrawingGroup x:Key='a'><StaticResource ResourceKey='b'/></DrawingGroup><DrawingGroup x:Key='b'><StaticResource ResourceKey='a'/></DrawingGroup>",
            "<StaticResource ResourceKey='a'/>",
        ),
        (
            "<DrawingBrush x:Key='a' Drawing='{StaticResource b}'/><GeometryDrawing x:Key='b' Brush='{StaticResource a}'/>",
            "",
        ),
    ];
    for (resources, content) in cycles {
        assert!(
            refusal(&with_resources(resources, content)).cause().starts_with("the resource \"a\" is in a cycle"),
            "{resources}"
        );
    }
}

const ICONS: &str = "<ResourceDictionary><Geometry x:Key='outline'>M0,0 H4 V4Z</Geometry>
    <DrawingImage x:Key='first'><DrawingImage.Drawing><GeometryDrawing x:Name='a' Brush='Red' Geometry='{StaticResource outline}'/></DrawingImage.Drawing></DrawingImage>
    <ControlTemplate x:Key='second'><Path Name='b'/></ControlTemplate></ResourceDictionary>";

#[test]
fn a_dictionary_shows_its_first_drawing_unless_a_key_is_asked_for() {
    assert_eq!(named(&load(ICONS), "a").geometry().unwrap().area(), 8.0);
    let keyed = |key| Loader::new().resource_key(key).parse(ICONS).map(scene_of);
    assert!(keyed("second").unwrap().find("b").is_some());
    let outline = keyed("outline").unwrap();
    assert_eq!(outline.element(outline.root()).unwrap().fill(), Some(&solid(Color::BLACK)));
    assert!(keyed("third").unwrap_err().cause().contains("\"third\""));
    let strings = load(
        "<ResourceDictionary><x:String x:Key='a'>Menu</x:String><x:String x:Key='b'>M0,0 H2 V2Z</x:String></ResourceDictionary>",
    );
    assert_eq!(strings.element(strings.root()).unwrap().geometry().unwrap().area(), 2.0);
    assert!(Document::parse("<ResourceDictionary/>").unwrap_err().cause().contains("no drawing"));
}
