//! What an application adds to undo: pages, names, its own commands and notes.

use std::any::Any;
use std::sync::Arc;

use super::Scene;
use crate::history::{Direction, Undo};
use crate::value::{ElementId, SceneError};

impl Scene {
    /// Goes on with the history of `document`, or starts one for it, and keeps the present history for a later switch.
    ///
    /// So each page or canvas can have a history of its own. Only the present one records. For one history that pages
    /// share, [enable undo](Self::enable_undo) on their parent.
    ///
    /// # Errors
    /// If `document` has been removed.
    pub fn switch_undo(&mut self, document: ElementId) -> Result<(), SceneError> {
        self.element(document)?;
        match &mut self.history {
            Some(history) => history.switch_to(&mut self.model, document),
            None => self.enable_undo(document)?,
        }
        Ok(())
    }

    /// Sets how many steps can be undone, and forgets any that are older. Call it after undo is enabled.
    pub fn set_undo_limit(&mut self, steps: usize) {
        if let Some(history) = &mut self.history {
            history.limit = steps;
            history.keep_to_limit(&mut self.model);
        }
    }

    /// Ends the open step under a name, for a menu to say "Undo Move".
    pub fn end_undo_step_as(&mut self, name: &str) {
        if let Some(history) = &mut self.history {
            history.name = Some(name.into());
            history.end_step(&mut self.model);
        }
    }

    /// The name of the step that [`undo`](Self::undo) would take back, if it has one.
    pub fn undo_name(&self) -> Option<&str> {
        self.history.as_ref()?.next_name(Direction::Back)
    }

    /// The name of the step that [`redo`](Self::redo) would make again, if it has one.
    pub fn redo_name(&self) -> Option<&str> {
        self.history.as_ref()?.next_name(Direction::Forward)
    }

    /// Adds a change to the application's own state to the open step. Undo and redo hand it back through
    /// [`travelled_commands`](Self::travelled_commands), for the application to take back or make again.
    ///
    /// ```
    /// # use silverpoint_scene::Scene;
    /// struct Retitle { old: &'static str }
    ///
    /// let (mut scene, mut title) = (Scene::new(), "Draft");
    /// scene.enable_undo(scene.root())?;
    /// scene.record_command(Retitle { old: std::mem::replace(&mut title, "Plan") });
    /// scene.end_undo_step_as("Rename");
    /// assert_eq!(scene.undo_name(), Some("Rename"));
    /// if scene.undo() {
    ///     scene.travelled_commands::<Retitle>().for_each(|command| title = command.old);
    /// }
    /// assert_eq!(title, "Draft");
    /// # Ok::<(), silverpoint_scene::SceneError>(())
    /// ```
    pub fn record_command(&mut self, command: impl Any + Send + Sync) {
        if self.history.as_ref().is_some_and(|history| !history.is_paused) {
            self.record(Undo::Command(Arc::new(command)));
        }
    }

    /// The commands of that type in the step that was last undone, latest first, or redone, earliest first.
    pub fn travelled_commands<T: Any>(&self) -> impl Iterator<Item = &T> {
        self.history.iter().flat_map(|history| &history.travelled).filter_map(|command| command.downcast_ref())
    }

    /// Keeps a value with the document's present state, such as what is selected. It is no edit. Undo and redo bring
    /// back the note that their state had.
    pub fn set_undo_note(&mut self, note: impl Any + Send + Sync) {
        if let Some(history) = &mut self.history {
            history.set_note(Arc::new(note));
        }
    }

    /// The note on the present state, if it is of that type.
    pub fn undo_note<T: Any>(&self) -> Option<&T> {
        self.history.as_ref()?.note()?.downcast_ref()
    }
}
