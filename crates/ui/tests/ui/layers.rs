//! What is done to the scene or the stage beneath a `Ui` is not lost on it.

use silverpoint_hit::Stage;
use silverpoint_scene::{Animation, Channel, Element, ElementId, MAX_DEPTH, Repeat, Visibility};
use silverpoint_ui::{App, Harness, On, Placement, Result, Ui, controls};

use crate::{Log, logging, seen, square};

fn say(log: &mut Log, line: &str) -> Result {
    log.push(line.to_owned());
    Ok(())
}

fn slide() -> Animation {
    Animation::new(Channel::Left).to(100.0).seconds(2.0)
}

#[test]
fn the_end_of_an_animation_is_told_whoever_moved_the_time() -> Result {
    let mut test = logging([square("a", 0.0, 0.0, 9.0)], &[]);
    let a = test.ui.find("a").unwrap();
    let playback = test.ui.animate(a, slide())?;
    test.ui.on_finished(playback, |log, _| say(log, "ended"));
    let stage: &mut Stage = &mut test.ui;
    assert_eq!(stage.advance(3.0), [playback]);
    assert_eq!(test.ui.idle_seconds(), Some(0.0));
    test.wait(0.1)?;
    assert_eq!((seen(&mut test).as_str(), test.ui.idle_seconds()), ("ended", None));
    Ok(())
}

#[test]
fn an_animation_out_of_sight_wakes_the_window_only_for_its_end() -> Result {
    let page = Element::canvas().visibility(Visibility::Collapsed).name("page");
    let mut test = logging([page.child(square("lamp", 0.0, 0.0, 9.0))], &[]);
    let [page, lamp] = ["page", "lamp"].map(|name| test.ui.find(name).unwrap());
    test.ui.animate(lamp, Animation::new(Channel::Opacity).to(0.2).repeat(Repeat::Forever))?;
    assert_eq!(test.ui.idle_seconds(), None);
    test.ui.animate(lamp, slide())?;
    test.advance(0.5)?;
    assert_eq!(test.ui.idle_seconds(), Some(1.5));
    test.ui.animate(page, Animation::new(Channel::Visibility).to(1.0).delay_seconds(0.5))?;
    assert_eq!(test.ui.idle_seconds(), Some(0.0));
    Ok(())
}

#[test]
fn nothing_of_a_replaced_stage_passes_to_its_successor() -> Result {
    let mut test = logging([square("old", 0.0, 0.0, 50.0).focusable(true)], &[]);
    let mut ui = Ui::<Log>::new("Levels", (200.0, 200.0));
    let old = ui.add(square("old", 0.0, 0.0, 50.0).focusable(true))?;
    ui.on(old, On::Click, |log, _, _| say(log, "old"));
    let playback = ui.animate(old, slide())?;
    ui.on_finished(playback, |log, _| say(log, "old slide"));
    test.ui = ui;
    test.click((5.0, 5.0))?;
    test.ui.open_popup(old, Element::canvas(), Placement::Below)?;
    assert_eq!(seen(&mut test), "old");

    let mut next = Stage::new();
    let new = next.add(square("new", 0.0, 0.0, 50.0).focusable(true))?;
    let playback = next.animate(new, slide())?;
    assert_eq!(new.to_bits(), old.to_bits());
    *test.ui = next;
    assert_eq!((test.ui.focused(), test.ui.popup(), test.ui.is_hovered(new)), (None, None, false));
    test.ui.on(new, On::Click, |log, _, _| say(log, "new"));
    test.ui.on_finished(playback, |log, _| say(log, "new slide"));
    test.click((5.0, 5.0))?;
    test.wait(3.0)?;
    assert_eq!(seen(&mut test), "new, new slide");
    assert_eq!((test.ui.host_size(), test.ui.contains(old)), (Some((200.0, 200.0).into()), false));
    Ok(())
}

#[test]
fn a_new_host_size_is_a_resize() -> Result {
    let mut test = logging([], &[On::Resize]);
    seen(&mut test);
    test.ui.set_host_size((90.0, 70.0))?;
    test.wait(0.1)?;
    assert_eq!(seen(&mut test), "Resize root");
    Ok(())
}

#[test]
fn a_control_can_be_set_outside_the_history() -> Result {
    let mut ui = Ui::<()>::new("Gauge", (200.0, 200.0));
    let (root, tick) = (ui.root(), ui.add(controls::check_box("Live"))?);
    ui.enable_undo(root)?;
    ui.unrecorded(|ui| ui.set_checked(tick, true))?;
    assert!(ui.is_checked(tick)? && !ui.can_undo());
    ui.set_checked(tick, false)?;
    assert!(ui.can_undo());
    Ok(())
}

#[test]
fn the_deepest_scene_of_any_panel_works_on_a_small_stack() {
    let use_deepest = |panel: fn() -> Element| -> Result {
        let mut ui = Ui::<()>::new("Deep", (200.0, 200.0));
        let level = |inner| panel().attribute("role", "GroupBox").child(inner);
        let top = ui.add((4..MAX_DEPTH).fold(square("leaf", 0.0, 0.0, 20.0), |inner, _| level(inner)).clone())?;
        let mut selection = silverpoint_ui::Selection::new(ui.root());
        selection.set(&mut ui, [top])?;
        let mut test = Harness::new(App::new(ui, ()))?;
        let leaf: ElementId = test.ui.find("leaf").unwrap();
        test.click_on(leaf)?;
        assert!(test.ui.is_hovered(leaf) && test.ui.accessibility_tree().nodes.len() > 500);
        let copy = test.ui.duplicate(top)?;
        Ok(test.ui.remove(copy)?)
    };
    let panels = [Element::canvas, Element::grid, Element::stack_panel, Element::border, Element::viewbox];
    // As much as the main thread has on Windows.
    let thread = std::thread::Builder::new().stack_size(1 << 20);
    thread.spawn(move || panels.into_iter().try_for_each(use_deepest)).unwrap().join().unwrap().unwrap();
}
