//! Selection, and following changes.

use glam::{DAffine2, DVec2};
use silverpoint_geometry::Rect;
use silverpoint_hit::ProbeMode;
use silverpoint_scene::{Color, Element, Geometry, Scene, StrokeUnits};
use silverpoint_ui::{App, Band, Changes, Harness, Input, Key, Modifiers, PointerButton, Selection, Ui};

use crate::editor::*;

fn three_cards() -> [Element; 3] {
    [card(50.0, 50.0), card(250.0, 50.0), card(250.0, 250.0)]
}

#[test]
fn a_click_chooses_one_and_with_a_modifier_adds_or_takes_out() {
    let (mut test, [a, b, c]) = editor(DAffine2::IDENTITY, three_cards());
    test.click_on(a).unwrap();
    test.with_modifiers(Modifiers::SHIFT, |test| test.click_on(c).and(test.click_on(b))).unwrap();
    assert_eq!(test.state.selection.items(), [a, c, b]);
    test.with_modifiers(Modifiers::COMMAND, |test| test.click_on(c)).unwrap();
    test.click_with(PointerButton::Secondary, (100.0, 80.0)).unwrap();
    assert_eq!(test.state.selection.items(), [a, b]);
    test.click_on(b).unwrap();
    assert_eq!(test.state.selection.items(), [b]);
}

#[test]
fn a_click_on_the_background_clears_and_one_outside_the_viewport_does_not() {
    let (mut test, [a, ..]) = editor(DAffine2::IDENTITY, three_cards());
    let elements = test.ui.element_count();
    test.click_on(a).unwrap();
    test.click((100.0, 650.0)).unwrap();
    test.click((700.0, 650.0)).unwrap();
    assert_eq!(test.state.selection.items(), [a]);
    test.click((700.0, 500.0)).unwrap();
    assert_eq!((test.state.selection.items(), test.ui.element_count()), (&[][..], elements));
}

#[test]
fn a_marquee_takes_what_it_touches_or_only_what_it_holds() {
    let (mut test, [a, b, c]) = editor(DAffine2::IDENTITY, three_cards());
    test.drag((10.0, 10.0), (260.0, 200.0)).unwrap();
    assert_eq!(test.state.selection.items(), [a, b]);
    test.state.selection.set_band(Band::Marquee, ProbeMode::Contains);
    test.drag((260.0, 200.0), (10.0, 10.0)).unwrap();
    test.with_modifiers(Modifiers::SHIFT, |test| test.drag((400.0, 400.0), (200.0, 200.0))).unwrap();
    assert_eq!(test.state.selection.items(), [a, c]);
}

#[test]
fn a_lasso_leaves_out_what_is_only_in_its_box() {
    let (mut test, [a, _, c]) = editor(DAffine2::IDENTITY, three_cards());
    test.input(Input::KeyDown(Key::Alt)).unwrap();
    pull(&mut test, (10.0, 10.0), (160.0, 10.0));
    for corner in [(160.0, 200.0), (400.0, 200.0), (400.0, 400.0), (10.0, 400.0)] {
        test.move_to(corner).unwrap();
    }
    let_go(&mut test);
    assert_eq!(test.state.selection.items(), [a, c]);
}

#[test]
fn escape_gives_back_the_selection_from_before_the_band() {
    let (mut test, [a, _, c]) = editor(DAffine2::IDENTITY, three_cards());
    choose(&mut test, &[c]);
    pull(&mut test, (10.0, 10.0), (100.0, 100.0));
    assert_eq!(test.state.selection.items(), [a]);
    test.key(Key::Escape).unwrap();
    let_go(&mut test);
    assert_eq!(test.state.selection.items(), [c]);
}

#[test]
fn a_marquee_keeps_its_corner_and_its_catch_while_the_view_pans() {
    let (mut test, [a, b, _]) = editor(DAffine2::IDENTITY, three_cards());
    pull(&mut test, (10.0, 10.0), (200.0, 200.0));
    test.input(Input::Wheel(DVec2::new(-200.0, 0.0))).unwrap();
    assert_eq!(test.state.selection.items(), [a, b]);
}

#[test]
fn the_highlight_follows_edits_and_undo_at_a_constant_width() {
    let (mut test, [a, b, _]) = editor(DAffine2::from_scale(DVec2::splat(2.0)), three_cards());
    choose(&mut test, &[a, b]);
    let highlight = test.ui.children(test.ui.parent(test.state.sheet).unwrap()).nth(1).unwrap();
    test.ui.remove(b).unwrap();
    test.ui.end_undo_step();
    test.ui.edit(a).unwrap().size((20.0, 20.0)).unwrap();
    test.advance(0.0).unwrap();
    let shown = |test: &Editor| test.ui.drawn_bounds(highlight, None).unwrap();
    assert_eq!(test.state.selection.items(), [a]);
    assert!(shown(&test).min.distance(DVec2::splat(99.0)) + shown(&test).max.distance(DVec2::splat(141.0)) < 0.05);
    test.ui.undo();
    test.advance(0.0).unwrap();
    assert!(shown(&test).max.distance(DVec2::new(301.0, 221.0)) < 0.05);
}

