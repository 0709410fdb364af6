//! Buttons, toggles, sliders and themes, and what the other tests of controls share.

use silverpoint_scene::{Brush, Color, Element, ElementId, Orientation};
use silverpoint_ui::controls::{self, ControlOptions, Theme};
use silverpoint_ui::{App, Harness, Input, Key, Modifiers, On, PointerButton, Result, Ui};

use crate::{Log, seen};

/// Angles and zooms that every control must work at.
pub(crate) const POSES: [(f64, f64); 3] = [(0.0, 1.0), (37.0, 1.75), (200.0, 0.5)];

/// Runs a column of controls in the middle of a window, and logs the clicks and changes that reach it.
pub(crate) fn posed<const N: usize>(
    (degrees, zoom): (f64, f64),
    controls: [Element; N],
) -> (Harness<Log>, [ElementId; N]) {
    let mut ui = Ui::<Log>::new("Controls", (800.0, 800.0));
    let column =
        Element::stack_panel().name("column").width(200.0).position((300.0, 300.0)).transform_origin((0.5, 0.5));
    let column = ui.add(column.rotation_degrees(degrees).scale((zoom, zoom))).unwrap();
    let ids = controls.map(|control| ui.add_to(column, control).unwrap());
    for kind in [On::Click, On::Change] {
        ui.on(column, kind, move |log, ui, event| {
            let index = ui.ancestry(event.source()).find_map(|id| ids.iter().position(|&control| control == id));
            log.extend(index.map(|index| format!("{kind:?} {index}")));
            Ok(())
        });
    }
    (Harness::new(App::new(ui, Log::new())).unwrap(), ids)
}

pub(crate) fn upright<const N: usize>(controls: [Element; N]) -> (Harness<Log>, [ElementId; N]) {
    posed(POSES[0], controls)
}

/// The host's point at a local point of the element.
pub(crate) fn at(test: &Harness<Log>, id: ElementId, x: f64, y: f64) -> glam::DVec2 {
    test.ui.local_to_host(id).unwrap().transform_point2((x, y).into())
}

pub(crate) fn part(test: &Harness<Log>, id: ElementId, name: &str) -> ElementId {
    test.ui.subtree(id).find(|&id| test.ui.get(id).unwrap().attribute("part") == Some(name)).unwrap()
}

/// The text block under `top` that says `text`.
pub(crate) fn saying(test: &Harness<Log>, top: ElementId, text: &str) -> ElementId {
    test.ui.subtree(top).find(|&id| test.ui.get(id).unwrap().text().is_some_and(|own| own.to_string() == text)).unwrap()
}

pub(crate) fn color(test: &Harness<Log>, id: ElementId) -> Color {
    let Some(&Brush::Solid { color, .. }) = test.ui.get(id).unwrap().fill() else { panic!("the fill is no colour") };
    color
}

pub(crate) fn note(log: &mut Log, line: impl Into<String>) -> Result {
    log.push(line.into());
    Ok(())
}

pub(crate) fn keys(test: &mut Harness<Log>, keys: &[Key]) -> Result {
    keys.iter().try_for_each(|&key| test.key(key))
}

#[test]
fn a_button_clicks_by_pointer_space_and_enter() -> Result {
    for pose in POSES {
        let (mut test, [button]) = posed(pose, [controls::button("OK")]);
        test.click_on(button)?;
        keys(&mut test, &[Key::Space, Key::Enter, Key::Char('x')])?;
        assert_eq!(seen(&mut test), "Click 0, Click 0, Click 0");
    }
    Ok(())
}

#[test]
fn a_held_key_clicks_once_and_a_press_that_leaves_never() -> Result {
    let (mut test, [button]) = upright([controls::button("OK")]);
    let on_it = test.point_on(button)?;
    test.drag(on_it, (5.0, 5.0))?;
    assert_eq!(seen(&mut test), "");
    (0..3).try_for_each(|_| test.input(Input::KeyDown(Key::Space)))?;
    assert_eq!(seen(&mut test), "Click 0");
    Ok(())
}

