//! What list boxes, combo boxes and menus share: items, one of them selected, and a popup to choose one from.

use silverpoint_scene::{Color, Effect, Element, ElementId, ElementRef, FontStyle, Scene, SceneError, Visibility};

use super::class::{Class, Controls};
use super::paint::{Painter, Slot, copy_font};
use super::{combo_box, menu, parts, scroll};
use crate::input::{Event, Key, On};
use crate::routing::Ui;

/// After a pause this long, typing starts a new search.
const SEARCH_SECONDS: f64 = 1.0;
/// The items that Page Up and Page Down move by.
const PAGE: usize = 8;

pub(super) fn item(class: Class, content: Element) -> Element {
    class.root().corner_radius(4.0).padding((10.0, 4.0)).child(content)
}

pub(super) fn text_item(text: &str) -> Element {
    item(Class::ListBoxItem, parts::text("label", text))
}

pub(super) fn panel(items: impl IntoIterator<Item = Element>) -> Element {
    parts::named("items", Element::stack_panel()).children(items)
}

pub(super) fn all(scene: &Scene, control: ElementId) -> Vec<ElementId> {
    if has_items(scene, control) { scene.children(parts::find(scene, control, "items")).collect() } else { Vec::new() }
}

/// The first text in the item.
pub(super) fn text_of(scene: &Scene, item: ElementId) -> String {
    scene.subtree(item).find_map(|id| scene.get(id)?.text()).map(ToString::to_string).unwrap_or_default()
}

pub(super) fn selected(scene: &Scene, control: ElementId) -> Option<(usize, ElementId)> {
    let index = parts::attribute(scene, control, "selected")?.parse().ok()?;
    Some((index, scene.children(parts::find(scene, control, "items")).nth(index)?))
}

pub(super) fn select(scene: &mut Scene, control: ElementId, index: Option<usize>) -> Result<(), SceneError> {
    match index {
        Some(index) => scene.edit(control)?.attribute("selected", index.to_string())?,
        None => scene.edit(control)?.remove_attribute("selected")?,
    };
    match selected(scene, control) {
        Some((_, item)) => scroll::reveal_within(scene, item, control),
        None => Ok(()),
    }
}

/// Selects an item as the user's doing.
pub(super) fn choose<S: 'static>(ui: &mut Ui<S>, control: ElementId, index: usize) -> Result<(), SceneError> {
    if selected(ui, control).map(|(index, _)| index) != Some(index) {
        ui.emit(control, On::Change);
    }
    select(ui, control, Some(index))
}

pub(super) fn can_choose(scene: &Scene, item: ElementId) -> bool {
    let is_offered = scene.get(item).is_some_and(|item| item.enabled() && item.visibility() == Visibility::Visible);
    is_offered && Class::of(scene, item) != Some(Class::Separator)
}

/// The item that the event came from.
pub(super) fn index_under(scene: &Scene, event: &Event) -> Option<usize> {
    let panel = parts::find(scene, event.current(), "items");
    let item = scene.ancestry(event.source()).find(|&id| scene.parent(id) == Some(panel))?;
    scene.children(panel).position(|id| id == item).filter(|_| can_choose(scene, item))
}

/// What has been typed to find an item by, and when.
#[derive(Default)]
pub(super) struct Search(String, f64);

/// The item that a key, typed text or assistive technology asks for. It marks the event as handled if it is of that sort.
pub(super) fn index_asked_for<S: 'static>(ui: &mut Ui<S>, event: &mut Event) -> Option<usize> {
    let seconds = ui.seconds();
    parts::is_own(ui, event)
        .then(|| navigate(&ui.stage, event, &mut ui.extensions.get_mut::<Controls>().search, seconds))
        .flatten()
}

