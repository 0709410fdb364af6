//! Toggle buttons, number and password boxes, editable combo boxes, colour pickers, and third states.

use silverpoint_markup::to_xaml;
use silverpoint_scene::{Color, Variant};
use silverpoint_ui::accesskit::{Action, ActionData, Role, Toggled};
use silverpoint_ui::controls::{self, ControlOptions};
use silverpoint_ui::{Input, Key, Modifiers, On, Result};

use crate::controls::{POSES, at, keys, note, part, posed, upright};
use crate::controls_access::{ask, node};
use crate::controls_lists::in_popup;
use crate::seen;

fn text(text: &str) -> Option<ActionData> {
    Some(ActionData::Value(text.into()))
}

#[test]
fn toggle_buttons_stay_down_and_a_group_has_one_down() -> Result {
    let tool = |name| controls::toggle_button(name).group("tools");
    let (mut test, ids @ [bold, pen, eraser]) = upright([controls::toggle_button("B"), tool("Pen"), tool("Eraser")]);
    test.click_on(pen)?;
    test.type_text("\t ")?;
    ask(&mut test, bold, Action::Click, None)?;
    assert_eq!(ids.map(|id| test.ui.is_checked(id).unwrap()), [true, false, true]);
    assert_eq!([pen, eraser].map(|id| node(&test, id).toggled()), [Some(Toggled::False), Some(Toggled::True)]);
    Ok(())
}

#[test]
fn space_after_a_click_clicks_when_it_comes_up_unless_a_press_came_between() -> Result {
    let (mut test, [button]) = upright([controls::button("Delete")]);
    test.click_on(button)?;
    test.key(Key::Space)?;
    test.input(Input::KeyDown(Key::Space))?;
    test.drag((9.0, 9.0), (90.0, 90.0))?;
    test.input(Input::KeyUp(Key::Space))?;
    assert_eq!(seen(&mut test), "Click 0, Click 0");
    Ok(())
}

#[test]
fn a_three_state_check_box_goes_round_by_pointer_key_and_action() -> Result {
    let (mut test, [all]) = upright([controls::check_box("All").three_state()]);
    test.click_on(all)?;
    test.key(Key::Space)?;
    assert_eq!(
        (test.ui.property(all, "IsChecked")?, node(&test, all).toggled()),
        (Variant::Null, Some(Toggled::Mixed))
    );
    assert!(test.ui.is_active(part(&test, all, "dash")));
    ask(&mut test, all, Action::Click, None)?;
    assert_eq!(node(&test, all).toggled(), Some(Toggled::False));
    Ok(())
}

#[test]
fn an_indeterminate_bar_moves_until_it_has_a_value() -> Result {
    let (mut test, [bar]) = upright([controls::progress_bar(0.0..=1.0).indeterminate()]);
    test.wait(0.9)?;
    let level = test.ui.layout_bounds(part(&test, bar, "sweep"), bar).unwrap();
    assert_eq!((level.min.x.round(), level.max.x.round(), node(&test, bar).numeric_value()), (140.0, 200.0, None));
    let settled = test.ui.revision();
    test.advance(0.0)?;
    assert_eq!(test.ui.revision(), settled);
    test.ui.set_property(bar, "IsIndeterminate", false)?;
    test.wait(0.1)?;
    assert_eq!(test.ui.idle_seconds(), None);
    Ok(())
}

#[test]
fn a_number_box_is_stepped_by_arrows_keys_and_actions() -> Result {
    for pose in POSES {
        let (mut test, [count]) = posed(pose, [controls::number_box(0.0..=20.0).step(0.5).value(3.0)]);
        test.click_on(part(&test, count, "up"))?;
        keys(&mut test, &[Key::PageUp, Key::Down])?;
        ask(&mut test, count, Action::Increment, None)?;
        assert_eq!((test.ui.value(count)?, test.ui.text(count)?.as_str()), (8.5, "8.5"));
        ask(&mut test, count, Action::SetValue, Some(ActionData::NumericValue(99.0)))?;
        assert_eq!((node(&test, count).role(), node(&test, count).numeric_value()), (Role::SpinButton, Some(20.0)));
    }
    Ok(())
}

#[test]
fn a_number_box_takes_what_is_typed_at_enter_and_never_guesses() -> Result {
    let (mut test, [count]) = upright([controls::number_box(f64::NEG_INFINITY..=f64::INFINITY)]);
    test.key(Key::Tab)?;
    for (typed, value) in [
        (" 12.5 ", 12.5),
        ("2,25", 2.25),
        ("1,500", 2.25),
        ("1,500.5", 1500.5),
        ("many", 1500.5),
        ("\u{2212}3", -3.0),
        ("1e999", -3.0),
    ] {
        test.chord(Modifiers::COMMAND, 'a')?;
        test.type_text(&format!("{typed}\n"))?;
        assert_eq!((test.ui.value(count)?, test.ui.text(count)?), (value, value.to_string()), "{typed}");
    }
    assert_eq!(seen(&mut test).matches("Change").count(), 4);
    test.type_text("7")?;
    keys(&mut test, &[Key::Escape, Key::Enter])?;
    assert_eq!(test.ui.value(count)?, -3.0);
    Ok(())
}

