//! Hearing of changes to properties.

use std::sync::Arc;

use rustc_hash::FxHashMap;
use silverpoint_scene::backend::ChangeCursor;
use silverpoint_scene::{ElementId, Scene, Variant};

use super::properties;

/// Tells which of the properties that it watches have changed, by whatever means: code, the user, undo, a style or an
/// animation. Ask it in [`On::Edited`](crate::On::Edited). It costs what has changed, and not what it watches.
///
/// ```
/// # use silverpoint_scene::Element;
/// # use silverpoint_ui::{Ui, controls::PropertyFeed};
/// let mut ui = Ui::<()>::new("", (100.0, 100.0));
/// let (tile, mut feed) = (ui.add(Element::rectangle(10.0, 10.0))?, PropertyFeed::new());
/// feed.watch(&ui, tile, "Width");
/// ui.edit(tile)?.size((25.0, 30.0))?;
/// let changes = feed.changes(&ui);
/// assert_eq!((changes.len(), changes[0].value.to()), (1, Some(25.0)));
/// # Ok::<(), silverpoint_ui::Error>(())
/// ```
#[derive(Debug, Default)]
pub struct PropertyFeed {
    cursor: ChangeCursor,
    /// With the values that were last told.
    watched: FxHashMap<ElementId, Vec<(Arc<str>, Variant)>>,
}

/// A property that has a new value.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct PropertyChange {
    /// Whose it is.
    pub element: ElementId,
    /// As in XAML.
    pub name: Arc<str>,
    /// Null if the element has been removed, which ends the watch.
    pub value: Variant,
}

impl PropertyFeed {
    /// One that watches nothing.
    pub fn new() -> Self {
        Self::default()
    }

    /// Watches a property from now on, if it does not already.
    pub fn watch(&mut self, scene: &Scene, id: ElementId, name: &str) {
        let watched = self.watched.entry(id).or_default();
        if watched.iter().all(|(known, _)| **known != *name) {
            watched.push((name.into(), properties::get(scene, id, name).unwrap_or_default()));
        }
    }

    /// Stops watching all of an element's properties.
    pub fn unwatch(&mut self, id: ElementId) {
        self.watched.remove(&id);
    }

    pub(super) fn watches(&self, id: ElementId, name: &str) -> bool {
        self.watched.get(&id).is_some_and(|all| all.iter().any(|(known, _)| **known == *name))
    }

    /// The properties whose values differ from when it was last asked.
    pub fn changes(&mut self, scene: &Scene) -> Vec<PropertyChange> {
        let mut touched: Vec<_> = match self.cursor.catch_up(scene) {
            Some(changes) => changes.map(|(id, _)| id).filter(|id| self.watched.contains_key(id)).collect(),
            None => self.watched.keys().copied().collect(),
        };
        touched.sort();
        touched.dedup();
        let mut changes = Vec::new();
        for element in touched {
            for (name, told) in self.watched.get_mut(&element).into_iter().flatten() {
                let value = properties::get(scene, element, name).unwrap_or_default();
                if std::mem::replace(told, value.clone()) != value || !scene.contains(element) {
                    changes.push(PropertyChange { element, name: name.clone(), value });
                }
            }
            if !scene.contains(element) {
                self.unwatch(element);
            }
        }
        changes
    }
}
