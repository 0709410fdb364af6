//! What input has made of an element: hovered, pressed, focused or open.

use silverpoint_scene::backend;
use silverpoint_scene::{ElementId, Scene, State};

use super::parts;
use crate::input::Key;
use crate::routing::Ui;

pub(super) const OF_INPUT: [State; 5] =
    [State::Hovered, State::Pressed, State::Focused, State::FocusWithin, State::Open];

pub(crate) fn is_in(scene: &Scene, id: ElementId, state: State) -> bool {
    match state {
        State::Disabled => scene.ancestry(id).filter_map(|id| scene.get(id)).any(|above| !above.enabled()),
        _ if OF_INPUT.contains(&state) => scene.get(id).is_some_and(|element| backend::is_in_state(element, state)),
        _ => parts::flag(scene, id, state.condition().0),
    }
}

/// The elements that were in a state when last looked at.
#[derive(Default)]
struct Stateful(Vec<ElementId>);

/// Tells each element whose looks may depend on it what it is in.
pub(crate) fn follow<S: 'static>(ui: &mut Ui<S>) {
    let within: Vec<_> = ui.focused().into_iter().flat_map(|id| ui.ancestry(id)).collect();
    let owners: Vec<_> = ui.popups.iter().map(|popup| popup.owner).collect();
    let now = [&ui.pointer.hovered[..], &within, &owners, ui.captor().as_slice()].concat();
    let before = std::mem::replace(&mut ui.extensions.get_mut::<Stateful>().0, now.clone());
    let is_held = ui.is_key_down(Key::Space) && ui.keyboard_grab().is_none();
    for id in before.into_iter().chain(now) {
        let cares = |element: silverpoint_scene::ElementRef<'_>| {
            element.style().is_some()
                || element.attribute("class").is_some() && backend::is_styled(element)
                || super::binding::is_watched(ui, id)
        };
        if !ui.get(id).is_some_and(cares) {
            continue;
        }
        let (is_hovered, is_focused) = (ui.is_hovered(id), ui.focused() == Some(id));
        let is_pressed = (is_hovered && ui.is_pressed(id)) || ui.captor() == Some(id) || (is_focused && is_held);
        let holds = [is_hovered, is_pressed, is_focused, within.contains(&id), owners.contains(&id)];
        backend::set_states(ui, id, OF_INPUT.into_iter().zip(holds).filter(|it| it.1).map(|it| it.0));
    }
}
