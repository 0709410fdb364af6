//! Text boxes.

use silverpoint_geometry::Rect;
use silverpoint_scene::{ElementId, TextAlignment, TextDecoration};
use silverpoint_ui::controls::{self, ControlOptions};
use silverpoint_ui::{Harness, Input, Key, Modifiers, On, PointerButton, Result};

use crate::controls::{POSES, at, keys, note, part, posed, saying, upright};
use crate::{Log, seen};

const COMMAND: Modifiers = Modifiers::COMMAND;

fn copied(test: &mut Harness<Log>) -> Result<String> {
    test.ui.set_clipboard("");
    test.chord(COMMAND, 'c')?;
    Ok(test.ui.clipboard())
}

fn caret_in(test: &Harness<Log>, field: ElementId) -> Rect {
    test.ui.drawn_bounds(part(test, field, "caret"), field).unwrap()
}

#[test]
fn typing_and_deleting_raise_a_change_each() -> Result {
    let (mut test, [field]) = upright([controls::text_box("")]);
    test.type_text("\tHé😀 o")?;
    keys(&mut test, &[Key::Left, Key::Backspace, Key::Backspace, Key::Home, Key::Delete, Key::Backspace])?;
    assert_eq!((test.ui.text(field)?.as_str(), test.state.len()), ("éo", 8));
    Ok(())
}

#[test]
fn the_pointer_places_the_caret_and_selects_at_any_pose() -> Result {
    for pose in POSES {
        let (mut test, [field]) = posed(pose, [controls::text_box("alpha beta gamma")]);
        test.type_text("\t")?;
        test.key(Key::Home)?;
        let mut stops = Vec::new();
        for _ in 0..=16 {
            let caret = caret_in(&test, field);
            stops.push(at(&test, field, caret.min.x, caret.center().y));
            test.key(Key::Right)?;
        }
        test.drag(stops[2], stops[8])?;
        assert_eq!(copied(&mut test)?, "pha be");
        test.with_modifiers(Modifiers::SHIFT, |test| test.click(stops[13]))?;
        assert_eq!(copied(&mut test)?, "pha beta ga");
        test.click(stops[7])?;
        test.click(stops[7])?;
        assert_eq!(copied(&mut test)?, "beta");
        test.click(stops[7])?;
        assert_eq!(copied(&mut test)?, "alpha beta gamma");
        test.click(stops[5])?;
        test.type_text(",")?;
        assert_eq!(test.ui.text(field)?, "alpha, beta gamma");
    }
    Ok(())
}

#[test]
fn keys_select_and_the_clipboard_moves_text() -> Result {
    let (mut test, [field]) = upright([controls::text_box("one two")]);
    test.key(Key::Tab)?;
    assert_eq!(copied(&mut test)?, "one two", "Tab selects all");
    test.key(Key::End)?;
    test.with_modifiers(Modifiers::SHIFT, |test| keys(test, &[Key::Left; 4]))?;
    test.chord(COMMAND, 'x')?;
    test.key(Key::Home)?;
    test.chord(COMMAND, 'v')?;
    assert_eq!(test.ui.text(field)?, " twoone");
    test.ui.set_clipboard("a\r\nb\0");
    test.chord(COMMAND, 'a')?;
    test.chord(Modifiers::SHIFT, Key::Insert)?;
    assert_eq!(test.ui.text(field)?, "a b");
    Ok(())
}

#[test]
fn undo_goes_back_word_by_word_and_ends_when_the_text_is_set() -> Result {
    let (mut test, [field]) = upright([controls::text_box("")]);
    test.type_text("\tone two")?;
    keys(&mut test, &[Key::Backspace; 2])?;
    let mut texts = Vec::new();
    for key in "zzzzyy".chars() {
        test.chord(COMMAND, key)?;
        texts.push(test.ui.text(field)?);
    }
    assert_eq!(texts, ["one two", "one ", "", "", "one ", "one two"]);
    test.ui.set_text(field, "new")?;
    test.chord(COMMAND, 'z')?;
    test.type_text("s")?;
    assert_eq!(test.ui.text(field)?, "news");
    Ok(())
}