#[test]
fn a_button_looks_different_at_rest_hovered_pressed_and_disabled() -> Result {
    let (mut test, [button]) = upright([controls::button("OK")]);
    let (mut looks, on_it) = (vec![color(&test, button)], test.point_on(button)?);
    for input in [Input::PointerMoved(on_it), Input::ButtonDown(PointerButton::Primary)] {
        test.input(input)?;
        looks.push(color(&test, button));
    }
    let column = test.ui.find("column").unwrap();
    test.ui.edit(column)?.enabled(false)?;
    test.input(Input::ButtonUp(PointerButton::Primary))?;
    looks.push(color(&test, button));
    assert!((1..4).all(|index| !looks[..index].contains(&looks[index])), "{looks:?}");
    test.ui.edit(column)?.enabled(true)?;
    test.move_to((1.0, 1.0))?;
    assert_eq!(color(&test, button), looks[0]);
    Ok(())
}

#[test]
fn disabled_controls_take_neither_pointer_nor_focus() -> Result {
    let all = [
        controls::button("OK"),
        controls::check_box("A"),
        controls::radio_button("B"),
        controls::slider(0.0..=1.0),
        controls::text_box("C"),
        controls::list_box(["D"]),
        controls::combo_box(["E"]),
    ];
    let (mut test, ids) = upright(all.map(|control| control.enabled(false)));
    for id in ids {
        test.click(at(&test, id, 12.0, 12.0))?;
        test.type_text("\t x")?;
    }
    assert_eq!((seen(&mut test), test.ui.focused(), test.ui.popup()), (String::new(), None, None));
    Ok(())
}

#[test]
fn a_check_box_toggles_by_pointer_and_space() -> Result {
    for pose in POSES {
        let (mut test, [snap]) = posed(pose, [controls::check_box("Snap").checked(true)]);
        test.click_on(saying(&test, snap, "Snap"))?;
        assert!(!test.ui.is_checked(snap)?);
        keys(&mut test, &[Key::Space, Key::Enter])?;
        assert!(test.ui.is_checked(snap)?);
        assert_eq!(seen(&mut test), "Click 0, Change 0, Click 0, Change 0");
    }
    Ok(())
}

#[test]
fn a_click_on_a_control_inside_a_check_box_does_not_toggle_it() -> Result {
    let (mut test, [outer]) = upright([controls::check_box("Agree")]);
    let inner = test.ui.add_to(outer, controls::button("Terms"))?;
    test.click_on(inner)?;
    test.key(Key::Space)?;
    assert!(!test.ui.is_checked(outer)?);
    Ok(())
}

#[test]
fn radio_buttons_exclude_each_other_and_arrows_skip_the_disabled() -> Result {
    for pose in POSES {
        let radio = controls::radio_button;
        let (mut test, ids) = posed(
            pose,
            [radio("A").checked(true), radio("B").enabled(false), radio("C"), radio("D").group("other").checked(true)],
        );
        let checked = |test: &Harness<Log>| ids.map(|id| test.ui.is_checked(id).unwrap());
        test.click_on(ids[2])?;
        assert_eq!(checked(&test), [false, false, true, true]);
        assert_eq!(seen(&mut test), "Click 2, Change 0, Change 2");
        test.key(Key::Up)?;
        assert_eq!((checked(&test), test.ui.focused()), ([true, false, false, true], Some(ids[0])));
        test.key(Key::Left)?;
        test.key(Key::Space)?;
        assert_eq!(checked(&test), [false, false, true, true]);
    }
    Ok(())
}

#[test]
fn a_named_group_spans_parents_but_not_name_scopes() -> Result {
    let wrapped = || Element::border().child(controls::radio_button("A").group("g").checked(true));
    let (mut test, wrappers) = upright([wrapped(), wrapped(), wrapped().name_scope(true)]);
    let ids = wrappers.map(|id| test.ui.children(id).next().unwrap());
    test.ui.set_checked(ids[0], true)?;
    assert_eq!(ids.map(|id| test.ui.is_checked(id).unwrap()), [true, false, true]);
    Ok(())
}

