//! Dragging and snapping.

use glam::{DAffine2, DVec2};
use silverpoint_geometry::Rect;
use silverpoint_scene::{Color, Element, ElementId};
use silverpoint_ui::{App, Drag, Harness, Input, Key, Modifiers, Ui};

use crate::editor::*;

fn position(test: &Editor, id: ElementId) -> DVec2 {
    test.ui.element(id).unwrap().position()
}

#[test]
fn the_grabbed_point_stays_under_the_pointer_under_any_transform_and_while_the_view_moves() {
    let mut random = fastrand::Rng::with_seed(2);
    for _ in 0..30 {
        let (mut test, [card]) = editor(random_view(&mut random), [card(10.0, 0.0).rotation_degrees(40.0)]);
        let (from, to) = (on_screen(&test, card, (30.0, 20.0)), DVec2::new(100.0, 100.0 + 300.0 * random.f64()));
        pull(&mut test, from, to);
        assert_near(on_screen(&test, card, (30.0, 20.0)), to);
        test.input(Input::Wheel(DVec2::new(70.0, 100.0))).unwrap();
        assert_near(on_screen(&test, card, (30.0, 20.0)), to);
        let (sheet, view) = (test.state.sheet, random_view(&mut random));
        test.ui.edit(sheet).unwrap().transform(view).unwrap();
        test.advance(0.0).unwrap();
        assert_near(on_screen(&test, card, (30.0, 20.0)), to);
    }
}

#[test]
fn an_element_that_a_panel_lays_out_is_dragged_by_its_transform() {
    let mut ui = Ui::<Drag>::new("Panels", (400.0, 400.0));
    let tile = Element::rectangle(40.0, 40.0).fill(Color::RED).transform_origin((0.5, 0.5)).rotation_degrees(30.0);
    ui.add(Element::viewbox().size((200.0, 200.0)).child(Element::grid().child(tile.name("tile")))).unwrap();
    ui.observe(None, |drag, ui, event| drag.handle(ui, event, &[event.source()]));
    let mut test = Harness::new(App::new(ui, Drag::new())).unwrap();
    test.drag((390.0, 390.0), (300.0, 390.0)).unwrap();
    test.drag((100.0, 100.0), (250.0, 130.0)).unwrap();
    let to_host = test.ui.local_to_host(test.ui.find("tile").unwrap()).unwrap();
    assert_near(to_host.transform_point2(DVec2::splat(20.0)), (250.0, 130.0));
}

#[test]
fn a_child_that_is_dragged_with_its_parent_moves_once() {
    let mut ui = Ui::<Drag>::new("Family", (400.0, 400.0));
    let parent = ui.add(Element::canvas()).unwrap();
    let child = ui.add_to(parent, card(0.0, 0.0)).unwrap();
    ui.observe(None, move |drag, ui, event| drag.handle(ui, event, &[child, parent]));
    let mut test = Harness::new(App::new(ui, Drag::new())).unwrap();
    test.drag((10.0, 10.0), (60.0, 10.0)).unwrap();
    assert_near(test.ui.local_to_host(child).unwrap().translation, (50.0, 0.0));
}

#[test]
fn a_drag_of_several_is_one_undo_step() {
    let (mut test, [a, b]) = editor(DAffine2::IDENTITY, [card(0.0, 0.0), card(200.0, 0.0)]);
    choose(&mut test, &[a, b]);
    test.drag((50.0, 30.0), (50.0, 230.0)).unwrap();
    assert_eq!([position(&test, a), position(&test, b)], [DVec2::new(0.0, 200.0), DVec2::new(200.0, 200.0)]);
    let moved = test.ui.undo_state();
    assert!(test.ui.undo() && !test.ui.can_undo());
    assert_eq!([position(&test, a), position(&test, b)], [DVec2::ZERO, DVec2::new(200.0, 0.0)]);
    assert_ne!(test.ui.undo_state(), moved);
    assert!(test.ui.redo());
    assert_eq!(test.ui.undo_state(), moved);
}

#[test]
fn escape_cancels_a_drag_with_or_without_a_history() {
    for has_history in [true, false] {
        let (mut test, [a, b]) = editor(DAffine2::IDENTITY, [card(0.0, 0.0), card(200.0, 0.0)]);
        if !has_history {
            test.ui.disable_undo();
        }
        choose(&mut test, &[a, b]);
        pull(&mut test, (50.0, 30.0), (70.0, 40.0));
        assert_eq!(test.state.drag.items().collect::<Vec<_>>(), [a, b]);
        test.key(Key::Escape).unwrap();
        test.move_to((80.0, 40.0)).unwrap();
        let_go(&mut test);
        assert_eq!((position(&test, a), test.ui.can_undo()), (DVec2::ZERO, false));
        assert_eq!(test.state.selection.items(), [a, b], "letting go is no click");
    }
}

#[test]
fn a_trembling_click_moves_nothing() {
    let (mut test, [card]) = editor(DAffine2::IDENTITY, [card(3.0, 3.0)]);
    snap_to_grid_and_neighbors(&mut test);
    test.drag((50.0, 30.0), (52.0, 31.0)).unwrap();
    assert_eq!((position(&test, card), test.ui.can_undo()), (DVec2::splat(3.0), false));
}

