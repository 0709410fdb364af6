use glam::DVec2;
use silverpoint_scene::{Element, Rect};
use silverpoint_ui::{Harness, Input, Key, Modifiers, On};

use crate::{Log, logging, seen, square};

fn form(kinds: &[On]) -> Harness<Log> {
    let field = |name, x| square(name, x, 0.0, 20.0).focusable(true);
    let fields =
        [field("last", 0.0).tab_index(1), field("a", 30.0), field("off", 60.0).enabled(false), field("b", 90.0)];
    logging(fields.into_iter().chain([field("by click", 120.0).tab_index(-1)]), kinds)
}

fn focused(test: &Harness<Log>) -> &str {
    test.ui.focused().and_then(|id| test.ui.get(id)?.name()).unwrap_or("none")
}

#[test]
fn tab_goes_round_the_enabled_stops_by_index_and_then_document_order() {
    let mut test = form(&[]);
    for expected in ["a", "b", "last", "a"] {
        test.key(Key::Tab).unwrap();
        assert_eq!(focused(&test), expected);
    }
    test.chord(Modifiers::SHIFT, Key::Tab).unwrap();
    assert_eq!(focused(&test), "last");
}

#[test]
fn a_press_moves_the_focus_first_and_keys_bubble_from_it() {
    let mut test = form(&[On::Focus, On::Press, On::Text]);
    test.click((125.0, 5.0)).unwrap();
    test.type_text("x").unwrap();
    assert_eq!(seen(&mut test), "Focus by click, Focus root, Press by click, Press root, Text by click, Text root");
    test.click((190.0, 190.0)).unwrap();
    assert_eq!(focused(&test), "none");
}

#[test]
fn the_ring_follows_a_keyboard_focus_and_leaves_nothing_behind() {
    let mut test = form(&[]);
    let (root, count) = (test.ui.root(), test.ui.element_count());
    test.ui.enable_undo(root).unwrap();
    test.ui.edit(root).unwrap().scale((2.0, 2.0)).unwrap();
    test.key(Key::Tab).unwrap();
    let overlay = test.ui.overlay().unwrap();
    let (ring, expected) =
        (test.ui.drawn_bounds(overlay, None).unwrap(), Rect::new(60.0, 0.0, 40.0, 40.0).inflated(3.0));
    assert!(ring.min.abs_diff_eq(expected.min, 0.05) && ring.max.abs_diff_eq(expected.max, 0.05), "{ring:?}");
    test.click((65.0, 5.0)).unwrap();
    assert!(test.ui.element_count() == count && !test.ui.can_undo());
}

#[test]
fn an_element_that_is_removed_loses_the_focus() {
    let mut test = form(&[On::Blur]);
    test.key(Key::Tab).unwrap();
    let id = test.ui.focused().unwrap();
    test.ui.remove(id).unwrap();
    test.advance(0.0).unwrap();
    assert_eq!((seen(&mut test).as_str(), focused(&test)), ("Blur a", "none"));
    assert!(!test.ui.focus(id));
}

#[test]
fn a_shortcut_needs_just_its_modifiers_and_a_key_that_no_handler_took() {
    let mut test = form(&[]);
    for (modifiers, key) in [(Modifiers::COMMAND, 'z'), (Modifiers::NONE, '+')] {
        test.ui.on_shortcut(modifiers, key, move |log, _| {
            log.push(key.into());
            Ok(())
        });
    }
    test.key('z').unwrap();
    test.chord(Modifiers::COMMAND | Modifiers::SHIFT, 'z').unwrap();
    test.chord(Modifiers::COMMAND, 'Z').unwrap();
    test.chord(Modifiers::SHIFT, '+').unwrap();
    let root = test.ui.root();
    test.ui.on(root, On::KeyDown, |_, _, event| {
        event.set_handled();
        Ok(())
    });
    test.key('+').unwrap();
    assert_eq!(seen(&mut test), "z, +");
}

#[test]
fn the_root_is_laid_out_in_the_window_and_may_refuse_to_close() {
    let mut test = logging([], &[]);
    let root = test.ui.set_root(Element::grid()).unwrap();
    test.input(Input::Resized(DVec2::new(640.0, 480.0))).unwrap();
    assert_eq!(test.ui.element(root).unwrap().actual_size(), DVec2::new(640.0, 480.0));
    let guard = test.ui.on(root, On::Close, |_, _, event| {
        event.set_handled();
        Ok(())
    });
    test.input(Input::CloseRequested).unwrap();
    assert!(!test.ui.is_exiting());
    test.ui.cancel(guard);
    test.input(Input::CloseRequested).unwrap();
    assert!(test.ui.is_exiting());
}