#[test]
fn a_slider_follows_a_drag_along_its_own_axis() -> Result {
    for pose in POSES {
        let (mut test, [slider]) = posed(pose, [controls::slider(0.0..=180.0)]);
        test.drag(at(&test, slider, 14.0, 10.0), at(&test, slider, 104.0, 60.0))?;
        assert!((test.ui.value(slider)? - 90.0).abs() < 1e-6, "taken by the thumb, it does not jump");
        let thumb = at(&test, part(&test, slider, "thumb"), 9.0, 9.0);
        assert!(thumb.distance(at(&test, slider, 100.0, 10.0)) < 1e-6);
        test.click(at(&test, slider, 55.0, 10.0))?;
        assert!((test.ui.value(slider)? - 45.0).abs() < 1e-6);
        test.drag(at(&test, slider, 150.0, 10.0), at(&test, slider, 900.0, 10.0))?;
        assert_eq!(test.ui.value(slider)?, 180.0);
    }
    Ok(())
}

#[test]
fn a_vertical_slider_grows_upwards() -> Result {
    let (mut test, [slider]) =
        upright([controls::slider(0.0..=100.0).orientation(Orientation::Vertical).height(120.0)]);
    test.click(at(&test, slider, 100.0, 35.0))?;
    assert_eq!(test.ui.value(slider)?, 75.0);
    assert_eq!(at(&test, part(&test, slider, "thumb"), 9.0, 9.0), at(&test, slider, 100.0, 35.0));
    Ok(())
}

#[test]
fn a_slider_steps_by_keyboard_and_reports_only_real_changes() -> Result {
    let (mut test, [slider]) = upright([controls::slider(0.0..=2.05).step(0.1)]);
    test.key(Key::Tab)?;
    let mut values = Vec::new();
    for key in [Key::Left, Key::Right, Key::Up, Key::Right, Key::PageUp, Key::End, Key::Right, Key::Down, Key::Home] {
        test.key(key)?;
        values.push(test.ui.value(slider)?);
    }
    assert_eq!(values[..7], [0.0, 0.1, 0.2, 0.3, 0.5, 2.05, 2.05]);
    assert!(values[7] < 2.05 && values[7] >= 1.9 && values[8] == 0.0);
    assert_eq!(test.state.len(), 7);
    Ok(())
}

#[test]
fn ranges_that_are_empty_backwards_or_huge_keep_a_finite_value() -> Result {
    for (start, end) in [(1.0, 1.0), (5.0, -5.0), (f64::MIN, f64::MAX), (f64::NAN, f64::INFINITY)] {
        let (mut test, [slider]) = upright([controls::slider(start..=end).step(1e-300).value(f64::NAN)]);
        test.click_on(slider)?;
        keys(&mut test, &[Key::End, Key::PageUp, Key::Left])?;
        assert!(test.ui.value(slider)?.is_finite());
    }
    Ok(())
}

#[test]
fn a_progress_bar_is_filled_as_far_as_its_value() -> Result {
    let (mut test, [bar]) = upright([controls::progress_bar(10.0..=20.0).value(12.5)]);
    let filled = |test: &Harness<Log>| test.ui.get(part(test, bar, "level")).unwrap().layout_box().width();
    assert_eq!(filled(&test), 50.0);
    test.ui.set_value(bar, 99.0)?;
    test.type_text("\t")?;
    assert_eq!((filled(&test), test.ui.value(bar)?, test.ui.focused()), (200.0, 20.0, None));
    assert_eq!(seen(&mut test), "");
    Ok(())
}

#[test]
fn asking_the_wrong_control_names_both_kinds() {
    let (mut test, [button, slider, list]) =
        upright([controls::button("OK").name("ok"), controls::slider(0.0..=1.0), controls::list_box(["A"])]);
    assert_eq!(
        test.ui.value(button).unwrap_err().to_string(),
        "\"ok\" is a Button, where a Slider or a ProgressBar is needed"
    );
    assert_eq!(test.ui.set_value(slider, f64::NAN).unwrap_err().to_string(), "the value must be finite, and is NaN");
    assert_eq!(test.ui.set_selected_index(list, 1).unwrap_err().to_string(), "there is no item 1: the list has 1");
}

