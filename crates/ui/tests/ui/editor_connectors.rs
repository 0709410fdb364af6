//! Connectors.

use glam::DVec2;
use silverpoint_geometry::Geometry;
use silverpoint_scene::{Color, Element, ElementId};
use silverpoint_ui::editor::{Anchor, Command, Connector, Heads, Role, Route, Tool, role};
use silverpoint_ui::{Key, Modifiers, Result};

use crate::editor_board::{Test, board, card, run, select, with};

pub(crate) fn connectors(test: &Test) -> Vec<ElementId> {
    test.ui.subtree(test.state.canvas()).filter(|&id| role(&test.ui, id) == Some(Role::Connector)).collect()
}

/// Each end that holds a shown element touches it, and has some of the outside next to it.
#[track_caller]
pub(crate) fn assert_on_outlines(test: &Test) {
    let canvas = test.state.canvas();
    for id in connectors(test) {
        let Some((ends, tips)) = Connector::ends(&test.ui, id).zip(Connector::tips(&test.ui, id)) else { continue };
        for (held, tip) in ends.into_iter().zip(tips).filter_map(|(end, tip)| Some((end.element()?, tip))) {
            let tip = test.ui.transform_between(id, canvas).unwrap().transform_point2(tip);
            let is_part = |id| role(&test.ui, id) != Some(Role::Connector);
            let query = test.ui.query().in_space(canvas).within(held).filter(&is_part);
            let Some(pick) = query.nearest(tip) else { continue };
            let is_at_edge =
                (0..16).any(|step| query.topmost_at(tip + DVec2::from_angle(f64::from(step) * 0.4) * 0.2).is_none());
            assert!(pick.distance < 0.05 && is_at_edge, "{tip} is {} from {held:?}", pick.distance);
        }
    }
}

fn connect(test: &mut Test, route: Route, from: impl Into<Anchor>, to: impl Into<Anchor>) -> Result<ElementId> {
    let canvas = test.state.canvas();
    let id = Connector::new(route).heads(Heads::Both).label("to").add(&mut test.ui, canvas, from, to)?;
    test.ui.end_undo_step();
    test.wait(0.0).map(|()| id)
}

#[test]
fn every_route_stays_on_true_outlines_through_moves_groups_undo_and_the_clipboard() -> Result {
    for route in [Route::Straight, Route::Curved, Route::Elbow] {
        let hook = Element::polygon([(0.0, 0.0), (90.0, 0.0), (90.0, 20.0), (20.0, 20.0), (20.0, 90.0), (0.0, 90.0)])
            .fill(Color::RED);
        let disc = Element::ellipse(120.0, 60.0).fill(Color::BLUE).position((400.0, 300.0)).rotation_degrees(30.0);
        let (mut test, ids @ [hook, disc]) = board([hook.position((100.0, 100.0)), disc])?;
        let id = connect(&mut test, route, hook, Anchor::Port(disc, (0.5, 0.0).into()))?;
        let before = Connector::tips(&test.ui, id);
        test.drag((110.0, 110.0), (600.0, 80.0))?;
        assert_ne!(Connector::tips(&test.ui, id), before);
        for (items, command) in [
            (&ids[..], Command::Group),
            (&ids[1..], Command::Nudge(DVec2::Y * 50.0)),
            (&ids, Command::Copy),
            (&[], Command::Paste),
        ] {
            run(&mut test, items, command)?;
            assert_on_outlines(&test);
        }
        let pasted = test.state.selection.items();
        assert_eq!(
            Connector::ends(&test.ui, pasted[2]).map(|ends| ends.map(Anchor::element)),
            Some([Some(pasted[0]), Some(pasted[1])])
        );
        (0..4).try_for_each(|_| test.chord(Modifiers::COMMAND, 'z'))?;
        assert_eq!(Connector::tips(&test.ui, id), before);
    }
    Ok(())
}

#[test]
fn an_elbow_goes_round_whatever_comes_into_its_way_and_back_when_that_leaves() -> Result {
    let mut rng = fastrand::Rng::with_seed(15);
    let (mut test, [from, to, walls @ ..]) = board::<8>(std::array::from_fn(|index| {
        card([0.0, 900.0, 300.0][index.min(2)], if index < 2 { 250.0 } else { 900.0 })
    }))?;
    let id = connect(&mut test, Route::Elbow, from, to)?;
    let line = test.ui.children(id).next().unwrap();
    let path = |test: &Test| test.ui.element(line).unwrap().geometry().map(Geometry::to_string);
    let (straight, mut detours) = (path(&test), 0);
    for _ in 0..60 {
        test.ui
            .edit(walls[rng.usize(..walls.len())])?
            .position((150.0 + rng.f64() * 600.0, 150.0 + rng.f64() * 200.0))?;
        test.wait(0.0)?;
        assert!(walls.iter().all(|&wall| !test.ui.overlaps(line, wall)), "{:?}", path(&test));
        detours += usize::from(path(&test) != straight);
    }
    test.ui.cancel_undo_step();
    test.wait(0.0)?;
    assert!(detours > 30 && path(&test) == straight);
    Ok(())
}

#[test]
fn moving_one_item_lays_only_the_connectors_that_it_affects() -> Result {
    let (mut test, ids) =
        board::<60>(std::array::from_fn(|index| card((index % 2) as f64 * 300.0, (index / 2) as f64 * 200.0)))?;
    for (pair, route) in ids.chunks(2).zip([Route::Elbow, Route::Curved].into_iter().cycle()) {
        connect(&mut test, route, pair[0], pair[1])?;
    }
    let before = test.state.connectors.times_laid();
    run(&mut test, &ids[..1], Command::Nudge(DVec2::Y))?;
    test.wheel((50.0, 50.0), 2.0)?;
    assert_eq!(test.state.connectors.times_laid() - before, 1);
    Ok(())
}

#[test]
fn a_connector_is_drawn_taken_elsewhere_by_its_end_and_deleted_with_its_item() -> Result {
    let (mut test, [first, second, third]) = board([card(50.0, 50.0), card(350.0, 50.0), card(350.0, 300.0)])?;
    with(&mut test, |board, ui| board.set_tool(ui, Tool::Connector))?;
    test.drag((90.0, 70.0), (352.0, 82.0))?;
    let id = test.state.selection.single().unwrap();
    assert_eq!(Connector::ends(&test.ui, id), Some([first.into(), Anchor::Port(second, (0.0, 0.5).into())]));
    for (from, to, anchor) in [
        ((350.0, 80.0), (600.0, 500.0), Anchor::Point((600.0, 500.0).into())),
        ((600.0, 500.0), (420.0, 340.0), third.into()),
    ] {
        test.drag(from, to)?;
        assert_eq!(Connector::ends(&test.ui, id).unwrap()[1], anchor);
    }
    select(&mut test, &[third])?;
    test.key(Key::Delete)?;
    assert!(!test.ui.contains(id));
    test.chord(Modifiers::COMMAND, 'z')?;
    test.ui.remove(first)?;
    test.wait(0.0)?;
    assert_eq!(test.ui.drawn_bounds(id, None), None);
    Ok(())
}