#[test]
fn shift_keeps_a_drag_to_one_axis_from_the_moment_it_is_pressed() {
    let (mut test, [card]) = editor(DAffine2::IDENTITY, [card(0.0, 0.0)]);
    pull(&mut test, (50.0, 30.0), (250.0, 70.0));
    test.input(Input::KeyDown(Key::Shift)).unwrap();
    assert_eq!(position(&test, card), DVec2::new(200.0, 0.0));
}

#[test]
fn shortcuts_wait_for_a_drag_and_losing_the_window_ends_it() {
    let (mut test, [card]) = editor(DAffine2::IDENTITY, [card(0.0, 0.0)]);
    test.ui.on_shortcut(Modifiers::NONE, Key::Delete, move |_, ui| Ok(ui.remove(card)?));
    pull(&mut test, (50.0, 30.0), (150.0, 30.0));
    test.key(Key::Delete).unwrap();
    test.input(Input::Deactivated).unwrap();
    test.move_to((400.0, 400.0)).unwrap();
    assert_eq!(position(&test, card), DVec2::new(100.0, 0.0));
}

#[test]
fn removing_what_is_dragged_ends_the_drag() {
    let (mut test, [a, b]) = editor(DAffine2::IDENTITY, [card(0.0, 0.0), card(200.0, 0.0)]);
    choose(&mut test, &[a, b]);
    pull(&mut test, (50.0, 30.0), (50.0, 130.0));
    test.ui.remove(a).unwrap();
    test.move_to((50.0, 230.0)).unwrap();
    assert_eq!((position(&test, b), test.state.drag.items().count()), (DVec2::new(200.0, 100.0), 0));
}

#[test]
fn a_neighbour_wins_over_the_grid_and_shows_a_guide_until_the_drop() {
    let (mut test, [moved, _]) = editor(DAffine2::IDENTITY, [card(0.0, 0.0), card(311.0, 403.0)]);
    snap_to_grid_and_neighbors(&mut test);
    choose(&mut test, &[moved]);
    let elements = test.ui.element_count();
    pull(&mut test, (50.0, 30.0), (265.0, 138.0));
    assert_eq!(position(&test, moved), DVec2::new(211.0, 100.0), "its right edge is on the other's left");
    let guide = Some(Rect::new(311.0, 100.5, 1.0, 363.0));
    assert!(test.ui.subtree(test.ui.root()).any(|id| test.ui.drawn_bounds(id, None) == guide));
    test.input(Input::KeyDown(Key::Alt)).unwrap();
    assert_eq!(position(&test, moved), DVec2::new(215.0, 108.0));
    let_go(&mut test);
    assert_eq!(test.ui.element_count(), elements);
}

#[test]
fn the_pull_of_a_neighbour_is_the_same_on_screen_at_any_zoom() {
    for zoom in [0.5, 1.0, 3.0] {
        for (gap, is_pulled) in [(5.0, true), (8.0, false)] {
            let view = DAffine2::from_scale(DVec2::splat(zoom));
            let (mut test, [moved, _]) = editor(view, [card(0.0, 0.0), card(111.0, 103.0)]);
            snap_to_grid_and_neighbors(&mut test);
            test.drag((10.0, 10.0), (10.0 + 111.0 * zoom + gap, 10.0)).unwrap();
            assert_eq!((position(&test, moved).x - 111.0).abs() < 1e-9, is_pulled, "zoom {zoom}, gap {gap}");
        }
    }
}

#[test]
fn escape_takes_back_the_drag_and_nobody_elses_edits() -> silverpoint_ui::Result {
    let (mut test, [dragged, other]) = editor(DAffine2::IDENTITY, [card(0.0, 0.0), card(300.0, 300.0)]);
    test.move_to((10.0, 10.0))?;
    test.input(Input::ButtonDown(silverpoint_ui::PointerButton::Primary))?;
    test.move_to((40.0, 40.0))?;
    test.ui.edit(dragged)?.width(70.0)?;
    test.ui.remove(other)?;
    test.move_to((50.0, 50.0))?;
    test.key(Key::Escape)?;
    let looks =
        |test: &Editor| test.ui.get(dragged).map(|card| (card.position().x, card.width(), test.ui.contains(other)));
    assert_eq!(looks(&test), Some((0.0, Some(70.0), false)));
    assert!(test.ui.undo());
    assert_eq!((looks(&test), test.ui.can_undo()), (Some((0.0, Some(100.0), true)), false));
    Ok(())
}

#[test]
fn a_cancelled_drag_leaves_no_step_even_of_what_followed_it() -> silverpoint_ui::Result {
    let (mut test, [dragged, shadow]) = editor(DAffine2::IDENTITY, [card(0.0, 0.0), card(0.0, 300.0)]);
    test.ui.edit(shadow)?.opacity(0.5)?;
    test.ui.undo();
    let root = test.ui.root();
    test.ui.on(root, silverpoint_ui::On::Edited, move |_, ui, _| {
        let x = ui.element(dragged)?.position().x;
        Ok(ui.edit(shadow)?.position((x, 300.0)).map(drop)?)
    });
    test.move_to((10.0, 10.0))?;
    test.input(Input::ButtonDown(silverpoint_ui::PointerButton::Primary))?;
    test.move_to((40.0, 40.0))?;
    test.key(Key::Escape)?;
    test.wait(0.1)?;
    assert_eq!((test.ui.can_undo(), test.ui.can_redo(), test.ui.undo_state()), (false, true, 0));
    Ok(())
}