#[test]
fn a_theme_repaints_controls_and_plain_text_and_spares_the_applications_brushes() -> Result {
    let note = Element::border().fill(Color::ORANGE).child(Element::text_block("Note"));
    let drawing = Element::canvas().child(Element::text_block("Art"));
    let (mut test, [button, red, plain, note, drawing]) = upright([
        controls::button("A"),
        controls::button("B").fill(Color::RED),
        Element::text_block("Plain"),
        note,
        drawing,
    ]);
    for theme in [Theme::DARK, Theme::LIGHT] {
        test.ui.set_theme(theme);
        let column = test.ui.find("column").unwrap();
        let later = test.ui.add_to(column, Element::text_block("Later"))?;
        let on_red = test.point_on(red)?;
        test.move_to(on_red)?;
        assert_eq!(
            (test.ui.background(), color(&test, button), color(&test, red)),
            (theme.background, theme.control, Color::RED)
        );
        assert_eq!([saying(&test, button, "A"), plain, later].map(|id| color(&test, id)), [theme.text; 3]);
        assert_eq!(
            [saying(&test, note, "Note"), saying(&test, drawing, "Art")].map(|id| color(&test, id)),
            [Color::BLACK; 2]
        );
    }
    Ok(())
}

#[test]
fn text_in_both_themes_has_enough_contrast() {
    let linear = |channel: u8| ((f64::from(channel) / 255.0 + 0.055) / 1.055).powf(2.4);
    let brightness =
        |color: Color| 0.2126 * linear(color.r) + 0.7152 * linear(color.g) + 0.0722 * linear(color.b) + 0.05;
    for theme in [Theme::LIGHT, Theme::DARK] {
        let papers = [theme.background, theme.surface, theme.control, theme.field];
        let pairs =
            [theme.text, theme.muted_text, theme.accent].into_iter().flat_map(|ink| papers.map(|paper| (ink, paper)));
        for (ink, paper) in pairs.chain([(theme.on_accent, theme.accent)]) {
            let ratio = brightness(ink) / brightness(paper);
            assert!(ratio.max(1.0 / ratio) >= 4.5, "{ink} on {paper}");
        }
    }
}

#[test]
fn undo_takes_back_values_and_never_sees_looks() -> Result {
    let (mut test, [button, snap]) = upright([controls::button("OK"), controls::check_box("Snap")]);
    let root = test.ui.root();
    test.ui.enable_undo(root)?;
    test.click_on(button)?;
    test.ui.set_theme(Theme::DARK);
    test.chord(Modifiers::NONE, Key::Tab)?;
    assert!(!test.ui.can_undo());
    test.key(Key::Space)?;
    assert!(test.ui.undo());
    test.wait(0.0)?;
    assert!(!test.ui.is_checked(snap)? && !test.ui.can_undo() && test.ui.can_redo());
    assert_eq!(color(&test, part(&test, snap, "box")), Theme::DARK.field);
    Ok(())
}

#[test]
fn a_copy_of_a_control_works_on_its_own() -> Result {
    let (mut test, [snap]) = upright([controls::check_box("Snap")]);
    let copy = test.ui.duplicate(snap)?;
    test.click_on(copy)?;
    assert_eq!((test.ui.is_checked(snap)?, test.ui.is_checked(copy)?), (false, true));
    Ok(())
}

#[test]
fn any_shape_becomes_a_button_by_its_class() -> Result {
    let dot = Element::ellipse(30.0, 30.0).fill(Color::RED).focusable(true).attribute("class", "Button");
    let (mut test, [dot]) = upright([dot]);
    test.type_text("\t\n")?;
    assert_eq!((seen(&mut test).as_str(), color(&test, dot)), ("Click 0", Color::RED));
    Ok(())
}

#[test]
fn a_face_and_a_frame_of_one_colour_are_drawn_without_a_seam() {
    let (test, [plain, accent]) = upright([controls::button("A"), controls::button("B").accent()]);
    let [plain, accent] = [plain, accent].map(|id| silverpoint_scene::backend::content(test.ui.get(id).unwrap()));
    assert!(plain.stroke.is_some() && accent.stroke.is_none());
    assert_eq!(accent.fill.unwrap().geometry.bounds(), plain.stroke.unwrap().geometry.bounds());
}