fn navigate(scene: &Scene, event: &mut Event, search: &mut Search, seconds: f64) -> Option<usize> {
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
    let wraps = Class::of(scene, event.current()) == Some(Class::ContextMenu);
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

/// The font that a control last gave its items.
#[derive(Clone, PartialEq)]
struct SharedFont((f64, u16, FontStyle, Option<String>));

/// Tells each item whether it is the selected one, and gives it the control's font.
pub(super) fn mark_selected(painter: &mut Painter<'_>) -> Result<(), SceneError> {
    let (scene, control) = (&mut *painter.scene, painter.id);
    let chosen = selected(scene, control).map(|(_, item)| item);
    let (size, weight, style, family) = font(scene.element(control)?);
    let shared = SharedFont((size, weight, style, family.map(str::to_owned)));
    let is_new_font = scene.element(control)?.data() != Some(&shared);
    scene.edit(control)?.data(shared);
    for item in all(scene, control) {
        if parts::flag(scene, item, "is-selected") != (Some(item) == chosen) {
            scene.edit(item)?.attribute("is-selected", (Some(item) == chosen).to_string())?;
        }
        if is_new_font {
            let (source, label) = (font_source(scene, item), parts::find(scene, item, "label"));
            parts::allow_missing(copy_font(scene, source, label))?;
        }
    }
    Ok(())
}

fn font(element: ElementRef<'_>) -> (f64, u16, FontStyle, Option<&str>) {
    (element.font_size(), element.font_weight(), element.font_style(), element.font_family())
}

/// The item if it sets a font of its own, and otherwise the control that it is in.
fn font_source(scene: &Scene, item: ElementId) -> ElementId {
    let is_unset = scene.get(item).map(font) == Some((parts::FONT_SIZE, 400, FontStyle::Normal, None));
    holder(scene, item).filter(|_| is_unset).unwrap_or(item)
}

fn has_items(scene: &Scene, id: ElementId) -> bool {
    matches!(Class::of(scene, id), Some(Class::ListBox | Class::ComboBox | Class::DropDown | Class::ContextMenu))
}

fn holder(scene: &Scene, item: ElementId) -> Option<ElementId> {
    scene.ancestry(item).find(|&above| has_items(scene, above))
}

pub(super) fn paint_item(painter: &mut Painter<'_>) -> Result<(), SceneError> {
    let (theme, is_selected) = (painter.theme, painter.flag("is-selected"));
    let is_in_list_box =
        holder(painter.scene, painter.id).and_then(|list| Class::of(painter.scene, list)) == Some(Class::ListBox);
    let fill = match (is_selected, painter.mood.is_hovered && is_in_list_box) {
        (true, _) => theme.accent.with_alpha(0x30),
        (false, true) => theme.text.with_alpha(0x10),
        (false, false) => Color::TRANSPARENT,
    };
    let source = font_source(painter.scene, painter.id);
    painter.offer(painter.id, Slot::Fill, fill)?;
    for (name, color) in [("label", theme.text), ("shortcut", theme.muted_text)] {
        let part = painter.part(name);
        painter.offer(part, Slot::Fill, color)?;
        copy_font(painter.scene, source, part)?;
    }
    Ok(())
}

/// The frame of a drop-down or a menu.
pub(super) fn popup(class: Class, items: impl IntoIterator<Item = Element>) -> Element {
    let view = Element::scroll_viewer().padding(3.0).child(panel(items));
    class.root().border_thickness(1.0).corner_radius(8.0).child(view)
}

/// Copies of a control's items, to show in a popup.
pub(super) fn copies(scene: &Scene, control: ElementId) -> Vec<Element> {
    all(scene, control).into_iter().filter_map(|id| Some(scene.get(id)?.to_element().name_scope(true))).collect()
}

pub(super) fn paint_popup(painter: &mut Painter<'_>) -> Result<(), SceneError> {
    let theme = painter.theme;
    painter.offer(painter.id, Slot::Fill, theme.surface.mix(theme.control, 0.4))?;
    painter.offer(painter.id, Slot::Stroke, theme.border)?;
    painter.scene.edit(painter.id)?.effect(Effect::DropShadow {
        offset: (0.0, 4.0).into(),
        radius: 18.0,
        color: theme.shadow,
    })?;
    mark_selected(painter)
}

/// In a popup the pointer and the keys move one highlight, and a click, Enter or Space takes it.
pub(super) fn react_in_popup<S: 'static>(ui: &mut Ui<S>, event: &mut Event, class: Class) -> Result<(), SceneError> {
    let popup = event.current();
    let Some(owner) = ui.popup_owner().filter(|_| ui.popup() == Some(popup)) else { return Ok(()) };
    let highlighted = selected(ui, popup).map(|(index, _)| index);
    let taken = match (event.kind(), parts::plain_key(event)) {
        (On::Move, _) => {
            // Without scrolling, which would pull the next item under the pointer.
            if let Some(index) = index_under(ui, event) {
                ui.edit(popup)?.attribute("selected", index.to_string())?;
            }
            return Ok(());
        }
        (On::Click, _) => index_under(ui, event),
        (_, Some(Key::Enter | Key::Space)) if !event.is_repeat() => {
            if highlighted.is_none() {
                ui.close_popup();
            }
            highlighted
        }
        (On::KeyDown, _) if class == Class::DropDown && combo_box::is_toggle_key(event) => {
            ui.close_popup();
            None
        }
        _ => return index_asked_for(ui, event).map_or(Ok(()), |index| select(ui, popup, Some(index))),
    };
    event.set_handled();
    let Some(index) = taken else { return Ok(()) };
    ui.close_popup();
    if class == Class::DropDown { choose(ui, owner, index) } else { menu::take(ui, owner, index) }
}