#[test]
fn an_item_that_is_one_shape_to_the_pointer_is_outlined_as_that_shape() {
    let disc = Element::ellipse(80.0, 80.0).position((10.0, 10.0)).fill(Color::RED);
    let badge = Element::canvas().child(disc).child(card(0.0, 0.0).hit_testable(false));
    let (mut test, [badge]) = editor(DAffine2::IDENTITY, [badge]);
    choose(&mut test, &[badge]);
    let mark = test.ui.subtree(test.ui.parent(test.state.sheet).unwrap()).filter_map(|id| test.ui.get(id));
    let mark = mark.into_iter().find(|mark| mark.stroke_units() == StrokeUnits::Host).unwrap();
    assert_eq!(mark.geometry(), Some(&Geometry::ellipse((40.0, 40.0), (40.0, 40.0))));
    assert_eq!(test.ui.transform_between(mark.id(), badge).unwrap().translation, DVec2::splat(10.0));
}

#[test]
fn the_root_itself_can_be_the_canvas() {
    let mut ui = Ui::<Selection>::new("Plain", (400.0, 400.0));
    let (root, card) = (ui.root(), ui.add(card(50.0, 50.0)).unwrap());
    ui.observe(None, |selection, ui, event| selection.handle(ui, event));
    let mut test = Harness::new(App::new(ui, Selection::new(root))).unwrap();
    test.drag((10.0, 10.0), (300.0, 300.0)).unwrap();
    assert_eq!(test.state.items(), [card]);
    assert_eq!(test.ui.region_bounds(root, None), Some(Rect::new(50.0, 50.0, 100.0, 60.0)));
}

#[test]
fn changes_name_the_item_for_an_edit_below_it_and_for_its_going_and_coming() {
    let mut scene = Scene::new();
    let (sheet, outside) = (scene.add(Element::canvas()).unwrap(), scene.add(card(0.0, 0.0)).unwrap());
    let item = scene.add_to(sheet, Element::canvas().child(card(0.0, 0.0).name("part"))).unwrap();
    let mut changes = Changes::new(sheet);
    scene.enable_undo(sheet).unwrap();
    changes.take(&scene);

    scene.edit(outside).unwrap().move_by((1.0, 0.0)).unwrap();
    scene.edit(sheet).unwrap().move_by((1.0, 0.0)).unwrap();
    assert_eq!(changes.take(&scene), []);
    scene.edit(scene.find("part").unwrap()).unwrap().width(5.0).unwrap();
    assert_eq!(changes.take(&scene), [item]);
    scene.remove(item).unwrap();
    assert_eq!(changes.take(&scene), [item]);
    scene.undo();
    assert_eq!(changes.take(&scene), [item]);
    scene.remove(scene.find("part").unwrap()).unwrap();
    assert_eq!(changes.take(&scene), [item]);
    scene.reparent(item, scene.root()).unwrap();
    assert_eq!(changes.take(&scene), [item]);
}

#[test]
fn only_the_chosen_items_near_the_window_have_a_highlight_wherever_it_goes() {
    let (mut test, []) = editor(DAffine2::IDENTITY, []);
    let (sheet, camera) = (test.state.sheet, test.state.camera.clone());
    let items: Vec<_> =
        (0..2000).map(|at| test.ui.add_to(sheet, card(f64::from(at) * 200.0, 100.0)).unwrap()).collect();
    choose(&mut test, &items);
    for (x, zoom) in [(0.0, 1.0), (150_000.0, 1.0), (150_300.0, 1.0), (90_000.0, 0.1), (90_000.0, 3.0)] {
        camera.set_zoom(&mut test.ui, zoom).unwrap();
        camera.center_on(&mut test.ui, (x, 130.0)).unwrap();
        test.wait(0.02).unwrap();
        let view = camera.visible_area(&test.ui).unwrap();
        let is_mark = |&id: &_| test.ui.get(id).is_some_and(|it| it.stroke().is_some());
        let marks: Vec<_> = test.ui.subtree(test.ui.root()).filter(is_mark).collect();
        let lefts: Vec<_> =
            marks.iter().map(|&id| test.ui.transform_between(id, sheet).unwrap().translation.x).collect();
        let in_view = (0..2000).map(|at| f64::from(at) * 200.0).filter(|&x| x + 100.0 >= view.min.x && x <= view.max.x);
        assert!(in_view.clone().all(|x| lefts.iter().any(|left| (left - x).abs() < 0.01)), "at {x}, {zoom}");
        assert!(marks.len() <= 2 * in_view.count() + 3, "{} marks at {x}, {zoom}", marks.len());
    }
}
