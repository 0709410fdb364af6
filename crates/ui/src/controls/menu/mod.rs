//! Menus. Their items stay where they were put, with their handlers; what opens is a copy.

mod bar;
mod context;
mod item;

use silverpoint_scene::{Element, ElementId, Scene, Style};

pub(super) use bar::Menu;
pub use bar::menu_bar;
pub(super) use context::aside;
pub(super) use item::MenuItem;
pub use item::{menu_item, submenu};

use super::items::{self, Items, item_fields};
use super::model::class::is;
use super::model::parts;
use super::{Control, Field, Look, flyout, text_box};
use crate::error::Result;
use crate::input::{Event, Key, On};
use crate::routing::{Placement, Ui};

const MIN_WIDTH: f64 = 180.0;

/// The data of an open menu: the menu or item that it is a copy of, or the text box whose standard menu it is.
#[derive(Clone, Copy)]
enum Original {
    Items(ElementId),
    TextBox(ElementId),
}

#[derive(Clone, Default)]
pub(super) struct ContextMenu {
    items: Items,
}

impl Control for ContextMenu {
    const NAME: &str = "ContextMenu";
    const ROLE: &str = "ContextMenu";
    const FIELDS: &[Field<Self>] = item_fields![];

    fn frame() -> Style {
        flyout::frame()
    }

    fn parts() -> Option<Element> {
        Some(items::scrolling())
    }

    fn show(&self, look: &mut Look<'_>) -> Result {
        self.items.generate(look, Some((MenuItem::element, "Header")))?;
        flyout::show(look)
    }

    fn react<S: 'static>(&mut self, ui: &mut Ui<S>, event: &mut Event) -> Result {
        let (popup, key) = (event.current(), parts::plain_key(event));
        let (Some(&original), Some(level)) = (ui.element(popup)?.data::<Original>(), ui.popup_level(popup)) else {
            return Ok(());
        };
        let is_submenu =
            ui.popup_level(ui.popups[level].owner).is_some_and(|below| is::<Self>(ui, ui.popups[below].content));
        let highlighted = items::selected(ui, popup).filter(|&(_, item)| has_items(ui, item));
        match (key, highlighted) {
            (Some(Key::Left), _) if is_submenu => ui.close_popup(),
            (Some(Key::Right), Some((index, _))) => take(ui, popup, original, index, true)?,
            (Some(key @ (Key::Left | Key::Right)), _) => bar::turn(ui, key)?,
            _ => {
                let taken = flyout::react(ui, event, true)?;
                let hovered = items::index_under(ui, event).filter(|_| event.kind() == On::Move);
                let opened = ui.popups.get(level + 1).map(|above| above.owner);
                if let Some((index, item)) =
                    hovered.map(|index| (index, items::all(ui, popup)[index])).filter(|&(_, item)| Some(item) != opened)
                {
                    ui.close_popups_above(Some(popup));
                    if has_items(ui, item) {
                        take(ui, popup, original, index, false)?;
                    }
                }
                return taken.map_or(Ok(()), |index| take(ui, popup, original, index, event.button().is_none()));
            }
        }
        event.set_handled();
        Ok(())
    }
}

fn has_items(scene: &Scene, item: ElementId) -> bool {
    is::<MenuItem>(scene, item) && scene.children(parts::find(scene, item, "items")).next().is_some()
}

fn open<S: 'static>(
    ui: &mut Ui<S>,
    owner: ElementId,
    original: Original,
    placement: Placement,
    is_by_key: bool,
) -> Result<bool> {
    let entries = match original {
        Original::Items(menu) => items::copies(ui, menu),
        Original::TextBox(field) => text_box::menu_items(ui, field),
    };
    if entries.is_empty() {
        return Ok(false);
    }
    let list = ContextMenu::element().data(original).min_width(MIN_WIDTH).max_height(ui.size().y).children(entries);
    let popup = flyout::open(ui, owner, list, placement, None)?;
    let first = items::all(ui, popup).into_iter().position(|item| items::can_choose(ui, item));
    items::select(ui, popup, first.filter(|_| is_by_key)).map(|()| true)
}

/// Opens the submenu of an item of an open menu, or closes the menus and clicks its original.
fn take<S: 'static>(ui: &mut Ui<S>, popup: ElementId, original: Original, index: usize, is_by_key: bool) -> Result {
    let item = match original {
        Original::Items(menu) => items::all(ui, menu).get(index).copied(),
        Original::TextBox(_) => None,
    };
    if let Some((item, &copy)) = item.filter(|&item| has_items(ui, item)).zip(items::all(ui, popup).get(index)) {
        return open(ui, copy, Original::Items(item), Placement::Beside, is_by_key).map(drop);
    }
    while ui.popup().is_some_and(|top| is::<ContextMenu>(ui, top)) {
        ui.close_popup();
    }
    bar::give_focus_back(ui);
    match (original, item) {
        (Original::TextBox(field), _) => text_box::take_menu_item(ui, field, index),
        (_, Some(item)) => {
            // It bubbles no further than a context menu, or a button that owns that would take it for a click of its own.
            let owner = ui.ancestry(item).find(|&id| is::<ContextMenu>(ui, id)).and_then(|menu| ui.parent(menu));
            let route = ui.ancestry(item).take_while(|&id| Some(id) != owner).collect();
            let click = ui.event(On::Click, item);
            ui.queue.push_back((click, route));
        }
        _ => {}
    }
    Ok(())
}

/// Sees every event after its route.
pub(super) fn watch<S: 'static>(ui: &mut Ui<S>, event: &mut Event) -> Result {
    context::watch(ui, event)?;
    bar::watch(ui, event)
}