#[test]
fn composed_text_is_underlined_and_counts_only_once_committed() -> Result {
    let (mut test, [field, _]) = upright([controls::text_box("a"), controls::button("OK")]);
    keys(&mut test, &[Key::Tab, Key::End])?;
    test.input(Input::Preedit("にほ".into(), Some(6..6)))?;
    test.key(Key::Backspace)?;
    let shown = test.ui.element(part(&test, field, "text"))?.text().unwrap().spans()[1].clone();
    assert_eq!((shown.text.as_str(), shown.text_decoration), ("にほ", Some(TextDecoration::Underline)));
    assert_eq!((test.ui.text(field)?.as_str(), seen(&mut test).as_str()), ("a", ""));
    test.input(Input::Text("日本".into()))?;
    test.input(Input::Preedit("ご".into(), None))?;
    test.click((1.0, 1.0))?;
    assert_eq!(test.ui.text(field)?, "a日本ご");
    assert_eq!(saying(&test, field, "a日本ご"), part(&test, field, "text"));
    assert_eq!(test.ui.text_input_area(), None);
    Ok(())
}

#[test]
fn the_input_method_follows_the_caret_when_the_box_turns() -> Result {
    let (mut test, [field]) = upright([controls::text_box("abc")]);
    keys(&mut test, &[Key::Tab, Key::End])?;
    test.ui.edit(field)?.rotation_degrees(90.0)?;
    test.wait(0.0)?;
    let drawn = test.ui.drawn_bounds(part(&test, field, "caret"), None).unwrap();
    assert!(test.ui.text_input_area().unwrap().center().distance(drawn.center()) < 1e-3);
    Ok(())
}

#[test]
fn a_long_line_scrolls_to_keep_the_caret_in_view() -> Result {
    let (mut test, [field]) = upright([controls::text_box("")]);
    let inside = Rect::new(10.0, 0.0, 180.0, 32.0);
    test.key(Key::Tab)?;
    for text in ["wide words ".repeat(8), " ".repeat(60)] {
        test.type_text(&text)?;
        assert!(inside.contains_rect(caret_in(&test, field)) && caret_in(&test, field).min.x > 180.0);
    }
    test.key(Key::Home)?;
    assert_eq!(caret_in(&test, field).min.x, 11.0);
    Ok(())
}

#[test]
fn the_caret_of_centred_text_is_at_its_glyphs() -> Result {
    let (mut test, [field]) = upright([controls::text_box("").text_alignment(TextAlignment::Center).font_size(20.0)]);
    test.type_text("\tmid")?;
    let width = test.ui.element(part(&test, field, "text"))?.actual_size().x;
    assert!((caret_in(&test, field).max.x - (100.0 + width / 2.0)).abs() < 0.1);
    Ok(())
}

#[test]
fn a_text_area_breaks_lines_moves_through_them_and_scrolls() -> Result {
    let (mut test, [area]) = upright([controls::text_area("").height(72.0)]);
    test.type_text("\t1\n2\n3\n4\n5\n6")?;
    assert!(Rect::new(0.0, 0.0, 200.0, 72.0).contains_rect(caret_in(&test, area)));
    keys(&mut test, &[Key::Up, Key::PageUp])?;
    test.type_text("!")?;
    assert_eq!(test.ui.text(area)?, "1\n2!\n3\n4\n5\n6");
    assert!(caret_in(&test, area).min.y >= 0.0);
    Ok(())
}

#[test]
fn keys_that_it_uses_fire_no_shortcut_and_the_others_bubble() -> Result {
    let (mut test, [field]) = upright([controls::text_box("")]);
    for (modifiers, key) in [
        (Modifiers::NONE, Key::Char('d')),
        (Modifiers::NONE, Key::Delete),
        (COMMAND, Key::Char('z')),
        (COMMAND, Key::Char('s')),
    ] {
        test.ui.on_shortcut(modifiers, key, move |log, _| note(log, format!("{key:?}")));
    }
    test.ui.focus(field);
    test.ui.on(field, On::KeyDown, |log, _, event| {
        event.key().filter(|key| !matches!(key, Key::Char(_))).map_or(Ok(()), |key| note(log, format!("{key:?}")))
    });
    keys(&mut test, &[Key::Char('d'), Key::Delete, Key::Enter, Key::Escape])?;
    test.with_modifiers(COMMAND, |test| keys(test, &[Key::Char('z'), Key::Char('s')]))?;
    assert_eq!(seen(&mut test), "Enter, Escape, Char('s')");
    Ok(())
}

