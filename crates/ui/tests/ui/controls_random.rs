//! Random input and edits, thrown at every control.

use std::collections::HashSet;

use fastrand::Rng;
use glam::DVec2;
use silverpoint_scene::{ElementId, Visibility};
use silverpoint_ui::accesskit::{Action, ActionData, ActionRequest, TreeId};
use silverpoint_ui::controls::{self, ControlOptions, Row, Theme};
use silverpoint_ui::{App, Harness, Input, Key, Modifiers, On, PointerButton, Result, Ui};

use crate::Log;
use crate::controls_xaml::{FORM, MORE, more_values, values};

#[rustfmt::skip]
const KEYS: [Key; 21] = [
    Key::Tab, Key::Tab, Key::Space, Key::Enter, Key::Escape, Key::Backspace, Key::Delete, Key::Left, Key::Right, Key::Up, Key::Down,
    Key::Home, Key::End, Key::PageUp, Key::PageDown, Key::Menu, Key::Char('a'), Key::Char('x'), Key::Char('v'), Key::Char('z'), Key::Char('y'),
];
const TEXTS: [&str; 10] =
    ["🇵🇹", "הקובץ C:/Users/דני/דוח_final.docx", "a", " ", "", "עברית", "e\u{301}", "👩‍👩‍👧", "\r\n", "many words in a row"];
#[rustfmt::skip]
const ACTIONS: [Action; 9] = [
    Action::Click, Action::Focus, Action::Expand, Action::Collapse, Action::Increment, Action::SetValue, Action::ShowContextMenu,
    Action::ScrollIntoView, Action::ReplaceSelectedText,
];

pub(crate) fn pick<T: Copy>(rng: &mut Rng, choices: &[T]) -> T {
    choices[rng.usize(..choices.len())]
}

pub(crate) fn act(test: &mut Harness<Log>, rng: &mut Rng) -> Result {
    let everything: Vec<_> = test.ui.subtree(test.ui.root()).skip(1).collect();
    let any = rng.choice(everything).unwrap_or_default();
    let middle = test.ui.drawn_bounds(any, None).map_or(DVec2::ZERO, |bounds| bounds.center());
    let point = middle + DVec2::new(rng.f64() - 0.5, rng.f64() - 0.5) * 30.0;
    let (text, button) =
        (pick(rng, &TEXTS), pick(rng, &[PointerButton::Primary, PointerButton::Primary, PointerButton::Secondary]));
    match rng.u32(..60) {
        0..8 => test.click_with(button, point),
        8..14 => test.move_to(point),
        14..16 => test.input(Input::ButtonDown(button)),
        16..19 => test.input(Input::ButtonUp(button)),
        19..37 => test.chord(
            pick(rng, &[Modifiers::NONE, Modifiers::NONE, Modifiers::SHIFT, Modifiers::CONTROL]),
            pick(rng, &KEYS),
        ),
        37..42 => test.input(Input::Text(text.into())),
        42..44 => test.input(Input::Preedit(text.into(), rng.bool().then(|| rng.usize(..3)..rng.usize(..9)))),
        44..46 => test.wheel(point, rng.f64() * 4.0 - 2.0),
        46..48 => test.input(Input::Touch(rng.u64(..2), point)),
        48..50 => test.input(Input::TouchEnded(rng.u64(..2))),
        50..52 => test.advance(rng.f64()),
        52 if rng.bool() => test.input(Input::Deactivated),
        52 => {
            let body = silverpoint_scene::Element::stack_panel()
                .child(controls::combo_box(["a", "b"]))
                .child(controls::button("No").cancel_button());
            Ok(test.ui.open_dialog(controls::dialog("Sure?", body)).map(drop)?)
        }
        53 => test.input(Input::Resized(DVec2::new(rng.f64(), rng.f64()) * 900.0)),
        54..57 => {
            let (target_node, data) = (
                pick(rng, &test.ui.accessibility_tree().nodes.iter().map(|node| node.0).collect::<Vec<_>>()),
                Some(ActionData::Value(text.into())),
            );
            test.input(Input::Accessibility(ActionRequest {
                action: pick(rng, &ACTIONS),
                target_tree: TreeId::ROOT,
                target_node,
                data,
            }))
        }
        _ => edit(&mut test.ui, rng, any),
    }
}

