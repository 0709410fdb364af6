//! One drag of the pointer, from its press to its end.

use glam::{DAffine2, DVec2};
use silverpoint_scene::ElementId;

use crate::input::{Event, Key, Modifiers, On, PointerButton};
use crate::routing::Ui;

/// What an event means to a gesture.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Progress {
    Unchanged,
    /// The pointer, the view or a modifier has changed, and the pointer is now at this point of the gesture's space.
    Moved(DVec2),
    Finished,
    Cancelled,
}

#[derive(Clone, Debug)]
pub(super) struct Gesture {
    /// The element in whose coordinates it counts, so that it stays right while the view moves.
    space: ElementId,
    /// Where it was pressed, in that space.
    pub(super) anchor: DVec2,
    button: PointerButton,
    captor: ElementId,
    pressed_at: DVec2,
    /// What the last move was worked out from; `None` while the press may still be a click.
    last: Option<(DVec2, DAffine2, Modifiers)>,
}

impl Gesture {
    /// Whether the event is a press of that button that nothing has dealt with.
    pub(super) fn is_offered(event: &Event, button: PointerButton) -> bool {
        event.kind() == On::Press && event.button() == Some(button) && !event.is_handled()
    }

    /// Takes a press, unless another gesture has the pointer or `space` is flattened.
    pub(super) fn begin<S: 'static>(
        ui: &mut Ui<S>,
        press: &mut Event,
        space: ElementId,
        captor: ElementId,
    ) -> Option<Self> {
        let (button, pressed_at) = (press.button()?, press.position());
        let anchor = ui.host_to_local(space).ok()?.transform_point2(pressed_at);
        (ui.captor().is_none() && ui.capture_pointer(captor)).then(|| {
            press.set_handled();
            Self { space, anchor, button, captor, pressed_at, last: None }
        })
    }

    /// As [`begin`](Self::begin), for a primary press anywhere over the canvas. It starts a step of undo.
    pub(super) fn over<S: 'static>(ui: &mut Ui<S>, press: &mut Event, canvas: ElementId) -> Option<Self> {
        let is_meant = Self::is_offered(press, PointerButton::Primary) && super::adorner::is_over(ui, canvas, press);
        let gesture = is_meant.then(|| Self::begin(ui, press, canvas, canvas)).flatten()?;
        ui.end_undo_step();
        Some(gesture)
    }

    /// Has even the least move count, as a pen's must.
    pub(super) fn at_once(self) -> Self {
        Self { pressed_at: DVec2::INFINITY, ..self }
    }

    /// As [`follow`](Self::follow), for a gesture that makes or erases something: a second finger takes that back.
    pub(super) fn follow_tool<S: 'static>(&mut self, ui: &Ui<S>, event: &mut Event) -> Progress {
        match self.follow(ui, event) {
            Progress::Finished if ui.pointer.is_pinching => Progress::Cancelled,
            progress => progress,
        }
    }

    /// Whether the pointer has gone too far for a click.
    pub(super) fn is_under_way(&self) -> bool {
        self.last.is_some()
    }

    /// After Escape the pointer stays captured until its button comes up, so that this makes no click.
    pub(super) fn follow<S: 'static>(&mut self, ui: &Ui<S>, event: &mut Event) -> Progress {
        let is_released = event.kind() == On::Release && event.button() == Some(self.button);
        // Shortcuts wait too: an undo or a deletion would split the gesture's step.
        if is_released || matches!(event.kind(), On::Move | On::KeyDown) {
            event.set_handled();
        }
        let from_host = ui.host_to_local(self.space);
        let (Ok(from_host), false, true) = (from_host, is_released, ui.captor() == Some(self.captor)) else {
            return Progress::Finished;
        };
        if event.kind() == On::KeyDown && event.key() == Some(Key::Escape) {
            return Progress::Cancelled;
        }
        let pointer = ui.pointer.position;
        let now = Some((pointer, from_host, ui.modifiers()));
        let is_click = !self.is_under_way() && pointer.distance(self.pressed_at) <= ui.pointer.slop();
        let point = from_host.transform_point2(pointer);
        if is_click || !point.is_finite() || std::mem::replace(&mut self.last, now) == now {
            return Progress::Unchanged;
        }
        Progress::Moved(point)
    }
}
