//! Typed and composed text, which belongs to the element that it was begun in.

use std::ops::Range;

use silverpoint_scene::ElementId;

use super::Ui;
use crate::input::{Event, On};

#[derive(Default)]
pub(crate) enum Composition {
    #[default]
    None,
    /// This element shows this unfinished text.
    Open(ElementId, String),
    /// The focus has moved, and its element has been given this text. The input method may yet commit it too.
    Left(String),
    /// As that, and the input method has cleared its text, as it does just before a commit.
    LeftAndCleared,
}

impl<S: 'static> Ui<S> {
    pub(crate) fn compose(&mut self, state: &mut S, text: String, selection: Option<Range<usize>>) {
        let event = self.keyboard_event(On::Preedit);
        self.keyboard.composition = match self.keyboard.composition {
            _ if !text.is_empty() => Composition::Open(event.source, text.clone()),
            Composition::Left(_) | Composition::LeftAndCleared => Composition::LeftAndCleared,
            _ => Composition::None,
        };
        let selection = selection.filter(|bytes| text.get(bytes.clone()).is_some());
        self.send(state, Event { text, selection, ..event });
    }

    pub(crate) fn type_text(&mut self, state: &mut S, text: String) {
        let is_delivered = match std::mem::take(&mut self.keyboard.composition) {
            Composition::Left(given) => given == text,
            Composition::LeftAndCleared => true,
            Composition::None | Composition::Open(..) => false,
        };
        if !std::mem::take(&mut self.keyboard.is_text_spent) && !is_delivered {
            self.send(state, Event { text, ..self.keyboard_event(On::Text) });
        }
    }

    /// The system has turned the input method on or off.
    pub(crate) fn reset_input_method(&mut self, state: &mut S) {
        if let Composition::Open(element, _) = std::mem::take(&mut self.keyboard.composition) {
            self.send(state, self.event(On::Preedit, element));
        }
        self.platform.repeat_caret();
    }

    /// The focus is moving: what was being composed stays where it was typed, and the input method starts afresh.
    pub(super) fn finish_composition(&mut self) {
        self.set_text_input_area(None);
        self.platform.must_restart_input_method = true;
        let Composition::Open(element, text) = &self.keyboard.composition else { return };
        let (element, text) = (*element, text.clone());
        if self.owns(element) && self.contains(element) {
            self.emit(element, On::Preedit);
            let commit = Event { text: text.clone(), ..self.event(On::Text, element) };
            self.queue.push_back((commit, self.route(On::Text, element)));
        }
        self.keyboard.composition = Composition::Left(text);
    }
}
