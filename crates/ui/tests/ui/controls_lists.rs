//! List boxes, combo boxes, menus, tool tips and popups.

use silverpoint_geometry::Rect;
use silverpoint_scene::{Color, Element, ElementId};
use silverpoint_ui::controls::{self, ControlOptions};
use silverpoint_ui::{Harness, Input, Key, Modifiers, On, Placement, PointerButton, Result};

use crate::controls::{POSES, at, keys, note, posed, saying, upright};
use crate::{Log, seen};

const FRUIT: [&str; 6] = ["Apple", "Apricot", "Banana", "Blueberry", "Cherry", "Date"];

pub(crate) fn in_popup(test: &Harness<Log>, text: &str) -> ElementId {
    saying(test, test.ui.popup().unwrap(), text)
}

fn is_in_window(test: &Harness<Log>, id: ElementId) -> bool {
    let bounds = test.ui.get(id).unwrap().layout_box().transformed(test.ui.local_to_host(id).unwrap());
    Rect::from_size(test.ui.size()).inflated(1e-6).contains_rect(bounds)
}

pub(crate) fn tip(test: &Harness<Log>) -> Option<(ElementId, String)> {
    let bubble =
        test.ui.subtree(test.ui.root()).find(|&id| test.ui.get(id).unwrap().attribute("role") == Some("ToolTip"))?;
    Some((bubble, test.ui.text(test.ui.children(bubble).next()?).ok()?))
}

#[test]
fn a_list_selects_by_pointer_and_keys_and_scrolls_to_the_selection() -> Result {
    for pose in POSES {
        let (mut test, [list]) = posed(pose, [controls::list_box(FRUIT).height(92.0)]);
        test.click_on(saying(&test, list, "Apricot"))?;
        assert_eq!((test.ui.selected_index(list)?, seen(&mut test).as_str()), (Some(1), "Change 0, Click 0"));
        assert!(test.point_on(saying(&test, list, "Date")).is_err());
        for (key, index) in
            [(Key::Down, 2), (Key::End, 5), (Key::Down, 5), (Key::Up, 4), (Key::PageUp, 0), (Key::PageDown, 5)]
        {
            test.key(key)?;
            assert_eq!(test.ui.selected_index(list)?, Some(index));
            test.point_on(saying(&test, list, FRUIT[index]))?;
        }
        assert_eq!(test.state.len(), 5);
    }
    Ok(())
}

#[test]
fn typing_finds_an_item_and_a_pause_starts_again() -> Result {
    let (mut test, [list]) = upright([controls::list_box(FRUIT)]);
    test.key(Key::Tab)?;
    for (typed, index) in [("bl", 3), ("a", 0), ("a", 1), ("bbb", 2), ("q", 2)] {
        test.type_text(typed)?;
        assert_eq!(test.ui.selected_index(list)?, Some(index), "{typed}");
        test.wait(1.5)?;
    }
    Ok(())
}

#[test]
fn new_items_replace_the_old_and_the_selection() -> Result {
    let (mut test, [list, combo]) =
        upright([controls::list_box(FRUIT).selected(2), controls::combo_box(FRUIT).selected(2)]);
    for id in [list, combo] {
        test.ui.set_items(id, ["X", "Y"])?;
        assert_eq!((test.ui.items(id)?, test.ui.selected_index(id)?), (vec!["X".to_owned(), "Y".to_owned()], None));
        test.ui.set_selected_index(id, 1)?;
        test.point_on(id)?;
        assert!(test.ui.is_active(saying(&test, id, "Y")));
    }
    assert_eq!(seen(&mut test), "");
    Ok(())
}

#[test]
fn a_drop_down_turns_with_its_combo_box_and_a_click_chooses() -> Result {
    for pose in POSES {
        let (mut test, [combo]) = posed(pose, [controls::combo_box(FRUIT)]);
        test.click_on(combo)?;
        let corner = at(&test, test.ui.popup().unwrap(), 200.0, 0.0);
        assert!(corner.distance(at(&test, combo, 200.0, 36.0)) < 1e-6);
        test.click_on(in_popup(&test, "Banana"))?;
        assert_eq!((test.ui.selected_index(combo)?, test.ui.popup(), test.ui.focused()), (Some(2), None, Some(combo)));
        assert_eq!(seen(&mut test), "Click 0, Change 0");
    }
    Ok(())
}

