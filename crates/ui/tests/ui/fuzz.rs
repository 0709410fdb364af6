//! Controls, editor parts, popups and animations together, under random input, while anything may be removed.
//!
//! `SILVERPOINT_FUZZ_CASES` makes the run longer. A case is ten actions.

use fastrand::Rng;
use silverpoint_scene::{Animation, Channel, Color, Element, ElementId, Layers, Repeat, SceneError, StrokeUnits};
use silverpoint_ui::{App, Camera, Drag, Handles, Harness, Placement, Result, Selection, Snapping, Ui, controls};

use crate::Log;
use crate::controls_random::{act, assert_tree_is_whole, pick};

const CASES_IN_SESSION: u64 = 15;
/// Sessions of a long run in which the canvas is flattened or moved into an adorner, or a popup's content is moved out.
const RARE_SEEDS: [u64; 5] = [213, 305, 331, 341, 7299];

fn item(rng: &mut Rng) -> Element {
    let block = Element::rectangle(40.0, 30.0).fill(Color::GRAY);
    let item = match rng.u8(..9) {
        0 => Element::canvas().child(Element::border().child(block)),
        1 => Element::stack_panel().children([block, Element::text_block("note")]),
        2 => Element::line((0.0, 0.0), (60.0, 9.0)).stroke(Color::RED).stroke_units(StrokeUnits::Host),
        3 => Element::canvas().attribute("role", "Label").child(block.focusable(true)),
        4 => controls::text_area("שלום a/b_c עולם").size((70.0, 60.0)),
        5 => controls::combo_box(["one", "two"]),
        6 => controls::button("Go").attribute("tooltip", "Goes"),
        _ => block,
    };
    item.position((rng.f64() * 250.0, rng.f64() * 200.0))
}

fn board(rng: &mut Rng) -> Result<(Harness<Log>, ElementId)> {
    let mut ui = Ui::<Log>::new("Fuzz", (400.0, 300.0));
    let sheet = ui.add(Element::canvas().children((0..6).map(|_| item(rng))))?;
    ui.enable_undo(sheet)?;
    ui.set_pick_radius(pick(rng, &[0.0, 6.0]));
    let snapping = || Snapping::new(sheet).grid(10.0).neighbors(Layers::ALL);
    let (mut camera, mut selection) = (Camera::new(sheet), Selection::new(sheet));
    let (mut handles, mut drag) = (Handles::new(sheet).snapping(snapping()), Drag::new().snapping(snapping()));
    ui.observe(None, move |_, ui, event| {
        camera.handle(ui, event)?;
        handles.handle(ui, event, selection.single())?;
        selection.handle(ui, event)?;
        drag.handle(ui, event, selection.items())
    });
    Ok((Harness::new(App::new(ui, Log::new()))?, sheet))
}

/// Does something to any element: an item, a part of a control, a popup, a highlight or a grip.
fn disturb(ui: &mut Ui<Log>, rng: &mut Rng, sheet: ElementId) -> Result<(), SceneError> {
    let everything: Vec<_> = ui.subtree(ui.root()).collect();
    let (id, other) = (pick(rng, &everything), pick(rng, &everything));
    let channel = [Channel::Width, Channel::Left, Channel::Rotation, Channel::Visibility, Channel::FontSize];
    let animation = Animation::new(channel[rng.usize(..channel.len())].clone()).to(rng.f64() * 40.0);
    match rng.u8(..16) {
        0..4 => ui.animate(id, animation).map(|playback| _ = ui.on_finished(playback, |_, _| Ok(()))),
        4 => ui.animate(id, animation.repeat(Repeat::Forever)).map(drop),
        5 => ui.open_popup(id, item(rng), Placement::Below).map(drop),
        6 | 7 => ui.add_to(sheet, item(rng)).map(drop),
        8 => ui.add_to(id, item(rng)).map(drop),
        9 => ui.reparent(id, other),
        10 => {
            ui.advance(rng.f64());
            Ok(())
        }
        // Without its canvas the rest of a session would try little.
        _ if ui.ancestry(sheet).any(|above| above == id) && rng.u8(..10) > 0 => Ok(()),
        11 | 12 => ui.remove(id),
        13 => ui.unrecorded(|ui| ui.remove(id)),
        _ => ui.clear(id),
    }
}

fn session(seed: u64) -> Result {
    let mut rng = Rng::with_seed(seed);
    let (mut test, sheet) = board(&mut rng)?;
    for step in 0..10 * CASES_IN_SESSION {
        let result = if rng.u8(..4) == 0 {
            // The scene refuses much of this, as it should.
            _ = disturb(&mut test.ui, &mut rng, sheet);
            test.advance(0.0)
        } else {
            act(&mut test, &mut rng)
        };
        result.map_err(|error| format!("step {step}: {error}"))?;
        if step % 10 == 0 {
            assert_tree_is_whole(&test.ui);
        }
    }
    Ok(())
}

#[test]
fn nothing_fails_whatever_is_animated_opened_or_removed() {
    let cases = std::env::var("SILVERPOINT_FUZZ_CASES").map_or(1500, |count| count.parse().unwrap());
    let failure = |seed| {
        let result = std::panic::catch_unwind(|| session(seed)).unwrap_or_else(|_| Err("it panicked".into()));
        result.err().map(|error| eprintln!("seed {seed}, {error}"))
    };
    let seeds = (0..u64::div_ceil(cases, CASES_IN_SESSION)).chain(RARE_SEEDS);
    let failures = |half| seeds.clone().skip(half).step_by(2).filter_map(failure).count();
    std::thread::scope(|scope| {
        scope.spawn(|| assert_eq!(failures(0), 0));
        assert_eq!(failures(1), 0);
    });
}
