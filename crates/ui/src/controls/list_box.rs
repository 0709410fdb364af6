//! List boxes.

use silverpoint_scene::{Element, SceneError};

use super::class::{Class, painted};
use super::paint::Painter;
use super::{items, parts};
use crate::input::{Event, On};
use crate::routing::Ui;

/// A list of texts, of which one can be selected. It scrolls if it is given less height than they need.
///
/// The arrow keys, Page Up, Page Down, Home and End move the selection, and typing finds an item by how it starts.
#[doc(alias = "ListBox")]
pub fn list_box(items: impl IntoIterator<Item = impl AsRef<str>>) -> Element {
    with_items(items.into_iter().map(|text| items::text_item(text.as_ref())).collect())
}

pub(super) fn with_items(items: Vec<Element>) -> Element {
    let view = Element::scroll_viewer().padding(3.0).child(items::panel(items));
    let root = parts::framed(Class::ListBox.root(), 0.0).padding(0.0);
    painted(root.child(parts::wide_grid(parts::NATURAL_WIDTH).child(view)))
}

pub(super) fn paint(painter: &mut Painter<'_>) -> Result<(), SceneError> {
    painter.face(painter.theme.field, painter.theme.border)?;
    items::mark_selected(painter)
}

pub(super) fn react<S: 'static>(ui: &mut Ui<S>, event: &mut Event) -> Result<(), SceneError> {
    let index = match event.kind() {
        // A finger that comes down may mean to scroll, so it selects when it lifts.
        On::Press | On::Click if parts::is_own(ui, event) => {
            if parts::is_primary_press(event) {
                event.set_handled();
            }
            items::index_under(ui, event).filter(|_| event.kind() == On::Click || !event.is_touch())
        }
        _ => items::index_asked_for(ui, event),
    };
    index.map_or(Ok(()), |index| items::choose(ui, event.current(), index))
}
