//! A stage with everything that input needs around it.

use std::collections::{BTreeMap, VecDeque};
use std::ops::{Deref, DerefMut};

use glam::DVec2;
use silverpoint_hit::Stage;
use silverpoint_scene::ElementId;

use super::classes::Classes;
use super::clock::Clock;
use super::extensions::Extensions;
use super::failures::Failures;
use super::focus::Focus;
use super::handlers::Handlers;
use super::inspector::Inspector;
use super::keyboard::Keyboard;
use super::platform::Platform;
use super::pointer::Pointer;
use super::popup::Popup;
use super::remote::Inbox;
use super::tasks::Task;
use crate::error::Error;
use crate::input::{Event, On};
use silverpoint_scene::backend::{self, SceneId};

/// The size of a window that is asked for with one that cannot be used.
const FALLBACK_SIZE: DVec2 = DVec2::new(800.0, 600.0);
/// Rounds of events that edits may set off in turn before handlers are taken to be chasing each other.
const MAX_SETTLE_ROUNDS: usize = 64;

/// A [`Stage`] with handlers, focus, timers and a window's properties, for an application whose state is `S`.
///
/// It dereferences to the stage, and so to the scene: add, edit and query through it. Every handler gets the state and
/// the `Ui` as `&mut`, and may change anything, its own element included.
///
/// Another stage can be put in its place, with `*ui = stage` on the `Ui` itself. That is as if every element had been
/// removed: their handlers go, and the focus, capture and popup end. The size, timers, shortcuts and classes stay.
///
/// ```
/// # use silverpoint_scene::{Color, Element};
/// # use silverpoint_ui::{App, Harness, On, Ui};
/// let mut ui = Ui::<u32>::new("Pop", (320.0, 240.0));
/// let bubble = ui.add(Element::ellipse(50.0, 50.0).fill(Color::BLUE))?;
/// ui.on(bubble, On::Click, |score, ui, event| {
///     *score += 1;
///     Ok(ui.remove(event.current())?)
/// });
///
/// let mut test = Harness::new(App::new(ui, 0))?; // or App::new(ui, 0).run()
/// test.click((2.0, 2.0))?; // in its box, and not on it
/// test.click((25.0, 25.0))?;
/// assert_eq!(test.state, 1);
/// # Ok::<(), silverpoint_ui::Error>(())
/// ```
pub struct Ui<S = ()> {
    pub(crate) stage: Stage,
    /// The scene that the ids kept here are from. The application can put another in its place.
    scene_id: SceneId,
    pub(crate) handlers: Handlers<S>,
    pub(crate) classes: Classes<S>,
    pub(crate) clock: Clock<S>,
    pub(crate) inbox: Inbox<S>,
    pub(crate) pointer: Pointer,
    pub(crate) keyboard: Keyboard<S>,
    pub(crate) focus: Focus,
    pub(crate) overlay: Option<ElementId>,
    /// From the bottom up.
    pub(crate) popups: Vec<Popup>,
    pub(crate) extensions: Extensions,
    /// What extensions do to keep up with edits that raise no event.
    pub(crate) followers: Vec<fn(&mut Self)>,
    pub(crate) inspector: Option<Inspector>,
    /// Events raised by handlers, which wait until the one in progress has bubbled.
    pub(crate) queue: VecDeque<(Event, Vec<ElementId>)>,
    pub(crate) failures: Failures,
    pub(crate) is_input_handled: bool,
    pub(crate) platform: Platform,
    /// By the numbers of their hooks.
    pub(crate) tasks: BTreeMap<u64, Task<S>>,
    settled_revision: Option<u64>,
    /// The size of the last [`On::Resize`].
    announced_size: DVec2,
}

