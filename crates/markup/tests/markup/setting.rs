use glam::DVec2;
use silverpoint_markup::set_property;
use silverpoint_scene::{Color, Geometry, Layers};

use crate::loading::*;

#[test]
fn setting_a_property_gives_what_the_attribute_gives() {
    let cases = [
        ("Path", "Data", "M0,0 L5,5"),
        ("Path", "RenderTransform", "1,0,0,2,3,4"),
        ("Path", "Canvas.ZIndex", "-1"),
        ("Path", "Clip", "M0,0 H5 V5Z"),
        ("Path", "StrokeDashArray", "1 2"),
        ("Polygon", "Points", "0,0 1,1 0,1"),
        ("Line", "Y2", "5"),
        ("Rectangle", "RadiusY", "2"),
        ("Canvas", "Background", "Transparent"),
        ("TextBlock", "Text", "{}{a}"),
        ("TextBlock", "Foreground", "{x:Null}"),
        ("Grid", "RowDefinitions", "Auto,2*"),
        ("Border", "CornerRadius", "1,2,3,4"),
        ("Border", "ToolTip", "Hi"),
        ("Image", "sp:AlphaThreshold", "9"),
    ];
    for (kind, property, value) in cases {
        let mut scene = in_canvas(&format!("<{kind} Name='a'/>"));
        let id = named(&scene, "a").id();
        set_property(&mut scene, id, property, value).unwrap();
        assert_eq!(saved(&scene), saved(&in_canvas(&format!("<{kind} Name='a' {property}='{value}'/>"))));
    }
}

#[test]
fn setting_a_part_of_a_value_keeps_the_rest() {
    let mut scene = in_canvas("<Line Name='a' Canvas.Top='2' X2='3' Y2='4' Stroke='Red' Width='5' sp:Layers='2'/>");
    let id = named(&scene, "a").id();
    for (property, value) in [("Canvas.Left", "1"), ("X1", "9"), ("Width", "Auto"), ("x:Name", "b")] {
        set_property(&mut scene, id, property, value).unwrap();
    }
    let line = named(&scene, "b");
    assert_eq!(
        (line.position(), line.geometry()),
        (DVec2::new(1.0, 2.0), Some(&Geometry::line((9.0, 0.0), (3.0, 4.0))))
    );
    assert_eq!(
        (line.width(), line.stroke(), line.layers()),
        (None, Some(&solid(Color::RED)), Some(Layers::from_bits(2)))
    );
}

#[test]
fn a_refused_property_is_quoted_and_changes_nothing() {
    let mut scene = in_canvas("<Rectangle Name='a' Fill='Red' Width='3'/><Path Name='b'/>");
    let id = named(&scene, "a").id();
    let cases = [
        ("Flavour", "1", "\"Flavour\""),
        ("Data", "M0,0", "\"Data\""),
        ("Canvas.Left", "leftish", "\"leftish\""),
        ("Width", "-2", "\"-2\""),
        ("Width", "", "\"\""),
        ("Fill", "{StaticResource ink}", "\"ink\""),
        ("Name", "b", "\"b\""),
        ("Triggers", "", "\"Triggers\""),
        ("game:Width", "1", "\"game:Width\""),
    ];
    let unchanged = saved(&scene);
    for (property, value, quote) in cases {
        let error = set_property(&mut scene, id, property, value).unwrap_err();
        assert!(error.to_string().contains(quote) && error.location().is_none(), "{error}");
        assert_eq!(saved(&scene), unchanged);
    }
    scene.remove(id).unwrap();
    assert!(set_property(&mut scene, id, "Width", "1").unwrap_err().cause().contains("removed"));
}
