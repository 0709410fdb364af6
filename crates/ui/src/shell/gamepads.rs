//! Game controllers, through gilrs.

use gilrs::{Axis, Button, EventType, Gilrs};
use glam::DVec2;

use crate::error::Result;

/// A button of a game controller, by where it lies.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum PadButton {
    /// The lowest of the four under the right thumb: A, or the cross.
    South,
    /// The right one of those.
    East,
    /// The left one of those.
    West,
    /// The highest of those.
    North,
    /// Up on the cross under the left thumb.
    Up,
    /// Down on it.
    Down,
    /// Left on it.
    Left,
    /// Right on it.
    Right,
    /// The nearer of the two under the left forefinger.
    LeftBumper,
    /// The nearer of the two under the right forefinger.
    RightBumper,
    /// The further one on the left.
    LeftTrigger,
    /// The further one on the right.
    RightTrigger,
    /// Back, Share or View.
    Select,
    /// Start, Options or Menu.
    Start,
}

const BUTTONS: [(Button, PadButton); 14] = [
    (Button::South, PadButton::South),
    (Button::East, PadButton::East),
    (Button::West, PadButton::West),
    (Button::North, PadButton::North),
    (Button::DPadUp, PadButton::Up),
    (Button::DPadDown, PadButton::Down),
    (Button::DPadLeft, PadButton::Left),
    (Button::DPadRight, PadButton::Right),
    (Button::LeftTrigger, PadButton::LeftBumper),
    (Button::RightTrigger, PadButton::RightBumper),
    (Button::LeftTrigger2, PadButton::LeftTrigger),
    (Button::RightTrigger2, PadButton::RightTrigger),
    (Button::Select, PadButton::Select),
    (Button::Start, PadButton::Start),
];

/// The state of one game controller. It is a plain value, to keep or to send as a player's input.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Gamepad {
    sticks: [DVec2; 2],
    down: u16,
    pressed: u16,
}

impl Gamepad {
    /// From -1 to 1 on each axis, with y down as on screen.
    pub fn left_stick(self) -> DVec2 {
        self.sticks[0]
    }

    /// As [`left_stick`](Self::left_stick).
    pub fn right_stick(self) -> DVec2 {
        self.sticks[1]
    }

    /// Whether the button is held.
    pub fn is_down(self, button: PadButton) -> bool {
        self.down >> button as u16 & 1 != 0
    }

    /// Whether it went down between the last two [updates](Gamepads::update), even if it is up again.
    pub fn was_pressed(self, button: PadButton) -> bool {
        self.pressed >> button as u16 & 1 != 0
    }

    fn set_button(&mut self, button: Button, is_down: bool) {
        let bit = BUTTONS.iter().find(|known| known.0 == button).map_or(0, |known| 1 << known.1 as u16);
        (self.down, self.pressed) =
            if is_down { (self.down | bit, self.pressed | bit) } else { (self.down & !bit, self.pressed) };
    }

    fn set_axis(&mut self, axis: Axis, value: f64) {
        match axis {
            Axis::LeftStickX => self.sticks[0].x = value,
            Axis::LeftStickY => self.sticks[0].y = -value,
            Axis::RightStickX => self.sticks[1].x = value,
            Axis::RightStickY => self.sticks[1].y = -value,
            _ => {}
        }
    }
}

/// The game controllers of the machine. Keep it in the game's state, and [`update`](Self::update) it in each step.
///
/// ```no_run
/// # use silverpoint_ui::{Gamepads, PadButton};
/// let mut pads = Gamepads::new()?;
/// pads.update();
/// let (speed, jumps) = (280.0 * pads.player(0).left_stick().x, pads.player(0).was_pressed(PadButton::South));
/// # Ok::<(), silverpoint_ui::Error>(())
/// ```
#[derive(Debug)]
pub struct Gamepads {
    source: Gilrs,
    players: Vec<Gamepad>,
}

impl Gamepads {
    /// Starts listening. Controllers may be plugged in later.
    ///
    /// # Errors
    /// If the system has no way to read them.
    pub fn new() -> Result<Self> {
        let source = Gilrs::new().map_err(|cause| format!("cannot read game controllers: {cause}"))?;
        Ok(Self { source, players: Vec::new() })
    }

    /// Takes in what has happened since the last call.
    pub fn update(&mut self) {
        self.players.iter_mut().for_each(|pad| pad.pressed = 0);
        while let Some(event) = self.source.next_event() {
            let number = usize::from(event.id);
            self.players.resize(self.players.len().max(number + 1), Gamepad::default());
            let pad = &mut self.players[number];
            match event.event {
                EventType::ButtonPressed(button, _) => pad.set_button(button, true),
                EventType::ButtonReleased(button, _) => pad.set_button(button, false),
                EventType::AxisChanged(axis, value, _) => pad.set_axis(axis, value.into()),
                EventType::Disconnected => *pad = Gamepad::default(),
                _ => {}
            }
        }
    }

    /// The controller that was connected as that number, from 0. One that is not there is at rest.
    pub fn player(&self, number: usize) -> Gamepad {
        self.players.get(number).copied().unwrap_or_default()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_tap_between_two_updates_is_a_press_and_a_stick_points_as_the_screen_does() {
        for (theirs, ours) in BUTTONS {
            let mut pad = Gamepad::default();
            pad.set_button(theirs, true);
            assert_eq!(BUTTONS.iter().filter(|other| pad.is_down(other.1)).count(), 1);
            pad.set_button(theirs, false);
            assert!(pad.was_pressed(ours) && !pad.is_down(ours));
        }
        let mut pad = Gamepad::default();
        pad.set_axis(Axis::LeftStickY, 1.0);
        assert_eq!((pad.left_stick(), pad.right_stick()), (DVec2::NEG_Y, DVec2::ZERO));
    }
}
