//! Random use of every tool and command of a board.

use fastrand::Rng;
use glam::{DAffine2, DVec2};
use silverpoint_markup::Export;
use silverpoint_scene::{Color, Element, Orientation, Rect, TextWrapping};
use silverpoint_ui::editor::{self, Clipping, Command, Connector, Route, Side, Stacking, Tool};
use silverpoint_ui::{Input, Key, Modifiers, PointerButton, Result};

use crate::controls_random::pick;
use crate::editor_board::{Test, board, card};
use crate::editor_connectors::assert_on_outlines;

#[rustfmt::skip]
const COMMANDS: [Command; 19] = {
    use Command::*;
    [
        Undo, Redo, Cut, Copy, Paste, Duplicate, Delete, SelectAll, EditText, Group, Group, Ungroup, Lock, Hide, Fit,
        Restack(Stacking::Backward), Align(Side::Center), Distribute(Orientation::Vertical), Flip(Orientation::Horizontal),
    ]
};

fn tool(rng: &mut Rng) -> Tool {
    let note = Element::text_block("note").text_wrapping(TextWrapping::Wrap);
    match rng.u8(..12) {
        0 => Tool::Pan,
        1 | 2 => Tool::Pen,
        3 => Tool::Eraser,
        4..7 => Tool::Connector,
        7 => Tool::Shape(Element::line((0.0, 0.0), (40.0, 9.0)).stroke(Color::RED)),
        8 => Tool::Shape(Element::polygon([(0.0, 0.0), (50.0, 9.0), (9.0, 40.0)]).stroke(Color::RED).fill(Color::GRAY)),
        9 => Tool::Text(Element::grid().size((80.0, 50.0)).fill(Color::SILVER).child(note)),
        10 => Tool::Text(note),
        _ => Tool::Select,
    }
}

/// Anywhere, or where grips are.
fn point(test: &Test, rng: &mut Rng) -> DVec2 {
    let all: Vec<_> = test.ui.subtree(test.ui.root()).collect();
    let bounds = test.ui.drawn_bounds(pick(rng, &all), None).filter(|_| rng.u8(..4) > 0);
    bounds.map_or(DVec2::new(rng.f64() * 800.0, rng.f64() * 600.0), Rect::center) + DVec2::new(rng.f64(), rng.f64())
}

fn act(test: &mut Test, rng: &mut Rng) -> Result {
    let (from, to, button) = (point(test, rng), point(test, rng), PointerButton::Primary);
    match rng.u8(..30) {
        0..9 => test.with_modifiers(pick(rng, &[Modifiers::NONE, Modifiers::NONE, Modifiers::SHIFT]), |test| {
            test.drag(from, to)
        }),
        9 => (0..2).try_for_each(|_| test.click(from)),
        10 => test.move_to(from).and(test.input(Input::ButtonDown(button))).and(test.move_to(to)),
        11 => test.input(Input::ButtonUp(button)),
        12 => test.stroke([(from, 0.1), (from.midpoint(to), 0.9), (to, 0.4)]),
        13 => test.type_text("a b"),
        14 | 15 => test.key(pick(rng, &[Key::Escape, Key::Escape, Key::Left, Key::Enter])),
        16 => test.wheel(from, rng.f64() * 4.0 - 2.0),
        17 => [Input::Touch(0, from), Input::Touch(1, to), Input::TouchEnded(0), Input::TouchEnded(1)]
            .into_iter()
            .try_for_each(|it| test.input(it)),
        18..23 => {
            let (tool, route) = (tool(rng), pick(rng, &[Route::Straight, Route::Curved, Route::Elbow]));
            (test.state.wire.connector, test.state.eraser.cuts_ink, test.state.shows_dots) =
                (Connector::new(route), rng.bool(), true);
            test.ui.after(0.0, move |board, ui| board.set_tool(ui, tool));
            test.advance(0.0)
        }
        _ => {
            let command = pick(rng, &COMMANDS);
            test.ui.after(0.0, move |board, ui| board.run(ui, command));
            test.advance(0.0)
        }
    }
}

fn saved(test: &Test) -> Result<String> {
    Clipping::of_all(&test.ui, test.state.canvas())?.to_xaml()
}

fn picture(test: &mut Test) -> Result<Vec<u8>> {
    let canvas = test.state.canvas();
    test.ui.edit(canvas)?.transform(DAffine2::IDENTITY)?;
    Ok(Export::new(&test.ui, canvas)
        .area(Rect::new(-200.0, -200.0, 1200.0, 1000.0))
        .scale(0.25)
        .to_bitmap()?
        .rgba()
        .to_vec())
}

#[test]
fn nothing_fails_connectors_hold_a_save_looks_the_same_and_undo_restores_all() -> Result {
    for seed in 0..16 {
        let layer = editor::layer().child(Element::ellipse(90.0, 70.0).position((400.0, 350.0)).fill(Color::BLUE));
        let ((mut test, [first, _, layer]), mut rng) =
            (board([card(100.0, 100.0), card(300.0, 150.0), layer])?, Rng::with_seed(seed));
        let (canvas, disc) = (test.state.canvas(), test.ui.children(layer).next().unwrap());
        Connector::new(Route::Elbow).label("round").add(&mut test.ui, canvas, first, disc)?;
        test.ui.enable_undo(canvas)?;
        test.state.layer = Some(layer).filter(|_| seed % 2 == 0);
        test.wait(0.0)?;
        let before = saved(&test)?;
        for step in 0..150 {
            act(&mut test, &mut rng).map_err(|error| format!("seed {seed}, step {step}: {error}"))?;
            assert_on_outlines(&test);
        }
        test.input(Input::Deactivated)?;
        test.key(Key::Escape)?;

        let (mut again, []) = board([])?;
        let canvas = again.state.canvas();
        Clipping::parse(&saved(&test)?)?.paste(&mut again.ui, canvas, DVec2::ZERO)?;
        again.wait(0.0)?;
        assert!(picture(&mut again)? == picture(&mut test)?, "seed {seed}");

        while test.ui.undo() {}
        test.wait(1.0)?;
        assert_eq!((saved(&test)?, test.ui.idle_seconds()), (before, None), "seed {seed}");
    }
    Ok(())
}
