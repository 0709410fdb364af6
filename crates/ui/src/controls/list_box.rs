//! List boxes, and lists without a selection.

use accesskit::Node;
use silverpoint_markup::{LoadError, Tag};
use silverpoint_scene::{Element, ElementId, Scene, Style, Template};

use super::items::{self, Items, ListBoxItem, Selection, item_fields, selector_fields};
use super::model::parts;
use super::{Control, Field, Look, presenter};
use crate::error::Result;
use crate::input::{Event, On};
use crate::routing::Ui;

/// A list of texts, of which one can be selected. It scrolls if it is given less height than they need.
///
/// The arrow keys, Page Up, Page Down, Home and End move the selection, and typing finds an item by how it starts.
/// Every item is an element: for many thousands, or to select several, use a [`virtual_list`](super::virtual_list).
#[doc(alias = "ListBox")]
pub fn list_box(items: impl IntoIterator<Item = impl AsRef<str>>) -> Element {
    ListBox::element().children(items.into_iter().map(|text| items::text_item(text.as_ref())))
}

/// A copy of `template` for each piece of data in its `ItemsSource`, in a stack or in its `ItemsPanel`.
#[doc(alias = "ItemsControl", alias = "Repeater")]
pub fn items_control(template: impl Into<Template>) -> Element {
    ItemsControl::element().property("ItemTemplate", template.into())
}

#[derive(Clone, Default)]
pub(super) struct ListBox {
    items: Items,
    selection: Selection,
}

impl Control for ListBox {
    const NAME: &str = "ListBox";
    const ROLE: &str = "ListBox";
    const FIELDS: &[Field<Self>] = selector_fields![];

    fn frame() -> Style {
        parts::framed(0.0).padding(0.0)
    }

    fn parts() -> Option<Element> {
        Some(parts::wide_grid(parts::NATURAL_WIDTH).child(items::scrolling()))
    }

    fn show(&self, look: &mut Look<'_>) -> Result {
        look.face(look.theme().field, look.theme().border);
        self.items.generate(look, Some((ListBoxItem::element, "Content")))?;
        self.selection.show(look)?;
        items::share_font(look)
    }

    fn react<S: 'static>(&mut self, ui: &mut Ui<S>, event: &mut Event) -> Result {
        let index = match event.kind() {
            // A finger that comes down may mean to scroll, so it selects when it lifts.
            On::Press | On::Click if parts::is_own(ui, event) => {
                if parts::is_primary_press(event) {
                    event.set_handled();
                }
                items::index_under(ui, event).filter(|_| event.kind() == On::Click || !event.is_touch())
            }
            _ => items::index_asked_for(ui, event, false),
        };
        index.map_or(Ok(()), |index| items::choose(ui, event.current(), index))
    }

    fn follow(&self, scene: &mut Scene, id: ElementId, property: &str) -> Result {
        self.selection.follow(scene, id, property)
    }

    fn describe(&self, scene: &Scene, id: ElementId, node: &mut Node) {
        items::selected(scene, id).into_iter().for_each(|(_, item)| node.set_value(items::text_of(scene, item)));
    }

    fn read_xaml(tag: &mut Tag<'_>) -> Result<Element, LoadError> {
        if let Some(mode) = tag.string("SelectionMode")?.filter(|mode| mode != "Single") {
            tag.warn(format!(
                "SelectionMode is \"{mode}\", and a {} selects one item: a VirtualList selects several",
                tag.name()
            ));
        }
        items::read(tag, Self::element(), ListBoxItem::element)
    }
}

#[derive(Clone, Default)]
pub(super) struct ItemsControl {
    items: Items,
}

impl Control for ItemsControl {
    const NAME: &str = "ItemsControl";
    const ROLE: &str = "Group";
    const FIELDS: &[Field<Self>] = item_fields![];

    fn parts() -> Option<Element> {
        Some(presenter("items"))
    }

    fn show(&self, look: &mut Look<'_>) -> Result {
        self.items.generate(look, None)
    }
}
