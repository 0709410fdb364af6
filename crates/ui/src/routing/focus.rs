//! The keyboard focus, the tab order and the focus ring.

use silverpoint_geometry::{Combine, Geometry};
use silverpoint_scene::{Color, CornerRadius, Element, ElementId, Kind, SceneError, Visibility};

use super::Ui;
use crate::input::{On, PointerButton};

/// The ring's width, and its distance from the element's box, in host units.
const RING_WIDTH: f64 = 2.0;
const RING_GAP: f64 = 2.0;

pub(crate) struct Focus {
    focused: Option<ElementId>,
    /// Someone who clicks knows where the focus is, and gets no ring.
    is_by_pointer: bool,
    /// Something has changed that the scene's revision does not show.
    pub(crate) is_stale: bool,
    ring: Option<ElementId>,
    ring_color: Color,
}

impl Default for Focus {
    fn default() -> Self {
        Self { focused: None, is_by_pointer: false, is_stale: false, ring: None, ring_color: Color::hex(0x3B82F6) }
    }
}

impl<S: 'static> Ui<S> {
    /// The element that gets key events.
    pub fn focused(&self) -> Option<ElementId> {
        self.focus.focused.filter(|&id| self.owns(id))
    }

    /// Moves the keyboard focus to the element, or for `None` takes it away.
    ///
    /// It fails, with `false`, unless the element is [`focusable`](Element::focusable) and [active](Self::is_active).
    /// A press moves the focus to the nearest such element on its route, and Tab along the tab order.
    pub fn focus(&mut self, id: impl Into<Option<ElementId>>) -> bool {
        self.follow_stage();
        let id = id.into();
        if id.is_some_and(|id| !self.can_focus(id)) {
            return false;
        }
        let before = std::mem::replace(&mut self.focus.focused, id);
        if before != id {
            self.finish_composition();
            if let Some(before) = before {
                self.emit(before, On::Blur);
            }
            if let Some(id) = id {
                self.emit(id, On::Focus);
            }
        }
        true
    }

    /// Sets the colour of the ring that shows the focus unless the pointer was the last to move it. A transparent one hides it.
    pub fn set_focus_ring_color(&mut self, color: Color) {
        (self.focus.ring_color, self.focus.is_stale) = (color, true);
    }

    /// Whether the element is in the scene, and it and all its ancestors are visible and enabled.
    pub fn is_active(&self, id: ElementId) -> bool {
        let mut ancestry = self.ancestry(id).filter_map(|id| self.get(id));
        self.contains(id) && ancestry.all(|element| element.enabled() && element.visibility() == Visibility::Visible)
    }

    fn can_focus(&self, id: ElementId) -> bool {
        self.get(id).is_some_and(|element| element.focusable()) && self.is_active(id) && !self.is_behind_modal(id)
    }

    /// The events go out at once, so that a text box has given up its text before the button under the pointer acts.
    pub(crate) fn focus_by_pointer(&mut self, state: &mut S, route: &[ElementId], button: PointerButton) {
        let target = route.iter().copied().find(|&id| self.can_focus(id));
        if target.is_none() && route.first().is_some_and(|&id| self.popup_level(id).is_some()) {
            return;
        }
        self.focus(target);
        self.queue
            .iter_mut()
            .filter(|(event, _)| event.kind == On::Focus)
            .for_each(|(event, _)| event.button = Some(button));
        (self.focus.is_by_pointer, self.focus.is_stale) = (true, true);
        self.settle(state);
    }

    pub(crate) fn tab(&mut self, backwards: bool) {
        let index = |id| self.get(id).map_or(0, |element| element.tab_index());
        let is_stop = |id| self.can_focus(id) && (index(id) >= 0 || Some(id) == self.focused());
        let mut stops: Vec<_> = self.subtree(self.root()).filter(|&id| is_stop(id)).collect();
        stops.sort_by_key(|&id| index(id).max(0));
        if backwards {
            stops.reverse();
        }
        let next = stops.iter().position(|&id| Some(id) == self.focused()).map_or(0, |current| current + 1);
        self.focus(stops.get(next).or(stops.first()).copied());
        (self.focus.is_by_pointer, self.focus.is_stale) = (false, true);
    }

    pub(crate) fn check_focus(&mut self) {
        self.focus.is_stale = false;
        if self.focused().is_some_and(|id| !self.can_focus(id)) {
            self.focus(None);
        }
    }

    pub(crate) fn show_focus_ring(&mut self) -> Result<(), SceneError> {
        let ring = self.focus.ring.take().filter(|&ring| self.contains(ring));
        let shown = self
            .focused()
            .filter(|_| !self.focus.is_by_pointer && self.focus.ring_color.a > 0 && self.keyboard_grab().is_none());
        let Some(outline) = shown.and_then(|id| self.ring_outline(id)) else {
            return ring.map_or(Ok(()), |ring| self.remove(ring));
        };
        let (overlay, color) = (self.overlay()?, self.focus.ring_color);
        let new_ring =
            || Element::path(Geometry::default()).stroke_thickness(RING_WIDTH).hit_testable(false).z_index(i32::MAX);
        let ring = ring.map_or_else(|| self.add_to(overlay, new_ring()), Ok)?;
        self.focus.ring = Some(ring);
        let clip = shown.and_then(|id| self.ring_clip(id));
        self.edit(ring)?.geometry(outline)?.clip(clip)?.stroke(color).map(drop)
    }

    /// The ring is in the overlay, and must not float there when its element is scrolled or clipped out of view.
    fn ring_clip(&self, id: ElementId) -> Option<Geometry> {
        let ancestors = self.ancestry(id).skip(1).filter_map(|id| self.get(id));
        let cutters = ancestors.filter(|above| above.kind() == Kind::ScrollViewer || above.clip_to_bounds());
        let views = cutters.filter_map(|above| {
            let to_host = self.local_to_host(above.id()).ok()?;
            let reach = (RING_GAP + RING_WIDTH) / to_host.matrix2.determinant().abs().sqrt();
            Some(Geometry::rect(above.layout_box().inflated(reach)).transformed(to_host)).filter(Geometry::is_finite)
        });
        views.reduce(|inner, outer| Geometry::combine(&inner, &outer, Combine::Intersect))
    }

    fn ring_outline(&self, id: ElementId) -> Option<Geometry> {
        let (element, to_host) = (self.get(id)?, self.local_to_host(id).ok()?);
        let own_box = Some(element.layout_box()).filter(|rect| rect.size().min_element() > 0.0);
        let gap = RING_GAP / to_host.matrix2.determinant().abs().sqrt();
        let rect = own_box.or_else(|| self.drawn_bounds(id, id))?.inflated(gap);
        let radius = if let CornerRadius::Uniform(radii) = element.corner_radius() { radii.x } else { 0.0 };
        Some(Geometry::rounded_rect(rect, (radius + gap, radius + gap)).transformed(to_host))
            .filter(Geometry::is_finite)
    }
}
