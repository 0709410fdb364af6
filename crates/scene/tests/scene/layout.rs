use glam::DVec2;
use silverpoint_scene::backend::{content, layout_work};
use silverpoint_scene::{
    Align, Element, Geometry, Kind, Orientation, Scene, Stretch, StretchDirection, TextAlignment, TextWrapping, Track,
    Visibility,
};

use crate::{assert_near, block, box_of, scene_of};

fn cell(name: &str) -> Element {
    Element::new(Kind::Rectangle).name(name)
}

#[test]
fn the_root_takes_the_hosts_size_on_each_axis_that_it_does_not_set() {
    let mut scene = Scene::new();
    scene.set_root(Element::grid().width(50.0).position((9.0, 9.0)).child(cell("a"))).unwrap();
    scene.set_host_size((300.0, 200.0)).unwrap();
    assert_near(box_of(&scene, "a"), [0.0, 0.0, 50.0, 200.0]);
}

#[test]
fn a_sized_child_is_centred_unless_it_is_aligned() {
    let grid = Element::grid().size((200.0, 100.0)).child(block(20.0, 10.0).name("middle"));
    let corner =
        block(20.0, 10.0).name("corner").margin(5.0).horizontal_alignment(Align::End).vertical_alignment(Align::Start);
    let (scene, _) = scene_of(grid.child(corner));
    assert_near(box_of(&scene, "middle"), [90.0, 45.0, 20.0, 10.0]);
    assert_near(box_of(&scene, "corner"), [175.0, 5.0, 20.0, 10.0]);
}

#[test]
fn a_child_too_large_for_its_slot_keeps_its_size_and_is_cut_to_the_slot() {
    let (scene, _) = scene_of(
        Element::grid().size((40.0, 40.0)).child(block(100.0, 10.0).name("a").horizontal_alignment(Align::Center)),
    );
    assert_near(box_of(&scene, "a"), [-30.0, 15.0, 100.0, 10.0]);
    assert_near(content(scene.element(scene.find("a").unwrap()).unwrap()).cut.unwrap(), [30.0, -15.0, 40.0, 40.0]);
}

#[test]
fn a_stack_spaces_only_the_children_that_take_room() {
    let children = [
        block(10.0, 5.0),
        block(10.0, 5.0).visibility(Visibility::Collapsed),
        block(10.0, 5.0).visibility(Visibility::Hidden),
    ];
    let stack = Element::stack_panel().orientation(Orientation::Horizontal).spacing(2.0).name("stack");
    let (scene, _) = scene_of(stack.children(children).child(block(10.0, 9.0).name("last")));
    assert_near(box_of(&scene, "last"), [24.0, 0.0, 10.0, 9.0]);
    assert_near(box_of(&scene, "stack"), [0.0, 0.0, 34.0, 9.0]);
}

#[test]
fn stars_divide_what_fixed_and_auto_tracks_leave_and_again_when_one_meets_a_limit() {
    let columns = [Track::fixed(10.0), Track::AUTO, Track::star(1.0).max(20.0), Track::star(1.0), Track::star(2.0)];
    let cells = [block(30.0, 5.0).column(1), cell("capped").column(2), cell("double").column(9)];
    let (scene, _) = scene_of(Element::grid().size((210.0, 5.0)).columns(columns).children(cells));
    assert_near(box_of(&scene, "capped"), [40.0, 0.0, 20.0, 5.0]);
    assert_near(box_of(&scene, "double"), [110.0, 0.0, 100.0, 5.0]);
}

#[test]
fn an_unsized_grid_keeps_its_stars_at_the_size_of_their_children() {
    let grid = Element::grid().columns([Track::star(1.0); 3]).child(block(100.0, 5.0).column(1).name("a"));
    assert_near(box_of(&scene_of(grid).0, "a"), [0.0, 0.0, 100.0, 5.0]);
}

#[test]
fn a_spanning_child_shares_its_lack_among_the_auto_tracks_that_can_take_it() {
    let grid = Element::grid().rows([Track::AUTO.max(10.0), Track::AUTO]).child(block(5.0, 60.0).row_span(2));
    assert_near(box_of(&scene_of(grid.child(cell("second").row(1))).0, "second"), [0.0, 10.0, 5.0, 50.0]);
}

#[test]
fn wrapped_text_in_a_star_column_sizes_its_auto_row() {
    let text = Element::text_block("word ".repeat(40)).text_wrapping(TextWrapping::Wrap).column(1).name("text");
    let grid = Element::grid()
        .size((150.0, 900.0))
        .columns([Track::AUTO, Track::star(1.0)])
        .rows([Track::AUTO, Track::star(1.0)]);
    let (scene, _) = scene_of(grid.child(text).child(block(50.0, 5.0).row(1)).child(cell("rest").row(1).column(1)));
    let text = box_of(&scene, "text");
    assert!(text.height() > 100.0 && text.height() < 400.0, "{text:?}");
    assert_near(box_of(&scene, "rest"), [50.0, text.height(), 100.0, 900.0 - text.height()]);
}

