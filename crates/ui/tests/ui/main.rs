//! The toolkit, used through its harness.

mod aim;
mod controls;
mod controls_access;
mod controls_data;
mod controls_fields;
mod controls_frames;
mod controls_lists;
mod controls_menus;
mod controls_model;
mod controls_random;
mod controls_rows;
mod controls_scrolling;
mod controls_text;
mod controls_xaml;
mod editor;
mod editor_board;
mod editor_camera;
mod editor_connectors;
mod editor_drag;
mod editor_handles;
mod editor_random;
mod editor_selection;
mod editor_tools;
mod fuzz;
mod games;
mod hosts;
mod keyboard;
mod layers;
mod mistakes;
mod pointer;
mod time;

use silverpoint_scene::{Color, Element};
use silverpoint_ui::{App, Harness, On, Ui};

/// What the handlers of a test have seen, as `"Kind name"`.
type Log = Vec<String>;

fn square(name: &str, x: f64, y: f64, side: f64) -> Element {
    Element::rectangle(side, side).position((x, y)).fill(Color::RED).name(name)
}

/// Runs a scene in which each named element logs the events of those kinds.
fn logging(elements: impl IntoIterator<Item = Element>, kinds: &[On]) -> Harness<Log> {
    let mut ui = Ui::<Log>::new("Test", (200.0, 200.0));
    let root = ui.set_root(Element::canvas().name("root").children(elements)).unwrap();
    let named: Vec<_> = ui.subtree(root).filter_map(|id| Some((id, ui.get(id)?.name()?.to_owned()))).collect();
    for ((id, name), &kind) in named.into_iter().flat_map(|named| std::iter::repeat(named).zip(kinds)) {
        ui.on(id, kind, move |log, _, _| {
            log.push(format!("{kind:?} {name}"));
            Ok(())
        });
    }
    Harness::new(App::new(ui, Log::new())).unwrap()
}

/// What was logged since the last call.
fn seen(test: &mut Harness<Log>) -> String {
    std::mem::take(&mut test.state).join(", ")
}
