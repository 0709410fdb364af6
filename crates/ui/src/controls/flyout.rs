//! What drop-downs and menus share: copies of items in a popup, with one highlight for the pointer and the keys.

use silverpoint_scene::{Element, ElementId, Style};

use super::model::parts;
use super::{Look, items};
use crate::error::Result;
use crate::input::{Event, Key, On};
use crate::routing::{Placement, Ui};

pub(super) fn frame() -> Style {
    parts::lettered().border_thickness(1.0).corner_radius(8.0)
}

pub(super) fn show(look: &mut Look<'_>) -> Result {
    look.float();
    items::Selection::default().show(look)?;
    items::share_font(look)
}

pub(super) fn open<S: 'static>(
    ui: &mut Ui<S>,
    owner: ElementId,
    list: Element,
    placement: Placement,
    highlighted: Option<usize>,
) -> Result<ElementId> {
    let popup = ui.open_popup(owner, list, placement)?;
    items::select(ui, popup, highlighted)?;
    Ok(popup)
}

/// Moves the highlight, and returns the item that a click, Enter or Space takes.
pub(super) fn react<S: 'static>(ui: &mut Ui<S>, event: &mut Event, wraps: bool) -> Result<Option<usize>> {
    let popup = event.current();
    let taken = match (event.kind(), parts::plain_key(event)) {
        (On::Move, _) => {
            // Without scrolling, which would pull the next item under the pointer.
            if let Some(index) = items::index_under(ui, event) {
                items::mark(ui, popup, Some(index))?;
            }
            return Ok(None);
        }
        (On::Click, _) => items::index_under(ui, event),
        (_, Some(Key::Enter | Key::Space)) if !event.is_repeat() => {
            let highlighted = items::selected(ui, popup).map(|(index, _)| index);
            if highlighted.is_none() {
                ui.close_popup();
            }
            highlighted
        }
        _ => {
            return items::index_asked_for(ui, event, wraps)
                .map_or(Ok(()), |index| items::select(ui, popup, Some(index)))
                .map(|()| None);
        }
    };
    event.set_handled();
    Ok(taken)
}
