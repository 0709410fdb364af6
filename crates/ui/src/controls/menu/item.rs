//! The items of menus.

use std::sync::Arc;

use accesskit::{HasPopup, Node};
use silverpoint_markup::{LoadError, Tag};
use silverpoint_scene::{Element, ElementId, Scene, State, Style, Track};

use super::{ContextMenu, Menu, bar, has_items};
use crate::controls::frames::Header;
use crate::controls::items::{self, Items, item_fields};
use crate::controls::model::class::is;
use crate::controls::model::parts;
use crate::controls::{Control, Field, Look, presenter};
use crate::error::Result;
use crate::input::{Event, On};
use crate::routing::Ui;

/// An item of a [context menu](crate::controls::ControlOptions::context_menu) or a [`submenu`], which raises
/// [`On::Click`] when it is chosen. One that is given [`checked`](crate::controls::ControlOptions::checked) has a tick
/// that each click turns on or off.
///
/// What follows a tab in `text` is shown at the right, as in `"Copy\tCtrl+C"`.
#[doc(alias = "MenuItem")]
pub fn menu_item(text: impl AsRef<str>) -> Element {
    let (text, shortcut) = text.as_ref().split_once('\t').unwrap_or((text.as_ref(), ""));
    let item = MenuItem::element().property("Header", text);
    if shortcut.is_empty() { item } else { item.property("InputGestureText", shortcut) }
}

/// An item that opens a menu of its own: beside it, or in a [`menu_bar`](super::menu_bar) below it.
pub fn submenu(text: impl AsRef<str>, items: impl IntoIterator<Item = Element>) -> Element {
    menu_item(text).children(items)
}

#[derive(Clone, Default)]
pub(crate) struct MenuItem {
    header: Header,
    items: Items,
    shortcut: Arc<str>,
    access_key: Arc<str>,
    is_checkable: bool,
    is_checked: bool,
    is_selected: bool,
}

impl Control for MenuItem {
    const NAME: &str = "MenuItem";
    const ROLE: &str = "MenuItem";
    const FIELDS: &[Field<Self>] = item_fields![
        "Header" => header.value, "HeaderTemplate" => header.template, "InputGestureText" => shortcut, "AccessKey" => access_key,
        "IsCheckable" => is_checkable, "IsChecked" => is_checked, "IsSelected" => is_selected,
    ];

    fn frame() -> Style {
        items::ListBoxItem::frame()
    }

    fn parts() -> Option<Element> {
        let row = Element::grid()
            .columns([Track::AUTO, Track::star(1.0), Track::AUTO])
            .child(parts::tick("mark").size((16.0, 16.0)).margin((-4.0, 0.0, 4.0, 0.0)))
            .child(presenter("header").column(1))
            .child(parts::text("shortcut").column(2).margin((24.0, 0.0, 0.0, 0.0)))
            .child(parts::chevron("chevron").column(2).margin((24.0, 0.0, 0.0, 0.0)).rotation_degrees(-90.0));
        Some(row.child(parts::named("items", Element::stack_panel()).visibility(parts::shown_if(false))))
    }

    fn show(&self, look: &mut Look<'_>) -> Result {
        self.items.generate(look, Some((Self::element, "Header")))?;
        let (scene, theme, holder) = (look.scene(), look.theme(), parts::holder(look.scene(), look.id()));
        let (is_in_bar, opens) = (holder.is_some_and(|bar| is::<Menu>(scene, bar)), has_items(scene, look.id()));
        let has_tick = |item| parts::flag(scene, item, "IsCheckable") || parts::flag(scene, item, "IsChecked");
        let is_indented = holder.is_some_and(|menu| items::all(scene, menu).into_iter().any(has_tick));
        look.own(Style::new().focusable(is_in_bar));
        items::show_item(look, self.is_selected || look.is(State::Open), is_in_bar && look.is(State::Hovered))?;
        look.text("heading", theme.text);
        look.text("shortcut", theme.muted_text);
        look.part("shortcut", Style::new().text(&*self.shortcut));
        look.show_if("shortcut", !is_in_bar && !opens);
        look.stroke("chevron", theme.muted_text);
        look.show_if("chevron", !is_in_bar && opens);
        look.stroke("mark", theme.accent);
        look.part("mark", Style::new().opacity(f64::from(self.is_checked)).visibility(parts::shown_if(is_indented)));
        Ok(())
    }

    fn react<S: 'static>(&mut self, ui: &mut Ui<S>, event: &mut Event) -> Result {
        let (id, holder) = (event.current(), parts::holder(ui, event.current()));
        let is_copy = holder
            .is_some_and(|menu| is::<ContextMenu>(ui, menu) && ui.popups.iter().any(|popup| popup.content == menu));
        if is_copy || ui.ancestry(event.source()).find(|&above| is::<Self>(ui, above)) != Some(id) {
            return Ok(());
        }
        self.is_checked ^= self.is_checkable && event.kind() == On::Click && !event.is_handled();
        if holder.is_some_and(|menu| is::<Menu>(ui, menu)) { bar::react_in_item(ui, event) } else { Ok(()) }
    }

    fn describe(&self, scene: &Scene, id: ElementId, node: &mut Node) {
        if !self.shortcut.is_empty() {
            node.set_keyboard_shortcut(&*self.shortcut);
        }
        if self.is_checkable || self.is_checked {
            node.set_toggled(self.is_checked.into());
        }
        if has_items(scene, id) {
            node.set_has_popup(HasPopup::Menu);
        }
    }

    fn read_xaml(tag: &mut Tag<'_>) -> Result<Element, LoadError> {
        let root = tag.text()?.into_iter().fold(Self::element(), |root, text| root.property("Header", text));
        let item = tag.control(root)?;
        let header = item.named_value("Header").map(|header| header.text().to_owned()).filter(|_| !tag.is_saved());
        // An underscore marks the access key, and two stand for one.
        let Some(pieces) = header.as_ref().filter(|text| text.contains('_')).map(|text| text.split("__")) else {
            return Ok(item);
        };
        let key = pieces.clone().find_map(|piece| piece.split_once('_')?.1.chars().next());
        let item = item.property("Header", pieces.map(|piece| piece.replace('_', "")).collect::<Vec<_>>().join("_"));
        Ok(key.into_iter().fold(item, |item, key| item.property("AccessKey", key.to_string())))
    }
}
