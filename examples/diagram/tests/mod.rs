//! The editor, used through the harness as a person would.

mod editing;
mod files;
mod fuzz;
mod viewing;

use silverpoint::Input;
use silverpoint::editor::{Clipping, Connector};
use silverpoint::prelude::*;

use crate::editor::{Editor, Start};
use crate::node;

type Test = Harness<Editor>;

fn start(start: Start) -> Test {
    Harness::new(Editor::app(start).unwrap()).unwrap()
}

/// The sample diagram, which fits the window at its actual size.
fn sample() -> Test {
    start(Start::Sample)
}

fn nodes(test: &Test) -> Vec<ElementId> {
    test.ui
        .children(test.state.sheet)
        .filter(|&id| test.ui.element(id).unwrap().attribute("diagram") == Some("node"))
        .collect()
}

fn label(test: &Test, node: ElementId) -> String {
    test.ui.text(test.ui.children(node).nth(1).unwrap()).unwrap()
}

fn node(test: &Test, text: &str) -> ElementId {
    nodes(test).into_iter().find(|&id| label(test, id) == text).unwrap_or_else(|| panic!("no node says {text}"))
}

fn connectors(test: &Test) -> Vec<ElementId> {
    test.ui
        .children(test.state.sheet)
        .filter(|&id| test.ui.element(id).unwrap().attribute("ref:from").is_some())
        .collect()
}

fn connector(test: &Test, from: &str, to: &str) -> Option<ElementId> {
    let ends = Some([node(test, from), node(test, to)]);
    connectors(test).into_iter().find(|&id| ends_of(&test.ui, id) == ends)
}

fn bounds(test: &Test, text: &str) -> Rect {
    box_of(&test.ui, node(test, text)).unwrap()
}

fn on_screen(test: &Test, point: impl Into<DVec2>) -> DVec2 {
    test.ui.local_to_host(test.state.sheet).unwrap().transform_point2(point.into())
}

fn middle(test: &Test, text: &str) -> DVec2 {
    on_screen(test, bounds(test, text).center())
}

/// Clicks late enough not to make a double click.
fn click(test: &mut Test, point: DVec2) {
    test.wait(0.6).unwrap();
    test.click(point).unwrap();
}

fn select(test: &mut Test, text: &str) {
    let point = middle(test, text);
    click(test, point);
}

fn double_click(test: &mut Test, point: DVec2) {
    click(test, point);
    test.click(point).unwrap();
}

/// Drags between two points of the sheet.
fn drag(test: &mut Test, from: impl Into<DVec2>, to: impl Into<DVec2>) {
    let (from, to) = (on_screen(test, from), on_screen(test, to));
    test.wait(0.6).unwrap();
    test.drag(from, to).unwrap();
}

/// Clicks the control whose label starts so.
fn press(test: &mut Test, label: &str) {
    let is_it =
        |&id: &ElementId| test.ui.element(id).unwrap().attribute("label").is_some_and(|own| own.starts_with(label));
    let within = test.ui.popup().unwrap_or(test.ui.root());
    let control = test.ui.subtree(within).filter(|&id| test.ui.is_active(id)).find(is_it);
    test.wait(0.6).unwrap();
    test.click_on(control.unwrap_or_else(|| panic!("nothing is labelled {label}"))).unwrap();
}

fn command(test: &mut Test, key: char) {
    test.chord(Modifiers::COMMAND, key).unwrap();
}

/// Everything about the document, as it would be saved.
fn document(test: &Test) -> String {
    Clipping::of_all(&test.ui, test.state.sheet).unwrap().to_xaml().unwrap()
}

/// Checks that `action` changes the document, and that one undo and one redo take that back and make it again.
#[track_caller]
fn as_one_step(test: &mut Test, action: impl FnOnce(&mut Test)) {
    let before = document(test);
    action(test);
    let after = document(test);
    assert_ne!(after, before);
    command(test, 'z');
    assert_eq!(document(test), before);
    command(test, 'y');
    assert_eq!(document(test), after);
}

#[track_caller]
fn assert_connectors_are_attached(test: &Test) {
    for id in connectors(test) {
        let (Some(held), Some(tips)) = (Connector::ends(&test.ui, id), Connector::tips(&test.ui, id)) else {
            panic!("a connector has lost a node")
        };
        for (node, tip) in held.into_iter().zip(tips).filter_map(|(end, tip)| Some((end.element()?, tip))) {
            let tip = test.ui.transform_between(id, test.state.sheet).unwrap().transform_point2(tip);
            let pick = test.ui.query().in_space(test.state.sheet).within(node).nearest(tip);
            assert!(pick.is_none_or(|pick| pick.distance < 0.1), "{tip} is off its node");
        }
    }
}

fn ends_of(scene: &Scene, id: ElementId) -> Option<[ElementId; 2]> {
    let [from, to] = Connector::ends(scene, id)?;
    Some([from.element()?, to.element()?])
}

fn box_of(scene: &Scene, node: ElementId) -> Option<Rect> {
    scene.get(node).map(|node| node.layout_box().transformed(node.local_to_parent()))
}
