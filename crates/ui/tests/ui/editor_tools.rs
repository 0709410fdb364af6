//! The pen, the eraser, shapes, and typing in place.

use glam::DVec2;
use silverpoint_geometry::Rect;
use silverpoint_scene::{Color, Element, TextWrapping};
use silverpoint_ui::editor::Tool;
use silverpoint_ui::{Input, Key, Modifiers, PointerButton, Result};

use crate::editor_board::{Test, board, card, drawn, with};

fn take(test: &mut Test, tool: Tool) -> Result {
    with(test, move |board, ui| board.set_tool(ui, tool))
}

fn is_inked(test: &Test, x: f64, y: f64) -> bool {
    test.ui.query().within(test.state.canvas()).topmost_at((x, y)).is_some()
}

#[test]
fn a_pen_follows_the_pressure_makes_dots_and_does_not_darken_itself() -> Result {
    let (mut test, []) = board([])?;
    (test.state.pen.width, test.state.pen.color) = (20.0, Color::BLUE.with_alpha(128));
    take(&mut test, Tool::Pen)?;
    test.stroke((0..=100).map(|step| ((100.0 + 4.0 * f64::from(step), 100.0), f64::from(step) / 100.0)))?;
    test.click((50.0, 300.0))?;
    assert_eq!(
        [(110.0, 106.0), (490.0, 114.0), (515.0, 100.0), (58.0, 300.0)].map(|(x, y)| is_inked(&test, x, y)),
        [false, true, true, true]
    );
    let picture = test.picture(1.0)?;
    assert!((110..490).all(|x| picture.pixel(x, 100) == picture.pixel(50, 300)));
    assert_eq!((test.ui.children(test.state.canvas()).count(), test.ui.undo_name()), (2, Some("Draw")));
    Ok(())
}

#[test]
fn one_gesture_belongs_to_one_part() -> Result {
    let (mut test, [id]) = board([card(100.0, 100.0)])?;
    take(&mut test, Tool::Pen)?;
    test.input(Input::KeyDown(Key::Space))?;
    test.drag((150.0, 130.0), (200.0, 130.0))?;
    test.input(Input::KeyUp(Key::Space))?;
    for input in [
        Input::Touch(1, (400.0, 400.0).into()),
        Input::Touch(2, (500.0, 400.0).into()),
        Input::TouchEnded(1),
        Input::TouchEnded(2),
    ] {
        test.input(input)?;
    }
    test.move_to((300.0, 300.0))?;
    test.input(Input::ButtonDown(PointerButton::Primary))?;
    test.key(Key::Escape)?;
    test.input(Input::ButtonUp(PointerButton::Primary))?;
    assert_eq!(
        (drawn(&test, id).min.x, test.ui.children(test.state.canvas()).count(), test.ui.can_undo()),
        (150.0, 1, false)
    );
    Ok(())
}

#[test]
fn an_eraser_cuts_ink_or_removes_what_it_truly_touches() -> Result {
    let (mut test, [disc]) = board([Element::ellipse(200.0, 200.0).position((300.0, 300.0)).fill(Color::RED)])?;
    take(&mut test, Tool::Pen)?;
    test.drag((100.0, 100.0), (500.0, 100.0))?;
    test.state.eraser.cuts_ink = true;
    take(&mut test, Tool::Eraser)?;
    test.drag((350.0, 50.0), (350.0, 400.0))?;
    assert_eq!([341.5, 342.5, 357.5, 358.5].map(|x| is_inked(&test, x, 100.0)), [true, false, false, true]);
    test.state.eraser.cuts_ink = false;
    test.drag((305.0, 305.0), (200.0, 50.0))?;
    assert!(test.ui.children(test.state.canvas()).eq([disc]));
    test.chord(Modifiers::COMMAND, 'z')?;
    assert!(is_inked(&test, 450.0, 100.0) && !is_inked(&test, 350.0, 100.0));
    Ok(())
}

#[test]
fn a_shape_fills_a_drag_or_stands_at_a_click() -> Result {
    let (mut test, []) = board([])?;
    let line = Element::line((0.0, 0.0), (9.0, 9.0)).stroke(Color::RED).stroke_thickness(2.0);
    let cases = [
        (card(0.0, 0.0), Modifiers::NONE, (100.0, 150.0), Rect::new(100.0, 150.0, 200.0, 50.0)),
        (card(0.0, 0.0), Modifiers::SHIFT, (340.0, 220.0), Rect::new(300.0, 200.0, 40.0, 40.0)),
        (card(0.0, 0.0), Modifiers::NONE, (300.0, 200.0), Rect::new(250.0, 170.0, 100.0, 60.0)),
        (line, Modifiers::NONE, (400.0, 200.0), Rect::new(300.0, 199.0, 100.0, 2.0)),
    ];
    for (shape, modifiers, to, expected) in cases {
        take(&mut test, Tool::Shape(shape))?;
        test.with_modifiers(modifiers, |test| test.drag((300.0, 200.0), to))?;
        assert_eq!(drawn(&test, test.state.selection.single().unwrap()), expected);
        assert!(matches!(test.state.tool(), Tool::Select));
    }
    Ok(())
}

#[test]
fn text_is_edited_in_its_own_place_under_any_transform_as_one_step() -> Result {
    let text = Element::text_block("old words that wrap").width(90.0).font_size(18.0).text_wrapping(TextWrapping::Wrap);
    let (mut test, [text]) = board([text.position((300.0, 200.0)).rotation_degrees(40.0).scale((2.0, 1.5))])?;
    let point = test.point_on(text)?;
    (0..2).try_for_each(|_| test.click(point))?;
    test.type_text("new words\nin place")?;
    let shown = silverpoint_ui::controls::part(&test.ui, test.ui.focused().unwrap(), "text").unwrap();
    assert!(test.ui.transform_between(shown, text)?.abs_diff_eq(glam::DAffine2::IDENTITY, 1e-6));
    assert!(
        test.ui.element(shown)?.actual_size().y == test.ui.element(text)?.actual_size().y
            && test.ui.element(text)?.opacity() == 0.0
    );
    test.click(DVec2::splat(20.0))?;
    assert_eq!((test.ui.text(text)?.as_str(), test.ui.element(text)?.opacity()), ("new words\nin place", 1.0));
    test.chord(Modifiers::COMMAND, 'z')?;
    assert_eq!((test.ui.text(text)?.as_str(), test.ui.can_undo()), ("old words that wrap", false));

    take(&mut test, Tool::Text(Element::text_block("")))?;
    test.click((600.0, 100.0))?;
    test.key(Key::Escape)?;
    assert_eq!(test.ui.children(test.state.canvas()).count(), 1);
    Ok(())
}
