//! Popups: a stack of elements that are shown above everything, and take the input until they are dismissed.

use glam::{DAffine2, DVec2};
use silverpoint_geometry::Rect;
use silverpoint_scene::{Color, Element, ElementId, SceneError};

use super::Ui;
use crate::input::{Event, Key, On};

/// The room between a popup and the owner that it hangs from, in the owner's units.
const GAP: f64 = 4.0;
/// What dims the window behind a modal popup.
const VEIL: Color = Color::hex(0x0A0E18).with_alpha(0x70);

/// Where a popup goes. It is moved, and if need be shrunk, to stay inside the window.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Placement {
    /// Below its owner, or above if there is more room, turned and zoomed as the owner is.
    Below,
    /// Upright and unscaled, with a corner at this point of the host.
    At(DVec2),
    /// Right of its owner, or left if there is more room, as a submenu. The popups beneath it still get the pointer.
    Beside,
    /// In the middle of a dimmed window, as a dialog. It keeps the focus inside, and only Escape or your code closes it.
    Modal,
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

/// The data of a backdrop: the element that what is in it belongs to.
#[derive(Clone, Copy)]
pub(crate) struct Owner(#[cfg_attr(not(feature = "controls"), expect(dead_code))] pub(crate) ElementId);

impl<S: 'static> Ui<S> {
    /// Shows `content` above everything, and returns its id. It takes the place of any open popup but a modal one and
    /// those that `owner` is in.
    ///
    /// The focus stays where it is, and key events go to the popup. It closes on Escape, on a press outside it, when
    /// the focus moves elsewhere or the window loses it, and when `owner` is removed, hidden or disabled. The owner
    /// gets [`On::Refresh`] when it opens and closes, and [`On::Dismiss`]. Bindings in it see the owner's data.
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
        self.close_popups_above(Some(owner));
        let overlay = self.overlay()?;
        let veil = match placement {
            Placement::Modal => Some(VEIL.into()),
            Placement::Beside if !self.popups.is_empty() => None,
            _ => Some(Color::TRANSPARENT.into()),
        };
        let backdrop = Element::canvas().fill(veil).name_scope(true).data(Owner(owner));
        let backdrop = self.add_to(overlay, backdrop.child(Element::canvas().child(content)))?;
        let content = self.subtree(backdrop).nth(2).unwrap_or(backdrop);
        self.popups.push(Popup { owner, content, backdrop, placement, focused_before: self.focused() });
        self.observe(backdrop, |_, ui, event| {
            ui.guard_popup(event);
            Ok(())
        });
        self.emit(owner, On::Refresh);
        if placement == Placement::Modal {
            self.focus(None);
            self.tab(false);
        }
        self.follow_popups().map(|()| content)
    }

    /// Removes the topmost popup, if there is one. If it had the focus, that goes back to where it was.
    pub fn close_popup(&mut self) {
        self.follow_stage();
        let Some(popup) = self.popups.pop() else { return };
        if popup.placement == Placement::Modal || self.focused().is_some_and(|id| self.is_in(popup, id)) {
            self.focus(popup.focused_before);
        }
        // The application may have removed it already.
        _ = self.remove(popup.backdrop);
        self.emit(popup.owner, On::Refresh);
        self.emit(popup.owner, On::Dismiss);
    }

    /// The content of the topmost popup.
    pub fn popup(&self) -> Option<ElementId> {
        self.popups.last().map(|popup| popup.content).filter(|&content| self.owns(content))
    }

    /// The element that the topmost popup belongs to.
    pub fn popup_owner(&self) -> Option<ElementId> {
        self.popups.last().map(|popup| popup.owner).filter(|&owner| self.owns(owner))
    }

    /// Closes popups from the top, down to a modal one or one that holds `kept`.
    pub(crate) fn close_popups_above(&mut self, kept: Option<ElementId>) {
        self.follow_stage();
        while let Some(&top) = self.popups.last()
            && top.placement != Placement::Modal
            && kept.is_none_or(|kept| !self.is_in(top, kept))
        {
            self.close_popup();
        }
    }

    fn close_popups_from(&mut self, level: usize) {
        while self.popups.len() > level {
            self.close_popup();
        }
    }

    /// The topmost popup, unless the focus is inside it anyway.
    pub(crate) fn keyboard_grab(&self) -> Option<ElementId> {
        self.popup().filter(|_| self.focused().and_then(|id| self.popup_level(id)) != Some(self.popups.len() - 1))
    }

    fn is_in(&self, popup: Popup, id: ElementId) -> bool {
        self.owns(popup.backdrop) && self.ancestry(id).any(|above| above == popup.backdrop)
    }

    /// Which popup the element is in, from the bottom.
    pub(crate) fn popup_level(&self, id: ElementId) -> Option<usize> {
        self.popups.iter().position(|&popup| self.is_in(popup, id))
    }

    fn modal_level(&self) -> Option<usize> {
        self.popups.iter().rposition(|popup| popup.placement == Placement::Modal && self.owns(popup.backdrop))
    }

    /// Whether a modal popup keeps input from the element.
    pub(crate) fn is_behind_modal(&self, id: ElementId) -> bool {
        self.modal_level().is_some_and(|modal| self.popup_level(id) < Some(modal))
    }

    /// Dismisses the popup, and keeps input that is meant for it from the application's own handlers and shortcuts.
    fn guard_popup(&mut self, event: &mut Event) {
        let Some(level) = self.popup_level(event.current()) else { return event.set_handled() };
        let is_modal = self.popups[level].placement == Placement::Modal;
        let key = event.key().filter(|_| event.kind() == On::KeyDown && !event.is_handled());
        if event.kind() == On::Press && event.source() == event.current() {
            self.close_popups_from(level + usize::from(is_modal));
        } else if key == Some(Key::Escape) {
            self.close_popups_from(level);
        } else if key == Some(Key::Tab) && self.keyboard_grab().is_some() {
            self.close_popups_above(self.focused());
        }
        if key != Some(Key::Tab) && !matches!(event.kind(), On::KeyUp | On::Release) {
            event.set_handled();
        }
    }

    /// Keeps each popup at its owner, or closes it if it has no more reason to be open.
    pub(crate) fn follow_popups(&mut self) -> Result<(), SceneError> {
        for (level, popup) in self.popups.clone().into_iter().enumerate() {
            let is_focus_inside = self.focused().and_then(|id| self.popup_level(id)) >= Some(level);
            let is_covered = self.modal_level() >= Some(level);
            let has_focus_left = self.focused() != popup.focused_before && !is_focus_inside && !is_covered;
            let holder = self.parent(popup.content).filter(|_| self.is_active(popup.owner) && !has_focus_left);
            // Content that the application has moved elsewhere is no popup any more.
            let Some(holder) = holder.filter(|&holder| self.parent(holder) == Some(popup.backdrop)) else {
                self.close_popups_from(level);
                break;
            };
            let (window, to_host) = (self.size(), self.place_of(popup)?);
            self.edit(popup.backdrop)?.size(window)?;
            self.edit(holder)?.transform(to_host)?;
        }
        Ok(())
    }

    fn place_of(&self, popup: Popup) -> Result<DAffine2, SceneError> {
        let (window, size) = (self.size(), self.element(popup.content)?.layout_box().size());
        let (owner, to_host) = (self.element(popup.owner)?.layout_box(), self.local_to_host(popup.owner)?);
        let at = |point: DVec2| beside(Rect::from_corners(point, point), DAffine2::IDENTITY, size, window);
        Ok(match popup.placement {
            Placement::At(point) => at(point),
            Placement::Modal => at(((window - size) / 2.0).round().max(DVec2::ZERO)),
            Placement::Below => beside(
                Rect::from_corners(owner.min - DVec2::Y * GAP, owner.max + DVec2::Y * GAP),
                to_host,
                size,
                window,
            ),
            Placement::Beside => {
                let owner = owner.transformed(to_host).inflated(GAP);
                let is_right = owner.max.x + size.x <= window.x || window.x - owner.max.x >= owner.min.x;
                let top = owner.min.y.min(window.y - size.y).max(0.0);
                at(DVec2::new(if is_right { owner.max.x } else { owner.min.x - size.x }, top).round())
            }
        })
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