impl<S: 'static> Ui<S> {
    /// One with no controls and no other extension.
    pub(crate) fn bare(title: String, size: DVec2) -> Self {
        let size = if size.is_finite() && size.min_element() > 0.0 { size } else { FALLBACK_SIZE };
        let stage = Stage::new();
        let mut ui = Self {
            scene_id: stage.root().scene_id(),
            stage,
            handlers: Handlers::default(),
            classes: Classes::default(),
            clock: Clock::default(),
            inbox: Inbox::default(),
            pointer: Pointer::default(),
            keyboard: Keyboard::default(),
            focus: Focus::default(),
            overlay: None,
            popups: Vec::new(),
            extensions: Extensions::default(),
            followers: Vec::new(),
            inspector: None,
            queue: VecDeque::new(),
            failures: Failures::default(),
            is_input_handled: false,
            platform: Platform::new(title),
            tasks: BTreeMap::new(),
            settled_revision: None,
            announced_size: size,
        };
        let sized = ui.stage.set_host_size(size);
        ui.note(sized);
        ui
    }

    /// The window's size in host units, which are logical pixels.
    pub fn size(&self) -> DVec2 {
        self.host_size().unwrap_or(self.announced_size)
    }

    /// Raises an event from `source`, once the one in progress has bubbled.
    pub fn emit(&mut self, source: ElementId, kind: On) {
        self.follow_stage();
        let event = self.event(kind, source);
        self.queue.push_back((event, self.route(kind, source)));
    }

    /// Leaves the edits that `edit` makes out of the undo history, as [`without_undo`](silverpoint_scene::Scene::without_undo)
    /// does, and lends it the whole `Ui`.
    ///
    /// ```
    /// # use silverpoint_scene::Element;
    /// # use silverpoint_ui::Ui;
    /// let mut ui = Ui::<()>::new("Board", (200.0, 100.0));
    /// let (root, ghost) = (ui.root(), ui.add(Element::ellipse(9.0, 9.0))?);
    /// ui.enable_undo(root)?;
    /// ui.unrecorded(|ui| {
    ///     let middle = ui.size() / 2.0;
    ///     ui.edit(ghost)?.position(middle).map(drop)
    /// })?;
    /// assert!(!ui.can_undo());
    /// # Ok::<(), silverpoint_ui::Error>(())
    /// ```
    #[doc(alias = "without_undo")]
    pub fn unrecorded<R>(&mut self, edit: impl FnOnce(&mut Self) -> R) -> R {
        let was_paused = backend::pause_undo(self, true);
        let result = edit(self);
        backend::pause_undo(self, was_paused);
        result
    }

    /// Whether the id is from this scene, be its element there or removed.
    pub(crate) fn owns(&self, id: ElementId) -> bool {
        self.root().scene_id().admits(id.scene_id())
    }

    /// Lets go of all that was kept about a stage that the application has replaced.
    pub(crate) fn follow_stage(&mut self) {
        let scene_id = self.root().scene_id();
        if std::mem::replace(&mut self.scene_id, scene_id).admits(scene_id) {
            return;
        }
        (self.overlay, self.inspector, self.settled_revision) = (None, None, None);
        self.popups.clear();
        self.handlers.forget_elements();
        self.clock.forget_playbacks();
        self.forget_pointer_targets();
        self.focus(None);
        let sized = self.stage.set_host_size(self.announced_size);
        self.note(sized);
    }

    pub(crate) fn announce_size(&mut self, state: &mut S) {
        self.announced_size = self.size();
        self.send(state, self.event(On::Resize, self.root()));
    }

    pub(crate) fn route(&self, kind: On, source: ElementId) -> Vec<ElementId> {
        if kind.bubbles() && self.contains(source) { self.ancestry(source).collect() } else { vec![source] }
    }

    pub(crate) fn event(&self, kind: On, source: ElementId) -> Event {
        Event {
            kind,
            source,
            current: source,
            position: self.pointer.position,
            delta: DVec2::ZERO,
            scale: 1.0,
            button: None,
            clicks: 0,
            pointer_kind: self.pointer.kind(),
            pressure: self.pointer.pressure,
            is_pixel_scroll: false,
            modifiers: self.modifiers(),
            key: None,
            physical_key: None,
            is_repeat: false,
            text: String::new(),
            selection: None,
            files: Vec::new(),
            is_handled: false,
        }
    }

    /// Keeps the first error for the application, and lets everything else go on.
    pub(crate) fn note<T, E: Into<Error>>(&mut self, result: Result<T, E>) {
        if let Err(error) = result {
            self.failures.add(error.into());
        }
    }

    /// Deals with all that follows from edits and raised events, until nothing more does.
    pub(crate) fn settle(&mut self, state: &mut S) {
        for _ in 0..MAX_SETTLE_ROUNDS {
            self.follow_stage();
            if self.size() != self.announced_size {
                self.announce_size(state);
            }
            let is_unchanged = self.settled_revision.replace(self.stage.revision()) == Some(self.stage.revision());
            if is_unchanged && self.queue.is_empty() && !self.pointer.is_stale && !self.focus.is_stale {
                return;
            }
            self.queue_refreshes();
            if !is_unchanged {
                self.send(state, self.event(On::Edited, self.root()));
            }
            self.check_focus();
            self.follow_pointer(state);
            for (event, route) in std::mem::take(&mut self.queue) {
                self.send_along(state, event, &route);
            }
            for index in 0..self.followers.len() {
                self.followers[index](self);
            }
            let shown = self.follow_popups().and_then(|()| self.show_focus_ring()).and_then(|()| self.tidy_overlay());
            self.note(shown);
        }
        // An element that flees the pointer on Enter and returns on Leave ends up here, and is no error.
        if !std::mem::take(&mut self.queue).is_empty() {
            self.note::<(), _>(Err(format!("handlers were still raising events after {MAX_SETTLE_ROUNDS} rounds")));
        }
    }
}

impl<S> Deref for Ui<S> {
    type Target = Stage;

    fn deref(&self) -> &Stage {
        &self.stage
    }
}

impl<S> DerefMut for Ui<S> {
    fn deref_mut(&mut self) -> &mut Stage {
        &mut self.stage
    }
}

impl<S> std::fmt::Debug for Ui<S> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Ui").field("title", &self.platform.title()).field("stage", &self.stage).finish_non_exhaustive()
    }
}
