use glam::DVec2;
use silverpoint_scene::{Cursor, Element, ElementId, Layers, Visibility};
use silverpoint_ui::{Harness, Input, On, PointerButton};

use crate::{Log, logging, seen, square};

const DOWN: Input = Input::ButtonDown(PointerButton::Primary);
const UP: Input = Input::ButtonUp(PointerButton::Primary);

/// `a` and `b` side by side in `group`, over `under`.
fn nested(kinds: &[On]) -> (Harness<Log>, ElementId) {
    let group = Element::canvas().name("group").children([square("a", 0.0, 0.0, 20.0), square("b", 30.0, 0.0, 20.0)]);
    let test = logging([square("under", 0.0, 0.0, 100.0), group], kinds);
    let a = test.ui.find("a").unwrap();
    (test, a)
}

fn capture_on_press(test: &mut Harness<Log>, id: ElementId) {
    test.ui.on(id, On::Press, move |_, ui, _| if ui.capture_pointer(id) { Ok(()) } else { Err("no capture".into()) });
}

#[test]
fn an_event_bubbles_from_the_topmost_element_and_covered_ones_get_nothing() {
    let (mut test, _) = nested(&[On::Press, On::Wheel]);
    test.click((5.0, 5.0)).unwrap();
    test.wheel((150.0, 150.0), 1.0).unwrap();
    assert_eq!(seen(&mut test), "Press a, Press group, Press root, Wheel root");
}

#[test]
fn a_handled_event_reaches_only_observers() {
    let (mut test, a) = nested(&[On::Press]);
    test.ui.on(a, On::Press, |_, _, event| {
        event.set_handled();
        Ok(())
    });
    let root = test.ui.root();
    test.ui.observe(root, |log, _, event| {
        log.extend(event.is_handled().then(|| format!("observed {:?}", event.kind())));
        Ok(())
    });
    test.click((5.0, 5.0)).unwrap();
    assert_eq!(seen(&mut test), "Press a, observed Press");
}

#[test]
fn leaves_come_before_enters_and_both_before_the_move() {
    let (mut test, _) = nested(&[On::Enter, On::Leave, On::Move]);
    test.move_to((5.0, 5.0)).unwrap();
    assert_eq!(seen(&mut test), "Enter a, Enter group, Enter root, Move a, Move group, Move root");
    test.move_to((25.0, 5.0)).unwrap();
    assert_eq!(seen(&mut test), "Leave a, Leave group, Enter under, Move under, Move root");
    test.input(Input::PointerLeft).unwrap();
    assert_eq!((seen(&mut test).as_str(), test.ui.pointer()), ("Leave under, Leave root", None));
}

#[test]
fn an_element_that_moves_under_a_still_pointer_is_entered() {
    let (mut test, a) = nested(&[On::Enter, On::Leave]);
    test.move_to((60.0, 60.0)).unwrap();
    seen(&mut test);
    test.ui.edit(a).unwrap().position((50.0, 50.0)).unwrap().cursor(Cursor::Hand).unwrap();
    test.advance(0.0).unwrap();
    assert_eq!(seen(&mut test), "Leave under, Enter a, Enter group");
    assert_eq!((test.ui.cursor(), test.ui.pointer_in(a)), (Cursor::Hand, Some(DVec2::splat(10.0))));
}

#[test]
fn a_handler_may_remove_its_own_element_which_still_gets_its_leave() {
    let (mut test, a) = nested(&[On::Press, On::Leave, On::Click]);
    test.ui.on(a, On::Press, move |_, ui, _| Ok(ui.remove(a)?));
    test.ui.on(a, On::Leave, move |_, ui, _| Ok(ui.edit(a)?.opacity(1.0).map(drop)?));
    test.click((5.0, 5.0)).unwrap();
    assert_eq!(seen(&mut test), "Press a, Press group, Press root, Leave a, Leave group, Click root");
}

#[test]
fn a_click_goes_to_what_both_press_and_release_were_over() {
    let (mut test, _) = nested(&[On::Click]);
    test.drag((5.0, 5.0), (35.0, 5.0)).unwrap();
    test.click_with(PointerButton::Secondary, (5.0, 5.0)).unwrap();
    assert_eq!(seen(&mut test), "Click group, Click root");
}

#[test]
fn a_double_click_is_two_clicks_close_in_time_and_place() {
    let mut test = logging([square("a", 0.0, 0.0, 50.0)], &[On::DoubleClick]);
    for (pause, x, expected) in
        [(0.0, 5.0, ""), (0.6, 5.0, ""), (0.1, 20.0, ""), (0.1, 21.0, "DoubleClick a, DoubleClick root")]
    {
        test.wait(pause).unwrap();
        test.click((x, 5.0)).unwrap();
        assert_eq!(seen(&mut test), expected);
    }
}

#[test]
fn the_captor_gets_every_event_with_no_enter_leave_or_click_until_the_release() {
    let (mut test, a) = nested(&[On::Enter, On::Leave, On::Release, On::Click, On::CaptureLost]);
    assert!(!test.ui.capture_pointer(a));
    capture_on_press(&mut test, a);
    test.move_to((5.0, 5.0)).unwrap();
    seen(&mut test);
    test.drag((5.0, 5.0), (35.0, 5.0)).unwrap();
    let expected =
        "Release a, Release group, Release root, Leave a, Enter b, CaptureLost a, CaptureLost group, CaptureLost root";
    assert_eq!(seen(&mut test), expected);
}