#[test]
fn a_combo_box_works_by_keyboard_open_and_closed() -> Result {
    let (mut test, [combo, next]) = upright([controls::combo_box(FRUIT).selected(0), controls::button("Next")]);
    keys(&mut test, &[Key::Tab, Key::Down, Key::Space, Key::Down, Key::Escape])?;
    assert_eq!((test.ui.selected_index(combo)?, test.ui.popup()), (Some(1), None));
    test.chord(Modifiers::ALT, Key::Down)?;
    test.type_text("c\n")?;
    assert_eq!(test.ui.selected_index(combo)?, Some(4));
    keys(&mut test, &[Key::F(4), Key::Tab])?;
    assert_eq!((test.ui.popup(), test.ui.focused()), (None, Some(next)));
    Ok(())
}

#[test]
fn a_drop_down_stays_inside_the_window() -> Result {
    for (position, zoom) in [((700.0, 760.0), 1.0), ((-100.0, 10.0), 1.0), ((0.0, 400.0), 9.0)] {
        let (mut test, _) = upright([]);
        let combo = test.ui.add(
            controls::combo_box((0..40).map(|n| n.to_string())).selected(30).position(position).scale((zoom, zoom)),
        )?;
        test.type_text("\t ")?;
        assert!(is_in_window(&test, test.ui.popup().unwrap()), "{position:?}");
        test.click_on(in_popup(&test, "29"))?;
        assert_eq!(test.ui.selected_index(combo)?, Some(29));
    }
    Ok(())
}

#[test]
fn a_popup_closes_for_each_reason_and_leaves_nothing_behind() -> Result {
    type Reason = fn(&mut Harness<Log>, [ElementId; 2]) -> Result;
    let reasons: [Reason; 6] = [
        |test, _| test.key(Key::Escape),
        |test, [button, _]| test.click(at(test, button, 20.0, 16.0)),
        |test, _| test.input(Input::Deactivated),
        |test, [button, _]| Ok(test.ui.focus(button).then_some(()).ok_or("no focus")?),
        |test, [_, combo]| Ok(test.ui.edit(combo)?.enabled(false).map(drop)?),
        |test, [_, combo]| Ok(test.ui.remove(combo)?),
    ];
    for close in reasons {
        let (mut test, ids) = upright([controls::button("Delete"), controls::combo_box(FRUIT)]);
        test.click_on(ids[1])?;
        seen(&mut test);
        close(&mut test, ids)?;
        test.wait(0.0)?;
        assert_eq!(
            (test.ui.popup(), test.ui.children(test.ui.root()).count(), seen(&mut test)),
            (None, 1, String::new())
        );
    }
    Ok(())
}

#[test]
fn the_applications_own_popup_can_hold_controls_and_gives_the_focus_back() -> Result {
    let (mut test, [owner]) = upright([controls::button("Rename")]);
    test.ui.focus(owner);
    let field = test.ui.open_popup(owner, controls::text_box(""), Placement::Below)?;
    test.click_on(field)?;
    test.type_text("new")?;
    assert_eq!(test.ui.text(field)?, "new");
    test.key(Key::Escape)?;
    assert_eq!((test.ui.popup(), test.ui.focused()), (None, Some(owner)));
    Ok(())
}

fn with_menu(pose: (f64, f64)) -> (Harness<Log>, ElementId) {
    let item = |name: &str| controls::menu_item(name).name(name);
    let items = [item("Cut").enabled(false), item("Copy"), controls::separator(), item("Delete")];
    let (mut test, [owner]) = posed(pose, [controls::button("Owner").context_menu(items)]);
    for name in ["Cut", "Copy", "Delete"] {
        let item = test.ui.find(name).unwrap();
        test.ui.on(item, On::Click, move |log, _, _| note(log, name));
    }
    (test, owner)
}

