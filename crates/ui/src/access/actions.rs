//! Turning what assistive technology asks for into events.

use accesskit::{Action, ActionData, ActionRequest};
use glam::DVec2;
use silverpoint_scene::{ElementId, SceneError};

use super::{Provider, WINDOW, element_id};
use crate::input::{Event, Key, Modifiers, On};
use crate::routing::Ui;

impl<S: 'static> Ui<S> {
    /// A request for an element that is gone, hidden or disabled comes from a tree that is out of date, and is passed over.
    pub(crate) fn perform(&mut self, state: &mut S, request: ActionRequest) -> Result<(), SceneError> {
        let id = element_id(request.target_node).local().in_scene(self.root().scene_id());
        if request.target_node == WINDOW || !self.is_active(id) || self.is_behind_modal(id) {
            return Ok(());
        }
        let level = self.popups.iter().position(|popup| popup.owner == id);
        let is_expanded = level.is_some() || self.element(id)?.attribute("expanded") == Some("true");
        let page = self.element(id)?.layout_box().size();
        let event = |ui: &Self, kind| Event { modifiers: Modifiers::NONE, ..ui.event(kind, id) };
        let key = |ui: &Self, key| Event { key: Some(key), ..event(ui, On::KeyDown) };
        let event = match (request.action, request.data.clone()) {
            (Action::Click | Action::Collapse, _) if level.is_some() => {
                self.close_popups_above(Some(id));
                return Ok(());
            }
            (Action::Click, _) => event(self, On::Click),
            (Action::Expand, _) if !is_expanded => event(self, On::Click),
            (Action::Collapse, _) if is_expanded => event(self, On::Click),
            (Action::Increment, _) => key(self, Key::Up),
            (Action::Decrement, _) => key(self, Key::Down),
            (Action::ShowContextMenu, _) => key(self, Key::Menu),
            (Action::SetValue, Some(ActionData::Value(text))) => {
                Event { text: text.into(), ..event(self, On::SetValue) }
            }
            (Action::SetValue, Some(ActionData::NumericValue(value))) => {
                Event { text: value.to_string(), ..event(self, On::SetValue) }
            }
            (Action::ReplaceSelectedText, Some(ActionData::Value(text))) => {
                Event { text: text.into(), ..event(self, On::Text) }
            }
            (action @ (Action::Focus | Action::Blur), _) => {
                self.focus(if action == Action::Focus {
                    Some(id)
                } else {
                    self.focused().filter(|&other| other != id)
                });
                return Ok(());
            }
            (Action::ScrollLeft, _) => return self.scroll(id, |now| now - page * DVec2::X),
            (Action::ScrollRight, _) => return self.scroll(id, |now| now + page * DVec2::X),
            (Action::ScrollUp, _) => return self.scroll(id, |now| now - page * DVec2::Y),
            (Action::ScrollDown, _) => return self.scroll(id, |now| now + page * DVec2::Y),
            (Action::SetScrollOffset, Some(ActionData::SetScrollOffset(to))) => {
                return self.scroll(id, |_| DVec2::new(to.x, to.y));
            }
            _ => return (self.extensions.get_mut::<Provider<S>>().perform)(self, &request),
        };
        self.close_popups_above(Some(id));
        self.send(state, event);
        Ok(())
    }

    fn scroll(&mut self, id: ElementId, target: impl FnOnce(DVec2) -> DVec2) -> Result<(), SceneError> {
        let viewer = self.element(id)?;
        let within = |offset: DVec2| offset.min(viewer.scroll_range()).max(DVec2::ZERO);
        let offset = Some(target(within(viewer.scroll_offset()))).filter(|offset| offset.is_finite()).map(within);
        offset.map_or(Ok(()), |offset| self.without_undo(|scene| scene.edit(id)?.scroll_offset(offset).map(drop)))
    }
}
