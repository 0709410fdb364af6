//! An editor with every part, on a small and a large canvas in the same view.

use silverpoint_geometry::DVec2;
use silverpoint_scene::{Color, Element, Layers};
use silverpoint_ui::editor::{Board, Connector, Minimap, Paper, Route, Tool};
use silverpoint_ui::{App, Harness, Input, Modifiers, On, PointerButton, Snapping, Ui};
use turns::{Result, report};

use crate::cases::milliseconds;
use crate::editing::frame_time;
use crate::screen::Screen;

/// So far apart that the first ten by ten fill the view.
const PITCH: DVec2 = DVec2::new(200.0, 110.0);
/// Of the item in the fourth column and the fifth row, which has a right-angled connector.
const MIDDLE: DVec2 = DVec2::new(670.0, 490.0);

type Editor = (Board, Paper, Minimap);

fn editor(columns: u32, rows: u32) -> silverpoint_ui::Result<Harness<Editor>> {
    let mut ui = Ui::<Editor>::new("", (1920.0, 1080.0));
    let (root, canvas) = (ui.root(), ui.add(Element::canvas())?);
    for row in 0..rows {
        let card = |column: u32| {
            let corner = DVec2::new(column.into(), row.into()) * PITCH + (20.0 * DVec2::ONE);
            Element::rectangle(100.0, 60.0).position(corner).fill(Color::ORANGE).stroke(Color::BLACK)
        };
        let cards =
            (0..columns).map(|column| ui.add_to(canvas, card(column))).collect::<std::result::Result<Vec<_>, _>>()?;
        for ten in cards.chunks(10) {
            let route = [Route::Straight, Route::Elbow, Route::Curved][row as usize % 3];
            Connector::new(route).add(&mut ui, canvas, ten[3], ten[5])?;
        }
    }
    ui.enable_undo(canvas)?;
    ui.observe(None, |(board, paper, minimap), ui, event| {
        minimap.handle(ui, event, &board.camera)?;
        board.handle(ui, event)?;
        Ok(if event.kind() == On::Edited {
            paper.follow(ui)?
        })
    });
    let mut board = Board::new(canvas);
    board.set_snapping(Snapping::new(canvas).neighbors(Layers::ALL));
    let minimap = Minimap::new(&mut ui, root, canvas)?;
    Harness::new(App::new(ui, (board, Paper::dots(canvas, 20.0), minimap)))
}

/// The mean frame of a gesture that is pressed, moved eight times and let go, and of one that goes back.
fn gestures(test: &mut Harness<Editor>, screen: &mut Screen) -> Result<f64> {
    let mut step = 0;
    frame_time((test, screen), |test| {
        let (gesture, phase) = (step / 10, step % 10);
        let way = DVec2::new(5.0, 4.0) * f64::from(if gesture % 2 == 0 { phase } else { 8 - phase });
        step += 1;
        match phase {
            0 => test.move_to(MIDDLE + way).and(test.input(Input::ButtonDown(PointerButton::Primary))),
            9 => test.input(Input::ButtonUp(PointerButton::Primary)).and(test.wait(0.6)),
            _ => test.move_to(MIDDLE + way),
        }
    })
}

pub fn large_canvas() -> Result {
    let mut screen = Screen::new()?;
    for (columns, rows) in [(10, 10), (400, 250)] {
        let (mut test, count) = (editor(columns, rows).map_err(|error| error.to_string())?, columns * rows);
        // The first pick finishes the index of what has been loaded.
        let (first_pick, moved) = milliseconds(|| test.move_to(MIDDLE));
        moved.map_err(|error| error.to_string())?;
        let drag = gestures(&mut test, &mut screen)?;
        if test.ui.undo_name() != Some("Move") {
            return Err("nothing was dragged".into());
        }
        let mut keys = ['z', 'y'].into_iter().cycle();
        let undo =
            frame_time((&mut test, &mut screen), |test| test.chord(Modifiers::COMMAND, keys.next().unwrap_or('z')))?;
        let app = &mut *test;
        app.state.0.set_tool(&mut app.ui, Tool::Pen).map_err(|error| error.to_string())?;
        let stroke = gestures(&mut test, &mut screen)?;
        if test.ui.undo_name() != Some("Draw") {
            return Err("nothing was drawn".into());
        }
        for (what, time) in [("first pick", first_pick), ("drag", drag), ("undo", undo), ("stroke", stroke)] {
            report(&format!("{what} among {count}, ms"), time, 0);
        }
    }
    Ok(())
}