#[test]
fn a_context_menu_opens_at_the_pointer_and_its_click_is_not_its_owners() -> Result {
    for pose in POSES {
        let (mut test, owner) = with_menu(pose);
        let (label, point) = (saying(&test, owner, "Owner"), test.point_on(owner)?);
        test.click_with(PointerButton::Secondary, point)?;
        let popup = test.ui.popup().unwrap();
        assert_eq!(at(&test, popup, 10.0, 0.0), point.round() + glam::DVec2::X * 10.0);
        test.click(at(&test, in_popup(&test, "Cut"), 5.0, 5.0))?;
        test.click_on(in_popup(&test, "Delete"))?;
        assert_eq!(
            (seen(&mut test).as_str(), test.ui.popup(), test.ui.context_menu_target()),
            ("Delete", None, Some(label))
        );
    }
    Ok(())
}

#[test]
fn a_context_menu_works_by_keyboard_and_keeps_keys_from_shortcuts() -> Result {
    let (mut test, _) = with_menu(POSES[0]);
    test.ui.on_shortcut(Modifiers::NONE, Key::Delete, |log, _| note(log, "Shortcut"));
    keys(&mut test, &[Key::Tab, Key::Menu, Key::Delete, Key::Down, Key::Enter])?;
    test.chord(Modifiers::SHIFT, Key::F(10))?;
    keys(&mut test, &[Key::Down, Key::Down, Key::Space])?;
    assert_eq!(seen(&mut test), "Delete, Copy");
    Ok(())
}

#[test]
fn a_drag_with_the_secondary_button_opens_no_menu() -> Result {
    let (mut test, owner) = with_menu(POSES[0]);
    test.move_to(at(&test, owner, 20.0, 16.0))?;
    test.input(Input::ButtonDown(PointerButton::Secondary))?;
    test.move_to(at(&test, owner, 120.0, 16.0))?;
    test.input(Input::ButtonUp(PointerButton::Secondary))?;
    assert_eq!(test.ui.popup(), None);
    Ok(())
}

#[test]
fn a_tool_tip_waits_shows_the_innermost_and_goes_with_the_pointer() -> Result {
    let (mut test, _) = upright([]);
    let dot = Element::ellipse(20.0, 20.0).fill(Color::RED).tooltip("Dot");
    let panel = test.ui.add(
        Element::canvas()
            .size((50.0, 50.0))
            .position((750.0, 750.0))
            .fill(Color::GRAY)
            .tooltip("The whole panel")
            .child(dot),
    )?;
    test.move_to((760.0, 760.0))?;
    test.wait(0.3)?;
    assert_eq!(tip(&test), None);
    test.wait(0.5)?;
    assert_eq!(tip(&test).unwrap().1, "Dot");
    test.move_to((795.0, 795.0))?;
    test.wait(1.0)?;
    let (bubble, text) = tip(&test).unwrap();
    assert!(text == "The whole panel" && is_in_window(&test, bubble) && test.ui.idle_seconds().is_none());
    test.ui.remove(panel)?;
    test.wait(0.0)?;
    assert_eq!(tip(&test), None);
    Ok(())
}

#[test]
fn a_tool_tip_shows_for_the_keyboard_focus_until_a_key() -> Result {
    let (mut test, _) = upright([controls::button("Save").tooltip("Writes the file")]);
    test.key(Key::Tab)?;
    test.wait(1.0)?;
    assert_eq!(tip(&test).unwrap().1, "Writes the file");
    test.key(Key::Escape)?;
    assert_eq!(tip(&test), None);
    Ok(())
}

#[test]
fn items_take_the_font_of_their_list_as_it_changes() -> Result {
    let (mut test, [list, combo]) = upright([controls::list_box(FRUIT), controls::combo_box(FRUIT).font_size(9.0)]);
    for size in [20.0, 30.0, 14.0] {
        test.ui.edit(list)?.font_size(size)?;
        test.wait(0.0)?;
        assert_eq!(test.ui.element(saying(&test, list, "Date"))?.font_size(), size);
    }
    test.click_on(combo)?;
    assert_eq!(test.ui.element(in_popup(&test, "Date"))?.font_size(), 9.0);
    Ok(())
}
