//! Menu bars, submenus, and fingers.

use silverpoint_scene::{Color, Element, ElementId};
use silverpoint_ui::accesskit::{Action, Toggled};
use silverpoint_ui::controls::{self, ControlOptions, menu_item, submenu};
use silverpoint_ui::{Harness, Input, Key, Modifiers, On, Result};

use crate::controls::{at, keys, note, saying, upright};
use crate::controls_access::{ask, ask_node, node, node_of};
use crate::controls_lists::in_popup;
use crate::{Log, seen};

fn with_bar() -> (Harness<Log>, [ElementId; 2]) {
    let file = submenu("File", [menu_item("New"), submenu("Recent", [menu_item("a.txt"), menu_item("b.txt")])]);
    let view = submenu("View", [menu_item("Grid").checked(false).name("grid")]);
    let (mut test, ids) = upright([controls::menu_bar([file, view]), controls::text_box("")]);
    test.ui.on(ids[0], On::Click, |log, ui, event| {
        event.set_handled();
        note(log, ui.text(event.source())?)
    });
    test.ui.focus(ids[1]);
    (test, ids)
}

#[test]
fn the_pointer_opens_menus_and_submenus_and_moves_along_the_bar() -> Result {
    let (mut test, [bar, field]) = with_bar();
    let (file, view) = (test.point_on(saying(&test, bar, "File"))?, test.point_on(saying(&test, bar, "View"))?);
    test.click(view)?;
    test.move_to(file)?;
    let (new, recent) = (test.point_on(in_popup(&test, "New"))?, test.point_on(in_popup(&test, "Recent"))?);
    test.move_to(recent)?;
    let opened = test.ui.popup().unwrap();
    test.move_to(new)?;
    assert!(!test.ui.contains(opened) && test.ui.popup().is_some());
    test.move_to(recent)?;
    test.click_on(in_popup(&test, "b.txt"))?;
    assert_eq!((seen(&mut test).as_str(), test.ui.popup(), test.ui.focused()), ("b.txt", None, Some(field)));
    Ok(())
}

#[test]
fn the_keys_reach_every_item_and_a_tick_turns() -> Result {
    let (mut test, [_, field]) = with_bar();
    keys(&mut test, &[Key::F(10), Key::Down, Key::Down, Key::Right, Key::Left, Key::Enter, Key::Enter])?;
    test.chord(Modifiers::ALT, 'f')?;
    keys(&mut test, &[Key::Right, Key::Enter])?;
    assert_eq!((seen(&mut test).as_str(), test.ui.focused()), ("a.txt, Grid, Change 0", Some(field)));
    assert!(test.ui.is_checked(test.ui.find("grid").unwrap())?);
    keys(&mut test, &[Key::F(10), Key::Down, Key::Escape, Key::Escape])?;
    assert_eq!((test.ui.popup(), test.ui.focused()), (None, Some(field)));
    Ok(())
}

#[test]
fn assistive_technology_opens_a_menu_and_takes_an_item() -> Result {
    let (mut test, [bar, _]) = with_bar();
    let view = node(&test, bar).children()[1];
    ask_node(&mut test, view, Action::Click, None)?;
    let grid = test.ui.accessibility_tree().focus;
    assert_eq!(node_of(&test, grid).toggled(), Some(Toggled::False));
    ask_node(&mut test, grid, Action::Click, None)?;
    assert!(seen(&mut test).starts_with("Grid"));
    Ok(())
}

#[test]
fn a_context_menu_is_no_child_and_a_long_press_opens_it_without_a_click() -> Result {
    let (mut test, [board]) =
        upright([Element::canvas().height(80.0).fill(Color::WHITE).label("Board").context_menu([menu_item("Paste")])]);
    test.ui.clear(board)?;
    let point = at(&test, board, 20.0, 20.0);
    test.input(Input::Touch(1, point))?;
    test.wait(0.7)?;
    test.input(Input::TouchEnded(1))?;
    assert_eq!(
        (test.ui.popup_owner(), test.ui.children(board).count(), seen(&mut test).as_str()),
        (Some(board), 0, "")
    );
    test.key(Key::Escape)?;
    ask(&mut test, board, Action::ShowContextMenu, None)?;
    in_popup(&test, "Paste");
    Ok(())
}

#[test]
fn a_flick_glides_on_raises_scroll_events_and_comes_to_rest() -> Result {
    let (mut test, [viewer]) =
        upright([Element::scroll_viewer().height(200.0).child(Element::border().height(5000.0).fill(Color::GRAY))]);
    test.ui.on(viewer, On::Scroll, |log, _, _| note(log, "Scroll"));
    for y in [180.0, 160.0, 140.0, 120.0] {
        test.advance(0.02)?;
        let point = at(&test, viewer, 50.0, y);
        test.input(Input::Touch(1, point))?;
    }
    test.input(Input::TouchEnded(1))?;
    test.wait(3.0)?;
    let scrolled = test.ui.element(viewer)?.scroll_offset().y;
    assert!((370.0..385.0).contains(&scrolled), "60 by the finger, and 1000 a second for 0.325: {scrolled}");
    assert!(test.state.len() > 10 && test.ui.idle_seconds().is_none());
    Ok(())
}
