//! Scroll viewers: scrolling by wheel, finger, keys and focus.

mod bars;
mod touch;

use glam::DVec2;
use silverpoint_geometry::Rect;
use silverpoint_scene::{ElementId, ElementRef, Kind, Scene, SceneError};

pub(super) use bars::ScrollBar;

use super::model::parts;
use crate::error::Result;
use crate::input::{Event, Input, Key, Modifiers, On};
use crate::routing::Ui;

/// A page is a little less than the view, so that the eye finds its place again.
const PAGE_SHARE: f64 = 0.875;
/// Room kept around a focused element that is scrolled to, for the focus ring.
const FOCUS_MARGIN: f64 = 6.0;

/// What the viewer shows, which stays in range whatever it was asked for.
pub(super) fn offset(viewer: ElementRef<'_>) -> DVec2 {
    viewer.scroll_offset().min(viewer.scroll_range()).max(DVec2::ZERO)
}

/// Tells whether it moved. Scrolling is no edit to undo.
pub(super) fn scroll_by(scene: &mut Scene, id: ElementId, by: DVec2) -> Result<bool, SceneError> {
    let viewer = scene.element(id)?;
    let (before, after) = (offset(viewer), (offset(viewer) + by).min(viewer.scroll_range()).max(DVec2::ZERO));
    if before != after {
        scene.without_undo(|scene| scene.edit(id)?.scroll_offset(after).map(drop))?;
    }
    Ok(before != after)
}

/// Scrolls each viewer around `id`, up to any that is `top`, as little as shows that local rectangle.
pub(super) fn reveal(scene: &mut Scene, id: ElementId, rect: Rect, top: Option<ElementId>) -> Result<(), SceneError> {
    let above = scene.ancestry(id).skip(1).take_while(|&above| Some(above) != top.and_then(|top| scene.parent(top)));
    let viewers: Vec<_> =
        above.filter(|&above| scene.get(above).is_some_and(|above| above.kind() == Kind::ScrollViewer)).collect();
    for viewer in viewers {
        let Ok(to_viewer) = scene.transform_between(id, viewer) else { break };
        let (rect, viewer_ref) = (rect.transformed(to_viewer), scene.element(viewer)?);
        let padding = viewer_ref.padding();
        let past_start = rect.min - DVec2::new(padding.left, padding.top);
        let past_end = rect.max - viewer_ref.layout_box().max + DVec2::new(padding.right, padding.bottom);
        // One that is larger than the view and fills it stays where it is.
        let by = past_start.min(past_end).max(DVec2::ZERO) + past_start.max(past_end).min(DVec2::ZERO);
        scroll_by(scene, viewer, by)?;
    }
    Ok(())
}

pub(super) fn reveal_within(scene: &mut Scene, id: ElementId, top: ElementId) -> Result<(), SceneError> {
    reveal(scene, id, scene.element(id)?.layout_box(), Some(top))
}

impl<S: 'static> Ui<S> {
    /// Scrolls the viewers around the element as little as shows it. The keyboard focus does that by itself.
    ///
    /// # Errors
    /// If it has been removed.
    #[doc(alias = "BringIntoView", alias = "ScrollIntoView")]
    pub fn bring_into_view(&mut self, id: ElementId) -> std::result::Result<(), SceneError> {
        let own_box = self.element(id)?.layout_box();
        let rect =
            if own_box.size().min_element() > 0.0 { own_box } else { self.drawn_bounds(id, id).unwrap_or(own_box) };
        reveal(self, id, rect.inflated(FOCUS_MARGIN), None)
    }
}

/// Sees every event after its route.
pub(super) fn watch<S: 'static>(ui: &mut Ui<S>, event: &Event) -> Result<(), SceneError> {
    touch::watch(ui, event);
    // What is pressed must not slide from under the pointer.
    let is_due = event.kind() == On::Focus && event.button().is_none() && ui.contains(event.source());
    if is_due { ui.bring_into_view(event.source()) } else { Ok(()) }
}

/// The viewers whose bars may be out of date.
#[derive(Default)]
struct Stale(Vec<ElementId>);

/// The data of a viewer: its offset at its last [`On::Scroll`].
#[derive(Clone, PartialEq)]
struct Announced(DVec2);

pub(super) fn follow<S: 'static>(ui: &mut Ui<S>) {
    let viewers = std::mem::take(&mut ui.extensions.get_mut::<Stale>().0);
    let shown = ui.without_undo(|scene| bars::show(scene, &viewers));
    ui.note(shown);
}

/// How far a wheel or a key asks the viewer to scroll.
fn asked_for(viewer: ElementRef<'_>, event: &Event) -> Option<DVec2> {
    let (range, modifiers) = (viewer.scroll_range(), event.modifiers());
    let main_axis = if range.y > 0.0 { DVec2::Y } else { DVec2::X };
    if event.kind() == On::Wheel && modifiers.without(Modifiers::SHIFT) == Modifiers::NONE {
        let is_sideways = event.delta().x == 0.0 && (modifiers == Modifiers::SHIFT || range.y == 0.0);
        return Some(-if is_sideways { DVec2::X * event.delta().y } else { event.delta() });
    }
    let page = viewer.layout_box().size() * main_axis * PAGE_SHARE;
    Some(match parts::plain_key(event)? {
        Key::Left => DVec2::NEG_X * Input::WHEEL_NOTCH,
        Key::Right => DVec2::X * Input::WHEEL_NOTCH,
        Key::Up => DVec2::NEG_Y * Input::WHEEL_NOTCH,
        Key::Down => DVec2::Y * Input::WHEEL_NOTCH,
        Key::PageUp => -page,
        Key::PageDown => page,
        Key::Home => -range * main_axis,
        Key::End => range * main_axis,
        _ => return None,
    })
}

/// What a viewer cannot use, because it is at its end, goes on to the one around it.
pub(super) fn react_in_viewer<S: 'static>(ui: &mut Ui<S>, event: &mut Event) -> Result {
    let id = event.current();
    let Some(viewer) = ui.get(id).filter(|_| !event.is_handled()) else { return Ok(()) };
    if event.kind() == On::Refresh {
        let now = offset(viewer);
        if viewer.data().map_or(DVec2::ZERO, |&Announced(before)| before) != now {
            parts::remember(ui, id, Announced(now));
            ui.emit(id, On::Scroll);
        }
        ui.extensions.get_mut::<Stale>().0.push(id);
    } else if event.is_touch() && matches!(event.kind(), On::Move | On::Release) {
        touch::pan(ui, event)?;
    } else if let Some(by) = asked_for(viewer, event)
        && scroll_by(ui, id, by)?
    {
        event.set_handled();
    }
    Ok(())
}