#[test]
fn alignment_does_not_change_how_text_wraps() {
    let size = |alignment| {
        let text = Element::text_block("a few words that wrap").max_width(70.0).text_wrapping(TextWrapping::Wrap);
        let (scene, id) = scene_of(text.text_alignment(alignment));
        scene.element(id).unwrap().actual_size()
    };
    assert_eq!(size(TextAlignment::Center), size(TextAlignment::Left));
}

#[test]
fn a_viewbox_scales_its_child_as_far_as_its_direction_allows() {
    let viewbox = Element::viewbox().size((100.0, 100.0)).child(block(20.0, 10.0).name("a"));
    assert_near(box_of(&scene_of(viewbox.clone()).0, "a"), [0.0, 25.0, 100.0, 50.0]);
    assert_near(
        box_of(&scene_of(viewbox.stretch_direction(StretchDirection::DownOnly)).0, "a"),
        [40.0, 45.0, 20.0, 10.0],
    );
}

#[test]
fn a_stretched_shape_in_a_panel_is_fitted_and_then_aligned() {
    let triangle = Element::path(Geometry::parse("M5,5 H15 V10Z").unwrap()).stretch(Stretch::Uniform).name("a");
    assert_near(
        box_of(&scene_of(Element::border().size((100.0, 100.0)).child(triangle)).0, "a"),
        [0.0, 25.0, 100.0, 50.0],
    );
}

#[test]
fn scrolling_stops_at_the_end_of_the_content() {
    let (mut scene, viewer) = scene_of(Element::scroll_viewer().size((50.0, 40.0)).child(cell("page").height(100.0)));
    scene.edit(viewer).unwrap().scroll_offset((10.0, 500.0)).unwrap();
    assert_eq!(scene.element(viewer).unwrap().scroll_range(), DVec2::new(0.0, 60.0));
    assert_near(box_of(&scene, "page"), [0.0, -60.0, 50.0, 100.0]);
}

#[test]
fn an_edit_lays_out_again_only_what_it_can_affect() {
    let list = |name: &str| {
        let row = |index| Element::border().padding(1.0).child(block(10.0, 10.0).name(format!("{name}{index}")));
        Element::stack_panel().children((0..500).map(row))
    };
    let (mut scene, first) = scene_of(list("a"));
    scene.add(list("b")).unwrap();
    let loose = scene.add(block(1.0, 1.0)).unwrap();
    let mut work_of = |edit: &dyn Fn(&mut Scene)| {
        let before = layout_work(&scene);
        edit(&mut scene);
        layout_work(&scene) - before
    };
    // The block, its row and its list are each measured and arranged; the rows below only move.
    assert_eq!(work_of(&|scene| _ = scene.edit(scene.find("a7").unwrap()).unwrap().height(30.0).unwrap()), 6);
    assert_eq!(
        work_of(&|scene| _ = scene.edit(first).unwrap().position((5.0, 5.0)).unwrap().rotation_degrees(9.0).unwrap()),
        0
    );
    assert_eq!(work_of(&|scene| _ = scene.edit(loose).unwrap().width(80.0).unwrap()), 0);
    assert_near(box_of(&scene, "b499"), [1.0, 499.0 * 12.0 + 1.0, 10.0, 10.0]);
}

#[test]
fn sizes_that_overflow_leave_every_transform_finite() {
    let huge = || block(f64::MAX, f64::MAX).margin(f64::MAX);
    let grid =
        Element::grid().rows([Track::AUTO, Track::star(f64::MAX), Track::star(f64::MAX)]).child(huge().row_span(3));
    let (scene, top) =
        scene_of(Element::stack_panel().children([huge(), huge(), grid, Element::viewbox().child(huge())]));
    assert!(scene.subtree(top).all(|id| scene.element(id).unwrap().local_to_parent().is_finite()));
}

#[test]
fn a_change_visits_only_the_pens_in_host_units_below_it() {
    let pen =
        || block(9.0, 9.0).stroke(silverpoint_scene::Color::BLUE).stroke_units(silverpoint_scene::StrokeUnits::Host);
    let (mut scene, few) = scene_of(Element::canvas().children([pen(), block(1.0, 1.0), pen()]));
    scene.add(Element::canvas().children(vec![pen(); 1000])).unwrap();
    let label = scene.add(Element::text_block("0")).unwrap();
    let before = silverpoint_scene::backend::layout_work(&scene);
    scene.edit(few).unwrap().scale((2.0, 2.0)).unwrap();
    scene.edit(label).unwrap().text("1").unwrap();
    assert_eq!(silverpoint_scene::backend::layout_work(&scene) - before, 3 + 2);
}

#[test]
fn scrolling_and_attributes_lay_out_nothing_around_them() {
    let viewer = Element::scroll_viewer().height(20.0).child(block(9.0, 90.0).name("page"));
    let (mut scene, list) = scene_of(Element::stack_panel().children(vec![block(9.0, 9.0); 100]).child(viewer));
    let (viewer, before) = (scene.children(list).last().unwrap(), silverpoint_scene::backend::layout_work(&scene));
    scene.edit(viewer).unwrap().scroll_offset((0.0, 30.0)).unwrap().attribute("selected", "2").unwrap();
    assert_near(box_of(&scene, "page"), [0.0, 870.0, 9.0, 90.0]);
    assert_eq!(silverpoint_scene::backend::layout_work(&scene) - before, 1);
}