#[test]
fn a_password_is_edited_like_text_and_never_shown_copied_saved_or_undone() -> Result {
    let (mut test, [field]) = upright([controls::password_box().max_length(7)]);
    let root = test.ui.root();
    test.ui.enable_undo(root)?;
    test.click_on(field)?;
    test.type_text("sésame")?;
    keys(&mut test, &[Key::Left, Key::Left, Key::Backspace, Key::Delete])?;
    test.type_text("XYZW")?;
    assert_eq!(test.ui.text(field)?, "sésXYZe");
    test.chord(Modifiers::COMMAND, 'a')?;
    ['c', 'x', 'z'].into_iter().try_for_each(|key| test.chord(Modifiers::COMMAND, key))?;
    assert_eq!(
        (test.ui.text(field)?.as_str(), test.ui.clipboard().as_str(), test.ui.can_undo()),
        ("sésXYZe", "", false)
    );
    assert_eq!((node(&test, field).role(), node(&test, field).value()), (Role::PasswordInput, Some("•••••••")));
    assert!(!format!("{}{:?}", to_xaml(&test.ui, root)?, test.ui.accessibility_tree()).contains("XYZ"));
    ask(&mut test, field, Action::SetValue, text("new"))?;
    assert_eq!(test.ui.text(field)?, "new");
    Ok(())
}

#[test]
fn an_editable_combo_box_takes_any_text_or_an_item() -> Result {
    let (mut test, [font]) = upright([controls::combo_box(["Sans", "Serif"]).editable()]);
    let state =
        |test: &silverpoint_ui::Harness<_>| (test.ui.text(font).unwrap(), test.ui.selected_index(font).unwrap());
    test.click(at(&test, font, 30.0, 16.0))?;
    test.type_text("My own")?;
    assert_eq!((state(&test), test.ui.popup()), (("My own".into(), None), None));
    test.click_on(part(&test, font, "opener"))?;
    test.click_on(in_popup(&test, "Serif"))?;
    assert_eq!(state(&test), ("Serif".into(), Some(1)));
    keys(&mut test, &[Key::Up, Key::F(4)])?;
    test.type_text("!")?;
    assert_eq!(state(&test), ("Sans!".into(), None));
    ask(&mut test, font, Action::SetValue, text("Serif"))?;
    assert_eq!((state(&test).1, node(&test, font).value()), (Some(1), Some("Serif")));
    Ok(())
}

#[test]
fn a_colour_is_picked_by_pointer_keys_text_and_action() -> Result {
    let (mut test, [picker]) = upright([controls::color_picker(Color::BLUE)]);
    test.click_on(picker)?;
    let plane = part(&test, test.ui.popup().unwrap(), "plane");
    test.drag(at(&test, plane, 50.0, 50.0), at(&test, plane, -20.0, -20.0))?;
    assert_eq!(test.ui.color(picker)?, Color::WHITE);
    keys(&mut test, &[Key::Right; 50])?;
    assert_eq!(test.ui.color(picker)?, Color::BLUE, "white keeps the hue");
    keys(&mut test, &[Key::Tab, Key::Home])?;
    assert_eq!(test.ui.color(picker)?, Color::RED);
    test.type_text("\t\t12a5c4\n")?;
    assert_eq!(
        (test.ui.color(picker)?, test.ui.popup(), test.ui.focused()),
        (Color::hex(0x12A5C4), None, Some(picker))
    );
    seen(&mut test);
    ask(&mut test, picker, Action::SetValue, text("Orange"))?;
    assert_eq!((test.ui.color(picker)?, seen(&mut test).as_str()), (Color::ORANGE, "Change 0"));
    Ok(())
}

#[test]
fn a_text_box_of_one_line_lets_up_and_down_through() -> Result {
    let (mut test, [field]) = upright([controls::text_box("a")]);
    test.ui.on(field, On::KeyDown, |log, _, event| note(log, format!("{:?}", event.key())));
    test.ui.focus(field);
    keys(&mut test, &[Key::Up, Key::Left, Key::Down])?;
    assert_eq!(seen(&mut test), "Some(Up), Some(Down)");
    Ok(())
}

#[test]
fn a_screen_reader_gets_whole_characters_and_their_places() {
    let (test, [field]) = upright([controls::text_box("ae\u{301}🇵🇹b")]);
    let run = crate::controls_access::node_of(&test, node(&test, field).children()[0]);
    assert_eq!(run.character_lengths(), [1, 3, 8, 1]);
    assert!(run.character_positions().unwrap().windows(2).all(|pair| pair[0] < pair[1]));
}
