//! Telling the programmer of a call that is allowed and can do nothing.

use std::collections::HashSet;
use std::sync::{Mutex, PoisonError};

use super::Scene;
use crate::element::Property;
use crate::value::{ElementId, Kind};

/// More than anybody reads, and a bound on the memory that they take.
const MAX_MISTAKES: usize = 1000;

/// Those that have been told.
#[derive(Default)]
pub(crate) struct Mistakes(Mutex<HashSet<String>>);

impl Scene {
    /// Warns of a mistake about an element, in a debug build, unless the same has been said of this scene before.
    #[inline]
    pub(crate) fn report_mistake(&self, id: ElementId, mistake: impl FnOnce() -> String) {
        if !cfg!(debug_assertions) || !log::log_enabled!(target: "silverpoint", log::Level::Warn) {
            return;
        }
        let mistake = mistake();
        let mut told = self.mistakes.0.lock().unwrap_or_else(PoisonError::into_inner);
        if told.len() < MAX_MISTAKES && told.insert(mistake.clone()) {
            match self.get(id).and_then(|element| element.name()) {
                Some(name) => log::warn!(target: "silverpoint", "{mistake} (first on \"{name}\")"),
                None => log::warn!(target: "silverpoint", "{mistake} (first on {id:?})"),
            }
        }
    }

    /// Checks what is set in a subtree that has just been added.
    #[inline]
    pub(super) fn check_relevance(&self, top: ElementId) {
        if cfg!(debug_assertions) && log::log_enabled!(target: "silverpoint", log::Level::Warn) {
            for id in self.subtree(top) {
                self.model.tree.nodes[id].settings.all().for_each(|setting| self.check_effect(id, setting.property()));
            }
        }
    }

    /// Checks a property that has just been set.
    #[inline]
    pub(super) fn check_effect(&self, id: ElementId, property: Property) {
        if !cfg!(debug_assertions) {
            return;
        }
        let settings = &self.model.tree.nodes[id].settings;
        let (kind, name) = (settings.kind, property.name());
        let is_set = || settings.get(property) != property.default_setting();
        // A control hands its font and the like on to its parts, and a group in a picture its stroke.
        let is_content = matches!(property, Property::Text | Property::Geometry | Property::Bitmap);
        let is_handed_on = || match settings.artwork() {
            Some(_) => kind.is_container() && property == Property::Stroke,
            None => kind.is_container() && !is_content && settings.attribute("class").is_some(),
        };
        if !property.applies_to(kind) && settings.is_own(property) && !is_handed_on() && is_set() {
            self.report_mistake(id, || format!("`{name}` has no effect on a {kind:?}"));
        }
        if property == Property::Position
            && let Some(panel) = self.model.tree.parent_kind(id).filter(|&panel| panel != Kind::Canvas)
            && is_set()
        {
            self.report_mistake(id, || format!("`{name}` has no effect in a {panel:?}: use `margin`, or a canvas"));
        }
    }
}