/// Edits any element, the parts of controls and popups too.
fn edit(ui: &mut Ui<Log>, rng: &mut Rng, id: ElementId) -> Result {
    let is_part =
        ui.ancestry(id).skip(1).any(|above| ui.get(above).is_some_and(|above| above.attribute("class").is_some()));
    ui.end_undo_step();
    match rng.u32(..9) {
        0 => ui.set_theme(pick(rng, &[Theme::LIGHT, Theme::DARK])),
        1 => _ = ui.undo(),
        2 => _ = ui.redo(),
        _ if !ui.contains(id) => {}
        3 => ui.remove(id)?,
        4 => _ = ui.duplicate(id)?,
        5 => _ = ui.edit(id)?.enabled(rng.bool())?,
        6 if !is_part => _ = ui.edit(id)?.visibility(Visibility::Collapsed)?,
        _ => _ = ui.edit(id)?.rotation_degrees(rng.f64() * 360.0)?.scale(DVec2::splat(pick(rng, &[0.0, 0.5, 3.0])))?,
    }
    Ok(())
}

/// Each child is a node with one parent, and the focus is on a node: an adapter panics at anything else.
pub(crate) fn assert_tree_is_whole(ui: &Ui<Log>) {
    let tree = ui.accessibility_tree();
    let mut ids: Vec<_> = tree.nodes.iter().map(|&(id, _)| id).collect();
    let mut reached: Vec<_> =
        tree.nodes.iter().flat_map(|(_, node)| node.children().to_vec()).chain([tree.tree.unwrap().root]).collect();
    ids.sort();
    reached.sort();
    assert!(ids == reached && ids.contains(&tree.focus) && ids.windows(2).all(|pair| pair[0] != pair[1]));
}

#[test]
fn nothing_fails_every_enter_gets_its_leave_and_undo_restores_every_value() -> Result {
    let forms = [controls::loader().parse(FORM)?, controls::loader().parse(MORE)?];
    for seed in 0..40 {
        let (form, values) = (&forms[seed as usize % 2], [values, more_values][seed as usize % 2]);
        let (mut rng, mut ui) = (Rng::with_seed(seed), Ui::<Log>::new("Random", (400.0, 700.0)));
        let root = ui.set_root(form.clone())?;
        if let Some((log, tree)) = ui.find("Log").zip(ui.find("Tree")) {
            let table = ui.add(controls::table(["Key", "Rest"]).height(110.0))?;
            for id in [log, tree, table] {
                ui.on_row(id, |_, key| {
                    Row::new([key.into(), (key % 3).into()]).children((key < 50).then_some(key + 40))
                });
                ui.set_rows(id, 0..40)?;
            }
        }
        ui.enable_undo(root)?;
        let mut entered = HashSet::new();
        ui.observe(None, move |log, _, event| {
            match event.kind() {
                On::Enter => assert!(entered.insert(event.source()), "entered twice"),
                On::Leave => assert!(entered.remove(&event.source()), "left without entering"),
                _ => {}
            }
            *log = vec![entered.len().to_string()];
            Ok(())
        });
        let mut test = Harness::new(App::new(ui, Log::new()))?;
        let before = values(&test)?;
        for step in 0..400 {
            act(&mut test, &mut rng).map_err(|error| format!("seed {seed}, step {step}: {error}"))?;
            if step % 10 == 0 {
                assert_tree_is_whole(&test.ui);
                let settled = test.advance(0.0).map(|()| test.ui.revision())?;
                test.advance(0.0)?;
                assert_eq!(test.ui.revision(), settled, "seed {seed}, step {step}: it does not come to rest");
            }
        }
        while test.ui.popup().is_some() {
            test.ui.close_popup();
        }
        test.input(Input::Deactivated)?;
        test.input(Input::PointerLeft)?;
        while test.ui.undo() {}
        test.wait(6.0)?;
        assert_eq!(
            (test.state.concat().as_str(), values(&test)?, test.ui.idle_seconds()),
            ("0", before, None),
            "seed {seed}"
        );
    }
    Ok(())
}
