//! The editor's parts together, on a sheet whose parent may be transformed in any way.

use glam::{DAffine2, DVec2};
use silverpoint_scene::{Color, Element, ElementId, Layers};
use silverpoint_ui::{App, Camera, Drag, Handles, Harness, Input, PointerButton, Selection, Snapping, Ui};

pub(crate) struct Parts {
    pub(crate) sheet: ElementId,
    pub(crate) camera: Camera,
    pub(crate) selection: Selection,
    pub(crate) drag: Drag,
    pub(crate) handles: Handles,
}

pub(crate) type Editor = Harness<Parts>;

pub(crate) fn card(x: f64, y: f64) -> Element {
    Element::rectangle(100.0, 60.0).position((x, y)).fill(Color::GRAY)
}

/// An 800 × 600 viewport that clips, with a toolbar below it.
pub(crate) fn editor<const N: usize>(view: DAffine2, items: [Element; N]) -> (Editor, [ElementId; N]) {
    let mut ui = Ui::<Parts>::new("Editor", (800.0, 700.0));
    let viewport = ui.add(Element::canvas().size((800.0, 600.0)).fill(Color::WHITE).clip_to_bounds(true)).unwrap();
    ui.add(Element::rectangle(400.0, 100.0).position((0.0, 600.0)).fill(Color::SILVER).name("toolbar")).unwrap();
    let sheet = ui.add_to(viewport, Element::canvas().transform(view)).unwrap();
    let ids = items.map(|item| ui.add_to(sheet, item).unwrap());
    ui.enable_undo(sheet).unwrap();
    ui.observe(None, |parts, ui, event| {
        parts.camera.handle(ui, event)?;
        parts.handles.handle(ui, event, parts.selection.single())?;
        parts.selection.handle(ui, event)?;
        parts.drag.handle(ui, event, parts.selection.items())
    });
    let (camera, selection, handles) = (Camera::new(sheet), Selection::new(sheet), Handles::new(sheet));
    (Harness::new(App::new(ui, Parts { sheet, camera, selection, drag: Drag::new(), handles })).unwrap(), ids)
}

pub(crate) fn snap_to_grid_and_neighbors(test: &mut Editor) {
    let snapping = Snapping::new(test.state.sheet).grid(25.0).neighbors(Layers::ALL);
    test.state.drag = Drag::new().snapping(snapping.clone());
    test.state.handles = Handles::new(test.state.sheet).snapping(snapping);
}

/// Turned, unevenly scaled and perhaps mirrored, with the sheet's origin in the middle of the viewport.
pub(crate) fn random_view(random: &mut fastrand::Rng) -> DAffine2 {
    let scale = DVec2::new((0.8 + random.f64()) * if random.bool() { 1.0 } else { -1.0 }, 0.8 + random.f64());
    DAffine2::from_scale_angle_translation(scale, random.f64() * 6.0, DVec2::new(400.0, 300.0))
}

pub(crate) fn on_screen(test: &Editor, id: ElementId, local: impl Into<DVec2>) -> DVec2 {
    test.ui.local_to_host(id).unwrap().transform_point2(local.into())
}

/// Presses and moves, and leaves the button down.
pub(crate) fn pull(test: &mut Editor, from: impl Into<DVec2>, to: impl Into<DVec2>) {
    test.move_to(from).unwrap();
    test.input(Input::ButtonDown(PointerButton::Primary)).unwrap();
    test.move_to(to).unwrap();
}

pub(crate) fn let_go(test: &mut Editor) {
    test.input(Input::ButtonUp(PointerButton::Primary)).unwrap();
}

pub(crate) fn choose(test: &mut Editor, items: &[ElementId]) {
    let App { ui, state, .. } = &mut **test;
    state.selection.set(ui, items.iter().copied()).unwrap();
    test.advance(0.0).unwrap();
}

#[track_caller]
pub(crate) fn assert_near(found: DVec2, wanted: impl Into<DVec2>) {
    let wanted = wanted.into();
    assert!(found.distance(wanted) < 1e-6, "{found} is not {wanted}");
}
