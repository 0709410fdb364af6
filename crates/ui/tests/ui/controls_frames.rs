//! Tabs, dialogs, expanders, splitters and tool bars.

use silverpoint_scene::{Color, Element, Track};
use silverpoint_ui::accesskit::{Action, Role};
use silverpoint_ui::controls::{self, ControlOptions};
use silverpoint_ui::{Key, Modifiers, On, Result};

use crate::controls::{POSES, at, keys, note, part, posed, saying, upright};
use crate::controls_access::{ask, ask_node, node, outline};
use crate::controls_lists::{in_popup, tip};
use crate::seen;

#[test]
fn tabs_turn_by_pointer_keys_and_action_and_skip_the_disabled() -> Result {
    for pose in POSES {
        let pages = [("A", controls::text_box("first")), ("B", controls::label("second"))];
        let (mut test, [tabs]) = posed(
            pose,
            [controls::tabs(pages).child(controls::tab_item("C", controls::label("third")).enabled(false))],
        );
        let (strip, second) = (part(&test, tabs, "tabs"), saying(&test, tabs, "second"));
        assert!(!test.ui.is_active(second));
        test.click_on(saying(&test, strip, "B"))?;
        assert!(test.ui.is_active(second) && seen(&mut test).starts_with("Change 0"));
        keys(&mut test, &[Key::Right, Key::Tab])?;
        assert_eq!(test.ui.text(test.ui.focused().unwrap())?, "first");
        test.chord(Modifiers::CONTROL, Key::Tab)?;
        assert_eq!((test.ui.selected_index(tabs)?, test.ui.focused()), (Some(1), Some(strip)));
        assert_eq!(outline(&test, test.ui.accessibility_id(strip)), "TabList()[Tab(A) Tab(B) Tab(C)]");
        let first = node(&test, strip).children()[0];
        ask_node(&mut test, first, Action::Click, None)?;
        assert_eq!((test.ui.selected_index(tabs)?, test.ui.items(tabs)?.concat().as_str()), (Some(0), "ABC"));
    }
    Ok(())
}

#[test]
fn a_dialog_keeps_the_input_inside_and_gives_the_focus_back() -> Result {
    let (mut test, [behind]) = upright([controls::button("Behind")]);
    test.ui.on_shortcut(Modifiers::NONE, Key::Delete, |log, _| note(log, "Shortcut"));
    test.key(Key::Tab)?;
    let buttons = [controls::button("OK").default_button().name("ok"), controls::button("Cancel").cancel_button()];
    let body =
        Element::stack_panel().child(controls::text_box("")).child(controls::combo_box(["x", "y"])).children(buttons);
    for close in [Key::Escape, Key::Space] {
        let dialog = test.ui.open_dialog(controls::dialog("Rename", body.clone()))?;
        test.ui.on(dialog, On::Click, |log, ui, event| note(log, ui.text(event.source()).unwrap_or_default()));
        test.click(at(&test, behind, 2.0, 2.0) - glam::DVec2::X * 200.0)?;
        keys(&mut test, &[Key::Enter, Key::Tab, Key::Delete, Key::F(4)])?;
        test.click_on(in_popup(&test, "y"))?;
        for _ in 0..6 {
            test.key(Key::Tab)?;
            assert!(test.ui.ancestry(test.ui.focused().unwrap()).any(|id| id == dialog));
        }
        ask(&mut test, behind, Action::Click, None)?;
        assert!(node(&test, dialog).is_modal() && node(&test, dialog).label() == Some("Rename"));
        test.key(close)?;
        assert_eq!((seen(&mut test).as_str(), test.ui.popup(), test.ui.focused()), ("OK, Cancel", None, Some(behind)));
    }
    Ok(())
}

#[test]
fn an_expander_opens_by_pointer_key_and_action_and_not_by_its_content() -> Result {
    let (mut test, [more]) = upright([controls::expander("More", controls::button("Inner"))]);
    let inner = saying(&test, more, "Inner");
    test.click_on(saying(&test, more, "More"))?;
    test.key(Key::Space)?;
    assert!(!test.ui.is_active(inner));
    let toggle = part(&test, more, "toggle");
    ask(&mut test, toggle, Action::Expand, None)?;
    test.click_on(inner)?;
    assert_eq!((node(&test, toggle).is_expanded(), node(&test, toggle).label()), (Some(true), Some("More")));
    assert_eq!(seen(&mut test).matches("Change").count(), 3);
    Ok(())
}

#[test]
fn a_splitter_moves_the_edge_within_the_limits_of_the_tracks() -> Result {
    for pose in POSES {
        let pane = |name: &str, column| Element::border().fill(Color::GRAY).name(name).column(column);
        let grid = Element::grid().height(80.0).columns([Track::star(1.0).min(40.0), Track::AUTO, Track::star(1.0)]);
        let (mut test, _) = posed(
            pose,
            [grid.children([pane("left", 0), controls::splitter().name("bar").column(1), pane("right", 2)])],
        );
        let [left, bar] = ["left", "bar"].map(|name| test.ui.find(name).unwrap());
        let width = |test: &silverpoint_ui::Harness<_>| test.ui.element(left).unwrap().actual_size().x.round();
        test.drag(at(&test, bar, 3.0, 9.0), at(&test, bar, 33.0, 50.0))?;
        assert_eq!(width(&test), 127.0);
        test.key(Key::Left)?;
        ask(&mut test, bar, Action::Increment, None)?;
        assert_eq!(width(&test), 107.0);
        test.drag(at(&test, bar, 3.0, 9.0), at(&test, bar, -150.0, 9.0))?;
        assert_eq!(width(&test), 40.0);
    }
    Ok(())
}

#[test]
fn a_tool_bar_has_arrow_keys_and_tips_on_its_disabled_buttons() -> Result {
    let button = |name: &str| controls::button(name).name(name).tooltip(format!("{name}!"));
    let (mut test, [bar]) =
        upright([controls::tool_bar([button("A"), controls::separator(), button("B").enabled(false), button("C")])]);
    let [first, off, last] = ["A", "B", "C"].map(|name| test.ui.find(name).unwrap());
    test.click_on(first)?;
    keys(&mut test, &[Key::Right, Key::Enter])?;
    ask(&mut test, first, Action::Click, None)?;
    assert_eq!((test.ui.focused(), test.state.len(), node(&test, bar).role()), (Some(last), 3, Role::Toolbar));
    test.move_to(at(&test, off, 9.0, 9.0))?;
    test.wait(1.0)?;
    assert_eq!(tip(&test).unwrap().1, "B!");
    test.ui.edit(off)?.attribute("tooltip", "Not now")?;
    test.wait(0.0)?;
    assert_eq!(tip(&test).unwrap().1, "Not now");
    test.move_to((1.0, 1.0))?;
    assert_eq!(tip(&test), None);
    Ok(())
}

#[test]
fn tabs_have_their_titles_in_a_scene_with_no_ui() -> Result {
    let mut scene = silverpoint_scene::Scene::new();
    let tabs = scene.add(controls::tabs([("One", Element::canvas()), ("Two", Element::canvas())]))?;
    let strip = controls::part(&scene, tabs, "tabs").ok_or("there is no strip")?;
    let titles: Vec<_> = scene.subtree(strip).filter_map(|id| Some(scene.get(id)?.text()?.to_string())).collect();
    assert_eq!(titles, ["One", "Two"]);
    Ok(())
}
