use glam::{DAffine2, DVec2};
use silverpoint_geometry::{FillRule, LineCap, LineJoin};
use silverpoint_markup::{Document, Loader};
use silverpoint_scene::*;

use crate::loading::*;

#[test]
fn a_shape_has_its_place_pen_and_flags() {
    let scene = in_canvas(
        r##"<Rectangle x:Name="a" Canvas.Left="10" Canvas.Top="-5" Canvas.ZIndex="5.0" Width="30" Height="20" RadiusX="2"
            RadiusY="3" Fill="Red" Stroke="#00F" StrokeThickness="2" StrokeDashArray="1, 2 3" StrokeDashCap="Round"
            StrokeLineJoin="Bevel" Opacity=".5" IsHitTestVisible="False" Visibility="Collapsed"/>"##,
    );
    let a = named(&scene, "a");
    assert_eq!((a.position(), a.z_index(), a.actual_size()), (DVec2::new(10.0, -5.0), 5, DVec2::new(30.0, 20.0)));
    assert_eq!(a.corner_radius(), CornerRadius::Uniform(DVec2::new(2.0, 3.0)));
    assert_eq!((a.fill(), a.stroke()), (Some(&solid(Color::RED)), Some(&solid(Color::BLUE))));
    assert_eq!(
        (a.dashes(), a.dash_cap(), a.line_join()),
        (Some(&[1.0, 2.0, 3.0][..]), LineCap::Round, LineJoin::Bevel)
    );
    assert_eq!((a.opacity(), a.hit_testable(), a.visibility()), (0.5, false, Visibility::Collapsed));
}

#[test]
fn lines_and_polygons_read_their_attributes_in_any_order() {
    let scene = in_canvas(
        r#"<Line Name="line" Y2="4" X1="1" X2="3"/><Polygon Name="first" FillRule="Nonzero" Points="0,0 4,0 0,3"/>
        <Polygon Name="last" Points="0 0 4 0 0 3" FillRule="Nonzero"/><Polyline Name="open" Points="0,0 4,0 0,3"/>"#,
    );
    let corners = [(0.0, 0.0), (4.0, 0.0), (0.0, 3.0)];
    assert_eq!(named(&scene, "line").geometry(), Some(&Geometry::line((1.0, 0.0), (3.0, 4.0))));
    assert_eq!(named(&scene, "open").geometry(), Some(&Geometry::polyline(corners)));
    for name in ["first", "last"] {
        assert_eq!(named(&scene, name).geometry(), Some(&Geometry::polygon(corners).with_fill_rule(FillRule::Nonzero)));
    }
}

fn geometry(markup: &str) -> Geometry {
    named(&load(&format!("<Path Name='a'><Path.Data>{markup}</Path.Data></Path>")), "a").geometry().unwrap().clone()
}

#[test]
fn every_segment_element_is_its_path_command() {
    let figures = geometry(
        r#"<PathGeometry FillRule="Nonzero"><PathFigure StartPoint="1,1" IsClosed="True">
        <LineSegment Point="2,2"/><PolyLineSegment Points="3,3 4,2"/><BezierSegment Point1="5,5" Point2="6,6" Point3="7,1"/>
        <PolyBezierSegment Points="1,2 3,4 5,6"/><QuadraticBezierSegment Point1="8,8" Point2="9,1"/>
        <PolyQuadraticBezierSegment Points="1,2 3,4"/>
        <ArcSegment Point="9,9" Size="4,5" RotationAngle="30" IsLargeArc="True" SweepDirection="Clockwise"/>
        </PathFigure></PathGeometry>"#,
    );
    let data = "F1 M1,1 L2,2 3,3 4,2 C5,5 6,6 7,1 1,2 3,4 5,6 Q8,8 9,1 1,2 3,4 A4,5 30 1 1 9,9 Z";
    assert_eq!(figures, data.parse().unwrap());
}

