use glam::DVec2;
use silverpoint_geometry::LineCap;
use silverpoint_scene::{Brush, Color, Mapping, Rect, TileMode, TileSource};

use crate::loading::*;

const DRAWING: &str = "<DrawingGroup Transform='1,0,0,1,100,0' ClipGeometry='M0,0 H20 V50 H0Z'>
    <GeometryDrawing x:Name='a' Brush='Red' Geometry='M10,10 H30 V20 H10Z'/></DrawingGroup>";

#[test]
fn a_drawing_group_is_a_tree_of_named_paths() {
    let scene = load(DRAWING);
    assert_eq!(covered(&scene, named(&scene, "a")), Some(Rect::new(110.0, 10.0, 20.0, 10.0)));
}

#[test]
fn a_pen_is_a_stroke() {
    let scene = load(
        "<GeometryDrawing x:Name='a'><GeometryDrawing.Pen><Pen Brush='Blue' Thickness='3' EndLineCap='Round'
        DashStyle='{x:Static DashStyles.Dash}'/></GeometryDrawing.Pen></GeometryDrawing>",
    );
    let a = named(&scene, "a");
    assert_eq!((a.stroke(), a.stroke_thickness(), a.end_cap()), (Some(&solid(Color::BLUE)), 3.0, LineCap::Round));
    assert_eq!((a.dashes(), a.dash_cap()), (Some(&[2.0, 2.0][..]), LineCap::Square));
}

#[test]
fn a_drawing_brush_shows_the_clipped_bounds_of_its_drawing() {
    let scene = load(&format!(
        "<Rectangle Name='a'><Rectangle.Fill><DrawingBrush TileMode='FlipX' Viewport='0,0,8,8' ViewportUnits='Absolute'
        Viewbox='0,0,0.5,1' AlignmentX='Left'><DrawingBrush.Drawing>{DRAWING}</DrawingBrush.Drawing></DrawingBrush></Rectangle.Fill></Rectangle>"
    ));
    let Some(Brush::Tile(tile)) = named(&scene, "a").fill() else { panic!() };
    assert_eq!(
        (tile.source.bounds(), tile.source_rect),
        (Rect::new(110.0, 10.0, 10.0, 10.0), Some(Rect::new(110.0, 10.0, 5.0, 10.0)))
    );
    assert_eq!((tile.mode, tile.mapping, tile.alignment), (TileMode::FlipX, Mapping::Absolute, DVec2::new(0.0, 0.5)));
}

#[test]
fn an_image_of_a_drawing_fits_it_and_can_be_used_twice() {
    let scene = in_canvas(&format!(
        "<Canvas.Resources><DrawingImage x:Key='icon'><DrawingImage.Drawing>{DRAWING}</DrawingImage.Drawing></DrawingImage></Canvas.Resources>
        <Image Source='{{StaticResource icon}}'/><Image Name='big' Width='40' Source='{{StaticResource icon}}'/>"
    ));
    let path = scene.element(scene.subtree(named(&scene, "big").id()).last().unwrap()).unwrap();
    assert_eq!(covered(&scene, path), Some(Rect::new(0.0, 0.0, 80.0, 40.0)));
}

#[test]
fn an_embedded_picture_serves_an_image_a_brush_and_a_drawing() {
    let address = embedded("png", &flag().to_png().unwrap());
    let scene = in_canvas(&format!(
        "<Image Name='a'><Image.Source><BitmapImage UriSource='{address}'/></Image.Source></Image>
        <Path Name='b'><Path.Fill><ImageBrush ImageSource='{address}'/></Path.Fill></Path><ImageDrawing Name='c' ImageSource='{address}' Rect='1,2,3,4'/>"
    ));
    assert_eq!(named(&scene, "a").bitmap(), Some(&flag()));
    assert!(matches!(named(&scene, "b").fill(), Some(Brush::Tile(tile)) if tile.source == TileSource::Bitmap(flag())));
    assert_eq!(covered(&scene, named(&scene, "c")), Some(Rect::new(1.0, 2.0, 3.0, 4.0)));
}
