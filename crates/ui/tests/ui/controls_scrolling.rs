//! Scroll viewers.

use glam::DVec2;
use silverpoint_scene::{Color, Element, ElementId, ScrollAxes};
use silverpoint_ui::{Harness, Input, Key, Modifiers, Result, controls};

use crate::controls::{POSES, at, part, posed, upright};
use crate::{Log, seen};

fn viewer(content: Element) -> Element {
    Element::scroll_viewer().height(106.0).child(content)
}

fn tall() -> Element {
    Element::border().height(424.0).fill(Color::GRAY)
}

fn buttons() -> Element {
    Element::stack_panel().children((0..12).map(|n| controls::button(n.to_string())))
}

fn offset(test: &Harness<Log>, id: ElementId) -> DVec2 {
    test.ui.get(id).unwrap().scroll_offset()
}

#[test]
fn the_wheel_scrolls_the_inner_viewer_to_its_end_and_then_the_outer() -> Result {
    let inner = Element::scroll_viewer().name("inner").height(100.0).child(tall().height(160.0));
    let (mut test, [outer]) = upright([viewer(Element::stack_panel().child(inner).child(tall()))]);
    let (inner, point) = (test.ui.find("inner").unwrap(), at(&test, outer, 50.0, 20.0));
    let mut offsets = Vec::new();
    for _ in 0..3 {
        test.wheel(point, -1.0)?;
        offsets.push((offset(&test, inner).y, offset(&test, outer).y));
    }
    assert_eq!(offsets, [(48.0, 0.0), (60.0, 0.0), (60.0, 48.0)]);
    Ok(())
}

#[test]
fn shift_turns_the_wheel_sideways_and_control_leaves_it_alone() -> Result {
    let (mut test, [both]) = upright([viewer(tall().width(900.0)).scroll_axes(ScrollAxes::Both)]);
    let point = at(&test, both, 50.0, 20.0);
    for modifiers in [Modifiers::SHIFT, Modifiers::CONTROL] {
        test.with_modifiers(modifiers, |test| test.wheel(point, -1.0))?;
    }
    assert_eq!(offset(&test, both), DVec2::new(48.0, 0.0));
    Ok(())
}

#[test]
fn the_thumb_stays_under_the_pointer_that_drags_it() -> Result {
    for pose in POSES {
        let (mut test, [viewer]) = posed(pose, [viewer(tall())]);
        test.drag(at(&test, viewer, 194.0, 8.0), at(&test, viewer, 150.0, 58.0))?;
        assert!((offset(&test, viewer).y - 212.0).abs() < 1e-6);
        let thumb = test.ui.topmost_at(at(&test, viewer, 194.0, 58.0)).unwrap();
        assert!(at(&test, thumb, 3.0, 5.0).distance(at(&test, viewer, 194.0, 58.0)) < 1e-6);
        test.click(at(&test, viewer, 194.0, 5.0))?;
        assert_eq!((offset(&test, viewer).y, seen(&mut test).as_str()), (0.0, ""));
    }
    Ok(())
}

#[test]
fn bars_are_there_only_while_something_is_out_of_view_and_are_no_edit() -> Result {
    let (mut test, [viewer]) = upright([viewer(tall())]);
    let (root, content) = (test.ui.root(), test.ui.children(viewer).next().unwrap());
    test.ui.enable_undo(root)?;
    test.wheel(at(&test, viewer, 50.0, 20.0), -1.0)?;
    assert!(test.ui.element(part(&test, viewer, "bars"))?.is_transient() && !test.ui.can_undo());
    test.ui.edit(content)?.height(50.0)?;
    test.wait(0.0)?;
    assert_eq!(test.ui.children(viewer).count(), 1);
    Ok(())
}

#[test]
fn a_viewer_with_nothing_to_focus_takes_the_keys_itself() -> Result {
    let (mut test, [viewer]) = upright([viewer(tall())]);
    for (key, y) in [(Key::Tab, 0.0), (Key::Down, 48.0), (Key::End, 318.0), (Key::PageUp, 225.25), (Key::Home, 0.0)] {
        test.key(key)?;
        assert_eq!(offset(&test, viewer).y, y, "{key:?}");
    }
    Ok(())
}

#[test]
fn tab_brings_the_focus_into_view_and_a_press_does_not_scroll() -> Result {
    let (mut test, [viewer]) = upright([viewer(buttons())]);
    test.click(at(&test, viewer, 50.0, 100.0))?;
    assert_eq!(offset(&test, viewer).y, 0.0);
    for _ in 0..12 {
        test.key(Key::Tab)?;
        let focused = test.ui.drawn_bounds(test.ui.focused().unwrap(), viewer).unwrap();
        assert!(test.ui.element(viewer)?.layout_box().inflated(1e-6).contains_rect(focused) && focused.height() > 31.9);
    }
    Ok(())
}

#[test]
fn a_finger_that_moves_scrolls_and_clicks_nothing() -> Result {
    for pose in POSES {
        let (mut test, [viewer]) = posed(pose, [viewer(buttons())]);
        for path in [&[90.0, 80.0, 60.0, 30.0][..], &[20.0, 22.0]] {
            path.iter().try_for_each(|&y| {
                let point = at(&test, viewer, 50.0, y);
                test.input(Input::Touch(1, point))
            })?;
            test.input(Input::TouchEnded(1))?;
        }
        assert!((offset(&test, viewer).y - 60.0).abs() < 1e-6);
        assert_eq!(seen(&mut test), "Click 0", "only the tap clicks");
    }
    Ok(())
}

#[test]
fn the_wheel_works_in_the_gaps_between_the_content() -> Result {
    let (mut test, [viewer]) = upright([viewer(buttons().spacing(40.0))]);
    test.wheel(at(&test, viewer, 50.0, 50.0), -1.0)?;
    assert_eq!(offset(&test, viewer).y, 48.0);
    Ok(())
}

#[test]
fn the_focus_ring_is_scrolled_out_of_view_with_its_element() -> Result {
    let (mut test, [outer]) = upright([viewer(Element::stack_panel().child(viewer(buttons())).child(tall()))]);
    test.key(Key::Tab)?;
    let overlay = test.ui.overlay()?;
    assert!(test.ui.drawn_bounds(overlay, None).is_some());
    test.wheel(at(&test, outer, 50.0, 50.0), -1.0)?;
    assert_eq!(test.ui.drawn_bounds(overlay, None), None);
    let revision = test.ui.revision();
    test.move_to(at(&test, outer, 51.0, 50.0))?;
    assert_eq!(test.ui.revision(), revision, "the ring has come to rest");
    Ok(())
}