#[test]
fn geometries_group_combine_and_transform() {
    let (big, small) = (r#"<RectangleGeometry Rect="0,0,10,10"/>"#, r#"<RectangleGeometry Rect="2,2,2,2"/>"#);
    assert_eq!(geometry(&format!("<GeometryGroup>{big}{small}</GeometryGroup>")).area(), 96.0);
    assert_eq!(
        geometry(&format!("<GeometryGroup FillRule='Nonzero' Transform='2,0,0,1,0,0'>{big}{small}</GeometryGroup>"))
            .area(),
        200.0
    );
    let both = format!(
        "<CombinedGeometry GeometryCombineMode='Intersect' Geometry2='M0,0 H3 V9 H0Z'>
        <CombinedGeometry.Geometry1>{small}</CombinedGeometry.Geometry1></CombinedGeometry>"
    );
    assert_eq!(geometry(&both).area(), 2.0);
    let unfilled =
        r#"<PathGeometry><PathFigure IsFilled="False"><PolyLineSegment Points="5,0 5,5"/></PathFigure></PathGeometry>"#;
    assert_eq!((geometry(unfilled).area(), geometry(unfilled).segment_count()), (0.0, 2));
}

#[test]
fn equal_path_data_and_points_share_one_geometry() {
    let scene = in_canvas(
        r#"<Path Name="a" Data="M0,0 H1 V1Z"/><Path Name="b" Data="M0,0 H1 V1Z"/>
        <Polygon Name="c" Points="0,0 1,0 1,1"/><Polygon Name="d" Points="0,0 1,0 1,1"/><Polyline Name="e" Points="0,0 1,0 1,1"/>"#,
    );
    let [a, b, c, d, e] = ["a", "b", "c", "d", "e"].map(|name| named(&scene, name).geometry().unwrap().id());
    assert!(a == b && c == d && d != e);
}

#[test]
fn every_transform_takes_a_point_where_it_should() {
    let cases = [
        (r#"<TranslateTransform X="1" Y="2"/>"#, (11.0, 2.0)),
        (r#"<RotateTransform Angle="90" CenterX="5"/>"#, (5.0, 5.0)),
        (r#"<ScaleTransform ScaleX="3" CenterX="8"/>"#, (14.0, 0.0)),
        (r#"<SkewTransform AngleY="45"/>"#, (10.0, 10.0)),
        (r#"<MatrixTransform Matrix="0,1,1,0,3,4"/>"#, (3.0, 14.0)),
        (
            r#"<MatrixTransform><MatrixTransform.Matrix><Matrix OffsetY="7"/></MatrixTransform.Matrix></MatrixTransform>"#,
            (10.0, 7.0),
        ),
        (r#"<CompositeTransform ScaleX="2" Rotation="90" TranslateX="1"/>"#, (1.0, 20.0)),
        (r#"<TransformGroup><TranslateTransform X="1"/><ScaleTransform ScaleX="2"/></TransformGroup>"#, (22.0, 0.0)),
    ];
    for (markup, expected) in cases {
        let scene =
            in_canvas(&format!("<Canvas Name='a'><Canvas.RenderTransform>{markup}</Canvas.RenderTransform></Canvas>"));
        let moved = named(&scene, "a").local_to_parent().transform_point2(DVec2::new(10.0, 0.0));
        assert!(moved.abs_diff_eq(expected.into(), 1e-12), "{markup}: {moved}");
    }
}

#[test]
fn gradients_masks_and_effects_have_their_defaults() {
    let scene = load(
        r#"<Rectangle Name="a">
        <Rectangle.Fill><LinearGradientBrush SpreadMethod="Reflect" RelativeTransform="1,0,0,1,0.5,0" Opacity="0.5">
          <GradientStop Color="Red"/><GradientStop Offset="1" Color="Blue"/></LinearGradientBrush></Rectangle.Fill>
        <Rectangle.OpacityMask><RadialGradientBrush MappingMode="Absolute" RadiusX="9"/></Rectangle.OpacityMask>
        <Rectangle.Effect><DropShadowEffect Direction="270" Opacity="0.2"/></Rectangle.Effect></Rectangle>"#,
    );
    let mut linear = Gradient::linear((0.0, 0.0), (1.0, 1.0)).stop(0.0, Color::RED).stop(1.0, Color::BLUE);
    (linear.spread, linear.opacity, linear.relative_transform) =
        (Spread::Reflect, 0.5, DAffine2::from_translation(DVec2::X / 2.0));
    let middle = DVec2::splat(0.5);
    let mut radial =
        Gradient::new(GradientShape::Radial { center: middle, radii: DVec2::new(9.0, 0.5), origin: middle });
    radial.mapping = Mapping::Absolute;
    let a = named(&scene, "a");
    assert_eq!((a.fill(), a.opacity_mask()), (Some(&linear.into()), Some(&radial.into())));
    let Some(Effect::DropShadow { offset, radius: 5.0, color }) = a.effect() else { panic!("{:?}", a.effect()) };
    assert!(offset.abs_diff_eq(DVec2::new(0.0, 5.0), 1e-12) && color == Color::BLACK.with_alpha(51));
}

#[test]
fn panels_lay_out_as_they_are_written() {
    let scene = load(
        r#"<Grid Width="100" Height="60" RowDefinitions="10,*">
        <Grid.ColumnDefinitions><ColumnDefinition Width="Auto" MinWidth="20"/><ColumnDefinition Width="3*"/></Grid.ColumnDefinitions>
        <Border Grid.Row="1" Grid.Column="1" Padding="1,2" BorderThickness="1"><StackPanel Orientation="Horizontal" Spacing="3">
          <Rectangle Width="5"/><Rectangle Name="a" Width="7" Height="4" VerticalAlignment="Bottom" Fill="Red"/>
        </StackPanel></Border></Grid>"#,
    );
    assert_eq!(covered(&scene, named(&scene, "a")), Some(Rect::new(30.0, 53.0, 7.0, 4.0)));
}

#[test]
fn scroll_bar_visibilities_choose_the_axes_in_either_order() {
    let cases = [
        ("", ScrollAxes::Vertical),
        ("HorizontalScrollBarVisibility='Auto'", ScrollAxes::Both),
        ("HorizontalScrollBarVisibility='Auto' VerticalScrollBarVisibility='Disabled'", ScrollAxes::Horizontal),
        ("VerticalScrollBarVisibility='Disabled' HorizontalScrollBarVisibility='Auto'", ScrollAxes::Horizontal),
    ];
    for (attributes, axes) in cases {
        assert_eq!(named(&load(&format!("<ScrollViewer Name='a' {attributes}/>")), "a").scroll_axes(), axes);
    }
}

#[test]
fn a_document_has_a_size_only_if_it_gives_both_sides() {
    let size = |text| Document::parse(text).unwrap().size();
    assert_eq!(size(r#"<Canvas Width="3" Height="4"/>"#), Some(DVec2::new(3.0, 4.0)));
    assert_eq!(size(r#"<Viewbox><Canvas Width="3" Height="4"/></Viewbox>"#), Some(DVec2::new(3.0, 4.0)));
    assert_eq!(size(r#"<Canvas Width="3"><Canvas Width="3" Height="4"/></Canvas>"#), None);
}

#[test]
fn a_document_keeps_its_names_to_itself() {
    let mut scene = Scene::new();
    let document = scene.add(Document::parse("<Canvas><Path x:Name='hull'/></Canvas>").unwrap()).unwrap();
    assert!(scene.find("hull").is_none() && scene.find_in(document, "hull").is_some());
}

fn with_ship_and_menu() -> Loader {
    let ship = |tag: &mut silverpoint_markup::Tag<'_>| {
        let label = tag.text()?.map(|text| tag.text_block(&text).name("label"));
        let hull = Element::canvas().width(tag.number("Length")?).fill(tag.brush("Paint")?);
        Ok(hull.children(label).children(tag.elements("Cargo")?).children(tag.children()?))
    };
    let menu = |tag: &mut silverpoint_markup::Tag<'_>| Ok(Element::stack_panel().children(tag.children()?));
    Loader::new().element("clr-namespace:Game;assembly=Game", "Ship", ship).element(Loader::XAML, "ContextMenu", menu)
}

#[test]
fn an_applications_element_takes_what_it_knows_and_gets_the_rest() {
    let text = r#"<Canvas xmlns:game="clr-namespace:Game" TextElement.FontSize="20">
        <game:Ship x:Name="ship" Length="1in" Canvas.Top="3" Guns="2" Foreground="Red">  The
          Swift <game:Ship.Paint>Blue</game:Ship.Paint><game:Ship.Cargo><Path x:Name="crate"/></game:Ship.Cargo><Line x:Name="mast"/>
        </game:Ship></Canvas>"#;
    let document = with_ship_and_menu().parse(text).unwrap();
    assert_eq!(warnings(&document), ["<text>:2:62: \"Guns\" is not supported on game:Ship, and is left out"]);
    let scene = scene_of(document);
    let (ship, label) = (named(&scene, "ship"), named(&scene, "label"));
    assert_eq!((ship.width(), ship.position().y, ship.fill()), (Some(96.0), 3.0, Some(&solid(Color::BLUE))));
    assert_eq!(
        (label.text(), label.font_size(), label.fill()),
        (Some(&"The Swift".into()), 20.0, Some(&solid(Color::RED)))
    );
    assert!(["crate", "mast"].iter().all(|name| named(&scene, name).parent() == Some(ship.id())));
}

#[test]
fn a_factorys_bad_value_has_its_place() {
    let error = with_ship_and_menu().parse(r#"<g:Ship xmlns:g="clr-namespace:Game" Length="long"/>"#).unwrap_err();
    assert!(error.to_string().starts_with("<text>:1:38: Length is \"long\""), "{error}");
}

#[test]
fn tool_tips_labels_and_menus_are_kept_with_their_owners() {
    let text = r#"<Canvas Name="board" ToolTipService.ToolTip="Board" AutomationProperties.Name="Chess">
        <Canvas.ContextMenu><ContextMenu Name="inner"/></Canvas.ContextMenu>
        <Path Name="pawn"><Path.ToolTip><ToolTip><TextBlock Text="Pawn"/></ToolTip></Path.ToolTip>
          <ContextMenuService.ContextMenu><ContextMenu Name="beside"/></ContextMenuService.ContextMenu></Path></Canvas>"#;
    let scene = scene_of(with_ship_and_menu().strict().parse(text).unwrap());
    let attributes = |name| named(&scene, name).attributes().collect::<Vec<_>>();
    assert_eq!(attributes("board"), [("label", "Chess"), ("tooltip", "Board")]);
    assert_eq!(attributes("pawn"), [("tooltip", "Pawn")]);
    let [board, pawn, beside, inner] = ["board", "pawn", "beside", "inner"].map(|name| named(&scene, name).id());
    assert!(scene.children(board).eq([pawn]));
    assert!(backend::asides(&scene, board).eq([inner]) && backend::asides(&scene, pawn).eq([beside]));
    assert_eq!(named(&scene, "inner").visibility(), Visibility::Collapsed);
}
