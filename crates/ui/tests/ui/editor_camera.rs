//! The camera.

use glam::{DAffine2, DVec2};
use silverpoint_geometry::Rect;
use silverpoint_scene::Cursor;
use silverpoint_ui::{App, Camera, Input, Key, Modifiers, PointerButton};

use crate::editor::*;

#[test]
fn the_wheel_zooms_about_the_pointer_under_any_transform() {
    let mut random = fastrand::Rng::with_seed(1);
    for _ in 0..20 {
        let (mut test, [card]) = editor(random_view(&mut random), [card(0.0, 0.0)]);
        let (point, zoom) = (on_screen(&test, card, (30.0, 20.0)), test.state.camera.zoom(&test.ui));
        test.wheel(point, 2.0).unwrap();
        assert_near(on_screen(&test, card, (30.0, 20.0)), point);
        assert!((test.state.camera.zoom(&test.ui) / zoom - 1.44).abs() < 1e-9);
        assert!(!test.ui.can_undo());
    }
}

#[test]
fn the_wheel_outside_the_viewport_does_nothing_and_with_shift_it_pans() {
    let (mut test, [card]) = editor(DAffine2::IDENTITY, [card(0.0, 0.0)]);
    test.wheel((100.0, 650.0), 3.0).unwrap();
    test.wheel((700.0, 650.0), 3.0).unwrap();
    test.with_modifiers(Modifiers::SHIFT, |test| test.wheel((400.0, 300.0), 1.0)).unwrap();
    assert_near(on_screen(&test, card, (100.0, 60.0)), (100.0 + Input::WHEEL_NOTCH, 60.0));
}

#[test]
fn the_middle_button_pans_and_so_does_the_primary_one_with_space() {
    let (mut test, [card]) = editor(DAffine2::from_scale(DVec2::splat(2.0)), [card(0.0, 0.0)]);
    test.move_to((10.0, 10.0)).unwrap();
    test.input(Input::ButtonDown(PointerButton::Middle)).unwrap();
    test.move_to((60.0, 30.0)).unwrap();
    assert_eq!(test.ui.cursor(), Cursor::Grabbing);
    test.input(Input::ButtonUp(PointerButton::Middle)).unwrap();
    test.input(Input::KeyDown(Key::Space)).unwrap();
    test.drag((60.0, 30.0), (60.0, 130.0)).unwrap();
    assert_near(on_screen(&test, card, (0.0, 0.0)), (50.0, 120.0));
    assert_eq!((test.ui.element(card).unwrap().position(), test.ui.cursor()), (DVec2::ZERO, Cursor::Arrow));
    assert_eq!(test.state.selection.items(), []);
}

#[test]
fn a_pinch_keeps_the_content_under_both_fingers() {
    let (mut test, [card]) = editor(DAffine2::IDENTITY, [card(100.0, 100.0)]);
    for (finger, x) in [(0, 100.0), (1, 200.0), (1, 400.0), (0, 50.0)] {
        test.input(Input::Touch(finger, DVec2::new(x, 130.0))).unwrap();
    }
    assert_near(on_screen(&test, card, (0.0, 30.0)), (50.0, 130.0));
    assert_near(on_screen(&test, card, (100.0, 30.0)), (400.0, 130.0));
}

#[test]
fn fit_centres_an_area_within_its_margin() {
    let (mut test, [card]) = editor(DAffine2::IDENTITY, [card(1e6, -500.0)]);
    let App { ui, state, .. } = &mut *test;
    state.camera.fit(ui, Rect::new(1e6, -500.0, 100.0, 60.0), 50.0).unwrap();
    assert_near(on_screen(&test, card, (0.0, 0.0)), (50.0, 90.0));
    assert_near(on_screen(&test, card, (100.0, 60.0)), (750.0, 510.0));
}

#[test]
fn a_point_is_fitted_without_zooming_and_a_bad_number_is_refused() {
    let (mut test, []) = editor(DAffine2::IDENTITY, []);
    let App { ui, state, .. } = &mut *test;
    state.camera.fit(ui, Rect::default(), 0.0).unwrap();
    assert!(state.camera.set_zoom(ui, f64::NAN).is_err() && state.camera.pan_by(ui, DVec2::INFINITY).is_err());
    assert_eq!(state.camera.visible_area(ui), Some(Rect::new(-400.0, -300.0, 800.0, 600.0)));
}

#[test]
fn zoom_and_pan_stay_within_their_limits() {
    let (mut test, []) = editor(DAffine2::IDENTITY, []);
    test.state.camera = Camera::new(test.state.sheet).zoom_limits(0.5, 4.0).pan_limits(Rect::from_size((500.0, 500.0)));
    for (notches, limit) in [(1e9, 4.0), (-1e9, 0.5)] {
        test.wheel((400.0, 300.0), notches).unwrap();
        assert!((test.state.camera.zoom(&test.ui) - limit).abs() < 1e-9);
    }
    let App { ui, state, .. } = &mut *test;
    state.camera.pan_by(ui, (1e5, -1e5)).unwrap();
    assert_near(state.camera.visible_area(ui).unwrap().center(), (0.0, 500.0));
}
