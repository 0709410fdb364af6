//! What the pointer and the keys do to the rows of a virtual control.

use silverpoint_scene::{ElementId, Scene};

use super::Shown;
use super::fill::Twisty;
use super::model::Rows;
use crate::controls::model::parts;
use crate::input::{Event, Key, Modifiers, On, PointerButton};

/// What an event has done.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Outcome {
    Nothing,
    Moved,
    Changed,
}

fn data_above<T: 'static + Copy>(scene: &Scene, event: &Event) -> Option<T> {
    scene.ancestry(event.source()).take_while(|&id| id != event.current()).find_map(|id| scene.get(id)?.data().copied())
}

pub(super) fn shown(scene: &Scene, control: ElementId) -> impl Iterator<Item = (ElementId, Shown)> {
    scene.children(parts::find(scene, control, "rows")).filter_map(|id| Some((id, *scene.get(id)?.data()?)))
}

impl Rows {
    pub(super) fn set_expanded(&mut self, key: usize, is_expanded: bool) {
        if if is_expanded { self.expanded.insert(key) } else { self.expanded.remove(&key) } {
            self.to_toggle.push(key);
        }
    }

    /// Goes to a row, and selects as a click with those modifiers does.
    fn go(&mut self, key: usize, extends: bool, toggles: bool) -> Outcome {
        let span = self
            .anchor
            .filter(|_| extends)
            .and_then(|anchor| self.sequence.place_of(anchor).zip(self.sequence.place_of(key)));
        let mut keys = span.map_or(vec![key], |(a, b)| self.keys_in(a.min(b)..=a.max(b)));
        if toggles && span.is_none() && self.is_selected(key) {
            keys = self.selected.iter().copied().filter(|&other| other != key).collect();
        } else if toggles {
            keys.extend(&self.selected);
        }
        (self.current, self.to_reveal) = (Some(key), Some(key));
        self.anchor = if span.is_some() { self.anchor } else { Some(key) };
        if self.select(keys) { Outcome::Changed } else { Outcome::Moved }
    }

    pub(super) fn react(&mut self, scene: &Scene, event: &mut Event, is_multiple: bool) -> Outcome {
        let held = |modifier| is_multiple && event.modifiers().contains(modifier);
        let (extends, toggles) = (held(Modifiers::SHIFT), held(Modifiers::COMMAND));
        if !parts::is_own(scene, event) {
            return Outcome::Nothing;
        }
        if event.kind() == On::KeyDown {
            let outcome = self.press_key(scene, event, is_multiple, extends, toggles);
            if outcome != Outcome::Nothing {
                event.set_handled();
            }
            return outcome;
        }
        let Some(row) = data_above::<Shown>(scene, event) else { return Outcome::Nothing };
        if parts::is_primary_press(event) {
            event.set_handled();
        }
        // A finger that comes down may mean to scroll, and assistive technology only clicks.
        let (is_tap, is_on_arrow) =
            (event.is_touch() || event.button().is_none(), data_above::<Twisty>(scene, event).is_some());
        let is_choice = if is_tap { event.kind() == On::Click } else { event.kind() == On::Press };
        let turns = (is_choice && (is_on_arrow || event.button().is_none()))
            || (event.kind() == On::DoubleClick && !is_on_arrow);
        if let Some(is_expanded) = row.is_expanded.filter(|_| turns) {
            self.set_expanded(row.key, !is_expanded);
        }
        // A menu is for the whole selection.
        let keeps = is_on_arrow || (event.button() == Some(PointerButton::Secondary) && row.is_selected);
        match (is_choice && !keeps, turns) {
            (true, _) => self.go(row.key, extends, toggles),
            (_, true) => Outcome::Moved,
            _ => Outcome::Nothing,
        }
    }

    fn press_key(&mut self, scene: &Scene, event: &Event, is_multiple: bool, extends: bool, toggles: bool) -> Outcome {
        let (Some(last), Some(key)) = (self.sequence.len().checked_sub(1), event.key()) else {
            return Outcome::Nothing;
        };
        let (now, page) = (
            self.current.and_then(|key| self.sequence.place_of(key)),
            shown(scene, event.current()).count().saturating_sub(2).max(1),
        );
        let entry = now.and_then(|place| self.sequence.get(place));
        let is_expanded =
            shown(scene, event.current()).find(|(_, row)| row.is_current).and_then(|(_, row)| row.is_expanded);
        let place = match (key, now, entry) {
            _ if event.modifiers().without(Modifiers::SHIFT).without(Modifiers::COMMAND) != Modifiers::NONE => {
                return Outcome::Nothing;
            }
            (Key::Char('a'), ..) if is_multiple && toggles => {
                return if self.select(self.keys_in(0..=last)) { Outcome::Changed } else { Outcome::Moved };
            }
            (Key::Space, _, Some(entry)) => return self.go(entry.key, extends, toggles),
            (Key::Left | Key::Right, _, Some(entry)) if is_expanded == Some(key == Key::Left) => {
                self.set_expanded(entry.key, key == Key::Right);
                return Outcome::Moved;
            }
            (Key::Right, Some(now), _) if is_expanded.is_some() => now + 1,
            (Key::Left, Some(now), Some(entry)) if entry.depth > 0 => (0..now)
                .rfind(|&place| self.sequence.get(place).is_some_and(|above| above.depth < entry.depth))
                .unwrap_or(0),
            (Key::Up, Some(now), _) => now.saturating_sub(1),
            (Key::Down, Some(now), _) => now + 1,
            (Key::PageUp, Some(now), _) => now.saturating_sub(page),
            (Key::PageDown, Some(now), _) => now + page,
            (Key::Home | Key::Up | Key::Down | Key::PageUp | Key::PageDown, ..) => 0,
            (Key::End, ..) => last,
            _ => return Outcome::Nothing,
        };
        let Some(entry) = self.sequence.get(place.min(last)) else { return Outcome::Nothing };
        if toggles && !extends {
            (self.current, self.to_reveal) = (Some(entry.key), Some(entry.key));
            return Outcome::Moved;
        }
        self.go(entry.key, extends, false)
    }
}

/// The column whose header, or whose grip, the event came from.
pub(super) fn header_of(scene: &Scene, event: &Event) -> (Option<usize>, Option<usize>) {
    (
        data_above(scene, event).map(|super::column::HeaderOf(index)| index),
        data_above(scene, event).map(|super::column::GripOf(index)| index),
    )
}
