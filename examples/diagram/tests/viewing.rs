//! The camera, the minimap, and what the editor costs.

use silverpoint::{Gpu, View};

use super::*;

#[test]
fn the_view_zooms_and_fits_without_changing_the_document() {
    let mut test = sample();
    let (before, place) = (document(&test), middle(&test, "Shipped"));
    press(&mut test, "Zoom in");
    command(&mut test, '=');
    press(&mut test, "Zoom out");
    assert!((test.state.board.camera.zoom(&test.ui) - 1.25).abs() < 1e-9);
    press(&mut test, "Actual size");
    assert!(middle(&test, "Shipped").distance(place) < 1.0);
    test.wheel((100.0, 100.0), 7.0).unwrap();
    test.key('f').unwrap();
    assert!(middle(&test, "Shipped").distance(place) < 1.0);
    assert_eq!((document(&test), test.ui.can_undo()), (before, false));
}

#[test]
fn a_drag_past_the_edge_scrolls_and_carries_the_node_along_until_it_is_let_go() {
    let mut test = sample();
    let (from, beyond) = (middle(&test, "Shipped"), DVec2::new(1300.0, 300.0));
    test.move_to(from).and(test.input(Input::ButtonDown(PointerButton::Primary))).unwrap();
    test.move_to(beyond).and(test.wait(1.0)).and(test.input(Input::ButtonUp(PointerButton::Primary))).unwrap();
    assert!(bounds(&test, "Shipped").min.x > 2000.0 && middle(&test, "Shipped").distance(beyond) < 10.0);
    assert_eq!(test.ui.idle_seconds(), None);
}

#[test]
fn dragging_in_the_minimap_moves_the_view() {
    let mut test = start(Start::Lattice(400));
    let map = test.ui.layout_bounds(test.state.minimap.element(), None).unwrap();
    test.drag(map.min + 9.0, map.center()).unwrap();
    let (view, content) = (
        test.state.board.camera.visible_area(&test.ui).unwrap(),
        nodes(&test).into_iter().filter_map(|id| box_of(&test.ui, id)).reduce(Rect::union).unwrap(),
    );
    assert!(view.center().distance(content.center()) < 100.0, "{view:?} is not amid {content:?}");
}

#[test]
fn the_minimap_follows_a_drag_and_its_undo_exactly() {
    let mut test = sample();
    let picture = |test: &Test| {
        let strips = test.ui.children(test.state.minimap.element()).map(|id| test.ui.element(id).unwrap());
        strips.filter_map(|strip| strip.bitmap()).flat_map(|strip| strip.rgba().to_vec()).collect::<Vec<_>>()
    };
    let before = picture(&test);
    drag(&mut test, (540.0, 300.0), (330.0, 360.0));
    assert_ne!(picture(&test), before);
    command(&mut test, 'z');
    assert_eq!(picture(&test), before);
}

#[test]
fn all_of_a_large_diagram_is_selected_moved_deleted_and_brought_back() {
    let mut test = start(Start::Lattice(3000));
    command(&mut test, 'a');
    test.key(Key::Left).and(test.key(Key::Delete)).unwrap();
    assert_eq!(test.ui.children(test.state.sheet).count(), 0);
    command(&mut test, 'z');
    assert_eq!((connectors(&test).len(), bounds(&test, "Step 1.1").min.x), (2999, -1.0));
}

#[test]
fn at_rest_nothing_runs() {
    let mut test = sample();
    drag(&mut test, (540.0, 300.0), (600.0, 400.0));
    test.key(Key::Enter).and(test.wait(10.0)).unwrap();
    let revision = test.ui.revision();
    test.wait(1.0).unwrap();
    assert_eq!((test.ui.idle_seconds(), test.ui.revision()), (None, revision));
}

#[test]
fn a_drag_makes_no_more_edits_and_draws_no_more_in_a_large_diagram() {
    let gpu = Gpu::new().unwrap();
    let [small, large] = [100, 2500].map(|count| {
        let (mut test, mut renderer) = (start(Start::Lattice(count)), gpu.renderer());
        let from = middle(&test, "Step 2.2");
        test.move_to(from).and(test.input(Input::ButtonDown(PointerButton::Primary))).unwrap();
        let revision = test.ui.revision();
        for step in 1..=3 {
            test.move_to(from + f64::from(step) * 21.0).unwrap();
            renderer.picture(&test.ui, &View::new(1200, 760)).unwrap();
        }
        (test.ui.revision() - revision, renderer.stats().elements_drawn)
    });
    assert!(large.0 <= small.0 + 3 && large.1 <= small.1 + small.1 / 10, "{large:?} against {small:?}");
}
