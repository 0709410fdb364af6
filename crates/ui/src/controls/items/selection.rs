//! The selected item. Its `IsSelected` is what counts, so the selection stays with it wherever it moves; the control's
//! `SelectedIndex` and `SelectedItem` mirror that, and setting either selects.

use silverpoint_scene::backend::attribute_key;
use silverpoint_scene::{ElementId, Scene, Style, Variant};

use super::{all, text_of};
use crate::controls::model::{Origin, parts};
use crate::controls::{Look, model, scroll};
use crate::error::Result;
use crate::input::On;
use crate::routing::Ui;

#[derive(Clone)]
pub(crate) struct Selection {
    pub(crate) index: i32,
    pub(crate) item: Variant,
}

impl Default for Selection {
    fn default() -> Self {
        Self { index: -1, item: Variant::Null }
    }
}

/// The fields of a control with `items` and a `selection`, and those given.
macro_rules! selector_fields {
    ($($more:tt)*) => {
        $crate::controls::items::item_fields!["SelectedIndex" => selection.index, "SelectedItem" => selection.item, $($more)*]
    };
}
pub(crate) use selector_fields;

/// The data of a control: the `SelectedIndex` that last agreed with its items. Another one is a request.
#[derive(Clone, Copy, PartialEq)]
struct Mirrored(Option<usize>);

/// The `SelectedIndex`, if it has been set since it last agreed with the items.
fn requested(scene: &Scene, control: ElementId) -> Option<Option<usize>> {
    let control = scene.get(control)?;
    let stored = parts::stored(control, "SelectedIndex").and_then(Variant::to);
    (stored != control.data().and_then(|&Mirrored(index)| index)).then_some(stored)
}

pub(crate) fn selected(scene: &Scene, control: ElementId) -> Option<(usize, ElementId)> {
    let mut items = scene.children(parts::find(scene, control, "items")).enumerate();
    match requested(scene, control) {
        Some(index) => items.nth(index?),
        None => items.find(|&(_, item)| parts::flag(scene, item, "IsSelected")),
    }
}

/// Selects an item where it is.
pub(crate) fn mark(scene: &mut Scene, control: ElementId, index: Option<usize>) -> Result {
    for (place, item) in all(scene, control).into_iter().enumerate() {
        if parts::flag(scene, item, "IsSelected") != (Some(place) == index) {
            parts::store(scene, item, "IsSelected", Some(place) == index)?;
        }
    }
    parts::remember(scene, control, Mirrored(index));
    if requested(scene, control).is_none() {
        return Ok(());
    }
    Ok(scene.without_undo(|scene| match index {
        Some(index) => parts::store(scene, control, "SelectedIndex", index),
        None => scene.edit(control)?.remove_attribute(attribute_key("SelectedIndex")).map(drop),
    })?)
}

/// Selects an item and scrolls to it.
pub(crate) fn select(scene: &mut Scene, control: ElementId, index: Option<usize>) -> Result {
    mark(scene, control, index)?;
    Ok(selected(scene, control).map_or(Ok(()), |(_, item)| scroll::reveal_within(scene, item, control))?)
}

/// Selects an item as the user's doing.
pub(crate) fn choose<S: 'static>(ui: &mut Ui<S>, control: ElementId, index: usize) -> Result {
    if selected(ui, control).map(|(index, _)| index) != Some(index) {
        ui.emit(control, On::Change);
    }
    select(ui, control, Some(index))
}

/// An item that is selected by name clears the others.
pub(crate) fn follow_item(scene: &mut Scene, item: ElementId, property: &str) -> Result {
    let control = parts::holder(scene, item).filter(|_| property == "IsSelected" && parts::flag(scene, item, property));
    control.map_or(Ok(()), |control| mark(scene, control, all(scene, control).iter().position(|&other| other == item)))
}

/// An item's data or, if it was not made from any, a record with its text as `Content`.
fn value_of(scene: &Scene, item: ElementId) -> Variant {
    let data = scene.get(item).filter(|it| it.data::<Origin>().is_some()).and_then(model::Context::at).cloned();
    data.unwrap_or_else(|| Variant::record([("Content", text_of(scene, item).into())]))
}

impl Selection {
    /// Makes the control and its items agree, and returns the selected one. An index past the end waits for its item.
    pub(crate) fn show(&self, look: &mut Look<'_>) -> Result<Option<ElementId>> {
        let (id, scene) = (look.id(), look.scene_mut());
        if scene.element(id)?.own_attribute("SelectedItem").is_some() {
            self.follow(scene, id, "SelectedItem")?;
        }
        let now = selected(scene, id);
        if now.is_some() || requested(scene, id).flatten().is_none() {
            mark(scene, id, now.map(|(index, _)| index))?;
        }
        let item = now.map(|(_, item)| value_of(scene, item));
        look.own(Style::new().property("SelectedItem", item));
        Ok(now.map(|(_, item)| item))
    }

    pub(crate) fn follow(&self, scene: &mut Scene, id: ElementId, property: &str) -> Result {
        let items = all(scene, id);
        match (property, usize::try_from(self.index).ok()) {
            ("SelectedIndex", index) if index.is_none_or(|index| index < items.len()) => mark(scene, id, index),
            ("SelectedItem", _) => {
                let is_it =
                    |&item: &ElementId| value_of(scene, item) == self.item || self.item == text_of(scene, item).into();
                let index = items.iter().position(is_it);
                // It waits for items that are still to come.
                if index.is_some() || self.item == Variant::Null {
                    scene.edit(id)?.remove_attribute(property)?;
                }
                mark(scene, id, index)
            }
            _ => Ok(()),
        }
    }
}
