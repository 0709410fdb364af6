//! Menu bars.

use std::collections::BTreeSet;

use silverpoint_scene::{Element, ElementId, Style};

use super::{MenuItem, Original, has_items};
use crate::controls::items::{self, Items, item_fields};
use crate::controls::model::class::is;
use crate::controls::model::parts;
use crate::controls::{Control, Field, Look, button};
use crate::error::Result;
use crate::input::{Event, Key, Modifiers, On};
use crate::routing::{Placement, Ui};

/// A row of [`submenu`](super::submenu)s. F10 moves the focus there, and Alt with the first letter of one opens it.
/// Choosing an item gives the focus back before that is clicked.
#[doc(alias = "Menu")]
pub fn menu_bar(menus: impl IntoIterator<Item = Element>) -> Element {
    Menu::element().children(menus)
}

#[derive(Clone, Default)]
pub(crate) struct Menu {
    items: Items,
}

#[derive(Default)]
struct Bars {
    all: BTreeSet<ElementId>,
    /// What last had the focus outside a bar.
    focused_before: Option<ElementId>,
}

impl Control for Menu {
    const NAME: &str = "Menu";
    const ROLE: &str = "Menu";
    const FIELDS: &[Field<Self>] = item_fields![];

    fn frame() -> Style {
        parts::lettered().padding(2.0)
    }

    fn parts() -> Option<Element> {
        Some(parts::named("items", Element::wrap_panel()))
    }

    fn show(&self, look: &mut Look<'_>) -> Result {
        self.items.generate(look, Some((MenuItem::element, "Header")))?;
        items::share_font(look)
    }

    fn react<S: 'static>(&mut self, ui: &mut Ui<S>, event: &mut Event) -> Result {
        ui.extensions.get_mut::<Bars>().all.insert(event.current());
        Ok(())
    }
}

fn bar_of<S: 'static>(ui: &Ui<S>, item: ElementId) -> Option<ElementId> {
    parts::holder(ui, item).filter(|&bar| is::<Menu>(ui, bar))
}

/// The item of a bar whose menu is open.
fn opened<S: 'static>(ui: &Ui<S>) -> Option<ElementId> {
    ui.popups.iter().map(|popup| popup.owner).rfind(|&owner| bar_of(ui, owner).is_some())
}

fn open<S: 'static>(ui: &mut Ui<S>, item: ElementId, is_by_key: bool) -> Result {
    ui.close_popups_above(Some(item));
    ui.focus(item);
    super::open(ui, item, Original::Items(item), Placement::Below, is_by_key).map(drop)
}

fn neighbour<S: 'static>(ui: &Ui<S>, item: ElementId, key: Key) -> Option<ElementId> {
    let mut all = items::all(ui, bar_of(ui, item)?);
    if key == Key::Left {
        all.reverse();
    }
    let own = all.iter().position(|&other| other == item)?;
    all.rotate_left(own);
    all.into_iter().skip(1).find(|&other| items::can_choose(ui, other))
}

/// Goes from the open menu of a bar to the one on that side.
pub(super) fn turn<S: 'static>(ui: &mut Ui<S>, key: Key) -> Result {
    opened(ui).and_then(|item| neighbour(ui, item, key)).map_or(Ok(()), |next| open(ui, next, true))
}

pub(super) fn give_focus_back<S: 'static>(ui: &mut Ui<S>) {
    if ui.focused().is_some_and(|item| bar_of(ui, item).is_some()) {
        let before = ui.extensions.get_mut::<Bars>().focused_before.take();
        _ = ui.focus(before) || ui.focus(None);
    }
}

pub(super) fn react_in_item<S: 'static>(ui: &mut Ui<S>, event: &mut Event) -> Result {
    let (item, opens) = (event.current(), has_items(ui, event.current()));
    match parts::plain_key(event) {
        Some(key @ (Key::Left | Key::Right)) => _ = neighbour(ui, item, key).map(|next| ui.focus(next)),
        Some(Key::Down | Key::Enter | Key::Space) if opens => open(ui, item, true)?,
        Some(Key::Escape) => give_focus_back(ui),
        _ if event.kind() == On::Click && opens => open(ui, item, event.button().is_none())?,
        _ if event.kind() == On::Click => {
            give_focus_back(ui);
            return Ok(());
        }
        _ => {
            button::click_by(ui, event, &[Key::Space, Key::Enter]);
            return Ok(());
        }
    }
    event.set_handled();
    Ok(())
}

pub(super) fn watch<S: 'static>(ui: &mut Ui<S>, event: &mut Event) -> Result {
    if event.kind() == On::Blur && bar_of(ui, event.source()).is_none() {
        let is_for_bar = ui.focused().is_some_and(|item| bar_of(ui, item).is_some());
        ui.extensions.get_mut::<Bars>().focused_before = is_for_bar.then_some(event.source());
    }
    // The pointer is over the backdrop of the open menu, and so over no item of the bar.
    if let Some((item, bar)) =
        opened(ui).filter(|_| event.kind() == On::Move).and_then(|item| Some((item, bar_of(ui, item)?)))
    {
        let is_under = |&other: &ElementId| {
            ui.pointer_in(other).zip(ui.get(other)).is_some_and(|(point, it)| it.layout_box().contains(point))
        };
        let is_on_menu = ui.ancestry(event.source()).any(|id| is::<super::ContextMenu>(ui, id));
        let next = items::all(ui, bar)
            .into_iter()
            .filter(|&other| other != item && items::can_choose(ui, other) && has_items(ui, other))
            .find(is_under);
        return next.filter(|_| !is_on_menu).map_or(Ok(()), |next| open(ui, next, false));
    }
    let letter = match (event.kind(), event.key(), event.modifiers()) {
        _ if event.is_handled() => return Ok(()),
        (On::KeyDown, Some(Key::F(10)), Modifiers::NONE) => None,
        (On::KeyDown, Some(Key::Char(letter)), Modifiers::ALT) => Some(letter),
        _ => return Ok(()),
    };
    let (stage, Bars { all, .. }) = (&ui.stage, ui.extensions.get_mut());
    all.retain(|&bar| stage.contains(bar));
    let mut candidates = all.clone().into_iter().flat_map(|bar| items::all(ui, bar));
    let answers = |item| {
        let key = parts::attribute(ui, item, "AccessKey").map_or_else(|| items::text_of(ui, item), str::to_owned);
        letter.is_none_or(|letter| has_items(ui, item) && key.to_lowercase().starts_with(letter))
    };
    let Some(item) = candidates.find(|&item| ui.is_active(item) && !ui.is_behind_modal(item) && answers(item)) else {
        return Ok(());
    };
    event.set_handled();
    ui.focus(item);
    letter.map_or(Ok(()), |_| open(ui, item, true))
}
