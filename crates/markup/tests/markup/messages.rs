use silverpoint_markup::{Document, LoadErrorKind, Loader};

use crate::loading::*;

#[test]
fn a_bad_value_has_its_file_line_and_column_and_is_quoted() {
    let error = Loader::new()
        .read("<Canvas>\r\n  <Path Tag='é' Canvas.Left=\"10,5\"/></Canvas>".as_bytes(), "ship.xaml")
        .unwrap_err();
    assert_eq!(
        error.to_string(),
        "ship.xaml:2:17: Canvas.Left is \"10,5\": write one finite number, with a dot for decimals"
    );
}

#[test]
fn every_kind_of_bad_value_is_quoted() {
    let cases = [
        ("Width", "-1"),
        ("Width", "1e999"),
        ("Width", "Infinity"),
        ("Opacity", "NaN"),
        ("Canvas.ZIndex", "1.5"),
        ("Fill", "reddish"),
        ("Margin", "1,2,3"),
        ("Visibility", "Maybe"),
        ("Data", "M0,0 L"),
        ("Data", "M0,NaN"),
        ("RenderTransform", "1,0,0,1"),
        ("StrokeDashArray", "1,x"),
        ("Fill", "{StaticResource a"),
        ("Grid.Row", "-1"),
    ];
    for (property, value) in cases {
        let error = refusal(&format!("<Path {property}='{value}'/>"));
        assert!(error.to_string().starts_with(&format!("<text>:1:7: {property} is \"{value}\": ")), "{error}");
        assert_eq!(error.kind(), LoadErrorKind::Invalid);
    }
}

#[test]
fn malformed_xml_has_its_place_and_cause() {
    let cases = [
        ("", "1:1: the file is empty"),
        ("  hello", "1:3: \"hello\" is outside the root"),
        ("<Canvas>\n<Path></Canvas>", "2:7: "),
        ("<Canvas>\n<Path/>", "2:8: the file ends before \"Canvas\" is closed"),
        ("<Path Width=3/>", "1:13: expected an attribute"),
        ("<Path Width='1' Width='2'/>", "1:17: the attribute \"Width\" is given twice"),
        ("<Path Tag='a & b'/>", "1:7: "),
        ("<TextBlock>&nbsp;</TextBlock>", "1:12: \"&nbsp;\" is no character"),
        ("<Path/><Path/>", "1:8: <Path> is a second root"),
    ];
    for (text, start) in cases {
        let error = refusal(text);
        assert!(
            error.to_string().starts_with(&format!("<text>:{start}")) && error.kind() == LoadErrorKind::Syntax,
            "{error}"
        );
    }
}

#[test]
fn other_xml_is_refused() {
    assert!(refusal("<html><body/></html>").cause().starts_with("<html> is nothing that can be drawn"));
}

#[test]
fn a_name_or_a_property_given_twice_is_an_error() {
    assert_eq!(
        refusal("<Canvas Name='a'>\n<Path x:Name='a'/></Canvas>").to_string(),
        "<text>:2:7: the name \"a\" is already used"
    );
    let part = "<Path Name='a'><Path.Fill><SolidColorBrush x:Name='a'/></Path.Fill></Path>";
    assert!(refusal(part).cause().contains("already used"));
    assert_eq!(refusal("<Path Fill='Red'><Path.Fill>Blue</Path.Fill></Path>").cause(), "Fill is set twice");
}

const UNSUPPORTED: &str = "<Canvas Flavour='1'>
<MediaElement/>
<Path Name='a' Fill='{Binding Ink}'><Line/></Path>
<Path xmlns:o='urn:o' o:Id='7'>stray</Path></Canvas>";

#[test]
fn what_is_skipped_is_a_warning_in_the_order_of_the_file_and_the_rest_loads() {
    let document = Document::parse(UNSUPPORTED).unwrap();
    assert_eq!(
        warnings(&document),
        [
            "<text>:1:9: \"Flavour\" is not supported on Canvas, and is left out",
            "<text>:2:1: <MediaElement> is not supported, and is left out",
            "<text>:3:16: Fill is \"{Binding Ink}\", which is not supported, and is left out",
            "<text>:3:37: <Line> cannot be inside Path, and is left out",
            "<text>:4:1: the text \"stray\" cannot be inside Path, and is left out",
            "<text>:4:23: \"o:Id\" is not supported on Path, and is left out",
        ]
    );
    assert_eq!(scene_of(document).element_count(), 3);
}

#[test]
fn a_strict_loader_fails_at_the_first_warning() {
    let error = Loader::new().strict().parse(UNSUPPORTED).unwrap_err();
    assert_eq!((error.kind(), error.location().map(|at| (at.line, at.column))), (LoadErrorKind::Strict, Some((1, 9))));
}

#[test]
fn a_property_of_another_kind_is_a_warning() {
    assert!(
        named(&load_warning("<Canvas Name='a' Fill='Red'/>", "\"Fill\" is not supported on Canvas"), "a")
            .fill()
            .is_none()
    );
    load_warning("<Rectangle Background='Red'/>", "\"Background\" is not supported on Rectangle");
}

#[test]
fn a_valid_value_that_is_not_supported_is_no_error() {
    for attribute in ["TextDecorations='OverLine'", "Cursor='pen.cur'", "Foreground='ContextColor /cmyk.icc 1,0,0,0,1'"]
    {
        load_warning(&format!("<TextBlock FontStretch='Normal' {attribute}/>"), "which is not supported");
    }
    load_warning("<TextBlock FontStretch='Condensed'/>", "\"FontStretch\" is not supported");
}

#[test]
fn a_newer_format_is_refused_by_name() {
    let error = refusal(&VERSION_1.replace("silverpoint:format:1", "silverpoint:format:3"));
    assert!(error.kind() == LoadErrorKind::NewerFormat && error.cause().contains("format version \"3\""), "{error}");
}