#[test]
fn read_only_and_the_length_limit_hold_for_typing_and_pasting() -> Result {
    let (mut test, [fixed, short]) =
        upright([controls::text_box("keep").read_only(), controls::text_box("").max_length(3)]);
    test.type_text("\tx")?;
    test.chord(COMMAND, 'x')?;
    test.type_text("\té")?;
    test.chord(COMMAND, 'v')?;
    test.type_text("z")?;
    assert_eq!([test.ui.text(fixed)?, test.ui.text(short)?], ["keep", "éke"]);
    Ok(())
}

#[test]
fn the_placeholder_shows_only_while_it_is_empty() -> Result {
    let (mut test, [field]) = upright([controls::text_box("").placeholder("Name")]);
    let placeholder = saying(&test, field, "Name");
    assert!(test.ui.is_active(placeholder));
    assert_eq!(test.ui.element(field)?.layout_box().height(), 32.0);
    test.type_text("\tA")?;
    assert!(!test.ui.is_active(placeholder));
    assert_eq!(test.ui.element(field)?.layout_box().height(), 32.0);
    Ok(())
}

#[test]
fn the_caret_blinks_for_a_while_and_then_rests_lit() -> Result {
    let (mut test, [field]) = upright([controls::text_box("")]);
    test.type_text("\ta")?;
    let opacity = |test: &Harness<Log>| test.ui.get(part(test, field, "caret")).unwrap().opacity();
    test.wait(0.7)?;
    assert_eq!(opacity(&test), 0.0);
    test.wait(5.0)?;
    assert_eq!((opacity(&test), test.ui.idle_seconds()), (1.0, None));
    Ok(())
}

#[test]
fn its_own_menu_cuts_without_taking_the_focus() -> Result {
    let (mut test, [field]) = upright([controls::text_box("word")]);
    test.ui.on(field, On::Blur, |log, _, _| note(log, "Blur"));
    test.key(Key::Tab)?;
    test.click_with(PointerButton::Secondary, at(&test, field, 20.0, 16.0))?;
    test.type_text("?")?;
    test.click_on(saying(&test, test.ui.popup().unwrap(), "Cut"))?;
    assert_eq!([test.ui.text(field)?, test.ui.clipboard(), seen(&mut test)], ["", "word", "Change 0"]);
    Ok(())
}

#[test]
fn the_space_that_presses_a_button_is_not_typed_where_the_focus_goes() -> Result {
    let (mut test, [button, field]) = upright([controls::button("Edit"), controls::text_box("")]);
    test.ui.on(button, On::Click, move |_, ui, _| {
        ui.focus(field);
        Ok(())
    });
    test.type_text("\t a b")?;
    assert_eq!(test.ui.text(field)?, "a b");
    Ok(())
}

#[test]
fn an_emoji_is_deleted_and_stepped_over_whole() -> Result {
    for emoji in [
        "🇵🇹",
        "1\u{FE0F}\u{20E3}",
        "👩‍👩‍👧",
        "👍🏽",
        "\u{2764}\u{FE0F}",
        "🏴\u{E0067}\u{E0062}\u{E0077}\u{E006C}\u{E0073}\u{E007F}",
    ] {
        let (mut test, [field]) = upright([controls::text_box(format!("a{}", emoji.repeat(4)))]);
        test.click_on(field)?;
        [Key::End, Key::Backspace, Key::Left, Key::Left, Key::Delete].into_iter().try_for_each(|key| test.key(key))?;
        test.type_text("b")?;
        assert_eq!(test.ui.text(field)?, format!("a{emoji}b{emoji}"));
    }
    Ok(())
}

#[test]
fn steps_by_word_end_in_wrapped_text_of_mixed_direction() -> Result {
    for width in (100..=200).step_by(10) {
        let note = controls::text_area("הקובץ C:/Users/דני/Documents/דוח_שנתי_final.docx");
        let (mut test, [note]) = upright([note.size((f64::from(width), 200.0))]);
        test.click_on(note)?;
        for key in [Key::Left, Key::Right] {
            test.chord(COMMAND, Key::End)?;
            test.key(Key::Home)?;
            test.chord(Modifiers::CONTROL | Modifiers::SHIFT, key)?;
            assert_ne!(copied(&mut test)?, "", "{key:?} at {width}");
            (0..30).try_for_each(|_| test.chord(Modifiers::CONTROL, key))?;
        }
    }
    Ok(())
}
