//! The cases that need a `Ui`.

use silverpoint_geometry::DVec2;
use silverpoint_scene::{Color, Element, Scene};
use silverpoint_ui::{App, Camera, Harness, Selection, Ui, controls};
use turns::{Result, report, resident_bytes};

use crate::cases::milliseconds;
use crate::screen::Screen;

const FRAMES: u32 = 30;

/// The mean time of an action and the frame after it.
pub fn frame_time<S: 'static>(
    (test, screen): (&mut Harness<S>, &mut Screen),
    mut action: impl FnMut(&mut Harness<S>) -> silverpoint_ui::Result,
) -> Result<f64> {
    let mut spent = 0.0;
    screen.draw(&test.ui)?;
    for _ in 0..FRAMES {
        let (time, result) = milliseconds(|| action(test).and_then(|()| test.wait(0.001)));
        result.map_err(|error| error.to_string())?;
        spent += time + screen.draw(&test.ui)?;
    }
    Ok(spent / f64::from(FRAMES))
}

pub fn many_selected() -> Result {
    let mut screen = Screen::new()?;
    for side in [20, 142] {
        let mut ui = Ui::<Selection>::new("", (1920.0, 1080.0));
        let place =
            |number: i32| DVec2::new((number % side - side / 2).into(), (number / side - side / 2).into()) * 150.0;
        let card =
            |number| Element::rectangle(80.0 + f64::from(number % 40), 60.0).position(place(number)).fill(Color::GRAY);
        let board = ui.add(Element::canvas().position((960.0, 540.0)).children((0..side * side).map(card)))?;
        let (mut selection, items) = (Selection::new(board), ui.children(board).collect::<Vec<_>>());
        selection.set(&mut ui, items)?;
        ui.observe(None, |selection, ui, event| selection.handle(ui, event));
        let (camera, mut test) =
            (Camera::new(board), Harness::new(App::new(ui, selection)).map_err(|it| it.to_string())?);
        let pan = frame_time((&mut test, &mut screen), |test| Ok(camera.pan_by(&mut test.ui, (9.0, 4.0))?))?;
        let zoom = frame_time((&mut test, &mut screen), |test| {
            let zoom = camera.zoom(&test.ui) * 1.01;
            Ok(camera.set_zoom(&mut test.ui, zoom)?)
        })?;
        report(&format!("pan with {}, ms", side * side), pan, 0);
        report(&format!("zoom with {}, ms", side * side), zoom, 0);
    }
    Ok(())
}

pub fn typing() -> Result {
    let (mut screen, mut rng) = (Screen::new()?, fastrand::Rng::with_seed(1));
    let words = ["the ", "harbour ", "of ", "tides ", "a ", "lantern ", "and ", "rope, ", "sails ", "at ", "dusk. "];
    for (bytes, paragraph, shape) in
        [(10_000, 60, "paragraphs"), (100_000, 60, "paragraphs"), (100_000, usize::MAX, "one paragraph")]
    {
        let mut text = String::new();
        while text.len() < bytes {
            text += if rng.usize(..paragraph) == 0 { "end.\n" } else { words[rng.usize(..words.len())] };
        }
        let mut ui = Ui::<()>::new("", (1920.0, 1080.0));
        let area = ui.add(controls::text_area(text).size((800.0, 600.0)))?;
        let mut test = Harness::new(App::new(ui, ())).map_err(|error| error.to_string())?;
        test.click_on(area).map_err(|error| error.to_string())?;
        let time = frame_time((&mut test, &mut screen), |test| test.type_text("x"))?;
        report(&format!("a key in {} kB, {shape}, ms", bytes / 1000), time, 0);
    }
    Ok(())
}

pub fn labels() -> Result {
    const COUNT: u32 = 50_000;
    let mut scene = Scene::new();
    let first = scene.add(Element::text_block("Node"))?;
    scene.element(first)?.actual_size();
    let before = resident_bytes();
    for number in 0..COUNT {
        scene.add(Element::text_block(format!("Node {number}")).position((0.0, f64::from(number) * 20.0)))?;
    }
    scene.element(first)?.actual_size();
    report("bytes a label", (resident_bytes() - before) / f64::from(COUNT), 0);
    Ok(())
}
