//! Context menus.

use glam::DVec2;
use silverpoint_scene::backend::{self, Standing};
use silverpoint_scene::{Element, ElementId, Scene, Visibility};

use super::{ContextMenu, Original};
use crate::controls::list_box::ListBox;
use crate::controls::model::class::is;
use crate::controls::model::parts;
use crate::controls::{Control, items, text_box};
use crate::error::Result;
use crate::input::{Event, Key, Modifiers, On, PointerButton};
use crate::routing::{Hook, Placement, TOUCH_SLOP, Ui};

/// A secondary button that comes up further than this from where it went down was dragging, as to pan.
const STILL_DISTANCE: f64 = 4.0;
const LONG_PRESS_SECONDS: f64 = 0.5;

/// The menu as it is kept with its owner.
pub(crate) fn aside(items: impl IntoIterator<Item = Element>) -> Element {
    ContextMenu::element().visibility(Visibility::Collapsed).standing_as(Standing::ASIDE).children(items)
}

#[derive(Default)]
struct Presses {
    latest: DVec2,
    /// Waits for a finger that rests.
    timer: Option<Hook>,
    /// What a menu was last opened on.
    target: Option<ElementId>,
}

impl<S: 'static> Ui<S> {
    /// The element that a context menu was last opened on, which may be a descendant of the menu's owner.
    #[doc(alias = "PlacementTarget")]
    pub fn context_menu_target(&self) -> Option<ElementId> {
        self.extensions.get::<Presses>()?.target.filter(|&target| self.contains(target))
    }
}

/// The nearest element around `target` that has a menu, and that menu.
fn menu_for(scene: &Scene, target: ElementId) -> Option<(ElementId, Original)> {
    let around = scene.ancestry(target).filter(|_| !scene.ancestry(target).any(|id| is::<ContextMenu>(scene, id)));
    around.into_iter().find_map(|owner| {
        let own =
            backend::asides(scene, owner).filter(|&menu| is::<ContextMenu>(scene, menu)).last().map(Original::Items);
        Some((owner, own.or_else(|| text_box::is_field(scene, owner).then_some(Original::TextBox(owner)))?))
    })
}

fn open<S: 'static>(ui: &mut Ui<S>, target: ElementId, corner: Option<DVec2>) -> Result<bool> {
    // A popup lies in the root, whose menu is not meant for it.
    let is_within_reach = |&(owner, _): &(ElementId, Original)| ui.popup_level(owner) == ui.popup_level(target);
    let Some((owner, menu)) = menu_for(ui, target).filter(is_within_reach) else { return Ok(false) };
    let at = corner.map_or_else(|| middle(ui, target), Ok)?;
    ui.extensions.get_mut::<Presses>().target = Some(target);
    super::open(ui, owner, menu, Placement::At(at.round()), corner.is_none())
}

/// Opens a menu for a secondary click, a long press, the Menu key or Shift+F10 that nothing has handled.
pub(super) fn watch<S: 'static>(ui: &mut Ui<S>, event: &mut Event) -> Result {
    let (target, key, presses) = (event.source(), parts::plain_key(event), ui.extensions.get_mut::<Presses>());
    let moved = event.position().distance(presses.latest);
    let has_ended =
        matches!(event.kind(), On::Press | On::Release | On::Pinch) || (event.kind() == On::Move && moved > TOUCH_SLOP);
    if let Some(timer) = presses.timer.take_if(|_| has_ended) {
        ui.cancel(timer);
    }
    if event.kind() == On::Press {
        let (position, may_open) = (event.position(), event.is_touch() && menu_for(ui, target).is_some());
        let timer = may_open.then(|| {
            ui.after(LONG_PRESS_SECONDS, move |state, ui| {
                ui.cancel_presses(state);
                open(ui, target, Some(position)).map(drop)
            })
        });
        let presses = ui.extensions.get_mut::<Presses>();
        (presses.latest, presses.timer) = (position, timer);
    }
    let is_key = key == Some(Key::Menu) || (key == Some(Key::F(10)) && event.modifiers() == Modifiers::SHIFT);
    let is_click = event.kind() == On::Release
        && event.button() == Some(PointerButton::Secondary)
        && !event.is_handled()
        && moved <= STILL_DISTANCE;
    if (is_key || is_click) && open(ui, target, is_click.then_some(event.position()))? {
        event.set_handled();
    }
    Ok(())
}

/// The middle of the element in host coordinates, or of its selected item.
fn middle(scene: &Scene, id: ElementId) -> Result<DVec2> {
    let id = items::selected(scene, id).filter(|_| is::<ListBox>(scene, id)).map_or(id, |(_, item)| item);
    Ok(scene.local_to_host(id)?.transform_point2(scene.element(id)?.layout_box().center()))
}
