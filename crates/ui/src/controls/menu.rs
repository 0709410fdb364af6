//! Context menus.

use glam::DVec2;
use silverpoint_scene::{Element, ElementId, Scene, SceneError, Track, Visibility};

use super::class::{Class, painted};
use super::{items, parts, text_box};
use crate::input::{Event, Key, Modifiers, On, PointerButton};
use crate::routing::{Placement, Ui};

const MIN_WIDTH: f64 = 180.0;
/// A secondary button that comes up further than this from where it went down was dragging, as to pan.
const STILL_DISTANCE: f64 = 4.0;

/// An item of a [context menu](super::ControlOptions::context_menu), which raises [`On::Click`] when it is chosen.
///
/// What follows a tab in `text` is shown at the right, as in `"Copy\tCtrl+C"`.
#[doc(alias = "MenuItem")]
pub fn menu_item(text: impl AsRef<str>) -> Element {
    let (text, shortcut) = text.as_ref().split_once('\t').unwrap_or((text.as_ref(), ""));
    let shortcut = parts::text("shortcut", shortcut).column(1).margin((24.0, 0.0, 0.0, 0.0));
    let row =
        Element::grid().columns([Track::star(1.0), Track::AUTO]).child(parts::text("label", text)).child(shortcut);
    painted(items::item(Class::MenuItem, row))
}

/// The menu as it is kept with its owner. What is shown is a copy.
pub(super) fn with_items(items: Vec<Element>) -> Element {
    Class::ContextMenu.root().visibility(Visibility::Collapsed).child(items::panel(items))
}

/// The context menu that was opened last.
#[derive(Clone, Copy)]
pub(super) struct Opened {
    target: ElementId,
    /// `None` for the standard one of a text box.
    menu: Option<ElementId>,
}

impl<S: 'static> Ui<S> {
    /// The element that a context menu was last opened on, which may be a descendant of the menu's owner.
    #[doc(alias = "PlacementTarget")]
    pub fn context_menu_target(&self) -> Option<ElementId> {
        self.controls()?.menu.map(|opened| opened.target).filter(|&target| self.contains(target))
    }
}

fn menu_of(scene: &Scene, owner: ElementId) -> Option<ElementId> {
    let is_menu = |&id: &ElementId| Class::of(scene, id) == Some(Class::ContextMenu);
    match parts::attribute(scene, owner, "context-menu")? {
        "next" => scene.children(scene.parent(owner)?).skip_while(|&id| id != owner).nth(1).filter(is_menu),
        _ => scene.children(owner).find(is_menu),
    }
}

/// Opens a menu for a secondary click, the Menu key or Shift+F10 that nothing has handled.
pub(super) fn watch<S: 'static>(ui: &mut Ui<S>, event: &mut Event) -> Result<(), SceneError> {
    let (target, key) = (event.source(), parts::plain_key(event));
    let is_key = key == Some(Key::Menu) || (key == Some(Key::F(10)) && event.modifiers() == Modifiers::SHIFT);
    let is_click = event.kind() == On::Release
        && event.button() == Some(PointerButton::Secondary)
        && !event.is_handled()
        && event.position().distance(ui.controls_mut().pressed_at) <= STILL_DISTANCE;
    if !(is_key || is_click) || ui.is_in_popup(target) {
        return Ok(());
    }
    let has_menu = |&id: &ElementId| menu_of(ui, id).is_some() || Class::of(ui, id) == Some(Class::TextBox);
    let Some(owner) = ui.ancestry(target).find(has_menu) else { return Ok(()) };
    let menu = menu_of(ui, owner);
    let entries = menu.map_or_else(|| text_box::menu_items(ui, owner), |menu| items::copies(ui, menu));
    if entries.is_empty() {
        return Ok(());
    }
    event.set_handled();
    let corner = if is_click { event.position() } else { middle(ui, target)? };
    let popup = items::popup(Class::ContextMenu, entries).min_width(MIN_WIDTH).max_height(ui.size().y);
    let popup = ui.open_popup(owner, popup, Placement::At(corner.round()))?;
    ui.controls_mut().menu = Some(Opened { target, menu });
    let first = items::all(ui, popup).into_iter().position(|item| items::can_choose(ui, item));
    items::select(ui, popup, first.filter(|_| is_key))
}

/// The middle of the element in host coordinates, or of its selected item.
fn middle(scene: &Scene, id: ElementId) -> Result<DVec2, SceneError> {
    let is_list = Class::of(scene, id) == Some(Class::ListBox);
    let id = items::selected(scene, id).filter(|_| is_list).map_or(id, |(_, item)| item);
    Ok(scene.local_to_host(id)?.transform_point2(scene.element(id)?.layout_box().center()))
}

/// Acts on the chosen item of the menu that has just closed.
pub(super) fn take<S: 'static>(ui: &mut Ui<S>, owner: ElementId, index: usize) -> Result<(), SceneError> {
    let Some(menu) = ui.controls_mut().menu.and_then(|opened| opened.menu) else {
        return text_box::take_menu_item(ui, owner, index);
    };
    if let Some(&item) = items::all(ui, menu).get(index) {
        // It bubbles no further than the menu, or a button that owns the menu would take it for a click of its own.
        let route = ui.ancestry(item).take_while(|&id| Some(id) != ui.parent(menu)).collect();
        let click = ui.event(On::Click, item);
        ui.queue.push_back((click, route));
    }
    Ok(())
}
