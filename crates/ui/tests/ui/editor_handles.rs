//! Resizing and rotating.

use glam::{DAffine2, DVec2};
use silverpoint_scene::{Color, Cursor, Element, ElementId, Transform};
use silverpoint_ui::{Key, Modifiers};

use crate::editor::*;

/// Each is 100 × 60 about the sheet's origin, and is resized by other means.
fn subjects(degrees: f64) -> [Element; 4] {
    let outline = || Element::polygon([(0.0, 0.0), (100.0, 0.0), (100.0, 60.0), (0.0, 60.0)]).fill(Color::RED);
    let skew = Transform::Skew { degrees: DVec2::new(15.0, 0.0), center: DVec2::ZERO };
    let pivoted = card(0.0, 0.0).transform_origin((0.3, 0.8)).scale((1.2, 0.9));
    [pivoted, outline(), outline().transform(skew), Element::canvas().child(card(0.0, 0.0))]
        .map(|subject| subject.position((-30.0, -20.0)).rotation_degrees(degrees))
}

fn held(subject: Element, view: DAffine2) -> (Editor, ElementId) {
    let (mut test, [id]) = editor(view, [subject]);
    choose(&mut test, &[id]);
    (test, id)
}

fn corners(test: &Editor, id: ElementId) -> [DVec2; 4] {
    let layout_box = test.ui.element(id).unwrap().layout_box();
    let size = if layout_box.width() > 0.0 { layout_box.size() } else { DVec2::new(100.0, 60.0) };
    [DVec2::ZERO, DVec2::X, DVec2::ONE, DVec2::Y].map(|corner| on_screen(test, id, corner * size))
}

fn knob(test: &Editor, id: ElementId) -> DVec2 {
    let [top_left, top_right, _, bottom_left] = corners(test, id);
    top_left.midpoint(top_right) + (top_left - bottom_left).normalize() * 26.0
}

fn size(test: &Editor, id: ElementId) -> DVec2 {
    test.ui.element(id).unwrap().actual_size()
}

#[test]
fn a_corner_follows_the_pointer_and_the_opposite_one_stays_under_any_transforms() {
    let mut random = fastrand::Rng::with_seed(3);
    for corner in (0..4).cycle().take(16) {
        for subject in subjects(360.0 * random.f64()) {
            let (mut test, id) = held(subject, random_view(&mut random));
            let (before, opposite) = (corners(&test, id), (corner + 2) % 4);
            let to = before[corner] + (before[corner] - before[opposite]) * 0.2 + DVec2::new(3.0, -2.0);
            test.drag(before[corner], to).unwrap();
            assert_near(corners(&test, id)[corner], to);
            assert_near(corners(&test, id)[opposite], before[opposite]);
            assert!(test.ui.undo() && !test.ui.can_undo());
            assert_eq!(corners(&test, id), before);
        }
    }
}

#[test]
fn the_knob_points_at_the_pointer_and_the_middle_stays_under_any_transforms() {
    let mut random = fastrand::Rng::with_seed(4);
    for _ in 0..8 {
        for subject in subjects(360.0 * random.f64()) {
            let (mut test, id) = held(subject, random_view(&mut random));
            let middle = |test: &Editor| corners(test, id)[0].midpoint(corners(test, id)[2]);
            let (before, from, towards) = (middle(&test), knob(&test, id), DVec2::from_angle(7.0 * random.f64()));
            test.drag(from, before + towards * 250.0).unwrap();
            assert_near(middle(&test), before);
            assert_near((knob(&test, id) - before).normalize(), towards);
        }
    }
}

#[test]
fn a_side_changes_one_axis_and_shift_keeps_the_proportions() {
    let (mut test, id) = held(card(100.0, 100.0), DAffine2::IDENTITY);
    test.drag((200.0, 130.0), (220.0, 300.0)).unwrap();
    assert_near(size(&test, id), (120.0, 60.0));
    test.with_modifiers(Modifiers::SHIFT, |test| test.drag((220.0, 160.0), (340.0, 170.0))).unwrap();
    assert_near(size(&test, id), (240.0, 120.0));
}

#[test]
fn shift_turns_in_steps() {
    let (mut test, id) = held(card(100.0, 100.0), DAffine2::IDENTITY);
    test.with_modifiers(Modifiers::SHIFT, |test| test.drag((150.0, 74.0), (250.0, 40.0))).unwrap();
    assert_eq!(test.ui.element(id).unwrap().rotation_degrees(), 45.0);
}

#[test]
fn an_element_keeps_its_own_limits_and_is_never_turned_inside_out() {
    let (mut test, id) = held(card(100.0, 100.0).min_width(40.0).max_height(80.0), DAffine2::IDENTITY);
    test.drag((100.0, 100.0), (500.0, 0.0)).unwrap();
    assert_eq!(corners(&test, id)[0], DVec2::new(160.0, 80.0));
    test.drag((200.0, 160.0), (200.0, 0.0)).unwrap();
    assert_eq!(corners(&test, id)[2], DVec2::new(200.0, 87.0));
}

