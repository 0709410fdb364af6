use silverpoint_scene::backend::{ChangeCursor, HitContent, content, hit_content};
use silverpoint_scene::{Bitmap, Color, CornerRadius, DashGaps, Element, Geometry, Rect, Stretch, StrokeUnits};

use crate::{assert_near, block, scene_of};

fn hits(element: Element) -> HitContent {
    let (scene, id) = scene_of(element);
    hit_content(scene.element(id).unwrap())
}

fn bounds(geometry: Option<Geometry>) -> Rect {
    geometry.unwrap().bounds().unwrap()
}

fn wire() -> Element {
    Element::line((0.0, 0.0), (100.0, 0.0)).stroke(Color::BLACK).stroke_thickness(2.0)
}

#[test]
fn an_area_without_a_brush_covers_nothing_and_a_transparent_one_covers_all() {
    assert_eq!(hits(Element::rectangle(5.0, 5.0)), HitContent::default());
    assert_near(bounds(hits(Element::rectangle(5.0, 5.0).fill(Color::TRANSPARENT)).fill), [0.0, 0.0, 5.0, 5.0]);
}

#[test]
fn a_rectangles_stroke_stays_inside_its_box_and_a_thick_one_covers_it() {
    let framed = hits(block(20.0, 10.0).stroke(Color::BLACK).stroke_thickness(2.0));
    assert_near(bounds(framed.fill), [1.0, 1.0, 18.0, 8.0]);
    assert_near(bounds(framed.stroke), [0.0, 0.0, 20.0, 10.0]);
    assert_eq!(hits(block(20.0, 10.0).stroke(Color::BLACK).stroke_thickness(50.0)).stroke.unwrap().area(), 200.0);
}

#[test]
fn stretching_scales_the_geometry_and_not_the_pen() {
    let square = Element::path(Geometry::parse("M7,7 h1 v1 h-1Z").unwrap())
        .stroke(Color::BLACK)
        .stroke_thickness(4.0)
        .size((104.0, 54.0));
    assert_near(bounds(hits(square.clone().stretch(Stretch::Fill)).stroke), [0.0, 0.0, 104.0, 54.0]);
    assert_near(bounds(hits(square.clone().stretch(Stretch::Uniform)).stroke), [25.0, 0.0, 54.0, 54.0]);
    assert_near(hits(square.stretch(Stretch::UniformToFill)).cut.unwrap(), [0.0, 0.0, 104.0, 54.0]);
}

#[test]
fn a_set_width_cuts_a_path_on_that_axis_alone() {
    let cut = hits(wire().width(30.0)).cut.unwrap();
    assert!(cut.min.x == 0.0 && cut.max.x == 30.0 && cut.min.y < -1.0 && cut.max.y > 1.0, "{cut:?}");
    assert_eq!(hits(wire().width(100.0)).cut, None);
}

#[test]
fn a_borders_frame_and_background_meet_and_its_corners_can_differ() {
    let border = Element::border().size((40.0, 40.0)).border_thickness(4.0).fill(Color::RED).stroke(Color::BLUE);
    let HitContent { fill: Some(fill), stroke: Some(frame), .. } =
        hits(border.corner_radius(CornerRadius::Each([10.0, 0.0, 0.0, 0.0])))
    else {
        panic!("both areas have a brush");
    };
    assert!(!frame.contains((1.0, 1.0)) && frame.contains((39.0, 1.0)) && frame.contains((5.0, 5.0)));
    assert!(!fill.contains((5.0, 5.0)) && fill.contains((35.0, 5.0)) && !frame.contains((20.0, 20.0)));
}

#[test]
fn a_wider_hit_stroke_keeps_the_dashes_where_they_are_drawn() {
    let wide = hits(wire().dashes([5.0, 5.0]).hit_stroke_thickness(10.0)).stroke.unwrap();
    assert!(wide.contains((9.0, 4.5)) && !wide.contains((11.0, 0.0)) && wide.contains((21.0, 0.0)));
    assert!(hits(wire().dashes([5.0, 5.0]).dash_gaps(DashGaps::Hit)).stroke.unwrap().contains((11.0, 0.0)));
}

#[test]
fn a_pen_in_host_units_keeps_its_width_under_any_zoom_and_readers_are_told() {
    let (mut scene, view) = scene_of(Element::canvas());
    let id = scene.add_to(view, wire().stroke_units(StrokeUnits::Host)).unwrap();
    let mut cursor = ChangeCursor::default();
    assert!(cursor.catch_up(&scene).is_none());
    for scale in [(8.0, 8.0), (0.5, 20.0)] {
        scene.edit(view).unwrap().scale(scale).unwrap();
        assert!(cursor.catch_up(&scene).unwrap().any(|(changed, _)| changed == id));
        let stroke = content(scene.element(id).unwrap()).stroke.unwrap().geometry;
        assert_near(stroke.bounds_under(scene.local_to_host(id).unwrap()).unwrap(), [0.0, -1.0, 100.0 * scale.0, 2.0]);
    }
}

#[test]
fn a_sprite_hits_by_its_rectangle_or_by_the_opaque_pixels_of_its_frame() {
    let alphas = [255, 255, 0, 200, 255, 255, 10, 0];
    let sheet = Bitmap::from_rgba(4, 2, alphas.into_iter().flat_map(|alpha| [0, 0, 0, alpha]).collect()).unwrap();
    let sprite = Element::image(sheet).source_rect(Rect::new(2.0, 0.0, 2.0, 2.0)).size((40.0, 20.0));
    assert_near(bounds(hits(sprite.clone()).fill), [10.0, 0.0, 20.0, 20.0]);
    assert_near(bounds(hits(sprite.alpha_threshold(128)).fill), [20.0, 0.0, 10.0, 10.0]);
}

#[test]
fn text_hits_by_the_larger_of_its_box_and_its_extent() {
    assert_near(bounds(hits(Element::text_block("Score").size((100.0, 80.0))).fill), [0.0, 0.0, 100.0, 80.0]);
    assert!(bounds(hits(Element::text_block("Score").padding(10.0)).fill).width() > 40.0);
}

#[test]
fn elements_with_the_same_properties_share_their_geometry() {
    let card = block(30.0, 20.0).corner_radius(4.0).stroke(Color::BLACK);
    let (mut scene, first) = scene_of(card.clone());
    let second = scene.add(card.position((50.0, 0.0))).unwrap();
    let [first, second] = [first, second].map(|id| hit_content(scene.element(id).unwrap()));
    assert_eq!(first.fill.unwrap().id(), second.fill.unwrap().id());
    assert_eq!(first.stroke.unwrap().id(), second.stroke.unwrap().id());
}