#[test]
fn removing_collapsing_or_disabling_the_captor_releases_capture() {
    for way in 0..3 {
        let (mut test, a) = nested(&[On::CaptureLost, On::Leave]);
        capture_on_press(&mut test, a);
        test.move_to((5.0, 5.0)).unwrap();
        test.input(DOWN).unwrap();
        let group = test.ui.parent(a).unwrap();
        match way {
            0 => test.ui.remove(a).unwrap(),
            1 => _ = test.ui.edit(group).unwrap().visibility(Visibility::Collapsed).unwrap(),
            _ => _ = test.ui.edit(a).unwrap().enabled(false).unwrap(),
        }
        test.advance(0.0).unwrap();
        assert!(test.ui.captor().is_none() && seen(&mut test).starts_with("Leave a, Leave group, CaptureLost a"));
    }
}

#[test]
fn losing_the_windows_focus_ends_drags_without_a_click_and_releases_keys() {
    let (mut test, a) = nested(&[On::Click, On::KeyUp]);
    capture_on_press(&mut test, a);
    test.move_to((5.0, 5.0)).unwrap();
    [DOWN, Input::KeyDown('w'.into()), Input::Deactivated, UP].into_iter().for_each(|input| test.input(input).unwrap());
    assert_eq!(seen(&mut test), "KeyUp root");
    assert!(test.ui.captor().is_none() && !test.ui.is_key_down('w') && !test.ui.is_button_down(PointerButton::Primary));
}

#[test]
fn the_pointer_passes_through_other_layers_and_finds_within_its_radius() {
    let mut test =
        logging([square("a", 0.0, 0.0, 20.0), square("bullet", 0.0, 0.0, 50.0).layers(Layers::layer(1))], &[On::Press]);
    test.click((22.0, 5.0)).unwrap();
    test.ui.set_pick_radius(3.0);
    test.click((22.0, 5.0)).unwrap();
    assert_eq!(seen(&mut test), "Press root, Press a, Press root");
}

#[test]
fn one_finger_clicks_and_two_pinch() {
    let mut test = logging([square("a", 0.0, 0.0, 100.0)], &[On::Click, On::Leave]);
    let root = test.ui.root();
    test.ui.on(root, On::Pinch, |log, _, event| {
        log.push(format!("× {} about {} by {}", event.scale(), event.position(), event.delta()));
        Ok(())
    });
    let at = |finger, x| Input::Touch(finger, DVec2::new(x, 10.0));
    [at(1, 10.0), Input::TouchEnded(1)].into_iter().for_each(|input| test.input(input).unwrap());
    assert_eq!(seen(&mut test), "Click a, Click root, Leave a, Leave root");
    [at(1, 10.0), at(2, 30.0), at(2, 50.0), Input::TouchEnded(1), at(2, 60.0)]
        .into_iter()
        .for_each(|input| test.input(input).unwrap());
    assert_eq!(seen(&mut test), "× 2 about [30, 10] by [10, 0]");
}

#[test]
fn a_failing_handler_is_reported_and_the_others_still_run() {
    let (mut test, a) = nested(&[On::Press]);
    let hook = test.ui.on(a, On::Press, |_, _, _| Err("out of ink".into()));
    assert_eq!(test.click((5.0, 5.0)).unwrap_err().to_string(), "out of ink");
    assert_eq!(seen(&mut test), "Press a, Press group, Press root");
    test.ui.cancel(hook);
    test.click((5.0, 5.0)).unwrap();
}

#[test]
fn handlers_that_chase_each_other_do_not_hang() {
    let (mut test, a) = nested(&[]);
    test.ui.on(a, On::Enter, move |_, ui, _| Ok(ui.edit(a)?.position((500.0, 0.0)).map(drop)?));
    test.ui.on(a, On::Leave, move |_, ui, _| Ok(ui.edit(a)?.position((0.0, 0.0)).map(drop)?));
    test.move_to((5.0, 5.0)).unwrap();
    test.ui.on(a, On::Custom("echo"), move |_, ui, _| {
        ui.emit(a, On::Custom("echo"));
        Ok(())
    });
    test.ui.emit(a, On::Custom("echo"));
    assert!(test.advance(0.0).unwrap_err().to_string().contains("still raising events"));
}

#[test]
fn handlers_go_with_their_element_unless_undo_can_bring_it_back() {
    let (mut test, a) = nested(&[On::Press]);
    let group = test.ui.parent(a).unwrap();
    test.ui.enable_undo(group).unwrap();
    test.ui.remove(a).unwrap();
    let held = std::rc::Rc::new(());
    for _ in 0..1000 {
        let (id, held) = (test.ui.add(Element::canvas()).unwrap(), held.clone());
        test.ui.on(id, On::Press, move |_, _, _| Err(format!("{held:?}").into()));
        test.ui.remove(id).unwrap();
        test.advance(0.0).unwrap();
    }
    assert!(std::rc::Rc::strong_count(&held) < 100 && test.ui.undo());
    test.click((5.0, 5.0)).unwrap();
    assert!(seen(&mut test).starts_with("Press a"));
}
