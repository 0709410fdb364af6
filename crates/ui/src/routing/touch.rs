//! Fingers: one is the pointer, and two pinch.

use glam::DVec2;

use super::Ui;
use super::pointer::Lift;
use crate::input::{On, PointerButton};

impl<S: 'static> Ui<S> {
    pub(crate) fn touch(&mut self, state: &mut S, finger: u64, position: DVec2) {
        if self.pointer.palm.contains(&finger) {
            return;
        }
        if self.pointer.is_writing() {
            return self.pointer.palm.push(finger);
        }
        let before = self.pinch_span();
        let known = self.pointer.fingers.iter().position(|&(number, _)| number == finger);
        match known {
            Some(index) => self.pointer.fingers[index].1 = position,
            None => self.pointer.fingers.push((finger, position)),
        }
        match (known, before, self.pinch_span()) {
            (None, None, None) => {
                self.place_pointer(state, position);
                self.press(state, PointerButton::Primary);
            }
            (None, None, Some((middle, _))) => {
                self.pointer.is_pinching = true;
                self.cancel_presses(state);
                self.place_pointer(state, middle);
            }
            (Some(0 | 1), Some((old_middle, old_spread)), Some((middle, spread))) => {
                let scale = Some(spread / old_spread).filter(|scale| scale.is_finite() && *scale > 0.0).unwrap_or(1.0);
                self.place_pointer(state, middle);
                self.send_from_pointer(state, On::Pinch, |event| {
                    (event.scale, event.delta) = (scale, middle - old_middle)
                });
            }
            (Some(_), None, _) if !self.pointer.is_pinching => self.move_pointer(state, position),
            _ => {}
        }
    }

    pub(crate) fn lift_finger(&mut self, state: &mut S, finger: u64, lift: Lift) {
        self.pointer.palm.retain(|&number| number != finger);
        let Some(index) = self.pointer.fingers.iter().position(|&(number, _)| number == finger) else { return };
        self.release(state, PointerButton::Primary, lift);
        self.pointer.fingers.remove(index);
        if self.pointer.fingers.is_empty() {
            self.pointer.is_pinching = false;
            self.leave_window();
        }
    }

    /// A pen has come: what the fingers began ends without a click.
    pub(super) fn ignore_fingers(&mut self, state: &mut S) {
        while let Some(&(finger, _)) = self.pointer.fingers.last() {
            self.lift_finger(state, finger, Lift::Cancelled);
            self.pointer.palm.push(finger);
        }
    }

    /// The middle of the first two fingers, and the distance between them.
    fn pinch_span(&self) -> Option<(DVec2, f64)> {
        let &[(_, first), (_, second)] = self.pointer.fingers.first_chunk()?;
        Some((first.midpoint(second), first.distance(second)))
    }
}
