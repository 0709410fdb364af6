//! Random input and edits.

use std::collections::HashSet;
use std::sync::mpsc::channel;

use fastrand::Rng;
use silverpoint::Error;

use super::*;

/// The buttons to the left of this open files, which random input must not write or read.
const FILE_BUTTONS_END: f64 = 300.0;

fn random_point(test: &Test, random: &mut Rng) -> DVec2 {
    let mut within = |size: DVec2| DVec2::new(random.f64(), random.f64()) * size;
    let (anywhere, jitter, share) =
        (within(test.ui.size() + 40.0) - 20.0, within(DVec2::splat(8.0)) - 4.0, within(DVec2::splat(3.0)));
    let node = random.choice(nodes(test)).and_then(|node| test.ui.layout_bounds(node, None));
    // Corners, sides and middles are where the handles are, and a little further out the dots.
    let point = match node.map(|bounds| bounds.inflated(f64::from(random.u8(0..2)) * 20.0)) {
        Some(bounds) if random.u8(0..4) > 0 => bounds.min + bounds.size() * share.floor() / 2.0 + jitter,
        _ => anywhere,
    };
    if point.y < 60.0 { point.max(DVec2::new(FILE_BUTTONS_END, 0.0)) } else { point }
}

fn act(test: &mut Test, random: &mut Rng) -> Result<(), Error> {
    let (point, other) = (random_point(test, random), random_point(test, random));
    let button =
        [PointerButton::Primary, PointerButton::Secondary, PointerButton::Middle][random.usize(0..6).saturating_sub(3)];
    let keys =
        [Key::Escape, Key::Enter, Key::Delete, Key::Left, Key::Down, Key::F(2), 'b'.into(), 'd'.into(), 'f'.into()];
    let held = [Key::Shift, Key::Alt, Key::Space][random.usize(0..3)];
    match random.u8(0..26) {
        0..=3 => test.move_to(point),
        4..=7 => test.drag(point, other),
        8 => test.input(Input::ButtonDown(button)),
        9 | 10 => test.input(Input::ButtonUp(button)),
        11 => test.click_with(button, point),
        12 => test.click(point).and(test.click(point)),
        13 => test.wheel(point, random.f64() * 6.0 - 3.0),
        14 | 15 => test.key(keys[random.usize(..keys.len())]),
        16 | 17 => test.chord(Modifiers::COMMAND, char::from(*random.choice(b"zzyxcvvda0").unwrap())),
        18 => test.input(Input::KeyDown(held)),
        19 => test.input(Input::KeyUp(held)),
        20 => test.type_text("é x"),
        21 => test.input(Input::Touch(random.u64(0..2), point)),
        22 => test.input([Input::Deactivated, Input::PointerLeft, Input::TouchEnded(0)][random.usize(0..3)].clone()),
        23 => test.input(Input::Resized(DVec2::new(random.f64() * 900.0 + 600.0, random.f64() * 900.0))),
        24 => test.wait(random.f64()),
        _ => {
            // As a script or a second user might, in the middle of anything.
            let Some(node) = random.choice(nodes(test)) else { return Ok(()) };
            match random.u8(0..3) {
                0 => _ = test.ui.edit(node)?.move_by(other / 10.0)?.rotation_degrees(other.x)?,
                1 => _ = test.ui.undo(),
                _ => {
                    let doomed: Vec<_> =
                        test.state.board.connectors.at(&test.ui, node).into_iter().chain([node]).collect();
                    doomed.into_iter().try_for_each(|id| test.ui.remove(id))?;
                }
            }
            test.advance(0.0)
        }
    }
}

#[test]
fn random_use_fails_nothing_leaves_all_that_it_enters_and_is_undone_whole() {
    for seed in 0..12 {
        let (mut test, mut random) = (sample(), Rng::with_seed(seed));
        let (before, (sender, crossings)) = (document(&test), channel());
        test.ui.observe(None, move |_, _, event| match event.kind() {
            On::Enter | On::Leave => Ok(sender.send((event.kind(), event.source()))?),
            _ => Ok(()),
        });
        for step in 0..300 {
            act(&mut test, &mut random).unwrap_or_else(|error| panic!("seed {seed}, step {step}: {error}"));
            assert!(test.ui.popup_owner() != Some(test.ui.root()), "seed {seed}, step {step}");
            let failure = test.state.bars.notice.clone().and_then(Result::err);
            assert!(failure.as_ref().is_none_or(|failure| failure.contains("clipboard")), "seed {seed}: {failure:?}");
            assert_connectors_are_attached(&test);
        }

        test.input(Input::Deactivated).and(test.input(Input::PointerLeft)).unwrap();
        let mut entered = HashSet::new();
        for (kind, id) in crossings.try_iter() {
            assert!(if kind == On::Enter { entered.insert(id) } else { entered.remove(&id) }, "seed {seed}: {kind:?}");
        }
        assert!(entered.is_empty(), "seed {seed}");

        (0..2).try_for_each(|_| test.key(Key::Escape)).unwrap();
        assert!(test.ui.can_undo(), "seed {seed} has edited nothing");
        while test.ui.undo() {}
        test.advance(0.0).unwrap();
        assert_eq!(document(&test), before, "seed {seed}");
    }
}
