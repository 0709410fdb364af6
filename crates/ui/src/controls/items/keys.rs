//! Finding an item by keys and by typing.

use silverpoint_scene::Scene;

use super::{all, can_choose, selected, text_of};
use crate::controls::model::parts;
use crate::input::{Event, Key, On};
use crate::routing::Ui;

/// After a pause this long, typing starts a new search.
const SEARCH_SECONDS: f64 = 1.0;
/// The items that Page Up and Page Down move by.
const PAGE: usize = 8;

/// What has been typed to find an item by, and when.
#[derive(Default)]
struct Search(String, f64);

/// The item that a key, typed text or assistive technology asks for. It marks the event as handled if it is of that sort.
pub(crate) fn index_asked_for<S: 'static>(ui: &mut Ui<S>, event: &mut Event, wraps: bool) -> Option<usize> {
    let seconds = ui.seconds();
    parts::is_own(ui, event).then(|| navigate(&ui.stage, event, ui.extensions.get_mut(), seconds, wraps)).flatten()
}

fn navigate(scene: &Scene, event: &mut Event, search: &mut Search, seconds: f64, wraps: bool) -> Option<usize> {
    let key = parts::plain_key(event);
    let is_motion = matches!(key, Some(Key::Up | Key::Down | Key::Home | Key::End | Key::PageUp | Key::PageDown));
    if !is_motion && !matches!(key, Some(Key::Char(_))) && !matches!(event.kind(), On::Text | On::SetValue) {
        return None;
    }
    event.set_handled();
    let (items, current) = (all(scene, event.current()), selected(scene, event.current()).map(|(index, _)| index));
    let mut open = (0..items.len()).filter(|&index| can_choose(scene, items[index]));
    let before = open.clone().filter(|&index| current.is_none_or(|current| index < current)).rev();
    let after = open.clone().filter(|&index| Some(index) > current);
    match (event.kind(), key) {
        (On::SetValue, _) => open.find(|&index| text_of(scene, items[index]) == event.text()),
        (On::Text, _) => {
            let typed = event.text().to_lowercase();
            // The same letter again goes on to the next item that starts with it.
            let is_fresh = seconds - std::mem::replace(&mut search.1, seconds) > SEARCH_SECONDS || search.0 == typed;
            search.0 = if is_fresh { typed } else { std::mem::take(&mut search.0) + &typed };
            let mut candidates = current.filter(|_| !is_fresh).into_iter().chain(after).chain(open);
            candidates.find(|&index| text_of(scene, items[index]).to_lowercase().starts_with(&search.0))
        }
        (_, Some(Key::Up)) => before.chain(open.rev().filter(|_| wraps)).next(),
        (_, Some(Key::Down)) => after.chain(open.filter(|_| wraps)).next(),
        (_, Some(Key::PageUp)) => before.take(PAGE).last(),
        (_, Some(Key::PageDown)) => after.take(PAGE).last(),
        (_, Some(Key::Home)) => open.next(),
        (_, Some(Key::End)) => open.next_back(),
        _ => None,
    }
}