#[test]
fn grips_keep_their_size_on_screen_and_their_cursors_turn_with_the_element() {
    for (zoom, degrees, cursor) in [
        (1.0, 0.0, Cursor::ResizeHorizontal),
        (3.0, 45.0, Cursor::ResizeFalling),
        (0.7, 90.0, Cursor::ResizeVertical),
        (2.0, 135.0, Cursor::ResizeRising),
    ] {
        let view = DAffine2::from_scale_angle_translation(DVec2::splat(zoom), 0.0, DVec2::new(400.0, 200.0));
        let (mut test, id) = held(card(0.0, 0.0).rotation_degrees(degrees), view);
        let (side, outwards) = (on_screen(&test, id, (100.0, 30.0)), DVec2::from_angle(f64::to_radians(degrees)));
        for (distance, wanted) in [(6.5, cursor), (7.5, Cursor::Arrow)] {
            test.move_to(side + outwards * distance).unwrap();
            assert_eq!(test.ui.cursor(), wanted);
        }
    }
}

#[test]
fn grips_stay_behind_what_covers_the_canvas_and_go_with_their_element() {
    let (mut test, id) = held(card(100.0, 550.0), DAffine2::IDENTITY);
    assert_eq!(test.ui.topmost_at((200.0, 610.0)), test.ui.find("toolbar"));
    pull(&mut test, (100.0, 550.0), (50.0, 500.0));
    test.ui.remove(id).unwrap();
    test.move_to((40.0, 490.0)).unwrap();
    assert_eq!((test.ui.element_count(), test.ui.captor()), (4, None));
}

#[test]
fn escape_cancels_a_resize() {
    let (mut test, id) = held(card(100.0, 100.0), DAffine2::IDENTITY);
    let before = corners(&test, id);
    pull(&mut test, before[0], (20.0, 20.0));
    test.key(Key::Escape).unwrap();
    let_go(&mut test);
    assert_eq!((corners(&test, id), test.ui.can_undo()), (before, false));
}

#[test]
fn a_side_snaps_to_a_neighbour_and_to_the_grid() {
    let (mut test, [id, _]) = editor(DAffine2::IDENTITY, [card(100.0, 100.0), card(311.0, 403.0)]);
    snap_to_grid_and_neighbors(&mut test);
    choose(&mut test, &[id]);
    test.drag((200.0, 160.0), (307.0, 218.0)).unwrap();
    assert_near(size(&test, id), (211.0, 125.0));
}

#[test]
fn an_outlined_path_keeps_its_pen_and_an_image_fills_its_new_box() {
    let outlined = Element::polygon([(2.0, 2.0), (98.0, 2.0), (98.0, 58.0), (2.0, 58.0)]).stroke(Color::RED);
    let image = Element::image(silverpoint_scene::Bitmap::from_rgba(100, 60, vec![200; 24_000]).unwrap());
    for (subject, has_hole) in [(outlined.stroke_thickness(4.0), true), (image, false)] {
        let (mut test, id) = held(subject.position((100.0, 100.0)), DAffine2::IDENTITY);
        test.drag((200.0, 130.0), (500.0, 130.0)).unwrap();
        let drawn = test.ui.drawn_bounds(id, None).unwrap();
        assert!(
            drawn.min.abs_diff_eq(DVec2::splat(100.0), 0.01) && drawn.max.abs_diff_eq(DVec2::new(500.0, 160.0), 0.01)
        );
        let is_hit = |x| test.ui.elements_at((x, 115.0)).contains(&id);
        assert_eq!([103.9, 104.1].map(is_hit), [true, !has_hole]);
    }
}

#[test]
fn a_small_item_is_dragged_by_any_of_its_points_and_a_locked_one_stays() {
    let small = Element::rectangle(12.0, 12.0).position((100.0, 100.0)).fill(Color::RED);
    let (mut test, [small, locked]) = editor(DAffine2::IDENTITY, [small, card(300.0, 300.0)]);
    choose(&mut test, &[small]);
    test.drag((111.0, 111.0), (161.0, 151.0)).unwrap();
    choose(&mut test, &[small, locked]);
    test.ui.edit(locked).unwrap().enabled(false).unwrap();
    test.drag((151.0, 141.0), (171.0, 141.0)).unwrap();
    let places = [small, locked].map(|id| test.ui.element(id).unwrap().position());
    assert_eq!((places, size(&test, small)), ([(170.0, 140.0), (300.0, 300.0)].map(DVec2::from), DVec2::splat(12.0)));
}
