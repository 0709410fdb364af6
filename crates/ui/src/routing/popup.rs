//! Popups: one element at a time that is shown above everything, and takes the input until it is dismissed.

use glam::{DAffine2, DVec2};
use silverpoint_geometry::Rect;
use silverpoint_scene::{Color, Element, ElementId, SceneError};

use super::Ui;
use crate::input::{Event, Key, On};

/// The room between a popup and the owner that it hangs from, in the owner's units.
const GAP: f64 = 4.0;

/// Where a popup goes. It is moved, and if need be shrunk, to stay inside the window.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Placement {
    /// Below its owner, or above if there is more room, turned and zoomed as the owner is.
    Below,
    /// Upright and unscaled, with a corner at this point of the host.
    At(DVec2),
}

#[derive(Clone, Copy)]
pub(crate) struct Popup {
    pub(crate) owner: ElementId,
    pub(crate) content: ElementId,
    /// Covers the window, so that the press that dismisses the popup does nothing else.
    backdrop: ElementId,
    placement: Placement,
    focused_before: Option<ElementId>,
}

impl<S: 'static> Ui<S> {
    /// Shows `content` above everything, in place of any open popup, and returns its id.
    ///
    /// The focus stays where it is, and key events go to the popup. It closes on Escape, on a press outside it, when
    /// the focus moves elsewhere or the window loses it, and when `owner` is removed, hidden or disabled. The owner
    /// gets [`On::Refresh`] when it opens and closes.
    ///
    /// # Errors
    /// If `owner` has been removed, or `content` cannot be added.
    #[doc(alias = "Popup", alias = "Flyout")]
    pub fn open_popup(
        &mut self,
        owner: ElementId,
        content: Element,
        placement: Placement,
    ) -> Result<ElementId, SceneError> {
        self.element(owner)?;
        self.close_popup();
        let overlay = self.overlay()?;
        let holder = Element::canvas().child(content);
        let backdrop =
            self.add_to(overlay, Element::canvas().fill(Color::TRANSPARENT).name_scope(true).child(holder))?;
        let content = self.subtree(backdrop).nth(2).unwrap_or(backdrop);
        self.popup = Some(Popup { owner, content, backdrop, placement, focused_before: self.focused() });
        self.observe(backdrop, |_, ui, event| {
            ui.guard_popup(event);
            Ok(())
        });
        self.emit(owner, On::Refresh);
        self.follow_popup().map(|()| content)
    }

    /// Removes the open popup, if there is one. If it had the focus, that goes back to where it was.
    pub fn close_popup(&mut self) {
        self.follow_stage();
        let Some(popup) = self.popup else { return };
        if self.is_focus_in_popup() {
            self.focus(popup.focused_before);
        }
        self.popup = None;
        // The application may have removed it already.
        _ = self.remove(popup.backdrop);
        self.emit(popup.owner, On::Refresh);
    }

    /// The content of the open popup.
    pub fn popup(&self) -> Option<ElementId> {
        self.popup.map(|popup| popup.content).filter(|&content| self.owns(content))
    }

    /// The element that the open popup belongs to.
    pub fn popup_owner(&self) -> Option<ElementId> {
        self.popup.map(|popup| popup.owner).filter(|&owner| self.owns(owner))
    }

    /// The open popup, unless the focus is inside it anyway.
    pub(crate) fn keyboard_grab(&self) -> Option<ElementId> {
        self.popup().filter(|_| !self.is_focus_in_popup())
    }

    fn is_focus_in_popup(&self) -> bool {
        self.focused().is_some_and(|focused| self.is_in_popup(focused))
    }

    pub(crate) fn is_in_popup(&self, id: ElementId) -> bool {
        self.popup
            .is_some_and(|popup| self.owns(popup.backdrop) && self.ancestry(id).any(|above| above == popup.backdrop))
    }

    /// Dismisses the popup, and keeps input that is meant for it from the application's own handlers and shortcuts.
    fn guard_popup(&mut self, event: &mut Event) {
        let key = event.key().filter(|_| event.kind() == On::KeyDown && !event.is_handled());
        let is_outside = event.kind() == On::Press && event.source() == event.current();
        if is_outside || key == Some(Key::Escape) || (key == Some(Key::Tab) && !self.is_focus_in_popup()) {
            self.close_popup();
        }
        if key != Some(Key::Tab) && !matches!(event.kind(), On::KeyUp | On::Release) {
            event.set_handled();
        }
    }

    /// Keeps the popup at its owner, or closes it if it has no more reason to be open.
    pub(crate) fn follow_popup(&mut self) -> Result<(), SceneError> {
        let Some(popup) = self.popup else { return Ok(()) };
        let has_focus_left = self.focused() != popup.focused_before && !self.is_focus_in_popup();
        let holder = self.parent(popup.content).filter(|_| self.is_active(popup.owner) && !has_focus_left);
        // Content that the application has moved elsewhere is no popup any more.
        let Some(holder) = holder.filter(|&holder| self.parent(holder) == Some(popup.backdrop)) else {
            self.close_popup();
            return Ok(());
        };
        let (window, size) = (self.size(), self.element(popup.content)?.layout_box().size());
        let to_host = match popup.placement {
            Placement::At(point) => beside(Rect::from_corners(point, point), DAffine2::IDENTITY, size, window),
            Placement::Below => {
                let owner = self.element(popup.owner)?.layout_box();
                let anchor = Rect::from_corners(owner.min - DVec2::Y * GAP, owner.max + DVec2::Y * GAP);
                beside(anchor, self.local_to_host(popup.owner)?, size, window)
            }
        };
        self.edit(popup.backdrop)?.size(window)?;
        self.edit(holder)?.transform(to_host).map(drop)
    }
}

/// Places a box of `size` below `anchor` or above it, both in the space that `to_host` starts from, inside the window.
pub(crate) fn beside(anchor: Rect, to_host: DAffine2, size: DVec2, window: DVec2) -> DAffine2 {
    let bounds = |place: DAffine2| Rect::from_size(size).transformed(place);
    let push = |place: DAffine2| (-bounds(place).min).max(DVec2::ZERO) + (window - bounds(place).max).min(DVec2::ZERO);
    let fit = (window / bounds(to_host).size()).min_element().min(1.0);
    let [below, above] = [anchor.max.y, anchor.min.y - size.y * fit]
        .map(|y| to_host * DAffine2::from_scale_angle_translation(DVec2::splat(fit), 0.0, DVec2::new(anchor.min.x, y)));
    // Whole units, so that rounding cannot choose a side and hairlines stay sharp.
    let place = if push(above).length().round() < push(below).length().round() { above } else { below };
    Some(DAffine2::from_translation(push(place)) * place).filter(DAffine2::is_finite).unwrap_or_default()
}
